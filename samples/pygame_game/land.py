"""The map: a meadow, and east of it a dark wood."""

Place = tuple[int, int]

MAP = [
    "####################",
    "#...........#...#..#",
    "#..G....M..........#",
    "#.............#..A.#",
    "#..................#",
    "#.....P........#...#",
    "#..................#",
    "#.o..o...o...#...W.#",
    "#......o...........#",
    "#..o.o....o.#...#..#",
    "####################",
]
WOOD = 12
"""The first column of the wood."""


def places_of(sign: str) -> list[Place]:
    return [(x, y) for y, row in enumerate(MAP) for x, each in enumerate(row) if each == sign]


TREES, BLOCKS = places_of("#"), places_of("o")
[START], [GIRL], [MABEL], [AMULET], [DEN] = map(places_of, "PGMAW")


def is_open(place: Place) -> bool:
    return MAP[place[1]][place[0]] not in "#GM"


def steps_from(place: Place) -> list[Place]:
    x, y = place
    return [each for each in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)) if is_open(each)]
