"""The game as host: queries, commands, game variables, outputs, cues and choices."""

from tests.behaviour.case import HIT, N, case
from tests.support.charts import build

GOLD = {"variables": [{"name": "gold", "game": True, "default": 7}]}
NEEDS = {
    "queries": [{"name": "has", "parameters": [{"name": "item", "type": "text"}], "default": True}],
    "commands": [{"name": "give", "parameters": [{"name": "count"}]}],
    **GOLD,
}
TRADE = build("A", 'A -> : trade [has("pelt")] /\ngold += 2\ngive(gold)', **NEEDS)
PELT = build(
    "A",
    'A -> : "Sell" [has()] /\ntake()\ngold += 12',
    'A -> : "Count {gold}"',
    queries=[{"name": "has"}],
    commands=[{"name": "take"}],
    **GOLD,
)
COMMANDS = {"commands": [{"name": "first"}, {"name": "second"}]}

CASES = [
    case("queries, commands and game variables belong to the host", TRADE, """
        start => A
        send trade => A | give(12)
        game gold => A = 12
        game gold 50 => A
        get gold => A = 50
        answer has false => A
        send trade => A = False""", host={"answers": {"has": {"pelt": True}}, "values": {"gold": 10}, "commands": {"give": []}}),
    case("with no host they give their defaults", TRADE, """
        start => A
        send trade => A | give(9)
        restore => A
        get gold => A = 9"""),
    case("construction names what the host lacks", TRADE, """
        start => = npc: the host lacks the command give(), the game variable gold""", host={"answers": {"has": True}}),
    case("a tick notices that the game has changed",
        build("A B", "A -> B: [gold > 10]", **GOLD), """
        start => A
        tick 1000000 => A
        game gold 11 => A
        tick => B""", host={"values": {"gold": 0}}),
    case("cues keep their order and the values they had",
        build("A", "A -> : go /\nNpc: {gold}\ngive(gold)\ngold = 0\n: {gold}", **NEEDS), """
        start => A
        send go => A | Npc: 3; give(3); 0""",
        host={"answers": {"has": True}, "values": {"gold": 3}, "commands": {"give": []}, "say": True}),
    case("a command may send the next event, whose cues wait their turn",
        build("A B C", "A -> B: go /\nfirst()\nsecond()", "B -> C: next / : third", **COMMANDS), """
        start => A
        send go => C | first(); second(); third""",
        host={"commands": {"first": [["send", "next", {}]], "second": []}, "say": True}),
    case("a later step of the same tick sees what a command did",
        build("A B", "A -> : after 1 / first()", "A -> B: [gold == 1]", **COMMANDS, **GOLD), """
        start => A
        tick => B | first()""", host={"values": {"gold": 0}, "commands": {"first": [["game", "gold", 1]], "second": []}}),
    case("a broadcast is a cue",
        build("A", "A -> : go / broadcast hit(damage=2)", "A -> : hit / : never", **HIT), """
        start => A
        send go => A | broadcast(hit, {damage=2})"""),
    case("outputs, can and events change nothing",
        build("A B", "A -> B: go", "A -> B: hit [event.damage > 2]", "B -> A: back", **HIT,
            outputs=[{"name": "away", "expression": 'active("B")'}]), """
        start => A
        output away => A = False
        can hit damage=1 => A = False
        can hit damage=3 => A = True
        cannot back => A = True
        events => A = hit, go
        send go => B
        output away => B = True"""),
    case("choices may be guarded or once only, and inner ones come first",
        build("T/Menu Out", 'T -> Out: "Bye"', 'Menu -> : "Ask" once / n += 2', 'Menu -> : "Pay {n}" [n > 0] / n -= 2', **N), """
        start => Menu ? Ask; Bye
        choose 0 => Menu ? Pay 2; Bye
        restore => Menu ? Pay 2; Bye
        choose 0 => Menu ? Bye
        choose 1 => Menu ? Bye = no such choice
        choose 0 => Out"""),
    case("offered choices are fixed until the next step",
        build("A B", 'A -> B: "Pay" [gold > 5]', 'B -> A: "Beg" [gold > 5]', **GOLD), """
        start => A ? Pay
        game gold 0 => A ? Pay
        restore => A ? Pay
        choose 0 => B
        game gold 9 => B
        refresh => B ? Beg
        game gold 0 => B ? Beg
        tick => B""", host={"values": {"gold": 9}}),
    case("a menu reflects the commands that ran before it", PELT, """
        start => A ? Sell; Count 0
        choose 0 => A | take() ? Count 12
        restore => A ? Count 12""", host={"answers": {"has": True}, "values": {"gold": 0}, "commands": {"take": [["answer", "has", False]]}}),
    case("a menu reflects a game variable that a command changed", PELT, """
        start => A ? Sell; Count 0
        choose 0 => A | take() ? Sell; Count 99""", host={"answers": {"has": True}, "values": {"gold": 0}, "commands": {"take": [["game", "gold", 99]]}}),
    case("renewing a menu takes no transition and keeps its dice",
        build("A B", "A -> : go / first()", "A -> B: [gold == 1]", 'A -> : "Take {random(1, 1000)} of {gold}"', **COMMANDS, **GOLD), """
        start => A ? Take 354 of 0
        send go => A | first() ? Take 755 of 1
        tick => B""", host={"values": {"gold": 0}, "commands": {"first": [["game", "gold", 1]], "second": []}}),
    case("a choice that reads the event outlasts a command",
        build("A B", "A -> B: hit / first()", 'B -> A: "Pay {event.damage}" [event.damage > 1]', 'B -> A: "Beg {gold}"', **COMMANDS, **GOLD, **HIT), """
        start => A
        send hit damage=3 => B | first() ? Pay 3; Beg 1""", host={"values": {"gold": 0}, "commands": {"first": [["game", "gold", 1]], "second": []}}),
    case("a fault in renewing a menu is raised once, and the step stands",
        build("A B", "A -> B: go / first()", 'B -> A: "Share {6 // gold}"', **COMMANDS, **GOLD), """
        start => A
        send go => B | first() ? Share 3 = npc, in B: 6 // gold: division by zero
        choose 0 => A""", host={"values": {"gold": 2}, "commands": {"first": [["game", "gold", 0]], "second": []}}),
    case("a menu with dice holds still while time passes",
        build("A", 'A -> : "Take {random(1, 1000)}"'), """
        start => A ? Take 354
        tick 3 => A ? Take 354
        restore => A ? Take 354
        refresh => A ? Take 354
        choose 0 => A ? Take 755"""),
    case("variants come in sequence or in a cycle",
        build("A", "A -> : go /\nsequence:\n  : a\n  : b\ncycle:\n  : x\n  : y"), """
        start => A
        send go => A | a; x
        restore => A
        send go => A | b; y
        send go => A | b; x"""),
    case("shuffled variants do not repeat",
        build("A", "A -> : go /\nshuffle:\n  : a\n  : b\n  : c"), """
        start => A
        send go => A | b
        send go => A | c
        send go => A | a
        restore => A
        send go => A | b
        send go => A | c
        send go => A | a"""),
    case("words stay literal apart from braces, and logs are not cues",
        build("A", 'A -> : go /\nlog "hidden", 1 / 0\nOld Man: {{100%}} [x] "q" \\n <b> {italic}é🙂{/italic}{pause}!'), r"""
        start => A
        send go => A | Old Man: {100%} [x] "q" \n <b> é🙂!"""),
]  # fmt: skip
