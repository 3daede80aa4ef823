//! Names from content, as small values that outlive the content.

use std::borrow::Cow;
use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::hash;

/// Where a name's text is. Slots are never freed, since a [`Name`] may be copied anywhere.
#[derive(Default)]
struct Slot {
    /// The text and its hash, from when the name is kept for good.
    kept: OnceLock<(&'static str, u64)>,
    /// The text until then, and how many drafts use it.
    draft: Mutex<(Arc<str>, usize)>,
}

/// Interning libraries keep their names in a hash table, whose pointer into the middle of its memory makes a game's leak
/// checker report every name. None of them takes a name back.
struct Interner {
    slots: BTreeMap<Arc<str>, &'static Slot>,
    /// Slots whose drafts have been thrown away.
    spare: Vec<&'static Slot>,
}

static INTERNER: Mutex<Interner> = Mutex::new(Interner { slots: BTreeMap::new(), spare: Vec::new() });

thread_local! {
    /// The names that the draft on this thread has made, while there is one.
    static DRAFTED: RefCell<Option<Vec<Name>>> = const { RefCell::new(None) };
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `make`, and then forgets the names that were new to it, unless `keeps` holds for its result.
/// So an editor can load each half-typed state of a file. A result that is not kept must hold no [`Name`].
pub(crate) fn draft<T>(make: impl FnOnce() -> T, keeps: impl FnOnce(&T) -> bool) -> T {
    let _resume = Resume(DRAFTED.replace(Some(Vec::new())));
    let made = make();
    let (drafted, keeps) = (DRAFTED.take().unwrap_or_default(), keeps(&made));
    let interner = &mut *lock(&INTERNER);
    for name in drafted {
        if keeps {
            name.keep();
        }
        let (text, users) = &mut *lock(&name.0.draft);
        *users -= 1;
        if *users == 0 && name.0.kept.get().is_none() {
            interner.spare.extend(interner.slots.remove(text));
        }
    }
    made
}

/// Runs a game's own code in the middle of a draft. The names that it makes are kept.
pub(crate) fn outside_draft<T>(run: impl FnOnce() -> T) -> T {
    let _resume = Resume(DRAFTED.take());
    run()
}

/// Puts back the thread's earlier draft when it is dropped, even in a panic.
struct Resume(Option<Vec<Name>>);

impl Drop for Resume {
    fn drop(&mut self) {
        DRAFTED.set(self.0.take());
    }
}

/// The name of a move, a signal, a team or anything else that content names.
///
/// It is `Copy`, compares in one instruction, reads as a `&str`, and stays valid across reloads. Each distinct name is
/// kept once for the life of the process, except those of a load that fails or only [checks](crate::load::Loader::check).
#[derive(Clone, Copy)]
pub struct Name(&'static Slot);

impl Name {
    /// Equal for equal names, and never 0.
    pub(crate) fn address(self) -> usize {
        std::ptr::from_ref(self.0).addr()
    }

    /// A hash of the text that is the same in every process. It is 0 for the empty name.
    #[inline]
    pub(crate) fn digest(self) -> u64 {
        self.keep().1
    }

    /// The text.
    #[inline]
    pub fn as_str(self) -> &'static str {
        self.keep().0
    }

    /// The text, without keeping a draft's name for good as [`Name::as_str`] must. The loader uses this.
    #[inline]
    pub(crate) fn text(self) -> Cow<'static, str> {
        self.0.kept.get().map_or_else(|| lock(&self.0.draft).0.to_string().into(), |&(text, _)| text.into())
    }

    #[inline]
    fn keep(self) -> &'static (&'static str, u64) {
        self.0.kept.get().unwrap_or_else(|| {
            let text = self.text();
            let digest = if text.is_empty() { 0 } else { hash::mix_text(0, &text) };
            self.0.kept.get_or_init(|| (text.into_owned().leak(), digest))
        })
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        if text.is_empty() {
            return Name::default();
        }
        let interner = &mut *lock(&INTERNER);
        let name = Name(interner.slots.get(text).copied().unwrap_or_else(|| {
            let (slot, text) = (interner.spare.pop().unwrap_or_else(|| Box::leak(Box::default())), Arc::from(text));
            lock(&slot.draft).0 = Arc::clone(&text);
            interner.slots.insert(text, slot);
            slot
        }));
        if name.0.kept.get().is_none() {
            match DRAFTED.with_borrow_mut(|drafted| drafted.as_mut().map(|drafted| drafted.push(name))) {
                Some(()) => lock(&name.0.draft).1 += 1,
                None => _ = name.keep(),
            }
        }
        name
    }
}

impl Default for Name {
    fn default() -> Name {
        static EMPTY: LazyLock<Slot> = LazyLock::new(|| Slot { kept: ("", 0).into(), draft: Mutex::default() });
        Name(&EMPTY)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text())
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
        Ok(String::deserialize(deserializer)?.as_str().into())
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        self.address() == other.address()
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address().hash(state);
    }
}

impl Deref for Name {
    type Target = str;
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.text() == *other
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Name) -> Ordering {
        self.text().cmp(&other.text())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Name) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.text().fmt(f)
    }
}

/// A list of names, such as a move's cues. Like [`Name`] it is `Copy`; it reads as a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Names(&'static &'static [Name]);

impl From<Vec<Name>> for Names {
    fn from(names: Vec<Name>) -> Names {
        // Lists go by the addresses of their names, so one that a draft has made serves later drafts too.
        static KEPT: Mutex<BTreeMap<Vec<usize>, Names>> = Mutex::new(BTreeMap::new());
        let key = names.iter().map(|name| name.address()).collect();
        *lock(&KEPT).entry(key).or_insert_with(|| Names(Box::leak(Box::new(&*names.leak()))))
    }
}

impl Default for Names {
    fn default() -> Names {
        const NONE: &[Name] = &[];
        Names(&NONE)
    }
}

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Names, D::Error> {
        Vec::deserialize(deserializer).map(Names::from)
    }
}

impl Deref for Names {
    type Target = [Name];
    fn deref(&self) -> &[Name] {
        self.0
    }
}
