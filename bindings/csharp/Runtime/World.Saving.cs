#nullable enable
using System;

namespace Riposte
{
    // Snapshots, reloads, and looking into a running game.
    public sealed unsafe partial class World
    {
        private readonly Buffer<FighterId> ended = new Buffer<FighterId>();

        /// <summary>Saves the world, between steps.</summary>
        public Snapshot Snapshot()
        {
            RiposteSnapshot* snapshot;
            Check(Native.riposte_snapshot_new(Raw, &snapshot), this);
            return new Snapshot(snapshot);
        }

        /// <summary>Saves the world over an older snapshot, with no allocation.</summary>
        public void Save(Snapshot snapshot) => Check(Native.riposte_world_save(Raw, snapshot.Raw), this, snapshot);

        /// <summary>Puts the world back as it was saved. Answers the fighters that this took away, whose ids you should forget.</summary>
        public Span<FighterId> Restore(Snapshot snapshot)
        {
            Check(Native.riposte_world_restore(Raw, snapshot.Raw), this, snapshot);
            judged.Clear();
            ulong* items;
            nuint count;
            Check(Native.riposte_world_ended_by_restore(Raw, &items, &count), this);
            var all = ended.Refill(count);
            for (var i = 0; i < all.Length; i++) all[i] = new FighterId(items[i]);
            GC.KeepAlive(this);
            return all;
        }

        /// <summary>Runs other content from the next step on.</summary>
        public void Reload(Content content) => Check(Native.riposte_world_reload(Raw, content.Raw), this, content);

        /// <summary>Starts or stops keeping what the fighter's tree does, for <see cref="Why"/>.</summary>
        public void Watch(FighterId who, bool isOn = true) => Check(Native.riposte_world_watch(Raw, who.Bits, isOn), this);

        /// <summary>What a watched fighter's tree did on its latest tick, as lines or as JSON.</summary>
        public string Why(FighterId who, bool asJson = false)
        {
            RiposteText text;
            Check(Native.riposte_world_why(Raw, who.Bits, asJson, &text), this);
            var copy = Text.Copy(text);
            GC.KeepAlive(this);
            return copy;
        }

        /// <summary>From now on, keeps the last so many seconds of the game. 0 stops that.</summary>
        public void Record(double seconds) => Check(Native.riposte_world_record(Raw, seconds), this);

        /// <summary>What has been kept, as a file for <c>riposte run --replay</c>.</summary>
        public byte[] Recording()
        {
            byte* bytes;
            nuint count;
            Check(Native.riposte_world_recording(Raw, &bytes, &count), this);
            return Copy(bytes, count);
        }
    }
}
