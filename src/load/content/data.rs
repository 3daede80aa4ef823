//! How `data` is written. It is the only YAML whose types no key decides, so they follow YAML's core schema.

use serde_json::Value as Json;

use crate::load::read::args::Args;
use crate::load::read::combine::Custom;
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::read::shape::Shape;
use crate::load::yaml::value::{Data, Value};

pub fn data(args: &mut Args) -> crate::Data {
    let read = |reader: &mut Reader, value: &Value| {
        let json = to_json(reader, value)?.to_string();
        reader.digest_text(&json);
        Some(crate::Data(Some(json.into())))
    };
    args.optional("data", Custom(|| Shape::Anything, read), "Any YAML, for the game to read.").unwrap_or_default()
}

fn to_json(reader: &mut Reader, value: &Value) -> Option<Json> {
    reader.spend(1 + value.name().len() / 16, value.span).then_some(())?;
    Some(match &value.data {
        Data::Empty | Data::Null | Data::Unknown => Json::Null,
        Data::List(items) => Json::Array(items.iter().map(|it| to_json(reader, it)).collect::<Option<_>>()?),
        Data::Map(entries) => Json::Object(
            entries.iter().map(|(key, it)| Some((key.name().into(), to_json(reader, it)?))).collect::<Option<_>>()?,
        ),
        Data::Text(text) if is_quoted(reader, value) => Json::from(&**text),
        Data::Text(text) => match serde_yaml::from_str(text).ok().filter(|_| !text.contains([' ', '\n', '[', '{'])) {
            Some(serde_yaml::Value::Bool(flag)) => flag.into(),
            Some(serde_yaml::Value::Number(number)) if number.is_finite() => serde_json::to_value(number).ok()?,
            Some(serde_yaml::Value::Number(_)) => {
                return reader
                    .report(Problem::error(value.span, format!("{} is not a finite number", value.describe())));
            }
            // serde_yaml takes digits with a leading zero for text.
            _ => text.parse::<i64>().map_or_else(|_| Json::from(&**text), Json::from),
        },
    })
}

fn is_quoted(reader: &Reader, value: &Value) -> bool {
    let written = reader.sources.get(value.span.file as usize).and_then(|it| it.text.get(..value.span.start as usize));
    written.is_some_and(|before| before.ends_with(['"', '\'']) || before.trim_end().ends_with("!!str"))
}
