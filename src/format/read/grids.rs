//! Grids among titles and prose, as they arrive. A grid that is laid out as the last one was is read at a glance.

use super::cells::{Cells, EMPTY_LINE, Entry, Pairing, RULE, Scanner};
use super::options::ReadOptions;
use super::text::{count_line_ends, first_line, tidy};
use crate::board::Grid;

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
    /// So many records may come between a puzzle and its solution.
    pub fn new(options: &ReadOptions, reach: usize) -> Self {
        let scanner = Scanner::new(options.notation, Pairing::new(options, reach));
        Self { scanner, lines: 0, is_classic: options.notation.is_classic(), pattern: None, rule: Vec::new() }
    }

    /// Takes whole lines.
    pub fn take(&mut self, text: &[u8]) {
        // Where the grid at hand began, if in this text.
        let (mut at, mut start) = (0, None);
        loop {
            let scanner = &mut self.scanner;
            if scanner.grouping.is_idle() {
                start = Some((at, self.lines + 1));
                if let Some((pattern, cells)) = self.pattern.as_ref().and_then(|it| Some((it, it.read(&text[at..])?))) {
                    scanner.grouping.gap = 0;
                    scanner.pairing.take(Entry::new(self.lines + 1, Ok(cells).into()), 9);
                    (at, self.lines) = (at + pattern.bytes.len(), self.lines + pattern.lines);
                    continue;
                }
            }
            let Some(line) = first_line(&text[at..], true) else { break };
            (at, self.lines) = (at + line.raw.len(), self.lines + 1);
            if line.text.is_empty() || line.text == self.rule {
                scanner.grouping.gap += if line.text.is_empty() { EMPTY_LINE } else { RULE };
            } else if self.is_classic && is_short_title(line.text) {
                scanner.take_prose(&tidy(line.text));
            } else if scanner.take_line(&tidy(line.text), self.lines) {
                line.text.clone_into(&mut self.rule);
            } else if let Some(((start, first), last)) = start.zip(scanner.pairing.held.back())
                && self.is_classic
                && scanner.grouping.is_idle()
                && last.line == first
                && self.lines > first
            {
                self.pattern = last.found.puzzle.as_ref().ok().and_then(|cells| Pattern::of(&text[start..at], cells));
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
        Some(Cells::new(Grid::from_ascii(&signs).filter(|_| !is_doubtful)?.values().to_vec()))
    }
}

#[inline]
fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'.')
}
