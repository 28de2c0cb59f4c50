//! How text is set, and how wide it comes out. Lengths are in points; shades run from 0 for black to 1 for white.

use super::font::{Face, Font, Glyph};
use crate::picture::BLACK;
use std::ops::RangeInclusive;

pub(super) const GREY: f32 = 0.35;

/// Small capitals need more air between them: this much of an em.
const TRACKING: f32 = 0.07;

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub(super) face: Face,
    pub(super) size: f32,
    pub(super) shade: f32,
    small_capitals: bool,
}

impl Style {
    pub(super) const fn new(face: Face, size: f32) -> Self {
        Self { face, size, shade: BLACK, small_capitals: false }
    }

    pub(super) const fn small_capitals(size: f32) -> Self {
        Self { small_capitals: true, ..Self::new(Face::Roman, size) }
    }

    pub(super) const fn shade(self, shade: f32) -> Self {
        Self { shade, ..self }
    }

    pub(super) const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub(super) const fn in_face(self, face: Face) -> Self {
        Self { face, ..self }
    }

    pub(super) const fn tracking(self) -> f32 {
        if self.small_capitals { TRACKING } else { 0.0 }
    }
}

/// Text in one face. A `\n` in it ends a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub(super) text: String,
    pub(super) face: Face,
}

impl Span {
    pub(super) fn new(face: Face, text: impl Into<String>) -> Self {
        Self { text: text.into(), face }
    }

    /// Adds text to the end of some spans, in the last of them if that has its face.
    pub(super) fn append(spans: &mut Vec<Self>, face: Face, text: &str) {
        match spans.last_mut() {
            Some(last) if last.face == face => last.text += text,
            _ => spans.push(Self::new(face, text)),
        }
    }
}

/// The name of a grade, and its place among those of the book, from 0 for the easiest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PrintedGrade {
    pub(super) name: String,
    pub(super) rank: usize,
    pub(super) among: usize,
}

/// The three faces.
pub(super) struct Fonts([Font; 3]);

impl Fonts {
    pub(super) fn new() -> Self {
        Self(Face::ALL.map(Font::new))
    }

    pub(super) fn of(&self, face: Face) -> &Font {
        &self.0[face as usize]
    }

    pub(super) fn glyphs(&mut self, text: &str, style: Style) -> &[Glyph] {
        self.0[style.face as usize].glyphs(text, style.small_capitals)
    }

    pub(super) fn width(&mut self, text: &str, style: Style) -> f32 {
        self.advance(text, style) - style.tracking() * style.size
    }

    /// How far it moves the pen.
    fn advance(&mut self, text: &str, style: Style) -> f32 {
        self.glyphs(text, style).iter().map(|glyph| glyph.advance + style.tracking()).sum::<f32>() * style.size
    }

    /// Breaks text at its spaces into lines no wider than `width`. A longer word is cut where the line is full.
    pub(super) fn wrap(&mut self, spans: &[Span], style: Style, width: f32) -> Vec<Vec<Span>> {
        let (mut lines, mut line, mut used) = (Vec::new(), Vec::<Span>::new(), 0.0);
        for word in words(spans) {
            let Some(word) = word else {
                lines.push(std::mem::take(&mut line));
                continue;
            };
            let length: f32 = word.iter().map(|part| self.advance(&part.text, style.in_face(part.face))).sum();
            if let Some(face) = line.last().map(|last| last.face) {
                used += self.advance(" ", style.in_face(face));
                if used + length <= width {
                    Span::append(&mut line, face, " ");
                } else {
                    lines.push(std::mem::take(&mut line));
                }
            }
            if line.is_empty() {
                used = 0.0;
            }
            for Span { text, face } in &word {
                let parts = if length > width { text.split_inclusive(|_| true).collect() } else { vec![&text[..]] };
                for part in parts {
                    let advance = self.advance(part, style.in_face(*face));
                    if length > width && used + advance > width && !line.is_empty() {
                        lines.push(std::mem::take(&mut line));
                        used = 0.0;
                    }
                    Span::append(&mut line, *face, part);
                    used += advance;
                }
            }
        }
        lines.push(line);
        lines
    }

    /// As much of `text` as fits in `width`, with an ellipsis for the rest.
    pub(super) fn shorten(&mut self, text: &str, style: Style, width: f32) -> String {
        let cuts = text.char_indices().rev().map(|(end, _)| format!("{}…", text[..end].trim_end()));
        std::iter::once(text.to_owned()).chain(cuts).find(|cut| self.width(cut, style) <= width).unwrap_or_default()
    }
}

/// Each word, which may change its face on the way, and `None` for the end of a line.
fn words(spans: &[Span]) -> Vec<Option<Vec<Span>>> {
    let (mut words, mut word) = (Vec::new(), Vec::new());
    for Span { text, face } in spans {
        for part in text.split_inclusive([' ', '\n']) {
            let letters = part.trim_end_matches([' ', '\n']);
            if !letters.is_empty() {
                Span::append(&mut word, *face, letters);
            }
            if letters != part && !word.is_empty() {
                words.push(Some(std::mem::take(&mut word)));
            }
            if part.ends_with('\n') {
                words.push(None);
            }
        }
    }
    words.extend((!word.is_empty()).then_some(Some(word)));
    words
}

/// `pages 3–4`, or `page 3`.
pub(super) fn numbered(plural: &str, numbers: RangeInclusive<usize>) -> String {
    match numbers.into_inner() {
        (first, last) if first == last => format!("{} {first}", plural.trim_end_matches('s')),
        (first, last) => format!("{plural} {first}–{last}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_lines_fit_and_lose_no_letter() {
        let (mut fonts, style) = (Fonts::new(), Style::new(Face::Roman, 10.0));
        let long = "x".repeat(80);
        let spans = [Span::new(Face::Roman, format!("one two\nthree {long} un")), Span::new(Face::Italic, "even end")];
        let lines = fonts.wrap(&spans, style, 100.0);
        let texts: Vec<String> = lines.iter().map(|line| line.iter().map(|span| &span.text[..]).collect()).collect();
        assert_eq!(texts[..2], ["one two", "three"]);
        assert_eq!(texts.concat().replace(' ', ""), format!("onetwothree{long}unevenend"));
        assert!(texts.iter().any(|line| line.contains("uneven")));
        assert!(texts.iter().all(|line| fonts.width(line, style) <= 100.0), "{texts:?}");
    }
}
