//! The families of techniques that look for a fixed pattern. Each finds its step, and can say why it holds.

pub(super) mod almost_locked;
pub(super) mod bug;
pub(super) mod colouring;
pub(super) mod empty_rectangle;
pub(super) mod exclusion;
pub(super) mod finned;
pub(super) mod fish;
pub(super) mod hidden_rectangle;
pub(super) mod intersections;
pub(super) mod loops;
pub(super) mod pincers;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod turbots;
pub(super) mod wings;
pub(super) mod xy_chains;

mod choose;
