//! Chooses and keeps a fighter's target.

use glam::Vec2;

use crate::combat::space::arena::meets_line;
use crate::combat::space::geometry::{Aabb2, TOUCH};
use crate::combat::{Actor, Detail, FighterId, Observed, flat};

/// Metres by which another enemy must be nearer to replace a tree's default target.
const NEARER: f32 = 1.0 - 1e-4;
/// Metres to each side of a shot that have to be clear.
const LINE_OF_FIRE: f32 = 0.25;

impl<'a> Actor<'a> {
    fn living(&self, id: Option<FighterId>) -> Option<FighterId> {
        id.filter(|&id| self.present.observed(id).is_some())
    }

    /// The chosen target while it lives, and otherwise a tree's default target or a player's nearest enemy in sight.
    #[inline(always)]
    pub fn intended_target(&mut self) -> Option<FighterId> {
        self.living(self.me.target).or(self.living(self.me.default_target)).or_else(|| self.nearest_in_sight())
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

    pub fn nearest_enemy(&self, within: f32) -> Option<FighterId> {
        self.me.finds_targets.then_some(())?;
        let slot = self.broad_phase.nearest_enemy(self.me.side, flat(self.me.position), within)?;
        Some(self.present.observed_fighters[slot].id)
    }

    fn nearest_in_sight(&mut self) -> Option<FighterId> {
        let nearest = self.nearest.unwrap_or_else(|| self.nearest_enemy(self.character.sight + TOUCH));
        *self.nearest.insert(nearest)
    }

    /// Whether it is no farther than so many `times` its sight.
    fn is_in_sight(&self, id: FighterId, times: f32) -> bool {
        self.character.sight == f32::INFINITY || self.distance_to(id) <= self.character.sight * times + TOUCH
    }

    /// Whether a pillar is in its body's straight way to another, and so would stop a blow or a lunge.
    #[inline]
    pub fn is_behind_a_pillar(&self, other: &Observed) -> bool {
        let (from, radius) = (flat(self.me.position), self.character.body.radius);
        self.arena.pillars.iter().any(|pillar| {
            let (toward, metres) = (flat(other.position) - from).normalize_and_length();
            let gap = metres - radius - self.tables[other.character].body.radius;
            pillar.clear_share(from, radius, toward * gap.max(0.0)) < 1.0
        })
    }

    /// Whether it has a target, and no pillar or ally is near the line to it.
    pub fn has_clear_shot(&mut self) -> bool {
        let Some(target) = self.target() else { return false };
        let (line, side) = ([self.me.position, target.position].map(flat), self.me.side);
        let near = self.broad_phase.others(side.id.slot(), Aabb2::along(line[0], line[1], LINE_OF_FIRE), self.nearby);
        let mut allies = near.filter(|&slot| self.broad_phase.is_ally(slot, side) && slot != target.id.slot());
        let is_in_the_way =
            |it: &Observed| meets_line(flat(it.position), self.tables[it.character].body.radius + LINE_OF_FIRE, line);
        !self.arena.obstructs(line, LINE_OF_FIRE)
            && !allies.any(|slot| is_in_the_way(&self.present.observed_fighters[slot]))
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
        self.me.default_target = match self.living(self.me.default_target).filter(|&kept| self.is_in_sight(kept, 2.0)) {
            _ if self.living(self.me.target).is_some() || !self.me.finds_targets => None,
            None => self.nearest_in_sight(),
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
        self.attackers().filter(|&id| self.is_in_sight(id, 1.0)).min_by_key(by_distance).unwrap_or_else(|| {
            let nearest = self.nearest_in_sight().filter(|&id| id != kept);
            nearest.filter(|&id| self.distance_to(kept) - self.distance_to(id) >= NEARER).unwrap_or(kept)
        })
    }

    /// The enemies whose attacks it has noticed coming, and the one that has struck it since its last turn.
    #[inline(always)]
    fn attackers(&self) -> impl Iterator<Item = FighterId> {
        let struck_by = self.attacker().filter(|_| self.me.recent.any());
        let is_fit =
            |&id: &FighterId| self.present.observed(id).is_some_and(|observed| !self.tables[observed.character].prop);
        self.threats().map(|(threat, _)| threat.by).chain(struck_by).filter(is_fit)
    }
}
