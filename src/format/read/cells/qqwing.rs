//! The remarks that QQWing prints between its puzzles.

/// How they begin, with `#` for any number.
const REMARKS: [&str; 15] = [
    "The solution to the puzzle is unique.",
    "There are # solutions to the puzzle.",
    "There are no solutions to the puzzle.",
    "Puzzle has no solution.",
    "Puzzle is not possible.",
    "No solve instructions",
    "Time: # milliseconds",
    "# puzzle generated in # seconds.",
    "# puzzles generated in # seconds.",
    "# puzzle solved in # seconds.",
    "# puzzles solved in # seconds.",
    "Number of ",
    "Difficulty: ",
    "Round: # - ",
    "# Round: # - ",
];

/// Whether a tidied line, which holds no puzzle, is one of QQWing's remarks.
pub fn is_remark(line: &str) -> bool {
    if !line.bytes().any(|sign| sign.is_ascii_lowercase()) {
        return false;
    }
    let is_number = |word: &str| !word.is_empty() && word.len() < 20 && word.parse::<f64>().is_ok();
    let words: Vec<&str> = line.trim().split(' ').map(|word| if is_number(word) { "#" } else { word }).collect();
    let shape = words.join(" ");
    REMARKS.iter().any(|remark| shape.starts_with(remark))
}
