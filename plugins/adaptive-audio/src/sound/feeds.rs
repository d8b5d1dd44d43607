//! The settings by which a Sound Event's parameters get their values.

use beatwright_plugin::{
    ActionInfo, Context, Declaration, EntityId, Field, FieldInfo, FieldKind, Scope, SettingHandle, Value,
};

use super::Parameter;

/// The action that sets a parameter.
pub fn action_of(parameter: &Parameter) -> String {
    format!("Set {}", parameter.name)
}

/// The key in a scene of one of a parameter's settings, such as `value`.
pub fn key_of(parameter: &Parameter, ending: &str) -> String {
    format!("{}_{ending}", parameter.name).to_lowercase().replace(' ', "_")
}

/// The number that a value stands for: 1 if it is on, and a point's length, so that a velocity gives a speed.
pub fn number_in(value: &Value) -> Option<f32> {
    let number = match value {
        Value::Bool(on) => f32::from(*on),
        Value::Vec2(point) => glam::Vec2::from(*point).length(),
        _ => value.number().or_else(|| Some(value.to_fraction().ok()?.to_f64()))? as f32,
    };
    Some(number).filter(|number| number.is_finite())
}

fn settings_of(parameter: &Parameter) -> [FieldInfo; 4] {
    let name = &parameter.name;
    let setting = |ending: &str, doc: String, field: FieldInfo| FieldInfo {
        key: key_of(parameter, &ending.to_lowercase()),
        name: format!("{name} {ending}"),
        doc,
        ..field
    };
    let text = |kind| FieldInfo { kind, ..String::new().describe() };
    let [min, max] = [parameter.min, parameter.max].map(|end| end.to_value().number());
    let number = FieldInfo { min, max, group: name.clone(), ..parameter.start.describe() };
    [
        setting("Value", format!("What {name} is, until an output, a message or an action says otherwise."), number),
        setting(
            "From",
            format!("The entity whose output {name} follows. Empty is its own."),
            EntityId::NONE.describe(),
        ),
        setting("Output", format!("The output that {name} follows."), text(FieldKind::Output)),
        setting("Message", format!("A message whose number sets {name}."), text(FieldKind::HeardMessage)),
    ]
}

/// One parameter's settings.
pub struct Feed([SettingHandle; 4]);

impl Feed {
    /// Declares the settings and the action of each parameter.
    pub fn declare(parameters: &[Parameter], game: &Context<'_>) -> Vec<Self> {
        let action = |parameter: &Parameter| ActionInfo {
            name: action_of(parameter),
            doc: format!("Gives {} the number that it is given.", parameter.name),
        };
        let settings = Vec::from_iter(parameters.iter().flat_map(settings_of));
        let declaration =
            Declaration { settings, actions: parameters.iter().map(action).collect(), outputs: Vec::new() };
        game.declare(&declaration);
        let find = |setting: &FieldInfo| game.find_setting(game.entity(), "Sound Event", &setting.name).ok();
        let handles: Option<Vec<_>> = declaration.settings.iter().map(find).collect();
        handles.unwrap_or_default().as_chunks().0.iter().copied().map(Self).collect()
    }

    pub fn value(&self, scope: &Scope<'_>) -> Option<f32> {
        number_in(&scope.setting(self.0[0]))
    }

    /// What the output that it follows is, if it follows one.
    pub fn followed(&self, scope: &Scope<'_>) -> Option<f32> {
        let entity = EntityId::from_value(&scope.setting(self.0[1])).unwrap_or_default().or(scope.entity());
        number_in(&scope.output(entity, scope.setting(self.0[2]).text().filter(|name| !name.is_empty())?))
    }

    /// The number of the last of its messages in this step.
    pub fn heard(&self, game: &Context<'_>) -> Option<f32> {
        let name = game.setting(self.0[3]);
        game.messages(name.text()?, EntityId::NONE).filter_map(|message| number_in(&message.data)).last()
    }
}
