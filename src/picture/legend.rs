//! The words that tell a player what each drawing means.

use crate::variant::{Board, Kind};

/// A kind of constraint, as a page of rules has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Legend {
    /// As in "killer Sudoku".
    pub name: &'static str,
    pub rule: &'static str,
}

/// The names of the board's rules that have nothing to draw.
pub(super) fn unseen(board: &Board) -> Vec<&'static str> {
    Kind::all().filter(|&kind| Legend::is_caption(kind) && board.has(kind)).map(|kind| Legend::of(kind).name).collect()
}

impl Legend {
    /// Whether a rule has nothing to draw, and is named under the grid instead.
    pub fn is_caption(kind: Kind) -> bool {
        use Kind::*;
        matches!(kind, StrictKropki | StrictXv | AntiKnight | AntiKing | AntiConsecutive | DisjointSets)
    }

    pub fn of(kind: Kind) -> Self {
        let (name, rule) = match kind {
            Kind::Candidates => (
                "odd and even",
                "A grey disc holds an odd digit, a grey square an even one, and a cell with small digits one of those.",
            ),
            Kind::Cage => (
                "killer",
                "No digit repeats in a dashed cage, and its digits add up to the number in its corner, if it has one.",
            ),
            Kind::Arrow => ("arrow", "The digits along an arrow add up to the digit in its circle. They may repeat."),
            Kind::LittleKiller => (
                "little killer",
                "A number outside the grid is the sum of the diagonal that it points along. Its digits may repeat.",
            ),
            Kind::RegionSumLine => {
                ("region sum", "The thick borders cut a broad dashed line into stretches, which all have the same sum.")
            }
            Kind::Thermo => ("thermo", "The digits on a thermometer rise from its bulb to its tip."),
            Kind::Whisper => (
                "whisper",
                "Neighbours on a zigzag line differ by at least 5, or by at least the number that stands on it.",
            ),
            Kind::Palindrome => ("palindrome", "The digits on a line of beads read the same from both ends."),
            Kind::Renban => ("renban", "The digits on a hollow line are consecutive, in any order, and none repeats."),
            Kind::WhiteDot => ("white dot", "Digits with a white dot between them differ by 1."),
            Kind::BlackDot => ("black dot", "Of two digits with a black dot between them, one is twice the other."),
            Kind::X => ("X", "Digits with an X between them add up to 10."),
            Kind::V => ("V", "Digits with a V between them add up to 5."),
            Kind::GreaterThan => ("greater-than", "A sign between two cells points to the smaller digit."),
            Kind::StrictKropki => (
                "all dots given",
                "Where cells share a side and have no dot, their digits do not differ by 1, and neither is twice the other.",
            ),
            Kind::StrictXv => (
                "all X and V given",
                "Where cells share a side and have no X or V, their digits add up to neither 10 nor 5.",
            ),
            Kind::AntiKnight => ("anti-knight", "Cells a knight's move apart in chess hold different digits."),
            Kind::AntiKing => ("anti-king", "Cells that touch at a corner hold different digits."),
            Kind::AntiConsecutive => ("non-consecutive", "The digits of cells that share a side do not differ by 1."),
            Kind::Diagonal => ("diagonal", "No digit repeats on a marked diagonal."),
            Kind::Windoku => ("windoku", "No digit repeats in a shaded window."),
            Kind::DisjointSets => ("disjoint sets", "Cells at the same place in their boxes hold different digits."),
            Kind::Jigsaw => ("jigsaw", "No digit repeats in a region with a thick outline."),
            Kind::NoBoxes => ("no boxes", "The usual boxes do not count."),
        };
        Self { name, rule }
    }
}
