//! The array literals of a program, in any language. Each is spelled as JSON, with its line ends kept.
//!
//! ```text
//! new int[][] { {5, 3, 0}, … }     [ [5, 3, 0], … ]
//! [{ level: 'easy', grid: … }]     [{ "level": "easy", "grid": … }]
//! ```

use super::text::MAX_DEPTH;
use crate::text::escape;

const SYNTAX: &[u8] = b"[]{}(),;:=\"'`#/";

/// The list or the string that opens at the text's start as JSON, if it is nothing but values; and how far it was read.
pub fn literal(text: &[u8]) -> (Option<Vec<u8>>, usize) {
    let mut reader = Literal { text, at: 0, json: Vec::new() };
    let read = if b"[{(".contains(&text[0]) { reader.group(0) } else { reader.string() };
    (read.map(|()| reader.json), reader.at)
}

struct Literal<'a> {
    text: &'a [u8],
    at: usize,
    json: Vec<u8>,
}

impl Literal<'_> {
    fn group(&mut self, depth: usize) -> Option<()> {
        let (open, start) = (self.text[self.at], self.json.len());
        let (mut count, mut keys, mut commas) = (0, 0, 0);
        (depth < MAX_DEPTH).then_some(())?;
        self.json.push(b'[');
        self.at += 1;
        while !b"]})".contains(&self.next_sign()?) {
            self.json.extend((count > 0).then_some(b','));
            let member = self.json.len();
            self.value(depth)?;
            self.next_sign()?;
            if let Some(sign) = [&b":"[..], b"=>"].into_iter().find(|sign| self.text[self.at..].starts_with(sign)) {
                self.quote_key(member)?;
                (self.at, keys) = (self.at + sign.len(), keys + 1);
                self.next_sign()?;
                self.value(depth)?;
            }
            // NumPy prints no commas.
            if b",;".contains(&self.next_sign()?) {
                (self.at, commas) = (self.at + 1, commas + 1);
            }
            count += 1;
        }
        self.at += 1;
        match (keys, open) {
            // Parentheses around one value, as in `Some(5)`, make no list.
            (0, b'(') if count == 1 && commas == 0 => self.json[start] = b' ',
            (0, _) => self.json.push(b']'),
            _ if keys == count => {
                self.json[start] = b'{';
                self.json.push(b'}');
            }
            _ => return None,
        }
        Some(())
    }

    /// What was written from `start` on turns out to be a key.
    fn quote_key(&mut self, start: usize) -> Option<()> {
        let key = self.json.split_off(start);
        let (name, line_ends) = key.split_at(key.trim_ascii_end().len());
        match name {
            [b'"', ..] => self.json.extend(name),
            [b'0'..=b'9', ..] => self.json.extend([b"\"", name, b"\""].concat()),
            _ => return None,
        }
        self.json.extend([line_ends, b":"].concat());
        Some(())
    }

    fn value(&mut self, depth: usize) -> Option<()> {
        loop {
            let rest = &self.text[self.at..];
            // Any stray sign is part of a word, so that a board with one is damaged, and not passed over.
            let length = rest.iter().position(|byte| byte.is_ascii_whitespace() || SYNTAX.contains(byte))?;
            let (word, after) = rest.split_at(length);
            self.at += length;
            match after {
                // The type in `new int[]{…}`.
                [b'[', b']', b'[' | b'{', ..] | [b'[', b']', b' ', b'{', ..] => self.at += 2,
                [b' ', ..] if word == b"new" || (word.is_empty() && after.get(1) == Some(&b'{')) => self.at += 1,
                // Any word here only makes the list, as `vec!` and `np.array` do.
                [b'[' | b'{' | b'(', ..] => return self.group(depth + 1),
                [b'"' | b'\'' | b'`', ..] if word.len() <= 1 => return self.string(),
                _ if word.is_empty() => return None,
                _ if word.iter().all(u8::is_ascii_digit) && (word.len() == 1 || word[0] != b'0') => {
                    self.json.extend(word);
                    return Some(());
                }
                _ => {
                    escape::json(&mut self.json, &String::from_utf8_lossy(word));
                    return Some(());
                }
            }
        }
    }

    fn string(&mut self) -> Option<()> {
        let (quote, mut string) = (self.text[self.at], Vec::new());
        loop {
            self.at += 1;
            match *self.text.get(self.at..)? {
                [b'\\', escaped @ (b' '..), ..] => {
                    string.push(if escaped == b'n' { b'\n' } else { escaped });
                    self.at += 1;
                }
                [] | [b'\n' | b'\r', ..] => return None,
                [byte, ..] if byte == quote => break,
                [byte, ..] => string.push(byte),
            }
        }
        self.at += 1;
        escape::json(&mut self.json, &String::from_utf8_lossy(&string));
        Some(())
    }

    /// Passes over white space and comments.
    fn next_sign(&mut self) -> Option<u8> {
        loop {
            let rest = &self.text[self.at..];
            let length = match rest {
                [b'#', ..] | [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
                [b'/', b'*', inside @ ..] => memchr::memmem::find(inside, b"*/").map_or(rest.len(), |end| end + 4),
                [byte, ..] if byte.is_ascii_whitespace() => 1,
                _ => return rest.first().copied(),
            };
            self.json.extend(rest[..length].iter().filter(|byte| b"\r\n".contains(byte)));
            self.at += length;
        }
    }
}
