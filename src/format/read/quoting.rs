//! Quotes in delimited text: where a row ends, and what its fields are. A stray quote is text.

use super::text::{Line, MAX_RECORD, first_line};
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// The most bytes that a row of several lines may have. A quote that stays open longer is a stray one.
const MAX_SPAN: usize = MAX_RECORD / 2;
/// The most fields of a row that may span lines. Else each line that closes a quote and opens one would search them all.
const MAX_TALL_FIELDS: u32 = 64;

/// The first row and how many lines it has, if all of it has arrived.
///
/// A stray quote must not swallow the rows below. So a field ends with its own line if it would end in a line that
/// `is_row`, or take in mostly such lines. One among others, as in a reply that repeats its puzzle, is only text.
pub fn first_row(bytes: &[u8], ended: bool, delimiter: u8, is_row: impl Fn(&[u8]) -> bool) -> Option<(Line<'_>, u32)> {
    let first = first_line(bytes, ended)?;
    let (mut length, mut lines, mut rows, mut tall_fields) = (first.raw.len(), 1, 0, 0);
    let mut is_open = open_quote(first.text, delimiter).is_some();
    while is_open && length <= MAX_SPAN && tall_fields < MAX_TALL_FIELDS {
        let Some(next) = first_line(&bytes[length..], ended) else {
            return (ended || bytes.len() > MAX_RECORD).then_some((first, 1));
        };
        let after = closing_quote(next.text).map(|quote| &next.text[quote + 1..]);
        // Below `1,"Dear`, the line `Ann, hello",PUZZLE` is the rest of a row that has no puzzle yet.
        let is_stray = match after {
            Some(after) => !ends_field(after, delimiter) || (is_row(first.text) && is_row(next.text) && !is_row(after)),
            None => {
                rows += u32::from(is_row(next.text));
                rows * 2 > lines + 1
            }
        };
        if is_stray || next.text.len() > MAX_SPAN {
            break;
        }
        (lines, is_open) = (lines + 1, after.is_none_or(|after| open_quote(after, delimiter).is_some()));
        if !is_open {
            let row = Line { text: &bytes[..length + next.text.len()], raw: &bytes[..length + next.raw.len()] };
            return Some((row, lines));
        }
        length += next.raw.len();
        tall_fields += u32::from(after.is_some());
    }
    Some((first, 1))
}

/// In text that begins inside a quoted field, the first quote that is not doubled.
pub fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut quotes = memchr::memchr_iter(b'"', text);
    loop {
        let quote = quotes.next()?;
        if text.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        quotes.next();
    }
}

fn ends_field(after: &[u8], delimiter: u8) -> bool {
    after.iter().find(|&&byte| byte != b' ').is_none_or(|&next| next == delimiter)
}

/// Where a field begins with a quote that the text does not close.
fn open_quote(text: &[u8], delimiter: u8) -> Option<usize> {
    let mut at = 0;
    loop {
        let quote = at + memchr::memchr(b'"', &text[at..])?;
        at = quote + 1;
        if text[..quote].iter().rfind(|&&byte| byte != b' ').is_none_or(|&before| before == delimiter) {
            let Some(closing) = closing_quote(&text[at..]) else { return Some(quote) };
            at += closing + 1;
        }
    }
}

/// The fields of a row, without their quotes.
pub fn split(row: &[u8], delimiter: u8) -> Vec<Cow<'_, [u8]>> {
    let (mut fields, mut rest) = (Vec::new(), Some(row));
    while let Some(text) = rest {
        // To the crate, a quote after a space is text. People mean `1, "a, b"` as two fields.
        let unpadded = &text[text.iter().take_while(|&&byte| byte == b' ').count()..];
        let (field, after) = match unpadded.strip_prefix(b"\"").and_then(closing_quote) {
            Some(_) => quoted_field(unpadded, delimiter),
            None => memchr::memchr(delimiter, text)
                .map_or((text.into(), None), |end| (text[..end].into(), Some(&text[end + 1..]))),
        };
        fields.push(field);
        rest = after;
    }
    fields
}

/// The first field, and what follows its delimiter.
fn quoted_field(text: &[u8], delimiter: u8) -> (Cow<'_, [u8]>, Option<&[u8]>) {
    thread_local! {
        /// A reader takes as long to build as hundreds of rows take to split.
        static READERS: RefCell<BTreeMap<u8, Reader>> = const { RefCell::new(BTreeMap::new()) };
    }
    let closing = closing_quote(&text[1..]).map_or(text.len(), |quote| quote + 1);
    let mut field = vec![0; memchr::memchr(delimiter, &text[closing..]).map_or(text.len(), |end| closing + end)];
    READERS.with_borrow_mut(|readers| {
        let reader = readers.entry(delimiter).or_insert_with(|| ReaderBuilder::new().delimiter(delimiter).build());
        reader.reset();
        let (result, read, written) = reader.read_field(text, &mut field);
        field.truncate(written);
        (field.into(), matches!(result, ReadFieldResult::Field { record_end: false }).then(|| &text[read..]))
    })
}
