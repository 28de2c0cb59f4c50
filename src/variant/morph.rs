//! The changes that leave a puzzle the same puzzle.
//!
//! The classic rules allow any order of the bands, the stacks and the lines within them. Other rules are tied to their
//! cells, and allow only the turns and mirrors of the square.

use super::board::Board;
use super::constraint::Kind;
use super::rules::Size;
use crate::random::Random;
use rand::RngExt;
use rand::seq::SliceRandom;

/// A rearrangement of the cells, and new names for the digits where the rules allow them.
#[derive(Clone, Debug)]
pub struct Transformation {
    /// For each cell, the one that its digit comes from.
    sources: Vec<usize>,
    /// For each value, its new one.
    values: Vec<u8>,
    /// What regions and constraints follow.
    turn: Option<Turn>,
}

impl Transformation {
    /// Any that keeps the rules of `board`, each as likely as the next. The order of the draws fixes what a seed means.
    pub fn random(board: &Board, random: &mut Random) -> Self {
        let size = board.rules().size;
        let turn = (!board.has_only_classic_rules()).then(|| {
            let turns: Vec<_> = Turn::all(board).collect();
            turns[random.below(turns.len())]
        });
        let sources = turn.map_or_else(|| shuffled_cells(size, random), Turn::sources);
        let mut values: Vec<u8> = (0..=size.side() as u8).collect();
        if board.allows_renaming() {
            values[1..].shuffle(random.rng());
        }
        Self { sources, values, turn }
    }

    /// The equivalent of the board that it was drawn for, or of another with the same rules, such as its solution.
    pub fn apply(&self, board: &Board) -> Board {
        let values = self.values(board.values());
        match self.turn {
            Some(turn) => turn.board(board).with_values(&values),
            None => board.with_values(&values),
        }
    }

    /// The same for just a value in each cell.
    pub fn values(&self, values: &[u8]) -> Vec<u8> {
        self.sources.iter().map(|&source| self.values[usize::from(values[source])]).collect()
    }
}

fn shuffled_cells(size: Size, random: &mut Random) -> Vec<usize> {
    let (side, (height, width)) = (size.side(), size.box_shape());
    let [rows, columns] = [height, width].map(|group| {
        let mut lines: Vec<usize> = (0..side).collect();
        let mut groups: Vec<&mut [usize]> = lines.chunks_mut(group).collect();
        groups.shuffle(random.rng());
        for lines in &mut groups {
            lines.shuffle(random.rng());
        }
        groups.into_iter().flat_map(|lines| lines.to_vec()).collect::<Vec<_>>()
    });
    let (down, across) = if height == width && random.rng().random() { (1, side) } else { (side, 1) };
    rows.iter().flat_map(|row| columns.iter().map(move |column| row * down + column * across)).collect()
}

/// The values as they are, and also transposed if the boxes are square.
pub(super) fn orientations(size: Size, values: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let (height, width) = size.box_shape();
    [0, Turn::TRANSPOSES]
        .into_iter()
        .take(if height == width { 2 } else { 1 })
        .map(move |ways| Turn { size, ways }.cells(values))
}

/// One of the eight turns and mirrors of the square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    size: Size,
    /// A bit for each of three mirrors, which are applied in the order below.
    ways: u8,
}

impl Turn {
    const FLIPS_ROWS: u8 = 1;
    const FLIPS_COLUMNS: u8 = 2;
    const TRANSPOSES: u8 = 4;

    /// Those that keep a board's rules. Boxes that are not square cannot be stood on end.
    pub(super) fn all(board: &Board) -> impl Iterator<Item = Self> {
        let size = board.rules().size;
        let (height, width) = size.box_shape();
        let is_upright = height != width && (board.has_boxes() || board.has(Kind::DisjointSets));
        (0..if is_upright { Self::TRANSPOSES } else { 8 }).map(move |ways| Self { size, ways })
    }

    /// Where `cell` goes.
    fn image(self, cell: usize) -> usize {
        let side = self.size.side();
        let flipped = |line: usize, way: u8| if self.ways & way == 0 { line } else { side - 1 - line };
        let (row, column) = (flipped(cell / side, Self::FLIPS_ROWS), flipped(cell % side, Self::FLIPS_COLUMNS));
        if self.ways & Self::TRANSPOSES == 0 { row * side + column } else { column * side + row }
    }

    /// Moves an item for each cell.
    fn cells<T: Copy>(self, items: &[T]) -> Vec<T> {
        let mut moved = items.to_vec();
        for (cell, &item) in items.iter().enumerate() {
            moved[self.image(cell)] = item;
        }
        moved
    }

    fn sources(self) -> Vec<usize> {
        self.cells(&(0..self.size.cells()).collect::<Vec<_>>())
    }

    /// Moves the digits, the regions and the constraints. Those come out in one order, whatever theirs was.
    pub(super) fn board(self, board: &Board) -> Board {
        let regions = board.regions().map(|letters| self.cells(letters));
        let mut constraints: Vec<_> =
            board.constraints().iter().map(|it| it.moved(self.size, &|cell| self.image(cell))).collect();
        constraints.sort_unstable();
        constraints.dedup();
        Board::new(board.rules(), &self.cells(board.values()), regions.as_deref())
            .and_then(|turned| turned.with_symbols(board.symbols()).with_constraints(constraints))
            .expect("a turn keeps the sizes of regions, and neighbours together")
    }
}
