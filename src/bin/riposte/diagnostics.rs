//! Draws a mistake with its source line and a caret.

use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use riposte::load::{Diagnostic, Place, Severity};

pub fn show<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    for diagnostic in diagnostics {
        // If standard error is closed, there is nobody left to tell.
        _ = writeln!(anstream::stderr(), "{}\n", render(diagnostic));
    }
}

/// The same without colours, for a page.
pub fn plain(diagnostics: &[Diagnostic]) -> String {
    anstream::adapter::strip_str(&diagnostics.iter().map(render).collect::<Vec<_>>().join("\n\n")).to_string()
}

fn render(diagnostic: &Diagnostic) -> String {
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let mut groups = vec![at(Group::with_title(level.primary_title(&diagnostic.message)), &diagnostic.place)];
    groups.extend(
        diagnostic
            .notes
            .iter()
            .map(|note| at(Group::with_title(Level::NOTE.primary_title(&note.message)), &note.place)),
    );
    groups.extend(diagnostic.help.iter().map(|help| Group::with_title(Level::HELP.primary_title(help))));
    let text = Renderer::styled().render(&groups);
    // An excerpt that follows its position gets an empty heading of its own.
    text.lines()
        .filter(|line| anstream::adapter::strip_str(line).to_string().trim() != ":::")
        .collect::<Vec<_>>()
        .join("\n")
}

/// The position is given apart from the excerpt, which may be only a part of a long line.
fn at<'a>(group: Group<'a>, place: &'a Place) -> Group<'a> {
    let is_whole_line = place.excerpt[..place.highlight.start].chars().count() + 1 == place.column as usize;
    let snippet = Snippet::source(&place.excerpt)
        .line_start(place.line as usize)
        .annotation(AnnotationKind::Primary.span(place.highlight.clone()));
    let origin = Origin::path(&place.file).line(place.line as usize).char_column(place.column as usize);
    match is_whole_line {
        _ if place.excerpt.is_empty() => group.element(origin),
        true => group.element(snippet.path(&place.file)),
        false => group.element(origin).element(snippet),
    }
}
