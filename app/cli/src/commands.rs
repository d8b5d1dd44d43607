//! What each command does.

use std::io::{ErrorKind, Write as _};
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;

use beatwright_cli::PluginOptions;
use beatwright_platform::git::Git;
use beatwright_platform::plugins::Plugins;
use beatwright_player::{Run, project_folder};
use beatwright_project::{InlineJobs, Problem, Repository};
use beatwright_runtime::Registry;
use clap::CommandFactory;

use crate::arguments::{Arguments, Command, TableCommand};

pub fn run(arguments: Arguments) -> Result<ExitCode, Problem> {
    match arguments.command {
        None => beatwright_editor::run(arguments.plugins.load_to_follow(arguments.project.as_deref())?)?,
        Some(Command::New { dir, template, plugins }) => return new(&dir, &template, &plugins.load(None)?.registry()),
        Some(Command::Play { project, options }) => {
            let load = if options.headless { PluginOptions::load } else { PluginOptions::load_to_follow };
            let plugins = load(&options.plugins, Some(&project))?;
            Run::play((*options).into(), plugins)?;
        }
        Some(Command::Export(export)) => return export.run(),
        Some(Command::Check { project, plugins }) => return check(&plugins.load(Some(&project))?),
        Some(Command::Table(TableCommand::Exchange(exchange))) => return exchange.run(),
        Some(Command::Table(TableCommand::Merging(merging))) => return merging.run(),
        Some(Command::GitSetup { project }) => git_setup(&project)?,
        Some(Command::Chart(charts)) => return charts.run(),
        Some(Command::Audio(analysis)) => return analysis.run(),
        Some(Command::Plugin(plugin)) => return plugin.run(),
        Some(Command::Agents(agents)) => return agents.run(),
        Some(Command::Completions { shell }) => completions(shell)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// The plugins that run without a project.
pub fn plugins() -> Rc<Registry> {
    PluginOptions::default().load(None).map(|plugins| plugins.registry()).unwrap_or_default()
}

/// A reader that has had enough, such as `head`, is no failure.
pub fn print(text: &str) -> Result<(), Problem> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Problem::error("", 0, format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

fn status(problems: &[Problem]) -> ExitCode {
    if problems.iter().any(Problem::is_error) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

pub fn complain(problems: &[Problem]) -> ExitCode {
    problems.iter().for_each(|problem| anstream::eprintln!("{problem}"));
    status(problems)
}

/// Which templates there are depends on the plugins, so it is only here that a name turns out to be wrong usage.
fn new(folder: &Path, template: &str, registry: &Registry) -> Result<ExitCode, Problem> {
    let template = beatwright_editor::template_named(registry, template).unwrap_or_else(|cause| {
        registry.problems().iter().for_each(|problem| anstream::eprintln!("{problem}"));
        clap::Error::raw(clap::error::ErrorKind::InvalidValue, cause + "\n").exit()
    });
    beatwright_editor::create_project(folder, &template)?;
    print(&format!("Made {} from the {} template.\n", folder.display(), template.name)).map(|()| ExitCode::SUCCESS)
}

/// The problems are this command's result, so they go to standard output.
fn check(plugins: &Plugins) -> Result<ExitCode, Problem> {
    let problems = plugins
        .open_project(Arc::new(InlineJobs))
        .map_or_else(|fault| vec![fault], |mut project| beatwright_runtime::check(&mut project, &plugins.registry()));
    print(&problems.iter().map(|problem| format!("{problem}\n")).collect::<String>())?;
    Ok(status(&problems))
}

/// Any folder of a repository will do, so that tables can be merged where there is no project.
fn git_setup(path: &Path) -> Result<(), Problem> {
    let folder = if path.is_dir() { path.to_owned() } else { project_folder(path)? };
    print(&(Git::new(folder).set_up().map_err(|cause| Problem::error("", 0, cause))? + "\n"))
}

fn completions(shell: clap_complete::Shell) -> Result<(), Problem> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "beatwright", &mut script);
    print(&String::from_utf8_lossy(&script))
}
