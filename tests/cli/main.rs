//! Tests that run the `ninefold` command, with a module for each subcommand. They share one binary to save linking.

mod book;
mod canonical;
mod check;
mod constraints;
mod convert;
mod count;
mod damage;
mod dedupe;
mod docs;
#[cfg(unix)]
mod exec;
mod explain;
mod faults;
mod fields;
mod filter;
mod generate;
mod grades;
mod help;
mod in_place;
mod labels;
mod morph;
mod nothing_lost;
mod output_files;
mod own_rules;
#[cfg(feature = "parquet")]
mod parquet;
mod pattern;
mod pictures;
mod profile;
mod rate;
mod repair;
mod same_bytes;
mod score;
#[cfg(feature = "web")]
mod serve;
mod signals;
mod solve;
mod summary;
mod support;
mod themes;
mod variants;
