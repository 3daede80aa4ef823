//! Where text comes from: the disk, a game's asset pack, or a replay.

use std::collections::HashMap;
use std::fs::File;
use std::io::{
    Read, {self},
};
use std::path::{Component, Path, PathBuf};

use crate::world::Sources;

use super::limits;

pub trait Files {
    /// The one name of the file that `from` means by `path`.
    fn find(&mut self, from: &str, path: &str) -> String;

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>>;
}

/// An include written on Windows works everywhere.
fn beside(from: &str, path: &str) -> PathBuf {
    if from.is_empty() { path.into() } else { Path::new(from).with_file_name(path.replace('\\', "/")) }
}

/// Without `.` and, where it can be helped, without `..`.
pub fn simplified(path: &Path) -> String {
    let mut simple = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if part != Component::ParentDir || simple.file_name().is_none() || !simple.pop() {
            simple.push(part);
        }
    }
    let name = simple.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if name.is_empty() { ".".into() } else { name }
}

#[derive(Default)]
pub struct Disk {
    /// The name under which each real file was first reached.
    names: HashMap<PathBuf, String>,
}

impl Files for Disk {
    fn find(&mut self, from: &str, path: &str) -> String {
        let joined = beside(from, path);
        let simple = simplified(&joined);
        let Ok(real) = joined.canonicalize() else { return simple };
        // Through a link, `..` leads somewhere else than it seems to.
        let is_same = Path::new(&simple).canonicalize().is_ok_and(|other| other == real);
        let name = if is_same { simple } else { real.to_string_lossy().into_owned() };
        self.names.entry(real).or_insert(name).clone()
    }

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        // Enough to tell that a file is too long, even in UTF-16.
        let mut bytes = Vec::new();
        File::open(name)?.take(2 * limits::FILE_BYTES as u64 + 4).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// The disk, with the texts that an editor has open in place of their files.
pub struct Overlay<F>(pub Disk, pub F);

impl<F: FnMut(&str, &mut dyn FnMut() -> io::Result<Vec<u8>>) -> io::Result<Vec<u8>>> Files for Overlay<F> {
    fn find(&mut self, from: &str, path: &str) -> String {
        self.0.find(from, path)
    }

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        (self.1)(name, &mut || self.0.read(name))
    }
}

/// The game's own function from a path to bytes.
pub struct Pack<F> {
    read: F,
    /// As it was given.
    root: String,
}

impl<F> Pack<F> {
    pub fn new(read: F) -> Pack<F> {
        Pack { read, root: String::new() }
    }
}

/// Splits off a start such as `res://`, which is no folder.
fn split_scheme(path: &str) -> (&str, &str) {
    path.split_at(path.find("://").map_or(0, |at| at + "://".len()))
}

impl<F: FnMut(&str) -> io::Result<Vec<u8>>> Files for Pack<F> {
    fn find(&mut self, from: &str, path: &str) -> String {
        if from.is_empty() {
            self.root = path.into();
        }
        let join = |from: &str, path: &str| match (split_scheme(from), split_scheme(path)) {
            ((scheme, from), ("", path)) => scheme.to_owned() + &simplified(&beside(from, path)),
            (_, (scheme, path)) => scheme.to_owned() + &simplified(path.as_ref()),
        };
        let name = join(from, path);
        if name == join("", &self.root) { self.root.clone() } else { name }
    }

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        (self.read)(name)
    }
}

impl Files for &Sources {
    fn find(&mut self, from: &str, path: &str) -> String {
        self.links.iter().find(|link| link.0 == from && link.1 == path).map_or(path, |link| &link.2).into()
    }

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let found = self.texts.iter().find(|(stored, _)| stored == name);
        found.map(|(_, text)| text.clone().into_bytes()).ok_or(io::ErrorKind::NotFound.into())
    }
}
