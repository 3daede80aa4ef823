//! Fighters, moves, guards, the counter ability and contacts. Knows nothing of trees.

mod action;
mod actor;
mod amount;
mod arena;
mod avoidance;
mod character;
mod contact;
mod counter;
mod crowd;
mod event;
mod fighter;
mod footwork;
mod geometry;
mod grove;
mod guard;
mod identity;
mod input;
mod motion;
mod moves;
mod picture;
mod projectile;
mod space;
mod steering;
mod target;
mod threat;
mod verdict;
mod wish;
mod yards;

pub use contact::{Contact, ContactRefusal, Weapon};
pub use counter::{CastAnswer, Refusal};
pub use event::{Blow, Event, EventKey, EventKind};
pub use identity::FighterId;
pub(crate) use identity::Side;
pub use input::{Button, Command};
pub use motion::Pose;
pub use moves::Phase;
pub use projectile::ProjectileId;

pub(crate) use action::{Action, Activity, Denied, Ending, Request};
pub(crate) use actor::Actor;
pub(crate) use amount::Amount;
pub(crate) use arena::{Arena, Rules, Scratch};
pub(crate) use character::{
    Character, CharacterId, ComboRule, CounterRule, Hurtbox, MAX_REACTION, ParryRule, PostureRule, RepelRule,
};
pub(crate) use contact::{Struck, Touch};
pub(crate) use counter::Arming;
pub(crate) use event::{EventField, Log};
pub(crate) use fighter::{Fighter, LastStrike, Life, News, Outcome};
pub(crate) use geometry::{Arc, Body, degrees, flat, heading, upright};
pub(crate) use guard::Stance;
pub(crate) use input::{Aim, Pad};
pub(crate) use moves::{Blade, Frames, Kind, Move, MoveId, Sweep, Swing};
pub(crate) use picture::{Look, Picture};
pub(crate) use projectile::Projectile;
pub(crate) use steering::{Course, Walking};
pub(crate) use threat::Threat;
