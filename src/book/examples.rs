//! A small picture of each rule at work.

use super::rules::Topic;
use crate::picture::Diagram;
use crate::record;
use crate::variant::{Board, Constraint, Kind, Rules, Size, Variant};

/// The regions of the jigsaws.
const LAYOUT: &[u8] = b"AAABBBAACBBDACCCBDECCDDDEEFFFDEEEFFF";

/// A constraint: its kind, its number, and its cells, where 23 is row 2, column 3.
type Item = (Kind, i32, &'static [usize]);

/// The picture for a topic, and the words under it. `like` is a board that has the topic.
pub(super) fn of(topic: Topic, like: &Board) -> (Diagram, &'static str) {
    let (board, caption) = match topic {
        Topic::Plain(_) => {
            (one_of_each_unit(like), "A full row, a full column and a full box. None has a digit twice.")
        }
        Topic::Overlay => (board(JIGSAW, &[], true), "The region at the top left is full, though its box is not."),
        Topic::Rule(kind) => {
            let (rows, items, caption) = of_kind(kind);
            (board(rows, items, kind == Kind::Jigsaw), caption)
        }
    };
    (record::Board::Variant(&board).into(), caption)
}

const JIGSAW: &str = "425... 61.... 3..... ...... ...... ......";

/// The rows of a board, its constraints, and a caption.
fn of_kind(kind: Kind) -> (&'static str, &'static [Item], &'static str) {
    use Kind::*;
    const ODD: i32 = Constraint::ODD & 0x3f;
    /// As candidates, they make a grey square.
    const GREY: i32 = !Constraint::ODD & 0x3f;
    const CENTRE: &str = "...... ...... ..3... ...... ...... ......";
    match kind {
        Candidates => (
            "...... .5..2. ...... ...... .6..1. ......",
            &[(Candidates, ODD, &[22]), (Candidates, GREY, &[25]), (Candidates, GREY, &[52]), (Candidates, ODD, &[55])],
            "5 and 1 are odd. 2 and 6 are even.",
        ),
        Cage => (
            "...... .42... ..3... ....6. ....5. ......",
            &[(Cage, 9, &[22, 23, 33]), (Cage, 11, &[45, 55]), (Cage, 3, &[52, 53])],
            "4 + 2 + 3 = 9, and 6 + 5 = 11.",
        ),
        Arrow => (
            "...... .6.... ..12.. ....3. .541.. ......",
            &[(Arrow, 0, &[22, 33, 34, 45]), (Arrow, 0, &[52, 53, 54])],
            "6 = 1 + 2 + 3, and 5 = 4 + 1.",
        ),
        LittleKiller => ("...... ...... ...... 4..... .2.... ..4...", &[(LittleKiller, 10, &[41])], "4 + 2 + 4 = 10."),
        RegionSumLine => (
            "...... .145.. ...3.. ...2.. ...... ......",
            &[(RegionSumLine, 0, &[22, 23, 24, 34, 44])],
            "The line runs through three boxes: 1 + 4, then 5, then 3 + 2.",
        ),
        Thermo => (
            "...... .134.. ...6.. ...... ..532. ......",
            &[(Thermo, 0, &[22, 23, 24, 34]), (Thermo, 0, &[55, 54, 53])],
            "1, 3, 4, 6 and 2, 3, 5. The digits may skip, but never fall or repeat.",
        ),
        Whisper => (
            "......... ......... ..1729... .....3... .....8... ......... ......... ......... .........",
            &[(Whisper, 5, &[33, 34, 35, 36, 46, 56])],
            "Along the line, the digits differ by 6, 5, 7, 6 and 5.",
        ),
        Palindrome => (
            "...... .25... ...4.. ....5. ....2. ......",
            &[(Palindrome, 0, &[22, 23, 34, 45, 55])],
            "2, 5, 4, 5, 2 from either end.",
        ),
        Renban => (
            "...... .425.. ...3.. ...... ..6... ......",
            &[(Renban, 0, &[22, 23, 24, 34]), (Renban, 0, &[53, 52])],
            "4, 2, 5 and 3 are the digits from 2 to 5. Beside the 6 there has to be a 5.",
        ),
        WhiteDot | BlackDot | StrictKropki => (
            "...... .45... ...... ...36. ....5. ......",
            &[(WhiteDot, 0, &[22, 23]), (BlackDot, 0, &[44, 45]), (WhiteDot, 0, &[45, 55])],
            "4 and 5 differ by 1, as do 6 and 5. 6 is twice 3.",
        ),
        X | V | StrictXv => (
            "...... .46... ...... ....2. ....3. ......",
            &[(X, 0, &[22, 23]), (V, 0, &[45, 55])],
            "4 + 6 = 10, and 2 + 3 = 5.",
        ),
        GreaterThan => (
            "...... .52... ...... ....1. ....4. ......",
            &[(GreaterThan, 0, &[22, 23]), (GreaterThan, 0, &[55, 45])],
            "5 is greater than 2, and 4 than 1.",
        ),
        AntiKnight => (
            CENTRE,
            &[(AntiKnight, 0, &[]), (Candidates, GREY, &[12, 14, 21, 25, 41, 45, 52, 54])],
            "The grey cells are a knight’s move from the 3, so none of them holds a 3.",
        ),
        AntiKing => (
            CENTRE,
            &[(AntiKing, 0, &[]), (Candidates, GREY, &[22, 24, 42, 44])],
            "The grey cells touch the 3 at a corner, so none of them holds a 3.",
        ),
        AntiConsecutive => (
            CENTRE,
            &[(AntiConsecutive, 0, &[]), (Candidates, GREY, &[23, 32, 34, 43])],
            "The grey cells share a side with the 3, so none of them holds a 2 or a 4.",
        ),
        DisjointSets => (
            CENTRE,
            &[(DisjointSets, 0, &[]), (Candidates, GREY, &[13, 16, 36, 53, 56])],
            "The 3 is at the top right of its box, and so is each grey cell. None of them holds a 3.",
        ),
        Diagonal => (
            "4..... .1.... ..6... ...2.. ....5. .....3",
            &[(Diagonal, 1, &[]), (Diagonal, -1, &[])],
            "One diagonal is full. It has each digit once.",
        ),
        Windoku => (
            "......... .472..... .915..... .638..... ......... ......... ......... ......... .........",
            &[(Windoku, 0, &[])],
            "One window is full. It has each digit once.",
        ),
        Jigsaw => (JIGSAW, &[(NoBoxes, 0, &[])], "The region at the top left is full. It has each digit once."),
        NoBoxes => (
            "425163 2..... 6..... 1..... 3..... 5.....",
            &[(NoBoxes, 0, &[])],
            "A full row and a full column. Neither has a digit twice.",
        ),
    }
}

fn board(rows: &str, items: &[Item], has_jigsaw: bool) -> Board {
    let values: Vec<_> = rows.replace(' ', "").bytes().map(|cell| cell.saturating_sub(b'0')).collect();
    let build = || {
        let size = Size::new(values.len().isqrt())?;
        let mut constraints = Vec::new();
        for &(kind, number, cells) in items {
            let cells = cells.iter().map(|cell| (cell / 10 - 1) * size.side() + cell % 10 - 1);
            match kind {
                Kind::Candidates => constraints.extend(cells.map(|cell| Constraint::new(kind, number, [cell]))),
                _ => constraints.push(Constraint::new(kind, number, cells)),
            }
        }
        if has_jigsaw {
            constraints.push(Constraint::jigsaw(size, LAYOUT)?);
        }
        Board::new(Rules { size, variant: Variant::Classic }, &values, None)?.with_constraints(constraints)
    };
    build().expect("the examples are sound")
}

/// The first row, the first column and one box of a full grid.
fn one_of_each_unit(like: &Board) -> Board {
    let (size, side) = (like.rules().size, like.side());
    let (height, width) = size.box_shape();
    let shown = size.box_of(height * side + width);
    let value = |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        // Each row is the one above, moved on by a box.
        let digit = (row * width + row / height + column) % side;
        if row == 0 || column == 0 || size.box_of(cell) == shown { digit as u8 + 1 } else { 0 }
    };
    like.with_values(&(0..size.cells()).map(value).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_example_shows_its_topic_and_keeps_the_rules() {
        let plain =
            |size: Size| Board::new(Rules { size, variant: Variant::Classic }, &vec![0; size.cells()], None).unwrap();
        let families = [Kind::BlackDot, Kind::StrictKropki, Kind::V, Kind::StrictXv];
        let rules = Kind::all().filter(|kind| !families.contains(kind)).map(Topic::Rule).chain([Topic::Overlay]);
        for (topic, size) in
            rules.map(|topic| (topic, Size::NINE)).chain(Size::ALL.map(|size| (Topic::Plain(size), size)))
        {
            let (example, _) = of(topic, &plain(size));
            assert!(Topic::of(example.givens()).contains(&topic), "{topic:?}");
            assert_eq!(example.givens().conflict(), None, "{topic:?}");
        }
    }
}
