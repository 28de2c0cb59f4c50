//! Our text, which is that of Interactive Sudoku Solver: `.Cage~17~R1C1~R1C2.AntiKnight.~R5C5_4`.

use super::statement::{Statement, cell_name, number, shown};
use crate::variant::{Arguments, Board, Constraint, Kind, Size};

const SHAPE: &str = "Shape";

/// Whether a text begins with an item, known or not. Dots before the digits or letters of a board do not.
pub fn begins(text: &str) -> bool {
    // Some begin with an empty item.
    let Some(rest) = text.strip_prefix("..").or(text.strip_prefix('.')) else { return false };
    let (name, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    match after.trim_start().strip_prefix('~') {
        Some(words) => !name.is_empty() || words.trim_start().starts_with(['R', 'r']),
        // The letters of a board are all of one case.
        None if name.starts_with(char::is_uppercase) => name.contains(char::is_lowercase) && !after.starts_with('('),
        None => name.len() > 1 && Kind::all().any(|kind| kind.name().eq_ignore_ascii_case(name)),
    }
}

/// The size that a text names, if it does.
fn shape(text: &str) -> Result<Option<Size>, String> {
    let mut found = None;
    for word in text.split('.').filter_map(|item| item.strip_prefix(SHAPE)?.strip_prefix('~')) {
        let size: Size = word.parse().map_err(|sizes| format!("the shape is {}, but {sizes}", shown(word)))?;
        if found.replace(size).is_some_and(|other| other != size) {
            return Err("the constraints have two shapes".into());
        }
    }
    Ok(found)
}

pub fn read(text: &str, usual: Size) -> Result<Statement, String> {
    let text: String = text.split_whitespace().collect();
    if !text.starts_with('.') {
        return Err(format!("{} is no constraint: each begins with a dot, as in .Cage~3~R1C1~R1C2", shown(&text)));
    }
    let mut puzzle = Statement::new(shape(&text)?.unwrap_or(usual));
    for item in text.split('.').filter(|item| !item.is_empty()) {
        let words: Vec<_> = item.split('~').collect();
        match (words[0], Kind::named(words[0])) {
            (SHAPE, _) if words.len() == 2 => {}
            (SHAPE, _) => return Err(".Shape takes one size, such as 6x6".into()),
            (name, None) => return Err(format!("the constraint {} is not supported", shown(name))),
            (name, Some(kind)) => {
                let place = || if name.is_empty() { "the givens".into() } else { format!(".{name}") };
                read_item(kind, &words[1..], &mut puzzle).map_err(|cause| format!("in {}, {cause}", place()))?;
            }
        }
    }
    Ok(puzzle)
}

fn read_item(kind: Kind, words: &[&str], puzzle: &mut Statement) -> Result<(), String> {
    let (number, cells) = match (kind.arguments(), words) {
        (Arguments::CellAndDigits, _) => return words.iter().try_for_each(|word| read_given(word, puzzle)),
        (Arguments::Layout, [layout]) => {
            puzzle.constraints.push(Constraint::jigsaw(puzzle.size, layout.as_bytes())?);
            return Ok(());
        }
        (Arguments::Layout, _) => return Err("one word must name each cell's region".into()),
        (Arguments::Sign, [sign @ ("1" | "-1")]) => (if *sign == "1" { 1 } else { -1 }, &[][..]),
        (Arguments::Sign, _) => return Err("1 or -1 must say which it is".into()),
        (Arguments::None, [word, ..]) => return Err(format!("{} is one word too many", shown(word))),
        (Arguments::NumberAndLine(usual), _) => {
            words.first().and_then(|first| number(first)).map_or((usual, words), |number| (number, &words[1..]))
        }
        (Arguments::SumAndCells | Arguments::SumAndCell, [sum, cells @ ..]) => {
            (number(sum).ok_or_else(|| format!("{} is no sum", shown(sum)))?, cells)
        }
        (Arguments::SumAndCells | Arguments::SumAndCell, []) => return Err("the sum is missing".into()),
        (Arguments::None | Arguments::Cells | Arguments::Neighbours, _) => (0, words),
    };
    let cells = cells.iter().map(|name| puzzle.cell(name)).collect::<Result<_, _>>()?;
    puzzle.constraints.push(Constraint { kind, number, cells });
    Ok(())
}

/// `R1C1_5`, or with several digits `R2C2_1_3_5`.
fn read_given(word: &str, puzzle: &mut Statement) -> Result<(), String> {
    let (name, digits) = word.split_once('_').ok_or_else(|| format!("{} has no digit", shown(word)))?;
    let digits = digits.split('_').try_fold(0, |digits, word| puzzle.digit(word).map(|digit| digits | digit))?;
    puzzle.restrict(puzzle.cell(name)?, digits);
    Ok(())
}

/// A board's constraints, without its size, givens or variant.
pub fn write(board: &Board) -> String {
    let (size, mut text) = (board.rules().size, String::new());
    for item in board.constraints() {
        let mut words = vec![item.kind.name().to_owned()];
        let cells = item.cells.iter().map(|&cell| cell_name(size, cell));
        match item.kind.arguments() {
            Arguments::None | Arguments::Cells | Arguments::Neighbours => words.extend(cells),
            Arguments::Layout => words.push(item.region_numbers(size).iter().map(u8::to_string).collect()),
            Arguments::CellAndDigits => {
                words.push(cells.chain(item.digits(size).map(|digit| format!("_{digit}"))).collect());
            }
            _ => words.extend(std::iter::once(item.number.to_string()).chain(cells)),
        }
        text.extend([".", &words.join("~")]);
    }
    text
}
