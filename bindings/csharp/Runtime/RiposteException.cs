#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Riposte
{
    /// <summary>A call was refused, and has changed nothing.</summary>
    public sealed class RiposteException : Exception
    {
        /// <summary>What kind of mistake it was.</summary>
        public RiposteStatus Status { get; }

        /// <summary>Each mistake in the content, if that is the cause.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }

        internal unsafe RiposteException(RiposteStatus status, Diagnostic[]? diagnostics = null, Exception? inner = null)
            : base(Marshal.PtrToStringUTF8((IntPtr)Native.riposte_last_error()) + (inner == null ? "" : $"\nThe read function threw: {inner.Message}"), inner)
        {
            Status = status;
            Diagnostics = diagnostics ?? Array.Empty<Diagnostic>();
        }
    }

    /// <summary>A mistake or a warning, with its place.</summary>
    public sealed class Diagnostic
    {
        private readonly string full;

        /// <summary>False for a warning.</summary>
        public bool IsError { get; }

        /// <summary>The file's path.</summary>
        public string File { get; }

        /// <summary>From 1.</summary>
        public int Line { get; }

        /// <summary>In characters, from 1.</summary>
        public int Column { get; }

        /// <summary>The cause.</summary>
        public string Message { get; }

        /// <summary>The fix, or empty.</summary>
        public string Help { get; }

        internal Diagnostic(in RiposteDiagnostic it)
        {
            (IsError, Line, Column) = (it.is_error, (int)it.line, (int)it.column);
            (File, Message, Help, full) = (Text.Copy(it.file), Text.Copy(it.message), Text.Copy(it.help), Text.Copy(it.full));
        }

        /// <summary>All of it, for a log.</summary>
        public override string ToString() => full;
    }
}
