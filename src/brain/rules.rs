//! The compiled rules, requirements and regain rates of the content's moves and characters.

use std::ops::Range;

use crate::Name;
use crate::brain::Program;
use crate::brain::values::evaluate;
use crate::combat::{Actor, CharacterId, MoveId, Requirements, Trigger};
use crate::tree::{Expr, NodeId, NodeSource, Outline};

/// One item of a `rules` list.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub trigger: Trigger,
    /// The move that has it. `None` if a character does.
    pub of_move: Option<Name>,
    /// Its place in its list.
    pub item: u32,
    pub program: Program,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MoveRules {
    /// With its text.
    pub requires: Option<(Expr, String)>,
    /// In [`Rules::all`].
    pub rules: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CharacterRules {
    /// In [`Rules::all`].
    pub rules: Range<usize>,
    /// What each meter gains in a second, by the index of its var.
    pub regain: Vec<(usize, Expr)>,
    /// If `posture.regain` is an expression.
    pub posture_regain: Option<Expr>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub all: Vec<Rule>,
    pub by_move: Vec<MoveRules>,
    pub by_character: Vec<CharacterRules>,
    /// A bit for each trigger that some rule has, so that content pays only for what it uses.
    triggers: u8,
}

/// A `once` or a `cooldown` in a rule that is closed for one fighter. A rule keeps nothing else between runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Closed {
    pub rule: usize,
    pub node: NodeId,
    pub until: u64,
}

impl Rules {
    pub fn add(&mut self, rule: Rule) {
        self.triggers |= 1 << rule.trigger as u8;
        self.all.push(rule);
    }

    #[inline]
    pub fn has(&self, trigger: Trigger) -> bool {
        self.triggers >> trigger as u8 & 1 == 1
    }

    /// Whether any rule runs after fighters have decided.
    pub fn has_more_than_ticks(&self) -> bool {
        self.triggers & !(1 << Trigger::Tick as u8) != 0
    }

    /// Each list of rules as one tree, under the name of its owner and trigger, for `graph`.
    pub fn outlines(&self) -> impl Iterator<Item = (Name, Vec<NodeSource>)> {
        self.all.chunk_by(|_, next| next.item > 0).map(|list| {
            (
                list[0].program.name,
                Outline::joined(list[0].trigger.name(), list.iter().map(|rule| &rule.program.outline)).0,
            )
        })
    }

    pub fn of_move(&self, id: MoveId) -> &MoveRules {
        &self.by_move[id.0 as usize]
    }

    #[inline]
    pub fn of_character(&self, id: CharacterId) -> &CharacterRules {
        &self.by_character[id.0 as usize]
    }

    /// The indices of the rules that run, in order: the move's, and then the character's.
    pub fn due(
        &self,
        trigger: Trigger,
        the_move: Option<MoveId>,
        character: CharacterId,
    ) -> impl Iterator<Item = usize> {
        let of_move = the_move.map_or(0..0, |id| self.of_move(id).rules.clone());
        of_move
            .chain(self.of_character(character).rules.clone())
            .filter(move |&index| self.all[index].trigger == trigger)
    }

    /// Lets a fighter's meters, and its posture if that has an expression, regain for the current frame.
    #[inline]
    pub fn regain(&self, actor: &mut Actor) {
        let CharacterRules { regain, posture_regain, .. } = self.of_character(actor.me.character);
        for (index, rate) in regain {
            let rate = evaluate(rate, actor);
            let before = actor.vars[*index];
            actor.vars[*index].regain(&actor.character.vars[*index], rate, actor.me.frame_span());
            actor.is_restless |= actor.vars[*index].value != before.value || before.rests_until > actor.me.clock;
        }
        if let Some((rate, def)) = posture_regain.as_ref().zip(actor.character.posture.as_ref()) {
            let rate = evaluate(rate, actor).max(0.0);
            actor.me.regain_posture(def, rate.into());
        }
    }
}

impl Requirements for Rules {
    fn holds(&self, the_move: MoveId, actor: &mut Actor) -> bool {
        self.of_move(the_move).requires.as_ref().is_none_or(|(condition, _)| evaluate(condition, actor) != 0.0)
    }
}
