//! A puzzle on one line, with any text before or after it.

use super::board::{Cells, Found, Read, are_regions};
use super::signs::{EMPTY_FIELD, Mark};
use super::words::{
    Run, board_of_word, delimiter_of, has_digit_or_dot, is_board, is_long_number, is_other_size, is_rounded, runs,
    words, words_in_fields,
};
use super::{hodoku, stated};
use crate::format::constraints;
use crate::format::read::text::{place_in, spreadsheet_error};
use crate::record::{Advice, RecordError, Role};
use crate::variant::Notation;
use std::collections::HashSet;
use std::ops::Range;

/// What a line holds.
pub struct OnLine {
    pub found: Found,
    /// Where the puzzle, its solution and its rules stand, in the line's order.
    pub places: Vec<(Range<usize>, Role)>,
    /// What a link holds besides its puzzle.
    pub fields: Vec<(&'static str, String)>,
}

/// One of the boards on a line.
type Placed = (Range<usize>, Found);

impl OnLine {
    fn new(found: Found, mut places: Vec<(Range<usize>, Role)>) -> Self {
        places.sort_by_key(|(at, _)| at.start);
        Self { found, places, fields: Vec::new() }
    }

    fn whole(line: &str, puzzle: Read) -> Self {
        Self::new(puzzle.into(), vec![(0..line.len(), Role::Other)])
    }

    /// The text before the first board, if it has a letter.
    pub fn label<'a>(&self, line: &'a str) -> Option<&'a str> {
        Some(&line[..self.places[0].0.start]).filter(|label| label.contains(char::is_alphabetic))
    }
}

/// Reads a tidied line that has to hold a puzzle.
pub fn parse(line: &str, notation: Notation, paired: bool) -> OnLine {
    find(line, notation, paired).unwrap_or_else(|| OnLine::whole(line, Err(diagnose(line, notation))))
}

/// Reads a tidied line if it holds a puzzle, or what is plainly left of one. Prose gives `None`.
///
/// `paired` says that the input has puzzles first and solutions second, so that a solution never stands in for its puzzle.
pub fn find(line: &str, notation: Notation, paired: bool) -> Option<OnLine> {
    match constraints::find(line) {
        Some(at) => with_constraints(line, at, notation, paired),
        None => find_plain(line, notation, paired),
    }
}

/// The text at `at` goes with the puzzle on its line. Without one, it is the whole puzzle.
fn with_constraints(line: &str, at: Range<usize>, given: Notation, paired: bool) -> Option<OnLine> {
    let (text, rest) = (&line[at.clone()], [&line[..at.start], &" ".repeat(at.len()), &line[at.end..]].concat());
    if constraints::find(&rest).is_some() {
        let cause = RecordError::new("this line has constraints in two places; join them, or give each puzzle a line");
        return Some(OnLine::whole(line, Err(cause)));
    }
    let find_in = |size| Some((find_plain(&rest, size, paired && rest[..at.start].contains(['.', '0']))?, size));
    let whole_board = stated::notations(given).filter_map(find_in).find(|(on_line, _)| on_line.found.puzzle.is_ok());
    match whole_board.or_else(|| find_in(given)) {
        Some((beside, _)) if beside.places.iter().any(|(it, role)| it.contains(&at.start) && *role != Role::Other) => {
            Some(OnLine::whole(line, Err(RecordError::new("constraints stand in the middle of a board"))))
        }
        // What is full and comes after it is its solution.
        Some((OnLine { mut found, mut places, .. }, notation)) if !found.is_full || places[0].0.start < at.start => {
            (found.extras.notation, found.extras.constraints) = (Some(notation), vec![text.into()]);
            places.retain(|(place, _)| place.len() < line.len());
            places.push((at, Role::Rules));
            Some(OnLine::new(found, places))
        }
        None if words(&rest[..at.start]).any(is_piece) => Some(OnLine::whole(line, Err(diagnose(&rest, given)))),
        // In prose or code, a word may begin with a dot.
        None if text.starts_with('.') && !text.contains('~') && !rest.trim().is_empty() => None,
        solution => {
            let ((mut found, fields), mut places) = (stated::whole(text, given), vec![(at, Role::Puzzle)]);
            if let Some((solution, notation)) = solution {
                let other = found.extras.notation.filter(|&own| own != notation);
                let misfit = other.map(|own| Err(RecordError::cells(notation.cells(), own)));
                places.push((solution.places[0].0.clone(), Role::Solution));
                found.solution = misfit.or(Some(solution.found.puzzle));
            }
            Some(OnLine { fields, ..OnLine::new(found, places) })
        }
    }
}

fn find_plain(line: &str, notation: Notation, paired: bool) -> Option<OnLine> {
    if let Some(position) = hodoku::parse(line).filter(|_| notation.is_classic()) {
        return Some(OnLine::whole(line, position));
    }
    let (boards, regions) = boards(line, notation, paired);
    if boards.is_empty() {
        let has_remnant = words(line).any(|word| is_remnant(word, line, notation));
        return has_remnant.then(|| OnLine::whole(line, Err(diagnose(line, notation))));
    }
    let ((at, mut found), solution) = match puzzle_and_solution(line, boards, notation, paired) {
        Ok(pair) => pair,
        Err(cause) => return Some(OnLine::whole(line, Err(cause))),
    };
    let mut places = vec![(at, Role::Puzzle)];
    if let Some((at, solution)) = solution {
        found.solution = Some(solution.puzzle);
        places.push((at, Role::Solution));
    }
    if let Some(at) = regions {
        found.extras.regions = Some(line[at.clone()].into());
        places.push((at, Role::Rules));
    }
    Some(OnLine::new(found, places))
}

fn puzzle_and_solution(
    line: &str,
    mut boards: Vec<Placed>,
    notation: Notation,
    paired: bool,
) -> Result<(Placed, Option<Placed>), RecordError> {
    let first = boards.remove(0);
    // A board in a remark is no part of the record, unless it is the next line's and sticks to the remark's last word.
    let is_remark = |at: &Range<usize>| [" #", "//"].iter().any(|mark| line[first.0.end..at.start].contains(mark));
    let mut later = boards.into_iter().filter(|(at, found)| found.puzzle.is_err() || !is_remark(at));
    let Some(second) = later.next() else {
        let has_lost_puzzle = paired && first.1.is_full && line[..first.0.start].contains(|sign| sign != '"');
        return if has_lost_puzzle { Err(RecordError::no_puzzle()) } else { Ok((first, None)) };
    };
    let is_glued = second.1.puzzle.is_err() && second.0.len() > notation.cells() + 1 && !second.1.is_full;
    match (first.1.is_full, second.1.is_full) {
        _ if is_glued || later.any(|(_, found)| !found.is_full) => Err(RecordError::joined()),
        (true, false) if !paired => Ok((second, Some(first))),
        (false, false) if !paired && second.1.puzzle.is_ok() => {
            let has_columns = line[first.0.end..second.0.start].contains([',', ';', '\t']);
            let unclear = RecordError::new("two columns could each be the puzzle").advising(Advice::Column);
            Err(if has_columns { unclear } else { RecordError::joined() })
        }
        _ => Ok((first, Some(second))),
    }
}

/// The boards of a line, whole or damaged, and where a jigsaw's regions stand.
fn boards(line: &str, notation: Notation, paired: bool) -> (Vec<Placed>, Option<Range<usize>>) {
    let words = words_in_fields(line, delimiter_of(line, notation.cells() * 3 / 4));
    let (mut boards, mut regions) = (Vec::new(), None);
    for run in runs(line, &words, notation) {
        let text = &line[run.at.clone()];
        let may_be_regions =
            || text.len() * 4 >= notation.cells() * 3 && text.bytes().all(|it| it.is_ascii_alphanumeric());
        if run.words.len() > 1 {
            boards.extend(spread(line, &run, notation));
        } else if regions.is_none() && are_regions(text.as_bytes(), notation.rules.size) {
            regions = Some(run.at);
        } else if run.cells() == notation.cells() && has_digit_or_dot(text) || is_board(text, notation) {
            // In `Can you solve 530070…079?`, the last sign is no cell, since no other cell has it.
            let is_stop = |stop: char| text.len() == notation.cells() + 1 && text.find(stop) == Some(notation.cells());
            let at = run.at.start..run.at.end - usize::from(run.at.start > 0 && (is_stop('.') || is_stop('?')));
            boards.push((at.clone(), Found::from(board_of_word(line, at, notation)).written_as(text, notation)));
        } else if regions.is_none() && notation.has_regions() && !boards.is_empty() && may_be_regions() {
            regions = Some(run.at);
        }
    }
    // What is left of the other board of a pair is a damaged one, not a missing one.
    if let [(at, only)] = &boards[..] {
        let (side, place) = if only.is_full && paired { (&line[..at.start], 0) } else { (&line[at.end..], 1) };
        let is_remains = |word: &&str| is_rounded(word, notation) || (paired && is_long_number(word, notation));
        if let Some(word) = super::words::words(side).filter(is_remains).find(|it| Some(place_in(line, it)) != regions)
        {
            let remains = Found { is_full: only.is_full, ..Err(diagnose(word, notation)).into() };
            boards.insert(place, (place_in(line, word), remains));
        }
    }
    (boards, regions)
}

/// The boards in a run of words. Twice as many cells as a board has are two, and the second has no place of its own.
fn spread(line: &str, run: &Run, notation: Notation) -> Vec<Placed> {
    let (at, text, cells) = (run.at.clone(), &line[run.at.clone()], notation.cells());
    // Stars or crosses alone are a rule or some names, unless they stand in rows of brackets. Many strays among small
    // numbers are more likely a table's than a board's.
    let strays = || run.words.iter().filter(|word| Mark::of_word(word, notation).is_none()).count();
    if !(has_digit_or_dot(text) || text.contains(']')) || run.cells() * 4 < cells * 3 {
        return Vec::new();
    }
    let placed = |at, read: Read| (at, Found::from(read).written_as(text, notation));
    let mut marks = match run.marks(line, notation) {
        Ok(marks) => marks,
        Err(_) if run.cells() == run.words.len() && strays() > 3 => return Vec::new(),
        Err(error) => return vec![placed(at, Err(error))],
    };
    // A delimiter at the end makes one more empty field, which can be told from a cell if it is the only one.
    if marks.len() % cells == 1 && marks.iter().position(|&mark| mark == EMPTY_FIELD) == Some(marks.len() - 1) {
        marks.pop();
    }
    let boards = marks.chunks(if marks.len() == 2 * cells { cells } else { marks.len() });
    [at.clone(), at.end..at.end]
        .into_iter()
        .zip(boards)
        .map(|(at, it)| placed(at, Cells::of_marks(it, notation)))
        .collect()
}

fn is_piece(word: &str) -> bool {
    word.len() >= 12 && word.bytes().all(|sign| sign == b'.' || sign.is_ascii_digit())
}

/// Whether a word of a line was surely meant as a puzzle, though it is far from one.
fn is_remnant(word: &str, line: &str, notation: Notation) -> bool {
    let (is_first, is_all) = (line.starts_with(word), word == line.trim());
    let is_long = if is_first { word.len() > notation.side() + 5 } else { word.len() * 2 > notation.cells() };
    let is_cells = is_long_number(word, notation) || (is_all && is_piece(word) && word.len() != 25);
    // A word of sixteen letters may be a title, unless it has as few different ones as a small board does.
    let is_no_name = || word.len() > 30 || HashSet::<u8>::from_iter(word.bytes()).len() <= notation.side() + 1;
    is_rounded(word, notation)
        || (is_other_size(word, notation) && (is_first || word.contains('.')))
        || (is_long && is_cells && word.contains(char::is_numeric))
        || (is_all && word.len() == notation.cells() && is_no_name() && word.contains(char::is_alphanumeric))
}

/// Whether a tidied line is a puzzle after a number such as `#12` and a short name, and so no comment.
pub fn is_numbered(line: &str, notation: Notation) -> bool {
    let Some(after) = line.strip_prefix('#') else { return false };
    let rest = after.trim_start_matches(|found: char| found.is_ascii_digit());
    (1..8).contains(&(after.len() - rest.len()))
        && (rest.starts_with([' ', '\t', ':', ')', ',', ';']) || rest.starts_with(". "))
        && words(rest).take(5).any(|word| is_board(word, notation))
}

/// Why a line with no board in it is no puzzle.
#[cold]
pub fn diagnose(line: &str, notation: Notation) -> RecordError {
    let words = words_in_fields(line, None);
    if let Some(number) = words.iter().find(|word| is_rounded(word, notation)) {
        let advice = "import the column as text, or write `.` for empty cells";
        return RecordError::new(format_args!("a spreadsheet turned the puzzle into the number {number}; {advice}"));
    }
    if let Some(error) = spreadsheet_error(line) {
        return RecordError::new(format_args!("a spreadsheet's error, {error}, stands in place of the puzzle"));
    }
    let length = |run: &Run| if run.words.len() > 1 { run.cells() } else { run.at.len() };
    match runs(line, &words, notation).into_iter().rev().max_by_key(length) {
        Some(run) if run.words.len() > 1 => {
            run.marks(line, notation).err().unwrap_or(RecordError::cells(run.cells(), notation))
        }
        Some(run) => board_of_word(line, run.at, notation).err().unwrap_or(RecordError::new("regions, but no puzzle")),
        None => RecordError::cells(0, notation),
    }
}
