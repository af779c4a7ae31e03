// A crowd of guards, with the game of Guard.cs. See watched_crowd.py.
// The link is given the game's clock, so that a minute need not take a minute.

using System;
using System.Linq;
using System.Threading;
using Cuechart;
using Cuechart.Engine;

internal static class LinkedGuards
{
    private static Link? link;

    private static void Main(string[] arguments)
    {
        var given = Value.FromJson(arguments[0]).Entries;
        var game = new Game();
        Npc[] guards = Enumerable.Range(0, (int)(long)given["crowd"]).Select(_ => new Npc(game)).ToArray();
        for (; (bool)given["linked"] && link?.Watch == null; Thread.Sleep(1))
        {
            LiveLink.Update();
            link = Core.OpenLinks[0];
        }
        for (long minutes = -2; minutes < (long)given["minutes"]; minutes++)
        {
            if (minutes == 0) Announce("WARM");
            foreach (var stretch in given["minute"].Items.Select(each => each.Items))
            {
                (game.IsVisible, game.Far) = ((bool)stretch[1], (double)stretch[2]);
                for (long frames = (long)stretch[0]; frames > 0; frames--) Frame(guards);
                if ((bool)stretch[3]) Game.Finish(game.Moves);
                if ((bool)stretch[4]) Game.Finish(game.Strikes);
            }
        }
        Announce("DONE");
        Thread.Sleep(Timeout.Infinite);
    }

    private static void Announce(string word)
    {
        Console.WriteLine(word);
        Thread.Sleep(1000);
    }

    private static void Frame(Npc[] guards)
    {
        foreach (Npc guard in guards) guard.AdvanceTime(1.0 / 60);
        if (link != null) Core.UpdateLink(link, link.HeardAt = link.Now + (1.0 / 60));
    }
}
