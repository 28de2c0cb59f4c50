//! Boards as SVG, three abreast.
//!
//! Symbols are outlines, so that they look the same on every machine. Unseen text lies over them, to search and to copy.

use super::diagram::Diagram;
use super::pen::Weights;
use super::surface::{Area, BLACK, Ink, Line, Point, Role, Surface};
use super::typeface::{DIGIT_HEIGHT, EM, Face};
use std::io::{self, Write};
use ttf_parser::OutlineBuilder;

const MAX_BOARDS: usize = 1000;
const ABREAST: usize = 3;
const CELL: usize = 36;
const MARGIN: usize = 12;
const WEIGHTS: Weights = Weights { light: 0.5, heavy: 2.0, least_clue: 0.0 };
const FONT_SIZE: f32 = 27.0;
const NAMESPACES: &str = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

/// A symbol in a face: its ASCII code, with the top bit set for semibold.
type Glyph = u8;
const SEMIBOLD: Glyph = 0x80;

/// In rising order, each once.
#[derive(Default)]
struct Glyphs(Vec<Glyph>);

impl Glyphs {
    fn insert(&mut self, glyph: Glyph) {
        if let Err(place) = self.0.binary_search(&glyph) {
            self.0.insert(place, glyph);
        }
    }
}

/// Appends a board for a [`Sheet`] to place: a byte for its side, its glyphs, a line end, its elements, and a zero.
pub fn board(out: &mut Vec<u8>, diagram: &Diagram) {
    let (side, mut elements) = (diagram.givens().side(), Elements::default());
    diagram.draw(&mut elements, Area::square(0.0, 0.0, (side * CELL) as f32), WEIGHTS);
    out.push(side as u8);
    out.extend(elements.glyphs.0);
    out.extend_from_slice(format!("\n{}\n<g fill-opacity=\"0\">{}</g>\n\0", elements.shapes, elements.text).as_bytes());
}

/// The file for one board.
pub fn file(diagram: &Diagram) -> Vec<u8> {
    let (mut sheet, mut piece, mut file) = (Sheet::default(), Vec::new(), Vec::new());
    board(&mut piece, diagram);
    sheet.add(&piece).and_then(|()| sheet.write(&mut file)).expect("a Vec takes every write");
    file
}

/// The boards of one picture.
#[derive(Default)]
pub struct Sheet {
    boards: Vec<Vec<u8>>,
    glyphs: Glyphs,
    largest_side: usize,
}

impl Sheet {
    /// Takes what any number of calls to [`board`] wrote.
    pub fn add(&mut self, piece: &[u8]) -> io::Result<()> {
        for (&side, rest) in piece.split(|&byte| byte == 0).filter_map(<[u8]>::split_first) {
            let (glyphs, elements) = rest.split_at(memchr::memchr(b'\n', rest).unwrap_or(0));
            for &glyph in glyphs {
                self.glyphs.insert(glyph);
            }
            self.largest_side = self.largest_side.max(side.into());
            self.boards.push(elements.into());
        }
        if self.boards.len() > MAX_BOARDS {
            let message = format!("an SVG picture holds at most {MAX_BOARDS} boards; `ninefold book` prints more");
            return Err(io::Error::other(message));
        }
        Ok(())
    }

    pub fn write(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        let (count, side) = if self.boards.is_empty() { (1, 9) } else { (self.boards.len(), self.largest_side) };
        let tile = side * CELL + 2 * MARGIN;
        let (width, height) = (count.min(ABREAST) * tile, count.div_ceil(ABREAST) * tile);
        let size = format!(r#"width="{width}" height="{height}""#);
        writeln!(out, r#"<svg {NAMESPACES} {size} viewBox="0 0 {width} {height}">"#)?;
        writeln!(out, r#"<rect {size} fill="white"/>"#)?;
        for &glyph in &self.glyphs.0 {
            let mut outline = Outline::default();
            let face = if glyph >= SEMIBOLD { Face::Semibold } else { Face::Roman };
            face.outline(char::from(glyph & !SEMIBOLD), &mut outline);
            writeln!(out, r#"<defs><path id="s{glyph}" d="{}"/></defs>"#, outline.0)?;
        }
        let font = format!(r#"font-family="serif" font-size="{FONT_SIZE}" text-anchor="middle""#);
        for (place, elements) in self.boards.iter().enumerate() {
            let (x, y) = (place % ABREAST * tile + MARGIN, place / ABREAST * tile + MARGIN);
            write!(out, r#"<g transform="translate({x} {y})" {font}>"#)?;
            out.write_all(elements)?;
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }
}

#[derive(Default)]
struct Elements {
    shapes: String,
    text: String,
    glyphs: Glyphs,
}

impl Surface for Elements {
    fn fill(&mut self, Area { left, top, width, height }: Area, shade: f32) {
        let (fill, [left, top, width, height]) = (colour(shade), [left, top, width, height].map(short));
        self.shapes += &format!(r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{fill}"/>"#);
    }

    fn lines(&mut self, lines: &[Line], weight: f32, shade: f32) {
        let step = |&[(x, y), (to_x, to_y)]: &Line| match [x, y, to_x - x, to_y - y].map(short) {
            [x, y, 0.0, down] => format!("M{x} {y}v{down}"),
            [x, y, across, 0.0] => format!("M{x} {y}h{across}"),
            [x, y, across, down] => format!("M{x} {y}l{across} {down}"),
        };
        let (path, stroke) = (lines.iter().map(step).collect::<String>(), colour(shade));
        let weight = short(weight);
        self.shapes +=
            &format!(r#"<path d="{path}" stroke="{stroke}" stroke-width="{weight}" stroke-linecap="square"/>"#);
    }

    fn stroke(&mut self, points: &[Point], weight: f32, shade: f32) {
        let points: Vec<_> = points.iter().map(|&(x, y)| format!("{},{}", short(x), short(y))).collect();
        let (points, pen) = (points.join(" "), pen(weight, shade));
        self.shapes +=
            &format!(r#"<polyline points="{points}" {pen} stroke-linecap="round" stroke-linejoin="round"/>"#);
    }

    fn circle(&mut self, (x, y): Point, radius: f32, ink: Ink, shade: f32) {
        let ink = match ink {
            Ink::Solid => format!(r#"fill="{}""#, colour(shade)),
            Ink::Outline(weight) => pen(weight, shade),
        };
        self.shapes += &format!(r#"<circle cx="{}" cy="{}" r="{}" {ink}/>"#, short(x), short(y), short(radius));
    }

    /// None of the symbols needs an escape.
    fn symbols(&mut self, text: &str, role: Role, (x, y): Point, height: f32) {
        let (face, size, baseline) = (Face::of(role), height / DIGIT_HEIGHT, y + height / 2.0);
        for (symbol, left) in face.centred(text).filter(|&(symbol, _)| symbol != ' ') {
            let (glyph, scale) = (symbol as Glyph | if face == Face::Semibold { SEMIBOLD } else { 0 }, size / EM);
            let place = format!("matrix({scale:.4} 0 0 -{scale:.4} {} {})", short(x + left * scale), short(baseline));
            self.shapes += &format!(r##"<use xlink:href="#s{glyph}" transform="{place}"/>"##);
            self.glyphs.insert(glyph);
        }
        let (x, y, size) = (x.round(), baseline.round(), size.round());
        let size = if size == FONT_SIZE { String::new() } else { format!(r#" font-size="{size}""#) };
        let weight = if role == Role::GivenInSolution { r#" font-weight="bold""# } else { "" };
        self.text += &format!(r#"<text x="{x}" y="{y}"{size}{weight}>{text}</text>"#);
    }
}

/// The data of a path.
#[derive(Default)]
struct Outline(String);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("M{x} {y}");
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("L{x} {y}");
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0 += &format!("Q{x1} {y1} {x} {y}");
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0 += &format!("C{x1} {y1} {x2} {y2} {x} {y}");
    }

    fn close(&mut self) {
        self.0.push('Z');
    }
}

/// To two decimals.
fn short(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn pen(weight: f32, shade: f32) -> String {
    format!(r#"fill="none" stroke="{}" stroke-width="{}""#, colour(shade), short(weight))
}

fn colour(shade: f32) -> String {
    if shade == BLACK { "black".into() } else { format!("#{0:02x}{0:02x}{0:02x}", (shade * 255.0).round() as u8) }
}
