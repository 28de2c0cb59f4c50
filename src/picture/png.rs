//! A board as a PNG in shades of grey.

use super::diagram::Diagram;
use super::pen::Weights;
use super::surface::{Area, BLACK, Ink, Line, Point, Role, Surface};
use super::typeface::{DIGIT_HEIGHT, EM, Face};
use png::{ColorType, DeflateCompression, Encoder, EncodingError, Filter, PixelDimensions, Unit};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, PixmapMut, Rect, Stroke, Transform};
use ttf_parser::OutlineBuilder;

/// In pixels. Even weights put the edges of the lines between pixels, which keeps them sharp.
const CELL: usize = 108;
const MARGIN: usize = 36;
const WEIGHTS: Weights = Weights { light: 2.0, heavy: 8.0, least_clue: 0.0 };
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

    fn stroke(&mut self, points: &[Point], weight: f32, shade: f32) {
        let mut path = PathBuilder::new();
        for &(x, y) in points {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        if let Some(path) = path.finish() {
            let round =
                Stroke { width: weight, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            self.stroke_path(&path, &paint(shade), &round, Transform::identity(), None);
        }
    }

    fn circle(&mut self, (x, y): Point, radius: f32, ink: Ink, shade: f32) {
        let Some(path) = PathBuilder::from_circle(x, y, radius) else { return };
        let (paint, in_place) = (paint(shade), Transform::identity());
        match ink {
            Ink::Solid => self.fill_path(&path, &paint, FillRule::Winding, in_place, None),
            Ink::Outline(width) => {
                self.stroke_path(&path, &paint, &Stroke { width, ..Stroke::default() }, in_place, None)
            }
        }
    }

    fn symbols(&mut self, text: &str, role: Role, (x, y): Point, height: f32) {
        let (face, scale) = (Face::of(role), height / DIGIT_HEIGHT / EM);
        for (symbol, left) in face.centred(text) {
            let mut outline = Outline(PathBuilder::new());
            face.outline(symbol, &mut outline);
            let placed = Transform::from_row(scale, 0.0, 0.0, -scale, x + left * scale, y + height / 2.0);
            if let Some(path) = outline.0.finish() {
                self.fill_path(&path, &paint(BLACK), FillRule::Winding, placed, None);
            }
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
