//! Runs the content's rules at their points in a step.

use crate::brain::{Closed, Turn};
use crate::buffer::refill;
use crate::combat::{
    Fighter, FighterId, Incident, LentVars, MoveId, PendingContact, RuleContext, Scratch, Trigger, Verdict,
    choose_forced_moves,
};
use crate::tree::{Mark, Status};
use crate::world::controller::Controller;
use crate::world::rule_scratch::RuleScratch;
use crate::world::watcher::Watching;
use crate::world::{Watcher, World};

type Watch<'a, 'b> = Option<&'a mut (dyn Watcher + 'b)>;

impl World {
    #[inline(always)]
    pub(super) fn run_tick_rules(&mut self, mut watcher: Watch) {
        if !self.content.0.rules.has(Trigger::Tick) {
            return;
        }
        for slot in 0..self.state.combat.fighters.len() {
            let fighter = &self.state.combat.fighters[slot];
            let the_move = fighter.active_move().map(|it| it.id);
            if fighter.is_awake()
                && self.content.0.rules.due(Trigger::Tick, the_move, fighter.character).next().is_some()
            {
                let mut context =
                    RuleContext { trigger: Trigger::Tick, other: None, contact: None, body: None, victim_vars: None };
                self.run_rules(slot, the_move, &mut context, watcher.as_deref_mut());
            }
        }
    }

    /// Keeps everyone as they are before any contact is applied, if any rule may ask.
    pub(super) fn note_bodies_for_rules(&mut self) {
        let (definitions, combat, scratch) = (&*self.content.0, &self.state.combat, &mut self.scratch);
        let is_breaking =
            |it: &Fighter| it.posture.is_positive() && it.posture >= definitions.tables[it.character].max_posture();
        if definitions.rules.has_more_than_ticks()
            && (!scratch.judged.is_empty()
                || !scratch.incidents.is_empty()
                || definitions.rules.has(Trigger::GuardBroken) && combat.fighters.iter().any(is_breaking))
        {
            let RuleScratch { bodies, perception, .. } = &mut self.rule_scratch;
            refill(bodies, &combat.fighters);
            perception.observe(&combat.fighters, &combat.vars, &definitions.tables);
            perception.first_threats.iter_mut().zip(&scratch.perception.first_threats).for_each(|(own, it)| *own = *it);
            refill(&mut perception.threats, &scratch.perception.threats);
            scratch.broad_phase.refresh(&combat.fighters, &definitions.tables, |_| 0.0);
        }
    }

    /// Runs the `striking` or the `dealt` rules of every contact. The nearest attacker and victim come first.
    #[inline(always)]
    pub(super) fn run_attackers_rules(&mut self, trigger: Trigger, mut watcher: Watch) {
        if !self.content.0.rules.has(trigger) {
            return;
        }
        // One attacker's `dealt` rule sees what another's has set, so ids must not decide their order.
        let (fighters, Scratch { judged, by_attacker, .. }) = (&self.state.combat.fighters, &mut self.scratch);
        by_attacker.sort_unstable_by_key(|&index| {
            let PendingContact { by, distance, victim, serial, hit, .. } = judged[index].pending;
            let place = |id: FighterId| fighters.get(id.slot()).map(Fighter::place_order);
            (distance.to_bits(), by.and_then(place), place(victim), by, victim, serial, hit.index)
        });
        for index in 0..self.scratch.by_attacker.len() {
            let index = self.scratch.by_attacker[index];
            let contact = self.scratch.judged[index];
            if let Some(attacker) = contact.performer().filter(|&by| self.state.combat.get(by).is_some()) {
                let (the_move, other) = (contact.pending.hit.the_move, contact.pending.victim);
                self.run_contact_rules(trigger, index, (attacker, Some(the_move)), Some(other), watcher.as_deref_mut());
            }
        }
    }

    /// Applies the frame's contacts in order, each just after its victim's `struck` rules.
    pub(super) fn apply_contacts(&mut self, mut watcher: Watch) {
        for index in 0..self.scratch.judged.len() {
            if self.content.0.rules.has(Trigger::Struck) {
                let PendingContact { victim, by, .. } = self.scratch.judged[index].pending;
                let the_move = self.rule_scratch.bodies[victim.slot()].active_move().map(|it| it.id);
                self.run_contact_rules(Trigger::Struck, index, (victim, the_move), by, watcher.as_deref_mut());
            }
            let Scratch { judged, casualties, .. } = &mut self.scratch;
            self.state.combat.apply_contact(&self.content.0.tables, &mut judged[index], casualties);
        }
    }

    /// Runs the rules of the frame's landings and guard breaks.
    #[inline(always)]
    pub(super) fn run_incident_rules(&mut self, mut watcher: Watch) {
        for index in 0..self.scratch.incidents.len() {
            let Incident { trigger, who, by, launched } = self.scratch.incidents[index];
            if let Some(&fighter) = self.state.combat.living(who).filter(|_| self.content.0.rules.has(trigger)) {
                let the_move = self.rule_scratch.bodies[who.slot()].active_move().map(|it| it.id);
                let mut context = RuleContext {
                    trigger,
                    other: by,
                    contact: None,
                    body: Some(Fighter { launched, ..fighter }),
                    victim_vars: None,
                };
                self.run_rules(who.slot(), the_move, &mut context, watcher.as_deref_mut());
                // A guard that this breaks is found in the next frame.
                self.scratch.casualties.kills.push((who, by));
            }
        }
        self.scratch.incidents.clear();
    }

    /// Puts fighters into the moves that this frame's rules and trees have forced on them.
    pub(super) fn force_moves(&mut self) {
        if self.scratch.forced.is_empty() {
            return;
        }
        let (definitions, combat, scratch) = (&*self.content.0, &mut self.state.combat, &mut self.scratch);
        scratch.perception.admit(&combat.fighters, &combat.vars, &definitions.tables);
        choose_forced_moves(&mut scratch.forced, &combat.fighters);
        for index in 0..scratch.forced.len() {
            let order = scratch.forced[index];
            combat.actor(order.who.slot(), definitions.for_actors(), scratch).obey(order);
        }
        scratch.forced.clear();
    }

    fn run_contact_rules(
        &mut self,
        trigger: Trigger,
        index: usize,
        (who, the_move): (FighterId, Option<MoveId>),
        other: Option<FighterId>,
        watcher: Watch,
    ) {
        let (contact, body) = (Some(self.scratch.judged[index]), Some(self.rule_scratch.bodies[who.slot()]));
        let combat = &mut self.state.combat;
        let victim = other.filter(|&it| trigger == Trigger::Dealt && it != who).map(FighterId::slot);
        let victim_vars = victim.map(|slot| {
            let Fighter { character, clock, .. } = combat.fighters[slot];
            LentVars { vars: std::mem::take(&mut combat.vars[slot]), character, clock }
        });
        let mut context = RuleContext { trigger, other, contact, body, victim_vars };
        self.run_rules(who.slot(), the_move, &mut context, watcher);
        if let Some((slot, lent)) = victim.zip(context.victim_vars) {
            self.state.combat.vars[slot] = lent.vars;
        }
        self.scratch.judged[index] = context.contact.unwrap_or(self.scratch.judged[index]);
        self.scratch.casualties.check(&self.state.combat.fighters[who.slot()], other, &self.content.0.tables);
    }

    /// Runs the rules of a move and of the fighter's character, for one trigger. A miss ends them.
    fn run_rules(&mut self, slot: usize, the_move: Option<MoveId>, context: &mut RuleContext, watcher: Watch) {
        let (definitions, state, buffers) = (&*self.content.0, &mut self.state, &mut self.rule_scratch);
        let (rules, trigger, mut watcher) =
            (&definitions.rules, context.trigger, watcher.filter(|it| it.watches_rules()));
        let actor = state.combat.actor(slot, definitions.for_actors(), &mut self.scratch);
        let actor = actor.in_rule(context, (trigger != Trigger::Tick).then_some(&buffers.perception));
        let (who, character, Controller { ai, closed, .. }) =
            (actor.me.id(), actor.me.character, &mut state.controllers[slot]);
        let mut turn = Turn::new(actor, ai, &mut state.actions, &mut self.tokens, state.seed);
        for rule in rules.due(trigger, the_move, character) {
            let (program, progress, before) =
                (&rules.all[rule].program, &mut buffers.states[rule], turn.actor.contact().copied());
            if before.is_some_and(|it| it.verdict == Verdict::Missed) {
                break;
            }
            progress.reset();
            for Closed { node, until, .. } in closed.extract_if(.., |it| it.rule == rule) {
                _ = program.tree.put_mark(progress, node, Mark::Closed(until));
            }
            let ticked = match watcher.as_deref_mut().filter(|watcher| watcher.watches(who)) {
                None => program.tree.tick(progress, &mut turn),
                Some(watcher) => {
                    let mut watching =
                        Watching { watcher, program, rules, rule: Some(rule), latest: None, heard: Vec::new() };
                    program.tree.tick_observed(progress, &mut turn, &mut watching)
                }
            };
            debug_assert!(matches!(ticked, Ok(Status::Success | Status::Failure)), "the loader lets no rule run on");
            program.tree.visit_marks(progress, |node, mark| {
                if let Mark::Closed(until) = mark {
                    let entry = Closed { rule, node, until };
                    closed.insert(closed.partition_point(|it| *it < entry), entry);
                }
            });
            if let Some((watcher, (before, after))) = watcher.as_deref_mut().zip(before.zip(turn.actor.contact())) {
                watcher.rule_ran(who, rule, &before, after);
            }
        }
        if turn.actor.is_restless {
            self.sleep.wake(who);
        }
    }
}
