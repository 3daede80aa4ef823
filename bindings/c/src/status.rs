//! How a call ends.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use riposte::{Error, StoreError};

/// What a call answers. After any but `OK`, `riposte_last_error` names the cause.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum RiposteStatus {
    /// It worked.
    Ok,
    /// A pointer was null.
    Null,
    /// A number was out of its range, or a string was not UTF-8.
    BadArgument,
    /// The content has mistakes.
    BadContent,
    /// The id is 0, or its fighter has been despawned.
    NoSuchFighter,
    /// No character, move, var, hurtbox, tree or running action has that name.
    NoSuchName,
    /// The call cannot be made now, or not for this fighter.
    WrongState,
    /// The snapshot is damaged or newer, or the content lacks one of its characters.
    BadSnapshot,
    /// A fault in Riposte. Free the handles that the call was given, and please report it.
    Panic,
}

pub(crate) struct Failure(pub RiposteStatus, pub String);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let status = match error.of_item() {
            Error::NoSuchFighter => RiposteStatus::NoSuchFighter,
            Error::NoSuchCharacter(_) | Error::NoSuchMove(_) | Error::NoSuchAction(_) => RiposteStatus::NoSuchName,
            Error::NoSuchVar { .. } | Error::NoSuchTree { .. } | Error::NoSuchHurtbox { .. } => {
                RiposteStatus::NoSuchName
            }
            Error::OutOfRange { .. } | Error::NoRoom(_) | Error::NoSuchProjectile => RiposteStatus::BadArgument,
            _ => RiposteStatus::WrongState,
        };
        Failure(status, error.to_string())
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Failure {
        Failure(RiposteStatus::BadSnapshot, error.to_string())
    }
}

pub(crate) fn bad_argument(message: String) -> Failure {
    Failure(RiposteStatus::BadArgument, message)
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The body of every call: no error and no panic gets past it.
pub(crate) fn guard(call: impl FnOnce() -> Outcome) -> RiposteStatus {
    let Failure(status, message) = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => return RiposteStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Failure(RiposteStatus::Panic, format!("a fault in Riposte: {}", cause.unwrap_or("unknown")))
        }
    };
    _ = LAST_ERROR.try_with(|last| last.replace(CString::new(message.replace('\0', "\\0")).unwrap_or_default()));
    status
}

/// The message of this thread's latest failed call, or "". It lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn riposte_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[test]
fn a_panic_becomes_a_status_with_its_message() {
    assert_eq!(guard(|| panic!("slot {} is empty", std::hint::black_box(3))), RiposteStatus::Panic);
    assert_eq!(unsafe { std::ffi::CStr::from_ptr(riposte_last_error()) }, c"a fault in Riposte: slot 3 is empty");
}
