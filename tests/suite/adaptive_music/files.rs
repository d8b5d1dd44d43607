//! Editing music as it plays, and what `check` says of it.

use beatwright_project::{InlineJobs, Project};

use super::*;
use crate::engine::stage::{counting_song, frame_heard};

#[test]
fn edits_are_heard_at_once_in_step_and_a_broken_file_plays_on() {
    let score = |layers: &str| format!("format = 1\npieces.A.layers = {{ {layers} }}");
    let mut game =
        start("pieces.A.layers.Pad = 'pad.wav'", &[("pad.wav", level(2.0, 0.5)), ("song.wav", counting_song(4.0))], "");
    let edits = [(1.1, "Pad = { sound = 'pad.wav', volume = 0.5 }"), (2.1, "Pad = "), (3.1, "Song = 'song.wav'")];
    for (time, layers) in edits {
        game.run_until(time);
        assert_eq!(game.problems().len(), usize::from(time == 3.1), "{:?}", game.problems());
        game.save_file(MUSIC, &score(layers));
    }
    game.run_until(4.0);
    assert_eq!([1.0, 1.2, 3.0].map(|time| left_at(&game, time)), [0.5, 0.25, 0.25]);
    assert_eq!(frame_heard(mixed(&game), 3.2), Some(frames(3.2)));

    game.files.write("song.wav", &level(4.0, 0.125)).unwrap();
    game.project.refresh(vec!["song.wav".into()]);
    game.run_until(5.0);
    assert_eq!((left_at(&game, 4.1), game.problems(), game.number("music", "Beat")), (0.125, vec![], 10.0));
}

#[test]
fn stopping_fades_and_starting_again_keeps_what_it_was_told_meanwhile() {
    let score =
        "pieces = { A.layers.All = 'a.wav', B.layers.All = 'b.wav' }\nswitches.Top.states = { A = 'A', B = 'B' }";
    let mut game = start(score, &[("a.wav", level(2.0, 0.5)), ("b.wav", level(2.0, 0.25))], "fade_out = 1");
    act(&mut game, 1.0, "music", "Stop", "");
    play(&mut game, 2.5, "B");
    act(&mut game, 3.0, "music", "Start", "");
    game.run_until(4.0);
    assert!((left_at(&game, 1.5) - 0.25).abs() < 0.02);
    assert_eq!([2.1, 2.9, 3.1].map(|time| left_at(&game, time)), [0.0, 0.0, 0.25]);
}

#[test]
fn the_stems_of_a_tune_add_up_to_it_and_bring_its_tempo() {
    let tune = "format = 1\ntempo = 100\nloop = true\n[sections.a]\nbass = 'A1 . E2 .'\nkick = 'x x x x'\n";
    let layers = "Bass = { sound = 'T.tune', stem = 'bass' }, Drums = { sound = 'T.tune', stem = 'drums' }";
    let mut game = start(&format!("pieces.A.layers = {{ {layers} }}"), &[("T.tune", tune.into())], "");
    game.run_until(5.0);
    let whole = beatwright_synth::Tune::parse(tune).unwrap().render();
    let worst = mixed(&game).iter().zip(whole.iter().cycle()).map(|(a, b)| (a[0] - b[0]).abs()).fold(0.0, f32::max);
    assert!(worst < 1e-4 && game.number("music", "Current Tempo") == 100.0, "{worst}");
    assert!(game.playback.levels()["T.tune#drums"] > 0.0);
}

#[test]
fn check_names_each_mistake_once_at_its_line() {
    let score = "start = 'A'
        preset = 'calm'
        [pieces.A]
        markers = 'Marks'
        messages.Boom = 'marker Dorp'
        [pieces.A.layers]
        Pad = 'pad.wav'
        Odd = 'odd.wav'
        Gone = 'gone.wav'
        [pieces.Spare.layers]
        Pad = 'pad.wav'
        [presets.Calm.layers]
        Pda = 1";
    let marks = "format = 1\ncolumns = [{ name = 'Beat', type = 'number' }, { name = 'Name', type = 'text' }]\nrows = [\n{ Beat = 99, Name = 'Drop' },\n]";
    let sounds = [("pad.wav", level(4.0, 0.5)), ("odd.wav", level(1.5, 0.5)), ("Tables/Marks.table", marks.into())];
    let files = project(score, &sounds, &entity("box", "adaptive_audio.music_box", "states = ['Clam']"));
    let mut project = Project::open(files, Arc::new(InlineJobs)).unwrap();
    let problems = beatwright_runtime::check(&mut project, &beatwright_tests::program::shared_plugins());
    let expected = [
        ("Test.music:3", "there is no preset \"calm\"; did you mean \"Calm\"?"),
        ("Test.music:6", "there is no marker \"Dorp\"; choose from Drop"),
        ("Test.music:9", "Odd is 1.50 s long and the piece is 4.00 s long"),
        ("Test.music:10", "gone.wav is not in the project"),
        ("Test.music:11", "Spare never plays"),
        ("Test.music:14", "there is no layer \"Pda\""),
        ("Play.scene", "there is no state, preset or stinger \"Clam\"; choose from Calm"),
        ("Marks.table:4", "its Beat must be from 0 to 8"),
    ];
    let said = Vec::from_iter(problems.iter().map(ToString::to_string));
    let agrees = said.iter().zip(expected).all(|(said, (place, cause))| said.contains(place) && said.contains(cause));
    assert!(agrees && said.len() == expected.len(), "{said:#?}");
}

#[test]
fn a_marker_table_follows_a_rename_by_its_bare_name_and_a_piece_of_that_name_stays() {
    let score = |table: &str| {
        format!(
            "format = 1\nstart = \"Cues\"\n[pieces.Cues]\nmarkers = \"{table}\"\nlayers.Pad = \"Music/Caves.tune\"\n"
        )
    };
    let cues = "format = 1\ncolumns = [{ name = \"Beat\", type = \"number\" }]\nrows = []\n";
    let files = [("Music/Own.music", &*score("Cues")), ("Tables/Cues.table", cues)];
    let mut studio = beatwright_tests::studio::Studio::open("adaptive-music", &files);
    studio.run("Assets.Rename", &[("path", "Tables/Cues.table"), ("name", "Signs")]);
    assert_eq!(studio.file("Music/Own.music"), score("Signs"));
}
