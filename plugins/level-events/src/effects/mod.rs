//! What events do to the game, step by step: they override settings, and hide and pause entities.

mod binding;

use std::collections::BTreeMap;

use beatwright_plugin::{Canvas, Context, EntityId, Explanation, Field, Flag, Value};
use serde::{Deserialize, Serialize};

use binding::{Binding, Lever};

use crate::agenda::Agenda;
use crate::event::Amount;
use crate::reading::plain;
use crate::show::{Cursor, Cursors, Faults, Show};

/// What was last done to one setting or flag. It is state, so that a rebuilt component repeats nothing that another has
/// changed since, and so that what an edit has removed can be undone.
#[derive(Clone, Serialize, Deserialize)]
pub struct Held(EntityId, String, Option<Amount>);

#[derive(Default)]
pub struct Effects {
    bindings: Vec<Binding>,
    cursors: Cursors,
    agenda: Agenda,
    /// The entities that have to go on running for the song to: they and those above them are only hidden from sight.
    vital: Vec<EntityId>,
    /// The spawned copies that have bindings, each with its original.
    copies: BTreeMap<EntityId, EntityId>,
    /// Whether the state has one entry for each binding.
    is_lined_up: bool,
}

impl Effects {
    /// Has the next step look at every binding.
    pub fn start_over(
        &mut self,
        before: &Show,
        show: &Show,
        chart_players: &[EntityId],
        game: &Context<'_>,
        faults: &mut Faults,
    ) {
        self.bindings = binding::bind(show, chart_players, game, faults);
        self.cursors.carry_over(before, show);
        self.vital = chart_players.iter().copied().chain([game.entity()]).collect();
        (self.agenda, self.is_lined_up, self.copies) = Default::default();
    }

    /// Gives each spawned copy the bindings of its original, and drops those of the copies that are gone.
    pub fn take_in_copies(&mut self, show: &Show, game: &Context<'_>) {
        let is_bound = |(_, original): &(_, EntityId)| !binding::of_entity(&self.bindings, *original).is_empty();
        let copies = BTreeMap::from_iter(game.copies(crate::id::KEYS[0]).into_iter().filter(is_bound));
        if copies == self.copies {
            return;
        }
        let new = copies.iter().filter(|(copy, _)| !self.copies.contains_key(copy)).flat_map(|(&copy, &original)| {
            binding::of_entity(&self.bindings, original).iter().filter_map(move |own| own.on_copy(copy, show, game))
        });
        let new = Vec::from_iter(new);
        self.bindings
            .retain(|binding| copies.contains_key(&binding.entity) || !self.copies.contains_key(&binding.entity));
        self.bindings.extend(new);
        binding::sort(&mut self.bindings, show);
        (self.agenda, self.is_lined_up, self.copies) = (Agenda::default(), false, copies);
    }

    pub fn follow(&mut self, show: &Show, beat: f64, held: &mut Vec<Held>, game: &Context<'_>) {
        // A preview stands still in the middle of an event, where the scene's own value, which may be new, has a share.
        let blends_afresh = !self.is_lined_up && game.times().previewing;
        if !std::mem::replace(&mut self.is_lined_up, true) {
            self.line_up(show, held, game);
        }
        self.agenda.go_to(beat, self.bindings.len(), |position| {
            let Binding { entity, lever, group, track } = &self.bindings[position];
            let cursor = &mut self.cursors.of_group_mut(*group)[*track];
            show.groups[*group].tracks[*track].read(beat, cursor);
            let Cursor { amount, holds_until, begun, .. } = *cursor;
            let wanted = match lever {
                Lever::Setting(..) => Some(amount).filter(|amount| *amount != Amount::RESET),
                Lever::Paused | Lever::Hidden if amount.weight >= 1.0 => Some(Amount::number(1.0)),
                // A Spawn also shows what the scene hides.
                Lever::Hidden => (begun > 0).then_some(Amount::RESET),
                Lever::Paused => None,
            };
            let is_blend = matches!(lever, Lever::Setting(..)) && wanted.is_some_and(|amount| amount.weight != 1.0);
            if std::mem::replace(&mut held[position].2, wanted) != wanted || is_blend && blends_afresh {
                pull(*entity, *lever, wanted, &self.vital, game);
            }
            holds_until
        });
    }

    /// Both lists are in one order, so they are merged in one pass.
    fn line_up(&self, show: &Show, held: &mut Vec<Held>, game: &Context<'_>) {
        let mut before = std::mem::take(held).into_iter().peekable();
        for Binding { entity, lever, .. } in &self.bindings {
            let place = (*entity, lever.key(show));
            while let Some(gone) = before.next_if(|held| (held.0, held.1.as_str()) < place) {
                self.let_go(gone, game);
            }
            let kept = before.next_if(|held| (held.0, held.1.as_str()) == place);
            held.push(kept.unwrap_or_else(|| Held(*entity, place.1.into(), None)));
        }
        before.for_each(|gone| self.let_go(gone, game));
    }

    fn let_go(&self, Held(entity, key, amount): Held, game: &Context<'_>) {
        let lever = match (key.as_str(), key.rsplit_once('.')) {
            _ if amount.is_none() => None,
            (_, Some((component, name))) => {
                game.find_setting(entity, component, name).ok().map(|it| Lever::Setting(it, 0))
            }
            (Lever::HIDDEN, _) => Some(Lever::Hidden),
            _ => Some(Lever::Paused),
        };
        lever.into_iter().for_each(|lever| pull(entity, lever, None, &self.vital, game));
    }

    /// The events that an entity's settings come from.
    pub fn explain(&self, show: &Show, entity: EntityId, table: &str, canvas: &Canvas<'_>) {
        let mut components = None;
        for &Binding { lever, group, track, .. } in binding::of_entity(&self.bindings, entity) {
            let key = show.groups[group].tracks[track].keys[..self.cursors.of_group(group)[track].begun].last();
            let (Lever::Setting(handle, field), Some(key)) = (lever, key) else { continue };
            let mut names = components.get_or_insert_with(|| canvas.components(entity)).iter().map(|info| &info.name);
            let component = names.find(|name| plain(name) == plain(&show.words.fields.get(field).component));
            canvas.explain(&Explanation {
                component: component.cloned().unwrap_or_default(),
                setting: canvas.setting_info(handle).unwrap_or_default().name,
                value: canvas.setting(handle),
                table: table.into(),
                row: show.row_of(key),
            });
        }
    }
}

/// With no amount, it goes back to how the scene has it.
fn pull(entity: EntityId, lever: Lever, amount: Option<Amount>, vital: &[EntityId], game: &Context<'_>) {
    let (setting, value) = match (lever, amount) {
        (Lever::Setting(setting, _), _) => {
            (Ok(setting), amount.map_or(Value::Empty, |amount| blended(amount, &game.authored_setting(setting))))
        }
        _ if vital
            .iter()
            .chain([&game.music().owner])
            .any(|&vital| game.lineage(vital).any(|above| above == entity)) =>
        {
            return;
        }
        (Lever::Hidden, None) => (game.find_setting(entity, "Transform", "Hidden"), Value::Empty),
        (Lever::Hidden, Some(amount)) => {
            return game.set_flag(entity, Flag::HIDDEN, amount != Amount::RESET, game.now());
        }
        (Lever::Paused, _) => return game.set_flag(entity, Flag::PAUSED, amount.is_some(), game.now()),
    };
    // The value has the setting's own form, so the host takes it.
    let _ = setting.and_then(|setting| game.override_setting(setting, &value));
}

/// In a list, each item is blended.
fn blended(amount: Amount, own: &Value) -> Value {
    match own {
        Value::List(items) => Value::List(items.iter().map(|item| blended(amount, item)).collect()),
        Value::Color(color) => amount.color_over(*color).into(),
        Value::Vec2(point) => amount.point_over(*point).into(),
        _ => own.number().map_or(Value::Empty, |number| amount.number_over(number as f32).to_value()),
    }
}
