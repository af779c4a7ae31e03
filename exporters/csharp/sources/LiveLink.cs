namespace Cuechart
{
    using System;

    /// <summary>
    /// Lets Cuechart watch and tune the running game. It does nothing in a release build, or in a folder that
    /// lacks the link's development file.
    /// </summary>
    public static partial class LiveLink
    {
        /// <summary>It is given true when the characters are paused, and false when they go on.</summary>
        public static event Action<bool>? PauseChanged;

        /// <summary>Whether the editor has stopped the characters' time. Go on calling <see cref="Update"/>, or it cannot resume.</summary>
        public static bool IsPaused { get; private set; }

        /// <summary>Call it on every frame, on the characters' thread. The first call turns the link on.</summary>
        public static void Update() => OnUpdate();

        /// <summary>What the editor calls it. Otherwise that is its name in its world, or its chart's key and a number.</summary>
        public static void Name(Character character, string name) => OnName(character, name);

        internal static void AddChart(Chart chart) => OnChart(chart);

        internal static void SetPaused(bool isPaused)
        {
            IsPaused = isPaused;
            PauseChanged?.Invoke(isPaused);
        }

        static partial void OnUpdate();

        static partial void OnName(Character character, string name);

        static partial void OnChart(Chart chart);
    }
}
