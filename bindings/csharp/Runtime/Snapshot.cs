#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Riposte
{
    /// <summary>All that affects a world's future.</summary>
    public sealed unsafe class Snapshot : Handle
    {
        internal Snapshot(RiposteSnapshot* pointer) : base(pointer) { }

        internal RiposteSnapshot* Raw => (RiposteSnapshot*)Pointer;

        /// <summary>The frame that a world plays next once it has restored this.</summary>
        public ulong Frame
        {
            get
            {
                ulong answer;
                Check(Native.riposte_snapshot_frame(Raw, &answer), this);
                return answer;
            }
        }

        /// <summary>Reads a saved game. If the content has been edited since, the rules of a reload apply.</summary>
        public static Snapshot FromBytes(ReadOnlySpan<byte> bytes, Content content)
        {
            RiposteSnapshot* snapshot;
            fixed (byte* start = &MemoryMarshal.GetReference(bytes)) Check(Native.riposte_snapshot_from_bytes(start, (nuint)bytes.Length, content.Raw, &snapshot), content);
            return new Snapshot(snapshot);
        }

        /// <summary>Its stored form, which every later release opens.</summary>
        public byte[] ToBytes()
        {
            byte* bytes;
            nuint count;
            Check(Native.riposte_snapshot_bytes(Raw, &bytes, &count), this);
            return Copy(bytes, count);
        }

        /// <summary>Whether the world that was saved ran the same content.</summary>
        public bool WasSavedWith(Content content)
        {
            bool same;
            Check(Native.riposte_snapshot_was_saved_with(Raw, content.Raw, &same), this, content);
            return same;
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            Native.riposte_snapshot_free((RiposteSnapshot*)handle);
            return true;
        }
    }
}
