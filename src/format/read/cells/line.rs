//! A puzzle on one line, with any text before or after it.

use super::board::{Extras, Found, Labels, Read, are_regions, notations};
use super::hodoku;
use super::words::{Run, is_board, is_mostly_cells, is_other_size, read_longest, runs, words};
use crate::format::constraints;
use crate::format::read::text::place_in;
use crate::record::{Advice, RecordError, Role};
use crate::variant::Notation;
use std::collections::HashSet;
use std::ops::Range;

/// A puzzle may have a few solutions beside it, or twins in a remark.
const MAX_BOARDS: usize = 16;
pub const NO_PUZZLE: &str = "a solution, but no puzzle";

/// One of the boards on a line.
type Placed = (Range<usize>, Found);

/// What a line holds.
pub struct OnLine {
    pub found: Found,
    /// Where the puzzle, its solution and its rules stand, in the line's order.
    pub places: Vec<(Range<usize>, Role)>,
    pub fields: Labels,
}

impl OnLine {
    fn new(found: Found, mut places: Vec<(Range<usize>, Role)>) -> Self {
        places.sort_by_key(|(at, _)| at.start);
        Self { found, places, fields: Vec::new() }
    }

    pub fn whole(puzzle: Read) -> Self {
        Self::new(puzzle.into(), Vec::new())
    }

    /// The text before the first board.
    pub fn label<'a>(&self, line: &'a str) -> &'a str {
        &line[..self.places.first().map_or(0, |(at, _)| at.start)]
    }
}

/// Reads a tidied line that has to hold a puzzle.
pub fn parse(line: &str, notation: Notation, paired: bool) -> OnLine {
    find(line, notation, paired).unwrap_or_else(|| OnLine::whole(Err(diagnose(line, notation))))
}

/// Why a line with no board in it is no puzzle.
#[cold]
pub fn diagnose(line: &str, notation: Notation) -> RecordError {
    read_longest(line, notation).err().unwrap_or(RecordError::new("regions, but no puzzle"))
}

/// Reads a tidied line if it holds a puzzle, or what is plainly left of one. Prose gives `None`.
///
/// `paired` says that the input has puzzles first and solutions second, so that a solution never stands in for its puzzle.
pub fn find(line: &str, notation: Notation, paired: bool) -> Option<OnLine> {
    let on_line = match constraints::find(line) {
        Some(at) => with_constraints(line, at, notation),
        None => find_plain(line, notation, paired),
    };
    on_line.unwrap_or_else(|cause| Some(OnLine::new(Found::written_as(Err(cause), line, notation), Vec::new())))
}

/// The text at `at` goes with the puzzle on its line. Without one, it is the whole puzzle.
fn with_constraints(line: &str, at: Range<usize>, given: Notation) -> Result<Option<OnLine>, RecordError> {
    // No run of cells goes on across an equals sign.
    let (text, rest) = (&line[at.clone()], [&line[..at.start], &"=".repeat(at.len()), &line[at.end..]].concat());
    if constraints::find(&rest).is_some() {
        return Err(RecordError::new("this line has constraints in two places; join them, or give each puzzle a line"));
    }
    let read = |notation| find_plain(&rest, notation, false);
    let whole = notations(given).map(read).find(|it| matches!(it, Ok(Some(it)) if it.found.puzzle.is_ok()));
    match whole.unwrap_or_else(|| read(given))? {
        // What is full and comes after the text is its solution.
        Some(beside) if !beside.found.is_full || beside.label(line).len() < at.start => {
            let found = beside.found.with(Extras { regions: None, constraints: vec![text.into()] });
            Ok(Some(OnLine::new(found, [beside.places, vec![(at, Role::Rules)]].concat())))
        }
        None if runs(&rest, given).iter().any(|run| run.cells >= 12) => Err(diagnose(&rest, given)),
        // In prose or code, a word may begin with a dot.
        None if text.starts_with('.') && !text.contains('~') && text != line.trim() => Ok(None),
        solution => {
            let ((mut found, fields), mut places) = (Found::stated(text, given)?, vec![(at, Role::Puzzle)]);
            if let Some(solution) = solution {
                places.push((solution.places[0].0.clone(), Role::Solution));
                found.solution = Some(solution.found.puzzle.into());
            }
            Ok(Some(OnLine { fields, ..OnLine::new(found, places) }))
        }
    }
}

fn find_plain(line: &str, notation: Notation, paired: bool) -> Result<Option<OnLine>, RecordError> {
    if let Some(position) = hodoku::parse(line).filter(|_| notation.is_classic()) {
        return Ok(Some(OnLine::whole(position)));
    }
    let (mut boards, mut regions, runs) = (Vec::new(), None, runs(line, notation));
    for run in &runs {
        // What is left of a solution or of regions is damaged, and not missing.
        let is_long = !boards.is_empty() && run.is_one_word() && run.text.len() >= (notation.cells() / 4).max(11);
        if boards.len() > MAX_BOARDS {
            return Err(RecordError::joined());
        } else if regions.is_none() && are_regions(run.text.as_bytes(), notation.rules.size) {
            regions = Some(run.text);
        } else if run.is_board(notation) || (paired && is_long && is_mostly_cells(run.text, notation)) {
            boards.push((place_in(line, run.text), Found::written_as(run.read(notation), run.text, notation)));
        } else if is_long && notation.has_regions() && run.text.len() * 4 >= notation.cells() * 3 {
            regions = regions.or(Some(run.text));
        }
    }
    if boards.is_empty() {
        return if runs.iter().any(|run| is_remnant(run, notation)) { Err(diagnose(line, notation)) } else { Ok(None) };
    }
    let ((at, mut found), solution) = puzzle_and_solution(line, boards, notation, paired)?;
    let mut places = vec![(at, Role::Puzzle)];
    places.extend(solution.as_ref().map(|(at, _)| (at.clone(), Role::Solution)));
    places.extend(regions.map(|letters| (place_in(line, letters), Role::Rules)));
    found.solution = solution.map(|(_, solution)| solution.puzzle.into());
    Ok(Some(OnLine::new(found.with(Extras { regions: regions.map(Into::into), constraints: Vec::new() }), places)))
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
        return if has_lost_puzzle { Err(RecordError::new(NO_PUZZLE)) } else { Ok((first, None)) };
    };
    let is_glued = second.1.puzzle.is_err() && second.0.len() > notation.cells() + 1 && !second.1.is_full;
    match (first.1.is_full, second.1.is_full) {
        _ if is_glued || later.any(|(_, found)| !found.is_full || !second.1.is_full) => Err(RecordError::joined()),
        (true, false) if !paired => Ok((second, Some(first))),
        (false, false) if !paired && second.1.puzzle.is_ok() => {
            let has_columns = line[first.0.end..second.0.start].contains([',', ';', '\t']);
            let unclear = RecordError::new("two columns could each be the puzzle").advising(Advice::Column);
            Err(if has_columns { unclear } else { RecordError::joined() })
        }
        _ => Ok((first, Some(second))),
    }
}

/// Whether a word was surely meant as a puzzle, though it is far from one.
fn is_remnant(run: &Run, notation: Notation) -> bool {
    let (word, is_first) = (run.text, run.before().is_empty());
    let is_long = word.len() > if is_first { notation.side().max(6) + 5 } else { notation.cells() / 2 };
    let is_cut = is_long && run.is_one_word() && is_mostly_cells(word, notation) && word.contains(char::is_numeric);
    // With other signs than ours, it still has no more kinds of them than a board.
    let kinds = || HashSet::<u8>::from_iter(word.bytes()).len();
    let has_other_signs = is_first && word.len() == notation.cells() && (2..=notation.side() + 2).contains(&kinds());
    is_cut
        || (has_other_signs && run.is_one_word())
        || (is_other_size(word, notation) && (is_first || word.contains('.')))
}

/// Whether a tidied line is a puzzle after a number such as `#12` and a short name, and so no comment.
pub fn is_numbered(line: &str, notation: Notation) -> bool {
    let is_number = |word: &str| word.len() < 9 && word.trim_end_matches('.').parse::<u32>().is_ok();
    matches!(line.as_bytes(), [b'#', b'0'..=b'9', ..])
        && words(line).next().is_some_and(is_number)
        && words(line).take(6).any(|word| is_board(word, notation))
}
