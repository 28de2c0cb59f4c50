//! Tests that run the `ninefold` command, with a module for each subcommand. They share one binary to save linking.

mod count;
mod solve;
mod support;
