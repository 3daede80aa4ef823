//! Whom a tree fights, and whose token it spends.

use crate::duel::{Duel, duel, fighter};

/// `b` runs the tree or the script at the origin. `a` stands 2 m along +Z, and its ally `c` stands 2.5 m along +X.
fn flanked(a: &str, tree: &str, c: &str) -> Duel {
    let fight = duel(a, &if tree.starts_with('0') { tree.into() } else { format!("tree: {tree}") })
        .set("a.at=[0, 0, 2]")
        .set("a.facing=b")
        .set("b.at=[0, 0, 0]")
        .set("b.facing=0");
    fight
        .with("c", "character: striker, team: a, at: [2.5, 0, 0], facing: b", c)
        .set("characters.guard.turn_speed=1e6")
        .set("moves.jab.reach=3")
}

/// The first frame on which `b` faces `c`.
fn turns_on(fight: &Duel) -> Option<u64> {
    let mut fight = fight.start(0);
    while fight.step() {
        if fighter(&fight, "b").facing() > 45.0 {
            return Some(fight.world().frame() - 1);
        }
    }
    None
}

#[test]
fn a_default_target_is_kept_until_another_is_a_metre_nearer() {
    assert_eq!(turns_on(&flanked("", "face", "0 walk: [-1, 0]; 29 walk: [0, 0]")), None);
    assert_eq!(turns_on(&flanked("", "face", "0 walk: [-1, 0]")), Some(30));
    assert_eq!(turns_on(&flanked("", "{seq: [target: nearest, face]}", "0 walk: [-1, 0]")), Some(11));
}

#[test]
fn another_enemy_takes_its_place_by_attacking_while_it_does_not() {
    assert_eq!(turns_on(&flanked("", "face", "20 press: attack")), Some(21));
    assert_eq!(turns_on(&flanked("", "face", "20 press: attack").set("characters.guard.reaction=5")), Some(26));
    let both = flanked("20 press: attack", "face", "20 press: attack");
    assert_eq!(turns_on(&both.set("characters.guard.armour=always")), None);
    // An attack that is not on course is no reason.
    assert_eq!(turns_on(&flanked("", "face", "20 press: attack").set("c.facing=0")), None);
}

#[test]
fn an_archer_stays_the_target_for_as_long_as_its_arrow_flies() {
    let fight = flanked("", "face", "0 play: dart").set("c.at.0=8").set("characters.guard.armour=always");
    let facings: Vec<_> = (2..26).map(|frame| fighter(&fight.after(frame), "b").facing()).collect();
    assert_eq!(facings.chunk_by(|a, b| a == b).map(|run| run[0]).collect::<Vec<_>>(), [90.0, 0.0]);
}

#[test]
fn only_a_death_changes_it_during_a_move_or_while_a_token_is_held() {
    let walks_in = "0 walk: [-1, 0]";
    let moving = flanked("", "{seq: [face, play: stretch]}", walks_in).set("moves.stretch.recovery=60");
    assert_eq!(turns_on(&moving), Some(64));
    let holding = "{with_token: {race: [repeat: {do: face}, wait: 70]}}";
    assert_eq!(turns_on(&flanked("", holding, walks_in)), Some(73));
    assert_eq!(turns_on(&flanked("tree: {seq: [wait: 9, set: {health: 0}]}", holding, "")), Some(12));
}

#[test]
fn a_player_still_fights_the_nearest() {
    let fight = flanked("", "0 face: target", "0 walk: [-1, 0]");
    assert_eq!(turns_on(&fight), Some(11));
}

#[test]
fn a_gate_closes_when_its_fighter_chooses_another_target() {
    let tree = "{or: [aside: {do: {seq: [just_hurt, target: attacker]}}, with_token: {seq: [emit: in, vanish, wait: forever]}]}";
    let fight = flanked("", tree, "0 press: attack").set("a.at.2=1");
    let fight = fight.set("moves.jab.windup=0").set("c.script=[{at: 10, press: attack}]");
    assert_eq!(fight.tell("signal action_halted"), "1 b signal, 11 b action_halted, 13 b signal");
}

/// `a` stands still, and `b` and its ally `c`, 1 m farther off, both run `with_token` over the node.
fn rivals(node: &str) -> Duel {
    let tree = format!("tree: {{with_token: {{seq: [emit: in, {node}]}}}}");
    duel("", &tree).with("c", "character: guard, team: b, at: [2.2, 0, 0]", &tree).set("encounters.duel.frames=400")
}

#[test]
fn of_those_who_have_waited_equally_long_the_nearest_goes_first() {
    assert!(rivals("wait: 100").tell("signal").starts_with("1 b signal, 102 c signal"));
    assert!(rivals("wait: 100").set("b.at.2=3").tell("signal").starts_with("1 c signal, 102 b signal"));
}

#[test]
fn a_holder_that_idles_for_three_seconds_loses_its_token_to_one_who_waits() {
    assert_eq!(rivals("wait: forever").tell("signal"), "1 b signal, 181 c signal, 361 b signal");
    // Its own clock counts, and time in a move or an action does not.
    assert!(rivals("wait: forever").set("b.time_scale=2").tell("signal").starts_with("1 b signal, 91 c signal"));
    assert!(
        rivals("wait: 50, play: stretch, vanish, wait: forever").tell("signal").starts_with("1 b signal, 234 c signal")
    );
    assert_eq!(rivals("wait: forever").set("c.tree=face").tell("signal"), "1 b signal");
}

#[test]
fn it_does_not_lose_it_in_the_middle_of_a_move() {
    let fight = rivals("wait: 200, play: stretch, wait: forever")
        .set("c.tree={seq: [wait: 210, retry: {do: {with_token: {emit: in}}}]}");
    assert!(fight.tell("signal").starts_with("1 b signal, 235 c signal"));
}
