//! What the tools say is so: no test passes for nothing, and no figure or finding is of another fight.

use crate::{Desk, json_lines};

const DUEL: &str = "
include: [bots.yaml]
moves:
  base: {windup: 20, active: 2, recovery: 20, reach: 1.5, damage: 5, hitstun: 10}
  chop: {extends: base, damage: 30}
characters:
  orc: {posture: {max: 50}, tree: {seq: [approach: 1.2, play: chop]}}
  chief: {extends: orc}
  statue: {}
  hero: {extends: knight, health: 500, vars: {luck: 0}}
encounters:
  e:
    frames: 600
    fighters:
      player: {character: hero, facing: foe, time_scale: 0.5, start: {health: 40, vars: {luck: 1}}}
      foe: {character: chief, at: [0, 0, 2], facing: player}
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("duel.yaml", DUEL);
    desk
}

#[test]
fn a_test_that_cannot_fail_is_an_error() {
    let desk = desk();
    desk.write("none.yaml", "moves: {m: {}}");
    assert!(desk.refused(2, "test none.yaml").contains("nothing was tested"));
    for (checks, cause) in [
        ("never: [{event: hit, frame: [10s, 20s]}]", "ends on frame 599"),
        ("count: [{event: hit, frame: 600, times: 0}]", "ends on frame 599"),
        ("expect: [{event: hit, without: [{event: died, frame: 700}]}]", "ends on frame 599"),
        ("expect: [event: hit, who: player]", "says who, but not what"),
        ("expect: [event: hit], seeds: 5, passes: [0, 1]", "cannot fail"),
        ("never: [checksum: xyz]", "16 hex digits"),
        ("never: [{reason: busy, damage: 3}]", "no event has"),
        ("never: [{event: hit, who: foe, by: foe}]", "nobody strikes itself"),
        ("expect: [event: finished]", "cannot fail"),
        ("count: [{event: finished, times: [0, 3]}]", "cannot fail"),
    ] {
        desk.write("t.yaml", format!("include: [duel.yaml]\ntests: {{t: {{encounter: e, {checks}}}}}"));
        assert!(desk.refused(1, "check t.yaml").contains(cause), "{checks}");
        assert!(desk.refused(1, "test t.yaml --only t").contains(cause), "{checks}");
        assert_eq!(desk.refused(0, "run t.yaml"), "");
    }
}

#[test]
fn a_replay_diverges_from_a_file_that_casts_another_character() {
    let desk = desk();
    desk.ok("run elite_goblin.yaml goblin_duel --record kept");
    desk.edit(
        "elite_goblin.yaml",
        "{character: elite_goblin, at: [0, 0, 4]",
        "{character: turtle, team: x, at: [0, 0, 4]",
    );
    assert!(desk.refused(1, "run elite_goblin.yaml --replay kept").contains("diverges"));
    desk.ok("run duel.yaml --set characters.orc.health=7 --record kept");
    assert!(desk.refused(1, "run duel.yaml --replay kept").contains("recorded with --set characters.orc.health=7,"));
    desk.ok("run duel.yaml --replay kept --set characters.orc.health=7");
}

#[test]
fn a_bot_keeps_the_start_and_the_time_scale_of_the_place_that_it_takes() {
    let desk = desk();
    let against = desk.ok("run duel.yaml --against masher --json --record kept");
    assert!(desk.run("run --replay kept --verify").err.contains("Every frame matches"));
    desk.ok("run duel.yaml --against masher --set encounters.e.fighters.player.start.health=400");
    assert!(desk.refused(2, "run duel.yaml --against statue").contains("would only stand still"));
    desk.edit("duel.yaml", "character: hero", "character: masher");
    desk.edit("duel.yaml", ", vars: {luck: 1}", "");
    assert_eq!(desk.ok("run duel.yaml --json"), against);
}

#[test]
fn the_order_of_overrides_decides_nothing() {
    let desk = desk();
    let sets = [
        "characters.chief.posture.max=5",
        "characters.orc.posture.break_stun=200",
        "characters.chief.tree.approach=1",
        "characters.orc.tree.play=base",
    ];
    let run = |order: &[usize]| {
        desk.ok(&order
            .iter()
            .fold("run duel.yaml --against masher --json".into(), |call: String, &it| call + " --set " + sets[it]))
    };
    let whole = run(&[0, 1, 2, 3]);
    assert_eq!(whole, run(&[3, 2, 1, 0]));
    assert!(whole != run(&[0, 2, 3]) && whole != run(&[0, 1, 2]));
}

#[test]
fn a_value_that_reaches_no_fighter_is_said_to() {
    let desk = desk();
    for path in ["moves.base.damage", "characters.statue.health", "characters.hero.health"] {
        let call = format!(
            "sim duel.yaml --runs 2 --against masher,turtle --sweep moves.chop.damage=1,2 --sweep {path}=50,60"
        );
        assert!(desk.refused(2, &call).contains(&format!("`{path}` reaches no fighter")));
    }
    desk.ok("sim duel.yaml --runs 2 --against masher,turtle --sweep moves.base.windup=9,30 --sweep characters.turtle.health=50,60");
    assert!(desk.refused(0, "run duel.yaml --set moves.base.damage=9").contains("reaches no fighter"));
    assert_eq!(desk.refused(0, "run duel.yaml --set moves.base.windup=9 --set moves.chop.damage=30"), "");
}

#[test]
fn a_repel_after_a_hit_is_no_burst() {
    let desk = desk();
    desk.write(
        "repel.yaml",
        "
moves: {poke: {windup: 6, active: 1, recovery: 9, reach: 1.5, damage: 1, hitstun: 12}}
characters: {a: {tree: {play: poke}}, b: {repel: {push: 0}, tree: {seq: [just_hurt, repel_attacker]}}}
encounters: {e: {frames: 200, fighters: {a: {character: a}, b: {character: b, at: [0, 0, 1]}}}}",
    );
    assert!(desk.ok("run repel.yaml").contains("was repelled by b"));
    assert_eq!(json_lines(&desk.ok("sim repel.yaml --runs 1 --json"))[0]["fighters"][1]["bursts"], 0.0);
}

#[test]
fn probe_finds_what_is_slow_or_far_and_nothing_that_is_no_exploit() {
    let desk = desk();
    let probe = |cut: &str, boss: &str, distance: u32, third: &str| {
        desk.write("p.yaml", format!("
moves:
  cut: {{windup: 8, active: 1, reach: 1.5, {cut}}}
  nip: {{windup: 12, active: 2, recovery: 10, reach: 1.8, damage: 0.01}}
  smite: {{windup: 30, active: 1, reach: 2, damage: 100, hitstun: 60}}
characters:
  hero: {{attack: cut, team: us}}
  boss: {{{boss}}}
  crate: {{prop: true}}
  friend: {{team: us, tree: {{seq: [approach: 1.5, play: smite]}}}}
encounters:
  e:
    frames: 600s
    fighters: {{player: {{character: hero}}, boss: {{character: boss, at: [0, 0, {distance}], facing: player}}, {third}}}"));
        let ran = desk.run("probe p.yaml --budget 400000");
        (ran.status, ran.out.lines().next().unwrap_or(&ran.err).to_owned())
    };
    let (biter, friend) = ("tree: {seq: [target_within: 2, play: nip]}", "friend: {character: friend, at: [0, 0, 5]}");
    let (tough, clean) = (format!("health: 5000, armour: always, {biter}"), "Found no endless combo");
    for (ran, status, says) in [
        (probe("recovery: 200, damage: 1, hitstun: 240", biter, 1, ""), 1, "# An endless combo"),
        (probe("recovery: 10, damage: 1, hitstun: 30", biter, 60, ""), 1, "# An endless combo"),
        (probe("damage: 1", "speed: 9, tree: {retreat: 50}", 9, ""), 1, "error: no attack of `player` ever reached"),
        (probe("damage: 1, hitstun: 30", &tough, 2, "crate: {character: crate, at: [0, 0, 1]}"), 0, clean),
        (probe("damage: 1", "health: 900", 3, friend), 0, clean),
        (probe("recovery: 51, damage: 1", "armour: always", 1, ""), 0, clean),
        (probe("recovery: 51, damage: 2", "armour: always", 1, ""), 1, "# Repeating"),
    ] {
        assert!(ran.0 == status && ran.1.starts_with(says), "{ran:?} should say {says}");
    }
}

#[test]
fn why_gives_the_whole_reason_and_says_by_how_much_an_attack_misses() {
    let desk = desk();
    desk.write("why.yaml", "
moves:
  poke: {windup: 6, active: 2, recovery: 9, reach: 1, damage: 1, tags: [low]}
  shot: {kind: projectile, active: 1, speed: 30, reach: 10, damage: 1}
  roll: {windup: 60, invulnerable: [0, 60], tags: [high]}
characters:
  a: {}
  b:
    hurtboxes: {shield: {}}
    counter: {move: poke, distance: 0.2}
    tree: {or: [attack_incoming: {tag: high}, attack_incoming: {within: 0}, and: [block: shield, seq: [just_blocked, counter]]]}
encounters:
  e: {frames: 30, fighters: {a: {character: a, script: [{at: 0, play: poke}]}, b: {character: b, at: [0, 0, 1.2], facing: a}}}");
    let (a, b) = ("--set encounters.e.fighters.a.script.0.play", "--set encounters.e.fighters.b");
    for (options, says) in [
        (String::new(), "but lacks the tag high"),
        (String::new(), "which is not within 0"),
        (String::new(), "out_of_reach: the attacker's body is 0.50 m away, and `counter.distance` is 0.2"),
        (format!("{b}.at=[0,0,2]"), "had poke miss b by 0.65 m"),
        (format!("{a}=shot {b}.at=[1,0,5]"), "had shot miss b by 0.55 m"),
        (format!("{b}.tree={{play:\troll}}"), "had poke miss b, which was invulnerable"),
    ] {
        let call = format!("run why.yaml --why b --record kept {options}");
        let out = desk.ok(call.trim());
        assert!(out.contains(says) && out.matches(" miss ").count() == usize::from(says.contains("miss")), "{out}");
        assert_eq!(desk.ok("run --replay kept --why b"), out);
    }
}

#[test]
fn a_graph_keeps_labels_as_text_and_says_how_deep_mermaid_can_draw_it() {
    let desk = desk();
    let branches = vec![format!("{{label: direction LR, seq: [{}]}}", ["airborne"; 30].join(", ")); 20];
    desk.write("big.yaml", format!("trees: {{t: {{or: [{}]}}}}", branches.join(", ")));
    let ran = desk.run("graph big.yaml");
    assert!(ran.err.contains("621 edges") && ran.err.contains("`--depth 1` fits") && !ran.out.contains("direction LR"));
    let ran = desk.run("graph big.yaml --depth 1");
    assert_eq!((ran.out.matches("-->").count(), ran.out.matches(" ...").count(), &*ran.err), (21, 20, ""));
}

#[test]
fn check_can_fail_on_a_warning() {
    let desk = desk();
    desk.edit("duel.yaml", "damage: 30", "damage: 30, chain_at: 30");
    assert!(desk.refused(0, "check duel.yaml").contains("no `next`"));
    desk.refused(1, "check duel.yaml --deny-warnings");
    desk.ok("check --deny-warnings elite_goblin.yaml duellist.yaml warlord.yaml wolf_pack.yaml counters.yaml");
}

#[test]
fn each_shipped_file_opens_on_a_fight_in_which_an_idle_player_is_struck() {
    for file in ["bots", "counters", "duellist", "elite_goblin", "knight", "warlord", "wolf_pack"] {
        let project = riposte::Project::load(format!("trees/{file}.yaml")).unwrap();
        let encounter = project.encounter(None).unwrap();
        let player = encounter.fighters.iter().position(|it| it.name == "player" || it.name == "attacker").unwrap();
        let mut live = riposte::internal::LiveSession::new(&project, encounter, player, 0).unwrap();
        live.play_until(riposte::Time::frames(600));
        assert!(live.played().unwrap().records.iter().any(|record| record.event == "hit"), "{file}");
    }
}
