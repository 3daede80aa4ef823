#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Riposte
{
    /// <summary>
    /// Fighters, stepped at 60 Hz. One thread may use it at a time. A span that a call answers is filled again by the next
    /// call of the same kind.
    /// </summary>
    public sealed unsafe partial class World : Handle
    {
        private readonly Buffer<RipostePose> rawPoses = new Buffer<RipostePose>();
        private readonly Buffer<Refusal> refusals = new Buffer<Refusal>();
        private readonly Buffer<JudgedContact> judged = new Buffer<JudgedContact>();
        private readonly Buffer<string> tags = new Buffer<string>();

        /// <summary>An empty world at frame 0. The same content, seed and calls always give the same fight.</summary>
        public World(Content content, ulong seed = 0) : base(Make(content, seed)) { }

        private RiposteWorld* Raw => (RiposteWorld*)Pointer;

        /// <summary>Plays one frame.</summary>
        public void Step(ReadOnlySpan<Input> inputs = default)
        {
            fixed (Input* first = &MemoryMarshal.GetReference(inputs)) Check(Native.riposte_world_step(Raw, (RiposteInput*)first, (nuint)inputs.Length), this);
        }

        /// <summary>Plays the frames that have become whole, at any frame rate. Answers the seconds that a stall has dropped.</summary>
        public double Advance(double seconds, ReadOnlySpan<Input> inputs = default)
        {
            double dropped;
            fixed (Input* first = &MemoryMarshal.GetReference(inputs)) Check(Native.riposte_world_advance(Raw, seconds, (RiposteInput*)first, (nuint)inputs.Length, &dropped), this);
            return dropped;
        }

        /// <summary><see cref="Advance"/> for a game that plays the frames itself. Answers how many are due.</summary>
        public int Pace(double seconds, ReadOnlySpan<Input> inputs = default)
        {
            uint frames;
            fixed (Input* first = &MemoryMarshal.GetReference(inputs)) Check(Native.riposte_world_pace(Raw, seconds, (RiposteInput*)first, (nuint)inputs.Length, &frames, null), this);
            return (int)frames;
        }

        /// <summary>The first half of a step. Then read each fighter's wish, run your physics, and resolve.</summary>
        public void Decide(ReadOnlySpan<Input> inputs = default)
        {
            fixed (Input* first = &MemoryMarshal.GetReference(inputs)) Check(Native.riposte_world_decide(Raw, (RiposteInput*)first, (nuint)inputs.Length), this);
        }

        /// <summary>The second half of a step. Answers the contacts that cannot be; the rest are applied.</summary>
        public Span<Refusal> Resolve(Owns owns = Owns.Nothing, ReadOnlySpan<Pose> poses = default, ReadOnlySpan<Contact> contacts = default) =>
            SecondHalf(owns, poses, contacts, applies: true);

        /// <summary><see cref="Resolve"/> up to where contacts are applied. Then change <see cref="Contacts"/>, and call <see cref="Apply"/>.</summary>
        public Span<Refusal> Judge(Owns owns = Owns.Nothing, ReadOnlySpan<Pose> poses = default, ReadOnlySpan<Contact> contacts = default) =>
            SecondHalf(owns, poses, contacts, applies: false);

        /// <summary>The contacts that wait between <see cref="Judge"/> and <see cref="Apply"/>. Change them in place.</summary>
        public Span<JudgedContact> Contacts() => judged.Items;

        /// <summary>Applies those contacts as they now are, and ends the step.</summary>
        public void Apply()
        {
            RiposteJudgedContact* items;
            nuint count;
            Check(Native.riposte_world_contacts(Raw, &items, &count), this);
            for (var i = 0; i < (int)count; i++) judged.Items[i].WriteTo(items + i);
            Check(Native.riposte_world_apply(Raw), this);
            judged.Clear();
        }

        /// <summary>Throws if a step would refuse the input.</summary>
        public void CheckInput(Input input) => Check(Native.riposte_world_check_input(Raw, (RiposteInput*)&input), this);

        /// <summary>Throws if a resolve would refuse the pose.</summary>
        public void CheckPose(Pose pose)
        {
            var raw = pose.ToRaw();
            Check(Native.riposte_world_check_pose(Raw, &raw), this);
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            Native.riposte_world_free((RiposteWorld*)handle);
            return true;
        }

        private static RiposteWorld* Make(Content content, ulong seed)
        {
            RiposteWorld* world;
            Check(Native.riposte_world_new(content.Raw, seed, &world), content);
            return world;
        }

        private static Memory<string> Names(Buffer<string> pool, RiposteText* items, nuint count)
        {
            var names = pool.Extend((int)count);
            for (var i = 0; i < names.Length; i++) names.Span[i] = Text.Name(items[i]);
            return names;
        }

        private Span<Refusal> SecondHalf(Owns owns, ReadOnlySpan<Pose> poses, ReadOnlySpan<Contact> contacts, bool applies)
        {
            var raw = rawPoses.Refill((nuint)poses.Length);
            // Debian's Mono can neither index a ReadOnlySpan nor pin one, so we go through MemoryMarshal, and return plain spans.
            fixed (Pose* given = &MemoryMarshal.GetReference(poses))
            {
                for (var i = 0; i < raw.Length; i++) raw[i] = given[i].ToRaw();
            }
            fixed (RipostePose* pose = raw)
            fixed (Contact* contact = &MemoryMarshal.GetReference(contacts))
            {
                var (poseCount, contactCount) = ((nuint)raw.Length, (nuint)contacts.Length);
                Check(applies
                    ? Native.riposte_world_resolve(Raw, (uint)owns, pose, poseCount, (RiposteContact*)contact, contactCount)
                    : Native.riposte_world_judge(Raw, (uint)owns, pose, poseCount, (RiposteContact*)contact, contactCount), this);
            }
            RiposteJudgedContact* waiting;
            RiposteRefusal* refused;
            nuint count;
            Check(Native.riposte_world_contacts(Raw, &waiting, &count), this);
            var copies = judged.Refill(count);
            tags.Clear();
            for (var i = 0; i < copies.Length; i++) copies[i] = new JudgedContact(waiting + i, Names(tags, waiting[i].tags, waiting[i].tag_count));
            Check(Native.riposte_world_refusals(Raw, &refused, &count), this);
            var all = refusals.Refill(count);
            for (var i = 0; i < all.Length; i++) all[i] = new Refusal(refused + i);
            GC.KeepAlive(this);
            return all;
        }
    }

    /// <summary>The jobs of a step that the game does. The world does the rest.</summary>
    [Flags]
    public enum Owns : uint
    {
        /// <summary>Neither.</summary>
        Nothing = 0,

        /// <summary>It moves the bodies, and gives poses.</summary>
        Movement = Native.RIPOSTE_OWNS_MOVEMENT,

        /// <summary>It detects hits, and gives contacts.</summary>
        Hits = Native.RIPOSTE_OWNS_HITS,
    }
}
