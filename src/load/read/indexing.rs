//! The calls with which the readers fill an editor's index. Each does nothing in a load that has none.

use crate::load::read::index::{Mention, Offer, Scope, has_cursor};
use crate::load::read::reader::Reader;
use crate::load::yaml::value::{Span, Value};

impl Reader {
    /// Notes that the name is used within `span`.
    pub fn mention(&mut self, span: Span, sort: &'static str, name: &str, scope: impl FnOnce() -> Scope) {
        if let Some(index) = &mut self.index {
            index.mentions.insert(Mention {
                span: Span { call: 0, ..span },
                sort,
                scope: scope(),
                name: name.into(),
                is_definition: false,
            });
        }
    }

    pub fn define(&mut self, key: &Value, sort: &'static str, owner: &str) {
        if let Some(index) = &mut self.index {
            index.mentions.insert(Mention {
                span: key.span,
                sort,
                scope: Scope::Of(owner.into()),
                name: key.name().into(),
                is_definition: true,
            });
        }
    }

    pub fn explain(&mut self, word: &Value, doc: &'static str, default: Option<&'static str>) {
        if let Some(index) = self.index.as_mut().filter(|_| !doc.is_empty()) {
            index.docs.insert((Span { call: 0, ..word.span }, word.name().into(), doc, default));
        }
    }

    /// Notes what could stand in place of the value, if the cursor is in it.
    pub fn offer<All: IntoIterator<Item = Offer>>(&mut self, value: &Value, offers: impl FnOnce() -> All) {
        if let Some(index) = self.index.as_mut().filter(|_| has_cursor(value)) {
            index.offers.extend(offers());
        }
    }

    /// Notes that any name of that sort could, whoever has it.
    pub fn offer_any(&mut self, value: &Value, sort: &'static str) {
        self.index.iter_mut().filter(|_| has_cursor(value)).for_each(|index| index.open_sorts.push(sort));
    }

    /// Notes a sense or a var that an expression reads or a `set` writes, and what else could stand there.
    pub fn mention_sense(&mut self, token: &Value, is_written: bool) {
        if self.index.is_none() {
            return;
        }
        let (senses, name) = (self.senses.clone(), token.name());
        let doc = senses.known.get(name).map_or("", |it| it.doc);
        self.explain(token, doc, None);
        let own = senses.owner.clone().map_or(if senses.is_open { Scope::Unknown } else { Scope::Everyone }, Scope::Of);
        let (var, scope) =
            name.strip_prefix("target.").map_or((name.trim_end_matches(".max"), own), |it| (it, Scope::Everyone));
        if doc.is_empty() {
            self.mention(token.span, "var", var, || scope);
        }
        self.offer(token, || {
            let others = senses.more_names.iter().flat_map(|it| it());
            let usable = senses
                .known
                .keys()
                .cloned()
                .chain(others)
                .filter_map(|it| Some((senses.find(&it, token.span, false).ok()?, it)));
            let usable = usable.filter(|(sense, _)| !is_written || sense.least.is_some());
            let offer = |(_, word): (_, String)| {
                let doc = senses.known.get(&word).map_or("", |it| it.doc);
                Offer {
                    takes_value: is_written,
                    ..Offer::new(&word, if doc.is_empty() { "var" } else { "sense" }, doc)
                }
            };
            // Where the owner is not known any var is let through, and those are left to `offer_any`.
            usable
                .filter(|it| !senses.is_open || it.1.contains('.') || senses.known.contains_key(&it.1))
                .map(offer)
                .collect::<Vec<_>>()
        });
        if senses.is_open {
            self.offer_any(token, "var");
        }
    }
}
