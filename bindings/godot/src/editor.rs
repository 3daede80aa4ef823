//! The editor's side: importing, checking and exporting YAML. It is on from the moment that the addon is copied in.

use std::collections::BTreeSet;

use godot::classes::{EditorPlugin, Engine, IEditorPlugin};
use godot::prelude::*;
use riposte::Project;
use riposte::internal::{is_content, parts};
use riposte::load::{LoadError, Severity};

use crate::content;
use crate::values::{run_script, strings};

/// The key of the engine's metadata that lists the characters of the whole project.
pub const CHARACTERS: &str = "riposte_characters";

/// A file that only includes others is told by those.
fn is_ours(loaded: &Result<Project, LoadError>) -> bool {
    content::files(loaded).iter().any(|path| content::read(path).is_ok_and(|bytes| is_content(&bytes)))
}

/// Imports, checks and exports Riposte's YAML.
#[derive(GodotClass)]
#[class(init, tool, base = EditorPlugin)]
struct RiposteEditor {
    /// The part that extends classes of the editor, which calls it from its own threads.
    script: Variant,
    /// What the last check reported.
    reported: BTreeSet<String>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for RiposteEditor {
    #[func(gd_self)]
    fn enter_tree(mut this: Gd<Self>) {
        let script = run_script(include_str!("editor.gd"));
        this.bind_mut().script = script.clone();
        script.call("start", vslice![this]);
    }

    #[func(gd_self)]
    fn exit_tree(mut this: Gd<Self>) {
        let script = std::mem::take(&mut this.bind_mut().script);
        script.call("stop", &[]);
    }
}

#[godot_api]
impl RiposteEditor {
    /// Whether the file is Riposte's, and not some other tool's.
    #[func]
    fn is_content(path: String) -> bool {
        is_ours(&content::load(&path))
    }

    /// Prints each mistake of these files that is new, or that stands in a file which has just been saved.
    #[func]
    fn check(&mut self, paths: PackedStringArray, saved: PackedStringArray) {
        let loads = paths.as_slice().iter().map(GString::to_string).map(|path| (content::load(&path), path));
        let loads: Vec<_> = loads.filter(|(loaded, _)| is_ours(loaded)).collect();
        let parts = parts(loads.iter().map(|(loaded, _)| content::files(loaded)).collect());
        let old = std::mem::take(&mut self.reported);
        let wholes = loads.iter().filter(|(_, path)| !parts.contains(path));
        for mistake in wholes.flat_map(|(loaded, _)| content::mistakes(loaded)) {
            let text = mistake.to_string();
            if self.reported.insert(text.clone()) && (!old.contains(&text) || saved.contains(&mistake.place.file)) {
                match mistake.severity {
                    Severity::Error => godot::global::push_error(vslice![text]),
                    Severity::Warning => godot::global::push_warning(vslice![text]),
                }
            }
        }
        let projects = loads.iter().filter_map(|(loaded, _)| loaded.as_ref().ok());
        let characters: BTreeSet<_> = projects.flat_map(|it| it.content.characters()).collect();
        Engine::singleton().set_meta(CHARACTERS, &strings(characters).to_variant());
    }
}
