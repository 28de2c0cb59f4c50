//! The `ninefold` command: a file for each subcommand, and what they share.

mod book;
mod canonical;
mod check;
mod completions;
mod convert;
mod count;
mod dedupe;
mod explain;
mod filter;
mod generate;
mod man;
mod minimize;
mod morph;
mod profile;
mod rate;
mod repair;
mod score;
#[cfg(feature = "web")]
mod serve;
mod shared;
mod solve;
mod summary;

use crate::run::Result;
use crate::solve::VectorLevel;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use shared::{Console, Exit};
use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::LazyLock;

const EXAMPLES: &str = "Examples:
  ninefold solve puzzles.txt
  ninefold generate -n 100 --difficulty hard -o bank.csv
  ninefold check --minimal puzzles/*.txt

Exit codes: 0 all is well, 1 some record was not acceptable, 2 the run could not be done, 130 interrupted.";

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} ({})", env!("CARGO_PKG_VERSION"), VectorLevel::default().name()));

/// The commands by job, in the order of `--help`.
const JOBS: [(&str, &[&str]); 5] = [
    ("Solve and measure", &["solve", "count", "rate", "explain", "profile", "score"]),
    ("Check and prepare datasets", &["check", "summary", "filter", "dedupe", "canonical", "morph", "convert"]),
    ("Make puzzles", &["generate", "repair", "minimize", "book"]),
    ("Play", &["serve"]),
    ("Set up", &["completions", "man"]),
];

/// clap has headings for options, but lists all commands under one.
fn help_template() -> String {
    let (commands, styles) = (Command::augment_subcommands(clap::Command::new("")), clap::builder::Styles::styled());
    let (heading, literal) = (styles.get_header(), styles.get_literal());
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n\n".to_owned();
    for (job, names) in JOBS {
        let line = |command: &clap::Command| {
            format!(
                "  {literal}{:<13}{literal:#}{}\n",
                command.get_name(),
                command.get_about().cloned().unwrap_or_default()
            )
        };
        let lines: String = names.iter().filter_map(|name| commands.find_subcommand(name)).map(line).collect();
        if !lines.is_empty() {
            template += &format!("{heading}{job}:{heading:#}\n{lines}\n");
        }
    }
    template + &format!("{heading}Options:{heading:#}\n{{options}}{{after-help}}")
}

/// Solve, rate, generate and check Sudoku puzzles in bulk
#[derive(Parser)]
#[command(name = "ninefold", version = VERSION.as_str(), after_help = EXAMPLES, max_term_width = 110)]
#[command(help_template = help_template())]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    console: Console,
}

// Only the chosen command's arguments are built, which keeps a small run quick.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve each puzzle, and prove that its solution is the only one
    Solve(solve::Args),
    /// Count each puzzle's solutions, or list them
    Count(count::Args),
    /// Check puzzles for CI, and report every problem
    Check(check::Args),
    /// Say what a dataset holds: statuses, clues, grades, ratings, techniques, symmetries
    Summary(summary::Args),
    /// Mark the answers of a solver or a model
    Score(score::Args),
    /// Compare engines: throughput, the spread of time and recursions, the slowest puzzles
    Profile(profile::Args),
    /// Rate each puzzle's difficulty on the Sudoku Explainer scale
    Rate(rate::Args),
    /// Solve as a person would, and tell each step in words
    Explain(explain::Args),
    /// Pass on the records that meet some criteria
    Filter(filter::Args),
    /// Make puzzles that have exactly one solution, of any grade
    Generate(generate::Args),
    /// Mend boards that have several solutions or none
    Repair(repair::Args),
    /// Take away every clue that a puzzle can spare
    Minimize(minimize::Args),
    /// Lay puzzles out for print, as a PDF with the solutions at the back
    Book(book::Args),
    /// Write each board's minlex form, which all its equivalents share
    Canonical(canonical::Args),
    /// Pass on the first of each class of equivalent puzzles
    Dedupe(dedupe::Args),
    /// Write random equivalents of each puzzle
    Morph(morph::Args),
    /// Run a web page to play, solve and watch the search
    #[cfg(feature = "web")]
    Serve(serve::Args),
    /// Write puzzles in another format, without solving them
    Convert(convert::Args),
    /// Write a shell's completion script
    Completions(completions::Args),
    /// Write the manual page
    Man(man::Args),
}

impl Command {
    fn run(self, console: Console) -> Result<Exit> {
        shared::prepare();
        match self {
            Self::Solve(args) => solve::run(&args, console),
            Self::Count(args) => count::run(&args, console),
            Self::Check(args) => check::run(&args, console),
            Self::Profile(args) => profile::run(&args, console),
            Self::Rate(args) => rate::run(&args, console),
            Self::Explain(args) => explain::run(&args, console),
            Self::Filter(args) => filter::run(&args, console),
            Self::Generate(args) => generate::run(&args, console),
            Self::Summary(args) => summary::run(&args, console),
            Self::Score(args) => score::run(&args, console),
            Self::Repair(args) => repair::run(&args, console),
            Self::Minimize(args) => minimize::run(&args, console),
            Self::Book(args) => book::run(&args, console),
            Self::Canonical(args) => canonical::run(&args, console),
            Self::Dedupe(args) => dedupe::run(&args, console),
            Self::Morph(args) => morph::run(&args, console),
            #[cfg(feature = "web")]
            Self::Serve(args) => serve::run(&args, console),
            Self::Convert(args) => convert::run(&args, console),
            Self::Completions(args) => completions::run(&args, Cli::command()),
            Self::Man(_) => man::run(Cli::command()),
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    ExitCode::from(run(std::env::args_os().collect()))
}

/// Runs the command that these arguments name, the first of which is the program's own name, and gives its exit code.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let mut definition = Cli::command();
    let given = definition.try_get_matches_from_mut(arguments).unwrap_or_else(|error| error.exit());
    let Cli { command, console } = Cli::from_arg_matches(&given).unwrap_or_else(|error| error.exit());
    let chosen = given.subcommand().and_then(|(name, given)| Some((definition.find_subcommand(name)?, given)));
    let checked = chosen.map_or(Ok(()), |(chosen, given)| shared::check_extensions(chosen, given));
    let outcome = checked.and_then(|()| command.run(console));
    // An input that ends in the middle of a record may have been cut off by the same Ctrl-C.
    shared::signals::heed();
    outcome.unwrap_or_else(|error| console.report(&error)) as u8
}
