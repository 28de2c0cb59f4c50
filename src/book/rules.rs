//! The kinds of puzzle: what each is called, and its rules in words.

use super::manuscript::{capitalised, distinct};
use crate::board::list_with;
use crate::picture::Legend;
use crate::text::words::joined;
use crate::variant::{Board, Kind, Size, Symbols, Variant};

/// What a page of rules is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    /// Boxes, and no other rule.
    Plain(Size),
    /// A kind of constraint, with those that [go with it](family).
    Rule(Kind),
    /// A jigsaw as well as the boxes.
    Overlay,
}

pub(super) const CLASSIC: &str = "classic";

/// Kinds that players know as one, under the first of them.
fn family(kind: Kind) -> Kind {
    match kind {
        Kind::BlackDot | Kind::StrictKropki => Kind::WhiteDot,
        Kind::V | Kind::StrictXv => Kind::X,
        _ => kind,
    }
}

/// Whether a board plays by this rule, as its variant or as a constraint.
fn has(board: &Board, kind: Kind) -> bool {
    match kind {
        Kind::Diagonal => board.rules().variant == Variant::Diagonal || board.has(kind),
        Kind::Windoku => board.has_windows(),
        Kind::Jigsaw => board.has_regions() && !board.has_boxes(),
        Kind::NoBoxes => !board.has_regions(),
        _ => board.has(kind),
    }
}

/// `classic`, `6×6`, `killer`, `6×6 killer + thermo`.
pub(super) fn kind_of(board: &Board) -> String {
    let (size, topics) = (board.rules().size, Topic::of(board));
    let names = joined(" + ", topics.iter().map(|topic| topic.name()));
    if size == Size::NINE || topics == [Topic::Plain(size)] { names } else { format!("{} {names}", square(size)) }
}

/// `killer` becomes `Killer Sudoku`, and `windoku` just `Windoku`.
pub(super) fn title_of(kind: &str) -> String {
    capitalised(kind) + if kind.ends_with("doku") { "" } else { " Sudoku" }
}

fn square(size: Size) -> String {
    format!("{0}×{0}", size.side())
}

impl Topic {
    /// All that a player of this board has to know. There is at least one.
    pub(super) fn of(board: &Board) -> Vec<Self> {
        let mut topics = distinct(Kind::all().filter(|&kind| has(board, kind)).map(family).map(Self::Rule));
        topics.extend(board.has_overlay().then_some(Self::Overlay));
        if topics.is_empty() { vec![Self::Plain(board.rules().size)] } else { topics }
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Plain(Size::NINE) => CLASSIC.into(),
            Self::Plain(size) => square(size),
            Self::Rule(Kind::WhiteDot) => "kropki".into(),
            Self::Rule(Kind::X) => "XV".into(),
            Self::Rule(Kind::NoBoxes) => "boxless".into(),
            Self::Rule(kind) => Legend::of(kind).name.into(),
            Self::Overlay => "extra regions".into(),
        }
    }

    /// The paragraphs that tell how these boards, which all have the topic, are played.
    pub(super) fn rules(self, boards: &[&Board]) -> Vec<String> {
        let mut paragraphs = vec![basics(boards)];
        match self {
            Self::Plain(_) | Self::Rule(Kind::Jigsaw) => {}
            Self::Overlay => paragraphs.push("No digit repeats in a region with a broad grey outline.".into()),
            Self::Rule(first) => {
                let is_used = |&kind: &Kind| family(kind) == first && boards.iter().any(|board| has(board, kind));
                paragraphs.extend(Kind::all().filter(is_used).map(rule));
            }
        }
        paragraphs
    }
}

fn rule(kind: Kind) -> String {
    let Legend { name, rule } = Legend::of(kind);
    let rule = rule.replace('\'', "’");
    match Legend::is_caption(kind) {
        true => format!("{rule} This goes for each grid that has “{name}” under it."),
        false => rule,
    }
}

/// The rule that all Sudoku share.
fn basics(boards: &[&Board]) -> String {
    let units = match distinct(boards.iter().map(|board| (board.has_boxes(), board.has_regions())))[..] {
        [(true, _)] => "every row, every column and every box",
        [(false, true)] => "every row, every column and every region with a thick outline",
        [(false, false)] => "every row and every column",
        _ => "every row, every column and every box or region with a thick outline",
    };
    let alphabets = distinct(boards.iter().map(|board| (board.rules().size, board.symbols())));
    let of_size = |size| alphabets.iter().copied().filter(move |&(own, _)| own == size);
    let alphabets: Vec<_> = Size::ALL.into_iter().flat_map(of_size).collect();
    let digits = |(size, symbols): (Size, Symbols)| match size.side() {
        side @ ..=9 if symbols == Symbols::standard(size) => Ok(format!("1 to {side}")),
        _ => Err(list_with("and", symbols.to_string().chars())),
    };
    let holds = match alphabets[..] {
        [only] => match digits(only) {
            Ok(range) => format!("each digit from {range} exactly once"),
            Err(list) => format!("each of {list} exactly once"),
        },
        _ => {
            let on_grid = |&it: &(Size, Symbols)| {
                format!("{} in a grid of {}", digits(it).unwrap_or_else(|list| list), square(it.0))
            };
            format!("each digit exactly once: {}", joined("; ", alphabets.iter().map(on_grid)))
        }
    };
    format!("Fill the empty cells so that {units} holds {holds}.")
}
