//! `ninefold explain`.

mod board;
mod prose;

use super::shared::{BatchArgs, Console, Exit, Format, GradesArgs, Task, choice, named};
use crate::logic::{Rating, SolvePath, TechniqueSet};
use crate::ops::explain::{Explain, Explained, Extent, WithBoard};
use crate::picture::Diagram;
use crate::record::{Record, Row};
use crate::run::{ChunkOutput, Error, Result};
use crate::text::words::grouped;
use crate::text::{Choice, Named};
use prose::Prose;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const EXAMPLES: &str = "The board may be a fresh puzzle, a half-solved one, or pencilmarks. With -f grid, * marks a \
cell of the pattern, -5 a candidate to remove, and =5 the digit to place.

Examples:
  ninefold explain -p 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  ninefold explain --next -f grid stuck.txt
  ninefold explain --at skyscraper lessons.txt -o 'img/{index}.svg'
  ninefold explain --path player puzzles.txt -o steps.jsonl";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else text]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<Format<Text>>())]
    format: Option<Format<Text>>,
    /// Only the steps up to the next placed digit: a hint
    #[arg(long)]
    next: bool,
    /// Only the first step of this technique, with the board before it; -o 'img/{index}.svg' draws it
    #[arg(long, value_name = "NAME", conflicts_with = "next")]
    at: Option<TechniqueSet>,
    /// The steps that a player would take, or those of the rating [default: rated, but player with --next]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = choice(&SolvePath::ALL, SolvePath::name))]
    path: Option<SolvePath>,
    /// Stop before a step that rates above this
    #[arg(long, value_name = "X")]
    max_rating: Option<Rating>,
    #[command(flatten)]
    grades: GradesArgs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Text {
    #[default]
    Words,
    Grid,
}

impl Named for Text {
    fn choices() -> Vec<Choice<Self>> {
        vec![Choice::new(Self::Words, "text", "").aliases(&["line"]), Choice::new(Self::Grid, "grid", "")]
    }
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let extent = args.at.map_or(if args.next { Extent::Next } else { Extent::Whole }, Extent::At);
    let mut task = match extent {
        Extent::At(_) => Task::open_for_boards(&args.batch, console, args.format)?,
        _ => Task::open(&args.batch, console)?,
    };
    let rate = args.grades.rate(&args.batch, args.max_rating.unwrap_or(Rating::MAX))?;
    let explain = Explain::new(rate, args.path, extent).map_err(Error::new)?;
    let lacking = AtomicU64::new(0);
    let render = renderer(&mut task, args, &explain)?;
    task.render(&explain, |record, explained, out| {
        if let Explained::End { difficulty: Some(_), has_steps: false, .. } = explained {
            lacking.fetch_add(1, Relaxed);
        }
        render(record, explained, out)
    })?;
    match (args.at, lacking.into_inner()) {
        (Some(techniques), lacking @ 1..) => {
            task.finish(&format!("{} with no {}", grouped(lacking), techniques.name()))
        }
        _ => task.finish(""),
    }
}

type Renderer = Box<dyn Fn(Record, &Explained, &mut ChunkOutput) -> Result<()> + Sync>;

/// Plans the output, and gives what writes to it.
fn renderer(task: &mut Task, args: &Args, explain: &Explain) -> Result<Renderer> {
    if let Some(pictures) = task.outputs.main.pictures() {
        return Ok(Box::new(move |record, explained, out| {
            match explained {
                Explained::Step { step, before, .. } => {
                    pictures.draw(&mut out.main, record.index(), &Diagram::of_step(&before.0, &before.1, step));
                }
                Explained::VariantStep { .. } => return Err(Error::at(record, "only steps of classic 9x9 are drawn")),
                Explained::End { .. } => {}
            }
            Ok(())
        }));
    }
    let has_boards = args.at.is_some();
    Ok(match args.batch.run.format(args.format) {
        Format::Rows(format) => {
            let rows = if has_boards { task.table::<WithBoard>(format) } else { task.table::<Explained>(format) }?;
            Box::new(move |record, explained, out| {
                let written = match explained.has_row() {
                    true if has_boards => rows.write_about(&mut out.main, record, WithBoard(explained).values()),
                    true => rows.write_about(&mut out.main, record, explained.values()),
                    false => Ok(()),
                };
                written.map_err(|why| Error::at(record, why))
            })
        }
        Format::Own(text) => {
            let (palette, blank) = (task.palette(), args.batch.run.blank.unwrap_or_default());
            let draws_boards = has_boards || text == Text::Grid;
            let prose = Prose { palette, blank, draws_boards, path: explain.path, extent: explain.extent };
            Box::new(move |record, explained, out| {
                prose.write(record, explained, out);
                Ok(())
            })
        }
    })
}
