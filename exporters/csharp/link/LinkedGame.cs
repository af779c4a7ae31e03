namespace Cuechart
{
    using Engine;

    public static partial class LiveLink
    {
        static partial void OnUpdate() => LinkedGame.Instance.Update();

        static partial void OnName(Character character, string name) => LinkedGame.Instance.Name(character.Machine, name);

        static partial void OnChart(Chart chart) => LinkedGame.Instance.AddChart(chart);
    }
}

namespace Cuechart.Engine
{
    using System;
    using System.Collections.Generic;
    using System.Diagnostics;
    using System.Runtime.CompilerServices;

    /// <summary>What the link needs of a .NET game.</summary>
    internal sealed class LinkedGame
    {
        public static readonly LinkedGame Instance = new LinkedGame();

        private readonly Stopwatch clock = Stopwatch.StartNew();
        private readonly EditorConnection connection = new EditorConnection();
        private readonly Dictionary<long, WeakReference<Machine>> machines = new Dictionary<long, WeakReference<Machine>>();

        // Any thread may add to these, under the lock of the first.
        private readonly List<Chart> charts = new List<Chart>();
        private readonly List<WeakReference<Machine>> early = new List<WeakReference<Machine>>();
        private readonly ConditionalWeakTable<Machine, string> earlyNames = new ConditionalWeakTable<Machine, string>();

        private readonly ConditionalWeakTable<Machine, Map<string, Sequence<Value>>> answerLists =
            new ConditionalWeakTable<Machine, Map<string, Sequence<Value>>>();

        private Link? link;
        private int thread;

        private LinkedGame() => Core.MachineHooks.Add(Announce);

        public void AddChart(Chart chart)
        {
            lock (charts)
            {
                charts.Add(chart);
            }
        }

        public void Update()
        {
            thread = Environment.CurrentManagedThreadId;
            // The link's own lists and records are hidden from the pool's collector.
            using (Pool.Suspend())
            {
                Core.UpdateLink(link ?? Open(), clock.Elapsed.TotalSeconds);
            }
        }

        public void Name(Machine m, string name)
        {
            lock (charts)
            {
                if (link == null)
                {
                    earlyNames.Remove(m);
                    earlyNames.Add(m, name);
                }
                else if (thread == Environment.CurrentManagedThreadId)
                {
                    Core.AdoptMachine(m);
                    Core.NameCharacter(link, m, name ?? "");
                }
            }
        }

        /// <summary>A character that is made on another thread is left alone, until the link's thread names it.</summary>
        private void Announce(Machine m)
        {
            lock (charts)
            {
                if (link == null)
                {
                    if (early.Count == early.Capacity)
                    {
                        early.RemoveAll(each => !each.TryGetTarget(out _));
                        early.Capacity = Math.Max(early.Capacity, 2 * early.Count);
                    }
                    early.Add(new WeakReference<Machine>(m));
                    return;
                }
            }
            if (thread == Environment.CurrentManagedThreadId)
            {
                Core.AdoptMachine(m);
            }
        }

        private Link Open()
        {
#if UNITY_5_3_OR_NEWER
            string title = UnityEngine.Application.productName;
            UnityEngine.Application.quitting += () =>
            {
                if (link.Phase == "attached")
                {
                    Core.DropEditor(link, "");
                }
            };
#else
            string title = AppDomain.CurrentDomain.FriendlyName;
#endif
            var platform = new Platform(
                engine: "csharp",
                title: title,
                dial: connection.Dial,
                receive: connection.Receive,
                send: connection.Send,
                unsent: connection.Unsent,
                trouble: () => connection.Trouble,
                hangUp: connection.HangUp,
                nonce: connection.Nonce,
                sign: connection.Sign,
                keep: (number, m) => machines[number] = new WeakReference<Machine>(m),
                find: Find,
                perform: Perform,
                reload: Reload,
                newLike: (m, tables) => Core.NewMachine(tables, m.Facade, m.Host, 0),
                standIn: StandIn,
                pack: PackedAnswers.Pack,
                unpack: Primitives.MapIn,
                onPause: TellOfPause,
                tell: Tell);
            lock (charts)
            {
                link = Core.OpenLink(platform, clock.Elapsed.TotalSeconds);
                Core.MachineHooks.Pop(Core.MachineHooks.Count - 1); // Announce does its work.
                foreach (WeakReference<Machine> each in early)
                {
                    if (each.TryGetTarget(out Machine? m))
                    {
                        Name(m, earlyNames.TryGetValue(m, out string? name) ? name : "");
                    }
                }
                early.Clear();
            }
            return link;
        }

        private Machine? Find(long number)
        {
            if (machines.TryGetValue(number, out WeakReference<Machine>? kept) && kept.TryGetTarget(out Machine? m))
            {
                return m;
            }
            machines.Remove(number);
            return null;
        }

        /// <summary>A new piece of tape takes over the last one's lists, which have grown to the size that it needs.</summary>
        private HostAdapter? StandIn(Machine m, Map<string, Sequence<Value>> answers)
        {
            Map<string, Sequence<Value>> kept = answerLists.GetValue(m, _ => answers);
            foreach (string id in answers.SortedKeys())
            {
                answers[id] = kept[id] = kept.Get(id) ?? answers[id];
                answers[id].Clear();
            }
            return m.Host.Taping(m, answers);
        }

        private string Perform(long number, Value request)
        {
            try
            {
                return Find(number) is Machine m ? Core.ObeyRequest(m, request) : "";
            }
            catch (Exception error)
            {
                return error.Message;
            }
        }

        private string Reload(string key)
        {
            Chart[] loaded;
            lock (charts)
            {
                loaded = charts.ToArray();
            }
            try
            {
                return Array.Find(loaded, each => each.Key == key) is Chart chart ? LiveData.Reload(link, chart) : "";
            }
            catch (Exception error)
            {
                return error.Message;
            }
            finally
            {
                // A reload leaves pooled objects where the collector does not look, so it must never free them.
                foreach (LinkedCharacter character in Core.CharactersOf(link, key))
                {
                    Find(character.Number)?.Disown();
                }
            }
        }

        private static void TellOfPause(bool isPaused)
        {
            try
            {
                LiveLink.SetPaused(isPaused);
            }
            catch (Exception error)
            {
                Character.Warn($"a handler of LiveLink.PauseChanged threw {error}");
            }
        }

        private static void Tell(string text)
        {
#if UNITY_5_3_OR_NEWER
            UnityEngine.Debug.Log($"Cuechart: {text}");
#else
            Console.Error.WriteLine($"Cuechart: {text}");
#endif
        }
    }
}
