//! `ninefold canonical`.

use super::shared::{BatchArgs, Console, Exit, Format, Line, Task, named};
use crate::format::Blank;
use crate::ops::canonical::{Canonical, Form};
use crate::record::{Board, Value};
use crate::run::{Error, Result};

const EXAMPLES: &str = "The minlex form is the smallest 81 characters, empty cells lowest, that a board can be turned \
into by renaming its digits, transposing it, and reordering its bands, stacks, rows and columns. Two boards are the \
same puzzle exactly when their forms are equal. Pencilmarks get the smallest 729 characters. Other sizes and rules \
have forms too, under the changes that keep their rules.

Examples:
  ninefold canonical puzzles.txt
  ninefold canonical --keep-columns -o keyed.csv train.csv";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("max_nodes", |arg| arg.hide(true)))]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else line]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<Format<Line>>())]
    format: Option<Format<Line>>,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let (mut task, blank) = (Task::open(&args.batch, console)?, args.batch.run.blank.unwrap_or_default());
    match args.batch.run.format(args.format).rows() {
        Some(format) => {
            let rows = task.table_of_records::<Form>(format)?;
            task.render(&Canonical, |record, Form(form), out| {
                let key = form.as_ref().map_or(Value::Null, |form| key(form.view(), blank));
                rows.write_about(&mut out.main, record, [key]).map_err(|refusal| Error::at(record, refusal))
            })?
        }
        None => {
            task.drops_rules = true;
            task.render(&Canonical, |_, Form(form), out| {
                match form {
                    Ok(form) => blank.write_line(&mut out.main, form),
                    Err(status) => out.line(status.name()),
                }
                Ok(())
            })?
        }
    }
    task.finish("")
}

/// A form is turned with its regions and constraints, so the row's own are not the form's, and the key has to hold them.
fn key(form: Board, blank: Blank) -> Value {
    let Board::Variant(_) = form else { return form.into() };
    let mut text = Vec::new();
    blank.write_puzzle(&mut text, form);
    Value::of_bytes(text.into())
}
