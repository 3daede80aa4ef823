//! The parser's complaints in a designer's words, where their usual cause is known.

use granit_parser::{ErrorKind, ScanError};

use crate::load::limits;
use crate::load::read::problem::Problem;
use crate::load::yaml::value::Span;

pub fn too_deep(span: Span) -> Problem {
    Problem::error(span, format!("lists and maps nest more than {} deep here", limits::NESTING))
}

/// `open` is the start of the innermost list or map that is not finished.
pub fn explain(error: &ScanError, text: &str, open: Span) -> Problem {
    use ErrorKind::*;
    let (kind, at) = (error.kind(), error.marker().byte_offset().unwrap_or(0));
    let is_stray_colon = matches!(kind, MappingValueNotAllowed | InvalidColonPlacement | MappingKeyNotAllowed);
    // A pasted `key:` with such a space reads as text, and the parser complains only on a later line.
    let pasted = text.find(":\u{a0}").filter(|&colon| colon < at && is_stray_colon);
    let at = text.floor_char_boundary(pasted.map_or(at, |colon| colon + 1));
    let span = Span { start: at as u32, end: text.ceil_char_boundary(at + 1) as u32, ..open };
    let line = text[text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1)..].lines().next().unwrap_or_default();
    let (message, help) = match kind {
        RecursionLimitExceeded => return too_deep(span),
        TabNotAllowed | TabInBlockIndentation | TabInIndentation | TabInPlainScalar | TabAtBlockScalarStart => {
            ("this line is indented with a tab", "YAML indents with spaces only")
        }
        _ if line.contains('\u{a0}') => ("this line has a non-breaking space", "type an ordinary space in its place"),
        _ if line.starts_with("```") => {
            ("this is a Markdown fence, not YAML", "delete the line, and the one that closes it")
        }
        UnexpectedCharacter { character } if character.is_control() => {
            ("the file holds a control character", "save it as UTF-8 text")
        }
        UnknownAnchor => {
            ("no `&anchor` of this name comes before it", "mark a value above with `&name`, or correct the name")
        }
        _ if is_stray_colon => (
            "a `key:` cannot start here",
            "check its indentation, and that the line above has its colon; on one line, write `a: {b: c}`",
        ),
        UnclosedFlowCollection { open: '[' }
        | MismatchedFlowCollectionEnd { open: '[', .. }
        | ExpectedFlowSequenceSeparator
        | UnexpectedEofFlowSequence => ("a `[` is still open here", "close it, or put a comma between its items"),
        UnclosedFlowCollection { .. }
        | MismatchedFlowCollectionEnd { .. }
        | ExpectedFlowMappingSeparator
        | UnexpectedEofFlowMapping => ("a `{` is still open here", "close it, or put a comma between its entries"),
        ExpectedBlockMappingKey | ExpectedBlockSequenceEntry | InvalidIndentation | BlockSequenceEntryNotAllowed => {
            ("this does not line up with the lines above it", "check its indentation and its `-`")
        }
        SimpleKeyExpected | InvalidSimpleKey => {
            ("this key has no colon", "write `key: value`, with a space after the colon")
        }
        UnclosedQuotedScalar | InvalidQuotedScalarIndent => ("this quote is still open", "close it"),
        _ => return Problem::error(span, format!("this is not valid YAML: {kind}")),
    };
    let problem = Problem::error(span, message).help(help);
    let lacks_separator = matches!(kind, ExpectedFlowSequenceSeparator | ExpectedFlowMappingSeparator);
    if lacks_separator && open.start != span.start { problem.note(open, "it starts here") } else { problem }
}
