//! `ninefold check`.

mod github;
mod junit;
mod place;
mod report;
mod spool;

use super::shared::{BatchArgs, CeilingArgs, Console, CriteriaArgs, Exit, Format, Task, as_flag, named};
use crate::format::Piece;
use crate::ops::check::{Check, WholeSet};
use crate::ops::labels::{Label, Labels};
use crate::run::{Error, Result};
use crate::text::Named;
use crate::text::words::counted;
use place::Place;
use report::{Report, Text};

const EXAMPLES: &str =
    "Every input must hold a puzzle, every puzzle must have exactly one solution, and a solution stored \
beside a puzzle must be right. Each problem gets a line on standard output, and makes the exit code 1.

Examples:
  ninefold check puzzles/*.txt
  ninefold check -f github --distinct --expect 365 --difficulty hard daily.csv
  ninefold check --labels --require-solutions puzzles/
  ninefold check --solved answers.txt -o report.xml";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The report's format [default: by -o's extension, else text]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<Format<Text>>())]
    format: Option<Format<Text>>,
    /// The inputs hold exactly N records in all
    #[arg(long, value_name = "N")]
    expect: Option<u64>,
    /// Every grid is full
    #[arg(long)]
    solved: bool,
    /// No puzzle is another in disguise: relabelled, turned or shuffled
    #[arg(long)]
    distinct: bool,
    /// Every puzzle has a stored solution
    #[arg(long)]
    require_solutions: bool,
    /// Stored labels are true: difficulty, er, ep, ed, clues, technique, minutes, level, or a rating on the line
    #[arg(long)]
    labels: bool,
    /// As --labels, and also check this column as that label, as in grade=difficulty; may be repeated
    #[arg(long, value_name = "COLUMN=LABEL", value_parser = label)]
    label: Vec<(String, Label)>,
    #[command(flatten)]
    criteria: CriteriaArgs,
    #[command(flatten)]
    ceiling: CeilingArgs,
}

fn label(text: &str) -> Result<(String, Label), &'static str> {
    let named =
        text.rsplit_once('=').and_then(|(column, label)| Some((column.trim().to_owned(), Label::named(label.trim())?)));
    named.ok_or("expected a column, = and one of difficulty, er, ep, ed, clues, technique, minutes and level")
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let criteria = &args.criteria.for_records(&args.batch.rules, args.ceiling.ceiling())?;
    let labels = (args.labels || !args.label.is_empty()).then(|| Labels::new(&args.label, criteria.scale.clone()));
    let labels = labels.transpose().map_err(Error::new)?;
    let mut task = Task::open_report(&args.batch, console, &[])?;
    (task.inputs.options.wants_solutions, task.inputs.options.wants_fields) = (true, labels.is_some());
    task.names_empty_inputs = false;
    task.may_change = |_| true;
    let mut report = Report::new(&mut task, args.batch.run.format(args.format))?;
    let Args { solved, distinct, expect: expected, require_solutions: requires_solutions, .. } = *args;
    let (search, ceiling) = (args.batch.search(), args.ceiling.ceiling());
    let check =
        Check { search, criteria, ceiling, solved, distinct, requires_solutions, labels, expected, spelling: as_flag };
    let mut whole_set = WholeSet::default();
    task.in_order(&check, |batch, out| {
        whole_set.problems(batch).try_for_each(|(record, problem)| {
            out.tally.rejected += 1;
            report.write(Place::Record(record), &problem, &mut out.main)
        })
    })?;

    let (read, mut last) = (task.summary.clone(), Piece::default());
    let inputs = read
        .inputs
        .iter()
        .map(|input| (Place::Input(&input.name), check.input_problem(&input.name, input.records, &whole_set)));
    for (place, problem) in inputs.chain([(Place::Run, check.count_problem(read.records()))]) {
        let Some(problem) = problem else { continue };
        task.outputs.tally.rejected += 1;
        report.write(place, &problem, &mut last)?;
    }
    task.append(last, [])?;
    report.finish(&read, |piece| task.append(piece, []))?;
    let problems = task.outputs.tally.rejected;
    let problems = if problems == 0 { "no problems".into() } else { counted(problems, "problem") };
    let verified = counted(task.outputs.tally.passed, "stored solution");
    task.finish(&format!("{verified} verified; {problems}"))
}
