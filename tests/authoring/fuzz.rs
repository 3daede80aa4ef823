//! Mangled content is refused with a place in its file, or plays; it never panics. `RIPOSTE_FUZZ` multiplies the rounds.

use fastrand::Rng;
use riposte::load::Loader;
use riposte::sim::Fight;

use crate::rounds::rounds;

const WORDS: [&str; 44] = [
    "", " ", "\n", "\t", "-", ":", ",", "{", "}", "[", "]", "{}", "[]", "null", "~", "$then", "$", "&a ", "*a", "<<: ",
    "!x ", "\"", "é", "\u{2028}", "\r", "0", "-1", "1e9", "1e-9", ".nan", "999999", "0.001ms", "forever", "seq",
    "extends", "params", "root", "label", "true", "? ", "|\n", "---\n", "#", "\\",
];

/// Answers whether it loaded.
fn survives(text: &str, assignment: Option<&str>) -> bool {
    let read = |path: &str| if path == "trees/fuzz.yaml" { Ok(text.into()) } else { std::fs::read(path) };
    let result = assignment.into_iter().fold(Loader::from_fn(read), Loader::set).project("trees/fuzz.yaml");
    let diagnostics = result.as_ref().map_or_else(|error| &error.diagnostics, |project| &project.warnings);
    assert!(result.is_ok() || !diagnostics.is_empty(), "refused in silence:\n{text}");
    for place in diagnostics.iter().flat_map(|it| it.notes.iter().map(|note| &note.place).chain([&it.place])) {
        assert!(
            place.line > 0 && place.column > 0 && place.excerpt.get(place.highlight.clone()).is_some(),
            "{place:?}"
        );
    }
    for (project, encounter) in result.iter().flat_map(|project| project.encounters.iter().map(move |it| (project, it)))
    {
        let mut fight = Fight::new(&project.content, encounter, 0).unwrap_or_else(|error| panic!("{error}:\n{text}"));
        (0..90).for_each(|_| _ = fight.step());
    }
    result.is_ok()
}

fn samples() -> Vec<String> {
    let shipped = ["counters", "std", "knight", "duellist", "warlord"]
        .map(|name| std::fs::read_to_string(format!("trees/{name}.yaml")).unwrap());
    let bare = |text: &str| text.lines().map(|line| line.split('#').next().unwrap().to_owned() + "\n").collect();
    shipped.iter().map(String::as_str).chain([crate::EXAMPLE]).map(bare).collect()
}

fn tokens(text: &str) -> Vec<&str> {
    let edges: Vec<_> = text
        .match_indices(|c: char| !c.is_alphanumeric() && !"_.".contains(c))
        .flat_map(|(at, it)| [at, at + it.len()])
        .collect();
    edges.windows(2).map(|edge| &text[edge[0]..edge[1]]).filter(|token| !token.is_empty()).collect()
}

#[test]
fn the_loader_survives_mangled_files() {
    let (samples, mut loaded) = (samples(), 0);
    for seed in 0..rounds(1500) {
        let mut rng = Rng::with_seed(seed);
        let text = format!("\n{}", samples[rng.usize(..samples.len())]);
        let mut tokens = tokens(&text);
        let words: Vec<_> = (0..tokens.len()).filter(|&at| tokens[at].starts_with(char::is_alphanumeric)).collect();
        for _ in 0..rng.u8(1..4) {
            let (at, other) = (words[rng.usize(..words.len())], words[rng.usize(..words.len())]);
            match rng.u8(..5) {
                0 => tokens[at + 1] = WORDS[rng.usize(..WORDS.len())],
                1 | 2 => tokens[at] = WORDS[rng.usize(..WORDS.len())],
                _ => tokens[at] = tokens[other],
            }
        }
        loaded += usize::from(survives(&tokens.concat(), None));
    }
    assert!(loaded > 10, "only {loaded} loaded");
}

/// What fuzzing has found.
#[test]
fn the_loader_survives_its_past_findings() {
    assert!(!survives("characters: {c: {attack: gone}}\nencounters: {e: {fighters: {f: {character: c}}}}", None));
}

#[test]
fn overrides_survive_any_path_and_value() {
    let (steps, mut loaded) = (tokens(crate::EXAMPLE), 0);
    let starts = [
        "moves.slash_2",
        "trees.elite_goblin",
        "characters.elite_goblin",
        "encounters.third_hit.fighters.player",
        "trees.riposte",
        "tests",
        "",
    ];
    for seed in 0..rounds(1000) {
        let mut rng = Rng::with_seed(seed);
        let path: String = (0..rng.u8(..4))
            .map(|_| {
                format!(
                    ".{}",
                    if rng.bool() {
                        steps[rng.usize(..steps.len())]
                    } else {
                        ["0", "1", "hits", "then", "damage"][rng.usize(..5)]
                    }
                )
            })
            .collect();
        loaded += usize::from(survives(
            crate::EXAMPLE,
            Some(&format!("{}{path}={}", starts[rng.usize(..starts.len())], WORDS[rng.usize(..WORDS.len())])),
        ));
    }
    assert!(loaded > 3, "only {loaded} loaded");
}

#[test]
fn the_expression_parser_survives_any_tokens() {
    let tokens = [
        "1", "0", "1e9", "1e", "e-", ".", "n", "health", "target.", "airborne", "é", "(", ")", "(", ")", ",", "+", "-",
        "*", "/", "%", "<", "<=", "==", "=", "!", "and", "or", "not", "min", "max(", "abs", " ", "$",
    ];
    let mut loaded = 0;
    for seed in 0..rounds(3000) {
        let mut rng = Rng::with_seed(seed);
        let expression: String = (0..rng.u8(1..7))
            .flat_map(|_| [tokens[rng.usize(..tokens.len())], if rng.bool() { " " } else { "" }])
            .collect();
        let tree = format!("{{set: {{n: \"{expression}\"}}}}");
        loaded += usize::from(survives(
            &format!(
                "characters: {{c: {{vars: {{n: 1}}, tree: {tree}}}}}\nencounters: {{e: {{fighters: {{f: {{character: c}}}}}}}}"
            ),
            None,
        ));
    }
    assert!(loaded > 50, "only {loaded} loaded");
}
