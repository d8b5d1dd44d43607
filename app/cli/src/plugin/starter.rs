//! `plugin new` and `plugin update-sdk`.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use beatwright_project::Problem;
use heck::{ToSnakeCase, ToTitleCase};
use include_dir::{Dir, include_dir};

use super::sdk::{self, File};
use crate::commands::{plugins, print};

/// Cargo and git would take its `Cargo.toml.in` and `dot.` files for ours, under their real names.
static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../plugin-api/starter");
/// The versions that the SDK is tested with. The first build drops those that a plugin does not use.
const LOCK: &str = include_str!("../../../../Cargo.lock");
const LONGEST_ID: usize = 32;

#[derive(clap::Subcommand)]
pub enum Starter {
    /// Make a plugin's crate, with a component, a panel, tests and the SDK
    New {
        /// A folder that is empty or does not exist yet
        dir: PathBuf,
        /// What scenes store its components under [default: from the folder's name]
        #[arg(long)]
        id: Option<String>,
    },
    /// Replace the SDK in a plugin's crate with this program's
    UpdateSdk {
        /// The crate's folder
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
}

impl Starter {
    pub fn run(self) -> Result<ExitCode, Problem> {
        let (done, failed, folder) = match &self {
            Self::New { dir, id } => (create(dir, id.as_deref()), "make a plugin", dir),
            Self::UpdateSdk { dir } => (update_sdk(dir), "update the SDK", dir),
        };
        let fault = |cause| Problem::error("", 0, format!("cannot {failed} in {}: {cause}", folder.display()));
        print(&done.map_err(fault)?).map(|()| ExitCode::SUCCESS)
    }
}

fn refuse<T>(cause: impl Display) -> io::Result<T> {
    Err(io::Error::other(cause.to_string()))
}

fn create(folder: &Path, id: Option<&str>) -> io::Result<String> {
    let whole = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
    let folder_name = whole.file_name().unwrap_or_default().to_string_lossy();
    let id = id.map_or_else(|| folder_name.to_snake_case(), str::to_owned);
    if let Some(cause) = unfit(&id) {
        return refuse(format!("the id \"{id}\" {cause}; give another with --id"));
    }
    let name = id.to_title_case();
    let fill_in = |(path, bytes): File| {
        let path = path.to_string_lossy().replace("dot.", ".").replace(".in", "");
        let text = String::from_utf8_lossy(&bytes).replace("my_plugin", &id).replace("My Plugin", &name);
        (path.into(), text.into())
    };
    let mut files: Vec<File> = sdk::files_in(&STARTER, "").into_iter().map(fill_in).collect();
    files.push(("Cargo.lock".into(), LOCK.into()));
    files.extend(sdk::files().into_iter().map(|(path, bytes)| (Path::new("sdk").join(path), bytes)));

    fs::create_dir_all(&whole)?;
    // A fresh clone has hidden files of its own, such as `.git`. They stay as they are.
    if whole.read_dir()?.flatten().any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        return refuse("the folder is not empty");
    }
    files.retain(|(path, _)| !whole.join(path).exists());
    write_all(&whole, &files)?;
    let next = "There, run `cargo build`, then `beatwright PROJECT --plugin .`";
    Ok(format!("Made the plugin {id} in {}. {next}\n", folder.display()))
}

/// Why an id cannot be one. It is also the name of the crate and of its library.
fn unfit(id: &str) -> Option<String> {
    let is_plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_';
    let is_ours = id.starts_with("beatwright") || plugins().plugins().iter().any(|plugin| plugin.info.id == id);
    let is_rusts = ["std", "alloc", "proc_macro", "test"].contains(&id);
    if !id.starts_with(|first: char| first.is_ascii_lowercase()) || !id.chars().all(is_plain) {
        Some("must start with a letter, and have only a to z, digits and _".into())
    } else if id.len() > LONGEST_ID {
        Some(format!("is longer than {LONGEST_ID} letters"))
    } else if is_ours {
        Some("is taken by Beatwright or an installed plugin".into())
    } else {
        is_rusts.then(|| "is a name that Rust keeps for itself".into())
    }
}

/// The old SDK is moved into `target`, in case its author had changed it.
fn update_sdk(folder: &Path) -> io::Result<String> {
    let current = folder.join("sdk");
    if !fs::read_to_string(current.join("Cargo.toml")).is_ok_and(|text| text.contains("name = \"beatwright-plugin\"")) {
        return refuse("it has no sdk folder as `plugin new` makes one");
    }
    let target = folder.join("target");
    fs::create_dir_all(&target)?;
    let staging = tempfile::Builder::new().prefix("sdk-").tempdir_in(target)?.keep();
    let (new, old) = (staging.join("new"), staging.join("old"));
    write_all(&new, &sdk::files())?;
    fs::rename(&current, &old)?;
    fs::rename(&new, &current).inspect_err(|_| drop(fs::rename(&old, &current)))?;
    Ok(format!("The SDK is now Beatwright {}'s. The one before is in {}.\n", env!("CARGO_PKG_VERSION"), old.display()))
}

fn write_all(folder: &Path, files: &[File]) -> io::Result<()> {
    files.iter().try_for_each(|(path, bytes)| {
        let whole = folder.join(path);
        let written = fs::create_dir_all(whole.parent().unwrap_or(folder)).and_then(|()| fs::write(&whole, bytes));
        written.or_else(|error| refuse(format!("{}: {error}", path.display())))
    })
}
