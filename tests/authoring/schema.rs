//! The JSON Schema, held to a real validator.

fn errors(text: &str) -> Vec<String> {
    let mut yaml: serde_yaml::Value = serde_yaml::from_str(text).unwrap();
    yaml.apply_merge().unwrap();
    let validator = jsonschema::draft7::new(&riposte::load::schema()).unwrap();
    validator.iter_errors(&serde_json::to_value(yaml).unwrap()).map(|error| error.instance_path().to_string()).collect()
}

#[test]
fn every_shipped_file_is_valid() {
    assert!(jsonschema::draft7::meta::is_valid(&riposte::load::schema()));
    let shipped = std::fs::read_dir("trees").unwrap().map(|file| file.unwrap().path());
    for path in shipped.chain(["tests/fixtures/worked_example.yaml".into(), "src/bin/riposte/starter.yaml".into()]) {
        assert_eq!(errors(&std::fs::read_to_string(&path).unwrap()), [""; 0], "{path:?}");
    }
}

#[test]
fn calls_and_arguments_pass_and_mistakes_do_not() {
    assert_eq!(
        errors(
            "trees: {t: {params: {n: 1}, root: {seq: [mine: {a: 1}, wait: $n, $then, block: {with: $h, count_hits: $c}]}}}"
        ),
        [""; 0]
    );
    for mistake in [
        "moves: {a: {startup: 3}}",
        "moves: {a: {windup: 0.15}}",
        "trees: {t: {seq: [strafe: up]}}",
        "trees: {t: {wait: 1, face: }}",
        "charcters: {}",
    ] {
        assert_eq!(errors(mistake).len(), 1, "{mistake}");
    }
}

#[test]
fn what_loads_is_valid_however_its_values_are_spelt() {
    let text = r#"
moves: {a: {damage: "5", reach: "+1.5e0", windup: "12", active: 2 frames, recovery: .5s, feint: Yes, unblockable: "TRUE", substate: "3"}}
characters: {c: {prop: OFF, vars: {v: "1", w: On}, tree: {seq: [wait: "3", approach: "2"]}}}"#;
    riposte::Project::from_text(text).unwrap();
    assert_eq!(errors(text), [""; 0]);
}
