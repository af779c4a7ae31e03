# The `drive` command: runs the driver in request.json, and writes what it returns to answer.json.
init python hide:
    import io, json, os

    def like_a_python_export(store):
        class Npc(store.Npc):
            def __init__(self, host=None, seed=0, rolls=(), **tuning):
                store.Npc.__init__(self, False if host is None else host, seed, rolls, **tuning)
                self.states

            @classmethod
            def restore(cls, data, host=None):
                npc = store.Npc.restore(data, False if host is None else host)
                npc.__class__ = cls
                return npc

            def _use(self, work, changes):
                running = self._running.get(self)
                m = running and running._machine
                if m and not running.busy and m.observers is None and not (m.member and m.member.world.busy):
                    running.saved = None
                return store.Npc._use(self, work, changes)

        Npc.World = store.World
        export = object()
        export.Npc, export.Fault, export.SnapshotError = Npc, store.Fault, store.SnapshotError
        return export

    def drive():
        with io.open(os.path.join(config.basedir, "request.json"), encoding="utf-8") as file:
            request = json.load(file)
        exports = {key: like_a_python_export(getattr(renpy.store, "cuechart_" + key)) for key in request["keys"]}
        driver = python_dict(__name__="driver")
        eval(compile(request["driver"], "driver", "exec"), driver)
        answer = json.dumps(driver["drive"](exports, request["given"]))
        with io.open(os.path.join(config.basedir, "answer.json"), "wb") as file:
            file.write(answer.encode("ascii"))
        return False

    renpy.arguments.register_command("drive", drive)

label start:
    return
