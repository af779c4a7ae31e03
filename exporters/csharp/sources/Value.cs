namespace Cuechart
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;
    using Engine;

    /// <summary>What a <see cref="Value"/> holds.</summary>
    public enum ValueKind
    {
        Null,
        Bool,
        Number,
        Text,
        List,
        Map,
    }

    /// <summary>A value whose type is known only when the game runs. It has the types of JSON, unboxed.</summary>
    public readonly struct Value : IEquatable<Value>
    {
        private const long LargestExact = 1L << 53;

        private readonly object? reference;
        internal readonly double Number;
        private readonly ValueKind kind;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private Value(ValueKind kind, double number, object? reference)
        {
            this.reference = reference;
            Number = number;
            this.kind = kind;
        }

        public static Value Null => default;

        public ValueKind Kind => kind;

        public bool IsNull => kind == ValueKind.Null;

        /// <summary>The items of a list, such as the names in a set. Anything else has none.</summary>
        public IReadOnlyList<Value> Items => Primitives.ListIn(this)?.ToArray() ?? Array.Empty<Value>();

        /// <summary>The entries of a map. Anything else has none.</summary>
        public IReadOnlyDictionary<string, Value> Entries =>
            Primitives.MapIn(this)?.ToDictionary() ?? new Dictionary<string, Value>();

        // These are for code that knows the kind.
        internal bool Truth => Number != 0;
        internal long Whole => (long)Number;
        internal string? Text => reference as string;
        internal object? Reference => reference;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static implicit operator Value(bool truth) => new Value(ValueKind.Bool, truth ? 1 : 0, null);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static implicit operator Value(double number) => new Value(ValueKind.Number, number, null);

        /// <summary>A number just past 2^53 is rounded outwards, so that it is still refused as too large.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static implicit operator Value(long number) =>
            (double)(number == LargestExact + 1 ? number + 1 : number == -LargestExact - 1 ? number - 1 : number);

        public static implicit operator Value(string? text) =>
            text == null ? default : new Value(ValueKind.Text, 0, text);

        public static explicit operator bool(Value value) => value.Require(ValueKind.Bool).Truth;

        public static explicit operator double(Value value) => value.Require(ValueKind.Number).Number;

        public static explicit operator long(Value value) => value.Require(ValueKind.Number).Whole;

        public static explicit operator string(Value value) => value.Require(ValueKind.Text).Text!;

        public static bool operator ==(Value left, Value right) => left.Equals(right);

        public static bool operator !=(Value left, Value right) => !left.Equals(right);

        /// <summary>A list, such as the names in a set.</summary>
        public static Value List(IEnumerable<Value> items)
        {
            var list = new Sequence<Value>();
            foreach (Value item in items)
            {
                list.Add(item);
            }
            return Of(list);
        }

        public static Value Map(IEnumerable<KeyValuePair<string, Value>> entries)
        {
            var map = new Map<string, Value>();
            foreach (KeyValuePair<string, Value> entry in entries)
            {
                map[entry.Key] = entry.Value;
            }
            return Of(map);
        }

        /// <exception cref="FormatException">The text is not JSON.</exception>
        public static Value FromJson(string json) => JsonParser.Parse(json);

        public string ToJson() => JsonWriter.Write(this);

        /// <summary>Lists and maps are equal only to themselves.</summary>
        public bool Equals(Value other) =>
            kind == other.kind && Number == other.Number && Equals(reference, other.reference);

        public override bool Equals(object? other) => other is Value value && Equals(value);

        public override int GetHashCode() => reference?.GetHashCode() ?? (Number + 0.0).GetHashCode();

        /// <summary>As the player would read it. A list, a map or null is given as JSON.</summary>
        public override string ToString() => IsNull || kind > ValueKind.Text ? ToJson() : Core.Show(this);

        internal static Value Of(bool? truth) => truth.HasValue ? truth.Value : Null;

        internal static Value Of(long? number) => number.HasValue ? number.Value : Null;

        internal static Value Of(double? number) => number.HasValue ? number.Value : Null;

        internal static Value Of(Exception? error) => error?.Message;

        internal static Value Of(IJsonList? list) => list == null ? Null : new Value(ValueKind.List, 0, list);

        internal static Value Of(IJsonMap? map) => map == null ? Null : new Value(ValueKind.Map, 0, map);

        /// <summary>For an item of one of the engine's lists or maps.</summary>
        internal static Value OfItem<T>(T item) => item switch
        {
            Value value => value,
            string text => text,
            long number => number,
            double number => number,
            bool truth => truth,
            IJsonList list => Of(list),
            _ => Of(item as IJsonMap),
        };

        private Value Require(ValueKind wanted) =>
            kind == wanted ? this : throw new InvalidCastException($"{Primitives.Describe(this)} is no {wanted}");
    }
}
