//! A form of a classic board of any size, found as those of graphs are. A 16×16 board has 10^14 arrangements.
//!
//! Each row, column and digit gets a *colour*: a hash of the colours that it meets at its clues, worked out again and
//! again until that tells no more of them apart. No disguise changes a colour, so sorting the lines by colour arranges
//! all disguises alike. A typical puzzle needs no more.
//!
//! Where lines are still alike, as all are in a full grid, each in turn is singled out with a colour of its own. That
//! makes a tree of arrangements, and the form is the smallest of its leaves. Two leaves that read the same show a
//! symmetry of the board, and the second one's whole branch is then a copy of one that is done.

use crate::variant::layout::MAX_SIDE;
use crate::variant::morph::orientations;
use crate::variant::rules::Size;
use crate::variant::unit::numbered;
use std::collections::HashMap;

/// Where the rows, the columns and the digits begin among the colours.
const ROWS: usize = 0;
const COLUMNS: usize = MAX_SIDE;
const DIGITS: usize = 2 * MAX_SIDE;

type Colours = [u64; 3 * MAX_SIDE];

pub fn form(size: Size, values: &[u8]) -> Vec<u8> {
    let forms = orientations(size, values).map(|values| Tree::new(size, &values).smallest_leaf());
    forms.min().unwrap_or_default()
}

/// SplitMix64's last step. The forms depend on it, so it must never change.
fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// A hash of colours in any order.
fn blend(colours: &[u64]) -> u64 {
    mix(colours.iter().fold(0, |sum, &colour| sum.wrapping_add(mix(colour))))
}

struct Tree<'a> {
    size: Size,
    values: &'a [u8],
    /// The row, the column and the digit of each, as places among the colours.
    clues: Vec<[usize; 3]>,
    /// The rows and columns that have a clue. The order of the others does not show.
    lines: Vec<usize>,
    /// The lines that are singled out at present.
    path: Vec<usize>,
    /// The path to each leaf, by how the leaf reads and where it puts the lines of that path.
    leaves: HashMap<(Vec<u8>, Vec<usize>), Vec<usize>>,
}

impl<'a> Tree<'a> {
    fn new(size: Size, values: &'a [u8]) -> Self {
        let side = size.side();
        let clues: Vec<_> = (0..values.len())
            .filter(|&cell| values[cell] != 0)
            .map(|cell| [ROWS + cell / side, COLUMNS + cell % side, DIGITS + usize::from(values[cell]) - 1])
            .collect();
        let with_clues = clues.iter().fold(0_u32, |lines, &[row, column, _]| lines | 1 << row | 1 << column);
        let lines = (0..DIGITS).filter(|line| with_clues >> line & 1 == 1).collect();
        Self { size, values, clues, lines, path: Vec::new(), leaves: HashMap::new() }
    }

    fn smallest_leaf(mut self) -> Vec<u8> {
        self.explore(&self.refined(std::array::from_fn(|place| mix(1 + (place / MAX_SIDE) as u64))));
        self.leaves.into_keys().map(|(reading, _)| reading).min().unwrap_or_default()
    }

    /// Returns the depth at which the search goes on, which is less than the parent's if a symmetry has shown.
    fn explore(&mut self, colours: &Colours) -> usize {
        let depth = self.path.len();
        let single_out = |line: usize| {
            let mut colours = *colours;
            colours[line] = mix(!colours[line]);
            (line, self.refined(colours))
        };
        let children: Vec<_> = self.most_alike(colours).into_iter().map(single_out).collect();
        // Any rule that no disguise changes may thin the tree.
        let Some(lowest) = children.iter().map(|(_, colours)| blend(colours)).min() else { return self.leaf(colours) };
        for (line, colours) in children.iter().filter(|(_, colours)| blend(colours) == lowest) {
            self.path.push(*line);
            let resume_at = self.explore(colours);
            self.path.pop();
            if resume_at < depth {
                return resume_at;
            }
        }
        depth
    }

    /// The largest set of lines of one colour, or none if all differ.
    fn most_alike(&self, colours: &Colours) -> Vec<usize> {
        let mut lines = self.lines.clone();
        lines.sort_unstable_by_key(|&line| colours[line]);
        let sets = lines.chunk_by(|&one, &other| colours[one] == colours[other]);
        sets.filter(|set| set.len() > 1).max_by_key(|set| set.len()).unwrap_or_default().to_vec()
    }

    /// For the rows and the columns: where they begin among the colours, and how many stay together.
    fn directions(&self) -> [(usize, usize); 2] {
        let (height, width) = self.size.box_shape();
        [(ROWS, height), (COLUMNS, width)]
    }

    fn refined(&self, mut colours: Colours) -> Colours {
        let mut kinds = 0;
        loop {
            let mut next = colours;
            for clue @ &[row, column, digit] in &self.clues {
                let met = mix(colours[row] ^ colours[column].rotate_left(21) ^ colours[digit].rotate_left(42));
                for &place in clue {
                    next[place] = next[place].wrapping_add(met);
                }
            }
            for (first, group) in self.directions() {
                for chute in next[first..first + self.size.side()].chunks_mut(group) {
                    let whole = blend(chute);
                    for colour in chute {
                        *colour = colour.wrapping_add(whole);
                    }
                }
            }
            colours = next.map(mix);
            let mut sorted = colours;
            sorted.sort_unstable();
            let before = std::mem::replace(&mut kinds, sorted.chunk_by(u64::eq).count());
            if kinds <= before {
                return colours;
            }
        }
    }

    /// Notes the arrangement by these colours, and returns the depth at which the search goes on.
    fn leaf(&mut self, colours: &Colours) -> usize {
        let side = self.size.side();
        let [rows, columns] = self.directions().map(|(first, group)| {
            let (mut lines, colours): (Vec<_>, _) = ((0..side).collect(), &colours[first..]);
            lines.sort_by_cached_key(|&line| {
                (blend(&colours[line / group * group..][..group]), line / group, colours[line])
            });
            lines
        });
        let arranged: Vec<_> = rows
            .iter()
            .flat_map(|row| columns.iter().map(move |column| row * side + column))
            .map(|cell| self.values[cell])
            .collect();
        let order: Vec<_> =
            rows.iter().map(|row| ROWS + row).chain(columns.iter().map(|column| COLUMNS + column)).collect();
        let places = self.path.iter().filter_map(|line| order.iter().position(|other| other == line)).collect();
        let first = self.leaves.entry((numbered(&arranged).collect(), places)).or_insert_with(|| self.path.clone());
        first.iter().zip(&self.path).take_while(|(one, other)| one == other).count()
    }
}
