//! How an encounter is written.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec3;
use indexmap::IndexMap;

use crate::brain::MAX_TIME_SCALE;
use crate::combat::{Amount, Button, Character, CharacterId, Command, Tables, degrees, flat};
use crate::load::content::arena;
use crate::load::content::characters::var_value;
use crate::load::content::compiler::TreeCompiler;
use crate::load::content::melee::Catalogue;
use crate::load::content::rules::deferred;
use crate::load::content::units::{position, world_frames};
use crate::load::document::Section;
use crate::load::limits::{AMOUNT, POSITION};
use crate::load::read::args::Args;
use crate::load::read::combine::{Custom, Map, Named, Record, float, mapped};
use crate::load::read::index::Scope;
use crate::load::read::kind::{Choice, Duration, Kind, List, Number, Text};
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::read::shape::Shape;
use crate::load::read::tuple::Tuple;
use crate::load::yaml::value::{Span, Value};
use crate::scenario::{Cue, Encounter, Entrant};
use crate::world::{Control, FighterDef};
use crate::{Name, Time};

pub const BUTTONS: [(&str, Button); 4] =
    [("attack", Button::Attack), ("block", Button::Block), ("parry", Button::Parry), ("counter", Button::Counter)];
/// More fighters than this on one square metre, or on a square as wide as their radius, would take time and memory without bound to come apart.
const MOST_ON_A_SPOT: usize = 50;

/// What encounters and tests are checked against.
#[derive(Default)]
pub struct Context {
    pub catalogue: Rc<Catalogue>,
    pub characters: Named,
    /// For each character, the one at the top of its line of `extends`.
    pub families: HashMap<Name, Name>,
    /// `None` while describing.
    pub compiler: RefCell<Option<TreeCompiler>>,
}

/// A fighter whose facing may still depend on another's place.
#[derive(Default)]
struct Draft {
    def: Option<FighterDef>,
    script: Vec<(Cue, Span)>,
    facing: Option<Value>,
    tree: Option<Value>,
    character: Option<CharacterId>,
    radius: f32,
    /// The radius of its body, if that and its place are known.
    body: Option<f32>,
    at_span: Span,
    is_inert: bool,
}

/// An encounter with a mistake is `None`.
pub fn read_all(reader: &mut Reader, section: &Section, context: &Context) -> IndexMap<String, Option<Arc<Encounter>>> {
    section.iter().map(|(name, (_, value))| (name.clone(), read(reader, value, name, "encounters", context))).collect()
}

pub fn read(
    reader: &mut Reader,
    value: &Value,
    name: &str,
    section: &str,
    context: &Context,
) -> Option<Arc<Encounter>> {
    reader.index.iter_mut().for_each(|index| index.encounter = name.into());
    value.get("fighters").iter().flat_map(|it| it.entries()).for_each(|(key, _)| reader.define(key, "fighter", name));
    let failures = reader.failures;
    let encounter = Record("an encounter", |args: &mut Args| keys(args, &format!("{section}.{name}"), context))
        .read(reader, value)?;
    (reader.failures == failures).then(|| Arc::new(Encounter { name: name.into(), ..encounter }))
}

/// `path` names the trees that are written in place.
pub fn keys(args: &mut Args, path: &str, context: &Context) -> Encounter {
    let frames = args.or(
        "frames",
        world_frames(),
        "3600",
        "The most that it lasts. It ends sooner when a death leaves at most one team.",
    );
    let failures = args.reader.failures;
    let arena = args.or(
        "arena",
        Record("an arena", arena::keys),
        "{}",
        "Walls and pillars. Without it, the ground is endless.",
    );
    let is_arena_sound = args.reader.failures == failures;
    let drafts = args.required(
        "fighters",
        Map(Record("a fighter", |args: &mut Args| fighter(args, context))),
        "By name. Ids are given in name order.",
    );
    if frames == 0 {
        args.refuse_key("frames", "an encounter needs at least one frame", "leave `frames` out for a minute");
    }
    if drafts.is_empty() {
        args.refuse_key("fighters", "an encounter needs a fighter", "write `name: {character: ...}`");
    }
    let reader = &mut *args.reader;
    let names = Named::among("fighter", drafts.iter().map(|(key, _)| key.name()));
    let place = |index: usize| drafts[index].1.def.as_ref().map_or(Vec3::ZERO, |def| def.at.into());
    let mut fighters = Vec::new();
    for (index, (key, draft)) in drafts.iter().enumerate() {
        let Some(mut def) = draft.def.clone() else { continue };
        if let Some(body) = draft.body.filter(|_| is_arena_sound) {
            let problem = arena::check_room(&arena, key.name(), (flat(def.at.into()), body), draft.at_span);
            problem.into_iter().for_each(|problem| _ = reader.report::<()>(problem));
        }
        def.team = def.team.or(Some(key.name().into()));
        match &draft.facing {
            Some(facing)
                if !names.has(facing.name())
                    && facing.name().starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) =>
            {
                def.facing = float(-720.0, 720.0).read(reader, facing).unwrap_or_default();
            }
            Some(facing) => match names.read(reader, facing) {
                Some(other) if other == index => {
                    _ = reader.report::<()>(
                        Problem::error(facing.span, "a fighter cannot face itself")
                            .help("name another fighter, or give degrees"),
                    )
                }
                other => def.facing = other.map_or(0.0, |other| degrees(flat(place(other) - place(index)))),
            },
            None => {}
        }
        if let (Some(tree), Some(character), Some(compiler)) =
            (&draft.tree, draft.character, &mut *context.compiler.borrow_mut())
        {
            let compiled = compiler.compile(reader, character, tree, &format!("{path}.{}", key.name()));
            def.control = compiled.map_or(def.control, |(name, _)| Control::Tree(name));
        }
        fighters.push(Entrant {
            name: key.name().into(),
            def,
            script: draft.script.iter().map(|&(cue, _)| cue).collect(),
        });
    }
    check_crowding(reader, &drafts);
    check_teams(reader, &drafts, &context.families);
    drafts.iter().filter(|_| frames > 0).for_each(|(_, draft)| check_script(reader, &draft.script, frames));
    // A character with a mistake may name a move that is not there.
    if let Some(compiler) = context.compiler.borrow().as_ref().filter(|_| !reader.has_errors()) {
        check_heights(reader, &drafts, &compiler.definitions.tables);
    }
    fighters.sort_by_key(|fighter| fighter.name);
    Encounter { name: Name::default(), frames: frames.into(), arena, fighters }
}

/// Warns if a character's `attack` sets a height of its own, and passes over the head of the shortest fighter.
fn check_heights(reader: &mut Reader, drafts: &[(Value, Draft)], tables: &Tables) {
    let characters = || drafts.iter().filter_map(|(key, draft)| Some((key, &tables[draft.character?])));
    let Some((key, short)) = characters().min_by(|a, b| a.1.body.height.total_cmp(&b.1.body.height)) else { return };
    for (_, tall) in characters().filter(|(_, tall)| tall.team.is_none() || tall.team != short.team) {
        let attack = tall.attack.map(|id| &tables[id]).filter(|it| it.hits[0].sweep.has_own_height());
        let Some(attack) = attack.filter(|it| it.is_attack && it.lunge.y >= 0.0) else {
            continue;
        };
        let lowest = tall.body.height / 2.0 + attack.hits[0].hitbox.lowest();
        if lowest >= short.body.height {
            let message = format!(
                "`{}` is too short for `{}` to hit: its `{}` passes {lowest:.2} m up",
                short.name, tall.name, attack.name
            );
            reader.report::<()>(Problem::warning(key.span, message).help(
                "lower the move's `sweep`, or leave out its `up` and `to`, so that it follows the victim's height",
            ));
        }
    }
}

fn check_crowding(reader: &mut Reader, drafts: &[(Value, Draft)]) {
    let mut crowds: HashMap<_, usize> = HashMap::new();
    for (key, draft) in drafts {
        let Some(def) = &draft.def else { continue };
        let side = (draft.radius.ceil() as u32).next_power_of_two();
        let square = [def.at[0], def.at[2]].map(|metres| (metres / side as f32).round() as i32);
        let crowd = crowds.entry((side, square)).or_default();
        *crowd += 1;
        if *crowd == MOST_ON_A_SPOT + 1 {
            let spot =
                if side == 1 { "one square metre".into() } else { format!("one square of {side} m, for their size") };
            let problem = Problem::error(key.span, format!("more than {MOST_ON_A_SPOT} fighters start on {spot}"));
            reader.report::<()>(problem.help("give each its own `at`"));
        }
    }
}

/// Warns of fighters with no team that were probably meant as allies: of one character, or NPCs of one family.
fn check_teams(reader: &mut Reader, drafts: &[(Value, Draft)], families: &HashMap<Name, Name>) {
    let (mut by_character, mut by_family) = (HashMap::new(), HashMap::new());
    for (key, draft) in drafts {
        let Some(def) = draft.def.as_ref().filter(|def| def.team.is_none() && !draft.is_inert) else { continue };
        let family = families.get(&def.character).filter(|_| def.control != Control::Player && key.name() != "player");
        let twin = by_character.insert(def.character, key).map(|twin| (twin, format!("`{}`", def.character)));
        let relative =
            family.and_then(|family| Some((by_family.insert(family, key)?, format!("a kind of `{family}`"))));
        if let Some((first, what)) = twin.or(relative) {
            let message =
                format!("{} and {} are both {what}, and will fight each other", first.describe(), key.describe());
            reader.report::<()>(
                Problem::warning(key.span, message).help("give them one `team`; for a mirror match, give them two"),
            );
        }
    }
}

fn check_script(reader: &mut Reader, script: &[(Cue, Span)], frames: u32) {
    if let Some((_, span)) = script.iter().find(|(cue, _)| cue.at >= Time::frames(frames.into())) {
        let problem = Problem::warning(*span, format!("the encounter ends on frame {}, before this line", frames - 1));
        reader.report::<()>(problem.help("give it more `frames`; a bare number is frames, and `2s` is seconds"));
    }
    let plays: Vec<_> = script.iter().filter(|(cue, _)| matches!(cue.command, Command::Play(_))).collect();
    for pair in plays.windows(2).filter(|pair| pair[0].0.at.frame() == pair[1].0.at.frame()) {
        let problem = Problem::warning(pair[1].1, "two moves are played on one frame, and only the later starts");
        reader.report::<()>(problem.note(pair[0].1, "this one is lost").help("play one when the other has ended"));
    }
}

fn fighter(args: &mut Args, context: &Context) -> Draft {
    let failures = args.reader.failures;
    let index = args.required("character", &context.characters, "What it is.");
    let id = Some(CharacterId(index as u32)).filter(|_| args.has("character") && args.reader.failures == failures);
    let compiler = context.compiler.borrow();
    let known = compiler.as_ref().zip(id).filter(|(compiler, id)| compiler.can_check_fighters_of(*id));
    let character = known.map(|(compiler, id)| &compiler.definitions.tables[id]);
    let trees_of = known.map(|(compiler, id)| compiler.definitions.trees_of(id));

    let facing_shape = || Shape::Either(vec![Shape::Name("fighter"), Number(-720.0, 720.0).shape()]);
    let at = args.optional("at", position(), "Where its feet start. Y is up. The origin if unset.").unwrap_or_default();
    let facing = args.optional(
        "facing",
        Custom(facing_shape, |_: &mut Reader, value: &Value| Some(value.clone())),
        "Another fighter, or degrees: 0 is +Z, 90 is +X.",
    );
    let team = args.optional("team", Text, "If unset, its character's, or else one of its own, named after it.");
    let time_scale = args.or("time_scale", Number(0.0, MAX_TIME_SCALE), "1", "How fast its clock runs.");
    let start = args.or(
        "start",
        Record("`start`", |args: &mut Args| start(args, character)),
        "{}",
        "How it starts, if not fresh.",
    );
    let script = args.optional(
        "script",
        List(Record("a script line", |args: &mut Args| cue(args, context, character))),
        "Its inputs. They replace its character's tree.",
    );
    let tree = args.optional(
        "tree",
        deferred(|| Shape::Node),
        "Replaces its character's tree. With no tree and no script, it stands still.",
    );
    if script.is_some() && tree.is_some() {
        args.refuse_key("tree", "a fighter has a `script` or a `tree`, not both", "remove one");
    }
    if at[1] < 0.0 {
        args.refuse_key(
            "at",
            "this is under the ground, which is at height 0",
            "the order is `[x, y, z]`, and Y is up",
        );
    }
    let is_inert = character.is_none_or(|it| it.prop)
        || script.is_none() && tree.is_none() && trees_of.is_none_or(|it| it.own.is_none());
    let control = if script.is_some() { Control::Player } else { Control::OwnTree };
    let mut script: Vec<(Cue, Span)> = script.into_iter().flatten().flatten().collect();
    script.sort_by_key(|(cue, _)| cue.at);
    let name = character.map(|it| it.name).unwrap_or_default();
    let team = team.or(character.and_then(|it| it.team));
    let def =
        FighterDef { character: name, at, team, time_scale, control, ..start.unwrap_or_else(|| FighterDef::new("")) };
    Draft {
        def: Some(def),
        script,
        facing,
        tree,
        character: id,
        radius: character.map_or(0.0, |it| it.girth),
        body: character.map(|it| it.body.radius).filter(|_| args.trusted().contains(&"at")),
        at_span: args.span_of("at"),
        is_inert,
    }
}

fn start(args: &mut Args, character: Option<&Character>) -> Option<FighterDef> {
    let up_to = |most: Option<Amount>| float(0.0, most.map_or(AMOUNT, Amount::as_f64));
    let most_posture = character.and_then(|it| Some(it.posture?.max));
    let mut def = FighterDef {
        health: args.optional("health", up_to(character.map(|it| it.stats.max_health)), "At most its character's."),
        posture: args.or("posture", up_to(most_posture), "0", "Its posture damage."),
        combo: args.or("combo", up_to(None), "0", "Its combo count."),
        ..FighterDef::new("")
    };
    for (key, (value, is_flag)) in
        args.or("vars", Map(var_value()), "{}", "The vars and meters that differ from its character's.")
    {
        let Some(character @ Character { vars, .. }) = character else { continue };
        args.reader.mention(key.span, "var", key.name(), || Scope::Of(character.name.to_string()));
        match character.find_var(key.name()) {
            Some(index) if !is_flag && vars[index].meter.is_some_and(|meter| !(0.0..=meter.max).contains(&value)) => {
                let message = format!("the meter {} holds from 0 to {}", key.describe(), vars[index].fit(f64::MAX));
                args.reader.report::<()>(Problem::error(key.span, message));
            }
            Some(index) if vars[index].is_flag == is_flag => def.vars.push((vars[index].name, value)),
            Some(_) => {
                let is = if is_flag { "a number" } else { "true or false" };
                args.reader.report::<()>(Problem::error(key.span, format!("the var {} is {is}", key.describe())));
            }
            None => _ = Named::among("var", vars.iter().map(|var| var.name)).of(character.name).read(args.reader, &key),
        }
    }
    if let Some(character) = character.filter(|it| it.posture.is_none() && def.posture > 0.0) {
        args.refuse_key(
            "posture",
            &format!("`{}` has no `posture`", character.name),
            "add `posture: {max: 100}` to the character",
        );
    }
    Some(def)
}

fn cue(args: &mut Args, context: &Context, character: Option<&Character>) -> Option<(Cue, Span)> {
    let names = BUTTONS.map(|(name, _)| name);
    let button = || mapped(Choice(&names), |index| BUTTONS[index].1);
    let face = Custom(
        || Shape::Either(vec![Shape::Choice(vec!["target"]), Number(-720.0, 720.0).shape()]),
        |reader: &mut Reader, value: &Value| match value.name() {
            "target" => Some(None),
            name if name.starts_with(char::is_alphabetic) => reader.expected("`target`, or degrees", value),
            _ => float(-720.0, 720.0).read(reader, value).map(Some),
        },
    );
    let at = args.required(
        "at",
        Duration,
        "World time. With a unit it is a timestamp, delivered in the frame that contains it.",
    );
    let commands = [
        args.optional("press", button(), "Down for one frame.").map(Command::Press),
        args.optional("hold", button(), "Down until its release.").map(Command::Hold),
        args.optional("release", button(), "Ends a hold.").map(Command::Release),
        args.optional("play", context.catalogue.moves.name(), "Starts a move.").map(Command::Play),
        args.optional(
            "walk",
            Tuple(float(-POSITION, POSITION), "[x, z]"),
            "Walks this way until the next `walk`, without turning. A length of 1 or more is full speed.",
        )
        .map(Command::Walk),
        args.optional("face", face, "Turns to these degrees, or keeps turning to the target, until the next `face`.")
            .map(|it| it.map_or(Command::FaceTarget, Command::Face)),
    ];
    let hurtboxes = character
        .map_or(Named::any("hurtbox"), |it| Named::among("hurtbox", it.hurtboxes.iter().map(|it| it.name)).of(it.name));
    let with = args.optional(
        "with",
        hurtboxes.name(),
        "The hurtbox that a press or a hold of `block` raises; the first if unset.",
    );
    let mut commands = commands.into_iter().flatten();
    let command = commands.next().map(|command| match (command, with) {
        (Command::Press(Button::Block), Some(with)) => Command::Block { with, held: false },
        (Command::Hold(Button::Block), Some(with)) => Command::Block { with, held: true },
        (other, _) => other,
    });
    if with.is_some() && !matches!(command, None | Some(Command::Block { .. })) {
        args.refuse_key("with", "only a press or a hold of `block` has a hurtbox", "remove `with`");
    }
    if command.is_none() || commands.next().is_some() {
        args.refuse(
            "a script line does exactly one thing",
            "give it one of `press`, `hold`, `release`, `play`, `walk` and `face`",
        );
    }
    if let (Some(Command::Press(button) | Command::Hold(button)), Some(character)) = (command, character) {
        warn_of_dead_button(args, button, character);
    }
    Some((Cue { at, command: command? }, args.value.span))
}

fn warn_of_dead_button(args: &mut Args, button: Button, character: &Character) {
    if character.has(button) {
        return;
    }
    let lacks = if button == Button::Block { "hurtboxes" } else { BUTTONS[button as usize].0 };
    let cause = format!("`{}` has no `{lacks}`, so this button does nothing", character.name);
    args.warn_key("", &cause, &format!("add `{lacks}` to the character"));
}
