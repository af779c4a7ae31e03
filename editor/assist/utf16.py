"""Converts between Python's character indices and Qt's positions, which count an emoji as two."""


def to_position(text: str, index: int) -> int:
    return index if text.isascii() else len(text[:index].encode("utf-16-le", "surrogatepass")) // 2


def to_index(text: str, position: int) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")[: 2 * position].decode("utf-16-le", "surrogatepass"))
