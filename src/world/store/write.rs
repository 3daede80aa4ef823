//! A world's state as stored records.
//!
//! Each struct is taken apart by a pattern with no `..`, so a new field does not compile until it has been dealt with.

use super::schema::{
    BUTTONS, CAST_ANSWERS, DISARMED, OUTCOMES, PHASES, Row, code, {self as stored},
};
use super::value::Unsummed;
use crate::brain::{AiState, Claim, Claims, Closed, Rule, RunningAction, RunningActions};
use crate::combat::{
    Action, ActiveMove, Aim, Arming, Character, CombatState, Detail, EventKind, Fighter, FighterId, HitListEntry,
    InputBuffer, LastStrike, Life, Observed, Perception, Phase, Pillar, Projectile, Puppet, RecentContacts, Route,
    Stance, Tables, Threat, VarState, Vars, Walking, Walls,
};
use crate::tree::Mark;
use crate::world::controller::{ControlState, Controller};
use crate::world::store::schema::{DETAILS, ORIGINS, TRIGGERS};
use crate::world::{Control, Definitions, State};
use crate::{Name, Names, Time};

/// Takes records in order.
pub(super) trait Sink: Sized {
    fn put<R: Row>(&mut self, record: R);

    /// Takes the records of an earlier frame.
    fn put_past(&mut self, perception: &Perception, tables: &Tables) {
        past(perception, tables, true, self);
    }
}

/// The value, unless it is the usual one.
fn unless<T: PartialEq>(usual: T, value: T) -> Option<T> {
    Some(value).filter(|value| *value != usual)
}

fn bits(id: Option<FighterId>) -> u64 {
    id.map_or(0, FighterId::to_bits)
}

pub(super) fn world(state: &State, definitions: &Definitions, out: &mut impl Sink) {
    fight(state, definitions, out);
    for &(at, _, who, command) in &state.accumulator.queue {
        out.put(stored::Queued { at, who: who.to_bits(), order: command.into() });
    }
}

/// All but the inputs whose frames have not come.
pub(super) fn fight(state: &State, definitions: &Definitions, out: &mut impl Sink) {
    let State { seed, combat, controllers, actions: RunningActions { running, simulated }, accumulator } = state;
    let CombatState {
        frame,
        arena,
        fighters,
        vars,
        passed,
        free_slots,
        projectiles,
        hit_list,
        scripted_hits,
        history,
        longest_reaction,
        log,
    } = combat;
    let tables = &definitions.tables;
    out.put(stored::World {
        fingerprint: Unsummed(definitions.fingerprint),
        seed: *seed,
        frame: *frame,
        longest_reaction: *longest_reaction,
        simulates_actions: *simulated,
        leftover: Unsummed(accumulator.leftover),
    });
    match arena.walls {
        Some(Walls::Size(size)) => out.put(stored::Walls { size: Some(size), radius: 0.0 }),
        Some(Walls::Radius(radius)) => out.put(stored::Walls { size: None, radius }),
        None => {}
    }
    arena.pillars.iter().for_each(|&Pillar { at, radius }| out.put(stored::Pillar { at, radius }));
    for &(who, kind) in &log.0 {
        let (name, cues) = match kind {
            EventKind::MoveEnded { name, cues, .. } => (name, cues),
            EventKind::ActionHalted { name } | EventKind::Signal { name } => (name, Names::default()),
            _ => (Name::default(), Names::default()),
        };
        let (amount, by) = if let EventKind::Damaged { amount, by } = kind { (amount, bits(by)) } else { (0.0, 0) };
        out.put(stored::Pending {
            who: who.to_bits(),
            amount,
            by,
            event: kind.name().into(),
            name,
            cues: Unsummed(cues),
        });
    }
    let mut running = running.iter().peekable();
    for ((it, vars), controller) in fighters.iter().zip(vars).zip(controllers) {
        if it.life == Life::Gone {
            out.put(stored::Vacant { id: it.id().to_bits(), character: Unsummed(tables[it.character].name) });
            continue;
        }
        fighter(it, vars, controller, definitions, out);
        // The list is sorted by id, and so by slot.
        while let Some(&RunningAction { who: _, node, name, began, outcome }) =
            running.next_if(|act| act.who == it.id())
        {
            out.put(stored::Action { node, name, began, succeeded: outcome });
        }
        it.active_move().into_iter().for_each(|active| out.put(active_move(active, tables)));
    }
    free_slots.iter().for_each(|&slot| out.put(stored::FreeSlot { slot }));
    for &Projectile { owner, serial, hit, position, direction, pitch, height, flown, spent: _ } in projectiles {
        let (position, direction, name) = (position.into(), direction.into(), tables[hit.the_move].name);
        out.put(stored::Projectile {
            owner: owner.id.to_bits(),
            team: owner.team,
            serial,
            name,
            position,
            direction,
            height,
            flown,
            pitch,
            hit: hit.index,
        });
    }
    for &HitListEntry { by, serial, victim, group } in hit_list {
        out.put(stored::Struck { by: by.to_bits(), serial, victim: victim.to_bits(), hit: group });
    }
    for &HitListEntry { by, serial, victim, group } in passed {
        out.put(stored::Passed { by: by.to_bits(), serial, victim: victim.to_bits(), hit: group });
    }
    for it in scripted_hits {
        let name = tables[it.hit.the_move].name;
        out.put(stored::Strike {
            by: bits(it.by),
            victim: it.victim.to_bits(),
            name,
            from: it.from.into(),
            distance: it.distance,
        });
    }
    history.iter().for_each(|perception| out.put_past(perception, tables));
}

#[inline(always)]
fn fighter(it: &Fighter, vars: &Vars, controller: &Controller, definitions: &Definitions, out: &mut impl Sink) {
    let (Controller { control, ai: its_ai, closed, control_state }, tables) = (controller, &definitions.tables);
    out.put(body(it, *control, tables));
    for (var, &VarState { value, rests_until }) in tables[it.character].vars.iter().zip(&vars.0) {
        let rest_left = (rests_until - it.clock).max(Time::ZERO);
        out.put(stored::Var { name: var.name, value, is_flag: var.is_flag, rest_left });
    }
    if let Some(Route { goal, corner, rest }) = its_ai.route {
        out.put(stored::Route { goal: goal.into(), corner: corner.into(), rest });
    }
    for &Closed { rule, node, until } in closed {
        let Rule { trigger, of_move, item, ref program } = definitions.rules.all[rule];
        let (trigger, shape) = (code(&TRIGGERS, trigger), Unsummed(program.shape));
        out.put(stored::ClosedInRule { of_move, trigger, item, shape, node, until });
    }
    if it.stance.ever_isolated != 0 {
        let hurtboxes = tables[it.character].hurtboxes.iter().enumerate();
        let isolated = hurtboxes.filter(|(index, _)| it.stance.ever_isolated >> index & 1 == 1);
        isolated.for_each(|(_, hurtbox)| out.put(stored::Isolated { hurtbox: hurtbox.name }));
    }
    match control_state {
        ControlState::InputBuffer(buffer) => controls(buffer, its_ai.rolls, &tables[it.character], tables, out),
        ControlState::Tree { program, state } => {
            let program = &definitions.programs[*program];
            mind(its_ai, it.default_target, program.shape, out);
            program.tree.visit_marks(state, |node, it| out.put(mark(node, it)));
        }
    }
}

#[inline(always)]
fn body(it: &Fighter, control: Control, tables: &Tables) -> stored::Fighter {
    #[rustfmt::skip]
    let &Fighter {
        side, character, life, clock, rate, hitstop, position, facing, previous, previous_facing, upward_speed, airborne, launched,
        pending_push, pushed, home, unsettled, walking, stats, health, posture, posture_struck, combo, blocks, parries, calm_since, hitstun_end,
        blockstun_end, broken_end, default_target: _,
        action, moves_begun, completed, outcome, stance: Stance { isolated, ever_isolated: _, guarding, hides_body, count_hits },
        parries_begun, parry_caught, arming, recent: RecentContacts { blocked_with, parried, hurt }, last_strike, target,
        finds_targets, puppet, is_new, was_held,
    } = it;
    let character = &tables[character];
    let hurtbox = |index: u8| character.hurtboxes[usize::from(index)].name;
    let left = |end: Time| (end - clock).max(Time::ZERO);
    let (armed, disarmed) = match arming {
        Arming::Disarmed(reason) => (None, code(&DISARMED, reason)),
        Arming::Armed { against, at, substate, answer } => {
            (Some(stored::Armed { against: against.to_bits(), at, substate, answer: code(&CAST_ANSWERS, answer) }), 0)
        }
    };
    stored::Fighter {
        id: side.id.to_bits(),
        character: character.name,
        team: side.team,
        is_dead: life == Life::Dead,
        is_player: control == Control::Player,
        tree: if let Control::Tree(name) = control { Some(name) } else { None },
        clock,
        rate,
        hitstop,
        position: position.into(),
        facing: facing.into(),
        previous_position: previous.into(),
        previous_facing: Unsummed(previous_facing.into()),
        upward_speed,
        is_airborne: airborne,
        is_launched: launched,
        pending_push: pending_push.into(),
        pushed_by: Unsummed(pushed.map(|it| bits(it.by))),
        home: Unsummed(Some(home.into())),
        is_new: Unsummed(is_new),
        was_held: Unsummed(was_held),
        finds_no_targets: !finds_targets,
        puppet: puppet.map(|Puppet { is_grounded, guard, is_parrying, is_invulnerable, overdue }| stored::Puppet {
            is_grounded,
            guard: guard.map(hurtbox),
            is_parrying,
            is_invulnerable,
            overdue,
        }),
        is_unsettled: unsettled,
        radius: Unsummed(character.body.radius),
        walking: walking.map(|Walking { from, detour, veer, hand, crowded_out, ring_place }| stored::Walking {
            from: from.into(),
            detour,
            veer,
            hand,
            crowded_out,
            ring_place: ring_place.map(Into::into),
        }),
        max_health: unless(character.stats.max_health.0, stats.max_health.0),
        speed: unless(character.stats.speed, stats.speed),
        turn_speed: unless(character.stats.turn_speed, stats.turn_speed),
        gravity: unless(character.stats.gravity, stats.gravity),
        reaction: unless(character.stats.reaction, stats.reaction),
        health: health.0,
        posture: posture.0,
        posture_damaged_at: posture_struck,
        combo: combo.0,
        blocks,
        parries,
        calm_since,
        hitstun_left: left(hitstun_end),
        blockstun_left: left(blockstun_end),
        guard_break_left: left(broken_end),
        moves_begun,
        move_completed: completed,
        outcome: code(&OUTCOMES, outcome),
        hurtbox: isolated.map(hurtbox),
        is_guarding: guarding,
        hides_body,
        counts_hits: count_hits,
        parry_opened: match action {
            Action::Parry { opened } => Some(opened),
            // A move is a record of its own.
            Action::Idle | Action::Move(_) => None,
        },
        parries_begun,
        parry_caught,
        armed,
        disarmed,
        just_blocked_with: blocked_with.map(hurtbox),
        just_parried: parried,
        just_hurt: hurt,
        last_strike: last_strike.map(|LastStrike { by, serial, hit, melee, at }| stored::LastStrike {
            by: bits(by),
            serial,
            hit,
            is_melee: melee,
            at,
        }),
        chosen_target: bits(target),
    }
}

#[inline(always)]
fn active_move(active: ActiveMove, tables: &Tables) -> stored::Move {
    // Its serial is the fighter's `moves_begun`.
    let ActiveMove { id, serial, root, origin, began, delay, tracked, occurred, is_counter, orphan } = active;
    let (name, cues) = (tables[id].name, Unsummed(tables[id].cues));
    stored::Move {
        name,
        cues,
        began,
        delay,
        tracks: bits(tracked),
        has_occurred: occurred > 0,
        later_hits_occurred: occurred.saturating_sub(1),
        is_counter,
        is_let_go: orphan,
        origin: code(&ORIGINS, origin),
        follows: serial.wrapping_sub(root),
    }
}

fn controls(buffer: &InputBuffer, rolls: u64, character: &Character, tables: &Tables, out: &mut impl Sink) {
    let &InputBuffer { held, pressed, hurtbox, play, walk, aim } = buffer;
    out.put(stored::Controls {
        walk: walk.into(),
        rolls,
        hurtbox: unless(0, hurtbox).map(|index| character.hurtboxes[usize::from(index)].name),
        face: if let Aim::Along(direction) = aim { Some(direction.into()) } else { None },
        faces_target: matches!(aim, Aim::AtTarget),
        play: play.map(|(id, _)| tables[id].name),
        played_at: play.map_or(Time::ZERO, |(_, at)| at),
    });
    for (button, index) in (0..).zip(BUTTONS.map(|button| button as usize)) {
        if held[index] || pressed[index].is_some() {
            out.put(stored::ButtonState { button, is_held: held[index], pressed_at: pressed[index] });
        }
    }
}

#[inline(always)]
fn mind(ai: &AiState, default_target: Option<FighterId>, shape: u64, out: &mut impl Sink) {
    let &AiState { rolls, claims: Claims { melee, ref others }, route: _ } = ai;
    let (stored::Token { of, waiting, granted, held, .. }, default_target) = (token(melee), bits(default_target));
    out.put(stored::Mind { shape: Unsummed(shape), rolls, default_target, token_of: of, waiting, granted, held });
    for &(pool, claim) in others.iter().filter(|(_, claim)| !matches!(claim, Claim::None)) {
        out.put(stored::Token { pool: pool.unwrap_or_default(), ..token(claim) });
    }
}

#[inline(always)]
fn token(claim: Claim) -> stored::Token {
    let of = |target: FighterId| stored::Token { of: target.to_bits(), ..stored::Token::default() };
    match claim {
        Claim::None => stored::Token::default(),
        Claim::Waiting { target, since, asked } => {
            stored::Token { waiting: Some(stored::Waiting { since, asked }), ..of(target) }
        }
        Claim::Granted { target, at } => stored::Token { granted: Some(at), ..of(target) },
        Claim::Held { target, gates, serial, idle } => {
            stored::Token { held: Some(stored::Held { gates, through_move: serial, idle }), ..of(target) }
        }
    }
}

#[inline(always)]
fn mark(node: u32, mark: Mark) -> stored::Mark {
    let done = stored::Mark { node, ..stored::Mark::default() };
    match mark {
        Mark::Running(word) => stored::Mark { running: Some(word), ..done },
        Mark::Untried(rank) => stored::Mark { untried: Some(rank), ..done },
        Mark::Closed(until) => stored::Mark { closed_until: Some(until), ..done },
        Mark::Done => done,
    }
}

pub(super) fn past(perception: &Perception, tables: &Tables, with_details: bool, out: &mut impl Sink) {
    out.put(stored::Past {});
    for observed in &perception.observed_fighters {
        #[rustfmt::skip]
        let &Observed { id, character, position, health, posture, combo, doing, alive, airborne, in_hitstun, blocking, parrying } = observed;
        if !alive {
            out.put(stored::Seen::default());
            continue;
        }
        out.put(stored::Seen {
            id: id.to_bits(),
            character: tables[character].name,
            position: position.into(),
            health: health.0,
            posture: posture.0,
            combo: combo.0,
            doing: doing.map(|(id, _)| tables[id].name),
            phase: code(&PHASES, doing.map_or(Phase::Windup, |(_, phase)| phase)),
            is_airborne: airborne,
            in_hitstun,
            is_guarding: blocking,
            is_parrying: parrying,
        });
        for &detail in tables.details.iter().filter(|_| with_details) {
            let (detail, var, value) = match (detail, perception.detail(id, detail, tables).unwrap_or(0.0)) {
                (Detail::Var(name), value) => (0, name, value),
                (other, value) => (code(&DETAILS, other), Name::default(), value),
            };
            out.put(stored::SeenDetail { detail, var, value });
        }
        for &Threat { by, serial, hit, frames, next: _ } in perception.threats_to(id) {
            out.put(stored::Threat {
                by: by.to_bits(),
                serial,
                name: tables[hit.the_move].name,
                hit: hit.index,
                frames,
            });
        }
    }
}
