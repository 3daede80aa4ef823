#nullable enable
using System;
using System.Collections.Concurrent;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;

namespace Riposte
{
    /// <summary>Carries text and vectors across. A name is converted once, so a steady frame allocates nothing.</summary>
    internal static unsafe class Text
    {
        private static readonly ConcurrentDictionary<long, string> Strings = new ConcurrentDictionary<long, string>();
        private static readonly ConcurrentDictionary<string, IntPtr> Pointers = new ConcurrentDictionary<string, IntPtr>();

        public static string Copy(RiposteText text) => Encoding.UTF8.GetString(text.data, (int)text.length);

        /// <summary>The library keeps a name at one address for good.</summary>
        public static string Name(RiposteText text)
        {
            if (text.length == 0) return "";
            // One word of the library's may be the start of another, so the length counts too.
            return Strings.TryGetValue((long)text.data, out var known) && Encoding.UTF8.GetByteCount(known) == (int)text.length
                ? known
                : Strings[(long)text.data] = Copy(text);
        }

        public static byte* Name(string? name) =>
            name == null ? null : (byte*)Pointers.GetOrAdd(name, it => Marshal.StringToCoTaskMemUTF8(WithoutNul(it)));

        /// <summary>For text that is no name, and so is not kept.</summary>
        public static byte[] Terminated(string text) => Encoding.UTF8.GetBytes(WithoutNul(text) + "\0");

        public static Vector3 Vector(float* numbers) => new Vector3(numbers[0], numbers[1], numbers[2]);

        public static void Put(float* numbers, Vector3 vector) => (numbers[0], numbers[1], numbers[2]) = (vector.X, vector.Y, vector.Z);

        private static string WithoutNul(string text) =>
            text.IndexOf('\0') < 0 ? text : throw new ArgumentException("a name or a path cannot hold the character NUL");
    }

    /// <summary>An array that is filled again and again, and grows only when it has to.</summary>
    internal sealed class Buffer<T>
    {
        private T[] items = new T[16];
        private int count;

        public Span<T> Items => items.AsSpan(0, count);

        public Buffer<T> Clear()
        {
            count = 0;
            return this;
        }

        /// <summary>Adds so many items, for the caller to fill.</summary>
        public Memory<T> Extend(int more)
        {
            if (count + more > items.Length) Array.Resize(ref items, 2 * (count + more));
            count += more;
            return items.AsMemory(count - more, more);
        }

        public Span<T> Refill(nuint length) => Clear().Extend((int)length).Span;
    }
}
