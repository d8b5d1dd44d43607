//! The kinds of tile: those that every grid has, and those that a table adds or changes.

use beatwright_plugin::{AsCell, Color, Value, same_name};

use super::Route;
use crate::faults::{Faults, Place, number_in};

pub const FLOOR: &str = "Floor";
pub const WALL: &str = "Wall";
pub const START: &str = "Start";
const MOST_KINDS: usize = 1000;

/// What a kind of tile does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Floor,
    Wall,
    Start,
    Goal,
    Door,
    Pickup,
    Enemy,
}

const ROLES: [(&str, Role); 7] = [
    (FLOOR, Role::Floor),
    (WALL, Role::Wall),
    (START, Role::Start),
    ("Goal", Role::Goal),
    ("Door", Role::Door),
    ("Pickup", Role::Pickup),
    ("Enemy", Role::Enemy),
];

#[derive(Clone, Debug, Default)]
pub struct Kind {
    pub name: String,
    pub role: Role,
    pub image: String,
    /// With none, a floor or a wall has the grid's own colour.
    pub color: Option<Color>,
    pub route: Route,
    /// How many strikes defeat an enemy. With 0 it cannot be struck.
    pub health: u32,
    pub damage: f64,
    /// How many steps away a chaser notices the player. 0 is any.
    pub sight: u32,
    pub points: i64,
    pub heals: f64,
    /// The key that a pickup gives, or that a door takes.
    pub key: String,
    /// Sent as it is entered, taken, opened or defeated.
    pub message: String,
}

impl Kind {
    fn new(name: &str, role: Role) -> Self {
        let color = match role {
            Role::Floor | Role::Wall => None,
            Role::Start => Some(0x55e6ff),
            Role::Goal => Some(0x4be3a4),
            Role::Door | Role::Pickup => Some(0xffc24b),
            Role::Enemy => Some(0xff5c8a),
        };
        let points = if role == Role::Enemy { 200 } else { 0 };
        Self {
            name: name.into(),
            role,
            color: color.map(Color::hex),
            health: 1,
            damage: 1.0,
            points,
            ..Self::default()
        }
    }

    fn set(&mut self, column: &str, value: &Value) -> Result<(), String> {
        let text = || value.to_string().trim().to_owned();
        let amount = || match number_in(value.as_cell(), column)? {
            Some(number) if !(0.0..=1e9).contains(&number) => Err(format!("{column}: it goes from 0 to 1000000000")),
            number => Ok(number.unwrap_or(0.0)),
        };
        match column {
            "Image" => self.image = text(),
            "Color" => self.color = Some(text().parse().map_err(|cause| format!("Color: {cause}"))?),
            "Moves" => self.route = text().parse().map_err(|cause| format!("Moves: {cause}"))?,
            "Health" => self.health = amount()?.ceil() as u32,
            "Damage" => self.damage = amount()?,
            "Sight" => self.sight = amount()?.ceil() as u32,
            "Points" => self.points = amount()?.round() as i64,
            "Heals" => self.heals = amount()?,
            "Key" => self.key = text(),
            _ => self.message = text(),
        }
        Ok(())
    }
}

const COLUMNS: [&str; 10] =
    ["Image", "Color", "Moves", "Health", "Damage", "Sight", "Points", "Heals", "Key", "Message"];

/// The first is the floor that everything else stands on.
pub fn usual() -> Vec<Kind> {
    let enemy = |name, color, route: &str| Kind {
        color: Some(Color::hex(color)),
        route: route.parse().unwrap_or_default(),
        ..Kind::new(name, Role::Enemy)
    };
    vec![
        Kind::new(FLOOR, Role::Floor),
        Kind::new(WALL, Role::Wall),
        Kind::new(START, Role::Start),
        Kind::new("Goal", Role::Goal),
        Kind { points: 100, ..Kind::new("Coin", Role::Pickup) },
        Kind { heals: 1.0, color: Some(Color::hex(0xff5c8a)), ..Kind::new("Heart", Role::Pickup) },
        Kind { key: "Gold".into(), ..Kind::new("Key", Role::Pickup) },
        Kind { key: "Gold".into(), ..Kind::new("Door", Role::Door) },
        enemy("Pacer", 0x7be06b, "pace right"),
        enemy("Climber", 0xb98cff, "pace up"),
        Kind { sight: 6, ..enemy("Chaser", 0xff7a59, "wait, chase") },
        Kind { health: 0, ..enemy("Spikes", 0xc9cde4, "") },
    ]
}

/// The usual kinds, with a table's. It has a row for each of `names`, and `column` gives its cells.
pub fn read(names: &[String], column: impl Fn(&str) -> Vec<Value>, faults: &mut Faults) -> Vec<Kind> {
    let (mut kinds, roles, columns) = (usual(), column("Is"), COLUMNS.map(|name| (name, column(name))));
    if names.len() > MOST_KINDS {
        faults.error(Place::Row(MOST_KINDS), format!("there can be {MOST_KINDS} kinds of tile; the rest are left out"));
    }
    for (row, name) in names.iter().enumerate().take(MOST_KINDS) {
        let filled = |cells: &'_ Vec<Value>| cells.get(row).is_some_and(|cell| !cell.to_string().trim().is_empty());
        let known = kinds.iter().position(|kind| same_name(&kind.name, name));
        let stated = filled(&roles).then(|| roles[row].to_string());
        let role = stated.as_deref().and_then(|stated| ROLES.iter().find(|(name, _)| same_name(name, stated)));
        if names[..row].iter().any(|earlier| same_name(earlier, name)) {
            faults
                .warning(Place::Row(row), "an earlier row has this name too; where both fill a cell, this one counts");
        }
        let index = match (known, role.map(|(_, role)| *role)) {
            (Some(index), None) if stated.is_none() => index,
            (Some(index), Some(role)) if kinds[index].role == role => index,
            (Some(index @ 3..), Some(role)) => {
                kinds[index] = Kind::new(name, role);
                index
            }
            (Some(_), Some(_)) => {
                faults.error(Place::Row(row), "Floor, Wall and Start cannot be made something else");
                continue;
            }
            (None, Some(role)) => {
                kinds.push(Kind::new(name.trim(), role));
                kinds.len() - 1
            }
            _ if stated.is_none() && !columns.iter().any(|(_, cells)| filled(cells)) => continue,
            _ => {
                let choices = ROLES.map(|(name, _)| name).join(", ");
                faults.error(Place::Row(row), format!("its Is has to be one of {choices}"));
                continue;
            }
        };
        for (column, cells) in columns.iter().filter(|(_, cells)| filled(cells)) {
            kinds[index].set(column, &cells[row]).unwrap_or_else(|cause| faults.error(Place::Row(row), cause));
        }
    }
    kinds
}
