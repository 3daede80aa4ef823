//! Turns what C passes into Rust's types, and back. A pointer that is not null is trusted to be valid.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::time::Duration;

use riposte::{Error, FighterId, Name};

use crate::RiposteStatus;
use crate::status::{Failure, Outcome, bad_argument};

/// UTF-8 with no terminator: print it with "%.*s". Never null. A name lasts as long as the library is loaded.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RiposteText {
    /// Its bytes.
    pub data: *const c_char,
    /// How many.
    pub length: usize,
}

impl RiposteText {
    pub(crate) const EMPTY: RiposteText = RiposteText { data: c"".as_ptr(), length: 0 };

    pub(crate) fn of(text: &str) -> RiposteText {
        if text.is_empty() {
            RiposteText::EMPTY
        } else {
            RiposteText { data: text.as_ptr().cast(), length: text.len() }
        }
    }

    pub(crate) fn of_name(name: impl Into<Option<Name>>) -> RiposteText {
        name.into().map_or(RiposteText::EMPTY, |name| RiposteText::of(name.as_str()))
    }
}

/// Whether the text equals a string. False if either is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_text_is(text: RiposteText, string: *const c_char) -> bool {
    let (text, string) = unsafe { (array(text.data.cast::<u8>(), text.length, ""), self::string(string, "")) };
    matches!((text, string), (Ok(text), Ok(string)) if text == string.as_bytes())
}

pub(crate) fn null(name: &str) -> Failure {
    Failure(RiposteStatus::Null, format!("`{name}` is null"))
}

pub(crate) unsafe fn shared<'a, T>(pointer: *const T, name: &str) -> Outcome<&'a T> {
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

pub(crate) unsafe fn unique<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut T> {
    unsafe { pointer.as_mut() }.ok_or_else(|| null(name))
}

/// A place for an answer. Take it before acting, so that a null one changes nothing.
pub(crate) unsafe fn output<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut MaybeUninit<T>> {
    unsafe { unique(pointer.cast(), name) }
}

/// A place for a new handle, which holds null until there is one.
pub(crate) unsafe fn new_handle<'a, T>(pointer: *mut *mut T, name: &str) -> Outcome<impl FnOnce(T) + use<'a, T>>
where
    T: 'a,
{
    let place: &'a mut *mut T = unsafe { output(pointer, name) }?.write(std::ptr::null_mut());
    Ok(|value| *place = Box::into_raw(Box::new(value)))
}

pub(crate) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        drop(unsafe { Box::from_raw(handle) });
    }
}

/// An empty array may be null.
pub(crate) unsafe fn array<'a, T>(pointer: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null(name)),
        _ if count > i32::MAX as usize => {
            Err(bad_argument(format!("the count of `{name}` is {count}; was it negative?")))
        }
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer, count) }),
    }
}

/// Answers an array that a handle owns.
pub(crate) unsafe fn lend<T>(items: &[T], pointer: *mut *const T, count: *mut usize) -> Outcome {
    let (pointer, count) = unsafe { (output(pointer, "items")?, output(count, "count")?) };
    pointer.write(items.as_ptr());
    count.write(items.len());
    Ok(())
}

pub(crate) unsafe fn string<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a str> {
    if pointer.is_null() {
        return Err(null(name));
    }
    let text = unsafe { CStr::from_ptr(pointer) };
    text.to_str().map_err(|_| bad_argument(format!("`{name}` is not UTF-8")))
}

pub(crate) unsafe fn optional_name(pointer: *const c_char, name: &str) -> Outcome<Option<Name>> {
    (!pointer.is_null()).then(|| unsafe { string(pointer, name) }.map(Name::from)).transpose()
}

pub(crate) fn fighter(id: u64) -> Outcome<FighterId> {
    Ok(FighterId::from_bits(id).ok_or(Error::NoSuchFighter)?)
}

/// 0 is nobody.
pub(crate) fn optional_fighter(id: u64) -> Outcome<Option<FighterId>> {
    (id != 0).then(|| fighter(id)).transpose()
}

pub(crate) fn duration(seconds: f64, name: &str) -> Outcome<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| bad_argument(format!("`{name}` must be seconds from 0 up, not {seconds}")))
}

/// Says which item of a list a failure is about.
pub(crate) fn named_item(list: &str, index: usize) -> impl Fn(Failure) -> Failure {
    move |Failure(status, cause)| Failure(status, format!("{list}[{index}]: {cause}"))
}

/// Converts each item into `buffer`.
pub(crate) unsafe fn convert<'a, A, B>(
    (list, pointer, count): (&str, *const A, usize),
    buffer: &'a mut Vec<B>,
    one: impl Fn(&A) -> Outcome<B>,
) -> Outcome<&'a [B]> {
    buffer.clear();
    for (index, item) in unsafe { array(pointer, count, list) }?.iter().enumerate() {
        buffer.push(one(item).map_err(named_item(list, index))?);
    }
    Ok(buffer)
}

/// Fills a buffer that a handle owns, and answers it.
pub(crate) unsafe fn list<T>(
    buffer: &mut Vec<T>,
    all: impl Iterator<Item = T>,
    items: *mut *const T,
    count: *mut usize,
) -> Outcome {
    buffer.clear();
    buffer.extend(all);
    unsafe { lend(buffer, items, count) }
}

/// One of the values of a C enum, which may hold any number.
pub(crate) fn choice<T: Copy>(choices: &[T], number: u32, name: &str) -> Outcome<T> {
    choices.get(number as usize).copied().ok_or_else(|| bad_argument(format!("no `{name}` has the number {number}")))
}
