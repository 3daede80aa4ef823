//! The language server.

use serde_json::{Value, json};

use crate::Desk;
use crate::editor::{Editor, end_of};

const ORC: &str = "include: [knight.yaml]
moves:
  # 🪓 A slow blow.
  chop: {windup: 20, active: 2, recovery: 20, reach: 2, hitstun: 24, blockstun: 12, cost: {wind: 1}}
  hack: {extends: chop, damage: 7}
trees:
  guard:
    params: {with: null, patience: 3}
    root: {seq: [if: blocks < $patience and not angry, block: $with]}
characters:
  orc:
    hurtboxes: {shield: {}, hide: {}}
    vars: {angry: false}
    meters: {wind: {max: 5}}
    tree:
      or:
        - guard: {with: shield, patience: 2}
        - {label: 😠, seq: [set: {angry: wind < wind.max}, play: chop]}
        - counter_on_combo: {hurtbox: hide, then: {play: hack}}
    counter: {move: hack}
encounters:
  duel: {frames: 60, fighters: {player: {character: knight}, enemy: {character: orc, at: [0, 0, 1], facing: player}}}
tests:
  it stands guard:
    encounter: duel
    expect: [{event: guard_raised, who: enemy}]
";

fn begin(text: &str) -> (Desk, Editor) {
    let desk = Desk::new();
    let mut editor = Editor::new(desk.0.path());
    editor.open("an orcé.yaml", text);
    (desk, editor)
}

const FILE: &str = "an orcé.yaml";
const NAME: &str = "an%20orc%C3%A9.yaml";

/// The position one character into the last word of the first `words` in the text.
fn at(text: &str, words: &str) -> Value {
    let end = text.find(words).expect(words) + words.rfind([' ', '$', '{']).map_or(0, |it| it + 1);
    end_of(&text[..=end])
}

fn applied(text: &str, edits: &Value) -> String {
    let mut lines: Vec<Vec<u16>> = text.split('\n').map(|it| it.encode_utf16().collect()).collect();
    for edit in edits.as_array().unwrap().iter().rev() {
        let [line, start, end] = [("start", "line"), ("start", "character"), ("end", "character")]
            .map(|(a, b)| edit["range"][a][b].as_u64().unwrap() as usize);
        lines[line].splice(start..end, edit["newText"].as_str().unwrap().encode_utf16());
    }
    lines.iter().map(|it| String::from_utf16(it).unwrap()).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_mistake_shows_as_it_is_typed_and_its_quick_fix_mends_it_with_emoji_and_crlf() {
    let clean = ORC.replace('\n', "\r\n");
    let (_desk, mut editor) = begin(&clean);
    editor.wait_for(NAME, <[_]>::is_empty);
    let place = at(&clean, "play: chop");
    editor.change(FILE, json!({"range": {"start": place, "end": place}, "text": "x"}));
    let found = editor.wait_for(NAME, |it| !it.is_empty());
    assert_eq!(found[0]["message"], "no move is called `cxhop`\ndid you mean `chop`?");
    let actions = editor.ask("codeAction", FILE, &place, "").unwrap();
    assert_eq!(
        applied(&clean.replace("play: chop", "play: cxhop"), &actions[0]["edit"]["changes"][editor.uri(FILE)]),
        clean
    );
}

#[test]
fn a_byte_order_mark_in_the_editors_text_counts_as_a_column() {
    let text = "\u{feff}moves: {cut: {windp: 3}}\ncharacters: {orc: {attack: cut}}";
    let (_desk, mut editor) = begin(text);
    editor.wait_for(NAME, |it| !it.is_empty());
    let fixes = editor.ask("codeAction", FILE, &at(text, "{windp"), "").unwrap();
    assert_eq!(applied(text, &fixes[0]["edit"]["changes"][editor.uri(FILE)]), text.replace("windp", "windup"));
    let renamed = editor.ask("rename", FILE, &at(text, "attack: cut"), "zz").unwrap();
    assert_eq!(applied(text, &renamed["changes"][editor.uri(FILE)]), text.replace("cut", "zz"));
}

#[test]
fn a_rename_waits_for_a_half_typed_file_that_may_use_the_name() {
    let (_desk, mut editor) = begin(ORC);
    editor.open("more.yaml", &format!("include: [{FILE}]\nmoves: {{hew: {{extends: chop}}}}\ntrees: {{x: ["));
    let said = editor.ask("rename", FILE, &at(ORC, "play: chop"), "other").unwrap_err();
    assert!(said.contains("more.yaml") && said.contains("not valid YAML"), "{said}");
}

#[test]
fn an_unsaved_include_reaches_its_includers_and_a_part_is_left_to_its_whole() {
    let (desk, mut editor) = begin(&ORC.replace("knight.yaml", "knight.yaml, part.yaml"));
    editor.wait_for(NAME, |it| it.len() == 1);
    editor.open("part.yaml", "characters: {runt: {attack: chop, meters: {wind: {max: 1}}}}");
    editor.wait_for(NAME, <[_]>::is_empty);
    editor.wait_for("part.yaml", <[_]>::is_empty);
    editor.open("knight.yaml", &desk.read("knight.yaml").replace("knight", "squire"));
    assert!(
        editor.wait_for(NAME, |it| !it.is_empty())[0]["message"]
            .as_str()
            .unwrap()
            .contains("no character is called `knight`")
    );
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri("knight.yaml")}}));
    editor.wait_for(NAME, <[_]>::is_empty);
}

#[test]
fn completion_knows_its_place_even_when_the_file_is_not_valid() {
    let (_desk, mut editor) = begin(ORC);
    for (old, new, wanted, unwanted) in [
        ("hurtbox: hide", "hurtbox: ‸", "shield hide", "chop"),
        ("play: chop]}", "play: sl‸", "slash_1 hack", "shield"),
        ("wind < wind.max", "wind < ‸", "health wind wind.max target.angry target.punishable", "hit.damage chop"),
        ("set: {angry:", "set: {‸:", "angry speed", "distance"),
        ("- guard: {with: shield, patience: 2}", "- ‸", "seq guard air_burst use_move", "chop"),
        ("with: shield, patience: 2}", "with: shield, ‸", "patience", "with windup"),
        ("$patience", "$‸", "with patience", "health"),
        ("not angry", "not an‸", "angry angle", "shield"),
        ("damage: 7}", "damage: 7, kind: ‸}", "projectile", "true"),
        ("extends: chop, damage: 7}", "extends: ‸", "chop", "orc"),
        ("    counter: {move: hack}", "    rea‸", "reaction sight", "vars windup"),
        ("    counter: {move: hack}", "    parry:\n      ‸\n  broken: {[", "window arc", "health"),
        ("    counter: {move: hack}", "    prop:‸", "true", "chop"),
        ("who: enemy", "who: \"‸", "player enemy", "orc"),
        ("trees:", "‸\ntrees:", "actions", "moves"),
        ("A slow", "play: ‸", "", "chop"),
    ] {
        let text = ORC.replace(old, new);
        editor.change(FILE, json!({"text": text.replace('‸', "")}));
        let items = editor.ask("completion", FILE, &end_of(text.split('‸').next().unwrap()), "").unwrap();
        let labels: Vec<_> = items.as_array().into_iter().flatten().map(|it| it["label"].as_str().unwrap()).collect();
        assert!(
            wanted.split_whitespace().all(|it| labels.contains(&it))
                && !unwanted.split(' ').any(|it| labels.contains(&it)),
            "{new}: {labels:?}"
        );
    }
}

#[test]
fn hovers_hints_and_the_outline_say_what_things_are_beside_a_broken_line_too() {
    for text in [ORC.to_owned(), ORC.replace("{frames: 60,", "{frames: [60,")] {
        let (_desk, mut editor) = begin(&text);
        for (words, wanted) in [
            ("play: hack", "Startup 21, active 2, recovery 20: +3 on hit, -9 on block"),
            ("play: hack", "reach: 2\nhitstun: 24"),
            ("play: chop", "🪓 A slow blow."),
            ("      or", "tries its children from the first"),
            ("- counter_on_combo", "ripostes the blocked hit"),
            ("{windup", "Default: `0`"),
            ("if: blocks", "Contacts that I have blocked"),
        ] {
            let hover = editor.ask("hover", FILE, &at(&text, words), "").unwrap();
            assert!(hover["contents"]["value"].as_str().is_some_and(|it| it.contains(wanted)), "{words}: {hover}");
        }
        let [hints, outline] = ["inlayHint", "documentSymbol"].map(|it| editor.ask(it, FILE, &end_of(""), "").unwrap());
        assert_eq!(
            (&hints[1]["label"], &hints[1]["position"]),
            (&json!("+3 on hit, -9 on block"), &json!({"line": 4, "character": 7}))
        );
        let names: Vec<_> = outline.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
        assert_eq!(names, ["chop", "hack", "guard", "orc", "duel", "it stands guard"]);
    }
}

#[test]
fn definitions_lead_into_includes_and_into_the_built_in_trees() {
    let (_desk, mut editor) = begin(ORC);
    for (words, line) in [
        ("character: knight", "  knight:"),
        ("- counter_on_combo", "  counter_on_combo:"),
        ("{hurtbox", "    params: {hurtbox: null, hits: 3"),
    ] {
        let found = &editor.ask("definition", FILE, &at(ORC, words), "").unwrap()[0];
        let text = std::fs::read_to_string(&found["uri"].as_str().unwrap()["file://".len()..]).unwrap();
        assert!(
            text.lines().nth(found["range"]["start"]["line"].as_u64().unwrap() as usize).unwrap().starts_with(line),
            "{words}"
        );
    }
}

#[test]
fn a_rename_changes_every_use_and_no_namesake_or_is_refused() {
    let (desk, mut editor) = begin(ORC);
    for words in [
        "play: chop",
        "{with: shield",
        "not angry",
        "{wind: 1",
        "$patience",
        "- guard",
        "who: enemy",
        "character: orc",
        "encounter: duel",
    ] {
        let old = words.trim_end_matches(": 1").rsplit([' ', '$', '{']).next().unwrap();
        let changes =
            editor.ask("rename", FILE, &at(ORC, words.trim_end_matches(" 1")), "other").unwrap()["changes"].clone();
        let wanted = ORC
            .replace(old, "other")
            .replace("otherup", "windup")
            .replace("other_raised", "guard_raised")
            .replace("stands other", "stands guard");
        assert_eq!(
            (changes.as_object().unwrap().len(), applied(ORC, &changes[editor.uri(FILE)])),
            (1, wanted),
            "{words}"
        );
    }
    for (words, name, cause) in [
        ("play: chop", "roll", "already means"),
        ("play: chop", "a: b", "only letters"),
        ("- counter_on_combo", "x", "built-in"),
        ("not angry", "health", "would break"),
    ] {
        let said = editor.ask("rename", FILE, &at(ORC, words), name).unwrap_err();
        assert!(said.contains(cause), "{name}: {said}");
    }
    // The warlord and the sentinel each have a `stomp` of their own, and all the roster shares the knight.
    let warlord = desk.read("warlord.yaml");
    editor.open("warlord.yaml", &warlord);
    let uses = editor.ask("references", "warlord.yaml", &at(&warlord, "play: stomp"), "").unwrap();
    assert!(uses.as_array().unwrap().len() > 1 && !uses.to_string().contains("sentinel"));
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri(FILE)}}));
    let knight = desk.read("knight.yaml");
    for words in ["  knight", "  slash_1", "      shield"] {
        let words = if knight.contains(&format!("{words}:")) { format!("{words}:") } else { words.into() };
        let edit = editor
            .ask("rename", "knight.yaml", &at(&knight, &words), &format!("new_{}", words.trim().trim_end_matches(':')))
            .unwrap();
        assert!(edit["changes"].as_object().unwrap().len() > 2, "{words}: {edit}");
    }
}

#[test]
fn a_test_shows_its_result_at_its_line_and_an_encounter_opens_to_watch_or_fight() {
    let (desk, mut editor) = begin(ORC);
    desk.write(FILE, ORC);
    let lenses = editor.ask("codeLens", FILE, &end_of(""), "").unwrap();
    let [watch, fight, test] = [0, 1, 2].map(|it| lenses[it]["command"].clone());
    editor.request("workspace/executeCommand", test.clone()).unwrap();
    let passed = &editor.wait_for(NAME, |it| !it.is_empty())[0];
    assert_eq!((&passed["message"], &passed["range"]["start"]["line"]), (&json!("passed"), &json!(23)));
    editor.change(FILE, json!({"text": ORC.replace("guard_raised", "died")}));
    editor.request("workspace/executeCommand", test).unwrap();
    assert_eq!(
        editor.wait_for(NAME, |it| it.first().is_some_and(|it| it["severity"] == 1))[0]["range"]["start"]["line"],
        25
    );

    let page = editor.request("workspace/executeCommand", watch).unwrap();
    assert!(
        std::fs::read_to_string(&page.as_str().unwrap()["file://".len()..]).unwrap().contains("<title>Riposte</title>")
    );
    let address = editor.request("workspace/executeCommand", fight).unwrap();
    assert_eq!(editor.asked.last().unwrap().params["uri"], address);
    let host = address.as_str().unwrap().trim_start_matches("http://").trim_end_matches('/').to_owned();
    assert!(std::net::TcpStream::connect(&host).is_ok());
    drop(editor);
    assert!(std::net::TcpStream::connect(&host).is_err());
}

#[test]
fn it_says_nothing_about_other_tools_yaml() {
    let (_desk, mut editor) = begin(ORC);
    editor.open("compose.yaml", "services:\n  web: {image: [\ninclude: other.yaml\n");
    editor.change(FILE, json!({"text": "moves: 1"}));
    editor.wait_for(NAME, |it| !it.is_empty());
    for method in ["completion", "hover", "documentSymbol", "codeLens"] {
        assert_eq!(editor.ask(method, "compose.yaml", &end_of("se"), ""), Ok(Value::Null));
    }
    assert!(!editor.diagnostics.contains_key("compose.yaml"));
}

/// `RIPOSTE_EDITS` makes it longer, for `.ci/release`.
#[test]
fn no_edit_position_or_order_of_messages_ends_it_and_its_memory_stays_flat() {
    let edits: usize = std::env::var("RIPOSTE_EDITS").map_or(600, |it| it.parse().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let (mut editor, mut dice) = (Editor::new(folder.path()), fastrand::Rng::with_seed(1));
    let whole = ORC.replace("include: [knight.yaml]\n", "").replace("character: knight", "character: orc, team: a");
    let pieces = [
        "😠", "\r", "\r\n", "\n  ", ": ", "{", "]", "\"", "'", "&a ", "*a", "$", "#", "- ", "<<", "\t", "\u{feff}",
        "? ", "|", ".", "!",
    ];
    let methods = [
        "completion",
        "completion",
        "hover",
        "definition",
        "references",
        "rename",
        "prepareRename",
        "inlayHint",
        "documentSymbol",
        "codeAction",
        "codeLens",
    ];
    let megabytes = |editor: &Editor| {
        let pages = std::fs::read_to_string(format!("/proc/{}/statm", editor.server.id())).ok()?;
        pages.split(' ').nth(1)?.parse::<u64>().ok().map(|it| it / 256)
    };
    let mut early = None;
    editor.change(FILE, json!({"text": "before it is open"}));
    editor.notify("textDocument/didOpen", json!({"textDocument": 5}));
    assert!(
        editor.request("no/such", json!(null)).is_err()
            && editor.request("workspace/executeCommand", json!({"command": "riposte.test"})).is_err()
    );
    for edit in 0..edits {
        let mut place = || json!({"line": dice.u32(0..28), "character": dice.u32(0..70)});
        let (start, other) = (place(), place());
        let text = if dice.bool() { pieces[dice.usize(..pieces.len())].into() } else { format!("w{edit}") };
        match edit % 4 {
            0 => editor.open(FILE, &whole.replace("hack", &format!("hack{edit}")).replace("enemy", &format!("e{edit}"))),
            _ => editor.change(FILE, json!({"range": {"start": start, "end": if dice.u8(..9) == 0 { &other } else { &start }}, "text": text})),
        }
        _ = editor.ask(
            methods[dice.usize(..methods.len())],
            FILE,
            if dice.bool() { &start } else { &other },
            &format!("n{edit}"),
        );
        early = early.or((edit == edits / 10).then(|| megabytes(&editor)).flatten());
    }
    println!("{early:?} MB after a tenth of {edits} edits, and {:?} at the end", megabytes(&editor));
    assert!(megabytes(&editor) <= early.map(|it| it + 3));
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}
