from model.script.line_ids import retype


def test_reworded_choices_keep_their_own_ids_when_they_swap_places():
    stars, leave = retype((), '"Ask about stars":\n"Leave now":')
    after = retype((stars, leave), '"Leave right now":\n"Ask about the stars":')
    assert [line.id for line in after] == [leave.id, stars.id]


def test_a_choice_does_not_inherit_the_id_of_a_spoken_line_in_its_place():
    (spoken,) = retype((), "Mira: Goodbye")
    (choice,) = retype((spoken,), '"Goodbye":')
    assert choice.id not in ("", spoken.id)


def test_a_long_scene_of_repeated_lines_keeps_every_id_around_an_insertion():
    texts = [text for n in range(1500) for text in (f"Mira: {n}.", "-> topics")]
    before = retype((), "\n".join(texts))
    after = retype(before, "\n".join([*texts[:1000], "Mira: New.", "-> topics", *texts[1000:]]))
    assert after[:999] == before[:999] and after[1002:] == before[1000:]
