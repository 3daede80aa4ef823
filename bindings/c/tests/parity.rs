//! The C library has all that a game can call from Rust, and nothing else.

use std::collections::BTreeSet;
use std::path::Path;

/// Where the two names differ. By default `World::step` is `riposte_world_step`, and `FighterView::wish` is a field of
/// `RiposteFighter`.
const PAIRS: &[(&str, &[&str])] = &[
    ("World::contacts_mut", &["riposte_world_contacts"]),
    ("World::resolve", &["riposte_world_resolve", "riposte_world_refusals"]),
    ("World::snapshot", &["riposte_snapshot_new"]),
    ("World::snapshot_into", &["riposte_world_save"]),
    ("World::now", &["riposte_world_frame"]),
    ("Snapshot::to_bytes", &["riposte_snapshot_bytes"]),
    ("FighterView::id", &[".who"]),
    ("FighterView::control", &[".is_player", ".is_puppet"]),
    ("FighterView::goal", &[".goal", ".has_goal"]),
    ("FighterView::current_move", &[".move_name", ".move_time", ".phase", ".can_strike"]),
    ("FighterView::blended", &["riposte_world_blended"]),
    ("FighterView::var", &["riposte_world_var"]),
    ("FighterView::meters", &["riposte_world_meters"]),
    ("FighterView::actions", &["riposte_world_actions"]),
    // A C caller keeps its own handle.
    ("World::content", &[]),
];

/// What Rust has in another form: free functions, the loader, constructors, `Drop` and `Display`.
const ELSEWHERE: &str = "riposte_content_frame_data riposte_content_load riposte_diagnostics_items riposte_fighter_def \
    riposte_content_free riposte_diagnostics_free riposte_snapshot_free riposte_world_free riposte_last_error riposte_text_is \
    riposte_version .size .reserved";

fn items(folder: &Path) -> Vec<syn::Item> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let parse = |path: &Path| syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap().items;
    paths
        .flat_map(|path| {
            if path.is_dir() {
                items(&path)
            } else if path.extension().unwrap() == "rs" {
                parse(&path)
            } else {
                Vec::new()
            }
        })
        .collect()
}

#[test]
fn a_call_that_is_added_to_one_is_added_to_the_other() {
    let mut wanted: BTreeSet<_> = ELSEWHERE.split_whitespace().map(String::from).collect();
    for item in items("../../src".as_ref()) {
        let syn::Item::Impl(syn::ItemImpl { self_ty, items, .. }) = item else { continue };
        let syn::Type::Path(owner) = *self_ty else { continue };
        let owner = owner.path.segments.last().unwrap().ident.to_string();
        for item in items.into_iter().filter(|_| ["World", "Content", "Snapshot", "FighterView"].contains(&&*owner)) {
            let syn::ImplItem::Fn(syn::ImplItemFn { vis: syn::Visibility::Public(_), sig, .. }) = item else {
                continue;
            };
            match PAIRS.iter().find(|(rust, _)| *rust == format!("{owner}::{}", sig.ident)) {
                Some((_, names)) => wanted.extend(names.iter().map(|it| it.to_string())),
                None if owner == "FighterView" => _ = wanted.insert(format!(".{}", sig.ident)),
                None => _ = wanted.insert(format!("riposte_{}_{}", owner.to_lowercase(), sig.ident)),
            }
        }
    }
    let mut found = BTreeSet::new();
    for item in items("src".as_ref()) {
        match item {
            syn::Item::Fn(it) if it.sig.abi.is_some() => _ = found.insert(it.sig.ident.to_string()),
            syn::Item::Struct(it) if it.ident == "RiposteFighter" => {
                found.extend(it.fields.iter().map(|it| format!(".{}", it.ident.as_ref().unwrap())))
            }
            _ => {}
        }
    }
    assert_eq!(wanted.symmetric_difference(&found).collect::<Vec<_>>(), [""; 0]);
}
