// The stealth guard of guard.py, exported and by hand, as a crowd of 30.

using System;
using System.Collections.Generic;
using System.Linq;
using Cuechart;

internal sealed class Level : INpcHost, IBroadcastHost
{
    public bool IsVisible;
    public double Far = 400.5, X = 3.5, Y = 4.5;

    public long Attackers { get; set; } = -100;

    public bool SeesPlayer() => IsVisible;
    public double Distance() => Far;
    public double PlayerX() => X;
    public double PlayerY() => Y;
    public long WaypointCount() => 4;
    public double WaypointX(long number) => 10 * number;
    public double WaypointY(long number) => 10 * number;
    public void MoveTo(double x, double y) { }
    public void CancelMove() { }
    public void CancelAnim() { }
    public void PlayAnim(string name) { }
    public void ChasePlayer() { }
    public void Broadcast(Broadcast broadcast) { }
    public void Alert(double x, double y) { }
}

internal enum State { None, Walk, Pause, Investigate, Search, Chase, Attack }

internal sealed class Handwritten
{
    public static long SearchFrames;

    public State State;
    public double Gain = 2, Sight = 150, Drain = 0.2;
    private readonly INpcHost world;
    private long waypoint, timer;
    private double suspicion, lastX, lastY;

    public Handwritten(INpcHost world)
    {
        this.world = world;
        Go(State.Walk);
    }

    public void Send(string name)
    {
        if (name == "arrived" && State == State.Walk) Go(State.Pause);
        else if (name == "arrived" && State == State.Investigate) Go(suspicion >= 1 ? State.Chase : State.Search);
        else if (name == "anim_done" && State == State.Attack)
        {
            Go(State.Chase);
            if (world.Distance() < 30 && world.Attackers < 2) Go(State.Attack);
        }
    }

    public void Tick()
    {
        switch (State)
        {
            case State.Walk or State.Pause when suspicion >= 0.4: Go(State.Investigate); break;
            case State.Pause when --timer == 0:
                waypoint = (waypoint + 1) % world.WaypointCount();
                Go(State.Walk);
                break;
            case State.Investigate or State.Search when suspicion >= 1: Go(State.Chase); break;
            case State.Search when --timer == 0: Go(State.Walk); break;
            case State.Chase when world.Distance() < 30 && world.Attackers < 2: Go(State.Attack); break;
            case State.Chase when suspicion < 0.6: Go(State.Investigate); break;
        }
        if (world.SeesPlayer())
        {
            double raised = suspicion + (Gain * (1 - (world.Distance() / Sight)) / 60);
            suspicion = raised < 0 ? 0 : raised > 1 ? 1 : raised;
            lastX = world.PlayerX();
            lastY = world.PlayerY();
        }
        else
        {
            double lowered = suspicion - (Drain / 60);
            suspicion = lowered < 0 ? 0 : lowered;
        }
    }

    private void Go(State next)
    {
        if (State is State.Walk or State.Investigate or State.Chase) world.CancelMove();
        if (State == State.Attack)
        {
            world.Attackers--;
            world.CancelAnim();
        }
        switch (State = next)
        {
            case State.Walk: world.MoveTo(world.WaypointX(waypoint), world.WaypointY(waypoint)); break;
            case State.Pause: timer = 60; break;
            case State.Investigate: world.MoveTo(lastX, lastY); break;
            case State.Search: timer = SearchFrames; break;
            case State.Chase:
                world.ChasePlayer();
                ((Level)world).Alert(lastX, lastY);
                break;
            default:
                world.Attackers++;
                world.PlayAnim("swing");
                break;
        }
    }
}

internal static class Guards
{
    private const int Crowd = 30;

    private static (long Frames, bool IsVisible, double Far, string[] Events)[] runs = null!;

    private static void Main(string[] arguments)
    {
        IReadOnlyDictionary<string, Value> given = Value.FromJson(arguments[0]).Entries;
        Handwritten.SearchFrames = (long)given["searchFrames"];
        runs = given["runs"].Items.Select(each => each.Items)
            .Select(run => ((long)run[0], (bool)run[1], (double)run[2], run[3].Items.Select(each => (string)each).ToArray()))
            .ToArray();
        List<string> ours = new(), hand = new();
        Ours(ours)();
        ByHand(hand)();
        Contest.RequireSame(ours, hand);
        Contest.Hold(Crowd * runs.Sum(each => each.Frames), new() { ["ours"] = () => Ours(null), ["hand"] = () => ByHand(null) });
    }

    // Each contestant has a loop of its own, so that the compiler sees one class in it.
    private static Action Ours(List<string>? seen)
    {
        var level = new Level();
        Npc[] guards = Enumerable.Range(0, Crowd).Select(_ => new Npc(level)).ToArray();
        return () =>
        {
            foreach (var run in runs)
            {
                (level.IsVisible, level.Far) = (run.IsVisible, run.Far);
                for (int n = 0; n < run.Frames; n++) foreach (Npc guard in guards) guard.Tick();
                foreach (string name in run.Events) foreach (Npc guard in guards) guard.Send(name);
                seen?.Add(guards[0].States[0]);
            }
        };
    }

    private static Action ByHand(List<string>? seen)
    {
        var level = new Level();
        Handwritten[] guards = Enumerable.Range(0, Crowd).Select(_ => new Handwritten(level)).ToArray();
        return () =>
        {
            foreach (var run in runs)
            {
                (level.IsVisible, level.Far) = (run.IsVisible, run.Far);
                for (int n = 0; n < run.Frames; n++) foreach (Handwritten guard in guards) guard.Tick();
                foreach (string name in run.Events) foreach (Handwritten guard in guards) guard.Send(name);
                seen?.Add(guards[0].State.ToString());
            }
        };
    }
}
