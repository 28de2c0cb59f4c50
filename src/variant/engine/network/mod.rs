//! Constraints, as filters that narrow the candidates of a few cells, and that run again when one of those changes.

mod build;
mod filter;
mod implied;
mod propagate;
mod set;
mod sum;
mod weights;

pub use filter::{Marks, Network};
pub use weights::Weights;
