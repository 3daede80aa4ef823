//! Builds a world's state from stored records, for any content. These are the rules of hot reload too.
//!
//! Things are found by name. What the content has lost is ended or forgotten, and what it has gained starts afresh.
//! Every value is checked as it arrives, so that a step can trust it.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::schema::{
    BUTTONS, CAST_ANSWERS, DISARMED, OUTCOMES, PHASES, Record, {self as stored},
};
use crate::Time;
use crate::brain::{Claim, Closed, Rule, RunningAction};
use crate::combat::{
    Action, ActiveMove, Aim, Amount, Arming, CharacterId, Detail, EventKind, Fighter, FighterId, HitKind, HitListEntry,
    InputBuffer, LastStrike, Life, MAX_REACTION, Observed, Outcome, PendingContact, Perception, Pillar, Pool,
    Projectile, Puppet, Push, RecentContacts, Route, Side, Stance, Stats, Threat, VarState, Vars, Walking, Walls,
    details, flat,
};
use crate::tree::Mark;
use crate::world::arena::check_arena;
use crate::world::controller::{ControlState, Controller};
use crate::world::store::schema::{DETAILS, ORIGINS, TRIGGERS};
use crate::world::{Control, Definitions, Error, State};

type Checked<T = ()> = Result<T, Error>;

fn check(holds: bool, cause: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(Error::Unsound(cause)) }
}

fn present<T>(value: Option<T>) -> Checked<T> {
    value.ok_or(Error::Unsound("a record stands without the one that it belongs to"))
}

fn decode<T: Copy>(table: &[T], code: u8) -> Checked<T> {
    table.get(usize::from(code)).copied().ok_or(Error::Unsound("a code is unknown"))
}

fn id(bits: u64) -> Checked<FighterId> {
    FighterId::from_bits(bits).ok_or(Error::Unsound("a fighter's id is missing"))
}

fn place(place: [f32; 3]) -> Checked<Vec3> {
    check(place.iter().all(|part| part.abs() < 1e12), "a place or a speed is out of range").map(|()| place.into())
}

fn direction(direction: [f32; 2]) -> Checked<Vec2> {
    let direction = Vec2::from(direction);
    check((direction.length() - 1.0).abs() < 0.01, "a direction is not of length 1").map(|()| direction)
}

fn amount(amount: i64) -> Checked<Amount> {
    check(amount >= 0, "a health, posture or combo count is negative").map(|()| Amount(amount))
}

pub(super) struct Builder<'a> {
    definitions: &'a Definitions,
    state: State,
    /// Of the content that the records were written with, once the first has said.
    fingerprint: Option<u64>,
    /// Whether the latest fighter's tree starts again, so that its stored progress is dropped.
    restarts: bool,
    /// The latest threat to the latest `Seen`.
    last_threat: Option<usize>,
    error: Option<Error>,
}

impl<'a> Builder<'a> {
    pub fn new(definitions: &'a Definitions) -> Builder<'a> {
        Builder {
            definitions,
            state: State::default(),
            fingerprint: None,
            restarts: false,
            last_threat: None,
            error: None,
        }
    }

    pub fn is_sound(&self) -> bool {
        self.error.is_none()
    }

    /// After a record that is refused, the rest are ignored.
    pub fn take(&mut self, record: Record) {
        if self.is_sound() {
            self.error = self.add(record).err();
        }
    }

    /// Returns the state, and the fingerprint of the content that the records were written with.
    pub fn finish(self) -> Checked<(State, u64)> {
        self.error.map_or(Ok(()), Err)?;
        let (mut state, fingerprint) = (self.state, present(self.fingerprint)?);
        let combat = &mut state.combat;
        let mut free_slots = combat.free_slots.clone();
        free_slots.sort_unstable();
        let vacant = combat.fighters.iter().filter(|it| it.life == Life::Gone).map(|it| it.id().slot() as u32);
        check(vacant.eq(free_slots), "the free slots are not the vacant ones")?;
        check(combat.log.0.iter().all(|(who, _)| who.slot() < combat.fighters.len()), "an event concerns nobody")?;
        check_arena(&combat.arena)?;
        check(combat.hit_list.is_sorted(), "the victims of moves are out of order")?;
        check(
            state.actions.running.is_sorted_by(|a, b| (a.who, a.node) < (b.who, b.node)),
            "actions are out of order",
        )?;
        check(state.accumulator.is_sound(), "a queued input is out of range or out of order")?;
        Ok((state, fingerprint))
    }

    fn add(&mut self, record: Record) -> Checked {
        check(self.fingerprint.is_none() == matches!(record, Record::World(_)), "the world's record is out of place")?;
        let (tables, combat) = (&self.definitions.tables, &mut self.state.combat);
        match record {
            Record::World(it) => self.world(it)?,
            Record::Walls(it) => {
                Arc::make_mut(&mut combat.arena).walls = Some(it.size.map_or(Walls::Radius(it.radius), Walls::Size))
            }
            Record::Pillar(stored::Pillar { at, radius }) => {
                Arc::make_mut(&mut combat.arena).pillars.push(Pillar { at, radius })
            }
            Record::Pending(it) => combat.log.push(id(it.who)?, pending(it)?),
            Record::Vacant(it) => self.vacant(it)?,
            Record::Fighter(it) => self.fighter(&it)?,
            Record::Var(it) => self.var(it)?,
            Record::Route(it) => {
                check((0.0..=1e7).contains(&it.rest), "a path's length is out of range")?;
                let route = Route { goal: place(it.goal)?, corner: place(it.corner)?, rest: it.rest };
                present(self.state.controllers.last_mut())?.ai.route = Some(route);
            }
            Record::ClosedInRule(it) => self.closed_in_rule(it)?,
            Record::SeenDetail(it) => self.seen_detail(it)?,
            Record::Passed(it) => combat.passed.push(HitListEntry {
                by: id(it.by)?,
                serial: it.serial,
                victim: id(it.victim)?,
                group: it.hit,
            }),
            Record::Isolated(it) => {
                let me = present(combat.fighters.last_mut())?;
                me.stance.ever_isolated |= tables[me.character].find_hurtbox(it.hurtbox).map_or(0, |index| 1 << index);
            }
            Record::Controls(it) => self.controls(it)?,
            Record::ButtonState(it) => {
                let index = decode(&BUTTONS, it.button)? as usize;
                if let (_, ControlState::InputBuffer(buffer)) = self.latest()? {
                    (buffer.held[index], buffer.pressed[index]) = (it.is_held, it.pressed_at);
                }
            }
            Record::Mind(it) => self.mind(it)?,
            Record::Token(it) => self.token(Some(it.pool), it)?,
            Record::Mark(it) => self.mark(it)?,
            Record::Action(stored::Action { node, name, began, succeeded }) => {
                let who = present(combat.fighters.last())?.id();
                match self.restarts {
                    true => combat.log.push(who, EventKind::ActionHalted { name }),
                    false => {
                        self.state.actions.running.push(RunningAction { who, node, name, began, outcome: succeeded })
                    }
                }
            }
            Record::Move(it) => self.active_move(it)?,
            Record::FreeSlot(it) => combat.free_slots.push(it.slot),
            Record::Projectile(it) => self.projectile(it)?,
            Record::Struck(it) => combat.hit_list.push(HitListEntry {
                by: id(it.by)?,
                serial: it.serial,
                victim: id(it.victim)?,
                group: it.hit,
            }),
            Record::Strike(it) => {
                let (by, victim, from) = (FighterId::from_bits(it.by), id(it.victim)?, direction(it.from)?);
                combat.scripted_hits.extend(
                    tables
                        .find_move(&it.name)
                        .map(|the_move| PendingContact::scripted(by, victim, the_move, from, it.distance)),
                );
            }
            Record::Past(_) => {
                check(combat.history.len() < combat.longest_reaction as usize, "it remembers too many frames")?;
                combat.history.push_back(Perception::default());
            }
            Record::Seen(it) => self.seen(it)?,
            Record::Threat(it) => self.threat(it)?,
            Record::Queued(it) => {
                let command = it.order.command().ok_or(Error::Unsound("a code is unknown"))?;
                self.state.accumulator.queue.push((it.at, 0, id(it.who)?, command));
            }
        }
        Ok(())
    }

    fn world(&mut self, it: stored::World) -> Checked {
        check(it.frame < 1 << 40, "the frame is out of range")?;
        check(it.longest_reaction <= MAX_REACTION, "the longest reaction is out of range")?;
        let state = &mut self.state;
        (state.seed, state.combat.frame, state.combat.longest_reaction) = (it.seed, it.frame, it.longest_reaction);
        (state.actions.simulated, state.accumulator.leftover) = (it.simulates_actions, it.leftover.0);
        self.fingerprint = Some(it.fingerprint.0);
        Ok(())
    }

    fn admit(&mut self, fighter: Fighter, controller: Controller) -> Checked {
        check(fighter.id().slot() == self.state.controllers.len(), "a fighter is not in its slot")?;
        self.state.combat.fighters.push(fighter);
        let vars = if fighter.life == Life::Gone { &[][..] } else { &self.definitions.tables[fighter.character].vars };
        self.state.combat.vars.push(Vars::new(vars));
        self.state.controllers.push(controller);
        self.restarts = true;
        Ok(())
    }

    fn latest(&mut self) -> Checked<(&mut Fighter, &mut ControlState)> {
        present(
            self.state
                .combat
                .fighters
                .last_mut()
                .zip(self.state.controllers.last_mut().map(|it| &mut it.control_state)),
        )
    }

    /// A vacant slot needs no character of its own, but there has to be one.
    fn vacant(&mut self, it: stored::Vacant) -> Checked {
        let missing = || Error::NoSuchCharacter(it.character.0.to_string());
        let any = self.definitions.tables.characters.first().ok_or_else(missing)?;
        let nobody = Fighter::new(Side { id: id(it.id)?, team: None }, CharacterId(0), any, Vec3::ZERO, Vec2::Y);
        self.admit(Fighter { life: Life::Gone, ..nobody }, Controller::nobody())
    }

    fn fighter(&mut self, it: &stored::Fighter) -> Checked {
        let (definitions, missing) = (self.definitions, || Error::NoSuchCharacter(it.character.to_string()));
        let character = definitions.tables.find_character(&it.character).ok_or_else(missing)?;
        let own = &definitions.tables[character];
        check((Time::ZERO..=Time::frames(1000)).contains(&it.rate), "a time scale is out of range")?;
        check(it.clock >= Time::ZERO, "a clock is out of range")?;
        let speeds = place([it.pending_push[0], it.pending_push[1], it.upward_speed])?;
        let stats = stats(it, own.stats)?;
        let fighter = Fighter {
            stats,
            side: Side { id: id(it.id)?, team: it.team },
            character,
            life: if it.is_dead { Life::Dead } else { Life::Alive },
            clock: it.clock,
            rate: it.rate,
            hitstop: it.hitstop,
            position: place(it.position)?,
            facing: direction(it.facing)?,
            previous: place(it.previous_position)?,
            previous_facing: direction(it.previous_facing.0)?,
            upward_speed: speeds.z,
            airborne: it.is_airborne,
            launched: it.is_launched,
            pending_push: speeds.truncate(),
            pushed: it.pushed_by.0.map(|by| Push { by: FighterId::from_bits(by) }),
            home: place(it.home.0.unwrap_or(it.position))?,
            is_new: it.is_new.0,
            was_held: it.was_held.0,
            finds_targets: !it.finds_no_targets,
            puppet: it.puppet.map(|stored::Puppet { is_grounded, guard, is_parrying, is_invulnerable, overdue }| {
                Puppet {
                    is_grounded,
                    guard: guard.and_then(|name| own.find_hurtbox(name)),
                    is_parrying,
                    is_invulnerable,
                    overdue,
                }
            }),
            unsettled: it.is_unsettled || own.body.radius > it.radius.0,
            walking: it.walking.map(walking).transpose()?,
            health: amount(it.health)?.min(stats.max_health),
            posture: amount(it.posture)?.min(own.max_posture()),
            posture_struck: it.posture_damaged_at,
            combo: amount(it.combo)?,
            blocks: it.blocks,
            parries: it.parries,
            calm_since: it.calm_since,
            hitstun_end: it.clock + it.hitstun_left,
            blockstun_end: it.clock + it.blockstun_left,
            broken_end: it.clock + it.guard_break_left,
            action: own.parry.and(it.parry_opened).map_or(Action::Idle, |opened| Action::Parry { opened }),
            moves_begun: it.moves_begun,
            completed: it.move_completed,
            outcome: decode(&OUTCOMES, it.outcome)?,
            stance: Stance {
                isolated: it.hurtbox.and_then(|name| own.find_hurtbox(name)),
                ever_isolated: 0,
                guarding: it.is_guarding,
                hides_body: it.hides_body,
                count_hits: it.counts_hits,
            },
            parries_begun: it.parries_begun,
            parry_caught: it.parry_caught,
            arming: it.armed.map_or_else(|| decode(&DISARMED, it.disarmed).map(Arming::Disarmed), armed)?,
            recent: RecentContacts {
                blocked_with: it.just_blocked_with.and_then(|name| own.find_hurtbox(name)),
                parried: it.just_parried,
                hurt: it.just_hurt,
            },
            last_strike: it.last_strike.map(|it| LastStrike {
                by: FighterId::from_bits(it.by),
                serial: it.serial,
                hit: it.hit,
                melee: it.is_melee,
                at: it.at,
            }),
            target: FighterId::from_bits(it.chosen_target),
            default_target: None,
        };
        let control = if it.puppet.is_some() {
            Control::Puppet
        } else if it.is_player {
            Control::Player
        } else {
            it.tree.map_or(Control::OwnTree, Control::Tree)
        };
        self.state.combat.longest_reaction = self.state.combat.longest_reaction.max(fighter.stats.reaction);
        self.admit(fighter, Controller::new(control, character, definitions)?)
    }

    /// A var keeps its value unless it has changed between a number and true-or-false. A meter is fitted to its range.
    fn var(&mut self, it: stored::Var) -> Checked {
        check(it.value.is_finite(), "a var is not a number")?;
        let Fighter { character, clock, .. } = *self.latest()?.0;
        let character = &self.definitions.tables[character];
        let index = character.find_var(&it.name).filter(|&index| character.vars[index].is_flag == it.is_flag);
        if let Some((index, state)) =
            index.and_then(|index| Some((index, self.state.combat.vars.last_mut()?.0.get_mut(index)?)))
        {
            *state = VarState { value: character.vars[index].fit(it.value), rests_until: clock + it.rest_left };
        }
        Ok(())
    }

    fn closed_in_rule(&mut self, it: stored::ClosedInRule) -> Checked {
        let (Definitions { tables, rules, .. }, trigger) = (self.definitions, decode(&TRIGGERS, it.trigger)?);
        let due = rules.due(trigger, it.of_move.and_then(|name| tables.find_move(&name)), self.latest()?.0.character);
        let is_it = |rule: &Rule| (rule.of_move, rule.item, rule.program.shape) == (it.of_move, it.item, it.shape.0);
        let closed = &mut present(self.state.controllers.last_mut())?.closed;
        closed.extend(due.filter(|&rule| is_it(&rules.all[rule])).map(|rule| Closed {
            rule,
            node: it.node,
            until: it.until,
        }));
        closed.sort_unstable();
        Ok(())
    }

    /// A detail that was not stored has the value that `seen` gave it, which is the present one.
    fn seen_detail(&mut self, it: stored::SeenDetail) -> Checked {
        check(it.value.is_finite(), "a detail is not a number")?;
        let detail = if it.var.is_empty() { decode(&DETAILS, it.detail)? } else { Detail::Var(it.var) };
        let (kept, details) =
            (&self.definitions.tables.details, &mut present(self.state.combat.history.back_mut())?.details);
        if let Some(column) = kept.iter().position(|it| *it == detail) {
            let row = present(details.len().checked_sub(kept.len()))?;
            details[row + column] = it.value;
        }
        Ok(())
    }

    fn controls(&mut self, it: stored::Controls) -> Checked {
        let walk = Vec2::from(it.walk);
        check(walk.length() <= 1.01, "a walk is faster than full speed")?;
        let aim = match it.face {
            Some(along) => Aim::Along(direction(along)?),
            None if it.faces_target => Aim::AtTarget,
            None => Aim::Ahead,
        };
        let play = it.play.and_then(|name| Some((self.definitions.tables.find_move(&name)?, it.played_at)));
        let tables = &self.definitions.tables;
        present(self.state.controllers.last_mut())?.ai.rolls = it.rolls;
        if let (me, ControlState::InputBuffer(buffer)) = self.latest()? {
            let hurtbox = it.hurtbox.and_then(|name| tables[me.character].find_hurtbox(name)).unwrap_or(0);
            *buffer = InputBuffer { play, walk, aim, hurtbox, ..*buffer };
            self.restarts = false;
        }
        Ok(())
    }

    fn mind(&mut self, it: stored::Mind) -> Checked {
        let programs = &self.definitions.programs;
        if let (me, ControlState::Tree { program, .. }) = self.latest()? {
            me.default_target = FighterId::from_bits(it.default_target);
            self.restarts = programs[*program].shape != it.shape.0;
            present(self.state.controllers.last_mut())?.ai.rolls = it.rolls;
        }
        let stored::Mind { token_of, waiting, granted, held, .. } = it;
        self.token(None, stored::Token { of: token_of, waiting, granted, held, ..stored::Token::default() })
    }

    /// It is dropped if the tree no longer asks of that pool.
    fn token(&mut self, pool: Pool, it: stored::Token) -> Checked {
        let mut claim = match (it.waiting, it.granted, it.held) {
            (Some(stored::Waiting { since, asked }), ..) => Claim::Waiting { target: id(it.of)?, since, asked },
            (_, Some(at), _) => Claim::Granted { target: id(it.of)?, at },
            (.., Some(held)) => {
                Claim::Held { target: id(it.of)?, gates: held.gates, serial: held.through_move, idle: held.idle }
            }
            (None, None, None) => Claim::None,
        };
        let (me, controller) = present(self.state.combat.fighters.last().zip(self.state.controllers.last_mut()))?;
        if self.restarts {
            claim.leave_gates(me);
        }
        if controller.program().is_some() {
            controller.ai.claims.get_mut(pool).into_iter().for_each(|own| *own = claim);
        }
        Ok(())
    }

    fn mark(&mut self, it: stored::Mark) -> Checked {
        let mark =
            it.running.map(Mark::Running).or(it.untried.map(Mark::Untried)).or(it.closed_until.map(Mark::Closed));
        let programs = &self.definitions.programs;
        if let (false, (_, ControlState::Tree { program, state, .. })) = (self.restarts, self.latest()?) {
            let put = programs[*program].tree.put_mark(state, it.node, mark.unwrap_or(Mark::Done));
            check(put.is_ok(), "a tree's progress does not fit its shape")?;
        }
        Ok(())
    }

    fn active_move(&mut self, it: stored::Move) -> Checked {
        let combat = &mut self.state.combat;
        let me = present(combat.fighters.last_mut().filter(|me| me.is_alive()))?;
        check(me.parry_opened().is_none(), "a fighter is in a move and a parry at once")?;
        let origin = decode(&ORIGINS, it.origin)?;
        let active = self.definitions.tables.find_move(&it.name).map(|id| ActiveMove {
            id,
            serial: me.moves_begun,
            root: me.moves_begun.wrapping_sub(it.follows),
            origin,
            began: it.began,
            delay: it.delay,
            tracked: FighterId::from_bits(it.tracks),
            occurred: it.later_hits_occurred.saturating_add(it.has_occurred.into()),
            is_counter: it.is_counter,
            orphan: it.is_let_go || self.restarts,
        });
        me.action = active.map_or(Action::Idle, Action::Move);
        if active.is_none() {
            me.outcome.get_or_insert(Outcome::Missed);
            combat.log.push(me.id(), EventKind::MoveEnded { name: it.name, cues: it.cues.0, interrupted: true });
        }
        Ok(())
    }

    fn projectile(&mut self, it: stored::Projectile) -> Checked {
        check(
            (0.0..1e6).contains(&it.flown) && it.height.abs() < 1e6 && it.pitch.abs() < 2.0,
            "a projectile's flight is out of range",
        )?;
        let (tables, owner) = (&self.definitions.tables, Side { id: id(it.owner)?, team: it.team });
        match tables.find_hit(&it.name, it.hit).filter(|&id| tables[id].kind == HitKind::Projectile) {
            Some(hit) => {
                let (position, direction) = (place(it.position)?, direction(it.direction)?);
                let shot = Projectile {
                    owner,
                    serial: it.serial,
                    hit,
                    position,
                    direction,
                    height: it.height,
                    pitch: it.pitch,
                    flown: it.flown,
                    spent: false,
                };
                self.state.combat.projectiles.push(shot);
            }
            None => {
                let owner_now = self.state.combat.fighters.get_mut(owner.id.slot());
                owner_now.into_iter().for_each(|fighter| fighter.note_spent_projectile(owner.id, it.serial));
            }
        }
        Ok(())
    }

    fn seen(&mut self, it: stored::Seen) -> Checked {
        let (tables, combat) = (&self.definitions.tables, &mut self.state.combat);
        let perception = present(combat.history.back_mut())?;
        let slot = present(combat.fighters.get(perception.observed_fighters.len()))?;
        let (who, phase) =
            (FighterId::from_bits(it.id).zip(tables.find_character(&it.character)), decode(&PHASES, it.phase)?);
        let (id, character) = who.unwrap_or((slot.id(), slot.character));
        perception.observed_fighters.push(Observed {
            id,
            character,
            position: place(it.position)?,
            health: amount(it.health)?,
            posture: amount(it.posture)?,
            combo: amount(it.combo)?,
            doing: it.doing.and_then(|name| Some((tables.find_move(&name)?, phase))),
            alive: who.is_some(),
            airborne: it.is_airborne,
            in_hitstun: it.in_hitstun,
            blocking: it.is_guarding,
            parrying: it.is_parrying,
        });
        perception.first_threats.push(None);
        perception.details.extend(details(slot, &combat.vars[slot.id().slot()], tables));
        self.last_threat = None;
        Ok(())
    }

    fn threat(&mut self, it: stored::Threat) -> Checked {
        let Perception { first_threats, threats, .. } = present(self.state.combat.history.back_mut())?;
        let first = present(first_threats.last_mut())?;
        if let Some(hit) = self.definitions.tables.find_hit(&it.name, it.hit) {
            let index = threats.len();
            *self.last_threat.replace(index).map_or(first, |last| &mut threats[last].next) = Some(index as u32);
            threats.push(Threat { by: id(it.by)?, serial: it.serial, hit, frames: it.frames, next: None });
        }
        Ok(())
    }
}

fn pending(it: stored::Pending) -> Checked<EventKind> {
    let kinds = [
        EventKind::MoveEnded { name: it.name, cues: it.cues.0, interrupted: true },
        EventKind::GuardLowered,
        EventKind::Signal { name: it.name },
        EventKind::Damaged { by: FighterId::from_bits(it.by), amount: it.amount },
        EventKind::ActionHalted { name: it.name },
    ];
    kinds.into_iter().find(|kind| it.event == kind.name()).ok_or(Error::Unsound("an event cannot be pending"))
}

fn stats(it: &stored::Fighter, usual: Stats) -> Checked<Stats> {
    let stats = Stats {
        max_health: it.max_health.map_or(usual.max_health, Amount),
        speed: it.speed.unwrap_or(usual.speed),
        turn_speed: it.turn_speed.unwrap_or(usual.turn_speed),
        gravity: it.gravity.unwrap_or(usual.gravity),
        reaction: it.reaction.unwrap_or(usual.reaction),
    };
    check(stats.reaction <= MAX_REACTION, "a reaction is out of range")?;
    let is_sound = [stats.speed, stats.turn_speed, stats.gravity].iter().all(|it| (0.0..=1e6).contains(it));
    check(is_sound && stats.max_health.is_positive(), "a speed, gravity or maximum of health is out of range")
        .map(|()| stats)
}

fn walking(it: stored::Walking) -> Checked<Walking> {
    let (from, stored::Walking { detour, veer, hand, crowded_out, .. }) = (Vec2::from(it.from), it);
    check(
        from.is_finite() && detour.abs() < 10.0 && veer.abs() < 20.0 && [-1.0, 0.0, 1.0].contains(&hand),
        "a detour is out of range",
    )?;
    let ring_place = it.ring_place.map(|[x, z]| place([x, 0.0, z]).map(flat)).transpose()?;
    Ok(Walking { from, detour, veer, hand, crowded_out, ring_place })
}

fn armed(it: stored::Armed) -> Checked<Arming> {
    check(it.substate < 1_000_000_000, "a substate is out of range")?;
    Ok(Arming::Armed {
        against: id(it.against)?,
        at: it.at,
        substate: it.substate,
        answer: decode(&CAST_ANSWERS, it.answer)?,
    })
}
