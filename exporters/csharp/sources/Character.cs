namespace Cuechart
{
    using System;
    using System.Collections.Generic;
    using Engine;

    /// <summary>One running character. All the characters of a chart must be used from one thread at a time.</summary>
    public abstract class Character
    {
        internal readonly Machine Machine;
        private VariableView? variables;
        private SettingView? settings;
        private OutputView? outputs;

        private protected Character(Machine machine)
        {
            Machine = machine;
            machine.Character = this;
        }

        /// <summary>What a programmer should look into, such as an unknown event. With no handler it is logged.</summary>
        public static event Action<string>? Warning;

        /// <summary>The names of the active innermost states.</summary>
        public IReadOnlyList<string> States => Machine.Collect(Core.LeafNames(Machine).ToArray());

        public bool Finished => Machine.Configuration.Finished;

        public VariableView Vars => variables ??= NewVariableView();

        /// <summary>Setting one overrides it for this character alone.</summary>
        public SettingView Settings => settings ??= NewSettingView();

        public OutputView Outputs => outputs ??= NewOutputView();

        /// <summary>Null if it has the chart's own settings.</summary>
        public string? Variant => Core.VariantName(Machine);

        /// <summary>The choices on offer.</summary>
        public IReadOnlyList<Choice> Choices
        {
            get
            {
                Sequence<Offer> offers = Core.CurrentOffers(Machine);
                return Machine.Collect(offers.Count == 0 ? Array.Empty<Choice>() : offers.ToArray(ChoiceOf));
            }
        }

        /// <summary>With the locked ones, which are not <c>Available</c> and have a <c>Reason</c>.</summary>
        public IReadOnlyList<Choice> AllChoices => Machine.Collect(Core.ShownMenu(Machine).ToArray(ChoiceOf));

        /// <summary>The line that a scene is waiting on, or null.</summary>
        public Line? CurrentLine =>
            Machine.Collect(Core.CurrentLineOf(Machine) is PendingEffect line ? (Line)Cue.Of(Machine, line) : null);

        /// <summary>The seconds until the menu times out, or null if it does not.</summary>
        public double? TimeLeft => Machine.Collect(Core.MenuTimeLeft(Machine));

        public IReadOnlyList<string> Languages => Machine.Tables.Languages.SortedKeys().ToArray();

        /// <summary>One of <see cref="Languages"/>, or null for the chart's own words.</summary>
        public string? Language
        {
            get => Machine.Language;
            set => Core.SwitchLanguage(Machine, value);
        }

        /// <summary>True if a transition took the event.</summary>
        public bool Send(string name) => Send(name, Core.NoFields);

        /// <summary>As in <c>Send("hit", ("damage", 3))</c>.</summary>
        public bool Send(string name, params (string Name, Value Value)[] fields) => Send(name, FieldsOf(fields));

        public bool Send(string name, IReadOnlyDictionary<string, Value> fields) => Send(name, FieldsOf(fields));

        /// <summary>Whether <c>Send</c> would take this event now. It sees the same dice, and changes nothing.</summary>
        public bool Can(string name, params (string Name, Value Value)[] fields) =>
            Machine.Collect(Core.WouldTake(Machine, name, FieldsOf(fields)));

        public bool Cannot(string name, params (string Name, Value Value)[] fields) => !Can(name, fields);

        /// <summary>The events that would be taken now, and those for which it depends on their fields.</summary>
        public IReadOnlyList<string> Events() => Machine.Collect(Core.PossibleEvents(Machine).ToArray());

        /// <summary>Lets time pass. The same as <paramref name="count"/> single ticks, but idle ones cost nothing.</summary>
        public void Tick(long count = 1)
        {
            Machine m = Machine;
            m.GiveLateAnswers();
            Core.PassTicks(m, count);
            m.Collect();
        }

        /// <summary>Lets seconds pass, and runs the ticks that fall in them if the chart has ticks per second.</summary>
        public void AdvanceTime(double seconds)
        {
            Machine m = Machine;
            m.GiveLateAnswers();
            Core.PassSeconds(m, seconds);
            m.Collect();
        }

        /// <summary>Looks at the game again without time passing: tries always-transitions and renews the choices.</summary>
        public void Refresh(bool choicesOnly = false)
        {
            Machine.GiveLateAnswers();
            Core.RefreshMachine(Machine, choicesOnly);
            Machine.Collect();
        }

        /// <summary>Leaves every state, which runs exit actions and cancels tasks. The character is then finished.</summary>
        public void ShutDown()
        {
            Core.ShutDownMachine(Machine);
            Machine.Collect();
        }

        /// <summary>Takes a name at any level, or "Parent/Child".</summary>
        public bool IsIn(string state) => Core.IsInState(Machine, state);

        /// <summary>Lets the scene go on. False if none is waiting on a line, or if it is waiting for a choice.</summary>
        public bool NextLine() => Machine.Collect(Core.GoToNextLine(Machine));

        /// <summary>Takes one of <see cref="Choices"/> by its place, counted from 0.</summary>
        public bool Choose(int index) => Machine.Collect(Core.ChooseOffer(Machine, index, 0));

        public bool Choose(string id) => Machine.Collect(Core.ChooseOffer(Machine, id, 0));

        public bool Choose(Choice choice) => Choose(choice.Id);

        /// <summary>The cues that the host did not take, oldest first. Each is given once.</summary>
        public IReadOnlyList<Cue> TakeCues()
        {
            Sequence<PendingEffect> cues = Core.TakeWaitingCues(Machine, Core.Largest);
            return Machine.Collect(cues.Count == 0 ? Array.Empty<Cue>() : cues.ToArray(CueOf));
        }

        /// <summary>Tells of each exit, transition and entry once its step has settled, until the result is disposed of.</summary>
        public IDisposable Listen(Action<Change> callback) => new Subscription(Machine, callback);

        /// <summary>JSON text for a saved game.</summary>
        public string Snapshot() => Machine.Collect(Value.Of(Core.SnapshotOf(Machine)).ToJson());

        /// <summary>Starts keeping about the last <paramref name="limit"/> inputs and answers. 0 stops it.</summary>
        public void Record(long limit = 10000) => Core.StartRecording(Machine, limit);

        /// <summary>JSON text that opens in Cuechart's simulator.</summary>
        public string Recording() => Machine.Collect(Core.RecordingOf(Machine).ToJson());

        /// <summary>For tests: the next dice give these, from 0 (lowest) to 1. With <paramref name="repeat"/>, the last stays.</summary>
        public void ForceRolls(IEnumerable<double> fractions, bool repeat = false) =>
            Core.ForceDice(Machine, Sequence<double>.Of(fractions), repeat);

        public override string ToString() => $"{Machine.Tables.Key} in {string.Join(", ", States)}";

        internal static void Warn(string message)
        {
            using (Pool.Suspend())
            {
#if UNITY_5_3_OR_NEWER
                (Warning ?? UnityEngine.Debug.LogWarning)(message);
#else
                (Warning ?? Console.Error.WriteLine)(message);
#endif
            }
        }

        private protected virtual VariableView NewVariableView() => new VariableView(Machine);

        private protected virtual SettingView NewSettingView() => new SettingView(Machine);

        private protected virtual OutputView NewOutputView() => new OutputView(Machine);

        private protected Map<string, Value> NewFields() => Machine.NewMap<string, Value>();

        private protected bool Send(string name, Map<string, Value> fields)
        {
            Machine m = Machine;
            bool taken = Core.SendEvent(m, name ?? throw new ArgumentNullException(nameof(name)), fields);
            m.Collect();
            return taken;
        }

        private Map<string, Value> FieldsOf((string Name, Value Value)[] given)
        {
            Map<string, Value> fields = NewFields();
            foreach ((string name, Value value) in given)
            {
                fields[name] = value;
            }
            return fields;
        }

        private static Map<string, Value> FieldsOf(IReadOnlyDictionary<string, Value> given) => Primitives.MapIn(Value.Map(given))!;

        private Cue CueOf(PendingEffect effect) => Cue.Of(Machine, effect);

        private Choice ChoiceOf(Offer offer) => new Choice(new Words(Machine, offer.Choice.Id, offer.Values));

        private Choice ChoiceOf(MenuItem item) => new Choice(
            new Words(Machine, item.Choice.Id, item.Values),
            item.Available ? null : new Words(Machine, item.Choice.Reason, item.ReasonValues).Text);

        private sealed class Subscription : IDisposable
        {
            private readonly Machine machine;
            private readonly Listener listener;

            public Subscription(Machine machine, Action<Change> callback)
            {
                this.machine = machine;
                listener = new Listener((kind, id, name) =>
                {
                    using (Pool.Suspend())
                    {
                        callback(new Change(kind, id, name));
                    }
                });
                Core.AddListener(machine, listener);
            }

            public void Dispose() => Core.RemoveListener(machine, listener);
        }
    }
}

namespace Cuechart.Engine
{
    internal sealed partial class Machine
    {
        public Character Character = null!;
        public LateAnswers? LateAnswers;

        /// <summary>Any thread may set it. Looking at the queue itself would double the time of a frame.</summary>
        public volatile bool HasLateAnswers;

        public void GiveLateAnswers()
        {
            if (HasLateAnswers)
            {
                LateAnswers!.Give();
            }
        }
    }
}
