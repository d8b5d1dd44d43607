//! The pages of the manual that an agent needs. An installed program has no other copy of them.

use serde_json::{Value as Json, json};

use super::{Kind, Tool, optional};
use crate::arguments::Arguments;
use crate::names::choose;
use crate::turn::{Outcome, Turn, reply};

macro_rules! pages {
    ($($name:literal: $about:literal,)*) => {
        &[$(($name, $about, include_str!(concat!("../../../../docs/", $name, ".md")))),*]
    };
}

/// Each page's name, what it is about, and its text.
const PAGES: &[(&str, &str, &str)] = pages! {
    "projects": "The project's files, the scene format, and save data",
    "scenes": "Entities, prefabs and assets",
    "note-lanes": "Lanes, charts, tempo maps, judging and their messages",
    "charting": "The Chart panel",
    "actions": "Character moves as data: actors, terrain, hitboxes and transitions",
    "actions-panel": "Editing moves over a preview, and slicing sprite sheets",
    "editing-events": "Level events on the timeline, and the commands that edit them",
    "beat-grid": "Dungeons that move to the beat: beats, windows, enemies and messages",
    "grid-levels": "A beat grid's levels, kinds of tile and painting tool",
    "tables": "The table format, and formulas",
    "tuning": "Settings that read from tables",
    "scripts": "Rhai scripts, and all that they can call",
    "tunes": "Recipes for music and sound effects",
    "adaptive-music": "Music files: layers, locations, envelopes, music boxes and trees",
    "dynamic-sound": "Sound events with parameters, clusters and liquids",
    "music-panel": "The Music panel",
    "menus": "Panels, buttons, input actions and changing scenes",
    "pieces": "Triggers, counters, movers, shooters and health",
    "look": "Shapes, text, sprites, particles and the camera",
    "shaders": "A project's own fragment shaders for sprites",
    "network": "Playing together: hosting, joining, a lobby and a scoreboard",
    "song-select": "A menu of songs",
};

pub const TOOLS: &[Tool] = &[Tool {
    name: "manual",
    doc: "Reads a page of Beatwright's manual or, without one, lists them: scripts, tunes, tables, note-lanes, menus and more.",
    only_reads: true,
    parameters: &[optional("page", Kind::Text, "Such as tunes.")],
    run: read,
}];

fn read(_: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let Some(wanted) = arguments.text("page") else {
        return reply(json!({ "pages": PAGES.iter().map(|(name, about, _)| (*name, *about)).collect::<Json>() }));
    };
    let page = choose("page", wanted.trim_end_matches(".md"), PAGES.iter().map(|(name, ..)| *name))?;
    reply(json!({ "page": page, "text": PAGES.iter().find(|(name, ..)| *name == page).map(|(.., text)| text) }))
}
