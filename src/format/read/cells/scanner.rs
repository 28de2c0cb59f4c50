//! Boards among titles and prose, a line at a time: grids, and puzzles on one line.

use super::board::Cells;
use super::grouping::{EMPTY_LINE, Grouping, RULE};
use super::line;
use super::quick::Pattern;
use super::row::{Shape, classify};
use super::scan::{Entry, Scan, Title};
use super::signs::Mark;
use super::words::{clusters, has_prose, without_tags, without_tuples};
use crate::format::read::text::{MAX_RECORD, first_line, is_comment, tidy};
use crate::record::{RecordError, Status};
use crate::text::Named;
use crate::variant::Notation;

/// A line, as far as it can be judged by itself.
pub enum Judged {
    Board(line::OnLine),
    Other(Shape),
}

/// Judges a tidied line. A comment is an empty one.
pub fn judge(line: &str, notation: Notation) -> Judged {
    // A short title, such as `Grid 01`, needs no closer look.
    let is_short = line.len() < 16 && line.bytes().take(3).all(|sign| sign.is_ascii_alphabetic());
    if is_short
        && has_prose(line, notation)
        && line.bytes().filter_map(|sign| Mark::of_sign(sign, notation)).count() + 3 <= notation.side()
    {
        return Judged::Other(Shape::Prose);
    }
    // Of all rows, only one of pencilmarks may begin with a `#`.
    let is_pencilled = |marks: &[Mark]| marks.iter().any(|it| it.candidates.is_some());
    let broken_array = || {
        let is_list = line.contains(['[', '{', '(', ']', '}', ')']) && line.matches(',').count() + 2 >= notation.side();
        let is_one = is_list && !clusters(&tidy(&without_tuples(line.as_bytes())), notation).is_empty();
        is_one.then(|| line::OnLine::whole(Err(RecordError::broken_array())))
    };
    match classify(line, notation) {
        Shape::Row(row) if row.is_whole(notation) && is_pencilled(&row.marks) => Judged::Other(Shape::Row(row)),
        _ if is_comment(line) && !line::is_numbered(line, notation) => Judged::Other(Shape::Empty),
        Shape::Row(row) if row.is_whole(notation) && !row.is_doubtful => Judged::Other(Shape::Row(row)),
        shape @ (Shape::Empty | Shape::Rule) if !line.contains([',', '.']) => Judged::Other(shape),
        shape => line::find(line, notation, false).or_else(broken_array).map_or(Judged::Other(shape), Judged::Board),
    }
}

pub struct Scanner {
    pub scan: Scan,
    pub grouping: Grouping,
    /// In a file of answers, the status that `solve` writes in place of a grid is one of them.
    pub has_answers: bool,
    /// Whether it has stopped at a line that is too long.
    pub is_stuck: bool,
}

/// How a grid was laid out: with so many rules and empty lines above it, and so many lines in all.
struct Template {
    pattern: Pattern,
    above: u64,
    lines: u64,
}

impl Scanner {
    pub fn new(notation: Notation) -> Self {
        Self { scan: Scan::default(), grouping: Grouping::new(notation), has_answers: false, is_stuck: false }
    }

    /// Takes whole lines. A classic grid that is laid out as the last one was is read at a glance.
    pub fn take(&mut self, mut text: &[u8]) {
        // The text from the last grid or title on, and how many lines came before that.
        let (mut template, mut since, mut lines_before) = (None, text, self.scan.lines);
        loop {
            while let Some(rest) = template.as_ref().and_then(|template| self.take_like(template, text)) {
                (text, since, lines_before) = (rest, rest, self.scan.lines);
            }
            let line = first_line(text, true);
            self.is_stuck = line.is_some_and(|line| line.text.len() > MAX_RECORD);
            let Some(line) = line.filter(|_| !self.is_stuck) else { return };
            let (records, skipped) = (self.scan.entries.len(), self.scan.skipped);
            (text, self.scan.lines) = (&text[line.raw.len()..], self.scan.lines + 1);
            self.take_line(&tidy(line.text));
            if let [only] = &self.scan.entries[records..] {
                template = self.template_of(only, &since[..since.len() - text.len()], lines_before).or(template);
            }
            let is_no_gap = self.scan.entries.len() > records || self.scan.skipped > skipped || line.raw[0] == b'#';
            if is_no_gap && self.grouping.is_idle() {
                (since, lines_before) = (text, self.scan.lines);
            }
        }
    }

    /// `text` ends with the last line that was taken, and has the grid of this `entry`.
    fn template_of(&self, entry: &Entry, text: &[u8], lines_before: u64) -> Option<Template> {
        let is_grid = entry.rows == 9 && self.grouping.is_idle() && text.ends_with(b"\n");
        let cells = entry.found.puzzle.as_ref().ok().filter(|cells| is_grid && cells.notation.is_classic())?;
        let (above, lines) = (entry.line.checked_sub(lines_before + 1)?, self.scan.lines - lines_before);
        Some(Template { pattern: Pattern::of(text, &cells.values)?, above, lines })
    }

    /// Takes the grid at the text's start, if it fits, and returns the rest.
    #[inline]
    fn take_like<'a>(&mut self, Template { pattern, above, lines }: &Template, text: &'a [u8]) -> Option<&'a [u8]> {
        let grid = pattern.read(text).filter(|_| self.grouping.is_idle())?;
        let (rows, rest) = (grid.values().as_chunks::<9>().0, &text[pattern.bytes.len()..]);
        // A ruler or a doubled row may mean that there is one row more, unless an empty line follows.
        let is_doubtful = rows[0].is_sorted_by(|one, next| one < next) || rows.windows(2).any(|it| it[0] == it[1]);
        if is_doubtful && !(lines - above == 9 && rest.starts_with(b"\n")) {
            return None;
        }
        self.scan.push(self.scan.lines + above + 1, 9, Ok(Cells::of_grid(grid)).into());
        self.scan.lines += lines;
        Some(rest)
    }

    fn take_line(&mut self, line: &str) {
        let (grouping, scan) = (&mut self.grouping, &mut self.scan);
        match judge(line, grouping.notation) {
            Judged::Other(Shape::Row(row)) => grouping.take_row(row, scan),
            Judged::Other(Shape::Rule) => grouping.gap += RULE,
            // A Markdown heading, or a program's comment, may be a title.
            Judged::Other(Shape::Empty) if !Title::of(line).is_solution() => grouping.gap += EMPTY_LINE,
            Judged::Other(Shape::Prose) if self.has_answers && Status::named(line.trim()).is_some() => {
                grouping.close(scan);
                scan.push(scan.lines, 0, Err(RecordError::new("no answer")).into());
            }
            Judged::Other(shape) => {
                grouping.close(scan);
                // A forum's markup may stand between a title and its grid.
                let is_markup = || line.starts_with("Code:") || without_tags(line, grouping.notation).trim().is_empty();
                scan.see(Some(Title::of(line)).filter(|&it| it != Title::Puzzle(None) || !is_markup()));
                scan.skipped += u64::from(matches!(shape, Shape::Prose));
            }
            Judged::Board(on_line) => {
                grouping.close(scan);
                scan.see(Some(on_line.label(line)).filter(|label| label.contains(char::is_alphabetic)).map(Title::of));
                scan.push(scan.lines, 0, on_line.found);
            }
        }
    }

    /// Takes whole lines, and ends any grid, whole or not.
    pub fn take_last(&mut self, text: &[u8]) {
        self.take(text);
        self.grouping.close(&mut self.scan);
    }
}
