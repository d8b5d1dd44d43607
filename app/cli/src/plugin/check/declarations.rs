//! What can be wrong in a plugin's description of itself.

use beatwright_plugin::{ComponentInfo, FieldInfo, FieldKind, PluginInfo, TimelineInfo, VERSION_KEY, Value};
use beatwright_project::{Control, alike};
use beatwright_runtime::{Registry, accept};

pub fn faults(plugin: &PluginInfo, registry: &Registry) -> Vec<String> {
    let mut faults = Vec::new();
    for (what, given) in [("name", &plugin.name), ("version", &plugin.version)] {
        faults.extend(given.trim().is_empty().then(|| format!("the plugin has no {what}")));
    }
    faults.extend(keys("id", std::iter::once(&plugin.id).chain(&plugin.formerly)));
    faults.extend(keys("component key", plugin.components.iter().map(|component| &component.key)));
    let every_key = plugin.components.iter().flat_map(|component| &component.formerly);
    let taken = |former: &&String| plugin.components.iter().any(|component| component.key == **former);
    faults.extend(every_key.clone().filter(taken).map(|former| format!("the former key \"{former}\" is in use")));
    faults.extend(names("former component key", every_key));
    faults.extend(names("component name", plugin.components.iter().map(|component| &component.name)));
    faults.extend(names("input action", plugin.input_actions.iter().map(|action| &action.name)));
    faults.extend(names("template", plugin.templates.iter().map(|template| &template.menu)));
    for action in &plugin.input_actions {
        let unknown = action.controls.iter().filter_map(|control| control.parse::<Control>().err());
        faults.extend(unknown.map(|cause| format!("input action {}: {cause}", action.name)));
    }
    for info in &plugin.components {
        faults.extend(of_component(info, registry).into_iter().map(|fault| format!("{}: {fault}", info.name)));
    }
    faults
}

/// People type these in any letter case, so no two may be alike.
fn names<'a>(what: &str, names: impl Iterator<Item = &'a String>) -> Vec<String> {
    let names: Vec<_> = names.collect();
    let fault = |(index, name): (usize, &&String)| match name.trim().is_empty() {
        true => Some(format!("one {what} is empty")),
        false => names[..index]
            .iter()
            .any(|other| alike(other, name))
            .then(|| format!("the {what} \"{name}\" is used twice")),
    };
    names.iter().enumerate().filter_map(fault).collect()
}

fn keys<'a>(what: &str, keys: impl Iterator<Item = &'a String> + Clone) -> Vec<String> {
    let fits = |letter: char| letter.is_alphanumeric() && !letter.is_uppercase() || "_-".contains(letter);
    let malformed = keys.clone().filter(|key| !key.chars().all(fits) || *key == VERSION_KEY);
    let malformed = malformed.map(|key| format!("the {what} \"{key}\" is not lower-case words joined by _ or -"));
    malformed.chain(names(what, keys)).collect()
}

fn of_component(info: &ComponentInfo, registry: &Registry) -> Vec<String> {
    let mut faults = names("action", info.actions.iter().map(|action| &action.name));
    for (what, fields) in [("setting", &info.settings), ("output", &info.outputs)] {
        let every_key = fields.iter().flat_map(|field| std::iter::once(&field.key).chain(&field.formerly));
        faults.extend(keys(&format!("{what} key"), every_key));
        faults.extend(names(&format!("{what} name"), fields.iter().map(|field| &field.name)));
    }
    let with_colon = info.outputs.iter().filter(|output| output.name.contains(':'));
    faults.extend(with_colon.map(|output| format!("the output name \"{}\" has a colon", output.name)));
    for field in &info.settings {
        faults.extend(of_setting(field, registry).into_iter().map(|fault| format!("setting {}: {fault}", field.name)));
    }
    faults.extend(info.timeline.iter().flat_map(|timeline| of_timeline(timeline, info)));
    faults
}

fn of_setting(field: &FieldInfo, registry: &Registry) -> Vec<String> {
    let mut faults = names("option", field.options.iter().chain(field.former_options.keys()));
    let lost = field.former_options.iter().filter(|(_, present)| !field.options.contains(present));
    faults.extend(lost.map(|(former, present)| format!("\"{former}\" has become \"{present}\", which is no option")));
    if field.name.contains(['.', '=']) {
        faults.push("its name has a dot or an equals sign, so --set could not name it".into());
    }
    match field.min.zip(field.max).filter(|(min, max)| min > max) {
        Some((min, max)) => faults.push(format!("its range, from {min} to {max}, is empty")),
        None => {
            faults.extend(accept(field, &field.default).err().map(|cause| format!("its default does not fit: {cause}")))
        }
    }
    if field.kind == FieldKind::InputAction {
        let defaults =
            if let Value::List(actions) = &field.default { actions } else { std::slice::from_ref(&field.default) };
        let is_unknown =
            |action: &&str| !action.is_empty() && registry.default_bindings().iter().all(|(name, _)| name != action);
        let unknown = defaults.iter().filter_map(Value::text).filter(is_unknown);
        faults
            .extend(unknown.map(|action| format!("its default, \"{action}\", is an input action that no plugin adds")));
    }
    faults
}

fn of_timeline(timeline: &TimelineInfo, info: &ComponentInfo) -> Vec<String> {
    let needed = [("beat_column", &timeline.beat_column), ("chart_setting", &timeline.chart_setting)];
    let lacking =
        needed.into_iter().filter(|(_, given)| given.is_empty()).map(|(what, _)| format!("its timeline has no {what}"));
    let named = [&timeline.chart_setting, &timeline.song_setting, &timeline.difficulty_setting];
    let unknown = named.into_iter().chain(&timeline.overriding_settings);
    let unknown = unknown.filter(|key| !key.is_empty() && info.settings.iter().all(|field| field.key != **key));
    lacking
        .chain(unknown.map(|key| format!("its timeline names the setting \"{key}\", which it does not have")))
        .collect()
}
