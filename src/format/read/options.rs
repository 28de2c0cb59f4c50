//! What a caller says of an input.

use crate::record::{Kind, Value};
use crate::text::{Choice, Named};
use crate::variant::Notation;

/// The formats that `--from` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Detected from the content.
    Auto,
    /// A puzzle a line, with no title.
    Line,
    /// Nine rows to a puzzle.
    Grid,
    /// A table with commas, semicolons or tabs.
    Csv,
    /// JSON or JSON Lines.
    Json,
    /// Array literals in source code.
    Code,
    /// OpenSudoku's XML.
    Opensudoku,
    /// QQWing's lines or grids.
    Qqwing,
}

impl Named for InputFormat {
    fn choices() -> Vec<Choice<Self>> {
        vec![
            Choice::new(Self::Auto, "auto", "Detect it from the content").aliases(&["pencilmarks"]),
            Choice::new(Self::Line, "line", "A puzzle a line, with no title").aliases(&["lines", "sdm", "hodoku"]),
            Choice::new(Self::Grid, "grid", "Nine rows to a puzzle, among any prose")
                .aliases(&["compact", "sdk", "ss", "sdx"]),
            Choice::new(Self::Csv, "csv", "A table with commas, semicolons or tabs").aliases(&["tsv"]),
            Choice::new(Self::Json, "json", "JSON or JSON Lines").aliases(&["jsonl"]),
            Choice::new(Self::Code, "code", "Array literals in source code"),
            Choice::new(Self::Opensudoku, "opensudoku", "OpenSudoku's XML").aliases(&["xml"]),
            Choice::new(Self::Qqwing, "qqwing", "QQWing's lines or grids, less the solutions below them"),
        ]
    }
}

/// What the user said about an input, in place of detection. A column is a name, a path such as `metadata.puzzle`, or a
/// number from 1.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub from: Option<InputFormat>,
    /// The puzzle's column.
    pub column: Option<String>,
    pub solution_column: Option<String>,
    /// A column of someone's answers. It holds neither the puzzle nor its solution, whatever boards are in it.
    pub answer_column: Option<String>,
    /// Whether a puzzle may be held back for a solution that stands apart. The records are the same either way.
    pub wants_solutions: bool,
    /// Whether a format that keeps its columns apart has to decode the other ones.
    pub wants_fields: bool,
    /// The rules of the rows that do not state their own.
    pub notation: Notation,
    /// Whether a row that states another size, or another variant, is malformed. It is anyway unless they are the usual ones.
    pub fixes_size: bool,
    pub fixes_variant: bool,
    /// Whether each line, row or grid is someone's answer. Only its puzzle's rules can read it, so it is kept as text.
    pub are_answers: bool,
    /// Whether a large file may be mapped. If another program then cuts it short, the process gets a signal.
    pub may_map: bool,
    /// The most bytes that the input may unpack to.
    pub max_unpacked: Option<u64>,
    /// The `name=value` folders that a Parquet file was found in, which are columns of its table.
    pub folders: Vec<(String, Kind, Value<'static>)>,
}

impl ReadOptions {
    /// The columns that were chosen for boards.
    pub(super) fn columns(&self) -> impl Iterator<Item = &String> {
        self.column.iter().chain(&self.solution_column)
    }
}
