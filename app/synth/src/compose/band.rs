//! The pitched parts: who plays in which section, and what they make of the chords.

use super::chord::Chord;
use super::form::{Kind, Phrase};
use super::lineup::Role;
use super::melody::Sung;
use super::rhythm::{Strike, strikes};
use super::sheet::{Sheet, Touch};
use super::style::Manner;
use super::voicing::{self, Colour, Hand};
use super::{BAR, BEAT, Brief, PHRASE};

/// Bass roots lie in the octave from this note, G1, which is about the lowest that small speakers hint at.
const LOWEST_ROOT: i32 = 31;
const LOWEST_GUITAR_ROOT: i32 = 43;
/// Above this note, G6, a doubling of the melody would be shrill, so it goes an octave below instead.
const HIGHEST_DOUBLE: i32 = 91;
const HELD: &str = "1--- ---- ---- ----";

pub(super) struct Band {
    manner: &'static Manner,
    colour: Colour,
    tonic: i32,
    /// The patterns that the seed chose, for verses and for choruses.
    bass: [&'static str; 2],
    chords: [&'static str; 2],
    arp: &'static str,
    comping: Hand,
    padding: Hand,
    picking: Hand,
}

/// One phrase, as the band sees it.
struct Page<'a> {
    sheet: &'a mut Sheet,
    phrase: &'a Phrase,
    next: &'a Phrase,
    melody: &'a [Sung],
}

impl Page<'_> {
    /// A pattern's strikes, each struck again where the chord changes under it.
    fn strikes(&self, pattern: &str) -> Vec<Strike> {
        if self.phrase.kind == Kind::Ending {
            return vec![Strike { step: 0, length: self.phrase.bars * BAR / 2, symbol: '1' }];
        }
        let mut parted = Vec::new();
        for mut strike in strikes(pattern) {
            while strike.length > 0 {
                let length = strike.length.min(self.phrase.chords.change_after(strike.step) - strike.step);
                parted.push(Strike { length, ..strike });
                (strike.step, strike.length) = (strike.step + length, strike.length - length);
            }
        }
        parted
    }

    /// Filters open through an intro and a build, and are half shut in the quiet sections.
    fn touch(&self, step: i32) -> Touch {
        let (first, beat) = (self.phrase.first_step(), step / BEAT * BEAT);
        let along = (beat - first).max(0) as f32 / (PHRASE - first) as f32;
        let (strength, tone) = match self.phrase.kind {
            Kind::Intro => (0.85, -12.0 + 10.0 * along),
            Kind::Verse => (0.85, -2.0),
            Kind::Build => (0.8 + 0.25 * along, -8.0 + 16.0 * along),
            Kind::Chorus | Kind::Ending => (1.1, 2.0),
            Kind::Bridge | Kind::Outro => (0.8, -6.0),
        };
        Touch { strength, tone: tone as i8 }
    }

    /// The chord's notes at a step, which stay the same for as long as it lasts.
    fn chord_notes(&self, step: i32, colour: Colour) -> Vec<i32> {
        let chords = &self.phrase.chords;
        let dwells = |sung: &&Sung| {
            sung.length >= BEAT && chords.change_after(sung.step + sung.length - 1) == chords.change_after(step)
        };
        let leaned_on: Vec<i32> = self.melody.iter().filter(dwells).map(Sung::pitch).collect();
        voicing::notes(chords.at(step), colour, &leaned_on)
    }
}

impl Band {
    pub fn new(brief: &Brief) -> Self {
        let (manner, mut dice) = (brief.style.manner(), brief.dice("band"));
        let tonic = brief.key.tonic();
        // The hands follow the key half way, to stay under the melody without getting muddy.
        let centre = 60 + (tonic - 60) / 2;
        Self {
            manner,
            colour: brief.mood.temper().colour.clamp(manner.colours.0, manner.colours.1),
            tonic,
            bass: manner.bass.map(|all| dice.pick(all)),
            chords: manner.chords.map(|all| dice.pick(all)),
            arp: dice.pick(manner.arps),
            comping: Hand::near(centre + 2),
            padding: Hand::near(centre + 3),
            picking: Hand::near(centre + 12),
        }
    }

    pub fn play(&mut self, sheet: &mut Sheet, phrase: &Phrase, next: &Phrase, melody: &[Sung]) {
        let page = &mut Page { sheet, phrase, next, melody };
        let (bass, chords, has_arp) = match phrase.kind {
            Kind::Intro => (HELD, self.chords[0], true),
            Kind::Verse => (self.bass[0], self.chords[0], phrase.repeat > 0),
            Kind::Build => (self.manner.building_bass, self.chords[0], true),
            Kind::Chorus => (self.bass[1], self.chords[1], true),
            Kind::Bridge => (HELD, "", true),
            Kind::Outro => (self.bass[0], HELD, false),
            Kind::Ending => (HELD, HELD, false),
        };
        self.lead(page);
        self.bass(page, bass);
        self.comp(page, chords);
        self.pad(page);
        if has_arp {
            self.arpeggio(page);
        }
    }

    fn lead(&self, page: &mut Page) {
        let Phrase { kind, repeat, .. } = *page.phrase;
        let highest = page.melody.iter().map(Sung::pitch).max().unwrap_or(0) + self.tonic;
        let octave = if highest + 12 <= HIGHEST_DOUBLE { 12 } else { -12 };
        for sung in page.melody {
            let lean = if sung.step % BEAT == 0 || sung.length > 2 { 1.0 } else { 0.86 };
            let touch = page.touch(sung.step);
            let touch = Touch { strength: lean * (0.4 + 0.6 * touch.strength), tone: touch.tone.max(-4) };
            // The intro leaves the theme to the second voice, so that the melody's entry is an event.
            let second = match kind {
                Kind::Intro => Some((sung.pitch(), 1.6)),
                Kind::Chorus if repeat == 0 => Some((sung.pitch() + octave, 0.8)),
                Kind::Chorus | Kind::Ending => Some((sung.chord.pitch(degree_under(sung)), 1.0)),
                _ => None,
            };
            if let Some((pitch, strength)) = second {
                let touch = Touch { strength: touch.strength * strength, ..touch };
                page.sheet.add(Role::Harmony, sung.step, sung.length, Some(self.tonic + pitch), touch);
            }
            if kind != Kind::Intro {
                page.sheet.add(Role::Melody, sung.step, sung.length, Some(self.tonic + sung.pitch()), touch);
            }
        }
    }

    fn root_from(&self, lowest: i32, chord: Chord) -> i32 {
        lowest + (self.tonic + chord.pitch(chord.root) - lowest).rem_euclid(12)
    }

    fn bass(&self, page: &mut Page, pattern: &str) {
        let (chords, lowest) = (&page.phrase.chords, LOWEST_ROOT + self.manner.bass_lift);
        for strike in page.strikes(pattern) {
            let (chord, bar_end) = (chords.at(strike.step), (strike.step / BAR + 1) * BAR);
            let root = self.root_from(lowest, chord);
            let coming =
                if bar_end < PHRASE { chords.at(bar_end) } else { page.next.chords.at(page.next.first_step()) };
            let pitch = match strike.symbol {
                // The note of the scale that is next to the coming root, on the side that the bass comes from.
                'a' if coming.root != chord.root => {
                    let target = self.root_from(lowest, coming);
                    let beside = |side: i32| target + chord.pitch(coming.root + side) - coming.pitch(coming.root);
                    let side = if root < target { -1 } else { 1 };
                    if beside(side) == root { beside(-side) } else { beside(side) }
                }
                'a' => root + chord.interval(4),
                digit => root + chord.interval(digit as i32 - '1' as i32),
            };
            let touch = page.touch(strike.step);
            let lean = if pitch >= root + 12 || strike.step % 2 == 1 { 0.8 } else { 1.0 };
            let held = if pattern == HELD && page.phrase.kind != Kind::Ending { 0.65 } else { 1.0 };
            let touch = Touch { strength: lean * held * (0.5 + 0.5 * touch.strength), ..touch };
            page.sheet.add(Role::Bass, strike.step, strike.length, Some(pitch), touch);
        }
    }

    fn notes_at(&self, page: &Page, step: i32) -> Vec<i32> {
        page.chord_notes(step, self.colour).iter().map(|note| note + self.tonic).collect()
    }

    fn comp(&mut self, page: &mut Page, pattern: &str) {
        for strike in page.strikes(pattern) {
            let mut touch = page.touch(strike.step).marked(&strike);
            let pitches = if self.manner.has_power_chords {
                // A soft stroke is one muted with the palm.
                touch.tone -= if strike.symbol == 'o' { 10 } else { 0 };
                let root = self.root_from(LOWEST_GUITAR_ROOT, page.phrase.chords.at(strike.step));
                vec![root, root + 7, root + 12]
            } else {
                let notes = self.notes_at(page, strike.step);
                self.comping.voice(&notes)
            };
            pitches
                .into_iter()
                .for_each(|pitch| page.sheet.add(Role::Chords, strike.step, strike.length, Some(pitch), touch));
        }
    }

    fn pad(&mut self, page: &mut Page) {
        let strength = match page.phrase.kind {
            Kind::Verse => 0.7,
            Kind::Intro | Kind::Bridge => 1.4,
            _ => 1.0,
        };
        for strike in page.strikes(HELD) {
            let touch = page.touch(strike.step);
            let notes = self.notes_at(page, strike.step);
            for pitch in voicing::opened(self.padding.voice(&notes)) {
                let touch = Touch { strength: touch.strength * strength, ..touch };
                page.sheet.add(Role::Pad, strike.step, strike.length, Some(pitch), touch);
            }
        }
    }

    fn arpeggio(&mut self, page: &mut Page) {
        for strike in strikes(self.arp) {
            let notes = page.chord_notes(strike.step, self.colour.min(Colour::Seventh));
            let hand = self.picking.voice(&notes.iter().map(|note| note + self.tonic).collect::<Vec<_>>());
            let place = strike.symbol as usize - '1' as usize;
            let pitch = hand[place % hand.len()] + 12 * (place / hand.len()) as i32;
            let touch = page.touch(strike.step);
            let touch = Touch { strength: touch.strength * if strike.step % BEAT == 0 { 1.0 } else { 0.78 }, ..touch };
            let length = strike.length.min(page.phrase.chords.change_after(strike.step) - strike.step);
            page.sheet.add(Role::Arp, strike.step, length, Some(pitch), touch);
        }
    }
}

/// A second voice: a third under the melody, or a sixth where only that is in the chord.
fn degree_under(sung: &Sung) -> i32 {
    let needs_sixth = sung.chord.has(sung.degree) && !sung.chord.has(sung.degree - 2);
    sung.degree - if needs_sixth { 5 } else { 2 }
}
