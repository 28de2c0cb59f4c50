//! A puzzle on one line, with any text before or after it.

use super::text::{cell, field_cell, only_stray, tidy};
use super::{Damage, hodoku};
use crate::board::{Candidates, Grid, ParseError, Puzzle, are_plain_cells};

/// A word of mostly cells is a board, whole or damaged, from this length. A SHA-256 hash is just shorter.
const BOARD_LENGTH: usize = 65;

/// What a line holds.
pub(super) struct Found {
    pub(super) puzzle: Result<Puzzle, Damage>,
    pub(super) solution: Option<Result<Grid, Damage>>,
}

/// What may stand between a puzzle and the text beside it.
const SEPARATORS: &[u8] = b" \t\n\x0b\x0c\r,;:|\"'`#&/<=>?()[]{}";

/// The same as a set of bits, to test without a branch.
const SEPARATOR_BITS: u128 = {
    let (mut bits, mut place) = (0, 0);
    while place < SEPARATORS.len() {
        bits |= 1 << SEPARATORS[place];
        place += 1;
    }
    bits
};

#[inline]
fn is_separator(found: char) -> bool {
    found.is_ascii() && SEPARATOR_BITS >> u32::from(found) & 1 == 1
}

/// The usual line, quickly: digits and dots near its start. `None` leaves the line to [`parse`].
///
/// `paired` says that the file has puzzles first and solutions second, so the rest of a line needs no look.
#[inline]
pub(super) fn find_plain(line: &[u8], paired: bool) -> Option<&[u8; 81]> {
    let mut start = 0;
    loop {
        let (cells, after) = line[start..].split_first_chunk()?;
        if are_plain_cells(cells) {
            let stands_alone = after.first().is_none_or(|&next| is_separator(next.into()));
            let is_only_board = after.len() < BOARD_LENGTH;
            let is_puzzle = if paired { start == 0 || !is_only_board } else { is_only_board };
            return (stands_alone && is_puzzle).then_some(cells);
        }
        start += 1 + cells.iter().position(|&byte| is_separator(byte.into()))?;
        if start >= BOARD_LENGTH || line[0] == b':' {
            return None;
        }
    }
}

/// Reads a tidied line that has to hold a puzzle.
pub(super) fn parse(line: &str, paired: bool) -> Found {
    find(line, paired).unwrap_or_else(|| Found { puzzle: Err(diagnose(line)), solution: None })
}

/// Reads a tidied line if it holds a puzzle, or what is plainly left of one. Prose gives `None`.
pub(super) fn find(line: &str, paired: bool) -> Option<Found> {
    let alone = |puzzle| Found { puzzle, solution: None };
    if let Some(puzzle) = hodoku::parse(line) {
        return Some(alone(puzzle));
    }
    let mut boards = boards(line);
    let first = boards.next();
    // The solution beside such a board must not stand in for it.
    if first.is_none_or(|board| board.blanks() == 0)
        && let Some(damage) = unknown_blank(line)
    {
        return Some(alone(Err(damage)));
    }
    let Some(first) = first else {
        return find_spread(line)
            .or_else(|| words(line).any(|word| word.is_remnant()).then(|| alone(Err(diagnose(line)))));
    };
    let is_commented = |second: &Word| [" #", "//"].iter().any(|mark| line[first.start..second.start].contains(mark));
    Some(match boards.next().filter(|second| !is_commented(second)) {
        Some(second) => pair(first, second, paired),
        None if paired && first.blanks() == 0 && line[..first.start].contains(|found| found != '"') => {
            alone(Err(Damage::new("a solution, but no puzzle")))
        }
        None => {
            // In a file of pairs, what is left of a solution is a wrong one, not a missing one.
            let remains = words(line).find(|word| paired && word.start > first.start && word.is_long_number());
            Found { puzzle: first.puzzle(), solution: remains.map(|word| Err(diagnose(word.text))) }
        }
    })
}

/// The fault of a board that has a sign of its own for empty cells, such as `?` or `o`.
fn unknown_blank(line: &str) -> Option<Damage> {
    let has_clues = |word: &str| word.bytes().filter(|byte| matches!(byte, b'1'..=b'9')).count() >= 10;
    let board = line.split([' ', '\t', ',', ';', '"']).find(|word| word.len() == 81 && has_clues(word))?;
    let sign = only_stray(board).filter(|&sign| board.matches(sign).count() > 1)?;
    let place = line.find(board)? + board.find(sign)?;
    Some(Damage::character(sign, line[..place].chars().count() + 1))
}

/// Whether a tidied line is a puzzle after a number such as `#12`, and so no comment.
pub(super) fn is_numbered(line: &str) -> bool {
    let Some(after) = line.strip_prefix('#') else { return false };
    let rest = after.trim_start_matches(|found: char| found.is_ascii_digit());
    let first_word = words(rest.strip_prefix(". ").unwrap_or(rest)).next();
    (1..8).contains(&(after.len() - rest.len()))
        && (rest.starts_with([' ', '\t', ':', ')']) || rest.starts_with(". "))
        && first_word.is_some_and(|word| word.is_board())
}

/// Whether a tidied line has a puzzle and then its solution.
pub(super) fn is_pair(line: &str) -> bool {
    matches!(boards(line).map(|word| word.blanks()).collect::<Vec<_>>()[..], [(1..), 0])
}

/// The solution that stands beside a line's puzzle.
pub(super) fn solution(line: &[u8], paired: bool) -> Option<Result<Grid, Damage>> {
    if line.len() < 2 * BOARD_LENGTH && !paired {
        return None;
    }
    let second = line.get(82..).filter(|_| paired && is_separator(line[81].into()));
    let plain = second.and_then(|second| Grid::from_ascii(second.try_into().ok()?));
    plain.map(Ok).or_else(|| parse(&tidy(line), paired).solution)
}

/// Of two boards on a line, the one with empty cells is the puzzle.
fn pair(first: Word, second: Word, paired: bool) -> Found {
    // A solution with a slip or two in it is still no puzzle.
    let is_open = |word: Word| word.blanks() > 3;
    let (puzzle, solution) = match (is_open(first), is_open(second)) {
        (true, true) if !paired => {
            let damage = Damage::new("two columns could each be the puzzle; choose one with --column");
            return Found { puzzle: Err(damage), solution: None };
        }
        (false, true) if !paired => (second, first),
        _ => (first, second),
    };
    Found { puzzle: puzzle.puzzle(), solution: Some(solution.puzzle().map(|puzzle| puzzle.givens())) }
}

/// A puzzle whose cells stand apart: 81 fields, or groups of one, three or nine cells.
fn find_spread(line: &str) -> Option<Found> {
    let is_list = line.contains(['[', '{', '(']);
    let delimiter = [',', ';', '\t'].into_iter().find(|&mark| !is_list && line.matches(mark).count() >= 60);
    let mut cells = match delimiter {
        Some(delimiter) => {
            let fields: Vec<_> = line.split(delimiter).map(field_cell).collect();
            fields.split(Option::is_none).max_by_key(|run| run.len())?.iter().flatten().copied().collect()
        }
        None => longest_even_run(line)?,
    };
    // A delimiter at the end makes one more empty field, which can be told from a cell if it is the only one.
    if delimiter
        .is_some_and(|mark| line.ends_with(mark) && line.split(mark).filter(|field| field.is_empty()).count() == 1)
        && cells.len() % 81 == 1
    {
        cells.pop();
    }
    let grid = |cells: &[u8; 81]| Grid::from_values(*cells);
    let (puzzle, solution) = match cells.as_chunks::<81>() {
        ([puzzle], []) => (Ok(grid(puzzle).into()), None),
        ([puzzle, solution], []) if !solution.contains(&0) => (Ok(grid(puzzle).into()), Some(Ok(grid(solution)))),
        _ if cells.len() < 60 || cells.iter().all(|&value| value == 0) => return None,
        _ => (Err(Damage::cells(cells.len())), None),
    };
    Some(Found { puzzle, solution })
}

/// The cells of the longest run of words that are all cells, and all one, three or nine long.
fn longest_even_run(line: &str) -> Option<Vec<u8>> {
    let words: Vec<&str> = words(line).map(|word| word.text).collect();
    let size = |word: &str| {
        Some(word.len()).filter(|size| [1, 3, 9].contains(size) && word.chars().all(|c| cell(c).is_some()))
    };
    let runs = words.chunk_by(|left, right| size(left) == size(right));
    let run =
        runs.max_by_key(|run| size(run[0]).unwrap_or(0) * run.len()).filter(|run| size(run[0]).is_some())?.concat();
    run.contains(|found: char| found == '.' || found.is_ascii_digit()).then(|| run.chars().filter_map(cell).collect())
}

/// Why a line with no board in it is no puzzle.
pub(super) fn diagnose(line: &str) -> Damage {
    if let Some(word) = words(line).find(Word::is_rounded) {
        let advice = "import the column as text, or write `.` for empty cells";
        return Damage::new(format_args!("a spreadsheet turned the puzzle into the number {}; {advice}", word.text));
    }
    let longest = words(line).min_by_key(|word| std::cmp::Reverse((word.is_remnant(), word.text.len())));
    longest.and_then(|word| word.puzzle().err()).unwrap_or_else(|| Damage::cells(0))
}

fn boards(line: &str) -> impl Iterator<Item = Word<'_>> {
    words(line).filter(Word::is_board)
}

fn words(line: &str) -> impl Iterator<Item = Word<'_>> {
    let mut next = 0;
    let word = move |text| {
        let word = Word { line, start: next, text };
        next += word.text.len() + 1;
        word
    };
    line.split(is_separator).map(word).filter(|word| !word.text.is_empty())
}

/// The text between two separators.
#[derive(Clone, Copy)]
struct Word<'a> {
    line: &'a str,
    start: usize,
    text: &'a str,
}

impl Word<'_> {
    fn blanks(&self) -> usize {
        self.text.bytes().filter(|&byte| cell(byte.into()) == Some(0)).count()
    }

    fn is_board(&self) -> bool {
        self.text.len() >= BOARD_LENGTH && self.is_mostly_cells()
    }

    /// A rule of dashes or stars is all cells too, so some digit or dot must be among them.
    fn is_mostly_cells(&self) -> bool {
        let cells = self.text.bytes().filter(|&byte| cell(byte.into()).is_some()).count();
        cells * 10 >= self.text.len() * 9 && self.text.contains(|found: char| found == '.' || found.is_ascii_digit())
    }

    /// Whether it is a number such as `4.3E+78`. With a decimal comma, the word is `3E+78`.
    fn is_rounded(&self) -> bool {
        let is_vast = |number: f64| (1e50..1e100).contains(&number);
        (self.text.contains("E+") || self.text.contains("e+")) && self.text.parse().is_ok_and(is_vast)
    }

    /// Whether it has the length and the digits of a 4×4, 6×6, 16×16 or 25×25 board.
    fn is_other_size(&self) -> bool {
        let up_to = |highest| self.text.chars().all(|found| cell(found).is_some_and(|value| value <= highest));
        let fits = match self.text.len() {
            16 => up_to(4),
            36 => up_to(6),
            256 | 625 => self.text.chars().all(|found| found.is_ascii_alphanumeric() || cell(found).is_some()),
            _ => false,
        };
        fits && self.text.contains(|found: char| found.is_ascii_alphanumeric())
    }

    /// Whether it has more digits than any rating or count has.
    fn is_long_number(&self) -> bool {
        self.is_rounded() || (self.text.len() >= 20 && self.is_mostly_cells())
    }

    /// Whether it was surely meant as a puzzle, though it is far from one.
    fn is_remnant(&self) -> bool {
        let is_whole_line = self.text.len() == self.line.trim().len();
        let has_digit = self.text.contains(|found: char| found.is_ascii_digit());
        self.is_rounded()
            || (self.is_other_size() && (self.start == 0 || self.text.contains('.')))
            || (self.text.len() >= 30
                && has_digit
                && self.is_mostly_cells()
                && (self.start == 0 || self.text.len() > 40))
            || (self.text.len() == 81 && is_whole_line && self.text.contains(char::is_alphanumeric))
    }

    fn puzzle(&self) -> Result<Puzzle, Damage> {
        let stray = |found, place: usize| Damage::character(found, self.line[..self.start].chars().count() + place);
        if self.is_other_size() {
            return Err(Damage::cells(self.text.len()));
        }
        if let Some((place, found)) = self.text.chars().enumerate().find(|&(_, found)| cell(found).is_none()) {
            return Err(stray(found, place + 1));
        }
        let values: Vec<u8> = self.text.chars().filter_map(cell).collect();
        match values.len() {
            _ if !self.is_mostly_cells() => Err(Damage::new("a rule, not a puzzle")),
            81 => Ok(Grid::from_values(std::array::from_fn(|place| values[place])).into()),
            729 => match values.iter().map(|&value| char::from(b'0' + value)).collect::<String>().parse() {
                Ok(candidates) => Ok(from_candidates(candidates)),
                Err(ParseError::Character { found, column }) => {
                    Err(stray(found, column).hint("a candidate out of place"))
                }
                Err(error) => Err(Damage::new(error)),
            },
            length @ 650..800 => Err(Damage::count(length, "pencilmark", 729)),
            length @ 55..81
                if self.text.bytes().all(|byte| byte.is_ascii_digit()) && values[0] != 0 && values.contains(&0) =>
            {
                Err(Damage::cells(length).hint("a spreadsheet may have dropped its leading zeros"))
            }
            length => Err(Damage::count(length, "cell", 81)),
        }
    }
}

/// Pencilmarks that say no more than their givens are an ordinary puzzle.
pub(super) fn from_candidates(candidates: Candidates) -> Puzzle {
    let givens = candidates.givens();
    if Candidates::from(givens) == candidates { givens.into() } else { candidates.into() }
}
