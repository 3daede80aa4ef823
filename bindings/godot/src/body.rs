//! The node that a fighter moves.

use godot::classes::Node3D;
use godot::prelude::*;

use crate::values::{NameCache, facing_of, to_riposte, transform_of};

/// A place and a facing, in Riposte's axes.
pub type Placement = ([f32; 3], f32);

/// Metres and radians by which a transform may differ from the one that we wrote, through rounding alone.
const ROUNDING: f32 = 1e-3;
/// Metres a frame at which a body slides off another's head.
const SLIDE_OFF: f32 = 0.08;

#[derive(Clone)]
pub struct Body {
    pub node: Gd<Node3D>,
    pub is_character_body: bool,
}

/// What a body's node was last given.
#[derive(Clone, Copy)]
pub struct Shown {
    pub placement: Placement,
    pub transform: Transform3D,
    pub scale: Vector3,
}

impl Shown {
    pub fn of(transform: Transform3D) -> Shown {
        let placement = (to_riposte(transform.origin), facing_of(-transform.basis.col_c()));
        // The engine would give a mirrored body three negative scales, and so stand it on its head.
        let Vector3 { x, y, z } = transform.basis.get_scale();
        Shown { placement, transform, scale: Vector3::new(x, y.abs(), z.abs()) }
    }

    pub fn at(self, placement: Placement) -> Shown {
        Shown { placement, transform: transform_of(placement, self.scale), ..self }
    }

    /// Whether the game has moved the node since, and whether it has turned or scaled it.
    pub fn changes(self, now: Transform3D) -> (bool, bool) {
        let (then, far) = (self.transform, self.transform.origin.length() * 1e-6);
        let differs = |a: Vector3, b: Vector3, most: f32| a != b && (a - b).length() > most || !a.is_finite();
        let has_turned = (0..3).any(|row| differs(now.basis.rows[row], then.basis.rows[row], ROUNDING));
        (differs(now.origin, then.origin, ROUNDING + far), has_turned)
    }
}

/// How a slide ended.
pub struct Slid {
    pub is_grounded: bool,
    /// Something that is no fighter took most of its way.
    pub has_met_a_wall: bool,
}

impl Body {
    pub fn new(node: Gd<Node3D>) -> Body {
        Body { is_character_body: node.is_class("CharacterBody3D"), node }
    }

    pub fn is_on_floor(&mut self, names: &NameCache) -> bool {
        !self.is_character_body || self.node.call(&names.get("is_on_floor"), &[]).booleanize()
    }

    /// Moves a `CharacterBody3D` by as much of `wish` as the game's physics allow.
    pub fn slide(
        &mut self,
        wish: Vector3,
        was_airborne: bool,
        names: &NameCache,
        is_fighter: impl Fn(&Gd<Node3D>) -> bool,
    ) -> Slid {
        let from = self.node.get_global_position();
        self.move_by(wish, names);
        let mut is_grounded = self.is_on_floor(names);
        if !is_grounded && !was_airborne && wish.y <= 0.0 {
            // The engine snaps only a body that it has seen on the floor, which a new or teleported one is not.
            self.node.call(&names.get("apply_floor_snap"), &[]);
            is_grounded = self.is_on_floor(names);
        }
        let flat = |it: Vector3| Vector3::new(it.x, 0.0, it.z);
        let is_stopped = (self.node.get_global_position() - from).dot(flat(wish)) < 0.9 * flat(wish).length_squared();
        let mut has_met_a_wall = false;
        if is_stopped || is_grounded && was_airborne {
            for (other, normal) in self.collisions(names) {
                match other.filter(&is_fighter) {
                    Some(other) if normal.y > 0.5 && is_grounded && was_airborne => {
                        let away = flat(self.node.get_global_position() - other.get_global_position());
                        self.move_by(away.try_normalized().unwrap_or(Vector3::RIGHT) * SLIDE_OFF, names);
                        is_grounded = false;
                    }
                    Some(_) => {}
                    None => has_met_a_wall |= is_stopped && normal.y.abs() < 0.5,
                }
            }
        }
        Slid { is_grounded, has_met_a_wall }
    }

    fn move_by(&mut self, metres: Vector3, names: &NameCache) {
        // The engine multiplies a velocity by the length of its own tick, which need not be a frame of the fight.
        let in_physics = godot::classes::Engine::singleton().is_in_physics_frame();
        let tick =
            if in_physics { self.node.get_physics_process_delta_time() } else { self.node.get_process_delta_time() };
        if tick > 0.0 {
            self.node.set(&names.get("velocity"), &(metres / tick as f32).to_variant());
            self.node.call(&names.get("move_and_slide"), &[]);
        }
    }

    /// What the last slide touched, each with the normal of the touch.
    fn collisions(&mut self, names: &NameCache) -> Vec<(Option<Gd<Node3D>>, Vector3)> {
        let count = self.node.call(&names.get("get_slide_collision_count"), &[]).try_to().unwrap_or(0);
        let touch = |index: i32| {
            let collision = self.node.call(&names.get("get_slide_collision"), vslice![index]);
            let normal = collision.call("get_normal", &[]).try_to().unwrap_or(Vector3::UP);
            (collision.call("get_collider", &[]).try_to().ok(), normal)
        };
        (0..count).map(touch).collect()
    }

    /// Lets two bodies pass through each other, or no longer.
    pub fn set_passes_through(&mut self, other: &Body, passes: bool) {
        if self.is_character_body && other.node.is_class("PhysicsBody3D") {
            let call = if passes { "add_collision_exception_with" } else { "remove_collision_exception_with" };
            self.node.call(call, vslice![other.node]);
        }
    }
}
