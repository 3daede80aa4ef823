//! What loaded content defines. All that these calls answer lasts as long as the content's handle.

use std::ffi::c_char;

use riposte::sim::{FrameData, frame_data};
use riposte::{Content, Data, Error};

use crate::pointers::{lend, output, shared, string};
use crate::status::guard;
use crate::{RiposteStatus, RiposteText};

/// Loaded moves, characters and trees. It never changes, so any number of worlds and threads may share it.
pub struct RiposteContent {
    pub(crate) content: Content,
    characters: Vec<RiposteText>,
    frame_data: Vec<RiposteFrameData>,
}

/// The frame data of one hit of a move, as `riposte frames` has it.
#[repr(C)]
pub struct RiposteFrameData {
    /// The move.
    pub move_name: RiposteText,
    /// Which of its hits this is, from 1.
    pub hit: u32,
    /// The frame on which it first strikes, counting its first as 1.
    pub startup: i32,
    /// The frames on which it can strike.
    pub active: i32,
    /// The frames after those, until the move ends.
    pub recovery: i32,
    /// How many frames sooner than its victim the attacker can act after a hit, if `strikes`.
    pub on_hit: i32,
    /// The same after a block, if `is_blockable`.
    pub on_block: i32,
    /// The health that a hit takes.
    pub damage: f32,
    /// It is an attack.
    pub strikes: bool,
    /// It is an attack that can be blocked.
    pub is_blockable: bool,
    /// It strikes too soon for a person to react.
    pub too_fast: bool,
}

impl RiposteContent {
    pub(crate) fn new(content: Content) -> RiposteContent {
        let row = |it: FrameData| RiposteFrameData {
            move_name: RiposteText::of_name(it.name),
            hit: it.hit.unwrap_or(1) as u32,
            startup: it.startup as i32,
            active: it.active as i32,
            recovery: it.recovery as i32,
            on_hit: it.on_hit.unwrap_or(0) as i32,
            on_block: it.on_block.unwrap_or(0) as i32,
            damage: it.damage,
            strikes: it.on_hit.is_some(),
            is_blockable: it.on_block.is_some(),
            too_fast: it.too_fast,
        };
        let characters = content.characters().map(RiposteText::of_name).collect();
        RiposteContent { characters, frame_data: frame_data(&content).into_iter().map(row).collect(), content }
    }
}

/// The names of its characters, sorted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_content_characters(
    content: *const RiposteContent,
    items: *mut *const RiposteText,
    count: *mut usize,
) -> RiposteStatus {
    guard(|| unsafe { lend(&shared(content, "content")?.characters, items, count) })
}

/// The frame data of every hit of every move, by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_content_frame_data(
    content: *const RiposteContent,
    items: *mut *const RiposteFrameData,
    count: *mut usize,
) -> RiposteStatus {
    guard(|| unsafe { lend(&shared(content, "content")?.frame_data, items, count) })
}

unsafe fn data(
    (content, name, json): (*const RiposteContent, *const c_char, *mut RiposteText),
    find: for<'a> fn(&'a Content, &str) -> Option<&'a Data>,
    missing: fn(String) -> Error,
) -> RiposteStatus {
    guard(|| unsafe {
        let (content, name, json) = (shared(content, "content")?, string(name, "name")?, output(json, "json")?);
        json.write(RiposteText::of(find(&content.content, name).ok_or_else(|| missing(name.into()))?.json()));
        Ok(())
    })
}

/// The `data` of a move, as JSON. It is `null` if none was written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_content_move_data(
    content: *const RiposteContent,
    name: *const c_char,
    json: *mut RiposteText,
) -> RiposteStatus {
    unsafe { data((content, name, json), Content::move_data, Error::NoSuchMove) }
}

/// The same for a character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn riposte_content_character_data(
    content: *const RiposteContent,
    name: *const c_char,
    json: *mut RiposteText,
) -> RiposteStatus {
    unsafe { data((content, name, json), Content::character_data, Error::NoSuchCharacter) }
}
