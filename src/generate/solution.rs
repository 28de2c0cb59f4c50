//! Random full grids.

use super::cells::UNITS;
use crate::board::{DigitSet, Grid};
use crate::canonical::Transformation;
use crate::random::Random;

const ALL: u32 = DigitSet::ALL.bits() as u32;

/// Each number up to 9 divides this, so one random *ticket* below it can choose evenly among any set of digits.
const TICKETS: usize = 2520;
/// Runs of tickets that choose alike from every set. One starts at each fraction whose denominator is 9 or less.
const RUNS: usize = 28;

/// Each ticket's run, and for each run and set of digits the member that it chooses, as a set of one. The run can be
/// looked up before the set is known, so each cell waits for the one before it no longer than a load takes.
static CHOICES: ([u8; TICKETS], [[u16; 512]; RUNS]) = {
    let (mut runs, mut chosen, mut started, mut ticket) = ([0; TICKETS], [[0; 512]; RUNS], 0, 0);
    while ticket < TICKETS {
        let mut size = 9;
        while size > 0 && ticket * size % TICKETS != 0 {
            size -= 1;
        }
        if size > 0 {
            chosen[started] = chosen_by(ticket);
            started += 1;
        }
        runs[ticket] = started as u8 - 1;
        ticket += 1;
    }
    (runs, chosen)
};

const fn chosen_by(ticket: usize) -> [u16; 512] {
    let (mut chosen, mut set) = ([0; 512], 1u16);
    while set < 512 {
        let (mut rest, mut skipped) = (set, ticket * set.count_ones() as usize / TICKETS);
        while skipped > 0 {
            (rest, skipped) = (rest & (rest - 1), skipped - 1);
        }
        chosen[set as usize] = 1 << rest.trailing_zeros();
        set += 1;
    }
    chosen
}

/// A full grid, filled cell by cell with random digits. Any grid can come out, though not with exactly equal chance.
pub(super) fn random_solution(stream: &mut Random) -> Grid {
    // A copy stays in registers.
    let mut random = stream.clone();
    // Sets of digits: for each cell before the one in hand, the one that it has, and those still to try there.
    let (mut chosen, mut untried, mut used) = ([0; 81], [0; 81], [0u32; 32]);
    let (mut cell, mut options) = (0, ALL);
    let units = |cell: usize| UNITS[cell].map(|unit| usize::from(unit) % 32);
    loop {
        // A dead end uses up a random number too, and seeds depend on that.
        let ticket = random.below(TICKETS);
        if options == 0 {
            // The first cell never runs out: each of its digits starts some grid.
            cell -= 1;
            units(cell).into_iter().for_each(|unit| used[unit] ^= chosen[cell]);
            options = untried[cell];
            continue;
        }
        let digit = u32::from(CHOICES.1[usize::from(CHOICES.0[ticket])][options as usize % 512]);
        (chosen[cell], untried[cell]) = (digit, options ^ digit);
        if cell == 80 {
            break;
        }
        // The next cell's options do not wait for the digit to be stored: within a row, it is just one fewer.
        let next = units(cell + 1).into_iter().fold(ALL, |options, unit| options & !used[unit]);
        units(cell).into_iter().for_each(|unit| used[unit] ^= digit);
        cell += 1;
        options = if UNITS[cell][1] == 9 { next } else { next & !digit };
    }
    *stream = random;
    // Filling in reading order treats the first rows unlike the last; a random equivalent favours no place.
    Transformation::random(stream).grid(&Grid::from_values(chosen.map(|digit| digit.trailing_zeros() as u8 + 1)))
}
