//! What goes on each page.

use super::introduction::{self, PageNumbers, Topics};
use super::layout::{Layout, PerPage};
use super::manuscript::{Book, distinct};
use super::paper::Frame;
use super::prose::{Chapter, TextPage};
use super::rules::Topic;
use super::style::Fonts;
use crate::board::list_with;
use crate::text::Message;
use std::ops::Range;

pub(super) enum Page {
    Title,
    Text(TextPage),
    /// It announces the section of this place.
    Divider(usize),
    Sheet(Sheet),
    Blank,
}

/// A page of boards.
pub(super) struct Sheet {
    pub(super) shows_solutions: bool,
    pub(super) entries: Range<usize>,
    pub(super) layout: Layout,
}

pub(super) struct Plan {
    pub(super) frame: Frame,
    pub(super) pages: Vec<Page>,
    pub(super) is_mixed: bool,
    /// The pages of rules.
    pub(super) topics: Vec<(Topic, usize)>,
    /// For each entry, the page of its puzzle and that of its solution.
    places: Vec<[usize; 2]>,
    /// That fewer puzzles stand on some pages than were asked for.
    pub(super) warning: Option<String>,
}

impl Page {
    /// What a PDF's reader calls the part that begins on this page, if one does.
    pub(super) fn bookmark(&self, book: &Book) -> Option<String> {
        match self {
            Self::Text(text) => text.title.clone(),
            Self::Divider(section) => Some(book.sections[*section].name.clone()),
            Self::Sheet(sheet) if sheet.entries.start == 0 && sheet.shows_solutions => Some("Solutions".into()),
            Self::Sheet(sheet) if sheet.entries.start == 0 && book.sections.is_empty() => Some("Puzzles".into()),
            _ => None,
        }
    }
}

impl Plan {
    /// The gutter depends on the number of pages, and that on what fits beside the gutter. The front matter names the
    /// pages that follow it. So the book is laid out again, with the numbers of the last try, until they stay. They
    /// only ever grow.
    pub(super) fn new(book: &Book, fonts: &mut Fonts) -> Result<Self, Message> {
        let puzzles = book.entries.iter().map(|entry| book.edition.legible_width(&entry.puzzle));
        let solutions = book.entries.iter().map(|entry| book.edition.solution_width(&entry.solution));
        let mut planner = Planner {
            book,
            topics: Topics::of(book),
            widths: [puzzles.collect(), solutions.collect()],
            fonts,
            frame: Frame::new(book.edition, 0),
            pages: Vec::new(),
        };
        let (mut numbers, mut most) = (PageNumbers::default(), 0);
        loop {
            let found = planner.lay_out(&numbers, most)?;
            if found == numbers && planner.pages.len() <= most {
                return Ok(planner.finish(&numbers));
            }
            (numbers, most) = (found, most.max(planner.pages.len()));
        }
    }

    /// The number of the page that has an entry's puzzle, or its solution.
    pub(super) fn page_of(&self, entry: usize, solution: bool) -> usize {
        self.places[entry][usize::from(solution)]
    }
}

struct Planner<'a> {
    book: &'a Book,
    topics: Topics<'a>,
    /// How wide each puzzle has to be for its type, and each solution.
    widths: [Vec<f32>; 2],
    fonts: &'a mut Fonts,
    frame: Frame,
    pages: Vec<Page>,
}

impl Planner<'_> {
    /// One try, with the gutter for so many pages. It gives the numbers that the parts then have.
    fn lay_out(&mut self, numbers: &PageNumbers, pages: usize) -> Result<PageNumbers, Message> {
        let (book, mut found) = (self.book, PageNumbers::default());
        (self.frame, self.pages) = (Frame::new(book.edition, pages), Vec::new());
        self.pages.extend(book.has_front_matter.then_some(Page::Title));
        for (nth, chapter) in book.front.iter().enumerate() {
            let is_imprint = nth == 0 && book.has_front_matter;
            match is_imprint.then(|| chapter.set_as_imprint(self.fonts, self.frame)).flatten() {
                Some(page) => self.pages.push(Page::Text(page)),
                None => _ = self.add(chapter),
            }
        }
        if book.has_front_matter {
            if !book.sections.is_empty() {
                self.add(&introduction::contents(book, numbers));
            }
            found.how_to_play = self.add(&introduction::how_to_play(book, &self.topics, numbers));
            found.topics = self.topics.chapters().iter().map(|chapter| self.add(chapter)).collect();
        }
        for (nth, section) in book.sections.iter().enumerate() {
            // A divider stands on the right.
            self.pages.extend((self.pages.len() % 2 == 1).then_some(Page::Blank));
            self.pages.push(Page::Divider(nth));
            found.sections.push(self.pages.len());
            self.add_sheets(section.entries.clone(), false)?;
        }
        if book.sections.is_empty() {
            self.add_sheets(0..book.entries.len(), false)?;
        }
        found.solutions = self.pages.len() + 1;
        self.add_sheets(0..book.entries.len(), true)?;
        for chapter in &book.back {
            let number = self.add(chapter);
            found.back.extend(self.pages[number - 1].bookmark(book).map(|title| (title, number)));
        }
        self.pages.extend((book.edition.is_for_press && self.pages.len() % 2 == 1).then_some(Page::Blank));
        Ok(found)
    }

    /// Gives the number of its first page.
    fn add(&mut self, chapter: &Chapter) -> usize {
        let first = self.pages.len() + 1;
        self.pages.extend(chapter.set(self.fonts, self.frame).into_iter().map(Page::Text));
        first
    }

    /// Each page has as many boards as it may, or else as many as leave their type large enough.
    fn add_sheets(&mut self, Range { mut start, end }: Range<usize>, shows_solutions: bool) -> Result<(), Message> {
        let (Book { edition, per_page, entries, .. }, frame) = (self.book, self.frame);
        let widths = &self.widths[usize::from(shows_solutions)];
        let most = match (shows_solutions, *per_page) {
            (false, per_page) => per_page as usize,
            (true, PerPage::One) => 6,
            (true, _) => 12,
        };
        while start < end {
            let on = |layout: Layout| start..end.min(start + layout.boards());
            let is_legible =
                |&layout: &Layout| widths[on(layout)].iter().all(|&least| least <= layout.board(frame, 0).width);
            let mut layouts = Layout::up_to(most);
            let layout = match edition.promise() {
                Some(_) => layouts.find(is_legible),
                None if shows_solutions => layouts.clone().find(is_legible).or(layouts.last()),
                None => layouts.next(),
            };
            let what = || format!("the digits of puzzle {} ({})", start + 1, entries[start].kind);
            let layout = layout.ok_or_else(|| edition.too_small_for(&what()))?;
            let entries = on(layout);
            start = entries.end;
            self.pages.push(Page::Sheet(Sheet { shows_solutions, entries, layout }));
        }
        Ok(())
    }

    fn finish(self, numbers: &PageNumbers) -> Plan {
        let Self { book, topics, widths: [widths, _], frame, pages, .. } = self;
        let mut places = vec![[0; 2]; book.entries.len()];
        for (page, number) in pages.iter().zip(1..) {
            if let Page::Sheet(sheet) = page {
                for entry in sheet.entries.clone() {
                    places[entry][usize::from(sheet.shows_solutions)] = number;
                }
            }
        }
        let (asked, edition) = (book.per_page as usize, book.edition);
        let room = Layout::up_to(asked).next().map_or(0.0, |layout| layout.board(frame, 0).width);
        let kinds =
            distinct(book.entries.iter().zip(widths).filter(|&(_, least)| least > room).map(|(it, _)| &it.kind));
        let warning = (edition.promise().is_some() && !kinds.is_empty()).then(|| {
            let kinds = if kinds.len() > 5 { "some".into() } else { list_with("and", kinds) };
            format!(
                "{kinds} puzzles stand fewer than {asked} to a page, to keep their digits at {} pt",
                edition.least_type()
            )
        });
        let topics = topics.0.iter().map(|&(topic, _)| topic).zip(numbers.topics.iter().copied()).collect();
        Plan { frame, pages, is_mixed: book.is_mixed(), topics, places, warning }
    }
}
