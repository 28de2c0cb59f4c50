//! `ninefold generate`.

mod against;
mod plan;
mod shard;
mod watch;

use super::shared::console::throughput;
use super::shared::engine::level_parser;
use super::shared::{
    Console, CriteriaArgs, Exit, Outputs, Pictures, RulesArgs, RunArgs, SeedArgs, is_same_file, named,
};
use crate::format::{PuzzleFormat, ReadOptions};
use crate::generate::Pattern;
use crate::logic::Rating;
use crate::ops::Difficulty;
use crate::ops::dedupe::Seen;
use crate::ops::demands::seconds;
use crate::ops::generate::{Bank, Effort, Made};
use crate::record::Statuses;
use crate::run::{ChunkOutput, Error, Job, Result};
use crate::solve::VectorLevel;
use crate::text::Named;
use plan::Plan;
use shard::Shard;
use std::fs::File;
use std::io::Read;
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use watch::Watch;

const EXAMPLES: &str = "Unless --clues or --minimal says otherwise, easy puzzles have 36 to 45 clues, medium ones 28 \
to 35, and the rest lose clues until none can go. With --technique and no other limit on difficulty, puzzles need that \
technique and nothing harder. Tables also give each puzzle's solution, ratings, minutes and level.

Examples:
  ninefold generate -f grid
  ninefold generate -n 500 --level 2,4,6,8 --seed 7 -o levels.csv
  ninefold generate -n 1000 --difficulty easy,medium,hard --symmetry rotate180 --seed 7 -o bank.csv
  ninefold generate -n 10 --pattern heart.txt -o 'img/{index}.png'
  ninefold generate -n 50 --size 6 --difficulty easy
  ninefold generate -n 100 --variant killer --difficulty medium -o killers.csv
  ninefold generate -n 20 --technique swordfish --time-limit 60";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("variant", RulesArgs::with_themes))]
pub struct Args {
    /// How many puzzles to make; with several grades or levels, how many of each
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    seed: SeedArgs,
    /// Pass over the first N puzzles of the seed's bank, to extend one that has so many
    #[arg(long, value_name = "N", default_value_t = 0, requires = "seed")]
    start: u64,
    /// Make no puzzle that is equivalent to one in FILE; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    /// The column of the --against tables that holds the puzzles [default: detected]
    #[arg(long, value_name = "NAME", requires = "against")]
    against_column: Option<String>,
    /// Make only the K-th of N consecutive slices, from 1; end to end they are the whole run
    #[arg(long, value_name = "K/N", requires = "seed")]
    shard: Option<Shard>,
    /// Stop after this long, keep the puzzles made so far, and exit with 1
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    run: RunArgs,
    /// The output's format [default: by -o's extension, else line]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<PuzzleFormat>())]
    format: Option<PuzzleFormat>,
    /// Write what each puzzle costs to solve, as CSV; with -, in place of the puzzles
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    stats: Option<PathBuf>,
    /// The vector instructions to use; they do not change the puzzles
    #[arg(long, value_name = "LEVEL", default_value = "auto", value_parser = level_parser())]
    simd: VectorLevel,
    #[command(flatten)]
    criteria: CriteriaArgs,
    /// Make no puzzle that rates above X, which bounds the work of rating them
    #[arg(long, value_name = "X")]
    max_rating: Option<Rating>,
    /// Put the clues on exactly the marked cells: 81 characters or nine rows, with . or 0 for an empty cell
    #[arg(long, value_name = "TEXT|FILE", allow_hyphen_values = true)]
    pattern: Option<String>,
    #[command(flatten)]
    rules: RulesArgs,
}

/// The pattern in a text, or else in the file that it names.
fn pattern(text: &str, args: &Args) -> Result<Pattern> {
    const MAX_BYTES: u64 = 64 << 10;
    if [&args.run.output, &args.stats].into_iter().flatten().any(|output| is_same_file(output, text.as_ref())) {
        return Err(Error::new("the output cannot replace the --pattern file"));
    }
    let mut bytes = Vec::new();
    let pattern = match File::open(text).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
        Ok(_) => encoding_rs::UTF_8.decode(&bytes).0.parse(),
        Err(_) => {
            text.parse().map_err(|cause| format!("no file of that name can be read, and as a pattern it has {cause}"))
        }
    };
    pattern.map_err(|cause| Error::new(format_args!("--pattern: {cause}")))
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let (ceiling, notation) = (args.max_rating.unwrap_or(Rating::MAX), args.rules.notation()?);
    let (criteria, format) =
        (args.criteria.criteria(&args.rules, ceiling)?.up_to(ceiling), args.run.format(args.format));
    args.rules.only_classic(args.stats.is_some(), "--stats")?;
    args.rules.only_classic(args.pattern.is_some(), "--pattern")?;
    let pattern = args.pattern.as_deref().map(|text| pattern(text, args)).transpose()?;
    let bank = |seed| Bank::new(&criteria, notation, args.rules.theme(), pattern, seed).map_err(Error::new);
    // A request is refused before a seed is drawn and told.
    let places = args.places(&bank(0)?, format)?;
    let continues = args.shard.is_some_and(|shard| !shard.is_first());
    let Plan { mut outputs, render, is_table } =
        Plan::new(&args.run, &args.rules, args.format, args.stats.as_deref(), continues, console)?;
    let against = (!args.against.is_empty()).then(|| args.read_against(&mut outputs)).transpose()?;
    let has_bad_records = outputs.tally.rejected > 0;
    let bank = bank(args.seed.get(console)?)?.against(against);
    if let Some(caveat) = bank.caveat(&places) {
        console.insist(format_args!("note: {caveat}"));
    }

    let (wanted, start) = (places.end - places.start, Instant::now());
    let (progress, mut made) = (console.progress(Some(wanted)), 0);
    outputs.progress = progress.clone();
    let watch = Watch::start(&criteria, args.pattern.is_some(), console, progress.clone());
    let prepare = |puzzles: &mut dyn Iterator<Item = Made>| {
        let mut out = ChunkOutput::new(Statuses::PROPER);
        let count = puzzles.map(|made| render(&made, &mut out)).count() as u64;
        let bytes = out.main.size() + out.side.size();
        ((count, out), bytes)
    };
    let mut deliver = |(count, out): (u64, ChunkOutput)| {
        if count == 0 {
            return ControlFlow::Continue(());
        }
        made += count;
        progress.set(made, made);
        let written = watch.excuse(|| outputs.write_both(&out.main, &out.side));
        written.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    };
    let (threads, columns) = (args.run.threads(), args.run.columns.as_deref());
    let ratings = is_table && Difficulty::shows_rating(columns);
    let playtimes = is_table && Difficulty::shows_playtime(columns);
    let effort =
        Effort { threads, level: args.simd, time_limit: args.time_limit, ratings, playtimes, ..Effort::default() };
    let failure = bank.make(places, &effort, &prepare, &mut deliver);
    progress.clear();
    // A shard that has no place in the bank is whole when it is empty.
    let made_nothing = made == 0 && (wanted > 0 || args.count == 0);
    if !failure.map_or_else(|| outputs.commit(made_nothing), Err)? {
        return Ok(Exit::Success);
    }

    if let Some(repeats) = bank.repeats() {
        console.insist(format_args!("note: {repeats}"));
    }
    console.say(throughput(made, start.elapsed()));
    if let Some(shortage) = effort.shortage(made, wanted, start.elapsed()) {
        console.insist(shortage);
        return Ok(Exit::Rejected);
    }
    Ok(if has_bad_records { Exit::Rejected } else { Exit::Success })
}

impl Args {
    fn read_against(&self, outputs: &mut Outputs) -> Result<Seen> {
        let (column, notation) = (self.against_column.clone(), self.rules.notation()?.unwrap_or_default());
        let options = ReadOptions { column, notation, ..ReadOptions::default() };
        let job = Job { threads: self.run.threads(), ..Job::default() };
        against::read(&self.against, options, [self.run.output.as_deref(), self.stats.as_deref()], &job, outputs)
    }

    /// The places in the bank that this run fills.
    fn places(&self, bank: &Bank, format: PuzzleFormat) -> Result<Range<u64>> {
        let all = bank.places(self.start, self.count).map_err(Error::new)?;
        match self.shard {
            Some(_) if !format.concatenates() && self.run.output.as_deref().and_then(Pictures::named_by).is_none() => {
                Err(Error::new(format_args!(
                    "shards of {} cannot be joined end to end; use line, csv or jsonl",
                    format.name_of()
                )))
            }
            Some(shard) => Ok(shard.of(all)),
            None => Ok(all),
        }
    }
}
