//! Working together in git.

mod commands;
mod editor;
mod merges;
pub mod repository;

use beatwright_table::Table;

const CHART: &str = "Tables/Groove.table";
const SCENE: &str = "Scenes/Play.scene";

/// Each row as its name and its filled cells.
fn rows(text: &str) -> Vec<String> {
    let table = Table::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let row = |row| {
        let cells = table.columns().iter().enumerate().map(|(column, it)| (&it.name, table.source(row, column)));
        let cells = cells.filter(|(_, value)| !value.is_empty()).map(|(name, value)| format!(" {name}={value}"));
        format!("{}:{}", table.row_name(row), cells.collect::<String>())
    };
    (0..table.row_count()).map(row).collect()
}
