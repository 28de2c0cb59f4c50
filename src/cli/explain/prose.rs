//! Steps as a text to read.

use super::board;
use crate::cli::shared::console::{Palette, STRONG};
use crate::format::{Blank, PuzzleFormat, PuzzleWriter};
use crate::logic::{SolvePath, Step};
use crate::ops::explain::{Explained, Extent};
use crate::record::{Board, Record};
use crate::run::ChunkOutput;
use crate::text::words::counted;
use crate::variant;
use clap::builder::styling::Style;

const ASIDE: Style = Style::new().dimmed();

pub struct Prose {
    pub palette: Palette,
    pub blank: Blank,
    pub draws_boards: bool,
    pub path: SolvePath,
    pub extent: Extent,
}

impl Prose {
    pub fn write(&self, record: Record, explained: &Explained, out: &mut ChunkOutput) {
        let (status, known, has_steps) = match explained {
            Explained::Step { number, step, before } => {
                if self.is_first(*number) {
                    self.write_heading(record, None, out);
                }
                if self.draws_boards {
                    board::draw(&mut out.main, &before.1, step, self.palette);
                }
                return self.write_step(*number, step, out);
            }
            Explained::VariantStep { number, step } => return self.write_variant_step(record, *number, step, out),
            Explained::End { status, difficulty, has_steps } => (status, difficulty, *has_steps),
        };
        let Some(known) = known else { return self.write_heading(record, Some(status.name()), out) };
        let (is_full, grade) = (known.steps == 0 && known.is_solved(), known.grade.name().unwrap_or("no grade"));
        if !has_steps {
            self.write_heading(record, None, out);
        }
        let steps = counted(known.steps as u64, "step");
        match known.ratings {
            Some(rated) if rated.capped => out.line(format_args!("The next step rates above {}.", rated.er)),
            _ if is_full => out.line("The grid is already full."),
            _ if self.extent != Extent::Whole => {
                if let (Extent::At(techniques), false) = (self.extent, has_steps) {
                    out.line(format_args!("There is no {} on {}.", techniques.name(), self.path.in_words()));
                }
            }
            // The ratings of a player's steps are not the puzzle's.
            Some(_) if self.path == SolvePath::Player => match known.playtime {
                Some(it) => {
                    out.line(format_args!("Solved in {steps}: about {} minutes, level {}.", it.minutes, it.level))
                }
                None => out.line(format_args!("Solved in {steps}.")),
            },
            Some(rated) => out.line(format_args!("Solved in {steps}: {rated}, {grade}.")),
            None if known.is_solved() => out.line(format_args!("Solved in {steps}: {grade}.")),
            None => out.line(format_args!("Stopped after {steps}: {grade}.")),
        }
    }

    fn is_first(&self, number: usize) -> bool {
        number == 1 || matches!(self.extent, Extent::At(_))
    }

    fn write_variant_step(&self, record: Record, number: usize, step: &variant::Step, out: &mut ChunkOutput) {
        if self.is_first(number) {
            self.write_heading(record, None, out);
        }
        if let Some((board, _)) = step.before.as_ref().filter(|_| self.draws_boards) {
            PuzzleWriter::new(PuzzleFormat::Grid, Some(self.blank)).show(&mut out.main, Board::Variant(board));
        }
        let label =
            step.technique.map(|technique| format!(" {}", self.palette.paint(ASIDE, format_args!("[{technique}]"))));
        out.line(format_args!("{number:>3}. {step}.{}", label.unwrap_or_default()));
    }

    /// It shows the puzzle, or else the status of a record that has no steps to show.
    fn write_heading(&self, record: Record, status: Option<&str>, out: &mut ChunkOutput) {
        if record.index() > 1 {
            out.line("");
        }
        let heading = format!("Puzzle {}:", record.index());
        out.main.extend_from_slice(format!("{} ", self.palette.paint(STRONG, heading)).as_bytes());
        if let Some(board) = record.board().filter(|_| status.is_none()) {
            self.blank.write_puzzle(&mut out.main, board);
        }
        out.line(status.unwrap_or_default());
    }

    fn write_step(&self, number: usize, step: &Step, out: &mut ChunkOutput) {
        let label = format!("[{} {}]", step.technique, step.rating);
        out.line(format_args!("{number:>3}. {step}. {}", self.palette.paint(ASIDE, label)));
        for chain in &step.chains {
            for (index, link) in chain.iter().enumerate() {
                let indent = if index == 0 { 7 } else { 9 };
                let (label, sources) = (index + 1, self.palette.paint(ASIDE, link.sources(index)));
                out.line(format_args!("{label:>indent$}) {link}{sources}"));
            }
        }
    }
}
