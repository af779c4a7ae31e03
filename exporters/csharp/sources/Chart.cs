namespace Cuechart
{
    using System;
    using System.Collections.Generic;
    using Engine;

    /// <summary>Makes characters of one chart, for code that works with any. Each class has its own as <c>Chart</c>.</summary>
    public sealed class Chart
    {
        private readonly Func<ChartScripts> newScripts;
        private readonly Func<Machine, Character> wrap;
        private Lazy<Tables> tables;

        internal Chart(Func<ChartScripts> newScripts, Func<Machine, Character> wrap)
        {
            this.newScripts = newScripts;
            this.wrap = wrap;
            tables = new Lazy<Tables>(NewTables);
            LiveLink.AddChart(this);
        }

        public string Key => tables.Value.Key;

        /// <summary>The variants' names.</summary>
        public IReadOnlyList<string> Variants => tables.Value.Variants.ToArray(variant => variant.Name);

        /// <summary>What new characters get. Only the live link replaces them.</summary>
        internal Tables Tables
        {
            get => tables.Value;
            set => tables = new Lazy<Tables>(() => value);
        }

        public Character Start(
            IDynamicHost? host = null, long seed = 0, string? variant = null, IReadOnlyDictionary<string, Value>? settings = null) =>
            wrap(Started(Adapt(host), seed, variant, settings == null ? Value.Null : Value.Map(settings)));

        /// <summary>Carries on from a snapshot, even one made before the chart was edited.</summary>
        /// <exception cref="SnapshotException">It is damaged, too new, or another chart's.</exception>
        public Character Restore(string snapshot, IDynamicHost? host = null) => wrap(Restored(snapshot, Adapt(host)));

        internal static Value ParseSnapshot(string snapshot)
        {
            try
            {
                return Value.FromJson(snapshot);
            }
            catch (FormatException error)
            {
                throw new SnapshotException($"the snapshot is damaged: {error.Message}", error);
            }
        }

        internal Tables NewTables() => newScripts().Load();

        internal Machine Started(HostAdapter? host, long seed, string? variant, Value settings)
        {
            Machine m = Core.NewMachine(tables.Value, HostAdapter.Facade, host, seed);
            Core.ConfigureMachine(m, variant, settings);
            Core.StartMachine(m);
            return m.Collect(m);
        }

        internal Machine Restored(string snapshot, HostAdapter? host)
        {
            Machine m = Core.NewMachine(tables.Value, HostAdapter.Facade, host, 0);
            Core.RestoreMachine(m, ParseSnapshot(snapshot));
            return m.Collect(m);
        }

        private HostAdapter? Adapt(IDynamicHost? host) => host == null ? null : tables.Value.Scripts.Adapt(host);
    }
}

namespace Cuechart.Engine
{
    using System;

    /// <summary>A chart's compiled scripts, and the rows that name them.</summary>
    internal abstract class ChartScripts
    {
        protected readonly Tables Tables;

        protected ChartScripts(Tables tables, params string[] slots)
        {
            Tables = tables;
            tables.Scripts = this;
            foreach (string slot in slots)
            {
                tables.Slots.Add(slot);
            }
        }

        /// <summary>A stamp that changes when anything but the chart's words and settings does.</summary>
        public abstract string Structure { get; }

        /// <summary>Fills the tables.</summary>
        public abstract Tables Load();

        /// <summary>Takes a dynamic host, or a machine to stand in for.</summary>
        public abstract HostAdapter Adapt(object target);

        /// <summary>The chart's own names take precedence. If its project is not listed, no event counts as unknown.</summary>
        protected void AddProjectEvents()
        {
            Project? project = Array.Find(Project.All, each => Array.IndexOf(each.Keys, Tables.Key) >= 0);
            foreach (string name in project?.Events ?? new[] { "*" })
            {
                if (!Tables.FormerNames.ContainsKey(name))
                {
                    Tables.KnownEvents[name] = true;
                }
            }
            foreach ((string former, string present) in project?.FormerNames ?? Array.Empty<(string, string)>())
            {
                if (!Tables.KnownEvents.ContainsKey(former) && !Tables.FormerNames.ContainsKey(former))
                {
                    Tables.FormerNames[former] = present;
                }
            }
        }
    }

    /// <summary>The events that a project's charts know between them.</summary>
    internal sealed partial class Project
    {
        public readonly string[] Keys;
        public readonly string[] Events;
        public readonly (string, string)[] FormerNames;

        public Project(string[] keys, string[] events, (string, string)[] formerNames)
        {
            Keys = keys;
            Events = events;
            FormerNames = formerNames;
        }
    }

    internal sealed partial class Tables
    {
        public ChartScripts Scripts = null!;
    }
}
