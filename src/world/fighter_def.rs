//! The description of a fighter that is to be spawned.

use crate::Name;
use crate::world::controller::Control;

/// A fighter to spawn: `FighterDef { at: [0.0, 0.0, 2.0], ..FighterDef::new("goblin") }`.
#[derive(Clone, Debug, PartialEq)]
pub struct FighterDef {
    /// The name of its character.
    pub character: Name,
    /// Its feet.
    pub at: [f32; 3],
    /// Degrees: 0 is +Z and 90 is +X.
    pub facing: f32,
    /// Replaces its character's team. With neither, it is everyone's enemy.
    pub team: Option<Name>,
    /// What drives it.
    pub control: Control,
    /// How fast its clock runs, from 0 to 16.
    pub time_scale: f64,
    /// Its health, if not full.
    pub health: Option<f32>,
    /// Its posture damage.
    pub posture: f32,
    /// Its combo count.
    pub combo: f32,
    /// The vars that do not start as its character's do. True is 1 and false is 0.
    pub vars: Vec<(Name, f64)>,
}

impl FighterDef {
    /// At the origin, facing +Z, and otherwise as its character says.
    pub fn new(character: &str) -> FighterDef {
        FighterDef {
            character: character.into(),
            at: [0.0; 3],
            facing: 0.0,
            team: None,
            control: Control::OwnTree,
            time_scale: 1.0,
            health: None,
            posture: 0.0,
            combo: 0.0,
            vars: Vec::new(),
        }
    }
}
