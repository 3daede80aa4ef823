//! Finding and loading the files that a call names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use riposte::Project;
use riposte::load::{LoadError, Loader};
use riposte::scenario::Encounter;
use walkdir::WalkDir;

use crate::exit::{Failure, Outcome};

/// The files among `paths`, and the YAML files in and below the folders among them. Links are followed, and a file that
/// can be reached in several ways is listed once.
pub fn gather(paths: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        match path.is_dir() {
            true => files.extend(yaml_files_below(path)?),
            false => files.push(existing(path)?.to_owned()),
        }
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or(file.clone())));
    Ok(files)
}

fn yaml_files_below(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    let (mut files, mut entered) = (Vec::new(), HashSet::new());
    let is_wanted = |entry: &walkdir::DirEntry| {
        (entry.depth() == 0 || !is_hidden(entry.path()))
            && (!entry.file_type().is_dir() || entered.insert(entry.path().canonicalize().ok()))
    };
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        // A link that leads nowhere matters only if it was meant to be content. An editor's lock is such a link.
        let is_harmless = |path: &Path| is_hidden(path) || path.is_symlink() && !is_yaml(path) && !path.exists();
        match entry {
            Ok(entry) => files.extend(Some(entry.into_path()).filter(|path| is_yaml(path) && path.is_file())),
            Err(error) if error.loop_ancestor().is_some() || error.path().is_some_and(is_harmless) => {}
            Err(error) => return Err(Failure::Message(error.to_string())),
        }
    }
    if files.is_empty() {
        return Err(Failure::WrongCall(format!("there is no .yaml or .yml file in `{}`", folder.display())));
    }
    Ok(files)
}

/// A file with its outcome. Each is loaded on its own, with what it includes.
pub type Loaded = (PathBuf, Result<Project, LoadError>);

/// Loads every file, and leaves out each part of another that does not load alone.
pub fn load_all(paths: &[PathBuf]) -> Outcome<Vec<Loaded>> {
    let mut loaded: Vec<Loaded> = gather(paths)?.into_iter().map(|path| (path.clone(), Project::load(path))).collect();
    let real = |files: Vec<PathBuf>| files.iter().filter_map(|file| file.canonicalize().ok()).collect();
    let parts = riposte::internal::parts(loaded.iter().map(|(_, result)| real(read_by(result.as_ref()))).collect());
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

pub fn is_yaml(path: impl AsRef<Path>) -> bool {
    path.as_ref().extension().is_some_and(|it| it.eq_ignore_ascii_case("yaml") || it.eq_ignore_ascii_case("yml"))
}
