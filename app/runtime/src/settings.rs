//! Gives the values in a scene file, and those that people type, the meaning that a declaration asks for.

use std::sync::LazyLock;

use beatwright_plugin::{Component, ComponentInfo, FieldInfo, FieldKind, Value, Vec2, vec2};
use beatwright_project::scene::Setting;
use beatwright_project::{Scene, alike, find_named};

use crate::formulas::{Outcome, has_formula, worked_out};
use crate::{Game, Registry};

/// Where an entity is, and whether it shows.
#[derive(Component)]
#[component(name = "Transform")]
pub(crate) struct Placement {
    /// Where it is within the entity above. The view is 16 by 9 units, with 0, 0 in the middle and y upwards.
    #[setting]
    pub position: Vec2,
    /// How far it is turned anticlockwise.
    #[setting(unit = "°")]
    pub rotation: f32,
    /// How much it is stretched.
    #[setting(default = vec2(1.0, 1.0))]
    pub scale: Vec2,
    /// Brings it, and everything under it, in front of entities on lower layers.
    #[setting(min = -1000, max = 1000)]
    pub layer: i32,
    /// It starts neither drawn nor running, with everything under it, until something shows it.
    #[setting]
    pub hidden: bool,
}

/// The settings that every entity has, declared like a component's.
pub static ENTITY_INFO: LazyLock<ComponentInfo> = LazyLock::new(Placement::info);

/// A value as a field holds it, or why it does not fit. Text is read as a person would type it. A reference to an
/// entity stays text: its id or its name. A formula stays as it is.
pub fn accept(field: &FieldInfo, value: &Value) -> Result<Value, String> {
    if has_formula(value) { Ok(value.clone()) } else { accept_literal(field, value) }
}

/// As [`accept`], for a value whose formulas have been worked out.
pub(crate) fn accept_literal(field: &FieldInfo, value: &Value) -> Result<Value, String> {
    if !field.list {
        return accept_one(field, value);
    }
    let items = match value {
        Value::List(items) => items.clone(),
        Value::Text(text) if text.trim().is_empty() => Vec::new(),
        Value::Text(text) if field.kind == FieldKind::Color => {
            text.split([',', ' ']).filter(|item| !item.is_empty()).map(Value::from).collect()
        }
        Value::Text(text) => text.split(',').map(|item| item.trim().into()).collect(),
        single => vec![single.clone()],
    };
    items.iter().map(|item| accept_one(field, item)).collect::<Result<_, _>>().map(Value::List)
}

/// A value from the running game as a field holds it, or why it does not fit. An animation may overshoot, so a number is
/// held to the field's range, and rounded if the field is whole.
pub(crate) fn accept_override(field: &FieldInfo, value: &Value) -> Result<Value, String> {
    match value {
        Value::List(items) if field.list => {
            items.iter().map(|item| accept_one_override(field, item)).collect::<Result<_, _>>().map(Value::List)
        }
        _ if field.list => Err("it takes a list".into()),
        _ => accept_one_override(field, value),
    }
}

fn accept_one_override(field: &FieldInfo, value: &Value) -> Result<Value, String> {
    let held = |number: f64| number.max(field.min.unwrap_or(f64::MIN)).min(field.max.unwrap_or(f64::MAX));
    match (field.kind, value, value.number().filter(|number| number.is_finite())) {
        (FieldKind::Number, _, Some(number)) => Ok(held(number).into()),
        (FieldKind::Integer, _, Some(number)) => Ok((held(number).round() as i64).into()),
        (FieldKind::Vec2, Value::Vec2(point), _) if (point.x + point.y).is_finite() => Ok(value.clone()),
        (FieldKind::Color, Value::Color(_), _) | (FieldKind::Entity, Value::Entity(_), _) => Ok(value.clone()),
        (FieldKind::Entity, ..) => Err("it takes an entity".into()),
        _ => accept_one(field, value),
    }
}

fn accept_one(field: &FieldInfo, value: &Value) -> Result<Value, String> {
    let text = value.to_string();
    let within = |number: f64| match (field.min, field.max) {
        (Some(min), Some(max)) if !(min..=max).contains(&number) => Err(format!("it goes from {min} to {max}")),
        (Some(min), _) if number < min => Err(format!("it is at least {min}")),
        (_, Some(max)) if number > max => Err(format!("it is at most {max}")),
        _ => Ok(()),
    };
    let within = |number| within(number).map_err(|range| format!("{range}, so it cannot be {}", text.trim()));
    Ok(match (field.kind, value) {
        (FieldKind::Vec2, Value::List(parts)) => point(parts)?,
        (FieldKind::Vec2, _) => {
            let separator = if text.contains(';') {
                ';'
            } else if text.contains(',') {
                ','
            } else {
                ' '
            };
            point(&text.trim().split(separator).map(Value::from).collect::<Vec<_>>())?
        }
        (_, Value::Empty | Value::List(_)) => return Err("it takes one number, truth or text".into()),
        (FieldKind::Bool, _) => beatwright_table::read_bool(&text)?.into(),
        (FieldKind::Integer, _) => {
            let exact = value.to_fraction().map_err(|error| error.to_string())?;
            within(exact.to_f64())?;
            exact.to_integer().ok_or_else(|| format!("{exact} is not a whole number"))?.into()
        }
        (FieldKind::Number, _) => {
            let number = number(value)?;
            within(number)?;
            number.into()
        }
        (FieldKind::Color, _) => Value::Color(text.parse()?),
        (FieldKind::Choice, _) => find_named(field.options.iter(), |option| option, "option", &text)?.as_str().into(),
        (FieldKind::Entity, Value::Entity(_)) => "".into(),
        (
            FieldKind::Sound
            | FieldKind::Image
            | FieldKind::Font
            | FieldKind::File
            | FieldKind::Table
            | FieldKind::Scene,
            _,
        ) => text.trim().replace('\\', "/").trim_start_matches("./").into(),
        (FieldKind::Text, _) => text.into(),
        _ => text.trim().into(),
    })
}

fn number(value: &Value) -> Result<f64, String> {
    let read = || value.to_fraction().map(|exact| exact.to_f64()).map_err(|error| error.to_string());
    value.number().filter(|number| number.is_finite()).map_or_else(read, Ok)
}

fn point(parts: &[Value]) -> Result<Value, String> {
    let [x, y] = parts else { return Err("it takes two numbers, such as 1.5, 0".into()) };
    Ok(vec2(number(x)? as f32, number(y)? as f32).into())
}

/// A field's default, in the form that [`accept`] gives.
pub fn default_of(field: &FieldInfo) -> Value {
    accept_literal(field, &field.default).unwrap_or_else(|_| field.default.clone())
}

/// The line of a scene file that gives a field its value.
pub fn setting_of<'a>(settings: &'a [Setting], field: &FieldInfo) -> Option<&'a Setting> {
    settings.iter().rfind(|setting| alike(&setting.key, &field.key))
}

/// A setting changed for one run: `Entity.Component.Field=VALUE`, by the names that the Inspector shows.
#[derive(Clone, Debug)]
pub struct Override {
    entity: String,
    component: String,
    field: String,
    value: String,
}

impl std::str::FromStr for Override {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('=').and_then(|(path, value)| {
            let (owner, field) = path.rsplit_once('.')?;
            let (entity, component) = owner.rsplit_once('.')?;
            let [entity, component, field] = [entity, component, field].map(|name| name.trim().to_owned());
            Some(Self { entity, component, field, value: value.into() })
        });
        parts.ok_or_else(|| "write it as Entity.Component.Field=VALUE".into())
    }
}

impl Override {
    /// Whether a scene has the entity that it is for.
    pub(crate) fn concerns(&self, scene: &Scene) -> bool {
        scene.entities.iter().any(|entity| alike(&entity.name, &self.entity))
    }

    /// Changes a scene, or says which part does not fit it. With `calculate`, a formula's result has to fit as well.
    pub(crate) fn apply(
        &self,
        scene: &mut Scene,
        registry: &Registry,
        calculate: Option<&mut dyn FnMut(&str) -> Outcome>,
    ) -> Result<(), String> {
        let Self { entity, component, field, value } = self;
        let change = || {
            let entities = scene.entities.iter().enumerate();
            let (position, _) = find_named(entities, |(_, entity)| &entity.name, "entity", entity)?;
            let entity = &mut scene.entities[position];
            let components = entity.components.iter().enumerate();
            let known = components.filter_map(|(index, part)| Some((Some(index), &registry.kind(&part.key)?.info)));
            let (index, info) =
                find_named(known.chain([(None, &*ENTITY_INFO)]), |(_, info)| &info.name, "component", component)?;
            // What it declares is known only once it has been prepared: see `Setup::check_declared`.
            let undeclared = FieldInfo { key: field.clone(), ..FieldInfo::default() };
            let field = find_named(info.settings.iter(), |field| &field.name, "setting", field)
                .or_else(|cause| if info.declares { Ok(&undeclared) } else { Err(cause) })?;
            let setting =
                Setting { key: field.key.clone(), value: accept(field, &value.as_str().into())?, line: entity.line };
            if let Some(calculate) = calculate {
                accept_literal(field, &worked_out(field, &setting.value, calculate)?)?;
            }
            match index {
                Some(index) => entity.components[index].settings.push(setting),
                None => entity.settings.push(setting),
            }
            Ok(())
        };
        change().map_err(|cause: String| format!("{entity}.{component}.{field}: {cause}"))
    }

    /// Says what does not fit, if it is for a component of a prepared game that declares settings of its own.
    pub(crate) fn check_declared(&self, game: &Game) -> Result<(), String> {
        let Self { entity, component, field, value } = self;
        let Ok(found) = find_named(game.scene().entities.iter(), |entity| &entity.name, "entity", entity) else {
            return Ok(());
        };
        let mut infos = found.components.iter().filter_map(|part| game.info(&found.id, &part.key));
        let Some(info) = infos.find(|info| info.declares && alike(&info.name, component)) else { return Ok(()) };
        find_named(info.settings.iter(), |field| &field.name, "setting", field)
            .and_then(|field| accept(field, &value.as_str().into()))
            .map(drop)
            .map_err(|cause| format!("{entity}.{component}.{field}: {cause}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(kind: FieldKind, list: bool, text: &str) -> Result<String, String> {
        let field = FieldInfo { kind, list, min: Some(1.0), max: Some(1000.0), ..FieldInfo::default() };
        accept(&field, &text.into()).map(|value| value.to_string())
    }

    #[test]
    fn typed_values_mean_what_people_expect() {
        assert_eq!(typed(FieldKind::Number, false, "125,89"), Ok("125.89".into()));
        assert_eq!(typed(FieldKind::Bool, false, " Off "), Ok("false".into()));
        assert_eq!(typed(FieldKind::Vec2, false, "1,5; -2"), Ok("1.5, -2".into()));
        assert_eq!(typed(FieldKind::Color, true, "#f00  #00FF00"), Ok("#ff0000, #00ff00".into()));
        assert_eq!(typed(FieldKind::InputAction, true, "A,,B "), Ok("A, , B".into()));
        assert_eq!(typed(FieldKind::Sound, false, ".\\Music\\A.wav"), Ok("Music/A.wav".into()));
    }

    #[test]
    fn values_that_do_not_fit_say_why() {
        assert_eq!(typed(FieldKind::Integer, false, "0"), Err("it goes from 1 to 1000, so it cannot be 0".into()));
        assert_eq!(typed(FieldKind::Integer, false, "2.5"), Err("2.5 is not a whole number".into()));
        assert!(typed(FieldKind::Number, false, "NaN").unwrap_err().contains("not a number"));
        assert!(typed(FieldKind::Vec2, false, "1,5, 2").unwrap_err().contains("two numbers"));
    }
}
