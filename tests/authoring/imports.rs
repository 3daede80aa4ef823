//! Imports run one way: no two source files import each other, however many others lie between.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::Visit;

/// A module or an item, from the root of its crate.
type Route = Vec<String>;

#[derive(Default)]
struct Module {
    /// Each name that it re-exports, with the path that it gives for it. A re-export is no use of the item.
    exports: BTreeMap<String, Route>,
    used: Vec<Route>,
}

fn flatten(tree: &syn::UseTree, mut route: Route, found: &mut Vec<Route>) {
    match tree {
        syn::UseTree::Path(path) => flatten(&path.tree, [route, vec![path.ident.to_string()]].concat(), found),
        syn::UseTree::Group(group) => group.items.iter().for_each(|tree| flatten(tree, route.clone(), found)),
        syn::UseTree::Name(syn::UseName { ident }) | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
            route.extend(Some(ident.to_string()).filter(|name| name != "self"));
            found.push(route);
        }
        syn::UseTree::Glob(_) => found.push(route),
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let mut routes = Vec::new();
        flatten(&item.tree, Vec::new(), &mut routes);
        match item.vis {
            syn::Visibility::Inherited => self.used.extend(routes),
            _ => self.exports.extend(routes.into_iter().map(|route| (route[route.len() - 1].clone(), route))),
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.used.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }
}

fn read(folder: &Path, route: &Route, modules: &mut BTreeMap<Route, Module>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let is_root = ["mod", "lib", "main"].contains(&name);
        let route = [route.clone(), if is_root { vec![] } else { vec![name.to_owned()] }].concat();
        if path.is_dir() && name != "bin" {
            read(&path, &route, modules);
        } else if path.extension().is_some_and(|it| it == "rs") {
            let file = syn::parse_file(&std::fs::read_to_string(&path).unwrap()).unwrap();
            modules.entry(route).or_default().visit_file(&file);
        }
    }
}

/// The module that defines what `route` means in the module `from`.
fn definer(modules: &BTreeMap<Route, Module>, from: &Route, route: &[String]) -> Route {
    let mut at = from.clone();
    for (index, step) in route.iter().enumerate() {
        let child = [at.clone(), vec![step.clone()]].concat();
        match step.as_str() {
            "crate" => at.clear(),
            "super" => _ = at.pop(),
            "self" => {}
            _ if modules.contains_key(&child) => at = child,
            _ if index == 0 => break,
            _ => return modules[&at].exports.get(step).map_or(at.clone(), |route| definer(modules, &at, route)),
        }
    }
    at
}

/// The imports that lie on a circle.
fn circular_imports(root: &str) -> Vec<String> {
    let mut modules = BTreeMap::new();
    read(root.as_ref(), &Vec::new(), &mut modules);
    let imports_of = |from: &Route| {
        let definers = modules[from].used.iter().map(|route| definer(&modules, from, route));
        definers.filter(|to| to != from).collect::<BTreeSet<_>>()
    };
    let imports: BTreeMap<_, _> = modules.keys().map(|from| (from, imports_of(from))).collect();
    assert!(imports.values().any(|it| !it.is_empty()), "no import was found in {root}");
    let leads_to = |start: &Route, goal: &Route| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(at) = open.pop() {
            open.extend(imports[at].iter().filter(|&next| seen.insert(next)));
        }
        seen.contains(goal)
    };
    let links = imports.iter().flat_map(|(&from, all)| all.iter().map(move |to| (from, to)));
    links.filter(|(from, to)| leads_to(to, from)).map(|(from, to)| from.join("::") + " -> " + &to.join("::")).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for root in ["src", "src/bin/riposte", "bindings/c/src", "bindings/bevy/src"] {
        assert_eq!(circular_imports(root), [""; 0], "in {root}");
    }
}
