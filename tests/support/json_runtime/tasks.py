"""The game's side of a task."""

from scripts import ScriptFault, typed


class Task:
    def __init__(self, npc, scene, ticket):
        self.npc, self.scene, self.ticket = npc, scene, ticket
        self.cancelled, self.callbacks = False, []

    @property
    def is_awaited(self):
        position = self.npc.state.positions.get(self.scene)
        return position is not None and position.ticket == self.ticket

    def on_cancel(self, callback):
        self.callbacks.append(callback)

    def cancel(self):
        self.cancelled = True
        for callback in self.callbacks:
            callback()

    def done(self, value=None):
        npc, beat = self.npc, self.is_awaited and self.npc.beat_of(self.scene)

        def begin():
            npc.state.positions[self.scene].ticket = None
            if beat["actions"]:
                command = npc.document.commands[beat["task"]["command"]]
                if value is None:
                    raise ScriptFault("the game gave no result")
                npc.fields = {f"{command['name']}()": typed(npc.document, value, command["result"])}
                npc.run(beat["actions"])
            npc.go(self.scene, beat["following"])

        return self.answer(begin)

    def fail(self):
        npc = self.npc

        def begin():
            around = npc.document.outgoing(npc.document.path(self.scene)[::-1], "event")
            handler = next((x for x in around if "failed" in x["events"] and npc.holds(x)), None)
            if handler is None:
                raise ScriptFault("the task failed, and no arrow labelled failed takes that")
            position = npc.state.positions[self.scene]
            position.ticket = None
            npc.microstep([handler])
            if not handler["targets"]:
                npc.go(self.scene, npc.beat_of(self.scene)["following"])

        return self.answer(begin)

    def answer(self, begin):
        npc = self.npc
        if not self.is_awaited:
            return False
        npc.require_free()
        try:
            cues = npc.step(begin)
        except Exception as error:
            npc.stalled.add(self.ticket)
            if npc.outbox is None or not isinstance(error, ScriptFault):
                raise
            npc.faults.append(error)
            return False
        npc.deliver(cues)
        return True
