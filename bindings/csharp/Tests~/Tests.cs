// Runs under Mono and under .NET, from the root of the repository. Its argument is the checksum of `third_hit`.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Text;
using Riposte;

internal static class Tests
{
    private const string Goblin = "trees/elite_goblin.yaml";
    private const string Small = @"
actions: {vanish: {}}
moves:
  cut: {windup: 2, active: 2, recovery: 5, reach: 1.2, damage: 10, cues: [whoosh, glänzt], data: {element: fire}}
  dart: {kind: projectile, active: 1, speed: 6, reach: 9, damage: 3}
characters:
  hero: {attack: cut, hurtboxes: {shield: {}}, parry: {}, counter: {move: cut}, meters: {mist: {max: 9}}, data: [1]}
  wraith: {vars: {cornered: false}, tree: {or: [seq: [if: cornered, vanish: {data: 7}], approach: 0]}}";

    private static string checksum;

    private static int Main(string[] arguments)
    {
        checksum = arguments[0];
        var tests = typeof(Tests).GetMethods(BindingFlags.Static | BindingFlags.Public);
        var failed = 0;
        foreach (var test in tests)
        {
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException error)
            {
                failed++;
                Console.WriteLine($"FAIL {test.Name}: {error.InnerException}");
            }
        }
        Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
        return failed == 0 ? 0 : 1;
    }

    private static void Equal<T>(T found, T wanted)
    {
        if (!EqualityComparer<T>.Default.Equals(found, wanted)) throw new Exception($"found {found}, wanted {wanted}");
    }

    private static T Throws<T>(Action call, string cause) where T : Exception
    {
        try
        {
            call();
        }
        catch (T error)
        {
            Equal(error.Message.Contains(cause) ? cause : error.Message, cause);
            return error;
        }
        throw new Exception($"nothing was thrown, in place of `{cause}`");
    }

    private static Content Load(string text) => Content.Load("a.yaml", _ => Encoding.UTF8.GetBytes(text));

    private static (World, FighterId, FighterId) Duel(bool isPuppet = false)
    {
        using var content = Load(Small);
        var world = new World(content);
        var a = world.Spawn(new FighterDef("hero") { IsPuppet = isPuppet, Team = "blue" });
        return (world, a, world.Spawn(new FighterDef("hero") { At = Vector3.UnitZ, Facing = 180 }));
    }

    private static Event Await(World world, RiposteEventKind kind)
    {
        for (var frames = 0; frames < 30; frames++, world.Step())
        {
            foreach (var it in world.Events())
            {
                if (it.Kind == kind) return it;
            }
        }
        throw new Exception($"no {kind}");
    }

    public static void AScriptedFightReachesTheChecksumOfRiposteRun()
    {
        using var content = Content.Load(Goblin);
        using var world = new World(content);
        world.SimulateActions();
        world.Spawn(new FighterDef("elite_goblin") { At = new Vector3(0, 0, 1.4f), Facing = 180, Team = "goblins" });
        var knight = world.Spawn(new FighterDef("knight") { Team = "player", IsPlayer = true });
        world.Advance(0, new[] { Input.Hold(knight, RiposteButton.Attack), Input.Release(knight, RiposteButton.Attack).After(1.76) });
        while (world.Frame() < 150) world.Advance(1.0 / 144);
        Equal(world.Checksum().ToString("x16"), checksum);
    }

    public static void TheSampleInTheManualIsTheOneThatRuns()
    {
        var lines = new List<string>();
        Sample.Play(lines.Add);
        Equal(string.Join(", ", lines), "counters with backswing");
        var sample = File.ReadAllText("docs/csharp.md").Split(new[] { "```csharp\n", "```" }, StringSplitOptions.None).First(it => it.Contains("new World"));
        string Squeezed(string text) => string.Concat(text.Where(it => !char.IsWhiteSpace(it)));
        Equal(Squeezed(File.ReadAllText("bindings/csharp/Tests~/Sample.cs")).Contains(Squeezed(sample)), true);
    }

    public static void TheSafeLayerMakesEveryCallOfTheLibrary()
    {
        var layer = string.Concat(Directory.GetFiles("bindings/csharp/Runtime", "*.cs").Where(it => !it.EndsWith(".g.cs")).Select(File.ReadAllText));
        var calls = typeof(Native).GetMethods(BindingFlags.Static | BindingFlags.Public).Select(it => it.Name);
        Equal(string.Join(" ", calls.Where(it => !layer.Contains($"Native.{it}("))), "riposte_text_is");
    }

    public static void ASteadyFrameAllocatesNothing()
    {
        using var content = Content.Load(Goblin);
        using var world = new World(content);
        var player = world.Spawn(new FighterDef("knight"));
        for (var i = 0; i < 20; i++) world.Spawn(new FighterDef(i % 2 == 0 ? "masher" : "elite_goblin") { At = new Vector3(i / 2 * 9, 0, 1 + i % 2) });
        using var start = world.Snapshot();
        using var snapshot = world.Snapshot();
        var (poses, seen) = (new Pose[21], 0);
        long Play()
        {
            var before = GC.GetAllocatedBytesForCurrentThread();
            world.Restore(start);
            Span<Input> input = stackalloc Input[1];
            for (var frame = 0; frame < 400; frame++)
            {
                input[0] = Input.Play(player, "cleave");
                world.Decide(input);
                var count = 0;
                foreach (ref readonly var it in world.Fighters()) poses[count++] = new Pose(it.Id, it.Position + it.Wish, !it.IsAirborne);
                world.Judge(Owns.Movement, poses);
                foreach (ref var contact in world.Contacts()) contact.Damage /= 2;
                world.Apply();
                world.Save(snapshot);
                seen += world.Events().Length + world.Volumes().Length + world.Blended().Length;
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Equal(Play() > 0 && seen > 400 * 21 + 100, true);
        Equal(Play(), 0L);
    }

    public static void EventsAndFightersCarryTheirFields()
    {
        var (world, a, b) = Duel();
        world.Step(new[] { Input.Block(b, "shield", held: true), Input.Press(a, RiposteButton.Attack) });
        Equal(string.Join(" ", Await(world, RiposteEventKind.MoveBegan).Cues.ToArray()), "whoosh glänzt");
        var blocked = Await(world, RiposteEventKind.Blocked);
        Equal((blocked.Who, blocked.Other, blocked.Hurtbox, blocked.ItemState, blocked.Frame), (b, a, "shield", 8u, 2ul));
        var it = world.Fighter(b);
        Equal((it.ArmedAgainst, it.IsGuarding, it.IsParrying, it.Position, it.MaxHealth, it.Team), (a, true, false, Vector3.UnitZ, 100f, ""));
        Equal((world.Fighter(a).MoveName, world.Fighter(a).Phase, world.Fighter(a).Team), ("cut", RipostePhase.Active, "blue"));
        world.AnswerCast(b, RiposteCast.Obstacle);
        world.Step(new[] { Input.Press(b, RiposteButton.Counter) });
        Equal(Await(world, RiposteEventKind.CounterRefused).Name, "obstructed");
        world.DisarmCounter(b);
        world.SetHealth(a, 4);
        world.Strike(a, "cut", -Vector3.UnitZ, b);
        Equal(Await(world, RiposteEventKind.Died).Other, b);
    }

    public static void APuppetStrikesAndTheGameChangesTheDamage()
    {
        var (world, a, b) = Duel(isPuppet: true);
        Equal(world.Pace(0.02, new[] { Input.ReportPose(a, new Vector3(0, 0, 0.1f), 0, true), Input.ReportAttack(a, "cut", 0.5), Input.ReportContact(a, b) }), 1);
        world.Decide();
        Equal(world.Judge(Owns.Hits, contacts: new[] { new Contact(b, a) })[0].Reason, RiposteRefused.NotActive);
        ref var contact = ref world.Contacts()[0];
        Equal((contact.By, contact.Damage, contact.Tags.Span[0]), (a, 10.0, "melee"));
        contact.Damage = double.NaN;
        Throws<RiposteException>(world.Apply, "hit.damage");
        contact.Damage = 4;
        world.Apply();
        world.Hurt(b, 1);
        world.Step(new[] { Input.ReportAttackEnded(a), Input.ReportGuard(a, "shield") });
        Equal((world.Fighter(b).Health, world.Fighter(a).IsGuarding, world.Contacts().Length), (95f, true, 0));
    }

    public static void AGameSteersAndLooksIntoItsWorld()
    {
        var (world, a, _) = Duel();
        world.SetArena(new Arena { Size = new Vector2(30, 20), Pillars = { (new Vector3(5, 0, 5), 1) } });
        Equal((world.Arena().Size.Y, world.Arena().Pillars[0].At.Z), (20f, 5f));
        var wraith = world.Spawn(new FighterDef("wraith") { At = new Vector3(0, 0, -4) });
        world.Record(5);
        world.Watch(wraith);
        world.SetPath(wraith, Vector3.Zero, new Vector3(4, 0, -4), 10);
        world.Step(new[] { Input.Play(a, "dart") });
        Equal((world.Fighter(wraith).Goal, world.Fighter(wraith).Walk.X > 0, world.Fighter(wraith).Target), (Vector3.Zero, true, a));
        world.EndProjectile(world.Projectiles()[0]);
        world.SetVar(wraith, "cornered", 1);
        world.Step();
        Equal((world.Projectiles().Length, world.Var(wraith, "cornered"), world.Meters(a)[0].Max, world.Actions(wraith)[0].Data), (0, 1.0, 9.0, "7"));
        Equal((world.Why(wraith).StartsWith("took "), Encoding.ASCII.GetString(world.Recording(), 0, 8)), (true, "RIPOSTEr"));
        world.FinishAction(wraith, "vanish");
    }

    public static void ASaveOpensAfterAPatch()
    {
        var (world, a, b) = Duel();
        world.Step(new[] { Input.Press(a, RiposteButton.Attack) });
        var bytes = world.Snapshot().ToBytes();
        var later = world.Spawn(new FighterDef("wraith") { Vars = { ["cornered"] = 1 } });
        using var patched = Load(Small.Replace("damage: 10", "damage: 25"));
        world.Reload(patched);
        using var save = Snapshot.FromBytes(bytes, patched);
        Equal((world.Restore(save)[0], save.WasSavedWith(patched), save.Frame), (later, false, 1ul));
        Equal(Await(world, RiposteEventKind.Hit).Amount, 25f);
        Equal(Throws<RiposteException>(() => Snapshot.FromBytes(bytes.AsSpan(1), patched), "snapshot").Status, RiposteStatus.BadSnapshot);
    }

    public static void ContentDescribesItselfAndItsMistakes()
    {
        using var content = Load(Small);
        Equal((string.Join(" ", content.Characters()), content.MoveData("cut"), content.CharacterData("hero")), ("hero wraith", "{\"element\":\"fire\"}", "[1]"));
        Equal((content.FrameData()[0].Startup, content.FrameData()[0].OnHit, content.Warnings.Count), (3, -6, 0));
        var mistake = Throws<RiposteException>(() => Load("moves:\n  cut: {damge: 1}"), "damge").Diagnostics[0];
        Equal((mistake.File, mistake.Line, mistake.Column, mistake.Help), ("a.yaml", 2, 9, "did you mean `damage`?"));
        Equal(Throws<RiposteException>(() => Content.Load("a.yaml", _ => throw new IOException("torn")), "a.yaml").InnerException.Message, "torn");
        Throws<RiposteException>(() => Content.Load("nowhere.yaml"), "nowhere.yaml");
    }

    public static void BadCallsThrowAndChangeNothing()
    {
        var (world, a, b) = Duel();
        world.Despawn(b);
        var before = world.Checksum();
        Equal(Throws<RiposteException>(() => world.Fighter(b), "despawned").Status, RiposteStatus.NoSuchFighter);
        Throws<RiposteException>(() => world.Step(new[] { Input.FaceTarget(a), Input.Play(a, "dance") }), "inputs[1]: no move is called `dance`");
        Throws<RiposteException>(() => world.CheckInput(default), "no fighter");
        Throws<RiposteException>(() => world.CheckPose(new Pose(a, new Vector3(float.NaN))), "position");
        Throws<RiposteException>(() => world.Spawn(new FighterDef(null)), "`character` is null");
        Throws<RiposteException>(() => world.Spawn(new FighterDef("hero") { Health = -1 }), "health");
        Throws<ArgumentException>(() => world.Spawn(new FighterDef("hero\0ine")), "NUL");
        Equal(world.Checksum(), before);
    }

    public static void WhatWasReadOutlivesItsWorldWhichThenThrows()
    {
        var (world, _, _) = Duel();
        var fighters = world.Fighters();
        world.Dispose();
        world.Dispose();
        for (var i = 0; i < 50; i++) Duel();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Equal(fighters[1].Character, "hero");
        Throws<ObjectDisposedException>(() => world.Step(), "World");
    }
}
