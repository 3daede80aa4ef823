//! Snapshot format 2. The names, units and codes here are the format: add to them, and never change one.
//!
//! A fighter's id is its `to_bits`, and 0 is nobody. A [`Time`] is in thirds of a microsecond, and is on the fighter's
//! own clock unless it says otherwise. Health, posture and combo counts are in thirds of a millionth.
//! A direction is world `[x, z]`. A code is an index into one of the tables below.

use serde::{Deserialize, Serialize};

use super::value::{Unsummed, Value, key, records, scramble};
use crate::combat::{Button, CastAnswer, Detail, Origin, Outcome, Phase, Refusal, Trigger};
use crate::{Name, Names, Time};

pub(super) const OUTCOMES: [Option<Outcome>; 5] =
    [None, Some(Outcome::Missed), Some(Outcome::Blocked), Some(Outcome::Hit), Some(Outcome::Parried)];
pub(super) const PHASES: [Phase; 3] = [Phase::Windup, Phase::Active, Phase::Recovery];
pub(super) const BUTTONS: [Button; 4] = [Button::Attack, Button::Block, Button::Parry, Button::Counter];
pub(super) const CAST_ANSWERS: [Option<CastAnswer>; 4] =
    [None, Some(CastAnswer::Attacker), Some(CastAnswer::Obstacle), Some(CastAnswer::Nothing)];
pub(super) const ORIGINS: [Origin; 3] = [Origin::Chosen, Origin::Forced, Origin::Stun];
/// The details besides vars, which go by name.
pub(super) const DETAILS: [Detail; 7] = [
    Detail::Facing,
    Detail::MoveFrame,
    Detail::Launched,
    Detail::GuardBroken,
    Detail::Forced,
    Detail::MaxHealth,
    Detail::Opening,
];
pub(super) const TRIGGERS: [Trigger; 7] = [
    Trigger::Tick,
    Trigger::Striking,
    Trigger::Struck,
    Trigger::Dealt,
    Trigger::Landed,
    Trigger::GuardBroken,
    Trigger::HitWall,
];
/// Why a counter is not armed.
pub(super) const DISARMED: [Refusal; 5] = [
    Refusal::NotArmed,
    Refusal::NotMelee,
    Refusal::AttackerNotAttacking,
    Refusal::DefenderWasAttacking,
    Refusal::Cancelled,
];

/// The code of a value. One that the table lacks gets a code that no reader takes.
#[inline(always)]
pub(super) fn code<T: PartialEq>(table: &[T], value: T) -> u8 {
    table.iter().position(|it| *it == value).map_or(u8::MAX, |index| index as u8)
}

/// A record that can stand in a snapshot's body.
pub(super) trait Row: Value + Into<Record> {
    /// A hash of its name.
    const KEY: u64;
}

macro_rules! rows {
    ($($name:ident)*) => {
        /// A snapshot is a run of these, in the order of this list. Those from `Var` to `Move` belong to the `Fighter`
        /// before them, a `Seen` to the `Past` before it, and a `SeenDetail` or a `Threat` to the `Seen` before it.
        #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
        // Records pass by one at a time and are never collected, so a box would only cost an allocation.
        #[allow(clippy::large_enum_variant)]
        pub(super) enum Record {
            $($name($name),)*
        }

        $(impl From<$name> for Record {
            fn from(record: $name) -> Record {
                Record::$name(record)
            }
        }

        impl Row for $name {
            const KEY: u64 = key(stringify!($name));
        })*
    };
}

rows! {
    World Walls Pillar Pending Vacant Fighter Var Route ClosedInRule Isolated Controls ButtonState Mind Token Mark Action Move
    FreeSlot Projectile Struck Passed Strike Past Seen SeenDetail Threat Queued
}

records! {
    World {
        /// Of the content with which it was saved.
        fingerprint: Unsummed<u64>,
        seed: u64,
        frame: u64,
        longest_reaction: u32,
        simulates_actions: bool,
        /// What `advance` has left over, in thirds of a nanosecond.
        leftover: Unsummed<u32>,
    }

    /// One of the two is given.
    Walls {
        size: Option<[f32; 2]>,
        radius: f32,
    }

    Pillar {
        at: [f32; 3],
        radius: f32,
    }

    /// An event of a despawn, a reload or the game's `hurt`, which the next step reports.
    Pending {
        who: u64,
        /// `move_ended`, `guard_lowered`, `action_halted`, `signal` or `damaged`.
        event: Name,
        amount: f32,
        by: u64,
        name: Name,
        cues: Unsummed<Names>,
    }

    /// Stands in place of a `Fighter`, in a slot whose fighter has been despawned.
    Vacant {
        id: u64,
        /// For the message, if the content has no character at all.
        character: Unsummed<Name>,
    }

    /// There is one of these or a `Vacant` for each slot, in order.
    Fighter {
        id: u64,
        character: Name,
        team: Option<Name>,
        is_dead: bool,
        /// Input drives it, even if its character has a tree.
        is_player: bool,
        /// The tree that an encounter gave it.
        tree: Option<Name>,

        clock: Time,
        /// What a world frame adds to the clock.
        rate: Time,
        /// World frames.
        hitstop: u32,

        position: [f32; 3],
        facing: [f32; 2],
        previous_position: [f32; 3],
        previous_facing: Unsummed<[f32; 2]>,
        upward_speed: f32,
        is_airborne: bool,
        is_launched: bool,
        pending_push: [f32; 2],
        /// Whether a contact or a repel is among those pushes, and then whose.
        pushed_by: Unsummed<Option<u64>>,
        /// With none, it is where the fighter stands.
        home: Unsummed<Option<[f32; 3]>>,
        /// It has not been through a frame yet.
        is_new: Unsummed<bool>,
        /// By hit-stop, in the last frame.
        was_held: Unsummed<bool>,
        /// It has a target only when the game chooses one.
        finds_no_targets: bool,
        puppet: Option<Puppet>,
        /// It may overlap others.
        is_unsettled: bool,
        /// Of its body. If the content gives it a larger one, it may overlap others.
        radius: Unsummed<f32>,
        walking: Option<Walking>,
        /// These five are given only where a `set` has made them differ from its character's.
        max_health: Option<i64>,
        speed: Option<f32>,
        turn_speed: Option<f32>,
        gravity: Option<f32>,
        reaction: Option<u32>,

        health: i64,
        posture: i64,
        posture_damaged_at: Time,
        combo: i64,
        blocks: u32,
        parries: u32,
        calm_since: Time,
        hitstun_left: Time,
        blockstun_left: Time,
        guard_break_left: Time,

        /// The serial of its latest move.
        moves_begun: u32,
        /// The serial of its latest move that was not interrupted.
        move_completed: u32,
        /// In [`OUTCOMES`].
        outcome: u8,

        hurtbox: Option<Name>,
        is_guarding: bool,
        hides_body: bool,
        counts_hits: bool,
        parry_opened: Option<Time>,
        parries_begun: u32,
        parry_caught: u32,
        armed: Option<Armed>,
        /// In [`DISARMED`].
        disarmed: u8,

        just_blocked_with: Option<Name>,
        just_parried: bool,
        just_hurt: bool,
        last_strike: Option<LastStrike>,
        chosen_target: u64,
    }

    /// What the game has last reported.
    Puppet {
        is_grounded: bool,
        guard: Option<Name>,
        is_parrying: bool,
        is_invulnerable: bool,
        /// World frames for which its attack has been held past its end.
        overdue: u8,
    }

    /// The game's path.
    Route {
        goal: [f32; 3],
        corner: [f32; 3],
        /// Metres from the one to the other.
        rest: f32,
    }

    Armed {
        against: u64,
        at: Time,
        substate: u32,
        /// In [`CAST_ANSWERS`].
        answer: u8,
    }

    LastStrike {
        by: u64,
        serial: u32,
        hit: u8,
        is_melee: bool,
        at: Time,
    }

    Walking {
        from: [f32; 2],
        /// Radians to the right.
        detour: f32,
        veer: f32,
        /// 1 for the right, and -1 for the left.
        hand: f32,
        crowded_out: Time,
        /// From its target.
        ring_place: Option<[f32; 2]>,
    }

    /// In name order.
    Var {
        name: Name,
        value: f64,
        is_flag: bool,
        /// How long a meter has yet to wait before it regains.
        rest_left: Time,
    }

    /// A `once` or a `cooldown` in a rule. It applies only to a rule of the same shape in the same place.
    ClosedInRule {
        /// With none, the rule is the character's.
        of_move: Option<Name>,
        /// In [`TRIGGERS`].
        trigger: u8,
        item: u32,
        shape: Unsummed<u64>,
        node: u32,
        until: u64,
    }

    /// A hurtbox that was isolated at some time in the fighter's last tick.
    Isolated {
        hurtbox: Name,
    }

    /// Of a fighter that no tree drives.
    Controls {
        walk: [f32; 2],
        face: Option<[f32; 2]>,
        faces_target: bool,
        play: Option<Name>,
        played_at: Time,
        /// What the block button raises, if not the first hurtbox.
        hurtbox: Option<Name>,
        rolls: u64,
    }

    /// A button that is held, or whose press is buffered.
    ButtonState {
        /// In [`BUTTONS`].
        button: u8,
        is_held: bool,
        pressed_at: Option<Time>,
    }

    /// Of a fighter that a tree drives.
    Mind {
        /// Of the tree. The `Mark`s and `Action`s that follow apply only to a tree of this shape.
        shape: Unsummed<u64>,
        rolls: u64,
        default_target: u64,
        /// Whose `melee` token it waits for, has been granted or holds.
        token_of: u64,
        waiting: Option<Waiting>,
        /// The world frame.
        granted: Option<u64>,
        held: Option<Held>,
    }

    /// The same claim on a token of another pool.
    Token {
        pool: Name,
        of: u64,
        waiting: Option<Waiting>,
        granted: Option<u64>,
        held: Option<Held>,
    }

    /// In world frames.
    Waiting {
        since: u64,
        asked: u64,
    }

    Held {
        gates: u32,
        /// The serial of a move that keeps the token after its gate has ended.
        through_move: Option<u32>,
        idle: Time,
    }

    /// The progress of one node, which goes by its place in source order. With no other field, the node has had its turn.
    Mark {
        node: u32,
        /// The node's own word.
        running: Option<u64>,
        /// The bits of an option's weight or score.
        untried: Option<u64>,
        closed_until: Option<u64>,
    }

    /// One of the game's declared actions.
    Action {
        node: u32,
        name: Name,
        /// The world frame.
        began: u64,
        succeeded: Option<bool>,
    }

    Move {
        name: Name,
        /// For `move_ended`, if the content no longer has the move.
        cues: Unsummed<Names>,
        began: Time,
        delay: Time,
        tracks: u64,
        has_occurred: bool,
        /// How many of its hits after the first have.
        later_hits_occurred: u8,
        is_counter: bool,
        /// The leaf that began it has been halted.
        is_let_go: bool,
        /// In [`ORIGINS`].
        origin: u8,
        /// How many moves before it have led to it by `followed_by`.
        follows: u32,
    }

    /// The last is used first.
    FreeSlot {
        slot: u32,
    }

    Projectile {
        owner: u64,
        team: Option<Name>,
        serial: u32,
        name: Name,
        position: [f32; 3],
        direction: [f32; 2],
        /// Above its owner's feet, as it set out.
        height: f32,
        flown: f32,
        /// Radians upward.
        pitch: f32,
        /// The index of the hit that shot it.
        hit: u8,
    }

    /// A hit of a move in progress has had its one contact with this victim.
    Struck {
        by: u64,
        serial: u32,
        victim: u64,
        /// The index of the hit, or of the first of those that strike once between them.
        hit: u8,
    }

    /// A rule has made a projectile miss this victim.
    Passed {
        by: u64,
        serial: u32,
        victim: u64,
        hit: u8,
    }

    /// What the game has ordered with `strike`.
    Strike {
        by: u64,
        victim: u64,
        name: Name,
        from: [f32; 2],
        distance: f32,
    }

    /// An earlier frame, for fighters with a `reaction`. The newest comes first.
    Past {}

    /// There is one for each slot of that frame. It has no `id` if nobody living was there.
    Seen {
        id: u64,
        character: Name,
        position: [f32; 3],
        health: i64,
        posture: i64,
        combo: i64,
        doing: Option<Name>,
        /// In [`PHASES`].
        phase: u8,
        is_airborne: bool,
        in_hitstun: bool,
        is_guarding: bool,
        is_parrying: bool,
    }

    /// It is no part of the checksum, since which details are kept depends on all the content.
    SeenDetail {
        /// In [`DETAILS`].
        detail: u8,
        var: Name,
        value: f64,
    }

    /// An attack that was on course to reach that fighter.
    Threat {
        by: u64,
        serial: u32,
        name: Name,
        hit: u8,
        frames: u32,
    }

    /// An input whose frame has not come. It is no part of the checksum, since it depends on the game's frame rate.
    Queued {
        /// World time.
        at: Time,
        who: u64,
        order: Order,
    }

    /// A player's command. Buttons are in [`BUTTONS`]. With no field, it is to face the target.
    Order {
        press: Option<u8>,
        hold: Option<u8>,
        release: Option<u8>,
        play: Option<Name>,
        walk: Option<[f32; 2]>,
        face: Option<f32>,
        /// The hurtbox of a press or a hold of the block button.
        with: Option<Name>,
        report: Option<Reported>,
    }

    /// A report of a puppet. With no field, its attack has ended.
    Reported {
        position: Option<[f32; 3]>,
        facing: f32,
        is_grounded: bool,
        attack: Option<Name>,
        /// Nanoseconds.
        lands_in: Option<u64>,
        contact: u64,
        /// The empty name for none.
        guard: Option<Name>,
        is_parrying: Option<bool>,
        is_invulnerable: Option<bool>,
    }
}
