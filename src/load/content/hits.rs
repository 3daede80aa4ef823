//! How the hits of a move are written: by its own keys for one, or as a list.

use std::sync::LazyLock;

use crate::Name;
use crate::combat::{Effects, Hit, HitKind, Hitbox, Sweep, TimeSpan};
use crate::load::content::extends;
use crate::load::content::units::{amount, frames, length, offset, world_frames};
use crate::load::limits::LENGTH;
use crate::load::read::combine::{Custom, Record, float, mapped};
use crate::load::read::kind::{Choice, Duration, Flag, List, Text};
use crate::load::read::problem::Problem;
use crate::load::read::readable::Kind;
use crate::load::read::reader::Reader;
use crate::load::read::shape::Shape;
use crate::load::yaml::value::{Data, Value};
use crate::load::{Args, limits};

pub const BUILT_IN_TAGS: [&str; 4] = ["melee", "projectile", "unblockable", "unparryable"];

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

pub fn hit(args: &mut Args, during: TimeSpan) -> Hit {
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
        max_pitch: args.or("max_pitch", float(0.0, 90.0), "0", "Degrees by which a projectile may point up or down at its target."),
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
        push: args.or("push", float(-LENGTH, LENGTH), "0", "How far a hit or a block moves the victim directly away. Negative pulls."),
        launch: args.or("launch", float(-LENGTH, LENGTH), "0", "The victim's new upward speed after a hit. Negative spikes a body that is in the air."),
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
                "Names for `attack_incoming`, `target_doing`, `hit_tagged` and `cancel_into`. An attack's kind, `unblockable` and `unparryable` count too.",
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

/// Whether it deals damage, and has `active` frames or a shape but not both.
pub fn has_half_a_volume(it: &Hit) -> bool {
    it.effects.damage.is_positive() && it.has_shape() == it.during.is_empty()
}

pub fn check_volume(args: &mut Args, it: &Hit) {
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
    } else if it.max_pitch > 0.0 && it.speed == 0.0 {
        args.warn_key(
            "max_pitch",
            "only a projectile has a `max_pitch`, and this is melee",
            "add `kind: projectile`, or remove it",
        );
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

/// An item of `hits`, and whether it may strike those whom the hit before it struck.
fn listed_hit(args: &mut Args) -> (Hit, bool) {
    let during = args.required("during", frames(), "When it can strike, in frames since the move began.");
    let rehit = args.or("rehit", Flag, "true", "With false, it spares those whom the hit before it struck or spared.");
    let it = hit(args, during);
    if during.is_empty() {
        args.refuse_key("during", "a hit needs at least one frame", "`[10, 12]` is frames 10 and 11");
    }
    check_volume(args, &it);
    (it, rehit)
}

/// The `hits` of the move whose keys are `the_move`. Each takes from there the keys that it lacks.
pub fn hit_list(the_move: Value) -> impl Kind<Out = Vec<Hit>> {
    static SHARED: LazyLock<Vec<&str>> =
        LazyLock::new(|| Args::describe(|args| hit(args, TimeSpan::default())).iter().map(|key| key.name).collect());
    let read = move |reader: &mut Reader, value: &Value| {
        let shared = the_move.entries().iter().filter(|(key, _)| SHARED.contains(&key.name()));
        let (shared, mut hits) = (the_move.with(Data::Map(shared.cloned().collect())), Vec::<Hit>::new());
        let items = if let Data::Map(_) = value.data { std::slice::from_ref(value) } else { value.items() };
        if items.is_empty() {
            return reader.expected_with("a list of hits", value, Some("write `hits: [{during: [10, 12]}]`".into()));
        } else if let Some(extra) = items.get(limits::HITS) {
            return reader.report(Problem::error(extra.span, format!("a move may have {} hits", limits::HITS)));
        }
        for (item, index) in items.iter().zip(0..) {
            let (merged, failures) = (extends::merge(reader, &shared, item), reader.failures);
            let (it, rehit) = Record("a hit", listed_hit).read(reader, &merged)?;
            let before = hits.last().filter(|_| reader.failures == failures);
            if before.is_some_and(|before| before.during.from > it.during.from) {
                let problem = Problem::error(item.span, "this hit begins before the one above it");
                reader.report::<()>(problem.help("list hits in the order in which they begin"));
            } else if !rehit && before.is_some_and(|before| [before.kind, it.kind].contains(&HitKind::Projectile)) {
                let problem =
                    Problem::error(item.span, "`rehit: false` joins two melee hits, and one of these is a projectile");
                reader.report::<()>(problem.help("remove it"));
            }
            hits.push(Hit { group: hits.last().filter(|_| !rehit).map_or(index, |before| before.group), ..it });
        }
        Some(hits)
    };
    Custom(|| Shape::List(Box::new(Record("a hit", listed_hit).shape())), read)
}
