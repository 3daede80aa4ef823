//! The fighter node's input, and a puppet's reports. Each is taken by the next frame.

use std::time::Duration;

use godot::prelude::*;
use riposte::{Button, Command, Input, Report};

use super::RiposteFighter;
use crate::stage::Stage;
use crate::values::{Problem, facing_of, name_of, to_riposte};

fn button(name: &StringName) -> Result<Button, Problem> {
    let buttons =
        [("attack", Button::Attack), ("block", Button::Block), ("parry", Button::Parry), ("counter", Button::Counter)];
    let found = buttons.into_iter().find(|it| *name == it.0).map(|it| it.1);
    Ok(found.ok_or_else(|| format!("no button is called `{name}`; there are attack, block, parry and counter"))?)
}

fn duration(seconds: f64) -> Result<Duration, Problem> {
    Duration::try_from_secs_f64(seconds).map_err(|_| format!("an attack cannot land in {seconds} seconds").into())
}

impl RiposteFighter {
    fn give(this: Gd<Self>, command: impl FnOnce(&Stage) -> Result<Command, Problem>) {
        Self::call(this, |stage, who| {
            let input = Input::new(who, command(stage)?);
            stage.with(|world| world.check_input(&input)).map_err(|problem| match problem.downcast_ref() {
                Some(riposte::Error::NotAPlayer) => "its tree drives it; set its `control` to Player or Puppet".into(),
                _ => problem,
            })?;
            stage.inputs.borrow_mut().push(input);
            Ok(())
        });
    }

    fn report(this: Gd<Self>, report: impl FnOnce(&Stage) -> Result<Report, Problem>) {
        Self::give(this, |stage| report(stage).map(Command::Report));
    }
}

#[godot_api(secondary)]
impl RiposteFighter {
    /// Presses `attack`, `block`, `parry` or `counter` for one frame.
    #[func(gd_self)]
    fn press(this: Gd<Self>, button_name: StringName) {
        Self::give(this, |_| button(&button_name).map(Command::Press));
    }

    /// Holds a button down until its `release`.
    #[func(gd_self)]
    fn hold(this: Gd<Self>, button_name: StringName) {
        Self::give(this, |_| button(&button_name).map(Command::Hold));
    }

    /// Ends a `hold`.
    #[func(gd_self)]
    fn release(this: Gd<Self>, button_name: StringName) {
        Self::give(this, |_| button(&button_name).map(Command::Release));
    }

    /// Holds the block button, and raises this hurtbox in place of the first.
    #[func(gd_self)]
    fn hold_block(this: Gd<Self>, hurtbox: StringName) {
        Self::give(this, |_| Ok(Command::Block { with: name_of(hurtbox), held: true }));
    }

    /// Starts the move of that name, as soon as the body can.
    #[func(gd_self)]
    fn play(this: Gd<Self>, move_name: StringName) {
        Self::give(this, |_| Ok(Command::Play(name_of(move_name))));
    }

    /// Walks that way until the next `walk`. A length of 1 is full speed, and 0 stops it. It does not turn the body.
    #[func(gd_self)]
    fn walk(this: Gd<Self>, direction: Vector3) {
        let [x, _, z] = to_riposte(direction);
        Self::give(this, |_| Ok(Command::Walk([x, z])));
    }

    /// Turns to face that way. A direction of no length changes nothing.
    #[func(gd_self)]
    fn face(this: Gd<Self>, direction: Vector3) {
        if direction.x != 0.0 || direction.z != 0.0 {
            Self::give(this, |_| Ok(Command::Face(facing_of(direction))));
        }
    }

    /// Keeps turning to its target, until the next `face`.
    #[func(gd_self)]
    fn face_target(this: Gd<Self>) {
        Self::give(this, |_| Ok(Command::FaceTarget));
    }

    /// A puppet has begun that move, whose blow lands in so many seconds. Enemies foresee it from now on.
    #[func(gd_self)]
    fn report_attack(this: Gd<Self>, move_name: StringName, lands_in: f64) {
        Self::report(this, |_| Ok(Report::Attack { name: name_of(move_name), lands_in: duration(lands_in)? }));
    }

    /// A puppet's attack, or the next hit of it, now lands in so many seconds.
    #[func(gd_self)]
    fn report_lands_in(this: Gd<Self>, seconds: f64) {
        Self::report(this, |_| duration(seconds).map(Report::LandsIn));
    }

    /// A puppet's weapon has touched that fighter. Each hit strikes a victim once, so you may say so on every tick.
    #[func(gd_self)]
    fn report_contact(this: Gd<Self>, victim: Option<Gd<RiposteFighter>>) {
        Self::report(this, |stage| Ok(Report::Contact(Self::other(stage, victim)?.ok_or("the victim is null")?)));
    }

    /// A puppet's attack is over. It never ends by itself.
    #[func(gd_self)]
    fn report_attack_ended(this: Gd<Self>) {
        Self::report(this, |_| Ok(Report::AttackEnded));
    }

    /// A puppet stands guard behind that hurtbox or, if the name is empty, no longer does.
    #[func(gd_self)]
    fn report_guard(this: Gd<Self>, hurtbox: StringName) {
        Self::report(this, |_| Ok(Report::Guard((!hurtbox.is_empty()).then(|| name_of(&hurtbox)))));
    }

    /// A puppet's parry window is open, or no longer is.
    #[func(gd_self)]
    fn report_parrying(this: Gd<Self>, is_parrying: bool) {
        Self::report(this, |_| Ok(Report::Parrying(is_parrying)));
    }

    /// A puppet cannot be touched, or can again.
    #[func(gd_self)]
    fn report_invulnerable(this: Gd<Self>, is_invulnerable: bool) {
        Self::report(this, |_| Ok(Report::Invulnerable(is_invulnerable)));
    }

    /// The metres by which the fight has wanted to move a puppet since the last call, such as by a push.
    #[func(gd_self)]
    fn take_push(this: Gd<Self>) -> Vector3 {
        this.bind().member.as_ref().map(|it| it.push.take()).unwrap_or_default()
    }
}
