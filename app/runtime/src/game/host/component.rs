//! What the running component says of itself.

use beatwright_plugin::abi::{ComponentHost, HostedOutput, JobCode, Phase, Published};
use beatwright_plugin::{EntityId, Severity, Value};
use beatwright_project::Problem;

use super::Call;
use crate::facts::Question;
use crate::game::shared::Shared;
use crate::jobs::Commission;
use crate::world::Remark;

impl ComponentHost for Call<'_, '_> {
    #[inline]
    fn publish(&mut self, entity: EntityId, outputs: Published<'_>) {
        if let Some(part) = self.part(entity) {
            outputs.write_into(&mut self.shared.world.parts[part].outputs);
        }
    }

    fn publish_declared(&mut self, entity: EntityId, outputs: Published<'_>) {
        if let Some(declared) = self.part(entity).and_then(|part| self.shared.world.parts[part].declared.as_mut()) {
            outputs.write_into(&mut declared.outputs);
        }
    }

    fn declare(&mut self, entity: EntityId, declaration: &str) {
        if let Some(part) = self.part(entity).filter(|_| self.phase == Phase::PREPARE)
            && let Err(cause) = self.add_to_schema(part, declaration)
        {
            self.report(entity, Severity::ERROR, "", &cause);
        }
    }

    fn fail(&mut self, entity: EntityId, cause: &str) {
        if let Some(part) = self.part(entity) {
            self.shared.disable(part, cause);
        }
    }

    fn report(&mut self, entity: EntityId, severity: Severity, setting: &str, text: &str) {
        if let Some(part) = self.part(entity) {
            self.keep_remark(part, self.shared.remark(part, severity, setting, text));
        }
    }

    fn report_row(&mut self, entity: EntityId, severity: Severity, table: &str, row: u32, text: &str) {
        let Some(data) = self.table_data(table) else { return };
        let Some((name, line)) = data.row(row as usize) else { return };
        let label = if name.is_empty() { format!("row {}", row + 1) } else { format!("row \"{name}\"") };
        self.report_line(entity, severity, &data.path, line as u32, &format!("{label}: {text}"));
    }

    fn report_line(&mut self, entity: EntityId, severity: Severity, path: &str, line: u32, text: &str) {
        let Some(part) = self.part(entity) else { return };
        let problem = Problem { file: path.into(), line: line as usize, severity, text: text.into() };
        let remark = Remark { cause: problem.to_string(), problem, ..self.shared.remark(part, severity, "", "") };
        self.keep_remark(part, remark);
    }

    fn log(&mut self, entity: EntityId, text: &str) {
        if let Some(node) = self.shared.world.position(entity).filter(|_| self.may_change()) {
            let Shared { log, state, world, .. } = &mut *self.shared;
            log.print(state.times.now, &world.authored(node).name, text);
        }
    }

    fn offer(&mut self, entity: EntityId, setting: &str, options: &[Value]) {
        if let Some(part) = self.part(entity).filter(|_| self.phase == Phase::PREPARE) {
            self.shared.world.parts[part].offers.push((setting.into(), options.iter().map(Value::to_string).collect()));
        }
    }

    fn describe_timeline(&mut self, entity: EntityId, timeline: &str) {
        let Some(part) = self.part(entity) else { return };
        let complain = |error: &serde_json::Error| {
            self.report(entity, Severity::ERROR, "", &format!("its timeline cannot be read: {error}"))
        };
        self.shared.world.parts[part].timeline = serde_json::from_str(timeline).inspect_err(complain).ok();
    }

    fn job(&mut self, entity: EntityId, code: JobCode, tables: &[Value], argument: &str) -> HostedOutput {
        self.part(entity).filter(|_| self.phase == Phase::PREPARE)?;
        let tables = tables.iter().map(|name| self.table_data(name.text()?)).collect();
        let wanted = Commission { tables, argument: argument.into() };
        let question = Question::Job(entity, self.shared.registry.kinds()[self.kind].key.clone());
        let in_use = Commission::on(&self.shared.state.shelf, &question);
        self.note_loading(in_use.as_deref() != Some(&wanted));
        self.shared.jobs.ask(question, code, wanted, in_use)
    }
}
