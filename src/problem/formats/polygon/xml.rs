//! Reading the elements of `problem.xml`.

use anyhow::{Context, Result, anyhow};
use roxmltree::Node;
use std::str::FromStr;

/// The elements at a path such as `assets/solutions/solution`.
pub fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    let mut found = vec![node];
    for name in path.split('/') {
        found = found
            .iter()
            .flat_map(Node::children)
            .filter(|child| child.has_tag_name(name))
            .collect();
    }
    found
}

pub fn first<'a>(node: Node<'a, 'a>, path: &str) -> Option<Node<'a, 'a>> {
    all(node, path).into_iter().next()
}

pub fn required<'a>(node: Node<'a, 'a>, path: &str) -> Result<Node<'a, 'a>> {
    first(node, path).with_context(|| format!("{} has no <{path}>", place_of(node)))
}

pub fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Result<&'a str> {
    node.attribute(name).with_context(|| format!("{} has no `{name}`", place_of(node)))
}

/// The text of a child, as a number or a string.
pub fn value<T: FromStr>(node: Node, child: &str) -> Result<T> {
    let child = required(node, child)?;
    parse(child, child.text().unwrap_or_default())
}

pub fn points(node: Node) -> Result<Option<f64>> {
    let Some(text) = node.attribute("points") else { return Ok(None) };
    let points = parse(node, text).ok().filter(|points: &f64| (0.0..=1e9).contains(points));
    points.map(Some).with_context(|| format!("{} has `{text}` points", place_of(node)))
}

fn parse<T: FromStr>(node: Node, text: &str) -> Result<T> {
    text.trim().parse().map_err(|_| anyhow!("`{text}` in {} is not a number", place_of(node)))
}

pub fn place_of(node: Node) -> String {
    let line = node.document().text_pos_at(node.range().start).row;
    format!("<{}> on line {line}", node.tag_name().name())
}
