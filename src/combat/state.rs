//! All the combat state of a world, and the phases of a step that concern nobody's decision.

use std::collections::VecDeque;
use std::ops::Index;

use glam::{Vec2, Vec3};

use super::contact::find::HitListEntry;
use super::contact::judge::Judged;
use super::contact::projectile::Projectile;
use super::perception::Perception;
use super::space::avoidance::Obstacle;
use super::space::broad_phase::BroadPhase;
use super::space::crowd::Crowd;
use super::space::geometry::flat;
use super::space::movement::Traffic;
use super::{Character, CharacterId, EventKind, Fighter, FighterId, Life, Log, Move, MoveId, Observed, PendingContact};
use crate::buffer::{AHEAD, fit, prefetch};

/// The moves and characters of the content, each sorted by name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub moves: Vec<Move>,
    pub characters: Vec<Character>,
}

impl Rules {
    pub fn find_move(&self, name: &str) -> Option<MoveId> {
        self.moves.binary_search_by(|it| it.name.as_str().cmp(name)).ok().map(|index| MoveId(index as u32))
    }

    pub fn find_character(&self, name: &str) -> Option<CharacterId> {
        self.characters.binary_search_by(|it| it.name.as_str().cmp(name)).ok().map(|index| CharacterId(index as u32))
    }
}

impl Index<MoveId> for Rules {
    type Output = Move;
    fn index(&self, id: MoveId) -> &Move {
        &self.moves[id.0 as usize]
    }
}

impl Index<CharacterId> for Rules {
    type Output = Character;
    fn index(&self, id: CharacterId) -> &Character {
        &self.characters[id.0 as usize]
    }
}

/// Everything in combat that affects the future.
#[derive(Clone, Debug, Default)]
pub(crate) struct CombatState {
    /// The frame that the next step plays.
    pub frame: u64,
    /// By slot.
    pub fighters: Vec<Fighter>,
    pub free_slots: Vec<u32>,
    pub projectiles: Vec<Projectile>,
    /// Whom each move in progress has struck, sorted.
    pub hit_list: Vec<HitListEntry>,
    /// Contacts that the game has ordered for the next step.
    pub scripted_hits: Vec<PendingContact>,
    /// Earlier perception snapshots, newest first, for those who react late.
    pub history: VecDeque<Perception>,
    /// The longest `reaction` of anyone spawned so far, and so the length of the history.
    pub longest_reaction: u32,
    pub log: Log,
}

/// Buffers that a step reuses. Nothing in them affects a later step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    pub(super) broad_phase: BroadPhase,
    pub(super) perception: Perception,
    pub(super) traffic: Traffic,
    pub(super) crowd: Crowd,
    /// Those near the fighter that is deciding.
    pub(super) obstacles: Vec<Obstacle>,
    /// By slot.
    pub(super) intents: Vec<Intent>,
    /// `(defender, attacker)`, in the order in which they were decided.
    pub(super) repels: Vec<(FighterId, FighterId)>,
    /// The slots of those who are in an attack that has yet to finish its active frames, as of the perception snapshot.
    pub(super) threatening: Vec<u32>,
    /// The slots of those whose move is active in this frame.
    pub(super) striking: Vec<u32>,
    /// The slots of those whose combo count may reset, or whose health was set to 0.
    pub(super) fading: Vec<u32>,
    pub(super) nearby: Vec<u32>,
    pub pending_contacts: Vec<PendingContact>,
    /// The game's contacts, each with its index in the game's list.
    pub(super) reported: Vec<(PendingContact, usize)>,
    pub(super) judged: Vec<Judged>,
    /// Whose guard breaks in this frame, and whose health has run out, each with who did it.
    pub(super) breaks: Vec<(FighterId, Option<FighterId>)>,
    pub(super) kills: Vec<(FighterId, Option<FighterId>)>,
    /// Who died in this step.
    pub deaths: Vec<FighterId>,
}

/// What a fighter wants of the current frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Intent {
    /// What the move that has just ended can still chain into.
    pub follow_up: Option<MoveId>,
    /// Its own walking.
    pub stride: Vec2,
    /// Walking, lunging, falling and being pushed, together.
    pub wish: Vec3,
}

impl Scratch {
    /// Call when a fighter has appeared or been put somewhere. It makes room for an ordinary fight among that many.
    pub fn roster_changed(&mut self, fighters: usize) {
        self.broad_phase.invalidate();
        self.broad_phase.resize(fighters);
        self.intents.resize(fighters, Intent::default());
        fit(&mut self.repels, fighters);
        self.crowd.reserve(fighters);
        fit(&mut self.obstacles, fighters);
        fit(&mut self.breaks, fighters);
        fit(&mut self.kills, 2 * fighters);
        fit(&mut self.deaths, fighters);
        fit(&mut self.threatening, fighters);
        fit(&mut self.striking, fighters);
        fit(&mut self.fading, fighters);
        fit(&mut self.nearby, fighters);
        fit(&mut self.pending_contacts, 2 * fighters);
        fit(&mut self.judged, 2 * fighters);
        fit(&mut self.perception.threats, 2 * fighters);
        fit(&mut self.traffic.pairs, 4 * fighters);
    }

    pub fn wish(&self, id: FighterId) -> Vec3 {
        self.intents[id.slot()].wish
    }
}

impl CombatState {
    /// `clone_from` that keeps every buffer.
    pub fn copy_from(&mut self, source: &CombatState) {
        let CombatState {
            frame,
            fighters,
            free_slots,
            projectiles,
            hit_list,
            scripted_hits,
            history,
            longest_reaction,
            log,
        } = source;
        (self.frame, self.longest_reaction) = (*frame, *longest_reaction);
        self.fighters.clone_from(fighters);
        self.free_slots.clone_from(free_slots);
        self.projectiles.clone_from(projectiles);
        self.hit_list.clone_from(hit_list);
        self.scripted_hits.clone_from(scripted_hits);
        self.history.resize_with(history.len(), Perception::default);
        self.history.iter_mut().zip(history).for_each(|(own, source)| own.clone_from(source));
        self.log.0.clone_from(&log.0);
    }

    pub fn get(&self, id: FighterId) -> Option<&Fighter> {
        self.fighters.get(id.slot()).filter(|fighter| fighter.id() == id && fighter.life != Life::Gone)
    }

    pub fn living(&self, id: FighterId) -> Option<&Fighter> {
        self.get(id).filter(|fighter| fighter.is_alive())
    }

    /// The fighters in `slots`, each fetched ahead with its list of enemies.
    pub(super) fn each<'a>(
        &'a self,
        slots: &'a [u32],
        broad_phase: &'a BroadPhase,
    ) -> impl Iterator<Item = &'a Fighter> {
        slots.iter().enumerate().map(move |(index, &slot)| {
            if let Some(&later) = slots.get(index + AHEAD / 2) {
                prefetch(&self.fighters[later as usize]);
                broad_phase.prefetch_foes(later as usize);
            }
            &self.fighters[slot as usize]
        })
    }

    /// Fetches what the fighter in `slot` will need for its turn.
    #[inline(always)]
    pub fn prefetch_turn(&self, slot: usize, scratch: &Scratch) {
        prefetch(&self.fighters[slot]);
        scratch.broad_phase.prefetch_foes(slot);
        self.history.back().into_iter().chain([&scratch.perception]).for_each(|perception| perception.prefetch(slot));
    }

    /// Makes room for an ordinary fight among its fighters.
    pub fn reserve(&mut self) {
        let fighters = self.fighters.len();
        fit(&mut self.hit_list, 2 * fighters);
        fit(&mut self.projectiles, 2 * fighters);
        fit(&mut self.log.0, 4 * fighters + 16);
    }

    /// Gives a slot to the fighter that `make` builds for the new id.
    pub fn admit(&mut self, rules: &Rules, make: impl FnOnce(FighterId) -> Fighter) -> &mut Fighter {
        let slot = self.free_slots.pop().map_or(self.fighters.len(), |slot| slot as usize);
        match self.fighters.get_mut(slot) {
            Some(fighter) => *fighter = make(fighter.id().successor()),
            None => self.fighters.push(make(FighterId::first(slot))),
        }
        let fighter = &mut self.fighters[slot];
        self.longest_reaction = self.longest_reaction.max(rules[fighter.character].reaction);
        fighter
    }

    /// Frees the slot of a fighter that is present.
    pub fn dismiss(&mut self, id: FighterId, rules: &Rules, scratch: &mut Scratch) {
        scratch.intents[id.slot()] = Intent::default();
        scratch.broad_phase.remove(id.slot());
        self.fighters[id.slot()].leave(Life::Gone, rules, &mut self.log);
        self.free_slots.push(id.slot() as u32);
    }

    /// The first phase: moves and parries whose time is up end, and then the perception snapshot is taken.
    pub fn open_frame(&mut self, rules: &Rules, scratch: &mut Scratch) {
        scratch.perception.observed_fighters.clear();
        scratch.threatening.clear();
        scratch.crowd.clear();
        scratch.perception.observed_fighters.extend(self.fighters.iter_mut().zip(&mut scratch.intents).map(
            |(fighter, intent)| {
                fighter.previous_facing = fighter.facing;
                let follow_up = if fighter.is_awake() { fighter.end_what_is_due(rules, &mut self.log) } else { None };
                *intent = Intent { follow_up, ..Intent::default() };
                scratch.crowd.note(fighter);
                let observed = Observed::of(fighter, rules);
                if observed.is_attacking(rules) {
                    scratch.threatening.push(fighter.id().slot() as u32);
                }
                observed
            },
        ));
        scratch.broad_phase.refresh(&self.fighters, rules, |_| 0.0);
    }

    /// Applies what fighters decided to do to one another.
    pub fn apply_repels(&mut self, rules: &Rules, scratch: &mut Scratch) {
        let decided = self.log.0.len();
        // Pushes on one body add up in an order that no name decides, since rounding depends on it.
        scratch.repels.sort_unstable_by_key(|&(defender, _)| (self.fighters[defender.slot()].place_order(), defender));
        for (defender, attacker) in scratch.repels.drain(..) {
            let Fighter { character, position, facing, .. } = self.fighters[defender.slot()];
            let (rule, attacker) = (rules[character].repel, &mut self.fighters[attacker.slot()]);
            attacker.stagger(rule.stagger, rules, &mut self.log);
            attacker.shove += flat(attacker.position - position).normalize_or(facing) * rule.push;
        }
        self.log.0[decided..].sort_unstable_by_key(|(who, kind)| (*who, matches!(kind, EventKind::GuardLowered)));
    }

    /// Reports each move that reaches its active frames, and lets it heal or shoot.
    pub fn let_moves_occur(&mut self, rules: &Rules, scratch: &Scratch) {
        for &slot in &scratch.striking {
            let fighter = &mut self.fighters[slot as usize];
            let Some(active) = fighter.active_move_mut().filter(|active| !active.occurred) else { continue };
            let the_move = &rules[active.id];
            active.occurred = true;
            self.log.push(fighter.id(), EventKind::MoveOccurred { name: the_move.name, cues: the_move.cues });
            if the_move.heal.is_positive() {
                let amount = the_move.heal.min(rules[fighter.character].health - fighter.health);
                fighter.health += amount;
                self.log.push(fighter.id(), EventKind::Healed { amount: amount.as_f32() });
            }
            self.projectiles.extend(Projectile::shot_by(fighter, rules));
        }
    }

    /// The last phase: forgets what is over, and turns to the next frame.
    pub fn close_frame(&mut self, rules: &Rules, scratch: &mut Scratch) {
        for index in 0..scratch.fading.len() {
            let fighter = &mut self.fighters[scratch.fading[index] as usize];
            fighter.forget_old_exchange(&rules[fighter.character]);
            if fighter.is_alive() && !fighter.health.is_positive() {
                fighter.die(None, rules, &mut self.log, scratch);
            }
        }
        let fighters = &self.fighters;
        self.hit_list.retain(|entry| entry.is_current(fighters));
        for shot in self.projectiles.extract_if(.., |shot| shot.spent) {
            let owner = self.fighters.get_mut(shot.owner.id.slot());
            owner.into_iter().for_each(|fighter| fighter.note_spent_projectile(shot.owner.id, shot.serial));
        }
        self.remember_perception(scratch);
        self.frame += 1;
    }
}
