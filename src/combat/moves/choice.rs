//! Chooses among a character's moves by their frame data, reach and cost.

use crate::combat::fighter::action::Request;
use crate::combat::moves::hit::HitKind;
use crate::combat::moves::span::TimeSpan;
use crate::combat::moves::{Move, MoveId};
use crate::combat::space::geometry::degrees_between;
use crate::combat::{Actor, Detail, Fighter, Tables};
use crate::{Name, Time};

/// Metres by which a move must overlap its victim to count as reaching it.
const OVERLAP: f32 = 0.05;
/// Metres by which `reach` falls short of the usual attack's, so that it lands on one who edges away.
const SAFE_OVERLAP: f32 = 0.25;
/// Degrees off its facing at which a move that does not track still strikes.
const AIM: f32 = 12.0;

/// What a move is for, by what it does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    #[default]
    Attack,
    Launcher,
    Dodge,
    Heal,
}

/// Which of several moves is the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Preference {
    #[default]
    Habit,
    Speed,
    Reach,
    Damage,
    Safety,
    Chance,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveFilter {
    pub purpose: Purpose,
    pub tag: Option<Name>,
    pub not_tag: Option<Name>,
}

impl MoveFilter {
    pub fn accepts(&self, it: &Move) -> bool {
        let serves = match self.purpose {
            Purpose::Attack => it.is_attack && !it.feint,
            Purpose::Launcher => it.is_attack && !it.feint && it.hits.iter().any(|hit| hit.effects.launch > 0.0),
            Purpose::Dodge => !it.is_attack && (!it.invulnerable.is_empty() || it.lunge.z < 0.0 || it.lunge.x != 0.0),
            Purpose::Heal => it.heal.is_positive(),
        };
        serves
            && self.tag.is_none_or(|tag| it.tags.contains(&tag))
            && !self.not_tag.is_some_and(|tag| it.tags.contains(&tag))
    }
}

impl Move {
    /// How far from the body's axis its first hit gets before that hit ends.
    pub fn effective_reach(&self) -> f32 {
        let hit = &self.hits[0];
        let own = if hit.kind == HitKind::Projectile { hit.reach } else { hit.hitbox.range };
        own + self.lunge.z * self.lunge_share(TimeSpan { from: Time::ZERO, to: hit.during.to })
    }

    /// How long it takes to touch something that is so many metres from the body's axis.
    fn time_to(&self, metres: f32) -> Time {
        let (hit, lunge) = (&self.hits[0], self.lunge_frames());
        if hit.kind == HitKind::Projectile {
            return self.windup + Time::seconds((metres / hit.speed.max(0.01)).into());
        }
        let share = ((metres - hit.hitbox.range) / self.lunge.z.max(0.01)).min(1.0);
        if share > 0.0 {
            self.windup.max(lunge.from + (lunge.to - lunge.from).scaled(share.into()))
        } else {
            self.windup
        }
    }

    fn damage(&self) -> f64 {
        self.hits.iter().map(|hit| hit.effects.damage.as_f64()).sum::<f64>() + self.heal.as_f64()
    }

    /// Frames by which its owner acts before one who has blocked its last hit, or been hit by it if it cannot be blocked.
    fn advantage(&self) -> f64 {
        let [on_hit, on_block] = self.frame_data().last().map_or([None; 2], |it| it.advantages);
        on_block.or(on_hit).map_or(-self.duration().as_frames(), |it| it as f64)
    }
}

impl Fighter {
    /// World frames until it can defend itself. It is 0 while it is free, or has an attack still to come.
    pub fn opening(&self, tables: &Tables) -> f64 {
        let in_move = self.current(tables).map_or(Time::ZERO, |(it, frame)| {
            let is_safe = it.is_attack && frame.from < it.active_frames().to || it.invulnerable.contains(frame.from);
            let end = if it.cancel.is_empty() || it.cancel.to <= frame.from || it.cancel_into.is_some() {
                it.duration()
            } else {
                it.cancel.from
            };
            if is_safe { Time::ZERO } else { end - frame.from }
        });
        let parry = self.parry_opened().zip(tables[self.character].parry);
        let in_parry = parry.filter(|(opened, def)| self.clock > *opened + def.window);
        let in_parry = in_parry.map_or(Time::ZERO, |(opened, def)| opened + def.window + def.recovery - self.clock);
        let own = in_move.max(in_parry).max(self.hitstun_end - self.clock).max(Time::ZERO);
        if own == Time::ZERO {
            0.0
        } else {
            (own.as_frames() / self.rate.as_frames().max(0.01)).ceil() + f64::from(self.hitstop)
        }
    }
}

impl Actor<'_> {
    /// Frames of its own for which the target will stay unable to defend itself, by what it has noticed.
    pub fn opening(&mut self) -> f64 {
        let seen = self.target_detail(Detail::Opening).unwrap_or(0.0);
        (seen - f64::from(self.lag)).max(0.0) * self.me.rate.as_frames()
    }

    /// How soon the move would touch the target from here. `None` if it would not.
    fn time_to_target(&mut self, it: &Move) -> Option<Time> {
        let (target, offset) = self.target().zip(self.offset_to_target())?;
        let metres = offset.length() - self.tables[target.character].body.radius + OVERLAP;
        let sweep = it.hits[0].sweep;
        let turn = AIM + it.tracking * it.windup.as_seconds() as f32 + sweep.arc.abs() / 2.0;
        let is_aimed = sweep.ball.is_some() || degrees_between(self.me.facing, offset) <= turn;
        (metres <= it.effective_reach() && is_aimed && !self.is_behind_a_pillar(target)).then(|| it.time_to(metres))
    }

    fn habit(&self, id: MoveId) -> f64 {
        let it = &self.tables[id];
        if Some(id) == self.character.attack { f64::MAX } else { it.damage() / it.duration().as_frames().max(1.0) }
    }

    /// The distance at which its usual attack surely lands on the target. It is 0 if it has none.
    pub fn reach(&mut self) -> f32 {
        let (tables, character) = (self.tables, self.character);
        let attacks = character.repertoire.iter().filter(|&&id| MoveFilter::default().accepts(&tables[id]));
        // One that `requires` something is for special occasions.
        let usual = attacks.rev().max_by(|&&a, &&b| {
            tables[b].has_requirement.cmp(&tables[a].has_requirement).then(self.habit(a).total_cmp(&self.habit(b)))
        });
        let radius = self.target().map_or(0.0, |it| tables[it.character].body.radius);
        usual.map_or(0.0, |&id| (tables[id].effective_reach() + radius - SAFE_OVERLAP).max(0.0))
    }

    /// The best of its moves that it can begin now. An attack must also reach the target, in `within` or less, unless that
    /// is `None`. Of equals it takes the first. `dice` gives each move its luck.
    pub fn choose_move(
        &mut self,
        (filter, by): (&MoveFilter, Preference),
        within: Option<Time>,
        dice: impl Fn(MoveId) -> f64,
    ) -> Option<MoveId> {
        let (tables, character, mut best) = (self.tables, self.character, None);
        for &id in character.repertoire.iter().filter(|&&id| filter.accepts(&tables[id])) {
            let it = &tables[id];
            let lands = match within.filter(|_| it.is_attack) {
                Some(within) => self.time_to_target(it).filter(|&lands| lands < within),
                None => Some(it.windup).filter(|&lands| within.is_none_or(|within| lands < within)),
            };
            let Some(lands) = lands.filter(|_| self.permits(Request::Move(id))) else { continue };
            let score = match by {
                Preference::Habit => self.habit(id),
                Preference::Speed => -lands.as_frames(),
                Preference::Reach if it.is_attack => it.effective_reach().into(),
                Preference::Reach => it.lunge.length().into(),
                Preference::Damage => it.damage(),
                Preference::Safety => it.advantage(),
                Preference::Chance => dice(id),
            };
            best = best.filter(|&(_, most)| most >= score).or(Some((id, score)));
        }
        best.map(|(id, _)| id)
    }

    /// Whether one of its attacks would land before the target can defend itself.
    pub fn can_punish(&mut self) -> bool {
        let within = Time::FRAME.scaled(self.opening());
        within > Time::ZERO
            && self.choose_move((&MoveFilter::default(), Preference::Speed), Some(within), |_| 0.0).is_some()
    }
}
