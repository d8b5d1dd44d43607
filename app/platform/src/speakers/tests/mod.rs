mod mock;
mod routing;

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use beatwright_audio::{Bus, VoiceId};
use beatwright_time::SongTime;

use self::mock::{Behaviour, System, now};
use super::supervisor::Supervisor;
use super::*;

pub(super) fn play(at: DeviceTime) -> Command {
    let (voice, sound, from) = (VoiceId(0), SoundId(0), SongTime::ZERO);
    Command::Play { voice, sound, at, from, gain: 1.0, bus: Bus::Effects, looping: false, fade_in: Micros::ZERO }
}

struct Rig {
    system: Rc<RefCell<System>>,
    supervisor: Supervisor<Rc<RefCell<System>>>,
    speakers: Speakers,
}

impl Rig {
    fn new(plugged: &[&'static str], chosen: Option<&str>) -> Self {
        let system = Rc::<RefCell<System>>::default();
        plugged.iter().for_each(|id| system.borrow_mut().plug(id, 48_000));
        let choice = SpeakerChoice { device: chosen.map(String::from), buffer_frames: None };
        let mut speakers = Speakers::unsupervised(choice, now);
        speakers.load(SoundId(0), Arc::new(Sound::new(48_000, vec![[1.0; 2]])));
        Self { supervisor: Supervisor::new(system.clone()), system, speakers }
    }

    fn system(&self) -> RefMut<'_, System> {
        self.system.borrow_mut()
    }

    /// Lets time pass with no reading, and takes one at the end.
    fn after(&mut self, millis: u32) -> Reading {
        for _ in 0..millis {
            self.system().pass_a_millisecond();
            if now().0.0 % 50_000 == 0 {
                self.supervisor.step(&self.speakers.board, now);
            }
        }
        self.speakers.reading()
    }

    fn device(&self) -> Option<&str> {
        self.speakers.device().map(|device| device.id.as_str())
    }

    /// Plays a frame as soon as it can be scheduled, and checks that it is heard when the clock says so.
    fn assert_plays_in_time(&mut self) {
        let at = self.speakers.reading().schedulable;
        (0..5).for_each(|_| self.system().pass_a_millisecond());
        self.speakers.send(play(at));
        self.after(100);
        let heard = self.system().heard.pop().expect("the frame was in time");
        assert!((self.speakers.device_time(heard) - at).abs() < Micros(30));
    }
}

#[test]
fn it_settles_on_a_device_and_what_is_schedulable_is_heard() {
    let mut rig = Rig::new(&["speakers"], None);
    rig.after(100);
    assert!(!rig.speakers.is_settled() && rig.speakers.trouble().is_none());
    rig.after(400);
    assert!(rig.speakers.is_settled());
    for delay in 0..10 {
        rig.after(delay);
        rig.assert_plays_in_time();
    }
    let stats = rig.speakers.stats();
    assert_eq!((stats.rate, stats.buffer_frames, stats.latency, stats.underruns), (48_000, 480, mock::LATENCY, 0));
}

#[test]
fn without_a_device_it_keeps_time_says_why_and_takes_the_first_that_comes() {
    let mut rig = Rig::new(&[], None);
    let (first, second) = (rig.after(50), rig.after(5000));
    assert!(rig.speakers.is_settled() && rig.speakers.trouble().unwrap().contains("nothing is plugged in"));
    assert_eq!((second.heard - first.heard, second.epoch), (Micros::from_millis(5000), first.epoch));
    assert!(second.schedulable > second.heard && rig.speakers.device_time(now()) == second.heard);
    assert_eq!(rig.system().openings, 6);

    rig.system().plug("speakers", 48_000);
    assert!(rig.after(1500).epoch > second.epoch && rig.speakers.trouble().is_none());
    assert_eq!(rig.speakers.devices(), [rig.speakers.device().unwrap().clone()]);
    rig.assert_plays_in_time();
}

#[test]
fn a_device_that_nobody_reads_is_closed_until_somebody_does() {
    let mut rig = Rig::new(&["speakers"], None);
    rig.speakers.rest_after(Micros::from_millis(1000));
    let before = rig.after(900);
    assert_eq!(rig.after(900).epoch, before.epoch);
    rig.after(9000);
    assert!(rig.system().open_streams() == 0 && !rig.speakers.is_settled() && rig.speakers.trouble().is_none());
    assert!(rig.after(500).epoch > before.epoch && rig.system().openings == 2);
    rig.assert_plays_in_time();
}

#[test]
fn an_underrun_delays_the_clock_and_breaks_nothing() {
    let mut rig = Rig::new(&["speakers"], None);
    let before = rig.after(1000);
    rig.system().devices[0].behaviour = Behaviour::Hangs;
    assert!(rig.after(200).heard - before.heard <= Micros::from_millis(30));
    rig.system().devices[0].behaviour = Behaviour::Plays;
    assert_eq!((rig.after(30).epoch, rig.speakers.stats().underruns), (before.epoch, 1));
    rig.assert_plays_in_time();
}

#[test]
fn a_device_that_stops_calling_back_is_noticed_and_may_return_at_another_rate() {
    let mut rig = Rig::new(&["speakers"], None);
    let before = rig.after(1000);
    rig.system().devices[0].behaviour = Behaviour::Hangs;
    let silent = rig.after(600);
    assert!(
        silent.epoch > before.epoch && rig.speakers.trouble().unwrap().contains("the speakers stopped taking sound")
    );
    assert_eq!(rig.after(3500).epoch, silent.epoch);
    assert!(rig.speakers.trouble().unwrap().contains("did not start"));

    rig.system().devices.clear();
    rig.system().plug("speakers", 44_100);
    assert_eq!((rig.after(2000).epoch, rig.speakers.stats().rate), (silent.epoch + 1, 44_100));
    rig.assert_plays_in_time();
}

#[test]
fn the_default_stands_in_until_the_chosen_device_is_back() {
    let mut rig = Rig::new(&["speakers", "headphones"], Some("headphones"));
    rig.after(1500);
    assert_eq!(rig.device(), Some("headphones"));
    rig.system().devices.pop();
    rig.after(50);
    assert!(rig.speakers.trouble().unwrap().contains("the headphones was disconnected"));
    let standing_in = rig.after(500);
    assert_eq!((rig.after(5000).epoch, rig.device()), (standing_in.epoch, Some("speakers")));

    rig.system().plug("headphones", 48_000);
    assert_eq!((rig.after(1500).epoch, rig.device()), (standing_in.epoch + 1, Some("headphones")));
    assert_eq!(rig.system().open_streams(), 1);
    rig.assert_plays_in_time();
}

#[test]
fn a_chosen_device_that_does_not_keep_time_is_passed_over() {
    let mut rig = Rig::new(&["speakers", "sink"], Some("sink"));
    rig.system().devices[1].behaviour = Behaviour::Races;
    assert_eq!((rig.after(700).epoch, rig.device()), (1, Some("speakers")));
}

#[test]
fn a_new_choice_takes_effect_and_the_same_one_interrupts_nothing() {
    let mut rig = Rig::new(&["speakers", "headphones"], None);
    let before = rig.after(500);
    rig.speakers.choose(SpeakerChoice::default());
    assert_eq!(rig.after(100).epoch, before.epoch);
    rig.speakers.choose(SpeakerChoice { device: Some("headphones".into()), buffer_frames: Some(240) });
    assert!(rig.after(0).epoch > before.epoch && !rig.speakers.is_settled());
    rig.after(500);
    assert_eq!((rig.device(), rig.speakers.stats().buffer_frames), (Some("headphones"), 240));
}

#[test]
fn minutes_without_a_reading_lose_neither_the_device_nor_the_time() {
    let mut rig = Rig::new(&["speakers"], None);
    let (before, after) = (rig.after(500), rig.after(120_000));
    assert_eq!((after.heard - before.heard, after.epoch), (Micros::from_millis(120_000), before.epoch));
    rig.assert_plays_in_time();
}

#[test]
fn a_sound_system_that_never_answers_does_not_hold_the_game() {
    let mut rig = Rig::new(&["speakers"], None);
    (0..4100).for_each(|_| rig.system().pass_a_millisecond());
    rig.speakers.reading();
    assert!(rig.speakers.is_settled() && rig.speakers.trouble().unwrap().contains("does not answer"));
}
