#nullable enable
using System.Linq;
using System.Numerics;

namespace Riposte
{
    // What a game may do to fighters.
    public sealed unsafe partial class World
    {
        /// <summary>Adds a fighter.</summary>
        public FighterId Spawn(FighterDef def)
        {
            var raw = Native.riposte_fighter_def(Text.Name(def.Character));
            raw.team = Text.Name(def.Team);
            raw.tree = Text.Name(def.Tree);
            (raw.is_player, raw.is_puppet, raw.facing, raw.time_scale) = (def.IsPlayer, def.IsPuppet, def.Facing, def.TimeScale);
            // Below 0 means full to the library, and is a mistake here.
            (raw.health, raw.posture, raw.combo) = (def.Health < 0 ? float.NaN : def.Health ?? raw.health, def.Posture, def.Combo);
            Text.Put(raw.at, def.At);
            ulong who;
            fixed (RiposteVar* vars = def.Vars.Select(it => new RiposteVar { name = Text.Name(it.Key), value = it.Value }).ToArray())
            {
                raw.vars = vars;
                raw.var_count = (nuint)def.Vars.Count;
                Check(Native.riposte_world_spawn(Raw, &raw, &who), this);
            }
            return new FighterId(who);
        }

        /// <summary>Removes a fighter, living or dead.</summary>
        public void Despawn(FighterId who) => Check(Native.riposte_world_despawn(Raw, who.Bits), this);

        /// <summary>Sets a var: this is how a tree learns of the game's own conditions.</summary>
        public void SetVar(FighterId who, string name, double value) =>
            Check(Native.riposte_world_set_var(Raw, who.Bits, Text.Name(name), value), this);

        /// <summary>Sets a living fighter's health. At 0 it dies in the next step.</summary>
        public void SetHealth(FighterId who, float health) =>
            Check(Native.riposte_world_set_health(Raw, who.Bits, health), this);

        /// <summary>Takes health for a cause of the game's own, such as fire. It interrupts nothing.</summary>
        public void Hurt(FighterId who, float amount, FighterId by = default) =>
            Check(Native.riposte_world_hurt(Raw, who.Bits, amount, by.Bits), this);

        /// <summary>Sets how fast the fighter's clock runs, from 0 to 16.</summary>
        public void SetTimeScale(FighterId who, double scale) =>
            Check(Native.riposte_world_set_time_scale(Raw, who.Bits, scale), this);

        /// <summary>Chooses the fighter's target. Nobody goes back to its own choice.</summary>
        public void SetTarget(FighterId who, FighterId target) =>
            Check(Native.riposte_world_set_target(Raw, who.Bits, target.Bits), this);

        /// <summary>Says whether the fighter finds a target by itself.</summary>
        public void SetAutoTarget(FighterId who, bool isOn) =>
            Check(Native.riposte_world_set_auto_target(Raw, who.Bits, isOn), this);

        /// <summary>Gives the fighter's footwork the next corner and the whole length of a path to its goal.</summary>
        public void SetPath(FighterId who, Vector3 goal, Vector3 corner, float length)
        {
            var path = new RipostePath { length = length };
            Text.Put(path.goal, goal);
            Text.Put(path.corner, corner);
            Check(Native.riposte_world_set_path(Raw, who.Bits, &path), this);
        }

        /// <summary>Lets it walk straight again.</summary>
        public void ClearPath(FighterId who) => Check(Native.riposte_world_set_path(Raw, who.Bits, null), this);

        /// <summary>Puts the fighter somewhere, with no path in between.</summary>
        public void Teleport(FighterId who, Vector3 position, float facing) =>
            Check(Native.riposte_world_teleport(Raw, who.Bits, &position.X, facing), this);

        /// <summary>Disarms the fighter's counter, as beginning a move would.</summary>
        public void DisarmCounter(FighterId who) => Check(Native.riposte_world_disarm_counter(Raw, who.Bits), this);

        /// <summary>Says, between Decide and Resolve, that a wall of yours has stopped the fighter. A push then reports <c>hit_wall</c>.</summary>
        public void StopAtWall(FighterId who) => Check(Native.riposte_world_stop_at_wall(Raw, who.Bits), this);

        /// <summary>Answers an armed counter's forward cast with your own physics.</summary>
        public void AnswerCast(FighterId who, RiposteCast cast) =>
            Check(Native.riposte_world_answer_cast(Raw, who.Bits, (uint)cast), this);

        /// <summary>Strikes with a move that nobody is performing, such as a trap's.</summary>
        public void Strike(FighterId victim, string move, Vector3 from, FighterId by = default) =>
            Check(Native.riposte_world_strike(Raw, victim.Bits, Text.Name(move), &from.X, by.Bits), this);

        /// <summary>Takes away a projectile in flight.</summary>
        public void EndProjectile(in Projectile projectile) =>
            Check(Native.riposte_world_end_projectile(Raw, projectile.Owner.Bits, projectile.Serial), this);

        /// <summary>Ends a declared action that the fighter's tree began.</summary>
        public void FinishAction(FighterId who, string name, bool succeeded = true) =>
            Check(Native.riposte_world_finish_action(Raw, who.Bits, Text.Name(name), succeeded), this);

        /// <summary>From now on each declared action succeeds after its <c>takes</c>.</summary>
        public void SimulateActions() => Check(Native.riposte_world_simulate_actions(Raw), this);

        /// <summary>Replaces the walls and pillars.</summary>
        public void SetArena(Arena arena)
        {
            fixed (RipostePillar* pillars = new RipostePillar[arena.Pillars.Count])
            {
                for (var i = 0; i < arena.Pillars.Count; i++)
                {
                    Text.Put(pillars[i].at, arena.Pillars[i].At);
                    pillars[i].radius = arena.Pillars[i].Radius;
                }
                var raw = new RiposteArena { radius = arena.Radius, pillars = pillars, pillar_count = (nuint)arena.Pillars.Count };
                (raw.lengths[0], raw.lengths[1]) = (arena.Size.X, arena.Size.Y);
                Check(Native.riposte_world_set_arena(Raw, &raw), this);
            }
        }
    }
}
