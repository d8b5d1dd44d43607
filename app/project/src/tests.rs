use std::sync::Arc;

use beatwright_table::Splice;

use crate::*;

const NOTES: &str = "Tables/Notes.table";

fn table(beat: &str) -> String {
    format!(
        "format = 1\ncolumns = [{{ name = \"Beat\", type = \"number\" }}]\nrows = [\n  {{ _name = \"A\", Beat = {beat} }},\n]\n"
    )
}

impl TestDisk {
    fn put(&self, path: &str, text: &str) -> Vec<String> {
        self.files.write(path, text.as_bytes()).unwrap();
        vec![path.into()]
    }

    fn text(&self, path: &str) -> String {
        String::from_utf8(self.read(path).unwrap()).unwrap()
    }
}

fn open(files: &[(&str, &str)]) -> (Project, Arc<TestDisk>) {
    let disk = Arc::new(TestDisk::holding(Arc::new(MemoryFiles::with(files))));
    disk.put(MANIFEST, "format = 1\n");
    (Project::open(disk.clone(), Arc::new(InlineJobs)).unwrap(), disk)
}

fn first_cell(project: &Project, path: &str) -> Option<f64> {
    project.document(path)?.sheet()?.value(0, 0).ok()?.number()
}

fn set_beat(project: &mut Project, beat: &str) -> Result<Splice, Problem> {
    project.edit(NOTES, &Splice::between(project.document(NOTES).unwrap().text(), &table(beat)))
}

#[test]
fn a_broken_file_keeps_its_last_good_table_and_is_never_overwritten() {
    let (mut project, disk) = open(&[(NOTES, &table("1"))]);
    for (broken, line) in
        [(table("1 +"), 4), (table("1").replace("rows", "<<<<<<< HEAD\nrows"), 3), ("format = 2\n".into(), 1)]
    {
        assert_eq!(project.refresh(disk.put(NOTES, &broken)), []);
        assert_eq!(first_cell(&project, NOTES), Some(1.0));
        assert!(
            project.problems()[0].to_string().starts_with(&format!("{NOTES}:{line}: ")),
            "{:?}",
            project.problems()
        );
        assert!(set_beat(&mut project, "2").is_err());
        assert_eq!(disk.text(NOTES), broken);
    }
    let change = project.refresh(disk.put(NOTES, &table("3"))).remove(0);
    assert_eq!((first_cell(&project, NOTES), project.problems()), (Some(3.0), vec![]));
    project.edit(NOTES, &change.undo.unwrap()).unwrap();
    assert_eq!(disk.text(NOTES), table("1"));
}

#[test]
fn a_project_knows_its_own_writes() {
    let (mut project, _) = open(&[(NOTES, &table("1"))]);
    set_beat(&mut project, "2").unwrap();
    let revision = project.revision();
    assert_eq!((project.refresh(vec![NOTES.into()]), project.revision()), (vec![], revision));
}

#[test]
fn on_a_full_disk_the_old_file_and_the_edit_both_survive() {
    let (mut project, disk) = open(&[(NOTES, &table("1"))]);
    disk.set_full(true);
    set_beat(&mut project, "2").unwrap();
    project.refresh(vec![NOTES.into()]);
    assert!(project.flush()[0].to_string().starts_with("Tables/Notes.table: not saved"));
    assert_eq!((disk.text(NOTES), first_cell(&project, NOTES)), (table("1"), Some(2.0)));
    disk.set_full(false);
    assert_eq!((project.flush(), disk.text(NOTES)), (vec![], table("2")));
}

#[test]
fn an_edit_that_races_another_program_loses_neither_side() {
    let (mut project, disk) = open(&[(NOTES, &table("1"))]);
    let changed = disk.put(NOTES, &table("7"));
    set_beat(&mut project, "2").unwrap();
    assert_eq!(disk.text(NOTES), table("7"));
    let change = project.refresh(changed).remove(0);
    assert!(change.replaced_edits && project.problems().is_empty());
    project.edit(NOTES, &change.undo.unwrap()).unwrap();
    assert_eq!(disk.text(NOTES), table("2"));
}

#[test]
fn a_formula_follows_the_table_that_it_reads() {
    let (mut project, disk) = open(&[("Tables/Echo.table", &table("'=LOOKUP(\"Notes\", \"A\", \"Beat\") + 1'"))]);
    assert_eq!(first_cell(&project, "Tables/Echo.table"), None);
    project.refresh(disk.put(NOTES, &table("1")));
    assert_eq!(first_cell(&project, "Tables/Echo.table"), Some(2.0), "{:?}", project.problems());
    set_beat(&mut project, "5").unwrap();
    assert_eq!(first_cell(&project, "Tables/Echo.table"), Some(6.0));
    disk.files.remove(NOTES).unwrap();
    assert_eq!(project.refresh(vec![NOTES.into()])[0].undo, None);
    assert_eq!(first_cell(&project, "Tables/Echo.table"), None);
}

fn tempo_file(rows: &str) -> String {
    let columns = ["Beat", "Tempo", "Offset"].map(|name| format!("{{ name = \"{name}\", type = \"number\" }}"));
    format!("format = 1\ncolumns = [{}]\nrows = [\n{rows}\n]\n", columns.join(", "))
}

#[test]
fn the_tempo_comes_from_the_chart_then_the_song_then_the_tune() {
    let (song, chart) = ("Music/Groove.tune", "Tables/Groove.table");
    let (mut project, disk) = open(&[(song, include_str!("../../../projects/lanes/Music/Groove.tune"))]);
    let beat_four =
        |project: &Project| project.tempo(song, chart).map(|tempo| (tempo.source, tempo.map.time_at(4.0).seconds()));
    assert_eq!(beat_four(&project), Some((song.into(), 2.0)));
    project.refresh(disk.put("Music/Groove.tempo", &tempo_file("{ Beat = 0, Tempo = 60, Offset = 0.25 }")));
    assert_eq!(beat_four(&project), Some(("Music/Groove.tempo".into(), 4.25)));
    project.refresh(disk.put("Tables/Groove.tempo", &tempo_file("{ Tempo = 120 },\n{ Beat = 2, Tempo = 240 }")));
    assert_eq!(beat_four(&project), Some(("Tables/Groove.tempo".into(), 1.5)));

    project.refresh(disk.put("Tables/Groove.tempo", &tempo_file("{ Tempo = 120 },\n{ Beat = 2, Tempo = -1 }")));
    assert!(project.problems()[0].to_string().starts_with("Tables/Groove.tempo:5: -1 is no usable tempo"));
    assert_eq!(beat_four(&project), Some(("Tables/Groove.tempo".into(), 1.5)));
    assert_eq!(project.tempo("Music/Other.mp3", ""), None);
}

#[test]
fn two_games_sharing_save_data_keep_each_others_changes() {
    let disk = Arc::new(TestDisk::default());
    let open = || SaveData::open(disk.clone(), Arc::new(InlineJobs), "saves");
    let (mut first, mut second) = (open(), open());
    first.set("Best.Groove.Normal", 900.into());
    second.set("Best.Groove.Normal.Grade", "S".into());
    second.set_for_this_run(PlayerSetting::NoteSpeed, 2.0);
    let reopened = open();
    assert_eq!(
        (reopened.get("Best.Groove.Normal"), reopened.get("Best.Groove.Normal.Grade")),
        (900.into(), "S".into())
    );
    assert_eq!((second.setting(PlayerSetting::NoteSpeed), reopened.setting(PlayerSetting::NoteSpeed)), (2.0, 1.0));
}

#[test]
fn each_output_device_keeps_its_own_offsets() {
    let disk = Arc::new(TestDisk::default());
    let mut data = SaveData::open(disk.clone(), Arc::new(InlineJobs), "saves");
    for (device, offset) in [("headphones", 182.0), ("speakers", 5000.0)] {
        data.use_device(device);
        data.set_setting(PlayerSetting::AudioOffset, offset);
    }
    let mut data = SaveData::open(disk, Arc::new(InlineJobs), "saves");
    let offsets = ["headphones", "speakers", "television"].map(|device| {
        data.use_device(device);
        data.setting(PlayerSetting::AudioOffset)
    });
    assert_eq!(offsets, [182.0, 1000.0, 0.0]);
}

#[test]
fn save_data_from_a_newer_version_is_named_and_left_alone() {
    let disk = Arc::new(TestDisk::default());
    disk.put("save.toml", "format = 9\n");
    let mut data = SaveData::open(disk.clone(), Arc::new(InlineJobs), "saves");
    data.set("Best", 1.into());
    assert!(data.problems()[0].to_string().starts_with("saves/save.toml:1: this is format 9"));
    assert_eq!(disk.text("save.toml"), "format = 9\n");
}

#[test]
fn damaged_save_data_is_set_aside_and_what_can_be_read_of_it_is_kept() {
    let disk = Arc::new(TestDisk::default());
    let open = || SaveData::open(disk.clone(), Arc::new(InlineJobs), "saves");
    let damaged: [(&[u8], _, _); 4] = [
        (b"format = 1\n[data]\nFirst = 7\nSecond = \"cut sh", "save.damaged.toml", 7.into()),
        (b"form\xff\x00\n[data]\nSecond\nFirst = 8\n", "save.damaged-2.toml", 8.into()),
        (b"", "save.damaged-3.toml", Default::default()),
        (&[0; 4096], "save.damaged-4.toml", Default::default()),
    ];
    for (bytes, aside, first) in damaged {
        disk.write("save.toml", bytes).unwrap();
        let mut data = open();
        let warning = data.problems()[0].to_string();
        assert!(warning.starts_with("saves/save.toml") && warning.contains(aside), "{warning}");
        data.set("Best", 1.into());
        assert_eq!((disk.read(aside).unwrap(), open().problems()), (bytes.into(), vec![]));
        assert_eq!((open().get("First"), open().get("Best")), (first, 1.into()));
    }
}

#[test]
fn damaged_save_data_that_cannot_be_set_aside_stays_until_it_can() {
    let disk = Arc::new(TestDisk::default());
    let mut data = SaveData::open(disk.clone(), Arc::new(InlineJobs), "saves");
    disk.put("save.toml", "[[[");
    disk.set_full(true);
    data.set("Best", 1.into());
    assert!(data.problems()[0].text.starts_with("not saved") && disk.text("save.toml") == "[[[");
    disk.set_full(false);
    data.flush();
    assert!(disk.text("save.toml").contains("Best = 1") && disk.text("save.damaged.toml") == "[[[");
}

#[test]
fn an_unsaved_edit_stays_unsaved_when_another_program_breaks_its_file() {
    let (mut project, disk) = open(&[(NOTES, &table("1"))]);
    let changed = disk.put(NOTES, "<<<<<<< HEAD");
    set_beat(&mut project, "2").unwrap();
    project.refresh(changed);
    assert_eq!((project.flush().len(), disk.text(NOTES)), (1, "<<<<<<< HEAD".into()));
    assert!(project.refresh(disk.put(NOTES, &table("7")))[0].replaced_edits);
    assert_eq!(project.flush(), []);
}

#[test]
fn controls_read_back_as_they_are_shown() {
    for name in ["D", "7", "Space", "ArrowLeft", "Mouse Left", "Pad A", "Pad StickUp"] {
        assert_eq!(name.parse::<Control>().unwrap().to_string(), name);
    }
    assert_eq!("d".parse(), Ok(Control::Key(Key::KeyD)));
    let error = Manifest::parse("format = 1\n[actions]\nLane1 = [\"Dee\"]").unwrap_err();
    assert!(error.to_string().starts_with("beatwright.toml:3: action Lane1: \"Dee\" is no key"));
}
