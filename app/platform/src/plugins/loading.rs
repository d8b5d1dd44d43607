//! Loading what a survey has found, and keeping the old code wherever the new cannot be had.

use std::sync::Arc;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_project::Problem;
use beatwright_runtime::Registry;
use beatwright_runtime::catalog::{Form, Found, Origin, Status};

use super::Search;
use super::survey::{Look, Sighting, Survey};
use super::trial::Build;
use crate::libraries;

#[derive(Clone)]
struct Code {
    plugin: LoadedPlugin,
    /// None if it is part of the program.
    build: Option<Arc<Build>>,
}

/// Every plugin, with the last build of it that was loaded.
#[derive(Clone, Default)]
pub(super) struct Loaded(Vec<(Found, Option<Code>)>);

impl Loaded {
    /// Loads the new builds, and gives the registry that results.
    pub fn follow(&mut self, survey: &Survey, search: &Search) -> Registry {
        let mut before = std::mem::take(&mut self.0);
        // Some builds begin by deleting their library. Stopping the plugin then would lose its part of the game.
        let outlasts_its_file = survey.look == Look::Noticed;
        for sighting in &survey.sightings {
            let earlier = before.iter().position(|(found, _)| found.place == sighting.candidate.found.place);
            let code = earlier.and_then(|position| before.remove(position).1);
            let code = code.filter(|_| outlasts_its_file || sighting.candidate.library != Ok(None));
            self.0.push(load(sighting, code, search));
        }
        before.retain(|(found, code)| {
            let is_back = self
                .0
                .iter()
                .any(|(other, code)| code.is_some() && other.id == found.id && other.origin == found.origin);
            outlasts_its_file
                && code.is_some()
                && !is_back
                && found.form != Form::Bundle
                && found.origin != Origin::Linked
        });
        self.0.extend(before.into_iter().map(|(found, code)| (Found { library: None, ..found }, code)));
        self.0.sort_by_key(|(found, _)| found.origin);
        self.registry(survey)
    }

    fn registry(&self, survey: &Survey) -> Registry {
        let (mut registry, mut all) = (Registry::default(), Vec::<Found>::new());
        for (found, code) in &self.0 {
            let mut found = found.clone();
            let rival = all.iter().find(|other| other.is_running() && other.id == found.id);
            if let Some(rival) = rival.filter(|_| code.is_some()) {
                let clash = format!("{} already has the id \"{}\"", rival.place, found.id);
                let is_meant = rival.origin != found.origin;
                (found.status, found.refusal) = (Status::Replaced, (!is_meant).then_some(clash));
            }
            all.push(found);
        }
        // The bundled ones first, so that their input actions keep their keys whatever else is installed.
        let mut running: Vec<_> = all.iter().zip(&self.0).filter(|(found, _)| found.is_running()).collect();
        running.sort_by_key(|(found, _)| std::cmp::Reverse(found.origin));
        for Code { plugin, build } in running.into_iter().filter_map(|(_, (_, code))| code.as_ref()) {
            registry.add(build.as_ref().map(|build| build.library.display().to_string()), Ok(plugin.clone()));
        }
        let fault = survey.fault.as_ref().map(|fault| format!("{fault}; until it is fixed, no project is trusted"));
        registry.note_found(all, fault.map(|fault| Problem::error("", 0, fault)));
        registry
    }
}

fn load(sighting: &Sighting, old: Option<Code>, search: &Search) -> (Found, Option<Code>) {
    let Sighting { candidate, barred, build, .. } = sighting;
    let library = candidate.library.clone().ok().flatten().map(|library| library.display().to_string());
    let mut found = Found { library, ..candidate.found.clone() };
    let linked = search.bundled.iter().find(|(name, _)| *name == found.place).map(|(_, linked)| *linked);
    if let Some(status) = *barred {
        let known = linked.and_then(|linked| LoadedPlugin::linked(linked).ok());
        known.into_iter().for_each(|plugin| found.name = plugin.info.name);
        // There is nothing to trust yet in a crate that has never been built.
        let is_early = status == Status::Untrusted && candidate.library == Ok(None);
        return (Found { status: if is_early { Status::Unbuilt } else { status }, ..found }, None);
    }
    let new = match (build, &candidate.library) {
        (Some(build), _) if old.as_ref().is_some_and(|old| old.build.as_ref() == Some(build)) => None,
        (Some(build), _) => {
            Some(build.copy.as_ref().map_err(String::clone).and_then(|copy| libraries::load(&copy.path)))
        }
        (None, Err(cause)) => Some(Err(cause.clone())),
        (None, _) if old.is_some() => None,
        (None, _) if found.form == Form::Folder => Some(Err("it holds no library, and no Cargo.toml".into())),
        (None, _) => linked.map(LoadedPlugin::linked),
    };
    let new = new.transpose().and_then(|new| match new {
        Some(plugin) if plugin.info.id == Registry::CORE => Err("its id is the engine's own".into()),
        new => Ok(new.map(|plugin| Code { plugin, build: build.clone() })),
    });
    found.refusal = new.as_ref().err().cloned();
    let code = new.ok().flatten().or(old);
    match &code {
        Some(Code { plugin: LoadedPlugin { info, .. }, build }) => {
            (found.id, found.name, found.version) = (info.id.clone(), info.name.clone(), info.version.clone());
            found.status = Status::Running(build.as_ref().map_or(0, |build| build.number));
        }
        None if found.refusal.is_some() => found.status = Status::Refused,
        None => {}
    }
    (found, code)
}
