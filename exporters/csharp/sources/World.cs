namespace Cuechart
{
    using System;
    using System.Collections.Generic;
    using Engine;

    /// <summary>Names those who hear a broadcast. Null is everyone.</summary>
    public delegate IEnumerable<string>? Audience(string sender, string eventName, IReadOnlyDictionary<string, Value> fields);

    /// <summary>Restores one character of a world from its snapshot, or gives null to leave it out.</summary>
    public delegate Character? CharacterRestorer(string name, string chart, string snapshot);

    /// <summary>A cast of characters who share time and broadcasts.</summary>
    public sealed class World
    {
        private readonly WorldState state;

        public World(Audience? audience = null)
        {
            state = Core.NewWorld(audience == null ? null : (sender, name, fields) => Hearers(audience, sender, name, fields));
        }

        /// <summary>In the order in which they were added.</summary>
        public IReadOnlyList<string> Names => Core.MemberNames(state).ToArray();

        /// <exception cref="KeyNotFoundException">No character has the name.</exception>
        public Character this[string name] => Core.RequiredMember(state, name).Machine.Character;

        /// <summary>Carries on from <see cref="Snapshot"/>.</summary>
        /// <exception cref="SnapshotException">It is damaged or too new.</exception>
        public static World Restore(string snapshot, CharacterRestorer restore, Audience? audience = null)
        {
            var world = new World(audience);
            foreach (MemberSnapshot saved in Core.BeginWorldRestore(world.state, Chart.ParseSnapshot(snapshot)))
            {
                if (restore(saved.Name, saved.Chart, saved.Snapshot.ToJson()) is Character character)
                {
                    Core.RejoinWorld(world.state, character.Machine, null, saved);
                    character.Machine.LateAnswers?.TellWorld();
                }
            }
            return world;
        }

        /// <summary>Gives the character back. Other charts know it by its name, which is by default its chart's key.</summary>
        public T Add<T>(T character, string? name = null)
            where T : Character
        {
            Core.AddMember(state, character.Machine, null, name);
            character.Machine.LateAnswers?.TellWorld();
            state.Collect();
            return character;
        }

        public void Remove(string name)
        {
            Core.RemoveMember(state, name);
            state.Collect();
        }

        public bool Contains(string name) => Core.FindMember(state, name) != null;

        /// <summary>Sends an event to everyone, as in <c>Send("noise", ("loudness", 3))</c>.</summary>
        public void Send(string name, params (string Name, Value Value)[] fields)
        {
            var map = new Map<string, Value>();
            foreach ((string field, Value value) in fields)
            {
                map[field] = value;
            }
            Send(name, map);
        }

        public void Send(string name, IReadOnlyDictionary<string, Value> fields) => Send(name, Primitives.MapIn(Value.Map(fields))!);

        /// <summary>Gives everyone ticks. A character who is only waiting costs nothing.</summary>
        public void Tick(long count = 1)
        {
            GiveLateAnswers();
            Core.TickWorld(state, count);
            state.Collect();
        }

        /// <summary>Lets seconds pass for everyone. How they are sliced into calls never changes a run.</summary>
        public void AdvanceTime(double seconds)
        {
            GiveLateAnswers();
            Core.AdvanceWorld(state, seconds);
            state.Collect();
        }

        /// <summary>JSON text for a saved game, with the whole cast.</summary>
        public string Snapshot() => Value.Of(Core.WorldSnapshot(state)).ToJson();

        private static Value Hearers(Audience audience, string sender, string name, Map<string, Value> fields)
        {
            using (Pool.Suspend())
            {
                IEnumerable<string>? names = audience(sender, name, fields.ToDictionary());
                return names == null ? Value.Null : Value.Of(Sequence<string>.Of(names));
            }
        }

        private void Send(string name, Map<string, Value> fields)
        {
            Core.SendToAll(state, name, fields);
            state.Collect();
        }

        private void GiveLateAnswers()
        {
            while (!state.Busy && !state.LateAnswers.IsEmpty && state.LateAnswers.TryDequeue(out LateAnswers? answers))
            {
                answers.Give();
            }
        }
    }
}

namespace Cuechart.Engine
{
    using System.Collections.Concurrent;
    using System.Collections.Generic;

    internal sealed partial class WorldState
    {
        public readonly ConcurrentQueue<LateAnswers> LateAnswers = new ConcurrentQueue<LateAnswers>();

        /// <summary>The machines that have taken something from their pools.</summary>
        public readonly List<Machine> Uncollected = new List<Machine>();

        public void Collect()
        {
            if (!Busy)
            {
                Uncollected.RemoveAll(m => m.Tables.Pool.Collect(m));
            }
        }
    }
}
