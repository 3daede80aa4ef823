#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Riposte
{
    /// <summary>Owns something of the library's. Dispose of it when you are done; using it after that throws.</summary>
    public abstract class Handle : SafeHandle
    {
        private protected unsafe Handle(void* pointer) : base(IntPtr.Zero, true) => SetHandle((IntPtr)pointer);

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;

        private protected IntPtr Pointer => IsClosed ? throw new ObjectDisposedException(GetType().Name) : handle;

        /// <summary>Copies bytes that this handle owns.</summary>
        private protected unsafe byte[] Copy(byte* bytes, nuint count)
        {
            var copy = new ReadOnlySpan<byte>(bytes, (int)count).ToArray();
            GC.KeepAlive(this);
            return copy;
        }

        /// <summary>Throws if a call has failed. It also keeps the handles that the call used from being collected under it.</summary>
        internal static void Check(RiposteStatus status, Handle? first, Handle? second = null)
        {
            GC.KeepAlive(first);
            GC.KeepAlive(second);
            if (status != RiposteStatus.Ok) throw new RiposteException(status);
        }
    }
}
