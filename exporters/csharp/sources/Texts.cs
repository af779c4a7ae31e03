namespace Cuechart.Engine
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Numerics;

    /// <summary>
    /// Makes texts in the same way in every culture. Short ones are remembered, since the engine makes the same keys
    /// again and again. Threads may share the memory: what it holds never changes, and a miss is only slower.
    /// </summary>
    internal static class Texts
    {
        /// <summary>By code point, as in the other languages.</summary>
        public static readonly object Order = Comparer<string>.Create(CompareCodePoints);

        private const int Remembered = 4096;
        private const int Probes = 4;
        private const int LongestRemembered = 200;
        private const int Digits = 14;

        private static readonly string?[] Joined = new string[Remembered];
        private static readonly Tuple<double, string>?[] Shown = new Tuple<double, string>[Remembered];

        public static string Concat(string first, string second)
        {
            if (first.Length == 0 || second.Length == 0 || first.Length + second.Length > LongestRemembered)
            {
                return first + second;
            }
            int place = Hash(second, Hash(first, 0));
            for (int probe = 0; probe < Probes; probe++)
            {
                string? known = Joined[(place + probe) % Remembered];
                if (known == null)
                {
                    return Joined[(place + probe) % Remembered] = first + second;
                }
                if (known.Length == first.Length + second.Length
                    && string.CompareOrdinal(known, 0, first, 0, first.Length) == 0
                    && string.CompareOrdinal(known, first.Length, second, 0, second.Length) == 0)
                {
                    return known;
                }
            }
            return Joined[place] = first + second;
        }

        public static string Join(string separator, Sequence<string> parts)
        {
            string joined = "";
            for (long index = 0; index < parts.Count; index++)
            {
                if (joined.Length > LongestRemembered)
                {
                    return string.Join(separator, parts.ToArray());
                }
                joined = index == 0 ? parts[0] : Concat(Concat(joined, separator), parts[index]);
            }
            return joined;
        }

        public static string OfWhole(long number) =>
            number > -1e14 && number < 1e14 ? OfNumber(number) : number.ToString(CultureInfo.InvariantCulture);

        /// <summary>As C's %.14g, with no -0.</summary>
        public static string OfNumber(double number)
        {
            int place = (int)(unchecked((ulong)BitConverter.DoubleToInt64Bits(number) * 0x9E3779B97F4A7C15) >> 52);
            for (int probe = 0; probe < Probes; probe++)
            {
                Tuple<double, string>? known = Shown[(place + probe) % Remembered];
                if (known == null)
                {
                    place = (place + probe) % Remembered;
                    break;
                }
                if (known.Item1 == number)
                {
                    return known.Item2;
                }
            }
            return (Shown[place] = Tuple.Create(number, Format(number))).Item2;
        }

        private static int Hash(string text, int hash)
        {
            foreach (char each in text)
            {
                hash = ((hash * 733) + each) % Remembered;
            }
            return hash;
        }

        private static string Format(double number)
        {
            if (double.IsNaN(number) || double.IsInfinity(number))
            {
                return double.IsNaN(number) ? "nan" : number > 0 ? "inf" : "-inf";
            }
            if (Math.Abs(number) < 1e14 && number == Math.Floor(number))
            {
                return ((long)number).ToString(CultureInfo.InvariantCulture);
            }
            string sign = number < 0 ? "-" : "";
            string digits = SignificantDigits(Math.Abs(number), out int exponent);
            if (exponent < -4 || exponent >= Digits)
            {
                return sign + WithPoint(digits, 1) + exponent.ToString(@"\e+00;\e-00", CultureInfo.InvariantCulture);
            }
            return sign + (exponent < 0 ? WithPoint(new string('0', -exponent) + digits, 1) : WithPoint(digits, exponent + 1));
        }

        private static string WithPoint(string digits, int place) => digits.Insert(place, ".").TrimEnd('0').TrimEnd('.');

        /// <summary>Worked out exactly, with a tie going to the even digit. Runtimes differ in how they would round.</summary>
        private static string SignificantDigits(double number, out int exponent)
        {
            long bits = BitConverter.DoubleToInt64Bits(number);
            int power = Math.Max((int)(bits >> 52), 1) - 1075;
            BigInteger mantissa = (bits & ((1L << 52) - 1)) | (bits >> 52 > 0 ? 1L << 52 : 0);
            BigInteger scaled = power >= 0 ? mantissa << power : mantissa * BigInteger.Pow(5, -power);
            string exact = scaled.ToString(CultureInfo.InvariantCulture);
            exponent = exact.Length - 1 + Math.Min(power, 0);
            long kept = long.Parse(exact.Substring(0, Digits), CultureInfo.InvariantCulture);
            int side = string.CompareOrdinal(exact.Substring(Digits).TrimEnd('0'), "5");
            string digits = (side > 0 || (side == 0 && kept % 2 == 1) ? kept + 1 : kept).ToString(CultureInfo.InvariantCulture);
            exponent += digits.Length - Digits;
            return digits.Substring(0, Digits);
        }

        private static int CompareCodePoints(string first, string second)
        {
            for (int index = 0; index < first.Length && index < second.Length; index++)
            {
                if (first[index] != second[index])
                {
                    return Rank(first[index]) - Rank(second[index]);
                }
            }
            return first.Length - second.Length;
        }

        private static int Rank(char unit) => char.IsSurrogate(unit) ? unit + 0x10000 : unit;
    }
}
