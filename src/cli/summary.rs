//! `ninefold summary`.

use super::shared::{BatchArgs, CeilingArgs, Console, Exit, Format, GradesArgs, Page, Task, named};
use crate::format::Document;
use crate::ops::rate::Rate;
use crate::ops::summary;
use crate::record::Status;
use crate::report::Census;
use crate::run::Result;
use std::path::PathBuf;

const EXAMPLES: &str = "Counts by status, clues, difficulty, ER, hardest technique, symmetry, minutes and level. \
It takes as long as `rate -f csv` does, and --max-rating bounds that.

Examples:
  ninefold summary bank.csv
  ninefold summary --max-rating 9 --html summary.html -o counts.csv datasets/";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("blank", |arg| arg.hide(true)), mut_arg("keep_columns", |arg| arg.hide(true)))]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else text]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<Format<Page>>())]
    format: Option<Format<Page>>,
    /// Also write a self-contained page of plots
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,
    #[command(flatten)]
    grades: GradesArgs,
    #[command(flatten)]
    ceiling: CeilingArgs,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let rate = Rate { is_timed: true, ..args.grades.rate(&args.batch, args.ceiling.ceiling())? };
    let mut task = Task::open_report(&args.batch, console, &[])?;
    if let Some(path) = &args.html {
        task.side_output(path, Document::default())?;
    }
    // A board's verdict is something to count here, and no fault.
    task.job.allowed.extend([Status::Multiple, Status::Unsolvable, Status::Conflict]);
    let format = args.batch.run.format(args.format);
    let table = task.report_table(format.rows(), Census::COLUMNS)?;
    let mut census = Census::default();
    task.in_order(&rate, |batch, _| {
        batch.drain().for_each(|(record, rated)| summary::add(&mut census, record, rated));
        Ok(())
    })?;
    match (&table, format) {
        (Some(table), _) => task.write_table(table, census.rows())?,
        (None, Format::Own(Page::Html)) => task.append(census.to_html().as_bytes(), [])?,
        (None, _) => task.append(census.to_text(task.palette().is_on()).as_bytes(), [])?,
    }
    task.append([], args.html.as_ref().map(|_| census.to_html()).unwrap_or_default().as_bytes())?;
    task.finish("")
}
