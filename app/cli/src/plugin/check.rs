//! `plugin check`: whether a plugin keeps the rules that the editor, rewinds and hot reloads rely on.

mod declarations;
mod difference;
mod limits;
mod random_player;
mod report;
mod stages;
mod supervisor;
mod trials;

use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;

use beatwright_cli::PluginOptions;
use beatwright_plugin::{PluginInfo, STEPS_PER_SECOND};
use beatwright_project::{FileKind, InlineJobs, Problem, Project};
use beatwright_runtime::Plugin;

use report::Report;
use trials::{Stage, Trials};

#[derive(clap::Subcommand)]
pub enum Check {
    /// Test a plugin's declarations, its settings' limits, and saving and restoring it after every step
    Check(Options),
}

#[derive(clap::Args)]
pub struct Options {
    /// The plugin's library, or the folder of a crate that has been built
    library: PathBuf,
    /// Also play each scene of this project that uses the plugin
    #[arg(long)]
    project: Option<PathBuf>,
    /// Run that project's own plugins too, this once. They can do anything that you can
    #[arg(long, requires = "project")]
    trust: bool,
    /// How many seconds each run plays
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=600))]
    seconds: u32,
    /// Picks the random presses
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many seconds one step may take before the plugin counts as hung
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..))]
    patience: u64,
    /// Be the process that runs the plugin, and that a crash therefore ends
    #[arg(long, hide = true)]
    supervised: bool,
}

impl Check {
    pub fn run(self) -> Result<ExitCode, Problem> {
        let Self::Check(options) = self;
        if !options.supervised {
            return supervisor::supervise(std::time::Duration::from_secs(options.patience));
        }
        let outcome = examine(&options);
        supervisor::note_end();
        outcome
    }
}

fn examine(options: &Options) -> Result<ExitCode, Problem> {
    supervisor::note_progress("loading");
    // The other plugins are loaded too, since its templates may use them.
    let wanted = PluginOptions { plugins: vec![options.library.clone()], trust: options.trust };
    let plugins = wanted.load(options.project.as_deref())?;
    let project = options.project.as_ref().map(|_| plugins.open_project(Arc::new(InlineJobs))).transpose()?;
    let (registry, mut report) = (plugins.registry(), Report::default());
    let found = registry.found().first();
    match found.filter(|found| found.is_running()).and_then(|found| registry.serving(&found.id)) {
        None => {
            let cause = found.and_then(|found| found.refusal.clone()).unwrap_or_else(|| "it is not running".into());
            report.add(&format!("Loading {}", options.library.display()), [cause])?;
        }
        Some(Plugin { info: plugin, .. }) => {
            report.add(&format!("Loading {} {} from {}", plugin.id, plugin.version, options.library.display()), [])?;
            let steps = (options.seconds * STEPS_PER_SECOND) as usize;
            let trials = Trials { registry: Rc::clone(&registry), steps, seed: options.seed };
            examine_plugin(plugin, &trials, &mut report)?;
            if let Some(project) = project {
                examine_project(project, plugin, &trials, &mut report)?;
            }
        }
    }
    report.finish()
}

fn examine_plugin(plugin: &PluginInfo, trials: &Trials, report: &mut Report) -> Result<(), Problem> {
    let registry = &trials.registry;
    let faults = declarations::faults(plugin, registry);
    let are_sound = faults.is_empty();
    report.add("Declarations", faults)?;
    // Scenes made from faulty declarations would only fail again, and less clearly.
    if !are_sound {
        return Ok(());
    }
    for kind in plugin.components.iter().filter_map(|info| registry.kind(&format!("{}.{}", plugin.id, info.key))) {
        let name = &kind.info.name;
        report.add(&format!("{name}, with settings at their limits"), limits::faults(kind, trials))?;
        let alone = stages::alone(kind, &[], registry).and_then(|mut project| {
            trials.all(&mut Stage { title: &format!("{name}, alone"), project: &mut project, scene: "" })
        });
        report.add(&format!("{name}, alone"), alone.err())?;
    }
    for template in &plugin.templates {
        let title = format!("Template \"{}\"", template.menu);
        supervisor::note_progress(&title);
        let played = stages::of_template(template, registry)
            .and_then(|mut project| trials.all(&mut Stage { title: &title, project: &mut project, scene: "" }));
        report.add(&title, played.err())?;
    }
    Ok(())
}

fn examine_project(
    mut project: Project,
    plugin: &PluginInfo,
    trials: &Trials,
    report: &mut Report,
) -> Result<(), Problem> {
    let uses_it = |path: &&str| {
        let entities = project.scene(path).into_iter().flat_map(|scene| &scene.entities);
        entities
            .flat_map(|entity| &entity.components)
            .any(|component| component.key.split('.').next() == Some(&plugin.id))
    };
    let scenes: Vec<_> = project.paths(|kind| kind == FileKind::Scene).filter(uses_it).map(str::to_owned).collect();
    if scenes.is_empty() {
        return report
            .add("The project", [format!("none of its scenes can be read and has a component of \"{}\"", plugin.id)]);
    }
    for scene in &scenes {
        report.add(scene, trials.all(&mut Stage { title: scene, project: &mut project, scene }).err())?;
    }
    Ok(())
}
