//! The application bundle, which is how macOS learns a game's title and icon.

use beatwright_player::GAME_FOLDER;
use beatwright_project::Problem;
use icns::{IconFamily, Image};
use plist::{Dictionary, Value};

use crate::fault;
use crate::game::Game;
use crate::parcel::{Content, Parcel};

const ICON: &str = "icon.icns";

/// Adds what describes the application. Gives the paths for its program and for the game's files.
pub(super) fn add_bundle(parcel: &mut Parcel, game: &Game, name: &str) -> Result<(String, String), Problem> {
    let contents = format!("{name}.app/Contents");
    let failed = |error: &dyn std::fmt::Display| fault(format!("{name}.app cannot be made: {error}"));
    let (description, icon) = (description(game, name), icon(game));
    parcel.add(format!("{contents}/Info.plist"), Content::Bytes(description.map_err(|error| failed(&error))?));
    parcel.add(format!("{contents}/Resources/{ICON}"), Content::Bytes(icon.map_err(|error| failed(&error))?));
    Ok((format!("{contents}/MacOS/{name}"), format!("{contents}/Resources/{GAME_FOLDER}")))
}

fn description(game: &Game, name: &str) -> Result<Vec<u8>, plist::Error> {
    let id = game.manifest.save_name().replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let entries: [(&str, Value); 8] = [
        ("CFBundleDisplayName", game.title.replace(char::is_control, " ").into()),
        ("CFBundleExecutable", name.into()),
        ("CFBundleIconFile", ICON.into()),
        ("CFBundleIdentifier", format!("beatwright.{id}").into()),
        ("CFBundleName", name.into()),
        ("CFBundlePackageType", "APPL".into()),
        ("LSApplicationCategoryType", "public.app-category.music-games".into()),
        ("NSHighResolutionCapable", true.into()),
    ];
    let mut bytes = Vec::new();
    Value::from(Dictionary::from_iter(entries)).to_writer_xml(&mut bytes)?;
    Ok(bytes)
}

fn icon(game: &Game) -> std::io::Result<Vec<u8>> {
    let (mut family, mut bytes) = (IconFamily::new(), Vec::new());
    for side in [32, 128, 256, 512] {
        family.add_icon(&Image::read_png(std::io::Cursor::new(game.icon_png(side)))?)?;
    }
    family.write(&mut bytes)?;
    Ok(bytes)
}
