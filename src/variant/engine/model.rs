//! The rules that a search is under.

use super::network::Network;
use crate::variant::board::Board;
use crate::variant::constraint::Part;
use crate::variant::layout::Layout;
use std::cell::OnceCell;

/// Units and constraints. What they imply takes longer to derive than most boards take to solve, so that is done only
/// when a search first asks for it.
pub struct Model<'a> {
    /// Its values do not matter.
    pub board: &'a Board,
    pub layout: &'a Layout,
    parts: Vec<Part>,
    stated: Option<Network>,
    implied: OnceCell<(Option<Box<Layout>>, Option<Network>)>,
}

impl<'a> Model<'a> {
    /// The rules of `board`, whose units are `layout`.
    pub fn of(board: &'a Board, layout: &'a Layout) -> Self {
        let mut parts = Vec::new();
        board.for_each_part(|_, part| parts.push(part));
        let stated = (!parts.is_empty()).then(|| Network::new(layout, &parts, false));
        Self { board, layout, parts, stated, implied: OnceCell::new() }
    }

    pub fn has_constraints(&self) -> bool {
        self.stated.is_some()
    }

    pub(super) fn has_implications(&self) -> bool {
        self.has_constraints() || self.layout.is_jigsaw || self.layout.has_windows
    }

    pub(super) fn stated(&self) -> (&Layout, Option<&Network>) {
        (self.layout, self.stated.as_ref())
    }

    pub(super) fn implied(&self) -> (&Layout, Option<&Network>) {
        let (layout, network) = self.implied.get_or_init(|| {
            let layout = self.layout.with_implied_windows().map(Box::new);
            let has_filters = self.has_constraints() || self.layout.is_jigsaw;
            let network =
                has_filters.then(|| Network::new(layout.as_deref().unwrap_or(self.layout), &self.parts, true));
            (layout, network)
        });
        (layout.as_deref().unwrap_or(self.layout), network.as_ref())
    }

    /// With the implied filters from the start, which a search that is quick would never come to.
    #[cfg(test)]
    pub(super) fn eager(self) -> Self {
        Self { stated: self.stated.map(|_| Network::new(self.layout, &self.parts, true)), ..self }
    }
}
