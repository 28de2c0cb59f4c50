//! A book of puzzles as a PDF: a title page, the rules, the puzzles, and their solutions.
//!
//! `order` grades and sorts the puzzles into a [`Book`], `plan` says what goes on each page, and `titles`, `prose` and
//! `sheets` draw the pages.

mod canvas;
mod emblem;
mod examples;
mod font;
mod introduction;
mod layout;
mod manuscript;
mod markdown;
mod order;
mod paper;
mod pdf;
mod plan;
mod prose;
mod rules;
mod sheets;
mod style;
mod titles;
mod wording;

pub(crate) use layout::PerPage;
pub(crate) use manuscript::Book;
pub(crate) use markdown::read as read_markdown;
pub(crate) use order::{Effort, Order, Sections, Submission};
pub(crate) use paper::{Edition, Paper};
pub(crate) use prose::Chapter;
pub(crate) use wording::Wording;

use crate::text::Message;
use pdf::Document;
use plan::{Page, Plan};

/// The most puzzles in one book. All of it is laid out in memory, and no printer binds more.
pub(crate) const MAX_PUZZLES: usize = 10_000;

pub(crate) struct Printed {
    pub(crate) pdf: Vec<u8>,
    pub(crate) pages: usize,
    /// What did not come out as asked, and what a printer may object to.
    pub(crate) warnings: Vec<String>,
}

/// Fails with the reason why it cannot be printed. The same book always gives the same bytes.
pub(crate) fn print(book: &Book) -> Result<Printed, Message> {
    let mut document = Document::new(book.edition);
    let plan = Plan::new(book, &mut document.fonts)?;
    for (page, number) in plan.pages.iter().zip(1..) {
        if let Some(name) = page.bookmark(book) {
            document.bookmark(name);
        }
        let frame = plan.frame.of_page(number);
        let mut canvas = document.canvas();
        match page {
            Page::Title => titles::title_page(&mut canvas, book, frame)?,
            Page::Text(text) => text.draw(&mut canvas, frame),
            Page::Divider(section) => titles::divider(&mut canvas, book, &plan, &book.sections[*section], frame)?,
            Page::Sheet(sheet) => sheets::draw(&mut canvas, book, &plan, sheet, frame),
            Page::Blank => {}
        }
        let drawing = canvas.finish();
        document.add_page(&drawing);
    }
    let pages = plan.pages.len();
    let warnings = plan.warning.into_iter().chain(book.edition.objections(pages)).collect();
    Ok(Printed { pdf: document.finish(&book.title, book.author.as_deref()), pages, warnings })
}
