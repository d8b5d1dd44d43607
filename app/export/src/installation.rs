//! Where an export's player comes from: beside this program, or a release archive for any system.

use std::env::consts::OS;
use std::fs::File;
use std::path::{Path, PathBuf};

use beatwright_platform::disk::user_folder;
use beatwright_platform::libraries::this_platform;
use beatwright_project::Problem;
use flate2::read::GzDecoder;
use tempfile::TempDir;

use crate::parcel::Content;
use crate::{at, fault, file_name, inside};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The file in which a release gives its version.
const VERSION_FILE: &str = "VERSION";
/// The licences of the libraries in a release's programs, which packaging collects.
const LIBRARIES_NOTICES: &str = "licenses/THIRD-PARTY.txt";
const OWN_NOTICES: [(&str, &str); 3] = [
    ("This game runs on Beatwright", include_str!("../../../LICENSE-MIT")),
    ("The fonts Inter and Noto Sans CJK", include_str!("../../../assets/fonts/OFL.txt")),
    ("Phosphor Icons", include_str!("../../../assets/fonts/Phosphor-LICENSE.txt")),
];

pub(crate) struct Installation {
    /// Holds the programs.
    pub folder: PathBuf,
    /// What the user knows it by.
    pub name: String,
    _unpacked: Option<TempDir>,
}

impl Installation {
    /// The one that `platform` means in an [`crate::Order`].
    pub fn find(platform: &str, program: &Path, progress: &dyn Fn(&str)) -> Result<Self, Problem> {
        let platform = platform.trim();
        if ["", OS, &this_platform()].iter().any(|own| own.eq_ignore_ascii_case(platform)) {
            // The program may have been started through a link.
            let folder = program.canonicalize().map_err(at(program))?.with_file_name("");
            return Ok(Self { name: folder.display().to_string(), folder, _unpacked: None });
        }
        // An earlier export may well be in a folder called `windows`.
        let is_name = ["linux", "windows", "macos"].iter().any(|system| platform.to_lowercase().starts_with(system))
            && !platform.contains(['.', '/', '\\']);
        let path = if is_name { downloaded(&platform.to_lowercase())? } else { platform.into() };
        if !path.exists() {
            let advice = "give a release archive's path, or linux, windows or macos";
            return Err(fault(format!("the platform {platform} is no file or folder; {advice}")));
        }
        progress(&format!("Reading {}", path.display()));
        Self::release(&path)
    }

    fn release(path: &Path) -> Result<Self, Problem> {
        let name = path.display().to_string();
        let refusal = |cause: String| fault(format!("{name} is not a Beatwright release archive: {cause}"));
        let unpacked = path.is_file().then(|| unpack(path)).transpose().map_err(|error| refusal(error.to_string()))?;
        let top = unpacked.as_ref().map_or(path, TempDir::path);
        let folder = [top.to_owned()].into_iter().chain(inside(top)).find(|folder| folder.join(VERSION_FILE).is_file());
        let folder = folder.ok_or_else(|| refusal(format!("it has no {VERSION_FILE} file")))?;
        let version = std::fs::read_to_string(folder.join(VERSION_FILE)).map_err(at(path))?;
        match version.trim() {
            VERSION => Ok(Self { folder, name, _unpacked: unpacked }),
            other => {
                Err(fault(format!("{name} is Beatwright {other}, and this is {VERSION}; use that version's archive")))
            }
        }
    }

    /// The licences that must go with its player.
    pub fn notices(&self) -> Content {
        let own: String = OWN_NOTICES.iter().map(|(what, text)| format!("{what}\n\n{text}\n\n")).collect();
        let libraries = std::fs::read(self.folder.join(LIBRARIES_NOTICES)).unwrap_or_default();
        Content::Bytes([own.into_bytes(), libraries].concat())
    }

    /// Says so if those lack the libraries' licences.
    pub fn lack_of_notices(&self) -> Option<Problem> {
        let text = "this Beatwright was built from source, so Licenses.txt lacks the licences of the libraries in the \
                    player; to publish the game, export it with the player of a release archive";
        (!self.folder.join(LIBRARIES_NOTICES).exists()).then(|| Problem::warning("", 0, text))
    }
}

/// The archive of this version for a platform, by the name that it is released under.
fn downloaded(platform: &str) -> Result<PathBuf, Problem> {
    let start = format!("beatwright-{VERSION}-{platform}");
    let downloads = directories::UserDirs::new()
        .map(|user| user.download_dir().map_or_else(|| user.home_dir().join("Downloads"), Path::to_owned));
    let folders = [std::env::current_dir().ok(), user_folder().map(|folder| folder.join("platforms")), downloads];
    let folders = Vec::from_iter(folders.into_iter().flatten());
    let is_it = |name: String| name.starts_with(&start) && [".zip", ".tar.gz"].iter().any(|end| name.ends_with(end));
    let shown = |paths: &[PathBuf]| Vec::from_iter(paths.iter().map(|path| path.display().to_string())).join(", ");
    for folder in &folders {
        match &Vec::from_iter(inside(folder).into_iter().filter(|path| is_it(file_name(path))))[..] {
            [] => {}
            [only] => return Ok(only.clone()),
            several => return Err(fault(format!("{platform} could mean any of {}; give one's path", shown(several)))),
        }
    }
    Err(fault(format!(
        "there is no release archive for {platform}; download the one whose name begins {start}, and give its path or \
         put it in one of {}",
        shown(&folders)
    )))
}

fn unpack(archive: &Path) -> std::io::Result<TempDir> {
    let (file, folder) = (File::open(archive)?, tempfile::tempdir()?);
    match crate::output::is_zip(archive) {
        true => zip::ZipArchive::new(file)?.extract(&folder)?,
        false => tar::Archive::new(GzDecoder::new(file)).unpack(&folder)?,
    }
    Ok(folder)
}
