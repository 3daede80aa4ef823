//! Each warning, next to the nearest trees that are fine and must raise none.

use riposte::Project;

fn warnings(tree: &str) -> Vec<String> {
    let text = format!(
        "moves: {{cut: {{windup: 5, active: 1, reach: 2}}, nudge: {{active: 1, reach: 0.8}}}}
characters: {{c: {{hurtboxes: {{shield: , leaky: {{resistance: 0.5}}}}, counter: {{move: cut}}, vars: {{n: 0}}, tree: {tree}}}}}"
    );
    Project::from_text(&text).unwrap().warnings.into_iter().map(|warning| warning.message).collect()
}

fn check(cause: &str, faulty: &[&str], fine: &[&str]) {
    for tree in faulty {
        assert!(matches!(&warnings(tree)[..], [only] if only.contains(cause)), "{tree}: {:?}", warnings(tree));
    }
    fine.iter().for_each(|tree| assert_eq!(warnings(tree), [""; 0], "{tree}"));
}

#[test]
fn a_combo_limit_counter_whose_block_does_not_count() {
    check(
        "never bring the combo count",
        &[
            "{or: [seq: [met_combo_limit: 3, riposte: shield], block_incoming: shield]}",
            "{or: [seq: [met_combo_limit: 3, counter], block: shield]}",
        ],
        &[
            "{counter_on_combo: shield}",
            "{or: [seq: [met_combo_limit: 3, riposte: leaky], block_incoming: leaky]}",
            "{or: [seq: [met_combo_limit: 3, break_free, play: cut], block_incoming: shield]}",
        ],
    );
}

#[test]
fn a_branch_that_can_never_be_reached() {
    check(
        "can never be reached",
        &[
            "{or: [wait: 5, face]}",
            "{select: [force_success: face, play: cut]}",
            "{seq: [strafe: left, play: cut]}",
            "{or: [seq: [set: {n: 1}, land], face]}",
            "{seq: [repeat: {do: face}, play: cut]}",
            "{seq: [aside: {do: face}, face]}",
        ],
        &[
            "{or: [face, wait: 5]}",
            "{or: [aside: {do: {set: {n: 1}}}, face]}",
            "{seq: [race: [strafe: left, wait: 5], play: cut]}",
            "{or: [once: success, face]}",
        ],
    );
}

#[test]
fn a_chance_that_is_rolled_on_every_tick() {
    check(
        "rolled again on every tick",
        &[
            "{or: [seq: [chance: 0.1, play: cut], strafe: left]}",
            "{seq: [chance: 0.1, play: cut]}",
            "{and: [chance: 0.9, play: cut]}",
            "{or: [seq: [attack_incoming, chance: 0.5, block: shield], face]}",
            "{cooldown: {for: 9, do: {seq: [chance: 0.1, play: cut]}}}",
        ],
        &[
            "{counter_by_chance: shield}",
            "{seq: [if: n == 0, set: {n: 1}, chance: 0.5, emit: x]}",
            "{or: [seq: [just_hurt, chance: 0.1, play: cut], face]}",
            "{seq: [wait: 9, chance: 0.1, play: cut]}",
            "{select: [seq: [chance: 0.1, play: cut], wait: 30]}",
            "{cooldown: {for: 9, do: {force_success: {seq: [chance: 0.1, play: cut]}}}}",
        ],
    );
}

#[test]
fn a_set_or_an_emit_that_and_repeats() {
    check(
        "`and` pokes this",
        &["{and: [set: {n: n + 1}, play: cut]}", "{and: [play: cut, seq: [airborne, emit: up]]}"],
        &[
            "{seq: [emit: go, and: [face, play: cut]]}",
            "{and: [once: {emit: go}, play: cut]}",
            "{and: [seq: [wait: 3, emit: go], play: cut]}",
            "{and: [airborne, emit: up]}",
        ],
    );
}

#[test]
fn a_one_frame_block_followed_by_a_wait() {
    check(
        "lasts one frame",
        &["{seq: [block: shield, wait: 20]}"],
        &["{seq: [block: {with: shield, for: 20}, wait: 20]}", "{and: [block: shield, wait: 20]}"],
    );
}

#[test]
fn a_counter_that_cannot_reach_after_its_own_repel() {
    check(
        "the repel leaves the attacker",
        &["{riposte: {hurtbox: shield, then: {counter: nudge}}}"],
        &["{riposte: shield}", "{seq: [just_blocked, counter: nudge]}"],
    );
}

#[test]
fn two_fighters_of_one_character_left_as_enemies() {
    let count = |keys: &str, team: &str| {
        let fighters = format!("{{a: {{character: c{team}}}, b: {{character: c, at: [2, 0, 0]}}}}");
        Project::from_text(&format!("characters: {{c: {{{keys}}}}}\nencounters: {{e: {{fighters: {fighters}}}}}"))
            .unwrap()
            .warnings
            .len()
    };
    assert_eq!(
        [
            count("tree: face", ""),
            count("tree: face", ", team: red"),
            count("tree: face, team: red", ""),
            count("", "")
        ],
        [1, 0, 0, 0]
    );
}

#[test]
fn a_value_that_does_less_than_it_says() {
    let fractions = ["{repeat: {times: 2.5, do: {play: cut}}}", "{chain: {start: cut, hits: 5 / 2}}"];
    check("a count of 2.5 is taken as 2", &fractions, &["{retry: {times: n / 2, do: {play: cut}}}"]);
    check("has no `posture`", &["{set: {posture: 0}}"], &["{set: {combo: 0}}"]);
}

#[test]
fn a_once_whose_signal_or_change_can_happen_twice() {
    check(
        "can happen twice",
        &["{once: {seq: [if: health < 50, set: {n: n + 1}, play: cut]}}", "{once: {seq: [emit: roar, play: cut]}}"],
        &[
            "{once: {seq: [if: health < 50, set: {n: 2}, play: cut]}}",
            "{once: {seq: [emit: roar, force_success: {play: cut}]}}",
            "{once: {seq: [if: n == 0, set: {n: 1}, emit: roar, play: cut]}}",
            "{seq: [once: {emit: roar}, play: cut]}",
        ],
    );
}

#[test]
fn moves_scripts_and_teams_that_cannot_do_what_they_seem_to() {
    let moves = |moves: &str| format!("moves: {{{moves}}}\ncharacters: {{c: {{attack: m}}}}");
    let slow = |own: &str| {
        moves(&format!("p: {{windup: 10, active: 4, reach: 1, armour: [5, 14]}}, m: {{extends: p, {own}}}"))
    };
    let fight = |fighters: &str| {
        format!(
            "moves: {{m: {{windup: 5}}}}\ncharacters: {{orc: {{tree: face}}, chief: {{extends: orc}}, king: {{extends: chief}}}}
encounters: {{e: {{frames: 60, fighters: {{{fighters}}}}}}}"
        )
    };
    let script = |lines: &str| fight(&format!("a: {{character: orc, script: [{lines}]}}"));
    for (cause, faulty, fine) in [
        ("no volume", moves("m: {windup: 9, damage: 5}"), moves("m: {windup: 9}, burn: {damage: 5}")),
        ("no volume", moves("m: {windup: 9, next: n}, n: {active: 1, launch: 3}"), moves("m: {active: 1, heal: 3}")),
        (
            "no `next`",
            moves("m: {windup: 9, chain_at: 5}"),
            moves("m: {windup: 9, chain_at: 5, next: n}, n: {extends: m}"),
        ),
        ("that it inherits", slow("windup: 30"), slow("windup: 30, armour: [0, 10]")),
        ("that it inherits", slow("windup: 14"), slow("windup: 12")),
        ("before this line", script("{at: 1s, play: m}"), script("{at: 59, play: m}")),
        ("on one frame", script("{at: 3, play: m}, {at: 3, play: m}"), script("{at: 3, play: m}, {at: 9, play: m}")),
        (
            "a kind of `orc`",
            fight("a: {character: orc}, b: {character: king}"),
            fight("player: {character: orc}, b: {character: king}"),
        ),
    ] {
        let [faulty, fine] = [faulty, fine].map(|text| Project::from_text(&text).unwrap().warnings);
        assert!(
            matches!(&faulty[..], [only] if only.message.contains(cause)) && fine.is_empty(),
            "{cause}: {faulty:?} {fine:?}"
        );
    }
}
