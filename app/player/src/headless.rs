//! A run in simulated time, which keeps to real time while others play along.

use std::time::{Duration, Instant};

use beatwright_project::Problem;
use beatwright_runtime::{PlayerInput, Progress};
use beatwright_time::{DeviceTime, GameTime, Micros};

use crate::Run;
use crate::tape::Tape;

/// Sound is scheduled only so far ahead, so at very low frame rates the game still runs this often.
const LONGEST_ADVANCE: Micros = Micros::from_millis(100);
/// Without an ending, a run is over once there has been no music for this long.
const LAST_SILENCE: Micros = Micros::from_millis(1000);
/// A message that has not come after this long without music, or this long in all, is given up on.
const PATIENCE_IN_SILENCE: Micros = Micros::from_millis(10 * 60 * 1000);
const PATIENCE: Micros = Micros::from_millis(3 * 3600 * 1000);

/// A real moment, and the simulated time that went with it.
#[derive(Default)]
struct RealTime(Option<(Instant, Micros)>);

impl RealTime {
    /// The time of the frame that is due. A live one is waited for, and may turn out later.
    fn wait_for(&mut self, due: Micros, is_live: bool) -> Micros {
        self.0 = is_live.then(|| self.0.unwrap_or((Instant::now(), due)));
        let Some((moment, time)) = self.0 else { return due };
        std::thread::sleep(Duration::from_micros((due - time).0.unsigned_abs()).saturating_sub(moment.elapsed()));
        time + Micros(moment.elapsed().as_micros() as i64)
    }
}

pub(crate) fn play(mut run: Run, mut tape: Tape, fps: u32) -> Result<(), Problem> {
    let ending = run.options.ending.clone();
    let ends_by_itself = ending.time.is_some() || run.play.playback.is_replay();
    let most_silence = if ending.message.is_some() { PATIENCE_IN_SILENCE } else { LAST_SILENCE };
    let (mut time, mut music_heard) = (Micros::ZERO, GameTime::ZERO);
    let (mut frame, mut real_time) = (0, RealTime::default());
    loop {
        let is_live = run.play.playback.game.is_networked() && !run.play.playback.is_replay();
        let due = Micros::from_frames(frame, fps);
        let frame_time = real_time.wait_for(due, is_live).min(ending.time.map_or(Micros(i64::MAX), |end| end.0));
        frame = (frame + 1).max(frame_time.frames(fps) + 1);
        let mut stepping = Duration::ZERO;
        loop {
            time = if is_live { frame_time } else { frame_time.min(time + LONGEST_ADVANCE) };
            tape.advance_to(DeviceTime(time));
            stepping += run.play.advance(&mut tape.mixer, &PlayerInput::default());
            if time == frame_time || run.play.playback.progress() == Progress::Ended {
                break;
            }
        }
        run.play.draw(stepping);
        let (now, music) = (run.play.playback.now(), run.play.playback.game.music());
        // Music that goes round would never end, so only its first time through counts.
        if is_live || music.playing && !music.is_paused() && music.laps == 0 {
            music_heard = now;
        }
        let gives_up = !ends_by_itself && (now - music_heard >= most_silence || now.0 >= PATIENCE);
        if gives_up || run.play.playback.progress() == Progress::Ended {
            break;
        }
    }
    run.finish(&mut tape)?;
    let game = &run.play.playback.game;
    let was_sent = |name: &String| game.log().messages.iter().any(|message| message.name == *name);
    match ending
        .message
        .filter(|name| run.play.playback.progress() != Progress::Ended || game.has_quit() && !was_sent(name))
    {
        None => Ok(()),
        Some(message) if game.has_quit() => {
            Err(Problem::error("", 0, format!("the game quit before the message \"{message}\" was sent")))
        }
        Some(message) => {
            let seconds = run.play.playback.now().seconds().round();
            Err(Problem::error("", 0, format!("the message \"{message}\" was not sent in {seconds} seconds of play")))
        }
    }
}
