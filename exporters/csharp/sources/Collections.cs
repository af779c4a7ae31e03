namespace Cuechart.Engine
{
    using System;
    using System.Collections;
    using System.Collections.Generic;

    internal interface IJsonList
    {
        Sequence<Value> ToValues();
    }

    internal interface IJsonMap
    {
        Map<string, Value> ToValues();
    }

    /// <summary>The engine's list. A copy comes from the pool of its <c>owner</c>, if it is given one.</summary>
    internal sealed class Sequence<T> : Pooled, IJsonList, IEnumerable<T>
    {
        private static readonly bool HoldsObjects = default(T) == null;

        private T[] items = Array.Empty<T>();
        private int count;

        public long Count => count;

        public T Last => items[count - 1];

        public T this[long index]
        {
            get => items[index];
            set => items[index] = value;
        }

        public static Sequence<T> Of(IEnumerable<T> given)
        {
            var list = new Sequence<T>();
            foreach (T item in given)
            {
                list.Add(item);
            }
            return list;
        }

        public static Sequence<T> Repeat(T item, long times, Machine? owner = null)
        {
            Sequence<T> list = Empty(owner);
            list.Reserve((int)times);
            while (list.count < times)
            {
                list.Add(item);
            }
            return list;
        }

        public static Sequence<T> Empty(Machine? owner) => owner == null ? new Sequence<T>() : owner.NewSequence<T>();

        public void Add(T item)
        {
            Reserve(count + 1);
            items[count++] = item;
        }

        public Sequence<T> With(T item)
        {
            Add(item);
            return this;
        }

        public void AddRange(Sequence<T> more) => AddRange(more, 0, more.count);

        public void Insert(long index, T item)
        {
            Reserve(count + 1);
            Array.Copy(items, index, items, index + 1, count++ - index);
            items[index] = item;
        }

        public T Pop(long index)
        {
            T item = items[index];
            Array.Copy(items, index + 1, items, index, --count - index);
            items[count] = default!;
            return item;
        }

        public bool Contains(T item) => Array.IndexOf(items, item, 0, count) >= 0;

        public void Sort(IComparer<T>? order) => Array.Sort(items, 0, count, order);

        public Sequence<T> Copy(Machine? owner = null) => Slice(0, count, owner);

        public Sequence<T> Slice(long start, long stop, Machine? owner = null)
        {
            Sequence<T> part = Empty(owner);
            part.AddRange(this, (int)start, (int)Math.Min(stop, count));
            return part;
        }

        public Sequence<T> Concat(Sequence<T> more, Machine? owner = null)
        {
            Sequence<T> both = Copy(owner);
            both.AddRange(more);
            return both;
        }

        public Sequence<T> Reversed(Machine? owner = null)
        {
            Sequence<T> reversed = Empty(owner);
            for (int index = count - 1; index >= 0; index--)
            {
                reversed.Add(items[index]);
            }
            return reversed;
        }

        public T[] ToArray()
        {
            T[] copy = count == 0 ? Array.Empty<T>() : new T[count];
            Array.Copy(items, copy, count);
            return copy;
        }

        public TResult[] ToArray<TResult>(Func<T, TResult> convert)
        {
            TResult[] converted = count == 0 ? Array.Empty<TResult>() : new TResult[count];
            for (int index = 0; index < count; index++)
            {
                converted[index] = convert(items[index]);
            }
            return converted;
        }

        public Sequence<Value> ToValues() =>
            (this as Sequence<Value>)?.Copy() ?? Sequence<Value>.Of(ToArray(Value.OfItem));

        public override void Clear()
        {
            while (count > 0)
            {
                items[--count] = default!;
            }
        }

        public override void MarkParts(Pool pool)
        {
            for (int index = 0; index < count && HoldsObjects; index++)
            {
                pool.Mark(items[index] as Pooled);
            }
        }

        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => ((IEnumerable<T>)ToArray()).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => ToArray().GetEnumerator();

        private void AddRange(Sequence<T> source, int start, int stop)
        {
            Reserve(count + stop - start);
            for (int index = start; index < stop; index++)
            {
                items[count++] = source.items[index];
            }
        }

        private void Reserve(int capacity)
        {
            if (capacity > items.Length)
            {
                Array.Resize(ref items, Math.Max(capacity, 2 * items.Length));
            }
        }

        public struct Enumerator
        {
            private readonly Sequence<T> list;
            private int index;

            public Enumerator(Sequence<T> list)
            {
                this.list = list;
                index = -1;
            }

            public T Current => list.items[index];

            public bool MoveNext() => ++index < list.count;
        }
    }

    /// <summary>The engine's map, whose keys are texts or whole numbers.</summary>
    internal sealed class Map<TKey, TValue> : Pooled, IJsonMap, IEnumerable
        where TKey : notnull
    {
        private static readonly bool HoldsObjects = default(TValue) == null;

        private readonly Dictionary<TKey, TValue> entries = new Dictionary<TKey, TValue>();

        public long Count => entries.Count;

        public TValue this[TKey key]
        {
            get => entries[key];
            set => entries[key] = value;
        }

        public void Add(TKey key, TValue value) => entries[key] = value;

        public Map<TKey, TValue> With(TKey key, TValue value)
        {
            entries[key] = value;
            return this;
        }

        public bool ContainsKey(TKey key) => entries.ContainsKey(key);

        public TValue Get(TKey key, TValue absent = default!) => entries.TryGetValue(key, out var value) ? value : absent;

        public void Remove(TKey key) => entries.Remove(key);

        public Map<TKey, TValue> Copy(Machine? owner = null)
        {
            Map<TKey, TValue> copy = owner == null ? new Map<TKey, TValue>() : owner.NewMap<TKey, TValue>();
            foreach (KeyValuePair<TKey, TValue> entry in entries)
            {
                copy.entries[entry.Key] = entry.Value;
            }
            return copy;
        }

        public Sequence<TKey> SortedKeys(Machine? owner = null) => SortKeysInto(Sequence<TKey>.Empty(owner));

        public Sequence<TKey> SortKeysInto(Sequence<TKey> keys)
        {
            foreach (KeyValuePair<TKey, TValue> entry in entries)
            {
                keys.Add(entry.Key);
            }
            keys.Sort(Texts.Order as IComparer<TKey>);
            return keys;
        }

        public Dictionary<TKey, TValue> ToDictionary() => new Dictionary<TKey, TValue>(entries);

        public Map<string, Value> ToValues()
        {
            var values = new Map<string, Value>();
            foreach (KeyValuePair<TKey, TValue> entry in entries)
            {
                values[Value.OfItem(entry.Key).ToString()] = Value.OfItem(entry.Value);
            }
            return values;
        }

        public override void Clear() => entries.Clear();

        public override void MarkParts(Pool pool)
        {
            if (HoldsObjects)
            {
                foreach (KeyValuePair<TKey, TValue> entry in entries)
                {
                    pool.Mark(entry.Value as Pooled);
                }
            }
        }

        IEnumerator IEnumerable.GetEnumerator() => entries.GetEnumerator();
    }

    /// <summary>A map's sorted keys in a borrowed list, for one <c>foreach</c> or <c>using</c>.</summary>
    internal struct KeyWalk<TKey> : IDisposable
        where TKey : notnull
    {
        [ThreadStatic]
        private static Sequence<TKey>? spare;

        private Sequence<TKey> keys;
        private int next;

        public Sequence<TKey> Keys => keys;

        public TKey Current => keys[next - 1];

        public static KeyWalk<TKey> Over<TValue>(Map<TKey, TValue> map)
        {
            Sequence<TKey> list = spare ?? new Sequence<TKey>();
            spare = (Sequence<TKey>?)list.NextPooled;
            return new KeyWalk<TKey> { keys = map.SortKeysInto(list) };
        }

        public KeyWalk<TKey> GetEnumerator() => this;

        public bool MoveNext() => next++ < keys.Count;

        public void Dispose()
        {
            keys.Clear();
            keys.NextPooled = spare;
            spare = keys;
        }
    }

    internal static class MapExtensions
    {
        public static TValue? Find<TKey, TValue>(this Map<TKey, TValue> map, TKey key)
            where TKey : notnull
            where TValue : struct => map.ContainsKey(key) ? map[key] : (TValue?)null;
    }
}
