//! How a test and its patterns are written.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use indexmap::IndexMap;

use crate::combat::{CharacterId, Refusal};
use crate::load::content::encounters::{
    Context, {self},
};
use crate::load::content::gauges;
use crate::load::document::Section;
use crate::load::limits::{
    AMOUNT, {self},
};
use crate::load::read::args::Args;
use crate::load::read::combine::{Custom, Named, Record, mapped};
use crate::load::read::kind::{Choice, Duration, Flag, Kind, List, Number, Text, Whole};
use crate::load::read::reader::Reader;
use crate::load::read::senses::Type;
use crate::load::read::shape::Shape;
use crate::load::read::suggest::list;
use crate::load::read::tuple::Range;
use crate::load::yaml::value::{Data, Value};
use crate::scenario::{Count, Encounter, Entrant, Expectation, Field, Pattern, Test, Wanted, declared_events};
use crate::tree::{Op, View};
use crate::{Name, Time};

type Encounters = IndexMap<String, Option<Arc<Encounter>>>;

/// The names that can turn up in the events of one encounter.
struct EventNames {
    fighters: Named,
    teams: Named,
    hurtboxes: Named,
    signals: Named,
    /// Each fighter's character, if that has no mistake.
    characters: HashMap<Name, CharacterId>,
}

impl EventNames {
    fn of(encounter: Option<&Encounter>, context: &Context) -> EventNames {
        let compiler = context.compiler.borrow();
        let known = encounter.zip(compiler.as_ref()).and_then(|(encounter, compiler)| {
            let definitions = &compiler.definitions;
            let (mut hurtboxes, mut signals) = (BTreeSet::new(), BTreeSet::new());
            for fighter in &encounter.fighters {
                let id = definitions.tables.find_character(&fighter.def.character.text())?;
                hurtboxes.extend(definitions.tables[id].hurtboxes.iter().map(|hurtbox| hurtbox.name));
                signals.extend(fighter.def.control.program(id, definitions).ok()?);
            }
            let trees = signals.into_iter().map(|index| &definitions.programs[index].tree);
            let views =
                trees.chain(definitions.rules.all.iter().map(|rule| &rule.program.tree)).flat_map(|tree| tree.views());
            let signals = views.filter_map(|view| if let View::Op(Op::Emit(name)) = view { Some(*name) } else { None });
            let signals: BTreeSet<_> = signals.chain(context.catalogue.actions.iter().map(|(name, _)| *name)).collect();
            let character =
                |it: &Entrant| Some((it.name, definitions.tables.find_character(&it.def.character.text())?));
            Some(EventNames {
                characters: encounter.fighters.iter().filter_map(character).collect(),
                fighters: Named::among("fighter", encounter.fighters.iter().map(|fighter| fighter.name)),
                teams: Named::among("team", encounter.fighters.iter().filter_map(|fighter| fighter.def.team)),
                hurtboxes: Named::among("hurtbox", hurtboxes),
                // A tree with a mistake is not compiled, so its signals are not known.
                signals: if compiler.all_compiled {
                    Named::among("signal or action", signals)
                } else {
                    Named::any("signal")
                },
            })
        });
        let [fighters, teams, hurtboxes, signals] = ["fighter", "team", "hurtbox", "signal"].map(Named::any);
        known.unwrap_or(EventNames { fighters, teams, hurtboxes, signals, characters: HashMap::new() })
    }
}

pub fn read_all(reader: &mut Reader, section: &Section, context: &Context, encounters: &Encounters) -> Vec<Test> {
    let names = Named::among("encounter", encounters.keys());
    let read = |(name, (key, value)): (&String, &(Value, Value))| {
        let flaws = reader.flaws.len();
        let test =
            Record("a test", |args: &mut Args| keys(args, name, context, encounters, &names)).read(reader, value);
        let flaw = reader.flaws.get(flaws).map(|it| (reader.line(it.span), it.message.clone()));
        Test { flaw, name: name.as_str().into(), line: reader.line(key.span), ..test.unwrap_or_default() }
    };
    section.iter().map(read).collect()
}

pub fn keys(args: &mut Args, name: &str, context: &Context, encounters: &Encounters, names: &Named) -> Test {
    let encounter = Custom(
        || {
            Shape::Either(vec![
                Shape::Name("encounter"),
                Record("an encounter", |args: &mut Args| encounters::keys(args, "", context)).shape(),
            ])
        },
        |reader: &mut Reader, value: &Value| match value.data {
            Data::Map(_) => Some(encounters::read(reader, value, name, "tests", context)),
            _ => {
                reader.index.iter_mut().for_each(|index| index.encounter = value.name().into());
                names.read(reader, value).map(|index| encounters[index].clone())
            }
        },
    );
    let encounter = args.required("encounter", encounter, "An encounter's name, or one written in place.");
    let names_in_events = EventNames::of(encounter.as_deref(), context);
    let frames = encounter.as_ref().map_or(u64::MAX, |it| it.frames);
    let patterns =
        || List(Record("a pattern", |args: &mut Args| checked(pattern(args, context, &names_in_events), args, frames)));
    let expectation = |args: &mut Args| {
        let pattern = pattern(args, context, &names_in_events);
        let within = args.optional(
            "within",
            Range(Duration),
            "Of the previous match, or of frame 0: at most this long, or `[least, most]`.",
        );
        let is_range = args.value.get("within").is_some_and(|it| !it.items().is_empty());
        let within = within.map(|(least, most)| (if is_range { least } else { Time::ZERO }, most));
        let without = args.or("without", patterns(), "[]", "Patterns that may not occur since the previous match.");
        Expectation { pattern: checked(pattern, args, frames), within, without }
    };
    let count = |args: &mut Args| {
        let pattern = pattern(args, context, &names_in_events);
        let (least, most) = args.required("times", Range(Whole(0, u32::MAX)), "How often it occurs.");
        if (least, most) == (0, u32::MAX) {
            args.flaw_key("times", "every count is in this range", "narrow it");
        }
        Count { pattern: checked(pattern, args, frames), times: (least.into(), most.into()) }
    };
    let test = Test {
        encounter: encounter.clone().unwrap_or_default(),
        expect: args.or(
            "expect",
            List(Record("an `expect` line", expectation)),
            "[]",
            "Events, or conditions, that occur in this order. Others may come between.",
        ),
        never: args.or("never", patterns(), "[]", "Events, or conditions, that do not occur."),
        count: args.or("count", List(Record("a `count` line", count)), "[]", "Events that occur so many times."),
        seeds: args.or("seeds", Whole(1, limits::SEEDS as u32), "1", "Plays the seeds from 0 up to this.").into(),
        passes: args.or(
            "passes",
            Range(Number(0.0, 1.0)),
            "1",
            "The share of the seeds that pass, as in `[0.4, 0.6]`.",
        ),
        ..Test::default()
    };
    if test.expect.is_empty() && test.never.is_empty() && test.count.is_empty() {
        args.refuse("this test checks nothing", "give it `expect`, `never` or `count`");
    } else if only_expects_an_end(&test) {
        args.flaw_key(
            "",
            "every fight finishes, so this test cannot fail",
            "say how: with a `winner`, or on which `frame`",
        );
    } else if test.passes == (0.0, 1.0) {
        args.flaw_key("passes", "every share is in this range, so this test cannot fail", "narrow it");
    }
    if args.has("passes") && !args.has("seeds") {
        args.refuse_key("passes", "`passes` is a share of the seeds, and there is only one", "add `seeds: 100`");
    }
    test
}

fn only_expects_an_end(test: &Test) -> bool {
    let is_any_end = |pattern: &Pattern| matches!(pattern.fields[..], [("event", Wanted::Exactly(Field::Name(event)))] if event == "finished");
    test.never.is_empty()
        && test.expect.iter().all(|it| is_any_end(&it.pattern) && it.within.is_none() && it.without.is_empty())
        && test.count.iter().all(|it| is_any_end(&it.pattern) && (it.times.0..=it.times.1).contains(&1.0))
}

fn pattern(args: &mut Args, context: &Context, names_in_events: &EventNames) -> Pattern {
    fn exactly(kind: impl Kind<Out = Name>) -> impl Kind<Out = Option<Wanted>> {
        mapped(kind, |name| Some(Wanted::Exactly(Field::Name(name))))
    }
    fn word(words: &[&'static str]) -> impl Kind<Out = Option<Wanted>> {
        exactly(mapped(Choice(words), |index| Name::from(words[index])))
    }
    let between = || mapped(Range(Number(0.0, AMOUNT)), |(least, most)| Some(Wanted::Between(least, most)));
    let frames =
        mapped(Range(Duration), |(least, most)| Some(Wanted::Between(least.frame() as f64, most.frame() as f64)));
    let events: Vec<_> = declared_events().map(|(name, ..)| name).collect();
    let mut fields = Vec::new();
    macro_rules! field {
        ($key:literal, $kind:expr, $doc:literal) => {
            fields.extend(args.optional($key, $kind, $doc).flatten().map(|wanted| ($key, wanted)))
        };
    }
    field!("event", word(&events), "The kind of event.");
    field!("frame", frames, "The world frame.");
    field!("who", exactly(names_in_events.fighters.name()), "The fighter concerned. For a contact, the defender.");
    field!("by", exactly(names_in_events.fighters.name()), "The attacker.");
    field!("target", exactly(names_in_events.fighters.name()), "Whom a counter answers.");
    field!("move", exactly(context.catalogue.moves.name()), "The move.");
    field!(
        "cues",
        mapped(List(context.catalogue.cues.name()), |cues| Some(Wanted::AllOf(cues))),
        "Cues that the move has, among others."
    );
    field!(
        "interrupted",
        mapped(Flag, |flag| Some(Wanted::Exactly(Field::Flag(flag)))),
        "Whether a move was cut short."
    );
    field!("damage", between(), "After resistance.");
    field!("combo", between(), "The defender's count after the contact.");
    field!("hurtbox", exactly(names_in_events.hurtboxes.name()), "What blocked.");
    field!("item_state", between(), "2 for a counter, 8 for a block, 9 for a parry.");
    field!("substate", between(), "The counter's number for animators.");
    field!("reason", word(&Refusal::NAMES), "Why a counter was refused.");
    field!("amount", between(), "Health regained, or taken by a `set`.");
    field!("name", exactly(names_in_events.signals.name()), "The signal or the action.");
    field!("winner", exactly(names_in_events.teams.name()), "A team, or `null` for none.");
    field!("checksum", exactly(Text), "Of the world at the end, in hex.");
    let nulls =
        ["by", "winner"].into_iter().filter(|key| args.value.get(key).is_some_and(|it| matches!(it.data, Data::Null)));
    fields.extend(nulls.map(|key| (key, Wanted::Exactly(Field::Nothing))));
    let who = Name::from(args.value.get("who").map_or("", Value::name));
    let condition = |reader: &mut Reader, value: &Value| {
        let (compiler, who) = (context.compiler.borrow(), (who, names_in_events.characters.get(&who).copied()));
        let content = (&compiler.as_ref()?.definitions.tables, context.catalogue.vars.get()?);
        gauges::read(reader, who, content, (value, Type::Flag))
    };
    let doc = "In place of an event: a condition on `who`, which matches at the end of each frame on which it holds.";
    let gauge = args.optional("if", Custom(|| Shape::Expression { is_flag: true }, condition), doc);
    Pattern { line: args.reader.line(args.value.span), text: args.value.flow(200), fields, gauge: gauge.map(Arc::new) }
}

/// Refuses a pattern that every event, or none, would match in an encounter of so many `frames`.
fn checked(pattern: Pattern, args: &mut Args, frames: u64) -> Pattern {
    let event = args.value.get("event").map(Value::name);
    let keys = || pattern.fields.iter().map(|&(key, _)| key).filter(|key| !["event", "frame"].contains(key));
    let wanted = |name| pattern.fields.iter().find(|(key, _)| *key == name).map(|(_, wanted)| wanted);
    if let Some(gauge) = &pattern.gauge {
        if let Some(key) = pattern.fields.iter().map(|it| it.0).find(|key| !["who", "frame"].contains(key)) {
            args.refuse_key(
                key,
                &format!("a line with an `if` is about no event, and has no `{key}`"),
                "write the event on a line of its own, and give this one `within: 0`",
            );
        } else if wanted("who").is_none() {
            args.refuse("an `if` needs a `who`", "say whose senses and vars it reads");
        } else if gauge.expr.constant().is_some() {
            args.flaw_key("if", "this condition reads nothing of the fight", "compare a sense or a var");
        }
    } else if let Some((event, known, _)) = declared_events().find(|(name, ..)| Some(*name) == event) {
        for key in keys().filter(|key| !known.contains(key)) {
            let help = format!("it has {}", list(known, "and"));
            args.refuse_key(key, &format!("a `{event}` event has no `{key}`"), &help);
        }
    } else if pattern.fields.is_empty() {
        args.refuse("this pattern matches every event", "say which, as in `{event: hit}`");
    } else if let [("who", _)] = pattern.fields[..] {
        let help = "give it an `event`; if it belongs to the line above, remove its `-`";
        args.flaw_key("", "this pattern says who, but not what happens", help);
    } else if !declared_events().any(|(_, known, _)| keys().all(|key| known.contains(&key))) {
        let cause = format!("no event has {}", list(&keys().collect::<Vec<_>>(), "and"));
        args.flaw_key("", &cause, "write a pattern for each event");
    }
    if let Some(Wanted::Between(first, _)) = wanted("frame")
        && *first >= frames as f64
    {
        let cause = format!("the encounter ends on frame {}, before this", frames - 1);
        args.flaw_key("frame", &cause, "give the encounter more `frames`");
    }
    if let Some(Wanted::Exactly(Field::Name(text))) = wanted("checksum")
        && !(text.text().len() == 16 && text.text().chars().all(|c| matches!(c, '0'..='9' | 'a'..='f')))
    {
        args.flaw_key(
            "checksum",
            "a checksum is 16 hex digits, in lower case",
            "copy it from the end of `riposte run`",
        );
    }
    if let (Some(Wanted::Exactly(who)), Some(Wanted::Exactly(by))) = (wanted("who"), wanted("by"))
        && who == by
    {
        args.flaw_key("by", "nobody strikes itself", "`who` is the defender, and `by` the attacker");
    }
    pattern
}
