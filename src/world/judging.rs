//! Lets a game change or veto a frame's contacts, between their judgement and their rules.

use super::error::check_each;
use super::{Call, Error, JudgedContact, Stage, World};
use crate::combat::{Contact, ContactRefusal, Pose};

impl World {
    /// The part of [`World::resolve`] before any rule runs or any contact is applied.
    ///
    /// Then change [`World::contacts`] as the game's own formulas say, and call [`World::apply`].
    pub fn judge(
        &mut self,
        poses: Option<&[Pose]>,
        contacts: Option<&[Contact]>,
    ) -> Result<&[(usize, ContactRefusal)], Error> {
        self.check_resolve(poses)?;
        self.move_and_judge(poses, contacts, None);
        self.contacts
            .extend(self.scratch.judged.iter().enumerate().map(|it| JudgedContact::of(it, &self.content.0.tables)));
        Ok(&self.refused)
    }

    /// The contacts that wait between [`World::judge`] and [`World::apply`]; at any other time, none.
    pub fn contacts(&self) -> &[JudgedContact] {
        &self.contacts
    }

    /// The same, to change. Their order must stay as it is.
    pub fn contacts_mut(&mut self) -> &mut [JudgedContact] {
        &mut self.contacts
    }

    /// Runs the rules, applies the contacts as they now are, and ends the step. After an error they are still waiting.
    pub fn apply(&mut self) -> Result<(), Error> {
        if self.stage != Stage::Judged {
            return Err(Error::NotJudged);
        }
        let mut judged = self.scratch.judged.iter().enumerate();
        check_each("contacts", &self.contacts, |it| match judged.next() {
            Some((index, &judged))
                if (index, judged.pending.by, judged.pending.victim) == (it.index, it.by(), it.victim()) =>
            {
                it.applied_to(judged).map(drop)
            }
            _ => Err(Error::Unsound("it has changed places with another")),
        })?;
        for index in 0..self.contacts.len() {
            self.change_contact(index, self.contacts[index]);
        }
        self.contacts.clear();
        self.apply_judged(None);
        Ok(())
    }

    pub(super) fn change_contact(&mut self, index: usize, contact: JudgedContact) {
        self.note(|| Call::Change(index, contact));
        self.scratch.judged.get_mut(index).into_iter().for_each(|it| *it = contact.applied_to(*it).unwrap_or(*it));
    }
}
