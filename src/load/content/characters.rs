//! How a character is written.

use crate::Name;
use crate::brain::SENSES;
use crate::combat::{
    Amount, Arc, Body, Character, ComboDef, CounterDef, Hurtbox, MAX_REACTION, Meter, ParryDef, PostureDef, RepelDef,
    Stats, Var,
};
use crate::load::content::data::data;
use crate::load::content::melee::Catalogue;
use crate::load::content::rules::{WrittenRules, deferred, written_rules};
use crate::load::content::tokens::pools;
use crate::load::content::units::{amount, amount_from, length, move_id, world_frames};
use crate::load::limits::{
    AMOUNT, {self},
};
use crate::load::read::args::Args;
use crate::load::read::combine::{Custom, Map, Named, Record, SortedMap, float, mapped};
use crate::load::read::expr::{KEYWORDS, is_word_character};
use crate::load::read::kind::{Choice, Duration, Flag, Kind, List, Number, Text, Whole, parse_flag};
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::read::shape::Shape;
use crate::load::yaml::value::Value;

/// A character whose tree is still to be compiled.
#[derive(Default)]
pub struct Draft {
    pub character: Character,
    /// Each meter's `regain`, by the index of its var.
    pub regain: Vec<(usize, Value)>,
    /// If `posture.regain` is an expression.
    pub posture_regain: Option<Value>,
    pub rules: WrittenRules,
    pub trees: Vec<Value>,
    pub tree: Option<Value>,
    /// Its keys that have no mistake. What a tree seems to lack in another may be only that mistake.
    pub trusted: Vec<&'static str>,
}

/// A number, or true or false: the value, and whether it is the latter.
pub fn var_value() -> impl Kind<Out = (f64, bool)> {
    const NUMBER: Number = Number(-AMOUNT, AMOUNT);
    Custom(
        || Shape::Either(vec![NUMBER.shape(), Shape::Flag]),
        |reader: &mut Reader, value: &Value| match parse_flag(value.name()) {
            Some(_) => Flag.read(reader, value).map(|flag| (flag.into(), true)),
            None => NUMBER.read(reader, value).map(|number| (number, false)),
        },
    )
}

fn size() -> impl Kind<Out = f32> {
    float(0.01, 100.0)
}

fn arc() -> impl Kind<Out = Arc> {
    mapped(float(0.0, 360.0), Arc::new)
}

pub fn keys(args: &mut Args, catalogue: &Catalogue) -> Draft {
    args.optional("extends", Named::any("character"), "A character to start from. Maps merge by key.");
    let health = args.or("health", amount_from(0.001), "100", "Its full health.");
    let body = Body {
        radius: args.or("radius", size(), "0.35", "Of its body capsule."),
        height: args.or("height", size(), "1.8", "Of its body capsule."),
    };
    let mut character = Character {
        name: Name::default(),
        stats: Stats {
            max_health: health,
            speed: args.or("speed", length(), "3", "How fast it walks."),
            turn_speed: args.or("turn_speed", float(0.0, 1e6), "720", "Degrees a second."),
            gravity: args.or("gravity", float(0.1, limits::LENGTH), "20", "How fast its fall speeds up."),
            reaction: args.or("reaction", world_frames(), "0", "Its tree sees the others as they were this long ago. At most 2 s."),
        },
        repertoire: Vec::new(),
        vars: Vec::new(),
 body,
        girth: body.radius,
        team: args.optional("team", Text, "Allies cannot strike each other. With no team, each fighter is on its own."),
        prop: args.or(
            "prop",
            Flag,
            "false",
            "A barrel: it can be struck, but is nobody's nearest target and counts for no team's win.",
        ),
        always_armoured: args.or(
            "armour",
            mapped(Choice(&["never", "always"]), |index| index == 1),
            "never",
            "With `always`, no hit interrupts, stuns or moves it.",
        ),
        stun_resistance: args.or("stun_resistance", float(0.0, 1.0), "0", "The share taken off each move's `hitstun`."),
        item_id: args.or(
            "item_id",
            Whole(0, 999),
            "0",
            "Its part of the `substate` that `countered` gives to animators.",
        ),
        attack: args.optional("attack", move_id(&catalogue.moves), "What the attack button starts."),
        moves: args.or(
            "moves",
            List(move_id(&catalogue.moves)),
            "[]",
            "Other moves that its player can start, such as a roll. `play` puts them on the number keys, and `use_move` and `probe` try them.",
        ),
        sight: args.optional("sight", length(), "An enemy farther than this does not become its default target, and stops being it at twice this. Unlimited if unset.").unwrap_or(f32::INFINITY),
        tokens: args.or(
            "tokens",
            pools(),
            "1",
            "How many enemies may attack it at once under `with_token`, by pool. A plain number is for `melee`, and a pool that is not listed has one.",
        ),
        input_buffer: args.or("input_buffer", Duration, "8", "How long a press waits for the body, on its own clock."),
        hurtboxes: hurtboxes(args, body),
        repel: args.or("repel", Record("`repel`", repel), "{}", "What `repel_attacker` does."),
        combo: args.or("combo", Record("`combo`", combo), "{}", "Its combo count."),
        parry: args.optional("parry", Record("`parry`", parry), "Lets it parry. `parry: {}` takes the defaults."),
        counter: args.optional(
            "counter",
            Record("`counter`", |args: &mut Args| counter(args, catalogue)),
            "Gives it the counter ability.",
        ),
        data: data(args),
        posture: None,
    };
    let posture_regain;
    (character.posture, posture_regain) =
        args.optional("posture", Record("`posture`", posture), "Lets its guard be broken.").unzip();
    character.girth = character.hurtboxes.iter().fold(body.radius, |widest, it| widest.max(it.body.radius));
    let regain;
    (character.vars, regain) = vars_and_meters(args);
    let rules = args.or("rules", written_rules(), "{}", "Trees that run at once, for a player as for an NPC.");
    let tree = args.optional("tree", deferred(|| Shape::Node), "What drives it: a tree's name, or any node.");
    let doc = "Other trees that it can be given, by a game's `Control::Tree` or by `--against`.";
    // They are no part of the fingerprint, as the trees of encounters are not.
    let trees = args.aside(|args| args.or("trees", List(deferred(|| Shape::Name("tree"))), "[]", doc));
    if character.stats.reaction > MAX_REACTION {
        args.refuse_key(
            "reaction",
            &format!("the longest `reaction` is {MAX_REACTION} frames"),
            "for milliseconds, write the unit: `250ms`",
        );
    }
    Draft { trees, character, regain, posture_regain: posture_regain.flatten(), rules, tree, trusted: args.trusted() }
}

fn hurtboxes(args: &mut Args, body: Body) -> Vec<Hurtbox> {
    let hurtbox = |args: &mut Args| Hurtbox {
        name: Name::default(),
        resistance: args.or("resistance", Number(0.0, 1.0), "1", "The share taken off the damage of what it blocks."),
        arc: args.or("arc", arc(), "360", "It blocks what comes from within this angle, centred on the facing."),
        body: Body {
            radius: args
                .optional("radius", size(), "The body's if unset. Under `block` it can only enlarge the body.")
                .unwrap_or(body.radius),
            height: args
                .optional(
                    "height",
                    size(),
                    "From the feet. The body's if unset. Under `block`, what comes in higher is a hit.",
                )
                .unwrap_or(body.height),
        },
    };
    let all = args.or(
        "hurtboxes",
        Map(Record("a hurtbox", hurtbox)),
        "{}",
        "Each is used only while isolated. The block button raises the first.",
    );
    if let Some((key, _)) = all.get(limits::HURTBOXES) {
        args.reader
            .report::<()>(Problem::error(key.span, format!("a character may have {} hurtboxes", limits::HURTBOXES)));
    }
    all.into_iter().map(|(key, hurtbox)| Hurtbox { name: key.name().into(), ..hurtbox }).collect()
}

/// Sorted by name, and then each meter's `regain` by its index among them.
fn vars_and_meters(args: &mut Args) -> (Vec<Var>, Vec<(usize, Value)>) {
    let vars = args.or(
        "vars",
        SortedMap(var_value()),
        "{}",
        "What expressions and the game read and set, each with its first value.",
    );
    let meters = args.or(
        "meters",
        SortedMap(Record("a meter", meter)),
        "{}",
        "Vars that stay from 0 to a `max`, regain, and pay for moves.",
    );
    if let Some((key, _)) = meters.get(limits::METERS) {
        args.reader.report::<()>(Problem::error(key.span, format!("a character may have {} meters", limits::METERS)));
    }
    let vars =
        vars.into_iter().map(|(key, (initial, is_flag))| (key, (Var { initial, is_flag, ..Var::default() }, None)));
    let mut all: Vec<_> = vars.chain(meters).collect();
    all.sort_by(|a, b| a.0.name().cmp(b.0.name()));
    for (index, (key, _)) in all.iter().enumerate() {
        let name = key.name();
        if SENSES.iter().any(|sense| sense.is_reserved && sense.name == name) || KEYWORDS.contains(&name) {
            let problem = Problem::error(key.span, format!("`{name}` already means something in expressions"));
            args.reader.report::<()>(problem.help(format!("call the var something else, such as `my_{name}`")));
        } else if !name.chars().all(is_word_character) || name.starts_with(|c: char| c.is_ascii_digit()) {
            let problem = Problem::error(key.span, format!("an expression could not name the var {}", key.describe()));
            args.reader.report::<()>(problem.help("use letters, digits and `_`, and start with a letter"));
        } else if index > 0 && all[index - 1].0.name() == name {
            let problem = Problem::error(key.span, format!("`{name}` is both a var and a meter"));
            args.reader.report::<()>(problem.note(all[index - 1].0.span, "also here").help("a meter is a var already"));
        }
    }
    let regain =
        all.iter().enumerate().filter_map(|(index, (_, (_, regain)))| Some((index, regain.clone()?))).collect();
    (all.into_iter().map(|(key, (var, _))| Var { name: key.name().into(), ..var }).collect(), regain)
}

/// With its `regain`.
fn meter(args: &mut Args) -> (Var, Option<Value>) {
    let max = args.required("max", Number(0.001, AMOUNT), "The most that it holds.");
    let start = args.optional("start", Number(0.0, AMOUNT), "What it begins at; `max` if unset.").unwrap_or(max);
    let regain = args.optional(
        "regain",
        deferred(|| Shape::Expression { is_flag: false }),
        "What it gains in a second of the fighter's own clock. Negative drains it.",
    );
    let regain_after =
        args.or("regain_after", Duration, "0", "How long after a cost or a `set` has lowered it that starts.");
    if start > max {
        args.refuse_key(
            "start",
            &format!("this is more than the meter's `max` of {max}"),
            "leave it out to start full",
        );
    }
    (Var { initial: start, meter: Some(Meter { max, regain_after }), ..Var::default() }, regain)
}

fn repel(args: &mut Args) -> RepelDef {
    RepelDef {
        push: args.or("push", length(), "0.5", "How far the attacker is pushed."),
        stagger: args.or("stagger", Duration, "30", "How long it is stunned, counted from the frame of the repel."),
        window: args.or("window", Duration, "1s", "How long after a strike its attacker can be repelled."),
    }
}

fn combo(args: &mut Args) -> ComboDef {
    ComboDef {
        limit: args.optional(
            "limit",
            Number(0.0, AMOUNT),
            "What the bare `met_combo_limit` and `will_hit_combo_limit` compare with.",
        ),
        reset_after: args.or(
            "reset_after",
            Duration,
            "45",
            "The count resets after this long on the ground, out of stun and unstruck.",
        ),
    }
}

fn parry(args: &mut Args) -> ParryDef {
    ParryDef {
        window: args.or("window", Duration, "0.15s", "From the press, its end included."),
        arc: args.or("arc", arc(), "120", "It catches what comes from within this angle, centred on the facing."),
        stagger: args.or("stagger", Duration, "30", "The stun of a melee attacker. At 0 its move goes on."),
        recovery: args.or("recovery", Duration, "20", "After a window that caught nothing."),
    }
}

fn counter(args: &mut Args, catalogue: &Catalogue) -> CounterDef {
    let the_move = args.required("move", catalogue.melee_move(), "What the counter plays. It must be melee.");
    let armed_by = args.optional(
        "armed_by",
        List(Choice(&["block", "parry"])),
        "What arms it; both if unset. The other disarms it.",
    );
    let armed_by = armed_by.as_ref();
    if armed_by.is_some_and(Vec::is_empty) {
        args.refuse_key("armed_by", "nothing would arm this counter", "write `[block]` or `[parry]`");
    }
    CounterDef {
        the_move,
        window: args.or("window", Duration, "1s", "How long a block or a parry arms it."),
        distance: args.or(
            "distance",
            length(),
            "0.6",
            "How far the body is cast forward to find the attacker: the gap between the two bodies.",
        ),
        armed_by_block: armed_by.is_none_or(|it| it.contains(&0)),
        armed_by_parry: armed_by.is_none_or(|it| it.contains(&1)),
        on_attack: args.or("on_attack", Flag, "true", "Whether the attack button tries it first."),
    }
}

/// With its `regain`, if that is an expression.
fn posture(args: &mut Args) -> (PostureDef, Option<Value>) {
    let rate = Custom(
        || Shape::Expression { is_flag: false },
        |reader: &mut Reader, value: &Value| match value.text().is_some_and(|text| text.trim().parse::<f64>().is_err())
        {
            true => {
                reader.digest_text("an expression");
                Some((Amount::ZERO, Some(value.clone())))
            }
            false => amount().read(reader, value).map(|amount| (amount, None)),
        },
    );
    let max = args.required("max", amount_from(0.001), "The posture damage at which the guard breaks.");
    let (regain, expression) = args.or("regain", rate, "0", "How much wears off in a second.");
    let regain_after = args.or("regain_after", Duration, "0", "How long after the last posture damage that starts.");
    let break_stun = args.or("break_stun", Duration, "60", "The stun of a broken guard.");
    (PostureDef { max, regain, regain_after, break_stun }, expression)
}
