//! Every YAML sample in the docs loads and passes its tests. The Rust samples run as doctests.

use riposte::load::Loader;

#[test]
fn the_reference_is_what_the_loader_describes() {
    let page = std::fs::read_to_string("docs/reference.md").unwrap();
    assert!(page == riposte::internal::reference(), "run `cargo run -- schema --markdown > docs/reference.md`");
}

/// A sample is a whole file, which may include those of `trees/`. One marked `yaml fails` is followed by its error.
#[test]
fn every_yaml_sample_loads_cleanly_and_passes_its_tests() {
    let pages = std::fs::read_dir("docs").unwrap().map(|file| file.unwrap().path()).chain(["README.md".into()]);
    let mut samples = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|it| it == "md")) {
        let text = std::fs::read_to_string(&page).unwrap();
        for block in text.split("```yaml").skip(1) {
            let (sample, after) = block.split_once('\n').unwrap().1.split_once("```").unwrap();
            let read = |path: &str| if path == "sample.yaml" { Ok(sample.into()) } else { std::fs::read(path) };
            match Loader::from_fn(read).project("sample.yaml") {
                Err(error) if block.starts_with(" fails") => {
                    assert!(after.contains(&error.diagnostics[0].message), "{page:?}: {error}")
                }
                result => {
                    let project = result.unwrap_or_else(|error| panic!("{page:?}: {error}"));
                    assert_eq!(project.warnings, [], "{page:?}");
                    for test in project.tests.iter().filter(|test| test.line.file == "sample.yaml") {
                        test.run(&project.content).unwrap_or_else(|failure| panic!("{page:?}: {failure}"));
                    }
                }
            }
            samples += 1;
        }
    }
    assert!(samples > 5);
}
