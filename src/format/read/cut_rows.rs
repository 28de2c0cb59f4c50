//! Cutting an input that has a row for each record. Only its end is looked at, and the workers find the rows.

use super::batch::Batch;
use super::chunk::{After, Chunk, Cutter, Parsed};
use super::preview::Preview;
use super::rows::RowFormat;
use super::sniff::Titles;
use super::source::Source;
use std::io;
use std::sync::Arc;

/// How much of an input shows the keys and the rules of its rows.
const PREVIEWED: usize = 1 << 18;

pub struct RowCutter {
    source: Source,
    format: Arc<RowFormat>,
    /// The header and the titles, until they have been handed on.
    above: Vec<Batch>,
    prose: u64,
}

impl RowCutter {
    pub fn new(mut source: Source, format: RowFormat, Titles { bytes, prose }: Titles) -> Self {
        let (format, titles) = (Arc::new(format), source.text.split_to(bytes));
        let header = source.text.split_to(if let RowFormat::Csv(table, _) = &*format { table.header.len() } else { 0 });
        let above = [(header, true), (titles, false)].into_iter().filter(|(text, _)| !text.is_empty());
        let above = above.map(|(text, is_header)| Batch::above(Arc::clone(&format), text, is_header)).collect();
        if format.is_array() {
            source.text = source.text.slice(memchr::memchr(b'[', &source.text).map_or(0, |bracket| bracket + 1)..);
        }
        Self { source, format, above, prose }
    }
}

impl Cutter for RowCutter {
    fn next(&mut self, target: usize) -> Result<Chunk, After> {
        if let Some(above) = self.above.pop() {
            return Ok(Chunk::new(0, || Parsed::Rows(above)));
        }
        let text =
            self.source.cut(target, |text, ended| self.format.cut(text, ended, target)).map_err(After::Failed)?;
        let (format, text) = (Arc::clone(&self.format), text.ok_or(After::End(self.prose))?);
        Ok(Chunk::new(text.len(), || Parsed::Rows(Batch::parse(format, text, false))))
    }

    fn preview(&mut self) -> io::Result<Preview> {
        let (source, format) = (&mut self.source, &self.format);
        // A row that has begun to arrive belongs to the preview, as a last line with no line end does.
        while !source.ended && source.text.len() < PREVIEWED && !matches!(*source.text, [] | [.., b'\n']) {
            source.fill(PREVIEWED)?;
        }
        let text = source.text.slice(..format.cut(&source.text, source.ended, PREVIEWED));
        let known = if let RowFormat::Csv(table, roles) = &**format { roles.assign(table.empty_row()) } else { vec![] };
        let preview = Preview::of(&Batch::parse(Arc::clone(format), text, false).into_records(), known);
        Ok(Preview { carrier: format.carrier(), has_bom: source.has_bom, ..preview })
    }

    fn consumed(&self) -> u64 {
        self.source.consumed()
    }
}
