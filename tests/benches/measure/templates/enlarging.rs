//! Making a project ten times as large, without knowing its genre.

use std::path::Path;

use beatwright_platform::disk::Folder;
use beatwright_project::Files;
use toml::{Table, Value};

const TIMES: i64 = 10;
/// Entities that only have these can be copied without changing how the game plays.
const SCENERY: [&str; 4] = ["basics.sprite", "basics.shape", "basics.text", "basics.particles"];

fn copy_scenery(scene: &mut Table) {
    let Some(Value::Table(entities)) = scene.get_mut("entities") else { return };
    let is_scenery = |(id, entity): &(String, Value)| {
        let components = entity.get("components").and_then(Value::as_table);
        !id.contains('/') && components.is_some_and(|all| all.keys().all(|key| SCENERY.contains(&key.as_str())))
    };
    for (id, entity) in entities.clone().into_iter().filter(is_scenery) {
        for copy in 1..TIMES {
            let mut entity = entity.clone();
            let name = format!("{} copy {copy}", entity.get("name").and_then(Value::as_str).unwrap_or(&id));
            entity.as_table_mut().expect("it has components").insert("name".into(), name.into());
            entities.insert(format!("{id}-copy-{copy}"), entity);
        }
    }
}

/// A table on a timeline, played ten times over.
fn repeated(text: &str) -> Option<String> {
    let mut table: Table = text.parse().ok()?;
    let Value::Array(rows) = table.remove("rows")? else { return None };
    let beat = |row: &Value| row.get("Beat").and_then(|beat| beat.as_float().or(Some(beat.as_integer()? as f64)));
    let length = (rows.iter().filter_map(beat).reduce(f64::max)? / 4.0).ceil() * 4.0 + 4.0;
    let later = |lap: i64, row: &Value| {
        let mut cells = row.as_table()?.clone();
        cells.insert("Beat".into(), (beat(row)? + lap as f64 * length).into());
        cells.insert("_name".into(), format!("{} lap {lap}", row.get("_name")?.as_str()?).into());
        Some(format!("  {},\n", Value::Table(cells)))
    };
    let added: String = (1..TIMES).flat_map(|lap| rows.iter().filter_map(move |row| later(lap, row))).collect();
    Some(format!("{}{added}]\n", text.trim_end().strip_suffix(']')?))
}

/// Ten times the scenery in each scene, the rows in each table with beats, and the tunes, pictures and tables.
pub fn tenfold(project: &Path) {
    let folder = Folder::new(project.into());
    let write = |path: &str, text: &str| folder.write(path, text.as_bytes()).expect("the project can be written");
    for path in folder.list() {
        let Some((stem, ending)) = path.rsplit_once('.') else { continue };
        let Ok(text) = std::fs::read_to_string(project.join(&path)) else { continue };
        match ending {
            "scene" | "prefab" => {
                let mut scene = text.parse().expect("a template's scene is TOML");
                copy_scenery(&mut scene);
                write(&path, &scene.to_string());
            }
            "table" => repeated(&text).iter().for_each(|longer| write(&path, longer)),
            _ => {}
        }
        for copy in (1..TIMES).filter(|_| ["tune", "svg", "table"].contains(&ending)) {
            write(&format!("{stem} copy {copy}.{ending}"), &text);
        }
    }
}
