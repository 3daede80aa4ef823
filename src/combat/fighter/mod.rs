//! The state of one fighter.

pub mod action;
pub mod amount;
pub mod character;
pub mod identity;

use glam::{Vec2, Vec3};

use super::guard::Stance;
use super::{
    Action, Amount, Arming, Character, CharacterId, Ending, FighterId, Log, Move, Refusal, Rules, Side, TimeSpan,
    Walking,
};
use crate::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Life {
    Alive,
    Dead,
    /// Despawned: the slot is free.
    Gone,
}

/// How a move went. With several victims, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    #[default]
    Missed,
    Blocked,
    Hit,
    Parried,
}

/// The contacts since the fighter last decided.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RecentContacts {
    pub blocked_with: Option<u8>,
    pub parried: bool,
    pub hurt: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LastStrike {
    pub by: Option<FighterId>,
    pub serial: u32,
    pub melee: bool,
    pub at: Time,
}

/// Every `Time` here is on the fighter's own clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fighter {
    pub side: Side,
    pub character: CharacterId,
    pub life: Life,

    /// At the start of the current frame.
    pub clock: Time,
    /// What one world frame adds to the clock.
    pub rate: Time,
    /// World frames for which the clock is still held.
    pub hitstop: u32,

    /// The feet.
    pub position: Vec3,
    pub facing: Vec2,
    /// Where it was before the latest movement.
    pub previous: Vec3,
    pub previous_facing: Vec2,
    /// Upward speed.
    pub rise: f32,
    pub airborne: bool,
    pub launched: bool,
    /// Pushes that wait for the next frame in which it is not held.
    pub shove: Vec2,
    /// It was put here, and may overlap others.
    pub unsettled: bool,
    /// The footwork of its last turn, if it did any.
    pub walking: Option<Walking>,

    pub health: Amount,
    pub posture: Amount,
    pub posture_struck: Time,
    pub combo: Amount,
    pub blocks: u32,
    pub parries: u32,
    /// Since when it has been on the ground, out of stun and unstruck.
    pub calm_since: Time,
    pub hitstun_end: Time,
    pub blockstun_end: Time,
    /// Until then its guard is broken, and it can neither break free nor repel.
    pub broken_end: Time,

    /// Changed only by [`Fighter::enter`].
    pub action: Action,
    pub moves_begun: u32,
    /// The serial of its latest move that was not interrupted.
    pub completed: u32,
    /// How its latest move went; `None` until that is known.
    pub outcome: Option<Outcome>,

    pub stance: Stance,
    pub parries_begun: u32,
    /// The number of its latest parry that caught something.
    pub parry_caught: u32,
    pub arming: Arming,
    pub recent: RecentContacts,
    pub last_strike: Option<LastStrike>,
    /// Chosen by its tree or by the game.
    pub target: Option<FighterId>,
    /// Whom its tree fights while nobody is chosen. A player has none, and fights the nearest.
    pub default_target: Option<FighterId>,
}

impl Fighter {
    pub fn new(side: Side, id: CharacterId, character: &Character, position: Vec3, facing: Vec2) -> Fighter {
        Fighter {
            side,
            character: id,
            life: Life::Alive,
            clock: Time::ZERO,
            rate: Time::FRAME,
            hitstop: 0,
            position,
            facing,
            previous: position,
            previous_facing: facing,
            rise: 0.0,
            airborne: false,
            launched: false,
            shove: Vec2::ZERO,
            unsettled: true,
            walking: None,
            health: character.health,
            posture: Amount::ZERO,
            posture_struck: Time::ZERO,
            combo: Amount::ZERO,
            blocks: 0,
            parries: 0,
            calm_since: Time::ZERO,
            hitstun_end: Time::ZERO,
            blockstun_end: Time::ZERO,
            broken_end: Time::ZERO,
            action: Action::Idle,
            moves_begun: 0,
            completed: 0,
            outcome: None,
            stance: Stance::default(),
            parries_begun: 0,
            parry_caught: 0,
            arming: Arming::Disarmed(Refusal::NotArmed),
            recent: RecentContacts::default(),
            last_strike: None,
            target: None,
            default_target: None,
        }
    }

    pub fn id(&self) -> FighterId {
        self.side.id
    }

    /// A key that orders fighters by where they stand, for when an order is needed and names must not decide it.
    pub(super) fn place_order(&self) -> [u32; 2] {
        [self.position.x, self.position.z].map(f32::to_bits)
    }

    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    /// Alive, and not held by hit-stop.
    pub fn is_awake(&self) -> bool {
        self.is_alive() && self.hitstop == 0
    }

    /// What the current frame adds to its clock.
    pub fn dt(&self) -> Time {
        if self.hitstop > 0 { Time::ZERO } else { self.rate }
    }

    /// Its clock, `offset` of world time into the current frame.
    pub fn clock_at(&self, offset: Time) -> Time {
        self.clock + Time(self.dt().0.saturating_mul(offset.0) / Time::FRAME.0)
    }

    pub fn in_hitstun(&self) -> bool {
        self.clock < self.hitstun_end
    }

    pub fn in_blockstun(&self) -> bool {
        self.clock < self.blockstun_end
    }

    pub fn is_guard_broken(&self) -> bool {
        self.clock < self.broken_end
    }

    /// Within 0 and the character's health. At 0 it dies when the frame ends.
    pub fn set_health(&mut self, health: Amount, character: &Character) {
        self.health = health.clamp(Amount::ZERO, character.health);
    }

    /// Within 0 and the maximum. At the maximum its guard breaks when the frame ends.
    pub fn set_posture(&mut self, posture: Amount, character: &Character) {
        (self.posture, self.posture_struck) = (posture.clamp(Amount::ZERO, character.max_posture()), self.clock);
    }

    /// The time until the count resets starts again.
    pub fn set_combo(&mut self, combo: Amount) {
        (self.combo, self.calm_since) = (combo.max(Amount::ZERO), self.clock);
    }

    /// Its move, and the part of that move which the current frame covers.
    pub fn current<'a>(&self, rules: &'a Rules) -> Option<(&'a Move, TimeSpan)> {
        let active = self.active_move()?;
        let the_move = &rules[active.id];
        let time = |clock| active.time(the_move, clock);
        Some((the_move, TimeSpan { from: time(self.clock), to: time(self.clock + self.dt()) }))
    }

    /// Whether the current frame starts within the range of its move that `range` picks.
    pub fn is_within(&self, rules: &Rules, range: fn(&Move) -> TimeSpan) -> bool {
        self.current(rules).is_some_and(|(the_move, frame)| range(the_move).contains(frame.from))
    }

    /// If the projectile was that of its own latest move, and touched nobody, that move has missed.
    pub fn note_spent_projectile(&mut self, owner: FighterId, serial: u32) {
        if (self.id(), self.moves_begun) == (owner, serial) {
            self.outcome.get_or_insert(Outcome::Missed);
        }
    }

    /// Ends its move and its parry, and stuns it from its present clock. Any stun drops a standing guard.
    pub fn stagger(&mut self, stun: Time, rules: &Rules, log: &mut Log) {
        self.enter(Action::Idle, Ending::Interrupted, rules, log);
        self.hitstun_end = self.hitstun_end.max(self.clock + stun);
        if stun > Time::ZERO {
            self.lower_guard(log);
        }
    }

    /// Ends everything that it is doing, for a death or a despawn.
    pub fn leave(&mut self, life: Life, rules: &Rules, log: &mut Log) {
        self.stagger(Time::ZERO, rules, log);
        self.drop_guard(log);
        self.arming = Arming::Disarmed(Refusal::NotArmed);
        self.life = life;
    }

    /// Moves its clock to the end of the frame, and lets the combo count and posture wear off.
    pub(super) fn pass_frame(&mut self, character: &Character) {
        let (dt, upset) = (self.dt(), self.airborne || self.in_hitstun() || self.in_blockstun());
        self.clock += dt;
        self.hitstop = self.hitstop.saturating_sub(1);
        if upset {
            self.calm_since = self.clock;
        }
        if self.posture.is_positive()
            && let Some(rule) = character.posture.as_ref().filter(|rule| self.posture < rule.max)
        {
            let resting = (self.clock - self.posture_struck - rule.regain_after).clamp(Time::ZERO, dt);
            self.posture -= rule.regain.scaled(resting.as_seconds()).min(self.posture);
        }
    }

    pub(super) fn has_old_exchange(&self, character: &Character) -> bool {
        let calm = self.clock - self.calm_since;
        (calm >= character.combo.reset_after)
            & (calm > Time::ZERO)
            & (self.combo.is_positive() || self.blocks | self.parries > 0)
    }

    pub(super) fn forget_old_exchange(&mut self, character: &Character) {
        if self.has_old_exchange(character) {
            self.end_exchange();
        }
    }

    pub(super) fn end_exchange(&mut self) {
        (self.combo, self.blocks, self.parries) = (Amount::ZERO, 0, 0);
    }
}
