//! What a script may ask of a fighter.

use godot::prelude::*;
use riposte::FighterView;

use super::RiposteFighter;
use crate::animator::state_of;
use crate::values::from_riposte;

impl RiposteFighter {
    fn read<T: Default>(this: Gd<Self>, read: impl FnOnce(FighterView) -> T) -> T {
        Self::call(this, |stage, who| Ok(stage.read(who, read))).flatten().unwrap_or_default()
    }
}

#[godot_api(secondary)]
impl RiposteFighter {
    /// Whether it is in a fight. Every other call fails if it is not.
    #[func(gd_self)]
    fn is_in_fight(this: Gd<Self>) -> bool {
        Self::seat(&this).is_ok()
    }

    /// Its health.
    #[func(gd_self)]
    fn get_health(this: Gd<Self>) -> f32 {
        Self::read(this, |it| it.health())
    }

    /// Its health when it is whole.
    #[func(gd_self)]
    fn get_max_health(this: Gd<Self>) -> f32 {
        Self::read(this, |it| it.max_health())
    }

    /// Its posture damage.
    #[func(gd_self)]
    fn get_posture(this: Gd<Self>) -> f32 {
        Self::read(this, |it| it.posture())
    }

    /// The posture damage that breaks its guard. It is 0 for a character with no `posture`.
    #[func(gd_self)]
    fn get_max_posture(this: Gd<Self>) -> f32 {
        Self::read(this, |it| it.max_posture())
    }

    /// Its combo count.
    #[func(gd_self)]
    fn get_combo(this: Gd<Self>) -> f32 {
        Self::read(this, |it| it.combo())
    }

    /// The radius of its character's capsule, in metres.
    #[func(gd_self)]
    fn get_radius(this: Gd<Self>) -> f32 {
        Self::read(this, |it| it.radius())
    }

    /// The height of its character's capsule, in metres.
    #[func(gd_self)]
    fn get_height(this: Gd<Self>) -> f32 {
        Self::read(this, |it| it.height())
    }

    /// Whether it lives.
    #[func(gd_self)]
    fn is_alive(this: Gd<Self>) -> bool {
        Self::read(this, |it| it.is_alive())
    }

    /// Whether it is alive, in no move, stun or parry, and not launched.
    #[func(gd_self)]
    fn is_free(this: Gd<Self>) -> bool {
        Self::read(this, |it| it.is_free())
    }

    /// Whether hit-stop holds its clock.
    #[func(gd_self)]
    fn in_hitstop(this: Gd<Self>) -> bool {
        Self::read(this, |it| it.in_hitstop())
    }

    /// What it does apart from its move: `idle`, `walk`, `guard`, `parry`, `hitstun`, `airborne` or `dead`.
    #[func(gd_self)]
    fn get_state(this: Gd<Self>) -> StringName {
        Self::read(this, |it| state_of(it).into())
    }

    /// The name of its move. It is empty if it is in none.
    #[func(gd_self)]
    fn get_move(this: Gd<Self>) -> StringName {
        Self::read(this, |it| it.current_move().map(|it| it.name.as_str().into()).unwrap_or_default())
    }

    /// The seconds into its move. They stand still in hit-stop and in a delayed windup.
    #[func(gd_self)]
    fn get_move_time(this: Gd<Self>) -> f64 {
        Self::read(this, |it| it.current_move().map_or(0.0, |it| it.time.as_seconds()))
    }

    /// Its own walking in the last frame, in metres a second, for a blend of your own.
    #[func(gd_self)]
    fn get_walk(this: Gd<Self>) -> Vector3 {
        Self::read(this, |it| from_riposte(it.walk()) * 60.0)
    }

    /// One of its vars or meters. True is 1 and false is 0.
    #[func(gd_self)]
    fn get_var(this: Gd<Self>, var_name: String) -> f64 {
        let read = |it: FighterView| {
            it.var(&var_name).ok_or(riposte::Error::NoSuchVar { character: it.character(), var: var_name.clone() })
        };
        Self::call(this, |stage, who| Ok(stage.read(who, read).transpose()?)).flatten().unwrap_or_default()
    }

    /// The `max` of each of its meters, by name.
    #[func(gd_self)]
    fn get_meters(this: Gd<Self>) -> VarDictionary {
        Self::read(this, |it| {
            it.meters().map(|(name, _, max)| (name.as_str().to_variant(), max.to_variant())).collect()
        })
    }

    /// Whom it fights, or null.
    #[func(gd_self)]
    fn get_target(this: Gd<Self>) -> Option<Gd<RiposteFighter>> {
        let target = Self::call(this, |stage, who| {
            Ok(stage.read(who, |it| it.target()).flatten().and_then(|it| stage.member(it)))
        });
        target.flatten().map(|it| it.node.clone().cast())
    }

    /// The branch that its tree last took, and what stopped the others. It needs `explain`, and is empty before the next frame.
    #[func(gd_self)]
    fn why(this: Gd<Self>) -> String {
        let is_watched = this.bind().explain;
        let why = Self::call(this, |stage, who| {
            if is_watched { stage.with(|world| world.why(who)) } else { Err("tick its `explain` first".into()) }
        });
        why.flatten().map(|it| it.to_string()).unwrap_or_default()
    }
}
