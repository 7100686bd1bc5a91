//! What may be promised of a list of edges.

use std::collections::{HashMap, HashSet};

pub type Edge = [i64; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GraphKind {
    pub loopless: bool,
    /// No edge is there twice.
    pub single_edges: bool,
    /// When directions are ignored.
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    /// The smaller end comes first.
    pub ordered: bool,
    /// Each edge leads away from the first vertex.
    pub rooted: bool,
    pub bipartite: bool,
}

impl GraphKind {
    pub fn connected() -> Self {
        Self { connected: true, ..Self::default() }
    }

    /// How some edges break the promise. The vertices are those from 0 up to `count`.
    pub fn fault(self, edges: &[Edge], count: i64) -> Option<&'static str> {
        let checks: [(bool, &dyn Fn() -> bool, &str); 7] = [
            (self.loopless, &|| edges.iter().all(|[u, v]| u != v), "has a loop"),
            (self.single_edges, &|| self.are_single(edges), "has an edge twice"),
            (self.ordered, &|| edges.iter().all(|[u, v]| u < v), "has an edge from a larger end"),
            (self.connected, &|| is_connected(edges, count), "is not connected"),
            (self.acyclic, &|| is_acyclic(edges), "has a cycle"),
            (self.rooted, &|| is_rooted(edges), "has an edge towards the root"),
            (self.bipartite, &|| is_bipartite(edges), "has a cycle of odd length"),
        ];
        checks.iter().find(|(is_promised, holds, _)| *is_promised && !holds()).map(|check| check.2)
    }

    /// Equal for two edges that count as the same.
    pub fn key(self, [u, v]: Edge) -> Edge {
        if self.directed { [u, v] } else { [u.min(v), u.max(v)] }
    }

    fn are_single(self, edges: &[Edge]) -> bool {
        let mut keys: Vec<_> = edges.iter().map(|edge| self.key(*edge)).collect();
        keys.sort_unstable();
        keys.windows(2).all(|pair| pair[0] != pair[1])
    }
}

fn is_connected(edges: &[Edge], count: i64) -> bool {
    if count < 0 || count > edges.len() as i64 + 1 {
        return false;
    }
    let mut leaders: Vec<_> = (0..count as usize).collect();
    let mut pieces = count;
    for edge in edges {
        let [u, v] = edge.map(|end| leader(&mut leaders, end as usize));
        pieces -= i64::from(u != v);
        leaders[u] = v;
    }
    pieces <= 1
}

fn leader(leaders: &mut [usize], mut vertex: usize) -> usize {
    while leaders[vertex] != vertex {
        leaders[vertex] = leaders[leaders[vertex]];
        vertex = leaders[vertex];
    }
    vertex
}

/// For each vertex that an edge leaves, where those edges lead.
pub fn successors(edges: impl Iterator<Item = Edge>) -> HashMap<i64, Vec<i64>> {
    let mut successors = HashMap::<_, Vec<_>>::new();
    for [u, v] in edges {
        successors.entry(u).or_default().push(v);
    }
    successors
}

pub fn neighbours(edges: &[Edge]) -> HashMap<i64, Vec<i64>> {
    successors(edges.iter().flat_map(|&[u, v]| [[u, v], [v, u]]))
}

fn is_acyclic(edges: &[Edge]) -> bool {
    let mut successors = successors(edges.iter().copied());
    let mut arrivals = HashMap::<_, usize>::new();
    for [_, v] in edges {
        *arrivals.entry(*v).or_default() += 1;
    }
    let mut free: Vec<_> =
        successors.keys().copied().filter(|u| !arrivals.contains_key(u)).collect();
    while let Some(vertex) = free.pop() {
        for next in successors.remove(&vertex).unwrap_or_default() {
            let left = arrivals.entry(next).or_default();
            *left -= 1;
            free.extend((*left == 0).then_some(next));
        }
    }
    successors.is_empty()
}

fn is_rooted(edges: &[Edge]) -> bool {
    let mut reached = HashSet::from([0]);
    edges.iter().all(|[_, v]| reached.insert(*v))
}

fn is_bipartite(edges: &[Edge]) -> bool {
    let neighbours = neighbours(edges);
    let mut sides = HashMap::new();
    for [start, _] in edges {
        let mut pending = Vec::from_iter((!sides.contains_key(start)).then_some((*start, true)));
        while let Some((vertex, side)) = pending.pop() {
            match sides.insert(vertex, side) {
                Some(before) if before != side => return false,
                Some(_) => {}
                None => pending.extend(neighbours[&vertex].iter().map(|next| (*next, !side))),
            }
        }
    }
    true
}
