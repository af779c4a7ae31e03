// The guard of guard.py, exported and by hand. Both reach the game through the same interface.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using Cuechart;

internal sealed class Game : INpcHost, IBroadcastHost
{
    public readonly List<TaskCompletionSource<bool>> Moves = new(), Strikes = new();
    public readonly List<string> Asked = new();
    public bool IsVisible;
    public double Far = 400.5, X = 3.5, Y = 4.5;

    private static readonly string[] Posts = { "post 0", "post 1", "post 2", "post 3" };

    public long Attackers { get; set; } = -100;

    public bool SeesPlayer(double within) => IsVisible;
    public double Distance() => Far;
    public double PlayerX() => X;
    public double PlayerY() => Y;
    public Task WalkToPost(long number, CancellationToken cancellation) => Start(Moves, Posts[number]);
    public Task MoveTo(double x, double y, CancellationToken cancellation) => Start(Moves, "move");
    public Task ChasePlayer(CancellationToken cancellation) => Start(Moves, "chase");
    public Task Strike(Npc.Move move, CancellationToken cancellation) => Start(Strikes, "strike");
    public void Broadcast(Broadcast broadcast) => Asked.Add(broadcast.Event);

    public static void Finish(List<TaskCompletionSource<bool>> tasks)
    {
        var finished = tasks.ToArray();
        tasks.Clear();
        foreach (var task in finished) task.SetResult(true);
    }

    private Task Start(List<TaskCompletionSource<bool>> tasks, string what)
    {
        Asked.Add(what);
        tasks.Add(new());
        return tasks[tasks.Count - 1].Task;
    }
}

internal sealed class Handwritten
{
    public double Sight = 150, Gain = 2, Drain = 0.2, Reach = 30, Rest = 1.5;
    private readonly INpcHost game;
    private State state = State.Patrol;
    private CancellationTokenSource? running;
    private long post, dice;
    private double suspicion, lastX, lastY, timer, cooldown;

    public Handwritten(INpcHost game, long dice)
    {
        (this.game, this.dice) = (game, dice);
        Go(State.Patrol);
    }

    private enum State { Patrol, Investigate, Search, Chase, Attack }

    public void AdvanceTime(double dt)
    {
        if (cooldown > 0) cooldown -= dt;
        if (timer > 0 && (timer -= dt) < 1e-9)
        {
            if (state == State.Patrol) post = (post + 1) % 4;
            Go(state == State.Chase ? State.Chase : State.Patrol);
        }
        if (state == State.Patrol)
        {
            if (suspicion >= 0.4) Go(State.Investigate);
        }
        else if (state == State.Chase)
        {
            if (cooldown < 1e-9 && game.Distance() < Reach && game.Attackers < 2) Go(State.Attack);
            else if (suspicion < 0.6) Go(State.Investigate);
        }
        else if (state != State.Attack && suspicion >= 1)
        {
            ((Game)game).Asked.Add("alert");
            Go(State.Chase);
        }
        if (game.SeesPlayer(Sight))
        {
            double raised = suspicion + (Gain * (1 - (game.Distance() / Sight)) * dt);
            suspicion = raised < 0 ? 0 : raised > 1 ? 1 : raised;
            lastX = game.PlayerX();
            lastY = game.PlayerY();
        }
        else
        {
            double lowered = suspicion - (Drain * dt);
            suspicion = lowered < 0 ? 0 : lowered;
        }
    }

    private void Go(State next)
    {
        running?.Cancel();
        if (state == State.Attack) game.Attackers--;
        (state, timer, running) = (next, 0, next == State.Search ? null : new CancellationTokenSource());
        CancellationToken token = running?.Token ?? default;
        switch (next)
        {
            case State.Patrol: Await(game.WalkToPost(post, token), token); break;
            case State.Investigate: Await(game.MoveTo(lastX, lastY, token), token); break;
            case State.Chase: Await(game.ChasePlayer(token), token); break;
            case State.Search:
                dice = dice * 48271 % 2147483647;
                timer = 2.5 + (1.5 * dice / 2147483647);
                break;
            default:
                game.Attackers++;
                cooldown = Rest;
                Await(game.Strike(Npc.Move.Swing, token), token);
                break;
        }
    }

    private async void Await(Task task, CancellationToken token)
    {
        await task;
        if (token.IsCancellationRequested) return;
        running = null;
        if (state == State.Investigate) Go(State.Search);
        else if (state == State.Attack) Go(State.Chase);
        else timer = state == State.Patrol ? 1 : 0.25;
    }
}

internal static class Guards
{
    private static void Main(string[] arguments)
    {
        IReadOnlyDictionary<string, Value> given = Value.FromJson(arguments[0]).Entries;
        var minute = given["minute"].Items.Select(each => each.Items)
            .Select(x => (Frames: (long)x[0], IsVisible: (bool)x[1], Far: (double)x[2], Moved: (bool)x[3], Struck: (bool)x[4]))
            .ToArray();
        IEnumerable<int> crowd = Enumerable.Range(0, (int)(long)given["crowd"]);
        Game ours = new(), hand = new();

        Action Play(Game game, Action frame) => () =>
        {
            foreach (var stretch in minute)
            {
                (game.IsVisible, game.Far) = (stretch.IsVisible, stretch.Far);
                for (int n = 0; n < stretch.Frames; n++) frame();
                if (stretch.Moved) Game.Finish(game.Moves);
                if (stretch.Struck) Game.Finish(game.Strikes);
            }
        };

        Contest.Hold(1, new()
        {
            ["ours"] = () =>
            {
                ours = new Game();
                Npc[] guards = crowd.Select(_ => new Npc(ours)).ToArray();
                return Play(ours, () => Frame(guards));
            },
            ["hand"] = () =>
            {
                hand = new Game();
                Handwritten[] guards = crowd.Select(_ => new Handwritten(hand, (long)given["dice"])).ToArray();
                return Play(hand, () => Frame(guards));
            },
        });
        Contest.RequireSame(ours.Asked, hand.Asked);
    }

    // Each contestant's loop is compiled by itself.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Frame(Npc[] guards)
    {
        foreach (Npc guard in guards) guard.AdvanceTime(1.0 / 60);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Frame(Handwritten[] guards)
    {
        foreach (Handwritten guard in guards) guard.AdvanceTime(1.0 / 60);
    }
}
