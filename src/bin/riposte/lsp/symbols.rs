//! Follows a name across files: its definitions, its uses, and renaming it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use riposte::internal::{Analysis, Link, Scope, load_buffers};
use riposte::load::{Diagnostic, Severity};

use super::workspace::Workspace;

/// A file, and an offset in it. The built-in trees have no path.
type Spot = (Option<String>, usize);

pub struct Occurrence {
    pub text: Arc<str>,
    pub bytes: Range<usize>,
    pub is_definition: bool,
}

/// Every place where one thing is named.
pub type Occurrences = BTreeMap<Spot, Occurrence>;

pub fn link_at(analysis: &Analysis, file: usize, offset: usize) -> Option<&Link> {
    let is_defined = |link: &&Link| {
        analysis.links.iter().any(|it| it.is_definition && (it.sort, &it.name) == (link.sort, &link.name))
    };
    analysis
        .links
        .iter()
        .filter(|it| it.at.file == file && (it.at.bytes.start..=it.at.bytes.end).contains(&offset))
        .find(is_defined)
}

/// The occurrences that mean the same as the one at `start`, in any of the analyses.
///
/// A tree that two characters run makes their hurtboxes of one name the same thing, and so does a file that two others include.
pub fn occurrences<'a>(analyses: impl Iterator<Item = &'a Analysis>, start: Spot, link: &Link) -> Occurrences {
    // Each group is the occurrences of one scope of one analysis.
    let (mut groups, mut groups_at) = (Vec::<Vec<(&Analysis, &Link)>>::new(), HashMap::<Spot, Vec<usize>>::new());
    let spot = |analysis: &Analysis, it: &Link| (analysis.texts[it.at.file].0.clone(), it.at.bytes.start);
    for analysis in analyses {
        let same: Vec<_> = analysis.links.iter().filter(|it| (it.sort, &it.name) == (link.sort, &link.name)).collect();
        let owned: HashSet<_> = same.iter().filter(|it| matches!(it.scope, Scope::Of(_))).map(|it| &it.at).collect();
        let is_shared = same.iter().any(|it| it.scope == Scope::Everyone);
        let mut scopes = HashMap::<Option<&Scope>, Vec<_>>::new();
        let owners: HashSet<_> = same.iter().filter(|it| it.is_definition).map(|it| &it.scope).collect();
        for it in same.iter().filter(|it| it.scope != Scope::Unknown || !owned.contains(&it.at)) {
            // One whose owner is not known can mean only the one that there is.
            let scope = if it.scope == Scope::Unknown && owners.len() == 1 {
                owners.iter().next().copied()
            } else {
                Some(&it.scope)
            };
            scopes.entry(scope.filter(|_| !is_shared)).or_default().push((analysis, *it));
        }
        for group in scopes.into_values() {
            group.iter().for_each(|(analysis, it)| groups_at.entry(spot(analysis, it)).or_default().push(groups.len()));
            groups.push(group);
        }
    }
    let (mut found, mut next) = (Occurrences::new(), groups_at.remove(&start).unwrap_or_default());
    while let Some(group) = next.pop() {
        for (analysis, it) in std::mem::take(&mut groups[group]) {
            let spot = spot(analysis, it);
            // Every file has the built-in trees, so a use inside them joins nothing.
            next.extend(groups_at.remove(&spot).filter(|_| spot.0.is_some() || it.is_definition).unwrap_or_default());
            let new = || Occurrence {
                text: analysis.texts[it.at.file].1.clone(),
                bytes: it.at.bytes.clone(),
                is_definition: false,
            };
            found.entry(spot).or_insert_with(new).is_definition |= it.is_definition;
        }
    }
    found
}

/// Refuses a new name unless every file that loads now would still load, with nothing else changed in meaning.
pub fn check_rename(workspace: &Workspace, link: &Link, found: &Occurrences, name: &str) -> Result<(), String> {
    let is_plain = |c: char| c.is_alphanumeric() || c == '_' || link.sort == "test" && " ,'.-".contains(c);
    // The includes of a file that is not YAML may not have been read, so any that has the word may use the name.
    let may_use_it = |it: &Analysis| it.texts.iter().any(|(path, text)| path.is_some() && text.contains(&link.name));
    if let Some((root, _)) = workspace.latest().find(|it| !it.1.is_whole && may_use_it(it.1)) {
        return Err(format!(
            "{root} or one of its includes is missing or not valid YAML yet, so not every use can be found"
        ));
    } else if ["null", "true", "false"].contains(&&*name.to_lowercase()) {
        return Err(format!("`{name}` is a word of YAML's own"));
    } else if !name.chars().all(is_plain) || !name.starts_with(char::is_alphabetic) {
        return Err("a name starts with a letter, and has only letters, digits and `_`".into());
    } else if found.keys().any(|it| it.0.is_none()) {
        return Err(format!("the built-in trees name `{}`, and they cannot be edited", link.name));
    }
    let mut buffers = workspace.buffers.clone();
    let mut edited = HashMap::new();
    for ((path, _), it) in found.iter().rev() {
        edited
            .entry(path.clone().unwrap_or_default())
            .or_insert_with(|| it.text.to_string())
            .replace_range(it.bytes.clone(), name);
    }
    let touched: Vec<_> =
        workspace.latest().filter(|it| it.1.files.iter().any(|file| edited.contains_key(file))).collect();
    buffers.extend(edited.into_iter().map(|(path, text)| (path, text.into())));
    let (parts, errors) =
        (workspace.parts(), |all: &[Diagnostic]| all.iter().filter(|it| it.severity == Severity::Error).count());
    let check = |&(root, before): &(&String, &Arc<Analysis>)| {
        // A new name can also capture the uses of another that it hides, such as a sense or a built-in tree.
        let is_taken = before
            .links
            .iter()
            .any(|it| it.name == name && it.sort == link.sort && it.scope == Scope::GLOBAL && !it.is_definition)
            || link.sort == "var"
                && before
                    .docs
                    .iter()
                    .any(|it| before.texts[it.0.file].1.get(it.0.bytes.clone()) == Some(name) && it.2.is_none());
        if is_taken {
            return Err(format!("`{name}` already means something in {root}"));
        }
        // A plain load is enough here, and quicker than an analysis.
        let after = load_buffers(root, &buffers).map_or_else(|it| it.diagnostics, |it| it.test_errors);
        let is_new = |it: &&Diagnostic| {
            it.severity == Severity::Error && before.diagnostics.iter().all(|old| old.message != it.message)
        };
        match after.iter().find(is_new).filter(|_| errors(&after) > errors(&before.diagnostics)) {
            Some(error) => Err(format!("that would break {}: {}", error.place, error.message)),
            None => Ok(()),
        }
    };
    let wholes: Vec<_> = touched.into_iter().filter(|it| !parts.contains(it.0)).collect();
    super::workspace::on_every_core(&wholes, check).into_iter().collect()
}
