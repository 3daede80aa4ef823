//! `--set` gives what editing the file would.

use riposte::Project;
use riposte::load::{LoadError, Loader};

use crate::{EXAMPLE, first_fight};

fn with(assignments: &[&str]) -> Result<Project, LoadError> {
    assignments.iter().fold(Loader::from_texts(&[("e.yaml", EXAMPLE)]), |loader, it| loader.set(it)).project("e.yaml")
}

#[test]
fn an_override_equals_the_edit() {
    let cases: [(&[&str], &str, &str); 12] = [
        (&["moves.poke_dash.damage=40"], "damage: 25", "damage: 40"),
        (&["moves.slash_1.windup=0.2s"], "windup: 10", "windup: 12"),
        (&["moves.slash_2.reach=2"], "next: slash_3,", "next: slash_3, reach: 2,"),
        (
            &["moves.slash_2.reach=2", "moves.slash_1.hitstop=1"],
            "hitstop: 4, next: slash_2, chain_at: 18, substate: 1}\n  slash_2: {",
            "hitstop: 1, next: slash_2, chain_at: 18, substate: 1}\n  slash_2: {reach: 2, ",
        ),
        (&["moves.air_roll.invulnerable.1=9"], "[0, 24]", "[0, 9]"),
        (&["characters.elite_goblin.repel.push=1"], "health: 300", "health: 300\n    repel: {push: 1}"),
        (&["trees.elite_goblin.hits=2"], "hits: 3", "hits: 2"),
        (&["trees.elite_goblin.counter_on_combo.hits=2"], "hits: 3", "hits: 2"),
        (&["trees.elite_goblin.or.1.counter_on_combo.hits=2"], "hits: 3", "hits: 2"),
        (&["trees.elite_goblin.counter_on_combo.keep_guard=true"], "hits: 3", "hits: 3\n          keep_guard: true"),
        (&["trees.elite_goblin.air_burst.wait=[1, 2]"], "wait: 20", "wait: [1, 2]"),
        (&["encounters.third_hit.fighters.goblin.at.2=1"], "1.4]", "1]"),
    ];
    for (assignments, from, to) in cases {
        let (set, edited) = (with(assignments).unwrap(), Project::from_text(&EXAMPLE.replace(from, to)).unwrap());
        assert!(EXAMPLE.contains(from));
        assert_eq!(
            (set.content.fingerprint(), first_fight(&set)),
            (edited.content.fingerprint(), first_fight(&edited)),
            "{assignments:?}"
        );
    }
}

#[test]
fn a_wrong_path_gets_a_suggestion() {
    for (assignment, help) in [
        ("move.poke_dash.damage=1", "did you mean `moves`?"),
        ("poke_dash.damage=1", "did you mean `moves.poke_dash.damage`?"),
        ("moves.poke_dsh.damage=1", "did you mean `poke_dash`?"),
        ("moves.poke_dash.damge=1", "did you mean `damage`?"),
        ("trees.elite_goblin.hit=1", "did you mean `hits`?"),
        ("trees.elite_goblin.counter_on_combo.hit=1", "did you mean `hits`?"),
        (
            "trees.elite_goblin.wait=1",
            "say which: `or.0.air_burst.then.seq.2.wait` or `or.1.counter_on_combo.then.seq.2.wait`",
        ),
        ("characters.knight.hurtboxes.sheild.arc=1", "did you mean `shield`?"),
        ("moves.poke_dash.damage", "for example, `moves.poke_dash.damage=30`"),
    ] {
        let error = with(&[assignment]).unwrap_err();
        assert_eq!(
            (&*error.diagnostics[0].place.file, error.diagnostics[0].help.as_deref()),
            ("--set", Some(help)),
            "{assignment}"
        );
    }
}

#[test]
fn a_games_paths_arrive_as_they_were_given() {
    let mut asked = Vec::new();
    let read = |path: &str| {
        asked.push(path.to_owned());
        let is_root = path.ends_with("orc.yaml");
        Ok(if is_root { "include: [../moves.yaml, parts/a.yaml, 'user://mod.yaml', res://moves.yaml]" } else { "" }
            .into())
    };
    riposte::load::Loader::from_fn(read).project("res://enemies//orc.yaml").unwrap();
    assert_eq!(asked, ["res://enemies//orc.yaml", "res://moves.yaml", "res://enemies/parts/a.yaml", "user://mod.yaml"]);
}
