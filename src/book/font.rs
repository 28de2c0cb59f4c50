//! Turning text into glyphs, and keeping track of those that the book uses.

pub(super) use crate::picture::Face;
use rustybuzz::ttf_parser::{GlyphId, RawFace, Tag, name_id};
use rustybuzz::{BufferClusterLevel, Direction, Feature, GlyphBuffer, UnicodeBuffer};
use std::collections::HashMap;
use subsetter::GlyphRemapper;

/// A glyph in its place. Lengths are in ems.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph {
    /// Its number in the embedded font.
    pub(super) code: u16,
    /// How far it moves the pen by itself, and how far it should with kerning.
    pub(super) width: f32,
    pub(super) advance: f32,
    /// Where an accent stands from the pen.
    pub(super) offset: (f32, f32),
}

pub(super) struct Font {
    data: &'static [u8],
    pub(super) face: &'static rustybuzz::Face<'static>,
    codes: GlyphRemapper,
    /// The text that each code stands for, so that the PDF can be searched and copied from.
    pub(super) meanings: Vec<Option<String>>,
    /// A book sets the same few digits and labels over and over.
    shaped: [HashMap<String, Vec<Glyph>>; 2],
}

impl Font {
    pub(super) fn new(face: Face) -> Self {
        let (data, face) = (face.file(), face.tables());
        Self { data, face, codes: GlyphRemapper::new(), meanings: Vec::new(), shaped: Default::default() }
    }

    pub(super) fn name(&self) -> String {
        let names = self.face.names().into_iter();
        names
            .filter(|name| name.name_id == name_id::POST_SCRIPT_NAME)
            .find_map(|name| name.to_string())
            .unwrap_or_default()
    }

    /// The first character that would print as a box.
    pub(super) fn first_missing(&self, text: &str) -> Option<char> {
        let glyphs = self.shape(text, false);
        let missing = glyphs.glyph_infos().iter().find(|info| info.glyph_id == 0)?;
        text[missing.cluster as usize..].chars().next()
    }

    pub(super) fn glyphs(&mut self, text: &str, small_capitals: bool) -> &[Glyph] {
        let style = usize::from(small_capitals);
        if !self.shaped[style].contains_key(text) {
            let glyphs = self.enrol(text, &self.shape(text, small_capitals));
            self.shaped[style].insert(text.to_owned(), glyphs);
        }
        &self.shaped[style][text]
    }

    /// The font's CFF table, cut down to the glyphs in use. The file around it has no `cmap` any more, and PDF takes
    /// no OpenType font without one.
    pub(super) fn subset(&self) -> Vec<u8> {
        let file = subsetter::subset(self.data, 0, &self.codes).expect("the built-in font is sound");
        let table = RawFace::parse(&file, 0).ok().and_then(|font| font.table(Tag::from_bytes(b"CFF ")));
        table.expect("the built-in font has CFF outlines").to_vec()
    }

    /// The width of each code in turn.
    pub(super) fn widths(&self) -> impl Iterator<Item = f32> {
        self.codes.remapped_gids().map(|id| self.width(id))
    }

    pub(super) fn ems(&self, units: impl Into<i32>) -> f32 {
        units.into() as f32 / self.face.units_per_em() as f32
    }

    fn width(&self, id: u16) -> f32 {
        self.ems(self.face.glyph_hor_advance(GlyphId(id)).unwrap_or(0))
    }

    fn shape(&self, text: &str, small_capitals: bool) -> GlyphBuffer {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(Direction::LeftToRight);
        buffer.set_cluster_level(BufferClusterLevel::MonotoneCharacters);
        rustybuzz::shape(self.face, &[Feature::new(Tag::from_bytes(b"smcp"), small_capitals.into(), ..)], buffer)
    }

    /// Gives each glyph its code, and notes what it stands for.
    fn enrol(&mut self, text: &str, shaped: &GlyphBuffer) -> Vec<Glyph> {
        let infos = shaped.glyph_infos();
        let mut glyphs = Vec::with_capacity(infos.len());
        for (place, (info, position)) in infos.iter().zip(shaped.glyph_positions()).enumerate() {
            let id = info.glyph_id as u16;
            let code = self.codes.remap(id);
            let end = infos.get(place + 1).map_or(text.len(), |next| next.cluster as usize);
            if let Some(meaning) = text.get(info.cluster as usize..end).filter(|meaning| !meaning.is_empty()) {
                self.meanings.resize(self.meanings.len().max(usize::from(code) + 1), None);
                self.meanings[usize::from(code)].get_or_insert_with(|| meaning.to_owned());
            }
            let offset = (self.ems(position.x_offset), self.ems(position.y_offset));
            glyphs.push(Glyph { code, width: self.width(id), advance: self.ems(position.x_advance), offset });
        }
        glyphs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_face_is_the_font_of_its_name() {
        let names = Face::ALL.map(|face| Font::new(face).name());
        assert_eq!(names, ["LibertinusSerif-Regular", "LibertinusSerif-Italic", "LibertinusSerif-Semibold"]);
    }
}
