namespace Cuechart
{
    using System.Collections.Generic;
    using Engine;

    /// <summary>A character's variables, by the chart's own names.</summary>
    public class VariableView
    {
        private readonly Machine machine;

        internal VariableView(Machine machine)
        {
            this.machine = machine;
        }

        public Value this[string name]
        {
            get => machine.Collect(Core.ReadVariable(machine, name));
            set
            {
                Core.WriteVariable(machine, name, value);
                machine.Collect();
            }
        }
    }

    /// <summary>A character's settings, by the chart's own names.</summary>
    public class SettingView
    {
        private readonly Machine machine;

        internal SettingView(Machine machine)
        {
            this.machine = machine;
        }

        public IReadOnlyList<string> Names => Core.SettingNames(machine.Tables).ToArray();

        /// <summary><see cref="Value.Null"/> removes the override.</summary>
        public Value this[string name]
        {
            get => machine.Collect(Core.ReadSetting(machine, name));
            set
            {
                Core.WriteSetting(machine, name, value);
                machine.Collect();
            }
        }
    }

    /// <summary>A character's outputs, by the chart's own names.</summary>
    public class OutputView
    {
        private readonly Machine machine;

        internal OutputView(Machine machine)
        {
            this.machine = machine;
        }

        public Value this[string name] => machine.Collect(Core.ReadOutput(machine, name));
    }
}
