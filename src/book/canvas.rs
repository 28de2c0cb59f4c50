//! Drawing on a page. Lengths are in points, from the top left corner; shades run from 0 for black to 1 for white.

use super::font::Face;
use super::style::{Fonts, PrintedGrade, Style};
use crate::picture::{Area, BLACK, DIGIT_HEIGHT, Ink, Line, Point, Role, Surface};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Str};

/// How many widths of their first square the marks of a grade span, at most.
pub(super) const MARKS_SPAN: f32 = 7.0;
/// More marks than this would be specks.
const MAX_MARKS: usize = 20;

/// Which part of a line of text stands at the given place.
#[derive(Clone, Copy, Debug)]
pub(super) enum Anchor {
    Left,
    Centre,
    Right,
}

/// What the page's resources call a face.
pub(super) const fn font_name(face: Face) -> Name<'static> {
    Name(match face {
        Face::Roman => b"R",
        Face::Italic => b"I",
        Face::Semibold => b"B",
    })
}

pub(super) struct Canvas<'a> {
    pub(super) fonts: &'a mut Fonts,
    content: Content,
    /// No line is drawn thinner.
    least_weight: f32,
}

impl Surface for Canvas<'_> {
    fn fill(&mut self, area: Area, shade: f32) {
        self.content.set_fill_gray(shade).rect(area.left, area.top, area.width, area.height).fill_nonzero();
    }

    fn lines(&mut self, lines: &[Line], weight: f32, shade: f32) {
        self.content.set_stroke_gray(shade).set_line_width(weight.max(self.least_weight));
        for &[from, to] in lines {
            self.content.move_to(from.0, from.1).line_to(to.0, to.1);
        }
        self.content.stroke();
    }

    fn stroke(&mut self, points: &[Point], weight: f32, shade: f32) {
        let [first, rest @ ..] = points else { return };
        self.content.save_state().set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        self.content.set_stroke_gray(shade).set_line_width(weight.max(self.least_weight)).move_to(first.0, first.1);
        for &(x, y) in rest {
            self.content.line_to(x, y);
        }
        self.content.stroke().restore_state();
    }

    fn circle(&mut self, (x, y): Point, radius: f32, ink: Ink, shade: f32) {
        /// How far a quarter circle's control points lie from its ends, in radii.
        const BEND: f32 = 0.5523;
        match ink {
            Ink::Solid => self.content.set_fill_gray(shade),
            Ink::Outline(weight) => self.content.set_stroke_gray(shade).set_line_width(weight.max(self.least_weight)),
        };
        self.content.move_to(x + radius, y);
        for (across, down) in [(radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)] {
            let (start, end) = ((x + across, y + down), (x - down, y + across));
            let (leaves, arrives) =
                ((start.0 - BEND * down, start.1 + BEND * across), (end.0 + BEND * across, end.1 + BEND * down));
            self.content.cubic_to(leaves.0, leaves.1, arrives.0, arrives.1, end.0, end.1);
        }
        match ink {
            Ink::Solid => self.content.fill_nonzero(),
            Ink::Outline(_) => self.content.close_and_stroke(),
        };
    }

    fn symbols(&mut self, text: &str, role: Role, (x, y): Point, height: f32) {
        self.text(text, Style::new(Face::of(role), height / DIGIT_HEIGHT), Anchor::Centre, (x, y + height / 2.0));
    }
}

impl<'a> Canvas<'a> {
    pub(super) fn new(height: f32, least_weight: f32, fonts: &'a mut Fonts) -> Self {
        let mut content = Content::new();
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]).set_line_cap(LineCapStyle::ProjectingSquareCap);
        Self { fonts, content, least_weight }
    }

    pub(super) fn finish(self) -> Vec<u8> {
        self.content.finish().into_vec()
    }

    pub(super) fn outline(&mut self, area: Area, weight: f32, shade: f32) {
        self.content.set_stroke_gray(shade).set_line_width(weight.max(self.least_weight));
        self.content.rect(area.left, area.top, area.width, area.height).stroke();
    }

    pub(super) fn rule(&mut self, from: (f32, f32), to: (f32, f32), weight: f32, shade: f32) {
        self.lines(&[[from, to]], weight, shade);
    }

    /// Sets one line, on the baseline `y`.
    pub(super) fn text(&mut self, text: &str, style: Style, anchor: Anchor, (x, y): (f32, f32)) {
        let left = match anchor {
            Anchor::Left => x,
            Anchor::Centre => x - self.fonts.width(text, style) / 2.0,
            Anchor::Right => x - self.fonts.width(text, style),
        };
        let content = self.content.set_fill_gray(style.shade).begin_text().set_font(font_name(style.face), style.size);
        // The page is drawn upside down, so the glyphs are turned back.
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, left, y]);
        let glyphs = self.fonts.glyphs(text, style);
        for run in glyphs.chunk_by(|before, after| before.offset.1 == after.offset.1) {
            let mut shown = content.set_rise(run[0].offset.1 * style.size).show_positioned();
            let mut items = shown.items();
            for glyph in run {
                let after = glyph.advance + style.tracking() - glyph.width - glyph.offset.0;
                items.adjust(-1000.0 * glyph.offset.0).show(Str(&glyph.code.to_be_bytes())).adjust(-1000.0 * after);
            }
        }
        content.end_text();
    }

    /// Sets a digit around a point.
    pub(super) fn digit(&mut self, digit: char, style: Style, (x, y): (f32, f32)) {
        self.text(&digit.to_string(), style, Anchor::Centre, (x, y + style.size * DIGIT_HEIGHT / 2.0));
    }

    /// A row of small squares that starts with `first`, one for each grade. The easiest fills one, and the hardest all.
    pub(super) fn marks(&mut self, first: Area, grade: &PrintedGrade) {
        if grade.among > MAX_MARKS {
            return;
        }
        let side = first.width * (MARKS_SPAN / (grade.among as f32 * 1.5 - 0.5)).min(1.0);
        for place in 0..grade.among {
            let mark = Area::square(first.left + place as f32 * side * 1.5, first.top + (first.width - side), side);
            self.fill(mark, if place <= grade.rank { BLACK } else { 0.8 });
        }
    }
}
