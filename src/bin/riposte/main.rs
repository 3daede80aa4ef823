//! The `riposte` command. Each subcommand is a thin layer over the library.

mod check;
mod describe;
mod diagnostics;
mod exit;
mod files;
mod lsp;
mod narration;
mod new;
mod output;
mod overrides;
mod probe;
mod range;
mod run;
mod sim;
mod stand_in;
mod test;
mod timeline;
mod tune;
mod viewer;
mod watch;

use std::process::ExitCode;

use clap::Parser;

/// Behaviour trees for melee enemies: write counters in YAML, then run, test and tune them.
#[derive(Parser)]
#[command(
    name = "riposte",
    version,
    after_help = "Exit status: 0 for success, 1 for bad content or a failed test, 2 for a wrong call."
)]
enum Command {
    /// Write NAME.yaml: a small enemy that blocks and counters, with an encounter and a test
    New(new::New),
    /// Report every mistake in files or folders
    Check(check::Check),
    /// Play an encounter and print its timeline
    Run(run::Run),
    /// Fight an encounter yourself in the browser, while you edit its file
    Play(viewer::play::Play),
    /// Run the `tests:` of files or folders
    Test(test::Test),
    /// Play many seeds of an encounter, across values and bots, and report on them
    Sim(sim::Sim),
    /// Find the values at which each bot wins the share that you want
    Tune(tune::Tune),
    /// Search a fighter's inputs for an endless combo, a pattern that wins untouched, or a stall
    Probe(probe::Probe),
    /// Print each move's frame data
    Frames(describe::Frames),
    /// Write a tree as a Mermaid chart
    Graph(describe::Graph),
    /// Write a JSON Schema, so that editors complete and document keys and nodes
    Schema(describe::Schema),
    /// Serve an editor over the Language Server Protocol, on standard input and output
    Lsp(lsp::Lsp),
}

fn main() -> ExitCode {
    exit::finish(match Command::parse() {
        Command::New(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Run(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Test(command) => command.run(),
        Command::Sim(command) => command.run(),
        Command::Tune(command) => command.run(),
        Command::Probe(command) => command.run(),
        Command::Frames(command) => command.run(),
        Command::Graph(command) => command.run(),
        Command::Lsp(command) => command.run(),
        Command::Schema(command) => command.run(),
    })
}
