//! The files that some content was loaded from.

/// All that a load read, so that it can be done again anywhere.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// The built-in trees as they were.
    pub std: String,
    /// `(name, text)`; the first is the root.
    pub texts: Vec<(String, String)>,
    /// `(from, path, name)` for each include.
    pub links: Vec<(String, String, String)>,
    pub overrides: Vec<String>,
}

impl Sources {
    pub fn root(&self) -> &str {
        self.texts.first().map_or("", |(root, _)| root)
    }
}
