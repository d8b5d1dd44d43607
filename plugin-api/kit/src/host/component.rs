//! What the running component says of itself.

use beatwright_plugin::abi::{ComponentHost, HostedOutput, JobCode, JobSource, Published};
use beatwright_plugin::{Declaration, EntityId, Severity, Value};

use crate::world::{Entity, SUBJECT, Setting, World};

impl World {
    fn keep_outputs(&mut self, first: usize, outputs: Published<'_>) {
        let mut values = Vec::new();
        outputs.write_into(&mut values);
        let fields = self.info.outputs.iter().skip(first).zip(&values);
        let published: Vec<_> = fields.flat_map(|(field, value)| field.entries(value)).collect();
        if let Some(Entity { outputs, .. }) = self.effects.entities.get_mut(&SUBJECT.0) {
            outputs.retain(|(name, _)| published.iter().all(|(newer, _)| newer != name));
            outputs.extend(published);
            outputs.sort_by(|first, second| first.0.cmp(&second.0));
        }
    }
}

impl ComponentHost for World {
    fn publish(&mut self, _: EntityId, outputs: Published<'_>) {
        self.keep_outputs(0, outputs);
    }

    fn publish_declared(&mut self, _: EntityId, outputs: Published<'_>) {
        self.keep_outputs(self.own_info.outputs.len(), outputs);
    }

    fn declare(&mut self, _: EntityId, declaration: &str) {
        let Declaration { settings, outputs, actions } = serde_json::from_str(declaration).unwrap_or_default();
        self.info = self.own_info.clone();
        if let Some(subject) = self.effects.entities.get_mut(&SUBJECT.0) {
            let before = subject.settings.split_off(self.own_info.settings.len());
            subject.settings.extend(settings.iter().map(|field| {
                let kept = before.iter().find(|setting| setting.name == field.name).cloned();
                kept.unwrap_or_else(|| Setting::new(&field.name, &field.default))
            }));
        }
        self.info.settings.extend(settings);
        self.info.outputs.extend(outputs);
        self.info.actions.extend(actions);
    }

    fn fail(&mut self, _: EntityId, cause: &str) {
        self.failure = Some(cause.into());
    }

    fn report(&mut self, _: EntityId, severity: Severity, setting: &str, text: &str) {
        self.remark(severity, setting.into(), text);
    }

    fn report_row(&mut self, _: EntityId, severity: Severity, table: &str, row: u32, text: &str) {
        self.remark(severity, format!("{table} row {}", row + 1), text);
    }

    fn report_line(&mut self, _: EntityId, severity: Severity, path: &str, line: u32, text: &str) {
        self.remark(severity, format!("{path}:{line}"), text);
    }

    fn log(&mut self, _: EntityId, text: &str) {
        self.effects.logged.push(text.into());
    }

    fn job(&mut self, _: EntityId, code: JobCode, tables: &[Value], argument: &str) -> HostedOutput {
        let table = |name: &Value| Some(self.tables.get(name.text()?)?.clone() as _);
        let sources = tables.iter().map(|name| JobSource { table: table(name), kept: Vec::new() });
        code.begin(argument, sources.collect(), None).finish()
    }

    // These reach only the editor.
    fn offer(&mut self, _: EntityId, _: &str, _: &[Value]) {}
    fn describe_timeline(&mut self, _: EntityId, _: &str) {}
}
