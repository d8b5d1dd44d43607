//! The projects that a plugin is played in. They exist only in memory.

use std::rc::Rc;
use std::sync::Arc;

use beatwright_plugin::{TemplateInfo, TimelineInfo, Value};
use beatwright_project::scene::Source;
use beatwright_project::{InlineJobs, MANIFEST, MemoryFiles, Project, SceneEdit};
use beatwright_runtime::{Kind, Registry};

const SCENE: &str = "Check.scene";
const CHART: &str = "Check.table";

fn open(files: &[(&str, &str)], registry: &Registry) -> Result<Project, String> {
    let manifest = format!("format = 1\nfirst_scene = \"{SCENE}\"\n");
    let files = MemoryFiles::with(&[files, &[(MANIFEST, &manifest)]].concat());
    let mut project = Project::open(Arc::new(files), Arc::new(InlineJobs)).map_err(|problem| problem.to_string())?;
    project.use_upgrades(registry.upgrades());
    Ok(project)
}

/// One component with some settings, a Beat Clock and, if it plays charts, a chart.
pub fn alone(kind: &Kind, settings: &[(&str, &Value)], registry: &Registry) -> Result<Project, String> {
    let empty = Source::parse(SCENE, SceneEdit::EMPTY).map_err(|problem| problem.to_string())?;
    let empty = empty.upgraded(&Arc::new(registry.upgrades()));
    let mut edit = SceneEdit::of(&empty);
    edit.set("tested", None, "name", &kind.info.name.as_str().into())?;
    edit.add_component("tested", "core.beat_clock")?;
    edit.add_component("tested", &kind.key)?;
    let timeline = kind.info.timeline.as_ref();
    let chart = Value::from(CHART);
    for (key, value) in timeline.map(|timeline| (timeline.chart_setting.as_str(), &chart)).iter().chain(settings) {
        edit.set("tested", Some(&kind.key), key, value)?;
    }
    let (scene, chart) = (edit.finish(), timeline.map(chart_for));
    open(
        &Vec::from_iter([(SCENE, scene.as_str())].into_iter().chain(chart.as_deref().map(|text| (CHART, text)))),
        registry,
    )
}

/// One component as the first version of its plugin stored it, with no setting changed.
pub fn as_first_stored(kind: &Kind, registry: &Registry) -> Result<Project, String> {
    open(&[(SCENE, &SceneEdit::apply(SceneEdit::EMPTY, |edit| edit.add_component("tested", &kind.key))?)], registry)
}

/// A note on every beat, in the first two lanes by turns, and now and then a long one.
fn chart_for(timeline: &TimelineInfo) -> String {
    type Cell = fn(u32) -> Option<f64>;
    let cells: [(_, _, Cell); 3] = [
        (&timeline.beat_column, "number", |note| Some(note.into())),
        (&timeline.lane_column, "integer", |note| Some((1 + note % 2).into())),
        (&timeline.length_column, "number", |note| (note % 4 == 0).then_some(0.5)),
    ];
    let cells = || {
        cells
            .iter()
            .filter(|(name, ..)| !name.is_empty())
            .map(|(name, kind, cell)| (serde_json::json!(name), kind, cell))
    };
    let columns: String = cells().map(|(name, kind, _)| format!("{{ name = {name}, type = \"{kind}\" }},\n")).collect();
    let row = |note| {
        Vec::from_iter(cells().filter_map(|(name, _, cell)| Some(format!("{name} = {}", cell(note)?)))).join(", ")
    };
    let rows: String = (1..=12).map(|note| format!("{{ {} }},\n", row(note))).collect();
    format!("format = 1\ncolumns = [\n{columns}]\nrows = [\n{rows}]\n")
}

/// A template's entities and files, unless there is an error in them.
pub fn of_template(template: &TemplateInfo, registry: &Rc<Registry>) -> Result<Project, String> {
    let files = template.files.iter().map(|file| (file.path.as_str(), file.text.as_str()));
    let mut project = open(&Vec::from_iter(files.chain([(SCENE, template.scene.as_str())])), registry)?;
    let mut faults: Vec<_> = beatwright_runtime::check(&mut project, registry)
        .iter()
        // Those without a file are about other plugins.
        .filter(|problem| problem.is_error() && !problem.file.is_empty())
        .map(|problem| problem.to_string().replacen(&format!("{SCENE}:"), "line ", 1))
        .collect();
    match project.document(SCENE).and_then(|document| document.source()) {
        Some(source) if source.is_outdated() => {
            faults.push(
                "it has former names, or lacks a component's _version line, so it would be migrated when added".into(),
            );
        }
        Some(source) if source.entities().next().is_none() => faults.push("it has no entities".into()),
        _ => {}
    }
    if faults.is_empty() { Ok(project) } else { Err(faults.join("\n")) }
}
