//! What is tied to frames, however fast those go by.

use beatwright_plugin::{Value, vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{HEAD, actor, actor_of, runs};

fn length() -> impl Strategy<Value = String> {
    prop_oneof![
        (1..40_u32).prop_map(|frames| frames.to_string()),
        (1..12).prop_map(|eighths| format!("'{eighths}/8 beats'"))
    ]
}

prop_compose! {
    /// An action's lines, and the frames of its hitbox.
    fn attack(modes: &'static [&str])(
        duration in length(),
        over in prop::option::of(length()),
        mode in prop::sample::select(modes),
        curve in prop::sample::select(&["rising", "ease in", "ease out", "ease"][..]),
        first in 1..=6_u32,
        more in 0..6_u32,
    ) -> (String, [u32; 2]) {
        let (over, last) = (over.unwrap_or("0".into()), (first + more).min(6));
        let lines = format!(
            "duration = {duration}\nanimation = {{ over = {over}, mode = '{mode}', curve = '{curve}' }}\n\
             hitbox.blade = {{ frames = '{first}-{last}' }}\n"
        );
        (lines, [first, last])
    }
}

const ANY_MODE: &[&str] = &["hold", "loop", "oscillate"];

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_hitbox_exists_exactly_in_its_frames_and_hits_each_target_once(
        (first, first_frames) in attack(ANY_MODE),
        (second, second_frames) in attack(ANY_MODE),
        keep: bool,
        switch_at in 0..30_usize,
        cancel_at in 0..60_usize,
        tempo in 60.0..400.0,
    ) {
        let switch = format!("transition.on = {{ on = 'message', message = 'Switch', to = 'Next', keep = {keep} }}");
        let mut rig = actor_of(&format!("{HEAD}[actions.Move]\n{first}{switch}\n[actions.Next]\n{second}"), false);
        let huge = [("Hit Box", Value::from(vec2(50.0, 50.0)))];
        let targets = [rig.entity("One", &huge), rig.entity("Two", &huge)];
        rig.entity("Friend", &[huge[0].clone(), ("Side", "Player".into())]);
        rig.tempo(tempo, 0.0).act("Move", Value::Empty);
        let (mut before, mut was_live) = (String::new(), false);
        for step in 0..70 {
            if step == switch_at {
                rig.send("Switch", Value::Empty);
            }
            if step == cancel_at {
                rig.act("Idle", Value::Empty);
            }
            let earlier = rig.calls().len();
            let (action, frame) = (rig.step().output("Action").to_string(), rig.number("Frame") as u32);
            let (lines, [low, high]) = if action == "Move" { (&first, first_frames) } else { (&second, second_frames) };
            let is_live = action != "Idle" && (low..=high).contains(&frame);
            prop_assert_eq!(rig.number("Hitboxes"), f64::from(is_live), "{} in frame {}", action, frame);

            let struck = Vec::from_iter(rig.calls()[earlier..].iter().map(|call| call.entity));
            let goes_on = was_live && (action == before || keep);
            // An animation that repeats can leave the hitbox's frames and come back between two steps.
            let may_be_new = !lines.contains("'hold'") && action == before && [low, high] != [1, 6];
            let may_have_ended = action != before && !first.contains("'hold'");
            match is_live {
                true if !goes_on => prop_assert_eq!(&struck, &targets),
                true if may_be_new || may_have_ended => prop_assert!(struck.is_empty() || struck == targets),
                _ => prop_assert_eq!(struck, []),
            }
            (before, was_live) = (action, is_live);
        }
    }

    #[test]
    fn a_projectile_is_thrown_once_whatever_the_duration(duration in length(), frame in 1..=6) {
        let mut rig = actor(&format!(
            "[actions.Move]\nduration = {duration}\nprojectile.dart = {{ frames = {frame}, offset = [0, 5], life = 600 }}"
        ));
        rig.act("Move", Value::Empty).run_for(1.0);
        prop_assert_eq!(rig.draw().items.iter().filter(|item| item.in_world).count(), 1);
    }
}

#[test]
fn another_duration_or_tempo_keeps_the_hitbox_in_step() {
    for (duration, tempo, expected) in [
        ("12", 120.0, "0 x4, 1 x4, 0 x52"),
        ("24", 120.0, "0 x8, 1 x8, 0 x44"),
        ("'1 beat'", 120.0, "0 x10, 1 x10, 0 x40"),
        ("'1 beat'", 75.0, "0 x16, 1 x16, 0 x28"),
    ] {
        let mut rig = actor(&format!("[actions.Move]\nduration = {duration}\nhitbox.blade = {{ frames = '3-4' }}"));
        assert_eq!(runs(rig.tempo(tempo, 0.0).act("Move", Value::Empty), "Hitboxes", 60), expected, "{duration}");
    }
}

#[test]
fn each_mode_goes_through_the_frames_in_its_own_way() {
    for (mode, over, expected) in
        [("hold", 6, "12345666666666"), ("loop", 6, "12345612345612"), ("oscillate", 10, "12345654321234")]
    {
        let mut rig = actor(&format!("[actions.Move]\nanimation = {{ over = {over}, mode = '{mode}' }}"));
        rig.act("Move", Value::Empty);
        assert_eq!(String::from_iter((0..14).map(|_| rig.step().output("Frame").to_string())), expected);
    }
}

#[test]
fn a_fast_projectile_hits_what_it_would_have_flown_past() {
    let mut rig = actor(
        "[actions.Move]\nprojectile.dart = { offset = [-5, 0.2], size = [0.1, 0.1], velocity = [200, 0], damage = 3 }",
    );
    rig.entity("Reed", &[("Hit Box", vec2(0.05, 4.0).into())]);
    rig.act("Move", Value::Empty).run_for(0.5);
    assert_eq!(Vec::from_iter(rig.calls().iter().map(|call| call.argument.number())), [Some(3.0)]);
}
