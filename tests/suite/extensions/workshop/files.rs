//! A component that reads an asset, checks, an importer and a project template.

use beatwright_plugin::editor::{
    Checked, ImportError, ImportedChart, ImportedNote, ImportedSong, Outcome, ProjectTemplate,
};
use beatwright_plugin::time::{SongTime, TempoMap};
use beatwright_plugin::{Behavior, Component, Context, serde_json};

use super::moves::Move;

/// Stands for the length of its attack.
#[derive(Component)]
pub struct Fighter {
    /// Its move.
    #[setting(kind = File, extension = "move")]
    attack: String,
    /// How many frames that has.
    #[output]
    frames: i64,
}

impl Behavior for Fighter {
    fn prepare(&mut self, game: &Context<'_>) {
        let attack = game.file_text(&self.attack).and_then(|text| serde_json::from_str::<Move>(&text).ok());
        self.frames = attack.map_or(0, |attack| attack.frames.into());
    }
}

pub fn check_move(file: &Checked<'_>) -> Outcome {
    let text = file.text(file.path)?;
    assert!(!text.contains("explode"), "it blew up");
    match serde_json::from_str::<Move>(&text) {
        Err(error) => file.error(error.line(), "this is no move"),
        Ok(Move { sprite, .. }) if !sprite.is_empty() && !file.files("").contains(&sprite) => {
            let line = text.lines().position(|line| line.contains(&sprite)).unwrap_or(0);
            file.warning(line + 1, format!("there is no sprite {sprite}"));
        }
        Ok(_) => {}
    }
    Ok(())
}

pub fn check_fighters(project: &Checked<'_>) -> Outcome {
    for scene in project.files("scene").iter().flat_map(|path| project.scene(path)) {
        for entity in &scene.entities {
            let unarmed = |_: &_| entity.setting("work_shop.fighter", "attack").text() == Some("");
            if let Some(fighter) = entity.component("work_shop.fighter").filter(unarmed) {
                project.warning_in(&scene.path, fighter.line, format!("{} has no attack", entity.name));
            }
        }
    }
    Ok(())
}

/// A byte for the tempo, then a line for each note's beat.
pub fn read_taps(name: &str, bytes: &[u8]) -> Result<ImportedSong, ImportError> {
    let tempo =
        TempoMap::steady(SongTime::default(), bytes[0].into(), 4.into()).map_err(|cause| ImportError::at(1, cause))?;
    let note = |(index, line): (usize, &str)| {
        let beat = line.parse().map_err(|cause| ImportError::at(index + 1, cause))?;
        Ok(ImportedNote { beat, lane: 1, cells: [("Kind".into(), "Don".into())].into(), ..ImportedNote::default() })
    };
    let notes = String::from_utf8_lossy(&bytes[1..]).lines().enumerate().map(note).collect::<Result<_, _>>()?;
    let charts = vec![ImportedChart { difficulty: "Normal".into(), lanes: 1, tempo, notes }];
    Ok(ImportedSong { title: name.into(), charts, ..ImportedSong::default() })
}

pub fn dojo() -> ProjectTemplate {
    ProjectTemplate::new("dojo", "Dojo", "An empty room to practise in.")
        .file("beatwright.toml", b"format = 1\n")
        .file("Scenes/Room.scene", b"format = 1\n")
        .file("Data/Mat.bin", &[0, 0xff, 0xfe, b'\r', b'\n'])
}
