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
