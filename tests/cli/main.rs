//! End-to-end tests: the real binary, real compilers, real processes.

mod imports;
mod snapshot;
mod support;

mod architecture;
mod authoring;
mod bad_input;
mod bench;
mod building;
mod bundle;
mod cache;
mod cases;
mod checkers;
mod ci_reports;
mod compare;
mod comparing;
mod exec;
mod expectations;
mod interactive;
mod kattis;
mod languages;
mod limits;
mod manual;
mod queens;
mod regressions;
mod released;
mod running;
mod sandbox;
mod shards;
mod stress;
mod terminal;
mod tuning;
mod watch;
