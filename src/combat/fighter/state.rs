//! The state of one fighter.

use glam::{Vec2, Vec3};

use crate::Time;
use crate::combat::fighter::action::Action;
use crate::combat::fighter::amount::Amount;
use crate::combat::fighter::arming::Arming;
use crate::combat::fighter::character::{Character, Stats};
use crate::combat::fighter::identity::Side;
use crate::combat::fighter::stance::Stance;
use crate::combat::moves::Move;
use crate::combat::moves::active::Origin;
use crate::combat::moves::span::TimeSpan;
use crate::combat::space::walking::Walking;
use crate::combat::{ActiveMove, CharacterId, FighterId, Refusal, Tables};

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

impl Outcome {
    /// As content writes it.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Missed => "missed",
            Outcome::Blocked => "blocked",
            Outcome::Hit => "hit",
            Outcome::Parried => "parried",
        }
    }
}

/// The contacts since the fighter last decided.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RecentContacts {
    pub blocked_with: Option<u8>,
    pub parried: bool,
    pub hurt: bool,
}

impl RecentContacts {
    /// Whether it was hurt, or parried or blocked a strike.
    #[inline]
    pub fn any(&self) -> bool {
        self.hurt || self.parried || self.blocked_with.is_some()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LastStrike {
    pub by: Option<FighterId>,
    pub serial: u32,
    /// Which hit of that move it was.
    pub hit: u8,
    pub melee: bool,
    pub at: Time,
}

/// What a contact or a repel has done to a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    pub by: Option<FighterId>,
}

/// What the game has last reported of a fighter that its own controller drives.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Puppet {
    pub is_grounded: bool,
    pub guard: Option<u8>,
    pub is_parrying: bool,
    pub is_invulnerable: bool,
    /// Frames for which its attack has been held past its end.
    pub overdue: u8,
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
    /// Its position before the latest movement.
    pub previous: Vec3,
    pub previous_facing: Vec2,
    /// Metres a second.
    pub upward_speed: f32,
    pub airborne: bool,
    pub launched: bool,
    /// Pushes that wait for the next frame in which it is not held.
    pub pending_push: Vec2,
    /// The first of those, unless they only make way for an ally.
    pub pushed: Option<Push>,
    /// Where it began.
    pub home: Vec3,
    /// Whether it was spawned or teleported here, and so may overlap others.
    pub unsettled: bool,
    /// The footwork of its last turn, if it did any.
    pub walking: Option<Walking>,

    pub stats: Stats,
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
    /// Whether it finds a target by itself. If not, it has one only when the game chooses one.
    pub finds_targets: bool,
    pub puppet: Option<Puppet>,
    /// It has not been through a frame yet.
    pub is_new: bool,
    /// Whether hit-stop held it in the last frame.
    pub was_held: bool,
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
            upward_speed: 0.0,
            airborne: false,
            launched: false,
            pending_push: Vec2::ZERO,
            pushed: None,
            home: position,
            unsettled: true,
            walking: None,
            stats: character.stats,
            health: character.stats.max_health,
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
            finds_targets: true,
            puppet: None,
            is_new: true,
            was_held: false,
        }
    }

    pub fn id(&self) -> FighterId {
        self.side.id
    }

    /// A key that orders fighters by where they stand, for when an order is needed and names must not decide it.
    pub fn place_order(&self) -> [u32; 2] {
        [self.position.x, self.position.z].map(f32::to_bits)
    }

    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    /// Alive, and not held by hit-stop.
    pub fn is_awake(&self) -> bool {
        self.is_alive() && self.hitstop == 0
    }

    pub fn in_hitstun(&self) -> bool {
        self.clock < self.hitstun_end
    }

    pub fn in_blockstun(&self) -> bool {
        self.clock < self.blockstun_end
    }

    /// In a move that a rule or a tree has forced on it.
    pub fn is_forced(&self) -> bool {
        self.active_move().is_some_and(|active| active.origin != Origin::Chosen)
    }

    /// In hitstun, or in a forced move that counts as stun.
    #[inline]
    pub fn is_stunned(&self) -> bool {
        self.in_hitstun() || matches!(self.action, Action::Move(ActiveMove { origin: Origin::Stun, .. }))
    }

    /// Whole frames into its move, or 0.
    pub fn move_frame(&self, tables: &Tables) -> i64 {
        self.current(tables).map_or(0, |(_, frame)| frame.from.frame().max(0))
    }

    /// Whether its body does not collide with others in this frame.
    #[inline]
    pub fn passes_through(&self, tables: &Tables) -> bool {
        self.is_within(tables, |the_move| the_move.pass_through)
    }

    pub fn is_guard_broken(&self) -> bool {
        self.clock < self.broken_end
    }

    pub fn push(&mut self, metres: Vec2, by: Option<FighterId>) {
        self.pending_push += metres;
        self.pushed = self.pushed.or((metres != Vec2::ZERO).then_some(Push { by }));
    }

    /// Within 0 and its `max_health`. At 0 it dies when the frame ends.
    pub fn set_health(&mut self, health: Amount) {
        self.health = health.clamp(Amount::ZERO, self.stats.max_health);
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
    pub fn current<'a>(&self, tables: &'a Tables) -> Option<(&'a Move, TimeSpan)> {
        let active = self.active_move()?;
        let the_move = &tables[active.id];
        let time = |clock| active.time(the_move, clock);
        Some((the_move, TimeSpan { from: time(self.clock), to: time(self.clock + self.dt()) }))
    }

    /// Whether the current frame starts within the range of its move that `range` picks.
    pub fn is_within(&self, tables: &Tables, range: fn(&Move) -> TimeSpan) -> bool {
        self.current(tables).is_some_and(|(the_move, frame)| range(the_move).contains(frame.from))
    }

    /// If the projectile was that of its own latest move, and touched nobody, that move has missed.
    pub fn note_spent_projectile(&mut self, owner: FighterId, serial: u32) {
        if (self.id(), self.moves_begun) == (owner, serial) {
            self.outcome.get_or_insert(Outcome::Missed);
        }
    }
}
