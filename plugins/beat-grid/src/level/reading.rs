//! A level from its table, which has a row for each painted tile.

use beatwright_plugin::{Cell, Value, same_name};

use super::{Bounds, Kind, Level, REACH, Role, Spawn, Spot, VOID};
use crate::faults::{Faults, Place, number_in};

pub const X_COLUMN: &str = "X";
pub const Y_COLUMN: &str = "Y";
pub const TILE_COLUMN: &str = "Tile";
pub const MOVES_COLUMN: &str = "Moves";
pub const ID_COLUMN: &str = "ID";

/// A level table's cells. All but `moves` and `id`, which may be empty, are as long as the table.
#[derive(Default)]
pub struct Columns<'a> {
    x: Vec<Cell<'a>>,
    y: Vec<Cell<'a>>,
    tile: Vec<Cell<'a>>,
    moves: Vec<Cell<'a>>,
    id: Vec<Cell<'a>>,
}

impl<'a> Columns<'a> {
    /// The error is the name of a column that the table lacks.
    pub fn fetch(column: impl Fn(&str) -> Option<Vec<Cell<'a>>>) -> Result<Self, &'static str> {
        let [x, y, tile] = [X_COLUMN, Y_COLUMN, TILE_COLUMN].map(|name| column(name).ok_or(name));
        let [moves, id] = [MOVES_COLUMN, ID_COLUMN].map(|name| column(name).unwrap_or_default());
        Ok(Self { x: x?, y: y?, tile: tile?, moves, id })
    }

    /// A row's place and its kind. A blank row has none.
    fn tile(&self, row: usize, kinds: &[Kind]) -> Result<Option<(Spot, u16)>, String> {
        let (x, y, tile) = (self.x[row], self.y[row], self.tile[row]);
        let is_reported = |cell| matches!(cell, Cell::Number(number) if number.is_nan());
        if [x, y, tile] == [Cell::Empty; 3] || [x, y, tile].into_iter().any(is_reported) {
            return Ok(None);
        }
        let whole = |cell, column| match number_in(cell, column)? {
            Some(number) if number.fract() == 0.0 && number.abs() <= f64::from(REACH) => Ok(number as i32),
            Some(number) => Err(format!("{column} is {number}; it is a whole number from -{REACH} to {REACH}")),
            None => Err(format!("it has no {column}")),
        };
        let exact = kinds.iter().position(|kind| tile == Cell::Text(&kind.name));
        let kind = exact.map_or_else(|| named(kinds, &Value::from(tile).to_string()), Ok)?;
        Ok(Some((Spot::new(whole(x, X_COLUMN)?, whole(y, Y_COLUMN)?), kind as u16)))
    }
}

fn named(kinds: &[Kind], name: &str) -> Result<usize, String> {
    kinds.iter().position(|kind| same_name(&kind.name, name)).ok_or_else(|| {
        let names: Vec<_> = kinds.iter().take(40).map(|kind| kind.name.as_str()).collect();
        format!("there is no kind of tile \"{}\"; choose from {}", name.trim(), names.join(", "))
    })
}

fn around(spots: impl Iterator<Item = Spot>) -> Bounds {
    let corners = spots.map(|spot| glam::ivec2(spot.x, spot.y)).map(|point| (point, point));
    let Some((least, most)) = corners.reduce(|(least, most), (point, _)| (least.min(point), most.max(point))) else {
        return Bounds::default();
    };
    Bounds { corner: Spot::new(least.x - 1, least.y - 1), width: most.x - least.x + 3, height: most.y - least.y + 3 }
}

impl Level {
    pub fn read(columns: &Columns<'_>, kinds: Vec<Kind>, faults: &mut Faults) -> Self {
        let mut tiles = Vec::with_capacity(columns.tile.len());
        for row in 0..columns.tile.len() {
            match columns.tile(row, &kinds) {
                Ok(tile) => tiles.extend(tile.map(|(spot, kind)| (row, spot, kind))),
                Err(cause) => faults.error(Place::Row(row), cause),
            }
        }
        let bounds = around(tiles.iter().map(|(_, spot, _)| *spot));
        let mut level = Self { kinds, bounds, cells: vec![VOID; bounds.area()], ..Self::default() };
        let mut goals = Vec::new();
        for (row, spot, kind) in tiles {
            let Some(cell) = bounds.index(spot).map(|index| &mut level.cells[index]) else { continue };
            if *cell != VOID {
                let earlier = &level.kinds[usize::from(*cell)].name;
                faults
                    .warning(Place::Row(row), format!("an earlier row puts {earlier} on {spot}, so this is left out"));
                continue;
            }
            *cell = kind;
            if columns.id.get(row).is_some_and(|id| *id != Cell::Empty) {
                level.parts.insert(spot, row as u32 + 1);
            }
            match (level.kinds[usize::from(kind)].role, level.start) {
                (Role::Start, None) => level.start = Some(spot),
                (Role::Start, Some(start)) => {
                    faults.warning(Place::Row(row), format!("there is a start already, at {start}"));
                }
                (Role::Enemy, _) => {
                    let cell = columns.moves.get(row).filter(|cell| **cell != Cell::Empty);
                    let route = cell.map(|cell| Value::from(*cell).to_string().parse()).transpose();
                    let route = route.map_err(|cause| faults.error(Place::Row(row), format!("Moves: {cause}")));
                    level.spawns.push(Spawn { home: spot, kind, route: route.unwrap_or_default() });
                }
                (Role::Goal, _) => goals.push((row, spot)),
                _ => {}
            }
        }
        level.spawns.sort_by_key(|spawn| spawn.home);
        level.check_goals(&goals, faults);
        level
    }
}
