//! A project as players get it: the files that it needs, checked on their own.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use beatwright_platform::plugins::Plugins;
use beatwright_project::{Bytes, Files, InlineJobs, MANIFEST, Manifest, Media, Problem, Project};
use beatwright_runtime::catalog::Found;
use image::imageops::{FilterType, overlay};
use image::{DynamicImage, RgbaImage};

use crate::parcel::Content;
use crate::selection::Selection;
use crate::{fault, file_name};

pub(crate) struct Game {
    /// Never empty.
    pub title: String,
    pub icon: RgbaImage,
    pub manifest: Arc<Manifest>,
    /// By their paths in the project, its plugins' assets included.
    pub files: BTreeMap<String, Content>,
    /// The plugins that it uses, besides those that come with Beatwright.
    pub plugins: Vec<Found>,
    /// The crates of those that do, as far as it uses them.
    pub bundled: Vec<String>,
    pub warnings: Vec<Problem>,
    pub left_out: Vec<String>,
}

impl Game {
    /// Refuses a game with errors, and gives all its problems.
    pub fn gather(folder: &Path, plugins: &Plugins) -> Result<Self, Vec<Problem>> {
        let alone = |problem| vec![problem];
        let (source, registry) = (plugins.files().map_err(alone)?, plugins.registry());
        let (title, text, manifest) = titled_manifest(&*source, folder).map_err(alone)?;
        let selection = Selection::of(&*source, &manifest, &registry)?;
        let of_project = |path: String| (path.clone(), Content::Project(Arc::clone(&source), path));
        let mut files: BTreeMap<_, _> = selection.files.into_iter().map(of_project).collect();
        files.insert(MANIFEST.into(), Content::Bytes(text.into()));

        let mut project = Project::open(Arc::new(Gathered(files.clone())), Arc::new(InlineJobs)).map_err(alone)?;
        let mut problems = beatwright_runtime::check(&mut project, &registry);
        for problem in &mut problems {
            if let Some(path) = selection.left_out.iter().find(|path| problem.text.contains(path.as_str())) {
                let text =
                    format!("{}; {path} is left out of the export, which [export] in {MANIFEST} decides", problem.text);
                *problem = Problem::error(&problem.file, problem.line, text);
            }
        }
        let icon = icon(&mut project).unwrap_or_else(|problem| {
            problems.push(problem);
            RgbaImage::default()
        });
        if problems.iter().any(Problem::is_error) {
            return Err(problems);
        }
        let (manifest, plugins, left_out) = (project.manifest(), selection.plugins, selection.left_out);
        Ok(Self { title, icon, manifest, files, plugins, bundled: selection.bundled, warnings: problems, left_out })
    }

    /// The icon in the middle of a square, as a PNG.
    pub fn icon_png(&self, side: u32) -> Vec<u8> {
        let fitted = DynamicImage::from(self.icon.clone()).resize(side, side, FilterType::Lanczos3);
        let mut square = RgbaImage::new(side, side);
        let [x, y] = [fitted.width(), fitted.height()].map(|length| i64::from((side - length) / 2));
        overlay(&mut square, &fitted, x, y);
        beatwright_player::png(&square).expect("a small picture can be encoded in memory")
    }
}

/// A game without a title takes its folder's name, which its window and its save data then go by.
fn titled_manifest(files: &dyn Files, folder: &Path) -> Result<(String, String, Manifest), Problem> {
    let bytes = beatwright_project::read_limited(files, MANIFEST)
        .map_err(|error| Problem::error(MANIFEST, 0, error.to_string()))?;
    let text = beatwright_project::text_of(MANIFEST, bytes)?;
    let manifest = Manifest::parse(&text)?;
    if !manifest.title.trim().is_empty() {
        return Ok((manifest.title.clone(), text, manifest));
    }
    let title = file_name(folder);
    let text = Manifest::text_with(&text, "title", &title.as_str().into()).map_err(fault)?;
    Ok((title, text, manifest))
}

fn icon(project: &mut Project) -> Result<RgbaImage, Problem> {
    let path = project.manifest().icon.clone();
    let cause = match project.image(&path) {
        Media::Ready(image) => return Ok(RgbaImage::clone(&image)),
        _ if path.is_empty() => {
            let icon = beatwright_player::icon();
            return Ok(RgbaImage::from_raw(icon.width, icon.height, icon.rgba).unwrap_or_default());
        }
        Media::Broken(cause) => cause,
        Media::Missing | Media::Loading => "the game has no such file".into(),
    };
    Err(Problem::error(MANIFEST, 0, format!("the icon {path} cannot be used: {cause}")))
}

/// Only the files that go into the export, so that the check sees what a player's game will.
struct Gathered(BTreeMap<String, Content>);

impl Gathered {
    fn content(&self, path: &str) -> io::Result<&Content> {
        self.0.get(path).ok_or_else(|| ErrorKind::NotFound.into())
    }
}

impl Files for Gathered {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.content(path)?.read()
    }

    fn read_start(&self, path: &str, count: usize) -> io::Result<Vec<u8>> {
        let mut start = Vec::new();
        io::copy(&mut io::Read::take(self.content(path)?.open()?, count as u64), &mut start)?;
        Ok(start)
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Bytes>> {
        match self.content(path)? {
            Content::Project(files, path) => files.open(path),
            content => Ok(Box::new(io::Cursor::new(content.read()?))),
        }
    }

    fn list(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    fn write(&self, _: &str, _: &[u8]) -> io::Result<()> {
        Err(ErrorKind::ReadOnlyFilesystem.into())
    }

    fn remove(&self, _: &str) -> io::Result<()> {
        Err(ErrorKind::ReadOnlyFilesystem.into())
    }
}
