//! The rules of combat, each as a short fight through real YAML.

mod aftermath;
mod arena_properties;
mod arenas;
mod contact_order;
mod counter_ability;
mod defence;
mod duel;
mod footwork;
mod foresight;
mod groups;
mod heights;
mod known_faults;
mod leaves;
mod liveness;
mod melee_attacks;
mod meters;
mod move_choice;
mod parry_windows;
mod properties;
#[path = "../common/random_arena.rs"]
mod random_arena;
#[path = "../common/random_content.rs"]
mod random_content;
mod rings;
mod roster;
#[path = "../common/rounds.rs"]
mod rounds;
mod rules;
mod sight;
mod state_lines;
mod targets;
mod timelines;
mod token_pools;
