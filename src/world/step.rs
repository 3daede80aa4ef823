//! One step of the world, from top to bottom.

use super::controller::Controller;
use super::error::{check_each, check_size};
use super::{Call, Error, Input, Stage, State, World};
use crate::combat::{Contact, ContactRefusal, Pose, Scratch, Trigger, flat};
use crate::world::Watcher;

impl World {
    /// Plays one frame: [`World::decide`], then [`World::resolve`] with the world's own movement and hit detection.
    pub fn step(&mut self, inputs: &[Input]) -> Result<(), Error> {
        self.step_watched(inputs, None)
    }

    pub(crate) fn step_watched(&mut self, inputs: &[Input], watcher: Option<&mut dyn Watcher>) -> Result<(), Error> {
        self.open_step(inputs)?;
        self.whole_step(watcher);
        Ok(())
    }

    /// The first half of a step: moves that are due end, and players and trees decide.
    ///
    /// Then read each fighter's [`wish`](super::FighterView::wish), run the game's physics, and call `resolve`.
    pub fn decide(&mut self, inputs: &[Input]) -> Result<(), Error> {
        self.open_step(inputs)?;
        self.first_half(false, None);
        Ok(())
    }

    /// The second half of a step: bodies move, and contacts are judged and applied.
    ///
    /// Give `poses` if the game owns movement and `contacts` if it owns hit detection; `None` leaves that job to the
    /// world. It returns the contacts that cannot be, each by its index. The rest are applied.
    /// After an error the step is still under way: call it again without the item that the error names.
    pub fn resolve(
        &mut self,
        poses: Option<&[Pose]>,
        contacts: Option<&[Contact]>,
    ) -> Result<&[(usize, ContactRefusal)], Error> {
        self.check_resolve(poses)?;
        self.move_and_judge(poses, contacts, None);
        self.apply_judged(None);
        Ok(&self.refused)
    }

    pub(super) fn check_resolve(&self, poses: Option<&[Pose]>) -> Result<(), Error> {
        self.not_while_judged()?;
        if self.stage != Stage::Decided {
            return Err(Error::NotDecided);
        }
        check_each("poses", poses.unwrap_or_default(), |pose| self.check_pose(pose))
    }

    /// Whether `resolve` would take the pose. One that it would not makes it refuse them all.
    pub fn check_pose(&self, pose: &Pose) -> Result<(), Error> {
        self.present(pose.who)?;
        check_size("a position", &pose.position)?;
        check_size("a facing", pose.facing.as_slice())
    }

    fn open_step(&mut self, inputs: &[Input]) -> Result<(), Error> {
        self.queue_inputs(inputs, false)?;
        self.events.clear();
        Ok(())
    }

    pub(super) fn whole_step(&mut self, mut watcher: Option<&mut dyn Watcher>) {
        self.first_half(true, watcher.as_deref_mut());
        self.move_and_judge(None, None, watcher.as_deref_mut());
        self.apply_judged(watcher);
    }

    /// Everyone decides. `is_whole` says that the world itself is going to move the bodies.
    pub(super) fn first_half(&mut self, is_whole: bool, watcher: Option<&mut (dyn Watcher + '_)>) {
        self.note_decision(is_whole);
        if is_whole && self.wants_threats.is_empty() {
            self.state.combat.lift_newcomers();
        }
        if watcher.is_none() && !self.watched.is_empty() {
            let mut watched = std::mem::take(&mut self.watched);
            watched.open_frame(&self.state.combat);
            self.take_decisions(Some(&mut watched));
            self.watched = watched;
        } else {
            self.take_decisions(watcher);
        }
    }

    /// Everyone decides, from one snapshot of the others.
    fn take_decisions(&mut self, mut watcher: Option<&mut (dyn Watcher + '_)>) {
        self.deliver_inputs();
        self.note_who_wants_threats();
        let (tables, combat) = (&self.content.0.tables, &mut self.state.combat);
        let Scratch { intents, ended, perception, crowd, broad_phase, .. } = &mut self.scratch;
        combat.open_frame(tables, (intents, ended), (perception, crowd));
        broad_phase.refresh(&combat.fighters, tables, |_| 0.0);
        self.follow_on();
        let Scratch { perception, broad_phase, nearby, .. } = &mut self.scratch;
        self.state.combat.find_threats(&self.content.0.tables, &self.wants_threats, (broad_phase, nearby), perception);

        self.run_tick_rules(watcher.as_deref_mut());

        self.take_turns(watcher.as_deref_mut());

        let (tables, State { combat, actions, controllers, .. }) = (&self.content.0.tables, &mut self.state);
        let Scratch { intents, perception, crowd, broad_phase, nearby, repels, .. } = &mut self.scratch;
        combat.apply_repels(tables, repels);
        combat.make_way(tables, (crowd, intents), (broad_phase, nearby));
        combat.share_rings(tables, &mut crowd.ring_members);
        self.tokens.settle(combat, tables, actions, controllers, Controller::claims);
        combat.form_wishes(tables, perception, intents);
        self.stage = Stage::Decided;
        watcher.into_iter().for_each(|watcher| watcher.decided(self));
    }

    /// Bodies move and strike. Every contact is judged before any is applied.
    pub(super) fn move_and_judge(
        &mut self,
        poses: Option<&[Pose]>,
        contacts: Option<&[Contact]>,
        mut watcher: Option<&mut (dyn Watcher + '_)>,
    ) {
        self.note_judgement(poses, contacts);
        self.move_and_find_contacts(poses, contacts);
        watcher.iter_mut().for_each(|watcher| watcher.flown(&self.state.combat.projectiles, &self.scratch.pending));

        let Scratch { pending, judged, by_attacker, .. } = &mut self.scratch;
        self.state.combat.judge_contacts(&self.content.0.tables, pending, (judged, by_attacker));
        self.stage = Stage::Judged;
    }

    /// Rules run, contacts are applied, and the frame ends.
    pub(super) fn apply_judged(&mut self, mut watcher: Option<&mut (dyn Watcher + '_)>) {
        self.note(|| Call::Apply);
        self.note_bodies_for_rules();
        self.run_attackers_rules(Trigger::Striking, watcher.as_deref_mut());
        self.state.combat.advance_clocks(&self.content.0.tables, &mut self.scratch.casualties);
        self.apply_contacts(watcher.as_deref_mut());
        let Scratch { judged, by_attacker, casualties, .. } = &mut self.scratch;
        self.state.combat.settle_contacts(&self.content.0.tables, (judged, by_attacker), casualties);
        self.run_attackers_rules(Trigger::Dealt, watcher.as_deref_mut());

        let Scratch { casualties, incidents, .. } = &mut self.scratch;
        self.state.combat.break_guards(&self.content.0.tables, casualties, incidents);
        self.run_incident_rules(watcher);
        let (tables, combat) = (&self.content.0.tables, &mut self.state.combat);
        let Scratch { broad_phase, casualties, dead, .. } = &mut self.scratch;
        combat.end_old_exchanges(tables, casualties);
        combat.kill(tables, casualties, dead);
        dead.iter().for_each(|who| broad_phase.remove(who.slot()));
        self.force_moves();
        (0..self.scratch.dead.len()).for_each(|index| self.halt_tree(self.scratch.dead[index].slot()));

        let combat = &mut self.state.combat;
        let touched = self.scratch.judged.iter().flat_map(|it| it.pending.by.into_iter().chain([it.pending.victim]));
        touched.chain(combat.log.0.iter().map(|&(who, _)| who)).for_each(|who| self.sleep.wake(who));
        combat.log.publish(combat.frame, &mut self.event_counts, &mut self.events);
        combat.close_frame(&mut self.scratch.perception);
        self.stage = Stage::Between;
        self.open_segment_if_due();
    }

    /// The game's `poses` and `contacts` each take the place of the world's own.
    #[inline(always)]
    fn move_and_find_contacts(&mut self, poses: Option<&[Pose]>, contacts: Option<&[Contact]>) {
        let (tables, combat) = (&self.content.0.tables, &mut self.state.combat);
        let Scratch {
            intents,
            broad_phase,
            nearby,
            movement,
            incidents,
            perception,
            striking,
            reported,
            of_puppets,
            pending,
            ..
        } = &mut self.scratch;
        match poses {
            Some(poses) => combat.place_bodies(poses, broad_phase, incidents),
            None => combat.move_bodies(tables, intents, (broad_phase, nearby), movement, incidents),
        }
        combat.begin_hits(tables, perception, striking);
        self.refused.clear();
        if let Some(contacts) = contacts {
            combat.accept_contacts(tables, contacts, reported, pending, |refusal| self.refused.push(refusal));
            self.refused.sort_unstable_by_key(|&(index, _)| index);
            combat.fly_projectiles(tables, (None, nearby), pending);
        } else {
            broad_phase.refresh(&combat.fighters, tables, |it| flat(it.position - it.previous).length());
            combat.find_contacts(tables, striking, (broad_phase, nearby), pending);
            combat.fly_projectiles(tables, (Some(broad_phase), nearby), pending);
        }
        if !of_puppets.is_empty() {
            combat.accept_contacts(tables, of_puppets, reported, pending, |_| {});
            of_puppets.clear();
        }
    }
}
