//! Finding, loading and writing the files that a call names.

use std::io::Write;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use riposte::Project;
use riposte::load::{LoadError, Loader};
use riposte::scenario::Encounter;
use walkdir::WalkDir;

use crate::exit::{Failure, Outcome};

/// The files among `paths`, and the YAML files in and below the folders among them.
pub fn gather(paths: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(existing(path)?.to_owned());
            continue;
        }
        let before = files.len();
        let is_visible =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible) {
            let path = entry.map_err(|error| Failure::Message(error.to_string()))?.into_path();
            let is_yaml =
                path.extension().is_some_and(|it| it.eq_ignore_ascii_case("yaml") || it.eq_ignore_ascii_case("yml"));
            files.extend((is_yaml && path.is_file()).then_some(path));
        }
        if files.len() == before {
            return Err(Failure::WrongCall(format!("there is no .yaml or .yml file in `{}`", path.display())));
        }
    }
    Ok(files)
}

/// A file with its outcome. Each is loaded on its own, with what it includes.
pub type Loaded = (PathBuf, Result<Project, LoadError>);

/// Loads every file. One that another includes is a part of that other, and may use names that only the whole defines;
/// so if it does not load alone, it is left to the whole.
pub fn load_all(paths: &[PathBuf]) -> Outcome<Vec<Loaded>> {
    let mut loaded: Vec<Loaded> = gather(paths)?.into_iter().map(|path| (path.clone(), Project::load(path))).collect();
    let mut parts = std::collections::HashSet::new();
    let mut wholes: Vec<_> = loaded.iter().map(|(_, result)| read_by(result.as_ref())).collect();
    // In a cycle of includes every file is a part of another, so the first stands for the whole.
    wholes.sort_by_key(|files| std::cmp::Reverse(files.len()));
    for files in wholes {
        let mut real = files.iter().filter_map(|file| file.canonicalize().ok());
        if real.next().is_some_and(|root| !parts.contains(&root)) {
            parts.extend(real);
        }
    }
    loaded.retain(|(path, result)| result.is_ok() || !path.canonicalize().is_ok_and(|real| parts.contains(&real)));
    Ok(loaded)
}

/// The files that a load read or looked for, the root first.
pub fn read_by(result: Result<&Project, &LoadError>) -> Vec<PathBuf> {
    match result {
        Ok(project) => project.files().map(PathBuf::from).collect(),
        Err(error) => error.files.iter().map(PathBuf::from).collect(),
    }
}

pub fn existing(path: &Path) -> Outcome<&Path> {
    let with_extension = path.with_added_extension("yaml");
    Err(Failure::WrongCall(match path {
        _ if path.is_dir() => format!("`{}` is a folder; name one file in it", path.display()),
        _ if path.exists() => return Ok(path),
        _ if with_extension.is_file() => {
            format!("there is no file `{}`; did you mean `{}`?", path.display(), with_extension.display())
        }
        _ => format!("there is no file `{}`", path.display()),
    }))
}

pub fn loader(overrides: &[String]) -> Loader<'static> {
    overrides.iter().fold(Loader::from_disk(), |loader, assignment| loader.set(assignment))
}

/// Loads one file, and shows its warnings.
pub fn load(path: &Path, overrides: &[String]) -> Outcome<Project> {
    let project = loader(overrides).project(existing(path)?)?;
    crate::diagnostics::show(&project.warnings);
    Ok(project)
}

/// Refuses an output that would replace one of the project's own files.
pub fn check_output(path: &Path, inputs: &[PathBuf]) -> Outcome {
    let real = path.canonicalize().ok();
    if real.is_some() && inputs.iter().any(|file| file.canonicalize().ok() == real) {
        return Err(Failure::WrongCall(format!(
            "`{}` is part of the content; name another file to write",
            path.display()
        )));
    }
    Ok(())
}

/// Writes the whole file or, if anything goes wrong, leaves what was there.
pub fn write(path: &Path, bytes: &[u8], inputs: &[PathBuf]) -> Outcome {
    check_output(path, inputs)?;
    // A link is followed, and a pipe or a device is written to: replacing either would destroy it.
    let real = path.canonicalize().unwrap_or(path.into());
    let written = match real.metadata() {
        Ok(existing) if !existing.is_file() => std::fs::write(path, bytes),
        _ => AtomicWriteFile::open(real).and_then(|mut file| file.write_all(bytes).and_then(|()| file.commit())),
    };
    written.map_err(|error| Failure::Message(format!("cannot write `{}`: {error}", path.display())))
}

/// How a file written at `out`, or in the working folder, includes `file`.
pub fn include_path(file: &Path, out: Option<&Path>) -> String {
    let folder = out.and_then(Path::parent).filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let relative = file
        .canonicalize()
        .ok()
        .zip(folder.canonicalize().ok())
        .and_then(|(file, folder)| pathdiff::diff_paths(file, folder));
    relative.as_deref().unwrap_or(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The encounter, with a number after its name if the project has one of that name already.
pub fn under_a_free_name(encounter: &Encounter, project: &Project) -> Encounter {
    let mut names =
        std::iter::once(encounter.name.to_string()).chain((2..).map(|number| format!("{}_{number}", encounter.name)));
    let name = names.find(|name| project.encounter(Some(name)).is_err()).unwrap_or_default();
    Encounter { name: name.as_str().into(), ..encounter.clone() }
}
