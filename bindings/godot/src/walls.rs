//! Finds the level's walls between two points.

use godot::classes::ClassDb;
use godot::prelude::*;

/// A ray meets at most so many fighters before it is taken to be clear.
const MOST_BODIES: usize = 16;

/// Whether something on the layers of `mask`, other than a fighter, lies between the ends. `near` is any node of that space.
pub fn is_blocked(
    near: &Gd<Node3D>,
    [from, to]: [Vector3; 2],
    mask: u32,
    is_fighter: impl Fn(&Gd<Node3D>) -> bool,
) -> bool {
    if mask == 0 || from == to {
        return false;
    }
    let Ok(scene) = near.clone().call("get_world_3d", &[]).try_to::<Gd<Object>>() else { return false };
    let (space, mut skipped) = (scene.get("direct_space_state"), Array::<Rid>::new());
    while !space.is_nil() && skipped.len() < MOST_BODIES {
        let arguments = vslice![from, to, mask, skipped];
        let query = ClassDb::singleton().class_call_static("PhysicsRayQueryParameters3D", "create", arguments);
        let found: VarDictionary = space.call("intersect_ray", &[query]).try_to().unwrap_or_default();
        let Some((collider, rid)) = found.get("collider").zip(found.get("rid")) else { return false };
        if !collider.try_to().is_ok_and(|it| is_fighter(&it)) {
            return true;
        }
        skipped.extend(rid.try_to::<Rid>());
    }
    false
}
