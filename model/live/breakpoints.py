"""Shares a session's breakpoints out between the game and the editor.

The game stops any character at a state, an arrow or a spoken line. It is sent no expressions, so the
others are tried as the watched character's tape is replayed.
"""

from model.simulation.session import DebugSession


def game_breakpoints(session: DebugSession) -> set[str]:
    program = session.timeline.playable.program
    tables = (program.states, program.transitions, program.phrases)
    return {
        key
        for key, condition in session.breakpoints.items()
        if not condition.strip() and any(key in table for table in tables)
    }


def editor_breakpoints(session: DebugSession) -> dict[str, str]:
    in_game = game_breakpoints(session)
    return {key: condition for key, condition in session.breakpoints.items() if key not in in_game}
