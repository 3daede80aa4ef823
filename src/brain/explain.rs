//! The values behind a node's answer, in the designer's words.

use super::leaf::{Incoming, Objection};
use super::{FIRST_VAR, Leaf, Program, SENSES, Turn, Var};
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
            View::Leaf(leaf) => self.explain_leaf(leaf, node, failed),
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

    fn explain_leaf(&mut self, leaf: &Leaf, node: NodeId, failed: bool) -> String {
        let (me, rules) = (*self.actor.me, self.actor.rules);
        let hurtbox = |index: u8| self.actor.character.hurtboxes[index as usize].name;
        match leaf {
            Leaf::ComboLimit { limit, .. } => {
                format!("combo is {}, the limit is {}", me.combo, self.combo_limit(limit.as_ref()))
            }
            Leaf::JustBlocked(_) => match me.recent.blocked_with {
                Some(index) => format!("blocked with {}", hurtbox(index)),
                None => "nothing was blocked since the last tick".into(),
            },
            Leaf::AttackIncoming(options) => self.explain_incoming(options, node),
            Leaf::TargetWithin(_) => self.explain_distance(),
            Leaf::TargetDoing(_) => match self.actor.target().map(|target| target.doing) {
                Some(Some((id, _))) => format!("the target is in {}", rules[id].name),
                Some(None) => "the target is not in a move".into(),
                None => "there is no target".into(),
            },
            Leaf::MyAttack(_) => match self.latest_outcome() {
                Some(Outcome::Hit) => "it hit",
                Some(Outcome::Blocked) => "it was blocked",
                Some(Outcome::Parried) => "it was parried",
                Some(Outcome::Missed) => "it missed",
                None => "not known yet",
            }
            .into(),
            Leaf::Retreat(_) if failed && me.is_free(rules) && self.actor.target().is_some() => {
                format!("it cannot move, and {}", self.explain_distance())
            }
            Leaf::Face | Leaf::Approach(_) | Leaf::Retreat(_) | Leaf::Strafe(_) if me.is_free(rules) => {
                self.explain_distance()
            }
            _ if !failed => String::new(),
            Leaf::CanCounter | Leaf::Counter(_) => self.actor.check_counter().err().map_or(String::new(), |reason| {
                let values = self.actor.explain_refusal(reason);
                format!("the counter is {reason}{}{values}", if values.is_empty() { "" } else { ": " })
            }),
            Leaf::Repel => self.actor.check_repel().err().map_or(String::new(), |reason| reason.to_string()),
            Leaf::BreakFree => "the guard is broken".into(),
            Leaf::TargetAttacker => "nobody living has struck".into(),
            Leaf::Block { .. } | Leaf::Parry => self.explain_body(Request::Defend),
            Leaf::Play { .. } | Leaf::Chain { .. } => self.explain_body(Request::Move),
            Leaf::Face | Leaf::Approach(_) | Leaf::Retreat(_) | Leaf::Strafe(_) => self.explain_body(Request::Walk),
            Leaf::TargetNearest => "no enemy is left".into(),
            // Their names say all that they test.
            Leaf::JustParried
            | Leaf::JustHurt
            | Leaf::Airborne
            | Leaf::InHitstun
            | Leaf::Isolate(_)
            | Leaf::Isolated(_)
            | Leaf::Land
            | Leaf::WithToken
            | Leaf::Action { .. } => String::new(),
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
        let (name, frames) = (self.actor.rules[threat.the_move].name, left.frames_up());
        format!("{name} lands in {frames} frame{}{but}", if frames == 1 { "" } else { "s" })
    }

    fn explain_distance(&mut self) -> String {
        self.offset_to_target()
            .map_or("there is no target".into(), |offset| format!("distance is {:.2}", offset.length()))
    }

    fn explain_body(&self, request: Request) -> String {
        match self.actor.me.permits(request, self.actor.rules) {
            Err(Denied::InMove(id)) => format!("the body is in {}", self.actor.rules[id].name),
            Err(Denied::Launched) => "the body is launched".into(),
            Err(Denied::Hitstun) => "the body is in hitstun".into(),
            Err(Denied::Parrying) => "the body is parrying".into(),
            Err(Denied::Blockstun) => "the body is in blockstun".into(),
            Err(Denied::NothingToChain) | Ok(()) => String::new(),
        }
    }
}
