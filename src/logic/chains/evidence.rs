//! Telling a proof link by link.

use super::memory::Chains;
use super::node::{Group, Node};
use super::proof::{Argument, Cases, Proof};
use super::propagate::End;
use super::trail::Cause;
use crate::logic::evidence::{Evidence, Link};
use crate::logic::position::Position;
use crate::logic::sets::Candidate;
use crate::logic::words::either;

impl Chains {
    /// The evidence for the proof that was last found, in `position`.
    pub fn evidence(&mut self, position: &Position, proof: &Proof) -> Evidence {
        let ends = self.trails.ends(position, proof);
        let mut evidence = Evidence::default();
        match proof.argument {
            Argument::Refutation { conclusion } => {
                let chain = self.tell(position, &ends);
                let outcome = match chain.last() {
                    Some(Link { cell, digit, .. }) if !proof.method.is_simple() => {
                        format!("{cell} both is and is not {digit}")
                    }
                    _ => format!("a chain shows that it {}", if conclusion.is_on { "is" } else { "is not" }),
                };
                evidence.reason = format!("if {}, {outcome}{}", conclusion.opposite(), so_placed(conclusion));
                evidence.chains = vec![chain];
            }
            Argument::Cases { cases, conclusion } => {
                let nodes = cases.assumptions(position).map(|node| node.candidate);
                let choice = match cases {
                    Cases::Double(Candidate { cell, digit }) => format!("whether or not {cell} is {digit}"),
                    Cases::Group(first, Group::Cell) => {
                        format!("whether {} is {}", first.cell, either(nodes.map(|case| case.digit)))
                    }
                    Cases::Group(first, Group::Unit(unit)) => {
                        evidence.units.push(unit);
                        format!("whether {unit} has its {} in {}", first.digit, either(nodes.map(|case| case.cell)))
                    }
                };
                evidence.reason = format!("{choice}, {conclusion}");
                evidence.chains = ends.iter().map(|&end| self.tell(position, &[end])).collect();
            }
            Argument::Cycle { ref nodes, .. } => {
                let Some(&(start, _)) = nodes.last() else { return evidence };
                evidence.reason = format!(
                    "if {start}, a chain leads back to that; if not, each of its links is reversed. \
                     A candidate that sees its digit both ways is lost"
                );
                evidence.chains = vec![tell_cycle(start, nodes)];
            }
        }
        evidence.candidates =
            evidence.chains.iter().flatten().map(|link| Candidate::new(link.cell, link.digit)).collect();
        evidence
    }

    /// The facts that lead to `ends`, which share a trail, in the order in which they were found.
    fn tell(&self, position: &Position, ends: &[End]) -> Vec<Link> {
        let Some(trail) = ends.first().map(|end| &self.trails[end.trail]) else { return Vec::new() };
        let mut places = Vec::new();
        ends.iter().for_each(|end| trail.each_ancestor(end.place, |place| places.push(place)));
        places.sort_unstable();
        places.dedup();
        let tell_fact = |&place: &usize| {
            let (fact, mut premises) = (trail.facts[place], Vec::new());
            trail.each_parent(position, place, |parent| premises.extend(places.binary_search(&parent)));
            premises.sort_unstable();
            let words = match fact.cause {
                Cause::Assumed => supposed(fact.node),
                Cause::Rival(rival) => excluded(fact.node, rival),
                Cause::Last(group) => forced(fact.node, group),
                Cause::Lemma(lemma) => format!("{}, by {}", fact.node, trail.lemmas[usize::from(lemma)].technique),
            };
            link(fact.node, premises, words)
        };
        places.iter().map(tell_fact).collect()
    }
}

fn tell_cycle(start: Node, nodes: &[(Node, Group)]) -> Vec<Link> {
    let (mut links, mut previous) = (vec![link(start, Vec::new(), supposed(start))], start);
    for (index, &(node, group)) in nodes.iter().enumerate() {
        let words = if node.is_on { forced(node, group) } else { excluded(node, previous.candidate) };
        links.push(link(node, vec![index], words));
        previous = node;
    }
    links
}

fn link(Node { candidate, is_on }: Node, premises: Vec<usize>, words: String) -> Link {
    Link { cell: candidate.cell, digit: candidate.digit, holds: is_on, premises, words }
}

fn so_placed(conclusion: Node) -> String {
    if conclusion.is_on { format!(", so {conclusion}") } else { String::new() }
}

fn supposed(node: Node) -> String {
    format!("Suppose {node}")
}

fn excluded(node: Node, rival: Candidate) -> String {
    match Group::between(node.candidate, rival) {
        Group::Cell => format!("{node}, as it is {}", rival.digit),
        Group::Unit(unit) => format!("{node}, as {unit} has it in {}", rival.cell),
    }
}

fn forced(node: Node, group: Group) -> String {
    match group {
        Group::Cell => format!("{node}, its last candidate"),
        Group::Unit(unit) => format!("{node}, the last place for it in {unit}"),
    }
}
