//! The reader of snapshot format 1, which turns it into the records of format 2. It is frozen.
//!
//! The body is the postcard form of [`Stored`]. Moves, characters, vars and hurtboxes go by their index, so it can be
//! read only with the content that wrote it. That is the user's files with the built-in trees of release 0.1.0, which
//! are kept beside this file. A `u8` here that stands for an enum has the same code in format 2.

use serde::Deserialize;

use super::StoreError;
use super::schema::{
    Order, Record, {self as stored},
};
use super::value::Unsummed;
use crate::combat::{Amount, Character, CharacterId};
use crate::world::store::envelope::SNAPSHOT;
use crate::world::{Content, Control, Definitions};
use crate::{Name, Names, Time};

const BUILT_IN_TREES: &str = include_str!("format_1_std.yaml");

#[derive(Deserialize)]
struct Stored {
    fingerprint: u64,
    seed: u64,
    frame: u64,
    fighters: Vec<Fighter>,
    free_slots: Vec<u32>,
    projectiles: Vec<Projectile>,
    struck: Vec<(Id, u32, Id)>,
    strays: Vec<Stray>,
    history: Vec<Picture>,
    longest_reaction: u32,
    log: Vec<(Id, Event)>,
    pilots: Vec<Pilot>,
    actions: Vec<Action>,
    simulates_actions: bool,
    leftover: u32,
    queue: Vec<(Time, u32, Id, Command)>,
}

/// A slot and a generation.
#[derive(Clone, Copy, PartialEq, Deserialize)]
struct Id(u32, u32);

impl Id {
    fn bits(self) -> u64 {
        u64::from(self.1) << 32 | u64::from(self.0)
    }
}

fn bits(id: Option<Id>) -> u64 {
    id.map_or(0, Id::bits)
}

#[derive(Deserialize)]
struct Fighter {
    id: Id,
    team: Option<Name>,
    character: u32,
    /// Alive, dead or gone.
    life: u8,
    clock: Time,
    rate: Time,
    hitstop: u32,
    position: [f32; 3],
    facing: [f32; 2],
    previous: [f32; 3],
    previous_facing: [f32; 2],
    rise: f32,
    airborne: bool,
    launched: bool,
    shove: [f32; 2],
    unsettled: bool,
    health: f32,
    posture: f32,
    posture_struck: Time,
    combo: f32,
    blocks: u32,
    parries: u32,
    calm_since: Time,
    hitstun_end: Time,
    blockstun_end: Time,
    swing: Option<Swing>,
    moves_begun: u32,
    completed: u32,
    outcome: Option<u8>,
    isolated: Option<u8>,
    ever_isolated: u32,
    guarding: bool,
    count_hits: bool,
    parry: Option<Time>,
    parries_begun: u32,
    parry_caught: u32,
    arming: Arming,
    blocked_with: Option<u8>,
    parried: bool,
    hurt: bool,
    last_strike: Option<(Option<Id>, u32, bool)>,
    target: Option<Id>,
}

#[derive(Deserialize)]
struct Swing {
    the_move: u32,
    _serial: u32,
    began: Time,
    delay: Time,
    quarry: Option<Id>,
    occurred: bool,
    is_counter: bool,
    orphan: bool,
}

#[derive(Deserialize)]
enum Arming {
    Disarmed(u8),
    Armed(Id, Time, u32, Option<u8>),
}

#[derive(Deserialize)]
struct Projectile {
    owner: Id,
    team: Option<Name>,
    serial: u32,
    the_move: u32,
    position: [f32; 3],
    direction: [f32; 2],
    flown: f32,
    _spent: bool,
}

#[derive(Deserialize)]
struct Stray {
    by: Option<Id>,
    _serial: u32,
    victim: Id,
    the_move: u32,
    from: [f32; 2],
    _offset_and_source: (Time, u8),
}

#[derive(Deserialize)]
struct Picture {
    looks: Vec<Look>,
    first_threats: Vec<Option<u32>>,
    /// The attacker, its serial, the move, the frames left, and the next threat to the same fighter.
    threats: Vec<(Id, u32, u32, u32, Option<u32>)>,
}

#[derive(Deserialize)]
struct Look {
    id: Id,
    character: u32,
    position: [f32; 3],
    amounts: [f32; 3],
    doing: Option<(u32, u8)>,
    alive: bool,
    flags: [bool; 4],
}

/// Only three kinds can be pending. The rest hold their places.
#[derive(Deserialize)]
#[rustfmt::skip]
enum Event {
    K0, K1, MoveEnded(Name, Names, bool), K3, K4, K5, K6, K7, K8, GuardLowered,
    K10, K11, K12, K13, K14, K15, K16, K17, K18, ActionHalted(Name),
}

#[derive(Deserialize)]
struct Pilot {
    control: Driven,
    vars: Vec<f64>,
    driver: Driver,
}

#[derive(Clone, Copy, Deserialize)]
enum Driven {
    OwnTree,
    Player,
    Tree(Name),
}

#[derive(Deserialize)]
enum Driver {
    Pad { held: [bool; 4], pressed: [Option<Time>; 4], play: Option<(u32, Time)>, walk: [f32; 2], aim: Aim },
    Tree { digest: u64, marks: Vec<(u32, Mark)>, rolls: u64, claim: Claim },
}

#[derive(Clone, Copy, Deserialize)]
enum Aim {
    Ahead,
    Along([f32; 2]),
    AtTarget,
}

#[derive(Clone, Copy, Deserialize)]
enum Mark {
    Running(u64),
    Done,
    Untried(u64),
    Closed(u64),
}

#[derive(Clone, Copy, Deserialize)]
enum Claim {
    None,
    Waiting(Id, u64, u64),
    Granted(Id, u64),
    Held(Id, u32, Option<u32>),
}

#[derive(Deserialize)]
struct Action {
    who: Id,
    node: u32,
    name: Name,
    began: u64,
    succeeded: Option<bool>,
}

/// A player's command, in snapshots and replays of format 1.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) enum Command {
    Press(u8),
    Hold(u8),
    Release(u8),
    Play(Name),
    Walk([f32; 2]),
    Face(f32),
    FaceTarget,
}

impl From<Command> for Order {
    fn from(command: Command) -> Order {
        let mut order = Order::default();
        match command {
            Command::Press(button) => order.press = Some(button),
            Command::Hold(button) => order.hold = Some(button),
            Command::Release(button) => order.release = Some(button),
            Command::Play(name) => order.play = Some(name),
            Command::Walk(direction) => order.walk = Some(direction),
            Command::Face(degrees) => order.face = Some(degrees),
            Command::FaceTarget => {}
        }
        order
    }
}

pub(super) fn read(body: &[u8], content: &Content, put: &mut dyn FnMut(Record)) -> Result<(), StoreError> {
    let Ok((stored, [])) = postcard::take_from_bytes::<Stored>(body) else {
        return Err(SNAPSHOT.invalid("its body is not of format 1"));
    };
    let is_its_own = |content: &Content| content.0.format_1_fingerprint == stored.fingerprint;
    let as_it_was = || content.0.with_built_in_trees.as_ref()?(BUILT_IN_TREES);
    let own = Some(content.clone()).filter(is_its_own).or_else(as_it_was).filter(is_its_own);
    let own = own.ok_or(StoreError::OtherContent)?;
    Converter { old: &own.0, put }
        .world(&stored)
        .ok_or_else(|| SNAPSHOT.invalid("it refers to something that is not there"))
}

/// Its methods return `None` for an index that is out of range.
struct Converter<'a> {
    old: &'a Definitions,
    put: &'a mut dyn FnMut(Record),
}

impl<'a> Converter<'a> {
    fn put(&mut self, record: impl Into<Record>) {
        (self.put)(record.into());
    }

    fn move_name(&self, index: u32) -> Option<Name> {
        Some(self.old.tables.moves.get(index as usize)?.name)
    }

    fn character(&self, index: u32) -> Option<&'a Character> {
        self.old.tables.characters.get(index as usize)
    }

    fn world(&mut self, it: &Stored) -> Option<()> {
        self.put(stored::World {
            fingerprint: Unsummed(self.old.fingerprint),
            seed: it.seed,
            frame: it.frame,
            longest_reaction: it.longest_reaction,
            simulates_actions: it.simulates_actions,
            leftover: Unsummed(it.leftover),
        });
        for (who, event) in &it.log {
            let (event, name, cues) = match *event {
                Event::MoveEnded(name, cues, true) => ("move_ended", name, cues),
                Event::GuardLowered => ("guard_lowered", Name::default(), Names::default()),
                Event::ActionHalted(name) => ("action_halted", name, Names::default()),
                _ => return None,
            };
            self.put(stored::Pending {
                who: who.bits(),
                event: event.into(),
                name,
                cues: Unsummed(cues),
                ..Default::default()
            });
        }
        let mut actions = it.actions.iter().peekable();
        for (slot, fighter) in it.fighters.iter().enumerate() {
            if fighter.life == 2 {
                let character = Unsummed(self.character(fighter.character)?.name);
                self.put(stored::Vacant { id: fighter.id.bits(), character });
                continue;
            }
            self.fighter(fighter, it.pilots.get(slot)?)?;
            while let Some(&Action { node, name, began, succeeded, .. }) = actions.next_if(|it| it.who == fighter.id) {
                self.put(stored::Action { node, name, began, succeeded });
            }
            fighter.swing.iter().try_for_each(|swing| self.active_move(swing))?;
        }
        it.free_slots.iter().for_each(|&slot| self.put(stored::FreeSlot { slot }));
        for &Projectile { owner, team, serial, the_move, position, direction, flown, .. } in &it.projectiles {
            let name = self.move_name(the_move)?;
            let shooter = it.fighters.get(owner.0 as usize).filter(|it| it.id == owner);
            let height =
                shooter.and_then(|it| self.character(it.character)).map_or(position[1], |it| it.body.height / 2.0);
            self.put(stored::Projectile {
                owner: owner.bits(),
                team,
                serial,
                name,
                position,
                direction,
                height,
                flown,
                ..Default::default()
            });
        }
        for &(by, serial, victim) in &it.struck {
            self.put(stored::Struck { by: by.bits(), serial, victim: victim.bits(), ..Default::default() });
        }
        for &Stray { by, victim, the_move, from, .. } in &it.strays {
            self.put(stored::Strike {
                by: bits(by),
                victim: victim.bits(),
                name: self.move_name(the_move)?,
                from,
                ..Default::default()
            });
        }
        it.history.iter().try_for_each(|picture| self.past(picture))?;
        for &(at, _, who, command) in &it.queue {
            self.put(stored::Queued { at, who: who.bits(), order: command.into() });
        }
        Some(())
    }

    fn fighter(&mut self, it: &Fighter, pilot: &Pilot) -> Option<()> {
        let character = self.character(it.character)?;
        let hurtbox = |index: u8| Some(character.hurtboxes.get(usize::from(index))?.name);
        let code = |code: Option<u8>| code.map_or(0, |code| code.saturating_add(1));
        let (armed, disarmed) = match it.arming {
            Arming::Disarmed(reason) => (None, reason),
            Arming::Armed(against, at, substate, answer) => {
                (Some(stored::Armed { against: against.bits(), at, substate, answer: code(answer) }), 0)
            }
        };
        self.put(stored::Fighter {
            id: it.id.bits(),
            character: character.name,
            team: it.team,
            is_dead: it.life != 0,
            is_player: matches!(pilot.control, Driven::Player),
            tree: if let Driven::Tree(name) = pilot.control { Some(name) } else { None },
            clock: it.clock,
            rate: it.rate,
            hitstop: it.hitstop,
            position: it.position,
            facing: it.facing,
            previous_position: it.previous,
            previous_facing: Unsummed(it.previous_facing),
            upward_speed: it.rise,
            is_airborne: it.airborne,
            is_launched: it.launched,
            pending_push: it.shove,
            is_unsettled: it.unsettled,
            radius: Unsummed(character.body.radius),
            health: Amount::from(it.health).0,
            posture: Amount::from(it.posture).0,
            posture_damaged_at: it.posture_struck,
            combo: Amount::from(it.combo).0,
            blocks: it.blocks,
            parries: it.parries,
            calm_since: it.calm_since,
            hitstun_left: it.hitstun_end - it.clock,
            blockstun_left: it.blockstun_end - it.clock,
            moves_begun: it.moves_begun,
            move_completed: it.completed,
            outcome: code(it.outcome),
            hurtbox: it.isolated.and_then(hurtbox),
            is_guarding: it.guarding,
            hides_body: it.isolated.is_some() && !it.guarding,
            counts_hits: it.count_hits,
            parry_opened: it.parry,
            parries_begun: it.parries_begun,
            parry_caught: it.parry_caught,
            armed,
            disarmed,
            just_blocked_with: it.blocked_with.and_then(hurtbox),
            just_parried: it.parried,
            just_hurt: it.hurt,
            // It was struck no later than when it was last upset.
            last_strike: it.last_strike.map(|(by, serial, is_melee)| stored::LastStrike {
                by: bits(by),
                serial,
                is_melee,
                at: it.calm_since,
                ..Default::default()
            }),
            chosen_target: bits(it.target),
            ..Default::default()
        });
        for (var, &value) in character.vars.iter().zip(&pilot.vars) {
            self.put(stored::Var { name: var.name, value, is_flag: var.is_flag, ..Default::default() });
        }
        for index in (0..32).filter(|index| it.ever_isolated >> index & 1 == 1) {
            self.put(stored::Isolated { hurtbox: hurtbox(index)? });
        }
        self.driver(pilot, CharacterId(it.character))
    }

    fn driver(&mut self, pilot: &Pilot, character: CharacterId) -> Option<()> {
        match pilot.driver {
            Driver::Pad { held, pressed, play, walk, aim } => {
                let face = if let Aim::Along(direction) = aim { Some(direction) } else { None };
                let (play, played_at) = play.map_or((None, Time::ZERO), |(index, at)| (self.move_name(index), at));
                self.put(stored::Controls {
                    walk,
                    face,
                    faces_target: matches!(aim, Aim::AtTarget),
                    play,
                    played_at,
                    ..Default::default()
                });
                for (button, (is_held, pressed_at)) in (0..).zip(held.into_iter().zip(pressed)) {
                    self.put(stored::ButtonState { button, is_held, pressed_at });
                }
            }
            Driver::Tree { digest, ref marks, rolls, claim } => {
                let control =
                    if let Driven::Tree(name) = pilot.control { Control::Tree(name) } else { Control::OwnTree };
                let program =
                    control.program(character, self.old).ok().flatten().map(|index| &self.old.programs[index]);
                // The fingerprint does not cover a tree that an encounter gives. If that has changed, it starts again.
                let shape = program.filter(|program| program.digest == digest).map_or(0, |program| program.shape);
                let mut mind = stored::Mind { shape: Unsummed(shape), rolls, ..stored::Mind::default() };
                match claim {
                    Claim::None => {}
                    Claim::Waiting(of, since, asked) => {
                        (mind.token_of, mind.waiting) = (of.bits(), Some(stored::Waiting { since, asked }));
                    }
                    Claim::Granted(of, at) => (mind.token_of, mind.granted) = (of.bits(), Some(at)),
                    Claim::Held(of, gates, through_move) => {
                        (mind.token_of, mind.held) =
                            (of.bits(), Some(stored::Held { gates, through_move, ..Default::default() }));
                    }
                }
                self.put(mind);
                for &(node, mark) in marks {
                    let mut it = stored::Mark { node, ..stored::Mark::default() };
                    match mark {
                        Mark::Running(word) => it.running = Some(word),
                        Mark::Untried(rank) => it.untried = Some(rank),
                        Mark::Closed(until) => it.closed_until = Some(until),
                        Mark::Done => {}
                    }
                    self.put(it);
                }
            }
        }
        Some(())
    }

    fn active_move(&mut self, it: &Swing) -> Option<()> {
        let the_move = self.old.tables.moves.get(it.the_move as usize)?;
        self.put(stored::Move {
            name: the_move.name,
            cues: Unsummed(the_move.cues),
            began: it.began,
            delay: it.delay,
            tracks: bits(it.quarry),
            has_occurred: it.occurred,
            is_counter: it.is_counter,
            is_let_go: it.orphan,
            ..Default::default()
        });
        Some(())
    }

    fn past(&mut self, it: &Picture) -> Option<()> {
        self.put(stored::Past {});
        // Each threat is on one list, which bounds the work that forged links can cause.
        let mut unlisted = it.threats.len();
        for (slot, look) in it.looks.iter().enumerate() {
            let ([health, posture, combo], [is_airborne, in_hitstun, is_guarding, is_parrying]) =
                (look.amounts.map(|it| Amount::from(it).0), look.flags);
            self.put(stored::Seen {
                id: if look.alive { look.id.bits() } else { 0 },
                character: self.character(look.character)?.name,
                position: look.position,
                health,
                posture,
                combo,
                doing: look.doing.and_then(|(index, _)| self.move_name(index)),
                phase: look.doing.map_or(0, |(_, phase)| phase),
                is_airborne,
                in_hitstun,
                is_guarding,
                is_parrying,
            });
            let mut next = it.first_threats.get(slot).copied().flatten();
            // A reload could empty the threats and leave the links.
            while let Some(&(by, serial, the_move, frames, after)) =
                next.and_then(|index| it.threats.get(index as usize))
            {
                (unlisted, next) = (unlisted.checked_sub(1)?, after);
                self.put(stored::Threat {
                    by: by.bits(),
                    serial,
                    name: self.move_name(the_move)?,
                    frames,
                    ..Default::default()
                });
            }
        }
        Some(())
    }
}
