//! Level Events.

use std::cell::RefCell;
use std::sync::Arc;

use beatwright_plugin::time::{SongTime, TempoMap};
use beatwright_plugin::{
    Availability, Behavior, Canvas, Choice, Component, Context, EntityId, Scope, Severity, Value, chart_name,
    table_name,
};

use crate::editing::{self, KnownIds};
use crate::effects::{Effects, Held};
use crate::id;
use crate::looks::{self, Looks};
use crate::messages::{self, Sent, beat_at};
use crate::reading::fault_in_columns;
use crate::show::{Bearers, Faults, Object, Show};

/// What follows a chart's name in that of its events.
pub const SUFFIX: &str = "Events";

/// Each entity whose parts are the rows of a table: the one that it names in an output, or else the chart that it plays.
fn tables_of_parts(charts: &[(EntityId, String)], game: &Context<'_>) -> Vec<(EntityId, String)> {
    const OUTPUT: &str = "Parts Table";
    let naming = game.entities_with(EntityId::NONE, OUTPUT);
    let named = naming.iter().map(|&entity| (entity, game.output(entity, OUTPUT).to_string()));
    charts.iter().filter(|(entity, _)| !naming.contains(entity)).cloned().chain(named).collect()
}

/// What Level Events can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum EventsAction {
    /// Brings the copies that have just been spawned under the events so far. The game does this by itself.
    NoticeCopies,
}

/// Plays a table of events, which recolour, move, freeze and spawn entities and notes to the music.
#[derive(Component)]
#[component(stage = Clock, actions = EventsAction)]
pub struct LevelEvents {
    /// The events. Empty is the table named like the scene's chart, such as Groove Events.
    #[setting(kind = Table)]
    table: String,
    /// Whose Beat Clock gives the tempo of music that has none of its own. Empty is this entity's, or else the scene's first.
    #[setting]
    clock: EntityId,

    /// How many events it has.
    #[output]
    events: i64,
    /// How many entities and notes they are aimed at.
    #[output]
    objects: i64,

    #[state]
    held: Vec<Held>,
    #[state]
    sent: Option<Sent>,

    /// The name or path of the table that is played.
    #[cache]
    playing: String,
    #[cache]
    show: Arc<Show>,
    #[cache]
    map: TempoMap,
    /// Whether a chart's song is to come, so that the silent count before it is not the show's.
    #[cache]
    awaits_a_song: bool,
    #[cache]
    looks: RefCell<Looks>,
    #[cache]
    effects: Effects,
    #[cache]
    messages_passed: usize,
    #[cache]
    known_ids: KnownIds,
}

impl LevelEvents {
    fn table_for(&self, charts: &[(EntityId, String)]) -> String {
        match charts.first() {
            Some((_, chart)) if self.table.is_empty() => chart_name(table_name(chart), SUFFIX),
            _ => self.table.clone(),
        }
    }

    /// Whether there are events to read. If not, it says why.
    fn check_table(&self, table: &str, game: &Context<'_>) -> bool {
        let is_missing = game.table(table).availability == Availability::MISSING;
        let lacking =
            |columns: Vec<[String; 2]>| fault_in_columns(&Vec::from_iter(columns.into_iter().map(|[name, _]| name)));
        let (severity, text) = match game.table_headings(table).map(lacking) {
            Ok(None) => return true,
            Ok(Some(fault)) => (Severity::ERROR, format!("the table \"{table}\" {fault}")),
            Err(_) if table.is_empty() => (Severity::NOTE, "there are no events to play; pick a Table".into()),
            Err(_) if is_missing && self.table.is_empty() => {
                (Severity::NOTE, format!("There is no table \"{table}\" yet"))
            }
            Err(cause) if is_missing => (Severity::ERROR, cause),
            Err(_) => return false,
        };
        game.report(severity, "table", &text);
        false
    }

    fn is_waiting(&self, scope: &Scope<'_>) -> bool {
        self.awaits_a_song && scope.music().serial == 0 && !scope.is_scrubbed()
    }

    /// The show stands at beat 0 until the music gets there.
    fn beat(&self, position: SongTime, scope: &Scope<'_>) -> f64 {
        let beat = beat_at(position, &self.map);
        if beat > 0.0 && !self.is_waiting(scope) { beat } else { 0.0 }
    }

    fn follow(&mut self, game: &Context<'_>) {
        let beat = self.beat(game.clock(&self.map).heard(game.now()).position(), game);
        self.effects.take_in_copies(&self.show, game);
        self.effects.follow(&self.show, beat, &mut self.held, game);
    }

    fn shown_beat(&self, scope: &Scope<'_>) -> f64 {
        self.beat(scope.clock(&self.map).shown(scope.now()).position(), scope)
    }
}

impl Behavior for LevelEvents {
    fn prepare(&mut self, game: &Context<'_>) {
        let charts = game.charts();
        let table = self.table_for(&charts);
        let entities = game.scene_settings(id::KEYS[0], id::KEYS[1]);
        editing::describe(&table, &entities, &mut self.known_ids, game);
        let (with_parts, part_tables): (Vec<_>, Vec<_>) = tables_of_parts(&charts, game).into_iter().unzip();
        let tables: Vec<_> = [&table].into_iter().chain(&part_tables).map(String::as_str).collect();
        let players: Vec<_> = charts.iter().map(|(entity, _)| *entity).collect();
        let show = self.check_table(&table, game).then(|| game.job::<Show>(&Bearers { entities, with_parts }, &tables));
        let before = std::mem::replace(&mut self.show, show.flatten().unwrap_or_default());

        let mut misfits = Faults::default();
        self.effects.start_over(&before, &self.show, &players, game, &mut misfits);
        self.looks.get_mut().start_over(&before, &self.show);
        self.show.faults.report(game, &tables);
        misfits.report(game, &tables);
        if let Some(cause) = &self.show.refusal {
            game.report(Severity::ERROR, "table", &format!("\"{table}\" is not played: {cause}"));
        }

        let members =
            self.show.groups.iter().map(|group| group.members.len() - usize::from(group.members[0] == Object::VIEW));
        (self.events, self.objects) = (self.show.event_count as i64, members.sum::<usize>() as i64);
        (self.map, self.awaits_a_song) = (game.tempo(self.clock, "", "").map, !charts.is_empty());
        self.playing = table;
    }

    fn step(&mut self, game: &Context<'_>) {
        self.follow(game);
        if self.sent.is_none() || !self.is_waiting(game) {
            messages::send(&self.show, &game.clock(&self.map), &mut self.sent, &mut self.messages_passed, game);
        }
    }

    fn act(&mut self, EventsAction::NoticeCopies: EventsAction, _: &Value, game: &Context<'_>) {
        if game.standing().shown && !game.standing().paused {
            self.follow(game);
        }
    }

    fn scrub(&mut self, game: &Context<'_>) {
        let beat = self.shown_beat(game);
        self.effects.follow(&self.show, beat, &mut self.held, game);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        if canvas.times().previewing && !canvas.is_scrubbed() {
            return;
        }
        let beat = self.shown_beat(canvas);
        self.looks.borrow_mut().draw(&self.show, beat, &self.map, canvas);
        if let Some(entity) = canvas.inspected() {
            looks::explain(&self.show, entity, beat, &self.playing, canvas);
            self.effects.explain(&self.show, entity, &self.playing, canvas);
            if entity == canvas.entity() {
                looks::explain(&self.show, EntityId::NONE, beat, &self.playing, canvas);
            }
        }
    }
}
