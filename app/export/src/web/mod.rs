//! A game as static files: the web player, and the game's own files in one download.

mod linking;
mod preview;

use std::path::PathBuf;

use beatwright_project::{MANIFEST, Manifest, Problem, alike, with_text_as_paths};
use beatwright_runtime::Registry;
use beatwright_runtime::catalog::{Found, Origin};
use serde_json::json;

pub use self::preview::Preview;
use crate::game::Game;
use crate::installation::Installation;
use crate::parcel::{Content, Parcel};
use crate::{at, fault, file_name, inside};

const PAGE: &str = "index.html";
const MODULE: &str = "player.wasm";
/// A player with only the plugins of a game of note lanes.
const SMALL_MODULE: &str = "small-player.wasm";
const ICON_SIDE: u32 = 192;
/// The page holds all of them in memory, beside their decoded sound, and a module has 4 GiB at most.
const MOST_BYTES: usize = 1 << 30;

pub(crate) fn parcel(
    game: &Game,
    registry: &Registry,
    installation: &Installation,
    progress: &dyn Fn(&str),
) -> Result<Parcel, Problem> {
    let (player, mut parcel) = (player_folder(installation)?, Parcel::default());
    let read = |name: &str| std::fs::read(player.join(name)).map_err(at(&player.join(name)));
    let has = |module: &[u8], crate_name: &str| linking::mentions(module, &linking::entry_of(crate_name));
    let (module, own_entries) = match read(SMALL_MODULE)? {
        _ if !game.plugins.is_empty() => linking::with_plugins(&player, game, progress)?,
        small if game.bundled.iter().all(|name| has(&small, name)) => (small, Vec::new()),
        _ => (read(MODULE)?, Vec::new()),
    };
    let bundled = registry.found().iter().filter(|found| found.is_running() && found.origin == Origin::Bundled);
    let (present, absent): (Vec<_>, Vec<_>) = bundled.partition(|found| has(&module, &found.place));
    // The bundled ones come first, as they do natively, so that their input actions keep their keys.
    let plugins = Vec::from_iter(present.iter().map(|found| linking::entry_of(&found.place)).chain(own_entries));
    let (files, data, needs_fallback) = pack(game, &manifest_without(&absent, game, registry)?)?;

    let font = needs_fallback.then(|| ("fallback.otf", beatwright_fonts::FALLBACK.to_vec()));
    let mut downloads = serde_json::Map::new();
    for (name, bytes) in [(MODULE, module), ("game.data", data)].into_iter().chain(font) {
        downloads.insert(name.into(), bytes.len().into());
        parcel.add(name, Content::Bytes(bytes));
    }
    let listing = json!({ "downloads": downloads, "plugins": plugins, "files": files });
    parcel.add("game.json", Content::Bytes(listing.to_string().into()));

    let page = std::fs::read_to_string(player.join(PAGE)).map_err(at(&player.join(PAGE)))?;
    let title = html_escape::encode_quoted_attribute(&game.title);
    parcel.add(PAGE, Content::Bytes(page.replace("GAME_TITLE", &title).into()));
    for script in inside(&player).into_iter().filter(|path| path.extension().is_some_and(|ending| ending == "js")) {
        parcel.add(file_name(&script), Content::File(script));
    }
    parcel.add("icon.png", Content::Bytes(game.icon_png(ICON_SIDE)));
    parcel.add("Licenses.txt", installation.notices());
    parcel.warnings.extend(installation.lack_of_notices());
    Ok(parcel)
}

fn player_folder(installation: &Installation) -> Result<PathBuf, Problem> {
    let folder = installation.folder.join("web");
    if folder.join(MODULE).is_file() {
        return Ok(folder);
    }
    Err(fault(format!(
        "{} has no web player; in a checkout, build it with `./dev web`, or else give a release archive of this version \
         as the platform",
        installation.name
    )))
}

/// The project's file, with the input actions of plugins that the player lacks. Any component may use those.
fn manifest_without(absent: &[&Found], game: &Game, registry: &Registry) -> Result<String, Problem> {
    let text = beatwright_project::text_of(MANIFEST, game.files[MANIFEST].read().map_err(at(MANIFEST.as_ref()))?)?;
    let theirs = absent.iter().filter_map(|found| registry.serving(&found.id)).flat_map(|it| &it.info.input_actions);
    let is_lost = |name: &str| {
        theirs.clone().any(|action| action.name == name)
            && !game.manifest.actions.iter().any(|(own, _)| alike(own, name))
    };
    let mut lost = registry.default_bindings().iter().filter(|(name, _)| is_lost(name));
    lost.try_fold(text, |text, (name, controls)| Manifest::text_with_action(&text, name, Some(controls))).map_err(fault)
}

/// Paths, each with its file's length.
type Listing<'a> = Vec<(&'a str, usize)>;

/// The game's files, those one after another, and whether their text needs the fallback font.
fn pack<'a>(game: &'a Game, manifest: &str) -> Result<(Listing<'a>, Vec<u8>, bool), Problem> {
    let (mut files, mut data, mut needs_fallback) = (Vec::new(), Vec::new(), false);
    for (path, content) in &game.files {
        let bytes = match content.read().map_err(at(path.as_ref()))? {
            _ if path == MANIFEST => manifest.into(),
            svg if path.to_lowercase().ends_with(".svg") => with_text_as_paths(&svg).map_or(svg, Vec::from),
            bytes => bytes,
        };
        if data.len() + bytes.len() > MOST_BYTES {
            return Err(Problem::error(
                path,
                0,
                "with this file the game is over 1 GiB, which is the most for the web",
            ));
        }
        needs_fallback = needs_fallback || str::from_utf8(&bytes).is_ok_and(beatwright_fonts::needs_fallback);
        files.push((path.as_str(), bytes.len()));
        data.extend(bytes);
    }
    Ok((files, data, needs_fallback))
}
