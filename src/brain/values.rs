//! Everything that an expression can name, by id: senses, the values of a hit, and vars.

use std::convert::Infallible;

use crate::Time;
use crate::brain::SENSES;
use crate::brain::sense::HIT_VALUES;
use crate::combat::{Actor, Detail, VarName};
use crate::tree::{Agent, Call, Expr, SenseId, Status};

/// What a [`SenseId`] stands for. Each holds an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueId {
    /// Into [`SENSES`].
    Sense(usize),
    /// Into the vars of the character for which the tree was compiled.
    Var(usize),
    /// Into [`HIT_VALUES`].
    Hit(usize),
    /// Into the content's `var_names`, as are the rest. A move's expressions serve any character, and so use this.
    VarByName(usize),
    TargetVar(usize),
    MeterMax(usize),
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
            ValueId::MeterMax(index) => (5, index),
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
            _ => ValueId::MeterMax(index),
        }
    }
}

#[inline]
pub(super) fn read(actor: &mut Actor, id: SenseId) -> f64 {
    match id.into() {
        ValueId::Sense(index) => (SENSES[index].read)(actor),
        ValueId::Var(index) => actor.vars[index].value,
        ValueId::Hit(index) => actor.contact().map_or(0.0, |contact| (HIT_VALUES[index].read)(contact)),
        ValueId::VarByName(index) => read_by_name(actor, index, false),
        ValueId::TargetVar(index) => read_by_name(actor, index, true),
        ValueId::MeterMax(index) => {
            let var = actor.character.var_index(actor.tables.var_names[index].name);
            var.and_then(|it| actor.character.vars[it].meter).map_or(0.0, |meter| meter.max)
        }
    }
}

#[inline(never)]
fn read_by_name(actor: &mut Actor, index: usize, of_target: bool) -> f64 {
    let (tables, VarName { name, hides }) = (actor.tables, actor.tables.var_names[index]);
    let owner = if of_target { actor.target().map(|it| &tables[it.character]) } else { Some(actor.character) };
    match (owner.and_then(|it| it.var_index(name)), hides[usize::from(of_target)]) {
        (Some(index), _) if of_target => match actor.victim_vars() {
            Some(victim) => victim.vars.0[index].value,
            None => actor.target_detail(Detail::Var(name)).unwrap_or(0.0),
        },
        (Some(index), _) => actor.vars[index].value,
        (None, hidden) => hidden.map_or(0.0, |sense| read(actor, sense)),
    }
}

/// It does nothing if the fighter lacks the var.
pub(super) fn write(actor: &mut Actor, id: SenseId, value: f64) -> Option<()> {
    let tables = actor.tables;
    match id.into() {
        ValueId::Sense(index) => {
            actor.is_restless = true;
            SENSES[index].write?(actor, value);
        }
        ValueId::Var(index) => actor.set_var(index, as_typed(value)),
        ValueId::Hit(index) => (HIT_VALUES[index].write)(actor.contact()?, value),
        ValueId::VarByName(index) => match actor.character.var_index(tables.var_names[index].name) {
            Some(index) => actor.set_var(index, as_typed(value)),
            None => write(actor, tables.var_names[index].hides[0]?, value)?,
        },
        ValueId::TargetVar(index) => {
            let victim = actor.victim_vars()?;
            let index = tables[victim.character].var_index(tables.var_names[index].name)?;
            let var = &tables[victim.character].vars[index];
            let value = if var.is_flag { (value != 0.0).into() } else { as_typed(value) };
            victim.vars.0[index].set(var, value, victim.clock);
        }
        ValueId::MeterMax(_) => {}
    }
    Some(())
}

/// Evaluates an expression that stands outside any tree.
pub(crate) fn evaluate(expr: &Expr, actor: &mut Actor) -> f64 {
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
