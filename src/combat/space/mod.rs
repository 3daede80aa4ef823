//! Where bodies are and how they move: shapes, the arena, the broad phase, movement and steering.

pub mod arena;
pub mod avoidance;
pub mod broad_phase;
pub mod bvhs;
pub mod crowd;
pub mod footwork;
pub mod geometry;
pub mod movement;
pub mod neighbours;
pub mod ring;
pub mod route;
pub mod steering;
pub mod walking;
pub mod wish;
