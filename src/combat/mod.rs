//! Fighters, moves, guards, the counter ability and contacts. Knows nothing of trees.

mod actor;
mod command;
mod contact;
mod counter;
mod event;
mod fighter;
mod frame;
mod guard;
mod input;
mod intent;
mod moves;
mod perception;
mod repel;
mod scratch;
mod space;
mod state;
mod tables;

pub(crate) use actor::Actor;
pub use command::{Button, Command};
pub(crate) use contact::pending::{HitListEntry, PendingContact};
pub(crate) use contact::projectile::Projectile;
pub use contact::projectile::ProjectileId;
pub use contact::reported::{Contact, ContactRefusal, Weapon};
pub use event::{Blow, Event, EventField, EventKey, EventKind, EventType};
pub(crate) use fighter::action::{Action, Activity, Denied, Request};
pub(crate) use fighter::amount::Amount;
pub(crate) use fighter::arming::Arming;
pub use fighter::arming::{CastAnswer, Refusal};
pub(crate) use fighter::character::{
    Character, CharacterId, ComboDef, CounterDef, Hurtbox, MAX_REACTION, ParryDef, PostureDef, RepelDef,
};
pub use fighter::identity::FighterId;
pub(crate) use fighter::identity::Side;
pub(crate) use fighter::stance::Stance;
pub(crate) use fighter::state::{Fighter, LastStrike, Life, Outcome, RecentContacts};
pub(crate) use input::{Aim, InputBuffer};
pub(crate) use moves::active::ActiveMove;
pub(crate) use moves::hit::{Effects, Hit, HitKind};
pub(crate) use moves::hitbox::{Hitbox, Sweep};
pub use moves::span::Phase;
pub(crate) use moves::span::TimeSpan;
pub(crate) use moves::{Move, MoveId};
pub(crate) use perception::{Observed, Perception, Threat};
pub(crate) use scratch::Scratch;
pub(crate) use space::geometry::{Arc, Body, degrees, flat, heading, upright};
pub use space::movement::Pose;
pub(crate) use space::steering::Course;
pub(crate) use space::walking::Walking;
pub(crate) use state::CombatState;
pub(crate) use tables::Tables;
