#nullable enable
using System;

namespace Riposte
{
    // What a game reads.
    public sealed unsafe partial class World
    {
        private readonly Buffer<Event> events = new Buffer<Event>();
        private readonly Buffer<string> cues = new Buffer<string>();
        private readonly Buffer<Fighter> fighters = new Buffer<Fighter>();
        private readonly Buffer<Pose> blended = new Buffer<Pose>();
        private readonly Buffer<Projectile> projectiles = new Buffer<Projectile>();
        private readonly Buffer<Volume> volumes = new Buffer<Volume>();
        private readonly Buffer<Meter> meters = new Buffer<Meter>();
        private readonly Buffer<RunningAction> actions = new Buffer<RunningAction>();

        /// <summary>The frame that the next step plays.</summary>
        public ulong Frame()
        {
            ulong answer;
            Check(Native.riposte_world_frame(Raw, &answer), this);
            return answer;
        }

        /// <summary>A hash of the fight so far. It is the same in every process and on every processor.</summary>
        public ulong Checksum()
        {
            ulong answer;
            Check(Native.riposte_world_checksum(Raw, &answer), this);
            return answer;
        }

        /// <summary>What happened in the latest step, resolve, apply or advance, in order.</summary>
        public Span<Event> Events()
        {
            RiposteEvent* items;
            nuint count;
            Check(Native.riposte_world_events(Raw, &items, &count), this);
            cues.Clear();
            var all = events.Refill(count);
            for (var i = 0; i < all.Length; i++) all[i] = new Event(items + i, Names(cues, items[i].cues, items[i].cue_count));
            GC.KeepAlive(this);
            return all;
        }

        /// <summary>One fighter, living or dead.</summary>
        public Fighter Fighter(FighterId who)
        {
            RiposteFighter answer;
            Check(Native.riposte_world_fighter(Raw, who.Bits, &answer), this);
            return new Fighter(&answer);
        }

        /// <summary>Everyone who is present.</summary>
        public Span<Fighter> Fighters()
        {
            RiposteFighter* items;
            nuint count;
            Check(Native.riposte_world_fighters(Raw, &items, &count), this);
            var all = fighters.Refill(count);
            for (var i = 0; i < all.Length; i++) all[i] = new Fighter(items + i);
            GC.KeepAlive(this);
            return all;
        }

        /// <summary>Where to draw everyone: between the last two frames.</summary>
        public Span<Pose> Blended()
        {
            RipostePose* items;
            nuint count;
            Check(Native.riposte_world_blended(Raw, &items, &count), this);
            var all = blended.Refill(count);
            for (var i = 0; i < all.Length; i++) all[i] = new Pose(new FighterId(items[i].who), Text.Vector(items[i].position), items[i].grounded, items[i].facing);
            GC.KeepAlive(this);
            return all;
        }

        /// <summary>Every projectile in flight.</summary>
        public Span<Projectile> Projectiles()
        {
            RiposteProjectile* items;
            nuint count;
            Check(Native.riposte_world_projectiles(Raw, &items, &count), this);
            var all = projectiles.Refill(count);
            for (var i = 0; i < all.Length; i++) all[i] = new Projectile(items + i);
            GC.KeepAlive(this);
            return all;
        }

        /// <summary>Every live melee volume.</summary>
        public Span<Volume> Volumes()
        {
            RiposteVolume* items;
            nuint count;
            Check(Native.riposte_world_volumes(Raw, &items, &count), this);
            var all = volumes.Refill(count);
            for (var i = 0; i < all.Length; i++) all[i] = new Volume(items + i);
            GC.KeepAlive(this);
            return all;
        }

        /// <summary>A fighter's meters, in name order.</summary>
        public Span<Meter> Meters(FighterId who)
        {
            RiposteMeter* items;
            nuint count;
            Check(Native.riposte_world_meters(Raw, who.Bits, &items, &count), this);
            var all = meters.Refill(count);
            for (var i = 0; i < all.Length; i++) all[i] = new Meter(items + i);
            GC.KeepAlive(this);
            return all;
        }

        /// <summary>The declared actions that a fighter is running. Their data is copied, so this allocates.</summary>
        public Span<RunningAction> Actions(FighterId who)
        {
            RiposteAction* items;
            nuint count;
            Check(Native.riposte_world_actions(Raw, who.Bits, &items, &count), this);
            var all = actions.Refill(count);
            for (var i = 0; i < all.Length; i++) all[i] = new RunningAction(items + i);
            GC.KeepAlive(this);
            return all;
        }

        /// <summary>One of a fighter's vars. True is 1 and false is 0.</summary>
        public double Var(FighterId who, string name)
        {
            double answer;
            Check(Native.riposte_world_var(Raw, who.Bits, Text.Name(name), &answer), this);
            return answer;
        }

        /// <summary>The walls and pillars.</summary>
        public Arena Arena()
        {
            RiposteArena it;
            Check(Native.riposte_world_arena(Raw, &it), this);
            var arena = new Arena { Size = new System.Numerics.Vector2(it.lengths[0], it.lengths[1]), Radius = it.radius };
            for (nuint i = 0; i < it.pillar_count; i++) arena.Pillars.Add((Text.Vector(it.pillars[i].at), it.pillars[i].radius));
            GC.KeepAlive(this);
            return arena;
        }
    }
}
