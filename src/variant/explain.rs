//! Steps as people see them, in the words that classic puzzles get.

use super::board::Board;
use super::layout::{Layout, ones};
use super::path::{Path, Pattern};
use super::rules::CellName;
use super::unit::Unit;
use crate::logic::{Grade, Technique, words};
use std::fmt;

/// A cell, and the symbol of a digit.
pub type Candidate = (CellName, char);

/// One deduction: it either fills a cell or removes candidates. It displays as a teacher would say it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// The last step of an `expert` puzzle has none, and no effect: it says that the techniques end there.
    pub technique: Option<Technique>,
    pub placement: Option<Candidate>,
    /// Row by row.
    pub removals: Vec<Candidate>,
    /// The units to look at.
    pub units: Vec<Unit>,
    /// The cells of the pattern, row by row.
    pub cells: Vec<CellName>,
    /// The candidates of the pattern, row by row.
    pub candidates: Vec<Candidate>,
    /// The board before the step, and its candidates: for each cell, a symbol or a dot for each digit.
    pub before: Option<(Board, String)>,
    words: String,
}

/// The steps that solve a puzzle with exactly one solution, as far as the techniques go.
pub fn explain(board: &Board) -> Vec<Step> {
    let layout = Layout::of(board);
    let (mut path, mut steps) = (Path::new(&layout, board.values()), Vec::new());
    let mut values = board.values().to_vec();
    let state = |path: &Path, values: &[u8]| {
        let (side, symbols) = (board.side(), board.symbols());
        let mark = |(cell, digit): (usize, usize)| {
            let is_open = path.places[digit].0[cell / side] >> (cell % side) & 1 == 1;
            symbols.symbol(if is_open || usize::from(values[cell]) == digit + 1 { digit as u8 + 1 } else { 0 })
        };
        Some((board.with_values(values), (0..side.pow(3)).map(|at| mark((at / side, at % side))).collect()))
    };
    while let Some((technique, pattern)) = path.find(Grade::Hard) {
        steps.push(Step { before: state(&path, &values), ..Step::new(board, &path, technique, pattern) });
        path.take(technique, pattern);
        if let Pattern::Single { digit, cell, .. } = pattern {
            values[cell] = digit as u8 + 1;
        }
    }
    let left = layout.list(path.empty).count();
    if left > 0 {
        let words = format!("The other {left} cells need more than singles, locked candidates, pairs and triplets");
        steps.push(Step { words, before: state(&path, &values), ..Step::default() });
    }
    steps
}

impl Step {
    fn new(board: &Board, path: &Path, technique: Technique, pattern: Pattern) -> Self {
        let (layout, symbol) = (path.layout, |digit: usize| board.symbols().symbol(digit as u8 + 1));
        let (units, cells, digits): (Vec<usize>, Vec<usize>, u16) = match pattern {
            Pattern::Single { unit, digit, cell } => (unit.into_iter().collect(), vec![cell], 1 << digit),
            Pattern::Locked { base, cover, digit } => {
                (vec![base, cover], layout.cells_in(base, path.places[digit].0[base]).collect(), 1 << digit)
            }
            Pattern::Subset { unit, places, digits, .. } => {
                (vec![unit], layout.cells_in(unit, places).collect(), digits)
            }
        };
        let among = |cells: &[usize], digits: u16| -> Vec<Candidate> {
            let pairs = cells.iter().flat_map(|&cell| ones(digits).map(move |digit| (board.cell_name(cell), digit)));
            let is_possible = |&(CellName { row, column }, digit): &(CellName, usize)| {
                path.places[digit].0[usize::from(row)] >> column & 1 == 1
            };
            pairs.filter(is_possible).map(|(cell, digit)| (cell, symbol(digit))).collect()
        };
        let (lost, losers) = path.removals(pattern);
        let (candidates, removals) = (among(&cells, digits), among(&layout.list(losers).collect::<Vec<_>>(), lost));
        let units: Vec<Unit> = units.into_iter().map(|unit| layout.names[unit]).collect();
        let cells: Vec<CellName> = cells.into_iter().map(|cell| board.cell_name(cell)).collect();
        let (cell, digit) = candidates[0];
        let reason = match pattern {
            Pattern::Single { unit: None, .. } => words::naked_single(digit, cell),
            Pattern::Single { .. } if technique == Technique::LastValue => words::last_value(units[0], digit, cell),
            Pattern::Single { .. } => words::hidden_single(units[0], digit, cell),
            Pattern::Locked { .. } => words::intersection(units[0], digit, units[1]),
            Pattern::Subset { is_naked, .. } => words::subset(is_naked, units[0], &cells, ones(digits).map(symbol)),
        };
        let losing = |digit| (digit, removals.iter().filter(|lost| lost.1 == digit).map(|lost| lost.0).collect());
        let words = words::sentence(&reason, ones(lost).map(symbol).map(losing));
        let placement = matches!(pattern, Pattern::Single { .. }).then_some((cell, digit));
        Self { technique: Some(technique), placement, removals, units, cells, candidates, before: None, words }
    }

    /// The effect in the notation of Sudoku forums: `r3c5=7`, or `r4c9<>7,r6c9<>7`.
    pub fn notation(&self) -> String {
        words::notation(self.placement, &self.removals)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words)
    }
}
