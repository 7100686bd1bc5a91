//! This module parses the lines of a format that declare a list of edges, such as `tree n` and
//! `graph n m simple connected  w: 1..9`.

use super::builder::FormatBuilder;
use super::fields::first_number;
use super::tokens::{Parsed, Tokens, unknown_word};
use crate::input::expr::{Bounds, Expr, Operator};
use crate::input::format::{Field, Graph, Layout, ListRule, Part};
use crate::input::graph::GraphKind;
use crate::input::spelling::Spelling;

/// The keywords that may follow `tree n`.
const TREE_WORDS: [&str; 3] = ["ordered", "rooted", "from"];
/// The keywords that may follow `graph n m`.
const GRAPH_WORDS: [&str; 9] = [
    "simple",
    "loopless",
    "connected",
    "directed",
    "acyclic",
    "reachable",
    "ordered",
    "bipartite",
    "from",
];

impl FormatBuilder {
    /// Parses the rest of a `tree` or `graph` line, and adds its list of edges to the format.
    /// `word` is the keyword that started the line.
    pub fn graph(&mut self, word: &str, tokens: &mut Tokens) -> Parsed<()> {
        let is_tree = word == "tree";
        let vertices = self.names.expression(tokens)?;
        if !is_tree
            && (tokens.peek(0).is_none()
                || tokens.keyword().is_some_and(|word| GRAPH_WORDS.contains(&&*word)))
        {
            return Err(tokens.expected("the number of edges", "graph n m simple"));
        }
        let edges =
            if is_tree { vertices.clone().plus(-1) } else { self.names.expression(tokens)? };
        let (kind, first) = kind(is_tree, tokens)?;
        self.limit_edges(&edges, &vertices, kind);

        let outer_names = self.names.clone();
        let list = self.open_list(
            &format!("the {word}"),
            Bounds::exactly(edges),
            Layout::Lines { until: Vec::new() },
        );
        let range = Bounds { low: Expr::Number(first), high: vertices.clone().plus(first - 1) };
        let end = Field::new("an edge's end", Spelling::Integer, range);
        let ends = [end.clone(), end].map(|end| self.add(Part::Value(end)));
        self.add_rule(list, ListRule::Graph(Graph { ends, vertices, first, kind }));

        self.fields(tokens, false)?;
        self.open.pop();
        self.names = outer_names;
        Ok(())
    }

    /// Narrows the bounds of the field that counts a graph's edges to what the graph's kind allows,
    /// if that field is declared after the number of vertices. Problem statements leave it unsaid
    /// that a connected graph needs n - 1 edges, and that a simple graph cannot have more edges
    /// than pairs of vertices.
    fn limit_edges(&mut self, edges: &Expr, vertices: &Expr, kind: GraphKind) {
        let &Expr::Name(count) = edges else { return };
        if vertices.names().iter().any(|name| *name >= count) {
            return;
        }
        let one_way = !kind.directed || kind.acyclic || kind.ordered;
        let pairs = vertices.clone().with(Operator::Multiply, vertices.clone().plus(-1));
        let pairs = pairs.with(Operator::Divide, Expr::Number(1 + i64::from(one_way)));
        self.change_field(count, |Field { range, .. }| {
            if kind.connected {
                range.low = range.low.clone().with(Operator::Max, vertices.clone().plus(-1));
            }
            if kind.single_edges {
                range.high = range.high.clone().with(Operator::Min, pairs);
            }
        });
    }
}

/// Parses the keywords that describe a graph, such as `simple connected from 0`. Returns the kind
/// of graph and the number of its first vertex.
fn kind(is_tree: bool, tokens: &mut Tokens) -> Parsed<(GraphKind, i64)> {
    let mut kind = GraphKind { connected: is_tree, ..GraphKind::default() };
    let mut first = 1;
    let known = if is_tree { &TREE_WORDS[..] } else { &GRAPH_WORDS };
    while let Some(word) = tokens.keyword() {
        if let Some(number) = first_number(tokens)? {
            first = number;
            continue;
        }
        tokens.take();
        match &*word {
            "weighted" => {
                return Err(
                    "a weight is a field at the end of the line, as in `tree n  w: 1..1e9`".into(),
                );
            }
            _ if !known.contains(&&*word) => return Err(unknown_word(&word, known)),
            "simple" => (kind.loopless, kind.single_edges) = (true, true),
            "loopless" => kind.loopless = true,
            "connected" => kind.connected = true,
            "directed" => kind.directed = true,
            "acyclic" => (kind.acyclic, kind.directed) = (true, true),
            "reachable" => (kind.reachable, kind.directed, kind.connected) = (true, true, true),
            "ordered" => kind.ordered = true,
            "rooted" => kind.rooted = true,
            _ => kind.bipartite = true,
        }
    }
    Ok((kind, first))
}
