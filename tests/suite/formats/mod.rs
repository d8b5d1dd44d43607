//! Other games' charts.

mod commands;
mod editor;
mod real_files;

use std::path::Path;
use std::process::Output;

use beatwright_tests::program::beatwright;
use serde_json::Value;

/// Two charts of four lanes and one of seven, with a stop and a tempo change.
const SM: &str = "#TITLE:夜*Drive/2;\n#ARTIST:Band;\n#MUSIC:night.ogg;\n#OFFSET:-0.5;\n#BPMS:0=120,2=240;\n#STOPS:1=0.25;\n\
    #NOTES:dance-single::Beginner:1::\n1000\n0000\n0100\n0000\n;\n\
    #NOTES:dance-single::Challenge:9::\n1000\n0200\n00M0\n0301\n;\n\
    #NOTES:kb7-single::Hard:5::\n1000000\n0001000\n0000001\n0100000\n;\n";

/// A note's lane, time and end, in seconds.
type Note = (i64, f64, Option<f64>);

fn run(folder: &Path, arguments: &[&str]) -> Output {
    beatwright(&folder.join("home")).current_dir(folder).args(arguments).output().unwrap()
}

/// Standard output and standard error.
#[track_caller]
fn succeed(folder: &Path, arguments: &[&str]) -> [String; 2] {
    let Output { status, stdout, stderr } = run(folder, arguments);
    let texts = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(status.success(), "{arguments:?}: {texts:?}");
    texts
}

#[track_caller]
fn charts_of(folder: &Path, file: &str) -> Vec<Value> {
    let [json, _] = succeed(folder, &["chart", "notes", file]);
    serde_json::from_str::<Value>(&json).unwrap()["charts"].as_array().unwrap().clone()
}

fn notes_in(chart: &Value) -> Vec<Note> {
    let note = |note: &Value| (note["lane"].as_i64().unwrap(), note["time"].as_f64().unwrap(), note["end"].as_f64());
    chart["notes"].as_array().unwrap().iter().map(note).collect()
}
