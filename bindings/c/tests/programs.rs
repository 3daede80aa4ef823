//! C and C++ programs, built against the header and the libraries, and run under valgrind.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

const HEADER: &str = "include/riposte.h";
const GOBLIN: &str = "../../trees/elite_goblin.yaml";

fn run(command: &mut Command) -> String {
    let output =
        command.output().unwrap_or_else(|error| panic!("these tests need {:?}: {error}", command.get_program()));
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Where Cargo has put the libraries.
fn libraries() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().into()
}

/// Builds a program, and answers what it prints.
fn program(source: &Path, is_static: bool) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (built, is_c) = (folder.path().join("program"), source.extension().unwrap() == "c");
    let mut compiler = Command::new(if is_c { "cc" } else { "c++" });
    compiler.args([
        if is_c { "-std=c99" } else { "-std=c++11" },
        "-Wall",
        "-Wextra",
        "-pedantic",
        "-Werror",
        "-g",
        "-Iinclude",
    ]);
    compiler.arg(source).arg("-o").arg(&built).arg(libraries().join(if is_static {
        "libriposte_c.a"
    } else {
        "libriposte_c.so"
    }));
    run(compiler.args(["-lm", "-lpthread", "-ldl", "-Wl,--gc-sections"]));
    let checks = ["--quiet", "--error-exitcode=1", "--leak-check=full"];
    run(Command::new("valgrind").args(checks).arg(built).arg(GOBLIN))
}

#[test]
fn the_header_is_what_the_source_generates() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let mut generated = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate().unwrap().write(&mut generated);
    if std::env::var_os("RIPOSTE_WRITE_HEADER").is_some() {
        std::fs::write(HEADER, &generated).unwrap();
    }
    assert!(std::fs::read(HEADER).unwrap() == generated, "the header is stale; its first line says how to write it");
}

#[test]
fn the_goblin_fight_has_the_checksum_of_riposte_run_with_either_library() {
    let timeline = run(Command::new(env!("CARGO")).args(["run", "--quiet", "-p", "riposte-bt", "--", "run", GOBLIN]));
    let checksum = &timeline.split_once("Checksum ").unwrap().1[..16];
    for is_static in [true, false] {
        let printed = program("examples/goblin.c".as_ref(), is_static);
        assert!(
            printed.contains(" 54 the goblin blocks slash_3\n 59 the goblin counters with backswing\n"),
            "{printed}"
        );
        assert!(printed.ends_with(&format!("checksum {checksum}\n")), "{printed}");
    }
}

#[test]
fn every_call_does_its_job_and_refuses_what_it_cannot_take() {
    assert_eq!(program("tests/calls.c".as_ref(), false), "");
}

/// Writes a C++ program that calls every function of the header with 0 for each argument.
#[test]
fn from_cpp_every_call_answers_null_to_null_pointers() {
    let header = std::fs::read_to_string(HEADER).unwrap();
    let code: String = header.lines().filter(|line| !line.trim_start().starts_with(['/', '#'])).collect();
    let mut source = String::from("#include <cstdio>\n#include \"riposte.h\"\nint main() {\n");
    for (start, rest) in code.split(';').filter_map(|declaration| declaration.split_once('(')) {
        let (kind, name) = start.rsplit_once(' ').unwrap();
        let call = format!("{name}({})", vec!["0"; rest.split(',').count()].join(", "));
        if kind.ends_with("RiposteStatus") {
            writeln!(source, "std::printf(\"{name} %d\\n\", {call} == RIPOSTE_STATUS_NULL);").unwrap();
        } else if name.ends_with("_free") {
            writeln!(source, "{call};").unwrap();
        }
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("nulls.cpp"), source + "}\n").unwrap();
    let printed = program(&folder.path().join("nulls.cpp"), false);
    assert_eq!(printed.matches(" 1\n").count(), code.matches("RiposteStatus riposte_").count(), "{printed}");
    assert!(printed.contains("riposte_world_step 1"));
}
