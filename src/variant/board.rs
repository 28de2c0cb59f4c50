//! A board of any size and rules.

use super::constraint::{CellSet, Constraint, Constraints, Kind, Part};
use super::rules::{CellName, Rules, Size, Variant};
use super::symbols::Symbols;
use super::unit::{MAX_UNITS, Regions, Unit, numbered};
use crate::board::{Symmetry, list_with};
use std::fmt::{self, Write};
use std::sync::Arc;

/// A puzzle or a full grid. Cells count row by row from 0. It displays as one line, with `.` for an empty cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rules: Rules,
    symbols: Symbols,
    values: Box<[u8]>,
    regions: Option<Arc<Regions>>,
    constraints: Option<Arc<Constraints>>,
}

impl Board {
    /// `values` has 0 for an empty cell. A jigsaw, and nothing else, has `regions`: a letter for each cell.
    /// Fails with the cause.
    pub fn new(rules: Rules, values: &[u8], regions: Option<&[u8]>) -> Result<Self, String> {
        let (side, cells) = (rules.size.side(), rules.size.cells());
        if values.len() != cells {
            return Err(format!("{} cells, expected {cells}", values.len()));
        }
        let regions = match (rules.variant, regions) {
            (Variant::Jigsaw, Some(letters)) => Some(Arc::new(Regions::new(side, letters)?)),
            (Variant::Jigsaw, None) => return Err("a jigsaw needs its regions: a letter for each cell".into()),
            (variant, Some(_)) => return Err(format!("a {variant} board has no regions of its own")),
            (_, None) => None,
        };
        let board =
            Self { rules, symbols: Symbols::standard(rules.size), values: values.into(), regions, constraints: None };
        match values.iter().position(|&value| usize::from(value) > side) {
            Some(cell) => {
                Err(format!("{} holds {}, but the digits end at {side}", board.cell_name(cell), values[cell]))
            }
            None => Ok(board),
        }
    }

    /// The same rules, regions, constraints and symbols with other values, which must fit them.
    pub fn with_values(&self, values: &[u8]) -> Self {
        debug_assert!(values.len() == self.values.len() && values.iter().all(|&value| value <= self.side() as u8));
        Self { values: values.into(), regions: self.regions.clone(), constraints: self.constraints.clone(), ..*self }
    }

    /// The same board with these constraints, in place of any that it had. Fails with the cause.
    pub fn with_constraints(self, constraints: Vec<Constraint>) -> Result<Self, String> {
        let constraints =
            if constraints.is_empty() { None } else { Some(Constraints::new(self.rules.size, constraints)?.into()) };
        Ok(Self { constraints, ..self })
    }

    /// The rules that it has besides its variant's, in the order in which they were given.
    pub fn constraints(&self) -> &[Constraint] {
        self.constraints.as_deref().map_or(&[], |constraints| constraints)
    }

    /// Whether it has a constraint of this kind.
    pub fn has(&self, kind: Kind) -> bool {
        self.constraints.as_ref().is_some_and(|constraints| constraints.has(kind))
    }

    /// Shows `visit` the sums, pairs and sets that its constraints stand for, each with its constraint's number.
    pub fn for_each_part(&self, visit: impl FnMut(usize, Part)) {
        if let Some(constraints) = &self.constraints {
            constraints.for_each_part(self.rules.size, &|cell| self.region_of(cell), visit);
        }
    }

    /// The same board, written with other symbols.
    pub fn with_symbols(self, symbols: Symbols) -> Self {
        Self { symbols, ..self }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn side(&self) -> usize {
        self.rules.size.side()
    }

    pub fn symbols(&self) -> Symbols {
        self.symbols
    }

    /// A value for each cell: from 1 up, or 0 if it is empty.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The letters of a board whose variant is jigsaw, as they were given.
    pub fn regions(&self) -> Option<&[u8]> {
        self.regions.as_ref().map(|regions| &*regions.letters)
    }

    /// The box or region that holds `cell`, counted from 0 in order of first appearance. Without either, it is 0.
    pub fn region_of(&self, cell: usize) -> usize {
        match self.walls() {
            Some(regions) => regions.numbers[cell].into(),
            None if self.has_boxes() => self.rules.size.box_of(cell),
            None => 0,
        }
    }

    pub fn has_boxes(&self) -> bool {
        self.regions.is_none() && !self.has(Kind::NoBoxes)
    }

    /// Whether it has boxes, or a jigsaw in their place.
    pub fn has_regions(&self) -> bool {
        self.has_boxes() || self.walls().is_some()
    }

    /// The jigsaw that it has in place of boxes.
    fn walls(&self) -> Option<&Regions> {
        self.regions.as_deref().or_else(|| self.constraints.as_ref()?.jigsaw.as_ref().filter(|_| !self.has_boxes()))
    }

    /// The jigsaw that it has as well as boxes or other regions.
    fn overlay(&self) -> Option<&Regions> {
        self.constraints.as_ref()?.jigsaw.as_ref().filter(|_| self.has_boxes() || self.regions.is_some())
    }

    /// Whether it has a jigsaw as well as boxes or other regions.
    pub fn has_overlay(&self) -> bool {
        self.overlay().is_some()
    }

    /// Whether the falling diagonal is a unit, and whether the rising one is.
    pub fn diagonals(&self) -> [bool; 2] {
        let stated = self.constraints.as_ref().map_or([false; 2], |constraints| constraints.diagonals);
        stated.map(|is_stated| is_stated || self.rules.variant == Variant::Diagonal)
    }

    /// Whether its constraints change its variant's units.
    pub(super) fn has_own_units(&self) -> bool {
        [Kind::Diagonal, Kind::Windoku, Kind::DisjointSets, Kind::Jigsaw, Kind::NoBoxes]
            .iter()
            .any(|&kind| self.has(kind))
    }

    pub fn has_windows(&self) -> bool {
        self.rules.variant == Variant::Windoku || self.has(Kind::Windoku)
    }

    pub fn is_in_window(&self, cell: usize) -> bool {
        self.window_of(cell).is_some()
    }

    /// The window that holds `cell`, counted in reading order from 0. At size 9 they start at r2c2, r2c6, r6c2 and r6c6.
    pub fn window_of(&self, cell: usize) -> Option<usize> {
        if !self.has_windows() {
            return None;
        }
        let (side, (width, _)) = (self.side(), self.rules.size.box_shape());
        let along = |line: usize| (!line.is_multiple_of(width + 1)).then_some(line / (width + 1));
        Some(along(cell / side)? * (width - 1) + along(cell % side)?)
    }

    pub fn clues(&self) -> usize {
        self.values.iter().filter(|&&value| value != 0).count()
    }

    pub fn cell_name(&self, cell: usize) -> CellName {
        self.rules.size.cell_name(cell)
    }

    /// Where `symmetry` takes `cell`.
    pub fn image(&self, symmetry: Symmetry, cell: usize) -> usize {
        self.rules.size.image(symmetry, cell)
    }

    /// The first clue whose image is empty.
    pub fn asymmetry(&self, symmetry: Symmetry) -> Option<usize> {
        (0..self.values.len()).find(|&cell| self.values[cell] != 0 && self.values[self.image(symmetry, cell)] == 0)
    }

    /// The first cage whose image is no cage. Their sums do not count.
    pub fn asymmetric_cage(&self, symmetry: Symmetry) -> Option<&Constraint> {
        let cages = || self.constraints().iter().filter(|item| item.kind == Kind::Cage);
        let cells = |cage: &Constraint, symmetry| cage.cells.iter().map(|&cell| self.image(symmetry, cell)).collect();
        let shapes: Vec<CellSet> = cages().map(|cage| cells(cage, Symmetry::None)).collect();
        cages().find(|cage| !shapes.contains(&cells(cage, symmetry)))
    }

    /// With the digits, and a jigsaw's regions, renamed in order of first appearance. Boards that differ only in such
    /// names give the same result. Digits whose values count, as in a sum, stay as they are.
    pub fn renamed(&self) -> Self {
        let relettered = |Regions { numbers, .. }: &Regions| Regions {
            letters: numbers.iter().map(|number| b'A' + number).collect(),
            numbers: numbers.clone(),
        };
        let regions = self.regions.as_deref().map(relettered).map(Arc::new);
        let values = if self.allows_renaming() { numbered(&self.values).collect() } else { self.values.clone() };
        Self { values, regions, constraints: self.constraints.clone(), ..*self }
    }

    /// Whether it is the same puzzle with its digits renamed.
    pub fn allows_renaming(&self) -> bool {
        self.constraints().iter().all(Constraint::allows_renaming)
    }

    /// Whether it has boxes, and no other rule.
    pub fn has_only_classic_rules(&self) -> bool {
        self.rules.variant == Variant::Classic && self.constraints.is_none()
    }

    /// The units that hold `cell`, each with its number. Rows come first, then columns, then boxes or regions if it has
    /// any, then diagonals, windows, disjoint sets, and a jigsaw that lies over those boxes or regions.
    pub(super) fn units_at(&self, cell: usize) -> impl Iterator<Item = (usize, Unit)> + Clone {
        let (size, side) = (self.rules.size, self.side());
        let (row, column, region) = (cell / side, cell % side, self.region_of(cell));
        let name = self.walls().map_or(Unit::Box(region as u8), |regions| Unit::Region(regions.letters[cell]));
        let ([falling, rising], (height, width)) = (self.diagonals(), size.box_shape());
        let windows = if self.has_windows() { (height - 1) * (height - 1) } else { 0 };
        let place = row % height * width + column % width;
        let overlay = self.overlay().map(|regions| (regions.numbers[cell].into(), Unit::Region(regions.letters[cell])));
        // For each family, how many units it has, and the one that holds the cell.
        let families = [
            (side, Some((row, Unit::Row(row as u8)))),
            (side, Some((column, Unit::Column(column as u8)))),
            (usize::from(self.has_regions()) * side, Some((region, name))),
            (usize::from(falling), (row == column).then_some((0, Unit::Diagonal))),
            (usize::from(rising), (row + column == side - 1).then_some((0, Unit::Antidiagonal))),
            (windows, self.window_of(cell).map(|window| (window, Unit::Window(window as u8)))),
            (usize::from(self.has(Kind::DisjointSets)) * side, Some((place, Unit::DisjointSet(place as u8)))),
            (side, overlay),
        ];
        let mut before = 0;
        families.into_iter().filter_map(move |(count, holder)| {
            before += count;
            holder.filter(|_| count > 0).map(|(nth, unit)| (before - count + nth, unit))
        })
    }

    /// The first digit that repeats in the first unit that has one, or else the first constraint that is broken.
    pub fn conflict(&self) -> Option<Conflict> {
        self.repeat().or_else(|| self.broken_constraint())
    }

    fn broken_constraint(&self) -> Option<Conflict> {
        let mut first = None;
        self.for_each_part(|nth, part| first = first.or_else(|| Some((nth, part.broken_by(&self.values)?))));
        let (nth, cells) = first?;
        let givens = cells.iter().map(|cell| (self.symbols.symbol(self.values[cell]), self.cell_name(cell))).collect();
        Some(Conflict::Broken { constraint: self.constraints()[nth].clone().into(), size: self.rules.size, givens })
    }

    fn repeat(&self) -> Option<Conflict> {
        let (mut seen, mut first) = ([0u32; MAX_UNITS], None);
        for (cell, &value) in self.values.iter().enumerate().filter(|&(_, &value)| value != 0) {
            self.units_at(cell).for_each(|(number, unit)| {
                if seen[number] >> value & 1 == 1 && first.is_none_or(|(first, _, _)| number < first) {
                    first = Some((number, unit, cell));
                }
                seen[number] |= 1 << value;
            });
        }
        let (number, unit, later) = first?;
        let repeats =
            |&cell: &usize| self.values[cell] == self.values[later] && self.units_at(cell).any(|at| at.0 == number);
        let cells = [(0..later).find(repeats)?, later].map(|cell| self.cell_name(cell));
        Some(Conflict::Repeat { symbol: self.symbols.symbol(self.values[later]), unit, cells })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.values.iter().try_for_each(|&value| f.write_char(self.symbols.symbol(value)))
    }
}

/// How the givens break the rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Conflict {
    /// It displays as `4 repeats in row 1, at r1c1 and r1c2`.
    Repeat { symbol: char, unit: Unit, cells: [CellName; 2] },
    /// It displays as `the cage of 17 at r1c1 is broken by 4 at r1c1 and 5 at r1c2`.
    Broken { constraint: Box<Constraint>, size: Size, givens: Vec<(char, CellName)> },
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Repeat { symbol, unit, cells: [first, second] } => {
                write!(f, "{symbol} repeats in {unit}, at {first} and {second}")
            }
            Self::Broken { constraint, size, givens } => {
                let givens = list_with("and", givens.iter().map(|(symbol, cell)| format!("{symbol} at {cell}")));
                let verb = if constraint.kind == Kind::Candidates { "are" } else { "is" };
                write!(f, "{} {verb} broken by {givens}", constraint.describe(*size))
            }
        }
    }
}
