//! Exported WAVs, in the Sound Maker and in the game.

use beatwright_project::Files;
use beatwright_session::Request;
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::{Simulation, files_of};
use beatwright_tests::studio::Studio;

use super::{PANEL, RECIPE, SONG, set, studio_with, tune_in};

fn exported(studio: &mut Studio, command: &str) -> Vec<(String, Vec<u8>)> {
    studio.run(command, &[]);
    let offered = |request| if let Request::WriteFile(offered) = request { Some(offered.files) } else { None };
    studio.session.take_requests().into_iter().find_map(offered).expect("files are offered")
}

fn decoded(wav: &[u8]) -> Vec<f32> {
    beatwright_audio::decode(wav.into()).unwrap().frames().as_flattened().into()
}

#[test]
fn the_stems_add_up_to_the_mix_which_is_the_tune() {
    let mut studio = studio_with(RECIPE);
    studio.run("SoundMaker.Solo", &[("part", "bass")]);
    let [(name, mix)] = &exported(&mut studio, "SoundMaker.ExportMix")[..] else { panic!("a mix is one file") };
    let mut rest = decoded(mix);
    assert_eq!(name, "Mine.wav");
    assert!(
        rest.iter().zip(tune_in(&studio, SONG).render().as_flattened()).all(|(read, made)| (read - made).abs() < 2e-5)
    );
    let stems = exported(&mut studio, "SoundMaker.ExportStems");
    assert_eq!([&stems[0].0, &stems[6].0], ["Mine 1 melody.wav", "Mine 7 drums.wav"]);
    for (_, stem) in &stems {
        rest.iter_mut().zip(decoded(stem)).for_each(|(left, part)| *left -= part);
    }
    assert!(rest.iter().all(|left| left.abs() < 2e-4));
}

#[test]
fn a_parts_name_cannot_take_its_stem_out_of_the_folder() {
    let mut studio = studio_with(
        "format = 1\nparts.'../up'.instrument = 'bell'\nsections.a = { '../up' = 'C5 . . .', kick = 'x . . .' }",
    );
    assert_eq!(exported(&mut studio, "SoundMaker.ExportStems")[0].0, "Mine 1 ---up.wav");
}

#[test]
fn an_exported_wav_tells_the_game_its_tempo_and_opens_again() {
    let mut maker = studio_with(RECIPE);
    set(&mut maker, "tempo", "151.5");
    let (_, wav) = exported(&mut maker, "SoundMaker.ExportMix").remove(0);
    let files = files_of("lanes", &[]);
    files.write("Music/Sent.wav", &wav).unwrap();
    files.write("Music/Other.wav", &wav[..1000]).unwrap();

    let mut game = Simulation::new(
        files.clone(),
        &["Note Lanes.Note Lanes.Song=Music/Sent.wav", "Note Lanes.Note Lanes.Chart=Groove"],
    );
    game.run_until(3.0);
    let beats = game.times_of("Beat");
    assert!((beats[6] - beats[0] - 6.0 * 60.0 / 151.5).abs() < 0.02, "{beats:?}");

    let mut studio = Studio::with_plugins(shared_plugins(), files);
    for _ in 0..2 {
        studio.run("SoundMaker.Open", &[("path", "Music/Sent.wav")]);
        assert_eq!(studio.shows(PANEL, "Tune"), "Music/Sent.tune");
    }
    assert_eq!(studio.file("Music/Sent.tune"), maker.file(SONG));
    assert!(
        studio.refused("SoundMaker.Open", &[("path", "Music/Other.wav")]).contains("Music/Other.wav holds no recipe")
    );
}

#[test]
fn a_file_from_outside_the_project_is_brought_in_without_replacing_its_namesake() {
    let mut studio = studio_with(RECIPE);
    let mut open = |bytes: &str| {
        studio.run("SoundMaker.Open", &[]);
        let wanted = |request| if let Request::ReadFile(wanted) = request { Some(wanted) } else { None };
        let wanted = studio.session.take_requests().into_iter().find_map(wanted).unwrap();
        studio.session.take_file(wanted, "/downloads/Mine.tune", bytes.into());
        studio.session.refusal().map_or_else(|| studio.shows(PANEL, "Tune"), |refusal| refusal.cause.clone())
    };
    assert_eq!(open("format = 1\neffect = 'shot'"), "Sounds/Mine 2.tune");
    assert!(open("format = 2").contains("/downloads/Mine.tune cannot be read: line 1: format 2 needs a newer"));
    assert_eq!(studio.file(SONG), RECIPE);
}
