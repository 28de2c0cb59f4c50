//! A book of puzzles as a PDF: a title page, an introduction, the puzzles, and their solutions.

mod canvas;
mod font;
mod front;
mod marks;
mod paper;
mod pdf;
mod plan;
mod sheets;
mod wording;

pub(crate) use paper::Paper;
pub(crate) use wording::Wording;

use crate::logic::GradeBand;
use crate::picture::Diagram;
use crate::text::Message;
use crate::text::{Choice, Named};
use pdf::Document;
use plan::{Page, Plan};

/// The most puzzles in one book. All of it is laid out in memory, and no printer binds more.
pub(crate) const MAX_PUZZLES: usize = 10_000;

/// How many puzzles stand on a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PerPage {
    One,
    Two,
    #[default]
    Four,
    Six,
}

impl Named for PerPage {
    fn choices() -> Vec<Choice<Self>> {
        let names = [(Self::One, "1"), (Self::Two, "2"), (Self::Four, "4"), (Self::Six, "6")];
        names.map(|(value, name)| Choice::new(value, name, "")).into()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) puzzle: Diagram,
    pub(crate) solution: Vec<u8>,
    pub(crate) grade: GradeBand,
    /// It stands in place of the grade.
    pub(crate) label: Option<Wording>,
}

/// It has at least one puzzle, and all are of one size and variant.
#[derive(Clone, Debug)]
pub(crate) struct Book {
    pub(crate) title: Wording,
    /// Without one, the title page gives the number of puzzles and their grades.
    pub(crate) subtitle: Option<Wording>,
    pub(crate) author: Option<Wording>,
    pub(crate) paper: Paper,
    pub(crate) per_page: PerPage,
    pub(crate) has_front_matter: bool,
    /// Whether each run of one grade has a divider, and a line of contents.
    pub(crate) has_sections: bool,
    /// Whether it keeps to the rules of print on demand.
    pub(crate) is_for_press: bool,
    pub(crate) entries: Vec<Entry>,
}

impl Book {
    /// The PDF and its number of pages, or why it cannot be printed. The same book always gives the same bytes.
    pub(crate) fn to_pdf(&self) -> Result<(Vec<u8>, usize), Message> {
        let plan = Plan::new(self)?;
        let mut document = Document::new(self.paper, self.is_for_press);
        for (page, number) in plan.pages.iter().zip(1..) {
            if let Some(name) = plan.bookmark(self, number).filter(|_| !self.is_for_press) {
                document.bookmark(name);
            }
            let frame = plan.frame.of_page(number);
            document.add_page(|canvas| match page {
                Page::Title => front::title_page(canvas, self, frame),
                Page::Introduction => front::introduction(canvas, self, &plan, frame),
                Page::Contents => front::contents(canvas, self, &plan, frame),
                Page::Divider(entries) => front::divider(canvas, self, entries.clone(), frame),
                Page::Sheet(sheet) => sheets::draw(canvas, self, &plan, sheet, frame),
                Page::Blank => {}
            });
        }
        Ok((document.finish(&self.title, self.author.as_deref()), plan.pages.len()))
    }

    /// What a printer may object to in a book of so many pages.
    pub(crate) fn caveat(&self, pages: usize) -> Option<String> {
        let (least, most) = paper::PRESS_PAGES.into_inner();
        (self.is_for_press && !(least..=most).contains(&pages))
            .then(|| format!("print on demand takes {least} to {most} pages, and this book has {pages}"))
    }
}
