//! How the melee leaves are written, and what each needs of the character that runs it.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use glam::Vec3;
use indexmap::IndexMap;

use crate::brain::{Condition, Incoming, Leaf, MoveChoice, Task};
use crate::combat::Preference::{Chance, Damage, Habit, Reach, Safety, Speed};
use crate::combat::{Button, Character, Move, MoveFilter, MoveId, Outcome, Purpose, Trigger};
use crate::load::content::data::data;
use crate::load::content::hits::BUILT_IN_TAGS;
use crate::load::content::scope::{DeclaredVars, Owner};
use crate::load::content::time::tree_time;
use crate::load::content::units::{move_id, position};
use crate::load::content::vocabulary::Vocabulary;
use crate::load::content::{scope, tokens};
use crate::load::document::Section;
use crate::load::limits::{AMOUNT, LENGTH};
use crate::load::read::args::Args;
use crate::load::read::combine::{Custom, Named, mapped};
use crate::load::read::kind::{Choice, Expression, Flag, Kind};
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::read::shape::Shape;
use crate::load::yaml::value::Value;
use crate::{Name, Time};

/// What the content defines that trees, characters and tests refer to.
pub struct Catalogue {
    pub moves: Named,
    pub cues: Named,
    pub actions: Vec<(Name, Time)>,
    pub tags: Named,
    /// Filled once the characters have been read.
    pub vars: OnceCell<DeclaredVars>,
    /// By move: whether it has a projectile.
    shoots: Vec<bool>,
    hints: Rc<IndexMap<String, String>>,
}

impl Default for Catalogue {
    /// Accepts any name, for describing.
    fn default() -> Catalogue {
        Catalogue::new(&[], Named::any("move"), Vec::new())
    }
}

impl Catalogue {
    pub fn new(all: &[Move], moves: Named, actions: Vec<(Name, Time)>) -> Catalogue {
        let tags: BTreeSet<_> =
            all.iter().flat_map(|it| it.tags.iter().copied()).chain(BUILT_IN_TAGS.map(Name::from)).collect();
        let cues: BTreeSet<_> =
            all.iter().flat_map(|it| it.hits.iter().flat_map(|hit| hit.cues.iter()).chain(it.cues.iter())).collect();
        let hints =
            all.iter().map(|it| (it.name.to_string(), format!("it is a move: write `play: {}`", it.name))).collect();
        let shoots = all.iter().map(Move::shoots).collect();
        Catalogue {
            moves,
            cues: Named::among("cue", cues),
            actions,
            tags: Named::among("tag", tags),
            shoots,
            hints: Rc::new(hints),
            vars: OnceCell::new(),
        }
    }

    pub fn melee_move(&self) -> impl Kind<Out = MoveId> {
        let read = |reader: &mut Reader, value: &Value| {
            let id = move_id(&self.moves).read(reader, value)?;
            if self.shoots.get(id.0 as usize) == Some(&true) {
                let problem = Problem::error(
                    value.span,
                    format!("a counter must be melee, and {} is a projectile", value.describe()),
                );
                return reader.report(problem.help("counter with a melee move, then `play` this one"));
            }
            Some(id)
        };
        Custom(|| self.moves.shape(), read)
    }
}

/// What leaves are checked against. With no character, anything that a character could have is allowed.
struct LeafContext {
    catalogue: Rc<Catalogue>,
    character: Option<Character>,
    /// The character's keys that have no mistake.
    trusted: Vec<&'static str>,
    hurtboxes: Named,
    /// Whether it stands in a rule of a contact, and in one that can still change the contact.
    has_contact: [bool; 2],
    is_struck: bool,
}

impl LeafContext {
    fn hurtbox(&self) -> impl Kind<Out = u8> {
        mapped(&self.hurtboxes, |index| index as u8)
    }

    fn needs(&self, args: &mut Args, key: &str, example: &str, has: fn(&Character) -> bool) {
        let is_trusted = self.trusted.iter().any(|it| key.split('.').next() == Some(it));
        if let Some(character) = self.character.as_ref().filter(|character| is_trusted && !has(character)) {
            args.refuse(
                &format!("`{}` runs this, but has no `{key}`", character.name),
                &format!("add `{example}` to the character"),
            );
        }
    }

    fn needs_contact(&self, args: &mut Args, to_change: bool) {
        if !self.has_contact[0] {
            args.refuse("there is no contact here", "use it in a `striking`, `struck` or `dealt` rule");
        } else if to_change && !self.has_contact[1] {
            args.refuse("the contact has been applied by now", "change it in a `striking` or a `struck` rule");
        }
    }

    fn needs_counter(&self, args: &mut Args) {
        self.needs(args, "counter", "counter: {move: ...}", |character| character.counter.is_some());
    }

    fn needs_parry(&self, args: &mut Args) {
        self.needs(args, "parry", "parry: {window: 0.15s}", |character| character.parry.is_some());
    }

    fn move_filter(&self, args: &mut Args) -> MoveFilter {
        let doc = "A `launcher` is an attack that launches. A `dodge` is no attack, and is invulnerable or goes back or aside.";
        let kind = args.or("kind", Choice(&["attack", "launcher", "dodge", "heal"]), "attack", doc);
        MoveFilter {
            purpose: [Purpose::Attack, Purpose::Launcher, Purpose::Dodge, Purpose::Heal][kind],
            tag: args.optional("tag", self.catalogue.tags.name(), "Only moves with this tag."),
            not_tag: args.optional("not_tag", self.catalogue.tags.name(), "Only moves without it."),
        }
    }

    fn combo_limit(&self, args: &mut Args, spare: f64) -> Leaf {
        let limit = args.optional_value(Expression(0.0, AMOUNT));
        if limit.is_none() {
            self.needs(args, "combo.limit", "combo: {limit: 9}", |character| character.combo.limit.is_some());
        }
        Condition::ComboLimit { limit, spare }.into()
    }
}

type Read = fn(&mut Args, &LeafContext) -> Leaf;

const METRES: Expression = Expression(0.0, LENGTH);

/// Each leaf's name, its doc, and how it is read.
const LEAVES: &[(&str, &str, Read)] = &[
    ("just_blocked", "I have blocked something since my last tick: with this hurtbox, if one is given.", |a, it| {
        Condition::JustBlocked(a.optional_value(it.hurtboxes.name())).into()
    }),
    ("just_parried", "I have parried something since my last tick.", |a, it| {
        it.needs_parry(a);
        Condition::JustParried.into()
    }),
    ("just_hurt", "I have been hit, or lost health to a block, since my last tick.", |_, _| Condition::JustHurt.into()),
    (
        "attack_incoming",
        "An enemy's attack or projectile is on course to reach me. True until it has struck me or is spent.",
        |a, it| {
            Condition::AttackIncoming(Box::new(Incoming {
            within: a.optional("within", tree_time(), "From the start of this frame to the end of the contact frame. A range is rolled once for each attack."),
            chance: a.or("chance", Expression(0.0, 1.0), "1", "Of noticing it at all, rolled once for each attack."),
            tag: a.optional("tag", it.catalogue.tags.name(), "Only moves with this tag."),
            not_tag: a.optional("not_tag", it.catalogue.tags.name(), "Only moves without it."),
        })).into()
        },
    ),
    ("met_combo_limit", "My combo count is at least this or, bare, my `combo.limit`.", |a, it| it.combo_limit(a, 0.0)),
    ("will_hit_combo_limit", "One more hit would meet this or, bare, my `combo.limit`; or it is met.", |a, it| {
        it.combo_limit(a, 1.0)
    }),
    ("airborne", "I am off the ground.", |_, _| Condition::Airborne.into()),
    ("in_hitstun", "I am in hitstun or staggered.", |_, _| Condition::InHitstun.into()),
    ("can_counter", "`counter` would start now.", |a, it| {
        it.needs_counter(a);
        Condition::CanCounter.into()
    }),
    ("target_within", "The target is within this many metres.", |a, _| Condition::TargetWithin(a.value(METRES)).into()),
    ("target_doing", "The target is in a move with this tag.", |a, it| {
        Condition::TargetDoing(a.value(it.catalogue.tags.name())).into()
    }),
    (
        "my_attack",
        "My latest move went this way. It has `missed` once it can no longer touch anyone: its active frames have passed, it was interrupted, or its projectile is spent.",
        |a, _| {
            let outcomes = [Outcome::Hit, Outcome::Blocked, Outcome::Parried, Outcome::Missed];
            Condition::MyAttack(outcomes[a.value(Choice(&["hit", "blocked", "parried", "missed"]))]).into()
        },
    ),
    (
        "isolate_hurtbox",
        "Until my next tick, this hurtbox is all of me that can be touched within its arc. It works in any state, shows nothing, and succeeds.",
        |a, it| Task::Isolate(a.value(it.hurtbox())).into(),
    ),
    ("hurtbox_isolated", "This hurtbox was isolated on my last tick, or has been in this one.", |a, it| {
        Condition::Isolated(a.value(it.hurtboxes.name())).into()
    }),
    (
        "block",
        "Visibly stands guard behind a hurtbox until my next tick. It needs a body that is free or in blockstun.",
        |a, it| {
            Task::Block {
                with: a.required("with", it.hurtbox(), "The hurtbox."),
                count_hits: a.or("count_hits", Flag, "false", "Whether what it blocks adds to my combo count."),
                hold: a.optional("for", tree_time(), "Runs this long. Without it, the leaf succeeds at once."),
            }
            .into()
        },
    ),
    ("parry", "Opens the parry window, and runs until the parry is over. Succeeds if it caught something.", |a, it| {
        it.needs_parry(a);
        Task::Parry.into()
    }),
    (
        "repel_attacker",
        "Interrupts, pushes and staggers whoever last struck me, and resets my combo count. Fails unless that strike was melee and within `repel.window`, or if my guard is broken.",
        |_, _| Task::Repel.into(),
    ),
    ("break_free", "Ends my stun, my launch and my move. Fails only while my guard is broken.", |_, _| {
        Task::BreakFree.into()
    }),
    (
        "counter",
        "Starts the counter ability, with this move if one is given, and runs until the move ends. Fails if refused or interrupted.",
        |a, it| {
            let instead = a.optional_value(it.catalogue.melee_move());
            it.needs_counter(a);
            Task::Counter(instead).into()
        },
    ),
    (
        "play",
        "Starts a move and runs until it ends. Fails if it cannot start or is interrupted. A halt does not cancel the move, and a later `play` adopts it.",
        |a, it| {
            Task::Play {
                the_move: a.required("move", move_id(&it.catalogue.moves), "The move."),
                delay: a.or(
                    "delay",
                    tree_time(),
                    "0",
                    "Holds the end of the windup. Observers expect the undelayed impact.",
                ),
            }
            .into()
        },
    ),
    ("chain", "Plays a string as a held button would.", |a, it| {
        Task::Chain {
            start: a.required("start", move_id(&it.catalogue.moves), "Its first move."),
            hits: a.optional(
                "hits",
                Expression(0.0, AMOUNT),
                "How many moves to play, starting over if the string is shorter. Without it, the whole string.",
            ),
        }
        .into()
    }),
    ("face", "Turns until it faces the target. Like the next three, it needs a free body and a target.", |_, _| {
        Task::Face.into()
    }),
    (
        "approach",
        "Walks at the target until it is within this many metres, or touching, with no pillar between, and then turns to it. Like the next two, it steers round other bodies and pillars.",
        |a, _| Task::Approach(a.value(METRES)).into(),
    ),
    (
        "retreat",
        "Walks backward until the target is this many metres away. Fails after 0.5 s in which it could not move.",
        |a, _| Task::Retreat(a.value(METRES)).into(),
    ),
    ("strafe", "Circles the target for ever.", |a, _| {
        Task::Strafe([-1.0, 1.0][a.value(Choice(&["left", "right"]))]).into()
    }),
    ("land", "Runs until I am on the ground.", |_, _| Task::Land.into()),
    (
        "target",
        "Chooses my target until it dies, and fails if there is no such enemy; `none` forgets the choice. Unchosen, the target is the nearest enemy, kept until another is 1 m nearer or attacks me.",
        |a, _| {
            [Task::TargetNearest, Task::TargetAttacker, Task::TargetNone]
                [a.value(Choice(&["nearest", "attacker", "none"]))]
            .clone()
            .into()
        },
    ),
];

/// `None` is home.
fn destination() -> impl Kind<Out = Option<Vec3>> {
    Custom(
        || Shape::Either(vec![position().shape(), Shape::Choice(vec!["home"])]),
        |reader: &mut Reader, value: &Value| match value.text() {
            Some("home") => {
                reader.digest_text("home");
                Some(None)
            }
            Some(_) => reader.expected_with(
                "`[x, y, z]` or `home`",
                value,
                Some("write `home` for where it began; to walk to the target, use `approach`".into()),
            ),
            None => position().read(reader, value).map(|place| Some(place.into())),
        },
    )
}

fn defence(args: &mut Args) -> Button {
    [Button::Block, Button::Parry, Button::Counter][args.value(Choice(&["block", "parry", "counter"]))]
}

const VERDICTS: [Outcome; 4] = [Outcome::Hit, Outcome::Blocked, Outcome::Parried, Outcome::Missed];

/// The leaves that a user's own tree or action of the same name replaces.
const YIELDING_LEAVES: &[(&str, &str, Read)] = &[
    (
        "move_to",
        "Walks to a place, facing the way that it goes and steering round what is in its way. It needs a free body and no target. Fails after 0.5 s in which it could not move, or 5 s in which it got no nearer.",
        |a, _| {
            Task::MoveTo {
                to: a.required("to", destination(), "A place, whose height is ignored, or `home`, where I began."),
                within: a.or("within", METRES, "0.1", "How near is near enough."),
            }
            .into()
        },
    ),
    (
        "surround",
        "Holds a place this many metres from the target, facing it, for ever. Allies who do so spread out evenly, each to a place near where it is.",
        |a, _| Task::Surround(a.value(METRES)).into(),
    ),
    (
        "use_move",
        "Starts the best of my moves that can begin now, and runs until it ends. Fails if none fits. My moves are my `attack`, my `moves` and those that my own tree plays by name.",
        |a, it| {
            let filter = it.move_filter(a);
            let by = Choice(&["habit", "speed", "reach", "damage", "safety", "chance"]);
            let by = a.or("by", by, "habit", "What is best. `habit` is my `attack`, and then the most damage for its time. `safety` is the advantage on block.");
            let choice = MoveChoice {
                filter,
                by: [Habit, Speed, Reach, Damage, Safety, Chance][by],
                needs_reach: a.or(
                    "in_reach",
                    Flag,
                    "true",
                    "Whether an attack must reach the target from where I stand and face.",
                ),
                within: a.optional("within", tree_time(), "It must land in less than this, as in `target.opening`."),
                hits: a.or("hits", Expression(1.0, AMOUNT), "1", "The most moves of its string to play."),
            };
            Task::UseMove(choice.into()).into()
        },
    ),
    ("has_move", "I have a move of this kind, whether or not I could use it now.", |a, it| {
        Condition::HasMove(it.move_filter(a)).into()
    }),
    (
        "press",
        "Does as `block` with my first hurtbox, as `parry` or as `counter`, for any character: it fails if mine lacks that. A refused counter reports nothing.",
        |a, _| Task::Press(defence(a)).into(),
    ),
    ("has_button", "My character has a hurtbox to block with, a `parry` or a `counter`.", |a, _| {
        Condition::HasButton(defence(a)).into()
    }),
    ("hit_is", "In a contact's rules: this is its present verdict.", |a, it| {
        let verdict = VERDICTS[a.value(Choice(&VERDICTS.map(Outcome::name)[..3]))];
        it.needs_contact(a, false);
        Condition::HitIs(verdict).into()
    }),
    ("hit_tagged", "In a contact's rules: the hit has this tag.", |a, it| {
        let tag = a.value(it.catalogue.tags.name());
        it.needs_contact(a, false);
        Condition::HitTagged(tag).into()
    }),
    (
        "hit_becomes",
        "In `striking` and `struck`: changes the verdict, and no value. `blocked` fails if the defender has no hurtbox. `missed` ends the rules.",
        |a, it| {
            let verdict = VERDICTS[a.value(Choice(&VERDICTS.map(Outcome::name)))];
            it.needs_contact(a, true);
            if verdict == Outcome::Blocked && it.is_struck {
                it.needs(a, "hurtboxes", "hurtboxes: {guard: {}}", |character| !character.hurtboxes.is_empty());
            }
            Task::HitBecomes(verdict).into()
        },
    ),
    (
        "force_move",
        "Puts a fighter into a move at the end of the frame, in place of its move, parry and stun, whatever `requires` and `cost` say.",
        |a, it| {
            let the_move = a.required("move", move_id(&it.catalogue.moves), "The move.");
            let on_target = a.or("who", Choice(&["me", "target"]), "me", "With no target, the leaf fails.") == 1;
            Task::ForceMove { the_move, on_target }.into()
        },
    ),
];

/// The nodes and senses of a tree or, with a `trigger`, of a rule.
pub fn vocabulary(catalogue: &Rc<Catalogue>, owner: Owner, trigger: Option<Trigger>) -> Vocabulary<Leaf> {
    let (character, trusted) =
        if let Owner::Character(it, trusted) = owner { (Some(it), trusted) } else { (None, &[][..]) };
    let hurtboxes = character
        .filter(|_| trusted.contains(&"hurtboxes"))
        .map_or(Named::any("hurtbox"), |it| Named::among("hurtbox", it.hurtboxes.iter().map(|it| it.name)).of(it.name));
    let has_contact = [trigger.is_some_and(Trigger::is_of_a_contact), trigger != Some(Trigger::Dealt)];
    let shared = Rc::new(LeafContext {
        catalogue: catalogue.clone(),
        character: character.cloned(),
        trusted: trusted.into(),
        hurtboxes,
        is_struck: trigger == Some(Trigger::Struck),
        has_contact: has_contact.map(|has| has || matches!(owner, Owner::Unknown)),
    });
    let mut vocabulary = Vocabulary::new();
    for (leaves, yields) in [(LEAVES, false), (YIELDING_LEAVES, true)] {
        for &(name, doc, read) in leaves {
            let context = shared.clone();
            vocabulary = vocabulary.leaf(name, doc, move |args| read(args, &context)).yielding_if(yields);
        }
    }
    let doc = "Fails until the target grants one of its `tokens`, then runs its child. `{pool, do}` asks of another pool than `melee`. The token is held until the child and any move that it began have ended. It fails, halting the child, if the target changes or the token is taken back.";
    vocabulary = vocabulary.node("with_token", doc, tokens::gate);
    for &(name, takes) in &catalogue.actions {
        vocabulary =
            vocabulary.leaf(&name.text(), "", move |args| Task::Action { name, takes, data: data(args) }.into());
    }
    vocabulary.grammar.senses = Rc::new(scope::senses(owner, trigger, catalogue.vars.get_or_init(Rc::default)));
    vocabulary.grammar.hints = catalogue.hints.clone();
    vocabulary
}

pub fn check_action_names(reader: &mut Reader, actions: &Section) {
    if actions.is_empty() {
        return;
    }
    let taken = vocabulary(&Rc::default(), Owner::Unknown, None).grammar.nodes;
    for (name, (key, _)) in actions.iter().filter(|(name, _)| taken.get(*name).is_some_and(|it| !it.yields)) {
        reader.report::<()>(
            Problem::error(key.span, format!("`{name}` is already the name of a node")).help("rename this action"),
        );
    }
}
