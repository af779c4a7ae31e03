namespace Cuechart.Engine
{
    using System;
    using System.Collections.Generic;

    /// <summary>Numbers the slots of a chart's variables. Those that its scripts name come first.</summary>
    internal sealed class SlotTable
    {
        public readonly List<string> Names = new List<string>();
        private readonly Dictionary<string, int> numbers = new Dictionary<string, int>();

        public int Find(string name) => numbers.TryGetValue(name, out int number) ? number : int.MaxValue;

        public int Add(string name)
        {
            if (!numbers.TryGetValue(name, out int number))
            {
                numbers[name] = number = Names.Count;
                Names.Add(name);
            }
            return number;
        }
    }

    /// <summary>A map of values by name, which scripts reach by number. An empty slot holds null.</summary>
    internal sealed class Variables : Pooled, IJsonMap
    {
        private SlotTable slots;
        private Value[] values;

        public Variables(SlotTable slots)
        {
            this.slots = slots;
            values = new Value[slots.Names.Count];
        }

        public long Count
        {
            get
            {
                long count = 0;
                foreach (Value value in values)
                {
                    count += value.IsNull ? 0 : 1;
                }
                return count;
            }
        }

        public ref Value this[int slot] => ref values[slot];

        public Value this[string name]
        {
            get => Get(name);
            set
            {
                int slot = slots.Add(name);
                if (slot >= values.Length)
                {
                    Array.Resize(ref values, slots.Names.Count);
                }
                values[slot] = value;
            }
        }

        public Variables With(string name, Value value)
        {
            this[name] = value;
            return this;
        }

        public bool ContainsKey(string name) => !Get(name).IsNull;

        public Value Get(string name, Value absent = default) => Get(slots.Find(name), absent);

        public Value Get(int slot, Value absent = default) =>
            slot < values.Length && !values[slot].IsNull ? values[slot] : absent;

        public void Remove(string name)
        {
            int slot = slots.Find(name);
            if (slot < values.Length)
            {
                values[slot] = Value.Null;
            }
        }

        public Variables Copy(Machine? owner = null)
        {
            Variables copy = owner == null ? new Variables(slots) : owner.Reuse<Variables>() ?? owner.Adopt(new Variables(slots));
            copy.slots = slots;
            if (copy.values.Length < values.Length)
            {
                copy.values = new Value[Math.Max(slots.Names.Count, values.Length)];
            }
            Array.Copy(values, copy.values, values.Length);
            return copy;
        }

        public Sequence<string> SortedKeys(Machine? owner = null) => ToValues().SortedKeys(owner);

        public Map<string, Value> ToValues()
        {
            var map = new Map<string, Value>();
            for (int slot = 0; slot < values.Length; slot++)
            {
                if (!values[slot].IsNull)
                {
                    map[slots.Names[slot]] = values[slot];
                }
            }
            return map;
        }

        public override void Clear() => Array.Clear(values, 0, values.Length);
    }
}
