//! Finds the place that a path names, and puts a value there.

use crate::load::content::extends;
use crate::load::document::{Document, Section};
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::read::suggest::suggest;
use crate::load::yaml;
use crate::load::yaml::value::{Data, Span, Value};

/// Maps whose keys are the designer's own, so that a misspelt one would be taken for a new one.
const OPEN_MAPS: [&str; 5] = ["vars", "meters", "hurtboxes", "fighters", "params"];

/// What a path names.
#[derive(Default)]
pub struct Found {
    /// Each step below the definition, with none left out.
    pub trail: Vec<String>,
    /// The value that is there, whether written or inherited.
    pub value: Option<Value>,
}

/// `None`, with an error, if the path leads nowhere.
pub fn find(reader: &mut Reader, document: &Document, path: &str) -> Option<Found> {
    edit(reader, document, &format!("{path}=0"), false).map(|it| it.2)
}

pub fn apply(reader: &mut Reader, document: &mut Document, assignment: &str, is_scaled: bool) -> Option<()> {
    let ((section, index), edited, _) = edit(reader, document, assignment, is_scaled)?;
    document.sections[section][index].1 = edited;
    Some(())
}

/// The definition with what it inherits.
pub fn whole(section: &Section, index: usize) -> Value {
    let lineage = extends::lineage(section, section[index].0.name()).filter_map(|name| section.get_key_value(name));
    let mut family: Section = lineage.map(|(name, it)| (name.clone(), it.clone())).collect();
    extends::resolve(&mut Reader::default(), &mut family, "");
    family[0].1.clone()
}

/// Returns the indices of a section and a definition, and that definition as the assignment leaves it.
fn edit(
    reader: &mut Reader,
    document: &Document,
    assignment: &str,
    is_scaled: bool,
) -> Option<((usize, usize), Value, Found)> {
    let file = reader.add_source("--set", assignment, false);
    (reader.sources[file.file as usize].is_scaled, reader.last_override) = (is_scaled, Some((file.file, None)));
    let whole = Span { end: assignment.len() as u32, ..file };
    let Some((path, _)) = assignment.split_once('=').filter(|(_, text)| !text.trim().is_empty()) else {
        return reader.report(
            Problem::error(whole, "an override is `path=value`").help("for example, `moves.poke_dash.damage=30`"),
        );
    };
    // Parsed with the path blanked out, so that offsets into the value are offsets into the assignment.
    reader.sources[file.file as usize].text =
        format!("{:1$}{2}", "", path.len() + 1, &assignment[path.len() + 1..]).into();
    let value = yaml::parse(reader, file);
    reader.sources[file.file as usize].text = assignment.into();

    if path.contains('[') {
        let meant = path.replace('[', ".").replace(']', "");
        return reader.report(Problem::error(whole, "a path has no brackets").help(format!("write `{meant}`")));
    }
    let mut start = 0;
    let mut steps: Vec<Value> = Vec::new();
    for step in path.split('.') {
        steps.push(Value::new(Span { start, end: start + step.len() as u32, ..file }, Data::Text(step.trim().into())));
        start += step.len() as u32 + 1;
    }
    let Some((section_index, _, section)) = document.sections.get_full(steps[0].name()) else {
        let inside = document.sections.iter().find(|(_, section)| section.contains_key(steps[0].name()));
        let help = inside.map(|(section, _)| format!("did you mean `{section}.{path}`?"));
        let help = help.or_else(|| suggest(steps[0].name(), document.sections.keys().copied()));
        return reader.report(
            Problem::error(steps[0].span, format!("no section is called {}", steps[0].describe())).maybe_help(help),
        );
    };
    let Some(name) = steps.get(1) else {
        return reader.report(Problem::error(whole, "the path needs a name after its section"));
    };
    let Some(index) = section.get_index_of(name.name()) else {
        let problem =
            Problem::error(name.span, format!("nothing in `{}` is called {}", steps[0].name(), name.describe()));
        return reader.report(problem.maybe_help(suggest(name.name(), section.keys().map(String::as_str))));
    };

    // What it inherits can be overridden too, so the definition is made whole first. It keeps its `extends`, and so
    // follows other overrides of its parent in the keys that this one does not touch.
    let inherited = self::whole(section, index);
    // As a whole document, `null` parses as an empty one.
    let value = value.map(|it| if it.is_nothing() { Value::new(whole, Data::Null) } else { it });
    let mut edit = Edit { reader, value: value?, found: Found::default() };
    let edited = edit.within(&inherited, &steps[2..], name.name(), steps[0].name() == "trees", true)?;
    let own = &section[index].1;
    let edited = match steps.get(2).and_then(|step| edited.entry(step.name())).filter(|_| own.get("extends").is_some())
    {
        Some((key, value)) => with_entry(own, key, value.clone()),
        None => edited,
    };
    Some(((section_index, index), edited, edit.found))
}

fn with_entry(map: &Value, key: &Value, value: Value) -> Value {
    let mut entries = map.entries().to_vec();
    match entries.iter_mut().find(|(own, _)| own.name() == key.name()) {
        Some(entry) => entry.1 = value,
        None => entries.push((key.clone(), value)),
    }
    map.with(Data::Map(entries.into()))
}

/// Its items, or the values of its entries, each with the names that a path may call it by.
pub fn parts(value: &Value) -> impl Iterator<Item = (String, &Value)> {
    let items = value.items().iter().enumerate().map(|(index, item)| (index.to_string(), item));
    items.chain(value.entries().iter().map(|(key, value)| (key.name().to_owned(), value)))
}

fn with_part(value: &Value, index: usize, part: Value) -> Value {
    match value.entries().get(index) {
        Some((key, _)) => with_entry(value, key, part),
        None => value.with(Data::List(
            value.items().iter().enumerate().map(|(at, item)| if at == index { &part } else { item }.clone()).collect(),
        )),
    }
}

/// Every key, label and bare node below `value`, each with the steps that lead to it.
fn landmarks(value: &Value, trail: &mut Vec<String>, found: &mut Vec<(String, Vec<String>)>) {
    found.extend(value.get("label").map(|label| (label.name().to_owned(), trail.clone())));
    for (step, part) in parts(value).filter(|(step, _)| step != "label") {
        trail.push(step.clone());
        let name = if value.items().is_empty() { Some(step) } else { part.text().map(str::to_owned) };
        found.extend(name.map(|name| (name, trail.clone())));
        landmarks(part, trail, found);
        trail.pop();
    }
}

struct Edit<'a> {
    reader: &'a mut Reader,
    value: Value,
    found: Found,
}

impl Edit<'_> {
    /// `owner` is the step that led to `at`.
    fn within(&mut self, at: &Value, steps: &[Value], owner: &str, in_tree: bool, is_root: bool) -> Option<Value> {
        let Some((step, rest)) = steps.split_first() else {
            self.found.value = Some(at.clone()).filter(|it| !it.is_nothing());
            return Some(self.value.clone());
        };
        let name = step.name();
        if let Some((index, (_, part))) = parts(at).enumerate().find(|(_, (own, _))| own == name) {
            self.found.trail.push(name.into());
            let enters_tree = !in_tree && ["tree", "rules"].contains(&name);
            return Some(with_part(at, index, self.within(part, rest, name, in_tree || enters_tree, enters_tree)?));
        }
        let mut known = Vec::new();
        if in_tree {
            landmarks(at, &mut Vec::new(), &mut known);
            let trails: Vec<_> = known.iter().filter(|(own, _)| own == name).map(|(_, trail)| trail).collect();
            match trails[..] {
                [] => {}
                [trail] => {
                    let found = trail.iter().map(|name| step.with(Data::Text(name.as_str().into())));
                    return self.within(
                        at,
                        &found.chain(rest.iter().cloned()).collect::<Vec<_>>(),
                        owner,
                        true,
                        is_root,
                    );
                }
                _ => {
                    let choices: Vec<_> = trails.iter().take(6).map(|trail| trail.join(".")).collect();
                    let choices =
                        crate::load::read::suggest::list(&choices.iter().map(String::as_str).collect::<Vec<_>>(), "or");
                    let problem =
                        Problem::error(step.span, format!("`{name}` is in {} places in `{owner}`", trails.len()));
                    return self.reader.report(problem.help(format!("say which: {choices}")));
                }
            }
        }
        // A key that was left at its default is added, and then checked like any other.
        let is_map = at.is_nothing() || matches!(at.data, Data::Map(_));
        if is_map && !OPEN_MAPS.contains(&owner) && !(in_tree && (is_root || !rest.is_empty())) {
            self.found.trail.push(name.into());
            return Some(with_entry(at, step, self.within(&step.with(Data::Empty), rest, name, in_tree, false)?));
        } else if in_tree && rest.is_empty() && at.text().is_some() && (is_root || owner.parse::<usize>().is_ok()) {
            self.found.trail.push(name.into());
            let arguments = with_entry(&at.with(Data::Empty), step, self.value.clone());
            return Some(with_entry(&at.with(Data::Empty), at, arguments));
        }
        let names: Vec<_> = parts(at).map(|(name, _)| name).chain(known.into_iter().map(|(name, _)| name)).collect();
        let problem = Problem::error(step.span, format!("`{owner}` has nothing called {}", step.describe()));
        self.reader.report(problem.maybe_help(suggest(name, names.iter().map(String::as_str))))
    }
}
