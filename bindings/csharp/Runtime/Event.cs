#nullable enable
using System;

namespace Riposte
{
    /// <summary>Something that happened. A field that its kind does not have is 0 or empty.</summary>
    public readonly struct Event
    {
        /// <summary>The world frame.</summary>
        public readonly ulong Frame;

        /// <summary>The same when it happens again after a rollback, and different for every other event.</summary>
        public readonly ulong Key;

        /// <summary>The fighter concerned. For a contact, the defender.</summary>
        public readonly FighterId Who;

        /// <summary>Whoever did it, or a counter's target.</summary>
        public readonly FighterId Other;

        /// <summary>What happened.</summary>
        public readonly RiposteEventKind Kind;

        /// <summary>A move ended early.</summary>
        public readonly bool Interrupted;

        /// <summary>The move, signal or action; or why a counter was refused.</summary>
        public readonly string Name;

        /// <summary>What blocked.</summary>
        public readonly string Hurtbox;

        /// <summary>The move's cues. They last as long as the span that holds the event.</summary>
        public readonly Memory<string> Cues;

        /// <summary>The damage as dealt, or the health gained or lost.</summary>
        public readonly float Amount;

        /// <summary>The defender's combo count after a contact.</summary>
        public readonly float Combo;

        /// <summary>For an animator: 2 for a counter, 8 for a block and 9 for a parry.</summary>
        public readonly uint ItemState;

        /// <summary>For an animator: which counter answers which attack.</summary>
        public readonly uint Substate;

        internal unsafe Event(RiposteEvent* it, Memory<string> cues)
        {
            Frame = it->frame;
            Key = it->key;
            Who = new FighterId(it->who);
            Other = new FighterId(it->other);
            Kind = it->kind;
            Interrupted = it->interrupted;
            Name = Text.Name(it->name);
            Hurtbox = Text.Name(it->hurtbox);
            Cues = cues;
            Amount = it->amount;
            Combo = it->combo;
            ItemState = it->item_state;
            Substate = it->substate;
        }
    }
}
