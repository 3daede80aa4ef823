//! Converts between Riposte's values and Godot's.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Display;

use godot::classes::GDScript;
use godot::prelude::*;
use riposte::{Data, Name};
use serde_json::Value;

/// Why a call failed, as a sentence for the game's programmer.
pub type Problem = Box<dyn std::error::Error>;

/// Godot's forward is -Z, and Riposte's is +Z.
pub fn to_riposte(vector: Vector3) -> [f32; 3] {
    // A subtraction, since a negation would turn 0 into -0.
    [vector.x, vector.y, 0.0 - vector.z]
}

pub fn from_riposte([x, y, z]: [f32; 3]) -> Vector3 {
    Vector3::new(x, y, 0.0 - z)
}

/// The facing of a direction, in degrees. It is rounded, so that a node that was turned by a round angle has that angle.
pub fn facing_of(direction: Vector3) -> f32 {
    let [x, _, z] = to_riposte(direction).map(f64::from);
    let degrees = (x.atan2(z).to_degrees() * 1e3).round() / 1e3;
    if degrees == -180.0 { 180.0 } else { degrees as f32 + 0.0 }
}

/// A node's transform, for a fighter's place and facing.
pub fn transform_of((position, facing): ([f32; 3], f32), scale: Vector3) -> Transform3D {
    let (sin, cos) = facing.to_radians().sin_cos();
    let columns =
        [Vector3::new(cos, 0.0, sin) * scale.x, Vector3::UP * scale.y, Vector3::new(-sin, 0.0, cos) * scale.z];
    Transform3D::new(Basis::from_cols(columns[0], columns[1], columns[2]), from_riposte(position))
}

/// Remembers each name's `StringName`, since making one locks a table of the engine's.
#[derive(Default)]
pub struct NameCache(RefCell<HashMap<&'static str, StringName>>);

impl NameCache {
    pub fn get(&self, text: &'static str) -> StringName {
        self.0.borrow_mut().entry(text).or_insert_with(|| text.into()).clone()
    }
}

pub fn name_of(text: impl Display) -> Name {
    text.to_string().as_str().into()
}

pub fn strings<T: Display>(all: impl IntoIterator<Item = T>) -> PackedStringArray {
    all.into_iter().map(|it| GString::from(&it.to_string())).collect()
}

pub fn from_data(data: &Data) -> Variant {
    data.read().map_or(Variant::nil(), from_json)
}

/// Unlike Godot's own reader of JSON, this keeps whole numbers whole.
pub fn from_json(value: Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(it) => it.to_variant(),
        Value::Number(it) => it.as_i64().map_or_else(|| it.as_f64().unwrap_or(0.0).to_variant(), |it| it.to_variant()),
        Value::String(it) => it.to_variant(),
        Value::Array(all) => all.into_iter().map(from_json).collect::<VarArray>().to_variant(),
        Value::Object(all) => {
            let mut dictionary = VarDictionary::new();
            all.into_iter().for_each(|(key, value)| dictionary.set(key, &from_json(value)));
            dictionary.to_variant()
        }
    }
}

/// An instance of one of the scripts that are built into the library.
pub fn run_script(source: &str) -> Variant {
    let mut script = GDScript::new_gd();
    script.set_source_code(source);
    script.reload();
    script.instantiate(&[])
}
