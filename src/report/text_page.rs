//! Headings, tables and bars for a terminal.

use crate::text::words::grouped;
use clap::builder::styling::{AnsiColor, Style};

/// A longer cell sticks out, and does not widen every row.
const MAX_COLUMN_WIDTH: usize = 200;
const BAR_WIDTH: usize = 40;

pub(crate) struct TextPage {
    pub(crate) text: String,
    colour: bool,
}

impl TextPage {
    pub(crate) fn new(colour: bool) -> Self {
        Self { text: String::new(), colour }
    }

    fn paint(&self, style: Style, text: &str) -> String {
        if self.colour && !text.is_empty() { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    pub(super) fn line(&mut self, line: &str) {
        self.text.extend([line.trim_end(), "\n"]);
    }

    pub(super) fn heading(&mut self, heading: &str) {
        if !self.text.is_empty() {
            self.line("");
        }
        self.line(&self.paint(Style::new().bold(), heading));
    }

    /// A line for each label, with its count as a number and as a bar.
    pub(super) fn bars(&mut self, bars: &[(String, u64)]) {
        let tallest = bars.iter().map(|&(_, count)| count).max().unwrap_or(0);
        let (width, digits) =
            (bars.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0), grouped(tallest).len());
        for (label, count) in bars {
            let bar = self.paint(AnsiColor::Cyan.on_default(), &bar(*count, tallest));
            self.line(&format!("  {label:<width$}  {:>digits$}  {bar}", grouped(*count)));
        }
    }

    /// The first column stands to the left, and the others to the right.
    pub(crate) fn table(&mut self, names: &[&str], rows: impl Iterator<Item = Vec<String>>) {
        let rows: Vec<_> = std::iter::once(names.iter().map(ToString::to_string).collect()).chain(rows).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..names.len()).map(|column| width(column).min(MAX_COLUMN_WIDTH)).collect();
        for (number, row) in rows.iter().enumerate() {
            let cell = |(column, text): (usize, &String)| match (column, widths[column]) {
                (0, width) => format!("  {text:<width$}"),
                (_, width) => format!("   {text:>width$}"),
            };
            let line: String = row.iter().enumerate().map(cell).collect();
            self.line(&if number == 0 { self.paint(Style::new().dimmed(), line.trim_end()) } else { line });
        }
    }
}

/// In eighths of a character, rounded up so that a single puzzle shows.
fn bar(count: u64, tallest: u64) -> String {
    let eighths = (count * 8 * BAR_WIDTH as u64).div_ceil(tallest.max(1)) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
