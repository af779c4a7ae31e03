// Plays the walker of test_typed_api.py through its typed class. The argument names a part.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Cuechart;

internal sealed class Host : IWalkerHost
{
    public Func<CancellationToken, Task<long>> OnWalk = _ => new TaskCompletionSource<long>().Task;
    public double Slope = 1;

    public Walker.Mood Weather { get; set; } = Walker.Mood.Cross;

    public Task<long> Walk(long far, CancellationToken cancellation) => OnWalk(cancellation);

    public double Steepness(Walker.Mood mood) => mood == Walker.Mood.Cross ? Slope : 0;

    public bool Likes(IReadOnlyCollection<Walker.Mood> moods) => moods.Contains(Walker.Mood.Calm);

    public void Wear(Walker.Mood face, IReadOnlyCollection<Walker.Mood> all) => TypedGame.Print(face, string.Join("+", all));
}

internal sealed class GameLoop : SynchronizationContext
{
    public Action Posted = () => { };

    public override void Post(SendOrPostCallback callback, object? state) => Posted += () => callback(state);
}

internal static class TypedGame
{
    public static void Print(params object?[] values) => Console.WriteLine(string.Join(" ", values));

    private static void Main(string[] arguments) => new Dictionary<string, Action>
    {
        ["values"] = Values, ["settings"] = Settings, ["answers"] = Answers, ["tasks"] = Tasks,
        ["threads"] = Threads, ["context"] = Context, ["saves"] = Saves,
    }[arguments[0]]();

    private static void Values()
    {
        var host = new Host();
        var npc = new Walker(host);
        npc.Vars.Moods = new[] { Walker.Mood.Calm };
        Print(npc.Feel(Walker.Mood.Cross), npc.Vars.Mood, npc.Vars.Height, npc.Outputs.Angry, host.Weather);
        npc.Vars.Moods = new Walker.Mood[0];
        Print(npc.Feel(Walker.Mood.Calm));
        Print(Thrown(() => npc.Vars.Mood = (Walker.Mood)9), npc.Vars.Mood);
    }

    private static void Settings()
    {
        Print(new Walker().Settings.Pace, new Walker(variant: Walker.Variants.Swift).Settings.Pace);
        var npc = new Walker(variant: Walker.Variants.Swift, settings: new() { Pace = 7 });
        npc = Walker.Restore(npc.Snapshot());
        Print(npc.Variant, npc.Settings.Pace);
        npc.Settings.ResetPace();
        Print(npc.Settings.Pace);
    }

    private static void Answers()
    {
        foreach (bool isRecorded in new[] { false, true })
        {
            foreach (double slope in new[] { 2.5, 4e12, double.NaN })
            {
                var npc = new Walker(new Host { Slope = slope });
                npc.Record(isRecorded ? 100 : 0);
                Print(Thrown(() => npc.Climb()), (long)(npc.Vars.Height * 2));
            }
        }
    }

    private static void Tasks()
    {
        Character.Warning += message => Print(message.Contains("no path"));
        Print(Walked(_ => Task.FromResult(6L)));
        Print(Walked(_ => Task.FromException<long>(new TaskFailedException())));
        Print(Walked(_ => Task.FromException<long>(new Exception("no path"))));
        foreach (bool stops in new[] { false, true })
        {
            var work = new TaskCompletionSource<long>();
            CancellationToken token = default;
            var npc = new Walker(new Host { OnWalk = given => { token = given; return work.Task; } });
            _ = stops && npc.Stop();
            work.SetResult(8);
            Print(npc.States[0], npc.Vars.Steps, token.IsCancellationRequested);
        }
    }

    private static void Threads()
    {
        foreach (bool isInWorld in new[] { false, true })
        {
            var (work, world) = (new TaskCompletionSource<long>(), new World());
            var npc = new Walker(new Host { OnWalk = _ => work.Task });
            _ = isInWorld ? world.Add(npc) : npc;
            var other = new Thread(() => work.SetResult(8));
            other.Start();
            other.Join();
            string before = npc.States[0];
            (isInWorld ? world.AdvanceTime : (Action<double>)npc.AdvanceTime)(0.01);
            Print(before, npc.States[0]);
        }
    }

    private static void Context()
    {
        var context = new GameLoop();
        SynchronizationContext.SetSynchronizationContext(context);
        var work = new TaskCompletionSource<long>();
        var npc = new Walker(new Host { OnWalk = _ => work.Task });
        var other = new Thread(() => work.SetResult(8));
        other.Start();
        other.Join();
        context.Posted();
        Print(npc.States[0]);

        work = new TaskCompletionSource<long>();
        npc = new Walker(new Host { OnWalk = token => { token.Register(work.SetCanceled); return work.Task; } });
        Print(npc.Stop(), npc.States[0]);
    }

    private static void Saves()
    {
        var world = new World();
        string saved = world.Add(new Walker(new Host()), "Ann").Snapshot();
        var quick = new Host { OnWalk = _ => Task.FromResult(5L) };
        world = World.Restore(world.Snapshot(), (name, chart, snapshot) => Walker.Restore(snapshot, quick));
        world.Tick();
        Print(world.Names[0], world["Ann"].States[0], ((Walker)world["Ann"]).Vars.Steps);
        var damaged = Enumerable.Range(0, saved.Length).Select(end => saved.Substring(0, end));
        var others = new[] { "null", "[]", "{}", "1e999", new string('[', 100000), saved + "}" };
        Print(damaged.Concat(others).Select(each => Thrown(() => Walker.Restore(each))).Distinct().ToArray());
    }

    private static string Walked(Func<CancellationToken, Task<long>> walk)
    {
        var npc = new Walker(new Host { OnWalk = walk });
        return $"{npc.States[0]} {npc.Vars.Steps}";
    }

    private static string Thrown(Action action)
    {
        try
        {
            action();
            return "nothing";
        }
        catch (Exception error)
        {
            return error.GetType().Name;
        }
    }
}
