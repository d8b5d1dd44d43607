//! What the plugin adds to the editor.

mod beat_table;
mod canvas;
mod paint;
mod palette;
mod stroke;

use beatwright_plugin::PluginBuilder;
use beatwright_plugin::editor::{Command, Editor, EntityData, Icon};

const GRID: &str = "beat_grid.beat_grid";

pub fn add_to(plugin: PluginBuilder) -> PluginBuilder {
    let doc = "Makes a level with one room, and gives it to the scene's Beat Grid. Without a name it asks for one.";
    let new_level = Command::new("NewLevel", doc, canvas::new_level).taking("name", "", String::new());
    let doc = "Opens the Beat Grid's beats on the timeline. Those of a file, a table of seconds or the Beat Clock are first \
               copied into the song's table of beats, which the grid plays from then on.";
    let edit_beats = Command::new("EditBeats", doc, beat_table::edit_beats);
    let doc = "Shows the Beat Grid's beats, windows and moments of damage on the timeline, wherever they come from.";
    let show_beats = Command::new("ShowBeats", doc, beat_table::show_beats);
    let has_grid = |editor: &Editor<'_>| chosen_grid(editor).is_ok();
    plugin
        .tool::<paint::Paint>("Paint level", Icon::BRUSH)
        .command(new_level.in_menu("Scene/Beat Grid/New level…").when(has_grid))
        .command(show_beats.in_menu("Scene/Beat Grid/Show the beats").when(has_grid))
        .command(edit_beats.in_menu("Scene/Beat Grid/Copy the beats to edit them").when(has_grid))
}

/// The selected entity with a Beat Grid, or else the open scene's first.
fn chosen_grid(editor: &Editor<'_>) -> Result<EntityData, String> {
    let (entities, selected) = (editor.scene("")?.entities, editor.selection().entities);
    let grids = entities.into_iter().filter(|entity| entity.component(GRID).is_some());
    grids.min_by_key(|entity| !selected.contains(&entity.id)).ok_or_else(|| "this scene has no Beat Grid".into())
}

fn setting_of(grid: &EntityData, key: &str) -> String {
    grid.setting(GRID, key).to_string()
}

/// The text of a table. Each column is a name and a type, and each row is a line.
fn table_text(columns: &[(&str, &str)], rows: impl Iterator<Item = String>) -> String {
    let columns = columns.iter().map(|(name, kind)| format!("  {{ name = \"{name}\", type = \"{kind}\" }},\n"));
    let rows = rows.map(|row| format!("  {row}\n"));
    format!("format = 1\n\ncolumns = [\n{}]\n\nrows = [\n{}]\n", String::from_iter(columns), String::from_iter(rows))
}
