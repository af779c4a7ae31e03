from model.simulation.runner import ChartRunner


def replayed_snapshot(tape):
    """Where the simulator ends, after playing all of a `WatchedTape`."""
    playthrough = tape.playthrough()
    runner = ChartRunner(tape.playable, playthrough.start)
    for each in playthrough.inputs:
        runner.apply(each)
    return runner.character.snapshot()
