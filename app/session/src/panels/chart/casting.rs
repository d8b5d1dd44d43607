//! Having the open scene play the open chart.

use beatwright_plugin::{FieldKind, Value, chart_name};
use beatwright_project::scene::Entity;
use beatwright_project::{alike, stem};
use beatwright_runtime::Kind;

use crate::command::Outcome;
use crate::scene_settings::value_of;
use crate::{Call, Command, Commands, Workspace};

/// What would play the chart, if the scene does not yet. A scene whose songs are picked in the game has nothing to set.
fn player(workspace: &Workspace) -> Option<(&Entity, &Kind)> {
    let open = workspace.chart.open.as_ref().filter(|_| workspace.chart.stand_in.is_some())?;
    let kind = workspace.registry.kind(&open.in_scene.kind)?;
    let entity = workspace.scene()?.entities.iter().find(|entity| entity.settings_of(&kind.key).is_some())?;
    let overriding = &kind.info.timeline.as_ref()?.overriding_settings;
    let mut overriding = kind.info.settings.iter().filter(|field| overriding.contains(&field.key));
    overriding.all(|field| value_of(entity, &kind.key, field).to_string().is_empty()).then_some((entity, kind))
}

fn use_in_scene(workspace: &mut Workspace, _: &Call) -> Outcome {
    let (entity, kind) = player(workspace).ok_or("the scene has nothing to give the chart to")?;
    let info = kind.info.timeline.as_ref().ok_or("it plays no charts")?;
    let (chart, song) = (&workspace.chart, &workspace.open_chart()?.timeline.song);
    let comes_with_song = alike(stem(&chart.path), &chart_name(stem(song), &info.chart_suffix));
    let values = [
        (&info.song_setting, Some(song.clone())),
        (&info.chart_setting, (!comes_with_song).then(|| workspace.reference_to(FieldKind::Table, &chart.path))),
        (&info.difficulty_setting, Some(chart.difficulty.clone())),
    ];
    let write = |(key, value): (&String, Option<String>)| {
        let field = kind.info.settings.iter().find(|field| field.key == *key)?;
        Some(workspace.write(entity, &kind.key, field, value.map(Value::from)))
    };
    let writes = Vec::from_iter(values.into_iter().filter_map(write));
    let (label, message) = (format!("Use {}", stem(&chart.path)), format!("{} plays this chart now", entity.name));
    workspace.write_all(&label, false, &writes)?;
    workspace.chart.message = message;
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Has the open scene play this chart, with its song and at this difficulty.";
    let command = Command::new("Chart.UseInScene", doc, use_in_scene).when(|workspace| player(workspace).is_some());
    commands.add(command.in_menu("Chart/Use in the scene"));
}
