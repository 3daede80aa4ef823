//! The buffers that a step reuses. Nothing in them affects a later step.
//!
//! The step hands each phase the buffers that it reads and fills, so what depends on what shows there.

use crate::buffer::fit;
use crate::combat::contact::casualties::Casualties;
use crate::combat::contact::pending::PendingContact;
use crate::combat::forced::ForcedMove;
use crate::combat::intent::Intent;
use crate::combat::perception::Perception;
use crate::combat::space::avoidance::Obstacle;
use crate::combat::space::broad_phase::BroadPhase;
use crate::combat::space::crowd::Crowd;
use crate::combat::space::movement::MovementBuffers;
use crate::combat::trigger::Incident;
use crate::combat::{ActiveMove, Arena, Contact, FighterId, Judged};

#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    pub broad_phase: BroadPhase,
    /// The result of the latest query of the broad phase.
    pub nearby: Vec<u32>,
    pub perception: Perception,
    pub crowd: Crowd,
    /// The bodies near the fighter that is deciding.
    pub obstacles: Vec<Obstacle>,
    /// By slot.
    pub intents: Vec<Intent>,
    /// `(defender, attacker)`, in the order in which they were decided.
    pub repels: Vec<(FighterId, FighterId)>,
    /// The moves that have just ended by themselves and have a `followed_by`, each with its slot.
    pub ended: Vec<(usize, ActiveMove)>,
    pub forced: Vec<ForcedMove>,
    pub incidents: Vec<Incident>,
    pub movement: MovementBuffers,
    /// The slots of those who have a hit that is active in this frame.
    pub striking: Vec<u32>,
    pub pending: Vec<PendingContact>,
    /// The game's contacts, each with its index in the game's list.
    pub reported: Vec<(PendingContact, usize)>,
    /// Those that puppets have reported.
    pub of_puppets: Vec<Contact>,
    /// The puppets whose reports wait for the next frame.
    pub put_off: Vec<crate::combat::FighterId>,
    pub judged: Vec<Judged>,
    /// Indices into `judged`, by attacker and then nearest first.
    pub by_attacker: Vec<usize>,
    pub casualties: Casualties,
    /// Who died in this step.
    pub dead: Vec<FighterId>,
}

impl Scratch {
    /// Call when a fighter has appeared or been put somewhere. It makes room for an ordinary fight among that many.
    pub fn roster_changed(&mut self, fighters: usize) {
        self.broad_phase.invalidate();
        self.broad_phase.resize(fighters);
        self.intents.resize(fighters, Intent::default());
        self.crowd.reserve(fighters);
        fit(&mut self.nearby, fighters);
        fit(&mut self.perception.threats, 2 * fighters);
        fit(&mut self.obstacles, fighters + Arena::MOST_PILLARS);
        fit(&mut self.repels, fighters);
        fit(&mut self.movement.pairs, 4 * fighters);
        fit(&mut self.striking, fighters);
        fit(&mut self.of_puppets, fighters + 8);
        fit(&mut self.reported, fighters + 8);
        fit(&mut self.pending, 2 * fighters);
        fit(&mut self.judged, 2 * fighters);
        fit(&mut self.casualties.breaks, 3 * fighters);
        fit(&mut self.casualties.kills, 3 * fighters);
        fit(&mut self.casualties.fading, fighters);
        fit(&mut self.by_attacker, 2 * fighters);
        fit(&mut self.ended, fighters);
        fit(&mut self.forced, 2 * fighters + 2);
        fit(&mut self.incidents, 4 * fighters);
        fit(&mut self.dead, fighters);
    }

    /// Forgets what a step that will not be finished has left.
    pub fn abandon_step(&mut self) {
        self.forced.clear();
        self.incidents.clear();
        self.of_puppets.clear();
    }

    /// Forgets a fighter that has been despawned.
    pub fn remove(&mut self, slot: usize) {
        self.intents[slot] = Intent::default();
        self.broad_phase.remove(slot);
        self.forced.retain(|order| order.issuer.slot() != slot);
    }
}
