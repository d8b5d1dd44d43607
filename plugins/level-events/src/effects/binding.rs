//! Finding the settings and flags that a show's tracks drive, and which of its events can drive nothing.

use beatwright_plugin::{Context, EntityId, FieldInfo, FieldKind, SettingHandle};
use foldhash::{HashMap, HashSet};

use crate::event::{Amount, Form, Property};
use crate::reading::{EVENTS_TABLE, Field};
use crate::show::{Faults, Group, Object, Show, Track};

/// The keys of the settings by which a component that plays a chart times or judges it.
const JUDGING: [&str; 7] =
    ["perfect_window", "great_window", "good_window", "miss_window", "lanes", "lead_in", "count_in"];

/// What a track drives.
#[derive(Clone, Copy)]
pub enum Lever {
    Hidden,
    Paused,
    /// With its number among the show's fields.
    Setting(SettingHandle, u32),
}

/// One track, on one entity.
#[derive(Clone, Copy)]
pub struct Binding {
    pub entity: EntityId,
    pub lever: Lever,
    pub group: usize,
    pub track: usize,
}

impl Lever {
    pub const HIDDEN: &str = "hidden";
    pub const PAUSED: &str = "paused";

    /// The same in every show.
    pub fn key(self, show: &Show) -> &str {
        match self {
            Self::Hidden => Self::HIDDEN,
            Self::Paused => Self::PAUSED,
            Self::Setting(_, field) => &show.words.fields.get(field).key,
        }
    }
}

struct Binder<'a> {
    show: &'a Show,
    game: &'a Context<'a>,
    chart_players: &'a [EntityId],
    /// By a field's number.
    infos: HashMap<u32, FieldInfo>,
    causes: Vec<String>,
    /// Each row that does not fit, with the position of its cause.
    misfits: Vec<(usize, usize)>,
}

/// In an order that depends only on what the table and the scene say.
pub fn bind(show: &Show, chart_players: &[EntityId], game: &Context<'_>, faults: &mut Faults) -> Vec<Binding> {
    let (infos, causes, misfits) = Default::default();
    let (mut binder, mut bindings) = (Binder { show, game, chart_players, infos, causes, misfits }, Vec::new());
    for (position, group) in show.groups.iter().enumerate() {
        for (number, track) in group.tracks.iter().enumerate() {
            let binding = |entity, lever| Binding { entity, lever, group: position, track: number };
            let entities = group.members.iter().filter(|member| member.part == 0).map(|member| member.entity);
            match track.property {
                Property::Presence => bindings.extend(entities.map(|entity| binding(entity, Lever::Hidden))),
                Property::Freeze => bindings.extend(entities.map(|entity| binding(entity, Lever::Paused))),
                Property::Setting(field, form) => {
                    let found = binder.find_all(track, &group.members, field, form);
                    bindings.extend(found.map(|(entity, setting)| binding(entity, Lever::Setting(setting, field))));
                }
                _ => {}
            }
        }
    }
    binder.blame_idle_scrolling();
    binder.misfits.sort_unstable();
    binder.misfits.dedup_by_key(|(row, _)| *row);
    binder.misfits.iter().for_each(|&(row, cause)| faults.add(EVENTS_TABLE, row, || binder.causes[cause].clone()));
    sort(&mut bindings, show);
    bindings
}

pub fn sort(bindings: &mut [Binding], show: &Show) {
    bindings.sort_by(|one, other| {
        one.entity.cmp(&other.entity).then_with(|| one.lever.key(show).cmp(other.lever.key(show)))
    });
}

/// Those of one entity, among some that are sorted.
pub fn of_entity(bindings: &[Binding], entity: EntityId) -> &[Binding] {
    let later = &bindings[bindings.partition_point(|binding| binding.entity < entity)..];
    &later[..later.partition_point(|binding| binding.entity == entity)]
}

impl Binding {
    /// The same, on a copy of its entity.
    pub fn on_copy(self, entity: EntityId, show: &Show, game: &Context<'_>) -> Option<Self> {
        let Lever::Setting(_, number) = self.lever else { return Some(Self { entity, ..self }) };
        let Field { component, setting, .. } = show.words.fields.get(number);
        Some(Self {
            entity,
            lever: Lever::Setting(game.find_setting(entity, component, setting).ok()?, number),
            ..self
        })
    }
}

impl Binder<'_> {
    fn find_all(
        &mut self,
        track: &Track,
        members: &[Object],
        field: u32,
        form: Form,
    ) -> impl Iterator<Item = (EntityId, SettingHandle)> + use<> {
        let (mut found, mut failure) = (Vec::new(), None);
        for member in members {
            match self.find(*member, field) {
                Ok(setting) => found.push((member.entity, setting)),
                Err(cause) => failure = failure.or(Some((*member, cause))),
            }
        }
        if let Some((member, cause)) = failure {
            let name = self.game.name_of(member.entity);
            let object = if member.part == 0 { name } else { format!("a note or a tile of {name}") };
            self.blame(track, |_| true, format!("Set cannot change {object}: {cause}"));
        }
        match self.infos.get(&field).filter(|_| !found.is_empty()).map(|info| misfit(info, track, form)) {
            Some(Some(Misfit::Form(cause))) => {
                self.blame(track, |goal| goal != Amount::RESET, cause);
                found.clear();
            }
            Some(Some(Misfit::Range(range, cause))) => {
                self.blame(track, |goal| goal != Amount::RESET && !range.contains(&goal.parts[0]), cause);
            }
            _ => {}
        }
        found.into_iter()
    }

    fn find(&mut self, object: Object, number: u32) -> Result<SettingHandle, String> {
        if object.part != 0 {
            return Err("only an entity has settings".into());
        }
        let Field { key, component, setting } = self.show.words.fields.get(number);
        // The host finds a name sooner if it is spelt exactly.
        let name = self.infos.get(&number).map_or(setting, |info| &info.name);
        let setting = self.game.find_setting(object.entity, component, name)?;
        let info = self.infos.entry(number).or_insert_with(|| self.game.setting_info(setting).unwrap_or_default());
        let judges = self.chart_players.contains(&object.entity) && JUDGING.contains(&info.key.as_str());
        match judges || key.starts_with("beatclock.") {
            true => Err(format!("its {} bears on how notes are timed and judged, which no event changes", info.name)),
            false => Ok(setting),
        }
    }

    /// Only notes scroll. A row is at fault if none of its objects is one or has any under it.
    fn blame_idle_scrolling(&mut self) {
        let (show, game) = (self.show, self.game);

        let bearers: Vec<_> = self.chart_players.iter().flat_map(|&player| game.lineage(player)).collect();
        let has_notes = |group: &Group| group.members.iter().any(|member| bearers.contains(&member.entity));
        let rows = |with_notes: bool| {
            let tracks = show.groups.iter().filter(move |group| has_notes(group) == with_notes);
            let tracks = tracks.flat_map(|group| group.tracks.iter()).filter(|track| track.property == Property::Pace);
            tracks.flat_map(|track| track.keys.iter()).map(|key| show.row_of(key))
        };
        let mut idle: HashSet<_> = rows(false).collect();
        if !idle.is_empty() {
            rows(true).for_each(|row| _ = idle.remove(&row));
            self.misfits.extend(idle.into_iter().map(|row| (row, self.causes.len())));
            self.causes.push("Scroll Speed needs a Target with notes, such as the ID of Note Lanes".into());
        }
    }

    fn blame(&mut self, track: &Track, is_at_fault: impl Fn(Amount) -> bool, cause: String) {
        let keys = track.keys.iter().filter(|key| is_at_fault(key.goal));
        self.misfits.extend(keys.map(|key| (self.show.row_of(key), self.causes.len())));
        self.causes.push(cause);
    }
}

enum Misfit {
    /// None of the track's values can be used.
    Form(String),
    /// Some lie outside this, to which the host holds them.
    Range(std::ops::RangeInclusive<f32>, String),
}

fn misfit(info: &FieldInfo, track: &Track, form: Form) -> Option<Misfit> {
    let (name, [least, most]) = (&info.name, track.extent);
    let (wanted, example) = match info.kind {
        FieldKind::Number | FieldKind::Integer => (Form::Number, "one number, such as 0.5"),
        FieldKind::Vec2 => (Form::Point, "two numbers, such as 1.5, 0"),
        FieldKind::Color => (Form::Color, "a colour, such as #ff8800"),
        _ => return Some(Misfit::Form(format!("{name} holds no number, point or colour, so Set cannot change it"))),
    };
    if form != wanted {
        return Some(Misfit::Form(format!("{name} takes {example}")));
    }
    let range = info.min.map_or(f32::MIN, |min| min as f32)..=info.max.map_or(f32::MAX, |max| max as f32);
    let cause = || match (info.min, info.max) {
        (Some(min), Some(max)) => format!("{name} goes from {min} to {max}"),
        (Some(min), None) => format!("{name} is at least {min}"),
        (None, _) => format!("{name} is at most {}", range.end()),
    };
    let is_outside = form == Form::Number && (least < *range.start() || most > *range.end());
    is_outside.then(|| Misfit::Range(range.clone(), cause()))
}
