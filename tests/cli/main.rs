//! Tests that run the `ninefold` command, with a module for each subcommand. They share one binary to save linking.

mod check;
mod count;
mod docs;
mod faults;
mod filter;
mod help;
mod rate;
mod same_bytes;
mod solve;
mod support;
