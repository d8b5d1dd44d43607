//! A plugin that uses everything that a plugin can add to the editor, and nothing but the public API.

mod commands;
mod files;
pub mod moves;
pub mod painter;

use beatwright_plugin::PluginBuilder;
use beatwright_plugin::editor::{AssetKind, Check, Icon, Importer, Place};

pub fn workshop() -> PluginBuilder {
    let kind = AssetKind::new("Move", "move").icon(Icon::SWORD).folder("Moves").opening_in("Move Editor");
    let plugin = PluginBuilder::new("work_shop", "Workshop", "1.0.0")
        .component::<files::Fighter>()
        .asset_kind(kind.starting_with(&moves::Move::default().text()).checked_by(files::check_move))
        .check(Check::of_project(files::check_fighters))
        .importer(Importer::new("Tap list", &["taps"], files::read_taps))
        .project_template(files::dojo())
        .panel::<moves::MoveEditor>("Move Editor", Icon::FRAMES, Place::Center)
        .panel::<moves::Watch>("Watch", Icon::CURVE, Place::Side)
        .tool::<painter::Painter>("Paint tiles", Icon::BRUSH);
    commands::all().into_iter().fold(plugin, PluginBuilder::command)
}
