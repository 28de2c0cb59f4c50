//! A puzzle on one line, with any text before or after it.

use super::board::{Cells, Extras, Found, Read, are_regions};
use super::signs::{EMPTY_FIELD, Mark, looks_full};
use super::words::{
    Run, board_of_word, has_digit_or_dot, is_board, is_long_number, is_other_size, is_rounded, runs, words,
};
use super::{hodoku, stated};
use crate::format::constraints;
use crate::format::read::text::{DELIMITERS, spreadsheet_error};
use crate::record::{Advice, RecordError, Role};
use crate::variant::Notation;
use std::collections::HashSet;
use std::ops::Range;

/// What a line holds.
pub struct OnLine {
    pub found: Found,
    /// Whether the puzzle, even if it is damaged, has the look of a solution.
    pub is_full: bool,
    /// Where the puzzle, its solution and its rules stand, in the line's order.
    pub places: Vec<(Range<usize>, Role)>,
    /// What a link holds besides its puzzle.
    pub fields: Vec<(&'static str, String)>,
}

/// One of the boards on a line.
struct Placed {
    at: Range<usize>,
    read: Read,
    is_full: bool,
}

impl Placed {
    fn new(line: &str, at: Range<usize>, read: Read, notation: Notation) -> Self {
        let is_full =
            read.as_ref().map_or_else(|_| looks_full(&line[at.clone()], notation), |it| it.is_nearly_full(notation));
        Self { at, read, is_full }
    }
}

impl OnLine {
    fn whole(line: &str, puzzle: Read) -> Self {
        Self { found: puzzle.into(), is_full: false, places: vec![(0..line.len(), Role::Other)], fields: Vec::new() }
    }

    /// The text before the first board, if it has a letter.
    pub fn label<'a>(&self, line: &'a str) -> Option<&'a str> {
        Some(&line[..self.places.first()?.0.start]).filter(|label| label.contains(char::is_alphabetic))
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
    bare_jigsaw(line, notation).or_else(|| match constraints::find(line) {
        Some(at) => with_constraints(line, at, notation, paired),
        None => find_plain(line, notation, paired),
    })
}

/// A jigsaw as it is written here, quickly: its digits and dots, a space, and its regions.
fn bare_jigsaw(line: &str, notation: Notation) -> Option<OnLine> {
    let count = notation.cells();
    let (cells, regions) = line.split_once(' ').filter(|_| notation.has_regions() && line.len() == 2 * count + 1)?;
    let is_plain = cells.contains('.') && cells.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit());
    if !is_plain || !regions.starts_with('A') || !are_regions(regions.as_bytes(), notation.rules.size) {
        return None;
    }
    let Placed { at, read, is_full } = Placed::new(line, 0..count, board_of_word(line, 0..count, notation), notation);
    let found = Found { extras: Extras { regions: Some(regions.into()), ..Extras::default() }, ..read.into() };
    let places = vec![(at, Role::Puzzle), (count + 1..line.len(), Role::Rules)];
    Some(OnLine { found, is_full, places, fields: Vec::new() })
}

/// The text at `at` goes with the puzzle on its line. Without one, it is the whole puzzle.
fn with_constraints(line: &str, at: Range<usize>, given: Notation, paired: bool) -> Option<OnLine> {
    let (text, mut rest) = (&line[at.clone()], line.to_owned());
    rest.replace_range(at.clone(), &" ".repeat(at.len()));
    if constraints::find(&rest).is_some() {
        let cause = RecordError::new("this line has constraints in two places; join them, or give each puzzle a line");
        return Some(OnLine::whole(line, Err(cause)));
    }
    let find_in =
        |notation| Some((find_plain(&rest, notation, paired && rest[..at.start].contains(['.', '0']))?, notation));
    let whole_board = stated::notations(given).filter_map(find_in).find(|(on_line, _)| on_line.found.puzzle.is_ok());
    let is_piece = |word: &str| word.len() >= 12 && word.bytes().all(|sign| sign == b'.' || sign.is_ascii_digit());
    let mut on_line = match whole_board.or_else(|| find_in(given)) {
        // What is full and comes after it is its solution.
        Some((beside, notation)) if !beside.is_full || beside.places[0].0.start < at.start => {
            let extras = Extras { notation: Some(notation), constraints: Some(text.into()), ..beside.found.extras };
            let places = beside.places.into_iter().filter(|(place, _)| place.len() < line.len());
            let places = places.chain([(at, Role::Rules)]).collect();
            OnLine { found: Found { extras, ..beside.found }, places, ..beside }
        }
        None if words(&rest[..at.start]).any(|(_, word)| is_piece(word)) => {
            OnLine::whole(line, Err(diagnose(&rest, given)))
        }
        // In prose or code, a word may begin with a dot.
        None if text.starts_with('.') && !text.contains('~') && !rest.trim().is_empty() => return None,
        solution => {
            let (mut found, fields) = stated::whole(text, given);
            let mut places = vec![(at, Role::Puzzle)];
            if let Some((solution, notation)) = solution {
                let own = found.extras.notation.unwrap_or(notation);
                let read = if own == notation {
                    solution.found.puzzle
                } else {
                    Err(RecordError::cells(notation.cells(), own))
                };
                found.solution = Some(read);
                places.push((solution.places[0].0.clone(), Role::Solution));
            }
            OnLine { found, is_full: false, places, fields }
        }
    };
    on_line.places.sort_by_key(|(at, _)| at.start);
    Some(on_line)
}

fn find_plain(line: &str, notation: Notation, paired: bool) -> Option<OnLine> {
    if let Some(position) = hodoku::parse(line).filter(|_| notation.is_classic()) {
        return Some(OnLine::whole(line, position));
    }
    let (boards, regions) = boards(line, notation);
    let mut boards = boards.into_iter();
    let Some(first) = boards.next() else {
        let has_remnant = words(line).any(|(start, word)| is_remnant(word, start == 0, line, notation));
        return has_remnant.then(|| OnLine::whole(line, Err(diagnose(line, notation))));
    };
    // A board in a remark is no part of the record, unless it is the next line's and sticks to the remark's last word.
    let remark =
        [" #", "//"].iter().filter_map(|mark| line[first.at.end..].find(mark)).min().map(|at| first.at.end + at);
    let mut boards = boards.filter(|board| board.read.is_err() || remark.is_none_or(|remark| board.at.start < remark));
    let second = boards.next();
    let is_glued = |board: &Placed| board.read.is_err() && board.at.len() > notation.cells() + 1 && !board.is_full;
    if second.as_ref().is_some_and(is_glued) || boards.any(|later| !later.is_full) {
        return Some(OnLine::whole(line, Err(RecordError::joined())));
    }
    let (puzzle, solution) = match second {
        Some(second) if !paired && !first.is_full && !second.is_full && second.read.is_ok() => {
            let unclear = RecordError::new("two columns could each be the puzzle").advising(Advice::Column);
            let has_columns = line[first.at.end..second.at.start].contains([',', ';', '\t']);
            return Some(OnLine::whole(line, Err(if has_columns { unclear } else { RecordError::joined() })));
        }
        Some(second) if !paired && first.is_full && !second.is_full => (second, Some(first)),
        None if paired && first.is_full && line[..first.at.start].contains(|found| found != '"') => {
            let before = &line[..first.at.start];
            let is_damaged = words(before).any(|(_, word)| is_long_number(word, notation));
            return Some(OnLine::whole(
                line,
                Err(if is_damaged { diagnose(before, notation) } else { RecordError::no_puzzle() }),
            ));
        }
        // What is left of a solution is a wrong one, not a missing one.
        None => {
            let is_remains =
                |word: &str| if paired { is_long_number(word, notation) } else { is_rounded(word, notation) };
            let remains = words(line).find(|&(start, word)| start > first.at.end && is_remains(word));
            let placed = |(start, word): (usize, &str)| {
                Placed::new(line, start..start + word.len(), Err(diagnose(word, notation)), notation)
            };
            let remains = remains.map(placed).filter(|remains| Some(&remains.at) != regions.as_ref());
            (first, remains)
        }
        second => (first, second),
    };
    let mut places = vec![(puzzle.at, Role::Puzzle)];
    places.extend(solution.as_ref().map(|solution| (solution.at.clone(), Role::Solution)));
    places.extend(regions.clone().map(|at| (at, Role::Rules)));
    places.sort_by_key(|(at, _)| at.start);
    let extras = Extras { regions: regions.map(|at| line[at].into()), ..Extras::default() };
    let found = Found { puzzle: puzzle.read, solution: solution.map(|solution| solution.read), extras };
    Some(OnLine { found, is_full: puzzle.is_full, places, fields: Vec::new() })
}

/// The boards of a line, whole or damaged, and where a jigsaw's regions stand.
fn boards(line: &str, notation: Notation) -> (Vec<Placed>, Option<Range<usize>>) {
    let (mut boards, mut regions, mut has_word) = (Vec::new(), None, false);
    for run in runs(line, notation) {
        let text = &line[run.at.clone()];
        let may_be_regions =
            || text.len() * 4 >= notation.cells() * 3 && text.bytes().all(|it| it.is_ascii_alphanumeric());
        if run.words > 1 {
            boards.extend(spread(line, &run, notation));
        } else if regions.is_none() && are_regions(text.as_bytes(), notation.rules.size) {
            regions = Some(run.at);
        } else if is_board(text, notation) {
            let at = without_full_stop(line, run.at, notation);
            boards.push(Placed::new(line, at.clone(), board_of_word(line, at, notation), notation));
            has_word = true;
        } else if regions.is_none() && notation.has_regions() && !boards.is_empty() && may_be_regions() {
            regions = Some(run.at);
        }
    }
    // Regions may follow the last cell in its field.
    let before = regions.as_ref().filter(|at| at.end == line.len()).map(|at| line[..at.start].trim_end_matches(' '));
    let cells = before.filter(|before| !before.ends_with([',', ';', '\t'])).unwrap_or(line);
    (if has_word { boards } else { delimited(cells, notation).unwrap_or(boards) }, regions)
}

/// In `Can you solve 530070…079?`, the last sign is no cell, since no other cell has it.
fn without_full_stop(line: &str, at: Range<usize>, notation: Notation) -> Range<usize> {
    let word = &line[at.clone()];
    let is_ended = |stop: char| word.find(stop) == Some(notation.cells()) && word.len() == notation.cells() + 1;
    if at.start > 0 && (is_ended('.') || is_ended('?')) { at.start..at.end - 1 } else { at }
}

/// The boards in a run of words.
fn spread(line: &str, run: &Run, notation: Notation) -> Vec<Placed> {
    let text = &line[run.at.clone()];
    // Stars or crosses alone are a rule or some names, unless they stand in rows of brackets.
    let is_decoration = !has_digit_or_dot(text) && !text.contains(']');
    match run.marks(line, notation) {
        _ if is_decoration || run.cells() * 4 < notation.cells() * 3 => Vec::new(),
        Ok(marks) => placed_boards(line, run.at.clone(), &marks, notation),
        // So many small numbers with strays among them are more likely a table's than a board's.
        Err(_) if words(text).filter(|(_, word)| Mark::of_word(word, notation).is_none()).count() > 3 => Vec::new(),
        Err(error) => vec![Placed::new(line, run.at.clone(), Err(error), notation)],
    }
}

/// The boards in a row that has a field for each cell, where an empty field is an empty cell.
fn delimited(line: &str, notation: Notation) -> Option<Vec<Placed>> {
    let has_many =
        |&delimiter: &u8| memchr::memchr_iter(delimiter, line.as_bytes()).count() * 4 >= notation.cells() * 3;
    let delimiter = char::from(DELIMITERS.into_iter().find(has_many).filter(|_| !line.contains(['[', '{', '(']))?);
    let fields: Vec<&str> = line.split(delimiter).collect();
    let marks: Vec<_> =
        fields.iter().map(|field| Mark::of_word(field.trim_matches([' ', '"', '\'']), notation)).collect();
    let (first, mut end) = (marks.iter().position(Option::is_some)?, marks.iter().rposition(Option::is_some)? + 1);
    let count = |mark: Option<Mark>| marks[first..end].iter().filter(|&&found| found == mark).count();
    let (strays, empty_fields) = (count(None), count(Some(Mark::Empty(EMPTY_FIELD))));
    let has_no_digit = !fields[first..end].iter().any(|field| has_digit_or_dot(field));
    if strays > 3 || has_no_digit || strays + empty_fields == end - first || (end - first) * 4 < notation.cells() * 3 {
        return None;
    }
    // A delimiter at the end makes one more empty field, which can be told from a cell if it is the only one.
    if empty_fields == 1 && line.ends_with(delimiter) && (end - first) % notation.cells() == 1 {
        end -= 1;
    }
    let offset = |field: usize| fields[..field].iter().map(|field| field.len() + 1).sum::<usize>();
    let at = offset(first)..offset(end) - 1;
    Some(match (first..end).find(|&field| marks[field].is_none()) {
        Some(stray) => vec![Placed::new(line, at, Err(RecordError::not_a_cell(fields[stray], notation)), notation)],
        None => placed_boards(line, at, &marks[first..end].iter().flatten().copied().collect::<Vec<_>>(), notation),
    })
}

/// Twice as many cells as a board has are two boards. The second is given no place of its own.
fn placed_boards(line: &str, at: Range<usize>, marks: &[Mark], notation: Notation) -> Vec<Placed> {
    let placed = |at: Range<usize>, marks| Placed::new(line, at, Cells::of_marks(marks, notation), notation);
    match marks.len() == 2 * notation.cells() {
        true => {
            vec![placed(at.clone(), &marks[..notation.cells()]), placed(at.end..at.end, &marks[notation.cells()..])]
        }
        false => vec![placed(at, marks)],
    }
}

/// Whether a word was surely meant as a puzzle, though it is far from one.
fn is_remnant(word: &str, is_first: bool, line: &str, notation: Notation) -> bool {
    let is_whole_line = word.len() == line.trim().len();
    let is_long = if is_first { word.len() > notation.side() + 5 } else { word.len() * 2 > notation.cells() };
    let is_piece = word.len() >= 12 && word.len() != 25 && word.bytes().all(|byte| matches!(byte, b'.' | b'0'..=b'9'));
    // A word of sixteen letters may be a title, unless it has as few different ones as a small board does.
    let is_no_name = || word.len() > 30 || HashSet::<u8>::from_iter(word.bytes()).len() <= notation.side() + 1;
    is_rounded(word, notation)
        || (is_other_size(word, notation) && (is_first || word.contains('.')))
        || (is_long
            && (is_long_number(word, notation) || (is_whole_line && is_piece))
            && word.contains(char::is_numeric))
        || (is_whole_line && word.len() == notation.cells() && is_no_name() && word.contains(char::is_alphanumeric))
}

/// Whether a tidied line is a puzzle after a number such as `#12` and a short name, and so no comment.
pub fn is_numbered(line: &str, notation: Notation) -> bool {
    let Some(after) = line.strip_prefix('#') else { return false };
    let rest = after.trim_start_matches(|found: char| found.is_ascii_digit());
    (1..8).contains(&(after.len() - rest.len()))
        && (rest.starts_with([' ', '\t', ':', ')', ',', ';']) || rest.starts_with(". "))
        && words(rest).take(5).any(|(_, word)| is_board(word, notation))
}

/// Why a line with no board in it is no puzzle.
#[cold]
pub fn diagnose(line: &str, notation: Notation) -> RecordError {
    if let Some((_, number)) = words(line).find(|(_, word)| is_rounded(word, notation)) {
        let advice = "import the column as text, or write `.` for empty cells";
        return RecordError::new(format_args!("a spreadsheet turned the puzzle into the number {number}; {advice}"));
    }
    if let Some(error) = spreadsheet_error(line) {
        return RecordError::new(format_args!("a spreadsheet's error, {error}, stands in place of the puzzle"));
    }
    match runs(line, notation)
        .into_iter()
        .rev()
        .max_by_key(|run| if run.words > 1 { run.cells() } else { run.at.len() })
    {
        Some(run) if run.words > 1 => {
            run.marks(line, notation).err().unwrap_or(RecordError::cells(run.cells(), notation))
        }
        Some(run) => board_of_word(line, run.at, notation).err().unwrap_or(RecordError::new("regions, but no puzzle")),
        None => RecordError::cells(0, notation),
    }
}
