//! A line for each key and each word of the JSON that a crate's types are written as.

use std::collections::BTreeSet;

use syn::{Attribute, Fields, Item};

use super::source::{Crate, options, text};

pub fn dump(sdk: &Crate) -> String {
    let is_json =
        |attributes: &[Attribute]| options(attributes, "derive").iter().any(|name| name.ends_with("erialize"));
    let mut lines = BTreeSet::new();
    for (_, item) in &sdk.items {
        match item {
            Item::Struct(it) if is_json(&it.attrs) => {
                let (name, manner) = (it.ident.to_string(), options(&it.attrs, "serde"));
                lines.extend(keys(&name, &it.fields, manner.iter().any(|option| option == "default")));
                lines.extend(manner.iter().map(|option| format!("{name} has {option}")));
            }
            Item::Enum(it) if is_json(&it.attrs) => {
                let (name, manner) = (&it.ident, options(&it.attrs, "serde"));
                lines.insert(format!("{name} is one of several, with [{}]", manner.join(", ")));
                for variant in &it.variants {
                    let path = format!("{name}::{}", variant.ident);
                    lines.extend(options(&variant.attrs, "serde").iter().map(|option| format!("{path} has {option}")));
                    lines.extend(keys(&path, &variant.fields, false));
                }
            }
            _ => {}
        }
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// One line lists the keys that cannot be left out, so that asking for another shows as a change.
fn keys(owner: &str, fields: &Fields, has_defaults: bool) -> Vec<String> {
    let (mut lines, mut required) = (Vec::new(), Vec::new());
    for (member, field) in fields.members().zip(fields) {
        let (mut manner, kind) = (options(&field.attrs, "serde"), text(&field.ty));
        if manner.iter().any(|option| option == "skip") {
            continue;
        }
        if !has_defaults && !kind.starts_with("Option<") && manner.iter().all(|option| !option.starts_with("default")) {
            required.push(text(&member));
        }
        manner.retain(|option| !option.starts_with("skip_serializing_if") && option != "default");
        let manner: String = manner.iter().map(|option| format!(", with {option}")).collect();
        lines.push(format!("{owner}.{}: {kind}{manner}", text(&member)));
    }
    lines.push(if required.is_empty() { owner.into() } else { format!("{owner} requires {}", required.join(", ")) });
    lines
}
