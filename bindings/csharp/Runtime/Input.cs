#nullable enable
using System.Numerics;

namespace Riposte
{
    /// <summary>What a player does, or what the game reports of a puppet.</summary>
    public readonly unsafe struct Input
    {
        internal readonly RiposteInput Raw;

        private Input(FighterId who, RiposteCommand command, RiposteInput raw)
        {
            (raw.who, raw.command) = (who.Bits, (uint)command);
            Raw = raw;
        }

        /// <summary>A button is down for one frame.</summary>
        public static Input Press(FighterId who, RiposteButton button) =>
            new Input(who, RiposteCommand.Press, new RiposteInput { button = (uint)button });

        /// <summary>A button is down until its release.</summary>
        public static Input Hold(FighterId who, RiposteButton button) =>
            new Input(who, RiposteCommand.Hold, new RiposteInput { button = (uint)button });

        /// <summary>Ends a hold.</summary>
        public static Input Release(FighterId who, RiposteButton button) =>
            new Input(who, RiposteCommand.Release, new RiposteInput { button = (uint)button });

        /// <summary>Presses or holds the block button, to raise this hurtbox.</summary>
        public static Input Block(FighterId who, string hurtbox, bool held) =>
            new Input(who, held ? RiposteCommand.HoldBlock : RiposteCommand.PressBlock, new RiposteInput { move_name = Text.Name(hurtbox) });

        /// <summary>Starts a move.</summary>
        public static Input Play(FighterId who, string move) =>
            new Input(who, RiposteCommand.Play, new RiposteInput { move_name = Text.Name(move) });

        /// <summary>Walks along X and Z until the next walk. A length of 1 or more is full speed.</summary>
        public static Input Walk(FighterId who, Vector2 direction)
        {
            var raw = default(RiposteInput);
            (raw.walk[0], raw.walk[1]) = (direction.X, direction.Y);
            return new Input(who, RiposteCommand.Walk, raw);
        }

        /// <summary>Turns to a facing in degrees.</summary>
        public static Input Face(FighterId who, float degrees) =>
            new Input(who, RiposteCommand.Face, new RiposteInput { facing = degrees });

        /// <summary>Keeps turning to the target.</summary>
        public static Input FaceTarget(FighterId who) =>
            new Input(who, RiposteCommand.FaceTarget, default);

        /// <summary>Where a puppet is.</summary>
        public static Input ReportPose(FighterId who, Vector3 position, float facing, bool grounded)
        {
            var raw = new RiposteInput { facing = facing, is_on = grounded };
            Text.Put(raw.position, position);
            return new Input(who, RiposteCommand.ReportPose, raw);
        }

        /// <summary>A puppet has begun an attack, which lands in so many seconds.</summary>
        public static Input ReportAttack(FighterId who, string move, double landsIn) =>
            new Input(who, RiposteCommand.ReportAttack, new RiposteInput { move_name = Text.Name(move), lands_in = landsIn });

        /// <summary>Its attack now lands in so many seconds.</summary>
        public static Input ReportLandsIn(FighterId who, double seconds) =>
            new Input(who, RiposteCommand.ReportLandsIn, new RiposteInput { lands_in = seconds });

        /// <summary>Its attack has touched that fighter.</summary>
        public static Input ReportContact(FighterId who, FighterId victim) =>
            new Input(who, RiposteCommand.ReportContact, new RiposteInput { victim = victim.Bits });

        /// <summary>Its attack is over.</summary>
        public static Input ReportAttackEnded(FighterId who) =>
            new Input(who, RiposteCommand.ReportAttackEnded, default);

        /// <summary>It stands guard behind that hurtbox or, with null, no longer does.</summary>
        public static Input ReportGuard(FighterId who, string? hurtbox) =>
            new Input(who, RiposteCommand.ReportGuard, new RiposteInput { move_name = Text.Name(hurtbox) });

        /// <summary>Whether its parry window is open.</summary>
        public static Input ReportParrying(FighterId who, bool isOn) =>
            new Input(who, RiposteCommand.ReportParrying, new RiposteInput { is_on = isOn });

        /// <summary>Whether it cannot be touched.</summary>
        public static Input ReportInvulnerable(FighterId who, bool isOn) =>
            new Input(who, RiposteCommand.ReportInvulnerable, new RiposteInput { is_on = isOn });

        /// <summary>The same, so many seconds after the start of the frame, or of the time that has elapsed.</summary>
        public Input After(double seconds)
        {
            var raw = Raw;
            raw.after = seconds;
            return new Input(new FighterId(raw.who), (RiposteCommand)raw.command, raw);
        }
    }
}
