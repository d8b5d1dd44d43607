//! A chart's difficulties, which are the options of its column and whichever others the file names.

use beatwright_plugin::Value;
use unicode_normalization::UnicodeNormalization;

use crate::{Column, ColumnKind, names};

/// The difficulties that an imported chart has room for, whether or not it has notes for them.
pub const USUAL_DIFFICULTIES: [&str; 3] = ["Easy", "Normal", "Hard"];
const MAX_DIFFICULTIES: usize = 100;

/// The value of a cell, for which its column gains the options that it lacks.
pub(super) fn admit(column: &mut Column, cell: &str) -> Result<Value, String> {
    let mut chosen = Vec::new();
    for name in cell.split([',', ';', '\n', '、', '，']).map(str::trim).filter(|name| !name.is_empty()) {
        let find = |name: &str| names::position(column.options.iter().map(String::as_str), name);
        // Full-width letters and a closing full stop come from the keyboard, and make no new difficulty.
        let known = find(name).or_else(|| find(name.nfkc().collect::<String>().trim_end_matches('.')));
        if known.is_none() && column.options.len() >= MAX_DIFFICULTIES {
            return Err(format!("a chart can have at most {MAX_DIFFICULTIES} difficulties"));
        }
        column.options.extend(known.is_none().then(|| name.to_owned()));
        let index = known.unwrap_or(column.options.len() - 1);
        chosen.extend((!chosen.contains(&index)).then_some(index));
    }
    if chosen.len() > 1 {
        column.kind = ColumnKind::Choices;
    }
    let names: Vec<_> = chosen.into_iter().map(|index| column.options[index].as_str()).collect();
    Ok(if names.is_empty() { Value::Empty } else { names.join(", ").into() })
}
