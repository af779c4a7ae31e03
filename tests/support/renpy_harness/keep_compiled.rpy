# Debian's build writes no .rpyc files, so unlabelled statements get new names at each launch, unlike
# in a released game. This writes them for the files that load after this one.
python early hide:
    import hashlib, os, sys
    module, script = sys.modules["renpy.script"], renpy.game.script
    if "write_rpyc_md5" not in module.Script.load_file.__code__.co_names:
        load_file, static_transforms = script.load_file, script.static_transforms
        stages = []

        def transform_and_keep(statements):
            header = python_dict(version=module.script_version, key=script.key or "unlocked")
            before = module.dumps((header, statements))
            static_transforms(statements)
            stages[:] = [before, module.dumps((header, statements))]

        def load_and_write(folder, name):
            del stages[:]
            result = load_file(folder, name)
            if stages and folder == renpy.config.gamedir:
                path = os.path.join(folder, name)
                with open(path, "rb") as source, open(path + "c", "wb") as compiled:
                    script.write_rpyc_header(compiled)
                    for slot, stage in enumerate(stages, 1):
                        script.write_rpyc_data(compiled, slot, stage)
                    script.write_rpyc_md5(compiled, hashlib.md5(source.read()).digest())
            return result

        script.load_file, script.static_transforms = load_and_write, transform_and_keep
