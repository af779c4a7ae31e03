namespace Cuechart.Engine
{
    using System;
    using System.Globalization;
    using System.Text;

    /// <summary>Reads JSON by recursive descent.</summary>
    internal sealed class JsonParser
    {
        private const int DeepestNesting = 100;

        private readonly string source;
        private int position;

        private JsonParser(string source)
        {
            this.source = source;
        }

        public static Value Parse(string source)
        {
            var parser = new JsonParser(source ?? throw new ArgumentNullException(nameof(source)));
            parser.Accept("\ufeff");
            Value value = parser.ReadValue(0);
            parser.SkipSpace();
            return parser.position == source.Length ? value : throw parser.Expected("the end");
        }

        private FormatException Expected(string what) =>
            new FormatException($"expected {what} at character {Texts.OfWhole(position + 1)}");

        private void SkipSpace()
        {
            while (position < source.Length && " \t\r\n".IndexOf(source[position]) >= 0)
            {
                position++;
            }
        }

        private bool Accept(string token)
        {
            SkipSpace();
            bool found = string.CompareOrdinal(source, position, token, 0, token.Length) == 0;
            position += found ? token.Length : 0;
            return found;
        }

        private void Require(string token)
        {
            if (!Accept(token))
            {
                throw Expected(token);
            }
        }

        private Value ReadValue(int depth)
        {
            if (depth > DeepestNesting)
            {
                throw Expected("less nesting");
            }
            return Accept("\"") ? ReadText()
                : Accept("{") ? ReadMap(depth)
                : Accept("[") ? ReadList(depth)
                : Accept("true") ? true
                : Accept("false") ? false
                : Accept("null") ? Value.Null
                : ReadNumber();
        }

        private Value ReadList(int depth)
        {
            var list = new Sequence<Value>();
            while (!Accept("]"))
            {
                Require(list.Count > 0 ? "," : "");
                list.Add(ReadValue(depth + 1));
            }
            return Value.Of(list);
        }

        private Value ReadMap(int depth)
        {
            var map = new Map<string, Value>();
            while (!Accept("}"))
            {
                Require(map.Count > 0 ? "," : "");
                Require("\"");
                string key = ReadText().Text!;
                Require(":");
                map[key] = ReadValue(depth + 1);
            }
            return Value.Of(map);
        }

        private Value ReadNumber()
        {
            int start = position;
            while (position < source.Length && Primitives.NumberCharacters.IndexOf(source[position]) >= 0)
            {
                position++;
            }
            string digits = source.Substring(start, position - start);
            if (long.TryParse(digits, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out long whole))
            {
                return whole;
            }
            return Primitives.ParseNumber(digits) ?? throw Expected("a value");
        }

        private Value ReadText()
        {
            var text = new StringBuilder();
            while (position < source.Length)
            {
                char next = source[position++];
                if (next == '"')
                {
                    return text.ToString();
                }
                text.Append(next == '\\' ? ReadEscape() : next);
            }
            throw Expected("a closing quote");
        }

        private char ReadEscape()
        {
            int known = position < source.Length ? "\"\\/bfnrt".IndexOf(source[position]) : -1;
            if (known >= 0)
            {
                position++;
                return "\"\\/\b\f\n\r\t"[known];
            }
            string digits = position + 5 <= source.Length && source[position] == 'u' ? source.Substring(position + 1, 4) : "";
            if (!ushort.TryParse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out ushort code))
            {
                throw Expected("an escape");
            }
            position += 5;
            return (char)code;
        }
    }

    /// <summary>Writes JSON in ASCII, with sorted keys, and with numbers that read back exactly.</summary>
    internal static class JsonWriter
    {
        public static string Write(Value value) => Append(new StringBuilder(), value).ToString();

        private static StringBuilder Append(StringBuilder json, Value value) => value.Kind switch
        {
            ValueKind.Bool => json.Append(value.Truth ? "true" : "false"),
            ValueKind.Number => json.Append(Digits(value.Number)),
            ValueKind.Text => AppendText(json, value.Text!),
            ValueKind.List => AppendList(json, Primitives.ListIn(value)!),
            ValueKind.Map => AppendMap(json, Primitives.MapIn(value)!),
            _ => json.Append("null"),
        };

        private static string Digits(double number)
        {
            if (double.IsNaN(number) || double.IsInfinity(number))
            {
                return "null";
            }
            if (Math.Abs(number) <= Core.Largest && number == Math.Floor(number))
            {
                return Texts.OfWhole((long)number);
            }
            // Older runtimes lose a digit with "R".
            string shortest = number.ToString("R", CultureInfo.InvariantCulture);
            return Primitives.ParseNumber(shortest) == number ? shortest : number.ToString("G17", CultureInfo.InvariantCulture);
        }

        private static StringBuilder AppendText(StringBuilder json, string text)
        {
            json.Append('"');
            foreach (char each in text)
            {
                if (each < ' ' || each > '~')
                {
                    json.Append("\\u").Append(((int)each).ToString("x4", CultureInfo.InvariantCulture));
                }
                else
                {
                    json.Append(each == '"' || each == '\\' ? "\\" : "").Append(each);
                }
            }
            return json.Append('"');
        }

        private static StringBuilder AppendList(StringBuilder json, Sequence<Value> list)
        {
            json.Append('[');
            for (long index = 0; index < list.Count; index++)
            {
                Append(json.Append(index > 0 ? "," : ""), list[index]);
            }
            return json.Append(']');
        }

        private static StringBuilder AppendMap(StringBuilder json, Map<string, Value> map)
        {
            string separator = "";
            json.Append('{');
            foreach (string key in map.SortedKeys())
            {
                Append(AppendText(json.Append(separator), key).Append(':'), map[key]);
                separator = ",";
            }
            return json.Append('}');
        }
    }
}
