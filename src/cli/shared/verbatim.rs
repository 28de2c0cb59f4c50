//! Rows written as they were read, with the text between them.

use crate::format::{Carrier, Preview};
use crate::record::Records;
use crate::run::{Error, Result};
use std::collections::HashSet;
use std::sync::Arc;

const NO_ROW: &str = "this record is no line or row; name another format with -f";
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// One file under way, made of inputs that are all in one format and under one header.
pub struct Verbatim {
    /// The input whose titles and header begin the file. The same name may be given twice, so this is told by its address.
    first: Arc<str>,
    /// The inputs that are not blank. The text of the others belongs to no row.
    sources: HashSet<Arc<str>>,
    /// Each is empty once it is written.
    opening: Vec<u8>,
    header: Vec<u8>,
    is_array: bool,
    /// What closes a JSON array, once it has a member.
    closing: Option<&'static str>,
}

impl Verbatim {
    pub fn new(first: &Arc<str>, preview: &Preview, sources: impl Iterator<Item = Arc<str>>) -> Self {
        let is_array = preview.carrier == Carrier::JsonArray;
        let mut opening = if preview.has_bom { BYTE_ORDER_MARK.to_vec() } else { Vec::new() };
        if is_array {
            opening.push(b'[');
        }
        let header = if let Carrier::Csv { header, .. } = &preview.carrier { header.clone() } else { Vec::new() };
        Self { first: Arc::clone(first), sources: sources.collect(), opening, header, is_array, closing: None }
    }

    /// Appends the rows at these places, which ascend, and all the batch's titles and comments.
    pub fn write(&mut self, records: &Records, places: &[usize], out: &mut Vec<u8>) -> Result<()> {
        if !self.sources.contains(records.source()) {
            return Ok(());
        }
        out.append(&mut self.opening);
        let details = records.details();
        let row = |place| details.as_written(place).ok_or_else(|| Error::at(records.get(place), NO_ROW));
        if self.is_array {
            for &place in places {
                self.push_member(out, row(place)?);
            }
            return Ok(());
        }
        if details.is_header() || !records.is_empty() {
            push_lines(out, &std::mem::take(&mut self.header));
        }
        if details.is_header() {
            return Ok(());
        }
        if records.is_empty() && !Arc::ptr_eq(records.source(), &self.first) {
            push_as_comments(out, details.text_before(0));
            return Ok(());
        }
        let mut places = places.iter().peekable();
        for place in 0..=records.len() {
            push_lines(out, details.text_before(place));
            if places.next_if_eq(&&place).is_some() {
                push_lines(out, row(place)?);
            }
        }
        Ok(())
    }

    fn push_member(&mut self, out: &mut Vec<u8>, member: &[u8]) {
        match (self.closing, member) {
            (Some(_), _) => out.push(b','),
            // The last bracket stands on a line of its own if the first one does.
            (None, [b'\r', b'\n', ..]) => self.closing = Some("\r\n]\r\n"),
            (None, [b'\n', ..]) => self.closing = Some("\n]\n"),
            (None, _) => self.closing = Some("]\n"),
        }
        out.extend_from_slice(member);
    }

    /// What is left to write after the last batch.
    pub fn end(self) -> Vec<u8> {
        let mut out = self.opening;
        push_lines(&mut out, &self.header);
        if self.is_array {
            out.extend_from_slice(self.closing.unwrap_or("]\n").as_bytes());
        }
        out
    }
}

/// The last line of one input must not run into the first of the next.
#[inline]
fn push_lines(out: &mut Vec<u8>, lines: &[u8]) {
    if let Some(last) = lines.last() {
        out.extend_from_slice(lines);
        if !matches!(last, b'\n' | b'\r') {
            out.push(b'\n');
        }
    }
}

/// The titles of a later input come to stand among rows, where only a comment is not read as a damaged row.
fn push_as_comments(out: &mut Vec<u8>, text: &[u8]) {
    for line in text.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
        if !matches!(line.trim_ascii_start(), [] | [b'#', ..] | [b'/', b'/', ..]) {
            out.extend_from_slice(b"# ");
        }
        push_lines(out, line);
    }
}
