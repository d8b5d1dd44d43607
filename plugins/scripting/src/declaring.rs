//! What a script's top level says that it has: settings, outputs, actions and state.

use std::cell::RefCell;

use beatwright_plugin::{ActionInfo, Declaration, EntityId, FieldInfo, FieldKind, Value};
use rhai::{Dynamic, Map, Module, NativeCallContext};
use scoped_tls_hkt::scoped_thread_local;

use crate::api::add;
use crate::fault::line_of;
use crate::memory::Memory;
use crate::sandbox::hand_over;
use crate::values::{Fallible, finite, from_value, key_of, kind_of, map_of, to_value, unknown};

const KINDS: [(&str, FieldKind); 10] = [
    ("color", FieldKind::Color),
    ("entity", FieldKind::Entity),
    ("sound", FieldKind::Sound),
    ("image", FieldKind::Image),
    ("font", FieldKind::Font),
    ("table", FieldKind::Table),
    ("scene", FieldKind::Scene),
    ("input action", FieldKind::InputAction),
    ("sent message", FieldKind::SentMessage),
    ("heard message", FieldKind::HeardMessage),
];
const OPTIONS: [&str; 7] = ["doc", "unit", "min", "max", "kind", "options", "group"];
/// The keys of the settings that every Script has.
const TAKEN: [&str; 2] = ["file", "seed"];

#[derive(Default)]
pub struct Declared {
    pub schema: Declaration,
    /// Where each output is declared.
    pub output_lines: Vec<usize>,
    /// Where each action is declared.
    pub action_lines: Vec<usize>,
    /// What the state and the outputs begin as.
    pub beginnings: Map,
}

scoped_thread_local!(static DECLARED: for<'a> &'a RefCell<Declared>);

/// Gathers what `top_level` declares.
pub fn gather<T>(top_level: impl FnOnce() -> T) -> (Declared, T) {
    let declared = RefCell::default();
    let result = DECLARED.set(&declared, top_level);
    (declared.into_inner(), result)
}

fn declare(name: &str, work: impl FnOnce(&mut Declared, String) -> Fallible) -> Fallible {
    if !DECLARED.is_set() {
        return Err("settings, outputs, actions and state are declared at the top level, outside any function".into());
    }
    let key = key_of(name);
    if key.is_empty() {
        return Err(format!("\"{name}\" has no letter or digit to be known by").into());
    }
    DECLARED.with(|declared| work(&mut declared.borrow_mut(), key))
}

impl Declared {
    /// Settings, outputs and state share one map.
    fn claim(&self, key: &str) -> Fallible {
        let is_taken = self.beginnings.contains_key(key) || self.schema.settings.iter().any(|field| field.key == key);
        if is_taken { Err(format!("this.{key} is declared twice").into()) } else { Ok(()) }
    }
}

fn kind_of_value(value: &Value) -> FieldKind {
    match value {
        Value::Bool(_) => FieldKind::Bool,
        Value::Exact(_) => FieldKind::Integer,
        Value::Number(_) => FieldKind::Number,
        Value::Color(_) => FieldKind::Color,
        Value::Vec2(_) => FieldKind::Vec2,
        Value::Entity(_) => FieldKind::Entity,
        // One fraction makes it a list of numbers.
        Value::List(items) if items.iter().any(|item| matches!(item, Value::Number(_))) => FieldKind::Number,
        Value::List(items) => items.first().map_or(FieldKind::Text, kind_of_value),
        Value::Empty | Value::Text(_) => FieldKind::Text,
    }
}

/// A script's value as a field holds it.
pub fn fitted(field: &FieldInfo, value: &Dynamic) -> Result<Value, String> {
    let one = |item: Value| match (field.kind, item) {
        (FieldKind::Number, Value::Exact(whole)) => Some(whole.to_f64().into()),
        (FieldKind::Entity, Value::Empty) => Some(EntityId::NONE.into()),
        (FieldKind::Color, Value::Text(text)) => text.parse().ok().map(Value::Color),
        (FieldKind::Bool | FieldKind::Integer | FieldKind::Number | FieldKind::Color | FieldKind::Vec2, item) => {
            (kind_of_value(&item) == field.kind).then_some(item)
        }
        (FieldKind::Entity, entity @ Value::Entity(_)) => Some(entity),
        (_, item) => item.text().is_some().then_some(item),
    };
    let fitted = match to_value(value)? {
        Value::List(items) => items.into_iter().map(one).collect::<Option<_>>().filter(|_| field.list).map(Value::List),
        single => one(single).filter(|_| !field.list),
    };
    fitted.ok_or_else(|| {
        format!(
            "\"{}\" is declared with {}, so it cannot be {}",
            field.name,
            kind_of(&from_value(&field.default)),
            kind_of(value)
        )
    })
}

fn field(name: &str, key: String, default: &Dynamic, options: &Map) -> Fallible<FieldInfo> {
    hand_over(name, default)?;
    let value = to_value(default)?;
    let (kind, list) = (kind_of_value(&value), default.is_array());
    let mut field = FieldInfo { key, name: name.trim().into(), kind, list, default: value, ..FieldInfo::default() };
    for (option, value) in options {
        hand_over(option, value)?;
        match option.as_str() {
            "doc" => field.doc = value.to_string(),
            "unit" => field.unit = value.to_string(),
            "group" => field.group = value.to_string(),
            "min" => field.min = Some(finite(value)?),
            "max" => field.max = Some(finite(value)?),
            "options" => {
                let options = value.as_array_ref().map_err(|_| "options is an array of text")?;
                (field.kind, field.options) = (FieldKind::Choice, options.iter().map(Dynamic::to_string).collect());
            }
            "kind" => {
                let wanted = value.to_string();
                let kind = KINDS.iter().find(|(name, _)| key_of(name) == key_of(&wanted));
                field.kind = kind.ok_or_else(|| unknown("kind", &wanted, KINDS.map(|(name, _)| name)))?.1;
            }
            other => return Err(unknown("option", other, OPTIONS).into()),
        }
    }
    field.default = fitted(&field, default)
        .map_err(|_| format!("\"{name}\" cannot begin as {}, which is not of its kind", kind_of(default)))?;
    let values = if let Value::List(items) = &field.default { items } else { std::slice::from_ref(&field.default) };
    let range = field.min.unwrap_or(f64::MIN)..=field.max.unwrap_or(f64::MAX);
    let is_allowed = |value: &&Value| match field.kind {
        FieldKind::Choice => field.options.contains(&value.to_string()),
        _ => value.number().is_none_or(|number| range.contains(&number)),
    };
    match values.iter().find(|value| !is_allowed(value)) {
        Some(value) => Err(format!("\"{name}\" cannot begin as {value}, which is outside its range or options").into()),
        None => Ok(field),
    }
}

fn setting(name: &str, default: Dynamic, options: Map) -> Fallible {
    declare(name, |declared, key| {
        declared.claim(&key)?;
        if TAKEN.contains(&key.as_str()) {
            return Err(format!("every Script has a setting \"{name}\" already").into());
        }
        declared.schema.settings.push(field(name, key, &default, &options)?);
        Ok(())
    })
}

fn output(call: NativeCallContext<'_>, name: &str, default: Dynamic, options: Map) -> Fallible {
    declare(name, |declared, key| {
        declared.claim(&key)?;
        let field = field(name, key, &default, &options)?;
        declared.beginnings.insert(field.key.as_str().into(), from_value(&field.default));
        declared.schema.outputs.push(field);
        declared.output_lines.push(line_of(call.call_position()));
        Ok(())
    })
}

fn action(call: NativeCallContext<'_>, name: &str, doc: &str) -> Fallible {
    declare(name, |declared, key| {
        if declared.schema.actions.iter().any(|action| key_of(&action.name) == key) {
            return Err(format!("the action \"{name}\" is declared twice").into());
        }
        hand_over(name, &doc.into())?;
        declared.schema.actions.push(ActionInfo { name: name.trim().into(), doc: doc.into() });
        declared.action_lines.push(line_of(call.call_position()));
        Ok(())
    })
}

fn state(key: &str, beginning: Dynamic) -> Fallible {
    declare(key, |declared, _| {
        declared.claim(key)?;
        hand_over(key, &beginning)?;
        Memory(map_of([(key, beginning.clone())])).audit()?;
        declared.beginnings.insert(key.into(), beginning);
        Ok(())
    })
}

pub fn register(api: &mut Module) {
    add!(api, "setting", setting);
    add!(api, "setting", |name: &str, default: Dynamic| setting(name, default, Map::new()));
    add!(api, "output", output);
    add!(api, "output", |call: NativeCallContext<'_>, name: &str, default: Dynamic| output(
        call,
        name,
        default,
        Map::new()
    ));
    add!(api, "action", action);
    add!(api, "action", |call: NativeCallContext<'_>, name: &str| action(call, name, ""));
    add!(api, "state", state);
}
