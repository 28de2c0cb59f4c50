//! Text that runs from page to page: the contents, the rules, and the user's own pages.

use super::canvas::{Anchor, Canvas, MARKS_SPAN};
use super::font::Face;
use super::paper::Frame;
use super::style::{Fonts, GREY, PrintedGrade, Span, Style};
use super::wording::MAX_CHARACTERS;
use crate::picture::{Area, Diagram};

// Lengths, in the size of the plain text.
const LEADING: f32 = 1.42;
const PARAGRAPH_SPACE: f32 = 0.8;
const MARK: f32 = 0.46;
/// How far in text stands after the marks of a grade, and within a list or a quotation.
pub(super) const AFTER_MARKS: f32 = MARK * (MARKS_SPAN + 2.0);
pub(super) const NESTED: f32 = 1.6;

/// Blocks that begin on a new page.
#[derive(Default)]
pub(crate) struct Chapter(pub(super) Vec<Block>);

pub(super) enum Block {
    /// Its level counts from 1.
    Heading(usize, Vec<Span>),
    /// The bullet or number of an item stands to the left of its indent.
    Paragraph {
        spans: Vec<Span>,
        indent: f32,
        bullet: Option<String>,
    },
    Row(Row),
    /// With the words above it and those below.
    Figure(Diagram, [&'static str; 2]),
}

/// A line of the contents, or of the list of grades. It is never wrapped, so its numbers cannot move a page's end.
#[derive(Default)]
pub(super) struct Row {
    pub(super) grade: Option<PrintedGrade>,
    pub(super) indent: f32,
    pub(super) name: String,
    pub(super) aside: String,
    pub(super) page: Option<usize>,
}

/// A page of text, set.
#[derive(Default)]
pub(super) struct TextPage {
    /// That of the chapter which begins on it.
    pub(super) title: Option<String>,
    /// Each with how far down the column it stands.
    strips: Vec<(f32, Strip)>,
    is_numbered: bool,
}

/// As much as cannot be parted. Its pieces are placed from its own top left corner.
#[derive(Default)]
struct Strip {
    /// It is dropped at the top of a page.
    space_above: f32,
    height: f32,
    stays_with_next: bool,
    pieces: Vec<Piece>,
}

enum Piece {
    Text(String, Style, Anchor, (f32, f32)),
    /// Across the column, so far down.
    Rule(f32),
    Marks(Area, PrintedGrade),
    Board(Area, Diagram),
}

impl Block {
    pub(super) fn heading(text: &str) -> Self {
        Self::Heading(1, vec![Span::new(Face::Semibold, text)])
    }

    pub(super) fn paragraph(text: impl Into<String>, indent: f32) -> Self {
        Self::Paragraph { spans: vec![Span::new(Face::Roman, text)], indent, bullet: None }
    }
}

impl Chapter {
    /// Its pages: at least one.
    pub(super) fn set(&self, fonts: &mut Fonts, frame: Frame) -> Vec<TextPage> {
        let size = (12.0 * frame.scale.max(0.88)).max(frame.edition.least_type());
        let mut pages = Setter { fonts, frame, size }.pages(&self.0);
        if let Some(Block::Heading(_, spans)) = self.0.first() {
            let title: String = spans.iter().flat_map(|span| span.text.chars()).take(MAX_CHARACTERS).collect();
            pages[0].title = Some(title.replace('\n', " "));
        }
        pages
    }

    /// As the back of a title page: small, at the foot, and with no number. That is for text with no heading that fits.
    pub(super) fn set_as_imprint(&self, fonts: &mut Fonts, frame: Frame) -> Option<TextPage> {
        let [mut page] =
            Setter { fonts, frame, size: frame.type_size(11.0).max(9.0) }.pages(&self.0).try_into().ok()?;
        let spare = column(frame).height - page.strips.last().map(|(top, strip)| top + strip.height)?;
        for (top, _) in &mut page.strips {
            *top += spare;
        }
        let has_heading = self.0.iter().any(|block| matches!(block, Block::Heading(..)));
        (!has_heading).then_some(TextPage { is_numbered: false, ..page })
    }
}

/// Where text goes. On a wide page, lines are kept short enough to read.
fn column(frame: Frame) -> Area {
    let (body, indent) =
        (frame.body(), if frame.edition.is_large_print { 0.0 } else { 58.0 * frame.scale.powi(3).min(frame.scale) });
    Area { left: body.left + indent, width: body.width - 2.0 * indent, ..body }
}

struct Setter<'a> {
    fonts: &'a mut Fonts,
    frame: Frame,
    /// That of the plain text. All else is in proportion.
    size: f32,
}

impl Setter<'_> {
    fn pages(&mut self, blocks: &[Block]) -> Vec<TextPage> {
        let mut strips: Vec<Strip> = Vec::new();
        for (place, block) in blocks.iter().enumerate() {
            let first = strips.len();
            strips.extend(self.strips(block));
            // What tells of a row stands close under it.
            if let (Some(Block::Row(_)), Block::Paragraph { .. }) = (blocks[..place].last(), block) {
                (strips[first - 1].stays_with_next, strips[first].space_above) = (true, 0.0);
            }
        }
        // For each strip, how much has to fit on the page with it.
        let mut needs = vec![0.0; strips.len() + 1];
        for (place, strip) in strips.iter().enumerate().rev() {
            let rest = if strip.stays_with_next { needs[place + 1] } else { 0.0 };
            needs[place] = strip.space_above + strip.height + rest;
        }
        let new_page = || TextPage { is_numbered: true, ..TextPage::default() };
        let (mut pages, mut page, mut used, height) = (Vec::new(), new_page(), 0.0, column(self.frame).height);
        for (strip, need) in strips.into_iter().zip(needs) {
            let need = if need > height { strip.space_above + strip.height } else { need };
            if used + need > height && !page.strips.is_empty() {
                pages.push(std::mem::replace(&mut page, new_page()));
            }
            let top = if page.strips.is_empty() { 0.0 } else { used + strip.space_above };
            used = top + strip.height;
            page.strips.push((top, strip));
        }
        pages.push(page);
        pages
    }

    fn strips(&mut self, block: &Block) -> Vec<Strip> {
        let (size, plain) = (self.size, Style::new(Face::Roman, self.size));
        match block {
            Block::Heading(level, spans) => {
                let growth = [1.5, 1.2, 1.0][level - 1];
                let mut lines = self.lines(spans, plain.sized(size * growth), 0.0, 1.8 * size);
                for line in &mut lines {
                    line.stays_with_next = true;
                }
                if let Some(last) = lines.last_mut().filter(|_| *level == 1) {
                    last.pieces.push(Piece::Rule(last.height + 0.1 * size));
                    last.height += 0.5 * size;
                }
                lines
            }
            Block::Paragraph { spans, indent, bullet } => {
                let indent = (indent * size).min(column(self.frame).width / 2.0);
                let space = if bullet.is_some() { 0.3 } else { PARAGRAPH_SPACE };
                let mut lines = self.lines(spans, plain, indent, space * size);
                let bullet =
                    bullet.clone().map(|text| Piece::Text(text, plain, Anchor::Right, (indent - 0.4 * size, size)));
                lines[0].pieces.splice(..0, bullet);
                lines
            }
            Block::Row(row) => vec![self.row(row)],
            Block::Figure(diagram, words) => self.figure(diagram, *words),
        }
    }

    /// At least one. No line is left alone at the foot or the head of a page.
    fn lines(&mut self, spans: &[Span], style: Style, indent: f32, space_above: f32) -> Vec<Strip> {
        let lines = self.fonts.wrap(spans, style, column(self.frame).width - indent);
        let (count, mut strips) = (lines.len(), Vec::new());
        for (place, line) in lines.into_iter().enumerate() {
            let (mut left, mut pieces) = (indent, Vec::new());
            for Span { text, face } in line {
                let width = self.fonts.width(&text, style.in_face(face));
                pieces.push(Piece::Text(text, style.in_face(face), Anchor::Left, (left, style.size)));
                left += width;
            }
            strips.push(Strip {
                space_above: if place == 0 { space_above } else { 0.0 },
                height: style.size * LEADING,
                stays_with_next: count > 1 && (place == 0 || place + 2 == count),
                pieces,
            });
        }
        strips
    }

    fn row(&mut self, Row { grade, indent, name, aside, page }: &Row) -> Strip {
        let (size, mut right, mut pieces) = (self.size, column(self.frame).width, Vec::new());
        let (capitals, italics) = (self.frame.capitals(size * 1.08), self.frame.aside(size * 0.92));
        if let Some(grade) = grade {
            pieces.push(Piece::Marks(Area::square(0.0, size * (1.0 - MARK), size * MARK), grade.clone()));
        }
        let mut ends = Vec::new();
        if let Some(page) = page {
            ends.push(Piece::Text(page.to_string(), Style::new(Face::Roman, size), Anchor::Right, (right, size)));
            right -= 2.8 * size;
        }
        let (left, aside_width) = (indent * size, self.fonts.width(aside, italics));
        // The name matters more.
        let has_room = left + self.fonts.width(name, capitals).min(8.0 * size) + size + aside_width <= right;
        if has_room && !aside.is_empty() {
            ends.push(Piece::Text(aside.clone(), italics, Anchor::Right, (right, size)));
            right -= aside_width + size;
        }
        pieces.push(Piece::Text(
            self.fonts.shorten(name, capitals, right - left),
            capitals,
            Anchor::Left,
            (left, size),
        ));
        pieces.extend(ends.into_iter().rev());
        Strip { space_above: 0.55 * size, height: size * LEADING, stays_with_next: false, pieces }
    }

    /// Nothing, if the page is too small for its digits.
    fn figure(&mut self, diagram: &Diagram, [lead, caption]: [&str; 2]) -> Vec<Strip> {
        let (area, size, style) = (column(self.frame), self.size, self.frame.aside(self.size));
        let side = (0.62 * area.width).min(0.4 * area.height).max(self.frame.edition.legible_width(diagram));
        let mut pieces = vec![Piece::Board(Area::square((area.width - side) / 2.0, 2.0, side), diagram.clone())];
        let mut height = side + 0.9 * size;
        for line in self.fonts.wrap(&[Span::new(style.face, caption)], style, area.width) {
            let text = line.into_iter().map(|span| span.text).collect();
            pieces.push(Piece::Text(text, style, Anchor::Centre, (area.width / 2.0, height + size)));
            height += size * LEADING;
        }
        if side + 4.0 > area.width || height > area.height {
            return Vec::new();
        }
        let mut strips = self.strips(&Block::paragraph(lead, 0.0));
        for strip in &mut strips {
            strip.stays_with_next = true;
        }
        strips.push(Strip { space_above: size, height, stays_with_next: false, pieces });
        strips
    }
}

impl TextPage {
    pub(super) fn draw(&self, canvas: &mut Canvas, frame: Frame) {
        let column = column(frame);
        for (top, strip) in &self.strips {
            let (left, top) = (column.left, column.top + top);
            let placed = |area: &Area| Area { left: left + area.left, top: top + area.top, ..*area };
            for piece in &strip.pieces {
                match piece {
                    Piece::Text(text, style, anchor, (x, y)) => canvas.text(text, *style, *anchor, (left + x, top + y)),
                    Piece::Rule(y) => canvas.rule((left, top + y), (column.right(), top + y), 0.4, GREY),
                    Piece::Marks(first, grade) => canvas.marks(placed(first), grade),
                    Piece::Board(area, diagram) => {
                        diagram.draw(canvas, placed(area), frame.edition.weights(area.width))
                    }
                }
            }
        }
        if self.is_numbered && !self.strips.is_empty() {
            foot(canvas, frame, "");
        }
    }
}

/// The page number at the outer edge, and a note at the inner.
pub(super) fn foot(canvas: &mut Canvas, frame: Frame, note: &str) {
    let (area, plain, aside) =
        (frame.area(), Style::new(Face::Roman, frame.type_size(11.0)), frame.aside(frame.type_size(9.5)));
    let mut ends = [(Anchor::Left, area.left), (Anchor::Right, area.right())];
    ends.rotate_left(frame.number % 2);
    let ([(outer, outer_x), (inner, inner_x)], baseline) = (ends, area.bottom() - frame.type_size(10.0) * 0.3);
    canvas.text(&frame.number.to_string(), plain, outer, (outer_x, baseline));
    if !note.is_empty() && canvas.fonts.width(note, aside) + 2.5 * plain.size <= area.width {
        canvas.text(note, aside, inner, (inner_x, baseline));
    }
}
