//! The panel's controls, in the whole window.

use std::rc::Rc;
use std::sync::Arc;

use beatwright_platform::input::Inputs;
use beatwright_plugin::abi::LoadedPlugin;
use beatwright_project::{Files, InlineJobs, MemoryFiles, Project, SaveData};
use beatwright_runtime::Registry;
use beatwright_session::Call;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::editor::Editor;

const RECIPE: &str = "format = 1\nstyle = \"house\"\nbars = 4\n";
const CHART: &str = r#"format = 1
columns = [{ name = "Beat", type = "number" }, { name = "Lane", type = "integer" }]
rows = [{ _name = "Mine", Beat = 4, Lane = 1 }]
"#;

#[test]
fn it_opens_the_first_tune_edits_it_and_asks_before_replacing_a_chart() {
    let mut registry = Registry::default();
    registry.add(None, LoadedPlugin::linked(beatwright_rhythm::plugin()));
    let mut window = Harness::builder()
        .with_size([1280.0, 800.0])
        .build_eframe(|creation| Editor::new(&creation.egui_ctx, None, Inputs::none(), Rc::new(registry)));
    let files = [("beatwright.toml", "format = 1\n"), ("Music/Song.tune", RECIPE), ("Tables/Song.table", CHART)];
    let files = Arc::new(MemoryFiles::with(&files));
    let file = |path| String::from_utf8(files.read(path).unwrap()).unwrap();
    let session = &mut window.state_mut().session;
    session.open(Project::open(files.clone(), Arc::new(InlineJobs)).unwrap(), SaveData::default()).unwrap();
    session.run(Call::to("View.SoundMaker")).unwrap();
    let mut click = |labels: &[&str]| {
        for label in labels {
            window.run_steps(6);
            window.get_by_label(label).click();
        }
        window.run_steps(6);
    };

    click(&["Mood", "Dreamy", "Mute harmony", "Melody", "Instrument", "Flute"]);
    let parts = "[parts]\nharmony = { mute = true }\nmelody = { instrument = \"flute\" }\n";
    assert_eq!(file("Music/Song.tune"), format!("{RECIPE}mood = \"dreamy\"\n\n{parts}"));
    click(&["Reset Instrument", "Mute harmony", "Back to the tune's settings", "Reset Mood"]);
    assert_eq!(file("Music/Song.tune"), RECIPE);

    click(&["Write chart"]);
    assert_eq!(file("Tables/Song.table"), CHART);
    click(&["Replace the chart"]);
    assert!(beatwright_synth::is_written_chart(&file("Tables/Song.table")));
}
