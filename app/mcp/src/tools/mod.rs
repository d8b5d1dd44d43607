//! The tools. Each is a few commands of the one registry, or a reading of the session.

mod charts;
mod components;
mod files;
mod game;
mod manual;
mod panels;
mod presses;
mod project;
mod scenes;
mod screenshot;
mod settable;
mod standing;
mod tables;

use serde_json::json;

use crate::arguments::Arguments;
use crate::message::Object;
use crate::names::choose;
use crate::turn::{Outcome, Turn};

pub struct Tool {
    pub name: &'static str,
    pub doc: &'static str,
    pub only_reads: bool,
    parameters: &'static [Parameter],
    run: fn(&mut Turn<'_>, Arguments) -> Outcome,
}

struct Parameter {
    name: &'static str,
    kind: Kind,
    doc: &'static str,
    is_required: bool,
}

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Number,
    Count,
    Truth,
    Object,
    Texts,
    Objects,
    Any,
}

const fn optional(name: &'static str, kind: Kind, doc: &'static str) -> Parameter {
    Parameter { name, kind, doc, is_required: false }
}

const fn required(name: &'static str, kind: Kind, doc: &'static str) -> Parameter {
    Parameter { name, kind, doc, is_required: true }
}

const OFFSET: Parameter = optional("offset", Kind::Count, "How many to skip, to page through a long list.");
const LIMIT: Parameter = optional("limit", Kind::Count, "The most to give, up to 10000.");

impl AsRef<str> for Tool {
    fn as_ref(&self) -> &str {
        self.name
    }
}

impl AsRef<str> for Parameter {
    fn as_ref(&self) -> &str {
        self.name
    }
}

impl Tool {
    /// The JSON Schema of its arguments.
    pub fn schema(&self) -> Object {
        let property = |parameter: &Parameter| {
            let mut schema = match parameter.kind {
                Kind::Text => json!({ "type": "string" }),
                Kind::Number => json!({ "type": "number" }),
                Kind::Count => json!({ "type": "integer" }),
                Kind::Truth => json!({ "type": "boolean" }),
                Kind::Object => json!({ "type": "object" }),
                Kind::Texts => json!({ "type": "array", "items": { "type": "string" } }),
                Kind::Objects => json!({ "type": "array", "items": { "type": "object" } }),
                Kind::Any => json!({}),
            };
            schema["description"] = parameter.doc.into();
            (parameter.name.to_owned(), schema)
        };
        let required = self.parameters.iter().filter(|parameter| parameter.is_required).map(|parameter| parameter.name);
        Object::from_iter([
            ("type".into(), "object".into()),
            ("properties".into(), self.parameters.iter().map(property).collect()),
            ("required".into(), required.collect()),
        ])
    }
}

pub fn all() -> impl Iterator<Item = &'static Tool> {
    let groups = [
        project::TOOLS,
        panels::TOOLS,
        charts::TOOLS,
        components::TOOLS,
        scenes::TOOLS,
        tables::TOOLS,
        files::TOOLS,
        game::TOOLS,
        screenshot::TOOLS,
        manual::TOOLS,
    ];
    groups.into_iter().flatten()
}

pub fn run(turn: &mut Turn<'_>, tool: &str, given: Object) -> Outcome {
    let tool = choose("tool", tool, all())?;
    let mut arguments = Object::new();
    for (name, value) in given {
        arguments.insert(choose(&format!("argument of {}", tool.name), &name, tool.parameters)?.name.into(), value);
    }
    match tool.parameters.iter().find(|parameter| parameter.is_required && !arguments.contains_key(parameter.name)) {
        Some(missing) => Err(format!("{} needs the argument {}. {}", tool.name, missing.name, missing.doc)),
        None => (tool.run)(turn, Arguments(arguments)),
    }
}
