//! Real charts, with the notes that established parsers find in them. They are other people's work, so they lie beside
//! the checkout, in `shared/charts`, and without them these tests have nothing to do.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::{Note, SM, charts_of, notes_in, succeed};

/// Each format that is written, with the most lanes that it holds.
const TARGETS: [(&str, i64); 5] = [("osu", 18), ("sm", 16), ("ssc", 16), ("chart", 6), ("mid", 32)];

/// The files of one format, each with what is expected of it.
fn real_files(format: &str) -> Vec<(String, Value)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/charts").join(format);
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path().display().to_string());
    let with_expected = |path: String| {
        let file = path.strip_suffix(".expected.json")?.to_owned();
        Some((file, serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap()))
    };
    paths.filter_map(with_expected).collect()
}

#[track_caller]
fn assert_near(mut found: Vec<Note>, mut expected: Vec<Note>, most_millis: f64, what: &str) {
    for notes in [&mut found, &mut expected] {
        notes.sort_by(|one, other| one.partial_cmp(other).unwrap());
    }
    assert_eq!(found.len(), expected.len(), "{what}");
    for (found, expected) in found.into_iter().zip(expected) {
        let is_near = |one: f64, other: f64| (one - other).abs() * 1000.0 <= most_millis;
        let ends_alike = found.2.zip(expected.2).map_or(found.2 == expected.2, |(one, other)| is_near(one, other));
        assert!(
            found.0 == expected.0 && is_near(found.1, expected.1) && ends_alike,
            "{what}: {found:?}, not {expected:?}"
        );
    }
}

fn starts(chart: &Value) -> Vec<Note> {
    notes_in(chart).into_iter().map(|(_, time, _)| (0, time, None)).collect()
}

/// What simfile or mido finds in some files, if `./dev test` has installed them.
fn read_by_peers(files: &[PathBuf]) -> Option<Vec<Value>> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("suite/formats/peers.py");
    let output = Command::new(std::env::var_os("BEATWRIGHT_PYTHON")?).arg(script).args(files).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect())
}

/// Takes each chart to a table, and that table to every format that holds it, and reads them all.
fn check_conversions(folder: &Path, file: &str, charts: &[Value]) {
    let mut for_peers = Vec::new();
    for (number, chart) in (1..).zip(charts) {
        let (table, lanes) = (format!("{number}.table"), chart["lanes"].as_i64().unwrap());
        succeed(folder, &["chart", "convert", file, &table, "--chart", &number.to_string()]);
        let [again] = &charts_of(folder, &table)[..] else { panic!("{file} gives several charts") };
        assert_eq!((&again["lanes"], &again["difficulty"]), (&chart["lanes"], &chart["difficulty"]), "{file}");
        assert_near(notes_in(again), notes_in(chart), 2.0, &format!("{file} as {table}"));
        let starts_early = notes_in(chart)[0].1 < 0.0;
        for (ending, _) in TARGETS.iter().filter(|(ending, most)| lanes <= *most && !(*ending == "mid" && starts_early))
        {
            let export = format!("{number}.{ending}");
            succeed(folder, &["chart", "convert", &table, &export]);
            assert_near(notes_in(&charts_of(folder, &export)[0]), notes_in(chart), 2.0, &format!("{file} as {export}"));
            for_peers.extend(["sm", "ssc", "mid"].contains(ending).then(|| (folder.join(export), chart)));
        }
    }
    let (files, charts): (Vec<_>, Vec<_>) = for_peers.into_iter().unzip();
    for ((found, export), chart) in read_by_peers(&files).unwrap_or_default().iter().zip(&files).zip(charts) {
        let what = format!("a peer's reading of {file} as {}", export.display());
        assert_near(notes_in(&found["charts"][0]), notes_in(chart), 2.0, &what);
    }
}

fn check_format(format: &str) {
    for (file, expected) in real_files(format) {
        let folder = tempfile::tempdir().unwrap();
        let charts = charts_of(folder.path(), &file);
        match expected["note_on_times"].as_array() {
            Some(times) => {
                let times = times.iter().map(|time| (0, time.as_f64().unwrap(), None)).collect();
                assert_near(charts.iter().flat_map(starts).collect(), times, 1.0, &file);
            }
            None => {
                let expected = expected["charts"].as_array().unwrap();
                assert_eq!(charts.len(), expected.len(), "{file}");
                for (chart, expected) in charts.iter().zip(expected) {
                    assert_eq!([&chart["difficulty"], &chart["lanes"]], [&expected["difficulty"], &expected["lanes"]]);
                    assert_near(notes_in(chart), notes_in(expected), 1.0, &file);
                }
            }
        }
        check_conversions(folder.path(), &file, &charts);
    }
}

macro_rules! each_format {
    ($($format:ident)*) => {$(
        #[test]
        fn $format() {
            check_format(stringify!($format));
        }
    )*};
}

each_format!(osu sm ssc chart qua bms midi);

#[test]
fn a_chart_of_our_own_is_checked_likewise() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("own.sm"), SM).unwrap();
    check_conversions(folder.path(), "own.sm", &charts_of(folder.path(), "own.sm"));
}
