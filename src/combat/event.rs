//! The events that a step reports, each declared once.

use serde::{Deserialize, Serialize};

use super::{FighterId, Refusal};
use crate::{Name, Names, hash};

/// Something that happened to a fighter, or that it did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// The world frame, from 0.
    pub frame: u64,
    /// The fighter concerned. For a contact, the defender.
    pub who: FighterId,
    /// What happened.
    pub kind: EventKind,
    /// How many of this frame's events concerned `who` before this one.
    nth: u32,
}

/// Tells an event from every other, and is the same when its frame is simulated again after a rollback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventKey(pub u64);

impl Event {
    /// Keep the keys of the events that you have shown, and a replayed frame makes no second spark.
    pub fn key(&self) -> EventKey {
        let place = hash::mix(hash::mix(self.frame, self.who.to_bits()), self.nth.into());
        let mut key = hash::mix_text(place, self.kind.name());
        self.kind.visit_fields(|_, field| match field {
            EventField::Fighter(id) => key = hash::mix(key, id.map_or(0, FighterId::to_bits)),
            EventField::Name(name) => key = hash::mix(key, name.digest()),
            EventField::Word(word) => key = hash::mix_text(key, word),
            EventField::Flag(flag) => key = hash::mix(key, flag.into()),
            // A hit that does other damage when it is played again is still the same hit.
            EventField::Names(_) | EventField::Amount(_) | EventField::Whole(_) => {}
        });
        EventKey(key)
    }
}

/// The facts of one contact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    /// The attacker. A trap has none.
    pub by: Option<FighterId>,
    /// The move.
    pub name: Name,
    /// The damage after resistance.
    pub damage: f32,
    /// The defender's combo count after it.
    pub combo: f32,
}

/// The value of one of an event's fields.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum EventField {
    Fighter(Option<FighterId>),
    Name(Name),
    /// One of our own names, such as a reason.
    Word(&'static str),
    Names(Names),
    Amount(f32),
    Whole(u32),
    Flag(bool),
}

/// Declares each event once: its doc, its name, its variant, and its fields as JSON, tests and the reference have them.
macro_rules! events {
    ($(
        #[doc = $doc:literal]
        $name:literal $variant:ident $({ $($field:ident: $type:ty),* })? $(($inner:ident: $inner_type:ty))?
        [$($key:literal $kind:ident($value:expr)),*];
    )*) => {
        /// The kinds of event. In each, `name` is the name of the move, signal or action.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum EventKind {
            $(#[doc = $doc] $variant $({ $($field: $type),* })? $(($inner_type))?,)*
        }

        /// An [`EventKind`] without its fields. It is closed, so a new event is a compile error in each `match` on it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum EventType {
            $(#[doc = $doc] $variant,)*
        }

        impl EventType {
            /// The one that tests and JSON call by that name.
            pub fn named(name: &str) -> Option<EventType> {
                match name {
                    $($name => Some(EventType::$variant),)*
                    _ => None,
                }
            }
        }

        impl From<&EventKind> for EventType {
            fn from(kind: &EventKind) -> EventType {
                match kind {
                    $(EventKind::$variant { .. } => EventType::$variant,)*
                }
            }
        }

        impl EventKind {
            /// Each kind's name, its fields besides `frame` and `event`, and its doc.
            pub(crate) const DECLARED: &[(&str, &[&str], &str)] = &[$(($name, &["who", $($key),*], $doc.trim_ascii())),*];

            /// Its name in tests and JSON, such as `move_began`.
            pub fn name(&self) -> &'static str {
                match self {
                    $(EventKind::$variant { .. } => $name,)*
                }
            }

            /// Visits its fields besides `who`, each with its name in tests and JSON.
            #[doc(hidden)]
            #[inline]
            pub fn visit_fields(self, mut visit: impl FnMut(&'static str, EventField)) {
                match self {
                    $(EventKind::$variant $({ $($field),* })? $(($inner))? => {
                        $(visit($key, EventField::$kind($value));)*
                    })*
                }
            }
        }
    };
}

const COUNTER_STATE: u32 = 2;
const BLOCK_STATE: u32 = 8;
const PARRY_STATE: u32 = 9;

events! {
    /// A move began.
    "move_began" MoveBegan { name: Name, cues: Names } ["move" Name(name), "cues" Names(cues)];
    /// A hit of a move reached its first active frame.
    "move_occurred" MoveOccurred { name: Name, cues: Names } ["move" Name(name), "cues" Names(cues)];
    /// A move ended, as every move that begins does once. Chaining is no interruption; a cancel is.
    "move_ended" MoveEnded { name: Name, cues: Names, interrupted: bool }
        ["move" Name(name), "cues" Names(cues), "interrupted" Flag(interrupted)];
    /// A contact met the body of `who`.
    "hit" Hit(blow: Blow)
        ["by" Fighter(blow.by), "move" Name(blow.name), "damage" Amount(blow.damage), "combo" Amount(blow.combo)];
    /// A contact met an isolated hurtbox.
    "blocked" Blocked { blow: Blow, hurtbox: Name }
        ["by" Fighter(blow.by), "move" Name(blow.name), "damage" Amount(blow.damage), "combo" Amount(blow.combo),
         "hurtbox" Name(hurtbox), "item_state" Whole(BLOCK_STATE)];
    /// A contact came within the parry window.
    "parried" Parried(blow: Blow)
        ["by" Fighter(blow.by), "move" Name(blow.name), "damage" Amount(blow.damage), "combo" Amount(blow.combo),
         "item_state" Whole(PARRY_STATE)];
    /// The counter ability started. `substate` packs the attacker's item, its move and the counter's move.
    "countered" Countered { target: FighterId, name: Name, substate: u32 }
        ["target" Fighter(Some(target)), "move" Name(name), "item_state" Whole(COUNTER_STATE), "substate" Whole(substate)];
    /// The `counter` leaf or button was refused.
    "counter_refused" CounterRefused { reason: Refusal } ["reason" Word(reason.name())];
    /// The fighter began to stand guard.
    "guard_raised" GuardRaised [];
    /// The fighter stopped standing guard.
    "guard_lowered" GuardLowered [];
    /// The fighter's parry window opened.
    "parry_began" ParryBegan [];
    /// The fighter was thrown back by one that it had struck.
    "repelled" Repelled { by: FighterId } ["by" Fighter(Some(by))];
    /// The fighter was knocked into the air.
    "launched" Launched { by: Option<FighterId> } ["by" Fighter(by)];
    /// The fighter came back to the ground.
    "landed" Landed [];
    /// The fighter's posture reached the maximum.
    "guard_broken" GuardBroken { by: Option<FighterId> } ["by" Fighter(by)];
    /// The fighter's own move gave it health.
    "healed" Healed { amount: f32 } ["amount" Amount(amount)];
    /// The fighter's health reached 0.
    "died" Died { by: Option<FighterId> } ["by" Fighter(by)];
    /// The fighter's tree or one of its rules ran an `emit`.
    "signal" Signal { name: Name } ["name" Name(name)];
    /// The fighter's tree began one of the game's declared actions.
    "action_began" ActionBegan { name: Name } ["name" Name(name)];
    /// The fighter's tree abandoned that action.
    "action_halted" ActionHalted { name: Name } ["name" Name(name)];
    /// A `set`, or the game's `hurt`, took health from the fighter. In a rule, `by` is the other fighter.
    "damaged" Damaged { by: Option<FighterId>, amount: f32 } ["by" Fighter(by), "amount" Amount(amount)];
    /// A wall or a pillar stopped a push.
    "hit_wall" HitWall { by: Option<FighterId> } ["by" Fighter(by)];
}

impl EventKind {
    /// The item state for an animator: 2 for a counter, 8 for a block and 9 for a parry.
    pub fn item_state(&self) -> Option<u32> {
        let mut state = None;
        self.visit_fields(|key, field| {
            if let ("item_state", EventField::Whole(number)) = (key, field) {
                state = Some(number);
            }
        });
        state
    }

    /// The fighter at the other end: whoever did it, or a counter's target.
    pub fn other(&self) -> Option<FighterId> {
        let mut other = None;
        self.visit_fields(|_, field| {
            if let EventField::Fighter(id) = field {
                other = id;
            }
        });
        other
    }

    /// The contact, if this is a hit, a block or a parry.
    pub fn blow(&self) -> Option<Blow> {
        match *self {
            EventKind::Hit(blow) | EventKind::Blocked { blow, .. } | EventKind::Parried(blow) => Some(blow),
            _ => None,
        }
    }
}

/// The events of the frame being stepped.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log(pub Vec<(FighterId, EventKind)>);

impl Log {
    pub fn push(&mut self, who: FighterId, kind: EventKind) {
        self.0.push((who, kind));
    }

    /// Moves them to `events`. `counts` holds a 0 for each fighter slot, before and after.
    pub fn publish(&mut self, frame: u64, counts: &mut [u32], events: &mut Vec<Event>) {
        for &(who, kind) in &self.0 {
            events.push(Event { frame, who, kind, nth: counts[who.slot()] });
            counts[who.slot()] += 1;
        }
        self.0.drain(..).for_each(|(who, _)| counts[who.slot()] = 0);
    }
}
