//! The built-in typeface, Libertinus Serif. `scripts/fonts.rs` picks its faces by name.

use super::surface::Role;
use std::sync::LazyLock;
use ttf_parser::OutlineBuilder;

/// The height of its digits, in ems.
pub const DIGIT_HEIGHT: f32 = 0.61;

/// The side of an em, in the units of an outline.
pub const EM: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Roman,
    Italic,
    Semibold,
}

impl Face {
    pub const ALL: [Self; 3] = [Self::Roman, Self::Italic, Self::Semibold];

    pub fn of(role: Role) -> Self {
        if matches!(role, Role::Given | Role::GivenInSolution) { Self::Semibold } else { Self::Roman }
    }

    /// Its OpenType file.
    pub fn file(self) -> &'static [u8] {
        static FILES: [&[u8]; 3] = [
            include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Regular.otf")),
            include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Italic.otf")),
            include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Semibold.otf")),
        ];
        FILES[self as usize]
    }

    /// Traces a symbol, upwards from its baseline.
    pub fn outline(self, symbol: char, pen: &mut dyn OutlineBuilder) {
        let font = self.glyphs();
        font.outline_glyph(font.glyph_index(symbol).unwrap_or_default(), pen);
    }

    /// Each symbol of a line of text with its distance from the line's middle, in the units of an outline.
    pub fn centred(self, text: &str) -> impl Iterator<Item = (char, f32)> {
        let font = self.glyphs();
        let width = |symbol| f32::from(font.glyph_index(symbol).and_then(|it| font.glyph_hor_advance(it)).unwrap_or(0));
        let mut pen = -text.chars().map(width).sum::<f32>() / 2.0;
        text.chars().map(move |symbol| {
            let left = pen;
            pen += width(symbol);
            (symbol, left)
        })
    }

    fn glyphs(self) -> &'static ttf_parser::Face<'static> {
        static PARSED: LazyLock<[ttf_parser::Face; 3]> = LazyLock::new(|| {
            Face::ALL.map(|face| ttf_parser::Face::parse(face.file(), 0).expect("the built-in font is sound"))
        });
        &PARSED[self as usize]
    }

    #[cfg(feature = "cli")]
    pub fn tables(self) -> &'static rustybuzz::Face<'static> {
        static PARSED: LazyLock<[rustybuzz::Face; 3]> = LazyLock::new(|| {
            Face::ALL.map(|face| rustybuzz::Face::from_slice(face.file(), 0).expect("the built-in font is sound"))
        });
        &PARSED[self as usize]
    }
}
