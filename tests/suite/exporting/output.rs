//! Where a game is written, and that nothing there is lost.

use std::fs::{self, File};

use zip::ZipArchive;

use super::*;
use crate::engine::stage::{CHART, SCENE};

#[test]
fn exporting_again_replaces_only_the_earlier_export() {
    let shell = project("title = \"Old\"", "");
    shell.write("game/Extra/Bonus.scene", "format = 1\n");
    shell.write("out/README.txt", "mine");
    export(&shell, "out");
    shell.write("out/game-data/Tables/note.txt", "mine too");
    fs::remove_dir_all(shell.path("game/Extra")).unwrap();
    shell.write("game/beatwright.toml", "format = 1\ntitle = \"New\"\n");
    export(&shell, "out");
    assert_eq!([text(&shell, "out/README.txt"), text(&shell, "out/game-data/Tables/note.txt")], ["mine", "mine too"]);
    assert_eq!(
        ["out/New", "out/Old", "out/game-data/Extra"].map(|path| shell.path(path).exists()),
        [true, false, false]
    );
}

#[test]
fn a_file_of_the_users_in_the_way_stops_it_with_nothing_changed() {
    let shell = project("", "");
    export(&shell, "out");
    export(&shell, "edited.zip");
    let zip = File::options().read(true).write(true).open(shell.path("edited.zip")).unwrap();
    let mut zip = zip::ZipWriter::new_append(zip).unwrap();
    zip.start_file("README.txt", zip::write::SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();
    let edited = format!("{DATA}/{CHART}");
    for path in [&edited, "other/Licenses.txt", "flat/game-data", "photos.zip", "letter.txt"] {
        shell.write(path, "mine");
    }
    let everything = || {
        Vec::from_iter(
            files_in(&shell.path(""))
                .into_iter()
                .chain([edited.clone()])
                .map(|path| fs::read(shell.path(&path)).unwrap()),
        )
    };
    let before = everything();
    for (output, cause) in [
        ("out", "game-data/Tables/Song.table has been changed since it was exported"),
        ("other", "Licenses.txt is there already"),
        ("flat", "game-data is there already"),
        ("photos.zip", "photos.zip is there already"),
        ("edited.zip", "README.txt is there already"),
        ("letter.txt", "it is a file"),
        ("game", "the project's own folder"),
        ("game/Scenes", "it holds files of the project"),
    ] {
        assert_refused(export_with(&shell, "release", output), cause);
    }
    assert!(everything() == before);
}

#[test]
fn an_export_inside_the_project_does_not_become_part_of_it() {
    let shell = project("", "");
    let own = files_in(&shell.path("game"));
    export(&shell, "game/dist");
    export(&shell, "game/dist");
    assert_eq!(files_in(&shell.path("game")), own);
    assert_eq!(files_in(&shell.path("game/dist/game-data")), own);
}

#[test]
fn a_zip_holds_what_the_folder_does_and_can_be_replaced() {
    let shell = project("title = \"夜\"", "");
    export(&shell, "zips/game.zip");
    shell.write(&format!("game/{SCENE}"), text(&shell, &format!("game/{SCENE}")) + "# changed\n");
    export(&shell, "zips/game.zip");
    export(&shell, "out");
    let mut zip = ZipArchive::new(File::open(shell.path("zips/game.zip")).unwrap()).unwrap();
    assert_eq!(zip.by_name("夜").unwrap().unix_mode().map(|mode| mode & 0o777), Some(0o755));
    zip.extract(shell.path("unpacked")).unwrap();
    let contents = |folder: &str| {
        let with_bytes = |path: String| (fs::read(shell.path(folder).join(&path)).unwrap(), path);
        Vec::from_iter(files_in(&shell.path(folder)).into_iter().map(with_bytes))
    };
    assert!(contents("unpacked") == contents("out"));
    assert_eq!(shell.path("zips").read_dir().unwrap().count(), 1);
}

#[test]
fn no_order_of_exports_and_edits_loses_what_the_user_wrote() {
    let (shell, mut random) = (project("", ""), fastrand::Rng::with_seed(3));
    let places = ["A", "B", "C", "icon.png", "game-data/B.scene", "game-data/More/C.scene"];
    let (mut users, mut statuses) = (std::collections::BTreeSet::new(), [0, 0]);
    for _ in 0..16 {
        let place = format!("out/{}", random.choice(places).unwrap());
        if random.bool() {
            shell.write(&place, "mine");
            users.insert(place);
        } else {
            std::mem::take(&mut users).iter().for_each(|place| fs::remove_file(shell.path(place)).unwrap());
        }
        let scene = format!("game/{}", random.choice(["B.scene", "More/C.scene"]).unwrap());
        fs::remove_file(shell.path(&scene)).unwrap_or_else(|_| shell.write(&scene, "format = 1\n"));
        shell.write("game/beatwright.toml", format!("format = 1\ntitle = \"{}\"\n", random.char('A'..='C')));

        let outcome = export_with(&shell, "release", "out");
        statuses[outcome.status as usize] += 1;
        assert!(users.iter().all(|place| text(&shell, place) == "mine"), "{users:?}");
        if users.is_empty() {
            assert_eq!(
                (outcome.status, files_in(&shell.path(DATA))),
                (0, files_in(&shell.path("game"))),
                "{outcome:?}"
            );
        }
    }
    assert!(statuses.iter().all(|count| *count > 0), "{statuses:?}");
}
