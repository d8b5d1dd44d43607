//! The presses of a perfect player.

use beatwright_plugin::time::Micros;
use beatwright_plugin::{InputEvent, InputKind, Planner, Vec2};

use super::BeatGrid;
use crate::level::action_of;
use crate::rules::{Arena, best_move};

impl BeatGrid {
    /// Plays a copy of the board through the coming step, which may hold the end of one turn and the beat of the next.
    pub(super) fn plan_presses(&self, planner: &Planner<'_>) {
        let Some(mut run) = self.run.clone().filter(|_| planner.has_input(self.controllable)) else { return };
        let (schedule, until) = (&self.loaded.schedule, self.heard(planner.times().input_until, planner));
        run.follow(self.heard(self.progress.input_until, planner), planner.music().laps > 0, schedule);
        let beats = run.turns(schedule).map(|turn| turn.beat).skip_while(|beat| *beat <= run.settled);
        let beats: Vec<_> = beats.take_while(|beat| *beat <= until).collect();
        if beats.is_empty() {
            return;
        }
        let (board, mut terrain) = (&mut self.board.clone(), self.loaded.terrain.clone());
        let arena = &mut Arena { level: &self.loaded.level, terrain: &mut terrain, can_attack: self.attacks };
        for beat in beats {
            run.pass(beat - Micros(1), schedule, (board, arena), &mut Vec::new());
            let way = best_move(board, arena);
            let action = way.map_or(self.wait_action.as_str(), |way| action_of(way));
            if board.has_arrived || run.is_beat_used || action.is_empty() {
                continue;
            }
            run.press((beat, way), schedule, (board, arena), &mut Vec::new());
            let (time, source) = (self.moment_of(beat, planner), planner.entity().0 % (1 << 32));
            for kind in [InputKind::DOWN, InputKind::UP] {
                planner.input(&InputEvent { time, kind, source, action: action.into(), position: Vec2::default() });
            }
        }
    }
}
