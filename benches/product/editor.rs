//! The language server's answers, each timed from the keystroke before it.

#[path = "../../tests/common/editor.rs"]
#[allow(dead_code)]
mod client;

use client::{Editor, end_of};
use serde_json::json;

use crate::{best, scaling, scaling_heading};

/// A folder with the roster so many times over, in which every enemy includes the one knight.
fn roster(copies: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in std::fs::read_dir("trees").unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        let names = (0..copies).map(|copy| if copy == 0 { name.clone() } else { format!("{copy}_{name}") });
        names.for_each(|name| _ = std::fs::copy(file.path(), folder.path().join(name)).unwrap());
    }
    folder
}

pub fn run() {
    scaling_heading("The language server, on the roster");
    let folders = [1, 10].map(roster);
    let mut editors = folders.each_ref().map(|it| Editor::new(it.path()));
    for (file, word) in [("sword_master.yaml", "play: dash"), ("knight.yaml", "attack: slash")] {
        let text = std::fs::read_to_string(format!("trees/{file}")).unwrap();
        let place = end_of(&text[..text.find(word).unwrap() + word.len()]);
        editors.iter_mut().for_each(|it| it.open(file, &text));
        for method in ["a mistake", "completion", "hover", "definition", "references", "rename"] {
            let time = |editor: &mut Editor| {
                let times = (0..7).map(|round| {
                    editor.diagnostics.clear();
                    editor.change(file, json!({"text": format!("{text}#{round}")}));
                    editor.wait_for(file, <[_]>::is_empty);
                    best(1, || {
                        editor.change(file, json!({"text": if method == "a mistake" { format!("{text}\nmvoes: 1") } else { text.clone() }}));
                        match method {
                            "a mistake" => _ = editor.wait_for(file, |it| !it.is_empty()),
                            _ => assert!(!editor.ask(method, file, &place, "another").unwrap().is_null()),
                        }
                    })
                });
                times.fold(f64::MAX, f64::min)
            };
            scaling(&format!("{method} in {file}"), editors.each_mut().map(time));
        }
    }
}
