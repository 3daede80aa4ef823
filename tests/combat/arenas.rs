//! Walls and pillars, and `move_to`.

use riposte::{Arena, Error, FighterDef, Pillar, Walls};

use crate::duel::{Duel, duel, fighter, place};

const JAB: &str = "0 press: attack";
/// Thin enough to stand between the two.
const POST: &str = "pillars: [{at: [0, 0, 0.6], radius: 0.2}]";

fn shove(metres: f32, arena: &str) -> Duel {
    duel(JAB, "").set(&format!("moves.jab.push={metres}")).in_arena(arena)
}

#[test]
fn a_walk_stops_at_a_wall_and_slides_along_it() {
    assert_eq!(place(&duel("0 walk: [1, 0]", "").in_arena("size: [4, 6]").after(100), "a"), [165, 0, 0]);
    assert_eq!(place(&duel("0 walk: [1, -1]", "").in_arena("size: [2, 6]").after(100), "a"), [65, 0, -265]);
    assert_eq!(place(&duel("0 walk: [0, -1]", "").in_arena("radius: 2").after(100), "a"), [0, 0, -165]);
    let round = duel("0 walk: [1, 0]", "").set("a.at=[0, 0, -1.5]").in_arena("radius: 2");
    assert!(matches!(place(&round.after(119), "a"), [164 | 165, 0, -12..=0]));
    assert_eq!(round.tell("hit_wall"), "");
}

#[test]
fn a_push_that_a_wall_or_a_pillar_stops_is_reported_once() {
    for arena in ["size: [4, 4]", "radius: 2", "pillars: [{at: [0, 0, 2.5], radius: 0.5}]"] {
        assert_eq!(shove(900.0, arena).tell("hit_wall / by"), "11 b hit_wall a");
        assert_eq!(place(&shove(900.0, arena).after(20), "b"), [0, 0, 165]);
        assert_eq!(shove(0.44, arena).tell("hit_wall"), "");
    }
}

#[test]
fn a_push_that_a_body_stops_first_is_no_wall_hit_and_nor_is_a_lunge() {
    assert_eq!(shove(5.0, "size: [8, 8]").with("c", "character: dummy, at: [0, 0, 3]", "").tell("hit_wall"), "");
    let lunge = duel(JAB, "").set("moves.jab.lunge=-9").set("moves.jab.pass_through=[0, 22]").in_arena("radius: 2");
    assert_eq!((lunge.tell("hit_wall"), place(&lunge.after(30), "a")), (String::new(), [0, 0, -165]));
}

#[test]
fn a_repel_and_a_blocked_push_can_hit_a_wall_and_the_dead_do_not() {
    let repel = duel(JAB, "tree: {seq: [just_hurt, repel_attacker]}").set("characters.guard.repel.push=5");
    assert_eq!(repel.in_arena("radius: 2").tell("hit_wall / by"), "11 a hit_wall b");
    let blocked = duel(JAB, "0 hold: block").set("moves.jab.push=5").in_arena("radius: 2");
    assert_eq!(blocked.tell("hit_wall"), "11 b hit_wall");
    let killed = shove(5.0, "radius: 2").set("b.start={health: 1}").with("c", "character: dummy, at: [1, 0, 0]", "");
    assert_eq!((killed.tell("hit_wall"), place(&killed.after(20), "b")), (String::new(), [0, 0, 165]));
}

#[test]
fn a_hit_wall_rule_has_the_pusher_as_its_target() {
    let splat =
        shove(5.0, "radius: 2").set("characters.guard.rules={hit_wall: {wall_splat: {move: stretch, damage: 7}}}");
    assert_eq!(
        splat.tell("damaged move_began / by amount move"),
        "0 a move_began jab, 11 b damaged a 7, 11 b move_began stretch"
    );
}

#[test]
fn a_pillar_between_two_axes_keeps_a_blow_from_landing_and_from_being_foreseen() {
    let watcher = "tree: {seq: [attack_incoming, emit: seen]}";
    assert_eq!(duel(JAB, watcher).in_arena(POST).tell("hit signal"), "");
    assert!(duel(JAB, watcher).in_arena(&POST.replace("[0,", "[0.21,")).tell("hit signal").contains("10 b hit"));
}

#[test]
fn a_pillar_or_a_wall_ends_a_projectile() {
    let dart = duel("0 play: dart", "tree: {seq: [attack_incoming, emit: seen]}").set("moves.dart.speed=900");
    assert_eq!(dart.clone().in_arena(POST).tell("hit signal"), "");
    let away = duel("0 play: dart", "").set("a.facing=180").in_arena("radius: 2");
    assert_eq!([8, 9].map(|frames| away.after(frames).world().projectiles().count()), [1, 0]);
    assert!(dart.in_arena("pillars: [{at: [0, 0, 2], radius: 0.4}]").tell("hit").ends_with("b hit"));
}

#[test]
fn approach_comes_round_a_pillar_before_it_arrives() {
    let fight = duel("tree: {seq: [approach: 1.3, play: jab]}", "").in_arena(POST);
    assert!(fight.tell("hit").contains("b hit"));
}

#[test]
fn retreat_fails_with_its_back_to_a_wall() {
    let cornered = duel("tree: {once: {seq: [not: {retreat: 9}, emit: cornered]}}", "").in_arena("size: [4, 4]");
    assert_eq!(cornered.tell("signal"), "63 a signal");
}

fn walker(steps: &str) -> Duel {
    duel(&format!("tree: {{once: {{seq: [{steps}, emit: done]}}}}"), "").set("encounters.duel.frames=600")
}

#[test]
fn move_to_walks_to_a_place_and_home_again_facing_the_way_it_goes() {
    let out = walker("move_to: [3, 0, 0]");
    assert_eq!((out.tell("signal"), place(&out.after(90), "a")), ("58 a signal".into(), [290, 0, 0]));
    assert_eq!(fighter(&out.after(90), "a").facing(), 90.0);
    let back =
        walker("move_to: [3, 0, -1], if: distance_home > 1.8, move_to: {to: home, within: 0}").set("a.at=[1, 0, -1]");
    assert_eq!((back.tell("signal").is_empty(), place(&back.after(300), "a")), (false, [100, 0, -100]));
}

#[test]
fn move_to_goes_round_a_pillar_on_the_side_that_a_wall_leaves_open() {
    for x in [1.2, 1.6, 2.0, 2.4, 2.6] {
        let fight = walker(&format!("move_to: [{x}, 0, -8]")).set(&format!("a.at=[{x}, 0, 0]"));
        let fight = fight.in_arena("size: [6, 20], pillars: [{at: [1.5, 0, -4], radius: 1.2}]");
        let frame = fight.tell("signal").split(' ').next().unwrap().parse::<u32>();
        assert!(frame.as_ref().is_ok_and(|&it| it < 300), "from {x}: {frame:?}");
    }
}

#[test]
fn move_to_fails_if_the_place_is_beyond_a_wall_in_a_pillar_or_taken() {
    for place in ["[9, 0, 9]", "[0.1, 0, -3]", "[0.1, 0, 1.2]"] {
        let fight =
            walker(&format!("not: {{move_to: {place}}}")).in_arena("radius: 5, pillars: [{at: [0, 0, -3], radius: 1}]");
        assert_ne!(fight.tell("signal"), "", "{place}");
    }
}

#[test]
fn a_fighter_without_room_is_an_error_at_load() {
    assert_eq!(duel("", "").in_arena("size: [9, 3]").error(), "`b` starts outside the arena");
    assert!(duel("", "").in_arena("size: [0.7, 3.1]").load().is_ok());
    assert!(
        duel("", "")
            .in_arena("pillars: {at: [0, 0, -1], radius: 0.7}")
            .error()
            .starts_with("`a` starts inside the pillar")
    );
    let pillars =
        |count| duel("", "").in_arena(&format!("pillars: [{}]", "{at: [5, 0, 0], radius: 1}, ".repeat(count)));
    assert_eq!((pillars(64).load().is_ok(), pillars(65).error()), (true, "an arena may have 64 pillars".into()));
}

#[test]
fn a_game_can_set_an_arena_and_a_bad_call_changes_nothing() {
    let mut world = duel("", "").start(0).world().clone();
    let (who, before) = (world.fighters().last().unwrap().id(), world.checksum());
    let round = |radius| Arena { walls: Some(Walls::Radius(radius)), ..Arena::default() };
    assert_eq!(world.set_arena(&round(1.0)), Err(Error::NoRoom([0.0, 0.0, 1.2])));
    let crowded = Arena { walls: None, pillars: vec![Pillar { at: [9.0; 3], radius: 1.0 }; 65] };
    for arena in [round(f32::NAN), round(-1.0), crowded] {
        assert!(matches!(world.set_arena(&arena), Err(Error::OutOfRange { .. })));
    }
    assert_eq!(world.checksum(), before);

    world.step(&[]).unwrap();
    world.set_arena(&round(1.3)).unwrap();
    assert_eq!(world.teleport(who, [5.0, 0.0, 0.0], 0.0), Err(Error::NoRoom([5.0, 0.0, 0.0])));
    assert!(world.spawn(&FighterDef { at: [5.0, 0.0, 0.0], ..FighterDef::new("dummy") }).is_err());
    (0..5).for_each(|_| world.step(&[]).unwrap());
    assert!(
        (world.fighter(who).unwrap().position()[2] - 0.95).abs() < 1e-3,
        "a body that overlaps the wall is eased in"
    );
}

#[test]
fn move_to_fails_in_a_corridor_that_is_blocked() {
    let fight = walker("not: {move_to: [0, 0, 5]}").in_arena("size: [1.2, 12]");
    assert_ne!(fight.tell("signal"), "");
}

#[test]
fn those_who_share_a_beat_keep_walking_it() {
    let beat = "tree: {seq: [move_to: [0, 0, 5], move_to: [0, 0, -5], emit: lap]}";
    let fight = duel(beat, beat).set("a.at=[-2, 0, 0]").set("b.at=[2, 0, 0]").set("encounters.duel.frames=30s");
    let laps = fight.tell("signal");
    assert!(["a signal", "b signal"].iter().all(|it| laps.matches(it).count() >= 3), "{laps}");
}
