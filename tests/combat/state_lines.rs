//! The lines of a test that have an `if`.

use riposte::Project;

/// Why a test of the goblin's `third_hit` fails to load or to pass, if it does.
fn outcome(lines: &str) -> String {
    let text = format!("include: [trees/elite_goblin.yaml]\ntests: {{t: {{encounter: third_hit, {lines}}}}}");
    let read = |path: &str| if path == "t.yaml" { Ok(text.clone().into()) } else { std::fs::read(path) };
    match riposte::load::Loader::from_fn(read).project("t.yaml") {
        Ok(Project { tests, content, .. }) => tests[0].run(&content).err().map_or("passes".into(), |it| it.message),
        Err(error) => error.diagnostics[0].message.clone(),
    }
}

#[test]
fn a_condition_matches_at_the_end_of_each_frame_on_which_it_holds() {
    for (lines, wanted) in [
        ("expect: [{who: player, if: health == 120, frame: 81}]", "passes"),
        ("expect: [{who: player, if: health == 120, frame: 80}]", "on frame 80, health is 145"),
        (
            "expect: [{event: hit, move: poke_dash}, {who: player, if: in_hitstun, within: 0}, {who: goblin, if: not wary, within: 0}]",
            "passes",
        ),
        ("expect: [{who: goblin, if: combo == 2, without: [{who: goblin, if: combo == 1}]}]", "came first"),
        ("expect: [{who: player, if: target.angle < 1 and target.opening > 5}]", "passes"),
        ("never: [{who: goblin, if: health < max_health}]", "passes"),
        ("never: [{who: player, if: health < 130}]", "happened on frame 81; on frame 81, health is 120"),
        ("count: [{who: player, if: health == 145, times: 16}]", "passes"),
        ("expect: [{who: player, if: health > 0}], never: [{who: player, frame: 149}]", "passes"),
        ("expect: [{who: player, if: wary}]", "neither a sense nor a var of `knight`"),
        ("expect: [{if: health > 0}]", "needs a `who`"),
        ("expect: [{who: player, event: hit, if: health > 0}]", "has no `event`"),
        ("expect: [{who: player, if: true}]", "reads nothing"),
    ] {
        assert!(outcome(lines).contains(wanted), "{lines}: {}", outcome(lines));
    }
}
