//! Reading names as people type them.

use std::fmt::{self, Display};

/// A text names no engine, symmetry, technique or grade. It displays with the nearest names that do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    kind: &'static str,
    text: String,
    /// None, if it is rightly spelt, and names something that ninefold lacks.
    pub(crate) nearest: Vec<&'static str>,
}

impl Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.nearest.is_empty() {
            return write!(f, "ninefold does not look for the {} {:?}", self.kind, self.text);
        }
        write!(f, "no {} is called {:?}; did you mean {}?", self.kind, self.text, list_with("or", &self.nearest))
    }
}

impl std::error::Error for UnknownName {}

/// Finds `text` among `known`, whatever its case, hyphens and spaces, and in the singular or plural.
pub(crate) fn look_up<T>(
    kind: &'static str,
    text: &str,
    known: impl Iterator<Item = (&'static str, T)>,
    suggestions: usize,
) -> Result<T, UnknownName> {
    let wanted = essence(text);
    let mut others = Vec::new();
    for (name, value) in known {
        let letters = essence(name);
        if letters == wanted {
            return Ok(value);
        }
        let likeness = strsim::jaro_winkler(&letters, &wanted) + f64::from(letters.contains(&wanted));
        others.push((likeness, name));
    }
    others.sort_by(|a, b| b.0.total_cmp(&a.0));
    let nearest = others.into_iter().take(suggestions).map(|(_, name)| name).collect();
    Err(UnknownName { kind, text: text.to_owned(), nearest })
}

fn essence(name: &str) -> String {
    let letters: String = name.chars().filter(|letter| letter.is_alphanumeric()).collect();
    let letters = letters.to_lowercase();
    letters.strip_suffix('s').unwrap_or(&letters).to_owned()
}

pub(crate) fn list_with<T: Display>(conjunction: &str, items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
