"""Puts a phrase's parts together as docs/json.md says, with decimal arithmetic of its own."""

from decimal import ROUND_HALF_UP, Decimal, InvalidOperation

MARK = "\x1f"
OPENERS = ("if", "plural", "ordinal", "select")
FORMS = ("zero", "one", "two", "few", "many", "other")


def settled(parts, texts, locale, translated):
    """Yields texts and styles. Each open selection has its tests so far, and shows the first that holds."""
    selections, before = [], {}
    for part in parts:
        tag = None if isinstance(part, str) else part.get("markup")
        name, _, setting = (tag or "").partition("=")
        is_shown = all(tests[-1:] == [True] and not any(tests[:-1]) for tests, _ in selections)
        if tag in (*OPENERS, "elif") or name in ("number", "term"):
            before[name] = setting
        elif tag is None and not isinstance(part, str):
            text = texts[part["value"]]
            number = digits(text, before.get("number"))
            kind = next((each for each in OPENERS if each in before), None)
            if kind:
                form = form_of(locale, kind, number) if kind in ("plural", "ordinal") and number else "other"
                selections.append(([], ["else", "other", form, f"={text}"]))
            if "if" in before or "elif" in before:
                selections[-1][0].append(text == "true")
            elif is_shown and "term" in before:
                yield term(before["term"], text, translated)
            elif is_shown and not kind:
                is_formatted = number and "number" in before
                yield written(locale, number, "grouped" in before["number"]) if is_formatted else text
            before = {}
        elif tag and (tag in ("else", *FORMS) or not name):
            selections[-1][0].append(tag in selections[-1][1])
        elif tag and tag[1:] in OPENERS:
            selections.pop()
        elif is_shown:
            yield part


def share_of(kept, language):
    own, *others = kept.split(MARK)
    return dict(zip(others[::2], others[1::2], strict=False)).get(language, own)


def term(kind, text, translated):
    members = text.split(", ") if kind.startswith("set of ") else [text]
    return ", ".join(translated.get(f"{kind.removeprefix('set of ')}={x}", [x])[0] for x in members)


def digits(text, setting):
    """Whether it is negative, and the digits before and after the point. None if it is no number."""
    try:
        number = Decimal(text)
    except InvalidOperation:
        return None
    if abs(number) > 2**53 + 1000:
        return None
    fewest, most = map(int, setting.split(",")[:2]) if setting else (0, None)
    if most is not None:
        number = number.quantize(Decimal(1).scaleb(-most), ROUND_HALF_UP)
    whole, _, fraction = f"{abs(number):f}".partition(".")
    return number < 0, whole, fraction.rstrip("0").ljust(fewest, "0")


def written(locale, number, is_grouped):
    is_negative, whole, fraction = number
    groups, size = [], locale["first_group"] if is_grouped else len(whole)
    while whole:
        groups.insert(0, whole[-size:])
        whole, size = whole[:-size], locale["later_groups"]
    point = fraction and locale["decimal_sign"] + fraction
    return locale["minus_sign"] * is_negative + locale["group_sign"].join(groups) + point


def form_of(locale, kind, number):
    _, whole, fraction = number
    trimmed = int(fraction.rstrip("0") or 0)
    operands = {"n": int(whole), "i": int(whole), "v": len(fraction), "f": int(fraction or 0), "t": trimmed}

    def holds(relation):
        value = operands[relation["operand"]]
        value = value % relation["modulus"] if relation["modulus"] else value
        is_within = any(each["low"] <= value <= each["high"] for each in relation["ranges"])
        return (is_within and not (relation["operand"] == "n" and trimmed)) != relation["is_negated"]

    rules = (each for each in locale["rules"] if each["kind"] == kind and all(map(holds, each["relations"])))
    return next((each["form"] for each in rules), "other")
