namespace Cuechart
{
    using System;
    using System.Collections.Generic;
    using Engine;

    /// <summary>Something on its way to the game: a line, a command, a task, a broadcast or a stage direction.</summary>
    public abstract class Cue
    {
        private protected Cue()
        {
        }

        internal static Cue Of(Machine m, PendingEffect effect) => effect.Kind switch
        {
            "line" => new Line(new Words(m, effect.Name, effect.Values)),
            "command" => new Command(effect),
            "task" => new TaskCue(effect, new ChartTask(m, effect)),
            "direction" => new StageDirection(m.Tables.Directions[effect.Name]),
            _ => new Broadcast(effect),
        };
    }

    /// <summary>A spoken line, with its values as they were at the time.</summary>
    public sealed class Line : Cue
    {
        private readonly Words words;

        internal Line(Words words)
        {
            this.words = words;
        }

        public string Id => words.Phrase.Id;

        /// <summary>Null for narration.</summary>
        public string? Speaker => words.Speaker;

        /// <summary>The speaker's face, such as "smile", or null.</summary>
        public string? Expression => words.Phrase.Expression;

        /// <summary>Without markup.</summary>
        public string Text => words.Text;

        public IReadOnlyList<TextSpan> Spans => words.Spans;

        public IReadOnlyList<string> Tags => words.Tags;

        /// <summary>The same line in another language, or for null in the chart's own words.</summary>
        public Line Translated(string? language) => new Line(words.In(language));

        public override string ToString() => Speaker == null ? Text : $"{Speaker}: {Text}";
    }

    /// <summary>One of the things that the player may say or do.</summary>
    public sealed class Choice
    {
        private readonly Words words;

        internal Choice(Words words, string? reason = null)
        {
            this.words = words;
            Reason = reason;
        }

        public string Id => words.Phrase.Id;

        /// <summary>Without markup.</summary>
        public string Text => words.Text;

        public IReadOnlyList<TextSpan> Spans => words.Spans;

        public IReadOnlyList<string> Tags => words.Tags;

        /// <summary>False if it is shown, but locked.</summary>
        public bool Available => Reason == null;

        /// <summary>Why it is locked, or null.</summary>
        public string? Reason { get; }

        public override string ToString() => Text;
    }

    /// <summary>A stretch of words in one style.</summary>
    public readonly struct TextSpan
    {
        internal TextSpan(Span span)
        {
            Text = span.Text;
            Styles = span.Styles.ToArray();
        }

        /// <summary>Empty for a pause.</summary>
        public string Text { get; }

        /// <summary>"italic", "bold", "colour=#rrggbb", "size=N" and "speed=N"; or "pause", perhaps with "seconds=N".</summary>
        public IReadOnlyList<string> Styles { get; }
    }

    /// <summary>A call of one of the chart's commands.</summary>
    public class Command : Cue
    {
        internal Command(PendingEffect effect)
        {
            Name = effect.Name;
            Arguments = effect.Arguments.ToArray();
        }

        /// <summary>As the chart spells it.</summary>
        public string Name { get; }

        public IReadOnlyList<Value> Arguments { get; }

        public override string ToString() => $"{Name}({string.Join(", ", Arguments)})";
    }

    /// <summary>A command that takes time. Its scene waits until the game answers its <see cref="Task"/>.</summary>
    public sealed class TaskCue : Command
    {
        internal TaskCue(PendingEffect effect, ChartTask task)
            : base(effect)
        {
            Task = task;
        }

        public ChartTask Task { get; }
    }

    /// <summary>An event for the game to pass on to the other characters.</summary>
    public sealed class Broadcast : Cue
    {
        internal Broadcast(PendingEffect effect)
        {
            Event = effect.Name;
            Fields = effect.Fields.ToDictionary();
        }

        public string Event { get; }

        public IReadOnlyDictionary<string, Value> Fields { get; }

        public override string ToString() => $"broadcast {Event}";
    }

    /// <summary>A change of scenery or sound.</summary>
    public sealed class StageDirection : Cue
    {
        private readonly DirectionRow row;

        internal StageDirection(DirectionRow row)
        {
            this.row = row;
        }

        public string Id => row.Id;

        /// <summary>"background", "show", "hide", "music" or "sound".</summary>
        public string Name => row.Verb;

        /// <summary>Null for <c>music stop</c>.</summary>
        public string? Subject => row.Subject;

        public IReadOnlyList<string> Attributes => row.Attributes.ToArray();

        public string? Place => row.Place;

        /// <summary>All that follows its name, as it was written.</summary>
        public IReadOnlyList<string> Words => Core.DirectionWords(row).ToArray();

        public override string ToString() => $"{Name} {string.Join(" ", Words)}";
    }

    public enum ChangeKind
    {
        Exit,
        Transition,
        Entry,
    }

    /// <summary>What a listener is told: a state was left or entered, or a transition was taken.</summary>
    public readonly struct Change
    {
        internal Change(string kind, string id, string name)
        {
            Kind = kind == "exit" ? ChangeKind.Exit : kind == "entry" ? ChangeKind.Entry : ChangeKind.Transition;
            Id = id;
            Name = name;
        }

        public ChangeKind Kind { get; }

        public string Id { get; }

        public string Name { get; }

        public override string ToString() => $"{Kind} {Name}";
    }

    /// <summary>The words of a line or a choice in one language.</summary>
    internal sealed class Words
    {
        public readonly Phrase Phrase;
        private readonly Tables tables;
        private readonly Sequence<string> values;
        private readonly string? language;
        private string? text;

        public Words(Machine m, string id, Sequence<string> values)
            : this(m.Tables, m.Tables.Phrases[id], values.Copy(), m.Language)
        {
        }

        private Words(Tables tables, Phrase phrase, Sequence<string> values, string? language)
        {
            this.tables = tables;
            Phrase = phrase;
            this.values = values;
            this.language = language;
        }

        public string? Speaker => Core.SpeakerOf(tables, language, Phrase, values);

        public string Text => text ??= Core.PlainText(Core.SpansOf(tables, language, Phrase, values));

        public TextSpan[] Spans => Core.SpansOf(tables, language, Phrase, values).ToArray(span => new TextSpan(span));

        public string[] Tags => Phrase.Tags?.ToArray() ?? Array.Empty<string>();

        public Words In(string? other) => new Words(tables, Phrase, values, other);
    }
}
