"""Saves the search from running the same endless loop to the engine's limit in every situation."""

from model.engine.errors import Fault, Unsettled
from model.explorer.forks import GivenUp
from model.explorer.game import Game

_PATIENCE = 200


class Runaways:
    """Gives up on a long step that is going round arrows which have already been seen never to settle."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.known: set[str] = set()

    def note(self, fault: Fault) -> None:
        if isinstance(fault, Unsettled):
            self.known.update(self.game.met[-5 * _PATIENCE :])
            self.game.after_microstep = self._check

    def _check(self) -> None:
        met = self.game.met
        if len(met) > _PATIENCE and met[-1] in self.known:
            raise GivenUp
