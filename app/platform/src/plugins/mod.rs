//! The plugins of one project: finding them, loading those that may run, and following their rebuilds.
//!
//! A survey does all that is slow or may crash: it finds the libraries, copies the changed ones and has a child process
//! try them. Once a program watches, that happens on another thread. What is left for the thread that runs the game is to
//! load a copy that is known to be sound.

mod assets;
pub mod bundle;
mod changes;
mod choices;
mod copies;
mod crates;
mod loading;
mod places;
mod survey;
mod trial;
mod watching;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use beatwright_project::{Files, Jobs, Problem, Project};
use beatwright_runtime::Registry;

use assets::Mounts;
use copies::Copies;
use loading::Loaded;
pub use places::Search;
use survey::{Look, Survey};
pub use trial::try_here;
use watching::Lookout;

/// A change to the plugins, to hand to whatever runs on them.
pub struct News {
    /// The plugins as they are now.
    pub registry: Rc<Registry>,
    /// The project's paths for those of their assets that have come, gone or changed.
    pub assets: Vec<String>,
}

/// The plugins of a project, or of none.
pub struct Plugins {
    search: Search,
    copies: Arc<Copies>,
    survey: Survey,
    loaded: Loaded,
    registry: Rc<Registry>,
    mounts: Mounts,
    lookout: Option<Lookout>,
    /// The changed assets, if there is news.
    news: Option<Vec<String>>,
}

impl Plugins {
    /// Loads all that may run. Whatever is refused is among the registry's problems.
    pub fn load(search: Search) -> Self {
        let copies = Arc::new(Copies::new(search.cache_folder.as_deref()));
        Self::load_after(search, copies, &Survey::default(), Loaded::default())
    }

    /// The plugins of another project. Libraries that both have are not loaded again.
    pub fn for_project(&self, folder: Option<&Path>) -> Self {
        let project = folder.map(places::real_path);
        let trusts_project = self.search.trusts_project && project == self.search.project;
        let search = Search { project, trusts_project, ..self.search.clone() };
        Self::load_after(search, Arc::clone(&self.copies), &self.survey, self.loaded.clone())
    }

    fn load_after(mut search: Search, copies: Arc<Copies>, before: &Survey, loaded: Loaded) -> Self {
        search.given.iter_mut().chain(&mut search.project).for_each(|path| *path = places::real_path(path));
        let survey = before.again(&search, &copies, Look::Asked);
        let (registry, mounts) = Default::default();
        let mut plugins =
            Self { search, copies, survey: Survey::default(), loaded, registry, mounts, lookout: None, news: None };
        plugins.take_in(survey);
        plugins.news = None;
        plugins
    }

    /// Everything that they add, and what was found.
    pub fn registry(&self) -> Rc<Registry> {
        Rc::clone(&self.registry)
    }

    /// Where they are looked for.
    pub fn search(&self) -> &Search {
        &self.search
    }

    /// The project's files, with the plugins' assets among them.
    pub fn files(&self) -> Result<Arc<dyn Files>, Problem> {
        let folder = self.search.project_folder().map_err(|cause| Problem::error("", 0, cause))?;
        Ok(Arc::new(self.mounts.over(folder)))
    }

    /// Opens the project on those files.
    pub fn open_project(&self, jobs: Arc<dyn Jobs>) -> Result<Project, Problem> {
        let mut project = Project::open(self.files()?, jobs)?;
        project.use_upgrades(self.registry.upgrades());
        Ok(project)
    }

    /// Starts following the disk. `wake` is called, on another thread, whenever [`Self::take_news`] may have some.
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) -> Result<(), String> {
        let lookout = Lookout::start(self.search.clone(), Arc::clone(&self.copies), self.survey.clone(), wake);
        self.lookout = Some(lookout.map_err(|error| format!("rebuilt plugins will not be noticed: {error}"))?);
        Ok(())
    }

    /// Loads what has been rebuilt, installed or switched on, and tells of any change since the last call.
    pub fn take_news(&mut self) -> Option<News> {
        while let Some(survey) = self.lookout.as_ref().and_then(Lookout::next_survey) {
            self.take_in(survey);
        }
        self.news.take().map(|assets| News { registry: self.registry(), assets })
    }

    /// Looks at the disk now. While watching, it waits only briefly, and a slow library's result comes as later news.
    fn look(&mut self, look: Look) {
        let surveys = match &self.lookout {
            Some(lookout) => lookout.ask(self.search.clone(), look),
            None => vec![self.survey.again(&self.search, &self.copies, look)],
        };
        surveys.into_iter().for_each(|survey| self.take_in(survey));
    }

    fn take_in(&mut self, survey: Survey) {
        let registry = self.loaded.follow(&survey, &self.search);
        let assets = self.mounts.follow(&survey, &registry);
        let is_same = registry.found() == self.registry.found() && registry.problems() == self.registry.problems();
        if !is_same || !assets.is_empty() {
            self.news.get_or_insert_default().extend(assets);
        }
        if !is_same {
            self.registry = Rc::new(registry);
        }
        self.survey = survey;
    }

    fn path_of(&self, place: &str) -> Result<&PathBuf, String> {
        let sighting = self.survey.sightings.iter().find(|sighting| sighting.candidate.found.place == place);
        sighting.map(|sighting| &sighting.candidate.path).ok_or_else(|| format!("there is no plugin at {place}"))
    }
}

/// Words an error with the file that it is about.
fn at<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

/// A file that describes a plugin. It is read before the plugin is trusted, so it may be anything.
fn read_description(folder: &Path, name: &str) -> Result<Vec<u8>, String> {
    const MOST_BYTES: u64 = 1 << 20;
    let file = crate::disk::Folder::new(folder.into()).open(name);
    file.and_then(|file| beatwright_project::read_within(file, MOST_BYTES)).map_err(at(Path::new(name)))
}

/// Reads a TOML file's bytes. An error names the file and the line.
fn read_toml<T: serde::de::DeserializeOwned>(name: &str, bytes: Vec<u8>) -> Result<T, String> {
    let read = |text: String| {
        toml::from_str(&text).map_err(|error| {
            let line = beatwright_table::line_at(&text, error.span().map_or(0, |span| span.start));
            Problem::error(name, line, error.message()).naming_look_alike(&text)
        })
    };
    beatwright_project::text_of(name, bytes).and_then(read).map_err(|problem| problem.to_string())
}
