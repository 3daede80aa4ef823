//! Names from content, as small values that outlive the content.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Deref;

use internment::Intern;
use serde::{Deserialize, Serialize};

/// The name of a move, a signal, a team or anything else that content names.
///
/// It is `Copy`, compares in one instruction, reads as a `&str`, and stays valid across reloads.
/// Each distinct name is kept once for the life of the process.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Name(Intern<String>);

impl Name {
    /// Equal for equal names, and never 0.
    pub(crate) fn address(self) -> usize {
        std::ptr::from_ref(self.0.as_ref()).addr()
    }

    /// The text.
    pub fn as_str(self) -> &'static str {
        self.0.as_ref()
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        Name(Intern::from_ref(text))
    }
}

impl Deref for Name {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Name) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Name) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// A list of names, such as a move's cues. Like [`Name`] it is `Copy`; it reads as a slice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Names(Intern<Vec<Name>>);

impl From<Vec<Name>> for Names {
    fn from(names: Vec<Name>) -> Names {
        Names(Intern::new(names))
    }
}

impl Deref for Names {
    type Target = [Name];
    fn deref(&self) -> &[Name] {
        &self.0
    }
}
