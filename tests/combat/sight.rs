//! `sight` and `clear_shot`.

use crate::duel::{Duel, duel};

/// The first and the last frame on which the condition holds for `a`.
fn when(condition: &str, b: &str, change: impl Fn(Duel) -> Duel) -> Option<[u64; 2]> {
    let fight = change(duel(&format!("tree: {{seq: [if: {condition}, emit: yes]}}"), b));
    let frames: Vec<_> = fight.start(0).play().iter().filter(|it| it.event == "signal").map(|it| it.frame).collect();
    Some([*frames.first()?, *frames.last()?])
}

#[test]
fn an_enemy_becomes_the_target_at_the_edge_of_sight_and_stops_being_it_at_twice_that() {
    let sighted = |it: Duel| it.set("characters.striker.sight=1.52").set("b.at=[0, 0, 2]");
    // At 5 cm a frame, it is at 1.5 m on frame 10 and at 3.05 m on frame 41.
    assert_eq!(when("has_target", "0 walk: [0, -1]; 10 walk: [0, 1]", sighted), Some([10, 40]));
    assert_eq!(when("has_target", "", |it| it.set("characters.striker.sight=1.2")), Some([0, 119]));
}

#[test]
fn an_attacker_out_of_sight_is_a_target_only_if_the_tree_chooses_it() {
    let sniped =
        |tree| duel(tree, "0 play: dart").set("characters.striker.sight=2").set("b.at=[0, 0, 8]").tell("signal");
    assert_eq!(sniped("tree: {seq: [if: has_target, emit: seen]}"), "");
    assert_eq!(sniped("tree: {seq: [just_hurt, target: attacker, if: distance == 8, emit: seen]}"), "21 a signal");
}

#[test]
fn a_shot_is_clear_unless_a_pillar_or_an_ally_is_within_a_quarter_metre_of_its_line() {
    let is_clear = |change: &dyn Fn(Duel) -> Duel| {
        when("clear_shot", "", |it| change(it.set("b.at=[0, 0, 9]").set("a.team=red"))).is_some()
    };
    let pillar = |x| is_clear(&|it| it.in_arena(&format!("pillars: [{{at: [{x}, 0, 4], radius: 1}}]")));
    assert_eq!([pillar(1.24), pillar(1.26)], [false, true]);
    let ally = |at| is_clear(&|it| it.with("c", &format!("character: dummy, team: red, at: {at}"), ""));
    assert_eq!(["[0.59, 0, 4]", "[0.61, 0, 4]", "[0, 0, -0.7]", "[0, 0, 10]"].map(ally), [false, true, true, true]);
    assert!(!is_clear(&|it| it.set("characters.striker.sight=3")));
}
