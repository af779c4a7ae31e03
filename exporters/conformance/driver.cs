// The driver for C#: plays the plans of docs/conformance.md, through the public members of the exports.
// Cuechart compiles it with them, and with a class Exports that lists their charts.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Cuechart;

internal static class Driver
{
    private static void Main(string[] arguments)
    {
        // No number may depend on the player's culture, so this one is as odd as can be.
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = ",";
        culture.NumberFormat.NumberGroupSeparator = ".";
        culture.NumberFormat.NegativeSign = "\u2212";
        CultureInfo.CurrentCulture = culture;
        Value request = Value.FromJson(File.ReadAllText(Path.Combine(arguments[0], "request.json")));
        Value runs = Value.List(request.Entries["plans"].Items.Select(plan => new PlanPlayer(plan).Play()));
        File.WriteAllText(Path.Combine(arguments[0], "reply.json"), runs.ToJson());
    }
}

/// <summary>Acts as the game.</summary>
internal sealed class PlanPlayer : IDynamicHost
{
    private readonly IReadOnlyList<Value> steps;
    private readonly Chart[] charts;
    private readonly IDynamicHost? host;
    private readonly Dictionary<string, string> saves;
    private readonly HashSet<string> methods = new();
    private readonly Dictionary<string, Value> variables = new();
    private readonly Dictionary<(string Query, string Arguments), Value> answers = new();
    private readonly Dictionary<string, Value[]> reactions = new();
    private readonly List<(long Call, bool CuesOnly, Value Step)> scheduled = new();
    private readonly Stack<IDisposable> listeners = new();
    private readonly List<TaskCue> tasks = new();
    private List<Value> log = new();
    private Character? character;
    private World? madeWorld;
    private Value hearers;
    private Exception? latestError;
    private long calls;

    public PlanPlayer(Value plan)
    {
        IReadOnlyDictionary<string, Value> parts = plan.Entries;
        steps = parts["steps"].Items;
        charts = parts["charts"].Items.Select(number => Exports.Charts[(long)number]).ToArray();
        saves = parts["saves"].Entries.ToDictionary(each => each.Key, each => each.Value.ToJson());
        if (parts.TryGetValue("host", out Value described))
        {
            host = this;
            IReadOnlyDictionary<string, Value> members = described.Entries;
            variables = members["variables"].Entries.ToDictionary(each => each.Key, each => each.Value);
            answers = members["queries"].Entries.ToDictionary(each => (each.Key, "null"), each => each.Value);
            methods.UnionWith(members["queries"].Entries.Keys);
            methods.UnionWith(new[] { "commands", "tasks", "takes" }.SelectMany(kind => members[kind].Items).Select(Text));
        }
    }

    private Character Npc => character ?? throw new InvalidOperationException("there is no character");

    private World World => madeWorld ??= new World(Audience);

    public Value Play() => Value.List(steps.Select(Observe));

    public bool HasMethod(string name) => methods.Contains(name);

    public bool HasVariable(string name) => variables.ContainsKey(name);

    public Value GetVariable(string name) => variables[name];

    public void SetVariable(string name, Value value) => variables[name] = value;

    public Value Ask(string query, IReadOnlyList<Value> arguments)
    {
        React(query, Value.Null);
        return answers.TryGetValue((query, Value.List(arguments).ToJson()), out Value answer) ? answer : answers[(query, "null")];
    }

    public void Perform(Cue cue) => React(MethodFor(cue), Receive(cue));

    private static string MethodFor(Cue cue) => cue switch
    {
        Command command => command.Name,
        Line _ => "say",
        StageDirection _ => "stage_direction",
        _ => "broadcast",
    };

    private static Value Map(params (string Key, Value Value)[] entries) =>
        Value.Map(entries.Where(each => !each.Value.IsNull).ToDictionary(each => each.Key, each => each.Value));

    private static Value List(params Value[] items) => Value.List(items);

    private static Value Texts(IEnumerable<string> texts) => Value.List(texts.Select(text => (Value)text));

    private static Value Typed(Value given, bool fits) => fits ? given : throw new InvalidCastException($"{given} has the wrong type");

    private static string Text(Value given) => (string)given;

    private static string? OptionalText(Value given) => given.IsNull || given == "" ? null : Text(given);

    private static long Whole(Value given) => given.IsNull ? 0 : (long)Typed(given, (double)given % 1 == 0);

    private static (string, Value)[] Fields(Value given) => given.Entries.Select(each => (each.Key, each.Value)).ToArray();

    private IEnumerable<string>? Audience(string sender, string name, IReadOnlyDictionary<string, Value> fields) =>
        hearers.IsNull ? null : Typed(hearers, hearers.Kind == ValueKind.List).Items.Select(Text);

    private Value Receive(Cue cue)
    {
        if (cue is TaskCue started)
        {
            tasks.Add(started);
            started.Task.Cancellation.Register(() => log.Add(Map(("change", "cancel"), ("name", started.Name))));
        }
        return cue switch
        {
            Line line => Map(("line", line.Id), ("speaker", line.Speaker), ("text", line.Text)),
            Command command => Map(("command", command.Name), ("args", Value.List(command.Arguments))),
            StageDirection direction => Map(("command", direction.Name), ("args", Texts(direction.Words))),
            _ => Map(("event", ((Broadcast)cue).Event), ("fields", Value.Map(((Broadcast)cue).Fields))),
        };
    }

    private void React(string name, Value cue)
    {
        calls++;
        if (!cue.IsNull)
        {
            log.Add(cue);
        }
        var due = scheduled.Where(each => each.Call == calls && !(each.CuesOnly && cue.IsNull)).Select(each => each.Step);
        foreach (Value step in due.Concat(reactions.TryGetValue(name, out Value[]? more) ? more : new Value[0]).ToArray())
        {
            Value result = Run(step);
            if (!result.IsNull && Text(step.Items[0]) is not ("send" or "choose" or "done" or "fail"))
            {
                log.Add(Map(("result", result)));
            }
        }
    }

    private Value Observe(Value step)
    {
        var seen = new Dictionary<string, Value>();
        var warnings = new List<string>();
        calls = 0;
        Character.Warning += warnings.Add;
        try
        {
            seen["result"] = Run(step);
        }
        catch (Exception error)
        {
            latestError = error;
            seen["message"] = error.Message;
            seen["ill_typed"] = error is InvalidCastException && error.TargetSite?.Name is "Typed" or "Require";
            seen["fault"] = (error as ChartFaultException)?.Reason ?? "";
            seen["error"] = error is not ChartFaultException;
        }
        Character.Warning -= warnings.Add;
        if (Text(step.Items[0]) is not ("at" or "at_cue"))
        {
            scheduled.Clear();
        }
        seen["warnings"] = Texts(warnings);
        seen["log"] = Value.List(log);
        log = new();
        return Value.Map(seen);
    }

    private Value Run(Value step)
    {
        Value[] given = step.Items.Skip(1).Concat(new Value[4]).ToArray();
        string verb = Text(step.Items[0]);
        if (verb == "on")
        {
            reactions[Text(given[0])] = step.Items.Skip(2).ToArray();
            return Value.Null;
        }
        return Act(verb, given) || ActInWorld(verb, given) || ChangeHost(verb, given) ? Value.Null : Give(verb, given);
    }

    private Value Give(string verb, Value[] given) => verb switch
    {
        "look" => character == null ? Value.Null : Look(),
        "send" => Npc.Send(Text(given[0]), Fields(given[1])),
        "can" => Npc.Can(Text(given[0]), Fields(given[1])),
        "cannot" => Npc.Cannot(Text(given[0]), Fields(given[1])),
        "choose" => given[0].Kind == ValueKind.Text ? Npc.Choose(Text(given[0])) : Npc.Choose((int)Whole(given[0])),
        "next" => Npc.NextLine(),
        "done" => FindTask(given).Done(given[2]),
        "fail" => FindTask(given).Fail(),
        "cancelled" => FindTask(given).Cancellation.IsCancellationRequested,
        "take_cues" => Value.List(Npc.TakeCues().Select(Receive)),
        "choices" => Value.List(Npc.Choices.Select(each => Map(("id", each.Id), ("text", each.Text)))),
        "all_choices" => Value.List(Npc.AllChoices.Select(each => each.Available ? List(each.Text) : List(each.Text, each.Reason))),
        "spans" => Value.List(Npc.Choices.Select(each => Value.List(each.Spans.Select(span => List(span.Text, Texts(span.Styles)))))),
        "line" => Npc.CurrentLine?.Text,
        "time_left" => Npc.TimeLeft ?? Value.Null,
        "events" => Texts(Npc.Events()),
        "in" => Npc.IsIn(Text(given[0])),
        "get" => Npc.Vars[Text(given[0])],
        "setting" => Npc.Settings[Text(given[0])],
        "variant" => Npc.Variant,
        "output" => Npc.Outputs[Text(given[0])],
        "snapshot" => Value.FromJson(Npc.Snapshot()),
        "recording" => Value.FromJson(Npc.Recording()),
        "cast" => Value.List(World.Names.Select(name => Texts(World[name].States.Prepend(name)))),
        "game" => variables[Text(given[0])],
        "element" => ((ChartFaultException)latestError!).Element,
        "echo" => given[0],
        "throw" => throw new InvalidOperationException("the host failed"),
        _ => throw new NotSupportedException($"the driver has no step {verb}"),
    };

    private Value Look()
    {
        Value cues = Give("take_cues", new Value[0]);
        Value choices = Give("choices", new Value[0]);
        return Map(("states", Texts(Npc.States)), ("finished", Npc.Finished), ("cues", cues), ("choices", choices));
    }

    private ChartTask FindTask(Value[] given) =>
        tasks.Where(each => each.Name == given[0]).Reverse().ElementAt((int)Whole(given[1])).Task;

    private bool Act(string verb, Value[] given)
    {
        switch (verb)
        {
            case "start":
                Value settings = Typed(given[3], given[3].Kind is ValueKind.Null or ValueKind.Map);
                character = charts[Whole(given[0])].Start(host, Whole(given[1]), OptionalText(given[2]), settings.Entries);
                break;
            case "restore": character = charts[Whole(given[0])].Restore(saves[Text(given[1])], host); break;
            case "save": saves[Text(given[0])] = Npc.Snapshot(); break;
            case "tick": Npc.Tick(Whole(given[0])); break;
            case "advance": Npc.AdvanceTime((double)given[0]); break;
            case "refresh": Npc.Refresh(given[0] == true); break;
            case "shut_down": Npc.ShutDown(); break;
            case "force": Npc.ForceRolls(given[0].Items.Select(each => (double)each), given[1] == true); break;
            case "set": Npc.Vars[Text(given[0])] = given[1]; break;
            case "tune": Npc.Settings[Text(given[0])] = given[1]; break;
            case "language": Npc.Language = OptionalText(given[0]); break;
            case "record": Npc.Record(Whole(given[0])); break;
            case "listen": listeners.Push(Npc.Listen(Hear)); break;
            case "unlisten": listeners.Pop().Dispose(); break;
            default: return false;
        }
        return true;
    }

    private void Hear(Change change) => log.Add(Map(("change", change.Kind.ToString().ToLowerInvariant()), ("name", change.Name)));

    private bool ActInWorld(string verb, Value[] given)
    {
        switch (verb)
        {
            case "audience": hearers = given[0]; break;
            case "add": World.Add(Npc, given[0].IsNull ? null : Text(given[0])); break;
            case "remove": World.Remove(Text(given[0])); break;
            case "use": character = World[Text(given[0])]; break;
            case "world_send": World.Send(Text(given[0]), Fields(given[1])); break;
            case "world_tick": World.Tick(Whole(given[0])); break;
            case "world_advance": World.AdvanceTime((double)given[0]); break;
            case "world_save": saves[Text(given[0])] = World.Snapshot(); break;
            case "world_restore":
                Character? Restore(string name, string chart, string snapshot) =>
                    given[1].Entries.TryGetValue(name, out Value number) ? charts[Whole(number)].Restore(snapshot, host) : null;
                madeWorld = World.Restore(saves[Text(given[0])], Restore, Audience);
                character = null;
                break;
            default: return false;
        }
        return true;
    }

    private bool ChangeHost(string verb, Value[] given)
    {
        switch (verb)
        {
            case "game" when !given[1].IsNull: variables[Text(given[0])] = given[1]; break;
            case "answer": answers[(Text(given[0]), given[2].ToJson())] = given[1]; break;
            case "at" or "at_cue": scheduled.Add((Whole(given[0]), verb == "at_cue", given[1])); break;
            default: return false;
        }
        return true;
    }
}
