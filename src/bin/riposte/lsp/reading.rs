//! What the editor shows of one file: completions, hovers, hints and its outline.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionTextEdit, DocumentSymbol, Documentation, Hover, HoverContents,
    InlayHint, InlayHintLabel, MarkupContent, MarkupKind, Position, SymbolKind, TextEdit,
};
use riposte::internal::{Analysis, Definition, Extent, Offer, complete};

use super::text::Lines;
use super::workspace::Workspace;

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

/// A user's own text, which stays text in Markdown.
fn plain(text: &str) -> String {
    text.chars().flat_map(|c| "\\*_[]<>!#|`&~".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

pub fn completions(workspace: &mut Workspace, path: &str, position: Position) -> Option<Vec<CompletionItem>> {
    let (root, text) = (workspace.likely_root(path)?, workspace.buffers.get(path)?.clone());
    let lines = Lines::of(&text);
    let (word, offers) = complete(&root, &workspace.buffers, path, lines.offset(position))?;
    let (has_colon, space) =
        (text[word.end..].starts_with(':'), if text[..word.start].ends_with(':') { " " } else { "" });
    let item = |(rank, Offer { word: label, sort, doc, takes_value }): (usize, Offer)| CompletionItem {
        kind: Some(match sort {
            "key" => CompletionItemKind::PROPERTY,
            "node" => CompletionItemKind::KEYWORD,
            "tree" | "action" => CompletionItemKind::FUNCTION,
            "var" | "sense" | "parameter" => CompletionItemKind::VARIABLE,
            _ => CompletionItemKind::VALUE,
        }),
        detail: Some(sort.into()),
        documentation: Some(doc).filter(|it| !it.is_empty()).map(|it| match sort {
            "key" | "node" | "sense" => Documentation::MarkupContent(markdown(it)),
            _ => Documentation::String(it),
        }),
        // The user's own names come before ours.
        sort_text: Some(format!("{}{rank:06}", u8::from(["node", "sense"].contains(&sort)))),
        text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(
            lines.range(&word),
            format!("{space}{label}{}", if takes_value && !has_colon { ": " } else { "" }),
        ))),
        label,
        ..CompletionItem::default()
    };
    Some(offers.into_iter().enumerate().map(item).collect())
}

fn advantage([on_hit, on_block]: [Option<i64>; 2]) -> Option<String> {
    Some(format!("{:+} on hit, {}", on_hit?, on_block.map_or("unblockable".into(), |it| format!("{it:+} on block"))))
}

fn describe(analysis: &Analysis, it: &Definition) -> String {
    let mut parts = vec![format!("{} **{}**", it.sort, plain(&it.name)), plain(&it.comment)];
    for &([startup, active, recovery], advantages) in
        analysis.frame_data.get(&it.name).filter(|_| it.sort == "move").into_iter().flatten()
    {
        let frames = format!("Startup {startup}, active {active}, recovery {recovery}");
        parts.push(
            advantage(advantages)
                .map_or(format!("Lasts {} frames", startup - 1 + active + recovery), |it| format!("{frames}: {it}")),
        );
    }
    let keys: String = it.keys.iter().map(|(key, value)| format!("{key}: {value}\n").replace('`', "'")).collect();
    parts.extend((!keys.is_empty()).then(|| format!("```yaml\n{keys}```")));
    parts.retain(|it| !it.is_empty());
    parts.join("\n\n")
}

pub fn hover(analysis: &Analysis, file: usize, position: Position) -> Option<Hover> {
    let lines = Lines::of(&analysis.texts[file].1);
    let offset = lines.offset(position);
    let is_here = |it: &Extent| it.file == file && it.bytes.contains(&offset);
    let named = analysis.links.iter().filter(|it| is_here(&it.at)).find_map(|link| {
        let definition = analysis.definitions.iter().find(|it| (it.sort, &it.name) == (link.sort, &link.name))?;
        Some((&link.at, describe(analysis, definition)))
    });
    let (at, text) = named.or_else(|| {
        let (at, doc, default) = analysis.docs.iter().find(|it| is_here(&it.0))?;
        Some((at, default.map_or(doc.to_string(), |it| format!("{doc}\n\nDefault: `{it}`"))))
    })?;
    Some(Hover { contents: HoverContents::Markup(markdown(text)), range: Some(lines.range(&at.bytes)) })
}

/// Each attack's advantage, after its name.
pub fn hints(analysis: &Analysis, file: usize, range: lsp_types::Range) -> Vec<InlayHint> {
    let (text, lines) = (&analysis.texts[file].1, Lines::of(&analysis.texts[file].1));
    let hint = |it: &Definition| {
        let position = lines.position(it.at.bytes.end + text.get(it.at.bytes.end..)?.find(':')? + 1);
        let label = advantage(analysis.frame_data.get(&it.name)?.last()?.1)
            .filter(|_| (range.start..=range.end).contains(&position))?;
        let label = InlayHintLabel::String(label);
        Some(InlayHint {
            position,
            label,
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_left: Some(true),
            padding_right: None,
            data: None,
        })
    };
    analysis.definitions.iter().filter(|it| it.at.file == file && it.sort == "move").filter_map(hint).collect()
}

pub fn outline(analysis: &Analysis, file: usize) -> Vec<DocumentSymbol> {
    let lines = Lines::of(&analysis.texts[file].1);
    #[allow(deprecated)]
    let symbol = |it: &Definition| DocumentSymbol {
        name: it.name.clone(),
        detail: Some(it.sort.into()),
        kind: match it.sort {
            "move" => SymbolKind::EVENT,
            "character" => SymbolKind::CLASS,
            "encounter" => SymbolKind::MODULE,
            "test" => SymbolKind::BOOLEAN,
            _ => SymbolKind::FUNCTION,
        },
        range: lines.range(&(it.at.bytes.start..it.end)),
        selection_range: lines.range(&it.at.bytes),
        tags: None,
        deprecated: None,
        children: None,
    };
    analysis.definitions.iter().filter(|it| it.at.file == file && !it.name.trim().is_empty()).map(symbol).collect()
}
