//! Reads nodes into a bonsai `Behavior`, for any vocabulary.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use indexmap::IndexMap;

use crate::Name;
use crate::load::content::template::{Template, Templates};
use crate::load::limits;
use crate::load::read::args::Args;
use crate::load::read::combine::Custom;
use crate::load::read::index::{Offer, Scope};
use crate::load::read::kind::{Kind, List};
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::read::senses::Senses;
use crate::load::read::shape::{Key, Need, Shape};
use crate::load::read::suggest::suggest;
use crate::load::yaml::value::{Data, Span, Value};
use crate::tree::{Behavior, Line, MAX_DEPTH, Node, NodeId, NodeSource, Tree};

type Read<L> = dyn Fn(&mut Args, &Builder<L>) -> Behavior<L>;

pub struct Definition<L> {
    pub doc: &'static str,
    pub read: Box<Read<L>>,
    /// A user's own tree or action of the same name replaces it, so that a new node breaks no content.
    pub yields: bool,
}

/// The nodes and senses that a tree may name.
pub struct Grammar<L> {
    pub nodes: IndexMap<String, Definition<L>>,
    pub senses: Rc<Senses>,
    /// For names that are no node but may be taken for one: what to write instead.
    pub hints: Rc<IndexMap<String, String>>,
}

impl<L> Grammar<L> {
    pub fn node(
        mut self,
        name: &str,
        doc: &'static str,
        read: impl Fn(&mut Args, &Builder<L>) -> Behavior<L> + 'static,
    ) -> Self {
        self.nodes.insert(name.into(), Definition { doc, read: Box::new(read), yields: false });
        self
    }

    /// Lets a user's own tree or action replace the node that was added last.
    pub fn yielding(mut self) -> Self {
        self.nodes.last_mut().into_iter().for_each(|(_, definition)| definition.yields = true);
        self
    }

    /// Each node's name, doc and keys.
    pub fn describe(&self) -> Vec<(String, &'static str, Vec<Key>)> {
        let templates = IndexMap::new();
        let builder = Builder::new(self, &templates);
        let keys = |definition: &Definition<L>| Args::describe(|args| (definition.read)(args, &builder));
        self.nodes.iter().map(|(name, definition)| (name.clone(), definition.doc, keys(definition))).collect()
    }
}

/// A node that has been read. One that could not be stands as `failure`.
pub struct Child<L>(pub Behavior<L>);

impl<L> Default for Child<L> {
    fn default() -> Child<L> {
        Child(Node::Failure.into())
    }
}

impl<L> Child<L> {
    pub fn boxed(self) -> Box<Behavior<L>> {
        Box::new(self.0)
    }
}

/// A tree with no mistake in it.
pub struct Built<L> {
    pub tree: Tree<L>,
    pub outline: Vec<NodeSource>,
    /// For each node: its own span, and that of the outermost call that expanded to it.
    pub spans: Vec<(Span, Span)>,
    pub digest: u64,
}

/// Reads one tree.
pub struct Builder<'a, L> {
    grammar: &'a Grammar<L>,
    templates: &'a Templates,
    nodes: RefCell<Vec<(NodeSource, (Span, Span))>>,
    parent: Cell<Option<NodeId>>,
    depth: Cell<usize>,
}

impl<'a, L> Builder<'a, L> {
    pub fn new(grammar: &'a Grammar<L>, templates: &'a Templates) -> Builder<'a, L> {
        Builder { grammar, templates, nodes: RefCell::default(), parent: Cell::new(None), depth: Cell::new(0) }
    }

    /// Reads and compiles the tree at `root`.
    pub fn build(self, reader: &mut Reader, root: &Value) -> Option<Built<L>> {
        reader.senses = self.grammar.senses.clone();
        let failures = reader.failures;
        let (behavior, digest) = reader.digesting(|reader| self.node(reader, root));
        let tree = Tree::compile(behavior.filter(|_| reader.failures == failures)?.0);
        let (outline, spans) = self.nodes.into_inner().into_iter().unzip();
        match tree {
            Ok(tree) => Some(Built { tree, outline, spans, digest }),
            Err(error) => reader.report(Problem::error(root.span, error.to_string())),
        }
    }

    /// Checks a named tree on its own. It is built unless it needs arguments or has a mistake.
    pub fn build_named(self, reader: &mut Reader, template: &Template) -> Option<Built<L>> {
        let name = template.key.name();
        if self.grammar.nodes.get(name).is_some_and(|it| !it.yields) {
            let problem = Problem::error(template.key.span, format!("`{name}` is already the name of a node"));
            reader.report::<()>(problem.help("rename this tree"));
        }
        let site = Span { end: template.key.span.start, ..template.key.span };
        let root = template.expand(reader, site, None)?;
        self.build(reader, &root).filter(|_| !template.needs_arguments())
    }

    pub fn child(&self) -> impl Kind<Out = Child<L>> {
        Custom(|| Shape::Node, |reader: &mut Reader, value: &Value| self.node(reader, value))
    }

    /// Whether a node or a tree has that name.
    pub fn knows(&self, name: &str) -> bool {
        self.grammar.nodes.contains_key(name) || self.templates.contains_key(name)
    }

    /// Stands in for a child that was left out.
    pub fn failure(&self, args: &mut Args) -> Child<L> {
        let failure = args.value.with(Data::Text("failure".into()));
        args.value.get("if").and_then(|_| self.node(args.reader, &failure)).unwrap_or_default()
    }

    /// A node or, in place of `if: ...`, just the condition.
    pub fn test(&self) -> impl Kind<Out = Child<L>> {
        let read = |reader: &mut Reader, value: &Value| {
            let is_node = |name: &str| !reader.senses.known.contains_key(name) && self.knows(name);
            match value.text() {
                Some(text) if !is_node(text) => self.node(
                    reader,
                    &value.with(Data::Map([(value.with(Data::Text("if".into())), value.clone())].into())),
                ),
                _ => self.node(reader, value),
            }
        };
        Custom(|| Shape::Either(vec![Shape::Expression { is_flag: true }, Shape::Node]), read)
    }

    pub fn children(&self) -> impl Kind<Out = Vec<Behavior<L>>> {
        let read = |reader: &mut Reader, value: &Value| match value.items() {
            [] if matches!(value.data, Data::List(_)) => {
                reader.report(Problem::error(value.span, "this list is empty").help("give it at least one node"))
            }
            [] => {
                reader.expected_with("a list of nodes", value, Some("put `- ` before each, or write `[a, b]`".into()))
            }
            _ => Some(List(self.child()).read(reader, value)?.into_iter().map(|child| child.0).collect()),
        };
        Custom(|| Shape::List(Box::new(Shape::Node)), read)
    }

    fn node(&self, reader: &mut Reader, value: &Value) -> Option<Child<L>> {
        let (mut value, mut label, mut site) = (value.clone(), None, None);
        let mut calls: Vec<(Name, Line)> = Vec::new();
        loop {
            self.make_room(reader, value.span, calls.len())?;
            let (key, argument) = split(reader, &value)?;
            if let Some(own) = value.get("label").filter(|_| label.is_none()) {
                label = own.text().map(|_| own.flow(limits::NAME)).or_else(|| reader.expected("a label", own));
            }
            let site = *site.get_or_insert(key.span);
            let name = ["seq", "and", "or"]
                .into_iter()
                .find(|name| name.eq_ignore_ascii_case(key.name()))
                .unwrap_or(key.name());
            let is_replaced = || !reader.is_built_in(key.span) && self.templates.contains_key(name);
            if let Some(definition) = self.grammar.nodes.get(name).filter(|it| !(it.yields && is_replaced())) {
                reader.explain(&key, definition.doc, None);
                if definition.doc.is_empty() {
                    reader.mention(key.span, "action", name, || Scope::GLOBAL);
                }
                let (line, built_in) = (reader.line(key.span), reader.is_built_in(site));
                let source =
                    NodeSource { text: String::new(), label, parent: self.parent.get(), line, calls, built_in };
                let id = self.nodes.borrow().len();
                self.nodes.borrow_mut().push((source, (key.span, site)));
                let outer = (self.parent.replace(Some(id as NodeId)), self.depth.replace(self.depth.get() + 1));
                reader.digest_text(name);
                let behavior =
                    Args::read(reader, &argument, &format!("`{name}`"), |args| (definition.read)(args, self));
                self.parent.set(outer.0);
                self.depth.set(outer.1);
                let mut nodes = self.nodes.borrow_mut();
                nodes[id].0.text = caption(name, &argument, nodes.len() > id + 1);
                return Some(Child(behavior));
            }
            let Some(template) = self.templates.get(name) else { return self.unknown(reader, &key) };
            reader.mention(key.span, "tree", name, || Scope::GLOBAL);
            calls.push((name.into(), reader.line(key.span)));
            value = template.expand(reader, key.span, Some(&argument))?;
        }
    }

    fn make_room(&self, reader: &mut Reader, span: Span, calls: usize) -> Option<()> {
        let outermost = reader.calls_around(span).last().map_or(span, |call| call.site);
        if self.depth.get() >= MAX_DEPTH || calls > MAX_DEPTH || reader.calls_around(span).count() > MAX_DEPTH {
            return reader.report(Problem::error(
                outermost,
                format!("this tree nests more than {MAX_DEPTH} nodes or calls deep"),
            ));
        } else if self.nodes.borrow().len() >= limits::TREE_NODES {
            let root = self.nodes.borrow()[0].1.1;
            let problem = Problem::error(root, format!("this tree expands to more than {} nodes", limits::TREE_NODES));
            return reader
                .report(problem.help("look for templates that each use the next, or an argument, several times"));
        }
        reader.spend(limits::NODE_COST, span).then_some(())
    }

    fn unknown(&self, reader: &mut Reader, key: &Value) -> Option<Child<L>> {
        let (name, names) = (key.name(), self.grammar.nodes.keys().chain(self.templates.keys()).map(String::as_str));
        reader.offer(key, || {
            let node = |(name, doc, keys): (_, &str, Vec<Key>)| Offer {
                takes_value: keys.iter().any(|it| it.need == Need::Required),
                ..Offer::new(name, if doc.is_empty() { "action" } else { "node" }, doc)
            };
            let trees = self
                .templates
                .iter()
                .map(|(name, it)| Offer { takes_value: it.needs_arguments(), ..Offer::new(name, "tree", "") });
            self.grammar.describe().into_iter().map(node).chain(trees)
        });
        let help = match name {
            _ if !reader.may_suggest() => None,
            _ if name.starts_with('$') => Some("`$name` works only in a tree that has `params`".into()),
            _ if name.contains(['<', '>', '=']) || reader.senses.known.contains_key(name) => {
                Some(format!("to test it, write `if: {}`", key.flow(60)))
            }
            _ => self.grammar.hints.get(name).cloned().or_else(|| suggest(name, names)),
        };
        reader
            .report(Problem::error(key.span, format!("no node or tree is called {}", key.describe())).maybe_help(help))
    }
}

/// A node's name, and what follows it.
fn split(reader: &mut Reader, value: &Value) -> Option<(Value, Value)> {
    let mut entries = value.entries().iter().filter(|(key, _)| key.name() != "label");
    match (&value.data, entries.next(), entries.next()) {
        (Data::Text(_), ..) => Some((value.clone(), value.with(Data::Empty))),
        (_, Some(only), None) => Some(only.clone()),
        (_, Some((first, argument)), Some((second, _))) => {
            let message = format!("a node has one key, but this has {} and {}", first.describe(), second.describe());
            let help = match argument.data {
                Data::Empty => format!("indent {} further, if it belongs to {}", second.describe(), first.describe()),
                _ => format!(
                    "start another node with `- `, or give {} all its options in one map: `{{a: 1, b: 2}}`",
                    first.describe()
                ),
            };
            reader.report(Problem::error(second.span, message).help(help))
        }
        (Data::List(_), ..) => {
            reader.expected_with("one node", value, Some("to run several, write `seq: [...]`".into()))
        }
        _ => reader.expected("a node", value),
    }
}

/// The node without its children.
fn caption(name: &str, argument: &Value, has_children: bool) -> String {
    let shown = match argument.get("do") {
        _ if !has_children => Some(argument),
        Some(_) => {
            argument.entries().iter().find(|(key, _)| !["do", "then"].contains(&key.name())).map(|(_, value)| value)
        }
        None => None,
    };
    shown.filter(|value| !value.is_nothing()).map_or(name.into(), |value| format!("{name}: {}", value.flow(80)))
}
