using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using Cuechart;

/// <summary>Times contestants in turn, until the compiler has long since optimised them all.</summary>
internal static class Contest
{
    // .NET Standard 2.0 does not declare it.
    public static readonly Func<long> AllocatedBytes = (Func<long>)Delegate.CreateDelegate(
        typeof(Func<long>), typeof(GC), "GetAllocatedBytesForCurrentThread");

    /// <summary>Each contestant prepares a run of so many steps. Prints its least nanoseconds and bytes a step.</summary>
    public static void Hold(long steps, Dictionary<string, Func<Action>> contestants)
    {
        var best = contestants.Keys.ToDictionary(name => name, _ => (Time: double.MaxValue, Bytes: double.MaxValue));
        for (var whole = Stopwatch.StartNew(); whole.Elapsed.TotalSeconds < 6;)
        {
            foreach (string name in contestants.Keys)
            {
                Action run = contestants[name]();
                long bytes = AllocatedBytes(), start = Stopwatch.GetTimestamp();
                run();
                double time = (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency;
                bytes = AllocatedBytes() - bytes;
                best[name] = (Math.Min(best[name].Time, time / steps), Math.Min(best[name].Bytes, (double)bytes / steps));
            }
        }
        var figures = best.ToDictionary(each => each.Key, each => Value.List(new Value[] { each.Value.Time, each.Value.Bytes }));
        Console.WriteLine(Value.Map(figures).ToJson());
    }

    public static void RequireSame(IEnumerable<string> seen, IEnumerable<string> expected)
    {
        if (!seen.SequenceEqual(expected))
        {
            throw new InvalidOperationException($"went through {string.Join(" ", seen)}, not {string.Join(" ", expected)}");
        }
    }
}
