//! Draws what can touch and be touched.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_color::palettes::css::{RED, SKY_BLUE};
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::primitives::Capsule3d;
use bevy_math::{Isometry3d, Quat, Vec3};

use crate::{Arena, from_riposte};

/// Draws bodies in blue, and live hit volumes and projectiles in red. It needs Bevy's `GizmoPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct VolumeGizmos;

impl Plugin for VolumeGizmos {
    fn build(&self, app: &mut App) {
        app.add_systems(PostUpdate, draw.run_if(resource_exists::<Arena>));
    }
}

fn draw(arena: Res<Arena>, mut gizmos: Gizmos) {
    let mut capsule = |[from, to]: [Vec3; 2], radius, colour| {
        let pose =
            Isometry3d::new(from.midpoint(to), Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y)));
        gizmos.primitive_3d(&Capsule3d::new(radius, from.distance(to)), pose, colour);
    };
    for it in arena.fighters().filter(|it| it.is_alive()) {
        let (middle, half) = (
            from_riposte(it.position()) + Vec3::Y * it.height() / 2.0,
            Vec3::Y * (it.height() / 2.0 - it.radius()).max(0.0),
        );
        capsule([middle - half, middle + half], it.radius(), SKY_BLUE);
    }
    arena.volumes().for_each(|it| capsule(it.ends.map(from_riposte), it.radius, RED));
    arena.projectiles().for_each(|it| capsule([from_riposte(it.position); 2], it.radius, RED));
}
