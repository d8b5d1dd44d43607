//! Writing MIDI: a conductor's track, then a track a chart.

use beatwright_time::SongTime;
use midly::num::{u24, u28};
use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, TrackEvent, TrackEventKind};

use super::{FIRST_LANE_PITCH, HOLD_CHANNEL, LANES_MARK};
use crate::playable::keep_from;
use crate::timing::{Grid, Gridded, TickNote, on_one_map, signature};
use crate::{MOST_LANES, Remark, Remarks, Song};

const TICKS_PER_BEAT: u16 = 960;
const TAP_TICKS: i64 = TICKS_PER_BEAT as i64 / 8;
const GRID: Grid = Grid {
    ticks_per_beat: TICKS_PER_BEAT as i64,
    has_stops: false,
    has_offset: false,
    tempos: 4.0..=6e6,
    rounded: |tempo| 60e6 / (60e6 / tempo).round(),
};

type Events<'a> = Vec<(i64, TrackEventKind<'a>)>;

pub(crate) fn write(mut song: Song, remarks: &mut Remarks) -> Result<Vec<u8>, Remark> {
    on_one_map(&mut song.charts, remarks);
    for chart in &mut song.charts {
        keep_from(chart, SongTime::ZERO, "MIDI starts with the song, so a note before that is left out", remarks);
    }
    let placed = GRID.place(&Vec::from_iter(&song.charts), remarks);
    let marks: Vec<_> = song.charts.iter().map(|chart| format!("{LANES_MARK}{}", chart.lanes)).collect();
    let mut file = Smf::new(Header::new(Format::Parallel, Timing::Metrical(TICKS_PER_BEAT.into())));
    file.tracks.push(track(&song.title, conductor(&placed, remarks))?);
    for ((chart, notes), mark) in song.charts.iter().zip(&placed.charts).zip(&marks) {
        let mut events = vec![(0, TrackEventKind::Meta(MetaMessage::Text(mark.as_bytes())))];
        events.extend(keys(notes));
        file.tracks.push(track(&chart.difficulty, events)?);
    }
    let mut bytes = Vec::new();
    file.write_std(&mut bytes).map_err(|error| Remark::whole(format!("it cannot be written as MIDI: {error}")))?;
    Ok(bytes)
}

fn conductor(placed: &Gridded, remarks: &mut Remarks) -> Events<'static> {
    let mut events = Events::new();
    for (tick, metre) in &placed.metres {
        match signature(*metre) {
            Some((count, power)) => {
                events.push((*tick, TrackEventKind::Meta(MetaMessage::TimeSignature(count, power, 24, 8))))
            }
            None => remarks.add(0, "a metre that is no time signature is left out"),
        }
    }
    for (tick, tempo) in &placed.tempos {
        events.push((*tick, TrackEventKind::Meta(MetaMessage::Tempo(u24::new((60e6 / tempo).round() as u32)))));
    }
    events
}

/// In the notes' order, so that on one tick a key is let go before it is struck again.
fn keys(notes: &[TickNote]) -> Events<'static> {
    let (mut next, mut events) = ([i64::MAX; MOST_LANES as usize + 1], Events::with_capacity(2 * notes.len()));
    for note in notes.iter().rev() {
        let next = std::mem::replace(&mut next[note.lane as usize], note.tick);
        let key = (FIRST_LANE_PITCH + note.lane as u8 - 1).into();
        let channel = if note.end.is_some() { HOLD_CHANNEL } else { 0 }.into();
        let end = note.end.unwrap_or((note.tick + TAP_TICKS).min(next));
        events.push((end, TrackEventKind::Midi { channel, message: MidiMessage::NoteOff { key, vel: 0.into() } }));
        events
            .push((note.tick, TrackEventKind::Midi { channel, message: MidiMessage::NoteOn { key, vel: 100.into() } }));
    }
    events.reverse();
    events
}

fn track<'a>(name: &'a str, mut events: Events<'a>) -> Result<Vec<TrackEvent<'a>>, Remark> {
    events.insert(0, (0, TrackEventKind::Meta(MetaMessage::TrackName(name.as_bytes()))));
    events.sort_by_key(|(tick, _)| *tick);
    events.push((events[events.len() - 1].0, TrackEventKind::Meta(MetaMessage::EndOfTrack)));
    let mut now = 0;
    let timed = events.into_iter().map(|(tick, kind)| {
        let delta = u32::try_from(tick - std::mem::replace(&mut now, tick)).ok().and_then(u28::try_from);
        Ok(TrackEvent { delta: delta.ok_or_else(|| Remark::whole("two notes are too far apart for MIDI"))?, kind })
    });
    timed.collect()
}
