#nullable enable
using System.Numerics;

namespace Riposte
{
    /// <summary>A projectile in flight.</summary>
    public readonly struct Projectile
    {
        /// <summary>Who shot it.</summary>
        public readonly FighterId Owner;

        /// <summary>With the owner, it tells this projectile from every other.</summary>
        public readonly uint Serial;

        /// <summary>The move that shot it.</summary>
        public readonly string MoveName;

        /// <summary>Its centre.</summary>
        public readonly Vector3 Position;

        /// <summary>Metres a second.</summary>
        public readonly Vector3 Velocity;

        /// <summary>Metres.</summary>
        public readonly float Radius;

        internal unsafe Projectile(RiposteProjectile* it)
        {
            Owner = new FighterId(it->owner);
            Serial = it->serial;
            MoveName = Text.Name(it->move_name);
            Position = Text.Vector(it->position);
            Velocity = Text.Vector(it->velocity);
            Radius = it->radius;
        }
    }

    /// <summary>A melee volume that can strike in the current frame, as a capsule.</summary>
    public readonly struct Volume
    {
        /// <summary>Whose it is.</summary>
        public readonly FighterId Owner;

        /// <summary>The move.</summary>
        public readonly string MoveName;

        /// <summary>The centre of one end.</summary>
        public readonly Vector3 From;

        /// <summary>Of the other.</summary>
        public readonly Vector3 To;

        /// <summary>Metres.</summary>
        public readonly float Radius;

        internal unsafe Volume(RiposteVolume* it)
        {
            Owner = new FighterId(it->owner);
            MoveName = Text.Name(it->move_name);
            From = Text.Vector(it->from);
            To = Text.Vector(it->to);
            Radius = it->radius;
        }
    }

    /// <summary>The frame data of one hit of a move.</summary>
    public readonly struct FrameData
    {
        /// <summary>The move.</summary>
        public readonly string MoveName;

        /// <summary>Which of its hits this is, from 1.</summary>
        public readonly int Hit;

        /// <summary>The frame on which it first strikes, counting its first as 1.</summary>
        public readonly int Startup;

        /// <summary>The frames on which it can strike.</summary>
        public readonly int Active;

        /// <summary>The frames after those, until the move ends.</summary>
        public readonly int Recovery;

        /// <summary>How many frames sooner than its victim the attacker can act after a hit.</summary>
        public readonly int? OnHit;

        /// <summary>The same after a block.</summary>
        public readonly int? OnBlock;

        /// <summary>The health that a hit takes.</summary>
        public readonly float Damage;

        /// <summary>It strikes too soon for a person to react.</summary>
        public readonly bool TooFast;

        internal unsafe FrameData(RiposteFrameData* it)
        {
            MoveName = Text.Name(it->move_name);
            Hit = (int)it->hit;
            Startup = it->startup;
            Active = it->active;
            Recovery = it->recovery;
            OnHit = it->strikes ? it->on_hit : default(int?);
            OnBlock = it->is_blockable ? it->on_block : default(int?);
            Damage = it->damage;
            TooFast = it->too_fast;
        }
    }
}
