//! `tune`, and the paths and ranges that it shares with `--set` and `--sweep`.

use serde_json::Value;

use crate::{Desk, json_lines};

const ORC: &str = include_str!("../fixtures/orc.yaml");

fn desk_with(text: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::new();
    desk.write("orc.yaml", text);
    desk
}

fn json(desk: &Desk, arguments: &str) -> Value {
    json_lines(&desk.ok(&format!("{arguments} --json"))).remove(0)
}

#[test]
fn its_answer_holds_on_other_seeds_and_is_written_with_no_other_change() {
    let desk = desk_with(ORC);
    let call =
        "tune orc.yaml --vary characters.orc.health=50..300 --vary moves.axe_*.damage=x0.25..x1.5 --want masher=70%";
    let answer = json(&desk, &format!("{call} --length 8s..20s --write --html tune.html"));
    let [health, chop, swing] =
        ["characters.orc.health", "moves.axe_chop.damage", "moves.axe_swing.damage"].map(|it| &answer["values"][it]);
    assert!((swing.as_f64().unwrap() / chop.as_f64().unwrap() - 1.5).abs() < 0.02, "{answer}");
    let edited =
        ORC.replace("health: 200", &format!("health: {health}")).replace("damage: 20", &format!("damage: {chop}"));
    assert_eq!(desk.read("orc.yaml"), edited.replace("damage: 30", &format!("damage: {swing}")));
    let fresh = json(&desk, "sim orc.yaml --against masher --seed 900000 --runs 3000");
    assert!((fresh["win_rates"]["player"]["rate"].as_f64().unwrap() - 0.7).abs() < 0.03, "{fresh}");
    assert!((480.0..=1200.0).contains(&fresh["frames"]["median"]["value"].as_f64().unwrap()));
    assert!(desk.read("tune.html").contains("How often masher wins"));
    assert!(desk.ok(call).starts_with("The wishes are met as the file stands."));
}

#[test]
fn wishes_that_cannot_be_met_give_the_nearest_every_time_and_write_nothing() {
    let desk = desk_with(ORC);
    let [first, second] =
        [(); 2].map(|()| desk.run("tune orc.yaml --vary characters.orc.health=95..300 --want masher=90% --write"));
    assert_eq!((first.status, &first.out, desk.read("orc.yaml")), (1, &second.out, ORC.into()));
    assert!(first.out.contains("were not met") && first.out.contains("health=9"), "{first:?}");
}

#[test]
fn what_cannot_be_tuned_is_refused_before_any_fight() {
    let desk = desk_with(
        ORC.replace("moves:\n", "moves:\n  unused: {damage: &five 5, windup: 0.5s}\n")
            .replace("damage: 10", "damage: *five"),
    );
    for (vary, cause) in [
        ("moves.axe_chp.damage=1..9", "did you mean `axe_chop`"),
        ("moves.axe_chop.damge=1..9", "did you mean `damage`"),
        ("moves.sword_*.damage=1..9", "names nothing"),
        ("moves.axe_chop.damage=9..9", "is empty"),
        ("moves.axe_chop.windup=20..1s", "only one end"),
        ("moves.axe_chop.windup=20.2..20.8", "fewer than two"),
        ("moves.axe_chop.damage=-9..9", "is negative"),
        ("moves.axe_chop.damage=1s..2s", "damage=1s"),
        ("moves.axe_chop.windup=0.2..0.6", "fewer than two"),
        ("moves.unused.windup=0.2..0.6", "windup=0.2"),
        ("moves.axe_chop.damage=1..9 --write --set characters.orc.health=9", "is not written"),
        ("moves.axe_*.damage=20..25", "do not fit"),
        ("moves.unused.damage=1..9", "reaches no fighter"),
        ("characters.hero.attack=1..9", "only a number can vary"),
        ("characters.orc.health=1..9 --set characters.orc.health=5", "named twice"),
        ("characters.orc.health=1..9 --want kiter=70", "is no share"),
        ("characters.orc.health=1..9 --want mashre=1%", "did you mean `masher`"),
        ("moves.cut.damage=1..9 --write", "comes of an alias"),
        ("trees.masher.params.reaction=1..9 --write", "built-in tree"),
    ] {
        let said = desk.refused(2, &format!("tune orc.yaml --want masher=50% --vary {vary}"));
        assert!(said.contains(cause), "{vary}: {said}");
    }
}

#[test]
fn a_value_that_is_inherited_or_left_out_is_added_where_it_belongs() {
    let text = ORC
        .replace("{character: orc,", "{character: runt,")
        .replace("\nencounters:", "  runt:\n    extends: orc   # small\n\nencounters:");
    let utf_16 = |text: &str| {
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let crlf = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    for (save, path, range, before, added) in [
        (&crlf as &dyn Fn(&str) -> Vec<u8>, "characters.runt.health", "40..200", "# small", "\n    health: "),
        (&utf_16, "characters.hero.health", "100..500", "attack: cut", ", health: "),
    ] {
        let desk = desk_with(save(&text));
        let answer = json(
            &desk,
            &format!("tune orc.yaml --want masher=43% --vary {path}={range} --vary moves.cut.recovery=10..22 --write"),
        );
        let wanted = text.replace(before, &format!("{before}{added}{}", answer["values"][path]));
        let wanted = wanted.replace(
            "recovery: 16",
            &format!("recovery: {}", answer["values"]["moves.cut.recovery"].as_u64().unwrap()),
        );
        assert!(std::fs::read(desk.path("orc.yaml")).unwrap() == save(&wanted), "{path}");
    }
}

#[test]
fn sweeps_take_ranges_and_overrides_take_stars_and_factors() {
    let desk = desk_with(ORC);
    let values = |sweep: &str| {
        let cells = json_lines(&desk.ok(&format!("sim orc.yaml --runs 1 --json --sweep moves.axe_*.{sweep}")));
        cells
            .iter()
            .map(|it| it["set"].as_object().unwrap().values().next().unwrap().to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(values("damage=10..35"), "10 15 20 25 30 35");
    assert_eq!(values("damage=1,10..14:3"), "1 10 13 14");
    assert_eq!(values("recovery=0.1s..0.3s:100ms"), r#""0.1s" "0.2s" "0.3s""#);
    assert_eq!(values("recovery=x0.5..x1:0.25"), r#""x0.5" "x0.75" "x1""#);
    let end = |set: &str| desk.ok(&format!("run orc.yaml --against masher --set {set}"));
    assert_eq!(end("moves.axe_*.damage=x0.5"), end("moves.axe_chop.damage=10 --set moves.axe_swing.damage=15"));
    assert_eq!(end("moves.cut.recovery=x1.1"), end("moves.cut.recovery=18"));
    assert_eq!(end("characters.orc.tree.wait=x2"), end("characters.orc.tree.wait=[20,120]"));
    assert!(desk.refused(2, "run orc.yaml --set moves.cut.push=x2").contains("no number written to scale"));
}
