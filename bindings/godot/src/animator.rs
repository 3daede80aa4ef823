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

/// It holds its player's id, since the game may free that at any time.
#[derive(Clone, Copy)]
pub struct Animator {
    pub player: InstanceId,
    /// The move or the state that it was last asked to show.
    asked: Option<(Option<&'static str>, &'static str)>,
    /// The seconds into its clip, if that is a move's.
    seconds: Option<f64>,
}

/// Plays the clip of that name from its start, in whichever library it is. Returns whether there is one.
fn play(player: &mut Gd<Node>, clip: &str, names: &NameCache) -> bool {
    let clips: PackedStringArray = player.call(&names.get("get_animation_list"), &[]).try_to().unwrap_or_default();
    let clips = clips.as_slice().iter().map(GString::to_string).filter(|it| it.rsplit('/').next() == Some(clip));
    let Some(found) = clips.min_by_key(String::len) else { return false };
    player.call(&names.get("play"), vslice![found]);
    // `play` goes on from where it was, if the clip is the same.
    player.is_instance_valid().then(|| player.call(&names.get("seek"), vslice![0.0])).is_some()
}

impl Animator {
    pub fn new(mut player: Gd<Node>) -> Animator {
        // Advancing it by hand keeps its blends and its method tracks, which seeking on every frame would lose.
        player.set("callback_mode_process", &MANUAL.to_variant());
        Animator { player: player.instance_id(), asked: None, seconds: None }
    }

    /// A move, a parry or a reel that follows its like begins its clip again.
    pub fn notice(&mut self, event: EventKind) {
        let is_new = matches!(event, EventKind::ParryBegan | EventKind::Hit(_)) && self.seconds.is_none();
        if is_new || matches!(event, EventKind::MoveBegan { .. }) {
            self.asked = None;
        }
    }

    pub fn show(&mut self, Showing { the_move, state, elapsed }: Showing, names: &NameCache) {
        let player = || Gd::<Node>::try_from_instance_id(self.player).ok();
        let (name, now) = the_move.unzip();
        let is_same = self.asked.is_some_and(|it| it.0 == name && (self.seconds.is_some() || it.1 == state));
        if !is_same || now.zip(self.seconds).is_some_and(|(now, then)| now < then - 1e-6) {
            let plays = |clip| player().is_some_and(|mut it| play(&mut it, clip, names));
            self.seconds = name.is_some_and(plays).then_some(0.0);
            _ = self.seconds.is_some() || plays(state) || plays("idle");
            self.asked = Some((name, state));
        }
        let step = now.zip(self.seconds.as_mut()).map_or(elapsed, |(now, then)| now - std::mem::replace(then, now));
        player().into_iter().for_each(|mut it| _ = it.call(&names.get("advance"), vslice![step.max(0.0)]));
    }
}
