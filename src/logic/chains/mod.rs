//! The chain families: assume something, follow it, and see what comes of it.
//!
//! A *node* says that a candidate is true (on) or false (off). An on node turns its *rivals* off, the other
//! candidates of its cell and its digit in the peers: a weak link. An off node turns on the last candidate of its
//! cell, or the last place of its digit in a unit: a strong link.
//!
//! Unlike the other families, these weigh all their steps and take the least complex. `reach` (for static
//! chains) and `closure` (for dynamic ones) follow every assumption at once, to learn which can yield a step;
//! `propagate` follows one, and leaves a `trail`.

mod best;
mod bits;
mod branches;
mod circuits;
mod closure;
mod cycles;
mod evidence;
mod graph;
mod lemmas;
mod memory;
mod method;
mod nested;
mod node;
mod proof;
mod propagate;
mod reach;
mod search;
mod sieve;
mod simple;
mod trail;

pub(super) use memory::Chains;
pub(super) use method::Family;
pub(super) use proof::Proof;
