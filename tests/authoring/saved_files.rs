//! A file as people really save or type it gives the same fight as a clean one.

use riposte::Project;
use riposte::load::Loader;

use crate::{EXAMPLE, first_fight};

fn from_bytes(bytes: &[u8]) -> Project {
    Loader::from_fn(|_| Ok(bytes.into())).project("saved.yaml").unwrap()
}

#[test]
fn encodings_line_ends_and_spellings_give_the_same_fight() {
    let utf16 =
        |to_bytes: fn(u16) -> [u8; 2]| format!("\u{feff}# é\r\n{EXAMPLE}").encode_utf16().flat_map(to_bytes).collect();
    let value: serde_yaml::Value = serde_yaml::from_str(EXAMPLE).unwrap();
    let edited =
        |from: &str, to: &str| Some(EXAMPLE.replace(from, to)).filter(|text| text != EXAMPLE).unwrap().into_bytes();
    let variants: [(&str, Vec<u8>); 26] = [
        ("CRLF", edited("\n", "\r\n")),
        ("CR", edited("\n", "\r")),
        ("BOM", format!("\u{feff}{EXAMPLE}").into()),
        ("BOM and ---", format!("\u{feff}---\n{EXAMPLE}").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("document marks", format!("%YAML 1.2\n---\n{EXAMPLE}...\n---\n# the end\n").into()),
        ("comments", edited("\n", "  # ünï [ {\n")),
        ("block style", serde_yaml::to_string(&value).unwrap().into()),
        ("JSON", serde_json::to_string(&value).unwrap().into()),
        ("JSON with tabs", serde_json::to_string_pretty(&value).unwrap().replace("  ", "\t").into()),
        (
            "anchors",
            EXAMPLE
                .replace("slash_1: {windup", "slash_1: &slash {windup")
                .replace("slash_2: {extends: slash_1,", "slash_2: {<<: [*slash],")
                .into(),
        ),
        ("a spaced unit", edited("0.15s", "150 ms")),
        ("10.0", edited("windup: 10,", "windup: 10.0,")),
        ("a quoted number", edited("health: 300", "health: \"300\"")),
        ("an exponent", edited("health: 300", "health: +3e2")),
        ("upper case", edited("    or:", "    OR:")),
        ("empty sections", format!("include:\nactions:\n{EXAMPLE}").into()),
        ("empty maps", format!("include: []\nactions: {{}}\n{EXAMPLE}").into()),
        ("a tab on a blank line", edited("\ntrees:", "\n\t\n\t# a note\ntrees:")),
        ("a tab after a dash", edited("- air_burst", "-\tair_burst")),
        ("a dot in an anchor", edited("slash_1: {windup", "slash_1: &base.move {windup")),
        ("a line separator in a comment", edited("\ntrees:", "\n# off:\u{2028}moves: {}\ntrees:")),
        ("comments with no space before them", edited("}\n", "}# é\n")),
        ("a tagged number", edited("health: 300", "health: !!int 300")),
        ("no last line end", EXAMPLE.trim_end().into()),
    ];
    let clean = first_fight(&from_bytes(EXAMPLE.as_bytes()));
    for (name, bytes) in variants {
        assert_eq!(first_fight(&from_bytes(&bytes)), clean, "{name}");
    }
}

#[test]
fn a_name_is_a_name() {
    for name in ["no", "on", "1", "1.50", "0x1F", "true", "1e3", "007", "突き", "coup d'épée"] {
        let project = from_bytes(EXAMPLE.replace("poke_dash", name).as_bytes());
        assert_eq!(project.tests[0].run(&project.content), Ok(()), "{name}");
        assert!(
            first_fight(&project).iter().any(|record| record.event == "hit" && record.get("move").to_string() == name),
            "{name}"
        );
    }
}

#[test]
fn an_alias_is_of_the_latest_anchor_of_its_name() {
    let text = "moves: {a: {heal: &d 3, active: 1}, b: {damage: &d 4}, c: {damage: &e 50}, d: {damage: *d}}";
    let moves = riposte::sim::frame_data(&Project::from_text(text).unwrap().content);
    assert_eq!(moves[3].damage, 4.0);
}

#[test]
fn empty_values_escaped_emoji_and_quoted_brackets_load() {
    for text in [
        "characters: {a:, b: {health: 1}}",
        r#"{"moves": {"\ud83d\udde1": {}}}"#,
        r#"moves: {m: {cues: ["swing (heavy", "fast)"]}}"#,
    ] {
        Project::from_text(text).unwrap();
    }
}

#[test]
fn an_empty_file_is_content_with_nothing_in_it() {
    for text in ["", "\n", "# nothing yet\n", "---\n", "\u{feff}"] {
        assert_eq!(from_bytes(text.as_bytes()).content.characters().count(), 0);
    }
}

#[test]
fn a_mistake_has_its_own_line_and_column_in_characters() {
    let place = |text: &str| Project::from_text(text).unwrap_err().diagnostics[0].place.to_string();
    assert_eq!(place("moves:\r\n  épée: {reach: -1}"), "text.yaml:2:17");
    assert_eq!(place("moves:\n  a: {reach: true}"), "text.yaml:2:14");
    assert_eq!(place("moves:\n  a: {next: 'b'}"), "text.yaml:2:14");
    assert_eq!(place("trees:\n  t:\n    if: health < (1 +)"), "text.yaml:3:22");
    assert_eq!(place("trees:\n  t:\n    if: >\n      health\n      < (1 +)"), "text.yaml:5:13");
    assert_eq!(place("characters:\n  c:\n    tree:\n      if: health > 3 and\n        helth < 9"), "text.yaml:5:9");
    assert_eq!(place("trees:\n  t:\n    seq:\n      - face\n      - []"), "text.yaml:5:9");
    assert_eq!(place("trees:\n  t:\n    seq:\n      - face\n      - \"fa\\x63ee\""), "text.yaml:5:10");
}

#[test]
fn includes_are_relative_load_once_and_may_lie_in_any_folder() {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        std::fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(path), text).unwrap();
    };
    write("敵 folder/main.yml", "include: [../commun/é.yaml, more/extra.yaml]");
    write("敵 folder/more/extra.yaml", "include: [../../commun/./é.yaml]");
    write("commun/é.yaml", EXAMPLE);
    let project = Project::load(folder.path().join("敵 folder/main.yml")).unwrap();
    assert_eq!((project.files().count(), first_fight(&project)), (3, first_fight(&from_bytes(EXAMPLE.as_bytes()))));
}

#[test]
fn a_file_may_replace_a_built_in_tree() {
    let project = Project::from_text(
        &EXAMPLE
            .replace("trees:\n", "trees:\n  air_burst: {params: {hurtbox: ~, then: ~}, root: {once: {emit: mine}}}\n"),
    )
    .unwrap();
    assert!(first_fight(&project).iter().any(|record| record.get("name").to_string() == "mine"));
}

#[test]
fn an_encounter_written_back_plays_the_same_fight() {
    for file in ["elite_goblin", "duellist", "counters", "wolf_pack", "warlord"] {
        let path = format!("trees/{file}.yaml");
        let project = Project::load(&path).unwrap();
        for encounter in &project.encounters {
            let renamed = riposte::scenario::Encounter { name: "a: \"copy\"".into(), ..encounter.clone() };
            let text = riposte::internal::encounters_to_yaml(&[renamed], &project.content, &path);
            let copy =
                Loader::from_fn(|name| if name == "copy.yaml" { Ok(text.clone().into()) } else { std::fs::read(name) })
                    .project("copy.yaml")
                    .unwrap();
            let (mut copied, mut original) =
                (first_fight(&copy), riposte::sim::Fight::new(&project.content, encounter, 0).unwrap().play());
            assert_eq!(copied.pop().map(|it| it.get("winner")), original.pop().map(|it| it.get("winner")));
            assert_eq!(copied, original, "{text}");
        }
    }
}
