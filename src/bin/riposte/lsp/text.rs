//! Converts between the protocol's URIs and positions, and our paths and offsets.

use std::ops::Range;

use lsp_types::{Position, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The path as the loader writes it. `None` unless the URI is of a file.
pub fn path_of(uri: &Uri) -> Option<String> {
    let path = percent_decode_str(uri.as_str().strip_prefix("file://")?).decode_utf8().ok()?;
    let path = path.strip_prefix("localhost").unwrap_or(&path);
    // A drive's letter comes after a slash, and a share's host before one.
    let is_on_a_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    Some(if is_on_a_drive {
        path[1..].into()
    } else if path.starts_with('/') {
        path.into()
    } else {
        format!("//{path}")
    })
}

pub fn uri_of(path: &str) -> Option<Uri> {
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    format!("file://{}{}", if path.starts_with('/') { "" } else { "/" }, utf8_percent_encode(&path, ESCAPED))
        .parse()
        .ok()
}

/// A text with the start of each of its lines. The protocol counts columns in UTF-16 units.
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Lines<'a> {
        let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        Lines { text, starts: std::iter::once(0).chain(ends.map(|(at, _)| at + 1)).collect() }
    }

    /// Its start, and its text without its end. A line past the last is empty.
    pub fn line(&self, number: u32) -> (usize, &'a str) {
        let start = self.starts.get(number as usize).copied().unwrap_or(self.text.len());
        (start, self.text[start..].split(['\n', '\r']).next().unwrap_or_default())
    }

    /// A position past the end of its line is at that end.
    pub fn offset(&self, position: Position) -> usize {
        let ((start, line), mut units) = (self.line(position.line), 0);
        let is_past = |c: char| {
            units += c.len_utf16() as u32;
            units > position.character
        };
        start + line.find(is_past).unwrap_or(line.len())
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        Position::new(line as u32, self.text[self.starts[line]..offset].encode_utf16().count() as u32)
    }

    pub fn range(&self, bytes: &Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// The position of a line and a column that count from 1, the column in characters.
    pub fn at(&self, line: u32, column: u32) -> Position {
        let before = self.line(line.saturating_sub(1)).1.chars().take(column.saturating_sub(1) as usize);
        Position::new(line.saturating_sub(1), before.map(|c| c.len_utf16() as u32).sum())
    }
}
