//! Everything that an expression can name, by id: senses, the values of a hit, and vars.

use std::convert::Infallible;

use crate::brain::SENSES;
use crate::brain::sense::HIT_VALUES;
use crate::combat::{Actor, Detail, VarName};
use crate::tree::{Agent, Call, Expr, SenseId, Status};
use crate::{Name, Time};

/// What a [`SenseId`] stands for. Each holds an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueId {
    /// Into [`SENSES`].
    Sense(usize),
    /// Into the vars of the character for which the tree was compiled.
    Var(usize),
    /// Into [`HIT_VALUES`].
    Hit(usize),
    /// Into the content's `var_names`, as are the next two. A move's expressions serve any character, and so use this.
    VarByName(usize),
    TargetVar(usize),
    /// The same, in a `set` that reads the var too. The change is added, so that two attackers' changes both count.
    TargetVarChange(usize),
}

const INDEX_BITS: u32 = 28;

impl From<ValueId> for SenseId {
    fn from(source: ValueId) -> SenseId {
        let (kind, index) = match source {
            ValueId::Sense(index) => (0, index),
            ValueId::Var(index) => (1, index),
            ValueId::Hit(index) => (2, index),
            ValueId::VarByName(index) => (3, index),
            ValueId::TargetVar(index) => (4, index),
            ValueId::TargetVarChange(index) => (5, index),
        };
        kind << INDEX_BITS | index as u32
    }
}

impl From<SenseId> for ValueId {
    #[inline]
    fn from(id: SenseId) -> ValueId {
        let index = (id & ((1 << INDEX_BITS) - 1)) as usize;
        match id >> INDEX_BITS {
            0 => ValueId::Sense(index),
            1 => ValueId::Var(index),
            2 => ValueId::Hit(index),
            3 => ValueId::VarByName(index),
            4 => ValueId::TargetVar(index),
            _ => ValueId::TargetVarChange(index),
        }
    }
}

/// A `dealt` rule's write to its target. It waits until all those rules have run, so that their order cannot matter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TargetWrite {
    pub name: Name,
    pub value: f64,
    pub is_change: bool,
}

#[inline]
pub(super) fn read(actor: &mut Actor, id: SenseId) -> f64 {
    match id.into() {
        ValueId::Sense(index) => (SENSES[index].read)(actor),
        ValueId::Var(index) => actor.vars[index].value,
        ValueId::Hit(index) => actor.contact().map_or(0.0, |contact| (HIT_VALUES[index].read)(contact)),
        ValueId::VarByName(index) => read_by_name(actor, index, false),
        ValueId::TargetVar(index) | ValueId::TargetVarChange(index) => read_by_name(actor, index, true),
    }
}

#[inline(never)]
fn read_by_name(actor: &mut Actor, index: usize, of_target: bool) -> f64 {
    let (tables, VarName { name, hides }) = (actor.tables, actor.tables.var_names[index]);
    let owner = if of_target { actor.target().map(|it| &tables[it.character]) } else { Some(actor.character) };
    match (owner.and_then(|it| it.var_index(name)), hides[usize::from(of_target)]) {
        (Some(_), _) if of_target => actor.target_detail(Detail::Var(name)).unwrap_or(0.0),
        (Some(index), _) => actor.vars[index].value,
        (None, hidden) => hidden.map_or(0.0, |sense| read(actor, sense)),
    }
}

/// Returns the write if it is to the target, for the caller to make later.
pub(super) fn write(actor: &mut Actor, id: SenseId, value: f64) -> Option<TargetWrite> {
    let var_name = |index: usize| actor.tables.var_names[index];
    match id.into() {
        ValueId::Sense(index) => SENSES[index].write?(actor, value),
        ValueId::Var(index) => actor.set_var(index, as_typed(value)),
        ValueId::Hit(index) => (HIT_VALUES[index].write)(actor.contact()?, value),
        ValueId::VarByName(index) => {
            match (actor.character.var_index(var_name(index).name), var_name(index).hides[0]) {
                (Some(index), _) => actor.set_var(index, as_typed(value)),
                (None, hidden) => return write(actor, hidden?, value),
            }
        }
        ValueId::TargetVar(index) => return Some(TargetWrite { name: var_name(index).name, value, is_change: false }),
        ValueId::TargetVarChange(index) => {
            return Some(TargetWrite { name: var_name(index).name, value: value - read(actor, id), is_change: true });
        }
    }
    None
}

impl TargetWrite {
    /// It does nothing to a fighter that has no such var.
    pub fn apply(self, target: &mut Actor) {
        if let Some(index) = target.character.var_index(self.name) {
            let value = self.value + if self.is_change { target.vars[index].value } else { 0.0 };
            let is_flag = target.character.vars[index].is_flag;
            target.set_var(index, if is_flag { (value != 0.0).into() } else { as_typed(value.clamp(-1e15, 1e15)) });
        }
    }
}

/// Evaluates an expression that stands outside any tree.
pub(super) fn evaluate(expr: &Expr, actor: &mut Actor) -> f64 {
    struct Sensing<'a, 'b>(&'a mut Actor<'b>);
    impl Agent<Infallible> for Sensing<'_, '_> {
        fn tick(&mut self, leaf: &Infallible, _: Call) -> Status {
            match *leaf {}
        }
        fn now(&self) -> Time {
            self.0.me.clock
        }
        fn random(&mut self) -> f64 {
            0.0
        }
        fn sense(&mut self, id: SenseId) -> f64 {
            read(self.0, id)
        }
    }
    expr.eval(&mut Sensing(actor))
}

/// Takes the rounding error off a sum of decimals, so that a var which gains 0.1 ten times is 1.
fn as_typed(value: f64) -> f64 {
    let decimal = (value * 1e6 + 0.5f64.copysign(value)) as i64 as f64 / 1e6;
    if (decimal - value).abs() <= 1e-13 * value.abs().max(1.0) && value.abs() < 1e6 { decimal } else { value }
}
