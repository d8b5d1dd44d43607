use std::rc::Rc;
use std::sync::Arc;

use beatwright_platform::disk::Folder;
use beatwright_platform::input::Inputs;
use beatwright_plugin::abi::LoadedPlugin;
use beatwright_project::{Files, InlineJobs, Project, SaveData};
use beatwright_runtime::Registry;

use super::*;

const SM: &str = "#TITLE:Click;#MUSIC:Audio/Click.OGG;#BPMS:0=120;#NOTES:dance-single::Hard:1::\n1000\n;";
const CLICK: &[u8] = include_bytes!("../../../audio/src/decode/fixtures/click.flac");

#[test]
fn a_dropped_song_folder_is_imported_once_and_an_export_replaces_nothing_unasked() {
    let (outside, inside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let [theirs, ours] = [&outside, &inside].map(|folder| Folder::new(folder.path().into()));
    let files = [("Song/a.sm", SM.as_bytes()), ("Song/a.ssc", SM.as_bytes()), ("Song/audio/click.flac", CLICK)];
    for (path, bytes) in files.into_iter().chain([("alone.sm", SM.as_bytes())]) {
        theirs.write(path, bytes).unwrap();
    }
    ours.write("beatwright.toml", b"format = 1\n").unwrap();
    let (context, mut registry) = (Context::default(), Registry::default());
    registry.add(None, LoadedPlugin::linked(beatwright_rhythm::plugin()));
    let mut editor = Editor::new(&context, None, Inputs::none(), Rc::new(registry));
    let project = Project::open(Arc::new(ours.clone()), Arc::new(InlineJobs)).unwrap();
    editor.session.open(project, SaveData::default()).unwrap();
    editor.folder = Some((inside.path().into(), None));

    editor.take_dropped(&context, ["Song", "alone.sm"].map(|name| outside.path().join(name)).into());
    while !editor.arrivals.is_empty() {
        editor.take_arrivals(&context);
        std::thread::yield_now();
    }
    assert_eq!(ours.list(), ["Music/Click.flac", "Tables/Click.table", "Tables/Click.tempo", "beatwright.toml"]);
    assert!(editor.session.refusal().unwrap().cause.starts_with("alone.sm: its song"));

    let export = Call::to("Chart.ExportSm").with("path", outside.path().join("alone.sm").display().to_string());
    for (call, is_replaced) in [(export.clone(), false), (export.with("replace", true), true)] {
        editor.session.run(call).unwrap();
        editor.carry_out_requests(&context);
        assert_eq!(theirs.read("alone.sm").unwrap() != SM.as_bytes(), is_replaced);
    }
}
