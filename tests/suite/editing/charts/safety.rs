//! Nothing is lost: not by undoing, by odd input, or by a save that fails.

use beatwright_session::Call;
use beatwright_session::panels::PanelKind::{Chart, Output};
use beatwright_tests::studio::call;
use fastrand::Rng;

use super::*;

fn chart_commands(studio: &Studio) -> Vec<(String, Vec<&'static str>)> {
    let own = studio.session.commands.iter().filter(|command| command.id.starts_with("Chart."));
    own.map(|command| (command.id.clone(), command.parameters.to_vec())).collect()
}

/// An edit that may well be refused.
fn any_edit(rng: &mut Rng) -> Call {
    let beats = ["0", "1", "2", "2.5", "3 1/3", "4", "6", "9"];
    let [beat, other] = [(); 2].map(|()| rng.choice(beats).unwrap());
    let (lane, taps) =
        (&*rng.u8(1..5).to_string(), format!("1@{}, 3@{}-4", rng.u8(..30), f32::from(rng.u8(..30)) / 8.0));
    let setting = |property, value| call("Chart.Set", &[("property", property), ("value", value)]);
    match rng.u8(..20) {
        0..=2 => call("Chart.AddNote", &[("beat", beat), ("lane", lane), ("hold", rng.choice(["0", other]).unwrap())]),
        3 => call("Chart.MoveNote", &[("beat", beat), ("lane", lane), ("to_beat", other)]),
        4 | 5 => call("Chart.SelectRange", &[("from", beat), ("until", other)]),
        6..=8 => {
            let names =
                ["Mirror", "Resnap", "StretchHalf", "Cut", "Paste", "Delete", "ResnapTake", "CorrectTake", "Undo"];
            Call::to(&format!("Chart.{}", rng.choice(names).unwrap()))
        }
        9 => call("Chart.Shift", &[("beats", beat)]),
        10 => call("Chart.RecordTake", &[("taps", &taps)]),
        11 => setting("Difficulty", rng.choice(["Easy", "Normal", "Hard", "鬼", ""]).unwrap()),
        12 => setting("RecordMode", rng.choice(["Overdub", "Replace"]).unwrap()),
        13 => setting("Snap", rng.choice(["1/4", "1/8 triplets", "1/16"]).unwrap()),
        14 => call("Chart.SetTempo", &[("beat", beat), (rng.choice(["stop", "metre"]).unwrap(), lane)]),
        15 => call("Chart.SetTempo", &[("beat", beat)]).with("tempo", rng.i64(60..200)).with("dragging", rng.bool()),
        16 => call("Chart.MoveTempo", &[("beat", beat), ("to_beat", other)]),
        17 => call("Chart.RemoveTempo", &[("beat", beat)]),
        18 => call("Chart.SetFirstBeat", &[("seconds", beat)]).with("dragging", rng.bool()),
        _ => call("Chart.Bookmark", &[("beat", beat), ("name", rng.choice(["", "Verse", "\"サビ\""]).unwrap())]),
    }
}

#[test]
fn random_chart_tempo_and_bookmark_edits_are_undone_and_redone_byte_for_byte() {
    let exhaust = |studio: &mut Studio, command| {
        std::iter::from_fn(|| studio.is_enabled(command).then(|| studio.run(command, &[]))).count()
    };
    for seed in 0..6 {
        let files = files(&["Beat = 2, Lane = 1", "Beat = 4, Lane = 2, Difficulty = 'Normal, Hard'"], "");
        files.write(SONG, &stage::counting_song(0.1)).unwrap();
        if seed % 2 == 1 {
            let text = String::from_utf8(files.read(CHART).unwrap()).unwrap();
            files.write(CHART, format!("# Kept\n{text}").replace('\n', "\r\n").as_bytes()).unwrap();
        }
        let (mut studio, mut rng) = (open(files), Rng::with_seed(seed));
        let first = studio.files();
        for _ in 0..200 {
            let (edit, before) = (any_edit(&mut rng), studio.files());
            let is_done = studio.session.run(edit.clone()).is_ok();
            assert!(is_done || studio.files() == before, "seed {seed}: {edit:?} was refused, yet changed a file");
        }
        exhaust(&mut studio, "Chart.Redo");
        let last = studio.files();
        let steps = exhaust(&mut studio, "Chart.Undo");
        assert!(steps > 50 && last.len() == first.len() + 2, "seed {seed} made only {steps} steps");
        assert!(studio.files() == first, "seed {seed}");
        assert_eq!(exhaust(&mut studio, "Chart.Redo"), steps);
        assert!(studio.files() == last, "seed {seed}");
    }
}

#[test]
fn with_no_project_no_chart_or_no_selection_every_command_is_disabled_or_harmless() {
    for state in ["no project", "no chart", "no selection"] {
        let mut studio = charting(&["Beat = 2, Lane = 1"]);
        match state {
            "no project" => studio.run("File.Close", &[]),
            "no chart" => studio.remove_file(CHART),
            _ => {}
        }
        let before = studio.file(stage::SCENE);
        for (command, _) in chart_commands(&studio).iter().filter(|(command, _)| command != "Chart.Bookmark") {
            let _ = studio.session.run(Call::to(command));
            studio.wait(0.02);
            let _ = studio.session.run(Call::to("Chart.Deselect"));
            assert_eq!(studio.writes(), 0, "{command} with {state}");
        }
        assert_eq!(studio.file(stage::SCENE), before);
    }
}

#[test]
fn absurd_numbers_are_refused_or_can_be_undone() {
    for number in ["9000000000000000000", "-9000000000000000000", "1/9000000000000000000", "1000000000000"] {
        let files = files(&["Beat = 2, Lane = 1"], "");
        files.write(SONG, &stage::counting_song(0.1)).unwrap();
        let mut studio = open(files);
        let before = studio.files();
        let mut calls = vec![call("Chart.Set", &[("property", "Playhead"), ("value", number)])];
        for (command, parameters) in chart_commands(&studio) {
            let with = |call: Call, name: &&str| call.with(name, if name.contains("lane") { "1" } else { number });
            let numeric = parameters.iter().filter(|name| !["dragging", "mode", "stay"].contains(name));
            calls.extend([Call::to("Chart.Select"), numeric.fold(Call::to(&command), with)]);
        }
        calls.push(call("Chart.RecordTake", &[("taps", &format!("1@{number}"))]));
        for call in calls {
            let _ = studio.session.run(call);
            studio.wait(0.02);
        }
        while studio.is_enabled("Edit.Undo") {
            studio.run("Edit.Undo", &[]);
        }
        assert!(studio.files() == before, "{number}");
    }
}

#[test]
fn with_the_disk_full_the_edits_stay_and_are_saved_later() {
    let mut studio = charting(&[]);
    let before = studio.files();
    studio.fill_disk(true);
    studio.run("Chart.RecordTake", &[("taps", "1@1")]);
    studio.run("Chart.SetTempo", &[("tempo", "90")]);
    assert!(studio.files() == before);
    assert_eq!(studio.shows(Chart, "Summary"), "1 note, no holds, at 90 BPM");
    assert_eq!(studio.lines(Output, "Problems").len(), 2);
    studio.fill_disk(false);
    studio.run("File.Save", &[]);
    assert!(studio.file(CHART).contains("Beat = 2, Lane = 1") && studio.file(TEMPO).contains("90"));
}

#[test]
fn a_chart_with_conflict_markers_is_shown_but_never_written() {
    let mut studio = charting(&["Beat = 2, Lane = 1"]);
    studio.save_file(CHART, &studio.file(CHART).replace("rows = [\n", "rows = [\n<<<<<<< ours\n"));
    assert_eq!(notes(&studio), "2:1");
    assert!(studio.refused("Chart.AddNote", &[("beat", "4"), ("lane", "1")]).contains(CHART));
    studio.refused("Chart.RecordTake", &[("taps", "1@4")]);
}

#[test]
fn listening_and_playing_write_nothing() {
    let mut studio = Studio::open("lanes", &[]);
    for command in ["Chart.Play", "Chart.Record", "Chart.PlayGame", "Game.Stop", "File.Save"] {
        studio.run(command, &[]);
        studio.wait(0.5);
    }
    assert_eq!(studio.writes(), 0);
}
