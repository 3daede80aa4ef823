//! Files past each limit: what it is, its text, and a part of the message that it must get.

pub fn cases() -> Vec<(&'static str, String, &'static str)> {
    let lines = |count: usize, line: &dyn Fn(usize, usize) -> String| {
        (1..count).map(|index| line(index, index - 1) + "\n").collect::<String>()
    };
    let aliases = |seed: &str| {
        format!(
            "a0: &a0 [{seed}]\n{}",
            lines(12, &|n, m| format!("a{n}: &a{n} [{}]", vec![format!("*a{m}"); 9].join(",")))
        )
    };
    let doubling =
        |seed: &str| format!("trees:\n  t0: {seed}\n{}", lines(60, &|n, m| format!("  t{n}: {{seq: [t{m}, t{m}]}}")));
    let template = |body: &str| {
        format!(
            "trees:\n  t0: {{params: {{x: 1}}, root: {{if: $x > 0}}}}\n{}",
            lines(60, &|n, m| format!("  t{n}: {{params: {{x: 1}}, root: {{t{m}: {{x: {body}}}}}}}"))
        )
    };
    let wide = format!("trees:\n  big: {{seq: [{}]}}\n", vec!["face"; 40_000].join(","));
    vec![
        ("a long file", "# padding\n".repeat(60_000), "larger than the 512 KiB"),
        ("open brackets", "[".repeat(500_000), "nest more than 120 deep"),
        ("closed brackets", format!("a: {}{}", "[".repeat(200), "]".repeat(200)), "nest more than 120 deep"),
        ("brackets behind quoted ones", "[\"]\",".repeat(100_000), "nest more than 120 deep"),
        ("nested block lists", "- ".repeat(250_000), "nest more than 120 deep"),
        ("aliases of aliases", aliases("1,1,1") + &format!("pad: [{}]", "1,".repeat(100_000)), "aliases expand"),
        ("aliases of a long text", aliases(&"x".repeat(400_000)), "aliases expand"),
        (
            "aliases of a long number",
            aliases(&format!("0.{}", "1".repeat(400_000))).lines().take(5).collect::<Vec<_>>().join("\n"),
            "aliases expand",
        ),
        ("an alias of itself", "a: &a [*a]".into(), "nest more than 120 deep"),
        ("trees that double", doubling("face"), "expands to more than 50000 nodes"),
        ("trees that double a mistake", doubling("fce"), "expand to more than one load allows"),
        ("an expression that doubles", template("$x + $x"), "more than 2000 characters"),
        ("an argument that doubles", template("[$x, $x]"), "expected a value that can stand inside"),
        (
            "many calls of a large tree",
            wide.clone() + &lines(9000, &|n, _| format!("  t{n}: big")),
            "expand to more than one load allows",
        ),
        (
            "many characters with a large tree",
            wide + "characters:\n" + &lines(9000, &|n, _| format!("  c{n}: {{tree: big}}")),
            "expand to more than one load allows",
        ),
        (
            "a long chain of calls",
            format!("trees:\n  t0: face\n{}", lines(20_000, &|n, m| format!("  t{n}: t{m}"))),
            "more than 100 nodes or calls deep",
        ),
        (
            "vars that pile up",
            format!(
                "characters:\n  c0: {{}}\n{}",
                lines(10_000, &|n, m| format!("  c{n}: {{extends: c{m}, vars: {{v{n}: 0}}}}"))
            ),
            "expand to more than one load allows",
        ),
        (
            "a deep expression",
            format!("trees: {{t: {{if: {}true}}}}", "not ".repeat(400)),
            "nests more than 64 operators",
        ),
        ("a long sum", format!("trees: {{t: {{if: 0 < 1{}}}}}", "+1".repeat(400)), "nests more than 64 operators"),
        (
            "a flood of mistakes",
            format!("moves:\n{}", lines(15_000, &|n, _| format!("  move_{n}: {{next: mvoe_{n}}}"))),
            "more, from here on, are not shown",
        ),
        (
            "a long encounter",
            "characters: {c: }\nencounters: {e: {frames: 216001, fighters: {f: {character: c}}}}".into(),
            "the most is an hour",
        ),
        (
            "a heap of fighters",
            format!(
                "characters: {{c: }}\nencounters:\n e:\n  fighters:\n{}",
                lines(15_000, &|n, _| format!("   f{n}: {{character: c}}"))
            ),
            "on one square metre",
        ),
    ]
}
