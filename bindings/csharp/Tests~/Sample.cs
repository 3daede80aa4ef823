using System;
using System.Numerics;
using Riposte;

internal static class Sample
{
    public static void Play(Action<string> log)
    {
        using var content = Content.Load("trees/elite_goblin.yaml");
        using var world = new World(content);
        var knight = world.Spawn(new FighterDef("knight"));
        world.Spawn(new FighterDef("elite_goblin") { At = new Vector3(0, 0, 1.4f), Facing = 180 });

        world.Step(stackalloc[] { Input.Hold(knight, RiposteButton.Attack) });
        while (world.Frame() < 60)
        {
            world.Advance(0.02); // In Unity, this is `Time.deltaTime`.
            foreach (var it in world.Events())
            {
                if (it.Kind == RiposteEventKind.Countered) log($"counters with {it.Name}");
            }
        }
    }
}
