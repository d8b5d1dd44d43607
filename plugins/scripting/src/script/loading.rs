//! Following a script's file and its settings.

use std::rc::Rc;

use beatwright_plugin::{Availability, Context, Declaration, EntityId, FieldInfo, FieldKind, Severity, Value};

use super::{Progress, Script, program_of};
use crate::declaring::fitted;
use crate::lint::{Medium, Mention};
use crate::memory::Memory;
use crate::program::{Compiled, Program};
use crate::values::from_value;

fn load_mentioned(game: &Context<'_>, Mention { path, medium, .. }: &Mention) -> Result<(), String> {
    match medium {
        Medium::Sound => crate::api::load_sound(game, path),
        Medium::Image => game.image_size(path).map(drop),
        Medium::Font => game.font_status(path).map(drop),
    }
}

/// Loads the files that a setting names, and reports those that are not there.
fn load_named(game: &Context<'_>, field: &FieldInfo, value: &Value) {
    let values = if let Value::List(items) = value { items } else { std::slice::from_ref(value) };
    for path in values.iter().filter_map(Value::text).filter(|path| !path.is_empty()) {
        match field.kind {
            FieldKind::Sound => _ = game.load_sound(&field.key, path),
            FieldKind::Image => _ = game.load_image(&field.key, path),
            FieldKind::Font => _ = game.load_font(&field.key, path),
            FieldKind::Table => {
                _ = game.table_headings(path).inspect_err(|cause| game.report(Severity::ERROR, &field.key, cause))
            }
            _ => {}
        }
    }
}

impl Script {
    pub(super) fn load(&mut self, game: &Context<'_>) {
        self.compile(game);
        let running = self.running.clone();
        let Some((compiled, program)) = running.as_ref().zip(program_of(running.as_ref())) else {
            // The settings of a script that has never compiled are unknown, rather than wrong.
            if self.file.is_empty() || !self.progress.file.is_empty() {
                game.declare(&Declaration::default());
            }
            return;
        };
        program.forget_runaways();
        self.tempo = Rc::new(game.tempo(EntityId::NONE, "", "").map);
        game.declare(&program.declared.schema);
        if (self.progress.revision, &self.progress.file) != (compiled.revision, &self.file) {
            self.adopt(compiled.revision, program);
        }
        self.take_settings(game, program);
        for mention in &program.mentions {
            if let Err(cause) = load_mentioned(game, mention) {
                game.report_line(Severity::ERROR, &self.file, mention.line, &cause);
            }
        }
        // An output that does not fit has stopped the script and been reported.
        let _ = self.publish(game, program);
    }

    /// Finds the latest revision that compiles, and reports what is wrong with a later one.
    fn compile(&mut self, game: &Context<'_>) {
        let path = self.file.as_str();
        let status = (!path.is_empty()).then(|| game.file(path));
        let ready = status.filter(|status| status.availability == Availability::READY);
        self.latest = ready.map(|status| Compiled::of(status.revision, || game.file_text(path).unwrap_or_default()));
        match (self.latest.as_ref().map(|latest| &latest.outcome), status.map(|status| status.availability)) {
            (Some(Ok(_)), _) => game.keep_file(path),
            (Some(Err(fault)), _) => self.report(game, fault, ""),
            (_, None) => game.report(Severity::WARNING, "file", "pick a script; Assets > New makes one"),
            (_, Some(Availability::MISSING)) => {
                game.report(Severity::ERROR, "file", &format!("{path} is not in the project"))
            }
            _ => {}
        }
        let kept = Some(game.kept_file(path)).filter(|kept| kept.availability == Availability::READY);
        self.running = kept.map(|kept| Compiled::of(kept.revision, || game.kept_file_text(path).unwrap_or_default()));
    }

    /// Carries the state over to another revision. A file that is only renamed is the same script; any other starts afresh.
    fn adopt(&mut self, revision: u64, program: &Program) {
        let is_another = self.progress.file != self.file && self.progress.revision != revision;
        // A `start` that went wrong is tried again, and must not find half of its work done.
        if is_another || !self.progress.has_started {
            let (held, settled) = (std::mem::take(&mut self.progress.held), self.progress.settled);
            (self.memory, self.progress) = (Memory::default(), Progress { held, settled, ..Progress::default() });
        }
        (self.progress.revision, self.progress.file, self.progress.is_stopped) = (revision, self.file.clone(), false);
        self.has_failed_to_look.set(false);
        self.memory.with(|map| {
            for output in &program.declared.schema.outputs {
                if map.get(output.key.as_str()).is_some_and(|value| fitted(output, value).is_err()) {
                    map.remove(output.key.as_str());
                }
            }
            for (key, beginning) in &program.declared.beginnings {
                map.entry(key.clone()).or_insert_with(|| beginning.clone());
            }
        });
    }

    /// Puts into the map those settings that have changed, and so leaves alone what the script has made of the others.
    fn take_settings(&mut self, game: &Context<'_>, program: &Program) {
        for field in &program.declared.schema.settings {
            let Ok(setting) = game.find_setting(game.entity(), "Script", &field.name) else { continue };
            let value = game.setting(setting);
            load_named(game, field, &value);
            if self.progress.given.get(&field.key) != Some(&value) {
                self.memory.with(|map| map.insert(field.key.as_str().into(), from_value(&value)));
                self.progress.given.insert(field.key.clone(), value);
            }
        }
    }
}
