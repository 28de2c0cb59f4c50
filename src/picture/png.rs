//! A board as a PNG in shades of grey.

use super::diagram::{Diagram, Weights};
use super::surface::{Area, BLACK, Line, Role, Surface};
use super::typeface::{DIGIT_HEIGHT, Face};
use png::{ColorType, DeflateCompression, Encoder, EncodingError, Filter, PixelDimensions, Unit};
use rustybuzz::ttf_parser::OutlineBuilder;
use tiny_skia::{FillRule, LineCap, Paint, PathBuilder, PixmapMut, Rect, Stroke, Transform};

/// In pixels. Even weights put the edges of the lines between pixels, which keeps them sharp.
const CELL: usize = 108;
const MARGIN: usize = 36;
const WEIGHTS: Weights = Weights { light: 2.0, heavy: 8.0 };
/// 300 to the inch.
const PIXELS_PER_METRE: u32 = 11_811;

/// The file for one board.
pub fn file(diagram: &Diagram) -> Vec<u8> {
    let side = diagram.givens().side() * CELL + 2 * MARGIN;
    let mut rgba = vec![u8::MAX; side * side * 4];
    let mut pixmap = PixmapMut::from_bytes(&mut rgba, side as u32, side as u32).expect("a board has an area");
    diagram.draw(&mut pixmap, Area::square(0.0, 0.0, side as f32).inset(MARGIN as f32), WEIGHTS);
    encode(&rgba, side as u32).expect("the pixels fill the square, and a Vec takes every write")
}

impl Surface for PixmapMut<'_> {
    fn fill(&mut self, area: Area, shade: f32) {
        if let Some(rect) = Rect::from_xywh(area.left, area.top, area.width, area.height) {
            self.fill_rect(rect, &paint(shade), Transform::identity(), None);
        }
    }

    fn lines(&mut self, lines: &[Line], weight: f32, shade: f32) {
        let mut path = PathBuilder::new();
        for &[from, to] in lines {
            path.move_to(from.0, from.1);
            path.line_to(to.0, to.1);
        }
        let mut paint = paint(shade);
        paint.anti_alias = lines.iter().any(|[from, to]| from.0 != to.0 && from.1 != to.1);
        if let Some(path) = path.finish() {
            let stroke = Stroke { width: weight, line_cap: LineCap::Square, ..Stroke::default() };
            self.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
    }

    fn symbol(&mut self, symbol: char, role: Role, (x, y): (f32, f32), height: f32) {
        let (font, mut outline) = (Face::of(role).tables(), Outline(PathBuilder::new()));
        let glyph = font.glyph_index(symbol).unwrap_or_default();
        font.outline_glyph(glyph, &mut outline);
        let scale = height / DIGIT_HEIGHT / font.units_per_em() as f32;
        let width = f32::from(font.glyph_hor_advance(glyph).unwrap_or(0)) * scale;
        // A font measures upwards from the baseline.
        let placed = Transform::from_row(scale, 0.0, 0.0, -scale, x - width / 2.0, y + height / 2.0);
        if let Some(path) = outline.0.finish() {
            self.fill_path(&path, &paint(BLACK), FillRule::Winding, placed, None);
        }
    }
}

fn paint(shade: f32) -> Paint<'static> {
    let (mut paint, level) = (Paint::default(), (shade * 255.0).round() as u8);
    paint.set_color_rgba8(level, level, level, u8::MAX);
    paint
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

/// tiny-skia's own encoder writes four channels and no resolution.
fn encode(rgba: &[u8], side: u32) -> Result<Vec<u8>, EncodingError> {
    let shades: Vec<_> = rgba.as_chunks::<4>().0.iter().map(|&[red, ..]| red).collect();
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, side, side);
    encoder.set_color(ColorType::Grayscale);
    encoder.set_pixel_dims(Some(PixelDimensions { xppu: PIXELS_PER_METRE, yppu: PIXELS_PER_METRE, unit: Unit::Meter }));
    // A board is mostly long runs of one shade, which need no filter.
    encoder.set_filter(Filter::NoFilter);
    encoder.set_deflate_compression(DeflateCompression::Level(3));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&shades)?;
    writer.finish()?;
    Ok(file)
}
