//! The values behind a node's answer, in the designer's words.

use super::{FIRST_VAR, SENSES};
use crate::brain::leaves::conditions::Objection;
use crate::brain::leaves::{Condition, Incoming, Leaf, Task};
use crate::brain::program::Program;
use crate::brain::turn::{Turn, Var};
use crate::combat::{Denied, Outcome, Request};
use crate::tree::{Expr, NodeId, Op, View};

impl Var {
    pub fn describe(&self, value: f64) -> String {
        describe(&self.name, self.is_flag, value)
    }
}

fn describe(name: &str, is_flag: bool, value: f64) -> String {
    if is_flag { format!("{name} is {}", value != 0.0) } else { format!("{name} is {value}") }
}

impl Turn<'_> {
    /// What the node tested, as things stand. Empty if there is nothing to add to its text. It changes nothing.
    pub fn explain(&mut self, program: &Program, vars: &[Var], node: NodeId, failed: bool) -> String {
        match program.tree.view(node) {
            View::Leaf(Leaf::Condition(condition)) => self.explain_condition(condition, node, failed),
            View::Leaf(Leaf::Task(task)) => self.explain_task(task, failed),
            View::Op(Op::If(expr) | Op::Chance(expr)) => self.explain_expr(expr, vars),
            View::Op(Op::Cooldown(_)) if failed => "it is cooling down".into(),
            View::Op(Op::Once) if failed => "it has had its one success".into(),
            View::Op(Op::Timeout(_)) if failed => "the time is up".into(),
            View::Op(Op::Gate(_)) if failed => "it does not hold a token of the target".into(),
            _ => String::new(),
        }
    }

    fn explain_expr(&mut self, expr: &Expr, vars: &[Var]) -> String {
        let mut ids = Vec::new();
        expr.visit_senses(&mut |id| ids.extend(Some(id).filter(|id| !ids.contains(id))));
        let values = ids.into_iter().map(|id| {
            let value = self.read(id);
            match id.checked_sub(FIRST_VAR) {
                Some(var) => vars[var as usize].describe(value),
                None => describe(SENSES[id as usize].name, SENSES[id as usize].is_flag, value),
            }
        });
        values.collect::<Vec<_>>().join(", ")
    }

    fn explain_condition(&mut self, condition: &Condition, node: NodeId, failed: bool) -> String {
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
            Condition::CanCounter if failed => self.explain_counter(),
            // Their names say all that they test.
            Condition::CanCounter
            | Condition::JustParried
            | Condition::JustHurt
            | Condition::Airborne
            | Condition::InHitstun
            | Condition::Isolated(_) => String::new(),
        }
    }

    fn explain_counter(&mut self) -> String {
        self.actor.check_counter().err().map_or(String::new(), |reason| {
            let values = self.actor.explain_refusal(reason);
            format!("the counter is {reason}{}{values}", if values.is_empty() { "" } else { ": " })
        })
    }

    fn explain_task(&mut self, task: &Task, failed: bool) -> String {
        let (me, tables) = (*self.actor.me, self.actor.tables);
        match task {
            Task::Retreat(_) if failed && me.is_free(tables) && self.actor.target().is_some() => {
                format!("it cannot move, and {}", self.explain_distance())
            }
            Task::Face | Task::Approach(_) | Task::Retreat(_) | Task::Strafe(_) if me.is_free(tables) => {
                self.explain_distance()
            }
            _ if !failed => String::new(),
            Task::Counter(_) => self.explain_counter(),
            Task::Repel => self.actor.check_repel().err().map_or(String::new(), |reason| reason.to_string()),
            Task::BreakFree => "the guard is broken".into(),
            Task::TargetAttacker => "nobody living has struck".into(),
            Task::Block { .. } | Task::Parry => self.explain_body(Request::Defend),
            Task::Play { .. } | Task::Chain { .. } => self.explain_body(Request::Move),
            Task::Face | Task::Approach(_) | Task::Retreat(_) | Task::Strafe(_) => self.explain_body(Request::Walk),
            Task::TargetNearest => "no enemy is left".into(),
            Task::Isolate(_) | Task::Land | Task::Action { .. } => String::new(),
        }
    }

    /// Of the soonest attack that the leaf takes or, if it takes none, of the soonest of all.
    fn explain_incoming(&mut self, options: &Incoming, node: NodeId) -> String {
        let chance = options.chance.eval(self);
        let judged = self.actor.threats().map(|(it, left)| (self.objection(options, chance, node, it, left), left, it));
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

    fn explain_distance(&mut self) -> String {
        self.offset_to_target()
            .map_or("there is no target".into(), |offset| format!("distance is {:.2}", offset.length()))
    }

    fn explain_body(&self, request: Request) -> String {
        match self.actor.me.permits(request, self.actor.tables) {
            Err(Denied::InMove(id)) => format!("the body is in {}", self.actor.tables[id].name),
            Err(Denied::Launched) => "the body is launched".into(),
            Err(Denied::Hitstun) => "the body is in hitstun".into(),
            Err(Denied::Parrying) => "the body is parrying".into(),
            Err(Denied::Blockstun) => "the body is in blockstun".into(),
            Err(Denied::NothingToChain) | Ok(()) => String::new(),
        }
    }
}
