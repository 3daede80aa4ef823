//! The exact messages for the mistakes in `mistakes.txt`. Review changes with `cargo insta review`.

use crate::Desk;

const BASE: &str = "
moves:
  poke_dash: {windup: 8, active: 6, recovery: 20, reach: 1.6, damage: 25}
  arrow: {kind: projectile, active: 1, speed: 20, reach: 20}
characters:
  orc: {attack: poke_dash, hurtboxes: {shield: {}}, counter: {move: poke_dash}, vars: {rage: 0}}
encounters:
  spar: {fighters: {orc: {character: orc}}}
";

#[test]
fn each_mistake_gets_its_message() {
    let (desk, mut transcript) = (Desk::new(), String::new());
    desk.write("base.yaml", BASE);
    for case in include_str!("mistakes.txt").split("== ").skip(1) {
        let (title, text) = case.split_once('\n').unwrap();
        desk.write(
            "case.yaml",
            if text.starts_with("include") { text.into() } else { format!("include: base.yaml\n{text}") },
        );
        let ran = desk.run("check case.yaml");
        assert_eq!(ran.status, i32::from(!title.starts_with("a warning")), "{title}: {ran:?}");
        transcript += &format!("==== {title}\n{}", ran.err);
    }
    desk.write("case.yaml", b"moves: {\xe9p\xe9e: {}}");
    transcript += &format!("==== saved as Latin-1\n{}", desk.run("check case.yaml").err);
    desk.write(
        "case.yaml",
        format!(
            "{{\"moves\": {{{}\"z\": {{\"reach\": -1}}}}}}",
            (0..30).map(|n| format!("\"m{n}\": {{}}, ")).collect::<String>()
        ),
    );
    transcript += &format!("==== at the end of a long line\n{}", desk.run("check case.yaml").err);
    insta::assert_snapshot!(transcript);
}
