using System;
using System.Collections.Generic;
using System.Linq;
using Cuechart;

/// <summary>The whole game, and the host of its two characters. It uses nothing of any engine.</summary>
public sealed class MillRoad : IShopkeeperHost, ITownGuardHost, ILineHost
{
    private readonly HashSet<string> bag = new HashSet<string> { "pelt" };
    private readonly Shopkeeper mabel;
    private readonly TownGuard guard;
    private readonly Action<string> show;
    private bool isWavedOn;

    public MillRoad(long seed, Action<string> show)
    {
        this.show = show;
        mabel = new Shopkeeper(this, seed);
        guard = new TownGuard(this, seed);
        // The guard's chart has no command to open a gate, so the game listens for the state that means it.
        guard.Listen(change => isWavedOn |= change.Kind == ChangeKind.Entry && change.Name == "Waved on");
        show("Night is falling, and you must reach the mill beyond the town gate.");
    }

    public bool IsWon { get; private set; }

    public string Status => $"{Gold} gold. You carry: {string.Join(", ", bag.DefaultIfEmpty("nothing"))}.";

    // What the charts ask of their host. Gold is their game variable.

    public long Gold { get; set; } = 25;

    public bool HasItem(string item) => bag.Contains(item);

    public void GiveItem(string item) => bag.Add(item);

    public void TakeItem(string item) => bag.Remove(item);

    public void RingBell() => show("The alarm bell rings out over the roofs.");

    public void Strike(long power) => show($"The guard strikes for {power}.");

    public void Say(Line line) => show(line.ToString());

    /// <summary>What the player can do now: a character's choices, or else go somewhere.</summary>
    public List<(string Text, Action Take)> Options()
    {
        var options = new List<(string, Action)>();
        foreach (Character npc in new Character[] { mabel, guard })
        {
            options.AddRange(npc.Choices.Select(choice => (choice.Text, (Action)(() => Choose(npc, choice)))));
        }
        if (options.Count == 0 && !IsWon)
        {
            options.Add(("Visit Mabel's shop", () => mabel.Talk()));
            options.Add(("Go to the gate", () => guard.Greet()));
            options.Add(("Whistle", () => Spend("You whistle.", () => guard.Noise())));
            options.Add(("Wait", () => Spend("Time passes.", () => guard.Tick(3))));
        }
        return options;
    }

    private void Spend(string narration, Action action)
    {
        show(narration);
        action();
    }

    private void Choose(Character npc, Choice choice)
    {
        isWavedOn = false;
        npc.Choose(choice);
        if (isWavedOn)
        {
            IsWon = HasItem("lantern");
            show(IsWon ? "Your lantern lights the road to the mill. The end." : "It is too dark, and you turn back.");
        }
    }
}
