//! What a script may do to a fighter.

use godot::prelude::*;

use super::RiposteFighter;
use crate::values::to_riposte;

#[godot_api(secondary)]
impl RiposteFighter {
    /// Sets one of its vars or meters to a number, or to true or false. Its tree reads it with `if`.
    #[func(gd_self)]
    fn set_var(this: Gd<Self>, var_name: String, value: Variant) {
        let number = value.try_to::<bool>().map(f64::from).or_else(|_| value.try_to_relaxed::<f64>());
        Self::call(this, |stage, who| {
            let number = number.map_err(|_| format!("a var is a number, or true or false, and not `{value}`"))?;
            stage.with(|world| world.set_var(who, &var_name, number))
        });
    }

    /// Sets its health, if it lives. At 0 it dies in the next frame.
    #[func(gd_self)]
    fn set_health(this: Gd<Self>, health: f32) {
        Self::call(this, |stage, who| stage.with(|world| world.set_health(who, health)));
    }

    /// Takes health for a cause of your own, such as fire. It stuns nobody, and runs no rule. `by` may be null.
    #[func(gd_self)]
    fn hurt(this: Gd<Self>, amount: f32, by: Option<Gd<RiposteFighter>>) {
        Self::call(this, |stage, who| {
            Self::other(stage, by).and_then(|by| stage.with(|world| world.hurt(who, amount, by)))
        });
    }

    /// Strikes it from that point with a move that nobody is performing, such as a trap. It can block or parry that.
    #[func(gd_self)]
    fn strike(this: Gd<Self>, move_name: String, from: Vector3) {
        Self::call(this, |stage, who| stage.with(|world| world.strike(who, &move_name, to_riposte(from), None)));
    }

    /// Chooses whom it fights. With null it goes back to finding a target by itself.
    #[func(gd_self)]
    fn set_target(this: Gd<Self>, target: Option<Gd<RiposteFighter>>) {
        Self::call(this, |stage, who| {
            Self::other(stage, target).and_then(|it| stage.with(|world| world.set_target(who, it)))
        });
    }

    /// With false it has no target until `set_target` gives it one. That is for a game with its own sight and hearing.
    #[func(gd_self)]
    fn set_auto_target(this: Gd<Self>, is_on: bool) {
        Self::call(this, |stage, who| stage.with(|world| world.set_auto_target(who, is_on)));
    }

    /// Sets how fast its clock runs, from 0 to 16.
    #[func(gd_self)]
    fn set_time_scale(this: Gd<Self>, scale: f64) {
        Self::call(this, |stage, who| {
            stage.with(|world| world.set_time_scale(who, scale))?;
            stage.member(who).into_iter().for_each(|it| it.time_scale.set(scale));
            Ok(())
        });
    }

    /// Disarms its counter, as beginning a move would. Call it when it uses an ability of yours.
    #[func(gd_self)]
    fn disarm_counter(this: Gd<Self>) {
        Self::call(this, |stage, who| stage.with(|world| world.disarm_counter(who)));
    }
}
