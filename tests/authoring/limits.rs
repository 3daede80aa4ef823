//! Past a limit the refusal names it; below it, large content loads. `benches/product` times the refusals.

#[path = "../common/oversized.rs"]
mod oversized;

use riposte::Project;

#[test]
fn content_past_a_limit_is_refused_by_its_cause() {
    for (name, text, cause) in oversized::cases() {
        let error = Project::from_text(&text).err().unwrap_or_else(|| panic!("{name} loaded"));
        assert!(error.diagnostics.iter().any(|it| it.message.contains(cause)), "{name}: {}", error.diagnostics[0]);
        assert!(error.diagnostics.len() <= 201, "{name}");
    }
}

#[test]
fn content_within_the_limits_loads() {
    let deep = (0..55).fold("face".to_owned(), |node, _| format!("{{seq: [{node}]}}"));
    let chain: String =
        (1..8000).map(|index| format!("  m{index}: {{extends: m{}, damage: {index}}}\n", index - 1)).collect();
    let calls: String = (1..90).map(|index| format!("  t{index}: {{not: t{}}}\n", index - 1)).collect();
    let wide = format!("{{or: [{}]}}", vec!["airborne"; 40_000].join(","));
    for text in [
        format!("characters: {{c: {{tree: {deep}}}}}"),
        format!("moves:\n  m0: {{}}\n{chain}"),
        format!("trees:\n  t0: face\n{calls}"),
        format!("characters: {{c: {{tree: {wide}}}}}"),
    ] {
        assert_eq!(Project::from_text(&text).unwrap().warnings, []);
    }
}
