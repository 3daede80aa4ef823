//! How an arena is written, and whether a fighter has room in it.

use glam::Vec2;

use crate::combat::{Arena, Pillar, Walls};
use crate::load::content::units::position;
use crate::load::read::args::Args;
use crate::load::read::combine::{Record, float};
use crate::load::read::kind::{Kind, List};
use crate::load::read::problem::Problem;
use crate::load::read::tuple::Tuple;
use crate::load::yaml::value::Span;

fn size() -> impl Kind<Out = f32> {
    float(Arena::SIZES[0], Arena::SIZES[1])
}

pub fn keys(args: &mut Args) -> Arena {
    let walls = [
        args.optional("size", Tuple(size(), "[x, z]"), "Walls round a rectangle that is centred on the origin.")
            .map(Walls::Size),
        args.optional("radius", size(), "In place of `size`: a round wall.").map(Walls::Radius),
    ];
    let pillars = args.or(
        "pillars",
        List(Record("a pillar", pillar)),
        "[]",
        "They stop bodies, blows and projectiles at any height.",
    );
    if walls.iter().all(Option::is_some) {
        args.refuse_key("radius", "an arena has a `size` or a `radius`, not both", "remove one");
    }
    if let Some(extra) = args.value.get("pillars").and_then(|it| it.items().get(Arena::MOST_PILLARS)) {
        args.reader
            .report::<()>(Problem::error(extra.span, format!("an arena may have {} pillars", Arena::MOST_PILLARS)));
    }
    let walls = walls[0].or(walls[1]);
    if let Some(it) = pillars.iter().find(|it| walls.is_some_and(|walls| !walls.hold(it.centre(), -it.radius))) {
        let cause = format!("the pillar at {:?} is outside the walls, where it does nothing", it.at);
        args.warn_key("pillars", &cause, "the walls are centred on the origin, and `size` is their whole length");
    }
    Arena { walls, pillars }
}

fn pillar(args: &mut Args) -> Pillar {
    let it = Pillar {
        at: args.required("at", position(), "The middle of its foot."),
        radius: args.required("radius", size(), "Its radius."),
    };
    if it.at[1] != 0.0 {
        args.refuse_key(
            "at",
            "a pillar stands on the ground, which is at height 0",
            "the order is `[x, y, z]`, and Y is up",
        );
    }
    it
}

/// The error for a fighter whose body would start in a wall or a pillar.
pub fn check_room(arena: &Arena, name: &str, (at, radius): (Vec2, f32), span: Span) -> Option<Problem> {
    let tidy = |metres: f32| (metres * 1e3).round() / 1e3;
    let (place, fix) = match (
        arena.walls.filter(|it| !it.hold(at, radius)),
        arena.pillars.iter().find(|it| it.overlaps(at, radius)),
    ) {
        (Some(walls), _) if !walls.hold(Vec2::ZERO, radius) => {
            ("in an arena that is too small for it".into(), format!("its radius is {radius} m"))
        }
        (Some(Walls::Size(size)), _) => {
            let [x, z] = size.map(|it| tidy(it / 2.0 - radius));
            ("outside the arena".into(), format!("for its radius of {radius} m, keep X within ±{x} and Z within ±{z}"))
        }
        (Some(Walls::Radius(own)), _) => (
            "outside the arena".into(),
            format!("for its radius of {radius} m, keep it within {} m of the origin", tidy(own - radius)),
        ),
        (None, Some(it)) => (
            format!("inside the pillar at {:?}", it.at),
            format!("keep it {} m from the middle of that", tidy(it.radius + radius)),
        ),
        (None, None) => return None,
    };
    Some(Problem::error(span, format!("`{name}` starts {place}")).help(fix))
}
