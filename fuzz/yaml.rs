//! Any bytes are refused with a message, or they load and their encounters can be played.
#![no_main]

use riposte::load::Loader;
use riposte::sim::Fight;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let read = |path: &str| match path {
        "input.yaml" => Ok(input.to_vec()),
        "knight.yaml" => Ok(include_bytes!("../trees/knight.yaml").to_vec()),
        _ => Ok(Vec::new()),
    };
    match Loader::from_fn(read).project("input.yaml") {
        Ok(project) => {
            for encounter in &project.encounters {
                let mut fight = Fight::new(&project.content, encounter, 0).unwrap();
                (0..60).for_each(|_| _ = fight.step());
            }
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
