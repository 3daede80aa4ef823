//! Asks a `NavigationAgent3D` for the way to a fighter's goal.

use godot::prelude::*;
use riposte::Path;

use crate::values::{NameCache, from_riposte, to_riposte};

/// Metres by which a goal moves before a new path is worth finding.
const NEW_GOAL: f32 = 0.3;
/// Metres within which a corner counts as reached.
const AT_CORNER: f32 = 0.05;

/// `None` if the agent has no path, as before the navigation map is ready.
pub fn find_path(agent: &mut Gd<Node>, from: Vector3, goal: [f32; 3], names: &NameCache) -> Option<Path> {
    let (key, target) = (names.get("target_position"), from_riposte(goal));
    let is_finished = agent.call(&names.get("is_navigation_finished"), &[]).booleanize();
    if is_finished || agent.get(&key).try_to().is_ok_and(|old: Vector3| old.distance_to(target) > NEW_GOAL) {
        agent.set(&key, &target.to_variant());
    }
    agent.call(&names.get("get_next_path_position"), &[]);
    // A script that heard of its arrival may have freed it.
    agent.is_instance_valid().then_some(())?;
    let points: PackedVector3Array = agent.call(&names.get("get_current_navigation_path"), &[]).try_to().ok()?;
    let next: i32 = agent.call(&names.get("get_current_navigation_path_index"), &[]).try_to().ok()?;
    // The last point is where the goal was, or the nearest place to it. The goal itself is newer.
    let corners = points.as_slice().split_last()?.1.get(next.max(1) as usize..).unwrap_or_default();
    let flat = |a: Vector3, b: Vector3| Vector2::new(a.x - b.x, a.z - b.z).length();
    let way = corners.iter().copied().skip_while(|&it| flat(it, from) < AT_CORNER).chain([target]);
    let length = way.clone().fold((0.0, from), |(length, last), next| (length + flat(last, next), next)).0;
    way.clone().next().map(|corner| Path { goal, corner: to_riposte(corner), length })
}
