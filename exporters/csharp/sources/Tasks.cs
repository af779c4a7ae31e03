namespace Cuechart
{
    using System;
    using System.Collections.Concurrent;
    using System.Runtime.CompilerServices;
    using System.Runtime.ExceptionServices;
    using System.Threading;
    using System.Threading.Tasks;
    using Engine;

    /// <summary>
    /// A command that a scene awaits. Answer it once, on the game's thread. An answer after that, or after it was
    /// cancelled, only gives false.
    /// </summary>
    public sealed class ChartTask
    {
        private readonly Machine machine;
        private readonly long ticket;
        private readonly string name;
        private readonly CancellationTokenSource source = new CancellationTokenSource();

        internal ChartTask(Machine machine, PendingEffect start)
        {
            this.machine = machine;
            ticket = start.Task.Ticket;
            name = start.Name;
            Core.WhenCancelled(start.Task, Cancel);
        }

        /// <summary>It is cancelled when the scene stops waiting.</summary>
        public CancellationToken Cancellation => source.Token;

        public bool Done(Value result = default) => machine.Collect(Core.FinishTask(machine, ticket, result));

        public bool Fail() => machine.Collect(Core.FailTask(machine, ticket));

        internal void Follow(Task work) => Follow(work, () => Value.Null);

        internal void Follow<T>(Task<T> work, Func<T, Value> convert) => Follow(work, () => convert(work.Result));

        /// <summary>Answers when the work ends. The answer waits for the game's thread if it ends on another.</summary>
        private void Follow(Task work, Func<Value> result)
        {
            if (work == null)
            {
                throw new InvalidOperationException($"{machine.Tables.Key}: the host gave no Task for {name}()");
            }
            if (work.IsCompleted)
            {
                Answer(work, result);
                return;
            }
            LateAnswers answers = machine.LateAnswers ??= new LateAnswers(machine);
            int thread = Environment.CurrentManagedThreadId;
            SynchronizationContext? context = SynchronizationContext.Current;
            void OnEnd(Task ended)
            {
                answers.Add(() => Answer(ended, result));
                if (Environment.CurrentManagedThreadId == thread)
                {
                    answers.GiveUnasked(thread);
                }
                else
                {
                    context?.Post(_ => answers.GiveUnasked(thread), null);
                }
            }
            work.ContinueWith(OnEnd, CancellationToken.None, TaskContinuationOptions.ExecuteSynchronously, TaskScheduler.Default);
        }

        private void Answer(Task ended, Func<Value> result)
        {
            if (ended.Status == TaskStatus.RanToCompletion)
            {
                Done(result());
                return;
            }
            Exception? error = ended.Exception?.InnerException;
            if (error != null && !(error is TaskFailedException || error is OperationCanceledException))
            {
                Character.Warn($"{machine.Tables.Key}: the task {name}() threw {error}");
            }
            Fail();
        }

        private void Cancel()
        {
            using (Pool.Suspend())
            {
                source.Cancel(throwOnFirstException: true);
            }
        }
    }

    /// <summary>The answers of tasks that ended while their character could not take them.</summary>
    internal sealed class LateAnswers
    {
        private readonly ConcurrentQueue<Action> waiting = new ConcurrentQueue<Action>();
        private readonly Machine machine;
        private ExceptionDispatchInfo? unreported;

        public LateAnswers(Machine machine)
        {
            this.machine = machine;
        }

        public void Add(Action answer)
        {
            waiting.Enqueue(answer);
            machine.HasLateAnswers = true;
            TellWorld();
        }

        /// <summary>A character in a world may get no call of its own.</summary>
        public void TellWorld()
        {
            if (machine.Member is { IsPresent: true } member)
            {
                member.World.LateAnswers.Enqueue(this);
            }
        }

        /// <summary>For a call from the game, which gets any error.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public void Give()
        {
            ExceptionDispatchInfo? error = unreported;
            unreported = null;
            error?.Throw();
            while (!machine.Busy && waiting.TryDequeue(out Action? answer))
            {
                answer();
            }
            // In this order, an answer that another thread adds meanwhile is not missed.
            machine.HasLateAnswers = false;
            Thread.MemoryBarrier();
            if (!waiting.IsEmpty)
            {
                machine.HasLateAnswers = true;
            }
        }

        /// <summary>For a continuation, where an error would be lost. It is kept for the next <see cref="Give"/>.</summary>
        public void GiveUnasked(int thread)
        {
            try
            {
                if (Environment.CurrentManagedThreadId == thread)
                {
                    Give();
                }
            }
            catch (Exception error)
            {
                unreported = ExceptionDispatchInfo.Capture(error);
                machine.HasLateAnswers = true;
                TellWorld();
            }
        }
    }
}
