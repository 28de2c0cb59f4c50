//! The formats of `check`'s report.

use super::github;
use super::junit::Suite;
use super::place::Place;
use super::spool::Spool;
use crate::cli::shared::console::{BAD, Palette, STRONG};
use crate::cli::shared::{Format, Task};
use crate::format::{Piece, RowWriter};
use crate::ops::check::Problem;
use crate::record::{Row, Value};
use crate::run::{Error, Result, Summary};
use crate::text::{Choice, Named};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Text {
    #[default]
    Notes,
    Github,
    Junit,
}

impl Named for Text {
    fn choices() -> Vec<Choice<Self>> {
        let names = [(Self::Notes, "text"), (Self::Github, "github"), (Self::Junit, "junit")];
        names.map(|(value, name)| Choice::new(value, name, "")).into()
    }
}

pub enum Report {
    Notes(Palette),
    /// The problems of records wait for those of the whole set, because GitHub shows only the first ten.
    Github(Spool),
    Junit(Suite),
    Table(RowWriter),
}

impl Report {
    pub fn new(task: &mut Task, format: Format<Text>) -> Result<Self> {
        match format {
            Format::Own(Text::Notes) => Ok(Self::Notes(task.palette())),
            Format::Own(Text::Github) => Ok(Self::Github(Spool::new())),
            Format::Own(Text::Junit) => Ok(Self::Junit(Suite::new())),
            Format::Rows(format) => task.table::<Problem>(format).map(Self::Table),
        }
    }

    pub fn write(&mut self, place: Place, problem: &Problem, out: &mut Piece) -> Result<()> {
        let Problem { name, detail } = problem;
        match (self, place) {
            (Self::Notes(palette), _) => {
                let (place, name) = (palette.paint(STRONG, place.label()), palette.paint(BAD, name));
                out.extend(format!("{place}: {name}: {detail}\n").bytes());
            }
            (Self::Github(spool), Place::Record(_)) => spool.line(github::annotation(place, problem))?,
            (Self::Github(_), _) => out.extend((github::annotation(place, problem) + "\n").bytes()),
            (Self::Junit(suite), _) => suite.fail(place, problem)?,
            (Self::Table(rows), Place::Record(record)) => {
                rows.write_about(out, record, problem.values()).map_err(|refusal| Error::at(record, refusal))?;
            }
            (Self::Table(rows), _) => {
                let about = [Value::Null, place.source().into(), Value::Null, Value::Null];
                rows.write(out, about.into_iter().chain(problem.values()));
            }
        }
        Ok(())
    }

    /// Ends the report, giving what is left of it to `write`.
    pub fn finish(self, read: &Summary, mut write: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        match self {
            Self::Github(spool) => spool.drain(&mut write),
            Self::Junit(suite) => suite.finish(read, write),
            Self::Notes(_) | Self::Table(_) => Ok(()),
        }
    }
}
