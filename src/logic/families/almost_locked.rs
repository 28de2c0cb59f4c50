//! ALS-XZ. An *almost locked set* is some cells of a unit with one more digit than cells, so it lacks just one of them.
//!
//! A digit *links* two such sets if all its places in one see all its places in the other. One set then lacks it, and
//! has all its other digits. With two links, each set lacks one of them, and both have all the rest.

use crate::board::{Digit, DigitSet, ones};
use crate::logic::evidence::Evidence;
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::Position;
use crate::logic::sets::{CandidateSet, CellSet, count};
use crate::logic::technique::Technique;
use crate::logic::units::{Kind, picked};
use crate::logic::words::list;

pub struct LinkedSets {
    sets: [CellSet; 2],
    links: DigitSet,
}

struct AlmostLocked {
    cells: CellSet,
    digits: DigitSet,
    size: usize,
    /// For each of its digits, the candidates that see all its places in the set.
    rivals: CandidateSet,
}

/// The step with the fewest cells.
pub fn find(position: &Position) -> Option<Finding<LinkedSets>> {
    let mut best: Option<Finding<LinkedSets>> = None;
    for_each(position, |found| {
        let cells = found.pattern.rank().0;
        if best.as_ref().is_none_or(|best| found.pattern.rank() < best.pattern.rank()) {
            best = Some(found);
        }
        cells
    });
    best
}

/// Visits each step, some twice. `visit` answers with the most cells that a later one may have.
pub fn for_each(position: &Position, mut visit: impl FnMut(Finding<LinkedSets>) -> usize) {
    let sets = all_sets(position);
    let mut by_size: Vec<_> = sets.iter().collect();
    by_size.sort_by_key(|set| set.size);
    // For each digit, its places in each set that another could link to.
    let mut linkable: [Vec<(CellSet, &AlmostLocked)>; 9] = std::array::from_fn(|_| Vec::with_capacity(sets.len()));
    for &set in &by_size {
        for digit in set.digits.iter().filter(|&digit| !set.rivals[digit].is_empty()) {
            linkable[digit.index()].push((set.cells & position.candidates[digit], set));
        }
    }
    let mut most = usize::MAX;
    for one in by_size {
        // One of two sets lacks their link in the solution, so it is enough to look from that one.
        let may_lack =
            |&digit: &Digit| position.solution.as_ref().is_none_or(|known| !known[digit].intersects(one.cells));
        for link in one.digits.iter().filter(may_lack).filter(|&link| !one.rivals[link].is_empty()) {
            for &(places, other) in &linkable[link.index()] {
                if one.size + other.size > most {
                    break;
                }
                if (places - one.rivals[link]).is_empty()
                    && let Some(found) = step(position, one, other)
                {
                    most = visit(found);
                }
            }
        }
    }
}

fn step(position: &Position, one: &AlmostLocked, other: &AlmostLocked) -> Option<Finding<LinkedSets>> {
    let shared = one.digits & other.digits;
    if shared.single().is_some() || one.cells.intersects(other.cells) {
        return None;
    }
    let is_link = |&digit: &Digit| ((other.cells & position.candidates[digit]) - one.rivals[digit]).is_empty();
    let links: DigitSet = shared.iter().filter(is_link).collect();
    let in_either = |digit| one.rivals[digit] & other.rivals[digit];
    let removals = if links.single().is_none() {
        let in_each = |digit| (one.rivals[digit] | other.rivals[digit]) - one.cells - other.cells;
        CandidateSet::from_fn(|digit| if links.contains(digit) { in_either(digit) } else { in_each(digit) })
    } else if (shared - links).iter().any(|digit| !in_either(digit).is_empty()) {
        CandidateSet::from_fn(|digit| if links.contains(digit) { CellSet::EMPTY } else { in_either(digit) })
    } else {
        return None;
    };
    let sets = if one.cells.0 < other.cells.0 { [one.cells, other.cells] } else { [other.cells, one.cells] };
    Some(Finding::new(Technique::AlsXz, Effect::removing(removals)?, LinkedSets { sets, links }))
}

fn all_sets(position: &Position) -> Vec<AlmostLocked> {
    let (mut sets, mut unions) = (Vec::with_capacity(256), [0_u16; 512]);
    for kind in Kind::ALL {
        for unit in (0..9).map(|nth| kind.unit(nth)) {
            // Each choice of the unit's empty cells is a number, with a bit for each of them.
            let empty: Vec<_> = picked(unit, position.empty_places(unit)).collect();
            for choice in 1..1_u16 << empty.len() {
                let digits = unions[usize::from(choice & (choice - 1))]
                    | position.digits(empty[choice.trailing_zeros() as usize]).bits();
                unions[usize::from(choice)] = digits;
                if count(digits) != count(choice) + 1 {
                    continue;
                }
                let cells: CellSet = ones(choice).map(|nth| empty[nth]).collect();
                let first = empty[choice.trailing_zeros() as usize];
                if kind != Kind::Box && (cells - CellSet::of(Kind::Box.around(first))).is_empty() {
                    continue;
                }
                let (digits, mut rivals) = (DigitSet::from_bits(digits), CandidateSet::EMPTY);
                for digit in digits.iter() {
                    rivals[digit] = position.rivals(cells, digit);
                }
                sets.push(AlmostLocked { cells, digits, size: count(choice), rivals });
            }
        }
    }
    sets
}

impl LinkedSets {
    fn rank(&self) -> (usize, [u128; 2]) {
        (self.sets[0].len() + self.sets[1].len(), self.sets.map(|cells| cells.0))
    }

    pub fn evidence(&self, position: &Position) -> Evidence {
        let digits_of =
            |cells: CellSet| cells.into_iter().fold(DigitSet::EMPTY, |all, cell| all | position.digits(cell));
        let [one, other] = self.sets.map(|cells| {
            format!(
                "{} {} all but one of {}",
                list(cells),
                if cells.has_several() { "hold" } else { "holds" },
                list(digits_of(cells).iter())
            )
        });
        let sequel = match self.links.single() {
            Some(link) => {
                format!("Their {link}s see each other, so one set lacks {link}, and has all its other digits")
            }
            None => format!(
                "Their {} see each other, so each set has one of those two, and all its other digits",
                list(self.links.iter().map(|link| format!("{link}s")))
            ),
        };
        let candidates = position.among(self.sets[0] | self.sets[1], DigitSet::ALL);
        Evidence::new(format!("{one}; {other}. {sequel}"), [], candidates)
    }
}
