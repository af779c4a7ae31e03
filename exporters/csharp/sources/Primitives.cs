namespace Cuechart.Engine
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Runtime.CompilerServices;
    using System.Runtime.ExceptionServices;
    using System.Text;

    /// <summary>The few things that the engine cannot say portably.</summary>
    internal static class Primitives
    {
        public const string NumberCharacters = "0123456789+-.eE";

        private const long Modest = 1000000000;
        private const int LongestDescription = 58;

        public static long Floor(double number) => unchecked((long)Math.Floor(number));

        /// <summary>The result has the divisor's sign.</summary>
        public static long Modulo(long dividend, long divisor)
        {
            long rest = dividend % divisor;
            return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
        }

        public static double Modulo(double dividend, double divisor)
        {
            double rest = dividend % divisor;
            return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest + 0.0;
        }

        public static long FloorDivide(long dividend, long divisor) => (dividend - Modulo(dividend, divisor)) / divisor;

        public static double FloorDivide(double dividend, double divisor)
        {
            double rest = dividend % divisor;
            double rough = ((dividend - rest) / divisor) - (rest != 0 && (rest < 0) != (divisor < 0) ? 1 : 0);
            double result = Math.Floor(rough);
            return rough - result > 0.5 ? result + 1 : result;
        }

        public static double RaiseTo(double number, double exponent) => Math.Pow(number, exponent);

        public static double SquareRoot(double number) => Math.Sqrt(number);

        public static bool IsText(Value given) => given.Kind == ValueKind.Text;

        public static bool IsBool(Value given) => given.Kind == ValueKind.Bool;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static bool IsTrue(Value given) => given.Kind < ValueKind.Text ? given.Truth : HasContent(given);

        public static string? TextIn(Value given) => given.Text;

        public static double? NumberIn(Value given) =>
            given.Kind == ValueKind.Number || given.Kind == ValueKind.Bool ? given.Number : (double?)null;

        public static Value PlainNumber(Value given, string kind) =>
            IsModest(given) && (kind == "float" || (kind == "int" && given.Whole == given.Number)) ? given : Value.Null;

        /// <summary>As <c>Checked</c>, but small enough to be inlined.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double CheckedNumber(Machine m, double given, long site) =>
            Math.Abs(given) < Modest ? given : CheckedLargeNumber(m, given, site);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static long CheckedWhole(Machine m, long given, long site) =>
            given > -Modest && given < Modest ? given : CheckedLargeWhole(m, given, site);

        public static double CheckedNumber(Machine m, Value given, long site) => Core.Checked(m, given, "float", site).Number;

        public static long CheckedWhole(Machine m, Value given, long site) => Core.Checked(m, given, "int", site).Whole;

        /// <summary>Lua cannot tell an empty list from an empty map, so neither do we.</summary>
        public static Sequence<Value>? ListIn(Value given) => given.Reference switch
        {
            IJsonList list => list.ToValues(),
            IJsonMap map when map.ToValues().Count == 0 => new Sequence<Value>(),
            _ => null,
        };

        public static Map<string, Value>? MapIn(Value given) => given.Reference switch
        {
            IJsonMap map => map.ToValues(),
            IJsonList list when list.ToValues().Count == 0 => new Map<string, Value>(),
            _ => null,
        };

        public static long Whole(Value value) => value.Whole;

        /// <summary>For error messages.</summary>
        public static string Describe(Value given)
        {
            string shown = given.ToString();
            shown = shown.Substring(0, Math.Min(shown.Length, LongestDescription));
            return IsText(given) ? $"'{shown}'" : shown;
        }

        public static string ShowNumber(double number) => Texts.OfNumber(number);

        /// <summary>Only a plain decimal, with perhaps a sign and an exponent.</summary>
        public static double? ParseNumber(string text)
        {
            foreach (char each in text)
            {
                if (NumberCharacters.IndexOf(each) < 0)
                {
                    return null;
                }
            }
            return double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out double number) ? number : (double?)null;
        }

        /// <summary>The limit is in bytes of UTF-8.</summary>
        public static bool IsLonger(string text, long limit) => text.Length * 3L > limit && Encoding.UTF8.GetByteCount(text) > limit;

        public static Sequence<string> Split(string text, string separator) =>
            Sequence<string>.Of(text.Split(new[] { separator }, StringSplitOptions.None));

        public static Func<Machine, Variables, Value> GivingValue(Func<Machine, Variables, bool> guard) => (m, v) => guard(m, v);

        public static bool HasMethod(HostAdapter host, string name) => host.HasMethod(name);

        public static bool HasValue(HostAdapter host, string name) => host.HasVariable(name);

        public static Value CallMethod(HostAdapter host, string name, Sequence<Value> arguments)
        {
            using (Pool.Suspend())
            {
                return host.Call(name, arguments);
            }
        }

        public static Value GetValue(HostAdapter host, string name)
        {
            using (Pool.Suspend())
            {
                return host.Get(name);
            }
        }

        public static void SetValue(HostAdapter host, string name, Value value)
        {
            using (Pool.Suspend())
            {
                host.Set(name, value);
            }
        }

        public static void Report(Failure failure)
        {
            if (failure.Error != null)
            {
                ExceptionDispatchInfo.Capture(failure.Error).Throw();
            }
            if (failure.Site is Site site)
            {
                throw new ChartFaultException(failure.Chart, site.Element, site.State, site.Expression, failure.Reason);
            }
            throw failure.Kind switch
            {
                "snapshot" => new SnapshotException(failure.Reason),
                "key" => new KeyNotFoundException(failure.Reason),
                "order" => new InvalidOperationException(failure.Reason),
                _ => new ArgumentException(failure.Reason),
            };
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static double CheckedLargeNumber(Machine m, double given, long site) => CheckedNumber(m, (Value)given, site);

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static long CheckedLargeWhole(Machine m, long given, long site) => CheckedWhole(m, (Value)given, site);

        private static bool IsModest(Value given) => given.Kind == ValueKind.Number && Math.Abs(given.Number) < Modest;

        private static bool HasContent(Value given) => (given.Text?.Length ?? ListIn(given)?.Count ?? 1) > 0;
    }
}
