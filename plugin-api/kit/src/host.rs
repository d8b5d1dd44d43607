//! The host's functions, answered from the stand-in.

use beatwright_plugin::abi::{HostedOutput, JobCode, JobSource};
use beatwright_plugin::network::NetworkStatus;
use beatwright_plugin::time::{Fraction, GameTime, Micros, SongTime, TempoMap};
use beatwright_plugin::{
    ACCENT_CLICK, Anchor, Availability, CLICK, Camera, Cue, Declaration, DrawItem, DrawList, EntityId, Flag, Host,
    HostedColumn, HostedTable, InputEvent, Message, Music, Pose, Restyle, Severity, SoundStatus, Standing, Style,
    TableStatus, Tempo, Tone, Transform, VIEW_SIZE, Value, Vec2, Voice, VoiceStart, vec2,
};

use crate::world::{Entity, SUBJECT, Setting, World};
use crate::{Called, SteeredVoice};

fn list(items: impl Iterator<Item = impl Into<Value>>) -> Value {
    Value::List(items.map(Into::into).collect())
}

fn status(revision: Option<u64>) -> TableStatus {
    revision.map_or_else(TableStatus::default, |revision| TableStatus { availability: Availability::READY, revision })
}

impl World {
    fn text_file(&self, path: &str, kept: bool) -> Option<&(u64, String)> {
        if kept { &self.kept_files } else { &self.files }.get(path)
    }

    fn keep_outputs(&mut self, first: usize, values: &[Value]) {
        let fields = self.info.outputs.iter().skip(first).zip(values);
        let published: Vec<_> = fields.flat_map(|(field, value)| field.entries(value)).collect();
        if let Some(Entity { outputs, .. }) = self.effects.entities.get_mut(&SUBJECT.0) {
            outputs.retain(|(name, _)| published.iter().all(|(newer, _)| newer != name));
            outputs.extend(published);
            outputs.sort_by(|first, second| first.0.cmp(&second.0));
        }
    }
}

impl Host for World {
    fn publish(&mut self, _: EntityId, outputs: &[Value]) {
        self.keep_outputs(0, outputs);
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

    fn publish_declared(&mut self, _: EntityId, outputs: &[Value]) {
        self.keep_outputs(self.own_info.outputs.len(), outputs);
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

    fn output(&mut self, entity: EntityId, name: &str) -> Value {
        let found = self.entity(entity).and_then(|entity| entity.outputs.iter().find(|(known, _)| known == name));
        found.map_or(Value::Empty, |(_, value)| value.clone())
    }

    fn parent(&mut self, entity: EntityId) -> EntityId {
        self.entity(entity).map_or(EntityId::NONE, |entity| entity.parent)
    }

    fn children(&mut self, entity: EntityId) -> Value {
        list(self.family(entity).filter(|(_, child)| child.parent == entity).map(|(id, _)| id))
    }

    fn entities_with(&mut self, root: EntityId, output: &str) -> Value {
        let having = self.family(root).filter(|(_, entity)| entity.outputs.iter().any(|(name, _)| name == output));
        list(having.map(|(id, _)| id))
    }

    fn find(&mut self, root: EntityId, name: &str) -> EntityId {
        self.family(root).find(|(_, entity)| entity.name == name).map_or(EntityId::NONE, |(id, _)| id)
    }

    fn name_of(&mut self, entity: EntityId) -> Value {
        self.entity(entity).map_or(Value::Empty, |entity| entity.name.as_str().into())
    }

    fn components(&mut self, entity: EntityId) -> Value {
        let own = serde_json::to_string(&self.info).ok().filter(|_| entity == SUBJECT);
        self.entity(entity).map_or(Value::Empty, |_| list(own.into_iter()))
    }

    fn has_action(&mut self, entity: EntityId, action: &str) -> bool {
        self.entity(entity).is_some() && (entity != SUBJECT || self.info.actions.iter().any(|own| own.name == action))
    }

    fn find_setting(&mut self, entity: EntityId, _: &str, name: &str) -> Value {
        let position = self.entity(entity).and_then(|entity| entity.settings.iter().position(|each| each.name == name));
        position.map_or_else(|| format!("there is no setting \"{name}\"").into(), |position| (position as i64).into())
    }

    fn setting(&mut self, entity: EntityId, setting: u32, authored: bool) -> Value {
        let setting = self.entity(entity).and_then(|entity| entity.settings.get(setting as usize));
        setting.map_or(Value::Empty, |setting| if authored { &setting.authored } else { setting.value() }.clone())
    }

    fn override_setting(&mut self, entity: EntityId, setting: u32, value: &Value) -> Value {
        if let Some(setting) = self.entity_mut(entity).and_then(|entity| entity.settings.get_mut(setting as usize)) {
            setting.overridden = value.clone();
            self.needs_preparing |= entity == SUBJECT;
        }
        Value::Empty
    }

    fn send(&mut self, from: EntityId, name: &str, data: &Value, time: GameTime) {
        if self.may_change && !name.is_empty() {
            self.effects.sent.push(Message { time, name: name.into(), from, data: data.clone() });
        }
    }

    fn call(&mut self, _: EntityId, to: EntityId, action: &str, argument: &Value) {
        if self.may_change {
            self.effects.called.push(Called { entity: to, action: action.into(), argument: argument.clone() });
        }
    }

    fn set_flag(&mut self, entity: EntityId, flag: Flag, on: bool, time: GameTime) {
        if self.may_change {
            self.switch_flag(entity, flag, on, time);
        }
    }

    fn table(&mut self, name: &str) -> TableStatus {
        status(self.tables.get(name).map(|table| table.revision))
    }

    fn table_column(&mut self, name: &str, column: &str) -> HostedColumn {
        let table = self.tables.get(name)?;
        Some((table.clone(), table.column_named(column)?))
    }

    fn table_columns(&mut self, name: &str) -> Value {
        let missing = || format!("there is no table \"{name}\"").into();
        self.tables.get(name).map_or_else(missing, |table| list(table.column_names_and_types()))
    }

    fn table_rows(&mut self, name: &str) -> Value {
        self.tables.get(name).map_or(Value::Empty, |table| list(table.row_names()))
    }

    fn cell(&mut self, table: &str, row: &str, column: &str) -> Value {
        self.tables.get(table).and_then(|table| table.cell(row, column)).cloned().unwrap_or_default()
    }

    fn file(&mut self, path: &str, kept: bool) -> TableStatus {
        status(self.text_file(path, kept).map(|(revision, _)| *revision))
    }

    fn file_text(&mut self, path: &str, kept: bool) -> Value {
        self.text_file(path, kept).map_or(Value::Empty, |(_, text)| text.as_str().into())
    }

    fn keep_file(&mut self, path: &str) {
        self.kept_files.extend(self.files.get(path).map(|file| (path.into(), file.clone())));
    }

    fn image_size(&mut self, path: &str) -> Value {
        self.images.get(path).map_or_else(|| format!("{path} is not in the project").into(), |&size| size.into())
    }

    fn font(&mut self, _: &str) -> Value {
        true.into()
    }

    fn has_sound(&mut self, path: &str) -> bool {
        [CLICK, ACCENT_CLICK].contains(&path) || self.sounds.contains_key(path)
    }

    fn sound(&mut self, path: &str) -> SoundStatus {
        let availability = if self.has_sound(path) { Availability::READY } else { Availability::MISSING };
        SoundStatus { availability, length: self.sounds.get(path).copied().unwrap_or_default() }
    }

    fn play_sound(&mut self, path: &str, cue: Cue) -> Voice {
        if !self.may_change || !self.has_sound(path) {
            return Voice(0);
        }
        self.effects.played.push((path.into(), Cue { at: cue.at.max(self.times.schedulable), ..cue }));
        Voice(self.effects.played.len() as u64)
    }

    fn load_voice(&mut self, path: &str) -> SoundStatus {
        self.sound(path)
    }

    fn start_voice(&mut self, _: EntityId, path: &str, start: VoiceStart) -> Voice {
        if !self.may_change || !self.has_sound(path) {
            return Voice(0);
        }
        let (start, path) = (VoiceStart { at: start.at.max(self.times.schedulable), ..start }, path.into());
        self.effects.voices.push(SteeredVoice { path, start, tone: start.tone, ramps: Vec::new(), ends: None });
        Voice(u64::MAX - self.effects.voices.len() as u64 + 1)
    }

    fn ramp_voice(&mut self, voice: Voice, from: GameTime, until: GameTime, level: f32) {
        self.steer(voice, |voice| {
            voice.ramps.retain(|(earlier, ..)| *earlier < from);
            voice.ramps.push((from, until, level));
        });
    }

    fn set_tone(&mut self, voice: Voice, tone: Tone) {
        self.steer(voice, |voice| voice.tone = tone);
    }

    fn end_voice(&mut self, voice: Voice, at: GameTime, fade: Micros) {
        let ends = at.max(self.times.schedulable) + fade;
        self.steer(voice, |voice| voice.ends = Some(ends));
    }

    fn conduct_music(&mut self, owner: EntityId, tempo: &str, at: GameTime) {
        self.start_music(owner, Cue { at, ..Cue::now(1.0) }, None);
        self.retime_music(owner, tempo, 0);
    }

    fn retime_music(&mut self, _: EntityId, tempo: &str, laps: u32) {
        if let (Ok(map), true) = (beatwright_plugin::serde_json::from_str(tempo), self.may_change) {
            self.needs_preparing |= self.tempo != map;
            (self.tempo, self.music.laps) = (map, laps);
        }
    }

    fn music(&mut self) -> Music {
        self.music
    }

    fn play_music(&mut self, owner: EntityId, _: &str, _: &str, _: EntityId, cue: Cue) {
        self.start_music(owner, cue, None);
    }

    fn loop_music(&mut self, owner: EntityId, song: &str, _: EntityId, cue: Cue) {
        let lap = self.sounds.get(song).map(|&length| (cue.from, SongTime(length)));
        if lap.is_some() && lap != self.lap {
            self.start_music(owner, cue, lap);
        }
    }

    fn play_metronome(&mut self, owner: EntityId, tempo: f64, beats_per_bar: u32, cue: Cue) {
        let metre = Fraction::from(i64::from(beats_per_bar));
        if let (Ok(map), true) = (TempoMap::steady(SongTime::ZERO, tempo, metre), self.may_change) {
            self.tempo = map;
            self.start_music(owner, cue, None);
        }
    }

    fn delay_music(&mut self, until: GameTime) {
        if self.may_change && !self.music.is_paused() {
            self.resume_music(self.settled_before, until.max(self.times.schedulable));
        }
    }

    fn stop_music(&mut self) {
        if self.may_change {
            (self.music.playing, self.music.looping, self.lap, self.needs_preparing) = (false, false, None, true);
        }
    }

    fn tempo(&mut self, _: EntityId, _: EntityId, _: &str, _: &str) -> Value {
        let tempo = Tempo { map: self.tempo.clone(), source: "the test".into() };
        serde_json::to_string(&tempo).map_or(Value::Empty, Value::Text)
    }

    fn saved(&mut self, key: &str) -> Value {
        self.effects.saved.get(key).cloned().unwrap_or_default()
    }

    fn save(&mut self, key: &str, value: &Value) {
        if self.may_change {
            self.needs_preparing |= self.effects.saved.insert(key.into(), value.clone()).as_ref() != Some(value);
        }
    }

    fn player_setting(&mut self, name: &str) -> Value {
        self.player_settings.get(name).map_or(Value::Empty, |&value| value.into())
    }

    fn set_player_setting(&mut self, name: &str, value: f64) {
        if self.may_change {
            self.change_player_setting(name, value);
        }
    }

    fn prompt(&mut self, action: &str) -> Value {
        let action = self.input_actions.iter().find(|known| known.name == action);
        action.map_or(Value::Empty, |action| action.controls.first().cloned().unwrap_or_default().into())
    }

    fn record_timing(&mut self, time: GameTime, error: Micros) {
        if self.may_change {
            self.effects.timings.push((time, error));
        }
    }

    fn recent_timings(&mut self, since: GameTime) -> Value {
        let recent = self.effects.timings.iter().filter(|(time, _)| *time >= since);
        list(recent.map(|&(time, error)| vec2((time - since).seconds() as f32, error.millis() as f32)))
    }

    fn plan_input(&mut self, event: &InputEvent) {
        self.planned.push(event.clone());
    }

    fn draw(&mut self, items: &[DrawItem], text: &str) {
        let given = DrawList { text: text.into(), ..DrawList::default() };
        for item in items {
            let (font_start, font_length) = self.drawn.add_text(given.font_of(item));
            self.drawn.push(DrawItem { font_start, font_length, ..*item }, given.text_of(item));
        }
    }

    fn standing_of(&mut self, entity: EntityId) -> Standing {
        self.standing(entity)
    }

    fn pose(&mut self, entity: EntityId) -> Pose {
        self.entity(entity).map_or(Pose::NOWHERE, |entity| entity.pose)
    }

    fn set_pose(&mut self, entity: EntityId, pose: Pose) {
        if let Some(entity) = self.entity_mut(entity).filter(|_| pose.is_finite()) {
            entity.pose = pose;
        }
    }

    fn set_world_position(&mut self, entity: EntityId, position: Vec2) {
        let (parent, pose) = (self.parent(entity), self.pose(entity));
        self.set_pose(entity, Pose { position: self.standing(parent).transform.inverse().apply(position), ..pose });
    }

    fn spawn(&mut self, _: EntityId, original: EntityId, parent: EntityId, position: Vec2) -> EntityId {
        let Some(original) = self.entity_mut(original).cloned() else { return EntityId::NONE };
        self.add_entity(Entity { parent, pose: Pose { position, ..original.pose }, ..original })
    }

    fn despawn(&mut self, entity: EntityId) {
        if self.entity_mut(entity).is_some() {
            let family: Vec<_> = self.family(entity).map(|(id, _)| id.0).collect();
            self.effects.entities.retain(|id, _| !family.contains(id));
        }
    }

    fn load_scene(&mut self, _: EntityId, scene: &str) {
        if self.may_change {
            self.effects.next_scene = Some(scene.into());
        }
    }

    fn quit(&mut self) {
        self.effects.has_quit |= self.may_change;
    }

    fn view_size(&mut self) -> Vec2 {
        VIEW_SIZE
    }

    fn world_from_view(&mut self) -> Transform {
        Transform::IDENTITY
    }

    fn job(&mut self, _: EntityId, code: JobCode, tables: &[Value], argument: &str) -> HostedOutput {
        let table = |name: &Value| Some(self.tables.get(name.text()?)?.clone() as _);
        let sources = tables.iter().map(|name| JobSource { table: table(name), kept: Vec::new() });
        code.begin(argument, sources.collect(), None).finish()
    }

    fn setting_info(&mut self, entity: EntityId, setting: u32) -> Value {
        let own = self.info.settings.get(setting as usize).filter(|_| entity == SUBJECT);
        own.and_then(|field| serde_json::to_string(field).ok()).map_or(Value::Empty, Value::Text)
    }

    // A rig has one component and no scene file, so nothing else plays a chart or gives a style.
    fn charts(&mut self) -> Value {
        Value::Empty
    }

    fn scene_settings(&mut self, _: &str, _: &str) -> Value {
        Value::Empty
    }

    fn style_of(&mut self, _: EntityId, _: u32) -> Style {
        Style::PLAIN
    }

    fn has_restyled_parts(&mut self, _: EntityId) -> bool {
        false
    }

    fn shows_guides(&mut self) -> bool {
        false
    }

    fn inspected(&mut self) -> EntityId {
        EntityId::NONE
    }

    // A rig plays alone, and nobody types in it.
    fn network(&mut self, _: EntityId) -> NetworkStatus {
        NetworkStatus::default()
    }

    fn party(&mut self) -> Value {
        Value::Empty
    }

    fn called_song(&mut self, _: EntityId) -> Value {
        Value::Empty
    }

    fn shared_messages(&mut self) -> Value {
        Value::Empty
    }

    fn typed(&mut self) -> Value {
        Value::Empty
    }

    fn order_network(&mut self, _: EntityId, _: &str) {}
    fn copy_text(&mut self, _: &str) {}

    // These reach only the speakers, the window and the editor, and a rig has none of those.
    fn stop_sound(&mut self, _: Voice) {}
    fn finish_voice(&mut self, _: Voice, _: GameTime) {}
    fn set_music_volume(&mut self, _: f32) {}
    fn adjust(&mut self, _: EntityId, _: Transform) {}
    fn fade(&mut self, _: EntityId, _: f32) {}
    fn restyle(&mut self, _: EntityId, _: &[Restyle]) {}
    fn explain(&mut self, _: &str) {}
    fn set_camera(&mut self, _: EntityId, _: Camera) {}
    fn set_anchor(&mut self, _: EntityId, _: Anchor) {}
    fn offer(&mut self, _: EntityId, _: &str, _: &[Value]) {}
    fn describe_timeline(&mut self, _: EntityId, _: &str) {}
    fn mark_note(&mut self, _: SongTime, _: u32, _: &Value) {}
}
