//! What a report is about.

use crate::text::words::counted;

/// The names of the inputs.
#[derive(Debug, Default)]
pub(super) struct Sources(pub(super) Vec<String>);

impl Sources {
    #[inline]
    pub(super) fn add(&mut self, name: &str) {
        if self.0.last().is_none_or(|last| last != name) {
            self.0.push(name.to_owned());
        }
    }

    /// `2,000 puzzles from a.txt, b.txt`.
    pub(super) fn subject(&self, puzzles: u64) -> String {
        let names = match &self.0[..] {
            [] => return "No puzzles".into(),
            few @ ([_] | [_, _] | [_, _, _]) => few.join(", "),
            [first, rest @ ..] => format!("{first} and {} more inputs", rest.len()),
        };
        format!("{} from {names}", counted(puzzles, "puzzle"))
    }
}
