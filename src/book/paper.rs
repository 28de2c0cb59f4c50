//! The size of the pages, their margins, and what print on demand and large print ask of them. Lengths are in points.

use super::font::Face;
use super::style::{GREY, Style};
use crate::picture::{Area, DIGIT_HEIGHT, Diagram, Weights};
use crate::text::{Message, Setting};
use std::ops::RangeInclusive;
use std::str::FromStr;

const INCH: f32 = 72.0;
const MILLIMETRE: f32 = INCH / 25.4;
const SIDES: RangeInclusive<f32> = 4.0 * INCH..=24.0 * INCH;
const NAMED: [(&str, Paper); 4] = [
    ("a4", Paper { width: 595.28, height: 841.89 }),
    ("a5", Paper { width: 419.53, height: 595.28 }),
    ("b5", Paper { width: 498.9, height: 708.66 }),
    ("letter", Paper { width: 612.0, height: 792.0 }),
];

// Amazon KDP's rules for the interior of a paperback.
const PRESS_LINE: f32 = 0.75;
const PRESS_TYPE: f32 = 7.0;
const PRESS_LEAST_PAGES: usize = 24;
/// In inches, with some slack for a size that is rounded from millimetres.
const PRESS_WIDTHS: RangeInclusive<f32> = 3.995..=8.505;
const PRESS_HEIGHTS: RangeInclusive<f32> = 5.995..=11.695;
/// The most pages in black on white paper, for a trim up to so many inches wide. KDP's table has 800 for 8.25 inches, 780
/// for A4, 590 for 8.5 inches, and 828 for all that are narrower.
const PRESS_MOST_PAGES: [(f32, usize); 4] = [(8.005, 828), (8.255, 800), (8.275, 780), (f32::MAX, 590)];

const LARGE_TYPE: f32 = 16.0;

/// KDP's least gutter for so many pages, from 3/8 to 7/8 of an inch, and a quarter more to leave room for a pencil.
fn press_gutter(pages: usize) -> f32 {
    let steps = [150, 300, 500, 700].iter().filter(|&&most| pages > most).count();
    (0.375 + 0.125 * steps as f32 + 0.25) * INCH
}

/// It parses from a name, or from the width and the height: `6x9in`, `148x210mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Paper {
    pub(super) width: f32,
    pub(super) height: f32,
}

impl FromStr for Paper {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_lowercase().replace('×', "x").replace(' ', "");
        let measured = |(unit, points): (&str, f32)| {
            let (width, height) = text.strip_suffix(unit)?.split_once('x')?;
            let side = |number: &str| Some(number.trim_end_matches(unit).parse::<f32>().ok()? * points);
            Some(Self { width: side(width)?, height: side(height)? })
        };
        let named = NAMED.iter().find(|(name, _)| *name == text).map(|&(_, paper)| paper);
        match named
            .or_else(|| [("in", INCH), ("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE)].into_iter().find_map(measured))
        {
            Some(paper) if SIDES.contains(&paper.width) && SIDES.contains(&paper.height) => Ok(paper),
            Some(_) => Err("each side of a page is from 4 to 24 inches, or 102 to 609 mm"),
            None => Err("expected a4, a5, b5, letter, or the width and the height, as in 6x9in or 148x210mm"),
        }
    }
}

/// How a book is printed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edition {
    pub(crate) paper: Paper,
    /// Whether it keeps to the rules of print on demand.
    pub(crate) is_for_press: bool,
    pub(crate) is_large_print: bool,
}

impl Edition {
    /// No type is set smaller, but for the digits of a board in an edition that [promises](Self::promise) nothing.
    pub(super) fn least_type(self) -> f32 {
        if self.is_large_print { LARGE_TYPE } else { PRESS_TYPE }
    }

    /// The option that promises that no type is smaller.
    pub(super) fn promise(self) -> Option<Setting> {
        self.is_large_print.then_some(Setting::LargePrint).or(self.is_for_press.then_some(Setting::Press))
    }

    pub(super) fn least_weight(self) -> f32 {
        if self.promise().is_some() { PRESS_LINE } else { 0.0 }
    }

    /// The height of a digit in the least type, and a hair more, so that no rounding takes it under.
    fn least_symbol(self) -> f32 {
        self.least_type() * DIGIT_HEIGHT * 1.001
    }

    /// How wide a board has to be, for its smallest symbols to be in the least type.
    pub(super) fn legible_width(self, diagram: &Diagram) -> f32 {
        self.least_symbol() / diagram.smallest_symbol()
    }

    /// The same for a solution. Where no line may be thin, a jigsaw's borders would fill its smallest cells.
    pub(super) fn solution_width(self, diagram: &Diagram) -> f32 {
        let board = diagram.givens();
        let least_cell = if board.has_boxes() { 0.0 } else { 20.0 * self.least_weight() };
        self.legible_width(diagram).max(least_cell * board.side() as f32)
    }

    /// For a board of this width.
    pub(super) fn weights(self, width: f32) -> Weights {
        let (heavy, least) = (0.7 + width / 200.0, self.least_weight());
        // Where no line may be thin, the borders of boxes have to be heavier to stand out.
        let contrast = (width / 70.0).clamp(2.4, 4.0);
        Weights { light: (heavy / 5.0).max(least), heavy: heavy.max(contrast * least), least_clue: self.least_symbol() }
    }

    /// The refusal of something that does not fit on a page in the least type.
    pub(super) fn too_small_for(self, what: &str) -> Message {
        let cause = Message::from(format_args!("the page has no room for {what} at {} pt", self.least_type()));
        match self.promise() {
            Some(setting) => cause.then(", the least that ").then(setting).then(" allows"),
            None => cause,
        }
        .advising(Message::from("take a larger ").then(Setting::Paper))
    }

    /// What a printer would say to a book of so many pages.
    pub(super) fn objections(self, pages: usize) -> Option<String> {
        let (width, height) = (self.paper.width / INCH, self.paper.height / INCH);
        let (_, most) = PRESS_MOST_PAGES.into_iter().find(|&(widest, _)| width <= widest && self.is_for_press)?;
        if !PRESS_WIDTHS.contains(&width) || !PRESS_HEIGHTS.contains(&height) {
            return Some(format!("KDP trims from 4×6 to 8.5×11.69 inches, and this book is {width:.2}×{height:.2}"));
        }
        (!(PRESS_LEAST_PAGES..=most).contains(&pages))
            .then(|| format!("KDP binds {PRESS_LEAST_PAGES} to {most} pages of this size, and this book has {pages}"))
    }
}

/// Where things go on one page.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) edition: Edition,
    /// From 1. Odd pages are on the right.
    pub(super) number: usize,
    /// How large type and margins are, against those of a page of A4 or Letter.
    pub(super) scale: f32,
    inner: f32,
    outer: f32,
}

impl Frame {
    /// The margin at the spine is the wider one. For the press, nothing comes within half an inch of an edge.
    pub(super) fn new(edition: Edition, pages: usize) -> Self {
        let Edition { paper, is_for_press, .. } = edition;
        let scale = (paper.width / 595.0).min(paper.height / 792.0);
        let (inner, outer) =
            if is_for_press { (press_gutter(pages), (48.0 * scale).max(38.0)) } else { (60.0 * scale, 48.0 * scale) };
        Self { edition, number: 1, scale, inner: inner.max(outer), outer }
    }

    pub(super) fn of_page(self, number: usize) -> Self {
        Self { number, ..self }
    }

    /// A size of type, scaled, and never too small to read.
    pub(super) fn type_size(self, on_a4: f32) -> f32 {
        (on_a4 * self.scale).max(PRESS_TYPE + 1.0).max(self.edition.least_type())
    }

    /// Small capitals, which large print does without.
    pub(super) fn capitals(self, size: f32) -> Style {
        let size = size.max(self.edition.least_type());
        if self.edition.is_large_print { Style::new(Face::Roman, size) } else { Style::small_capitals(size) }
    }

    /// Grey italics, which it does without too.
    pub(super) fn aside(self, size: f32) -> Style {
        let size = size.max(self.edition.least_type());
        if self.edition.is_large_print {
            Style::new(Face::Roman, size)
        } else {
            Style::new(Face::Italic, size).shade(GREY)
        }
    }

    /// All that may be printed on, heads and feet included.
    pub(super) fn area(self) -> Area {
        let edge = (40.0 * self.scale).max(if self.edition.is_for_press { 38.0 } else { 0.0 });
        let left = if self.number.is_multiple_of(2) { self.outer } else { self.inner };
        Area {
            left,
            top: edge,
            width: self.edition.paper.width - self.inner - self.outer,
            height: self.edition.paper.height - 2.0 * edge,
        }
    }

    /// What lies between the head and the foot.
    pub(super) fn body(self) -> Area {
        let (area, line) = (self.area(), self.type_size(10.0));
        let (head, foot) = if self.edition.is_large_print { (2.6, 2.0) } else { (3.4, 2.8) };
        Area { top: area.top + head * line, height: area.height - (head + foot) * line, ..area }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_printers_limits_depend_on_the_trim() {
        let press = |paper: &str| Edition { paper: paper.parse().unwrap(), is_for_press: true, is_large_print: false };
        let table = [("4x6in", 828), ("6x9in", 828), ("8x10in", 828), ("8.25x6in", 800), ("8.25x8.25in", 800)];
        for (paper, most) in
            table.into_iter().chain([("a4", 780), ("8.27x11.69in", 780), ("letter", 590), ("8.5x8.5in", 590)])
        {
            let are_taken = [22, 24, most, most + 2].map(|pages| press(paper).objections(pages).is_none());
            assert_eq!(are_taken, [false, true, true, false], "{paper}");
        }
        for paper in ["4x5in", "9x11in", "8x12in"] {
            assert!(press(paper).objections(100).unwrap().contains("trims from 4×6"));
            assert_eq!(Edition { is_for_press: false, ..press(paper) }.objections(2), None);
        }
    }
}
