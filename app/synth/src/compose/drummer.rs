//! The drums: a groove for each section, fills that announce the next, and the roll and riser of a build.

use super::form::{Kind, Phrase};
use super::lineup::Role;
use super::rhythm::strikes;
use super::sheet::{Sheet, Touch};
use super::style::{Groove, Manner};
use super::{BAR, BEAT, Brief, PHRASE};
use crate::dice::Dice;

/// The parts of a [`Groove`], in its order.
const PLAYERS: [Role; 6] = [Role::Kick, Role::Snare, Role::Clap, Role::Hat, Role::OpenHat, Role::Percussion];
/// `s` is the snare and `o` a soft one, `h` the high tom and `l` the low. A fill takes the groove's place.
const SHORT_FILLS: [&str; 5] = ["s.os", "s.ss", "soso", "s.hl", "so.s"];
const LONG_FILLS: [&str; 5] = ["s.os h.ll", "..ss hhll", "s..s .hl.", "oss. hhl.", "s.h. slhl"];
/// A build's snare doubles its speed as the drop comes near.
const ROLL: &str = ".... x... .... x... | x... x... x... x... | x.x. x.x. x.x. x.x. | xxxx xxxx xxxx x...";

pub(super) struct Drummer {
    manner: &'static Manner,
    /// For verses, then for choruses.
    grooves: [Groove; 2],
    loops: bool,
    dice: Dice,
}

impl Drummer {
    pub fn new(brief: &Brief) -> Self {
        let (manner, mut dice) = (brief.style.manner(), brief.dice("drums"));
        Self { manner, grooves: manner.grooves.map(|all| dice.pick(all)), loops: brief.loops, dice }
    }

    pub fn play(&mut self, sheet: &mut Sheet, phrase: &Phrase, next: &Phrase) {
        self.mark_start(sheet, phrase);
        let [kick, _, _, hat, _, percussion] = self.grooves[0];
        let (groove, strength) = match phrase.kind {
            Kind::Intro => (["x... .... x... ....", "", "", hat, "", percussion], 0.75),
            Kind::Verse => (self.grooves[0], 0.9),
            Kind::Build if self.manner.builds_up => (["x... x... x... x...", "", "", hat, "", percussion], 0.85),
            Kind::Build => (self.grooves[0], 0.95),
            Kind::Chorus => (self.grooves[1], 1.0),
            Kind::Bridge => (["x... .... .... ....", ".... .... x... ....", "", "..o.", "", percussion], 0.7),
            Kind::Outro => ([kick, ".... o...", "", hat, "", ""], 0.8),
            Kind::Ending => return,
        };
        let rolls = phrase.kind == Kind::Build && self.manner.builds_up;
        let fill = match (rolls, next.starts_section && next.kind != Kind::Build) {
            (true, _) => "",
            (false, true) => self.dice.pick(&LONG_FILLS),
            (false, false) => self.dice.pick(&SHORT_FILLS),
        };
        let fill = fill.replace(' ', "");
        let fill_from = PHRASE - fill.len() as i32;
        for (role, pattern) in PLAYERS.into_iter().zip(groove) {
            // The foot keeps the beat through a fill.
            let is_free = |step: i32| step < fill_from || role == Role::Kick && step % BEAT == 0;
            for strike in strikes(pattern).iter().filter(|strike| is_free(strike.step)) {
                let looseness =
                    if matches!(role, Role::Kick | Role::Clap) { 1.0 } else { self.dice.between(0.88, 1.06) };
                sheet.add(role, strike.step, 1, None, Touch::of(strength * looseness).marked(strike));
            }
        }
        for (step, letter) in (fill_from..).zip(fill.chars()) {
            let (role, weight) = match letter {
                's' => (Role::Snare, 0.85),
                'o' => (Role::Snare, 0.4),
                'h' => (Role::HighTom, 0.95),
                'l' => (Role::LowTom, 1.0),
                _ => continue,
            };
            sheet.add(role, step, 1, None, Touch::of(strength * weight));
        }
        if rolls {
            for strike in strikes(&ROLL.replace('|', "")) {
                let along = strike.step as f32 / PHRASE as f32;
                let touch = Touch { strength: 0.45 + 0.45 * along * along, tone: (strike.step / BAR * 4 - 10) as i8 };
                sheet.add(Role::Snare, strike.step, 1, None, touch);
            }
        }
        if next.starts_section && (next.kind == Kind::Chorus || phrase.kind == Kind::Intro) {
            let bars = phrase.bars.min(if phrase.kind == Kind::Build { 3 } else { 1 });
            let strength = if self.manner.builds_up { 1.0 } else { 0.5 };
            sheet.add(Role::Riser, PHRASE - bars * BAR, bars * BAR, None, Touch::of(strength));
        }
    }

    fn mark_start(&self, sheet: &mut Sheet, phrase: &Phrase) {
        let mut hit = |role, strength| sheet.add(role, phrase.first_step(), BEAT, None, Touch::of(strength));
        match phrase.kind {
            Kind::Ending => [Role::Kick, Role::Crash, Role::Boom].into_iter().for_each(|role| hit(role, 1.0)),
            Kind::Chorus if phrase.starts_section => {
                hit(Role::Crash, 1.25);
                // A short loop comes round too often to bear an impact each time.
                if self.manner.builds_up && !(self.loops && phrase.first_bar <= 4) {
                    hit(Role::Boom, 1.0);
                }
            }
            Kind::Chorus | Kind::Bridge | Kind::Outro => hit(Role::Crash, 0.8),
            Kind::Verse if phrase.starts_section => hit(Role::Crash, 0.7),
            _ => {}
        }
    }
}
