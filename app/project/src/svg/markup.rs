//! What the XML parser would spend too much on, found without parsing.

use std::collections::HashSet;

const MOST_EXPANDED_BYTES: usize = 16 << 20;
/// The parser's own limit on the references that one reference leads to.
const MOST_INNER_REFERENCES: usize = 256;

/// Each element that declares one gets a copy of all those above it.
const MOST_NAMESPACES: usize = 100;
/// Each attribute is compared with the others of its element.
const MOST_ATTRIBUTE_PAIRS: u64 = 1_000_000_000;

pub(super) fn check(text: &str) -> Result<(), String> {
    let prefixes: HashSet<_> = text.split("xmlns:").skip(1).filter_map(|rest| rest.split('=').next()).collect();
    if prefixes.len() > MOST_NAMESPACES {
        return Err(format!("it has over {MOST_NAMESPACES} XML namespaces"));
    }
    if text.split('<').map(|tag| (tag.matches('=').count() as u64).pow(2)).sum::<u64>() > MOST_ATTRIBUTE_PAIRS {
        return Err("its elements have thousands of attributes each".into());
    }
    check_entities(text)
}

/// The parser expands entities without measuring them.
fn check_entities(text: &str) -> Result<(), String> {
    let values = text.split("<!ENTITY").skip(1).filter_map(|declaration| {
        let (start, quote) = declaration.match_indices(['"', '\'']).next()?;
        declaration[start + 1..].split(quote).next()
    });
    let inner = if values.clone().any(|value| value.contains('&')) { MOST_INNER_REFERENCES } else { 1 };
    let longest = values.map(str::len).max().unwrap_or(0).saturating_mul(inner);
    match longest.saturating_mul(text.matches('&').count()) {
        ..=MOST_EXPANDED_BYTES => Ok(()),
        _ => Err(format!("its XML entities may stand for over {} MiB of text", MOST_EXPANDED_BYTES >> 20)),
    }
}
