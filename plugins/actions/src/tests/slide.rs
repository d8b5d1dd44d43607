//! The slide that the `action` template comes with, frame by frame.

use beatwright_kit::Rig;
use beatwright_plugin::vec2;

use super::{actor_of, point, runs};

const SLIDE: &str = include_str!("../../../../projects/action/Actions/Slide.actions");
const FIGURE: &str = "format = 1\nuses = 'Slide.actions'\n[sheet]\nimage = 'Figure.png'\ncolumns = 16\n[sprites]\n\
                      Idle = { cells = 1 }\nSlide = { cells = '2-7' }\n'Slide Hit' = { cells = '8-10' }\n\
                      'Slide Recovery' = { cells = '11-13' }\nDust = { cells = '14-16' }\n[actions.Idle]\n";

fn slider(is_falling: bool) -> Rig {
    let mut rig = actor_of(FIGURE, is_falling);
    rig.file("Slide.actions", SLIDE).image("Figure.png", vec2(160.0, 10.0));
    rig.sound("Sounds/Slide.tune", 0.3).sound("Sounds/Hit.tune", 0.1);
    assert_eq!(rig.problems(), []);
    rig
}

fn dust(rig: &mut Rig) -> usize {
    rig.draw().items.iter().filter(|item| item.in_world).count()
}

#[test]
fn it_takes_about_a_dozen_lines() {
    let lines = SLIDE.lines().skip_while(|line| *line != "[actions.Slide]").skip(1).take_while(|line| !line.is_empty());
    assert_eq!(lines.count(), 13);
}

#[test]
fn each_frame_has_the_picture_the_speed_the_hitbox_and_the_dust_that_the_file_gives() {
    let mut rig = slider(false);
    rig.tap("Slide", 0.01).hold("Left", 0.05, 0.7);
    let between =
        |from: [f32; 2], to: [f32; 2], x: f32| from[1] + (to[1] - from[1]) * (x - from[0]) / (to[0] - from[0]);
    let (mut speed, mut place, mut puffs, mut frames) = (0.0_f32, 0.0, 0, Vec::new());
    for step in 0..36_u8 {
        let through = f32::from(step) / 36.0;
        let push = match through {
            ..0.15 => between([0.0, 0.5], [0.15, 1.0], through),
            ..0.4 => between([0.15, 1.0], [0.4, 0.8], through),
            _ => between([0.4, 0.8], [0.6, 0.0], through).max(0.0),
        };
        speed = (speed - 0.6 * between([0.0, 0.25], [1.0, 1.0], through)).max(0.0).max(12.0 * push);
        place += speed / 60.0;
        let frame = rig.step().number("Frame") as u32;
        assert_eq!([rig.output("Action"), rig.output("Facing")], ["Slide".into(), "Right".into()], "step {step}");
        assert!((point(&mut rig, "Velocity").x - speed).abs() < 1e-3, "step {step}");
        assert!((point(&mut rig, "Place").x - place).abs() < 1e-3, "step {step}");
        assert_eq!(rig.number("Hitboxes"), f64::from(frame >= 3), "step {step}");
        assert_eq!(rig.draw().items[0].region[0].x, frame as f32 / 16.0, "step {step}");
        let has_more_dust = dust(&mut rig) > std::mem::replace(&mut puffs, dust(&mut rig));
        assert!(
            !has_more_dust || frame >= 3 && frames.last() != Some(&frame),
            "dust on a still picture in step {step}"
        );
        frames.push(frame);
    }
    let lengths = Vec::from_iter(frames.chunk_by(|one, next| one == next).map(|run| (run[0], run.len())));
    assert_eq!(lengths, [(1, 3), (2, 3), (3, 6), (4, 6), (5, 6), (6, 12)]);
    assert!(puffs > 0 && place > 4.0);
    assert_eq!(runs(&mut rig, "Action", 14), "Slide Recovery x12, Idle x2");
    assert_eq!((rig.number("Hitboxes"), rig.sounds().len()), (0.0, 1));
}

#[test]
fn a_hit_is_made_once_and_leads_to_the_slide_hit() {
    let mut rig = slider(false);
    // The rig puts every entity at the origin, so this one is wide and flat.
    let barrel = rig.entity("Barrel", &[("Hit Box", vec2(20.0, 2.0).into()), ("Side", "Enemy".into())]);
    rig.tap("Slide", 0.01);
    assert_eq!(runs(&mut rig, "Action", 32), "Slide x7, Slide Hit x23, Idle x2");
    let calls = Vec::from_iter(rig.calls().iter().map(|call| (call.entity, &*call.action, call.argument.number())));
    assert_eq!(calls, [(barrel, "Damage", Some(1.0))]);
}

#[test]
fn in_the_air_it_gives_no_speed_and_no_dust() {
    let mut rig = slider(true);
    rig.act("Slide", beatwright_plugin::Value::Empty).run_for(0.4);
    assert_eq!((rig.number("Hitboxes"), point(&mut rig, "Velocity").x, dust(&mut rig)), (1.0, 0.0, 0));
}
