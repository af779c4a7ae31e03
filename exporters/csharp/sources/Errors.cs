namespace Cuechart
{
    using System;

    /// <summary>The chart did something impossible. The whole step was undone, and the character is still usable.</summary>
    public sealed class ChartFaultException : Exception
    {
        internal ChartFaultException(string chart, string element, string state, string expression, string reason)
            : base($"{chart}{(state == "" ? "" : ", in ")}{state}: {expression}: {reason}")
        {
            Chart = chart;
            Element = element;
            State = state;
            Expression = expression;
            Reason = reason;
        }

        /// <summary>The chart's key.</summary>
        public string Chart { get; }

        /// <summary>The id of the state or transition.</summary>
        public string Element { get; }

        public string State { get; }

        public string Expression { get; }

        public string Reason { get; }
    }

    /// <summary>A snapshot is damaged, too new, or another chart's.</summary>
    public sealed class SnapshotException : Exception
    {
        internal SnapshotException(string message, Exception? cause = null)
            : base(message, cause)
        {
        }
    }

    /// <summary>Throw it from a task to take the chart's <c>failed</c> arrow, with no warning.</summary>
    public sealed class TaskFailedException : Exception
    {
        public TaskFailedException(string message = "The task failed.")
            : base(message)
        {
        }
    }
}
