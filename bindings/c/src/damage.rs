//! The game's own damage.

use riposte::{FighterId, JudgedContact, Verdict};

use crate::pointers::{choice, fighter, named_item, optional_fighter, output};
use crate::world::with;
use crate::{RiposteStatus, RiposteText, RiposteWorld};

/// How a contact goes.
#[repr(u32)]
pub enum RiposteVerdict {
    /// It meets the body.
    Hit,
    /// It meets the hurtbox that is raised, or else the first.
    Blocked,
    /// It is parried.
    Parried,
    /// It is vetoed, and reports nothing.
    Missed,
}

const VERDICTS: [Verdict; 4] = [Verdict::Hit, Verdict::Blocked, Verdict::Parried, Verdict::Missed];

/// A contact that waits to be applied. The fields from `verdict` on are yours to change. Times are frames.
#[repr(C)]
pub struct RiposteJudgedContact {
    /// The attacker, or 0 for a trap.
    pub by: u64,
    /// The defender.
    pub victim: u64,
    /// The move.
    pub move_name: RiposteText,
    /// The hit's tags.
    pub tags: *const RiposteText,
    /// How many.
    pub tag_count: usize,
    /// Degrees from 0, in front of the defender, to 180, behind.
    pub angle: f32,
    /// A `RiposteVerdict`.
    pub verdict: u32,
    /// Before the `resistance` of a hurtbox.
    pub damage: f64,
    /// To the defender or, if it is parried, the attacker.
    pub posture_damage: f64,
    /// Metres.
    pub push: f64,
    /// Metres a second.
    pub launch: f64,
    /// After a hit.
    pub hitstun: f64,
    /// After a block.
    pub blockstun: f64,
    /// After any contact.
    pub hitstop: f64,
    /// The stun of a melee attacker, if it is parried.
    pub stagger: f64,
    /// False is armour.
    pub interrupts: bool,
}

/// Fills `contacts`, whose tags point into `tags`.
pub(crate) fn describe_contacts(
    judged: &[JudgedContact],
    contacts: &mut Vec<RiposteJudgedContact>,
    tags: &mut Vec<RiposteText>,
) {
    tags.clear();
    judged.iter().for_each(|it| tags.extend(it.tags().iter().map(|&tag| RiposteText::of_name(tag))));
    let mut rest = &tags[..];
    contacts.clear();
    contacts.extend(judged.iter().map(|it| {
        let own;
        (own, rest) = rest.split_at(it.tags().len());
        let &JudgedContact {
            damage,
            posture_damage,
            push,
            launch,
            hitstun,
            blockstun,
            hitstop,
            stagger,
            interrupts,
            ..
        } = it;
        RiposteJudgedContact {
            by: it.by().map_or(0, FighterId::to_bits),
            victim: it.victim().to_bits(),
            move_name: RiposteText::of_name(it.name()),
            tags: own.as_ptr(),
            tag_count: own.len(),
            angle: it.angle(),
            verdict: VERDICTS.iter().position(|verdict| *verdict == it.verdict).unwrap_or_default() as u32,
            damage,
            posture_damage,
            push,
            launch,
            hitstun,
            blockstun,
            hitstop,
            stagger,
            interrupts,
        }
    }));
}

/// The contacts that wait between `riposte_world_judge` and `riposte_world_apply`. Change them in place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_contacts(
    world: *mut RiposteWorld,
    items: *mut *mut RiposteJudgedContact,
    count: *mut usize,
) -> RiposteStatus {
    unsafe {
        with(world, |world, buffers| {
            let (items, count) = (output(items, "items")?, output(count, "count")?);
            items.write(buffers.judged.as_mut_ptr());
            count.write(world.contacts().len());
            Ok(())
        })
    }
}

/// Runs the rules, applies those contacts as they now are, and ends the step. After an error they are still waiting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_apply(world: *mut RiposteWorld) -> RiposteStatus {
    unsafe {
        with(world, |world, buffers| {
            for (index, (it, new)) in world.contacts_mut().iter_mut().zip(&buffers.judged).enumerate() {
                it.verdict = choice(&VERDICTS, new.verdict, "verdict").map_err(named_item("contacts", index))?;
                (it.damage, it.posture_damage, it.push, it.launch) =
                    (new.damage, new.posture_damage, new.push, new.launch);
                (it.hitstun, it.blockstun, it.hitstop, it.stagger) =
                    (new.hitstun, new.blockstun, new.hitstop, new.stagger);
                it.interrupts = new.interrupts;
            }
            Ok(world.apply()?)
        })
    }
}

/// Takes health for a cause of the game's own, such as fire. It touches no move, stun or counter. `by` may be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_world_hurt(world: *mut RiposteWorld, who: u64, amount: f32, by: u64) -> RiposteStatus {
    unsafe { with(world, |world, _| Ok(world.hurt(fighter(who)?, amount, optional_fighter(by)?)?)) }
}
