//! A row, or a value in one, whatever its format. Lists and objects stay as JSON text until their members are asked for.

use super::text::lossy;
use crate::record::{Field, Value};
use std::borrow::Cow;

/// So many bytes are looked at in one step.
const BLOCK: usize = 32;

#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    /// Valid JSON, with no space around it.
    Json(&'a [u8]),
    Plain(&'a Value<'a>),
    Fields(&'a [Field<'a>]),
    /// A map whose members have been found already, which in a large one takes time.
    Members(&'a [Member<'a>]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Null,
    /// A number or a truth value.
    Literal,
    Text,
    List,
    Map,
}

/// A member of a map, or of a list, whose members have empty names.
pub type Member<'a> = (Cow<'a, str>, Node<'a>);

impl<'a> Node<'a> {
    pub fn of_value(value: &'a Value<'a>) -> Self {
        if let Value::Json(json) = value { Self::Json(json.as_bytes().trim_ascii()) } else { Self::Plain(value) }
    }

    /// Its text, if it is JSON.
    pub fn json(self) -> &'a [u8] {
        if let Self::Json(json) = self { json } else { &[] }
    }

    pub fn form(self) -> Form {
        match self {
            Self::Json([b'n', ..]) | Self::Plain(Value::Null) => Form::Null,
            Self::Json([b'"', ..]) | Self::Plain(Value::Text(_) | Value::Bytes(_) | Value::Board(_)) => Form::Text,
            Self::Json([b'[', ..]) => Form::List,
            Self::Json([b'{', ..]) | Self::Fields(_) | Self::Members(_) => Form::Map,
            Self::Json(_) | Self::Plain(_) => Form::Literal,
        }
    }

    /// A string without its quotes, and anything else as it is written. Null is empty.
    pub fn text(self) -> Cow<'a, str> {
        match self {
            Self::Json([b'n', ..]) | Self::Fields(_) | Self::Members(_) => Cow::default(),
            Self::Json([b'"', inside @ .., b'"']) if !inside.contains(&b'\\') => lossy(inside),
            Self::Json(json @ [b'"', ..]) => serde_json::from_str(&lossy(json)).map_or(lossy(json), Cow::Owned),
            Self::Json(json) => lossy(json),
            Self::Plain(Value::Text(text)) => Cow::Borrowed(text),
            Self::Plain(other) => other.clone().into_text().unwrap_or_default(),
        }
    }

    pub fn members(self) -> impl Iterator<Item = Member<'a>> + Clone {
        let is_map = self.json().starts_with(b"{");
        let mut json = if let [b'[' | b'{', inside @ .., _] = self.json() { inside } else { &[] };
        let fields = if let Self::Fields(fields) = self { fields } else { &[] };
        let found = if let Self::Members(members) = self { members } else { &[] };
        let mut last = &json[..0];
        let mut next = move || {
            json = &json[json.iter().position(|byte| !matches!(byte, 0..=b' ' | b',' | b':'))?..];
            let length = if begins_like(json, last) { last.len() } else { value_length(json).unwrap_or(json.len()) };
            last = json.split_off(..length)?;
            Some(Node::Json(last))
        };
        let in_json = std::iter::from_fn(move || Some((if is_map { next()?.text() } else { "".into() }, next()?)));
        let fields = fields.iter().map(|field| (Cow::Borrowed(&*field.name), Node::of_value(&field.value)));
        in_json.chain(fields).chain(found.iter().map(|(name, node)| (Cow::Borrowed(&**name), *node)))
    }

    /// The same, with the members of a list numbered from 0.
    pub fn named_members(self) -> impl Iterator<Item = Member<'a>> + Clone {
        let is_list = self.form() == Form::List;
        self.members().enumerate().map(move |(place, it)| if is_list { (place.to_string().into(), it.1) } else { it })
    }

    /// Those of a map in JSON, for [`Node::Members`].
    pub fn found_members(self) -> Option<Vec<Member<'a>>> {
        self.json().starts_with(b"{").then(|| self.members().collect())
    }

    /// The member with this name, in any letter case if none has it exactly.
    pub fn get(self, name: &str) -> Option<Self> {
        if self.form() == Form::List {
            return Some(self.members().nth(name.parse().ok()?)?.1);
        }
        let mut alike = self.members().filter(|(key, _)| key.trim_ascii().eq_ignore_ascii_case(name.trim_ascii()));
        let first = alike.next()?;
        Some(if first.0 == name { first } else { alike.find(|(key, _)| key == name).unwrap_or(first) }.1)
    }

    /// The value as a field has it. A number that is no plain integer keeps its spelling.
    pub fn value(self) -> Value<'a> {
        let Self::Json(json) = self else { return if let Self::Plain(it) = self { it.clone() } else { Value::Null } };
        let Ok(text) = std::str::from_utf8(json) else {
            return Value::Bytes(if let [b'"', inside @ .., _] = json { inside } else { json }.into());
        };
        match json {
            b"null" => Value::Null,
            b"true" | b"false" => Value::Bool(json == b"true"),
            [b'"', ..] if !json.contains(&b'\\') => text[1..text.len() - 1].into(),
            [b'"', ..] => serde_json::from_str::<String>(text).map_or(Value::Json(text.into()), Value::from),
            _ if text.contains(['\n', '\r']) => Value::Json(text.split(['\n', '\r']).map(str::trim).collect()),
            _ => text.parse().ok().filter(|_| text != "-0").map_or(Value::Json(text.into()), Value::Integer),
        }
    }
}

/// Whether the text begins with this long value, but for digits and dots. That is the quick way from a board to the next.
fn begins_like(text: &[u8], value: &[u8]) -> bool {
    let is_cell = |byte: u8| (b'.'..=b'9').contains(&byte);
    let is_like = |(&one, &other): (&u8, &u8)| (one == other) | (is_cell(one) & is_cell(other));
    let are_alike = || text.iter().zip(value).fold(true, |all, pair| all & is_like(pair));
    (BLOCK..=text.len()).contains(&value.len()) && matches!(value[0], b'[' | b'{' | b'"') && are_alike()
}

/// The length of the JSON value at the start, if its end is there. Only brackets and quotes are heeded, so it may have
/// any other fault. No string goes past its line, and neither does a value whose first line ends in an open string.
pub fn value_length(json: &[u8]) -> Option<usize> {
    if !matches!(json.first()?, b'"' | b'[' | b'{') {
        return json[1..].iter().position(|byte| b",]}\r\n \t".contains(byte)).map(|end| end + 1);
    }
    let (mut at, mut depth, mut next_block) = (0, 0, BLOCK);
    loop {
        // Among numbers, the brackets of a block in which the value cannot end need only be counted.
        if at >= next_block
            && let Some(block) = json[at..].first_chunk::<BLOCK>()
        {
            let count = |one, other| block.iter().map(|&it| u8::from((it == one) | (it == other))).sum::<u8>();
            let (opened, closed) = (isize::from(count(b'[', b'{')), isize::from(count(b']', b'}')));
            if closed < depth && count(b'"', b'"') == 0 {
                (at, depth) = (at + BLOCK, depth + opened - closed);
                continue;
            }
            next_block = at + BLOCK;
        }
        let byte = *json.get(at)?;
        depth += isize::from(matches!(byte, b'[' | b'{')) - isize::from(matches!(byte, b']' | b'}'));
        if byte == b'"' {
            at = string_end(json, at + 1)?;
            next_block = at + BLOCK;
            if json[at] == b'\n' && !json[..at].contains(&b'\n') {
                return Some(json[..at].trim_ascii_end().len());
            }
        }
        at += 1;
        if depth == 0 {
            return Some(at);
        }
    }
}

/// The place of the closing quote, or of the line's end.
fn string_end(json: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr::memchr3(b'"', b'\\', b'\n', json.get(at..)?)?;
        if json[at] != b'\\' {
            return Some(at);
        }
        at += 2;
    }
}
