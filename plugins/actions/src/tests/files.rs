//! What `check` says of a file.

use beatwright_plugin::editor::{Check, Rehearsal};

use super::{HEAD, PATH};
use crate::moveset::check_file;

fn problems(files: &[(&str, &str)]) -> Vec<String> {
    let mut rehearsal =
        files.iter().fold(Rehearsal::default(), |rehearsal, (path, text)| rehearsal.with_file(path, text));
    rehearsal.check(Check::of_files("actions", check_file), PATH)
}

#[test]
fn each_mistake_is_named_with_its_line_and_its_cause() {
    for (line, expected) in [
        ("transition.a = { to = 'Nxt' }", "Move: transition.a: there is no action \"Nxt\"; choose from Idle, Move"),
        ("priority_override.a = { against = 'X' }", "Move: priority_override.a: there is no action \"X\""),
        (
            "hitbox.a = { frames = '3-999' }",
            "Move: hitbox.a: there is no frame 999, since the sprite Move has 6; \"3-\" runs",
        ),
        ("particles.a = { frames = 7 }", "Move: particles.a: there is no frame 7"),
        ("hitbox.a = { frames = 0 }", "Move: hitbox.a: frames: \"0\" is no run of frames"),
        ("hitbox.a = { frames = 2 }\nduration = 2", "Move: hitbox.a: it never appears"),
        ("hitbox.a = { span = [0, 1] }", "Move: hitbox.a: \"span\" has no meaning here; choose from frames, offset"),
        ("hitbox = { frames = 3 }", "Move: hitbox.frames: each has a name and its own keys"),
        ("animation = { sprite = 'Mov' }", "Move: there is no sprite \"Mov\"; choose from Idle, Move, Next"),
        ("animation = { mode = 'bounce' }", "Move: animation: mode: there is no \"bounce\"; choose from hold, loop"),
        ("duration = '0.5 s'", "Move: duration: \"0.5 s\" is no length"),
        ("steer = nan", "Move: steer: NaN is not between 0 and 200"),
        ("steer = '4,5'", "Move: steer: \"4,5\" is not a number"),
        (
            "impulse.a = { curve = [[1, 0], [0, 1]] }",
            "Move: impulse.a: curve: a curve's points go from left to right, but 0 follows 1",
        ),
        (
            "impulse.a = { when = 'grounded, airborne' }",
            "Move: impulse.a: an actor is never both grounded and airborne",
        ),
        ("transition.a = { on = 'end' }", "Move: transition.a: the action has no duration"),
        ("start.a = { on = 'press' }", "Move: start.a: it does nothing until it has its input"),
        ("sound.a = { file = 'Gone.wav' }", "Gone.wav is not in the project"),
        ("facing = “locked”", "string values must be quoted, expected literal string; this line has curly quotes"),
        ("steer =\u{a0}5", "string values must be quoted, expected literal string; this line has a space that is not"),
        ("<<<<<<< HEAD", "git left a merge conflict here"),
    ] {
        let found = problems(&[(PATH, &format!("{HEAD}[actions.Move]\n{line}\n"))]);
        assert!(found.len() == 1 && found[0].starts_with(&format!("{PATH}:11: {expected}")), "{line}: {found:?}");
    }
}

#[test]
fn something_that_appears_on_an_unchanged_picture_is_warned_of() {
    for (line, frame) in [
        ("hitbox.a = { frames = '3-5' }", Some(3)),
        ("hitbox.a = { frames = '2-5' }", None),
        ("projectile.a = { frames = 5 }", Some(5)),
        ("projectile.a = { frames = 4 }", None),
        ("particles.a = { frames = '4-' }", Some(5)),
    ] {
        let text = format!("{HEAD}[actions.Move]\n{line}").replace("'1-6'", "'1, 2, 2, 3, 3, 4'");
        let found = problems(&[(PATH, &text)]);
        let expected = frame.map(|frame| format!("frame {frame} shows the same picture as frame {}", frame - 1));
        assert!(expected.map_or(found.is_empty(), |expected| found[0].contains(&expected)), "{line}: {found:?}");
    }
}

#[test]
fn a_move_that_is_used_is_held_to_its_users_sprites_and_files_may_use_each_other() {
    let shared = "format = 1\nuses = ['Test.actions', 'Gone.actions']\n[actions.Move]\nhitbox.a = { frames = 8 }";
    let found = problems(&[(PATH, &format!("uses = ['Shared.actions']\n{HEAD}")), ("Shared.actions", shared)]);
    assert_eq!(found[0], "Shared.actions:2: Gone.actions is not in the project");
    assert!(found.len() == 2 && found[1].starts_with("Shared.actions:4: Move: hitbox.a: there is no frame 8"));
}

#[test]
fn a_newer_format_is_refused_by_name_and_other_layouts_read_the_same() {
    assert_eq!(
        problems(&[(PATH, "\nformat = 2")]),
        ["Test.actions:2: this is format 2, from a newer version; this one reads format 1"]
    );
    let loose =
        "[actions.Move]\nduration = ' 1 1/2 Beats'\n[actions.Move.hitbox.a]\nframes = '3 – 4'\nwhen = ['Grounded']";
    assert_eq!(problems(&[(PATH, &format!("{HEAD}{loose}"))]), [""; 0]);
}
