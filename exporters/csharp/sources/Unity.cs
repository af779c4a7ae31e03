#if UNITY_5_3_OR_NEWER
namespace Cuechart
{
    using UnityEngine;

    /// <summary>Runs one character on a game object. Derive from it, and let the subclass be the host.</summary>
    public abstract class CharacterBehaviour<T> : MonoBehaviour
        where T : Character
    {
        [Tooltip("Characters with the same seed roll the same dice.")]
        public int Seed;

        [Tooltip("The name of one of the chart's variants, or nothing.")]
        public string Variant = "";

        /// <summary>Null until <c>Start</c>. Setting it before then, as when a save is loaded, replaces <see cref="Create"/>.</summary>
        public T? Character { get; set; }

        protected abstract T Create(long seed, string? variant);

        protected virtual void Start() => Character ??= Create(Seed, string.IsNullOrEmpty(Variant) ? null : Variant);

        /// <summary>Override it for a character whose time comes from a <see cref="World"/>, or in turns.</summary>
        protected virtual void Update() => Character?.AdvanceTime(Time.deltaTime);

        protected virtual void OnDestroy() => Character?.ShutDown();
    }
}
#endif
