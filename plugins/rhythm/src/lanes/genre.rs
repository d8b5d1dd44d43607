//! The lanes as a genre: what their settings mean to the kit that plays them.

use beatwright_notes::{Chart, Genre, Referee};
use beatwright_plugin::{Context, Severity, TimelineLane, Value, Vec2};

use super::NoteLanes;
use super::keys::spread_action;
use super::layout::Layout;

const MOST_LANES: i64 = 32;
/// The list is published in every step, so a chart with a new difficulty in every row gets none.
const MOST_DIFFICULTIES: usize = 64;

/// The largest number in a chart's Lanes column, if it has one.
pub(super) fn lanes_stated_by(chart: &str, game: &Context<'_>) -> Option<usize> {
    let stated = game.table_cells(chart, "Lanes")?.into_iter().filter_map(|cell| Value::from(cell).integer()).max()?;
    if !(1..=MOST_LANES).contains(&stated) {
        game.report(
            Severity::ERROR,
            "chart",
            &format!("\"{chart}\" has {stated} Lanes; a chart has 1 to {MOST_LANES}"),
        );
    }
    Some(stated.clamp(1, MOST_LANES) as usize)
}

/// With commas between them. A note that names no difficulty is in all, and then none is listed.
pub(super) fn playable_difficulties(chart: &Chart) -> String {
    let named = chart.difficulties();
    if named.len() > MOST_DIFFICULTIES || chart.notes_in("").next().is_some() {
        String::new()
    } else {
        named.join(", ")
    }
}

/// The usual rules, with lanes that can be clicked if it has their layout.
pub struct Clicks(pub Option<Layout>);

impl Referee for Clicks {
    fn lane_at(&self, point: Vec2) -> Option<usize> {
        self.0?.lane_at(point)
    }
}

impl NoteLanes {
    pub(super) fn lane_count(&self) -> usize {
        self.chart_lanes.unwrap_or(self.lanes as usize)
    }

    /// A scene is built around its lanes, so a chart with more of them gets narrower ones.
    pub(super) fn fitted_lane_width(&self) -> f32 {
        self.lane_width * (self.lanes as f32 / self.lane_count() as f32).min(1.0)
    }

    pub(super) fn genre(&self) -> Genre {
        let lane = |lane: usize| {
            TimelineLane::new(&(lane + 1).to_string(), self.color_of_lane(lane), self.action_of(lane).as_slice())
        };
        Genre {
            lanes: (0..self.lane_count()).map(lane).collect(),
            windows: self.windows.windows(),
            has_usual_rules: true,
            controllable: self.controllable,
            grids: self.grids.clone(),
            check_fairness: self.check_fairness,
            ..Genre::default()
        }
    }

    pub(super) fn report_unbound_lanes(&self, game: &Context<'_>) {
        let unbound = (0..self.lane_count()).filter(|&lane| self.action_of(lane).is_none());
        let numbers: Vec<_> = unbound.map(|lane| (lane + 1).to_string()).collect();
        let lanes = match numbers.len() {
            0 => return,
            1 => format!("Lane {} has", numbers[0]),
            _ => format!("Lanes {} have", numbers.join(", ")),
        };
        match self.clicks {
            true => game.report(Severity::NOTE, "actions", &format!("{lanes} no action: click or touch only")),
            false => game.report(Severity::WARNING, "actions", &format!("{lanes} no action, and Clicks is off")),
        }
    }

    pub(super) fn action_of(&self, lane: usize) -> Option<&str> {
        match self.chart_lanes.filter(|count| *count != self.actions.len()) {
            Some(count) => spread_action(lane, count),
            None => self.actions.get(lane).map(String::as_str).filter(|action| !action.is_empty()),
        }
    }
}
