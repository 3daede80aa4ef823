#nullable enable
using System;

namespace Riposte
{
    /// <summary>A contact that the game's own hit detection found.</summary>
    public readonly struct Contact
    {
        internal readonly RiposteContact Raw;

        /// <summary>Of the attacker's melee move. <paramref name="time"/> is the world's in seconds, or else the end of the frame.</summary>
        public Contact(FighterId attacker, FighterId victim, double? time = null) =>
            Raw = new RiposteContact { attacker = attacker.Bits, victim = victim.Bits, has_time = time.HasValue, time = time ?? 0 };

        /// <summary>Of a projectile.</summary>
        public Contact(in Projectile projectile, FighterId victim, double? time = null) : this(projectile.Owner, victim, time) =>
            Raw.projectile = projectile.Serial;
    }

    /// <summary>A reported contact that was not applied.</summary>
    public readonly struct Refusal
    {
        /// <summary>Its place among those given.</summary>
        public readonly int Index;

        /// <summary>Why.</summary>
        public readonly RiposteRefused Reason;

        internal unsafe Refusal(RiposteRefusal* it)
        {
            Index = (int)it->index;
            Reason = it->reason;
        }
    }

    /// <summary>A contact that waits to be applied. Times are frames.</summary>
    public struct JudgedContact
    {
        /// <summary>The attacker, unless it is a trap.</summary>
        public readonly FighterId By;

        /// <summary>The defender.</summary>
        public readonly FighterId Victim;

        /// <summary>The move.</summary>
        public readonly string MoveName;

        /// <summary>The hit's tags.</summary>
        public readonly Memory<string> Tags;

        /// <summary>Degrees from 0, in front of the defender, to 180, behind.</summary>
        public readonly float Angle;

        /// <summary>How it goes. <c>Missed</c> is a veto.</summary>
        public RiposteVerdict Verdict;

        /// <summary>Before the resistance of a hurtbox.</summary>
        public double Damage;

        /// <summary>To the defender or, if it is parried, the attacker.</summary>
        public double PostureDamage;

        /// <summary>Metres.</summary>
        public double Push;

        /// <summary>Metres a second.</summary>
        public double Launch;

        /// <summary>After a hit.</summary>
        public double Hitstun;

        /// <summary>After a block.</summary>
        public double Blockstun;

        /// <summary>After any contact.</summary>
        public double Hitstop;

        /// <summary>The stun of a melee attacker, if it is parried.</summary>
        public double Stagger;

        /// <summary>False is armour.</summary>
        public bool Interrupts;

        internal unsafe JudgedContact(RiposteJudgedContact* it, Memory<string> tags)
        {
            By = new FighterId(it->by);
            Victim = new FighterId(it->victim);
            MoveName = Text.Name(it->move_name);
            Tags = tags;
            Angle = it->angle;
            Verdict = (RiposteVerdict)it->verdict;
            Damage = it->damage;
            PostureDamage = it->posture_damage;
            Push = it->push;
            Launch = it->launch;
            Hitstun = it->hitstun;
            Blockstun = it->blockstun;
            Hitstop = it->hitstop;
            Stagger = it->stagger;
            Interrupts = it->interrupts;
        }

        internal readonly unsafe void WriteTo(RiposteJudgedContact* it)
        {
            it->verdict = (uint)Verdict;
            it->damage = Damage;
            it->posture_damage = PostureDamage;
            it->push = Push;
            it->launch = Launch;
            it->hitstun = Hitstun;
            it->blockstun = Blockstun;
            it->hitstop = Hitstop;
            it->stagger = Stagger;
            it->interrupts = Interrupts;
        }
    }
}
