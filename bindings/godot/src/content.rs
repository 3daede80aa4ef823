//! YAML as a resource.

use std::io;

use godot::classes::FileAccess;
use godot::prelude::*;
use riposte::Project;
use riposte::load::{Diagnostic, LoadError, Loader};

use crate::values::{from_data, from_json, from_riposte, strings, transform_of};

/// More than any file of content may have, in any encoding. The loader words the refusal.
const MOST_BYTES: u64 = 4 << 20;

pub fn read(path: &str) -> io::Result<Vec<u8>> {
    if !FileAccess::file_exists(path) {
        return Err(io::ErrorKind::NotFound.into());
    }
    let file = FileAccess::open(path, godot::classes::file_access::ModeFlags::READ);
    let mut file = file.ok_or_else(|| io::Error::other(format!("{:?}", FileAccess::get_open_error())))?;
    let length = file.get_length().min(MOST_BYTES);
    Ok(file.get_buffer(length as i64).to_vec())
}

pub fn load(path: &str) -> Result<Project, LoadError> {
    Loader::from_fn(read).project(path)
}

/// The files that a load read or looked for, the root first.
pub fn files(loaded: &Result<Project, LoadError>) -> Vec<String> {
    loaded.as_ref().map_or_else(|error| error.files.clone(), |it| it.files().map(String::from).collect())
}

pub fn mistakes(loaded: &Result<Project, LoadError>) -> &[Diagnostic] {
    loaded.as_ref().map_or_else(|error| &error.diagnostics, |it| &it.warnings)
}

/// A YAML file of moves, trees and characters, with all that it includes.
///
/// Godot imports each `.yaml` file as one of these. Each call reads the files as they are now, so keep its answer.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct RiposteContent {
    /// The path of the YAML. Set it yourself to run a file that Godot has not imported, such as a mod in `user://`.
    #[export(file = "*.yaml,*.yml")]
    pub file: GString,
    base: Base<Resource>,
}

impl RiposteContent {
    fn load(&self) -> Result<Project, LoadError> {
        load(&self.file.to_string())
    }

    fn ask<T: Default>(&self, ask: impl FnOnce(Project) -> Result<T, String>) -> T {
        let answer = self.load().map_err(|error| error.to_string()).and_then(ask);
        answer.inspect_err(|problem| godot::global::push_error(vslice![problem.as_str()])).unwrap_or_default()
    }
}

#[godot_api]
impl RiposteContent {
    /// Each error and warning, as a line that begins with its file, line and column.
    #[func]
    pub fn get_mistakes(&self) -> PackedStringArray {
        strings(mistakes(&self.load()))
    }

    /// The paths of the file and of all that it includes.
    #[func]
    fn get_files(&self) -> PackedStringArray {
        strings(files(&self.load()))
    }

    /// The names of its characters. There are none if it has an error.
    #[func]
    pub fn get_characters(&self) -> PackedStringArray {
        strings(self.load().iter().flat_map(|it| it.content.characters()))
    }

    /// A row for each hit of each move, with `move`, and `startup`, `active` and `recovery` in frames.
    #[func]
    fn get_frame_data(&self) -> Array<VarDictionary> {
        self.ask(|project| {
            let rows = riposte::sim::frame_data(&project.content).into_iter();
            Ok(rows.filter_map(|row| from_json(serde_json::to_value(row).ok()?).try_to().ok()).collect())
        })
    }

    /// The `data` of the move of that name.
    #[func]
    fn get_move_data(&self, name: String) -> Variant {
        self.ask(|it| it.content.move_data(&name).map(from_data).ok_or(riposte::Error::NoSuchMove(name).to_string()))
    }

    /// The `data` of the character of that name.
    #[func]
    fn get_character_data(&self, name: String) -> Variant {
        let data = |it: Project| it.content.character_data(&name).map(from_data);
        self.ask(|it| data(it).ok_or(riposte::Error::NoSuchCharacter(name.clone()).to_string()))
    }

    /// An encounter, for building a level from it.
    ///
    /// Its `fighters` each have `name`, `character`, `team` and `transform`. Its `pillars` each have `position` and
    /// `radius`. If it has walls, it has a `size` or a `radius`.
    #[func]
    fn get_encounter(&self, name: String) -> VarDictionary {
        self.ask(|project| {
            let encounter = project.encounter(Some(&name)).map_err(|error| error.to_string())?;
            let fighters = encounter.fighters.iter().map(|it| {
                vdict! {
                    "name" => it.name.as_str(),
                    "character" => it.def.character.as_str(),
                    "team" => it.def.team.unwrap_or_default().as_str(),
                    "transform" => transform_of((it.def.at, it.def.facing), Vector3::ONE),
                }
            });
            let pillars = encounter.arena.pillars.iter();
            let pillars = pillars.map(|it| vdict! { "position" => from_riposte(it.at), "radius" => it.radius });
            let (fighters, pillars): (Array<VarDictionary>, Array<VarDictionary>) =
                (fighters.collect(), pillars.collect());
            let mut answer = vdict! { "fighters" => &fighters, "pillars" => &pillars };
            match encounter.arena.walls {
                Some(riposte::Walls::Size([x, z])) => answer.set("size", Vector2::new(x, z)),
                Some(riposte::Walls::Radius(radius)) => answer.set("radius", radius),
                None => {}
            }
            Ok(answer)
        })
    }
}
