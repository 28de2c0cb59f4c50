//! Makes a few puzzles, then solves, rates and explains them. It needs none of the crate's features:
//!
//!     cargo run --example bank --no-default-features

use ninefold::{Criteria, Generator, Grade, Puzzle, Rater, Symmetry, Verdict};
use std::io::{Write, stdout};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let criteria = Criteria::new().difficulty([Grade::Medium, Grade::Expert]).symmetry(Symmetry::Rotate180);
    let bank = Generator::new(&criteria, 42)?.generate(0..4);
    let puzzles: Vec<Puzzle> = bank.iter().map(|made| made.puzzle.into()).collect();

    let mut rater = Rater::new();
    for (puzzle, verdict) in puzzles.iter().zip(ninefold::solve_many(&puzzles)) {
        let Verdict::Unique(solution) = verdict else { return Err("a new puzzle has one solution".into()) };
        let rated = rater.rate(puzzle)?;
        writeln!(stdout(), "{puzzle} {rated} {}\n{solution}", rated.grade())?;
        if let Some(step) = rater.steps(puzzle)?.next() {
            writeln!(stdout(), "{step}\n")?;
        }
    }
    Ok(())
}
