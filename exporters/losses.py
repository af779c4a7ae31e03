"""What an export to another tool's format could not carry over."""

_MOST_NAMED = 8


class Losses:
    """Each loss is one sentence, followed by the places where it happens."""

    def __init__(self) -> None:
        self._places: dict[str, dict[str, None]] = {}

    def add(self, sentence: str, *places: str) -> None:
        """With no places there is no loss."""
        if places:
            self._places.setdefault(sentence, {}).update(dict.fromkeys(places))

    def sentences(self) -> list[str]:
        found = []
        for sentence, places in self._places.items():
            named = [" ".join(place.split())[:80] for place in list(places)[:_MOST_NAMED]]
            more = f" and {len(places) - len(named):,} more" if len(places) > len(named) else ""
            found.append(f"{sentence} ({', '.join(named)}{more})")
        return found
