//! Chooses and keeps a fighter's target.

use glam::Vec2;

use crate::combat::{Actor, Detail, FighterId, Observed, flat};

/// Metres by which another enemy must be nearer to replace a tree's default target.
const NEARER: f32 = 1.0 - 1e-4;

impl<'a> Actor<'a> {
    fn living(&self, id: Option<FighterId>) -> Option<FighterId> {
        id.filter(|&id| self.present.observed(id).is_some())
    }

    /// The chosen target while it lives, and otherwise a tree's default target or a player's nearest enemy.
    pub fn intended_target(&mut self) -> Option<FighterId> {
        self.living(self.me.target).or(self.living(self.me.default_target)).or_else(|| self.nearest_enemy())
    }

    pub fn target_id(&mut self) -> Option<FighterId> {
        self.fixed_target.or_else(|| self.intended_target())
    }

    /// The target as noticed. One that has only just appeared is not noticed yet.
    pub fn target(&mut self) -> Option<&'a Observed> {
        self.seen.observed(self.target_id()?)
    }

    /// A detail of the target, as noticed. `None` if there is no target, or the content never asks for that.
    pub fn target_detail(&mut self, detail: Detail) -> Option<f64> {
        let target = self.target()?;
        self.seen.detail(target.id, detail, self.tables)
    }

    /// The way along the ground to the target, as noticed.
    pub fn offset_to_target(&mut self) -> Option<Vec2> {
        Some(flat(self.target()?.position - self.me.position))
    }

    pub fn nearest_enemy(&mut self) -> Option<FighterId> {
        *self.nearest.get_or_insert_with(|| {
            let slot = self.broad_phase.nearest_enemy(self.me.side, flat(self.me.position))?;
            Some(self.present.observed_fighters[slot].id)
        })
    }

    /// Whoever last struck it, if they live.
    pub fn attacker(&self) -> Option<FighterId> {
        let contact = self.rule.as_ref().and_then(|it| it.contact).filter(|it| it.pending.victim == self.me.id());
        self.living(contact.map_or(self.me.last_strike.and_then(|last| last.by), |it| it.pending.by))
    }

    /// Metres to a living fighter, with no `reaction` delay.
    pub fn distance_to(&self, id: FighterId) -> f32 {
        flat(self.present.observed_fighters[id.slot()].position - self.me.position).length()
    }

    /// Keeps or replaces a tree's default target. Call it before the tree's tick.
    #[inline]
    pub fn review_target(&mut self, holds_token: bool) {
        self.me.default_target = match self.living(self.me.default_target) {
            _ if self.living(self.me.target).is_some() => None,
            None => self.nearest_enemy(),
            Some(kept) if holds_token || self.me.active_move().is_some() => Some(kept),
            Some(kept) => Some(self.best_target(kept)),
        };
    }

    /// An attacker comes before a nearer enemy. Otherwise an archer would gain and lose the target on every frame.
    fn best_target(&mut self, kept: FighterId) -> FighterId {
        if self.attackers().any(|id| id == kept) {
            return kept;
        }
        let by_distance = |&id: &FighterId| (self.distance_to(id).to_bits(), id);
        self.attackers().min_by_key(by_distance).unwrap_or_else(|| {
            let nearest = self.nearest_enemy().filter(|&id| id != kept);
            nearest.filter(|&id| self.distance_to(kept) - self.distance_to(id) >= NEARER).unwrap_or(kept)
        })
    }

    /// The enemies whose attacks it has noticed coming, and the one that has struck it since its last turn.
    fn attackers(&self) -> impl Iterator<Item = FighterId> {
        let recent = self.me.recent;
        let struck_by = self.attacker().filter(|_| recent.hurt || recent.parried || recent.blocked_with.is_some());
        let is_fit =
            |&id: &FighterId| self.present.observed(id).is_some_and(|observed| !self.tables[observed.character].prop);
        self.threats().map(|(threat, _)| threat.by).chain(struck_by).filter(is_fit)
    }
}
