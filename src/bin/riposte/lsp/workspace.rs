//! The open texts, the files of content in the editor's folders, and the latest analysis of each.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use lsp_types::Uri;
use riposte::internal::{Analysis, Buffers, analyse, is_content, parts};
use walkdir::WalkDir;

use super::text::uri_of;
use crate::files::is_yaml;

/// The most files and folders that are looked at in a search for content.
const MOST_ENTRIES: usize = 200_000;
/// More than any file of content may have, in any encoding.
const MOST_BYTES: u64 = 2 << 20;

/// What tells that a file has not changed.
#[derive(PartialEq)]
enum Stamp {
    Open(Arc<str>),
    OnDisk(Option<(SystemTime, u64)>),
}

/// An analysis, with the stamp of each of its `files`.
type Stamped = (Arc<Analysis>, Vec<Stamp>);

#[derive(Default)]
pub struct Workspace {
    pub folders: Vec<String>,
    pub buffers: Buffers,
    /// As the editor wrote them, for its open files.
    pub uris: HashMap<String, Uri>,
    /// The files of content, each with its analysis once it has had one.
    roots: BTreeMap<String, Option<Stamped>>,
    /// Those that have loaded alone at some time.
    has_loaded: HashSet<String>,
}

pub fn on_every_core<T: Sync, Out: Send>(all: &[T], work: impl Fn(&T) -> Out + Sync) -> Vec<Out> {
    let share = all.len().div_ceil(std::thread::available_parallelism().map_or(1, usize::from)).max(1);
    std::thread::scope(|scope| {
        let workers: Vec<_> =
            all.chunks(share).map(|chunk| scope.spawn(|| chunk.iter().map(&work).collect::<Vec<_>>())).collect();
        workers.into_iter().flat_map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    })
}

impl Workspace {
    pub fn uri(&self, path: &str) -> Option<Uri> {
        self.uris.get(path).cloned().or_else(|| uri_of(path))
    }

    fn stamp(&self, path: &str) -> Stamp {
        let on_disk = || std::fs::metadata(path).ok().and_then(|it| Some((it.modified().ok()?, it.len())));
        self.buffers.get(path).map_or_else(|| Stamp::OnDisk(on_disk()), |text| Stamp::Open(text.clone()))
    }

    /// Notes whether the file is content now. One that only includes others is told by those.
    pub fn look_at(&mut self, path: &str) {
        let on_disk = || {
            std::fs::metadata(path)
                .ok()
                .filter(|it| it.is_file() && it.len() <= MOST_BYTES)
                .and_then(|_| std::fs::read(path).ok())
        };
        let bytes = self.buffers.get(path).map(|it| it.as_bytes().to_vec()).or_else(on_disk).unwrap_or_default();
        let includes_content = || {
            bytes.windows(8).any(|it| it == b"include:") && {
                let texts = analyse(path, &self.buffers).texts;
                texts.iter().any(|(path, text)| path.is_some() && is_content(text.as_bytes()))
            }
        };
        if is_yaml(path) && (is_content(&bytes) || includes_content()) {
            self.roots.entry(path.into()).or_default();
        } else {
            self.roots.remove(path);
            self.has_loaded.remove(path);
        }
    }

    /// Searches the folders for content. With no folder, it looks beside the open files.
    pub fn search(&mut self) {
        let is_wanted = |it: &walkdir::DirEntry| {
            let name = it.file_name().to_string_lossy();
            it.depth() == 0
                || !name.starts_with('.')
                    && name != "node_modules"
                    && !(it.file_type().is_dir() && it.path().join("CACHEDIR.TAG").exists())
        };
        let beside =
            self.buffers.keys().filter(|it| self.roots.contains_key(*it)).filter_map(|it| Path::new(it).parent());
        let walks = self.folders.iter().map(WalkDir::new).chain(beside.map(|it| WalkDir::new(it).max_depth(1)));
        let entries = walks.flat_map(|it| it.into_iter().filter_entry(is_wanted)).take(MOST_ENTRIES).flatten();
        let found = entries
            .filter_map(|it| Some(it.path().to_str()?.replace(std::path::MAIN_SEPARATOR, "/")))
            .filter(|it| is_yaml(it));
        let all: HashSet<_> = found.chain(self.roots.keys().cloned()).collect();
        all.iter().for_each(|path| self.look_at(path));
    }

    fn is_fresh(&self, root: &str) -> bool {
        let stamped = self.roots.get(root).and_then(Option::as_ref);
        stamped.is_some_and(|(analysis, stamps)| {
            analysis.files.iter().zip(stamps).all(|(path, stamp)| self.stamp(path) == *stamp)
        })
    }

    /// The files of content whose analyses are out of date.
    pub fn stale(&self) -> Vec<String> {
        self.roots.keys().filter(|root| !self.is_fresh(root)).cloned().collect()
    }

    fn keep(&mut self, root: &str, analysis: Analysis) {
        self.has_loaded.extend(analysis.loads.then(|| root.into()));
        let stamps = analysis.files.iter().map(|it| self.stamp(it)).collect();
        self.roots.insert(root.into(), Some((Arc::new(analysis), stamps)));
    }

    /// `None` unless the file is content.
    pub fn analysis(&mut self, root: &str) -> Option<Arc<Analysis>> {
        if self.roots.contains_key(root) && !self.is_fresh(root) {
            self.keep(root, analyse(root, &self.buffers));
        }
        self.roots.get(root)?.as_ref().map(|it| it.0.clone())
    }

    /// The latest analyses, which may be out of date, each with its root.
    pub fn latest(&self) -> impl Iterator<Item = (&String, &Arc<Analysis>)> {
        self.roots.iter().filter_map(|(root, it)| Some((root, &it.as_ref()?.0)))
    }

    /// Brings them all up to date, on every core.
    pub fn refresh(&mut self) {
        let stale = self.stale();
        let done = on_every_core(&stale, |root| analyse(root, &self.buffers));
        stale.iter().zip(done).for_each(|(root, analysis)| self.keep(root, analysis));
    }

    /// The files that others include.
    pub fn parts(&self) -> HashSet<String> {
        parts(self.latest().map(|it| it.1.files.clone()).collect())
    }

    /// The root under which to read the file: one that includes it, since it may use names that only that one defines, or itself.
    pub fn root_for(&mut self, path: &str) -> Option<String> {
        if self.analysis(path).is_some_and(|it| it.loads) {
            return Some(path.into());
        }
        self.whole_of(path)
    }

    /// The same with no new analysis, for a file that is being typed. One that has never loaded alone goes with its whole.
    pub fn likely_root(&self, path: &str) -> Option<String> {
        if self.has_loaded.contains(path) { Some(path.into()) } else { self.whole_of(path) }
    }

    fn whole_of(&self, path: &str) -> Option<String> {
        let parts = self.parts();
        let whole = self.latest().find(|(root, it)| !parts.contains(*root) && it.files.iter().any(|file| file == path));
        whole.map(|it| it.0.clone()).or(self.roots.contains_key(path).then(|| path.into()))
    }

    /// The analysis that speaks for the file, and the file's index in its `texts`.
    pub fn about(&mut self, path: &str) -> Option<(Arc<Analysis>, usize)> {
        let analysis = self.root_for(path).and_then(|root| self.analysis(&root))?;
        let file = analysis.texts.iter().position(|it| it.0.as_deref() == Some(path))?;
        Some((analysis, file))
    }
}
