#nullable enable
using System.Numerics;

namespace Riposte
{
    /// <summary>A fighter as it is now.</summary>
    public readonly struct Fighter
    {
        /// <summary>Its id.</summary>
        public readonly FighterId Id;

        /// <summary>The name of its character.</summary>
        public readonly string Character;

        /// <summary>Its team, or empty.</summary>
        public readonly string Team;

        /// <summary>Whom it fights, if anyone.</summary>
        public readonly FighterId Target;

        /// <summary>Whom its counter is armed against, if anyone.</summary>
        public readonly FighterId ArmedAgainst;

        /// <summary>The move that it is performing, or empty.</summary>
        public readonly string MoveName;

        /// <summary>Seconds into that move. It stands still in hit-stop.</summary>
        public readonly float MoveTime;

        /// <summary>The same for drawing, between the last two frames.</summary>
        public readonly float BlendedMoveTime;

        /// <summary>The move's phase at the start of the frame.</summary>
        public readonly RipostePhase Phase;

        /// <summary>Its feet.</summary>
        public readonly Vector3 Position;

        /// <summary>Degrees: 0 is +Z and 90 is +X.</summary>
        public readonly float Facing;

        /// <summary>The metres that it wants to move in this frame. Read it after <see cref="World.Decide"/>.</summary>
        public readonly Vector3 Wish;

        /// <summary>The part of that which is its own walking.</summary>
        public readonly Vector3 Walk;

        /// <summary>Where its footwork leads.</summary>
        public readonly Vector3? Goal;

        /// <summary>Of its body capsule.</summary>
        public readonly float Radius;

        /// <summary>Of its body capsule.</summary>
        public readonly float Height;

        /// <summary>Its health.</summary>
        public readonly float Health;

        /// <summary>Its full health.</summary>
        public readonly float MaxHealth;

        /// <summary>Its posture damage.</summary>
        public readonly float Posture;

        /// <summary>The posture damage that breaks its guard, or 0.</summary>
        public readonly float MaxPosture;

        /// <summary>Its combo count.</summary>
        public readonly float Combo;

        /// <summary>The dead stay until they are despawned.</summary>
        public readonly bool IsAlive;

        /// <summary>In no move, stun or parry, and not launched.</summary>
        public readonly bool IsFree;

        /// <summary>This frame has melee contacts to look for.</summary>
        public readonly bool CanStrike;

        /// <summary>In hitstun, or staggered.</summary>
        public readonly bool InHitstun;

        /// <summary>In blockstun.</summary>
        public readonly bool InBlockstun;

        /// <summary>Hit-stop holds its clock.</summary>
        public readonly bool InHitstop;

        /// <summary>Off the ground.</summary>
        public readonly bool IsAirborne;

        /// <summary>It visibly stands guard.</summary>
        public readonly bool IsGuarding;

        /// <summary>In a parry or its recovery.</summary>
        public readonly bool IsParrying;

        /// <summary>In a move that was forced on it.</summary>
        public readonly bool IsForced;

        /// <summary>Its move lets it pass through other bodies in this frame.</summary>
        public readonly bool PassesThrough;

        /// <summary>Input drives it, even if its character has a tree.</summary>
        public readonly bool IsPlayer;

        /// <summary>The game's own controller drives it.</summary>
        public readonly bool IsPuppet;

        internal unsafe Fighter(RiposteFighter* it)
        {
            Id = new FighterId(it->who);
            Character = Text.Name(it->character);
            Team = Text.Name(it->team);
            Target = new FighterId(it->target);
            ArmedAgainst = new FighterId(it->armed_against);
            MoveName = Text.Name(it->move_name);
            MoveTime = it->move_time;
            BlendedMoveTime = it->blended_move_time;
            Phase = it->phase;
            Position = Text.Vector(it->position);
            Facing = it->facing;
            Wish = Text.Vector(it->wish);
            Walk = Text.Vector(it->walk);
            Goal = it->has_goal ? Text.Vector(it->goal) : default(Vector3?);
            Radius = it->radius;
            Height = it->height;
            Health = it->health;
            MaxHealth = it->max_health;
            Posture = it->posture;
            MaxPosture = it->max_posture;
            Combo = it->combo;
            IsAlive = it->is_alive;
            IsFree = it->is_free;
            CanStrike = it->can_strike;
            InHitstun = it->in_hitstun;
            InBlockstun = it->in_blockstun;
            InHitstop = it->in_hitstop;
            IsAirborne = it->is_airborne;
            IsGuarding = it->is_guarding;
            IsParrying = it->is_parrying;
            IsForced = it->is_forced;
            PassesThrough = it->passes_through;
            IsPlayer = it->is_player;
            IsPuppet = it->is_puppet;
        }
    }

    /// <summary>One of a fighter's meters.</summary>
    public readonly struct Meter
    {
        /// <summary>Its name, with which it is set as a var is.</summary>
        public readonly string Name;

        /// <summary>From 0 to the most.</summary>
        public readonly double Value;

        /// <summary>The most that it holds.</summary>
        public readonly double Max;

        internal unsafe Meter(RiposteMeter* it)
        {
            Name = Text.Name(it->name);
            Value = it->value;
            Max = it->max;
        }
    }

    /// <summary>A declared action that a fighter's tree is running.</summary>
    public readonly struct RunningAction
    {
        /// <summary>Its name.</summary>
        public readonly string Name;

        /// <summary>The world frame on which it began.</summary>
        public readonly ulong Began;

        /// <summary>The <c>data</c> of the call, as JSON.</summary>
        public readonly string Data;

        internal unsafe RunningAction(RiposteAction* it)
        {
            Name = Text.Name(it->name);
            Began = it->began;
            Data = Text.Copy(it->data);
        }
    }
}
