//! From a puzzle to a link that SudokuPad opens.

use super::keys::{LINES, SWITCHES, WHISPER};
use super::payload;
use crate::format::constraints::statement::cell_name;
use crate::picture::Legend;
use crate::variant::{Arguments, Board, Constraint, Kind, MAX_CONSTRAINTS, Size, Variant};
use serde_json::{Value, json};

/// `fields` are its title and the like. Fails with what a link has no room for.
pub fn write(board: &Board, solution: Option<&[u8]>, fields: &[(&str, String)]) -> Result<String, &'static str> {
    let (size, constraints) = (board.rules().size, with_variant(board)?);
    let entries = |item: &Constraint| match item.kind.arguments() {
        Arguments::Neighbours => item.neighbours(size).count(),
        Arguments::None | Arguments::Layout => size.side(),
        _ => 1,
    };
    if constraints.iter().map(entries).sum::<usize>() > MAX_CONSTRAINTS {
        return Err("so many constraints");
    }
    let mut link = json!({ "size": size.side(), "grid": grid(board), "ruleset": ruleset(board, &constraints) });
    for (name, text) in fields {
        link[name] = text.as_str().into();
    }
    if let Some(solution) = solution {
        link["solution"] = solution.into();
    }
    for item in &constraints {
        add(&mut link, item, board)?;
    }
    Ok(format!("https://sudokupad.app/fpuzzles{}", payload::pack(&link.to_string())))
}

/// The board's constraints, and those that say what its variant does.
fn with_variant(board: &Board) -> Result<Vec<Constraint>, &'static str> {
    let mut constraints = board.constraints().to_vec();
    match board.rules().variant {
        Variant::Diagonal | Variant::Windoku if board.rules().size > Size::NINE => {
            return Err("a variant larger than 9x9");
        }
        Variant::Diagonal => constraints.extend([1, -1].map(|sign| Constraint::new(Kind::Diagonal, sign, []))),
        Variant::Windoku if !board.has(Kind::Windoku) => constraints.push(Constraint::bare(Kind::Windoku)),
        _ => {}
    }
    if board.has_regions() { Ok(constraints) } else { Err("a board with neither boxes nor regions") }
}

fn grid(board: &Board) -> Vec<Vec<Value>> {
    let entry = |cell: usize| {
        let mut entry = match board.values()[cell] {
            0 => json!({}),
            value => json!({ "value": value, "given": true }),
        };
        if !board.has_boxes() {
            entry["region"] = board.region_of(cell).into();
        }
        entry
    };
    let side = board.side();
    (0..side).map(|row| (row * side..(row + 1) * side).map(entry).collect()).collect()
}

/// SudokuPad has colours for the lines that print as forms, and has neither shaded windows nor greater-than signs.
fn ruleset(board: &Board, constraints: &[Constraint]) -> String {
    let regions = if board.has_boxes() { "box" } else { "region" };
    let mut rules = vec![format!("Every row, column and {regions} holds each digit from 1 to {} once.", board.side())];
    for kind in Kind::all().filter(|&kind| constraints.iter().any(|item| item.kind == kind)) {
        let rule = match kind {
            Kind::RegionSumLine => "The thick borders cut a blue line into stretches, which all have the same sum.",
            Kind::Whisper => "Neighbours on a green line differ by at least 5.",
            Kind::Palindrome => "The digits on a grey line without a bulb read the same from both ends.",
            Kind::Renban => "The digits on a purple line are consecutive, in any order, and none repeats.",
            Kind::GreaterThan => Legend::of(Kind::Thermo).rule,
            Kind::Jigsaw | Kind::NoBoxes if !board.has_overlay() => continue,
            Kind::Windoku | Kind::Jigsaw | Kind::NoBoxes => Legend::of(Kind::Cage).rule,
            _ => Legend::of(kind).rule,
        };
        if !rules.iter().any(|known| known == rule) {
            rules.push(rule.into());
        }
    }
    rules.join("\n")
}

fn add(link: &mut Value, item: &Constraint, board: &Board) -> Result<(), &'static str> {
    let size = board.rules().size;
    let names = |cells: &[usize]| cells.iter().map(|&cell| cell_name(size, cell)).collect::<Vec<_>>();
    let cells = names(&item.cells);
    match item.kind {
        Kind::Candidates => add_candidates(link, item, size)?,
        Kind::Cage if item.number == 0 => push(link, "killercage", json!({ "cells": cells })),
        Kind::Cage => push(link, "killercage", json!({ "cells": cells, "value": item.number.to_string() })),
        Kind::Arrow => push(link, "arrow", json!({ "cells": [cells[0]], "lines": [cells] })),
        Kind::LittleKiller => {
            let (diagonal, side) = (item.diagonal(size), size.side());
            // The sum stands one step before the first cell, where rows and columns count from 0.
            let [(row, column), (next_row, next_column)] =
                [0, 1].map(|nth| (diagonal[nth] / side, diagonal[nth] % side));
            let outside = format!("R{}C{}", 2 * row + 1 - next_row, 2 * column + 1 - next_column);
            let direction =
                [if next_row > row { "D" } else { "U" }, if next_column > column { "R" } else { "L" }].concat();
            let value = item.number.to_string();
            let entry = json!({ "cell": outside, "cells": names(&diagonal), "direction": direction, "value": value });
            push(link, "littlekillersum", entry);
        }
        Kind::Whisper if item.number != WHISPER => return Err("a whisper with another difference than 5"),
        Kind::Thermo | Kind::Palindrome | Kind::Renban | Kind::Whisper | Kind::RegionSumLine => {
            for &(key, _, drawing) in LINES.iter().filter(|line| line.1 == item.kind) {
                push(link, key, json!({ "lines": [cells] }));
                if let Some([colour, name]) = drawing {
                    push(
                        link,
                        "line",
                        json!({ "lines": [cells], "outlineC": colour, "width": 0.3, "fromConstraint": name }),
                    );
                }
            }
        }
        Kind::WhiteDot | Kind::BlackDot | Kind::X | Kind::V | Kind::GreaterThan => {
            for [first, second] in item.neighbours(size) {
                let cells = names(&[first, second]);
                match item.kind {
                    Kind::WhiteDot => push(link, "difference", json!({ "cells": cells })),
                    Kind::BlackDot => push(link, "ratio", json!({ "cells": cells })),
                    Kind::GreaterThan => push(link, "thermometer", json!({ "lines": [names(&[second, first])] })),
                    kind => push(link, "xv", json!({ "cells": cells, "value": kind.name() })),
                }
            }
        }
        Kind::StrictXv => push(link, "negative", "xv".into()),
        Kind::AntiConsecutive if board.has(Kind::WhiteDot) || board.has(Kind::BlackDot) => {
            return Err("the non-consecutive rule beside dots");
        }
        Kind::AntiConsecutive => link["nonconsecutive"] = true.into(),
        Kind::StrictKropki => {
            link["nonconsecutive"] = true.into();
            push(link, "negative", "ratio".into());
        }
        Kind::AntiKnight | Kind::AntiKing | Kind::Diagonal | Kind::DisjointSets => {
            for (key, ..) in SWITCHES.iter().filter(|switch| (switch.1, switch.2) == (item.kind, item.number)) {
                link[key] = true.into();
            }
        }
        // A unit that a link has no key for is a cage with no sum.
        Kind::Windoku => {
            for window in 0..size.side() {
                let cells: Vec<_> = (0..size.cells()).filter(|&cell| board.window_of(cell) == Some(window)).collect();
                if !cells.is_empty() {
                    push(link, "killercage", json!({ "cells": names(&cells) }));
                }
            }
        }
        Kind::Jigsaw if board.has_overlay() => {
            for region in cells.chunks(size.side()) {
                push(link, "killercage", json!({ "cells": region }));
            }
        }
        Kind::Jigsaw | Kind::NoBoxes => {}
    }
    Ok(())
}

fn add_candidates(link: &mut Value, item: &Constraint, size: Size) -> Result<(), &'static str> {
    let (cell, side) = (item.cells[0], size.side());
    if let Some(is_odd) = item.parity(size) {
        push(link, if is_odd { "odd" } else { "even" }, json!({ "cell": cell_name(size, cell) }));
        return Ok(());
    }
    let digits: Vec<_> = item.digits(size).collect();
    let marks = &mut link["grid"][cell / side][cell % side]["givenPencilMarks"];
    if digits.is_empty() || !marks.is_null() {
        return Err("a cell with no candidates, or with two lists of them");
    }
    *marks = digits.into();
    Ok(())
}

fn push(link: &mut Value, key: &str, entry: Value) {
    match &mut link[key] {
        Value::Array(entries) => entries.push(entry),
        missing => *missing = json!([entry]),
    }
}
