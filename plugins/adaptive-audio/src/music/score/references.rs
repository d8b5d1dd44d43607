//! Whether a score's nodes make a tree.

use std::collections::BTreeMap;

use beatwright_toml::Fault;

use super::{Named, Node, Score};

const MOST_NODES: usize = 1000;
const DEEPEST: usize = 32;
/// A longer list of names helps nobody.
const MOST_OFFERED: usize = 12;

/// Refuses a name that is none of those known, and says which are.
pub fn among<'a>(
    name: &str,
    line: usize,
    what: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<(), Fault> {
    if known.clone().any(|known| known == name) {
        return Ok(());
    }
    let advice = match known.clone().find(|known| known.eq_ignore_ascii_case(name)) {
        Some(alike) => format!("; did you mean \"{alike}\"?"),
        None if (1..=MOST_OFFERED).contains(&known.clone().count()) => {
            format!("; choose from {}", Vec::from_iter(known).join(", "))
        }
        None => String::new(),
    };
    Err(Fault { line, cause: format!("there is no {what} \"{name}\"{advice}") })
}

/// The name of the root: `start`, or else the one node that is under no other.
pub(super) fn root_of(score: &Score, start: Option<Named>) -> Result<String, Fault> {
    if let Some(extra) = score.nodes.get(MOST_NODES) {
        let cause = format!("a file can have {MOST_NODES} pieces, playlists and switches at most");
        return Err(Fault { line: extra.line, cause });
    }
    let mut by_name = BTreeMap::new();
    for node in &score.nodes {
        if let Some(Node { line, .. }) = by_name.insert(node.name.as_str(), node) {
            return Err(Fault { line: node.line, cause: format!("\"{}\" is also the name at line {line}", node.name) });
        }
    }
    let children: Vec<_> = score.nodes.iter().flat_map(Node::children).collect();
    for (name, line) in children.iter().copied().chain(start.iter().map(|start| (start.name.as_str(), start.line))) {
        if !by_name.contains_key(name) {
            among(name, line, "piece, playlist or switch", by_name.keys().copied())?;
        }
    }
    let mut heights = BTreeMap::new();
    for node in &score.nodes {
        height(node, &by_name, &mut Vec::new(), &mut heights)?;
    }
    let mut tops = score.nodes.iter().filter(|node| children.iter().all(|(child, _)| *child != node.name));
    match (start, tops.next(), tops.next()) {
        (Some(start), ..) => Ok(start.name),
        (None, Some(first), Some(second)) => {
            let (line, first, second) = (second.line, &first.name, &second.name);
            let cause =
                format!("the music could start with {first} or with {second}; put start = \"{first}\" at the top");
            Err(Fault { line, cause })
        }
        (None, only, _) => Ok(only.map(|node| node.name.clone()).unwrap_or_default()),
    }
}

fn height<'a>(
    node: &'a Node,
    by_name: &BTreeMap<&str, &'a Node>,
    above: &mut Vec<&'a str>,
    heights: &mut BTreeMap<&'a str, usize>,
) -> Result<usize, Fault> {
    if let Some(&height) = heights.get(node.name.as_str()) {
        return Ok(height);
    }
    above.push(&node.name);
    let mut tallest = 0;
    for (child, line) in node.children() {
        if let Some(first) = above.iter().position(|name| *name == child) {
            return Err(Fault {
                line,
                cause: format!("{child} is inside itself: {} > {child}", above[first..].join(" > ")),
            });
        }
        if above.len() < DEEPEST {
            tallest = tallest.max(height(by_name[child], by_name, above, heights)?);
        }
        if above.len() + tallest.max(1) > DEEPEST {
            return Err(Fault { line, cause: format!("nodes can be inside each other {DEEPEST} deep at most") });
        }
    }
    above.pop();
    heights.insert(&node.name, tallest + 1);
    Ok(tallest + 1)
}
