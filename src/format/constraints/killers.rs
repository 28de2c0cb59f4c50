//! The two short texts of 9×9 killers.

use super::statement::{Statement, number, shown};
use crate::variant::{Constraint, Kind, Size};

const CELLS: usize = 81;
/// Each sign, and the rows and columns to the neighbour that it points to.
const POINTERS: [(u8, isize, isize); 8] = [
    (b'<', 0, -1),
    (b'>', 0, 1),
    (b'^', -1, 0),
    (b'v', 1, 0),
    (b'`', -1, -1),
    (b'\'', -1, 1),
    (b',', 1, -1),
    (b'.', 1, 1),
];
/// The sign of each sum, from 0.
const SUMS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

pub fn is_sumocue(word: &str) -> bool {
    word.starts_with("3x3:") && word.split(':').nth(2) == Some("k")
}

/// `3x3::k:`, and for each cell its cage's sum × 256 + its cage's id, and a colon.
pub fn read_sumocue(word: &str) -> Result<Statement, String> {
    let parts: Vec<_> = word.strip_suffix(':').unwrap_or(word).split(':').collect();
    let (mut puzzle, numbers) = (Statement::new(Size::NINE), &parts[3..]);
    if numbers.len() != CELLS || !word.ends_with(':') {
        let whole = numbers.len().saturating_sub(usize::from(!word.ends_with(':')));
        return Err(format!("a SumoCue killer has {CELLS} numbers with a colon after each, but this has {whole}"));
    }
    let mut cages: Vec<(i32, Constraint)> = Vec::new();
    for (cell, word) in numbers.iter().enumerate() {
        let number = number(word).ok_or_else(|| format!("in the SumoCue killer, {} is no number", shown(word)))?;
        let (sum, id) = (number / 256, number % 256);
        match cages.iter_mut().find(|(known, _)| *known == id) {
            _ if sum == 0 => {}
            Some((_, cage)) if cage.number == sum => cage.cells.push(cell),
            Some((_, cage)) => {
                let (cage, cell) = (cage.describe(Size::NINE), Size::NINE.cell_name(cell));
                return Err(format!("{cell} is in {cage}, but gives it the sum {sum}"));
            }
            None => cages.push((id, Constraint::new(Kind::Cage, sum, [cell]))),
        }
    }
    puzzle.constraints.extend(cages.into_iter().map(|(_, cage)| cage));
    match parts[1] {
        "" => {}
        "d" => puzzle.constraints.extend([1, -1].map(|sign| Constraint::new(Kind::Diagonal, sign, []))),
        other => return Err(format!("the SumoCue rule {} is not supported", shown(other))),
    }
    Ok(puzzle)
}

/// Whether a word is sums and pointers, and about as long as a board. Dots, commas or any one sign could be empty cells.
pub fn is_pointed(word: &str) -> bool {
    let count = |signs: &[u8]| word.bytes().filter(|sign| signs.contains(sign)).count();
    let own = b"<>^v`'";
    (CELLS / 2..2 * CELLS).contains(&word.len())
        && word.bytes().filter(|sign| matches!(sign, b'<' | b'>' | b'^' | b'v' | b'`' | b'\'')).count() >= 9
        && own.iter().filter(|&&sign| count(&[sign]) > 0).count() > 1
        && count(SUMS) >= 5
        && count(own) + count(b",.") + count(SUMS) + 2 >= word.len()
}

/// For each cell its cage's sum, or a pointer to a neighbour in its cage.
pub fn read_pointed(word: &str) -> Result<Statement, String> {
    let (mut puzzle, signs, size) = (Statement::new(Size::NINE), word.as_bytes(), Size::NINE);
    if signs.len() != CELLS {
        return Err(format!(
            "a killer of sums and pointers has {CELLS} characters, but this has {}",
            word.chars().count()
        ));
    }
    let mut cages: Vec<(usize, Constraint)> = Vec::new();
    for cell in 0..CELLS {
        let (mut head, mut steps) = (cell, 0);
        while let Some(&(_, down, right)) = POINTERS.iter().find(|pointer| pointer.0 == signs[head]) {
            let name = size.cell_name(head);
            head = size
                .step(head, down, right)
                .ok_or_else(|| format!("the killer's pointer at {name} leaves the board"))?;
            steps += 1;
            if steps > CELLS {
                return Err(format!("the killer's pointers from {} run in a loop", size.cell_name(cell)));
            }
        }
        let Some(sum) = SUMS.iter().position(|&sign| sign == signs[head]) else {
            return Err(format!("the killer has neither a sum nor a pointer at {}", size.cell_name(head)));
        };
        match cages.iter_mut().find(|(known, _)| *known == head) {
            Some((_, cage)) => cage.cells.push(cell),
            None => cages.push((head, Constraint::new(Kind::Cage, sum as i32, [cell]))),
        }
    }
    puzzle.constraints.extend(cages.into_iter().map(|(_, cage)| cage));
    Ok(puzzle)
}
