//! A game for Linux, Windows or macOS: the player under the game's name, with the game's files beside it.

mod macos;
mod plugins;
mod windows;

use std::path::{Path, PathBuf};

use beatwright_platform::libraries::Header;
use beatwright_player::GAME_FOLDER;
use beatwright_project::{Problem, portable_name};

use crate::game::Game;
use crate::installation::Installation;
use crate::parcel::{Content, Parcel};
use crate::{at, fault};

const PLAYER: &str = "beatwright-player";
const NOTICES: &str = "Licenses.txt";
const ICON: &str = "icon.png";

pub(crate) fn parcel(game: &Game, installation: &Installation) -> Result<Parcel, Vec<Problem>> {
    let (player, platform) = player_of(installation).map_err(|problem| vec![problem])?;
    let mut parcel = Parcel::default();
    let data = add_program(&mut parcel, game, &player, &platform).map_err(|problem| vec![problem])?;
    game.files.iter().for_each(|(path, content)| parcel.add(format!("{data}/{path}"), content.clone()));
    plugins::add(&mut parcel, &game.plugins, &platform, &data)?;
    parcel.add(NOTICES, installation.notices());
    parcel.warnings.extend(installation.lack_of_notices());
    Ok(parcel)
}

/// Adds the player with the game's title and icon, and gives the folder in which it looks for the game's files.
fn add_program(parcel: &mut Parcel, game: &Game, player: &Path, platform: &str) -> Result<String, Problem> {
    let (name, mut content) = (program_name(&game.title), Content::File(player.into()));
    let (program, data) = match platform.split('-').next() {
        Some("macos") => macos::add_bundle(parcel, game, &name)?,
        Some("windows") => {
            let plain = content.read().map_err(at(player))?;
            content = Content::Bytes(windows::with_icon(plain, game).map_err(at(player))?);
            (format!("{name}.exe"), GAME_FOLDER.into())
        }
        _ => {
            // A Linux program holds no icon, so this one is for shortcuts and launchers.
            parcel.add(ICON, Content::Bytes(game.icon_png(256)));
            (name, GAME_FOLDER.into())
        }
    };
    parcel.add(&program, content);
    parcel.program = Some(program);
    Ok(data)
}

/// Its path, and the platform that its own header names.
fn player_of(installation: &Installation) -> Result<(PathBuf, String), Problem> {
    let names = [PLAYER.into(), format!("{PLAYER}.exe")];
    let player = names.iter().map(|name| installation.folder.join(name)).find(|path| path.is_file());
    let player = player.ok_or_else(|| {
        fault(format!(
            "{} lacks {PLAYER}, the program that games ship with; install Beatwright again",
            installation.name
        ))
    })?;
    let platform = Header::read(&player).map_err(at(&player))?.platforms.swap_remove(0);
    Ok((player, platform))
}

/// The title as a file's name that nothing else beside the program has.
fn program_name(title: &str) -> String {
    let name = portable_name(title).unwrap_or("Game".into());
    let is_taken = [GAME_FOLDER, NOTICES, ICON].iter().any(|taken| taken.eq_ignore_ascii_case(&name));
    if is_taken { format!("{name} Game") } else { name }
}
