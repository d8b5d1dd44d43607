//! A MIDI file as charts, or as a tempo map.

use std::sync::Arc;

use beatwright_time::{Fraction, Micros, SongTime, TempoMap};
use midly::{Format, Timing};

use super::events::{Key, Track, parse};
use super::frets::{FRETS, parts};
use super::lanes::spread;
use super::{FIRST_LANE_PITCH, HOLD_CHANNEL, MidiOptions, MidiUse};
use crate::song::{check_counts, check_lanes, check_time};
use crate::timing::{Changes, TimedNote, TimingPoint, chart_in_time, fraction, map_through_beats, minus};
use crate::{Chart, MOST_LANES, Moment, Note, Remark, Remarks, Song};

const USUAL_TEMPO: f64 = 120.0;
/// Channel 10, whose lengths mean nothing.
const DRUM_CHANNEL: u8 = 9;
/// Every MIDI note has a length, so a fret that is down for no longer than this part of a beat is a tap.
const TAPS_A_BEAT: i64 = 3;
/// Notes of a click track that are closer than this are one beat.
const ONE_CLICK: Micros = Micros::from_millis(30);

/// How the ticks of some tracks that play together become time.
pub(super) enum Clock {
    Beats {
        ticks: i64,
        map: Arc<TempoMap>,
    },
    /// SMPTE ticks are parts of a second, so the tempo events only say where the beats are.
    Seconds {
        ticks: f64,
        points: Vec<TimingPoint>,
    },
}

impl Clock {
    pub(super) fn of(timing: Timing, tracks: &[Track]) -> Result<Self, Remark> {
        let tempos = tracks.iter().flat_map(|track| &track.tempos);
        let metres = tracks.iter().flat_map(|track| &track.metres);
        match timing {
            Timing::Metrical(ticks) if ticks > 0 => {
                let (ticks, mut changes) = (i64::from(ticks.as_int()), Changes::from_tempo(USUAL_TEMPO));
                tempos.for_each(|(tick, tempo)| changes.at(fraction(*tick, ticks)).tempo = Some(*tempo));
                metres.for_each(|(tick, metre)| changes.at(fraction(*tick, ticks)).metre = Some(*metre));
                Ok(Self::Beats { ticks, map: changes.finish(SongTime::ZERO)? })
            }
            Timing::Timecode(frames, parts @ 1..) => {
                let frames = if frames.as_int() == 29 { 30_000.0 / 1001.0 } else { f64::from(frames.as_int()) };
                let (ticks, metre) = (frames * f64::from(parts), metres.min().map_or(4.into(), |(_, metre)| *metre));
                let point =
                    |&(tick, tempo)| Ok(TimingPoint { time: check_time(0, tick as f64 / ticks)?, tempo, metre });
                let points = [(0_i64, USUAL_TEMPO)].iter().chain(tempos).map(point).collect::<Result<_, Remark>>()?;
                Ok(Self::Seconds { ticks, points })
            }
            _ => Err(Remark::whole("its header gives a beat or a frame no ticks")),
        }
    }

    pub(super) fn time_of(&self, tick: i64) -> SongTime {
        match self {
            Self::Beats { ticks, map } => map.time_of(fraction(tick, *ticks)),
            Self::Seconds { ticks, .. } => SongTime::from_seconds((tick as f64 / ticks).min(1e6)),
        }
    }

    /// A note for each key, in the keys' order.
    fn chart(
        &self,
        keys: &[Key],
        lanes: &[u32],
        is_held: fn(&Key) -> bool,
        remarks: &mut Remarks,
    ) -> Result<Chart, Remark> {
        let notes = keys.iter().zip(lanes).map(|(key, lane)| (*lane, key.tick, is_held(key).then_some(key.end)));
        match self {
            Self::Beats { ticks, map } => {
                let beat = |tick| fraction(tick, *ticks);
                let notes = notes.map(|(lane, tick, end)| Note::on(lane, beat(tick), end.map(beat), map)).collect();
                Ok(Chart { notes, map: Arc::clone(map), ..Chart::default() })
            }
            Self::Seconds { points, .. } => {
                let time = |tick| self.time_of(tick);
                let notes = notes.map(|(lane, tick, end)| TimedNote { lane, time: time(tick), end: end.map(time) });
                chart_in_time(points.clone(), &notes.collect::<Vec<_>>(), remarks)
            }
        }
    }
}

/// The tracks that play together. In format 2 each is a piece of its own.
pub(super) fn pieces(format: Format, tracks: &[Track]) -> impl Iterator<Item = &[Track]> {
    tracks.chunks(if format == Format::Sequential { 1 } else { tracks.len().max(1) })
}

pub(crate) fn read(bytes: &[u8], options: &MidiOptions) -> Result<Song, Remark> {
    let (header, mut tracks) = parse(bytes)?;
    options.lanes.map(|lanes| check_lanes(0, lanes.into())).transpose()?;
    if let Some(wanted) = options.track {
        keep_track(&mut tracks, wanted)?;
    }
    let (mut charts, mut remarks) = (Vec::new(), Remarks::default());
    for piece in pieces(header.format, &tracks) {
        let clock = Clock::of(header.timing, piece)?;
        if options.purpose == MidiUse::Tempo {
            charts.push(Chart { lanes: 4, ..clock.chart(&[], &[], |_| false, &mut remarks)? });
        } else if options.purpose == MidiUse::Frets {
            charts.extend(fret_charts(piece, &clock, &mut remarks)?);
        } else {
            for track in piece.iter().filter(|track| track.lanes.is_some()) {
                charts.push(written_chart(track, &clock, &mut remarks)?);
                check_counts(charts.len(), 0)?;
            }
            charts.extend(music_chart(piece, &clock, options.lanes, &mut remarks)?);
        }
        check_counts(charts.len(), 0)?;
    }
    if charts.is_empty() {
        return Err(Remark::whole("it has no notes; it can still be read as tempo"));
    }
    if options.purpose == MidiUse::Beats {
        charts = vec![beats_of(&charts[0])?];
        remarks = Remarks::default();
    }
    // Other programs mostly call the first track such as "Track 1", so their file's own name says more.
    let title = tracks.first().filter(|_| tracks.iter().any(|track| track.lanes.is_some()));
    Song::of(title.map_or("", |first| &first.name), charts, remarks)
}

fn keep_track(tracks: &mut [Track], wanted: usize) -> Result<(), Remark> {
    let with_notes = (1..).zip(&*tracks).filter(|(_, track)| !track.keys.is_empty());
    if with_notes.clone().all(|(number, _)| number != wanted) {
        let listed: Vec<_> =
            with_notes.take(40).map(|(number, track)| format!("{number} {}", track.name).trim().to_owned()).collect();
        return Err(Remark::whole(format!("track {wanted} has no notes; choose from {}", listed.join(", "))));
    }
    for (_, track) in (1..).zip(tracks).filter(|(number, _)| *number != wanted) {
        (track.keys, track.lanes) = (Vec::new(), None);
    }
    Ok(())
}

/// A track that was written from a chart.
fn written_chart(track: &Track, clock: &Clock, remarks: &mut Remarks) -> Result<Chart, Remark> {
    let count = check_lanes(0, track.lanes.unwrap_or_default())?;
    let lane = |key: &Key| {
        let lane = i64::from(key.pitch) - i64::from(FIRST_LANE_PITCH) + 1;
        let nearest = lane.clamp(1, count.into());
        remarks.count(0, "a note whose pitch is no lane's goes to the nearest lane", usize::from(lane != nearest));
        nearest as u32
    };
    let lanes: Vec<_> = track.keys.iter().map(lane).collect();
    let chart = clock.chart(&track.keys, &lanes, |key| key.channel == HOLD_CHANNEL, remarks)?;
    Ok(Chart { difficulty: track.name.clone(), lanes: count, ..chart })
}

fn fret_charts(tracks: &[Track], clock: &Clock, remarks: &mut Remarks) -> Result<Vec<Chart>, Remark> {
    let mut charts = Vec::new();
    for part in parts(tracks, remarks) {
        let mut chart = clock.chart(&part.keys, &part.lanes, |_| true, remarks)?;
        for note in &mut chart.notes {
            note.end.take_if(|end| minus(end.beat, note.start.beat) <= fraction(1, TAPS_A_BEAT));
        }
        let lanes = part.lanes.into_iter().fold(FRETS.into(), u32::max);
        charts.push(Chart { difficulty: part.name, lanes, ..chart });
    }
    if charts.is_empty() { Err(Remark::whole("it has no five-fret part with notes")) } else { Ok(charts) }
}

/// All the other tracks as one chart.
fn music_chart(
    tracks: &[Track],
    clock: &Clock,
    lanes: Option<u32>,
    remarks: &mut Remarks,
) -> Result<Option<Chart>, Remark> {
    let mut keys: Vec<_> =
        tracks.iter().filter(|track| track.lanes.is_none()).flat_map(|track| &track.keys).copied().collect();
    if keys.is_empty() {
        return Ok(None);
    }
    keys.sort_by_key(|key| (key.tick, key.pitch));
    let (count, lanes) = spread(&keys, lanes);
    remarks.add(0, &format!("its pitches are spread over {count} lanes; instruments and loudness are left out"));
    let mut chart = clock.chart(&keys, &lanes, |key| key.channel != DRUM_CHANNEL, remarks)?;
    // A note is held if it can be for a beat or more, with time to let go before the next in its lane.
    let mut next = [None::<Fraction>; MOST_LANES as usize + 1];
    for note in chart.notes.iter_mut().rev() {
        let latest = next[note.lane as usize].replace(note.start.beat).map(|next| minus(next, fraction(1, 4)));
        let end = note
            .end
            .map(|end| latest.filter(|latest| *latest < end.beat).map_or(end, |latest| Moment::on(latest, &chart.map)));
        note.end = end.filter(|end| end.beat.to_f64() - note.start.beat.to_f64() >= 1.0);
    }
    Ok(Some(Chart { lanes: count, ..chart }))
}

fn beats_of(clicks: &Chart) -> Result<Chart, Remark> {
    let mut times: Vec<_> = clicks.notes.iter().map(|note| note.start.time).collect();
    times.dedup_by(|later, earlier| *later - *earlier < ONE_CLICK);
    if times.len() < 2 {
        return Err(Remark::whole("a list of beats needs two notes or more, one on each beat"));
    }
    let metre = clicks.map.changes().first().and_then(|first| first.metre).unwrap_or(4.into());
    Ok(Chart { lanes: 4, map: map_through_beats(&times, metre)?, ..Chart::default() })
}
