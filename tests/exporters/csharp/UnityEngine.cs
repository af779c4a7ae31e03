// Stands in for the few members of Unity that the component and the guide use.

namespace UnityEngine
{
    public class Object { }

    public class MonoBehaviour : Object { }

    public sealed class TooltipAttribute : System.Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public static class Time
    {
        public static float deltaTime => 0.25f;
    }

    public static class Application
    {
        public static event System.Action quitting = () => { };

        public static string productName => "The Keep";

        public static void Quit() => quitting();
    }

    public static class Debug
    {
        public static void Log(object message) => System.Console.WriteLine(message);

        public static void LogWarning(object message) => Log($"warning: {message}");

        public static void LogWarning(object message, Object context) => LogWarning(message);
    }
}
