//! A level's table, as something to paint on.

use beatwright_plugin::editor::{Arguments, Editor, Outcome, TableData};
use beatwright_plugin::{Value, same_name};
use serde::{Deserialize, Serialize};

use super::stroke::{Brush, Stroke};
use super::{GRID, chosen_grid, table_text};
use crate::level::kinds::{FLOOR, START, WALL};
use crate::level::{ID_COLUMN, Kind, MOVES_COLUMN, REACH, Role, Spot, TILE_COLUMN, X_COLUMN, Y_COLUMN};

/// A merge knows a new row by its name, so two people's rows meet exactly if they are of one tile.
fn row_name(spot: Spot) -> String {
    format!("Tile {spot}")
}

pub fn new_level(editor: &Editor<'_>, arguments: &Arguments) -> Outcome {
    let (grid, name) = (chosen_grid(editor)?, arguments.get::<String>("name")?);
    let is_taken =
        |name: &str| editor.files("table").iter().any(|path| same_name(beatwright_notes::title_of(path), name));
    let name = name.trim();
    if name.is_empty() {
        let offered = (1..).map(|number| format!("Level {number}")).find(|name| !is_taken(name));
        editor.ask_for_name("New level", "", &offered.unwrap_or_default());
        return Ok(());
    }
    if is_taken(name) || name.contains('/') {
        return Err(format!("a level cannot be called \"{name}\": a table has that name, or it has a /").into());
    }
    let room = Stroke { end: Spot::new(5, 3), ..Stroke::new(Brush::Room, false, Spot::new(-5, -3)) };
    let rows = room.tiles().into_iter().map(|(spot, is_edge)| {
        let tile = match (is_edge, spot.x, spot.y) {
            (true, ..) => WALL,
            (_, -3, 0) => START,
            (_, 3, 0) => "Goal",
            _ => FLOOR,
        };
        let (name, Spot { x, y }) = (row_name(spot), spot);
        format!("{{ _name = \"{name}\", {X_COLUMN} = {x}, {Y_COLUMN} = {y}, {TILE_COLUMN} = \"{tile}\" }},")
    });
    let columns = [
        (X_COLUMN, "integer"),
        (Y_COLUMN, "integer"),
        (TILE_COLUMN, "text"),
        (MOVES_COLUMN, "text"),
        (ID_COLUMN, "text"),
    ];
    editor.write_file(&format!("Levels/{name}.table"), &table_text(&columns, rows));
    editor.set_setting(&grid.id, GRID, "level", name);
    editor.name_step(&format!("New level {name}"));
    Ok(())
}

/// What a tile's row says, besides where it is.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tile {
    /// Its kind's name.
    pub kind: String,
    /// What an enemy has in place of its kind's Moves.
    pub moves: String,
    pub id: String,
}

impl Tile {
    fn plain(kind: &str) -> Self {
        Self { kind: kind.into(), ..Self::default() }
    }
}

pub struct Canvas<'a> {
    table: TableData,
    kinds: &'a [Kind],
    /// Each row with its tile, in the tiles' order. Of one tile's rows, the first counts.
    rows: Vec<(Spot, usize)>,
}

impl<'a> Canvas<'a> {
    pub fn open(editor: &Editor<'_>, level: &str, kinds: &'a [Kind]) -> Result<Self, String> {
        let (table, mut rows) = (editor.table(level)?, Vec::new());
        let column =
            |name| table.column(name).ok_or_else(|| format!("{} has no {name} column, so it is no level", table.path));
        let (x, y, _) = (column(X_COLUMN)?, column(Y_COLUMN)?, column(TILE_COLUMN)?);
        for (row, data) in table.rows.iter().enumerate() {
            let [x, y] = [x, y].map(|column| i32::try_from(data.cells[column].to_fraction().ok()?.to_integer()?).ok());
            rows.extend(x.zip(y).map(|(x, y)| (Spot::new(x, y), row)));
        }
        // The tool keeps them in this order, so there is seldom anything to do.
        rows.sort_unstable();
        Ok(Self { table, kinds, rows })
    }

    /// The rows of a tile, and those of all the tiles after it.
    fn rows_from(&self, spot: Spot) -> [&[(Spot, usize)]; 2] {
        let rest = &self.rows[self.rows.partition_point(|(other, _)| *other < spot)..];
        rest.split_at(rest.partition_point(|(other, _)| *other == spot)).into()
    }

    fn row_at(&self, spot: Spot) -> Option<usize> {
        self.rows_from(spot)[0].first().map(|(_, row)| *row)
    }

    fn text(&self, row: usize, column: &str) -> String {
        self.table.cell(row, column).to_string()
    }

    pub fn at(&self, spot: Spot) -> Option<Tile> {
        let row = self.row_at(spot)?;
        let [kind, moves, id] = [TILE_COLUMN, MOVES_COLUMN, ID_COLUMN].map(|column| self.text(row, column));
        Some(Tile { kind, moves, id })
    }

    /// The tiles that have a row, in order.
    pub fn painted(&self) -> impl Iterator<Item = Spot> {
        self.rows.chunk_by(|one, next| one.0 == next.0).map(|rows| rows[0].0)
    }

    fn role_at(&self, spot: Spot) -> Option<Role> {
        let name = self.table.cell(self.row_at(spot)?, TILE_COLUMN).text()?;
        Some(self.kinds.iter().find(|kind| same_name(&kind.name, name))?.role)
    }

    /// Paints a stroke with a kind of tile, and with the Moves and the ID of `brush`.
    pub fn paint(&self, editor: &Editor<'_>, stroke: &Stroke, kind: &Kind, brush: &Tile) -> Outcome {
        let moves = if kind.role == Role::Enemy { brush.moves.trim() } else { "" };
        let own = Tile { kind: kind.name.clone(), moves: moves.into(), id: brush.id.trim().into() };
        let (floor, wall) = (Tile::plain(FLOOR), Tile::plain(WALL));
        if !stroke.corners().iter().chain(&stroke.trail).all(|spot| spot.is_in_reach()) {
            return Err(format!("a level reaches {REACH} tiles from its middle, and no further").into());
        }
        if kind.role == Role::Start && !stroke.erases && stroke.brush != Brush::Room {
            let starts = self.painted().filter(|spot| *spot != stroke.end && self.role_at(*spot) == Some(Role::Start));
            starts.for_each(|spot| self.put(editor, spot, Some(&floor)));
            self.put(editor, stroke.end, Some(&own));
            return Ok(());
        }
        for (spot, is_edge) in stroke.tiles() {
            let tile = match (self.role_at(spot), stroke.brush) {
                (None | Some(Role::Floor | Role::Wall), _) | (_, Brush::Box | Brush::Room) if stroke.erases => None,
                _ if stroke.erases => Some(&floor),
                // A room that overlaps another joins it, and leaves what stands in it.
                (None, Brush::Room) if is_edge => Some(&wall),
                (None | Some(Role::Wall), Brush::Room) if !is_edge => Some(&floor),
                (_, Brush::Room) => continue,
                _ => Some(&own),
            };
            self.put(editor, spot, tile);
        }
        Ok(())
    }

    fn put(&self, editor: &Editor<'_>, spot: Spot, tile: Option<&Tile>) {
        let [rows, later] = self.rows_from(spot);
        rows.iter().skip(usize::from(tile.is_some())).for_each(|(_, row)| editor.remove_row(&self.table, *row));
        let Some(Tile { kind, moves, id }) = tile else { return };
        let cells = [(TILE_COLUMN, kind.as_str()), (MOVES_COLUMN, moves), (ID_COLUMN, id)].into_iter();
        if let Some(&(_, row)) = rows.first() {
            for (column, text) in cells.filter(|(column, text)| self.text(row, column) != *text) {
                editor.set_cell(&self.table, row, column, if text.is_empty() { Value::Empty } else { text.into() });
            }
        } else {
            // Rows are kept in the order of their tiles, so that painting in two places changes lines that are apart.
            let above = later.first().map_or(self.table.rows.len(), |(_, row)| *row);
            let place = [(X_COLUMN, spot.x), (Y_COLUMN, spot.y)].map(|(column, at)| (column, i64::from(at).into()));
            let filled = cells.filter(|(_, text)| !text.is_empty()).map(|(column, text)| (column, text.into()));
            editor.insert_row(&self.table, above, &row_name(spot), &Vec::from_iter(place.into_iter().chain(filled)));
        }
    }
}
