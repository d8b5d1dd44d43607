//! How a tune's bars fall into sections and phrases, and the chords of each phrase.

use strum::IntoStaticStr;

use super::chord::Progression;
use super::{BAR, Brief, METRE};
use crate::Section;

pub(crate) const PHRASE_BARS: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Kind {
    Intro,
    Verse,
    Build,
    Chorus,
    Bridge,
    /// The chorus's theme once more, quietly.
    Outro,
    /// The last chord.
    Ending,
}

/// How a phrase stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Closing {
    /// Away from home, as a question.
    Open,
    /// On the tonic, as an answer.
    Closed,
    /// On the chord before the tonic, which pulls into the next phrase.
    Leading,
}

/// Up to four bars. A shorter one is the end of a whole one, so that it keeps its cadence.
#[derive(Clone, Copy, Debug)]
pub(super) struct Phrase {
    pub kind: Kind,
    pub closing: Closing,
    pub chords: Progression,
    pub first_bar: i32,
    pub bars: i32,
    pub starts_section: bool,
    /// How many phrases of its kind came before it. The band adds to what it has played already.
    pub repeat: usize,
}

impl Phrase {
    /// The first of a whole phrase's steps that is played. An ending has only a start.
    pub fn first_step(&self) -> i32 {
        if self.kind == Kind::Ending { 0 } else { (PHRASE_BARS - self.bars) * BAR }
    }
}

/// The kinds of so many whole phrases between an intro and an ending.
fn body(count: i32) -> Vec<Kind> {
    use Kind::{Bridge, Build, Chorus, Outro, Verse};
    const ROUND: [Kind; 5] = [Verse, Verse, Build, Chorus, Chorus];
    match count {
        0 => vec![],
        1 => vec![Chorus],
        2 => vec![Verse, Chorus],
        3 => vec![Verse, Chorus, Chorus],
        4 => ROUND[1..].into(),
        5 => ROUND.into(),
        6 => [&ROUND[..], &[Outro]].concat(),
        7 => [&ROUND[..], &[Bridge, Chorus]].concat(),
        8 => [&ROUND[..], &[Bridge, Chorus, Chorus]].concat(),
        9 => [&ROUND[..], &[Bridge], &ROUND[2..]].concat(),
        10 => [&ROUND[..], &[Bridge], &ROUND[1..]].concat(),
        _ => [&ROUND[..], &body(count - 5)].concat(),
    }
}

/// Each phrase's kind and its bars.
fn outline(bars: i32, loops: bool) -> Vec<(Kind, i32)> {
    let whole = |count| body(count).into_iter().map(|kind| (kind, PHRASE_BARS));
    let mut outline: Vec<_> = if loops {
        whole(bars / PHRASE_BARS).chain([(Kind::Bridge, bars % PHRASE_BARS)]).collect()
    } else if bars < 2 * PHRASE_BARS {
        let chorus = (bars - 1).min(PHRASE_BARS);
        vec![(Kind::Intro, (bars - 6).max(0)), (Kind::Chorus, chorus), (Kind::Ending, (bars - chorus).min(2))]
    } else {
        // The ending has two bars, and the intro two and whatever is over.
        let (count, intro) = (bars / PHRASE_BARS - 1, 2 + bars % PHRASE_BARS);
        let intro = [(Kind::Intro, intro - PHRASE_BARS), (Kind::Intro, intro.min(PHRASE_BARS))];
        intro.into_iter().chain(whole(count)).chain([(Kind::Ending, 2)]).collect()
    };
    outline.retain(|&(_, bars)| bars > 0);
    outline
}

pub(super) fn phrases(brief: &Brief) -> Vec<Phrase> {
    let (temper, mut dice) = (brief.mood.temper(), brief.dice("chords"));
    let [verse, chorus, bridge, build] =
        [temper.verses, temper.choruses, temper.bridges, temper.builds].map(|all| dice.pick(all));
    let [before, dominant] = dice.pick(temper.cadences);
    let outline = outline(brief.bars, brief.loops);
    let mut phrases: Vec<Phrase> = Vec::new();
    for (index, &(kind, bars)) in outline.iter().enumerate() {
        let starts_section = phrases.last().is_none_or(|last| last.kind != kind);
        let leads_home = outline.get(index + 1).is_none_or(|next| next.0 == Kind::Ending);
        let closing = match kind {
            Kind::Ending => Closing::Closed,
            Kind::Verse | Kind::Chorus if !leads_home && starts_section => Closing::Open,
            Kind::Verse | Kind::Chorus if !leads_home => Closing::Closed,
            _ => Closing::Leading,
        };
        let open = match kind {
            Kind::Verse => verse,
            Kind::Intro | Kind::Chorus | Kind::Outro => chorus,
            Kind::Build => build,
            Kind::Bridge => bridge,
            Kind::Ending => "1 1 1 1",
        };
        let start = open.split(' ').take(2).collect::<Vec<_>>().join(" ");
        let text = match closing {
            Closing::Leading => format!("{start} {before} {dominant}"),
            Closing::Closed if kind != Kind::Ending => format!("{start} {before}/{dominant} 1"),
            _ => open.into(),
        };
        phrases.push(Phrase {
            kind,
            closing,
            chords: Progression::read(&text, temper.scale),
            first_bar: phrases.last().map_or(0, |last| last.first_bar + last.bars),
            bars,
            starts_section,
            repeat: phrases.iter().filter(|earlier| earlier.kind == kind).count(),
        });
    }
    phrases
}

pub(super) fn sections(phrases: &[Phrase]) -> Vec<Section> {
    let beats = |bars: i32| (i64::from(bars) * METRE).into();
    let section = |phrases: &[Phrase]| Section {
        name: <&str>::from(phrases[0].kind).into(),
        beat: beats(phrases[0].first_bar),
        length: beats(phrases.iter().map(|phrase| phrase.bars).sum()),
    };
    phrases.chunk_by(|one, next| one.kind == next.kind).map(section).collect()
}
