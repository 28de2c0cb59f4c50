//! The ways from an on node back to itself. They are sought from many starts among the same few nodes, so the links out
//! of each are listed once.

use super::bits::{Bits, MAX_STRIPS};
use super::graph::Id;
use super::node::{Group, Links};
use super::reach::Reach;
use crate::board::ones;
use crate::logic::position::Position;
use crate::logic::sets::Candidate;
use std::ops::Range;

/// A weak link from an on node, and the strong link after it.
#[derive(Clone, Copy)]
pub struct Turn {
    pub off: Candidate,
    pub group: Group,
    pub on: Candidate,
    /// The number of `on`.
    pub id: u16,
}

/// An on node of the search from one start.
#[derive(Clone, Copy)]
pub struct Hop {
    /// The place of the on node before it.
    pub from: usize,
    pub turn: Turn,
    /// The strong links from the start.
    pub links: usize,
}

#[derive(Default)]
pub struct Circuits {
    /// The on nodes of the last search, from its start.
    pub hops: Vec<Hop>,
    /// The hops of that search which came back to its start, over two strong links or more.
    pub returns: Vec<Hop>,
    turns: Vec<Turn>,
    /// For each candidate, where in `turns` its own are, if they have been listed.
    listed: Vec<Option<Range<u32>>>,
}

impl Circuits {
    /// To be called when `reach` has started afresh.
    pub fn forget(&mut self) {
        self.turns.clear();
        self.listed.clear();
    }

    /// The scale's own search: breadth first, visiting an on node once but an off node from every on node.
    /// Leaving out the nodes that cannot get back within `most` strong links changes nothing for the others.
    pub fn search(&mut self, position: &Position, reach: &Reach, links: Links, start: Id, most: usize) {
        let leads_back = |on, left: usize| left > 0 && reach.turns_on((left - 1).min(reach.depth()), on, start);
        let first = reach.graph.candidate(start);
        self.listed.resize(reach.graph.len(), None);
        self.returns.clear();
        self.hops.clear();
        self.hops.push(Hop {
            from: 0,
            turn: Turn { off: first, group: Group::Cell, on: first, id: start as u16 },
            links: 0,
        });
        let (mut visited, mut from) = ([Bits::EMPTY; MAX_STRIPS], 0);
        while let Some(&Hop { turn: Turn { id: on, .. }, links: so_far, .. }) = self.hops.get(from) {
            let turns = self.turns_from(position, reach, links, on.into());
            for &turn in &self.turns[turns] {
                let (hop, id) = (Hop { from, turn, links: so_far + 1 }, Id::from(turn.id));
                if id == start {
                    self.returns.push(hop);
                } else if !visited[id / Bits::LEN].contains(id) && leads_back(id, most - hop.links) {
                    visited[id / Bits::LEN].insert(id);
                    self.hops.push(hop);
                }
            }
            from += 1;
        }
    }

    /// Where in `turns` those from `on` are, in the scale's order. Only those to another node that leads back count.
    fn turns_from(&mut self, position: &Position, reach: &Reach, links: Links, on: Id) -> Range<usize> {
        let listed = self.listed[on].get_or_insert_with(|| {
            let (graph, first) = (&reach.graph, self.turns.len() as u32);
            // A true candidate turns on no false one. So on the way back to a false one, only true ones go off.
            let truths = position.solution.as_ref().filter(|solution| !solution.contains(graph.candidate(on)));
            let rivals = links.rivals(&position.masks, graph.candidate(on));
            for off in rivals.filter(|&off| truths.is_none_or(|truths| truths.contains(off))) {
                let Some(partners) = graph.id(off).map(|id| graph.entries[id].partners) else { continue };
                let is_other = |nth: usize| (Id::from(partners[nth]) < graph.len()) & (Id::from(partners[nth]) != on);
                for nth in ones((0..4).fold(0, |others, nth| others | u8::from(is_other(nth)) << nth)) {
                    let id = partners[nth];
                    if reach.turns_on(reach.depth(), id.into(), on) {
                        self.turns.push(Turn {
                            off,
                            group: Group::nth_of(off, nth),
                            on: graph.candidate(id.into()),
                            id,
                        });
                    }
                }
            }
            first..self.turns.len() as u32
        });
        listed.start as usize..listed.end as usize
    }
}
