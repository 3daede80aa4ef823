//! The mistakes of the workspace, and their quick fixes.

use std::collections::{BTreeMap, HashMap, HashSet};

use lsp_types::{
    CodeAction, CodeActionKind, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, Range,
    TextEdit, Uri, WorkspaceEdit,
};
use riposte::internal::Analysis;
use riposte::load::{self, Place, Severity};

use super::text::Lines;
use super::workspace::Workspace;

pub const SOURCE: &str = "riposte";

/// By path.
pub type Diagnostics = BTreeMap<String, Vec<Diagnostic>>;

/// Adds the analysis's mistakes that have not been `seen`.
pub fn collect<'a>(
    analysis: &'a Analysis,
    workspace: &Workspace,
    seen: &mut HashSet<(&'a Place, &'a str)>,
    all: &mut Diagnostics,
) {
    let mut lines = HashMap::new();
    let mut range = |place: &'a Place| {
        let text = || analysis.texts.iter().find(|it| it.0.as_ref() == Some(&place.file)).map(|it| Lines::of(&it.1));
        let lines = lines.entry(&place.file).or_insert_with(text).as_ref()?;
        Some(Range::new(lines.at(place.line, place.column), lines.at(place.line, place.end_column)))
    };
    for load::Diagnostic { severity, message, place, help, notes } in &analysis.diagnostics {
        let Some(own) = range(place).filter(|_| seen.insert((place, message))) else { continue };
        let related = notes.iter().filter_map(|note| {
            let location = Location::new(workspace.uri(&note.place.file)?, range(&note.place)?);
            Some(DiagnosticRelatedInformation { location, message: note.message.clone() })
        });
        // A mistake that shows inside a built-in tree is put at the call, whose name is not the one to replace.
        let is_moved = notes.iter().any(|it| it.message.contains("built-in tree"));
        let meant =
            help.as_ref().and_then(|it| it.strip_prefix("did you mean `")?.strip_suffix("`?")).filter(|_| !is_moved);
        all.entry(place.file.clone()).or_default().push(Diagnostic {
            range: own,
            severity: Some(if *severity == Severity::Error {
                DiagnosticSeverity::ERROR
            } else {
                DiagnosticSeverity::WARNING
            }),
            source: Some(SOURCE.into()),
            message: help.as_ref().map_or(message.clone(), |help| format!("{message}\n{help}")),
            related_information: Some(related.collect()).filter(|it: &Vec<_>| !it.is_empty()),
            data: meant.map(Into::into),
            ..Diagnostic::default()
        });
    }
}

/// As `riposte check` has them for a folder: a part that does not load alone is left to the whole.
pub fn of_workspace(workspace: &Workspace) -> Diagnostics {
    let (parts, mut seen, mut all) = (workspace.parts(), HashSet::new(), Diagnostics::new());
    for (_, analysis) in workspace.latest().filter(|(root, it)| it.loads || !parts.contains(*root)) {
        collect(analysis, workspace, &mut seen, &mut all);
    }
    all
}

pub fn quick_fix(uri: &Uri, diagnostic: &Diagnostic) -> Option<CodeAction> {
    let meant = diagnostic.data.as_ref()?.as_str()?;
    Some(CodeAction {
        title: format!("Change to `{meant}`"),
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![diagnostic.clone()]),
        edit: Some(WorkspaceEdit::new([(uri.clone(), vec![TextEdit::new(diagnostic.range, meant.into())])].into())),
        is_preferred: Some(true),
        ..CodeAction::default()
    })
}
