//! The title page and the dividers.

use super::canvas::{Anchor, Canvas, MARKS_SPAN};
use super::emblem;
use super::font::Face;
use super::manuscript::{Book, Entry, Section, distinct};
use super::paper::Frame;
use super::plan::Plan;
use super::rules::{CLASSIC, Topic};
use super::style::{Span, Style, numbered};
use crate::board::list_with;
use crate::picture::{Area, BLACK};
use crate::text::Message;

/// More kinds than this are counted, and not named.
const MAX_NAMED_KINDS: usize = 5;

pub(super) fn title_page(canvas: &mut Canvas, book: &Book, frame: Frame) -> Result<(), Message> {
    let (area, scale, height) = (frame.area().inset(1.0), frame.scale, frame.edition.paper.height);
    canvas.outline(area, 2.0, BLACK);
    canvas.outline(area.inset(5.0), 0.5, BLACK);
    let band =
        |from: f32, to: f32| Area { top: height * from, height: height * (to - from), ..area.inset(40.0 * scale) };
    let middle = area.centre().0;

    let title = Display::fit(canvas, frame, &book.title, Style::new(Face::Semibold, 60.0 * scale), band(0.0, 0.17));
    let subtitle = book.subtitle.as_deref().map_or_else(|| summary(&book.entries), str::to_owned);
    let subtitle = Display::fit(canvas, frame, &subtitle, frame.aside(19.0 * scale).shade(BLACK), band(0.0, 0.06));
    let author = book.author.as_deref().unwrap_or("with solutions");
    let author = Display::fit(canvas, frame, author, frame.capitals(frame.type_size(16.0)), band(0.83, 0.88));

    // Long words in the least type take their room from the emblem.
    let gap = 20.0 * scale;
    let top = (height * 0.26 - (title.height() + subtitle.height()) / 2.0 - gap).max(area.top + gap);
    let divide = top + title.height() + gap;
    let foot = (height * 0.83).min(area.bottom() - gap - author.height());
    let (above, below) = ((height * 0.44).max(divide + 2.0 * gap + subtitle.height()), foot - height * 0.04);
    if above > below {
        return Err(frame.edition.too_small_for("the title, the subtitle and the author"));
    }
    title.draw(canvas, middle, top);
    canvas.rule((middle - 28.0 * scale, divide), (middle + 28.0 * scale, divide), 0.8, BLACK);
    subtitle.draw(canvas, middle, divide + gap);
    let side = (below - above).min(band(0.0, 0.0).width);
    let entry = book.entries.iter().find(|entry| entry.kind == CLASSIC).unwrap_or(&book.entries[0]);
    emblem::draw(canvas, Area::square(middle - side / 2.0, above, side), entry.puzzle.givens(), frame.edition);
    author.draw(canvas, middle, foot);
    Ok(())
}

pub(super) fn divider(
    canvas: &mut Canvas,
    book: &Book,
    plan: &Plan,
    section: &Section,
    frame: Frame,
) -> Result<(), Message> {
    let (area, scale, entries) = (frame.body(), frame.scale, &book.entries[section.entries.clone()]);
    let (middle, level, side) = (area.centre().0, area.top + area.height * 0.3, 14.0 * scale);
    let room = Area { height: level - side - area.top, ..area };
    let name = Display::fit(canvas, frame, &section.name, Style::small_capitals(44.0 * scale), room);
    if name.height() > room.height {
        return Err(frame
            .edition
            .too_small_for(&format!("the name of the section from puzzle {}", section.entries.start + 1)));
    }
    name.draw(canvas, middle, room.bottom() - name.height());
    match &section.grade {
        Some(grade) => {
            let span = side * MARKS_SPAN.min(grade.among as f32 * 1.5 - 0.5);
            canvas.marks(Area::square(middle - span / 2.0, level, side), grade);
        }
        None => canvas.rule(
            (middle - 2.0 * side, level + side / 2.0),
            (middle + 2.0 * side, level + side / 2.0),
            0.8,
            BLACK,
        ),
    }
    let style = frame.aside(frame.type_size(16.0)).shade(BLACK);
    let mut baseline = level + 2.5 * side + style.size;
    canvas.text(
        &numbered("Puzzles", section.entries.start + 1..=section.entries.end),
        style,
        Anchor::Centre,
        (middle, baseline),
    );
    let topics = distinct(entries.iter().flat_map(|entry| Topic::of(entry.puzzle.givens())));
    let mut pages = plan.topics.iter().filter(|(topic, _)| topics.contains(topic)).map(|&(_, page)| page);
    if let Some(first) = pages.next() {
        baseline += 1.6 * style.size;
        let rules = format!("Rules on {}", numbered("pages", first..=pages.next_back().unwrap_or(first)));
        canvas.text(&rules, frame.aside(frame.type_size(13.0)), Anchor::Centre, (middle, baseline));
    }
    let top = baseline + 3.0 * side;
    let width = (0.5 * area.width).min(area.bottom() - top).max(0.0);
    emblem::draw(canvas, Area::square(middle - width / 2.0, top, width), entries[0].puzzle.givens(), frame.edition);
    Ok(())
}

/// `120 puzzles, from easy to expert`, or `120 puzzles: 6×6, classic and killer`.
fn summary(entries: &[Entry]) -> String {
    let (count, grades) = (entries.len(), || entries.iter().map(|entry| &entry.grade));
    let kind = match distinct(entries.iter().map(|entry| &entry.kind[..]))[..] {
        [CLASSIC] => String::new(),
        [kind] => format!("{kind} "),
        ref kinds if kinds.len() > MAX_NAMED_KINDS || kinds.iter().any(|kind| kind.contains('+')) => {
            return format!("{count} puzzles of {} kinds", kinds.len());
        }
        ref kinds => return format!("{count} puzzles: {}", list_with("and", kinds)),
    };
    match (count, grades().min_by_key(|grade| grade.rank).zip(grades().max_by_key(|grade| grade.rank))) {
        (_, Some((easiest, hardest))) if easiest.rank != hardest.rank => {
            format!("{count} {kind}puzzles, from {} to {}", easiest.name, hardest.name)
        }
        (1, _) => format!("One {} {kind}puzzle", entries[0].grade.name),
        _ => format!("{count} {} {kind}puzzles", entries[0].grade.name),
    }
}

/// Centred lines of display type.
struct Display {
    lines: Vec<String>,
    style: Style,
}

impl Display {
    const LEADING: f32 = 1.14;

    /// Sets `text` as large as fits in `room`, up to the size of `style`, in lines of about equal length. In the least
    /// type it may be too tall.
    fn fit(canvas: &mut Canvas, frame: Frame, text: &str, style: Style, room: Area) -> Self {
        let (least, fonts) = (frame.edition.least_type(), &mut *canvas.fonts);
        let mut style = style.sized(style.size.max(least));
        loop {
            let longest = text.split(' ').map(|word| fonts.width(word, style) + style.size / 4.0).fold(0.0, f32::max);
            let mut wrapped = |width: f32| -> Vec<String> {
                let lines = fonts.wrap(&[Span::new(style.face, text)], style, width);
                lines.into_iter().flatten().map(|span| span.text).collect()
            };
            let display = Self { lines: wrapped(room.width), style };
            if (display.height() <= room.height && longest <= room.width) || style.size == least {
                let widths =
                    (1..50).map(|step| room.width * (1.0 - step as f32 / 100.0)).filter(|&width| width >= longest);
                let balanced = widths.map(wrapped).take_while(|lines| lines.len() == display.lines.len()).last();
                return Self { lines: balanced.unwrap_or(display.lines), style };
            }
            style = style.sized((style.size * 0.96).max(least));
        }
    }

    fn height(&self) -> f32 {
        self.lines.len() as f32 * self.style.size * Self::LEADING
    }

    fn draw(&self, canvas: &mut Canvas, middle: f32, top: f32) {
        for (above, line) in self.lines.iter().enumerate() {
            let baseline = top + (above as f32 * Self::LEADING + 0.82) * self.style.size;
            canvas.text(line, self.style, Anchor::Centre, (middle, baseline));
        }
    }
}
