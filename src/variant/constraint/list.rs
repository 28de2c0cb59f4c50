//! A board's constraints, checked.

use super::item::{Constraint, Kind};
use super::kind::{Arguments, Placed};
use super::part::{CellSet, Part};
use crate::variant::rules::Size;
use crate::variant::unit::Regions;
use std::ops::Deref;

/// No board has more.
pub const MAX_CONSTRAINTS: usize = 2000;

/// Constraints that make sense on a board of one size.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Constraints {
    items: Vec<Constraint>,
    /// A bit for each kind that it has.
    kinds: u32,
    /// The falling one, and the rising one.
    pub diagonals: [bool; 2],
    pub jigsaw: Option<Regions>,
}

impl Constraints {
    /// Fails with the cause.
    pub fn new(size: Size, items: Vec<Constraint>) -> Result<Self, String> {
        if size > Size::NINE {
            return Err(format!("constraints need a size up to 9, not {}", size.side()));
        }
        if items.len() > MAX_CONSTRAINTS {
            return Err(format!("{} constraints, but a board can have at most {MAX_CONSTRAINTS}", items.len()));
        }
        let (mut kinds, mut diagonals, mut jigsaw) = (0, [false; 2], None);
        for item in &items {
            if item.cells.iter().any(|&cell| cell >= size.cells()) {
                return Err(format!("the {} has a cell that is off the {size} board", item.kind.noun()));
            }
            if let Some(fault) = fault(item, size) {
                return Err(format!("{} {fault}", item.describe(size)));
            }
            kinds |= 1 << item.kind as u32;
            match item.kind {
                Kind::Diagonal => diagonals[usize::from(item.number == 1)] = true,
                Kind::Jigsaw if jigsaw.is_some() => return Err("a board can have only one jigsaw".into()),
                Kind::Jigsaw => {
                    let letters: Vec<_> = item.region_numbers(size).iter().map(|number| b'A' + number).collect();
                    jigsaw = Some(Regions::new(size.side(), &letters)?);
                }
                _ => {}
            }
        }
        Ok(Self { items, kinds, diagonals, jigsaw })
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.kinds >> kind as u32 & 1 == 1
    }

    /// Shows `visit` each part, with the number of its constraint.
    pub fn for_each_part(&self, size: Size, region_of: &dyn Fn(usize) -> usize, mut visit: impl FnMut(usize, Part)) {
        let mut seen = 0;
        for (nth, constraint) in self.items.iter().enumerate() {
            // A rule of the whole board has hundreds of parts, and says nothing new the second time.
            let kind = 1 << constraint.kind as u32;
            if seen & kind == 0 || !constraint.cells.is_empty() {
                Placed { constraint, all: self, size, region_of, emit: &mut |part| visit(nth, part) }.emit_parts();
            }
            seen |= kind;
        }
    }
}

impl Deref for Constraints {
    type Target = [Constraint];

    fn deref(&self) -> &[Constraint] {
        &self.items
    }
}

/// What is wrong with a constraint whose cells are on the board.
fn fault(constraint: &Constraint, size: Size) -> Option<String> {
    let &Constraint { kind, number, ref cells } = constraint;
    let (side, count, arguments) = (size.side(), cells.len(), kind.arguments());
    let (counts, numbers) = match arguments {
        Arguments::None => (0..=0, 0..=0),
        Arguments::Cells if kind == Kind::Arrow => (2..=size.cells(), 0..=0),
        Arguments::Cells => (1..=size.cells(), 0..=0),
        Arguments::Neighbours => (2..=size.cells(), 0..=0),
        Arguments::SumAndCells => (1..=side, 0..=i32::MAX),
        Arguments::SumAndCell => (1..=1, 1..=size.cells() as i32),
        Arguments::NumberAndLine(_) => (1..=4 * size.cells(), 1..=9),
        Arguments::Sign => (0..=0, -1..=1),
        Arguments::CellAndDigits => (1..=1, 0..=(1 << side) - 1),
        Arguments::Layout => (size.cells()..=size.cells(), 0..=0),
    };
    if !counts.contains(&count) {
        let (bound, limit) = if count < *counts.start() { ("least", counts.start()) } else { ("most", counts.end()) };
        return Some(format!("has {count} cell{}, expected at {bound} {limit}", if count == 1 { "" } else { "s" }));
    }
    let mut seen = CellSet::NONE;
    for &cell in cells {
        if seen.contains(cell) {
            return Some(format!("has {} twice", size.cell_name(cell)));
        }
        seen = if let Arguments::NumberAndLine(_) = arguments { CellSet::of(cell) } else { seen | CellSet::of(cell) };
    }
    let (least, most) = (count * (count + 1) / 2, count * (2 * side + 1).saturating_sub(count) / 2);
    match arguments {
        Arguments::SumAndCells if number != 0 && !(least as i32..=most as i32).contains(&number) => {
            Some(format!("cannot have that sum: a cage of its size adds up to between {least} and {most}"))
        }
        Arguments::Sign if number.unsigned_abs() != 1 => Some(format!("has the number {number}, expected 1 or -1")),
        Arguments::CellAndDigits if !numbers.contains(&number) => Some(format!("go beyond {side}")),
        _ if !numbers.contains(&number) => {
            Some(format!("has the number {number}, expected {} to {}", numbers.start(), numbers.end()))
        }
        Arguments::SumAndCell if constraint.diagonal(size).is_empty() => Some("does not start on the edge".into()),
        Arguments::Neighbours if constraint.neighbours(size).next().is_none() => {
            Some("has no two cells that share a side".into())
        }
        _ if kind == Kind::Windoku && side != 4 && side != 9 => Some(format!("needs square boxes, which {size} lacks")),
        _ => None,
    }
}
