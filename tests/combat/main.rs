//! The rules of combat, each as a short fight through real YAML.

mod aftermath;
mod counter_ability;
mod defence;
mod duel;
mod foresight;
mod groups;
mod known_faults;
mod leaves;
mod melee_attacks;
mod parry_windows;
mod properties;
#[path = "../common/random_content.rs"]
mod random_content;
mod roster;
