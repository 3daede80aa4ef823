//! Teams, targets, tokens and bodies.

use glam::Vec3;
use riposte::{Button, Command, EventKind, FighterDef, Input, Project, World};

use crate::duel::{Duel, duel, fighter, place};

const JAB: &str = "0 press: attack";

/// `a`, `c` and `d` stand round `b`, and each runs `tree`.
fn pack(tree: &str) -> Duel {
    let tree = format!("tree: {tree}");
    let fight = duel(&tree, "").with("c", "character: striker, team: a, at: [1.2, 0, 1.2], facing: b", &tree);
    fight.with("d", "character: striker, team: a, at: [-1.2, 0, 1.2], facing: b", &tree)
}

#[test]
fn a_token_goes_round_to_whoever_has_waited_longest() {
    let turns = "1 a move_began, 24 c move_began, 47 d move_began, 70 a move_began, 93 c move_began, 116 d move_began";
    assert_eq!(pack("{with_token: {play: jab}}").tell("move_began"), turns);
    assert_eq!(pack("{repeat: {do: {force_success: {with_token: {play: jab}}}}}").tell("move_began"), turns);
    assert!(
        pack("{with_token: {play: jab}}")
            .set("characters.guard.tokens=2")
            .tell("move_began")
            .starts_with("1 a move_began, 1 c move_began, 24 ")
    );
}

#[test]
fn a_token_is_held_until_the_move_that_was_begun_under_it_ends() {
    let fight = pack("{seq: [with_token: {race: [play: jab, wait: 2]}, wait: forever]}");
    assert_eq!(fight.tell("move_began"), "1 a move_began, 24 c move_began, 47 d move_began");
}

#[test]
fn a_token_that_is_never_picked_up_passes_on() {
    let fight = pack("{with_token: {play: jab}}").set("a.tree={select: [with_token: {play: jab}, wait: forever]}");
    assert!(fight.tell("move_began").starts_with("32 c move_began"));
}

#[test]
fn the_target_is_the_nearest_living_enemy_unless_one_is_chosen() {
    let facing = |tree: &str| {
        let fight = duel(&format!("tree: {{or: [aside: {{do: {tree}}}, face]}}"), "");
        let fight = fight.with("c", "character: striker, at: [-3, 0, 0], facing: a, team: b", "0 play: dart");
        fighter(&fight.with("d", "character: dummy, at: [0, 0, -0.8], team: a", "").after(60), "a").facing()
    };
    assert_eq!(facing("{target: nearest}"), 0.0);
    assert_eq!(facing("{target: attacker}"), -90.0);
}

#[test]
fn an_encounter_ends_when_a_death_leaves_one_team() {
    let fight = duel("0 hold: attack", "").set("b.start.health=10").with(
        "c",
        "character: dummy, team: b, at: [0.4, 0, 0.6], start: {health: 20}",
        "",
    );
    assert_eq!(fight.tell("died finished / winner"), "10 b died, 32 c died, 32 finished a");
    assert_eq!(
        duel(JAB, JAB).set("moves.jab.damage=100").tell("died finished / winner"),
        "10 b died, 10 a died, 10 finished"
    );
}

#[test]
fn bodies_that_walk_at_each_other_stop_touching() {
    let fight = duel("0 walk: [0, 1]", "0 walk: [0, -5]").after(60);
    assert_eq!([place(&fight, "a"), place(&fight, "b")], [[0, 0, 25], [0, 0, 95]]);
}

#[test]
fn a_walk_slides_past_a_body_and_a_push_stops_at_one() {
    assert!(place(&duel("0 walk: [0, 1]", "").set("b.at.0=0.3").after(60), "a")[2] > 200);
    let pushed = duel(JAB, "").set("moves.jab.push=5").with("c", "character: dummy, at: [0, 0, 3]", "");
    assert_eq!(place(&pushed.after(20), "b"), [0, 0, 230]);
}

#[test]
fn bodies_that_start_inside_each_other_come_apart() {
    let fight = duel("", "").set("b.at.2=0.2").after(10);
    assert_eq!([place(&fight, "a"), place(&fight, "b")], [[0, 0, -25], [0, 0, 45]]);
}

#[test]
fn a_crowd_too_large_to_compare_in_pairs_fights_as_a_single_duel_does() {
    let project = Project::load("trees/elite_goblin.yaml").unwrap();
    let story = |duels: usize| {
        let (mut world, mut inputs) = (World::new(&project.content, 0), Vec::new());
        for duel in 0..duels {
            let [x, z] = [duel % 20, duel / 20].map(|step| step as f32 * 16.0);
            let team = (duel % 2 == 0).then(|| "knights".into());
            let knight = world.spawn(&FighterDef { at: [x, 0.0, z], team, ..FighterDef::new("knight") }).unwrap();
            world
                .spawn(&FighterDef { at: [x, 0.0, z + 1.4], facing: 180.0, ..FighterDef::new("elite_goblin") })
                .unwrap();
            inputs.push(Input::new(knight, Command::Hold(Button::Attack)));
        }
        let mut stories = vec![Vec::new(); duels];
        for _ in 0..100 {
            world.step(&std::mem::take(&mut inputs)).unwrap();
            world
                .events()
                .iter()
                .for_each(|event| stories[event.who.slot() / 2].push((event.frame, EventKind::name(&event.kind))));
        }
        stories
    };
    let alone = story(1).remove(0);
    assert!(alone.contains(&(59, "countered")));
    assert_eq!(story(200), vec![alone; 200]);
}

#[test]
fn in_a_milling_crowd_everyone_finds_the_enemy_that_comparing_all_pairs_would() {
    let text = "characters: {runner: {speed: 20}, watcher: {turn_speed: 1e6, tree: {seq: [target: nearest, face]}}}";
    let content = Project::from_text(text).unwrap().content;
    // From a crush with no neighbour lists to a field in which the nearest is far outside them.
    for (seed, side) in [(0, 6.0), (1, 20.0), (2, 200.0)] {
        let (mut world, mut rng) = (World::new(&content, 0), fastrand::Rng::with_seed(seed));
        let newcomer = |rng: &mut fastrand::Rng| FighterDef {
            at: [rng.f32() * side, 0.0, rng.f32() * side],
            team: [Some("red"), Some("red"), Some("blue"), Some("green"), None][rng.usize(..5)].map(Into::into),
            ..FighterDef::new(if rng.bool() { "runner" } else { "watcher" })
        };
        let mut ids: Vec<_> = (0..120).map(|_| world.spawn(&newcomer(&mut rng)).unwrap()).collect();
        for _ in 0..150 {
            world.despawn(ids.swap_remove(rng.usize(..ids.len()))).unwrap();
            ids.push(world.spawn(&newcomer(&mut rng)).unwrap());
            let before: Vec<_> = world.fighters().map(|it| (it.id(), it.team(), Vec3::from(it.position()))).collect();
            let turning = world
                .fighters()
                .filter(|it| it.character() == "runner" && it.id().slot() % 9 == world.frame() as usize % 9);
            let walks: Vec<_> =
                turning.map(|it| Input::new(it.id(), Command::Walk([rng.f32() - 0.5, rng.f32() - 0.5]))).collect();
            world.step(&walks).unwrap();
            for (watcher, &(id, team, at)) in
                world.fighters().zip(&before).filter(|(it, _)| it.character() == "watcher")
            {
                let enemies = before.iter().filter(|other| other.0 != id && (team.is_none() || other.1 != team));
                let way = enemies
                    .map(|other| other.2 - at)
                    .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
                    .unwrap();
                let (sin, cos) = watcher.facing().to_radians().sin_cos();
                assert!(way.normalize().dot(Vec3::new(sin, 0.0, cos)) > 0.9999, "seed {seed}, frame {}", world.frame());
            }
        }
    }
}

#[test]
fn a_token_is_held_until_the_last_of_two_nested_gates_ends() {
    let nested = "tree: {seq: [retry: {do: {with_token: {seq: [with_token: {wait: 5}, wait: 20]}}}, wait: forever]}";
    let rival = "tree: {seq: [wait: 2, retry: {do: {with_token: {emit: mine}}}, wait: forever]}";
    assert_eq!(
        duel(nested, "").with("c", "character: striker, team: a, at: [2, 0, 0]", rival).tell("signal"),
        "27 c signal"
    );
}

#[test]
fn one_who_stops_asking_for_over_a_second_goes_to_the_back_of_the_queue() {
    let first = |pause: u32| {
        let asks = "retry: {do: {with_token: {seq: [emit: mine, wait: forever]}}}";
        let holder = "tree: {seq: [retry: {do: {with_token: {wait: 90}}}, wait: forever]}";
        let forgetful = format!("tree: {{seq: [wait: 2, not: {{with_token: success}}, wait: {pause}, {asks}]}}");
        let queue = duel(holder, "").with("c", "character: striker, team: a, at: [2, 0, 0]", &forgetful);
        queue
            .with("d", "character: striker, team: a, at: [-2, 0, 0]", &format!("tree: {{seq: [wait: 9, {asks}]}}"))
            .tell("signal")
    };
    assert_eq!([first(60), first(61)], ["92 c signal", "92 d signal"]);
}

#[test]
fn each_target_has_tokens_of_its_own_and_one_that_passed_on_is_not_used_later() {
    let holds = "retry: {do: {with_token: {seq: [emit: mine, wait: forever]}}}";
    let pack = |late: &str| {
        let fighter = |x| format!("character: striker, team: a, at: [{x}, 0, 0]");
        let duel = duel(&format!("tree: {{{holds}}}"), "").set("a.at=[50, 0, 0]").with(
            "z",
            "character: dummy, team: b, at: [50, 0, 2]",
            "",
        );
        duel.with("c", &fighter(1), &format!("tree: {{{late}}}")).with(
            "d",
            &fighter(-1),
            &format!("tree: {{seq: [wait: 5, {holds}]}}"),
        )
    };
    assert_eq!(pack(holds).tell("signal"), "1 a signal, 1 c signal");
    let dawdles = format!("seq: [not: {{with_token: success}}, wait: 60, {holds}]");
    assert_eq!(pack(&dawdles).tell("signal"), "1 a signal, 32 d signal");
}

#[test]
fn a_chosen_target_that_dies_gives_way_to_the_nearest() {
    let tree = "tree: {seq: [target: nearest, play: jab, face, wait: forever]}";
    let fight = duel(tree, "").set("characters.guard.health=5").with("c", "character: dummy, at: [5, 0, 0]", "");
    assert_eq!(fighter(&fight.after(60), "a").facing(), 90.0);
}

#[test]
fn tokens_are_counted_for_each_target_whatever_the_order_of_their_holders() {
    let holds = "tree: {retry: {do: {with_token: {seq: [emit: mine, wait: forever]}}}}";
    let at = |x| format!("character: striker, team: a, at: [{x}, 0, 0]");
    let fight = duel(holds, "").set("a.at=[50, 0, 0]").with("z", "character: dummy, team: b, at: [50, 0, 2]", "");
    let fight = fight.with("c", &at(1), holds).with("d", &at(-1), holds).with("e", &at(51), holds);
    assert_eq!(fight.tell("signal"), "1 a signal, 1 c signal");
}
