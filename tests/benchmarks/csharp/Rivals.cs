// The small nested guard of rivals.py: exported, in Stateless, and by hand.

using System;
using System.Collections.Generic;
using System.Linq;
using Cuechart;

internal enum State { Calm, Patrol, Sleep, Combat, Chase, Attack }

internal enum Trigger { See, Reach, Hit, Miss, Lose, Rest, Wake }

internal sealed class Handwritten
{
    public State State = State.Patrol;
    private long hits;

    public bool Send(Trigger trigger)
    {
        State? next = (State, trigger) switch
        {
            (State.Patrol or State.Sleep, Trigger.See) or (State.Attack, Trigger.Miss) => State.Chase,
            (State.Chase or State.Attack, Trigger.Lose) or (State.Sleep, Trigger.Wake) => State.Patrol,
            (State.Patrol, Trigger.Rest) => State.Sleep,
            (State.Chase, Trigger.Reach) or (State.Attack, Trigger.Hit) => State.Attack,
            _ => null,
        };
        if (trigger == Trigger.Hit && next != null && Rivals.IsCounting && hits >= 0)
        {
            hits++;
        }
        State = next ?? State;
        return next != null;
    }
}

internal static class Rivals
{
    private const int Crowd = 30, Rounds = 20;

    public static bool IsCounting;

    private static void Main(string[] arguments)
    {
        IReadOnlyDictionary<string, Value> given = Value.FromJson(arguments[0]).Entries;
        IsCounting = (bool)given["counting"];
        string[] names = given["round"].Items.Select(each => (string)each).ToArray();
        string[] states = given["states"].Items.Select(each => (string)each).ToArray();
        Trigger[] triggers = names.Select(each => (Trigger)Enum.Parse(typeof(Trigger), each, true)).ToArray();
        var contestants = new Dictionary<string, Func<Action>>();

        Npc[] ours = Make(() => new Npc());
        Contest.RequireSame(names.Select(each => ours[0].Send(each) ? ours[0].States[0] : "").ToArray(), states);
        contestants["ours"] = () => () =>
        {
            for (int n = 0; n < Rounds; n++) foreach (string each in names) foreach (Npc npc in ours) npc.Send(each);
        };

        Handwritten[] hand = Make(() => new Handwritten());
        Contest.RequireSame(triggers.Select(each => hand[0].Send(each) ? $"{hand[0].State}" : "").ToArray(), states);
        contestants["hand"] = () => () =>
        {
            for (int n = 0; n < Rounds; n++) foreach (Trigger each in triggers) foreach (var npc in hand) npc.Send(each);
        };

#if STATELESS
        var peers = Make(InStateless);
        Contest.RequireSame(triggers.Select(each => { peers[0].Fire(each); return $"{peers[0].State}"; }).ToArray(), states);
        contestants["stateless"] = () => () =>
        {
            for (int n = 0; n < Rounds; n++) foreach (Trigger each in triggers) foreach (var npc in peers) npc.Fire(each);
        };
#endif
        Contest.Hold(Crowd * Rounds * names.Length, contestants);
    }

    private static T[] Make<T>(Func<T> make) => Enumerable.Range(0, Crowd).Select(_ => make()).ToArray();

#if STATELESS
    private static Stateless.StateMachine<State, Trigger> InStateless()
    {
        var machine = new Stateless.StateMachine<State, Trigger>(State.Patrol);
        machine.Configure(State.Calm).InitialTransition(State.Patrol).Permit(Trigger.See, State.Combat);
        machine.Configure(State.Patrol).SubstateOf(State.Calm).Permit(Trigger.Rest, State.Sleep);
        machine.Configure(State.Sleep).SubstateOf(State.Calm).Permit(Trigger.Wake, State.Patrol);
        machine.Configure(State.Combat).InitialTransition(State.Chase).Permit(Trigger.Lose, State.Calm);
        machine.Configure(State.Chase).SubstateOf(State.Combat).Permit(Trigger.Reach, State.Attack);
        var attack = machine.Configure(State.Attack).SubstateOf(State.Combat).Permit(Trigger.Miss, State.Chase);
        long hits = 0;
        _ = IsCounting
            ? attack.PermitReentryIf(Trigger.Hit, () => hits >= 0).OnEntryFrom(Trigger.Hit, () => hits++)
            : attack.PermitReentry(Trigger.Hit);
        return machine;
    }
#endif
}
