//! Playing the song that is picked out.

use beatwright_plugin::time::SongTime;
use beatwright_plugin::{Availability, Context, Cue, EntityId};
use serde::{Deserialize, Serialize};

use super::SongSelect;

/// How much of its volume the preview gains or loses in a step. Fading out takes longer than a held key takes to
/// repeat, so the songs that a player runs past are never decoded.
const FADE_STEP: f32 = 1.0 / 9.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Preview {
    /// The song that is playing, if any.
    playing: Option<String>,
    /// The song that is to play, and for how long that has been so, as a share of a fade.
    wanted: Option<(String, f32)>,
    /// The share of its volume that fading leaves.
    level: f32,
}

impl SongSelect {
    fn song_to_preview(&self) -> Option<&str> {
        self.list.get(self.place()).filter(|_| self.preview).map(|song| song.path.as_str())
    }

    pub(super) fn play_preview(&mut self, game: &Context<'_>) {
        let song = self.song_to_preview().map(str::to_owned);
        let rested = match &self.previewing.wanted {
            Some((wanted, rested)) if Some(wanted) == song.as_ref() => (rested + FADE_STEP).min(1.0),
            Some(_) => 0.0,
            None => 1.0,
        };
        self.previewing.wanted = song.clone().map(|song| (song, rested));
        let is_the_music = game.music().playing && game.music().owner == game.entity();
        // Music that has taken the preview's place keeps it, until it ends or the player moves.
        if !game.music().playing || self.previewing.playing != song && (!is_the_music || self.previewing.level == 0.0) {
            self.previewing.playing = None;
            if is_the_music {
                game.stop_music();
            }
        }
        if let Some(song) = song.as_ref().filter(|_| self.previewing.playing.is_none() && rested >= 1.0) {
            self.start_preview(song, game);
        } else if is_the_music {
            let change = if self.previewing.playing == song { FADE_STEP } else { -FADE_STEP };
            let most = self.leaving.map_or(1.0, |left| left as f32 / self.delay_steps().max(1) as f32);
            self.previewing.level = (self.previewing.level + change).clamp(0.0, most);
            game.set_music_volume(self.preview_volume * self.previewing.level);
        }
    }

    /// The song is loaded here and not while preparing, since a new scene takes no input until all of that is decoded.
    fn start_preview(&mut self, song: &str, game: &Context<'_>) {
        // One that is missing has been reported with its row.
        let status = if game.has_sound(song) { game.load_sound("songs", song) } else { Default::default() };
        if status.availability == Availability::READY {
            let from = Some(SongTime::from_seconds(self.preview_from)).filter(|from| from.0 < status.length);
            game.loop_music(song, EntityId::NONE, Cue { from: from.unwrap_or_default(), ..Cue::now(0.0) });
            (self.previewing.playing, self.previewing.level) = (Some(song.into()), 0.0);
        }
    }
}
