//! Riposte's forward is +Z and Bevy's is -Z, and in both right is +X. So Z changes its sign, and left stays left.

use bevy_math::{Quat, Vec3};

/// A point or a direction of Bevy's, in Riposte's axes.
pub fn to_riposte(vector: Vec3) -> [f32; 3] {
    [vector.x, vector.y, 0.0 - vector.z]
}

/// A point or a direction of Riposte's, in Bevy's axes.
pub fn from_riposte([x, y, z]: [f32; 3]) -> Vec3 {
    Vec3::new(x, y, 0.0 - z)
}

/// Riposte's facing, in degrees, for a direction of Bevy's such as `Transform::forward`.
pub fn facing_of(direction: Vec3) -> f32 {
    let [x, _, z] = to_riposte(direction);
    bevy_math::ops::atan2(x, z).to_degrees()
}

/// The upright rotation whose forward is that facing.
pub fn rotation_of(facing: f32) -> Quat {
    Quat::from_rotation_y(-facing.to_radians())
}
