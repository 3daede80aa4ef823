//! The game's own values in the content.

use std::sync::Arc;

use serde::de::DeserializeOwned;

/// The `data` of a move, a character or a call of an action: any YAML, which Riposte only hands on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Data(pub(crate) Option<Arc<str>>);

/// The data does not fit the type that it was read as.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the `data` does not fit: {0}")]
pub struct DataError(String);

impl Data {
    /// As JSON. It is `null` if none was written.
    pub fn json(&self) -> &str {
        self.0.as_deref().unwrap_or("null")
    }

    /// As a type of the game's. Read an `Option` where there may be none.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, DataError> {
        // Through a value, so that the message has no line and column, which would be those of the JSON.
        serde_json::from_str(self.json()).and_then(serde_json::from_value).map_err(|error| DataError(error.to_string()))
    }
}
