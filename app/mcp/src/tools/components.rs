//! What kinds of component there are, from their declarations.

use beatwright_plugin::{ComponentInfo, FieldInfo};
use beatwright_runtime::{ENTITY_INFO, default_of};
use serde_json::{Value as Json, json};

use super::{Kind, Tool, optional};
use crate::arguments::{Arguments, json_of, value_of};
use crate::names::choose;
use crate::turn::{Outcome, Turn, reply};

pub const TOOLS: &[Tool] = &[Tool {
    name: "components",
    doc: "Lists the kinds of component that entities are made of, plugins' too. With names, it gives those in full: \
          settings with their types, defaults and ranges, outputs, and actions.",
    only_reads: true,
    parameters: &[optional("names", Kind::Texts, "Such as [\"Text\", \"Note Lanes\"].")],
    run: describe,
}];

/// In a line, such as `integer, 1 to 8, default 4: How many lanes.`
fn field(field: &FieldInfo, is_setting: bool) -> (String, Json) {
    let kind = serde_json::to_value(field.kind).map(|kind| value_of(&kind).to_string()).unwrap_or_default();
    let range = match (field.min, field.max) {
        (Some(min), Some(max)) => format!("{min} to {max}"),
        (Some(min), None) => format!("from {min}"),
        (None, Some(max)) => format!("up to {max}"),
        (None, None) => field.options.join(" | "),
    };
    let default = Some(default_of(field)).filter(|value| is_setting && !value.to_string().is_empty());
    let default = default.map(|value| format!("default {}", json_of(&value))).unwrap_or_default();
    let kind = if field.list { format!("list of {kind}") } else { kind };
    let facts: Vec<_> =
        [kind, field.unit.clone(), range, default].into_iter().filter(|fact| !fact.is_empty()).collect();
    (field.name.clone(), format!("{}: {}", facts.join(", "), field.doc).into())
}

fn in_full(key: &str, info: &ComponentInfo) -> Json {
    json!({
        "doc": info.doc,
        "key_in_files": key,
        "settings": info.settings.iter().map(|info| field(info, true)).collect::<Json>(),
        "outputs": info.outputs.iter().map(|info| field(info, false)).collect::<Json>(),
        "actions": info.actions.iter().map(|action| (&action.name, action.doc.as_str())).collect::<Json>(),
    })
}

fn describe(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let kinds = turn.session().registry().kinds().iter().map(|kind| (kind.key.as_str(), &kind.info));
    let mut kinds: Vec<_> = kinds.chain([("", &*ENTITY_INFO)]).collect();
    kinds.sort_by_key(|(_, info)| &info.name);
    let wanted = value_of(&arguments.list("names").into()).to_string();
    if wanted.trim().is_empty() {
        let brief =
            kinds.iter().map(|(_, info)| (&info.name, info.doc.split_inclusive(". ").next().unwrap_or("").trim_end()));
        return reply(json!({ "components": brief.collect::<Json>() }));
    }
    let mut described = serde_json::Map::new();
    for name in wanted.split(',').map(str::trim) {
        let by_key = kinds.iter().find(|(key, _)| *key == name).map(|(_, info)| &info.name);
        let name = by_key.map_or_else(|| choose("component", name, kinds.iter().map(|(_, info)| &info.name)), Ok)?;
        let found = kinds.iter().filter(|(_, info)| info.name == *name);
        described.extend(found.map(|(key, info)| (name.clone(), in_full(key, info))));
    }
    reply(json!({ "components": described }))
}
