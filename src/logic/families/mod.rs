//! The families of techniques that look for a fixed pattern. Each finds its step, and can say why it holds.

pub(super) mod bug;
pub(super) mod exclusion;
pub(super) mod fish;
pub(super) mod intersections;
pub(super) mod loops;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod wings;

mod choose;
