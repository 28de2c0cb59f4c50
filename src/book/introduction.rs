//! The book's own chapters: the contents, how to play, and the rules of each kind.

use super::examples;
use super::manuscript::{Book, Entry, distinct};
use super::prose::{AFTER_MARKS, Block, Chapter, Row};
use super::rules::{self, Topic};
use super::style::numbered;
use crate::logic::Grade;
use crate::text::words::counted;
use crate::variant::{Board, Rules};

const MANY_KINDS: &str = "This book has several kinds of Sudoku. Each puzzle says above its grid which rules it has, and \
    these pages tell them:";
const PENCILMARKS: &str = "Where a cell shows small digits, it must hold one of them.";
/// More grades than this are labels, which nobody wants a list of.
const MAX_LISTED_GRADES: usize = 20;

/// The pages on which the parts of a book begin. One that is not known yet is 0.
#[derive(Default, PartialEq)]
pub(super) struct PageNumbers {
    pub(super) how_to_play: usize,
    pub(super) topics: Vec<usize>,
    pub(super) sections: Vec<usize>,
    pub(super) solutions: usize,
    /// The user's own chapters at the back, by their headings.
    pub(super) back: Vec<(String, usize)>,
}

/// The topics that the book has, in the order of its puzzles, each with its boards.
pub(super) struct Topics<'a>(pub(super) Vec<(Topic, Vec<&'a Board>)>);

impl<'a> Topics<'a> {
    pub(super) fn of(book: &'a Book) -> Self {
        let mut topics = Vec::<(_, Vec<_>)>::new();
        for board in book.entries.iter().map(|entry| entry.puzzle.givens()) {
            for topic in Topic::of(board) {
                match topics.iter_mut().find(|(known, _)| *known == topic) {
                    Some((_, boards)) => boards.push(board),
                    None => topics.push((topic, vec![board])),
                }
            }
        }
        Self(topics)
    }

    /// A page for each, unless there is only one, which "How to play" tells.
    pub(super) fn chapters(&self) -> Vec<Chapter> {
        let chapter = |(topic, boards): &(Topic, Vec<&Board>)| {
            let heading = Block::heading(&rules::title_of(&topic.name()));
            Chapter([heading].into_iter().chain(rules_of(*topic, boards)).chain([example(*topic, boards)]).collect())
        };
        if self.0.len() == 1 { Vec::new() } else { self.0.iter().map(chapter).collect() }
    }
}

fn rules_of(topic: Topic, boards: &[&Board]) -> impl Iterator<Item = Block> {
    topic.rules(boards).into_iter().map(|text| Block::paragraph(text, 0.0))
}

fn example(topic: Topic, boards: &[&Board]) -> Block {
    let (diagram, caption) = examples::of(topic, boards[0]);
    let is_smaller = boards.iter().all(|board| board.side() > diagram.givens().side());
    Block::Figure(diagram, [if is_smaller { "For example, in a smaller grid:" } else { "For example:" }, caption])
}

fn line(name: &str, page: Option<&usize>, indent: f32) -> Row {
    Row { name: name.into(), page: Some(page.copied().unwrap_or(0)), indent, ..Row::default() }
}

pub(super) fn contents(book: &Book, pages: &PageNumbers) -> Chapter {
    let indent = if book.sections.iter().any(|section| section.grade.is_some()) { AFTER_MARKS } else { 0.0 };
    let mut rows = vec![line("How to play", Some(&pages.how_to_play), indent)];
    for (nth, section) in book.sections.iter().enumerate() {
        let aside = numbered("puzzles", section.entries.start + 1..=section.entries.end);
        rows.push(Row { grade: section.grade.clone(), aside, ..line(&section.name, pages.sections.get(nth), indent) });
    }
    rows.push(line("Solutions", Some(&pages.solutions), indent));
    rows.extend(pages.back.iter().map(|(name, page)| line(name, Some(page), indent)));
    Chapter([Block::heading("Contents")].into_iter().chain(rows.into_iter().map(Block::Row)).collect())
}

pub(super) fn how_to_play(book: &Book, Topics(topics): &Topics, pages: &PageNumbers) -> Chapter {
    let paragraph = |text: &str| Block::paragraph(text, 0.0);
    let has_windows = book.entries.iter().any(|entry| entry.puzzle.givens().has_windows());
    let solutions = paragraph(&format!(
        "Each puzzle has one solution, and reasoning alone will find it. The solutions begin on page {}, with the given \
        digits {}.",
        pages.solutions,
        if has_windows { "bold" } else { "shaded" }
    ));
    let mut blocks = vec![Block::heading("How to play")];
    if let [(topic, boards)] = &topics[..] {
        blocks.extend(rules_of(*topic, boards));
        blocks.extend((!matches!(topic, Topic::Plain(_))).then(|| example(*topic, boards)));
        blocks.push(solutions);
    } else {
        blocks.push(solutions);
        blocks.push(paragraph(if book.is_mixed() { MANY_KINDS } else { "All of these rules hold in each:" }));
        for (nth, (topic, boards)) in topics.iter().enumerate() {
            let aside = counted(boards.len() as u64, "puzzle");
            blocks.push(Block::Row(Row { aside, ..line(&rules::title_of(&topic.name()), pages.topics.get(nth), 0.0) }));
        }
    }
    if book.entries.iter().any(|entry| entry.puzzle.has_pencilmarks()) {
        blocks.extend([Block::heading("Small digits"), paragraph(PENCILMARKS)]);
    }
    blocks.extend(grades(book));
    Chapter(blocks)
}

fn grades(book: &Book) -> Vec<Block> {
    let mut ranks: Vec<_> = book.entries.iter().map(|entry| entry.grade.rank).collect();
    ranks.sort_unstable();
    ranks.dedup();
    if ranks.len() > MAX_LISTED_GRADES {
        return Vec::new();
    }
    let of_rank = |rank| book.entries.iter().filter(|entry| entry.grade.rank == rank).collect();
    let grades: Vec<Vec<_>> = ranks.into_iter().map(of_rank).collect();
    let mut blocks = vec![Block::heading("The grades")];
    // Grades that need the same stand together, above one piece of advice.
    for alike in grades.chunk_by(|one, next| advice(one) == advice(next)) {
        for same in alike {
            let (grade, aside) = (same[0].grade.clone(), counted(same.len() as u64, "puzzle"));
            blocks.push(Block::Row(Row {
                name: grade.name.clone(),
                grade: Some(grade),
                indent: AFTER_MARKS,
                aside,
                page: None,
            }));
        }
        blocks.push(Block::paragraph(advice(&alike[0]), AFTER_MARKS));
    }
    blocks
}

/// What the hardest of these puzzles needs.
fn advice(entries: &[&Entry]) -> &'static str {
    let any = |has: fn(&Board) -> bool| entries.iter().any(|entry| has(entry.puzzle.givens()));
    let has_clues = !any(|board| board.constraints().iter().all(|item| item.cells.is_empty()));
    match entries.iter().map(|entry| entry.needs).max().unwrap_or(Grade::Easy) {
        Grade::Easy if has_clues => {
            "Ask which digits each clue allows, and look for one that has only one place to go."
        }
        Grade::Easy => match distinct(entries.iter().map(|entry| entry.puzzle.givens().has_boxes()))[..] {
            [true] => "Look in each box for a digit that has only one place to go.",
            [false] => "Look in each region for a digit that has only one place to go.",
            _ => "Look in each box or region for a digit that has only one place to go.",
        },
        Grade::Medium if has_clues => "Pencil in the candidates, and strike out those that the clues rule out.",
        Grade::Medium => "Search rows and columns too, and cells that only one digit fits.",
        Grade::Hard if any(|board| board.rules() == Rules::CLASSIC && board.has_only_classic_rules()) => {
            "Pencil in the candidates, and look for pairs, fish and wings."
        }
        Grade::Hard => "Pencil in the candidates, and look for pairs and triplets.",
        Grade::Expert => "Follow chains of reasoning from cell to cell.",
        Grade::Extreme => "The chains grow long, and branch. Take your time.",
    }
}
