//! The host functions that plugins call.

mod declaring;
mod overriding;
mod steering;

use beatwright_plugin::abi::{HostedOutput, JobCode, Phase};
use beatwright_plugin::network::NetworkStatus;
use beatwright_plugin::{
    Anchor, Availability, Camera, Cue, DrawItem, EntityId, Flag, Host, HostedColumn, HostedTable, InputEvent, Message,
    Music, Pose, Restyle, Severity, SoundStatus, Standing, Style, TableStatus, Tone, Transform, Value, Vec2, Voice,
    VoiceStart, vec2, view_in,
};
use beatwright_project::{PlayerSetting, Problem};
use beatwright_time::{GameTime, Micros, SongTime, TempoMap};

use super::networking::json;
use super::shared::{Request, Shared};
use crate::facts::{Fact, Question};
use crate::jobs::Commission;
use crate::sound::Song;
use crate::table_data::TableData;
use crate::world::Remark;
use crate::{ENTITY_INFO, Outside, Timing};

/// One call into a plugin.
pub(super) struct Call<'a, 'outside> {
    pub shared: &'a mut Shared,
    pub outside: &'a mut Outside<'outside>,
    /// The kind of component that is running.
    pub kind: usize,
    /// An action counts as a step.
    pub phase: Phase,
}

impl Call<'_, '_> {
    fn may_change(&self) -> bool {
        self.phase == Phase::STEP
    }

    /// Whether settings may be overridden and flags set.
    fn may_pose(&self) -> bool {
        matches!(self.phase, Phase::STEP | Phase::SCRUB)
    }

    fn part(&self, entity: EntityId) -> Option<usize> {
        self.shared.world.part(entity, self.kind)
    }

    /// Drawing and planning are not replayed, so what they ask must leave no trace on the shelf.
    fn ask(&mut self, question: Question) -> Fact {
        let Shared { state, setup, registry, .. } = &*self.shared;
        match self.phase {
            Phase::PREPARE | Phase::STEP => self.shared.ask(question, self.outside),
            _ => state
                .shelf
                .get(&question)
                .cloned()
                .unwrap_or_else(|| setup.answer(&question, None, self.outside, registry)),
        }
    }

    fn ask_value(&mut self, question: Question) -> Value {
        if let Fact::Value(value) = self.ask(question) { value } else { Value::Empty }
    }

    fn table_data(&mut self, name: &str) -> Option<std::sync::Arc<TableData>> {
        if let Fact::Table(data) = self.ask(Question::Table(name.into())) { Some(data) } else { None }
    }

    fn text_file(&mut self, path: &str, kept: bool) -> Fact {
        match kept {
            true => self.shared.state.kept_files.get(path).cloned().unwrap_or(Fact::Missing),
            false => self.ask(Question::Text(path.into())),
        }
    }

    fn keep_remark(&mut self, part: usize, remark: Remark) {
        match self.phase {
            // A copy's original has said the same.
            Phase::PREPARE if self.shared.world.nodes[self.shared.world.parts[part].node].copy.is_some() => {}
            Phase::PREPARE => self.shared.world.parts[part].remarks.push(remark),
            _ => self.shared.note_incident(remark),
        }
    }

    /// Changes an answer from within the game. Returns whether the outside is to be told as well.
    fn overwrite(&mut self, question: Question, value: &Value) -> bool {
        if !self.may_change() || value.number().is_some_and(|number| !number.is_finite()) {
            return false;
        }
        let fact = Fact::Value(value.clone());
        self.shared.needs_preparing |= self.shared.state.shelf.insert(question, fact.clone()) != Some(fact);
        !self.shared.replaying
    }

    fn note_loading(&mut self, is_loading: bool) {
        self.shared.awaits_media |= is_loading && self.phase == Phase::PREPARE;
    }

    fn look(&mut self, question: Question) -> Value {
        let status = self.ask_value(question);
        self.note_loading(status == Value::Empty);
        status
    }

    /// The node whose camera or anchor may be set.
    fn node_to_lay_out(&self, entity: EntityId) -> Option<usize> {
        self.shared.world.position(entity).filter(|_| matches!(self.phase, Phase::PREPARE | Phase::STEP))
    }

    fn in_time(&self, cue: Cue) -> Cue {
        Cue { at: cue.at.max(self.shared.state.times.schedulable), ..cue }
    }
}

impl Host for Call<'_, '_> {
    fn publish(&mut self, entity: EntityId, outputs: &[Value]) {
        if let Some(part) = self.part(entity) {
            outputs.clone_into(&mut self.shared.world.parts[part].outputs);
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

    fn output(&mut self, entity: EntityId, name: &str) -> Value {
        let Shared { world, registry, .. } = &*self.shared;
        world.node(entity).and_then(|node| world.output(node, name, registry)).cloned().unwrap_or_default()
    }

    fn parent(&mut self, entity: EntityId) -> EntityId {
        let world = &self.shared.world;
        world
            .node(entity)
            .and_then(|node| node.parent)
            .map_or(EntityId::NONE, |parent| world.nodes[parent].standing.entity)
    }

    fn entities_with(&mut self, root: EntityId, output: &str) -> Value {
        let Shared { world, registry, .. } = &*self.shared;
        let whole = if root == EntityId::NONE { 0..world.nodes.len() } else { 0..0 };
        let nodes = &world.nodes[world.position(root).map_or(whole, |root| world.family(root))];
        let having = nodes.iter().filter(|node| world.output(node, output, registry).is_some());
        Value::List(having.map(|node| node.standing.entity.into()).collect())
    }

    fn send(&mut self, from: EntityId, name: &str, data: &Value, time: GameTime) {
        if self.may_change() && !name.is_empty() {
            self.shared.send(Message { time, name: name.into(), from, data: data.clone() });
        }
    }

    fn call(&mut self, from: EntityId, to: EntityId, action: &str, argument: &Value) {
        if self.may_change() {
            let (caller, argument) = ((from, self.kind), argument.clone());
            self.shared.requests.push(Request::Action { caller, entity: to, action: action.into(), argument });
        }
    }

    fn set_flag(&mut self, entity: EntityId, flag: Flag, on: bool, time: GameTime) {
        if self.may_pose() {
            let keeper = self.part(entity).map(|_| self.kind);
            self.shared.requests.push(Request::Flag { entity, flag, on, time, keeper });
        }
    }

    fn table(&mut self, name: &str) -> TableStatus {
        self.ask(Question::Table(name.into())).status()
    }

    fn table_column(&mut self, name: &str, column: &str) -> HostedColumn {
        let data = self.table_data(name)?;
        let column = data.column_named(column)?;
        Some((data, column))
    }

    fn image_size(&mut self, path: &str) -> Value {
        self.look(Question::Image(path.into()))
    }

    fn sound(&mut self, path: &str) -> SoundStatus {
        let question = if self.shared.is_silent { Question::SilentSound } else { Question::Sound };
        let Fact::Sound(status) = self.ask(question(path.into())) else { return SoundStatus::default() };
        self.note_loading(status.availability == Availability::LOADING);
        status
    }

    fn play_sound(&mut self, path: &str, cue: Cue) -> Voice {
        let (status, cue) = (self.sound(path), self.in_time(cue));
        if !self.may_change() || status.availability != Availability::READY {
            return Voice(0);
        }
        self.shared.state.sounds.play_effect(path, status.length, cue, &mut self.shared.orders)
    }

    fn stop_sound(&mut self, voice: Voice) {
        if self.may_change() {
            self.shared.state.sounds.stop(|sounding| sounding.voice == voice, &mut self.shared.orders);
        }
    }

    fn music(&mut self) -> Music {
        self.shared.scrubbed_music().unwrap_or(self.shared.state.sounds.music)
    }

    fn play_music(&mut self, owner: EntityId, song: &str, chart: &str, clock: EntityId, cue: Cue) {
        if self.may_change() {
            let (length, cue) = (self.sound(song).length, self.in_time(cue));
            let (path, chart) = (song.into(), chart.into());
            let song = Song { path, chart, clock, length, volume: cue.volume, ..Song::default() };
            let start = self.ask_value(Question::MusicStart).number().map(SongTime::from_seconds);
            let Shared { state, orders, .. } = &mut *self.shared;
            match start.filter(|_| state.scene.is_empty()) {
                Some(start) => state.sounds.play_music_from(start, owner, song, cue, orders),
                None => state.sounds.play_music(owner, song, cue, orders),
            }
            self.shared.needs_preparing = true;
        }
    }

    fn set_music_volume(&mut self, volume: f32) {
        if self.may_change() {
            self.shared.state.sounds.set_music_volume(volume, &mut self.shared.orders);
        }
    }

    fn delay_music(&mut self, until: GameTime) {
        if self.may_change() && !self.music().is_paused() && !self.shared.state.network.is_in_song() {
            let Shared { state, orders, .. } = &mut *self.shared;
            state.sounds.resume_music(state.settled_before, until.max(state.times.schedulable), orders);
        }
    }

    fn stop_music(&mut self) {
        if self.may_change() {
            self.shared.state.sounds.stop_music(&mut self.shared.orders);
            self.shared.needs_preparing = true;
        }
    }

    fn tempo(&mut self, asker: EntityId, clock: EntityId, song: &str, chart: &str) -> Value {
        let tempo = self.shared.tempo(asker, clock, song, chart, self.outside);
        serde_json::to_string(&tempo).map_or(Value::Empty, Value::Text)
    }

    fn saved(&mut self, key: &str) -> Value {
        self.ask_value(Question::Saved(key.into()))
    }

    fn save(&mut self, key: &str, value: &Value) {
        if self.overwrite(Question::Saved(key.into()), value) {
            self.outside.saves.set(key, value.clone());
        }
    }

    fn player_setting(&mut self, name: &str) -> Value {
        PlayerSetting::named(name).map_or(Value::Empty, |setting| self.shared.player_setting(setting).into())
    }

    fn set_player_setting(&mut self, name: &str, value: f64) {
        let Ok(setting) = PlayerSetting::named(name) else { return };
        if self.overwrite(Question::Setting(setting), &setting.nearest(value).into()) {
            self.outside.saves.set_setting(setting, value);
        }
    }

    fn prompt(&mut self, action: &str) -> Value {
        let bindings = self.shared.bindings();
        let bound = bindings.iter().find(|(name, _)| name == action);
        bound.map_or(Value::Empty, |(_, controls)| self.shared.state.hands.prompt(controls).into())
    }

    fn record_timing(&mut self, time: GameTime, error: Micros) {
        if self.may_change() {
            let (position, audio_offset) = (self.music().position_at(time), self.shared.state.times.audio_offset);
            self.shared.log.timings.push(Timing { time, position, error, audio_offset });
        }
    }

    fn recent_timings(&mut self, since: GameTime) -> Value {
        let timings = &self.shared.log.timings;
        let recent = &timings[timings.iter().rposition(|timing| timing.time < since).map_or(0, |older| older + 1)..];
        let point = |timing: &Timing| vec2((timing.time - since).seconds() as f32, timing.error.millis() as f32).into();
        Value::List(recent.iter().map(point).collect())
    }

    fn describe_timeline(&mut self, entity: EntityId, timeline: &str) {
        if let Some(part) = self.part(entity) {
            self.shared.world.parts[part].timeline = serde_json::from_str(timeline).ok();
        }
    }

    fn mark_note(&mut self, position: SongTime, lane: u32, error: &Value) {
        if self.may_change() {
            self.shared.log.marks.push(crate::NoteMark {
                position,
                lane,
                error: error.number().map(Micros::from_millis_f64),
            });
        }
    }

    fn plan_input(&mut self, event: &InputEvent) {
        if self.phase == Phase::PLAN {
            self.shared.planned.push(event.clone());
        }
    }

    fn draw(&mut self, items: &[DrawItem], text: &str) {
        if self.phase == Phase::DRAW {
            let list = &mut self.shared.drawn;
            let base = list.text.len() as u32;
            list.items.extend(items.iter().map(|item| {
                let [text_start, font_start] =
                    [item.text_start, item.font_start].map(|start| start.saturating_add(base));
                DrawItem { text_start, font_start, ..*item }
            }));
            list.text.push_str(text);
        }
    }

    fn adjust(&mut self, entity: EntityId, transform: Transform) {
        if let Some(node) = self.shared.world.position(entity).filter(|_| self.phase == Phase::DRAW) {
            self.shared.adjustments.push((node, transform));
        }
    }

    fn fade(&mut self, entity: EntityId, opacity: f32) {
        if let Some(node) = self.shared.world.position(entity).filter(|_| self.phase == Phase::DRAW) {
            self.shared.fades.push((node, opacity.clamp(0.0, 1.0)));
        }
    }

    fn children(&mut self, entity: EntityId) -> Value {
        Value::List(self.shared.world.children(entity).map(Value::from).collect())
    }

    fn name_of(&mut self, entity: EntityId) -> Value {
        let world = &self.shared.world;
        world.position(entity).map_or(Value::Empty, |node| world.authored(node).name.as_str().into())
    }

    fn standing_of(&mut self, entity: EntityId) -> Standing {
        self.shared.world.node(entity).map_or(Standing::NOWHERE, |node| node.standing)
    }

    fn pose(&mut self, entity: EntityId) -> Pose {
        self.shared.state.population.pose(&self.shared.world, entity).unwrap_or(Pose::NOWHERE)
    }

    fn set_pose(&mut self, entity: EntityId, pose: Pose) {
        if self.may_change() {
            self.shared.state.population.set_pose(&mut self.shared.world, entity, pose);
        }
    }

    fn set_world_position(&mut self, entity: EntityId, position: Vec2) {
        if self.may_change() {
            self.shared.state.population.set_world_position(&mut self.shared.world, entity, position);
        }
    }

    fn spawn(&mut self, from: EntityId, original: EntityId, parent: EntityId, position: Vec2) -> EntityId {
        if !self.may_change() {
            return EntityId::NONE;
        }
        let spawned = self.shared.state.population.spawn(&self.shared.world, original, parent, position);
        self.shared.needs_populating |= spawned.is_ok();
        spawned.inspect_err(|cause| self.report(from, Severity::ERROR, "", cause)).unwrap_or_default()
    }

    fn despawn(&mut self, entity: EntityId) {
        if self.may_change() {
            self.shared.requests.push(Request::Despawn(entity));
        }
    }

    fn load_scene(&mut self, from: EntityId, scene: &str) {
        if self.may_change()
            && let Err(cause) = self.shared.choose_next_scene(scene, self.outside)
        {
            self.report(from, Severity::ERROR, "", &cause);
        }
    }

    fn quit(&mut self) {
        self.shared.state.has_quit |= self.may_change();
    }

    fn view_size(&mut self) -> Vec2 {
        let layout = &self.shared.world.layout;
        if self.phase == Phase::DRAW { view_in(self.shared.window, layout.least_view) } else { layout.view }
    }

    fn world_from_view(&mut self) -> Transform {
        self.shared.world.layout.world_from_view
    }

    fn set_camera(&mut self, entity: EntityId, camera: Camera) {
        let Some(node) = self.node_to_lay_out(entity) else { return };
        if self.shared.world.nodes[node].camera.replace(camera) != Some(camera) && self.may_change() {
            self.shared.world.lay_out();
        }
    }

    fn set_anchor(&mut self, entity: EntityId, anchor: Anchor) {
        let Some(node) = self.node_to_lay_out(entity) else { return };
        if self.shared.world.nodes[node].anchor.replace(anchor) != Some(anchor) && self.may_change() {
            self.shared.world.lay_out();
        }
    }

    fn loop_music(&mut self, owner: EntityId, song: &str, clock: EntityId, cue: Cue) {
        let (SoundStatus { availability, length }, cue) = (self.sound(song), self.in_time(cue));
        if self.may_change() && availability == Availability::READY {
            let song = Song { path: song.into(), clock, length, volume: cue.volume, ..Song::default() };
            let start = self.ask_value(Question::MusicStart).number().map(SongTime::from_seconds);
            let Shared { state, orders, .. } = &mut *self.shared;
            match start.filter(|_| state.scene.is_empty() && cue.from == SongTime::ZERO) {
                Some(start) => {
                    state.sounds.play_music_from(start, owner, Song { loop_start: Some(cue.from), ..song }, cue, orders)
                }
                None => state.sounds.loop_music(owner, song, cue, orders),
            }
            self.shared.needs_preparing = true;
        }
    }

    fn has_sound(&mut self, path: &str) -> bool {
        self.ask_value(Question::HasSound(path.into())) == true.into()
    }

    fn font(&mut self, path: &str) -> Value {
        self.look(Question::Font(path.into()))
    }

    fn cell(&mut self, table: &str, row: &str, column: &str) -> Value {
        self.table_data(table).and_then(|data| data.cell(row, column)).unwrap_or_default()
    }

    fn offer(&mut self, entity: EntityId, setting: &str, options: &[Value]) {
        if let Some(part) = self.part(entity).filter(|_| self.phase == Phase::PREPARE) {
            self.shared.world.parts[part].offers.push((setting.into(), options.iter().map(Value::to_string).collect()));
        }
    }

    fn find(&mut self, root: EntityId, name: &str) -> EntityId {
        self.shared.state.population.find(&self.shared.world, root, name).unwrap_or_default()
    }

    fn components(&mut self, entity: EntityId) -> Value {
        let Some(infos) = self.shared.infos(entity) else { return Value::Empty };
        let infos: Vec<_> = infos.map(|(_, info)| info).chain([&*ENTITY_INFO]).collect();
        serde_json::to_string(&infos).map_or(Value::Empty, Value::Text)
    }

    fn has_action(&mut self, entity: EntityId, action: &str) -> bool {
        let mut infos = self.shared.infos(entity).into_iter().flatten();
        infos.any(|(_, info)| info.actions.iter().any(|known| known.name == action))
    }

    fn file(&mut self, path: &str, kept: bool) -> TableStatus {
        self.text_file(path, kept).status()
    }

    fn file_text(&mut self, path: &str, kept: bool) -> Value {
        if let Fact::Text(_, text) = self.text_file(path, kept) { Value::from(&*text) } else { Value::Empty }
    }

    fn keep_file(&mut self, path: &str) {
        if let (Phase::PREPARE, fact @ Fact::Text(..)) = (self.phase, self.text_file(path, false))
            && self.text_file(path, true).status() != fact.status()
        {
            self.shared.state.kept_files.insert(path.into(), fact);
            self.shared.incidents.retain(|incident| incident.problem.file != path);
        }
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

    fn table_columns(&mut self, name: &str) -> Value {
        match self.ask(Question::Table(name.into())) {
            Fact::Table(data) => {
                let columns = data.column_names.iter().zip(&data.column_types);
                Value::List(columns.flat_map(<[_; 2]>::from).map(|text| text.as_str().into()).collect())
            }
            Fact::Fault(cause) => cause.into(),
            _ => format!("{name} cannot be read until its file is fixed").into(),
        }
    }

    fn table_rows(&mut self, name: &str) -> Value {
        let Some(data) = self.table_data(name) else { return Value::Empty };
        Value::List((0..).map_while(|row| data.row(row)).map(|(name, _)| name.into()).collect())
    }

    fn find_setting(&mut self, entity: EntityId, component: &str, name: &str) -> Value {
        self.shared.find_setting(entity, component, name).map_or_else(Value::Text, |number| i64::from(number).into())
    }

    fn setting(&mut self, entity: EntityId, setting: u32, authored: bool) -> Value {
        self.shared.setting(entity, setting, authored).unwrap_or_default()
    }

    fn override_setting(&mut self, entity: EntityId, setting: u32, value: &Value) -> Value {
        let refused = self.may_pose().then(|| self.shared.override_setting(entity, setting, value).err());
        refused.flatten().map_or(Value::Empty, Value::Text)
    }

    fn declare(&mut self, entity: EntityId, declaration: &str) {
        if let Some(part) = self.part(entity).filter(|_| self.phase == Phase::PREPARE)
            && let Err(cause) = self.add_to_schema(part, declaration)
        {
            self.report(entity, Severity::ERROR, "", &cause);
        }
    }

    fn publish_declared(&mut self, entity: EntityId, outputs: &[Value]) {
        if let Some(declared) = self.part(entity).and_then(|part| self.shared.world.parts[part].declared.as_mut()) {
            outputs.clone_into(&mut declared.outputs);
        }
    }

    fn play_metronome(&mut self, owner: EntityId, tempo: f64, beats_per_bar: u32, cue: Cue) {
        let clicks = TempoMap::steady(SongTime::ZERO, tempo, i64::from(beats_per_bar).into()).ok();
        if self.may_change() && clicks.is_some() {
            let (song, cue) = (Song { volume: cue.volume, clicks, ..Song::default() }, self.in_time(cue));
            self.shared.state.sounds.play_music(owner, song, cue, &mut self.shared.orders);
            self.shared.needs_preparing = true;
        }
    }

    fn restyle(&mut self, owner: EntityId, styles: &[Restyle]) {
        if self.phase == Phase::DRAW && self.part(owner).is_some() {
            self.shared.styles.give(&self.shared.world, owner, self.kind, styles);
        }
    }

    fn style_of(&mut self, entity: EntityId, part: u32) -> Style {
        let Shared { styles, world, .. } = &*self.shared;
        match part {
            _ if self.phase != Phase::DRAW => Style::PLAIN,
            0 => styles.with_those_above(world, entity),
            _ => styles.of_part(entity, part).unwrap_or(Style::PLAIN),
        }
    }

    fn has_restyled_parts(&mut self, entity: EntityId) -> bool {
        self.phase == Phase::DRAW && self.shared.styles.has_parts_of(entity)
    }

    fn shows_guides(&mut self) -> bool {
        self.phase == Phase::DRAW && self.shared.shows_guides
    }

    fn inspected(&mut self) -> EntityId {
        if self.phase == Phase::DRAW { self.shared.inspected } else { EntityId::NONE }
    }

    fn explain(&mut self, explanation: &str) {
        if self.inspected() != EntityId::NONE
            && let Ok(explanation) = serde_json::from_str::<beatwright_plugin::Explanation>(explanation)
            && let Some(table) = self.table_data(&explanation.table)
        {
            self.shared.influences.extend(crate::Influence::of(explanation, &table));
        }
    }

    fn charts(&mut self) -> Value {
        let Shared { world, registry, .. } = &*self.shared;
        let genres = registry.kinds().iter().enumerate().filter(|(_, kind)| kind.info.timeline.is_some());
        let parts = genres.flat_map(|(kind, _)| &world.parts[world.parts_of_kind(kind)]);
        let own = parts.filter(|part| world.nodes[part.node].copy.is_none());
        let charts = own.filter_map(|part| Some([part.entity.into(), part.timeline.as_ref()?.chart.as_str().into()]));
        Value::List(charts.flatten().collect())
    }

    fn scene_settings(&mut self, component: &str, setting: &str) -> Value {
        self.shared.scene_settings(component, setting).map_or(Value::Empty, Value::List)
    }

    fn setting_info(&mut self, entity: EntityId, setting: u32) -> Value {
        let field = self.shared.setting_info(entity, setting);
        field.and_then(|field| serde_json::to_string(field).ok()).map_or(Value::Empty, Value::Text)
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

    fn load_voice(&mut self, path: &str) -> SoundStatus {
        self.source_status(path)
    }

    fn start_voice(&mut self, owner: EntityId, path: &str, start: VoiceStart) -> Voice {
        self.start_track(owner, path, start)
    }

    fn ramp_voice(&mut self, voice: Voice, from: GameTime, until: GameTime, level: f32) {
        self.steer(voice, |track, soonest| track.ramp(from.max(soonest), from.max(soonest) + (until - from), level));
    }

    fn set_tone(&mut self, voice: Voice, tone: Tone) {
        self.steer(voice, |track, soonest| track.set_tone(soonest, tone));
    }

    fn finish_voice(&mut self, voice: Voice, at: GameTime) {
        self.steer(voice, |track, soonest| track.finish(at.max(soonest)));
    }

    fn end_voice(&mut self, voice: Voice, at: GameTime, fade: Micros) {
        self.steer(voice, |track, soonest| track.end(at.max(soonest), fade));
    }

    fn conduct_music(&mut self, owner: EntityId, tempo: &str, at: GameTime) {
        self.conduct(owner, tempo, at);
    }

    fn retime_music(&mut self, owner: EntityId, tempo: &str, laps: u32) {
        self.retime(owner, tempo, laps);
    }

    fn network(&mut self, entity: EntityId) -> NetworkStatus {
        self.shared.state.network.status(entity)
    }

    fn party(&mut self) -> Value {
        json(&self.shared.state.network.party())
    }

    fn called_song(&mut self, entity: EntityId) -> Value {
        self.shared.state.network.called_song(entity).map_or(Value::Empty, json)
    }

    fn shared_messages(&mut self) -> Value {
        if self.may_change() { self.shared.shared_messages() } else { Value::Empty }
    }

    fn order_network(&mut self, entity: EntityId, order: &str) {
        if self.may_change() {
            self.shared.order_network(entity, order);
        }
    }

    fn typed(&mut self) -> Value {
        if self.may_change() { self.shared.post.typed.as_str().into() } else { Value::Empty }
    }

    fn copy_text(&mut self, text: &str) {
        if self.may_change() && !self.shared.replaying {
            self.shared.post.copied = Some(text.into());
        }
    }
}
