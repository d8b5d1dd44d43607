//! Priorities, input, the beat, sounds and messages.

use beatwright_plugin::Value;

use super::{HEAD, PATH, actor, point, runs};

const MOVE: &str = "[actions.Move]\npriority = 2\nduration = 12\nstart.key = { on = 'press', input = 'Punch' }\n";

fn with_next(move_lines: &str, next_lines: &str) -> beatwright_kit::Rig {
    let next = "[actions.Next]\nduration = 6\nstart.key = { on = 'press', input = 'Kick', buffer = 4 }";
    let mut rig = actor(&format!("{MOVE}{move_lines}\n{next}\n{next_lines}"));
    rig.tap("Punch", 0.01);
    rig
}

#[test]
fn only_a_higher_priority_interrupts_and_an_override_changes_that() {
    for (own, next, expected) in [
        ("", "priority = 2", "Move x12, Idle x8"),
        ("", "priority = 3", "Move x3, Next x6, Idle x11"),
        ("priority_override.armour = { priority = 9 }", "priority = 3", "Move x12, Idle x8"),
        ("priority_override.cancel = { priority = 0, frames = '4-' }", "priority = 1", "Move x6, Next x6, Idle x8"),
        ("priority_override.cancel = { priority = 0, against = 'Idle' }", "priority = 1", "Move x12, Idle x8"),
        ("transition.combo = { on = 'press', input = 'Kick', to = 'Next' }", "", "Move x3, Next x6, Idle x11"),
    ] {
        assert_eq!(runs(with_next(own, next).tap("Kick", 0.06), "Action", 20), expected, "{own}");
    }
}

#[test]
fn a_press_waits_for_its_buffer_and_no_longer() {
    for (step, expected) in [(9.0, "Move x12, Next x6, Idle x2"), (8.0, "Move x12, Idle x8")] {
        assert_eq!(runs(with_next("", "priority = 1").tap("Kick", step / 60.0 - 0.001), "Action", 20), expected);
    }
}

#[test]
fn a_press_on_the_beat_is_judged_by_its_stamp_even_after_waiting() {
    let on_beat =
        "[actions.Next]\npriority = 2\nstart.key = { on = 'beat press', input = 'Punch', window = 50, buffer = 20 }";
    for (pressed, late) in [(0.95, Some(-50.0)), (0.949_999, None), (1.05, Some(50.0)), (1.050_001, None)] {
        for (offset, is_busy) in [(0.0, false), (0.0, true), (0.2, false)] {
            let mut rig = actor(&format!("{MOVE}{on_beat}"));
            rig.player_setting("AudioOffset", offset * 1000.0).tap("Punch", pressed + offset).run_for(0.93);
            if is_busy {
                rig.act("Move", Value::Empty);
            }
            assert_eq!(rig.run_for(0.5).output("Action") == "Next".into(), late.is_some(), "{pressed}");
            assert_eq!(rig.timings(), Vec::from_iter(late));
        }
    }
}

#[test]
fn being_hit_a_message_and_letting_go_each_lead_somewhere() {
    let ways = "transition.hurt = { on = 'hurt', to = 'Next' }\ntransition.told = { on = 'message', message = 'Go', to = 'Next' }\n\
                transition.up = { on = 'release', input = 'Slash', to = 'Next' }";
    let causes: [fn(&mut beatwright_kit::Rig) -> &mut beatwright_kit::Rig; 3] =
        [|rig| rig.act("Damage", 1.0), |rig| rig.send("Go", Value::Empty), |rig| rig.hold("Slash", 0.0, 0.06)];
    for cause in causes {
        let mut rig = with_next(ways, "");
        assert_eq!(runs(&mut rig, "Action", 3), "Move x3");
        assert_eq!(runs(cause(&mut rig), "Action", 7), "Next x6, Idle x1");
    }
}

#[test]
fn a_cooldown_keeps_an_action_from_starting_again() {
    let mut rig = with_next("cooldown = '1 beat'", "");
    rig.tap("Punch", 0.25).tap("Punch", 0.45);
    assert_eq!(runs(&mut rig, "Action", 45), "Move x12, Idle x18, Move x12, Idle x3");
}

#[test]
fn the_facing_follows_the_keys_unless_it_is_locked_or_reversed() {
    for (facing, expected) in
        [("free", "Right x2, Left x14"), ("locked", "Right x12, Left x4"), ("reversed", "Left x16")]
    {
        let mut rig = with_next(&format!("facing = '{facing}'\nimpulse.on = {{ value = 6, mode = 'set' }}"), "");
        assert_eq!(runs(rig.hold("Left", 0.04, 1.0), "Facing", 16), expected);
        assert_eq!(point(&mut rig, "Place").x > 0.0, facing == "locked");
    }
}

#[test]
fn sounds_and_messages_come_at_their_moments_and_those_on_the_beat_at_its_very_time() {
    let moments = ["start", "end", "beat", "frame"];
    let frames = |on| if on == "frame" { ", frames = 4" } else { "" };
    let lines = moments.map(|on| {
        let occasion = format!("on = '{on}'{}", frames(on));
        format!("sound.{on} = {{ file = '{on}', {occasion} }}\nmessage.{on} = {{ send = '{on}', {occasion} }}\n")
    });
    let mut rig = super::actor_of(&format!("{HEAD}[actions.Move]\nduration = 72\n{}", lines.concat()), false);
    moments.iter().for_each(|name| _ = rig.sound(name, 0.1));
    rig.tempo(120.0, 0.007).step().act("Move", Value::Empty).run_for(2.0);
    let heard = Vec::from_iter(rig.sounds().iter().map(|(name, at)| format!("{name} {at:.3}")));
    assert_eq!(heard, ["start 0.033", "beat 0.507", "frame 0.633", "beat 1.007", "end 1.233"]);
    assert_eq!(moments.map(|name| rig.count(name)), [1, 1, 2, 1]);
}

#[test]
fn effects_tint_flash_and_outline_the_picture_by_their_curves() {
    let effect =
        "effect.all = { tint = '#000', flash = '#fff', outline = '#f00', shader = 'A.frag', curve = 'falling' }";
    let text = format!("{HEAD}[actions.Move]\nduration = 10\n{effect}").replace("[sheet]", "[sheet]\nimage = 'A.png'");
    let mut rig = super::actor_of(&text, false);
    rig.file("A.frag", "").image("A.png", beatwright_plugin::vec2(8.0, 1.0)).act("Move", Value::Empty).run_for(0.1);
    let list = rig.draw();
    let colors = Vec::from_iter(list.items[7..].iter().map(|item| item.color.to_string()));
    assert_eq!(
        (colors.join(" "), list.extra_of(&list.items[8]).shader_values[0]),
        ("#ff000080 #808080 #ffffff80".into(), 0.5)
    );
}

#[test]
fn an_edit_reaches_the_running_action_and_a_broken_one_changes_nothing() {
    let mut rig = with_next("", "");
    rig.run_for(0.1).file(PATH, &format!("{HEAD}{}", MOVE.replace("12", "40")));
    assert_eq!(runs(&mut rig, "Action", 10), "Move x10");
    rig.file(PATH, &format!("{HEAD}{}", MOVE.replace("12", "soon")));
    assert_eq!((runs(&mut rig, "Action", 10), rig.problems().len()), ("Move x10".into(), 1));
    assert_eq!(runs(rig.file(PATH, HEAD), "Action", 2), "Idle x2");
}
