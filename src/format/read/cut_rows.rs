//! Cutting an input that has a row for each record. Only its end is looked at, and the workers find the rows.

use super::batch::Batch;
use super::chunk::{Chunk, Cutter, End, Parsed};
use super::preview::Preview;
use super::rows::RowFormat;
use super::sniff::Titles;
use super::source::Source;
use super::text::count_line_ends;
use crate::record::{Boards, Details, Records};
use bytes::Bytes;
use std::io;
use std::sync::Arc;

/// How much of an input shows the keys and the rules of its rows.
const PREVIEWED: usize = 1 << 18;

pub struct RowCutter {
    source: Source,
    format: Arc<RowFormat>,
    /// The titles and the header that have not been handed on, the last first.
    above: Vec<Above>,
    prose: u64,
}

/// Titles and comments, or a table's header.
struct Above {
    text: Bytes,
    is_header: bool,
    /// How many lines the input has to its end.
    lines: u64,
}

impl RowCutter {
    pub fn new(mut source: Source, format: RowFormat, Titles { bytes, prose }: Titles) -> Self {
        let (titles, header) = (source.take(bytes), source.take(format.header_length()));
        let lines = count_line_ends(&titles);
        let mut above = vec![
            Above { lines: lines + count_line_ends(&header), text: header, is_header: true },
            Above { lines, text: titles, is_header: false },
        ];
        above.retain(|above| !above.text.is_empty());
        if let RowFormat::Json(layout, _) = &format
            && layout.is_array()
        {
            source.take(source.bytes().iter().position(|&byte| byte == b'[').map_or(0, |bracket| bracket + 1));
        }
        Self { source, format: Arc::new(format), above, prose }
    }
}

impl Cutter for RowCutter {
    fn next(&mut self, target: usize) -> Result<Chunk, End> {
        if let Some(above) = self.above.pop() {
            let lines = above.lines;
            let records = Records::new(Boards::default(), above);
            return Ok(Chunk::new(0, move || Parsed::Numbered(records, lines)));
        }
        let length = loop {
            match self.format.cut(self.source.bytes(), self.source.ended, target).ok_or(End::TooLong)? {
                0 if self.source.ended => return Err(End::Input(self.prose)),
                0 => self.source.fill(target).map_err(End::Failed)?,
                length => break length,
            }
        };
        let (format, text) = (Arc::clone(&self.format), self.source.take(length));
        Ok(Chunk::new(length, move || {
            let (boards, batch) = Batch::parse(format, text, false);
            Parsed::Rows(boards, batch)
        }))
    }

    fn preview(&mut self) -> io::Result<Preview> {
        // A row that has begun to arrive belongs to the preview, as a last line with no line end does.
        let is_inside_row = |text: &[u8]| text.len() < PREVIEWED && !matches!(text, [] | [.., b'\n']);
        while self.format.needs_sample() && !self.source.ended && is_inside_row(self.source.bytes()) {
            self.source.fill(PREVIEWED)?;
        }
        let length = self.format.cut(self.source.bytes(), self.source.ended, PREVIEWED).unwrap_or(0);
        let text = if self.format.needs_sample() { &self.source.bytes()[..length] } else { &[] };
        let (boards, batch) = Batch::parse(Arc::clone(&self.format), Bytes::copy_from_slice(text), false);
        let preview = Preview::of(&Records::new(boards, batch), self.format.header_fields());
        Ok(Preview { carrier: self.format.carrier(), has_bom: self.source.has_bom, ..preview })
    }

    fn consumed(&self) -> u64 {
        self.source.consumed()
    }
}

impl Details for Above {
    fn line(&self, _: usize) -> u64 {
        1
    }

    fn text_before(&self, _: usize) -> &[u8] {
        &self.text
    }

    fn is_header(&self) -> bool {
        self.is_header
    }
}
