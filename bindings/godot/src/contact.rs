//! A judged contact, as the object that a script changes.

use godot::prelude::*;
use riposte::{JudgedContact, Verdict};

use crate::stage::Stage;
use crate::values::strings;

/// In the order of the class's constants.
const VERDICTS: [Verdict; 4] = [Verdict::Hit, Verdict::Blocked, Verdict::Parried, Verdict::Missed];

/// A contact that has been judged, and that is applied once your handler returns.
///
/// Change it to use your own damage formula. The content's rules then run on your figures. Times are frames.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct RiposteContact {
    /// The attacker's fighter node. A trap has none.
    #[var(no_set)]
    by: Option<Gd<Node>>,
    /// The defender's fighter node.
    #[var(no_set)]
    victim: Option<Gd<Node>>,
    /// The move.
    #[var(no_set)]
    move_name: StringName,
    /// The hit's tags.
    #[var(no_set)]
    tags: PackedStringArray,
    /// Degrees from 0, in front of the defender, to 180, behind.
    #[var(no_set)]
    angle: f32,
    /// `HIT`, `BLOCKED`, `PARRIED` or `MISSED`.
    #[var]
    verdict: i64,
    /// The damage, before the `resistance` of a hurtbox.
    #[var]
    damage: f64,
    /// What it adds to the defender's posture damage.
    #[var]
    posture_damage: f64,
    /// Metres by which it pushes the defender.
    #[var]
    push: f64,
    /// The upward speed that it gives, in metres a second.
    #[var]
    launch: f64,
    /// The defender's stun, if it hits.
    #[var]
    hitstun: f64,
    /// The defender's stun, if it is blocked.
    #[var]
    blockstun: f64,
    /// How long both clocks stand still.
    #[var]
    hitstop: f64,
    /// The attacker's stun, if it is parried.
    #[var]
    stagger: f64,
    /// Whether it ends the defender's move. False is armour.
    #[var]
    interrupts: bool,
}

#[godot_api]
impl RiposteContact {
    /// It meets the body.
    #[constant]
    const HIT: i64 = 0;
    /// It meets the hurtbox that is raised, or else the first.
    #[constant]
    const BLOCKED: i64 = 1;
    /// It is parried.
    #[constant]
    const PARRIED: i64 = 2;
    /// It is vetoed, and reports nothing.
    #[constant]
    const MISSED: i64 = 3;
}

/// Lets the game's scripts change the contact.
pub fn offer(stage: &Stage, contact: &mut JudgedContact) {
    let (mut offered, judged) = (None, *contact);
    stage.emit(&stage.node, "contact_judged", || {
        let node = |who| stage.member(who).map(|it| it.node.clone());
        let object = Gd::from_object(RiposteContact {
            by: judged.by().and_then(node),
            victim: node(judged.victim()),
            move_name: stage.names.get(judged.name().as_str()),
            tags: strings(judged.tags().iter()),
            angle: judged.angle(),
            verdict: VERDICTS.iter().position(|&it| it == judged.verdict).unwrap_or_default() as i64,
            damage: judged.damage,
            posture_damage: judged.posture_damage,
            push: judged.push,
            launch: judged.launch,
            hitstun: judged.hitstun,
            blockstun: judged.blockstun,
            hitstop: judged.hitstop,
            stagger: judged.stagger,
            interrupts: judged.interrupts,
        });
        vec![offered.insert(object).to_variant()]
    });
    let Some(object) = offered else { return };
    let it = object.bind();
    (contact.damage, contact.posture_damage, contact.push) = (it.damage, it.posture_damage, it.push);
    (contact.launch, contact.hitstun, contact.blockstun) = (it.launch, it.hitstun, it.blockstun);
    (contact.hitstop, contact.stagger, contact.interrupts) = (it.hitstop, it.stagger, it.interrupts);
    let verdict = it.verdict;
    drop(it);
    match VERDICTS.get(verdict as usize) {
        Some(&verdict) => contact.verdict = verdict,
        None => stage.report(&stage.node, format!("a contact's verdict must be from 0 to 3, not {verdict}")),
    }
}
