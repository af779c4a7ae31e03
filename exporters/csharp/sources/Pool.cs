namespace Cuechart.Engine
{
    using System;
    using System.Runtime.CompilerServices;
    using System.Threading;

    /// <summary>An object that a machine may take from its chart's <see cref="Pool"/>.</summary>
    internal abstract class Pooled
    {
        /// <summary>The next of its machine's objects, or of the free ones.</summary>
        public Pooled? NextPooled;

        /// <summary>The number of its type, or 0 if it did not come from a pool.</summary>
        public int PooledType;

        /// <summary>The latest collection that found it in use.</summary>
        public int MarkedIn;

        public abstract void Clear();

        public virtual void MarkParts(Pool pool)
        {
        }
    }

    /// <summary>
    /// Reuses what a step has replaced, so that steps leave no garbage: a mark-and-sweep collector for one machine
    /// at a time. Cuechart pools only the objects that it has proved no one but their machine can reach.
    /// </summary>
    internal sealed class Pool
    {
        private static int types;

        [ThreadStatic]
        private static int callsIntoGame;

        private FreeList[] free = Array.Empty<FreeList>();
        private int collection;

        /// <summary>While the game's code runs for the engine, the engine's locals may still hold objects.</summary>
        public static Suspension Suspend()
        {
            callsIntoGame++;
            return default;
        }

        public T? Take<T>()
            where T : Pooled
        {
            int type = TypeNumber<T>.Value;
            Pooled? taken = type < free.Length ? free[type].First : null;
            if (taken != null)
            {
                free[type].First = taken.NextPooled;
            }
            return (T?)taken;
        }

        public void Mark(Pooled? reached)
        {
            if (reached != null && reached.PooledType != 0 && reached.MarkedIn != collection)
            {
                reached.MarkedIn = collection;
                reached.MarkParts(this);
            }
        }

        /// <summary>Frees the machine's objects that it no longer reaches. False if that must wait.</summary>
        public bool Collect(Machine m)
        {
            if (m.Busy || callsIntoGame > 0 || (m.Member != null && m.Member.World.Busy))
            {
                return false;
            }
            collection = unchecked(collection + 1) | int.MinValue;
            m.MarkParts(this);
            Pooled? next = m.Owned;
            m.Owned = null;
            m.NewlyOwned = 0;
            while (next != null)
            {
                Pooled each = next;
                next = each.NextPooled;
                if (each.MarkedIn == collection)
                {
                    each.NextPooled = m.Owned;
                    m.Owned = each;
                }
                else
                {
                    Release(each);
                }
            }
            return true;
        }

        private void Release(Pooled unused)
        {
            if (unused.PooledType >= free.Length)
            {
                Array.Resize(ref free, types + 1);
            }
            unused.Clear();
            unused.MarkedIn = 0;
            unused.NextPooled = free[unused.PooledType].First;
            free[unused.PooledType].First = unused;
        }

        /// <summary>Storing an object straight into an array would have its type checked each time.</summary>
        private struct FreeList
        {
            public Pooled? First;
        }

        public readonly struct Suspension : IDisposable
        {
            public void Dispose() => callsIntoGame--;
        }

        public static class TypeNumber<T>
        {
            public static readonly int Value = Interlocked.Increment(ref types);
        }
    }

    internal sealed partial class Machine
    {
        private const int MostNewlyOwned = 4096;

        /// <summary>The first of the objects that it has from the pool.</summary>
        public Pooled? Owned;

        /// <summary>How many it has taken since they were last collected.</summary>
        public int NewlyOwned;

        public Sequence<T> NewSequence<T>() => Reuse<Sequence<T>>() ?? Adopt(new Sequence<T>());

        public Map<TKey, TValue> NewMap<TKey, TValue>()
            where TKey : notnull => Reuse<Map<TKey, TValue>>() ?? Adopt(new Map<TKey, TValue>());

        /// <summary>Follows each call from the game, once nothing that the call gave is needed.</summary>
        public void Collect()
        {
            if (NewlyOwned > 0)
            {
                CollectNow();
            }
        }

        public T Collect<T>(T result)
        {
            Collect();
            return result;
        }

        /// <summary>Leaves all that it has from the pool to the garbage collector.</summary>
        public void Disown()
        {
            Owned = null;
            NewlyOwned = 0;
        }

        public T? Reuse<T>()
            where T : Pooled
        {
            T? taken = Tables.Pool.Take<T>();
            if (taken != null)
            {
                Own(taken);
            }
            return taken;
        }

        public T Adopt<T>(T made)
            where T : Pooled
        {
            made.PooledType = Pool.TypeNumber<T>.Value;
            Own(made);
            return made;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private void CollectNow()
        {
            Member?.World.Collect();
            if (NewlyOwned > 0)
            {
                Tables.Pool.Collect(this);
            }
        }

        private void Own(Pooled added)
        {
            if (NewlyOwned == 0)
            {
                Member?.World.Uncollected.Add(this);
            }
            if (++NewlyOwned > MostNewlyOwned)
            {
                // A very long call leaves its objects to the garbage collector.
                Owned = null;
                NewlyOwned = 1;
            }
            added.NextPooled = Owned;
            Owned = added;
        }
    }

    internal sealed partial class Tables
    {
        public Pool Pool = new Pool();
        public readonly SlotTable Slots = new SlotTable();
    }
}
