//! Gives the probed fighter its inputs, writes each one down, and can go back to any moment.
//!
//! It knows where everyone stands and when its own body is free, but it never reacts to what an enemy is doing.

use glam::Vec2;

use crate::combat::{Button, Command, EventKind, FighterId, Move, MoveId, Request, flat};
use crate::scenario::{Cue, Entrant};
use crate::sim::Fight;
use crate::sim::result::is_helpless;
use crate::{Event, FighterView, Input, Name, Snapshot};

/// No wait for the body or for the distance lasts more than this many frames longer than the longest move.
const PATIENCE: u64 = 150;
/// A line of play begins once an enemy is this many seconds' walk away.
const NEAR: f32 = 2.0;
/// The most frames that are spent on walking there.
const LONGEST_WALK: u64 = 36_000;

/// What starts a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Attack,
    Play(MoveId),
}

/// How the present line of play stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    walking: Vec2,
    pub is_hurt: bool,
    /// The frame on which it had come near an enemy.
    pub began: u64,
    /// The frame of the latest damage that it dealt to an enemy.
    pub last_damage: u64,
    /// The damage that it has dealt to enemies, less that which others have dealt to them.
    pub lead: f64,
    /// The victim of its latest hit, and how many it has landed since that victim could last act.
    pub combo: Option<(FighterId, u32)>,
    /// The move of its latest hit.
    pub last_hit: Option<Name>,
    /// The frame on which a victim that is being kept alive would have died.
    pub lethal_at: Option<u64>,
    /// While that is counted: the frames that it has spent in an enemy's reach since any enemy last began an attack.
    pub unanswered: Option<u64>,
}

/// A line of play that a search has found.
pub struct Found {
    pub explanation: String,
    pub script: Vec<Cue>,
    pub frames: u64,
}

pub struct Mark {
    snapshot: Snapshot,
    cues: Vec<Cue>,
    line: Line,
}

pub struct Driver {
    pub fight: Fight,
    start: Fight,
    who: FighterId,
    /// Those that start attacks, and those that start other moves.
    pub attacks: Vec<Key>,
    pub others: Vec<Key>,
    pub cues: Vec<Cue>,
    pub line: Line,
    /// Keeps the victim of a combo from dying, to see whether anything else would end it.
    pub spares_victim: bool,
    /// Frames simulated so far.
    pub spent: u64,
    /// Whether any attack, in any line of play, has touched an enemy.
    pub has_reached: bool,
    /// The world frames that its longest move takes.
    pub longest_move: u64,
    /// By slot: the reach of its longest attack, without any lunge. `None` if no tree drives it, or it has no attack.
    reaches: Vec<Option<f32>>,
    inputs: Vec<Input>,
}

impl Driver {
    /// The fighter can use its `attack`, its `moves`, and whatever its own script or trees start.
    pub fn new(start: Fight, who: FighterId, entrant: &Entrant) -> Driver {
        let me = start.world().fighter(who).expect("it is one of the fight's own");
        let (definitions, character) = (&*start.world().content().0, me.definition());
        let mut moves = definitions.other_moves(me.state.character);
        moves.extend(entrant.scripted_moves(me.tables()).filter(|&id| Some(id) != character.attack));
        moves.sort_by_key(|id| id.0);
        let usable = definitions.usable_moves(
            [me.state.character].into_iter(),
            [].into_iter(),
            moves.iter().copied().collect(),
            false,
        );
        let length = |it: &Move| {
            (it.duration().frames_up() as f64 / entrant.def.time_scale.max(0.1)) as u64
                + it.hits.iter().map(|hit| u64::from(hit.effects.hitstop)).sum::<u64>()
        };
        let longest_move = usable.iter().map(|&id| length(&me.tables()[id])).max().unwrap_or(0);
        let keys = character.attack.map(|_| Key::Attack).into_iter().chain(moves.into_iter().map(Key::Play));
        let (attacks, others) = keys.partition(|key| !matches!(key, Key::Play(id) if !me.tables()[*id].is_attack));
        let reach = |it: FighterView| {
            let moves = definitions.usable_moves(
                [it.state.character].into_iter(),
                [it.program_index()?].into_iter(),
                Vec::new(),
                false,
            );
            let attacks = moves.iter().map(|&id| &me.tables()[id]).filter(|it| it.is_attack);
            attacks.map(|it| it.hits[0].hitbox.range).max_by(f32::total_cmp)
        };
        let reaches = start.world().fighters().map(reach).collect();
        let (fight, line) = (start.clone(), Line::default());
        Driver {
            fight,
            start,
            who,
            attacks,
            others,
            cues: Vec::new(),
            line,
            spares_victim: false,
            spent: 0,
            has_reached: false,
            longest_move,
            reaches,
            inputs: Vec::new(),
        }
    }

    pub fn me(&self) -> FighterView<'_> {
        self.fight.world().fighter(self.who).expect("nobody is despawned in an encounter")
    }

    pub fn frame(&self) -> u64 {
        self.fight.world().frame()
    }

    fn move_id(&self, key: Key) -> MoveId {
        if let Key::Play(id) = key { id } else { self.me().definition().attack.unwrap_or_default() }
    }

    pub fn the_move(&self, key: Key) -> &Move {
        &self.me().tables()[self.move_id(key)]
    }

    pub fn describe(&self) -> String {
        let names: Vec<_> =
            self.attacks.iter().chain(&self.others).map(|&key| self.the_move(key).name.as_str()).collect();
        let moves = if names.is_empty() {
            "no move (give its character an `attack` or `moves`)".into()
        } else {
            names.join(", ")
        };
        format!("{} played {moves}, with walking, waiting and any guard that it has.", self.fight.name(self.who))
    }

    pub fn restart(&mut self, seed: u64) {
        (self.fight, self.line) = (self.start.reseeded(seed), Line::default());
        self.cues.clear();
        self.inputs.clear();
        self.give(Command::FaceTarget);
        self.pass();
        let (speed, reach) =
            (self.me().state.stats.speed, self.attacks.first().map(|&key| self.the_move(key).hits[0].hitbox.range));
        let near = NEAR * speed + reach.unwrap_or(0.0);
        let is_far = |driver: &Driver| driver.enemy().is_some_and(|(offset, radius)| offset.length() - radius > near);
        while speed > 0.0 && is_far(self) && self.frame() < LONGEST_WALK && self.fight.ending().is_none() {
            self.steer(Vec2::Y);
            self.pass();
        }
        (self.line.began, self.line.last_damage) = (self.frame(), self.frame());
    }

    pub fn mark(&self) -> Mark {
        let snapshot = self.fight.world().snapshot().expect("a fight is always between steps");
        Mark { snapshot, cues: self.cues.clone(), line: self.line }
    }

    pub fn rewind(&mut self, mark: &Mark) {
        self.fight.rewind(&mark.snapshot);
        self.cues.clone_from(&mark.cues);
        self.line = mark.line;
        self.inputs.clear();
    }

    /// For the next frame.
    pub fn give(&mut self, command: Command) {
        self.cues.push(Cue { at: self.fight.world().now(), command });
        self.inputs.push(Input::new(self.who, command));
    }

    /// Plays a frame. False once the fight is over.
    pub fn pass(&mut self) -> bool {
        if let Some((victim, _)) = self.line.combo {
            self.line.combo.take_if(|_| !self.fight.world().fighter(victim).is_some_and(is_helpless));
            self.spare(victim);
        }
        self.spent += 1;
        if !self.fight.step_with(&self.inputs, None) {
            return false;
        }
        self.inputs.clear();
        self.line.unanswered = self.line.unanswered.map(|frames| self.count_unanswered(frames));
        for event in self.fight.world().events() {
            let on_enemy = self.fight.world().fighter(event.who).is_some_and(|it| self.is_enemy(it));
            let (line, blow) = (&mut self.line, event.kind.blow());
            line.is_hurt |= event.who == self.who && blow.is_some_and(|blow| blow.damage > 0.0);
            if let EventKind::Damaged { by, amount } = event.kind {
                line.is_hurt |= event.who == self.who && by.is_some();
                // Poison and the like have no `by`, and count for whoever is winning by its own hits.
                if on_enemy && by.is_none_or(|by| by == self.who) {
                    (line.lead, line.last_damage) = (line.lead + by.map_or(0.0, |_| amount.into()), event.frame);
                }
            }
            let is_mine = blow.is_some_and(|blow| on_enemy && blow.by == Some(self.who));
            self.has_reached |= is_mine;
            if let Some(blow) = blow.filter(|blow| on_enemy && blow.damage > 0.0) {
                line.lead += f64::from(if is_mine { blow.damage } else { -blow.damage });
                line.last_damage = if is_mine { event.frame } else { line.last_damage };
            }
            let is_victim = line.combo.is_some_and(|(victim, _)| victim == event.who);
            match event.kind {
                EventKind::Hit(blow) if is_mine && (is_victim || line.combo.is_none()) => {
                    (line.combo, line.last_hit) =
                        (Some((event.who, line.combo.map_or(0, |(_, hits)| hits) + 1)), Some(blow.name));
                }
                EventKind::MoveBegan { .. }
                    if self.fight.world().fighter(event.who).is_some_and(|it| it.state.is_stunned()) => {}
                // Someone else's hit may be all that keeps the victim stunned.
                EventKind::Hit(_) | EventKind::MoveBegan { .. } | EventKind::Blocked { .. } | EventKind::ParryBegan
                    if is_victim =>
                {
                    line.combo = None
                }
                _ => {}
            }
        }
        self.fight.ending().is_none()
    }

    fn count_unanswered(&self, frames: u64) -> u64 {
        let (world, me) = (self.fight.world(), self.me());
        let attacks = |event: &Event| match event.kind {
            EventKind::MoveBegan { name, .. } => {
                me.tables().find_move(&name).is_some_and(|id| me.tables()[id].is_attack)
                    && world.fighter(event.who).is_some_and(|it| self.is_enemy(it))
            }
            _ => false,
        };
        let is_in_reach = |it: FighterView| {
            let reach = self.reaches[it.id().slot()].filter(|_| it.is_alive() && self.is_enemy(it));
            reach.is_some_and(|reach| flat(it.state.position - me.state.position).length() - me.radius() <= reach)
        };
        if world.events().iter().any(attacks) { 0 } else { frames + u64::from(world.fighters().any(is_in_reach)) }
    }

    /// Metres between its body and the nearest enemy's.
    pub fn gap(&self) -> f32 {
        self.enemy().map_or(0.0, |(offset, radius)| offset.length() - radius - self.me().radius())
    }

    /// Only at death's door, so that whatever an enemy does at low health still happens.
    fn spare(&mut self, victim: FighterId) {
        let next_blow = self
            .me()
            .state
            .current(self.me().tables())
            .map_or(0.0, |(the_move, _)| the_move.hits.iter().map(|hit| hit.effects.damage.as_f32()).sum());
        let health = self.fight.world().fighter(victim).map_or(0.0, |victim| victim.health());
        if self.spares_victim && self.line.combo.is_some() && health <= next_blow {
            self.line.lethal_at = self.line.lethal_at.or(Some(self.frame()));
            _ = self.fight.world_mut().set_health(victim, next_blow + 1.0);
        }
    }

    /// Plays frames until `done`. False if the fight ends or patience runs out first.
    pub fn pass_until(&mut self, mut done: impl FnMut(&mut Driver) -> bool) -> bool {
        for _ in 0..PATIENCE + self.longest_move {
            if done(self) {
                return true;
            } else if !self.pass() {
                break;
            }
        }
        false
    }

    fn is_enemy(&self, other: FighterView) -> bool {
        self.me().state.side.opposes(other.state.side) && !other.definition().prop
    }

    /// The way to the nearest enemy's axis, and its radius.
    fn enemy(&self) -> Option<(Vec2, f32)> {
        let me = self.me().state;
        let enemies = self.fight.world().fighters().filter(|&it| it.is_alive() && self.is_enemy(it));
        enemies
            .map(|it| (flat(it.state.position - me.position), it.radius()))
            .min_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()))
    }

    /// Walks at `way`, in which Y is toward the nearest enemy. Small corrections are left out, to keep scripts short.
    pub fn steer(&mut self, way: Vec2) {
        let toward = self.enemy().map_or(Vec2::ZERO, |(offset, _)| offset.normalize_or_zero());
        let direction = ((toward * way.y - toward.perp() * way.x) * 100.0).round() / 100.0 + 0.0;
        if direction.distance(self.line.walking) > 0.25 {
            self.line.walking = direction;
            self.give(Command::Walk(direction.into()));
        }
    }

    /// Whether the move would reach the nearest enemy, with a little to spare. If not, it walks closer.
    pub fn close_in(&mut self, key: Key) -> bool {
        let the_move = self.the_move(key);
        let range = the_move.range() - 0.15;
        let is_near = self
            .enemy()
            .is_none_or(|(offset, radius)| offset.length() - radius <= range.max(self.me().radius() + 0.05));
        self.steer(if is_near || !self.me().is_free() { Vec2::ZERO } else { Vec2::Y });
        is_near
    }

    /// Whether the key would start a move on the next frame.
    pub fn can_use(&mut self, key: Key) -> bool {
        let (me, first) = (self.me(), self.move_id(key));
        let current = me.state.current(me.tables());
        let next = current.and_then(|(it, _)| it.next).filter(|_| key == Key::Attack);
        let is_about_to_end =
            current.is_some_and(|(it, frame)| frame.from >= it.duration() && it.followed_by.is_none());
        let request = if next.is_some() { Request::Chain } else { Request::Move(first) };
        me.is_alive()
            && !me.in_hitstop()
            && (is_about_to_end || me.state.permits(request, me.tables()).is_ok())
            && self.fight.world_mut().meets_needs(self.who, next.unwrap_or(first))
    }

    /// Whether it is in a move that the attack button would chain from.
    pub fn is_in_string(&self) -> bool {
        self.me().state.current(self.me().tables()).is_some_and(|(the_move, _)| the_move.next.is_some())
    }

    pub fn use_key(&mut self, key: Key) -> bool {
        self.steer(Vec2::ZERO);
        self.give(if key == Key::Attack {
            Command::Press(Button::Attack)
        } else {
            Command::Play(self.the_move(key).name)
        });
        self.pass()
    }
}
