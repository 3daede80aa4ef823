//! `docs/reference.md`, made from the descriptions that the loader reads by.

use std::rc::Rc;

use crate::load::Vocabulary;
use crate::load::content::melee;
use crate::load::content::scope::Owner;
use crate::load::describe::schema;
use crate::load::read::senses::Type;
use crate::load::read::shape::{Key, Need, Shape};
use crate::scenario::declared_events;

/// Every node, sense, key and event, as a Markdown page.
pub fn reference() -> String {
    let vocabulary = melee::vocabulary(&Rc::default(), Owner::Unknown, None).grammar;
    let (nodes, general) = (vocabulary.describe(), Vocabulary::<()>::new().grammar.nodes.len());
    let mut page = Page::default();
    page.text += "# Reference\n\nEvery node, sense, key and event. [nodes.md](nodes.md) and [combat.md](combat.md) give the rules behind them, and\n\
        [files.md](files.md) the units. `riposte schema --markdown` writes this page from the loader's own definitions.\n";

    for (title, nodes) in [("General nodes", &nodes[..general]), ("Melee leaves", &nodes[general..])] {
        page.table(
            &format!("## {title}"),
            "Node | Takes | Meaning",
            nodes.iter().map(|(name, doc, keys)| format!("`{name}` | {} | {doc}", takes(keys))),
        );
        for (name, _, keys) in nodes {
            match &keys[..] {
                [] => {}
                [whole] if whole.name.is_empty() => page.records(&whole.shape, 3),
                _ => page.record(&format!("`{name}`"), keys, 3),
            }
        }
    }
    let trees = schema::built_in_trees().into_iter().map(|(doc, template)| {
        let param = |(name, default): (&String, &crate::load::yaml::value::Value)| match default.is_nothing() {
            true => format!("`{name}`"),
            false => format!("`{name}: {}`", default.flow(80)),
        };
        format!(
            "`{}` | {} | {doc}",
            template.key.name(),
            template.params.iter().map(param).collect::<Vec<_>>().join(", ")
        )
    });
    page.table("## Built-in trees", "Tree | Parameters | Meaning", trees);
    let senses = vocabulary.senses.known.iter().map(|(name, sense)| {
        let is = if sense.is == Type::Flag { "true or false" } else { "number" };
        format!("`{name}` | {is} | {}{}", sense.doc, if sense.least.is_some() { " `set` can write it." } else { "" })
    });
    page.table("## Senses", "Sense | Type | Meaning", senses);
    for (name, doc, shape) in schema::sections() {
        page.text += &format!("\n## `{name}`\n\n{doc}\n");
        page.records(&shape, 3);
    }
    let events = declared_events().map(|(name, fields, doc)| format!("`{name}` | `{}` | {doc}", fields.join("`, `")));
    page.table("## Events", "`event` | Fields besides `frame` | Meaning", events);
    page.text
}

#[derive(Default)]
struct Page {
    text: String,
    /// The records that have their table already.
    written: Vec<String>,
}

impl Page {
    fn table(&mut self, heading: &str, columns: &str, rows: impl Iterator<Item = String>) {
        self.text += &format!("\n{heading}\n\n| {columns} |\n|{}\n", "---|".repeat(columns.split('|').count()));
        self.text.extend(rows.map(|row| format!("| {row} |\n")));
    }

    /// Writes a table for each record within `shape`.
    fn records(&mut self, shape: &Shape, level: usize) {
        match shape {
            Shape::Record(title, keys) => self.record(title, keys, level),
            Shape::List(inner) | Shape::Map(inner) => self.records(inner, level),
            Shape::Either(shapes) => shapes.iter().for_each(|shape| self.records(shape, level)),
            _ => {}
        }
    }

    fn record(&mut self, title: &str, keys: &[Key], level: usize) {
        if self.written.iter().any(|written| written == title) {
            return;
        }
        self.written.push(title.into());
        // An `expect` or `count` line is a pattern with more keys.
        let is_line = title.ends_with("` line");
        let own: Vec<_> =
            keys.iter().skip_while(|key| is_line && key.need == Need::Optional && key.name != "within").collect();
        // A hit has two keys of its own, and the rest are a move's.
        let own = if title == "a hit" { own[..2].to_vec() } else { own };
        let rows = own.iter().map(|key| {
            let default = match key.need {
                Need::Required => "required".into(),
                Need::Optional | Need::Default("{}" | "[]") => String::new(),
                Need::Default(text) => format!("`{text}`"),
            };
            format!("`{}` | {} | {default} | {}", key.name, words(&key.shape), key.doc)
        });
        let also = if is_line {
            ", besides a pattern's"
        } else if title == "a hit" {
            ", besides a move's from `kind` to `cues`"
        } else {
            ""
        };
        self.table(&format!("{} Keys of {title}{also}", "#".repeat(level)), "Key | Type | Default | Meaning", rows);
        own.iter().for_each(|key| self.records(&key.shape, level));
    }
}

fn takes(keys: &[Key]) -> String {
    match keys {
        [] => String::new(),
        [whole] if whole.name.is_empty() => {
            words(&whole.shape) + if whole.need == Need::Optional { ", or nothing" } else { "" }
        }
        _ => format!("`{{{}}}`", keys.iter().map(|key| key.name).collect::<Vec<_>>().join(", ")),
    }
}

fn words(shape: &Shape) -> String {
    match shape {
        Shape::Flag => "true or false".into(),
        Shape::Number { min, max, whole } if *max <= 999.0 && *min == 0.0 => {
            format!("{}0 to {max}", if *whole { "whole, " } else { "" })
        }
        Shape::Number { whole: true, .. } => "whole number".into(),
        Shape::Number { .. } => "number".into(),
        Shape::Time => "time".into(),
        Shape::Name("") => "name".into(),
        Shape::Name(sort) => (*sort).into(),
        Shape::Choice(words) if words.len() > 6 => "name".into(),
        Shape::Choice(words) => crate::load::read::suggest::list(words, "or"),
        Shape::Expression { is_flag } => if *is_flag { "condition" } else { "expression" }.into(),
        Shape::Node => "node".into(),
        Shape::Range(one) if matches!(**one, Shape::Either(_)) => "time, expression or range".into(),
        Shape::Range(one) => format!("{} or range", words(one)),
        Shape::Tuple(_, _, form) => format!("`{form}`"),
        Shape::List(item) => format!("list: {}", words(item)),
        Shape::Map(value) => format!("by name: {}", words(value)),
        Shape::Record(title, _) if title.starts_with('`') => "map".into(),
        Shape::Record(title, _) => (*title).into(),
        Shape::Either(shapes) => shapes.iter().map(words).collect::<Vec<_>>().join(", or "),
        Shape::Anything => "anything".into(),
    }
}
