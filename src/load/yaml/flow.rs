//! Writes values in YAML's flow style, on one line.

use serde::Serialize;

use crate::load::yaml::value::{Data, Value};

/// A text, number or flag as it can stand between brackets.
pub fn scalar(value: &(impl Serialize + ?Sized)) -> String {
    // serde_yaml writes for a block, where commas and brackets need no quotes and a text may take several lines.
    let fits = |yaml: &String| {
        yaml.lines().count() == 1
            && (yaml.starts_with(['\'', '"']) || !yaml.contains([',', '[', ']', '{', '}', ':', '?']))
    };
    let yaml = serde_yaml::to_string(value).ok().filter(fits).or_else(|| serde_json::to_string(value).ok());
    let yaml = yaml.expect("a scalar always serialises");
    let yaml = yaml.trim_end();
    yaml.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(yaml).into()
}

/// A value on one line, such that reading it gives the same value.
pub fn flow(value: &Value) -> String {
    match &value.data {
        Data::Text(text) if text.parse::<f64>().is_ok() => text.to_string(),
        Data::Text(text) => scalar(&**text),
        Data::List(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Data::Map(entries) => format!(
            "{{{}}}",
            entries.iter().map(|(key, value)| format!("{}: {}", flow(key), flow(value))).collect::<Vec<_>>().join(", ")
        ),
        Data::Empty | Data::Null | Data::Unknown => "null".into(),
    }
}
