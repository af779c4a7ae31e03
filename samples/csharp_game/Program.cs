// Plays the game in a terminal, with `dotnet run`. Unity uses MillRoadScreen.cs instead.
#if !UNITY_5_3_OR_NEWER
using System;
using System.Threading.Tasks;

public static class Program
{
    public static void Main()
    {
        var game = new MillRoad(Environment.TickCount, Console.WriteLine);
        while (!game.IsWon)
        {
            var options = game.Options();
            Console.WriteLine($"\n{game.Status}");
            for (int index = 0; index < options.Count; index++)
            {
                Console.WriteLine($"  {index + 1}. {options[index].Text}");
            }
            var typing = Task.Run(() => Console.ReadLine());
            while (!typing.Wait(20))
            {
                Cuechart.LiveLink.Update(); // It does nothing in a release.
            }
            string typed = typing.Result;
            if (typed == null)
            {
                return;
            }
            if (int.TryParse(typed, out int number) && number >= 1 && number <= options.Count)
            {
                options[number - 1].Take();
            }
        }
    }
}
#endif
