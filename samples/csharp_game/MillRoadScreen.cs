// Plays the game in Unity. Add this component to any game object, and press Play.
#if UNITY_5_3_OR_NEWER
using System;
using System.Collections.Generic;
using UnityEngine;

public class MillRoadScreen : MonoBehaviour
{
    private readonly List<string> lines = new List<string>();
    private MillRoad game;
    private Action clicked;

    private void Start() => game = new MillRoad(Environment.TickCount, lines.Add);

    // A click is taken here, since the controls must not change while Unity is drawing them.
    private void Update()
    {
        Cuechart.LiveLink.Update(); // It does nothing in a release.
        if (clicked != null)
        {
            Action take = clicked;
            clicked = null;
            lines.Clear();
            take();
        }
    }

    private void OnGUI()
    {
        GUILayout.Label(game.Status);
        lines.ForEach(line => GUILayout.Label(line));
        foreach ((string text, Action take) in game.Options())
        {
            if (GUILayout.Button(text))
            {
                clicked = take;
            }
        }
    }
}
#endif
