//! Plays and seeks the clips of an `AnimationPlayer`.

use godot::prelude::*;
use riposte::{EventKind, FighterView};

use crate::values::NameCache;

/// `AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL`.
const MANUAL: i32 = 2;

/// What a fighter shows when it is in no move, which is also the name of the clip for that.
pub fn state_of(fighter: FighterView) -> &'static str {
    let states = [
        (!fighter.is_alive(), "dead"),
        (fighter.is_airborne(), "airborne"),
        (fighter.is_parrying(), "parry"),
        (fighter.is_guarding() || fighter.in_blockstun(), "guard"),
        (fighter.in_hitstun(), "hitstun"),
        (fighter.walk() != [0.0; 3], "walk"),
    ];
    states.into_iter().find_map(|(holds, name)| holds.then_some(name)).unwrap_or("idle")
}

/// What is to be shown.
#[derive(Clone, Copy)]
pub struct Showing {
    /// The move, and the seconds into it.
    pub the_move: Option<(&'static str, f64)>,
    pub state: &'static str,
    /// The seconds of the fighter's own that have passed.
    pub elapsed: f64,
}

#[derive(Clone)]
pub struct Animator {
    pub player: Gd<Node>,
    /// What it was last asked to show.
    clip: &'static str,
    /// The seconds into that clip, if it is a move's.
    seconds: f64,
    is_move: bool,
}

impl Animator {
    pub fn new(mut player: Gd<Node>) -> Animator {
        // Advancing it by hand keeps its blends and its method tracks, which seeking on every frame would lose.
        player.set("callback_mode_process", &MANUAL.to_variant());
        Animator { player, clip: "", seconds: 0.0, is_move: false }
    }

    /// A move, a parry or a reel that follows its like begins its clip again.
    pub fn notice(&mut self, event: EventKind) {
        let is_new = matches!(event, EventKind::ParryBegan | EventKind::Hit(_)) && !self.is_move;
        if is_new || matches!(event, EventKind::MoveBegan { .. }) && self.is_move {
            self.clip = "";
        }
    }

    pub fn show(&mut self, Showing { the_move, state, elapsed }: Showing, names: &NameCache) {
        let mut has = |clip| self.player.call(&names.get("has_animation"), vslice![names.get(clip)]).booleanize();
        let the_move = the_move.filter(|&(name, _)| name == self.clip || has(name));
        let clip = the_move.map_or(state, |(name, _)| name);
        if clip != self.clip || the_move.is_some_and(|(_, seconds)| seconds < self.seconds - 1e-6) {
            if let Some(found) = [clip, "idle"].into_iter().find(|&it| has(it)) {
                self.player.call(&names.get("play"), vslice![names.get(found)]);
                // `play` goes on from where it was, if the clip is the same.
                self.player.call(&names.get("seek"), vslice![0.0]);
            }
            (self.clip, self.seconds, self.is_move) = (clip, 0.0, the_move.is_some());
        }
        let step = the_move.map_or(elapsed, |(_, seconds)| seconds - std::mem::replace(&mut self.seconds, seconds));
        self.player.call(&names.get("advance"), vslice![step.max(0.0)]);
    }
}
