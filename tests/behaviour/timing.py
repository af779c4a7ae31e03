"""Ticks, timers and chance."""

from tests.behaviour.case import PARALLEL, N, case
from tests.support.charts import build

CASES = [
    case("a timer fires on the Nth tick and is cancelled by leaving",
        build("A B C", "A -> B: after 3", "A -> C: leave", "C -> A: back"), """
        start => A
        tick 2 => A
        send leave => C
        tick 5 => C
        send back => A
        tick 2 => A
        restore => A
        tick => B"""),
    case("a timer whose guard is false is spent, and others carry on",
        build("A B C", "A -> B: after 1 [n == 1]", "A -> : after 2 / : two", "A -> C: after 5", **N), """
        start => A
        tick => A
        set n 1 => A
        restore => A
        tick => A | two
        tick 2 => A
        tick => C"""),
    case("a delay is worked out on entry and is at least one tick",
        build({"A": {"enter": "n = 2"}, "B": {}, "C": {}}, "A -> B: after n * 2", "B -> C: after n - 50", **N), """
        start => A
        set n 9 => A
        tick 3 => A
        tick => B
        tick => C"""),
    case("due timers fire in the order they were started, each as its own step",
        build({"P": PARALLEL, "P/L/L1": {}, "P/L/L2": {}, "P/R/R1": {}, "P/R/R2": {}, "P/R/R3": {}},
            "L1 -> L2: go", "L2 -> : after 1 / : left", "R1 -> R2: after 2 / : right", "R2 -> R3: / : settled"), """
        start => L1, R1
        tick => L1, R1
        send go => L2, R1
        tick => L2, R3 | right; settled; left"""),
    case("a timer cancels one that is due on the same tick",
        build("A B C", "A -> B: after 1", "A -> C: after 1"), """
        start => A
        tick => B"""),
    case("a delayed event outlives its state",
        build({"A": {"enter": "raise ring(times=3) after 2"}, "B": {}}, "A -> B: go", "B -> : ring / : {event.times}",
            events=[{"name": "ring", "fields": [{"name": "times"}]}]), """
        start => A
        send go => B
        tick => B
        restore => B
        tick => B | 3"""),
    case("a tick fires timers, then always-arrows, then during actions from the outside in",
        build({"A": {"during": ": A"}, "A/X": {"during": ": X"}, "A/Y": {"during": ": Y"}},
            "X -> : after 2 / : timer", "X -> Y: [elapsed() >= 2] / : always"), """
        start => X
        tick => X | A; X
        restore => X
        tick => Y | timer; always; A; Y"""),
    case("what during changes is noticed by the next step",
        build({"A": {"during": "n += 1"}, "B": {}}, "A -> B: [n == 1]", **N), """
        start => A
        tick => A
        tick => B"""),
    case("what during raises is handled at once",
        build({"A": {"during": "raise go"}, "B": {"during": ": B"}, "C": {}}, "A -> B: go", "B -> C:"), """
        start => A
        tick => C"""),
    case("many ticks equal as many single ones",
        build({"A": {}, "B": {"enter": "n += 1"}}, "A -> B: after 300", "B -> A: [elapsed() == 200]", **N), """
        start => A
        tick 0 => A
        tick 1299 => A
        get n => A = 2
        tick => B"""),
    case("the same seed gives the same dice everywhere, and a snapshot keeps them",
        build("A", "A -> : go / : {random(1, 6)} {random(1, 6)} {random(-100, 100)} {chance(0.5)}"), """
        start => A
        send go => A | 6 1 95 false
        restore => A
        send go => A | 2 5 -43 true""", seed=7),
    case("dice can be forced, once or for good",
        build("A", "A -> : go / : {random(1, 6)} {random(1, 6)}"), """
        start => A
        force [0,1] => A
        can go => A = True
        send go => A | 1 6
        force [0,0.5] true => A
        send go => A | 1 4
        send go => A | 4 4"""),
    case("delayed events cannot pile up without end",
        build("A B", "A -> B: go", "B -> B: / raise go after 2"), """
        start => A
        send go => A = npc, in B: raise go: more than 1,000 delayed events are waiting"""),
    case("certain chances are certain",
        build("A", "A -> : go / : {chance(0)} {chance(1)} {random(4, 4)}"), """
        start => A
        send go => A | false true 4"""),
    case("can previews the roll that send then uses",
        build("A", "A -> : go [chance(0.5)]"), """
        start => A
        can go => A = False
        can go => A = False
        send go => A = False
        can go => A = True
        send go => A
        can go => A = True
        send go => A""", seed=1),
    case("an always-guard rolls on entry and once a tick, not on each event",
        build("A B", "A -> B: [chance(0.5)]", "A -> : poke"), """
        start => A
        send poke => A
        send poke => A
        restore => A
        send poke => A
        send poke => A
        tick => B""", seed=1),
]  # fmt: skip
