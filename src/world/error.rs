//! Why a call to the world was refused.

use crate::Name;

/// A bad call. The world is as it was before it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("no fighter has that id; it may have been despawned")]
    NoSuchFighter,
    #[error("no character is called `{0}`")]
    NoSuchCharacter(String),
    #[error("`{character}` has no hurtbox called `{hurtbox}`")]
    NoSuchHurtbox { character: Name, hurtbox: Name },
    #[error("no move is called `{0}`")]
    NoSuchMove(String),
    #[error("`{character}` has no var called `{var}`")]
    NoSuchVar { character: Name, var: String },
    #[error("no tree called `{tree}` is compiled for `{character}`; list it in that character's `trees`")]
    NoSuchTree { character: Name, tree: Name },
    #[error("`{0}` has no `tree`, so it would only stand still; name a character that has one, such as a bot")]
    NothingDrives(String),
    #[error("the fighter is not running an action called `{0}`")]
    NoSuchAction(String),
    #[error("the fighter is driven by its tree; spawn it with `Control::Player` to give it input")]
    NotAPlayer,
    #[error("a puppet takes only reports, and only a puppet takes them")]
    WrongCommand,
    #[error("`{0}` has no `parry`")]
    NoParry(Name),
    #[error("no projectile in flight has that id")]
    NoSuchProjectile,
    #[error("the victim has no hurtbox to block with")]
    CannotBlock,
    #[error("{list}[{index}]: {cause}")]
    Item { list: &'static str, index: usize, cause: Box<Error> },
    #[error("the fighter's counter is not armed")]
    NotArmed,
    #[error("the two fighters are not enemies")]
    NotEnemies,
    #[error("{0:?} is outside the arena's walls, or inside a pillar")]
    NoRoom([f32; 3]),
    #[error("{what} must be from {min} to {max}, not {value}")]
    OutOfRange { what: &'static str, min: f64, max: f64, value: f64 },
    #[error("a step is under way; call `resolve` first")]
    MidStep,
    #[error("the frame's contacts have been judged; call `apply` first")]
    NotApplied,
    #[error("no contacts are waiting; call `decide` and `judge` first")]
    NotJudged,
    #[error("the fighter is not watched; call `watch` first")]
    NotWatched,
    #[error("nothing has been recorded; call `record`, and play a frame")]
    NotRecorded,
    #[error("no step is under way; call `decide` first")]
    NotDecided,
    #[error("the fight's state is out of range: {0}")]
    Unsound(&'static str),
}

/// How far from the origin a fighter may be put, in metres. Past it, `f32` is too coarse for a sword.
const FARTHEST: f64 = 100_000.0;

impl Error {
    /// What is wrong with the item, if it names one; otherwise itself.
    pub fn of_item(&self) -> &Error {
        if let Error::Item { cause, .. } = self { cause } else { self }
    }
}

/// Names the first item that is refused, if there are several.
pub(super) fn check_each<T>(
    list: &'static str,
    items: &[T],
    mut check: impl FnMut(&T) -> Result<(), Error>,
) -> Result<(), Error> {
    items.iter().enumerate().try_for_each(|(index, it)| {
        check(it)
            .map_err(|cause| if items.len() > 1 { Error::Item { list, index, cause: cause.into() } } else { cause })
    })
}

/// NaN is in no range.
pub(super) fn check_range(what: &'static str, value: impl Into<f64>, min: f64, max: f64) -> Result<(), Error> {
    let value = value.into();
    if (min..=max).contains(&value) { Ok(()) } else { Err(Error::OutOfRange { what, min, max, value }) }
}

pub(super) fn check_size(what: &'static str, values: &[f32]) -> Result<(), Error> {
    values.iter().try_for_each(|&value| check_range(what, value, -FARTHEST, FARTHEST))
}
