//! Whether a component stands every value that the Inspector lets through.

use beatwright_plugin::{FieldInfo, FieldKind, Value, vec2};
use beatwright_runtime::{Kind, accept};

use super::stages;
use super::trials::{Stage, Trials};

/// Where a number has no limit, these stand in for one.
const UNLIMITED: [f64; 2] = [-1000.0, 1000.0];

pub fn faults(kind: &Kind, trials: &Trials) -> Vec<String> {
    let try_with = |what: &str, project: Result<_, String>| {
        let title = &format!("{}, {what}", kind.info.name);
        let survived =
            project.and_then(|mut project| trials.briefly(&mut Stage { title, project: &mut project, scene: "" }));
        survived.err().map(|fault| format!("{what}: {fault}"))
    };
    if let Some(fault) = try_with("with its defaults", stages::alone(kind, &[], &trials.registry)) {
        return vec![fault];
    }
    let of_setting = |field: &FieldInfo| {
        extremes(field).iter().find_map(|value| {
            let project = stages::alone(kind, &[(&field.key, value)], &trials.registry);
            try_with(&format!("with {} = \"{value}\"", field.name), project)
        })
    };
    let migrated = (kind.info.version > 0).then(|| stages::as_first_stored(kind, &trials.registry));
    let migrated = migrated.and_then(|project| try_with("migrated from version 0", project));
    kind.info.settings.iter().filter_map(of_setting).chain(migrated).collect()
}

fn extremes(field: &FieldInfo) -> Vec<Value> {
    let mut values: Vec<Value> = match field.kind {
        FieldKind::Bool => vec![false.into(), true.into()],
        FieldKind::Integer | FieldKind::Number => {
            [field.min.unwrap_or(UNLIMITED[0]), 0.0, field.max.unwrap_or(UNLIMITED[1])].map(Value::from).into()
        }
        FieldKind::Vec2 => vec![vec2(0.0, 0.0).into(), vec2(-1000.0, 1000.0).into()],
        FieldKind::Color => vec!["#00000000".into()],
        FieldKind::Choice => field.options.iter().map(|option| option.as_str().into()).collect(),
        FieldKind::Entity => vec!["tested".into()],
        _ => vec!["".into(), "é 夜 {".into()],
    };
    if field.list {
        values = values.into_iter().map(|value| Value::List(vec![value])).chain([Value::List(Vec::new())]).collect();
    }
    let default = accept(field, &field.default).ok();
    values.dedup();
    values.retain(|value| accept(field, value).is_ok_and(|value| Some(value) != default));
    values
}
