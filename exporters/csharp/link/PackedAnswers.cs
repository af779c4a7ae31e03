namespace Cuechart.Engine
{
    /// <summary>
    /// A finished list of truths or numbers, run-length encoded. An answer then takes at most 10 bytes and not 24,
    /// and the garbage collector has nothing to walk.
    /// </summary>
    internal sealed class PackedAnswers : IJsonList
    {
        private readonly bool holdsTruths;
        private readonly double[] numbers;
        private readonly ushort[] repeats;

        private PackedAnswers(Sequence<Value> answers, int runs)
        {
            holdsTruths = answers[0].Kind == ValueKind.Bool;
            (numbers, repeats) = (new double[runs], new ushort[runs]);
            for (int index = 0, run = -1; index < answers.Count; index++)
            {
                run += BeginsRun(answers, index) ? 1 : 0;
                numbers[run] = answers[index].Number;
                repeats[run]++;
            }
        }

        /// <summary>Takes a piece of tape, which it changes.</summary>
        public static Value Pack(Map<string, Value> piece)
        {
            var answers = (Map<string, Value>)piece["answers"].Reference!;
            foreach (string id in answers.SortedKeys())
            {
                answers[id] = Packed((Sequence<Value>)answers[id].Reference!);
            }
            return Value.Of(piece);
        }

        public Sequence<Value> ToValues()
        {
            var answers = new Sequence<Value>();
            for (int run = 0; run < numbers.Length; run++)
            {
                answers.AddRange(Sequence<Value>.Repeat(holdsTruths ? (Value)(numbers[run] != 0) : numbers[run], repeats[run]));
            }
            return answers;
        }

        private static Value Packed(Sequence<Value> answers)
        {
            int runs = 0;
            for (int index = 0; index < answers.Count; index++)
            {
                if (answers[index].Kind != answers[0].Kind || Primitives.NumberIn(answers[index]) == null)
                {
                    return Value.Of(answers);
                }
                runs += BeginsRun(answers, index) ? 1 : 0;
            }
            return runs == 0 ? Value.Of(answers) : Value.Of(new PackedAnswers(answers, runs));
        }

        private static bool BeginsRun(Sequence<Value> answers, int index) =>
            (index & short.MaxValue) == 0 || answers[index].Number != answers[index - 1].Number;
    }
}
