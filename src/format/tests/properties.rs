//! What holds for any puzzles, and for any bytes.

use super::*;
use crate::board::{Candidates, Cell, DigitSet, Grid};
use crate::format::{PuzzleFormat, parse_board};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// The draws for a board of any size: for each cell, a chance of being filled and a digit.
type Draws = Vec<(u8, u8)>;

fn draws() -> impl Strategy<Value = Draws> {
    vec((0..10u8, 0..18u8), 81)
}

/// From empty to full, conflicts and all.
fn board(kit: &Kit, draws: &Draws, is_filled: impl Fn(usize, u8) -> bool) -> BoardBuf {
    let cell = |(cell, &(chance, digit)): (usize, &(u8, u8))| {
        if is_filled(cell, chance) { char::from(b'1' + digit % kit.side() as u8) } else { '.' }
    };
    let text: String = draws.iter().enumerate().take(kit.notation().cells()).map(cell).collect();
    parse_board(&text, kit.notation(), Some(kit.regions)).unwrap()
}

/// Each row has a clue and an empty cell, so that any style of grid can be told from its borders.
fn ordinary(kit: &Kit, draws: &[Draws]) -> Vec<BoardBuf> {
    let is_filled = |cell: usize, chance: u8| cell % kit.side() == 4 || (chance < 5 && cell % kit.side() != 2);
    draws.iter().map(|draws| board(kit, draws, is_filled)).collect()
}

fn pencilmarks() -> impl Strategy<Value = BoardBuf> {
    let cell = prop_oneof![0..512u16, Just(511), (0..9u16).prop_map(|digit| 1u16 << digit)];
    vec(cell, 81).prop_map(|cells| {
        let mut candidates = Candidates::from(Grid::EMPTY);
        Cell::all().zip(cells).for_each(|(cell, bits)| candidates[cell] = DigitSet::from_bits(bits));
        BoardBuf::Classic(candidates.into())
    })
}

/// A slip of the hand at one character.
#[derive(Clone, Copy, Debug)]
enum Slip {
    Drop,
    Insert(char),
    Replace(char),
    DropLine,
    CutLine,
}

fn slips() -> impl Strategy<Value = Slip> {
    let stray = || select(vec!['q', '5', '"', ',', ' ', '\0', 'é']);
    prop_oneof![
        Just(Slip::Drop),
        stray().prop_map(Slip::Insert),
        stray().prop_map(Slip::Replace),
        Just(Slip::DropLine),
        Just(Slip::CutLine)
    ]
}

/// Makes the slip in the record `victim` of `file`, and asserts that it is still one record, and the others the same.
/// In a `document`, a syntax error may end the reading, but is a record then.
fn assert_isolated(
    kit: &Kit,
    file: &str,
    puzzles: &[BoardBuf],
    (victim, place, slip): (usize, Index, Slip),
    is_document: bool,
) {
    let first_line = kit.read(file).records[victim].line as usize - 1;
    let mut lines: Vec<Vec<char>> = file.lines().map(|line| line.chars().collect()).collect();
    let is_one_line =
        lines[first_line].iter().filter(|it| it.is_ascii_digit() || **it == '.').count() >= kit.notation().cells();
    let rows = (first_line..lines.len()).filter(|&line| lines[line].iter().any(char::is_ascii_digit));
    let rows: Vec<usize> = rows.take(if is_one_line { 1 } else { kit.side() }).collect();
    let row = *place.get(&rows);
    let at = place.index(lines[row].len() * 9) % lines[row].len();
    match slip {
        Slip::Drop => drop(lines[row].remove(at)),
        Slip::Insert(stray) => lines[row].insert(at, stray),
        Slip::Replace(stray) => lines[row][at] = stray,
        // A record that is gone without a trace cannot be missed.
        Slip::DropLine if !is_one_line => drop(lines.remove(row)),
        Slip::DropLine | Slip::CutLine => lines[row].truncate(at.max(20).min(lines_end(file, row))),
    }
    let damaged: String = lines.iter().flat_map(|line| line.iter().chain(&['\n'])).collect();
    let outcome = kit.read_bytes(damaged.as_bytes());
    let (found, expected): (_, Vec<_>) = (outcome.puzzles(), puzzles.iter().cloned().map(Ok).collect());
    let is_intact = found.len() == expected.len() && found.ends_with(&expected[victim + 1..]);
    let has_ended = is_document && found.get(victim).is_some_and(Result::is_err);
    let is_sound = found.starts_with(&expected[..victim]) && (is_intact || has_ended) && outcome.error.is_none();
    assert!(is_sound, "{damaged}\ngave {:#?}, {:?}", said(&outcome), outcome.error);
}

/// A cut that leaves at least a character off the line.
fn lines_end(file: &str, line: usize) -> usize {
    file.lines().nth(line).map_or(0, |line| line.chars().count() - 1)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn givens_read_back_from_every_format(all in vec((0..=10u8, draws()), 0..4)) {
        for kit in kits() {
            let puzzles: Vec<_> = all.iter().map(|(density, draws)| board(&kit, draws, |_, chance| chance < *density)).collect();
            probe::assert_round_trips(&puzzles, kit.notation());
        }
    }

    #[test]
    fn pencilmarks_read_back_or_are_refused(puzzles in vec(pencilmarks(), 1..3)) {
        probe::assert_round_trips(&puzzles, Notation::CLASSIC);
        prop_assert!(probe::write(PuzzleFormat::Grid, &puzzles).is_some());
    }

    #[test]
    fn damage_to_a_written_record_changes_no_other(draws in vec(draws(), 3), slip in (0..3usize, any::<Index>(), slips())) {
        for kit in kits() {
            let puzzles = ordinary(&kit, &draws);
            // A link has no cells to slip in. The test of the constraints' parsers damages those.
            let formats = probe::readable_formats().filter(|&format| format != PuzzleFormat::Link);
            for (format, file) in formats.filter_map(|it| Some((it, probe::write(it, &puzzles)?))) {
                let is_document = matches!(crate::text::Named::name_of(format), "json" | "opensudoku");
                assert_isolated(&kit, &String::from_utf8(file).unwrap(), &puzzles, slip, is_document);
            }
        }
    }

    #[test]
    fn damage_to_a_grid_of_any_style_changes_no_other(
        draws in vec(draws(), 3),
        style: Index,
        between in select(vec!["\n\n", "Next puzzle\n"]),
        slip in (0..3usize, any::<Index>(), slips()),
    ) {
        for kit in kits() {
            let (puzzles, styles) = (ordinary(&kit, &draws), grids::styles(&kit));
            let (template, blank) = style.get(&styles);
            let grids: Vec<String> = puzzles.iter().map(|it| kit.grid(template, &it.view().to_string(), blank)).collect();
            // With its first bracket left open, a list of rows is an array.
            if slip.0 > 0 || !template.starts_with(['[', '{']) {
                assert_isolated(&kit, &grids.join(between), &puzzles, slip, false);
            }
        }
    }

    #[test]
    fn any_text_reads_the_same_however_it_is_cut(
        pieces in vec(select(vec![
            "«A»", "«B»", "«S»", "«A rows»", "«A nested»", "⟨R⟩", "puzzle", "<game data=", "<opensudoku>", "/>", "\n", "\r",
            "\"", ",", ":", " ", "[", "]", "{", "}", "|", "#", "=", "é", "0",
        ]), 0..24),
    ) {
        for kit in kits() {
            probe::assert_sound(kit.text(&pieces.concat()).as_bytes());
        }
    }

    /// Written as a float, a digit sends its array the long way.
    #[test]
    fn an_array_reads_the_same_the_quick_way(draws in draws(), moved in 0..4usize, blank in select(vec!["0", "null"])) {
        for kit in kits() {
            let side = kit.side();
            let rows = |widths: &[usize]| widths.iter().map(|&it| format!("[{}]", vec!["?"; it].join(", "))).collect::<Vec<_>>();
            let widths = [&[side - moved, side + moved][..], &vec![side; side - 2]].concat();
            let cells = ordinary(&kit, std::slice::from_ref(&draws))[0].view().to_string();
            let array = fill(&format!("[{}]", rows(&widths).join(",")), &cells, blank);
            let digit = array.rfind(|sign| matches!(sign, '1'..='9')).unwrap() + 1;
            let read = |array: &str| said(&kit.read(&format!("{{\"puzzle\":{array}⟨,\"regions\":\"R\"⟩}}")));
            prop_assert_eq!(read(&array), read(&format!("{}.0{}", &array[..digit], &array[digit..])));
            prop_assert_eq!(read(&array) == [cells], moved == 0);
        }
    }

    /// Each list but the first is laid out as the one before, and the last but one has a slip in place of a cell.
    #[test]
    fn a_program_s_lists_read_the_same_after_one_like_them(
        draws in vec(draws(), 4),
        [open, cell, close, blank] in select(vec![
            ["[", "?, ", "]", "0"],
            ["(", "?, ", ")", "None"],
            ["[", "'?', ", "]", "."],
            ["{", "\"?\",", "}", "0"],
            ["'", "?", "'", "."],
        ]),
        (slip, place) in (select(vec!["x", "a", ".", "0", "9"]), any::<Index>()),
    ) {
        for kit in kits() {
            let template = format!("[{}]", format!("{open}{}{close}, ", cell.repeat(kit.side())).repeat(kit.side()));
            let mut boards: Vec<_> = ordinary(&kit, &draws).iter().map(|board| board.view().to_string()).collect();
            let place = place.index(boards[2].len());
            boards[2].replace_range(place..=place, slip);
            let lists: Vec<_> = boards.iter().map(|board| fill(&template, board, blank)).collect();
            let read = |text: String| said(&kit.from(InputFormat::Code).read_bytes(text.as_bytes()));
            let alone: Vec<_> = lists.iter().flat_map(|list| read(format!("x = {list}\n"))).collect();
            let last = if kit.regions.is_empty() { &boards[3] } else { "a jigsaw needs its regions" };
            prop_assert!(alone[3].starts_with(last));
            prop_assert_eq!(&read(lists.iter().map(|list| format!("x = {list}\n")).collect()), &alone);
            prop_assert_eq!(&read(format!("x = [\n{},\n]", lists.join(",\n"))), &alone);
        }
    }

    /// The first row sets up the quick paths, and the `csv` and `serde_json` crates say what the second holds.
    #[test]
    fn a_row_s_fields_are_those_that_the_crates_find(
        fields in vec("[a-c0-9 ,;\"\\\\\n:{}é-]{0,12}", 2),
        value in select(vec!["7", "07", "-1.5e3", "1.", "null", "nul", "[1, {\"a\": \"]\"}]", "[1,]", "\"a\tb\"", "\"\\q\"", ""]),
        column in 0..3usize,
    ) {
        for kit in kits() {
            let with_puzzle = |mut row: Vec<String>, puzzle: String| {
                row.insert(column, puzzle);
                row
            };
            let mut table = csv::Writer::from_writer(Vec::new());
            let second = with_puzzle(fields.clone(), kit.text("«B»⟨ R⟩"));
            table.write_record(with_puzzle(vec!["a".into(), "b".into()], "puzzle".into())).unwrap();
            table.write_record(with_puzzle(vec!["1".into(), "2".into()], kit.text("«A»⟨ R⟩"))).unwrap();
            table.write_record(&second).unwrap();
            let outcome = kit.read_bytes(&table.into_inner().unwrap());
            prop_assert_eq!(said(&outcome), [kit.boards[0], kit.boards[2]]);
            prop_assert_eq!(outcome.records[1].columns.iter().map(|(_, text)| text.clone()).collect::<Vec<_>>(), second);

            let object = |a: &str, b: &str, puzzle: &str| {
                let others = vec![format!("\"a\": {a}"), format!("\"b\": {b}")];
                format!("{{{}}}", with_puzzle(others, format!("\"puzzle\": \"{}\"", kit.text(puzzle))).join(", "))
            };
            let second = object(&serde_json::to_string(&fields[0]).unwrap(), value, "«B»⟨ R⟩");
            let outcome = kit.read_bytes(format!("{}\n{second}\n", object("1", "2", "«A»⟨ R⟩")).as_bytes());
            let is_valid = serde_json::from_str::<serde_json::Value>(&second).is_ok();
            prop_assert_eq!(said(&outcome)[1] == kit.boards[2], is_valid, "{}", second);
            prop_assert_eq!(outcome.records[1].columns.iter().any(|field| field.0 == "a" && field.1 == fields[0]), is_valid);
        }
    }
}
