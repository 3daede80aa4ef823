#nullable enable
using System;

namespace Riposte
{
    /// <summary>A fighter in a world. The default is nobody.</summary>
    public readonly struct FighterId : IEquatable<FighterId>
    {
        /// <summary>The id as one number, for saves.</summary>
        public readonly ulong Bits;

        /// <summary>The id that had those <see cref="Bits"/>.</summary>
        public FighterId(ulong bits) => Bits = bits;

        /// <summary>Whether they are the same fighter.</summary>
        public static bool operator ==(FighterId a, FighterId b) => a.Bits == b.Bits;

        /// <summary>Whether they are two.</summary>
        public static bool operator !=(FighterId a, FighterId b) => a.Bits != b.Bits;

        /// <inheritdoc/>
        public bool Equals(FighterId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? other) => other is FighterId id && Equals(id);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();
    }
}
