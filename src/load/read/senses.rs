//! The names that an expression may use, with their types.

use std::rc::Rc;

use indexmap::IndexMap;

use crate::load::read::problem::Problem;
use crate::load::read::suggest::suggest;
use crate::load::yaml::value::Span;
use crate::tree::SenseId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Flag,
    /// A var of a tree that is checked apart from any character.
    Any,
}

#[derive(Clone, Copy, Debug)]
pub struct Sense {
    pub id: SenseId,
    pub is: Type,
    /// The least that `set` may write; `None` if it may not.
    pub least: Option<f64>,
    pub doc: &'static str,
    /// Why it cannot be set here, if it can be elsewhere.
    pub why_fixed: Option<&'static str>,
}

impl Sense {
    pub fn new(id: SenseId, is: Type, least: Option<f64>, doc: &'static str) -> Sense {
        Sense { id, is, least, doc, why_fixed: None }
    }
}

/// Gives the sense that a name stands for, or a cause and a fix. `None` leaves the name to the usual search.
pub type Lookup = dyn Fn(&str) -> Option<Result<Sense, (String, String)>>;

#[derive(Clone, Default)]
pub struct Senses {
    /// It is asked first, for names that are too many to list in each `known`.
    pub lookup: Option<Rc<Lookup>>,
    /// The names that `lookup` may know, for an editor to offer.
    pub more_names: Option<Rc<dyn Fn() -> Vec<String>>>,
    pub known: IndexMap<String, Sense>,
    /// Whose vars are among them.
    pub owner: Option<String>,
    /// Any other plain name may be a var of whoever runs the tree.
    pub is_open: bool,
    /// The owner's keys, which may be taken for vars.
    pub fixed: Vec<&'static str>,
}

impl Senses {
    pub fn find(&self, name: &str, span: Span, may_suggest: bool) -> Result<Sense, Box<Problem>> {
        if let Some(found) = self.lookup.as_ref().and_then(|lookup| lookup(name)) {
            return found.map_err(|(cause, fix)| Box::new(Problem::error(span, cause).help(fix)));
        }
        let unknown = Sense::new(0, Type::Any, Some(f64::MIN), "");
        self.known.get(name).copied().or((self.is_open && !name.contains('.')).then_some(unknown)).ok_or_else(|| {
            let message = match &self.owner {
                Some(owner) if !name.contains('.') => format!("`{name}` is neither a sense nor a var of `{owner}`"),
                _ => format!("no sense is called `{name}`"),
            };
            if self.fixed.contains(&name) {
                let help = format!("`{name}` is a key of the character, which a tree can neither read nor change");
                return Box::new(Problem::error(span, message).help(help));
            }
            let help = may_suggest.then(|| suggest(name, self.known.keys().map(String::as_str))).flatten();
            let declare = self.owner.as_ref().map(|_| format!("to keep a value that only trees and the game read, declare it in the character: `vars: {{{name}: 0}}`"));
            Box::new(Problem::error(span, message).maybe_help(help.or(declare.filter(|_| !name.contains('.')))))
        })
    }
}
