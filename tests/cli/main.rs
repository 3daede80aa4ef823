//! The `riposte` command, and the examples, run as programs.

mod commands;
#[path = "../common/editor.rs"]
mod editor;
mod examples;
mod growth;
mod lab;
mod lsp;
mod mistakes;
mod outputs;
mod styles;
mod trust;
mod tune;
mod viewer;

use std::process::Command;

/// A folder to work in.
struct Desk(tempfile::TempDir);

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    /// With a copy of the shipped files.
    fn new() -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        for file in std::fs::read_dir("trees").unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), desk.0.path().join(file.file_name())).unwrap();
        }
        desk
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from));
        self.write(name, self.read(name).replace(from, to));
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_riposte"));
        command.args(arguments.split(' ')).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    /// What it says on standard error, if it ends with that status.
    fn refused(&self, status: i32, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, status, "{arguments}: {ran:?}");
        ran.err
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    /// Its output, if it succeeds.
    fn ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, 0, "{ran:?}");
        ran.out
    }
}

fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
