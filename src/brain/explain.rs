//! The values behind a node's answer, in the designer's words.

use super::SENSES;
use crate::brain::leaves::conditions::Objection;
use crate::brain::leaves::{Condition, Incoming, Leaf, MoveChoice, Task};
use crate::brain::program::Program;
use crate::brain::rules::Rules;
use crate::brain::sense::HIT_VALUES;
use crate::brain::turn::Turn;
use crate::brain::values::{ValueId, read};
use crate::combat::{Actor, Button, Character, Denied, MoveId, Outcome, Refusal, Request, Var, flat};
use crate::tree::{Expr, NodeId, Op, View};

/// A var and its value, in words.
pub(crate) fn describe_var(var: &Var, value: f64) -> String {
    describe(&var.name, var.is_flag, if var.meter.is_some() { (value * 1e3).round() / 1e3 } else { value })
}

fn describe(name: &str, is_flag: bool, value: f64) -> String {
    if is_flag { format!("{name} is {}", value != 0.0) } else { format!("{name} is {value}") }
}

impl Turn<'_> {
    /// What the node tested, as things stand. Empty if there is nothing to add to its text. It changes nothing.
    pub fn explain(&mut self, program: &Program, rules: &Rules, node: NodeId, failed: bool) -> String {
        match program.tree.view(node) {
            View::Leaf(Leaf::Condition(condition)) => self.explain_condition(condition, rules, node, failed),
            View::Leaf(Leaf::Task(task)) => self.explain_task(task, rules, failed),
            View::Op(Op::If(expr) | Op::Chance(expr)) => explain_expr(expr, &mut self.actor),
            View::Op(Op::Cooldown(_)) if failed => "it is cooling down".into(),
            View::Op(Op::Once) if failed => "it has had its one success".into(),
            View::Op(Op::Timeout(_)) if failed => "the time is up".into(),
            View::Op(Op::Gate(_)) if failed && self.actor.target_id().is_none() => self.explain_distance(),
            View::Op(Op::Gate(Leaf::WithToken(Some(pool)))) if failed => {
                format!("it does not hold a {pool} token of the target")
            }
            View::Op(Op::Gate(_)) if failed => "it does not hold a token of the target".into(),
            _ => String::new(),
        }
    }

    fn explain_condition(&mut self, condition: &Condition, rules: &Rules, node: NodeId, failed: bool) -> String {
        let (me, tables) = (*self.actor.me, self.actor.tables);
        let hurtbox = |index: u8| self.actor.character.hurtboxes[index as usize].name;
        match condition {
            Condition::ComboLimit { limit, .. } => {
                format!("combo is {}, the limit is {}", me.combo, self.combo_limit(limit.as_ref()))
            }
            Condition::JustBlocked(_) => match me.recent.blocked_with {
                Some(index) => format!("blocked with {}", hurtbox(index)),
                None => "nothing was blocked since the last tick".into(),
            },
            Condition::AttackIncoming(options) => self.explain_incoming(options, node),
            Condition::TargetWithin(_) => self.explain_distance(),
            Condition::TargetDoing(_) => match self.actor.target().map(|target| target.doing) {
                Some(Some((id, _))) => format!("the target is in {}", tables[id].name),
                Some(None) => "the target is not in a move".into(),
                None => "there is no target".into(),
            },
            Condition::MyAttack(_) => match self.latest_outcome() {
                Some(Outcome::Hit) => "it hit",
                Some(Outcome::Blocked) => "it was blocked",
                Some(Outcome::Parried) => "it was parried",
                Some(Outcome::Missed) => "it missed",
                None => "not known yet",
            }
            .into(),
            Condition::HitIs(_) => self
                .actor
                .contact()
                .map_or(String::new(), |it| format!("the verdict is {}", it.verdict.outcome().name())),
            Condition::HitTagged(_) => self
                .actor
                .contact()
                .map_or(String::new(), |it| format!("the move is {}", tables[it.pending.hit.the_move].name)),
            Condition::CanCounter if failed => self.explain_counter(None, rules),
            // Their names say all that they test.
            Condition::CanCounter
            | Condition::JustParried
            | Condition::JustHurt
            | Condition::Airborne
            | Condition::InHitstun
            | Condition::HasMove(_)
            | Condition::HasButton(_)
            | Condition::Isolated(_) => String::new(),
        }
    }

    fn explain_counter(&mut self, instead: Option<MoveId>, rules: &Rules) -> String {
        self.actor.check_counter(instead).err().map_or(String::new(), |reason| {
            let values = explain_refusal(reason, instead, &mut self.actor, rules);
            format!("the counter is {reason}{}{values}", if values.is_empty() { "" } else { ": " })
        })
    }

    fn explain_task(&mut self, task: &Task, rules: &Rules, failed: bool) -> String {
        let (me, tables) = (*self.actor.me, self.actor.tables);
        match task {
            Task::Retreat(_) if failed && me.is_free(tables) && self.actor.target().is_some() => {
                format!("it cannot move, and {}", self.explain_distance())
            }
            Task::Face | Task::Approach(_) | Task::Retreat(_) | Task::Strafe(_) | Task::Surround(_)
                if me.is_free(tables) =>
            {
                self.explain_distance()
            }
            Task::MoveTo { to, .. } if me.is_free(tables) => {
                let metres = flat(to.unwrap_or(me.home) - me.position).length();
                format!("{}the place is {metres:.2} m away", if failed { "it gets no nearer, and " } else { "" })
            }
            _ if !failed => String::new(),
            Task::Press(button) if !self.actor.character.has(*button) => "its character does not have that".into(),
            Task::Press(Button::Counter) => self.explain_counter(None, rules),
            Task::UseMove(choice) => self.explain_choice(choice, rules),
            Task::Counter(instead) => self.explain_counter(*instead, rules),
            Task::Repel => self.actor.check_repel().err().map_or(String::new(), |reason| reason.to_string()),
            Task::BreakFree => "the guard is broken".into(),
            Task::TargetAttacker => "nobody living has struck".into(),
            Task::Block { .. } | Task::Parry | Task::Press(_) => self.explain_body(Request::Defend, rules),
            Task::Play { the_move, .. } | Task::Chain { start: the_move, .. } => {
                self.explain_body(Request::Move(*the_move), rules)
            }
            Task::Face
            | Task::Approach(_)
            | Task::Retreat(_)
            | Task::Strafe(_)
            | Task::MoveTo { .. }
            | Task::Surround(_) => self.explain_body(Request::Walk, rules),
            Task::TargetNearest => "no enemy is left".into(),
            Task::HitBecomes(_) => "the defender has no hurtbox".into(),
            Task::ForceMove { .. } => "there is no target".into(),
            Task::TargetNone | Task::Isolate(_) | Task::Land | Task::Action { .. } => String::new(),
        }
    }

    fn explain_choice(&mut self, choice: &MoveChoice, rules: &Rules) -> String {
        let (tables, character) = (self.actor.tables, self.actor.character);
        let Some(&first) = character.repertoire.iter().find(|&&id| choice.filter.accepts(&tables[id])) else {
            return "it has no such move".into();
        };
        match self.actor.choose_move((&choice.filter, choice.by), None, |_| 0.0) {
            None => self.explain_body(Request::Move(first), rules),
            Some(_) if choice.within.is_some() => format!("none lands in time, and {}", self.explain_distance()),
            Some(_) => format!("none reaches, and {}", self.explain_distance()),
        }
    }

    /// Of the soonest attack that the leaf takes or, if it takes none, of the soonest of all.
    fn explain_incoming(&mut self, options: &Incoming, node: NodeId) -> String {
        let values @ (chance, _) = self.values_of(options);
        let judged = self.actor.threats().map(|(it, left)| (self.objection(options, values, node, it, left), left, it));
        let Some((objection, left, threat)) = judged.min_by_key(|(objection, left, _)| (objection.is_some(), *left))
        else {
            return "no attack is on course".into();
        };
        let but = match objection {
            None => String::new(),
            Some(Objection::Lacks(tag)) => format!(", but lacks the tag {tag}"),
            Some(Objection::Has(tag)) => format!(", but has the tag {tag}"),
            Some(Objection::NotWithin(within)) => format!(", which is not within {}", within.frame()),
            Some(Objection::Unnoticed) => format!(", but went unnoticed at a chance of {chance}"),
        };
        let (name, frames) = (self.actor.tables[threat.hit.the_move].name, left.frames_up());
        format!("{name} lands in {frames} frame{}{but}", if frames == 1 { "" } else { "s" })
    }

    fn explain_body(&mut self, request: Request, rules: &Rules) -> String {
        self.actor.allows(request).err().map_or(String::new(), |denied| explain_denial(denied, &mut self.actor, rules))
    }

    fn explain_distance(&mut self) -> String {
        let sight = self.actor.character.sight;
        match self.actor.offset_to_target() {
            Some(offset) if self.actor.target().is_some_and(|it| self.actor.is_behind_a_pillar(it)) => {
                format!("distance is {:.2}, and a pillar is between", offset.length())
            }
            Some(offset) => format!("distance is {:.2}", offset.length()),
            None if sight.is_finite() => format!("there is no target within its sight of {sight} m"),
            None => "there is no target".into(),
        }
    }
}

/// The value of each sense and var that it reads.
pub(crate) fn explain_expr(expr: &Expr, actor: &mut Actor) -> String {
    let mut ids = Vec::new();
    expr.visit_senses(&mut |id| ids.extend(Some(id).filter(|id| !ids.contains(id))));
    let values = ids.into_iter().map(|id| {
        let (value, tables) = (read(actor, id), actor.tables);
        let by_name = |index: usize, owner: Option<&Character>| {
            let name = tables.var_names[index].name;
            let var = owner.and_then(|it| Some(it.vars[it.var_index(name)?]));
            describe_var(&var.unwrap_or(Var { name, ..Var::default() }), value)
        };
        match id.into() {
            ValueId::Sense(index) => describe(SENSES[index].name, SENSES[index].is_flag, value),
            ValueId::Hit(index) => describe(HIT_VALUES[index].name, HIT_VALUES[index].is_flag, value),
            ValueId::Var(index) => describe_var(&actor.character.vars[index], value),
            ValueId::VarByName(index) => by_name(index, Some(actor.character)),
            ValueId::MeterMax(index) => format!("{}.max is {value}", tables.var_names[index].name),
            ValueId::TargetVar(index) => {
                format!("target.{}", by_name(index, actor.target().map(|it| &tables[it.character])))
            }
        }
    });
    values.collect::<Vec<_>>().join(", ")
}

/// Why a request is denied, in words.
pub(crate) fn explain_denial(denied: Denied, actor: &mut Actor, rules: &Rules) -> String {
    let tables = actor.tables;
    match denied {
        Denied::InMove(id) => format!("the body is in {}", tables[id].name),
        Denied::Launched => "the body is launched".into(),
        Denied::Hitstun => "the body is in hitstun".into(),
        Denied::Parrying => "the body is parrying".into(),
        Denied::Blockstun => "the body is in blockstun".into(),
        Denied::NothingToChain => String::new(),
        Denied::Requires(id) => rules.of_move(id).requires.as_ref().map_or(String::new(), |(condition, text)| {
            let values = explain_expr(condition, actor);
            format!("{} requires `{text}`{}{values}", tables[id].name, if values.is_empty() { "" } else { ", and " })
        }),
        Denied::Cost(id, meter) => {
            let cost = tables[id].cost.iter().find(|(name, _)| *name == meter).map_or(0.0, |&(_, cost)| cost);
            format!("{} costs {cost} {meter}, and it has {}", tables[id].name, (actor.var(meter) * 10.0).floor() / 10.0)
        }
    }
}

/// The values behind a refusal of the counter with its own move, or with `instead`. Empty if its name says all.
pub(crate) fn explain_refusal(reason: Refusal, instead: Option<MoveId>, actor: &mut Actor, rules: &Rules) -> String {
    let the_move =
        instead.or(actor.character.counter.map(|def| def.the_move)).filter(|_| reason == Refusal::RequirementUnmet);
    match the_move.and_then(|id| actor.meets_needs(id).err()) {
        Some(denied) => explain_denial(denied, actor, rules),
        None => actor.explain_reach(reason),
    }
}
