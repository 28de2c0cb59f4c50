//! The rules that a row states for itself, in the columns `size`, `variant` and `symbols`.

use crate::format::constraints;
use crate::format::read::cells::{board::Cells, field};
use crate::format::read::node::{Form, Node};
use crate::format::read::options::ReadOptions;
use crate::generate::variant::Genre;
use crate::record::RecordError;
use crate::variant::{Notation, Rules, Size, Symbols, Variant};

pub const COLUMNS: &str = "size variant symbols";

fn variant_in(word: &str) -> Option<Variant> {
    Variant::ALL.into_iter().find(|variant| variant.name().eq_ignore_ascii_case(word.trim()))
}

/// Whether a row has a `variant` with no words but ours.
pub fn has_variant(row: Node) -> bool {
    row.get("variant").is_some_and(|field| field.text().is_empty() || variant_in(&field.text()).is_some())
}

/// The constraints in their field. Unless that `is_ours`, it may hold other words, and only our own count.
pub fn constraints_in(field: Node, is_ours: bool) -> Option<String> {
    let items = field.members().map(|(_, item)| item.text());
    let text: String = if field.form() == Form::List { items.collect() } else { field.text().into() };
    (is_ours || constraints::is_meant(&text)).then_some(text)
}

/// Fails if a row's `variant` names a kind of constraint, and its board has none.
pub fn check_theme(row: Node, cells: &Cells) -> Result<(), RecordError> {
    let word = row.get("variant").filter(|_| !cells.has_constraints()).map(Node::text).unwrap_or_default();
    let is_named = |it: &Genre| matches!(it, Genre::Themed(_)) && it.name().eq_ignore_ascii_case(word.trim());
    let Some(theme) = Genre::ALL.into_iter().find(is_named) else { return Ok(()) };
    let cause = format!("the row says that it is {}, but has no constraints", theme.name());
    Err(RecordError::new(cause).hint("state them in a field called 'constraints'"))
}

/// The notation of a row. Columns that do not hold our words say nothing.
pub fn notation_of(row: Node, options: &ReadOptions) -> Result<Notation, RecordError> {
    let [size, word] = ["size", "variant"].map(|name| row.get(name).map(Node::text).unwrap_or_default());
    let (given, variant) = (options.notation.rules, variant_in(&word));
    let is_ours = !size.is_empty() && (variant.is_some() || word.is_empty());
    let size = if is_ours { size.trim().trim_end_matches(".0").parse().unwrap_or(given.size) } else { given.size };
    // By itself, a `size` may be that of a box, or of anything else.
    if variant.is_none() && (size == given.size || has_whole_board(row, options.notation, 4)) {
        return Ok(options.notation);
    }
    let rules = Rules::new(size, variant.unwrap_or(given.variant)).map_err(RecordError::new)?;
    if (size != given.size && (options.fixes_size || given.size != Size::NINE))
        || (rules.variant != given.variant && (options.fixes_variant || given.variant != Variant::Classic))
    {
        return Err(RecordError::new(format_args!("the row says that it is {rules}, but is read as {given}")));
    }
    let symbols = variant.and(row.get("symbols")).and_then(|field| Symbols::parse(field.text().trim(), size).ok());
    let usual = if size == given.size { options.notation.symbols } else { Symbols::standard(size) };
    Ok(Notation { rules, symbols: symbols.unwrap_or(usual) })
}

fn has_whole_board(node: Node, notation: Notation, depth: usize) -> bool {
    match field::find(node, notation) {
        // Constraints alone fit any size.
        Some(found) => found.puzzle.is_ok() && !constraints::is_one(&node.text()),
        None => depth > 0 && node.members().any(|(_, member)| has_whole_board(member, notation, depth - 1)),
    }
}
