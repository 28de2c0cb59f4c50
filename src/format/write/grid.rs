//! Boards as nine rows of text.

use super::blank::Blank;
use super::document::BETWEEN_GRIDS;
use crate::board::{Candidates, Cell, Grid};
use crate::record::Board;

// In a template, each `#` stands for the next cell.
const COMPACT: Template = Template { row: "#########\n", edge: "", rule: "" };
const SIMPLE_SUDOKU: Template = Template { row: "###|###|###\n", edge: "", rule: "-----------\n" };
const BORDER: &str = "+-------+-------+-------+\n";
const BORDERED: Template = Template { row: "| # # # | # # # | # # # |\n", edge: BORDER, rule: BORDER };

struct Template<'a> {
    row: &'a str,
    /// Above and below the board.
    edge: &'a str,
    /// Between its bands.
    rule: &'a str,
}

impl Template<'_> {
    fn fill(&self, out: &mut Vec<u8>, mut write_cell: impl FnMut(&mut Vec<u8>, Cell)) {
        out.extend_from_slice(BETWEEN_GRIDS.as_bytes());
        out.extend_from_slice(self.edge.as_bytes());
        for row in 0..9 {
            if row == 3 || row == 6 {
                out.extend_from_slice(self.rule.as_bytes());
            }
            let mut column = 0;
            for byte in self.row.bytes() {
                if byte == b'#' {
                    write_cell(out, Cell::at(row, column));
                    column += 1;
                } else {
                    out.push(byte);
                }
            }
        }
        out.extend_from_slice(self.edge.as_bytes());
    }

    fn fill_digits(&self, out: &mut Vec<u8>, grid: &Grid, blank: Blank) {
        let text = grid.to_ascii(blank.byte());
        self.fill(out, |out, cell| out.push(text[cell.index()]));
    }
}

pub(super) fn compact(out: &mut Vec<u8>, grid: &Grid, blank: Blank) {
    COMPACT.fill_digits(out, grid, blank);
}

pub(super) fn simple_sudoku(out: &mut Vec<u8>, grid: &Grid, blank: Blank) {
    SIMPLE_SUDOKU.fill_digits(out, grid, blank);
}

pub(super) fn bordered(out: &mut Vec<u8>, board: Board, blank: Blank) {
    match board {
        Board::Givens(grid) => BORDERED.fill_digits(out, grid, blank),
        Board::Pencilmarks(candidates) => pencilmarks(out, candidates),
        Board::Variant(board) => super::walls::bordered(out, board, blank),
    }
}

fn pencilmarks(out: &mut Vec<u8>, candidates: &Candidates) {
    aligned_grid(out, |cell| {
        let text = if candidates[cell].is_empty() { "()".to_owned() } else { candidates[cell].to_string() };
        let width = text.len();
        (text, width)
    });
}

/// The grid of the forums: each column as wide as its longest cell. `cell_text` gives a text and its width on screen.
pub fn aligned_grid(out: &mut Vec<u8>, cell_text: impl Fn(Cell) -> (String, usize)) {
    let texts: Vec<_> = Cell::all().map(cell_text).collect();
    let widths: [usize; 9] =
        std::array::from_fn(|column| (0..9).map(|row| texts[Cell::at(row, column).index()].1).fold(1, usize::max));
    let dashes = |stack: &[usize]| "-".repeat(stack.iter().sum::<usize>() + 4);
    let border = format!("+{}+\n", widths.chunks(3).map(dashes).collect::<Vec<_>>().join("+"));
    Template { edge: &border, rule: &border, ..BORDERED }.fill(out, |out, cell| {
        let (text, width) = &texts[cell.index()];
        out.extend_from_slice(text.as_bytes());
        out.extend(std::iter::repeat_n(b' ', widths[cell.column()] - width));
    });
}
