//! Narrowing the cells of a sum: by its bounds, and exactly once three or fewer are open.

use super::filter::{ALL_DIGITS, Table, Term};
use crate::board::ones;
use crate::variant::constraint::DIGITS;
use std::hint::select_unpredictable;

/// Each digit turned into 10 less itself.
static MIRRORED: Table = {
    let (mut table, mut digits) = ([0; _], 0);
    while digits <= ALL_DIGITS {
        table[digits as usize] = digits.reverse_bits() >> (16 - DIGITS);
        digits += 1;
    }
    table
};

#[inline(always)]
fn mirrored(digits: u16) -> u16 {
    MIRRORED[usize::from(digits & ALL_DIGITS)]
}

/// A cell's digits as its term counts them, or the other way round.
#[inline(always)]
pub fn signed(term: &Term, digits: u16) -> u16 {
    select_unpredictable(term.is_negative, mirrored(digits), digits)
}

/// The lowest, as a number.
#[inline(always)]
fn digit(digits: u16) -> i32 {
    digits.trailing_zeros() as i32 + 1
}

#[inline(always)]
fn lowest(digits: u16) -> u16 {
    digits & digits.wrapping_neg()
}

/// The first digit that is not `taken`, from the lowest of `digits` on: a carry runs through those that are.
#[inline(always)]
fn first_free(taken: u16, digits: u16) -> u16 {
    taken.wrapping_add(lowest(digits)) & !taken
}

/// Narrows the candidates of a sum's cells and leaves them [`signed`], or tells that there is nothing to gain. Fails
/// if the total is out of reach. `ends` is room for each group's lowest different digits, and mirrored, its highest.
#[inline(always)]
pub fn narrow(terms: &[Term], total: i32, cells: &mut [u16], ends: &mut [[u16; 2]]) -> Option<bool> {
    let (mut above, mut below) = (total, 10 * cells.len() as i32 - total);
    let (mut low, mut high, mut taken, mut unfilled) = (0, 0, 0, 0);
    for (term, digits) in terms.iter().zip(&mut *cells) {
        *digits = signed(term, *digits);
        [low, high] = select_unpredictable(term.is_first, [0, 0], [low, high]);
        let (least, most) = (first_free(low, *digits), first_free(high, mirrored(*digits)));
        (low, high, taken) = (low | least, high | most, taken | least | most);
        (above, below) = (above - digit(least), below - digit(most));
        ends[usize::from(term.group)] = [low, high];
        unfilled += usize::from(*digits != lowest(*digits));
    }
    if above < 0 || below < 0 || taken > ALL_DIGITS {
        return None;
    }
    if above.min(below) >= DIGITS as i32 - 1 && unfilled > 3 {
        return Some(false);
    }
    // Without one cell, a group's least sum falls at most by the top of the run of digits in which that cell's lies.
    let up_to = |taken, digits, slack: i32| (first_free(taken, digits) << slack.min(9)).wrapping_sub(1);
    let (mut open, mut count, mut missing) = ([(0, 0); 4], 0, total);
    for (nth, (term, digits)) in terms.iter().zip(&mut *cells).enumerate() {
        let [low, high] = ends[usize::from(term.group)];
        *digits &= up_to(low, *digits, above) & mirrored(up_to(high, mirrored(*digits), below));
        let is_open = *digits & digits.wrapping_sub(1) != 0;
        open[count.min(3)] = (nth, term.group);
        count += usize::from(is_open);
        missing -= select_unpredictable(is_open, 0, digit(*digits));
    }
    let [(first, first_group), (second, second_group), (third, third_group), _] = open;
    match count {
        0 if missing != 0 => return None,
        1 => cells[first] &= 1 << missing.clamp(0, 10) >> 1,
        2 => [cells[first], cells[second]] = pair([cells[first], cells[second]], missing, first_group == second_group),
        3 => {
            let mut kept = [0; 3];
            for digit in ones(cells[first]) {
                let beside = |digits: u16, group| digits & !(u16::from(group == first_group) << digit);
                let others = [beside(cells[second], second_group), beside(cells[third], third_group)];
                let others = pair(others, missing - digit as i32 - 1, second_group == third_group);
                kept = [kept[0] | u16::from(others[0] != 0) << digit, kept[1] | others[0], kept[2] | others[1]];
            }
            [cells[first], cells[second], cells[third]] = kept;
        }
        _ => {}
    }
    Some(true)
}

/// The candidates with which two cells add up to `total`.
#[inline(always)]
fn pair([first, second]: [u16; 2], total: i32, differ: bool) -> [u16; 2] {
    let total = total.clamp(1, 19);
    let partners = |digits| (u32::from(mirrored(digits)) << total >> 10) as u16;
    let half = u16::from(differ && total % 2 == 0) << (total / 2) >> 1;
    let first = first & partners(second) & !half;
    [first, partners(first)]
}
