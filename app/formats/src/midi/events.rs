//! What a MIDI file's tracks say, in ticks.

use std::collections::{HashMap, VecDeque};

use beatwright_time::Fraction;
use midly::{EventIter, Header, MetaMessage, MidiMessage, TrackEventKind};

use super::LANES_MARK;
use crate::Remark;
use crate::song::check_counts;
use crate::text::cut_short;
use crate::timing::fraction;

#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    pub tick: i64,
    /// Its own tick, if it is never let go.
    pub end: i64,
    pub pitch: u8,
    pub channel: u8,
}

#[derive(Default)]
pub(super) struct Track {
    pub name: String,
    /// If it was written as a chart.
    pub lanes: Option<i64>,
    pub keys: Vec<Key>,
    pub tempos: Vec<(i64, f64)>,
    pub metres: Vec<(i64, Fraction)>,
    /// Whether a five-fret part says that the pitch below each difficulty's frets is an open note.
    pub has_open_pitches: bool,
    /// The older way: a difficulty from 0, and whether its notes are open ones from a tick on.
    pub open_phrases: Vec<(u8, i64, bool)>,
}

pub(super) fn parse(bytes: &[u8]) -> Result<(Header, Vec<Track>), Remark> {
    // The parser negates this byte, which overflows.
    if bytes.starts_with(b"MThd") && bytes.get(12) == Some(&0x80) {
        return Err(Remark::whole("its header gives 128 frames a second, which no timecode has"));
    }
    let (header, mut chunks) =
        midly::parse(bytes).map_err(|error| match bytes.starts_with(b"MThd") && bytes.len() < 14 {
            true => cut_short(0, "its header is not whole"),
            false => Remark::whole(format!("it is no MIDI file: {}", error.kind())),
        })?;
    let (stated, mut tracks, mut key_count) = (chunks.size_hint().0, Vec::new(), 0);
    for number in 1..=stated {
        // The parser makes do with as much of a track as there is.
        let rest = chunks.unread();
        let length = rest.get(4..).and_then(<[u8]>::first_chunk).map(|length| u32::from_be_bytes(*length) as usize);
        let is_whole = length.is_some_and(|length| length <= rest.len() - 8);
        let events = chunks.next().and_then(Result::ok).filter(|_| is_whole);
        let events = events.ok_or_else(|| cut_short(0, &format!("track {number} of {stated} is not all there")))?;
        let track = read_track(events, key_count).map_err(|fault| Remark::whole(format!("track {number}: {fault}")))?;
        key_count += track.keys.len();
        tracks.push(track);
    }
    Ok((header, tracks))
}

fn read_track(mut events: EventIter<'_>, earlier_keys: usize) -> Result<Track, Remark> {
    let (mut track, mut tick) = (Track::default(), 0);
    let mut held = HashMap::<(u8, u8), VecDeque<usize>>::new();
    while !events.unread().is_empty() {
        let status = events.running_status();
        let event = events.next().and_then(Result::ok);
        let event = event.ok_or_else(|| Remark::whole(format!("the event after tick {tick} is damaged")))?;
        // Many programs go on leaving out the status after a meta event, though the standard says not to.
        *events.running_status_mut() = events.running_status().or(status);
        tick += i64::from(event.delta.as_int());
        match event.kind {
            TrackEventKind::Midi { channel, message: MidiMessage::NoteOn { key, vel } } if vel > 0 => {
                let (pitch, channel) = (key.as_int(), channel.as_int());
                held.entry((channel, pitch)).or_default().push_back(track.keys.len());
                track.keys.push(Key { tick, end: tick, pitch, channel });
                check_counts(1, earlier_keys + track.keys.len())?;
            }
            TrackEventKind::Midi {
                channel,
                message: MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. },
            } => {
                if let Some(index) = held.get_mut(&(channel.as_int(), key.as_int())).and_then(VecDeque::pop_front) {
                    track.keys[index].end = tick;
                }
            }
            TrackEventKind::Meta(MetaMessage::Tempo(micros)) if micros > 0 => {
                track.tempos.push((tick, 60e6 / f64::from(micros.as_int())))
            }
            TrackEventKind::Meta(MetaMessage::TimeSignature(count @ 1.., power @ ..=7, ..)) => {
                track.metres.push((tick, fraction(4 * i64::from(count), 1 << power)))
            }
            TrackEventKind::Meta(MetaMessage::TrackName(name)) if track.name.is_empty() => {
                track.name = String::from_utf8_lossy(name).trim().into()
            }
            TrackEventKind::Meta(MetaMessage::Text(b"[ENHANCED_OPENS]" | b"ENHANCED_OPENS")) => {
                track.has_open_pitches = true
            }
            TrackEventKind::SysEx(&[b'P', b'S', 0, 0, difficulty, 1, starts, ..]) => {
                track.open_phrases.push((difficulty, tick, starts == 1))
            }
            TrackEventKind::Meta(MetaMessage::Text(text)) if tick == 0 => {
                let lanes = str::from_utf8(text).ok().and_then(|text| text.strip_prefix(LANES_MARK)?.parse().ok());
                track.lanes = track.lanes.or(lanes);
            }
            TrackEventKind::Meta(MetaMessage::EndOfTrack) => break,
            _ => {}
        }
    }
    Ok(track)
}
