//! What the units imply: the sums of the cells that stick into or out of whole cages, and a jigsaw's leftovers.

use crate::board::ones;
use crate::variant::constraint::{CellSet, Filling, Part, Relation};
use crate::variant::layout::Layout;
use crate::variant::unit::Unit;

/// An implied sum is worth its time if it has no more cells than this, if they see each other, or if it is this near
/// to its least or its most.
const FEW_CELLS: usize = 5;
const LITTLE_SLACK: i32 = 6;
/// No implied sum of an area has more cells.
const MOST_CELLS: usize = 9;
/// The smallest of them that are kept.
const MOST_SUMS: usize = 200;
/// The boxes of the largest area that is not a run of lines. More only take longer.
const MOST_BOXES: u32 = 2;
/// Stated sums of this many cells are tried together: so many of them, and so many added to one.
const LONG: usize = 6;
const MOST_PIECES: usize = 32;
const MOST_MERGES: usize = 3;

/// The digits of `plus`, less those of `minus`, come to `total`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Equation {
    plus: CellSet,
    minus: CellSet,
    total: i32,
}

impl Equation {
    fn of(part: Part) -> Option<Self> {
        match part {
            Part::Set { filling: Filling::AddsTo(sum), .. } | Part::Pair { relation: Relation::AddsTo(sum), .. } => {
                Some(Self { plus: part.cells(), minus: CellSet::NONE, total: sum.into() })
            }
            Part::Sum { plus, minus, total } => Some(Self { plus, minus, total }),
            _ => None,
        }
    }

    fn len(self) -> usize {
        (self.plus | self.minus).len()
    }

    fn negated(self) -> Self {
        Self { plus: self.minus, minus: self.plus, total: -self.total }
    }

    /// The difference, unless a cell would count twice in it.
    fn less(self, other: Self) -> Option<Self> {
        (self.plus & other.minus | self.minus & other.plus).is_empty().then(|| Self {
            plus: (self.plus - other.plus) | (other.minus - self.minus),
            minus: (self.minus - other.minus) | (other.plus - self.plus),
            total: self.total - other.total,
        })
    }
}

pub struct Implied<'a> {
    pub layout: &'a Layout,
    pub groups: Groups<'a>,
}

impl Implied<'_> {
    /// The sums that follow from those among `parts`, as far as they tell more than they cost.
    pub fn sums(&self, parts: &[Part]) -> Vec<Part> {
        let stated: Vec<_> = parts.iter().copied().filter_map(Equation::of).collect();
        if stated.is_empty() {
            return Vec::new();
        }
        let side = self.layout.side();
        let whole =
            |plus: CellSet| Equation { plus, minus: CellSet::NONE, total: (plus.len() * (side + 1) / 2) as i32 };
        let mut found = Vec::new();
        for area in self.areas() {
            let [mut inside, mut around, mut nearest] = [whole(area); 3];
            for &piece in stated.iter().filter(|piece| !(piece.plus & area).is_empty()) {
                if piece.plus.is_within(inside.plus) {
                    inside = inside.less(piece).unwrap_or(inside);
                }
                around = around.less(piece).unwrap_or(around);
                nearest = nearest.less(piece).filter(|less| less.len() < nearest.len()).unwrap_or(nearest);
            }
            let is_wanted =
                |equation: &Equation| equation.len() <= MOST_CELLS && (equation.len() > 0 || equation.total != 0);
            found.extend([inside, around, nearest].into_iter().filter(is_wanted));
        }
        for equation in &mut found {
            if (equation.plus.len(), equation.plus) < (equation.minus.len(), equation.minus) {
                *equation = equation.negated();
            }
        }
        found.sort_by_cached_key(|equation| (equation.len(), *equation));
        found.dedup();
        found.retain(|equation| {
            !stated.contains(equation) && !self.groups.units.contains(&equation.plus) && self.is_telling(*equation)
        });
        found.truncate(MOST_SUMS);
        found.extend(self.merged(&stated));
        found.into_iter().map(|Equation { plus, minus, total }| Part::Sum { plus, minus, total }).collect()
    }

    /// Each unit, runs of rows and of columns, and clusters of boxes.
    fn areas(&self) -> Vec<CellSet> {
        let (side, mut areas) = (self.layout.side(), self.groups.units[2 * self.layout.side()..].to_vec());
        areas.extend(runs(self.groups.units, side));
        let regions = &self.groups.units[self.layout.regions()];
        for chosen in 1..1u32 << regions.len() {
            if (2..=MOST_BOXES).contains(&chosen.count_ones()) {
                areas.push(ones(chosen).fold(CellSet::NONE, |area, nth| area | regions[nth]));
            }
        }
        areas
    }

    /// Sums that are all high, or all low, compete for the same digits where their cells see each other. This adds
    /// such sums up, where that leaves less slack than one had alone.
    fn merged(&self, stated: &[Equation]) -> Vec<Equation> {
        let mut found = Vec::new();
        for end in 0..2 {
            let with_slack = |equation: Equation| (self.slack(equation)[end], equation);
            let leans =
                |piece: &Equation| piece.len() >= LONG && self.slack(*piece)[end] <= self.slack(*piece)[1 - end];
            let pieces: Vec<_> = stated.iter().copied().filter(leans).take(MOST_PIECES).collect();
            let grow = |&(_, sum): &(i32, Equation)| {
                pieces.iter().filter_map(|piece| sum.less(piece.negated())).map(with_slack).min()
            };
            for &first in &pieces {
                let sums = std::iter::successors(Some(with_slack(first)), grow).take(1 + MOST_MERGES);
                let most = self.slack(first)[end];
                found.extend(sums.skip(1).filter(|&(slack, _)| slack < most).map(|(_, sum)| sum));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    fn is_telling(&self, equation: Equation) -> bool {
        let groups = || self.groups.of(equation.plus).count() + self.groups.of(equation.minus).count();
        let most_groups = if equation.len() == FEW_CELLS + 1 { 2 } else { 1 };
        equation.len() <= FEW_CELLS
            || groups() <= most_groups
            || self.slack(equation).into_iter().any(|slack| slack <= LITTLE_SLACK)
    }

    /// How far the total is above the least that such cells could come to, and how far below the most.
    fn slack(&self, equation: Equation) -> [i32; 2] {
        let (side, mut least, mut most) = (self.layout.side() as i32, 0, 0);
        for (cells, sign) in [(equation.plus, 1), (equation.minus, -1)] {
            for group in self.groups.of(cells) {
                let len = group.len() as i32;
                let ends = [sign * len * (len + 1) / 2, sign * len * (2 * side + 1 - len) / 2];
                least += ends[0].min(ends[1]);
                most += ends[0].max(ends[1]);
            }
        }
        [equation.total - least, most - equation.total]
    }
}

/// Every run of rows, and of columns.
fn runs(units: &[CellSet], side: usize) -> Vec<CellSet> {
    let mut runs = Vec::new();
    for lines in units[..2 * side].chunks(side) {
        for first in 0..side {
            let mut run = CellSet::NONE;
            for &line in &lines[first..] {
                run |= line;
                runs.push(run);
            }
        }
    }
    runs
}

/// Some lines hold the same digits as equally many of a jigsaw's regions. So do the cells that only the lines have, and
/// those that only the regions have.
pub fn leftovers(layout: &Layout, units: &[CellSet]) -> Vec<[CellSet; 2]> {
    if !layout.is_jigsaw {
        return Vec::new();
    }
    let side = layout.side();
    let named = units.iter().zip(&layout.names).filter(|(_, name)| matches!(name, Unit::Region(_)));
    let mut regions: Vec<_> = named.map(|(&cells, _)| cells).take(side).collect();
    let mut found = Vec::new();
    for run in runs(units, side) {
        regions.sort_by_key(|&region| (region - run).len());
        let nearest = regions[..run.len() / side].iter().fold(CellSet::NONE, |nearest, &region| nearest | region);
        let halves = [run - nearest, nearest - run];
        if (1..side).contains(&halves[0].len()) {
            found.push([halves[0].min(halves[1]), halves[0].max(halves[1])]);
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// What tells which cells cannot repeat a digit.
#[derive(Clone, Copy)]
pub struct Groups<'a> {
    pub units: &'a [CellSet],
    /// For each cell, the others that cannot hold the same digit.
    pub peers: &'a [CellSet],
}

impl Groups<'_> {
    /// Parts `cells` into groups whose cells are all peers. Each starts from the unit that has the most of those left.
    pub fn of(self, mut cells: CellSet) -> impl Iterator<Item = CellSet> {
        std::iter::from_fn(move || {
            cells.first()?;
            let mut group = self.units.iter().map(|&unit| unit & cells).max_by_key(|shared| shared.len())?;
            for cell in (cells - group).iter() {
                if group.is_within(self.peers[cell]) {
                    group |= CellSet::of(cell);
                }
            }
            cells = cells - group;
            Some(group)
        })
    }
}
