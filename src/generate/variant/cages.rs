//! Cages for a full grid, as newspapers print them.

use crate::board::Symmetry;
use crate::logic::Grade;
use crate::random::Random;
use crate::variant::{Board, CellSet, Constraint, Kind, Layout};
use std::array::from_fn;

const LARGEST: usize = 5;
/// A cage of one cell is a given in disguise.
const MOST_LONE_CELLS: usize = 2;

/// Connected cages that cover `solution`, unless too many cells were left alone. A harder grade gets fewer.
///
/// Every cell starts as a cage. Walls fall in random order: between lone cells until there are enough pairs, then around
/// the cells that are still alone, and then anywhere until there are few enough cages.
pub fn random_cages(
    solution: &Board,
    grade: Option<Grade>,
    symmetry: Symmetry,
    random: &mut Random,
) -> Option<Vec<Constraint>> {
    let size = solution.rules().size;
    // The cells of ten cages.
    let cells_in_ten = match grade {
        Some(Grade::Easy | Grade::Medium) => 26,
        Some(Grade::Hard) | None => 30,
        Some(_) => 33,
    };
    let count = 10 * size.cells() / cells_in_ten;
    let walls_of = |cell| [(0, 1), (1, 0)].map(|(down, right)| Some([cell, size.step(cell, down, right)?]));
    let mut walls: Vec<_> = (0..size.cells()).flat_map(walls_of).flatten().collect();
    let (layout, mut holders) = (&*Layout::of(solution), [CellSet::NONE; 10]);
    for (cell, &value) in solution.values().iter().enumerate() {
        holders[usize::from(value)] |= CellSet::of(cell);
    }
    let mut cages = Cages { solution, symmetry, layout, holders, of_cell: from_fn(CellSet::of), count: size.cells() };
    for lone_cells in [2, 1, 0] {
        random.shuffle(&mut walls);
        for &wall in &walls {
            let is_done = match lone_cells {
                2 => size.cells() - cages.count >= count,
                1 => false,
                _ => cages.count <= count,
            };
            if !is_done && wall.iter().filter(|&&cell| cages.of_cell[cell] == CellSet::of(cell)).count() >= lone_cells {
                cages.open(wall);
            }
        }
    }
    let sum = |cage: CellSet| cage.iter().map(|cell| i32::from(solution.values()[cell])).sum();
    (cages.all().filter(|cage| cage.len() == 1).count() <= MOST_LONE_CELLS)
        .then(|| cages.all().map(|cage| Constraint::new(Kind::Cage, sum(cage), cage.iter())).collect())
}

struct Cages<'a> {
    solution: &'a Board,
    symmetry: Symmetry,
    layout: &'a Layout,
    /// For each value, the cells that have it.
    holders: [CellSet; 10],
    /// For each cell, its cage.
    of_cell: [CellSet; 81],
    count: usize,
}

impl Cages<'_> {
    /// In the order of their first cells.
    fn all(&self) -> impl Iterator<Item = CellSet> {
        let cages = self.of_cell[..self.solution.values().len()].iter().enumerate();
        cages.filter(|(cell, cage)| cage.first() == Some(*cell)).map(|(_, &cage)| cage)
    }

    /// Removes a wall and its images, unless a cage would grow too large, repeat a digit, or let two trade places.
    fn open(&mut self, wall: [usize; 2]) {
        let (solution, symmetry) = (self.solution, self.symmetry);
        let images = |cells: CellSet| {
            let next = move |last: &CellSet| {
                Some(last.iter().map(|cell| solution.image(symmetry, cell)).collect()).filter(|&next| next != cells)
            };
            std::iter::successors(Some(cells), next)
        };
        let pair = self.of_cell[wall[0]] | self.of_cell[wall[1]];
        if pair == self.of_cell[wall[0]] {
            return;
        }
        // Near the middle, the new cage may overlap its own images, and is then one with them.
        let overlaps = images(pair).skip(1).any(|image| !(image & pair).is_empty());
        let cage = if overlaps { images(pair).fold(pair, |cage, image| cage | image) } else { pair };
        let digits = |cage: CellSet| cage.iter().fold(0u16, |digits, cell| digits | 1 << solution.values()[cell]);
        if cage.len() > LARGEST || images(cage).any(|image| digits(image).count_ones() as usize != cage.len()) {
            return;
        }
        let (halves, before) = (wall.map(|cell| self.of_cell[cell]), (self.of_cell, self.count));
        for image in images(cage) {
            self.count -= image.iter().filter(|&cell| self.of_cell[cell].first() == Some(cell)).count() - 1;
            for cell in image.iter() {
                self.of_cell[cell] = image;
            }
        }
        let can_trade = |(some, others): (CellSet, CellSet)| {
            some.iter().any(|one| others.iter().any(|other| self.can_trade(one, other)))
        };
        if images(halves[0]).zip(images(halves[1])).any(can_trade) {
            (self.of_cell, self.count) = before;
        }
    }

    /// Whether the digits of two cells in one cage could trade places, there and elsewhere, with every sum intact.
    /// Most killers that have a second solution have such a one.
    fn can_trade(&self, one: usize, other: usize) -> bool {
        let holders = |cell: usize| self.holders[usize::from(self.solution.values()[cell])];
        let (both, units_of) = (holders(one) | holders(other), &self.layout.units_of);
        let (mut traded, mut done) = (CellSet::of(one) | CellSet::of(other), CellSet::NONE);
        while let Some(cell) = (traded - done).first() {
            done |= CellSet::of(cell);
            traded |= self.of_cell[cell] & both;
            for peer in (both - traded).iter().filter(|&peer| units_of[peer] & units_of[cell] != 0) {
                if (self.of_cell[peer] & both).len() < 2 {
                    return false;
                }
                traded |= CellSet::of(peer);
            }
        }
        true
    }
}
