//! Steps as people see them, in the words that classic puzzles get.

use super::board::Board;
use super::constraint::CellSet;
use super::layout::Layout;
use super::logic::{Account, Deduction, Finder, Sheet, Told, account};
use super::path::{Path, Pattern};
use super::rules::CellName;
use super::unit::Unit;
use crate::board::ones;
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
    let mut story = Story { board: board.clone(), steps: Vec::new() };
    if board.constraints().is_empty() {
        let mut path = Path::new(&layout, board.values());
        while let Some((technique, pattern)) = path.find(Grade::Hard) {
            let placement = if let Pattern::Single { cell, digit, .. } = pattern { Some((cell, digit)) } else { None };
            story.tell(&path, Step::new(board, &path, technique, pattern), placement);
            path.take(technique, pattern);
        }
        story.end(&path, "singles, locked candidates, pairs and triplets")
    } else {
        let (mut sheet, mut finder) = (Sheet::new(&layout, board), Finder::default());
        while let Some((technique, deduction)) = finder.find(&sheet) {
            story.tell(
                &sheet.path,
                Step::constrained(&story.board, &sheet, technique, &deduction),
                deduction.placement,
            );
            finder.take(&mut sheet, technique, &deduction);
        }
        story.end(&sheet.path, "the techniques of a hard puzzle")
    }
}

/// The steps so far, and the board that they lead to.
struct Story {
    board: Board,
    steps: Vec<Step>,
}

impl Story {
    /// `path` has yet to take the step.
    fn tell(&mut self, path: &Path, step: Step, placement: Option<(usize, usize)>) {
        let (side, symbols, mut values) = (self.board.side(), self.board.symbols(), self.board.values().to_vec());
        let mark = |(cell, digit): (usize, usize)| {
            let is_there = path.is_open(cell, digit) || usize::from(values[cell]) == digit + 1;
            symbols.symbol(if is_there { digit as u8 + 1 } else { 0 })
        };
        let marks = (0..side.pow(3)).map(|at| mark((at / side, at % side))).collect();
        self.steps.push(Step { before: Some((self.board.clone(), marks)), ..step });
        if let Some((cell, digit)) = placement {
            values[cell] = digit as u8 + 1;
            self.board = self.board.with_values(&values);
        }
    }

    fn end(mut self, path: &Path, tried: &str) -> Vec<Step> {
        let left = path.layout.list(path.empty).count();
        if left > 0 {
            let words = format!("The other {left} cells need more than {tried}");
            self.tell(path, Step { words, ..Step::default() }, None);
        }
        self.steps
    }
}

impl Step {
    fn constrained(board: &Board, sheet: &Sheet, technique: Technique, deduction: &Deduction) -> Self {
        let Account { reason, units, cells, digits } = match account(board, sheet, technique, deduction) {
            Told::Account(account) => account,
            Told::Units { pattern, given } => {
                let step = Self::new(board, &sheet.path, technique, pattern);
                return Self { words: step.words + &given, ..step };
            }
        };
        let symbol = |digit: usize| board.symbols().symbol(digit as u8 + 1);
        let candidate = |(cell, digit): (usize, usize)| (board.cell_name(cell), symbol(digit));
        let all = (0..board.values().len()).flat_map(|cell| (0..board.side()).map(move |digit| (cell, digit)));
        let is_removed = |&(cell, digit): &(usize, usize)| deduction.removals[digit].contains(cell);
        let is_in_pattern = |&(cell, digit): &(usize, usize)| {
            let is_open = sheet.path.is_open(cell, digit) && !is_removed(&(cell, digit));
            is_open && cells.contains(cell) && digits >> digit & 1 == 1
        };
        let names = |cells: CellSet| cells.iter().map(|cell| board.cell_name(cell)).collect();
        let losing = (0..board.side()).map(|digit| (symbol(digit), names(deduction.removals[digit])));
        Self {
            technique: Some(technique),
            placement: deduction.placement.map(candidate),
            removals: all.clone().filter(is_removed).map(candidate).collect(),
            units: ones(units).map(|unit| sheet.path.layout.names[unit]).collect(),
            cells: names(cells),
            candidates: all.filter(is_in_pattern).map(candidate).collect(),
            before: None,
            words: words::sentence(&reason, losing),
        }
    }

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
            let pairs = cells.iter().flat_map(|&cell| ones(digits).map(move |digit| (cell, digit)));
            let open = pairs.filter(|&(cell, digit)| path.is_open(cell, digit));
            open.map(|(cell, digit)| (board.cell_name(cell), symbol(digit))).collect()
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
