//! Read-only views of fighters and projectiles, for the game.

use super::{Control, World};
use crate::brain::{Claim, Leaf, Program, Task};
use crate::combat::{Character, Fighter, FighterId, Life, Phase, Pool, ProjectileId, Tables, Var, degrees, upright};
use crate::tree::View;
use crate::{Data, Name, Time};

/// A fighter as it is now. Positions are of its feet; facings are degrees, with 0 at +Z and 90 at +X.
#[derive(Clone, Copy)]
pub struct FighterView<'a> {
    world: &'a World,
    pub(crate) state: &'a Fighter,
}

/// The move that a fighter is performing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveView {
    /// The move's name.
    pub name: Name,
    /// Its phase at the start of the current frame.
    pub phase: Phase,
    /// How far into the move that is. It stands still during hit-stop and a delay, so an animation can follow it.
    pub time: Time,
    /// Whether the current frame has melee contacts to look for.
    pub can_strike: bool,
}

/// A projectile in flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProjectileView {
    /// Its id, for reporting its contact.
    pub id: ProjectileId,
    /// The move that shot it.
    pub name: Name,
    /// Its centre.
    pub position: [f32; 3],
    /// Metres a second.
    pub velocity: [f32; 3],
    /// Half the move's `width`.
    pub radius: f32,
}

/// A melee volume that can strike in the current frame, as a capsule.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Volume {
    /// Whose it is.
    pub owner: FighterId,
    /// The move.
    pub name: Name,
    /// The centres of its two ends.
    pub ends: [[f32; 3]; 2],
    /// Metres.
    pub radius: f32,
}

/// One of the game's declared actions that a fighter's tree is running.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionView<'a> {
    /// The action's name.
    pub name: Name,
    /// The world frame on which it began.
    pub began: u64,
    /// The `data` of the call.
    pub data: &'a Data,
}

impl World {
    /// Every live melee volume, where it is in the middle of the current frame. Read them after `decide`.
    pub fn volumes(&self) -> impl Iterator<Item = Volume> {
        let tables = &self.content.0.tables;
        let in_moves = self.state.combat.fighters.iter().filter_map(|it| Some((it, it.current(tables)?)));
        in_moves.flat_map(move |(it, (the_move, frame))| {
            the_move.hits_during(frame).filter(|(_, hit)| hit.is_melee_attack()).map(move |(_, hit)| {
                let span = frame.clip(hit.during);
                let shape = hit.volume(
                    tables[it.character].body,
                    it.position,
                    it.facing,
                    span.from + (span.to - span.from).scaled(0.5),
                );
                Volume {
                    owner: it.id(),
                    name: the_move.name,
                    ends: [shape.segment.a, shape.segment.b].map(Into::into),
                    radius: shape.radius,
                }
            })
        })
    }

    /// The fighter with that id, living or dead, unless it has been despawned.
    pub fn fighter(&self, who: FighterId) -> Option<FighterView<'_>> {
        self.state.combat.get(who).map(|state| FighterView { world: self, state })
    }

    /// Everyone who is present, in the order of their ids.
    pub fn fighters(&self) -> impl Iterator<Item = FighterView<'_>> {
        let present = self.state.combat.fighters.iter().filter(|fighter| fighter.life != Life::Gone);
        present.map(|state| FighterView { world: self, state })
    }

    /// Every projectile in flight.
    pub fn projectiles(&self) -> impl Iterator<Item = ProjectileView> {
        self.state.combat.projectiles.iter().map(|shot| {
            let (name, hit) = (self.content.0.tables[shot.hit.the_move].name, &self.content.0.tables[shot.hit]);
            let (position, velocity) = (shot.position.into(), (shot.course() * hit.speed).into());
            ProjectileView { id: shot.id(), name, position, velocity, radius: hit.width / 2.0 }
        })
    }
}

impl<'a> FighterView<'a> {
    pub(crate) fn tables(self) -> &'a Tables {
        &self.world.content.0.tables
    }

    pub(crate) fn definition(self) -> &'a Character {
        &self.tables()[self.state.character]
    }

    pub(crate) fn program(self) -> Option<&'a Program> {
        self.program_index().map(|index| &self.world.content.0.programs[index])
    }

    pub(crate) fn program_index(self) -> Option<usize> {
        self.world.state.controllers[self.id().slot()].program()
    }

    /// The target and the pool of a token that it holds. One that it uses comes before one that waits for it.
    pub(crate) fn token(self) -> Option<(FighterId, Pool)> {
        let claims = self.world.state.controllers[self.id().slot()].ai.claims.iter();
        let held =
            claims.filter_map(|(pool, it)| Some((matches!(it, Claim::Granted { .. }), it.holds(self.state)?, pool)));
        held.min().map(|(_, target, pool)| (target, pool))
    }

    pub(crate) fn vars(self) -> impl Iterator<Item = (&'a Var, f64)> {
        let values = self.world.state.combat.vars[self.id().slot()].0.iter().map(|var| var.value);
        self.definition().vars.iter().zip(values)
    }

    /// Its id.
    pub fn id(self) -> FighterId {
        self.state.id()
    }

    /// The name of its character.
    pub fn character(self) -> Name {
        self.definition().name
    }

    /// Its team, if it has one.
    pub fn team(self) -> Option<Name> {
        self.state.side.team
    }

    /// Where it stands.
    pub fn position(self) -> [f32; 3] {
        self.state.position.into()
    }

    /// Where it faces, from -180 to 180.
    pub fn facing(self) -> f32 {
        degrees(self.state.facing)
    }

    /// Its position and facing for drawing: between its last two frames, by the time that `advance` or `pace` has left over.
    pub fn blended(self) -> ([f32; 3], f32) {
        let (it, blend) = (self.state, self.world.blend());
        (it.previous.lerp(it.position, blend).into(), degrees(it.previous_facing.lerp(it.facing, blend)))
    }

    /// The metres that it wants to move in this frame: walking, lunging, falling and pushes. Read it after `decide`.
    pub fn wish(self) -> [f32; 3] {
        self.world.scratch.intents[self.id().slot()].wish.into()
    }

    /// The part of its [wish](FighterView::wish) that is its own walking. The rest is forced on it.
    pub fn walk(self) -> [f32; 3] {
        upright(self.world.scratch.intents[self.id().slot()].stride, 0.0).into()
    }

    /// Where its footwork leads in this frame, for [`World::set_path`]. Read it after `decide`.
    pub fn goal(self) -> Option<[f32; 3]> {
        self.world.scratch.intents[self.id().slot()].goal.map(Into::into)
    }

    /// Whom its tree fights, or whom the game has chosen for it.
    pub fn target(self) -> Option<FighterId> {
        [self.state.target, self.state.default_target]
            .into_iter()
            .flatten()
            .find(|&id| self.world.state.combat.living(id).is_some())
    }

    /// What drives it.
    pub fn control(self) -> Control {
        self.world.state.controllers[self.id().slot()].control
    }

    /// The declared actions that it is running and that the game has yet to finish. After a restore, take these up again.
    pub fn actions(self) -> impl Iterator<Item = ActionView<'a>> {
        let running = self.world.state.actions.of(self.id()).iter().filter(|it| it.outcome.is_none());
        running.filter_map(move |it| {
            match self.program().filter(|program| it.node < program.tree.node_count())?.tree.view(it.node) {
                View::Leaf(Leaf::Task(Task::Action { data, .. })) => {
                    Some(ActionView { name: it.name, began: it.began, data })
                }
                _ => None,
            }
        })
    }

    /// How far into its move it is for drawing: between its last two frames, as for [`FighterView::blended`].
    pub fn blended_move_time(self) -> Option<Time> {
        let (it, active) = (self.state, self.state.active_move()?);
        let ago = if it.was_held || it.is_overdue(self.tables()) {
            Time::ZERO
        } else {
            it.rate.scaled((1.0 - self.world.blend()).into())
        };
        Some(active.time(&self.tables()[active.id], it.clock - ago).max(Time::ZERO))
    }

    /// The radius of its body capsule.
    pub fn radius(self) -> f32 {
        self.definition().body.radius
    }

    /// The height of its body capsule.
    pub fn height(self) -> f32 {
        self.definition().body.height
    }

    /// Its health.
    pub fn health(self) -> f32 {
        self.state.health.as_f32()
    }

    /// Its character's `health`, unless a `set` has changed it.
    pub fn max_health(self) -> f32 {
        self.state.stats.max_health.as_f32()
    }

    /// Its posture damage.
    pub fn posture(self) -> f32 {
        self.state.posture.as_f32()
    }

    /// The posture damage that breaks its guard. It is 0 for a character with no `posture`.
    pub fn max_posture(self) -> f32 {
        self.definition().max_posture().as_f32()
    }

    /// Its combo count.
    pub fn combo(self) -> f32 {
        self.state.combo.as_f32()
    }

    /// One of its vars or meters. True is 1 and false is 0.
    pub fn var(self, name: &str) -> Option<f64> {
        let index = self.definition().find_var(name)?;
        Some(self.world.state.combat.vars[self.id().slot()].0[index].value)
    }

    /// Its meters in name order, each as its name, its value and its `max`.
    pub fn meters(self) -> impl Iterator<Item = (Name, f64, f64)> {
        self.vars().filter_map(|(var, value)| Some((var.name, value, var.meter?.max)))
    }

    /// Whether it is in a move that `force_move` began.
    pub fn is_forced(self) -> bool {
        self.state.is_forced()
    }

    /// Whether its move lets it pass through other bodies in this frame. A game that owns movement should allow that.
    pub fn passes_through(self) -> bool {
        self.state.passes_through(self.tables())
    }

    /// Whether it lives.
    pub fn is_alive(self) -> bool {
        self.state.is_alive()
    }

    /// Whether it is alive and in no move, stun or parry, and not launched.
    pub fn is_free(self) -> bool {
        self.is_alive() && self.state.is_free(self.tables())
    }

    /// Whether it is in hitstun or staggered.
    pub fn in_hitstun(self) -> bool {
        self.state.in_hitstun()
    }

    /// Whether it is in blockstun.
    pub fn in_blockstun(self) -> bool {
        self.state.in_blockstun()
    }

    /// Whether hit-stop holds its clock.
    pub fn in_hitstop(self) -> bool {
        self.state.hitstop > 0
    }

    /// Whether it is off the ground.
    pub fn is_airborne(self) -> bool {
        self.state.airborne
    }

    /// Whether it visibly stands guard.
    pub fn is_guarding(self) -> bool {
        self.state.stance.guarding
    }

    /// Whether it is in a parry or its recovery.
    pub fn is_parrying(self) -> bool {
        self.state.parry_opened().is_some()
    }

    /// Whom its counter is armed against, while the window is open.
    pub fn armed_against(self) -> Option<FighterId> {
        self.state.armed_against(self.definition())
    }

    /// The move that it is performing.
    pub fn current_move(self) -> Option<MoveView> {
        let (it, frame) = self.state.current(self.tables())?;
        let can_strike = it.hits_during(frame).any(|(_, hit)| hit.is_melee_attack());
        Some(MoveView { name: it.name, phase: it.phase(frame.from), time: frame.from.max(Time::ZERO), can_strike })
    }
}

impl std::fmt::Debug for FighterView<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.state.fmt(f)
    }
}
