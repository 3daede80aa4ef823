#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Riposte
{
    /// <summary>Loaded moves, characters and trees. It never changes, so any number of worlds and threads may share it.</summary>
    public sealed unsafe class Content : Handle
    {
        private static readonly Native.riposte_content_load_read_delegate ReadCallback = Read;

        private Content(RiposteContent* pointer, Diagnostic[] warnings) : base(pointer) => Warnings = warnings;

        internal RiposteContent* Raw => (RiposteContent*)Pointer;

        /// <summary>What loads, but cannot do what it seems to.</summary>
        public IReadOnlyList<Diagnostic> Warnings { get; }

        /// <summary>A hash of what the content means. Two peers must have the same.</summary>
        public ulong Fingerprint
        {
            get
            {
                ulong answer;
                Check(Native.riposte_content_fingerprint(Raw, &answer), this);
                return answer;
            }
        }

        /// <summary>
        /// Loads a YAML file and its includes: from the disk, or through <paramref name="read"/>, which answers null for a
        /// file that is not there.
        /// </summary>
        public static Content Load(string path, Func<string, byte[]?>? read = null)
        {
            if (Native.riposte_version() != Native.RIPOSTE_VERSION) throw new NotSupportedException("riposte_c is of another version");
            var files = new Files(read);
            var user = GCHandle.Alloc(files);
            RiposteContent* content = null;
            RiposteDiagnostics* diagnostics = null;
            try
            {
                fixed (byte* name = Text.Terminated(path))
                {
                    var callback = read == null ? null! : ReadCallback;
                    var status = Native.riposte_content_load(name, callback, (void*)GCHandle.ToIntPtr(user), &content, &diagnostics);
                    return status == RiposteStatus.Ok
                        ? new Content(content, Describe(diagnostics))
                        : throw new RiposteException(status, Describe(diagnostics), files.Thrown);
                }
            }
            finally
            {
                Native.riposte_diagnostics_free(diagnostics);
                files.Keep(null);
                user.Free();
            }
        }

        /// <summary>The names of its characters, sorted.</summary>
        public string[] Characters()
        {
            RiposteText* items;
            nuint count;
            Check(Native.riposte_content_characters(Raw, &items, &count), this);
            var names = new string[count];
            for (var i = 0; i < names.Length; i++) names[i] = Text.Name(items[i]);
            GC.KeepAlive(this);
            return names;
        }

        /// <summary>The frame data of every hit of every move, by name.</summary>
        public FrameData[] FrameData()
        {
            RiposteFrameData* items;
            nuint count;
            Check(Native.riposte_content_frame_data(Raw, &items, &count), this);
            var rows = new FrameData[count];
            for (var i = 0; i < rows.Length; i++) rows[i] = new FrameData(items + i);
            GC.KeepAlive(this);
            return rows;
        }

        /// <summary>The <c>data</c> of a move, as JSON.</summary>
        public string MoveData(string name)
        {
            RiposteText json;
            return Copied(Native.riposte_content_move_data(Raw, Text.Name(name), &json), &json);
        }

        /// <summary>The <c>data</c> of a character, as JSON.</summary>
        public string CharacterData(string name)
        {
            RiposteText json;
            return Copied(Native.riposte_content_character_data(Raw, Text.Name(name), &json), &json);
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            Native.riposte_content_free((RiposteContent*)handle);
            return true;
        }

        private static Diagnostic[] Describe(RiposteDiagnostics* diagnostics)
        {
            RiposteDiagnostic* items = null;
            nuint count = 0;
            if (diagnostics != null) Check(Native.riposte_diagnostics_items(diagnostics, &items, &count), null);
            var all = new Diagnostic[count];
            for (var i = 0; i < all.Length; i++) all[i] = new Diagnostic(items[i]);
            return all;
        }

        /// <summary>No exception may cross into the library, so one is kept for later.</summary>
        [MonoPInvokeCallback(typeof(Native.riposte_content_load_read_delegate))]
        private static bool Read(void* user, byte* path, byte** bytes, nuint* length)
        {
            var files = (Files)GCHandle.FromIntPtr((IntPtr)user).Target;
            try
            {
                var found = files.Read?.Invoke(Marshal.PtrToStringUTF8((IntPtr)path));
                *bytes = files.Keep(found);
                *length = (nuint)(found?.Length ?? 0);
                return found != null;
            }
            catch (Exception thrown)
            {
                files.Thrown ??= thrown;
                return false;
            }
        }

        private string Copied(RiposteStatus status, RiposteText* text)
        {
            Check(status, this);
            var copy = Text.Copy(*text);
            GC.KeepAlive(this);
            return copy;
        }

        private sealed class Files
        {
            private GCHandle pinned;

            public Files(Func<string, byte[]?>? read) => Read = read;

            public Func<string, byte[]?>? Read { get; }

            public Exception? Thrown { get; set; }

            /// <summary>Pins these bytes in place of the last.</summary>
            public byte* Keep(byte[]? bytes)
            {
                if (pinned.IsAllocated) pinned.Free();
                if (bytes == null) return null;
                pinned = GCHandle.Alloc(bytes, GCHandleType.Pinned);
                return (byte*)pinned.AddrOfPinnedObject();
            }
        }

        /// <summary>IL2CPP knows a callback by an attribute of this name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => _ = type;
        }
    }
}
