//! Keys, controllers, the mouse and fingers.

use beatwright_plugin::{Context, Cue, Direction, HeldDirection, InputEvent, InputKind};

use super::SongSelect;

impl SongSelect {
    pub(super) fn listen(&mut self, game: &Context<'_>) {
        if !game.standing().listening {
            (self.held, self.pointer) = (None, None);
        }
        for event in game.inputs() {
            if self.leaving.is_some() {
                return;
            }
            if event.action.is_empty() {
                self.follow_pointer(event, game);
            } else {
                self.follow_action(event, game);
            }
        }
        if let Some(held) = self.held.as_mut()
            && held.repeat(game.times().input_until).is_some()
        {
            let direction = held.direction;
            self.go(direction, game);
        }
    }

    fn go(&mut self, direction: Direction, game: &Context<'_>) {
        match direction {
            Direction::Up => self.move_by(-1, game),
            Direction::Down => self.move_by(1, game),
            Direction::Left => self.change_difficulty(-1, game),
            Direction::Right => self.change_difficulty(1, game),
        }
    }

    fn follow_action(&mut self, event: &InputEvent, game: &Context<'_>) {
        if event.is_release() {
            self.held = self.held.filter(|held| held.source != event.source);
        } else if let Some(direction) = Direction::pressed_by(event) {
            // There are too few difficulties to run through.
            let runs = matches!(direction, Direction::Up | Direction::Down);
            self.held = runs.then(|| HeldDirection::new(direction, event));
            self.go(direction, game);
        } else if self.play_actions.iter().any(|action| event.presses(action)) {
            self.play(game);
        } else if event.presses("Back") && !self.back.is_empty() {
            game.play_sound(&self.back_sound, Cue::now(1.0));
            game.load_scene(&self.back);
        }
    }

    /// A card is picked as the pointer lifts from it. Lifted from another, the pointer has dragged the list.
    fn follow_pointer(&mut self, event: &InputEvent, game: &Context<'_>) {
        if event.kind == InputKind::POINTER_DOWN {
            self.pointer = self.card_at(event.position, game).map(|card| (event.source, card)).or(self.pointer);
        } else if let Some((_, from)) =
            self.pointer.take_if(|(source, _)| event.is_release() && *source == event.source)
        {
            match self.card_at(event.position, game) {
                Some(card) if card == from && card == self.place() => self.play(game),
                Some(card) if card == from => self.move_to(card, game),
                Some(card) if self.cards_in_view > 0 => {
                    self.move_to((self.place() + from).saturating_sub(card).min(self.list.len() - 1), game);
                }
                _ => {}
            }
        }
    }
}
