// Plays every chart at random. Once each has settled in, prints the steps that gave no cue and yet allocated.

using System;
using System.Collections.Generic;
using Cuechart;

internal static class Allocation
{
    private const int Unmeasured = 5000, Measured = 500;

    // .NET Standard 2.0 does not declare it.
    private static readonly Func<long> AllocatedBytes = (Func<long>)Delegate.CreateDelegate(
        typeof(Func<long>), typeof(GC), "GetAllocatedBytesForCurrentThread");

    private static readonly (string, Value)[] Damage = { ("damage", 2) };

    private static readonly (string Name, Action<Character, World> Run)[] Steps =
    {
        ("send a", (npc, _) => npc.Send("a")),
        ("send b", (npc, _) => npc.Send("b")),
        ("hit", (npc, _) => npc.Send("hit", Damage)),
        ("can", (npc, _) => npc.Can("a")),
        ("tick", (npc, _) => npc.Tick()),
        ("advance", (npc, _) => npc.AdvanceTime(0.05)),
        ("world tick", (_, world) => world.Tick()),
        ("world advance", (_, world) => world.AdvanceTime(0.05)),
        ("refresh", (npc, _) => npc.Refresh()),
        ("next", (npc, _) => npc.NextLine()),
        ("choose", (npc, _) => npc.Choose(0)),
        ("variable", (npc, _) => npc.Vars["flag"] = !(bool)npc.Vars["flag"]),
    };

    private static void Main()
    {
        Character.Warning += _ => { };
        int quiet = 0;
        foreach (Chart chart in Exports.Charts)
        {
            try
            {
                quiet += Play(chart);
            }
            catch (ChartFaultException)
            {
            }
        }
        Console.WriteLine(quiet);
    }

    private static int Play(Chart chart)
    {
        var (dice, quiet, hasBroadcast) = (new Random(0), 0, false);
        var world = new World((sender, name, fields) =>
        {
            hasBroadcast = true;
            return null;
        });
        Character npc = chart.Start();
        bool isAlone = Array.IndexOf(Exports.Charts, chart) % 2 == 0;
        if (!isAlone)
        {
            world.Add(npc);
        }
        for (int count = 0; count < Unmeasured + Measured && !npc.Finished; count++)
        {
            var step = Steps[dice.Next(Steps.Length)];
            if (step.Name == "choose" && npc.Choices.Count == 0)
            {
                continue;
            }
            hasBroadcast = false;
            long before = AllocatedBytes();
            step.Run(npc, world);
            long bytes = AllocatedBytes() - before;
            if (npc.TakeCues().Count == 0 && !hasBroadcast && count >= Unmeasured)
            {
                quiet++;
                if (bytes > 0)
                {
                    Console.WriteLine($"{chart.Key}: {step.Name}: {bytes} bytes");
                }
            }
        }
        return quiet;
    }
}
