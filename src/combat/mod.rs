//! Fighters, moves, guards, the counter ability and contacts. Knows nothing of trees.

mod actor;
mod contact;
mod counter;
mod event;
mod fighter;
mod guard;
mod input;
mod moves;
mod perception;
mod space;
mod state;

pub use contact::find::{Contact, ContactRefusal, Weapon};
pub use contact::projectile::ProjectileId;
pub use counter::{CastAnswer, Refusal};
pub use event::{Blow, Event, EventKey, EventKind};
pub use fighter::identity::FighterId;
pub(crate) use fighter::identity::Side;
pub use input::{Button, Command};
pub use moves::Phase;
pub use space::movement::Pose;

pub(crate) use actor::Actor;
pub(crate) use contact::find::{HitListEntry, PendingContact};
pub(crate) use contact::projectile::Projectile;
pub(crate) use counter::Arming;
pub(crate) use event::{EventField, Log};
pub(crate) use fighter::action::{Action, Activity, Denied, Ending, Request};
pub(crate) use fighter::amount::Amount;
pub(crate) use fighter::character::{
    Character, CharacterId, ComboRule, CounterRule, Hurtbox, MAX_REACTION, ParryRule, PostureRule, RepelRule,
};
pub(crate) use fighter::{Fighter, LastStrike, Life, Outcome, RecentContacts};
pub(crate) use guard::Stance;
pub(crate) use input::{Aim, InputBuffer};
pub(crate) use moves::{ActiveMove, Hitbox, Kind, Move, MoveId, Sweep, TimeSpan};
pub(crate) use perception::threat::Threat;
pub(crate) use perception::{Observed, Perception};
pub(crate) use space::geometry::{Arc, Body, degrees, flat, heading, upright};
pub(crate) use space::steering::{Course, Walking};
pub(crate) use state::{CombatState, Rules, Scratch};
