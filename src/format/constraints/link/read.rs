//! From a link to its puzzle. A key that may stand for a rule is understood or refused.

use super::keys::{LINES, SWITCHES, WHISPER};
use super::payload;
use crate::format::constraints::statement::{Statement, number, shown};
use crate::variant::{Constraint, Kind, Size};
use serde_json::Value;

const HOSTS: [&str; 4] = ["f-puzzles.com", "sudokupad.app", "app.crackingthecryptic.com", "beta.sudokupad.app"];
const FIELDS: [&str; 3] = ["title", "author", "ruleset"];
const SETTINGS: [&str; 3] = ["highlightConflicts", "disabledlogic", "truecandidatesoptions"];

/// What names the puzzle in a link.
fn name(text: &str) -> Option<&str> {
    let address =
        ["https://", "http://", "www."].iter().fold(text, |text, start| text.strip_prefix(start).unwrap_or(text));
    let path = HOSTS.iter().find_map(|host| address.strip_prefix(host)?.strip_prefix('/'))?;
    let name = ["sudoku/", "?puzzleid="].iter().fold(path, |path, start| path.strip_prefix(start).unwrap_or(path));
    (!name.is_empty()).then_some(name)
}

fn payload(name: &str) -> Option<&str> {
    name.strip_prefix("?load=").or(name.strip_prefix("fpuzzles"))
}

pub fn is_link(text: &str) -> bool {
    name(text).is_some()
}

pub fn has_payload(link: &str) -> bool {
    name(link).and_then(payload).is_some()
}

pub fn read(link: &str) -> Result<Statement, String> {
    let name = name(link).unwrap_or_default();
    let Some(payload) = payload(name) else {
        return Err(match name.starts_with("scl") || name.starts_with("ctc") {
            true => "a SudokuPad link in the scl format holds only a drawing, and no rules",
            false => "a short link does not hold its puzzle; export the full f-puzzles link",
        }
        .into());
    };
    let json = payload::unpack(payload)?;
    let json: Value = serde_json::from_str(&json).map_err(|_| "the link is damaged: it holds no JSON")?;
    read_json(&json).map_err(|cause| format!("in the link, {cause}"))
}

fn read_json(json: &Value) -> Result<Statement, String> {
    let size = word(&json["size"]);
    let size: Size = size.parse().map_err(|sizes| format!("the size is {}, but {sizes}", shown(&size)))?;
    let mut puzzle = Statement::new(size);
    read_grid(&json["grid"], &mut puzzle)?;
    let mut unknown = Vec::new();
    for (key, value) in json.as_object().into_iter().flatten().filter(|(_, value)| is_set(value)) {
        match key.as_str() {
            "size" | "grid" | "line" | "negative" | "nonconsecutive" => {}
            key if SETTINGS.contains(&key) || FIELDS.contains(&key) => {}
            "solution" => puzzle.solution = Some(solution(value, size)),
            key if SWITCHES.iter().any(|switch| switch.0 == key) => {}
            key => {
                for entry in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                    if !read_entry(key, entry, &mut puzzle).map_err(|cause| format!("{key}: {cause}"))? {
                        unknown.push(shown(key));
                        break;
                    }
                }
            }
        }
    }
    if !unknown.is_empty() {
        let verb = if unknown.len() == 1 { "is" } else { "are" };
        return Err(format!("{} {verb} not supported", crate::board::list_with("and", unknown.iter().take(8))));
    }
    for (_, kind, number) in SWITCHES.into_iter().filter(|switch| is_set(&json[switch.0])) {
        puzzle.constraints.push(Constraint::new(kind, number, []));
    }
    read_negatives(json, &mut puzzle)?;
    check_drawings(&json["line"], &puzzle)?;
    let of_kind = |kind| puzzle.constraints.iter().filter(move |item| item.kind == kind).cloned();
    puzzle.constraints = Kind::all().flat_map(of_kind).collect();
    puzzle.fields = FIELDS.into_iter().map(|name| (name, word(&json[name]))).collect();
    Ok(puzzle)
}

fn read_grid(grid: &Value, puzzle: &mut Statement) -> Result<(), String> {
    let (size, rows) = (puzzle.size, list(grid)?);
    if rows.len() != size.side() || rows.iter().any(|row| row.as_array().is_none_or(|row| row.len() != size.side())) {
        return Err(format!("the grid is not {size}"));
    }
    let mut letters = Vec::new();
    for cell in 0..size.cells() {
        let entry = &rows[cell / size.side()][cell % size.side()];
        if is_set(&entry["given"]) && is_set(&entry["value"]) {
            puzzle.restrict(cell, puzzle.digit(&word(&entry["value"]))?);
        }
        let mut digits = 0;
        for mark in list(&entry["givenPencilMarks"])? {
            digits |= puzzle.digit(&word(mark))?;
        }
        if digits != 0 {
            puzzle.restrict(cell, digits);
        }
        let region = match entry.get("region") {
            None => Some(size.box_of(cell)),
            Some(region) => number(&word(region)).map(|region| region as usize).filter(|&region| region < size.side()),
        };
        letters.push(b'A' + region.ok_or_else(|| format!("{} is in no region", size.cell_name(cell)))? as u8);
    }
    if letters.iter().enumerate().any(|(cell, letter)| usize::from(letter - b'A') != size.box_of(cell)) {
        puzzle.constraints.extend([Constraint::jigsaw(size, &letters)?, Constraint::bare(Kind::NoBoxes)]);
    }
    Ok(())
}

/// Reads one of the list under a key. Returns whether the key is known.
fn read_entry(key: &str, entry: &Value, puzzle: &mut Statement) -> Result<bool, String> {
    let (size, value) = (puzzle.size, word(&entry["value"]));
    let sum = || number(value.trim()).ok_or_else(|| format!("{} is no sum", shown(&value)));
    let own_cells = || cells(&entry["cells"], puzzle);
    let pair = |kind| match own_cells()?[..] {
        [first, second] => Ok(Constraint::new(kind, 0, [first, second])),
        _ => Err(String::from("one does not stand between two cells")),
    };
    let found = match (key, value.as_str()) {
        ("killercage", "") => vec![Constraint::new(Kind::Cage, 0, own_cells()?)],
        ("killercage", _) => vec![Constraint::new(Kind::Cage, sum()?, own_cells()?)],
        ("difference", "" | "1") => vec![pair(Kind::WhiteDot)?],
        ("ratio", "" | "2") => vec![pair(Kind::BlackDot)?],
        ("difference" | "ratio", _) => return Err("a dot with a number of its own is not supported".into()),
        ("xv", "X" | "x") => vec![pair(Kind::X)?],
        ("xv", "V" | "v") => vec![pair(Kind::V)?],
        ("xv", _) => return Err(format!("{} is neither X nor V", shown(&value))),
        ("odd" | "even", _) => {
            let digits = if key == "odd" { Constraint::ODD } else { !Constraint::ODD } & ((1 << size.side()) - 1);
            vec![Constraint::new(Kind::Candidates, digits, [puzzle.cell(&word(&entry["cell"]))?])]
        }
        ("littlekillersum", _) => match own_cells()?[..] {
            [corner] if sum()? > 0 => vec![Constraint::new(Kind::Cage, sum()?, [corner])],
            ref cells => vec![little_killer(size, sum()?, cells).ok_or("its cells are no whole diagonal")?],
        },
        ("arrow", _) => {
            let [circle] = own_cells()?[..] else { return Err("a circle of several cells is not supported".into()) };
            let lines = lines(entry, puzzle)?;
            if lines.iter().any(|line| line.first() != Some(&circle)) {
                return Err("a line does not start in its circle".into());
            }
            lines.into_iter().map(|line| Constraint::new(Kind::Arrow, 0, line)).collect()
        }
        _ => {
            let Some(&(_, kind, _)) = LINES.iter().find(|line| line.0 == key) else { return Ok(false) };
            let number = if kind == Kind::Whisper { WHISPER } else { 0 };
            if !value.is_empty() && value != number.to_string() {
                return Err("a line with a number of its own is not supported".into());
            }
            lines(entry, puzzle)?.into_iter().map(|line| Constraint::new(kind, number, line)).collect()
        }
    };
    puzzle.constraints.extend(found);
    Ok(true)
}

/// The little killer of these cells, if they are a whole diagonal, from either end.
fn little_killer(size: Size, sum: i32, cells: &[usize]) -> Option<Constraint> {
    let covers = |killer: &Constraint| {
        let diagonal = killer.diagonal(size);
        diagonal == cells || diagonal.iter().rev().eq(cells)
    };
    [cells.first()?, cells.last()?].map(|&end| Constraint::new(Kind::LittleKiller, sum, [end])).into_iter().find(covers)
}

/// The rules about cells that have no mark between them.
fn read_negatives(json: &Value, puzzle: &mut Statement) -> Result<(), String> {
    let mut has_ratio = false;
    for name in list(&json["negative"])?.iter().map(word) {
        match name.as_str() {
            "xv" => puzzle.constraints.push(Constraint::bare(Kind::StrictXv)),
            "ratio" => has_ratio = true,
            _ => return Err(format!("the negative rule {} is not supported", shown(&name))),
        }
    }
    let has_dots = is_set(&json["difference"]) || is_set(&json["ratio"]);
    match (is_set(&json["nonconsecutive"]), has_ratio) {
        (true, true) => puzzle.constraints.push(Constraint::bare(Kind::StrictKropki)),
        (true, false) if !has_dots => puzzle.constraints.push(Constraint::bare(Kind::AntiConsecutive)),
        (true, false) => return Err("'nonconsecutive' beside dots is supported only with a negative 'ratio'".into()),
        (false, true) => return Err("a negative 'ratio' is supported only with 'nonconsecutive'".into()),
        (false, false) => {}
    }
    Ok(())
}

/// Editors draw a line along some constraints. Any other stands for a rule that only the prose has.
fn check_drawings(drawings: &Value, puzzle: &Statement) -> Result<(), String> {
    let is_drawn = |item: &&Constraint| LINES.iter().any(|&(_, kind, drawing)| kind == item.kind && drawing.is_some());
    let known: std::collections::HashSet<_> =
        puzzle.constraints.iter().filter(is_drawn).map(|item| &item.cells).collect();
    for drawing in list(drawings)? {
        for line in lines(drawing, puzzle).map_err(|cause| format!("line: {cause}"))? {
            if !known.contains(&line) && !known.contains(&line.into_iter().rev().collect::<Vec<_>>()) {
                return Err("a 'line' that follows no renban, whisper or region sum line is not supported".into());
            }
        }
    }
    Ok(())
}

fn solution(value: &Value, size: Size) -> Vec<u8> {
    let digit = |word: String| word.parse().ok().filter(|&digit| usize::from(digit) <= size.side()).unwrap_or(0);
    match value {
        Value::Array(cells) => cells.iter().map(word).map(digit).collect(),
        _ => word(value).chars().map(String::from).map(digit).collect(),
    }
}

fn lines(entry: &Value, puzzle: &Statement) -> Result<Vec<Vec<usize>>, String> {
    match list(&entry["lines"])? {
        [] => Err("one has no lines".into()),
        lines => lines.iter().map(|line| cells(line, puzzle)).collect(),
    }
}

fn cells(names: &Value, puzzle: &Statement) -> Result<Vec<usize>, String> {
    list(names)?.iter().map(|name| puzzle.cell(&word(name))).collect()
}

/// A list that is left out is empty.
fn list(value: &Value) -> Result<&[Value], String> {
    match value {
        Value::Array(members) => Ok(members),
        _ if !is_set(value) => Ok(&[]),
        _ => Err(format!("{} is no list", shown(&word(value)))),
    }
}

/// Numbers come both bare and in quotes.
fn word(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    }
}

fn is_set(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::Array(members) => !members.is_empty(),
        _ => true,
    }
}
