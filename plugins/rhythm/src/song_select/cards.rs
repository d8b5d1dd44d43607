//! The cards and the cursor.

use beatwright_plugin::{Context, EntityId, Flag, Scope, Severity, Vec2};
use serde::{Deserialize, Serialize};

use super::SongSelect;

/// How much of the way that is left the cursor and the list go in a step.
const GLIDE: f32 = 0.3;

/// How far the list has been moved.
#[derive(Default, Serialize, Deserialize)]
pub struct Scroll {
    /// `None` before the first step, in which everything jumps to its place.
    shift: Option<Vec2>,
    /// The first card in view and the one after the last, while some are hidden.
    window: Option<(usize, usize)>,
}

fn glide(from: Vec2, to: Vec2, jumps: bool) -> glam::Vec2 {
    let (from, to) = (glam::Vec2::from(from), glam::Vec2::from(to));
    if jumps || from.distance(to) < 0.002 { to } else { from.lerp(to, GLIDE) }
}

impl SongSelect {
    /// A card a song, as far as there are cards.
    pub(super) fn cards(&self, scope: &Scope<'_>) -> Vec<EntityId> {
        let children = scope.children(scope.entity()).into_iter();
        children.filter(|&child| child != self.cursor).take(self.list.len()).collect()
    }

    /// The place of the card that is shown at a point of the world.
    pub(super) fn card_at(&self, point: Vec2, scope: &Scope<'_>) -> Option<usize> {
        let half = glam::Vec2::from(self.card_size) / 2.0;
        let distances = self.cards(scope).into_iter().enumerate().filter_map(|(place, card)| {
            let card = scope.standing_of(card).filter(|card| card.shown)?;
            let local = glam::Vec2::from(card.transform.inverse().apply(point));
            local.abs().cmple(half).all().then(|| (place, local.length()))
        });
        distances.min_by(|(_, first), (_, second)| first.total_cmp(second)).map(|(place, _)| place)
    }

    pub(super) fn report_cards(&self, game: &Context<'_>) {
        // With no cards at all it is a carousel, shown by its outputs alone.
        let count = self.cards(game).len();
        if let Some(song) = self.list.get(count).filter(|song| count > 0 && !song.path.is_empty()) {
            game.report(
                Severity::WARNING,
                "",
                &format!("{} has no card; copy one of this entity's children for it", song.path),
            );
        }
    }

    pub(super) fn place_cards(&mut self, game: &Context<'_>) {
        let (cards, jumps) = (self.cards(game), self.scroll.shift.is_none());
        let in_view = if self.cards_in_view == 0 { cards.len() } else { cards.len().min(self.cards_in_view as usize) };
        let first = self.place().saturating_sub(in_view / 2).min(cards.len() - in_view);
        let window = (in_view < cards.len()).then_some((first, first + in_view));
        if std::mem::replace(&mut self.scroll.window, window) != window {
            for (place, &card) in cards.iter().enumerate() {
                game.set_flag(card, Flag::HIDDEN, !(first..first + in_view).contains(&place), game.now());
            }
        }
        let position = |place: usize| Some(glam::Vec2::from(game.pose(*cards.get(place)?)?.position));
        let wanted = position(0).zip(position(first)).map_or(glam::Vec2::ZERO, |(top, first)| top - first);
        let before = self.scroll.shift.unwrap_or_default();
        let shift = glide(before, wanted.into(), jumps);
        self.scroll.shift = Some(shift.into());
        if shift != before.into() {
            for (place, &card) in cards.iter().enumerate() {
                let moved = position(place).unwrap_or_default() + shift - glam::Vec2::from(before);
                game.set_position(card, moved.into());
            }
        }
        let card = cards.get(self.place()).and_then(|&card| game.world_position(card));
        if let Some((from, to)) = game.world_position(self.cursor).zip(card).filter(|(from, to)| from != to) {
            game.set_world_position(self.cursor, glide(from, to, jumps).into());
        }
    }
}
