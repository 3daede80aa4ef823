//! Loading content, and its mistakes.

use std::ffi::{CString, c_char, c_void};
use std::io;

use riposte::load::{Diagnostic, Loader, Severity};

use crate::pointers::{array, free, lend, new_handle, output, shared, string};
use crate::status::{Failure, guard};
use crate::{RiposteContent, RiposteStatus, RiposteText};

/// The mistakes and warnings of one load.
pub struct RiposteDiagnostics {
    items: Vec<RiposteDiagnostic>,
    /// What the items point into.
    _texts: Vec<(Diagnostic, String)>,
}

/// One mistake or warning. Its texts last as long as its `RiposteDiagnostics`.
#[repr(C)]
pub struct RiposteDiagnostic {
    /// False for a warning.
    pub is_error: bool,
    /// The file's path.
    pub file: RiposteText,
    /// From 1.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
    /// The cause.
    pub message: RiposteText,
    /// The fix, or empty.
    pub help: RiposteText,
    /// All of that, with related places, for a log.
    pub full: RiposteText,
}

/// Finds a file's bytes, and answers false if there is none. They are copied before it is called again.
/// A path uses `/`, and an include's is already joined to its file's folder. It must not throw or jump out.
pub type RiposteRead = Option<
    unsafe extern "C" fn(user: *mut c_void, path: *const c_char, bytes: *mut *const u8, length: *mut usize) -> bool,
>;

impl RiposteDiagnostics {
    fn new(diagnostics: &[Diagnostic]) -> RiposteDiagnostics {
        let texts: Vec<_> = diagnostics.iter().map(|it| (it.clone(), it.to_string())).collect();
        let item = |(it, full): &(Diagnostic, String)| RiposteDiagnostic {
            is_error: it.severity == Severity::Error,
            file: RiposteText::of(&it.place.file),
            line: it.place.line,
            column: it.place.column,
            message: RiposteText::of(&it.message),
            help: RiposteText::of(it.help.as_deref().unwrap_or_default()),
            full: RiposteText::of(full),
        };
        RiposteDiagnostics { items: texts.iter().map(item).collect(), _texts: texts }
    }
}

/// Loads a YAML file and its includes: from the disk or, if `read` is not null, through that, which gets `user`.
///
/// If `diagnostics` is not null, it gets the warnings on `OK` and the mistakes on `BAD_CONTENT`, and is yours to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_content_load(
    path: *const c_char,
    read: RiposteRead,
    user: *mut c_void,
    content: *mut *mut RiposteContent,
    diagnostics: *mut *mut RiposteDiagnostics,
) -> RiposteStatus {
    guard(|| {
        let give_diagnostics = unsafe { new_handle(diagnostics, "diagnostics") }.ok();
        let (give, path) = unsafe { (new_handle(content, "content")?, string(path, "path")?) };
        let loader = read.map_or(Loader::from_disk(), |read| {
            Loader::from_fn(move |path| {
                let (path, mut bytes, mut length) = (CString::new(path)?, std::ptr::null(), 0);
                if !unsafe { read(user, path.as_ptr(), &mut bytes, &mut length) } {
                    return Err(io::ErrorKind::NotFound.into());
                }
                unsafe { array(bytes, length, "bytes") }
                    .map(<[u8]>::to_vec)
                    .map_err(|Failure(_, cause)| io::Error::other(cause))
            })
        });
        let loaded = loader.project(path);
        if let Some(give) = give_diagnostics {
            give(RiposteDiagnostics::new(loaded.as_ref().map_or_else(|it| &it.diagnostics, |it| &it.warnings)));
        }
        give(RiposteContent::new(
            loaded.map_err(|error| Failure(RiposteStatus::BadContent, error.to_string()))?.content,
        ));
        Ok(())
    })
}

/// A hash of what the content means. Two peers must have the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_content_fingerprint(
    content: *const RiposteContent,
    fingerprint: *mut u64,
) -> RiposteStatus {
    guard(|| {
        unsafe { output(fingerprint, "fingerprint")?.write(shared(content, "content")?.content.fingerprint()) };
        Ok(())
    })
}

/// Worlds and snapshots keep what they need of it, so it may be freed at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_content_free(content: *mut RiposteContent) {
    unsafe { free(content) }
}

/// Each of them, in file order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_diagnostics_items(
    diagnostics: *const RiposteDiagnostics,
    items: *mut *const RiposteDiagnostic,
    count: *mut usize,
) -> RiposteStatus {
    guard(|| unsafe { lend(&shared(diagnostics, "diagnostics")?.items, items, count) })
}

/// Frees them and their texts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_diagnostics_free(diagnostics: *mut RiposteDiagnostics) {
    unsafe { free(diagnostics) }
}
