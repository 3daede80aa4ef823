#nullable enable
using System.Collections.Generic;
using System.Numerics;

namespace Riposte
{
    /// <summary>A fighter to spawn.</summary>
    public sealed class FighterDef
    {
        /// <summary>At the origin, facing +Z, and otherwise as its character says.</summary>
        public FighterDef(string character) => Character = character;

        /// <summary>The name of its character.</summary>
        public string Character { get; set; }

        /// <summary>Replaces its character's. With neither, it is everyone's enemy.</summary>
        public string? Team { get; set; }

        /// <summary>A tree that one of the content's encounters gives to this character.</summary>
        public string? Tree { get; set; }

        /// <summary>Input drives it, even if its character has a tree.</summary>
        public bool IsPlayer { get; set; }

        /// <summary>The game's own controller drives it, and reports what it does.</summary>
        public bool IsPuppet { get; set; }

        /// <summary>Its feet.</summary>
        public Vector3 At { get; set; }

        /// <summary>Degrees: 0 is +Z and 90 is +X.</summary>
        public float Facing { get; set; }

        /// <summary>How fast its clock runs, from 0 to 16.</summary>
        public double TimeScale { get; set; } = 1;

        /// <summary>Its health, if not full.</summary>
        public float? Health { get; set; }

        /// <summary>Its posture damage.</summary>
        public float Posture { get; set; }

        /// <summary>Its combo count.</summary>
        public float Combo { get; set; }

        /// <summary>The vars and meters that differ from its character's.</summary>
        public Dictionary<string, double> Vars { get; set; } = new Dictionary<string, double>();
    }

    /// <summary>Walls that are centred on the origin, and pillars.</summary>
    public sealed class Arena
    {
        /// <summary>Of a rectangle, along X and Z; zero for none.</summary>
        public Vector2 Size { get; set; }

        /// <summary>Of a round wall, in place of that.</summary>
        public float Radius { get; set; }

        /// <summary>At most 64.</summary>
        public List<(Vector3 At, float Radius)> Pillars { get; set; } = new List<(Vector3, float)>();
    }

    /// <summary>Where a fighter is.</summary>
    public readonly struct Pose
    {
        /// <summary>The fighter.</summary>
        public readonly FighterId Who;

        /// <summary>Its feet.</summary>
        public readonly Vector3 Position;

        /// <summary>Degrees. With none, the fighter keeps the facing that it chose.</summary>
        public readonly float? Facing;

        /// <summary>Whether it stands on something.</summary>
        public readonly bool Grounded;

        /// <summary>As the game's physics has it.</summary>
        public Pose(FighterId who, Vector3 position, bool grounded = true, float? facing = null) =>
            (Who, Position, Grounded, Facing) = (who, position, grounded, facing);

        internal unsafe RipostePose ToRaw()
        {
            var raw = new RipostePose { who = Who.Bits, facing = Facing ?? 0, has_facing = Facing.HasValue, grounded = Grounded };
            Text.Put(raw.position, Position);
            return raw;
        }
    }
}
