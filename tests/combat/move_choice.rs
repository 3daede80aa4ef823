//! `use_move`, and the senses that go with it.

use riposte::Project;
use riposte::sim::Fight;

use crate::duel::tell;

/// The moves that `a` begins with that tree, when `b` stands so far away and has that one.
fn begun(tree: &str, metres: f32, other: &str) -> String {
    let text = format!("
moves:
  jab: {{windup: 5, active: 1, recovery: 20, reach: 1.2, damage: 5, next: jab}}
  poke: {{windup: 12, active: 1, recovery: 5, reach: 2.5, damage: 4, blockstun: 9, tags: [thrust]}}
  maul: {{windup: 30, active: 1, recovery: 30, reach: 1.5, damage: 40, launch: 3, cost: {{wind: 5}}}}
  hop: {{windup: 9, invulnerable: [0, 9]}}
  yawn: {{windup: 28}}
characters:
  a: {{attack: jab, moves: [poke, maul, hop], meters: {{wind: {{max: 5}}}}, tree: {{seq: [force_success: {tree}, wait: forever]}}}}
  b: {{health: 999, tree: {{seq: [{other}, wait: forever]}}}}
encounters: {{e: {{frames: 200, fighters: {{a: {{character: a}}, b: {{character: b, at: [0, 0, {metres}]}}}}}}}}");
    let project = Project::from_text(&text).unwrap();
    let told = tell(&Fight::new(&project.content, &project.encounters[0], 0).unwrap().play(), "move_began / move");
    told.split(", ")
        .filter(|it| it.contains(" a "))
        .filter_map(|it| it.split(' ').next_back())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn it_takes_the_best_of_those_that_fit_reach_and_can_be_paid_for() {
    for (tree, metres, wanted) in [
        ("use_move", 1.0, "jab"),
        ("use_move", 2.0, "poke"),
        ("use_move", 2.9, ""),
        ("{use_move: {in_reach: false}}", 9.0, "jab"),
        ("{use_move: {hits: 3}}", 1.0, "jab jab jab"),
        ("{use_move: {by: reach}}", 1.0, "poke"),
        ("{use_move: {by: safety}}", 1.0, "poke"),
        ("{use_move: {by: speed, tag: thrust}}", 1.0, "poke"),
        ("{use_move: {by: reach, not_tag: thrust}}", 1.0, "maul"),
        ("{use_move: {by: damage, within: 30}}", 1.0, "jab"),
        ("{repeat: {times: 2, do: {use_move: {by: damage}}}}", 1.0, "maul jab"),
        ("{seq: [use_move: dodge, use_move: launcher]}", 1.0, "hop maul"),
        ("{select: [has_move: heal, has_button: parry, press: block, use_move]}", 1.0, "jab"),
        ("{seq: [approach: reach, if: distance > 1.29 and distance < 1.31, use_move]}", 4.0, "jab"),
    ] {
        assert_eq!(begun(tree, metres, "success"), wanted, "{tree} at {metres}");
    }
}

#[test]
fn a_target_is_punishable_for_as_long_as_a_move_would_land_in_its_opening() {
    let after = |frames: u32, metres| {
        begun(
            &format!("{{seq: [wait: {frames}, if: target.punishable, use_move: {{by: speed}}]}}"),
            metres,
            "play: yawn",
        )
    };
    assert_eq!([after(22, 1.0), after(23, 1.0), after(15, 2.0), after(16, 2.0)], ["jab", "", "poke", ""]);
    let slow = "{seq: [set: {reaction: 10}, wait: 12, if: target.opening == 16 and reaction == 10, use_move]}";
    assert_eq!(begun(slow, 1.0, "play: yawn"), "jab");
}
