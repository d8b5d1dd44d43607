//! Whether a table has the columns of events.

use super::plain;
use crate::{BEAT, EASE, EVENT, LENGTH, TARGET, VALUE};

/// The columns that may be left out, each with how the names start that people give it by mistake.
const OPTIONAL: [(&str, &[&str]); 4] = [
    (TARGET, &["targ", "id", "object"]),
    (VALUE, &["val", "amount"]),
    (LENGTH, &["len", "dur", "hold"]),
    (EASE, &["eas", "curve", "tween"]),
];

/// What a table with these columns lacks, to follow its name in a sentence.
pub fn fault_in_columns(names: &[String]) -> Option<String> {
    let lacks = |wanted: &str| names.iter().all(|name| plain(name) != plain(wanted));
    let misnamed = OPTIONAL.iter().filter(|(wanted, _)| lacks(wanted)).find_map(|(wanted, starts)| {
        let name = names.iter().find(|name| starts.iter().any(|start| plain(name).starts_with(start)))?;
        Some(format!("has a column {name} and no {wanted}; rename it, or add a {wanted} column"))
    });
    [BEAT, EVENT].into_iter().find(|wanted| lacks(wanted)).map(|column| format!("has no {column} column")).or(misnamed)
}
