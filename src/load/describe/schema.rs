//! The JSON Schema of a file, made from the descriptions that the loader reads by.

use std::rc::Rc;

use serde_json::{Map, Value as Json, json};

use crate::load::assemble;
use crate::load::content::encounters::Context;
use crate::load::content::melee::{
    Catalogue, {self},
};
use crate::load::content::scope::Owner;
use crate::load::content::template::{
    Templates, {self},
};
use crate::load::content::{characters, encounters, moves, patterns};
use crate::load::loader::STD;
use crate::load::read::args::Args;
use crate::load::read::combine::{Named, Record};
use crate::load::read::kind::Kind;
use crate::load::read::reader::Reader;
use crate::load::read::shape::{Key, Need, Shape};

/// The loader reads a quoted number as a number, and a flag in any case.
const NUMBER: &str = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?";
const FLAG: &str = "^([Tt][Rr][Uu][Ee]|[Ff][Aa][Ll][Ss][Ee]|[Yy][Ee][Ss]|[Nn][Oo]|[Oo][Nn]|[Oo][Ff][Ff])$";

/// Each section's name, its doc, and the shape of one of its definitions.
pub(crate) fn sections() -> [(&'static str, &'static str, Shape); 6] {
    let (context, catalogue) =
        (Context { characters: Named::any("character"), ..Context::default() }, Catalogue::default());
    let (no_encounters, names) = (Default::default(), Named::any("encounter"));
    let tree = Shape::Either(vec![Record("a tree with parameters", template::keys).shape(), Shape::Node]);
    [
        (
            "moves",
            "Attacks, rolls and anything else that takes a body's time.",
            Record("a move", |a: &mut Args| moves::keys(a, &catalogue.moves)).shape(),
        ),
        ("trees", "Behaviour. Each can be called like a leaf.", tree),
        ("actions", "The game's own actions. Each becomes a leaf.", Record("an action", assemble::action).shape()),
        (
            "characters",
            "What fighters are made from.",
            Record("a character", |a: &mut Args| characters::keys(a, &catalogue)).shape(),
        ),
        (
            "encounters",
            "Fights to run, test and simulate.",
            Record("an encounter", |a: &mut Args| encounters::keys(a, "", &context)).shape(),
        ),
        (
            "tests",
            "What encounters must show, each under a sentence.",
            Record("a test", |a: &mut Args| patterns::keys(a, "", &context, &no_encounters, &names)).shape(),
        ),
    ]
}

/// The built-in trees, each with the comment above it.
pub(crate) fn built_in_trees() -> Vec<(String, template::Template)> {
    let mut reader = Reader::default();
    let file = reader.add_source("std.yaml", STD, true);
    let trees =
        crate::load::yaml::parse(&mut reader, file).and_then(|file| file.get("trees").cloned()).unwrap_or_default();
    let section = trees.entries().iter().map(|entry| (entry.0.name().to_owned(), entry.clone())).collect();
    let templates: Templates = template::collect(&mut reader, &section);
    templates
        .into_values()
        .map(|template| (crate::load::yaml::comment_above(STD, template.key.span), template))
        .collect()
}

/// A JSON Schema (draft 7) for Riposte's YAML, with which editors complete and document keys and nodes.
///
/// It lets calls of your own trees and `$name` through, so it is looser than [`Project::load`](crate::load::Project::load).
pub fn schema() -> Json {
    let mut properties = Map::new();
    let paths = json!({"description": "Other files to load, relative to this one.", "type": ["array", "string", "null"], "items": {"type": "string"}});
    properties.insert("include".into(), paths);
    properties.insert("$schema".into(), json!({"type": "string"}));
    for (name, doc, shape) in sections() {
        properties.insert(
            name.into(),
            json!({"description": doc, "type": ["object", "null"], "properties": {"<<": {}}, "additionalProperties": of(&shape, false)}),
        );
    }
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Riposte content",
        "type": ["object", "null"],
        "properties": properties,
        "additionalProperties": false,
        "definitions": {"node": node(), "argument": {"type": "string", "pattern": "\\$"}},
    })
}

fn node() -> Json {
    let (mut bare, mut properties) = (Vec::new(), Map::new());
    for (name, doc, keys) in melee::vocabulary(&Rc::default(), Owner::Unknown, None).grammar.describe() {
        let mut forms = match &keys[..] {
            [] => vec![],
            [whole] if whole.name.is_empty() => vec![of(&whole.shape, true)],
            [first, ..] => {
                vec![record(&keys, true), json!({"allOf": [{"not": {"type": "object"}}, of(&first.shape, true)]})]
            }
        };
        if keys.iter().all(|key| key.need != Need::Required) {
            bare.push(json!({"const": name, "description": doc}));
            forms.push(json!({"type": ["null", "object"], "maxProperties": 0}));
        }
        properties.insert(name, json!({"description": doc, "anyOf": forms}));
    }
    for (doc, template) in built_in_trees() {
        let params: Map<_, _> = template.params.iter().map(|(name, default)| {
            (name.clone(), json!({"description": if default.is_nothing() { "Required.".into() } else { format!("Default: {}", default.flow(80)) }}))
        }).collect();
        bare.extend((!template.needs_arguments()).then(|| json!({"const": template.key.name(), "description": doc})));
        properties.insert(template.key.name().into(), json!({"description": doc, "properties": params}));
    }
    properties.insert("label".into(), json!({"description": "A name for this node in `--why`, graphs and reports.", "type": ["string", "number", "boolean"]}));
    bare.push(
        json!({"type": ["string", "number", "boolean"], "description": "A call of one of your trees or actions."}),
    );
    // One key, or one key and a label. Keys that are not listed are calls.
    let one_key = json!({"if": {"required": ["label"]}, "then": {"minProperties": 2, "maxProperties": 2}, "else": {"minProperties": 1, "maxProperties": 1}});
    bare.push(json!({"type": "object", "properties": properties, "allOf": [one_key]}));
    json!({"anyOf": bare})
}

fn record(keys: &[Key], in_tree: bool) -> Json {
    let property = |key: &Key| {
        let mut forms = vec![of(&key.shape, in_tree)];
        forms.extend((key.need != Need::Required).then(|| json!({"type": "null"})));
        let mut property = json!({"description": key.doc, "anyOf": forms});
        if let Need::Default(text) = key.need {
            property["default"] = serde_json::from_str(text).unwrap_or(json!(text));
        }
        (key.name.to_owned(), property)
    };
    let mut properties: Map<_, _> = keys.iter().map(property).collect();
    properties.insert("<<".into(), json!({}));
    // Inside a move or a character, a required key may be inherited.
    let may_be_inherited = |key: &&Key| !in_tree && ["move", "max"].contains(&key.name);
    let required: Vec<_> =
        keys.iter().filter(|key| key.need == Need::Required && !may_be_inherited(key)).map(|key| key.name).collect();
    let types = if required.is_empty() { json!(["object", "null"]) } else { json!("object") };
    json!({"type": types, "properties": properties, "if": {"not": {"required": ["<<"]}}, "then": {"required": required}, "additionalProperties": false})
}

/// Inside a tree, anything may be a template's `$name`.
fn of(shape: &Shape, in_tree: bool) -> Json {
    let inner = |shape: &Shape| of(shape, in_tree);
    let plain = match shape {
        Shape::Anything => return json!({}),
        Shape::Node => return json!({"$ref": "#/definitions/node"}),
        Shape::Flag => json!({"anyOf": [{"type": "boolean"}, {"type": "string", "pattern": FLAG}]}),
        Shape::Number { min, max, whole } => {
            let number = json!({"type": if *whole { "integer" } else { "number" }, "minimum": min, "maximum": max});
            json!({"anyOf": [number, {"type": "string", "pattern": format!("^ *{NUMBER} *$")}]})
        }
        Shape::Time => {
            json!({"anyOf": [{"type": "integer", "minimum": 0}, {"type": "string", "pattern": format!("^ *{NUMBER} *(s|ms|f|frames)? *$")}]})
        }
        Shape::Name(_) | Shape::Expression { .. } => json!({"type": ["string", "number", "boolean"]}),
        Shape::Choice(words) => json!({"enum": words}),
        Shape::Range(one) => json!({"anyOf": [inner(one), inner(&Shape::Tuple(one.clone(), 2, ""))]}),
        Shape::Tuple(item, length, _) => {
            json!({"type": "array", "items": inner(item), "minItems": length, "maxItems": length})
        }
        Shape::List(item) if matches!(**item, Shape::Node) => {
            json!({"type": "array", "items": inner(item), "minItems": 1})
        }
        Shape::List(item) => json!({"anyOf": [{"type": "array", "items": inner(item)}, inner(item)]}),
        Shape::Map(value) => {
            json!({"type": ["object", "null"], "properties": {"<<": {}}, "additionalProperties": inner(value)})
        }
        Shape::Record(_, keys) => record(keys, in_tree),
        Shape::Either(shapes) => json!({"anyOf": shapes.iter().map(inner).collect::<Vec<_>>()}),
    };
    if in_tree { json!({"anyOf": [plain, {"$ref": "#/definitions/argument"}]}) } else { plain }
}
