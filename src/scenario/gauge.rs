//! An expression that is read from outside the fight, for a test or a trace.

use std::sync::{Arc, OnceLock};

use super::Field;
use crate::Name;
use crate::combat::{Detail, Tables};
use crate::tree::Expr;

/// An expression about one fighter of an encounter. [`Project::gauge`](crate::Project::gauge) makes one.
///
/// It is read at the end of a frame, sees others with no `reaction` delay, and changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Gauge {
    /// The fighter.
    pub who: Name,
    /// The expression, as it was written.
    pub text: String,
    pub(crate) expr: Expr,
    pub(crate) is_flag: bool,
    /// What it reads of the target that the content itself may not ask for.
    pub(crate) details: Vec<Detail>,
    /// The content's tables with those details.
    pub(crate) tables: Arc<OnceLock<Tables>>,
}

impl Gauge {
    pub(crate) fn field(&self, value: f64) -> Field {
        if self.is_flag { Field::Flag(value != 0.0) } else { Field::Number((value * 1e4).round() / 1e4) }
    }

    /// The tables to read it with. Adding its details to the content's own would change the checksum.
    pub(crate) fn tables<'a>(&'a self, usual: &'a Tables) -> &'a Tables {
        if self.details.iter().all(|it| usual.details.contains(it)) {
            return usual;
        }
        self.tables.get_or_init(|| Tables { details: [&usual.details[..], &self.details].concat(), ..usual.clone() })
    }
}
