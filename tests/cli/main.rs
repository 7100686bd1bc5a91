//! End-to-end tests: the real binary, real compilers, real processes.

mod support;

mod browser;
mod building;
mod ci;
mod commands;
mod generated;
mod judging;
mod kattis;
mod library;
mod problems;
mod reports;
mod repository;
mod running;
mod scores;
mod trust;
