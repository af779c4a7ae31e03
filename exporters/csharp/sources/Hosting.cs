namespace Cuechart
{
    using System.Collections.Generic;

    /// <summary>A host that takes lines as they are said. Otherwise they wait for <c>TakeCues</c>.</summary>
    public interface ILineHost
    {
        void Say(Line line);
    }

    /// <summary>A host that takes stage directions. Otherwise they wait for <c>TakeCues</c>.</summary>
    public interface IStageHost
    {
        void Direct(StageDirection direction);
    }

    /// <summary>A host that passes broadcasts on. Otherwise they wait for <c>TakeCues</c>.</summary>
    public interface IBroadcastHost
    {
        void Broadcast(Broadcast broadcast);
    }

    /// <summary>A host for any chart, which goes by the chart's own names. The compiler cannot check it.</summary>
    public interface IDynamicHost
    {
        /// <summary>Takes a query's or a command's name, or "say", "stage_direction" or "broadcast".</summary>
        bool HasMethod(string name);

        bool HasVariable(string name);

        Value Ask(string query, IReadOnlyList<Value> arguments);

        /// <summary>Gets each cue for which it has a method.</summary>
        void Perform(Cue cue);

        Value GetVariable(string name);

        void SetVariable(string name, Value value);
    }
}

namespace Cuechart.Engine
{
    using System;
    using System.Collections.Generic;

    /// <summary>
    /// How the engine reaches a host. Each chart's subclass calls its typed host; this class calls a dynamic one,
    /// or stands in for the host and has the engine answer.
    /// </summary>
    internal abstract class HostAdapter
    {
        public static readonly Facade Facade = new Facade(Deliver, StandIn, Character.Warn);

        private static readonly Sequence<Value> NoArguments = new Sequence<Value>();

        /// <summary>The typed or dynamic host, or the machine for which this stands in.</summary>
        private readonly object target;
        private readonly IDynamicHost? dynamicHost;

        protected HostAdapter(object target, bool isTyped)
        {
            this.target = target;
            dynamicHost = isTyped ? null : target as IDynamicHost;
        }

        public bool HasMethod(string name) => dynamicHost?.HasMethod(name) ?? name switch
        {
            "say" when target is ILineHost => true,
            "stage_direction" when target is IStageHost => true,
            "broadcast" when target is IBroadcastHost => true,
            _ => Declares(name),
        };

        public bool HasVariable(string name) => dynamicHost?.HasVariable(name) ?? true;

        public Value Call(string query, Sequence<Value> arguments) =>
            dynamicHost?.Ask(query, arguments.ToArray()) ?? CallTyped(query, arguments);

        public Value Get(string name) => dynamicHost?.GetVariable(name) ?? GetTyped(name);

        public void Set(string name, Value value)
        {
            if (dynamicHost == null)
            {
                SetTyped(name, value);
            }
            else
            {
                dynamicHost.SetVariable(name, value);
            }
        }

        /// <summary>For the live link: a stand-in that adds a typed host's truths and numbers to the lists for their ids.</summary>
        public virtual HostAdapter? Taping(Machine m, Map<string, Sequence<Value>> answers) => null;

        protected static bool Taped(Sequence<Value> answers, bool answer)
        {
            answers.Add(answer);
            return answer;
        }

        protected static double Taped(Sequence<Value> answers, double answer)
        {
            answers.Add(answer);
            return answer;
        }

        protected static long Taped(Sequence<Value> answers, long answer)
        {
            answers.Add(answer);
            return answer;
        }

        /// <summary>Whether it is the name of one of the chart's queries or commands.</summary>
        protected virtual bool Declares(string name) => false;

        protected virtual Value CallTyped(string name, Sequence<Value> arguments) => throw new ArgumentException(name);

        protected virtual void StartTyped(string name, Sequence<Value> arguments, ChartTask task) => throw new ArgumentException(name);

        protected virtual Value GetTyped(string name) => throw new ArgumentException(name);

        protected virtual void SetTyped(string name, Value value) => throw new ArgumentException(name);

        /// <summary>For a script's query, where the host is not typed.</summary>
        protected Value Ask(string name, params Value[] given)
        {
            Sequence<Value> arguments = given.Length == 0 ? NoArguments : Sequence<Value>.Of(given);
            return target is Machine m ? Core.AskHost(m, m.Tables.Queries[name], arguments) : Call(name, arguments);
        }

        /// <summary>For a game variable that a script reads, where the host is not typed.</summary>
        protected Value Read(string name) => target is Machine m ? Core.ReadGame(m, Core.GameVariable(m.Tables, name)) : Get(name);

        private static HostAdapter StandIn(Machine m) => m.Tables.Scripts.Adapt(m);

        private static bool Deliver(Machine m, PendingEffect effect)
        {
            using (Pool.Suspend())
            {
                return m.Host.Offer(m, effect);
            }
        }

        private bool Offer(Machine m, PendingEffect effect)
        {
            if (dynamicHost != null)
            {
                bool isTaken = dynamicHost.HasMethod(Core.HostMethod(effect));
                if (isTaken)
                {
                    dynamicHost.Perform(Cue.Of(m, effect));
                }
                return isTaken;
            }
            switch (effect.Kind)
            {
                case "command":
                    CallTyped(effect.Name, effect.Arguments);
                    return true;
                case "task":
                    StartTyped(effect.Name, effect.Arguments, new ChartTask(m, effect));
                    return true;
                case "line" when target is ILineHost host:
                    host.Say((Line)Cue.Of(m, effect));
                    return true;
                case "direction" when target is IStageHost host:
                    host.Direct((StageDirection)Cue.Of(m, effect));
                    return true;
                case "broadcast" when target is IBroadcastHost host:
                    host.Broadcast((Broadcast)Cue.Of(m, effect));
                    return true;
                default:
                    return false;
            }
        }
    }

    /// <summary>Converts between a C# enum and the names of its options.</summary>
    internal sealed class Options<T>
        where T : struct, Enum
    {
        private readonly Dictionary<string, T> options = new Dictionary<string, T>();
        private readonly Dictionary<T, string> names = new Dictionary<T, string>();

        public Options(params (string Name, T Option)[] pairs)
        {
            foreach ((string name, T option) in pairs)
            {
                options[name] = option;
                names[option] = name;
            }
        }

        public T OptionOf(Value name) => options[name.Text!];

        public T[] SetOf(Value list) => Primitives.ListIn(list)!.ToArray(OptionOf);

        /// <summary>A number that is no option is passed on as it is, for the engine to refuse.</summary>
        public Value NameOf(T option) => names.TryGetValue(option, out string? name) ? name : option.ToString();

        public Value NamesOf(IEnumerable<T>? set) =>
            set == null ? Value.Null : Value.List(Sequence<T>.Of(set).ToArray(NameOf));
    }
}
