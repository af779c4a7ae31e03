"""Nesting, regions, history, endings, decisions and the kinds of transition."""

from tests.behaviour.case import DECISION, FINAL, HIT, PARALLEL, N, case, traced
from tests.support.charts import build

REGIONS = traced("P", "P/L", "P/L/L1", "P/L/L2", "P/R", "P/R/R1", "P/R/R2", "Out", P=PARALLEL)
SHALLOW, DEEP = {"kind": "history"}, {"kind": "deep_history"}

CASES = [
    case("exits run inside out, then the arrow, then entries outside in",
        build(traced("A", "A/A1", "B", "B/B1"), "A1 -> B: go / : arrow"), """
        start => A1 | +A; +A1
        send go => B1 | -A1; -A; arrow; +B; +B1
        in B => B1 = True
        in B/B1 => B1 = True
        in A => B1 = False"""),
    case("an inner arrow wins, then document order, and a false guard passes the event on",
        build("A/A1 B C D", "A -> D: go", "A1 -> B: go [n == 1]", "A1 -> C: go [n > 0]", "B -> A: go", "C -> A: go", **N), """
        start => A1
        set n 1 => A1
        send go => B
        send go => A1
        set n 2 => A1
        send go => C
        send go => A1
        set n 0 => A1
        send go => D"""),
    case("an event that nothing takes is ignored",
        build("A B", "A -> B: [n == 1]", **N), """
        start => A
        set n 1 => A
        send shout => A = False"""),
    case("events hear their dotted children, lists and the star",
        build("A", "A -> : attack / : attack", "A -> : use key, knock / : door", "A -> : * / : other"), """
        start => A
        send attack.melee => A | attack
        send attacker => A | other
        send "use key" => A | door
        send knock => A | door"""),
    case("a self arrow leaves and returns, and one with no target stays",
        build(traced("A"), "A -> A: again", "A -> : stay / : stayed"), """
        start => A | +A
        send again => A | -A; +A
        send stay => A | stayed"""),
    case("a local arrow does not leave its source",
        build(traced("A", "A/A1", "A/A2"), "A ~> A2: local", "A -> A2: outer", "A ~> A: reset"), """
        start => A1 | +A; +A1
        send local => A2 | -A1; +A2
        send outer => A2 | -A2; -A; +A; +A2
        send reset => A1 | -A2; +A1"""),
    case("a local arrow from a parallel state restarts the other regions",
        build(REGIONS, "P ~> L2: go"), """
        start => L1, R1 | +P; +L; +L1; +R; +R1
        send go => L2, R1 | -R1; -R; -L1; -L; +L; +L2; +R; +R1"""),
    case("regions take one event in the same microstep",
        build(REGIONS, "L1 -> L2: go / : left", "R1 -> R2: go / : right", "P -> Out: go"), """
        start => L1, R1 | +P; +L; +L1; +R; +R1
        send go => L2, R2 | -R1; -L1; left; right; +L2; +R2
        send go => Out | -R2; -R; -L2; -L; -P; +Out"""),
    case("in a conflict the earlier region wins, but an inner arrow beats its ancestor's",
        build({"P": PARALLEL} | dict.fromkeys(["P/L/L1", "P/L/L2", "P/R/R1", "P/R/R2", "Out"], ()),
            "L1 -> L2: one", "R1 -> Out: one", "P -> Out: two", "R1 -> R2: two"), """
        start => L1, R1
        send one => L2, R1
        send two => L2, R2"""),
    case("an ancestor's arrow runs once for all its regions",
        build({"P": PARALLEL, "P/L": {}, "P/R": {}}, "P -> : go [n < 5] / n += 1", **N), """
        start => L, R
        send go => L, R
        get n => L, R = 1"""),
    case("a fork enters several regions, and an arrow between regions restarts them",
        build(traced("Out") | REGIONS, "Out -> L2, R2: fork", "L2 -> R2: across"), """
        start => Out | +Out
        send fork => L2, R2 | -Out; +P; +L; +L2; +R; +R2
        send across => L1, R2 | -R2; -R; -L2; -L; -P; +P; +L; +L1; +R; +R2"""),
    case("shallow history recalls the child, and deep history all that was inside it",
        build({"A/X": {}, "A/Y/Y1": {}, "A/Y/Y2": {}, "A/H": SHALLOW, "A/D": DEEP, "Out": {}},
            "X -> Y2: go", "A -> Out: leave", "Out -> H: shallow", "Out -> D: deep"), """
        start => X
        send go => Y2
        send leave => Out
        restore => Out
        send deep => Y2
        send leave => Out
        send shallow => Y1
        send leave => Out
        send deep => Y1"""),
    case("an empty history takes its own arrow, or else the parent's start",
        build({"Out": {}, "A": {"enter": ": +A"}, "A/X": {}, "A/Y": {"enter": ": +Y"}, "A/H": SHALLOW, "B/B1": {}, "B/G": DEEP},
            "Out -> H: a", "H -> Y: / : default", "A -> G: b"), """
        start => Out
        send a => Y | +A; default; +Y
        send b => B1"""),
    case("a history's own arrow sees its parent's variables and time",
        build({"Out": {}, "A/X": {}, "A/H": SHALLOW}, "Out -> H: go", "H -> X: / : {n} {elapsed()}",
            variables=[{"name": "n", "state": "A", "default": 4}]), """
        start => Out
        tick 3 => Out
        send go => X | 4 0"""),
    case("an event that is heard with a star is listed by its stem, and one raised with a star is saved",
        build("A B", 'A -> : go / raise "hit.*" after 1', "A -> B: hit.*"), """
        start => A
        events => A = go, hit.*, hit
        send go => A
        restore => A
        tick => B"""),
    case("resuming repeats the prompt and restarts timers",
        build({"A/Ask": {"enter": "Npc: Well?"}, "A/Bored": {}, "A/H": DEEP, "Out": {}},
            "Ask -> Bored: after 3", "A -> Out: leave", "Out -> H: back"), """
        start => Ask | Npc: Well?
        tick 2 => Ask
        send leave => Out
        send back => Ask | Npc: Well?
        tick 2 => Ask
        tick => Bored"""),
    case("an arrow to the history of its own source recalls where it just was",
        build({"A/X": {}, "A/Y": {"enter": ": +Y"}, "A/H": DEEP}, "X -> Y: go", "A -> H: again"), """
        start => X
        send go => Y | +Y
        send again => Y | +Y"""),
    case("done comes when every region has ended",
        build({"P": PARALLEL, "P/L/L1": {}, "P/L/L2": FINAL, "P/R/R1": {}, "P/R/R2": FINAL, "Out": {}},
            "L1 -> L2: l", "R1 -> R2: r", "L -> : done / : left done", "P -> Out: done"), """
        start => L1, R1
        send l => L2, R1 | left done
        send r => Out"""),
    case("a top-level ending finishes the character",
        build(traced("A", "End", End=FINAL), "A -> End: go / raise late after 1", "End -> A: *"), """
        start => A | +A
        send go => End (finished) | -A; +End; -End
        send go => End (finished) = False
        tick 5 => End (finished)
        restore => End (finished)"""),
    case("a decision tries its guards in order, sees the event, and keeps the else for last",
        build({"A": {}, "D": DECISION}, "A -> D: hit", "D -> A: / : else", "D -> A: [event.damage > 5] / : big",
            "D -> A: [event.damage > 1] / : small", **HIT), """
        start => A
        send hit damage=9 => A | big
        send hit damage=2 => A | small
        send hit damage=1 => A | else"""),
    case("always-arrows come before raised events, which keep their order",
        build("A B C", "A -> B: go /\nraise one\nraise hit(damage=2)", "B -> C:", "C -> : one / : one",
            "C -> : hit / : hit {event.damage}", **HIT), """
        start => A
        send go => C | one; hit 2"""),
    case("a state's variables reset on entry and hide outer ones",
        build("A/A1 B", "A1 -> : add / n += 1", "A -> B: go / : had {n}", "B -> A: go",
            variables=[{"name": "n", "default": 100}, {"name": "n", "state": "A", "default": 1}]), """
        start => A1
        send add => A1
        restore => A1
        get n => A1 = 2
        send go => B | had 2
        get n => B = 100
        send go => A1
        get n => A1 = 1"""),
    case("active sees states as they are partway through a step, and visits counts entries",
        build({"A": {"exit": ': {active("A")}'}, "B": {"enter": ': {active("B")} {visits("B")}'}},
            'A -> B: go / : {active("A") or active("B")}', "B -> B: go"), """
        start => A
        send go => B | true; false; true 1
        restore => B
        send go => B | true 2"""),
    case("namesakes and slashes are told apart by path",
        build("A/X B/X B/Y\\/Z", 'A/X -> B/X: go [not active("B/X")]', "B/X -> Y\\/Z: go"), """
        start => X
        in B/X => X = False
        send go => X
        in B/X => X = True
        send go => Y/Z
        in 'Y\\/Z' => Y/Z = True"""),
    case("start actions run only when a state begins at its initial state",
        build({"Out": {}, "A": {"start": ": start", "initial": "X2"}, "A/X/X1": {}, "A/X/X2": {}},
            "Out -> A: plain", "Out -> X1: direct", "A -> Out: leave"), """
        start => Out
        send plain => X2 | start
        send leave => Out
        send direct => X1"""),
    case("a listener is told of each exit, transition and entry",
        build("A/A1 B", "A -> B: go"), """
        start => A1
        listen => A1
        send go => B | exit A1; exit A; transition go; entry B"""),
]  # fmt: skip
