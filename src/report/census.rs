//! What a dataset holds: how many of its puzzles have each value of a few traits.

use super::markup::{bar, each, page, section};
use super::sources::Sources;
use super::text_page::TextPage;
use crate::record::{Kind, Value};
use crate::text::escape::{markup, terminal};
use crate::text::words::grouped;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trait {
    Status,
    Clues,
    Difficulty,
    Er,
    Technique,
    Symmetry,
    Minutes,
    Level,
}

/// In the order of [`Trait`]: the name in tables, the heading, and what a reader must know.
const TRAITS: [(&str, &str, &str); 8] = [
    ("status", "Status", "Every record."),
    ("clues", "Clues", "Every board that could be read."),
    ("difficulty", "Difficulty", "The puzzles with exactly one solution. A + marks a grade that may be higher."),
    ("er", "Rating", "The rating of the hardest step, on the Sudoku Explainer scale. A + marks one that is higher."),
    ("technique", "Hardest technique", "The technique of the hardest step."),
    ("symmetry", "Symmetry", "The strongest symmetry of the clues' positions."),
    ("minutes", "Minutes", "How long a typical player takes over a classic puzzle, rounded down."),
    ("level", "Level", "From 1 to 10, by those minutes and by the techniques that a player needs."),
];

#[derive(Default)]
pub(crate) struct Census {
    sources: Sources,
    counts: [Counts; TRAITS.len()],
}

/// The values of one trait that have been seen.
#[derive(Default)]
struct Counts {
    /// Their places among all its values, rising.
    places: Vec<usize>,
    /// The name and the count of each.
    values: Vec<(String, u64)>,
}

impl Census {
    pub(crate) const COLUMNS: &[(&str, Kind)] =
        &[("measure", Kind::Text), ("value", Kind::Text), ("puzzles", Kind::Integer)];

    pub(crate) fn add_source(&mut self, name: &str) {
        self.sources.add(name);
    }

    /// Counts a puzzle with the value that has this `place` among those of its trait.
    #[inline]
    pub(crate) fn count(&mut self, of: Trait, place: usize, name: impl FnOnce() -> String) {
        let Counts { places, values } = &mut self.counts[of as usize];
        match places.binary_search(&place) {
            Ok(nth) => values[nth].1 += 1,
            Err(nth) => {
                places.insert(nth, place);
                values.insert(nth, (name(), 1));
            }
        }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = [Value<'_>; 3]> {
        let all = TRAITS.iter().zip(&self.counts);
        all.flat_map(|(&(measure, ..), counts)| {
            counts.values.iter().map(move |(name, count)| [measure.into(), name.as_str().into(), (*count).into()])
        })
    }

    pub(crate) fn to_text(&self, colour: bool) -> String {
        let mut page = TextPage::new(colour);
        page.heading(&terminal(&self.subject()));
        for (heading, _, values) in self.seen() {
            page.heading(heading);
            page.bars(values);
        }
        page.text
    }

    pub(crate) fn to_html(&self) -> String {
        let plots = each(self.seen(), |(heading, lead, values)| {
            let (all, most) = values.iter().fold((0, 0), |(all, most), &(_, count)| (all + count, count.max(most)));
            let bars = each(values, |(name, count)| {
                let share = format!("{:.1}%", 100.0 * *count as f64 / all as f64);
                bar("single", &markup(name), *count as f64 / most as f64, &grouped(*count), &share)
            });
            section(heading, lead, &format!(r#"<ul class="rates counts">{bars}</ul>"#))
        });
        page("Dataset summary", &self.subject(), "", &plots, "Each bar is a number of puzzles.")
    }

    /// The heading, the lead and the values of each trait that has any.
    fn seen(&self) -> impl Iterator<Item = (&str, &str, &[(String, u64)])> {
        let all =
            TRAITS.iter().zip(&self.counts).map(|(&(_, heading, lead), counts)| (heading, lead, &counts.values[..]));
        all.filter(|(.., values)| !values.is_empty())
    }

    fn subject(&self) -> String {
        self.sources.subject(self.counts[Trait::Status as usize].values.iter().map(|(_, count)| count).sum())
    }
}
