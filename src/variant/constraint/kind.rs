//! The table of the kinds: what each is called, what it takes, and what it stands for.

use super::item::{Constraint, Kind};
use super::part::{CellSet, Filling, Part, Relation};
use crate::variant::rules::Size;

/// What a kind's number and cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arguments {
    None,
    Cells,
    /// Cells, of which some share a side.
    Neighbours,
    /// A sum, then cells.
    SumAndCells,
    /// A sum, then one cell on the edge.
    SumAndCell,
    /// A number that is this one if it is left out, then the cells of a line, which may cross itself.
    NumberAndLine(i32),
    /// 1 or -1.
    Sign,
    /// One cell. The number has a bit for each digit, the lowest for 1.
    CellAndDigits,
    /// Every cell, region by region.
    Layout,
}

/// A constraint in its place on a board.
pub struct Placed<'a> {
    pub constraint: &'a Constraint,
    pub all: &'a [Constraint],
    pub size: Size,
    /// The box, or on a board without boxes the region, that holds a cell.
    pub region_of: &'a dyn Fn(usize) -> usize,
    pub emit: &'a mut dyn FnMut(Part),
}

/// A kind, its name in a text and in a sentence, its arguments, and how to list its parts.
struct Row(Kind, &'static str, &'static str, Arguments, fn(&mut Placed));

const SIDES: &[(isize, isize)] = &[(0, 1), (1, 0)];
const KINGS_MOVES: &[(isize, isize)] = &[(1, -1), (1, 1)];
const KNIGHTS_MOVES: &[(isize, isize)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];

/// In the order of [`Kind`]. The last five change the units, and have no parts.
const TABLE: [Row; 24] = {
    use {Arguments as A, Kind::*, Relation::*};
    [
        Row(Candidates, "", "candidates", A::CellAndDigits, |it| it.digits()),
        Row(Cage, "Cage", "cage", A::SumAndCells, |it| match it.constraint.number {
            0 => it.set(Filling::Any),
            sum => it.set(Filling::AddsTo(sum as u8)),
        }),
        Row(Arrow, "Arrow", "arrow", A::Cells, |it| it.sum(&it.constraint.cells[1..], &it.constraint.cells[..1], 0)),
        Row(LittleKiller, "LittleKiller", "little killer", A::SumAndCell, |it| {
            it.sum(&it.constraint.diagonal(it.size), &[], it.constraint.number)
        }),
        Row(RegionSumLine, "RegionSumLine", "region sum line", A::Cells, |it| it.equal_stretches()),
        Row(Thermo, "Thermo", "thermometer", A::Cells, |it| it.along(Less)),
        Row(Whisper, "Whisper", "whisper", A::NumberAndLine(5), |it| it.along(Apart(it.constraint.number as u8))),
        Row(Palindrome, "Palindrome", "palindrome", A::Cells, |it| it.mirrored(Equal)),
        Row(Renban, "Renban", "renban", A::Cells, |it| it.set(Filling::Consecutive)),
        Row(WhiteDot, "WhiteDot", "white dot", A::Neighbours, |it| it.between(Consecutive)),
        Row(BlackDot, "BlackDot", "black dot", A::Neighbours, |it| it.between(Double)),
        Row(X, "X", "X", A::Neighbours, |it| it.between(AddsTo(10))),
        Row(V, "V", "V", A::Neighbours, |it| it.between(AddsTo(5))),
        Row(GreaterThan, "GreaterThan", "greater-than sign", A::Neighbours, |it| {
            it.pairs(it.constraint.neighbours(it.size).map(|[greater, less]| [less, greater]), Less)
        }),
        Row(StrictKropki, "StrictKropki", "rule that every dot is shown", A::None, |it| {
            it.everywhere(SIDES, NoDot, &[WhiteDot, BlackDot])
        }),
        Row(StrictXv, "StrictXV", "rule that every X and V is shown", A::None, |it| {
            it.everywhere(SIDES, NoXv, &[X, V])
        }),
        Row(AntiKnight, "AntiKnight", "anti-knight rule", A::None, |it| it.everywhere(KNIGHTS_MOVES, Unequal, &[])),
        Row(AntiKing, "AntiKing", "anti-king rule", A::None, |it| it.everywhere(KINGS_MOVES, Unequal, &[])),
        Row(AntiConsecutive, "AntiConsecutive", "non-consecutive rule", A::None, |it| {
            it.everywhere(SIDES, NotConsecutive, &[])
        }),
        Row(Diagonal, "Diagonal", "diagonal", A::Sign, |_| {}),
        Row(Windoku, "Windoku", "windoku rule", A::None, |_| {}),
        Row(DisjointSets, "DisjointSets", "rule of disjoint sets", A::None, |_| {}),
        Row(Jigsaw, "Jigsaw", "jigsaw", A::Layout, |_| {}),
        Row(NoBoxes, "NoBoxes", "rule of no boxes", A::None, |_| {}),
    ]
};

impl Kind {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(|row| row.0)
    }

    /// As in a text: `WhiteDot`. Candidates have the empty name.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|kind| kind.name() == name)
    }

    /// As in a sentence, after "the": `white dot`.
    pub fn noun(self) -> &'static str {
        TABLE[self as usize].2
    }

    pub fn arguments(self) -> Arguments {
        TABLE[self as usize].3
    }
}

impl Constraint {
    /// `the cage of 17 at r1c1`, or `the anti-knight rule`.
    pub fn describe(&self, size: Size) -> String {
        let noun = self.kind.noun();
        match (self.kind.arguments(), self.cells.first().map(|&cell| size.cell_name(cell))) {
            (Arguments::Layout, _) | (_, None) => format!("the {noun}"),
            (Arguments::SumAndCells | Arguments::SumAndCell, Some(cell)) if self.number != 0 => {
                format!("the {noun} of {} at {cell}", self.number)
            }
            (_, Some(cell)) => format!("the {noun} at {cell}"),
        }
    }
}

impl Placed<'_> {
    pub fn emit_parts(&mut self) {
        TABLE[self.constraint.kind as usize].4(self);
    }

    fn digits(&mut self) {
        (self.emit)(Part::Digits { cell: self.constraint.cells[0], digits: self.constraint.number as u16 });
    }

    fn set(&mut self, filling: Filling) {
        (self.emit)(Part::Set { cells: self.constraint.cells.iter().copied().collect(), filling });
    }

    fn sum(&mut self, plus: &[usize], minus: &[usize], total: i32) {
        let [plus, minus] = [plus, minus].map(|cells| cells.iter().copied().collect());
        (self.emit)(Part::Sum { plus, minus, total });
    }

    /// Each stretch equals the shortest, which has the fewest sums that it could come to.
    fn equal_stretches(&mut self) {
        let region_of = self.region_of;
        let stretches = self.constraint.cells.chunk_by(move |&last, &next| region_of(last) == region_of(next));
        let shortest = stretches.clone().min_by_key(|stretch| stretch.len()).unwrap_or_default();
        for stretch in stretches.filter(|&stretch| stretch != shortest) {
            self.sum(stretch, shortest, 0);
        }
    }

    fn pairs(&mut self, pairs: impl Iterator<Item = [usize; 2]>, relation: Relation) {
        for cells in pairs {
            (self.emit)(Part::Pair { cells, relation });
        }
    }

    fn along(&mut self, relation: Relation) {
        self.pairs(self.constraint.cells.windows(2).map(|pair| [pair[0], pair[1]]), relation);
    }

    fn mirrored(&mut self, relation: Relation) {
        let cells = &self.constraint.cells;
        self.pairs((0..cells.len() / 2).map(|nth| [cells[nth], cells[cells.len() - 1 - nth]]), relation);
    }

    fn between(&mut self, relation: Relation) {
        self.pairs(self.constraint.neighbours(self.size), relation);
    }

    /// Every two cells that are one of the `moves` apart, unless one of the `marks` stands between them.
    fn everywhere(&mut self, moves: &[(isize, isize)], relation: Relation, marks: &[Kind]) {
        let (size, mut marked) = (self.size, vec![CellSet::NONE; self.size.cells()]);
        for mark in self.all.iter().filter(|other| marks.contains(&other.kind)) {
            for [first, second] in mark.neighbours(size) {
                marked[first.min(second)] |= CellSet::of(first.max(second));
            }
        }
        for (cell, marked) in marked.into_iter().enumerate() {
            let others = moves.iter().filter_map(|&(down, right)| size.step(cell, down, right));
            self.pairs(others.filter(|&other| !marked.contains(other)).map(|other| [cell, other]), relation);
        }
    }
}
