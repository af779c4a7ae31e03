"""Drives a Lua export in a real Lua process through the Python export's own methods."""

from __future__ import annotations

import json
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from exporters.lua.printer import lua_literal
from model.engine.errors import Fault
from model.errors import InputError

INTERPRETERS = ("lua5.4", "luajit", "lua5.1", "lua")


@contextmanager
def running_in_lua(module: bytes, interpreter: str) -> Iterator[LuaClass]:
    """Gives a stand-in for the exported class: call it with a host and a seed, or use its `restore`."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "chart.lua").write_bytes(module)
        command = [interpreter, str(Path(__file__).with_name("bridge.lua")), "chart.lua"]
        try:
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder, encoding="utf-8"
            )
        except OSError as error:
            raise InputError(f"cannot be started ({error.strerror}); install Lua", interpreter) from error
        with process:
            try:
                yield LuaClass(process)
            finally:
                process.kill()


class LuaClass:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin and process.stdout
        self._requests, self._replies = process.stdin, process.stdout
        self._hosts: list[object] = []
        self._needs: list[str] = self.ask("needs")

    def __call__(self, host: object = None, seed: int = 0, rolls: Sequence[float] = ()) -> LuaMachine:
        return self._make("new", host, seed, tuple(rolls))

    def restore(self, data: object, host: object = None) -> LuaMachine:
        return self._make("restore", host, data)

    def _make(self, verb: str, host: object, *arguments: object) -> LuaMachine:
        present = {name: getattr(host, name) for name in self._needs if hasattr(host, name)}
        members = {name: "method" if callable(each) else "value" for name, each in present.items()}
        number = self.register(host)
        self.ask(verb, number, None if host is None else members, *arguments)
        return LuaMachine(self, number)

    def register(self, host: object) -> int:
        self._hosts.append(host)
        return len(self._hosts) - 1

    def ask(self, verb: str, *args: object) -> Any:
        self._write({"verb": verb, "args": args, "count": len(args)})
        host_error = None
        while "back" in (reply := self._read()):
            try:
                self._write({"value": self._call_back(reply)})
            except Exception as error:
                host_error = error
                self._write({"failed": True})
        if fault := reply.get("fault"):
            raise Fault(
                fault["reason"], (fault["chart"], fault["element"], fault["state"], fault["expression"])
            )
        if "error" in reply:
            raise host_error or ValueError(reply["error"])
        return reply.get("value")

    def _call_back(self, request: dict[str, Any]) -> object:
        host, name, args = self._hosts[request["back"]], request["name"], request["args"]
        if request["verb"] == "get":
            return getattr(host, name)
        if request["verb"] == "set":
            return setattr(host, name, args[0])  # type: ignore[func-returns-value]
        if name in ("say", "hear") and args and isinstance(args[0], dict):
            args = [_cue(args[0])]
        result = getattr(host, name)(*([args[0], args[1] or {}] if name == "broadcast" else args))
        return result if isinstance(result, bool | int | float | str) else None

    def _write(self, message: dict[str, object]) -> None:
        print(lua_literal(message), file=self._requests, flush=True)

    def _read(self) -> dict[str, Any]:
        if not (line := self._replies.readline()):
            raise InputError("Lua stopped before it answered")
        return dict(json.loads(line))


def _cue(fields: dict[str, Any]) -> SimpleNamespace:
    if fields.get("kind") == "broadcast":
        fields["args"][1] = fields["fields"] = fields["fields"] or {}
    return SimpleNamespace(**({"speaker": None} if "text" in fields else {}) | fields)


class _View:
    _ask: Callable[..., Any]
    _place: tuple[int, str]

    def __init__(self, lua: LuaClass, number: int, name: str) -> None:
        vars(self).update(_ask=lua.ask, _place=(number, name))

    def __getattr__(self, name: str) -> Any:
        return self._ask("get", *self._place, name)

    def __setattr__(self, name: str, value: object) -> None:
        self._ask("set", *self._place, name, value)


class LuaMachine:
    """Methods that are not written out here, such as `tick` and `snapshot`, pass straight through."""

    def __init__(self, lua: LuaClass, number: int) -> None:
        self._lua, self._number = lua, number
        self.vars, self.outputs = _View(lua, number, "vars"), _View(lua, number, "outputs")

    def _call(self, name: str, *args: object) -> Any:
        return self._lua.ask("call", self._number, name, *args)

    def __getattr__(self, name: str) -> Any:
        if name in ("states", "finished", "languages", "language"):
            return self._call(name)
        if name in ("send", "can", "cannot"):
            return lambda _event, **fields: self._call(name, _event, fields)
        return partial(self._call, name)

    @property
    def choices(self) -> list[SimpleNamespace]:
        return [_cue(each) for each in self._call("choices")]

    def choose(self, choice: int | str) -> bool:
        if not any(choice in (index, each.id) for index, each in enumerate(self.choices)):
            raise IndexError(f"{choice!r} is not one of the choices")
        return bool(self._call("choose", choice + 1 if isinstance(choice, int) else choice))

    def force_rolls(self, fractions: Sequence[float], repeat: bool = False) -> None:
        self._call("force_rolls", tuple(fractions), repeat)

    def take_cues(self) -> list[SimpleNamespace]:
        return [_cue(each) for each in self._call("take_cues")]

    def listen(self, callback: Callable[[Any], object]) -> None:
        self._lua.ask("listen", self._number, self._lua.register(SimpleNamespace(hear=callback)))
