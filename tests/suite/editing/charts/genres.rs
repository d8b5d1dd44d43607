//! A genre with other columns gets the same panel through the public API.

use std::rc::Rc;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::{Behavior, Component, Context, EntityId, PluginBuilder, Timeline, TimelineInfo, TimelineLane};
use beatwright_runtime::Registry;
use beatwright_session::panels::PanelKind::Chart;

use super::*;

/// Lights that are cued along to music.
#[derive(Component)]
struct Lights {
    #[setting]
    cues: String,
    #[setting]
    music: String,
}

impl Behavior for Lights {
    fn prepare(&mut self, game: &Context<'_>) {
        let lane =
            |name: &str| TimelineLane { name: name.into(), actions: vec![name.into()], ..TimelineLane::default() };
        game.describe_timeline(&Timeline {
            chart: self.cues.clone(),
            song: self.music.clone(),
            difficulty: "Club".into(),
            tempo: game.tempo(EntityId::NONE, &self.music, &self.cues),
            lanes: vec![lane("Spot"), lane("Strobe")],
            ..Timeline::default()
        });
    }
}

#[test]
fn another_genre_has_its_own_columns_lanes_and_keys() {
    let info = TimelineInfo {
        beat_column: "When".into(),
        lane_column: "Lamp".into(),
        length_column: "Glow".into(),
        difficulty_column: "Venue".into(),
        difficulties: vec!["Club".into(), "Arena".into()],
        chart_setting: "cues".into(),
        song_setting: "music".into(),
        ..TimelineInfo::default()
    };
    let plugin = PluginBuilder::new("show", "Show", "1").chart_component::<Lights>(info);
    let mut registry = Registry::default();
    registry
        .add(None, LoadedPlugin::linked(plugin.input_action("Spot", &["Z"]).input_action("Strobe", &["X"]).export()));
    let scene =
        format!("format = 1\n{}", stage::entity("rig", "show.lights", &format!("cues = 'Cues'\nmusic = '{SONG}'")));
    let files = files(&[], "");
    files.write(stage::SCENE, scene.as_bytes()).unwrap();
    files.write("Tables/Cues.table", stage::table(&["When", "Lamp"], &["When = 8, Lamp = 1"]).as_bytes()).unwrap();
    files.write("Music/Encore.wav", &song_with_bursts(&[])).unwrap();
    let mut studio = Studio::with_plugins(Rc::new(registry), files);
    assert_eq!(studio.workspace().charts().collect::<Vec<_>>(), ["Tables/Cues.table"]);

    set(&mut studio, "Difficulty", "Arena");
    studio.run("Chart.Record", &[]);
    studio.press("X", 2.5, 3.5);
    studio.press("D", 2.5, 2.6);
    studio.wait(4.0);
    studio.run("Chart.Stop", &[]);
    studio.run("Chart.RemoveNote", &[("beat", "8"), ("lane", "1")]);
    let text = studio.file("Tables/Cues.table");
    assert!(text.contains("When = 1, Lamp = 2, Glow = 2, Venue = \"Arena\"") && !text.contains("Easy"), "{text}");
    assert_eq!([notes(&studio), notes_in(&mut studio, "Club")], ["1:2+2", "8:1"]);
    assert!(studio.refused("Chart.AddNote", &[("beat", "1"), ("lane", "3")]).contains("from 1 to 2"));

    studio.run("Chart.New", &[("song", "Encore")]);
    assert_eq!(studio.shows(Chart, "Song"), "Music/Encore.wav");
    assert!(studio.file("Tables/Encore.table").contains("name = \"Glow\""));
}
