"""Numbers, texts and faults."""

from tests.behaviour.case import HIT, N, case
from tests.support.charts import build

BIG = "9007199254740992"


def shows(name, expressions, expected):
    words = " ".join(f"{{{each}}}" for each in expressions.split("; "))
    return case(name, build({"A": {"enter": f": {words}"}}), f"start => A | {expected}")


def faults(expression, reason, culprit=None):
    trace = f"start => A\nsend go => A = npc, in A: {culprit or expression}: {reason}"
    return case(f"{expression} is a fault", build("A B", f"A -> B: go / : {{{expression}}}"), trace)


CASES = [
    shows("division gives a float, and // and % round down",
        "7 / 2; 6 / 2; -7 // 2; 7 // -2; -7 % 3; 7 % -3; 7.5 // 2; -7.5 % 2; 1 // 0.1", "3.5 3 -4 -4 2 -2 3 0.5 9"),
    shows("round takes halves away from zero",
        "round(0.5); round(2.5); round(-2.5); round(0.49999999999999994); floor(-0.5); round(-0.2)", "1 3 -3 0 -1 0"),
    shows("numbers print with 14 digits",
        "0.1 + 0.2; 1 / 3; 10 ** 15; 0.00001; 0 * -1.0; 100000000000005; 100000000000015",
        "0.3 0.33333333333333 1e+15 1e-05 0 1e+14 1.0000000000002e+14"),
    shows("large whole numbers stay exact",
        f"({BIG} - 1) % 10; {BIG} // 3 % 1000; 94906265 * 94906265 % 1000; 2 ** 53 - {BIG}; 3 ** 33 % 1000",
        "1 330 225 0 523"),
    shows("logic, comparisons and functions",
        '1 < 2 <= 2; 3 > abs(-2) > 2; not (true and false) or false; false if 1 == 1.0 else true; "a" != "b"; '
        'min(3, 1.5, 2); max(1, 2); "n" + text(4); 4 ** 0.5; -2 ** 2; - (1 - 3)',
        "true false true false true 1.5 2 n4 2 -4 2"),
    case("numbers are clamped to their range",
        build("A", "A -> : hit / n -= event.damage", **HIT, variables=[{"name": "n", "minimum": 0, "maximum": 5}]), """
        start => A
        send hit damage=3 => A
        get n => A = 0
        send hit damage=-9 => A
        get n => A = 5
        set n 70 => A
        get n => A = 5"""),
    case("a stored sum may be large, and is a fault past 2^53 even if its range would clamp it",
        build("A", "A -> : up / n += 4503599627370496", "A -> : down / low -= 1 + n",
              variables=[{"name": "n"}, {"name": "low", "default": -5, "minimum": -5}]), """
        start => A
        send up => A
        send down => A
        get low => A = -5
        send up => A
        get n => A = 9007199254740992
        send up => A = npc, in A: n += 4503599627370496: the number is past 2^53
        set n 9007199254740990 => A
        send down => A = npc, in A: low -= 1 + n: the number is past 2^53"""),
    faults("1 / (1 - 1)", "division by zero"),
    faults("1 % 0", "division by zero"),
    faults("0 ** -1", "division by zero"),
    faults(f"{BIG} + 1", "the number is past 2^53"),
    faults(f"-{BIG} - 1", "the number is past 2^53"),
    faults("3 * 3002399751580331", "the number is past 2^53"),
    faults(f"{BIG} * {BIG}", "the number is past 2^53"),
    faults("1 / 1e-300", "the number is past 2^53"),
    faults(f"9 ** {BIG}", "the number is past 2^53"),
    faults("2 ** -1", "this power has no whole answer"),
    faults("random(2, 1)", "the first number is above the second"),
    case("a text past 64 KiB is a fault",
        build("A", "A -> A: [n < 20] /\nn += 1\ns += s", "A -> : go / n = 0",
            variables=[{"name": "n", "default": 20}, {"name": "s", "type": "text", "default": "é"}]), """
        start => A
        send go => A = npc, in A: s += s: the text is past 64 KiB
        get s => A = é"""),
    case("a missing or wrong field is a fault",
        build("A B", "A -> B: hit [event.damage > 0]", **HIT), """
        start => A
        send hit => A = npc, in A: event.damage: the event has no field damage
        send hit damage=1.5 => A = npc, in A: event.damage: 1.5 is not a whole number
        send hit damage=1.0 => B"""),
    case("a step that never settles is a fault",
        build("A B C", "A -> B: go", "B -> B: / n += 1", "A -> C: other", **N), """
        start => A
        send go => A = npc, in B: always: the step never settles (10,000 microsteps)
        get n => A = 0
        send other => C"""),
    case("a fault undoes the whole step, the game's variables and timers too",
        build({"A": {}, "B": {"enter": "gold = gold // n"}, "C": {}},
            "A -> B: go /\n: never heard\ngold = 99\nm = 5\nraise late after 1", "A -> C: after 2", "A -> B: late",
            variables=[{"name": "n"}, {"name": "m"}, {"name": "gold", "game": True}]), """
        start => A
        send go => A = npc, in B: gold // n: division by zero
        game gold => A = 3
        get m => A = 0
        tick => A
        tick => C""", host={"values": {"gold": 3}, "say": True}),
    case("a fault in plain arithmetic undoes what came before it",
        build({"A": {"exit": "n = 7"}, "B": {"enter": "n = n // (n - 8)"}}, "A -> B: go [n < 9] / n += 1", **N), """
        start => A
        send go => A = npc, in B: n // (n - 8): division by zero
        send go => A = npc, in B: n // (n - 8): division by zero
        get n => A = 0"""),
    case("a tick that faults can be tried again",
        build("A B", "A -> B: after 1 / : {1 / n} after {elapsed()}", **N), """
        start => A
        tick => A = npc, in A: 1 / n: division by zero
        set n 2 => A
        tick => B | 0.5 after 1"""),
]  # fmt: skip
