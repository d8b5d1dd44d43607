use beatwright_plugin::editor::{ImportError, ImportedSong};

fn read(text: &str) -> Result<ImportedSong, ImportError> {
    crate::tja::read("Song.tja", text.as_bytes())
}

fn course(bars: &str) -> ImportedSong {
    read(&format!("BPM:120\n#START\n{bars}\n#END\n")).unwrap()
}

/// Each note of the first course: its second in the song, its lane, its kind and its beats.
fn notes(song: &ImportedSong) -> Vec<String> {
    let chart = &song.charts[0];
    let seconds = |beat| chart.tempo.time_of(beat).seconds();
    chart
        .notes
        .iter()
        .map(|note| format!("{} {} {} {}", seconds(note.beat), note.lane, note.cells["Kind"], note.length))
        .collect()
}

#[test]
fn headers_hold_for_the_courses_after_them_however_the_file_was_saved() {
    let text = "TITLE:祭り\nWAVE:song.ogg\nBPM:150\nOFFSET:-1.5\nCOURSE:0\n#START\n1234, // a bar\n#END\ncourse:hard\n#START P1\n,\n#END\n#START P2\n#END";
    let song = read(text).unwrap();
    assert_eq!([&song.title, &song.audio], ["祭り", "song.ogg"]);
    assert_eq!(song.charts.iter().map(|chart| &chart.difficulty).collect::<Vec<_>>(), ["Easy", "Hard", "Hard 2"]);
    assert_eq!(notes(&song), ["1.5 1 Small 0", "1.9 2 Small 0", "2.3 1 Big 0", "2.7 2 Big 0"]);
    assert_eq!(read(&format!("\u{feff}{}", text.replace('\n', " \r\n"))), Ok(song));
}

#[test]
fn tempo_metre_and_delays_apply_from_their_place_in_a_bar() {
    let song = course("10\n#BPMCHANGE 240\n11,\n#MEASURE 3/4\n,\n1\n#DELAY 0.5\n11,");
    let seconds: Vec<_> = notes(&song).iter().map(|note| note.replace(" 1 Small 0", "")).collect();
    assert_eq!(seconds, ["0", "1", "1.25", "2.25", "3", "3.25"]);
}

#[test]
fn rolls_run_to_their_8_and_what_is_changed_or_left_out_is_said() {
    let song = course("#GOGOSTART\n0600,\n0008,\n#BRANCHSTART p,50,80\n#N\n7080,\n#M\n1111,\n#BRANCHEND\n2");
    assert_eq!(notes(&song), ["0.5 1 Big Drumroll 6", "4 1 Drumroll 2", "6 2 Small 0"]);
    assert_eq!(song.warnings.len(), 3, "{:?}", song.warnings);
    let shift_jis = crate::tja::read("Song.tja", b"TITLE:\x8d\xd5\nBPM:120\n#START\n1,\n#END").unwrap();
    assert!(shift_jis.title.is_empty() && shift_jis.warnings[0].contains("not UTF-8") && notes(&shift_jis).len() == 1);
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    for (text, line, cause) in [
        ("BPM:fast", 1, "BPM: "),
        ("#START", 1, "no BPM"),
        ("BPM:120\n#START\n10x0,", 3, "\"x\" is no note"),
        ("BPM:120\n#START\n#MEASURE 0/4", 3, "above 0"),
        ("BPM:120\n#START\n5010,", 3, "before the 8"),
        ("BPM:120\n#START\n1,", 3, "ends before #END"),
        ("", 0, "#START"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{text}: {error:?}");
    }
}
