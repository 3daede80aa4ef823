//! How a move is written.

use glam::Vec3;
use indexmap::IndexSet;

use crate::combat::{Hit, Move, TimeSpan, Trigger};
use crate::load::content::data::data;
use crate::load::content::hits::{check_volume, hit, hit_list};
use crate::load::content::rules::{WrittenRules, deferred, items, written_rules};
use crate::load::content::units::{amount, frames, move_id, offset};
use crate::load::limits::{AMOUNT, LENGTH};
use crate::load::read::args::Args;
use crate::load::read::combine::{Custom, Named, SortedMap, float};
use crate::load::read::kind::{Duration, Flag, Kind, List, Number, Text, Whole};
use crate::load::read::reader::Reader;
use crate::load::read::shape::Shape;
use crate::load::yaml::value::{Data, Value};
use crate::{Name, Names, Time};

fn lunge() -> impl Kind<Out = Vec3> {
    Custom(
        || Shape::Either(vec![float(-LENGTH, LENGTH).shape(), offset().shape()]),
        |reader: &mut Reader, value: &Value| match value.data {
            Data::List(_) => offset().read(reader, value),
            _ => float(-LENGTH, LENGTH).read(reader, value).map(|metres| Vec3::new(0.0, 0.0, metres)),
        },
    )
}

/// What a move has that can be read only once the characters, or all the moves, are known.
#[derive(Default)]
pub struct MoveDraft {
    pub requires: Option<Value>,
    /// The names of the meters.
    pub cost: Vec<Value>,
    pub cancel_into: Vec<Value>,
    pub rules: WrittenRules,
}

pub fn keys(args: &mut Args, moves: &Named) -> (Move, MoveDraft) {
    args.optional(
        "extends",
        Named::any("move"),
        "A move to start from. Maps merge by key, and `next` is not inherited.",
    );
    let failures = args.reader.failures;
    let windup = args.or("windup", Duration, "0", "Before it can strike.");
    let active = args.or("active", Duration, "0", "While it can.");
    let recovery = args.or("recovery", Duration, "0", "After that, until the fighter acts again.");
    let hit = hit(args, TimeSpan { from: windup, to: windup + active });
    let doc = "For a move that strikes more than once. `windup` and `active` then follow from the list.";
    let listed = args.optional("hits", hit_list(args.value.clone()), doc).filter(|hits| !hits.is_empty());
    let (windup, end) = listed.as_ref().map_or((windup, windup + active), |hits| {
        (hits[0].during.from, hits.iter().fold(Time::ZERO, |end, hit| end.max(hit.during.to)))
    });
    let hits = listed.unwrap_or_else(|| vec![hit]);
    let requires = args.optional(
        "requires",
        deferred(|| Shape::Expression { is_flag: true }),
        "The move cannot begin unless this holds.",
    );
    let cost = args.or(
        "cost",
        SortedMap(Number(0.0, AMOUNT)),
        "{}",
        "By meter. The move cannot begin unless each has that much, and pays as it begins.",
    );
    let cancel_into = args.optional(
        "cancel_into",
        List(Text),
        "Moves or tags. Within `cancel`, only those may begin; no block and no parry.",
    );
    let mut it = Move {
        name: Name::default(),
        windup,
        active: end - windup,
        recovery,
        is_attack: hits.iter().any(Hit::is_attack),
        tags: hits
            .iter()
            .flat_map(|hit| hit.tags.iter().copied())
            .collect::<IndexSet<_>>()
            .into_iter()
            .collect::<Vec<_>>()
            .into(),
        hits,
        has_requirement: requires.is_some(),
        cost: cost.iter().map(|(meter, amount)| (meter.name().into(), *amount)).collect(),
        cancel_into: cancel_into.map(Names::from),
        followed_by: args.optional(
            "followed_by",
            move_id(moves),
            "A move that begins when this one ends by itself, unless it is refused.",
        ),
        pass_through: args
            .optional("pass_through", frames(), "When the body does not collide with other bodies.")
            .unwrap_or_default(),
        cues: hit.cues,
        heal: args.or("heal", amount(), "0", "Health that the fighter regains on the first active frame."),
        next: args.optional("next", move_id(moves), "The move that a held or buffered attack chains into."),
        chain_at: args.optional("chain_at", Duration, "From when it can chain. It is the end of `active` if unset."),
        feint: args.or("feint", Flag, "false", "Lets `chain_at` or `cancel` leave the move before it strikes."),
        lunge: args.or("lunge", lunge(), "0", "How far the move carries the body: forward, or `[right, up, forward]`."),
        lunge_during: args.optional(
            "lunge_during",
            frames(),
            "When it does. If unset, the active frames or, with none, the whole move.",
        ),
        tracking: args.or(
            "tracking",
            float(0.0, 1e6),
            "0",
            "Degrees a second that the body turns toward its target during the windup.",
        ),
        invulnerable: args
            .optional("invulnerable", frames(), "When the fighter cannot be touched.")
            .unwrap_or_default(),
        armour: args
            .optional("armour", frames(), "When it can be hit, but not interrupted, stunned or moved.")
            .unwrap_or_default(),
        cancel: args
            .optional("cancel", frames(), "When the move may be left for another move, a block or a parry.")
            .unwrap_or_default(),
        hover: args
            .optional("hover", frames(), "When the body does not fall, for attacks in the air.")
            .unwrap_or_default(),
        data: data(args),
        substate: args.or(
            "substate",
            Whole(0, 999),
            "0",
            "Its part of the `substate` that `countered` gives to animators.",
        ),
    };
    let rules = args.or(
        "rules",
        written_rules(),
        "{}",
        "Rules for its own hits, or for while it is performed. They run before its character's.",
    );
    if it.active == Time::ZERO {
        it.lunge_during.get_or_insert(TimeSpan { from: Time::ZERO, to: it.duration() });
    }
    check_timing(args, &it);
    if args.value.get("hits").is_none_or(|hits| hits.is_nothing() || matches!(hits.data, Data::Null)) {
        check_volume(args, &hit);
    }
    if let Some((trigger, _)) = rules.iter().find(|(trigger, _)| matches!(trigger, Trigger::Striking | Trigger::Dealt))
        && !it.is_attack
        && args.reader.failures == failures
    {
        let cause = format!("this move touches nobody, so its `{}` rules never run", trigger.name());
        args.warn_key("rules", &cause, "give it `active` frames and a `reach`");
    }
    if it.cancel_into.is_some() && it.cancel.is_empty() {
        args.warn_key(
            "cancel_into",
            "this move has no `cancel`, so `cancel_into` does nothing",
            "add `cancel: [from, to]`",
        );
    }
    let cancel_into = args.value.get("cancel_into").map_or(Vec::new(), items);
    (it, MoveDraft { requires, cost: cost.into_iter().map(|(meter, _)| meter).collect(), cancel_into, rules })
}

fn check_timing(args: &mut Args, it: &Move) {
    let (windup, duration) = (it.windup, it.duration());
    let must_strike = it.active > Time::ZERO && !it.feint;
    let fix = format!("start it at {} or later, or mark the move `feint: true`", windup + Time::FRAME);
    if must_strike && it.next.is_some() && it.chain_time() <= windup {
        args.refuse_key(
            "chain_at",
            &format!("`chain_at` could leave this move before it strikes, at frame {windup}"),
            &fix,
        );
    }
    if must_strike && !it.cancel.is_empty() && it.cancel.from <= windup {
        args.refuse_key(
            "cancel",
            &format!("`cancel` could leave this move before it strikes, at frame {windup}"),
            &fix,
        );
    }
    if it.next.is_some() && it.chain_time() > duration {
        args.refuse_key(
            "chain_at",
            &format!("this move ends at frame {duration}, before it can chain"),
            "lower `chain_at`, or lengthen `recovery`",
        );
    }
    if it.lunge != Vec3::ZERO && (it.lunge_frames().is_empty() || it.lunge_frames().to > duration) {
        let key = if args.has("lunge_during") { "lunge_during" } else { "lunge" };
        args.refuse_key(
            key,
            &format!("the lunge needs at least one frame, within the {duration} that the move takes"),
            "change `lunge_during`, or lengthen the move",
        );
    }
    for (key, range) in [
        ("invulnerable", it.invulnerable),
        ("armour", it.armour),
        ("cancel", it.cancel),
        ("hover", it.hover),
        ("pass_through", it.pass_through),
    ] {
        if !range.is_empty() && range.from >= duration {
            args.warn_key(
                key,
                &format!("this range starts after the move has ended, at frame {duration}"),
                "count its frames from the start of the windup",
            );
        }
    }
    if it.heal.is_positive() && it.active == Time::ZERO {
        args.refuse_key("heal", "a move heals on its first active frame, and this has none", "add `active: 1`");
    }
}
