//! Tells which of a project's YAML files are ours, and which of those stand alone.

use std::collections::HashSet;
use std::hash::Hash;

use super::assemble::SECTIONS;

/// Whether a file is meant as content, by its top-level keys. It need not be valid YAML, so that it can be half typed.
pub fn is_content(bytes: &[u8]) -> bool {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let keys = text.split(['\n', '\r']).filter(|line| !line.starts_with([' ', '\t', '#', '-']));
    let keys: Vec<_> =
        keys.filter_map(|line| Some(line.split_once(':')?.0.trim_matches(['{', '"', '\'', ' ']))).collect();
    let is_near =
        |key: &str| SECTIONS.iter().chain(&["include", "$schema"]).any(|it| strsim::osa_distance(it, key) <= 1);
    let has = |key| keys.contains(&key);
    // Other tools have an `include`, `actions` and `tests` too.
    let is_telling = ["moves", "trees", "characters", "encounters"].into_iter().any(has)
        || has("include") && (has("tests") || has("actions")) && keys.iter().all(|key| is_near(key));
    is_telling && 2 * keys.iter().filter(|key| is_near(key)).count() > keys.len()
}

/// The files that are parts of others, given those that each load read, with its root first.
///
/// A part may use names that only the whole defines. So if it does not load alone, its mistakes are left to the whole.
pub fn parts<File: Eq + Hash>(mut loads: Vec<Vec<File>>) -> HashSet<File> {
    let mut parts = HashSet::new();
    // In a cycle of includes every file is a part of another, so the first stands for the whole.
    loads.sort_by_key(|files| std::cmp::Reverse(files.len()));
    for mut files in loads.into_iter().map(Vec::into_iter) {
        if files.next().is_some_and(|root| !parts.contains(&root)) {
            parts.extend(files);
        }
    }
    parts
}

#[test]
fn other_tools_files_are_not_content() {
    let ours = [
        "moves:\n  cut: {",
        "\u{feff}# A note: this\r\ncharacters: {}\r\nmvoes:",
        "include: a.yaml\ntests:",
        "{\"trees\": {}}",
    ];
    let theirs = [
        "",
        "name: CI\non: push\njobs:\n  moves: 1",
        "include: a.yml\nstages: []\ntests:",
        "title: A\ncharacters: []",
        "- moves: 1",
    ];
    assert_eq!(
        (ours.map(|it| is_content(it.as_bytes())), theirs.map(|it| is_content(it.as_bytes()))),
        ([true; 4], [false; 5])
    );
}
