//! How a move is written.

use glam::Vec3;

use crate::combat::{Amount, Effects, Hit, HitKind, Hitbox, Move, MoveId, Sweep, TimeSpan};
use crate::load::limits::{AMOUNT, LENGTH};
use crate::load::read::args::Args;
use crate::load::read::combine::{Custom, Named, Record, float, mapped};
use crate::load::read::kind::{Choice, Duration, Flag, Kind, List, Number, Text, Whole};
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::read::shape::Shape;
use crate::load::read::tuple::Tuple;
use crate::load::yaml::value::{Data, Value};
use crate::{Name, Time};

pub const BUILT_IN_TAGS: [&str; 4] = ["melee", "projectile", "unblockable", "unparryable"];

pub fn length() -> impl Kind<Out = f32> {
    float(0.0, LENGTH)
}

pub fn amount() -> impl Kind<Out = Amount> {
    amount_from(0.0)
}

pub fn amount_from(least: f64) -> impl Kind<Out = Amount> {
    mapped(Number(least, AMOUNT), Amount::from)
}

pub fn move_id(names: &Named) -> impl Kind<Out = MoveId> {
    mapped(names, |index| MoveId(index as u32))
}

pub fn world_frames() -> impl Kind<Out = u32> {
    mapped(Duration, |time| time.frames_up() as u32)
}

fn offset() -> impl Kind<Out = Vec3> {
    mapped(Tuple(float(-LENGTH, LENGTH), "[right, up, forward]"), Vec3::from_array)
}

fn frames() -> impl Kind<Out = TimeSpan> {
    const PAIR: Tuple<Duration, 2> = Tuple(Duration, "[from, to]");
    Custom(
        || PAIR.shape(),
        |reader: &mut Reader, value: &Value| match PAIR.read(reader, value)? {
            [from, to] if from <= to => Some(TimeSpan { from, to }),
            _ => reader.report(
                Problem::error(value.span, "this range runs backwards")
                    .help("write `[from, to]`, in frames since the move began"),
            ),
        },
    )
}

fn lunge() -> impl Kind<Out = Vec3> {
    Custom(
        || Shape::Either(vec![float(-LENGTH, LENGTH).shape(), offset().shape()]),
        |reader: &mut Reader, value: &Value| match value.data {
            Data::List(_) => offset().read(reader, value),
            _ => float(-LENGTH, LENGTH).read(reader, value).map(|metres| Vec3::new(0.0, 0.0, metres)),
        },
    )
}

fn sweep(args: &mut Args) -> Sweep {
    let sweep = Sweep {
        arc: args.or("arc", float(-1080.0, 1080.0), "0", "Degrees that the volume swings through over the active frames, from right to left. Negative goes the other way."),
        ball: args.optional("ball", length(), "Makes the volume a ball of this radius, centred `reach` ahead."),
        from: args.optional("from", offset(), "With `to`, where the volume starts. It is the middle of the body if unset."),
        to: args.optional("to", offset(), "Makes the volume a rod, `width` across, that ends here."),
        up: Some(args.or("up", float(-LENGTH, LENGTH), "0", "Metres by which the volume, or the projectile, is raised. With this or `to`, its height does not follow the victim's."))
            .filter(|_| args.has("up")),
    };
    if sweep.from.is_some() && sweep.to.is_none() {
        args.refuse_key("from", "a sweep with `from` needs `to`", "add `to: [right, up, forward]`");
    } else if sweep.ball.is_some() && sweep.to.is_some() {
        args.refuse_key(
            "to",
            "a sweep is a `ball` or a rod, not both",
            "remove one; `null` takes back an inherited key",
        );
    }
    sweep
}

fn hit(args: &mut Args, during: TimeSpan) -> Hit {
    let mut it = Hit {
        during,
        group: 0,
        kind: args.or(
            "kind",
            mapped(Choice(&["melee", "projectile"]), |index| [HitKind::Melee, HitKind::Projectile][index]),
            "melee",
            "A projectile is shot on the first active frame.",
        ),
        speed: args.or("speed", length(), "0", "How fast a projectile flies."),
        reach: args.or(
            "reach",
            length(),
            "0",
            "How far the volume runs forward from the body's axis, or a projectile flies.",
        ),
        width: args.or("width", length(), "0.2", "Across the volume or the projectile."),
        sweep: args.or("sweep", Record("a sweep", sweep), "{}", "An arc, or another shape."),
        hitbox: Hitbox::default(),
        effects: Effects {
        damage: args.or("damage", amount(), "0", "Health taken by a hit."),
        hitstun: args.or("hitstun", Duration, "0", "The victim's stun after a hit. Even with none, a hit interrupts."),
        blockstun: args.or("blockstun", Duration, "0", "The victim's stun after a block."),
        hitstop: args.or(
            "hitstop",
            world_frames(),
            "0",
            "World frames for which the victim and a melee attacker are held after any contact.",
        ),
        push: args.or("push", length(), "0", "How far a hit or a block moves the victim directly away."),
        launch: args.or("launch", length(), "0", "The victim's new upward speed after a hit."),
        posture_damage: args.or(
            "posture_damage",
            amount(),
            "0",
            "Dealt to the victim by a hit or a block, and to the attacker by a parry.",
        ),
        },
        stagger: args.optional(
            "stagger",
            Duration,
            "Replaces the `stagger` of the parry that catches it. At 0 the move goes on.",
        ),
        combo_weight: args.or("combo_weight", amount(), "1", "What it adds to the victim's combo count."),
        unblockable: args.or("unblockable", Flag, "false", "It hits through any hurtbox."),
        unparryable: args.or("unparryable", Flag, "false", "No parry catches it."),
        tags: args
            .or(
                "tags",
                List(Text),
                "[]",
                "Names for `attack_incoming` and `target_doing`. An attack's kind, `unblockable` and `unparryable` count too.",
            )
            .into(),
        cues: args.or("cues", List(Text), "[]", "Names that its events carry, for effects and sound.").into(),
    };
    it.hitbox = Hitbox::new(it.reach, it.width, it.sweep);
    let is_projectile = it.kind == HitKind::Projectile;
    let applies = [!is_projectile && it.is_attack(), is_projectile, it.unblockable, it.unparryable];
    let built_in =
        BUILT_IN_TAGS.into_iter().zip(applies).filter(|(_, applies)| *applies).map(|(tag, _)| Name::from(tag));
    it.tags = it.tags.iter().copied().chain(built_in).collect::<Vec<_>>().into();
    it
}

pub fn keys(args: &mut Args, moves: &Named) -> Move {
    args.optional(
        "extends",
        Named::any("move"),
        "A move to start from. Maps merge by key, and `next` is not inherited.",
    );
    let windup = args.or("windup", Duration, "0", "Before it can strike.");
    let active = args.or("active", Duration, "0", "While it can.");
    let recovery = args.or("recovery", Duration, "0", "After that, until the fighter acts again.");
    let hit = hit(args, TimeSpan { from: windup, to: windup + active });
    let mut it = Move {
        name: Name::default(),
        windup,
        active,
        recovery,
        hits: vec![hit],
        is_attack: hit.is_attack(),
        tags: hit.tags,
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
        substate: args.or(
            "substate",
            Whole(0, 999),
            "0",
            "Its part of the `substate` that `countered` gives to animators.",
        ),
    };
    if it.active == Time::ZERO {
        it.lunge_during.get_or_insert(TimeSpan { from: Time::ZERO, to: it.duration() });
    }
    check_timing(args, &it);
    check_volume(args, &hit);
    it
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
    for (key, range) in
        [("invulnerable", it.invulnerable), ("armour", it.armour), ("cancel", it.cancel), ("hover", it.hover)]
    {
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

/// Whether it deals damage, and has `active` frames or a shape but not both.
pub fn has_half_a_volume(it: &Hit) -> bool {
    it.effects.damage.is_positive() && it.has_shape() == it.during.is_empty()
}

fn check_volume(args: &mut Args, it: &Hit) {
    let has_shape = it.sweep.ball.is_some() || it.sweep.to.is_some();
    if it.kind == HitKind::Projectile {
        if it.speed < 0.01 || it.reach == 0.0 || it.during.is_empty() {
            args.refuse_key(
                "kind",
                "a projectile needs a `speed`, a `reach` and an `active` frame",
                "for example, `speed: 15, reach: 10, active: 1`",
            );
        } else if has_shape || it.sweep.arc != 0.0 {
            args.refuse_key(
                "sweep",
                "a projectile is a ball that flies straight, so only `up` applies",
                "use `width` for its size",
            );
        }
    } else if it.speed > 0.0 && args.has("kind") {
        let fix = "remove the `speed` or, if it is inherited, write `speed: null`";
        args.warn_key("kind", "only a projectile has a `speed`, and this makes the move melee", fix);
    } else if it.speed > 0.0 {
        args.warn_key(
            "speed",
            "only a projectile has a `speed`, and this move is melee",
            "add `kind: projectile`, or remove it",
        );
    } else if has_half_a_volume(it) {
        let lacks = if it.during.is_empty() { "`active` frames" } else { "`reach`" };
        args.warn_key(
            "damage",
            &format!("this move has `damage` but no {lacks}, so it touches nobody"),
            &format!("give it {lacks}"),
        );
    }
}
