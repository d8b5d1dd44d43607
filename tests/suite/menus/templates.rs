//! The Entity menu's templates, and the whole of the `lanes` template's menus under rebuilding.

use beatwright_plugin::{DrawList, vec2};
use beatwright_project::PlayerSetting;
use beatwright_runtime::{Deed, Log};
use beatwright_tests::program::{plugins, shared_plugins};
use beatwright_tests::simulation::{Simulation, files_of};
use beatwright_tests::studio::Studio;
use beatwright_time::Micros;

use super::{click, lanes, open_panels, selected, type_in};

#[test]
fn every_template_can_be_added_twice_and_checks_cleanly() {
    let registry = plugins();
    let templates: Vec<_> = registry.plugins().iter().flat_map(|plugin| &plugin.info.templates).collect();
    for menu in ["Audio/Create Calibration Screen", "Menus/Create Pause Menu"] {
        assert!(templates.iter().any(|template| template.menu == menu), "{menu}");
    }
    for template in templates {
        let (mut studio, menu) = (Studio::open("empty", &[]), format!("Entity/{}", template.menu));
        let command =
            studio.session.commands.iter().find(|command| command.menu == menu).expect("it is listed").id.clone();
        (0..2).for_each(|_| studio.run(&command, &[]));
        let made = studio.files();
        assert!(!made["Scenes/Main.scene"].contains('@'), "{}", made["Scenes/Main.scene"]);
        let files: Vec<_> = made.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
        let mut game = Simulation::new(files_of("empty", &files), &[]);
        assert_eq!(beatwright_runtime::check(&mut game.project, &shared_plugins()), [], "{}", template.menu);
        game.run_until(0.2);
        assert_eq!(game.problems(), [""; 0], "{}", template.menu);
        let is_seen = ["Menus/", "Genres/"].iter().any(|menu| template.menu.starts_with(menu));
        assert!(!is_seen || !game.draw().items.is_empty(), "{}", template.menu);
    }
}

#[test]
fn every_setting_output_and_action_has_a_tooltip() {
    for kind in plugins().kinds() {
        let fields = kind.info.settings.iter().chain(&kind.info.outputs).map(|field| (&field.name, &field.doc));
        for (name, doc) in fields.chain(kind.info.actions.iter().map(|action| (&action.name, &action.doc))) {
            assert!(doc.ends_with('.'), "{} > {name}", kind.key);
        }
    }
}

/// Plays a note, pauses, changes settings, calibrates, applies, restarts and sees the results. Gives every frame.
fn session(rebuilding: bool) -> (Vec<DrawList>, Log, [f64; 3]) {
    let mut game = lanes(
        &["Beat = 1, Lane = 1"],
        &["Note Lanes.Note Lanes.Song=", "Note Lanes.Note Lanes.Chart=Groove", "Calibrate.Calibration.Beats=4"],
    );
    game.at(0.7, Deed::Interrupted);
    let taps = (0..4).map(|beat| ("Space", 7.2 + f64::from(beat) * 60.0 / 90.0));
    let before = [("D", 0.55), ("Pad A", 0.9), ("S", 1.5), ("S", 1.6), ("Enter", 1.7)];
    let after = [("Enter", 11.0), ("Escape", 11.2), ("Escape", 11.4), ("W", 11.6), ("Enter", 11.8), ("Enter", 15.8)];
    before.into_iter().chain(taps).chain(after).for_each(|(control, down)| game.press(control, down, down + 0.05));
    game.press("ArrowRight", 1.9, 2.5);
    game.touch(1, vec2(0.0, -0.75), 2.7, 2.9);
    game.touch(0, vec2(-2.8, -2.95), 3.5, 3.6);
    game.playback.game.keep_snapshots_every(if rebuilding { 1 } else { usize::MAX / 2 });
    let frames = (0..16 * 60).map(|frame| {
        game.frame_at(Micros::from_frames(frame, 60));
        if rebuilding {
            game.with(|playback, outside| playback.game.seek(playback.game.steps(), outside));
        }
        game.draw()
    });
    let frames = frames.collect();
    assert_eq!(game.problems(), [""; 0]);
    let settings = [PlayerSetting::NoteSpeed, PlayerSetting::MusicVolume, PlayerSetting::AudioOffset];
    (frames, game.playback.game.log().clone(), settings.map(|setting| game.saves.setting(setting)))
}

#[test]
fn a_session_rebuilt_after_every_frame_equals_the_unbroken_one() {
    let ((frames, log, settings), (rebuilt_frames, rebuilt_log, rebuilt_settings)) = (session(false), session(true));
    assert!(settings[0] > 1.25 && settings[1] < 1.0 && settings[2] > 0.0, "{settings:?}");
    assert!(log.messages.iter().any(|message| message.name == "Song Complete"));
    assert_eq!(frames.iter().zip(&rebuilt_frames).position(|(whole, rebuilt)| whole != rebuilt), None);
    assert_eq!((log, settings), (rebuilt_log, rebuilt_settings));
}

#[test]
fn the_results_offer_only_the_difficulties_that_have_notes() {
    let notes = ["Beat = 1, Lane = 1, Difficulty = \"Normal\"", "Beat = 1, Lane = 2, Difficulty = \"hard\""];
    let mut game = lanes(&notes, &["Note Lanes.Note Lanes.Song=", "Note Lanes.Note Lanes.Chart=Groove"]);
    let now = click(&mut game, 0, 6.0, "Results Easy Button");
    assert_eq!(open_panels(&game), ["Results"]);
    let now = type_in(&mut game, now, &["ArrowRight"]);
    assert_eq!(selected(&game, "Results"), "Results Normal Button");
    type_in(&mut game, now, &["ArrowRight", "Enter"]);
    assert_eq!((open_panels(&game), game.output("Note Lanes", "Playing")), (vec![], "hard".into()));
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn a_missing_chart_says_how_to_make_one() {
    let mut game = lanes(&[], &["Note Lanes.Note Lanes.Chart=Night"]);
    game.run_until(0.1);
    let told = game.problems().join("\n");
    assert!(
        told.contains("no table \"Night\"") && told.contains("make it with + in the editor's Chart panel"),
        "{told}"
    );
}
