//! Demands on a puzzle. They mean the same whether puzzles are being made, filtered or checked.

mod demands;
mod distance;
mod examiner;
mod layout;
mod minimal;
mod path;
mod player;
mod shortfall;
#[cfg(test)]
mod tests;
#[cfg(feature = "bulk")]
mod variant;

pub use demands::Criteria;
pub(crate) use {distance::Distance, examiner::Examiner, shortfall::Shortfall};
