//! JSON and JSON Lines of any length, and the array literals of source code.
//!
//! A general JSON parser would hold a whole value, know no line numbers and stop at the first fault. This one keeps
//! only the open brackets, gives each puzzle as soon as it closes, and finds its feet at the next object.

mod between;
mod dialect;
mod object;
mod statement;
mod token;
mod value;

pub(super) use dialect::Dialect;

use super::Damage;
use super::grid::Grids;
use super::scan::{Parsed, Scan};
use super::text::{Role, decode};
use object::Object;
use statement::{Statement, give_rows};
use std::io;
use token::Token;
use value::Value;

/// The most values that an array holds back while it has shown no puzzle. No board has more.
const MAX_ITEMS: usize = 1024;

/// An open bracket.
struct Level {
    bracket: u8,
    line: u64,
    /// An array's values so far and their lines, until it turns out to be a list of puzzles.
    items: Vec<(u64, Value)>,
    /// Present from the first key on.
    object: Option<Object>,
    /// The key that waits for its value.
    key: Option<Role>,
    /// Whether a record has come from inside it.
    is_spent: bool,
    /// Whether it holds solutions, or the history of a puzzle that is already found.
    is_muted: bool,
    /// Whether it lies under a key that means a puzzle.
    is_named: bool,
}

pub(super) struct Json {
    dialect: Dialect,
    column: Option<String>,
    levels: Vec<Level>,
    /// The last token of this line that has a meaning.
    last: Option<Token<'static>>,
    /// Whether the last outermost value had one line to itself, as in JSON Lines.
    one_per_line: bool,
    has_key: bool,
    has_record: bool,
    /// Whether a line begins here that may be a part of a grid.
    may_be_row: bool,
    grids: Box<Grids>,
    statement: Box<Statement>,
}

impl Json {
    pub(super) fn new(dialect: Dialect, column: Option<String>) -> Self {
        Self {
            dialect,
            column,
            levels: Vec::new(),
            last: None,
            one_per_line: false,
            has_key: false,
            has_record: false,
            may_be_row: false,
            grids: Box::default(),
            statement: Box::default(),
        }
    }

    pub(super) fn frame(&mut self, scan: &mut Scan) -> io::Result<()> {
        while !scan.is_full() {
            if self.may_be_row {
                let Some(was_row) = between::take_line(&mut self.grids, scan)? else { break };
                self.may_be_row = was_row;
                continue;
            }
            let next = token::next(scan.rest(), scan.ended);
            scan.check_size(next.map_or(scan.rest().len(), |(_, length)| length))?;
            let Some((token, length)) = next else { break };
            self.take(token, scan)?;
            match token {
                Token::LineEnd | Token::Nothing => scan.consume(length),
                _ => scan.at += length,
            }
            self.may_be_row =
                matches!(token, Token::LineEnd) && self.dialect == Dialect::Code && self.levels.is_empty();
        }
        if scan.is_over() {
            self.finish(scan);
        }
        Ok(())
    }

    fn take(&mut self, token: Token, scan: &mut Scan) -> io::Result<()> {
        if self.dialect == Dialect::Code {
            self.statement.follow(token, self.levels.is_empty(), &mut self.grids, scan);
        }
        match token {
            Token::Open(bracket) => self.open(bracket, scan)?,
            Token::Close(bracket) => {
                if let Some(depth) = self.levels.iter().rposition(|level| level.bracket == bracket) {
                    self.abandon(depth + 1, scan);
                    self.close(scan);
                }
            }
            Token::Key(name) => self.key(name, scan),
            Token::String(text) => self.scalar(Value::of_string(text), scan),
            Token::Word(word) => self.scalar(Value::of_word(word), scan),
            Token::Assign if !self.has_key => self.dialect = Dialect::Code,
            Token::LineEnd => self.end_line(scan),
            Token::Comma | Token::Assign | Token::Nothing => {}
        }
        self.last = match token {
            Token::LineEnd => None,
            Token::Nothing => self.last,
            Token::Open(bracket) => Some(Token::Open(bracket)),
            Token::Comma => Some(Token::Comma),
            _ => Some(Token::Nothing),
        };
        Ok(())
    }

    fn open(&mut self, bracket: u8, scan: &mut Scan) -> io::Result<()> {
        // An object that begins where a key or a cell should be is the next record, after one that was cut short.
        if self.dialect == Dialect::Json
            && bracket == b'{'
            && let Some(innermost) = self.levels.last()
            && let Some(depth) = self.levels.iter().rposition(|level| level.bracket == b'{')
        {
            let lacks_key = innermost.key.is_none()
                && (innermost.object.is_some()
                    || matches!(innermost.items.last(), Some((_, Value::String(_)))) && innermost.bracket == b'{');
            let has_cells = innermost.bracket == b'['
                && matches!(innermost.items.last(), Some((_, Value::Cell(_) | Value::Row(..))));
            if lacks_key || (has_cells && self.last.is_none()) {
                self.abandon(depth, scan);
            }
        }
        let (mut is_muted, mut is_named) = (false, false);
        if let Some(outer) = self.levels.last() {
            let is_beside_puzzle =
                outer.key == Some(Role::Other) && outer.object.as_ref().is_some_and(Object::has_puzzle);
            is_muted = outer.is_muted || outer.key == Some(Role::Solution) || is_beside_puzzle;
            is_named = outer.is_named || outer.key == Some(Role::Puzzle);
        }
        let (line, items) = (scan.line, Vec::new());
        self.levels.push(Level { bracket, line, items, object: None, key: None, is_spent: false, is_muted, is_named });
        scan.check_depth(self.levels.len())
    }

    fn key(&mut self, name: &[u8], scan: &mut Scan) {
        let Some(mut level) = self.levels.pop_if(|level| level.bracket == b'{') else {
            return self.scalar(Value::of_word(name), scan);
        };
        // Braces around an object are another object, cut short before its first key.
        if self.dialect == Dialect::Json
            && self.levels.last().is_some_and(|outer| outer.bracket == b'{' && outer.object.is_none())
        {
            self.abandon(self.levels.len() - 1, scan);
        }
        level.key = Some(Role::of(&decode(name), self.column.as_deref()));
        level.object.get_or_insert_default();
        self.levels.push(level);
        self.has_key = true;
    }

    fn close(&mut self, scan: &mut Scan) {
        let Some(Level { line, mut items, object, is_spent, is_muted, is_named, .. }) = self.levels.pop() else {
            return;
        };
        // A solution may be wrapped in an object or a list of its own.
        let is_solution = self.levels.last().is_some_and(|outer| outer.key == Some(Role::Solution));
        let value = match object {
            Some(object) => {
                let mut records = object.close(line, is_spent, self.column.is_some() && !is_named);
                if is_solution && let [_] = records[..] {
                    return self.add(line, Value::Board(Box::new(records.remove(0).puzzle)), scan);
                }
                let gives_records = !is_muted && !records.is_empty();
                if gives_records {
                    self.emit(records, scan);
                }
                if gives_records || is_spent { Value::Spent } else { Value::Barren }
            }
            None if is_spent => Value::Spent,
            None if is_solution && matches!(items[..], [(_, Value::Board(_))]) => items.remove(0).1,
            None => Value::of_array(items.into_iter().map(|(_, item)| item).collect(), self.dialect),
        };
        if self.levels.is_empty() {
            self.one_per_line = line == scan.line;
        }
        self.add(line, value, scan);
    }

    /// Outside all brackets, text is prose, except at the start of a line among JSON Lines.
    fn scalar(&mut self, value: Value, scan: &mut Scan) {
        let is_row = self.dialect == Dialect::Code && matches!(value, Value::Row(..));
        let is_prose = self.levels.is_empty() && !is_row && !matches!(value, Value::Board(_));
        if !is_prose || (self.last.is_none() && self.one_per_line) {
            self.add(scan.line, value, scan);
        } else if self.last.is_none() && self.dialect == Dialect::Json {
            scan.skipped += 1;
        }
    }

    /// Adds a value that began on `line` to the innermost level.
    fn add(&mut self, line: u64, value: Value, scan: &mut Scan) {
        let value = self.sift_late_solution(line, value, scan);
        let is_strict = self.dialect == Dialect::Json;
        let is_record = match self.levels.last_mut() {
            _ if matches!(value, Value::Spent) => {
                self.levels.last_mut().into_iter().for_each(|level| level.key = None);
                false
            }
            Some(Level { object: Some(object), key, is_muted, is_named, .. }) => {
                let role = key.take().unwrap_or(Role::Other);
                let records = object.add(role, line, value, self.dialect);
                if !*is_muted && !records.is_empty() && (self.column.is_none() || *is_named) {
                    self.emit(records, scan);
                }
                return;
            }
            Some(level) => {
                // Before its first key, an object that lost a quote looks like an array.
                let may_be_object =
                    is_strict && level.bracket == b'{' && matches!(level.items.first(), Some((_, Value::String(_))));
                let is_wanted =
                    !level.is_muted && !may_be_object && (self.column.is_none() || level.is_named || level.is_spent);
                if !is_wanted || !(level.is_spent || matches!(value, Value::Board(_))) {
                    if level.items.len() < MAX_ITEMS {
                        level.items.push((line, value));
                    }
                    return;
                }
                is_strict || matches!(value, Value::Board(_))
            }
            None if !is_strict && matches!(value, Value::Row(8.., _)) => return self.statement.hold(line, value),
            None => matches!(value, Value::Board(_)) || (is_strict && !matches!(value, Value::Row(0, _))),
        };
        if is_record {
            self.emit([Parsed { line, puzzle: value.into_puzzle(), solution: None }], scan);
        }
    }

    /// Verifies a solution whose puzzle has been given already, as those of a list are. Any other value comes back.
    fn sift_late_solution(&mut self, line: u64, value: Value, scan: &mut Scan) -> Value {
        let is_late = |level: &Level| {
            level.key == Some(Role::Solution)
                && level.is_spent
                && !level.object.as_ref().is_some_and(Object::has_puzzle)
        };
        match value {
            Value::Board(board) if self.levels.iter().any(is_late) => {
                self.grids.repeats.verify(*board, line, scan);
                Value::Spent
            }
            value => value,
        }
    }

    /// Gives records. The arrays around them are thereby lists of puzzles. In JSON, what those held back is malformed;
    /// in source code, it may be the rows of a board that was never closed.
    fn emit(&mut self, records: impl IntoIterator<Item = Parsed>, scan: &mut Scan) {
        self.statement.end(&mut self.grids, scan);
        for level in &mut self.levels {
            level.is_spent = true;
            match self.dialect {
                Dialect::Json => level.items.drain(..).for_each(|(line, item)| scan.push(line, item.into_puzzle())),
                Dialect::Code => give_rows(&mut level.items, &mut self.grids, scan),
            }
        }
        records.into_iter().for_each(|record| self.grids.emit(record, 1, scan));
        self.has_record = true;
    }

    /// Gives up the levels from `depth` on, which were never closed. In JSON they make one malformed record.
    fn abandon(&mut self, depth: usize, scan: &mut Scan) {
        while self.dialect == Dialect::Code && self.levels.len() > depth {
            self.close(scan);
        }
        let unclosed = self.levels.split_off(depth);
        if let Some(level) = unclosed.iter().find(|level| !level.is_spent).or(unclosed.last()) {
            let damage =
                Damage::new(format_args!("the '{}' on line {} is never closed", char::from(level.bracket), level.line));
            let line = if level.is_spent { scan.line } else { level.line };
            self.emit([Parsed { line, puzzle: Err(damage), solution: None }], scan);
        }
    }

    /// Among JSON Lines, a value ends with its line, unless it plainly goes on.
    fn end_line(&mut self, scan: &mut Scan) {
        let Some(outermost) = self.levels.first().filter(|_| self.one_per_line && self.dialect == Dialect::Json) else {
            return;
        };
        match self.last {
            Some(Token::Open(_)) if self.levels.len() == 1 => self.one_per_line = false,
            Some(Token::Open(_) | Token::Comma) if outermost.object.is_none() => self.one_per_line = false,
            _ => self.abandon(0, scan),
        }
    }

    fn finish(&mut self, scan: &mut Scan) {
        self.abandon(0, scan);
        self.statement.end(&mut self.grids, scan);
        self.grids.close(scan);
        self.has_record |= self.grids.has_grid;
        // Code is not counted line by line, yet a program with no puzzle is not an empty input.
        scan.skipped += u64::from(self.dialect == Dialect::Code && !std::mem::replace(&mut self.has_record, true));
    }
}
