//! Plays the calls of a journal again.

use std::ops::Range;

use super::{Call, Error, Watcher, World};

impl World {
    /// The frames that have been kept.
    pub(crate) fn recorded_frames(&self) -> Result<Range<u64>, Error> {
        let kept = self.journal.as_ref().and_then(|it| Some((it.segments.front()?.start.combat.frame, it.frames)));
        let frames = kept.map(|(first, most)| first.max(self.frame().saturating_sub(most))..self.frame());
        frames.filter(|it| !it.is_empty()).ok_or(Error::NotRecorded)
    }

    /// Plays those frames again in another world. For each, `play` gets that world and a function that plays the frame.
    pub(crate) fn replay_journal<E: From<Error>>(
        &self,
        mut play: impl FnMut(&mut World, &dyn Fn(&mut World, Option<&mut dyn Watcher>)) -> Result<(), E>,
    ) -> Result<(), E> {
        let (shown, mut world) = (self.recorded_frames()?, World::new(&self.content, 0));
        let segments = self.journal.iter().flat_map(|it| &it.segments);
        let ends = segments.clone().skip(1).map(|it| it.start.combat.frame).chain([shown.end]);
        for (segment, end) in segments.zip(ends).filter(|&(_, end)| end > shown.start) {
            world.state.copy_from(&segment.start);
            world.roster_changed();
            let frames = segment.calls.split_inclusive(|call| matches!(call, Call::Apply));
            for (calls, frame) in frames.zip(world.frame()..end) {
                match shown.contains(&frame) {
                    true => play(&mut world, &|world, watcher| world.perform(calls, watcher))?,
                    false => world.perform(calls, None),
                }
            }
        }
        Ok(())
    }

    /// Each was taken by a world in the same state, so none is refused.
    fn perform(&mut self, calls: &[Call], mut watcher: Option<&mut dyn Watcher>) {
        let (mut poses, mut contacts) = (Vec::new(), Vec::new());
        self.events.clear();
        self.state.accumulator.queue.clear();
        for call in calls.iter().cloned() {
            match call {
                Call::Input(at, who, command) => self.state.accumulator.queue.push((at, 0, who, command)),
                Call::Decide { is_whole } => self.first_half(is_whole, watcher.as_deref_mut()),
                Call::Pose(pose) => poses.push(pose),
                Call::Contact(contact) => contacts.push(contact),
                Call::Judge { has_poses, has_contacts } => self.move_and_judge(
                    has_poses.then_some(&poses),
                    has_contacts.then_some(&contacts),
                    watcher.as_deref_mut(),
                ),
                Call::Change(index, contact) => self.change_contact(index, contact),
                Call::Apply => self.apply_judged(watcher.as_deref_mut()),
                Call::SimulateActions => self.simulate_actions(),
                Call::Spawn(def) => _ = self.spawn(&def),
                Call::SetArena(arena) => _ = self.set_arena(&arena),
                Call::EndProjectile(id) => _ = self.end_projectile(id),
                Call::Despawn(who) => _ = self.despawn(who),
                Call::SetVar(who, name, value) => _ = self.set_var(who, &name, value),
                Call::SetTimeScale(who, scale) => _ = self.set_time_scale(who, scale),
                Call::SetHealth(who, health) => _ = self.set_health(who, health),
                Call::Hurt(who, amount, by) => _ = self.hurt(who, amount, by),
                Call::SetTarget(who, target) => _ = self.set_target(who, target),
                Call::SetAutoTarget(who, is_on) => _ = self.set_auto_target(who, is_on),
                Call::SetPath(who, path) => _ = self.set_path(who, path),
                Call::Teleport(who, position, facing) => _ = self.teleport(who, position, facing),
                Call::StopAtWall(who) => _ = self.stop_at_wall(who),
                Call::DisarmCounter(who) => _ = self.disarm_counter(who),
                Call::AnswerCast(who, cast) => _ = self.answer_cast(who, cast),
                Call::Strike(victim, name, from, by) => _ = self.strike(victim, &name, from, by),
                Call::FinishAction(who, name, succeeded) => _ = self.finish_action(who, &name, succeeded),
            }
        }
    }
}
