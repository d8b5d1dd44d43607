//! Music Markers, which puts a table of markers on the shared timeline.

use beatwright_plugin::editor::ink;
use beatwright_plugin::{
    Behavior, Component, Context, EntityId, FieldKind, ItemField, NoteKind, NoteLength, NoteShape, PluginBuilder,
    Timeline, TimelineInfo, TimelineLane,
};

/// What follows a song's title in the name of its table of markers.
pub const SUFFIX: &str = "Markers";

pub fn add_to(plugin: PluginBuilder) -> PluginBuilder {
    plugin.chart_component::<MusicMarkers>(TimelineInfo {
        beat_column: "Beat".into(),
        kinds: vec![NoteKind {
            shape: NoteShape::Diamond,
            length: NoteLength::Never,
            is_judged: false,
            ..NoteKind::new("Marker")
        }],
        chart_suffix: SUFFIX.into(),
        chart_setting: "markers".into(),
        song_setting: "song".into(),
        ..TimelineInfo::default()
    })
}

/// Shows a table of markers in the Chart panel, over a song. It does nothing in a game, and a table that is named after
/// its song, as `Cave Markers` is, needs none in the scene.
#[derive(Component)]
#[component(stage = React)]
struct MusicMarkers {
    /// A table with the columns Beat, Name and Message.
    #[setting(kind = Table)]
    markers: String,
    /// What is heard and shown under them.
    #[setting(kind = Sound)]
    song: String,
}

impl Behavior for MusicMarkers {
    fn prepare(&mut self, game: &Context<'_>) {
        if !game.times().previewing || self.markers.is_empty() {
            return;
        }
        game.describe_timeline(&Timeline {
            chart: self.markers.clone(),
            song: self.song.clone(),
            tempo: game.tempo(EntityId::NONE, &self.song, &self.markers),
            lanes: vec![TimelineLane::new(SUFFIX, ink::WARNING, &[])],
            note_fields: vec![
                ItemField::new("Name", FieldKind::Text, "What a location calls it, as in \"marker Drop\"."),
                ItemField::new("Message", FieldKind::Text, "Sent to the game each time that the music passes it."),
            ],
            ..Timeline::default()
        });
    }
}
