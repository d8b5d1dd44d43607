//! A sound server that moves streams between devices.

use super::*;

fn behind_a_server(chosen: Option<&str>) -> Rig {
    let mut rig = Rig::new(&["speakers"], chosen);
    rig.system().is_server = true;
    rig.system().plug("headphones", 44_100);
    rig.after(1000);
    rig
}

#[test]
fn a_stream_that_moves_with_the_default_is_named_and_timed_afresh() {
    let mut rig = behind_a_server(None);
    let before = rig.after(5000);
    rig.system().devices.reverse();
    rig.system().move_streams("headphones");
    assert!(rig.after(200).epoch > before.epoch && rig.speakers.trouble().is_none());
    let moved = rig.after(500);
    assert_eq!((rig.device(), rig.speakers.stats().rate), (Some("headphones"), 44_100));
    assert_eq!(rig.after(5000).epoch, moved.epoch);
    assert_eq!(rig.system().open_streams(), 1);
    rig.assert_plays_in_time();
}

#[test]
fn a_stream_that_is_moved_off_the_chosen_device_goes_back() {
    let mut rig = behind_a_server(Some("headphones"));
    let before = rig.after(0);
    rig.system().move_streams("speakers");
    assert!(rig.after(700).epoch > before.epoch);
    assert_eq!(rig.device(), Some("headphones"));
}

#[test]
fn a_chosen_device_is_left_and_taken_up_again_within_a_second() {
    let mut rig = behind_a_server(Some("headphones"));
    rig.system().devices.pop();
    rig.system().move_streams("speakers");
    rig.after(600);
    assert_eq!(rig.device(), Some("speakers"));
    rig.system().plug("headphones", 44_100);
    rig.after(600);
    assert_eq!(rig.device(), Some("headphones"));
}

#[test]
fn other_devices_coming_and_a_server_that_stops_answering_interrupt_nothing() {
    let mut rig = behind_a_server(None);
    let before = rig.after(0);
    rig.system().plug("television", 48_000);
    rig.after(200);
    assert_eq!(rig.speakers.devices().len(), 3);
    rig.system().is_server = false;
    assert_eq!((rig.after(3000).epoch, rig.device()), (before.epoch, Some("speakers")));
}
