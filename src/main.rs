//! cpjudge builds solutions, runs them on cases under limits, and reports verdicts.
//! docs/architecture.md is the map of these modules.

mod agree;
mod authoring;
mod bench;
mod build;
mod cli;
mod comparison;
mod exec;
mod files;
mod judge;
mod language;
mod model;
mod problem;
mod regress;
mod render;
mod saved;
mod stress;

fn main() -> std::process::ExitCode {
    exec::supervise_if_asked();
    cli::main()
}
