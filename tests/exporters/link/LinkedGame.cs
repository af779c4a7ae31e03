// The game of two_charts.py. With an argument, it prints what a frame allocates before the link is on.

using System;
using System.Runtime.CompilerServices;
using System.Threading;
using Cuechart;

internal sealed class Game : IRoamerHost, INpcHost, ILineHost
{
    private readonly Random dice = new Random(1);
    private Roamer? roamer;

    public double Wind { get; set; }

    public double Noise(long ear) => dice.NextDouble();

    public double Noise() => 0.5;

    public bool Near() => dice.NextDouble() < 0.1;

    public void Shout() => UnlessFault(() => _ = dice.NextDouble() < 0.3 && roamer!.Send("hush"));

    public void Say(Line line) => Console.WriteLine($"SAID {line.Text}");

    private static void Main(string[] arguments)
    {
        var game = new Game();
        var north = new Npc(game);
        LiveLink.Name(north, "north");
        if (arguments.Length > 0)
        {
            Console.WriteLine(Allocated(north));
            LiveLink.Update();
            return;
        }
        LiveLink.PauseChanged += paused => Console.WriteLine($"PAUSED {paused}");
        north.Listen(Hear);
        var world = new World();
        game.roamer = world.Add(new Roamer(game));
        LiveLink.Update();
        MakeAndDrop();
        game.Roam(world);
        GC.Collect();
        for (; ; Thread.Sleep(2))
        {
            north.Tick();
            LiveLink.Update();
            GC.KeepAlive(world);
        }
    }

    private static void UnlessFault(Action work)
    {
        try
        {
            work();
        }
        catch (ChartFaultException)
        {
        }
    }

    private static long Allocated(Npc npc)
    {
        var bytes = (Func<long>)Delegate.CreateDelegate(typeof(Func<long>), typeof(GC), "GetAllocatedBytesForCurrentThread");
        long before = 0;
        for (int round = 0; round < 20; round++)
        {
            before = bytes();
            npc.Alarm();
            npc.Hush();
            npc.Hit(2);
            npc.Tick();
        }
        return bytes() - before;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void MakeAndDrop() => LiveLink.Name(new Roamer(), "dropped");

    private static void Hear(Change change)
    {
        Console.WriteLine($"HEARD {change.Name}");
        if (change.Name == "Alert")
        {
            var later = new Npc();
            later.Greet();
            Console.WriteLine($"LATER {later.CurrentLine!.Text}");
        }
    }

    private void Roam(World world)
    {
        for (int frame = 0; frame < 900; frame++)
        {
            UnlessFault(() =>
            {
                _ = dice.NextDouble() < 0.05 && roamer!.Hit(frame % 3);
                Wind = dice.NextDouble() < 0.05 ? dice.NextDouble() : Wind;
                world.AdvanceTime(dice.NextDouble() < 0.1 ? dice.NextDouble() / 10 : 1.0 / 60);
            });
            LiveLink.Update();
        }
        Console.WriteLine($"SNAPSHOT {roamer!.Snapshot()}");
    }
}
