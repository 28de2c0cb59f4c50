//! Grids among titles and prose, as they arrive. A grid that is laid out as the last one was is read at a glance.

use super::cells::{Cells, Scanner};
use super::text::{count_line_ends, first_line, tidy};
use crate::variant::Notation;

pub struct Grids {
    pub scanner: Scanner,
    /// How many lines it has taken.
    pub lines: u64,
    is_classic: bool,
    pattern: Option<Pattern>,
    /// The last line that was a rule.
    rule: Vec<u8>,
}

impl Grids {
    pub fn new(notation: Notation) -> Self {
        Self {
            scanner: Scanner::new(notation),
            lines: 0,
            is_classic: notation.is_classic(),
            pattern: None,
            rule: Vec::new(),
        }
    }

    /// Takes whole lines.
    pub fn take(&mut self, text: &[u8]) {
        // The number and the start of each line that was read the long way.
        let (mut at, mut starts) = (0, Vec::new());
        while at < text.len() {
            if let Some(pattern) = self.pattern.as_ref().filter(|_| self.scanner.is_idle())
                && let Some(cells) = pattern.read(&text[at..])
            {
                self.scanner.take_grid(cells, self.lines + 1..self.lines + 1 + pattern.lines);
                (at, self.lines) = (at + pattern.bytes.len(), self.lines + pattern.lines);
                continue;
            }
            let Some(line) = first_line(&text[at..], true) else { break };
            self.lines += 1;
            if line.text.is_empty() {
                self.scanner.take_empty_line();
            } else if line.text == self.rule {
                self.scanner.take_rule();
            } else if self.is_classic && is_short_title(line.text) {
                self.scanner.take_prose(&tidy(line.text));
            } else {
                starts.push((self.lines, at));
                if self.scanner.take_line(&tidy(line.text), self.lines) {
                    line.text.clone_into(&mut self.rule);
                }
            }
            at += line.raw.len();
            if let Some((first, cells)) = self.scanner.last_grid.take() {
                let start = starts
                    .drain(..)
                    .find(|&(number, _)| number == first)
                    .filter(|_| self.is_classic && self.scanner.is_idle());
                self.pattern = start.zip(cells).and_then(|((_, start), cells)| Pattern::of(&text[start..at], &cells));
            }
        }
    }
}

/// Whether it is a word and at most a number, such as `Grid 01`, which needs no closer look.
fn is_short_title(line: &[u8]) -> bool {
    let letters = line.iter().skip(1).take_while(|letter| matches!(letter, b'a'..=b'w' | b'z')).count();
    let is_number = |rest: &[u8]| {
        rest.is_empty() || (rest[0] == b' ' && rest.len() < 9 && rest[1..].iter().all(u8::is_ascii_digit))
    };
    matches!(line[0], b'A'..=b'W') && (3..8).contains(&letters) && is_number(&line[1 + letters..])
}

/// How a classic grid of digits and dots was laid out, from its first row to its last.
struct Pattern {
    bytes: Vec<u8>,
    /// All ones for a byte that has to be the same.
    fixed: Vec<u8>,
    places: [u16; 81],
    lines: u64,
}

impl Pattern {
    fn of(text: &[u8], cells: &Cells) -> Option<Self> {
        let is_border = |line: &[u8]| !line.iter().any(|&byte| is_cell(byte) || byte.is_ascii_alphabetic());
        let is_row = |line: &[u8]| {
            line.iter().all(|&byte| is_cell(byte) || b" |!,;\t[]{}\"\r".contains(&byte) || !byte.is_ascii())
        };
        let mut lines = text.strip_suffix(b"\n")?.rsplit(|&byte| byte == b'\n');
        if text.len() > 4096
            || lines.next().is_none_or(|last| is_border(last) || !is_row(last))
            || !lines.all(|it| is_row(it) || is_border(it))
        {
            return None;
        }
        let places: Vec<u16> = (0..text.len() as u16).filter(|&place| is_cell(text[usize::from(place)])).collect();
        let fixed = text.iter().map(|&byte| if is_cell(byte) { 0 } else { u8::MAX }).collect();
        let pattern =
            Self { bytes: text.to_vec(), fixed, places: places.try_into().ok()?, lines: count_line_ends(text) };
        (pattern.read(text).as_ref() == Some(cells)).then_some(pattern)
    }

    #[inline]
    fn read(&self, text: &[u8]) -> Option<Cells> {
        let text = text.get(..self.bytes.len()).filter(|text| is_cell(text[usize::from(self.places[0])]))?;
        let differs =
            text.iter().zip(&self.bytes).zip(&self.fixed).fold(0, |any, ((is, was), fixed)| any | ((is ^ was) & fixed));
        let signs = (differs == 0).then(|| self.places.map(|place| text[usize::from(place)]))?;
        // A ruler or a doubled row may mean that there is one row more.
        let rows = signs.as_chunks::<9>().0;
        let is_doubtful =
            [*b"123456789", *b"012345678"].contains(&rows[0]) || rows.windows(2).any(|pair| pair[0] == pair[1]);
        Some(Cells::new(crate::board::Grid::from_ascii(&signs).filter(|_| !is_doubtful)?.values().to_vec()))
    }
}

#[inline]
fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'.')
}
