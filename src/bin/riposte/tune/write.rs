//! `--write`: puts values into the files, and changes no other byte.

use std::path::Path;

use indexmap::IndexMap;
use riposte::Project;
use riposte::internal::{Quantity, Splice};
use riposte::load::Loader;

use super::space::{Values, overrides};
use crate::exit::{Failure, Outcome};
use crate::files;
use crate::output::{Output, Outputs};

/// By file: its new bytes.
#[derive(Default)]
pub struct Edits(IndexMap<String, Vec<u8>>);

fn spliced(bytes: &[u8], splice: &Splice, value: &str) -> Vec<u8> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((encoding_rs::UTF_8, 0));
    let mut text = encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned();
    text.replace_range(splice.range.clone(), &format!("{}{value}{}", splice.around[0], splice.around[1]));
    let body = match encoding.name() {
        "UTF-16LE" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "UTF-16BE" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    };
    [&bytes[..mark], &body].concat()
}

/// All that a value can change.
fn meaning(project: &Project) -> (u64, Vec<u64>) {
    (project.content.fingerprint(), project.encounters.iter().map(|it| it.fingerprint(&project.content)).collect())
}

impl Edits {
    fn read(&self, path: &str) -> std::io::Result<Vec<u8>> {
        self.0.get(path).cloned().map_or_else(|| std::fs::read(path), Ok)
    }

    fn loader(&self) -> Loader<'_> {
        Loader::from_fn(|path| self.read(path))
    }

    /// The edits after which the files mean what they now do with those values as overrides.
    pub fn plan(file: &Path, values: &Values) -> Outcome<Edits> {
        let cannot = |path: &str, why: &str| Failure::WrongCall(format!("`--write` cannot write `{path}`: {why}"));
        let mut edits = Edits::default();
        // What is written comes first, so that a value which inherits the right number is left to do so.
        for may_add in [false, true, true] {
            for (path, value) in values {
                let Some(setting) = edits.loader().settings(file, path)?.pop() else { continue };
                let size = |text: &str| Quantity::parse(text).map(Quantity::size);
                let is_written = setting.splice.as_ref().is_ok_and(|it| !it.range.is_empty());
                if setting.text.as_deref().and_then(size) != size(value) && (is_written || may_add) {
                    let splice = setting.splice.map_err(|why| cannot(path, &why))?;
                    let bytes = spliced(&edits.read(&splice.file)?, &splice, value);
                    edits.0.insert(splice.file, bytes);
                }
            }
        }
        let wanted = files::loader(&overrides(&[], values)).project(file)?;
        if edits.loader().project(file).is_ok_and(|it| meaning(&it) == meaning(&wanted)) {
            return Ok(edits);
        }
        let why = "an edit would change more than that, as when an anchor shares the value or `<<` brings it; write it out by hand first";
        Err(cannot(&values.keys().cloned().collect::<Vec<_>>().join("`, `"), why))
    }

    /// Checks that every file can be replaced.
    pub fn claim(&self) -> Outcome<Vec<Output>> {
        self.0.keys().map(|path| Outputs::claim_to_edit(path.as_ref())).collect()
    }

    /// Returns the paths.
    pub fn write(&self) -> Outcome<Vec<String>> {
        self.claim()?.iter().zip(self.0.values()).try_for_each(|(file, bytes)| file.write(bytes))?;
        Ok(self.0.keys().cloned().collect())
    }
}
