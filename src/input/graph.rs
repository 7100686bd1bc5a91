//! This module checks whether a list of edges has the properties that a format asks of a graph,
//! such as being connected or having no cycle.

use std::collections::{HashMap, HashSet};

/// The two vertices that an edge joins. A directed edge leads from the first to the second.
pub type Edge = [i64; 2];

/// The properties that a graph must have. A flag that is false requires nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GraphKind {
    /// No edge joins a vertex to itself.
    pub loopless: bool,
    /// No edge occurs twice.
    pub single_edges: bool,
    /// The graph is connected when the directions of its edges are ignored.
    pub connected: bool,
    /// Edges have a direction, so `u v` and `v u` are different edges.
    pub directed: bool,
    /// The graph has no directed cycle.
    pub acyclic: bool,
    /// Each edge is written with its smaller end first, and none is a loop.
    pub ordered: bool,
    /// Each edge of a tree leads away from the first vertex, from parent to child.
    pub rooted: bool,
    /// A directed path leads from the first vertex to every other.
    pub reachable: bool,
    pub bipartite: bool,
}

impl GraphKind {
    /// Returns a `GraphKind` whose only requirement is that the graph is connected.
    pub fn connected() -> Self {
        Self { connected: true, ..Self::default() }
    }

    /// Returns a phrase, such as "has a loop", for the first required property that `edges` lack,
    /// or `None` if they have them all. The vertices are `0..count`.
    pub fn fault(self, edges: &[Edge], count: i64) -> Option<&'static str> {
        let checks: [(bool, &dyn Fn() -> bool, &str); 8] = [
            (self.loopless, &|| edges.iter().all(|[u, v]| u != v), "has a loop"),
            (self.single_edges, &|| self.are_single(edges), "has an edge twice"),
            (self.ordered, &|| edges.iter().all(|[u, v]| u < v), "has an edge from a larger end"),
            (self.connected, &|| is_connected(edges, count), "is not connected"),
            (self.acyclic, &|| is_acyclic(edges), "has a cycle"),
            (self.rooted, &|| is_rooted(edges), "has an edge towards the root"),
            (self.reachable, &|| is_reachable(edges, count), "has a vertex that is not reachable"),
            (self.bipartite, &|| is_bipartite(edges), "has a cycle of odd length"),
        ];
        checks.iter().find(|(is_promised, holds, _)| *is_promised && !holds()).map(|check| check.2)
    }

    /// Returns the canonical form of an edge, for finding duplicates. Unless the graph is directed,
    /// the smaller end comes first.
    pub fn key(self, [u, v]: Edge) -> Edge {
        if self.directed { [u, v] } else { [u.min(v), u.max(v)] }
    }

    /// Whether no edge occurs twice in `edges`.
    fn are_single(self, edges: &[Edge]) -> bool {
        let mut keys: Vec<_> = edges.iter().map(|edge| self.key(*edge)).collect();
        keys.sort_unstable();
        keys.windows(2).all(|pair| pair[0] != pair[1])
    }
}

/// Whether `edges` connect all the vertices `0..count`, when directions are ignored.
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

/// Returns the representative of the set that holds `vertex`, in the union-find forest `leaders`.
fn leader(leaders: &mut [usize], mut vertex: usize) -> usize {
    while leaders[vertex] != vertex {
        leaders[vertex] = leaders[leaders[vertex]];
        vertex = leaders[vertex];
    }
    vertex
}

/// Builds directed adjacency lists: each vertex that an edge leaves is mapped to the vertices that
/// its edges lead to.
pub fn successors(edges: impl Iterator<Item = Edge>) -> HashMap<i64, Vec<i64>> {
    let mut successors = HashMap::<_, Vec<_>>::new();
    for [u, v] in edges {
        successors.entry(u).or_default().push(v);
    }
    successors
}

/// Builds undirected adjacency lists: each vertex that has an edge is mapped to its neighbours.
pub fn neighbours(edges: &[Edge]) -> HashMap<i64, Vec<i64>> {
    successors(edges.iter().flat_map(|&[u, v]| [[u, v], [v, u]]))
}

/// Whether a directed path leads from vertex 0 to each of the vertices `0..count`.
fn is_reachable(edges: &[Edge], count: i64) -> bool {
    let successors = successors(edges.iter().copied());
    let (mut reached, mut pending) = (HashSet::from([0]), vec![0]);
    while let Some(vertex) = pending.pop() {
        let next = successors.get(&vertex).into_iter().flatten();
        pending.extend(next.filter(|next| reached.insert(**next)));
    }
    reached.len() as i64 >= count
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

/// Whether no edge leads to vertex 0 and no two edges lead to the same vertex. In a tree, this
/// means that every edge leads away from vertex 0.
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
