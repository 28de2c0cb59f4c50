//! The pages of boards, with their running heads and page numbers.

use super::canvas::{Anchor, Canvas, MARKS_SPAN};
use super::font::Face;
use super::manuscript::{Book, Entry};
use super::paper::Frame;
use super::plan::{Plan, Sheet};
use super::prose::foot;
use super::style::{GREY, Style, numbered};
use crate::picture::{Area, BLACK};

/// Its foot points to the solutions of its puzzles, or the other way round.
pub(super) fn draw(canvas: &mut Canvas, book: &Book, plan: &Plan, sheet: &Sheet, frame: Frame) {
    let (first, last) = (sheet.entries.start, sheet.entries.end - 1);
    let [name, other] = if sheet.shows_solutions { ["Solutions", "Puzzles"] } else { ["Puzzles", "Solutions"] };
    // As in any book, the right-hand page names the part.
    let section = book.sections.get(book.sections.partition_point(|section| section.entries.end <= first));
    let section = section.filter(|_| frame.number % 2 == 1 && !sheet.shows_solutions);
    head(canvas, frame, section.map_or(&book.title, |section| &section.name), &numbered(name, first + 1..=last + 1));
    let subject = if first == last { other.trim_end_matches('s') } else { other };
    let pages =
        numbered("pages", plan.page_of(first, !sheet.shows_solutions)..=plan.page_of(last, !sheet.shows_solutions));
    foot(canvas, frame, &format!("{subject} on {pages}"));
    for (place, entry) in book.entries[sheet.entries.clone()].iter().enumerate() {
        let area = sheet.layout.board(frame, place);
        let label = Label {
            number: first + place + 1,
            entry,
            shows_kind: plan.is_mixed && !sheet.shows_solutions,
            shows_marks: entry.label.is_none() && !sheet.shows_solutions,
        };
        let diagram = if sheet.shows_solutions { &entry.solution } else { &entry.puzzle };
        label.draw(canvas, frame, area, sheet.layout.label_size(frame));
        diagram.draw(canvas, area, frame.edition.weights(area.width));
    }
}

/// The line above a board: its number and kind on the left, and its grade on the right.
struct Label<'a> {
    number: usize,
    entry: &'a Entry,
    shows_kind: bool,
    shows_marks: bool,
}

impl Label<'_> {
    fn draw(&self, canvas: &mut Canvas, frame: Frame, board: Area, size: f32) {
        let (baseline, bold, number) =
            (board.top - size * 0.55, Style::new(Face::Semibold, size), self.number.to_string());
        canvas.text(&number, bold, Anchor::Left, (board.left, baseline));
        let (left, mut right) = (board.left + canvas.fonts.width(&number, bold) + size / 2.0, board.right());
        let (capitals, italics) = (frame.capitals(size * 0.8), frame.aside(size * 0.86).shade(BLACK));
        let grade = self.entry.label.as_deref().unwrap_or(&self.entry.grade.name);
        let kind = if self.shows_kind { &self.entry.kind[..] } else { "" };
        let (grade_width, kind_width) = (canvas.fonts.width(grade, capitals), canvas.fonts.width(kind, italics));
        // Where room is short, the marks go first.
        let side = size * 0.35;
        if self.shows_marks && left + kind_width + size / 2.0 + grade_width + side * (MARKS_SPAN + 1.5) <= right {
            right -= side * MARKS_SPAN;
            canvas.marks(Area::square(right, baseline - side, side), &self.entry.grade);
            right -= side * 1.5;
        }
        let kept_for_kind = if self.shows_kind { (kind_width + size / 2.0).min((right - left) / 2.0) } else { 0.0 };
        let grade = canvas.fonts.shorten(grade, capitals, right - left - kept_for_kind);
        if self.shows_kind {
            let room = right - left - canvas.fonts.width(&grade, capitals) - size / 2.0;
            let kind = canvas.fonts.shorten(kind, italics, room + 0.01);
            canvas.text(&kind, italics, Anchor::Left, (left, baseline));
        }
        canvas.text(&grade, capitals, Anchor::Right, (right, baseline));
    }
}

fn head(canvas: &mut Canvas, frame: Frame, title: &str, contents: &str) {
    let (area, size) = (frame.area(), frame.type_size(10.0));
    let (capitals, italics, baseline) = (frame.capitals(size), frame.aside(size).shade(BLACK), area.top + size);
    let room = area.width - canvas.fonts.width(contents, italics) - 2.0 * size;
    let title = canvas.fonts.shorten(title, capitals, room);
    canvas.text(&title, capitals, Anchor::Left, (area.left, baseline));
    canvas.text(contents, italics, Anchor::Right, (area.right(), baseline));
    canvas.rule((area.left, baseline + 0.7 * size), (area.right(), baseline + 0.7 * size), 0.4, GREY);
}
