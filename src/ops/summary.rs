//! Counting what a dataset holds. The rating is [`Rate`](super::rate::Rate)'s, and this takes its answers in order.

use super::rate::Rated;
use crate::board::Symmetry::{self, *};
use crate::record::Record;
use crate::report::{Census, Trait};

/// A puzzle counts under the first that it has. A quarter turn implies a half turn, and so do both reflections together.
const SYMMETRIES: [Symmetry; 6] = [Rotate90, Rotate180, Mirror, Flip, Diagonal, Symmetry::None];

pub fn add(census: &mut Census, record: Record, Rated { status, clues, difficulty }: Rated) {
    census.add_source(record.source());
    census.count(Trait::Status, status as usize, || status.name().into());
    let (Some(board), Some(clues)) = (record.board(), clues) else { return };
    census.count(Trait::Clues, clues, || clues.to_string());
    let place = SYMMETRIES.iter().take_while(|&&symmetry| !board.has(symmetry)).count();
    census.count(Trait::Symmetry, place, || SYMMETRIES[place].to_string());

    let Some(known) = difficulty else { return };
    let (place, name) = known.grade.as_group();
    census.count(Trait::Difficulty, place, || name);
    if let Some(rated) = known.ratings {
        let place = 2 * usize::from(rated.er.tenths()) + usize::from(rated.capped);
        census.count(Trait::Er, place, || format!("{}{}", rated.er, if rated.capped { "+" } else { "" }));
    }
    if let Some(playtime) = known.playtime {
        let (minutes, level) = (playtime.minutes.tenths() / 10, playtime.level);
        census.count(Trait::Minutes, minutes.into(), || minutes.to_string());
        census.count(Trait::Level, level.get().into(), || level.to_string());
    }
    match known.technique {
        Some(technique) => census.count(Trait::Technique, 1 + technique as usize, || technique.to_string()),
        Option::None if known.is_solved() => census.count(Trait::Technique, 0, || "none".into()),
        Option::None => census.count(Trait::Technique, usize::MAX, || "harder".into()),
    }
}
