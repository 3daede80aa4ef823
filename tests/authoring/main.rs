//! The loader as a designer meets it: files as they are saved, limits, overrides, the schema and the docs.

mod docs;
mod fuzz;
mod imports;
mod limits;
mod overrides;
#[path = "../common/rounds.rs"]
mod rounds;
mod saved_files;
mod schema;
mod warnings;

use riposte::Project;
use riposte::scenario::Record;
use riposte::sim::Fight;

const EXAMPLE: &str = include_str!("../fixtures/worked_example.yaml");

fn first_fight(project: &Project) -> Vec<Record> {
    Fight::new(&project.content, &project.encounters[0], 0).unwrap().play()
}
