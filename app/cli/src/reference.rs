//! The reference page of every component, made from the declarations.

use beatwright_plugin::{ComponentInfo, FieldInfo, Value};
use beatwright_runtime::{ENTITY_INFO, Registry, default_of};

/// A Markdown table, or nothing if it has no rows.
fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let line = |cells: [String; N]| {
        format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|").replace('<', "&lt;")).join(" | "))
    };
    match rows.map(line).collect::<String>() {
        rows if rows.is_empty() => rows,
        rows => format!("\n{}{}{rows}", line(header.map(Into::into)), line([(); N].map(|()| "---".into()))),
    }
}

fn setting(field: &FieldInfo) -> [String; 4] {
    let default = match default_of(field) {
        Value::Text(text) if text.is_empty() => text,
        value => format!("{value} {}", field.unit).trim_end().into(),
    };
    let values = match (field.min, field.max) {
        (Some(min), Some(max)) => format!("{min} to {max}"),
        (Some(min), None) => format!("from {min}"),
        (None, Some(max)) => format!("up to {max}"),
        (None, None) => field.options.join(", "),
    };
    [field.name.clone(), default, values, field.doc.clone()]
}

fn component(info: &ComponentInfo, place: &str) -> String {
    let output = |field: &FieldInfo| {
        let name = if field.by_name { format!("{}:*name*", field.name) } else { field.name.clone() };
        [name, field.unit.clone(), field.doc.clone()]
    };
    [
        format!("\n## {}\n\n{} {place}\n", info.name, info.doc),
        table(["Setting", "Default", "Values", "Meaning"], info.settings.iter().map(setting)),
        table(["Output", "Unit", "Meaning"], info.outputs.iter().map(output)),
        table(["Action", "Does"], info.actions.iter().map(|action| [action.name.clone(), action.doc.clone()])),
    ]
    .concat()
}

pub fn reference(registry: &Registry) -> String {
    let mut kinds: Vec<_> = registry.kinds().iter().collect();
    kinds.sort_by_key(|kind| &kind.info.name);
    let action = |(name, controls): &(String, Vec<_>)| {
        [name.clone(), controls.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")]
    };
    let introduction = "# Components\n\n`beatwright plugin reference` prints this page from the plugins' own declarations. \
        In a scene file, a setting's key is its\nname in lower case with underscores.\n";
    [introduction.to_owned(), component(&ENTITY_INFO, "Every entity has these settings.")]
        .into_iter()
        .chain(kinds.into_iter().map(|kind| component(&kind.info, &format!("In scene files: `{}`.", kind.key))))
        .chain([
            "\n## Input actions\n".into(),
            table(["Action", "Pressed by"], registry.default_bindings().iter().map(action)),
        ])
        .collect()
}
