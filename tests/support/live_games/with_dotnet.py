"""An edit of more than words and settings is refused, with a problem that says to rebuild."""

from exporters.csharp.compiler import compile_program
from tests.support.dotnet import needs_dotnet
from tests.support.live_games import NAMES, RunningGame

TARGET, FOLDER, MARK = "csharp", "characters", needs_dotnet

_GAME = """
using System;
using System.Diagnostics;
using System.Threading;
using Cuechart;

LiveLink.PauseChanged += paused => Console.WriteLine(paused ? "PAUSED" : "RESUMED");
Npc[] cast = Array.ConvertAll(new[] { NAMES }, name =>
{
    var npc = new Npc(new Host());
    LiveLink.Name(npc, name);
    return npc;
});
string? shown = null;
for (var clock = Stopwatch.StartNew(); ; Thread.Sleep(16))
{
    double seconds = clock.Elapsed.TotalSeconds;
    clock.Restart();
    foreach (Npc npc in cast)
    {
        try
        {
            npc.AdvanceTime(seconds);
        }
        catch (ChartFaultException)
        {
        }
    }
    string? text = cast[0].CurrentLine?.Text;
    if (text != null && text != shown)
    {
        Console.WriteLine($"LINE {text}");
    }
    shown = text;
    LiveLink.Update();
}

internal sealed class Host : INpcHost
{
    public double Noise() => 0.5;
}
""".replace("NAMES", ", ".join(f'"{name}"' for name in NAMES))


def built(root, program, *options):
    """The command that runs the program, with the project's export."""
    (root / "Program.cs").write_text(program, "utf-8")
    sources = [*sorted(root.glob("*.cs")), *sorted((root / FOLDER).glob("*.cs"))]
    return compile_program(sources, root / "game.dll", *options)


def launch(root, fragment):
    return RunningGame(built(root, _GAME, "-define:DEBUG"), cwd=root)
