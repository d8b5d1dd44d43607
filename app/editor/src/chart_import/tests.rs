use std::rc::Rc;
use std::sync::Arc;

use beatwright_platform::input::Inputs;
use beatwright_plugin::abi::LoadedPlugin;
use beatwright_project::{InlineJobs, Project, SaveData};
use beatwright_runtime::Registry;

use super::*;

const SM: &str = "#TITLE:Click;#MUSIC:Audio/Click.OGG;#BPMS:0=120;#NOTES:dance-single::Hard:1::\n1000\n;";
const CLICK: &[u8] = include_bytes!("../../../audio/src/decode/fixtures/click.flac");

/// An editor on the empty project `inside`, once it has taken in some of the files that are written to `outside`.
fn after_dropping(outside: &Path, inside: &Path, files: &[(&str, &[u8])], dropped: &[&str]) -> (Context, Editor) {
    files.iter().for_each(|(path, bytes)| Folder::new(outside.into()).write(path, bytes).unwrap());
    let ours = Folder::new(inside.into());
    ours.write("beatwright.toml", b"format = 1\n").unwrap();
    let (context, mut registry) = (Context::default(), Registry::default());
    registry.add(None, LoadedPlugin::linked(beatwright_rhythm::plugin()));
    let mut editor = Editor::new(&context, None, Inputs::none(), Rc::new(registry));
    editor.session.open(Project::open(Arc::new(ours), Arc::new(InlineJobs)).unwrap(), SaveData::default()).unwrap();
    editor.folder = Some((inside.into(), None));
    editor.take_dropped(&context, dropped.iter().map(|name| outside.join(name)).collect());
    while !editor.arrivals.is_empty() {
        editor.take_arrivals(&context);
        std::thread::yield_now();
    }
    (context, editor)
}

#[test]
fn a_dropped_pack_gives_a_table_a_song_with_all_its_difficulties() {
    let (outside, inside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let osu = |mode: u8, version: &str| {
        format!(
            "osu file format v14\n[General]\nAudioFilename: a.flac\nMode: {mode}\n[Metadata]\nTitle:Set\nVersion:{version}\n\
             [Difficulty]\nCircleSize:4\n[TimingPoints]\n0,500\n[HitObjects]\n64,0,0,1,0\n"
        )
    };
    let [easy, hard, circles] = [osu(3, "Easy"), osu(3, "Hard"), osu(0, "Circles")];
    let midi = b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x0b\0\x90\x60\x40\0\x48\x40\0\xff\x2f\0";
    let files: [(&str, &[u8]); 9] = [
        ("Pack/Set/a.osu", easy.as_bytes()),
        ("Pack/Set/another.sm", SM.as_bytes()),
        ("Pack/Set/b.osu", hard.as_bytes()),
        ("Pack/Set/c.osu", circles.as_bytes()),
        ("Pack/Set/a.flac", CLICK),
        ("Pack/Riff/notes.mid", midi),
        ("Pack/Riff/song.ini", b"[song]\nname = Riff\n"),
        ("Pack/Riff/song.flac", CLICK),
        ("Pack/music.mid", midi),
    ];
    after_dropping(outside.path(), inside.path(), &files, &["Pack"]);
    let ours = Folder::new(inside.path().into());
    let tables = Vec::from_iter(ours.list().into_iter().filter(|path| path.ends_with(".table")));
    assert_eq!(tables, ["Tables/Click.table", "Tables/Riff.table", "Tables/Set.table"]);
    for (table, options) in tables[1..].iter().zip([r#"["MediumSingle", "ExpertSingle"]"#, r#"["Easy", "Hard"]"#]) {
        assert!(String::from_utf8(ours.read(table).unwrap()).unwrap().contains(options), "{table}");
    }
}

#[test]
fn a_dropped_song_folder_is_imported_once_and_an_export_replaces_nothing_unasked() {
    let (outside, inside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let [theirs, ours] = [&outside, &inside].map(|folder| Folder::new(folder.path().into()));
    let sm = SM.as_bytes();
    let files = [("Song/a.sm", sm), ("Song/a.ssc", sm), ("Song/audio/click.flac", CLICK), ("alone.sm", sm)];
    let (context, mut editor) = after_dropping(outside.path(), inside.path(), &files, &["Song", "alone.sm"]);
    assert_eq!(ours.list(), ["Music/Click.flac", "Tables/Click.table", "Tables/Click.tempo", "beatwright.toml"]);
    assert!(editor.session.refusal().unwrap().cause.starts_with("alone.sm: its song"));

    let export = Call::to("Chart.ExportSm").with("path", outside.path().join("alone.sm").display().to_string());
    for (call, is_replaced) in [(export.clone(), false), (export.with("replace", true), true)] {
        editor.session.run(call).unwrap();
        editor.carry_out_requests(&context);
        assert_eq!(theirs.read("alone.sm").unwrap() != SM.as_bytes(), is_replaced);
    }
}
