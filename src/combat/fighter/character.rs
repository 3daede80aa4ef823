//! A character as data. `docs/reference.md` describes each key.

use crate::combat::fighter::amount::Amount;
use crate::combat::space::geometry::{Arc, Body};
use crate::combat::{Button, MoveId, Var};
use crate::{Data, Name, Time};

/// The longest `reaction`, in frames.
pub(crate) const MAX_REACTION: u32 = 120;

/// A character's place among the content's characters, which are sorted by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CharacterId(pub u32);

/// The name of a pool of tokens. `None` is `melee`.
pub(crate) type Pool = Option<Name>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Character {
    pub name: Name,
    /// What each of its fighters starts with.
    pub stats: Stats,
    pub body: Body,
    /// The radius of the widest thing about it that can be touched.
    pub girth: f32,
    pub team: Option<Name>,
    pub prop: bool,
    pub always_armoured: bool,
    pub stun_resistance: f32,
    pub item_id: u32,
    pub attack: Option<MoveId>,
    pub moves: Vec<MoveId>,
    /// What `use_move` chooses from: its `attack`, its `moves`, and those that its own tree starts by name.
    pub repertoire: Vec<MoveId>,
    /// Metres. It is infinite if unset.
    pub sight: f32,
    /// The pools that it lists. Any other has one token.
    pub tokens: Vec<(Pool, u32)>,
    pub input_buffer: Time,
    pub hurtboxes: Vec<Hurtbox>,
    pub repel: RepelDef,
    pub combo: ComboDef,
    pub parry: Option<ParryDef>,
    pub counter: Option<CounterDef>,
    pub posture: Option<PostureDef>,
    pub data: Data,
    /// With its meters, sorted by name.
    pub vars: Vec<Var>,
}

/// The keys of a character that `set` can change for one fighter.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stats {
    pub max_health: Amount,
    pub speed: f32,
    /// Degrees a second.
    pub turn_speed: f32,
    pub gravity: f32,
    /// World frames.
    pub reaction: u32,
}

impl Character {
    /// 0 if it has no posture.
    pub fn max_posture(&self) -> Amount {
        self.posture.map_or(Amount::ZERO, |def| def.max)
    }

    pub fn tokens_in(&self, pool: Pool) -> u32 {
        self.tokens.iter().find(|(own, _)| *own == pool).map_or(1, |&(_, tokens)| tokens)
    }

    pub fn find_hurtbox(&self, name: Name) -> Option<u8> {
        self.hurtboxes.iter().position(|hurtbox| hurtbox.name == name).map(|index| index as u8)
    }

    pub fn find_var(&self, name: &str) -> Option<usize> {
        self.vars.binary_search_by(|var| (*var.name.text()).cmp(name)).ok()
    }

    /// [`Character::find_var`] for a step, which compares no text.
    pub fn var_index(&self, name: Name) -> Option<usize> {
        self.vars.iter().position(|var| var.name == name)
    }

    /// Whether the button does anything for it.
    pub fn has(&self, button: Button) -> bool {
        match button {
            Button::Attack => self.attack.is_some() || self.counter.is_some_and(|def| def.on_attack),
            Button::Block => !self.hurtboxes.is_empty(),
            Button::Parry => self.parry.is_some(),
            Button::Counter => self.counter.is_some(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hurtbox {
    pub name: Name,
    pub resistance: f64,
    pub arc: Arc,
    pub body: Body,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RepelDef {
    pub push: f32,
    pub stagger: Time,
    pub window: Time,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ComboDef {
    pub limit: Option<f64>,
    pub reset_after: Time,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ParryDef {
    pub window: Time,
    pub arc: Arc,
    pub stagger: Time,
    pub recovery: Time,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CounterDef {
    pub the_move: MoveId,
    pub window: Time,
    pub distance: f32,
    pub on_attack: bool,
    pub armed_by_block: bool,
    pub armed_by_parry: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PostureDef {
    pub max: Amount,
    /// A second. It is 0 if an expression gives it.
    pub regain: Amount,
    pub regain_after: Time,
    pub break_stun: Time,
}
