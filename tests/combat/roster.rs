//! The shipped files.

use riposte::Project;
use riposte::load::Loader;
use riposte::sim::Fight;

use crate::duel::tell;

#[test]
fn every_shipped_file_loads_without_a_warning_and_passes_its_tests() {
    let mut passed = 0;
    for file in std::fs::read_dir("trees").unwrap() {
        let project = Project::load(file.unwrap().path()).unwrap();
        assert_eq!(project.warnings, []);
        for test in &project.tests {
            test.run(&project.content).unwrap_or_else(|failure| panic!("{}: {failure}", test.name));
            passed += 1;
        }
    }
    assert!(passed > 30);
}

#[test]
fn the_worked_example_passes_its_own_test() {
    let project = Project::load("tests/fixtures/worked_example.yaml").unwrap();
    assert_eq!((project.tests.len(), project.tests[0].run(&project.content)), (1, Ok(())));
}

#[test]
fn changing_hits_in_the_yaml_changes_the_fight() {
    let edited = |path: &str| Ok(std::fs::read_to_string(path)?.replace("hits: 3", "hits: 5").into_bytes());
    let project = Loader::from_fn(edited).project("trees/elite_goblin.yaml").unwrap();
    let records = Fight::new(&project.content, &project.encounters[0], 0).unwrap().play();
    assert!(
        tell(&records, "blocked countered / combo")
            .ends_with("87 goblin blocked 4, 109 goblin blocked 5, 114 goblin countered")
    );
}
