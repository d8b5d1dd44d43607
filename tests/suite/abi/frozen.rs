//! A plugin that is built against the header of version 1 runs in today's host.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use beatwright_plugin::{Color, Shape, vec2};
use beatwright_project::MemoryFiles;
use beatwright_runtime::Registry;
use beatwright_session::PanelName;
use beatwright_session::panels::PanelKind;
use beatwright_tests::outside::{succeed, target_folder};
use beatwright_tests::simulation::{Simulation, chart, files_of};
use beatwright_tests::studio::Studio;

use super::generator::sdk_folder;
use super::registry_with;

/// Of the component's version 0, and with a setting's former name.
const SCENE: &str = r##"format = 1
[entities.Friend]
[entities.It]
position = [1, 0]
[entities.It.components."probe.probe"]
table = "Song"
count = 21
part = 0.25
lit = true
tint = "#ff880040"
spot = [1.5, -2]
target = "Friend"
words = ["a", "b", "c"]
"##;

fn registry() -> Rc<Registry> {
    static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
        let (frozen, library) =
            (sdk_folder().join("frozen"), target_folder().join(format!("libprobe{}", std::env::consts::DLL_SUFFIX)));
        std::fs::create_dir_all(target_folder()).unwrap();
        let mut cc = super::claps::cc(&frozen);
        succeed(cc.args(["-shared", "-fPIC"]).arg(frozen.join("probe.c")).arg("-o").arg(&library));
        library
    });
    registry_with(beatwright_platform::libraries::load(&LIBRARY))
}

fn files() -> Arc<MemoryFiles> {
    let chart = chart(&["Beat = 1", "Beat = 2", "Beat = \"10/3\""]);
    files_of("empty", &[("Scenes/Main.scene", SCENE), ("Tables/Song.table", &chart)])
}

#[test]
fn it_gets_its_settings_and_tables_and_what_it_draws_is_shown() {
    let mut game = Simulation::with_plugins(registry(), files(), &[]);
    game.run_until(0.1);
    let outputs = ["Given", "Last Beat", "Rows"].map(|name| game.output("It", name).to_string());
    assert_eq!(outputs, ["42 0.25 1 #ff880040 1.5,-2 Friend 3", "1666667", "3"]);
    assert_eq!(game.problems(), ["Tables/Song.table:10: warning: row \"Note 2\": probed"]);
    assert_eq!(game.playback.game.added_lanes().next().unwrap().mark_lanes[0].name, "Probed");
    let list = game.draw();
    let [star, label] = &list.items[..] else { panic!("it drew {list:?}") };
    assert_eq!((star.shape, star.points, star.size), (Shape::POLYGON, 7, vec2(2.0, 3.0)));
    assert_eq!((star.color, star.transform.origin), (Color([255, 136, 0, 64]), vec2(2.5, -2.0)));
    assert_eq!((list.text_of(label), list.font_of(label), label.bold), ("Probe", "Serif.ttf", true));
}

#[test]
fn it_times_presses_hears_messages_acts_and_is_rewound() {
    let mut game = Simulation::with_plugins(registry(), files(), &[]);
    game.playback.game.keep_snapshots();
    game.press("P", 0.7501, 0.8);
    game.press("P", 1.7502, 1.8);
    let results = |game: &Simulation| ["Poked At", "Total"].map(|name| game.number("It", name));
    game.run_until(2.0);
    let start = game.playback.game.music().anchor.0.0 as f64;
    let [first, second] = [0, 1].map(|press| (game.times_of("Poked")[press] * 1e6).round() - start);
    assert_eq!((results(&game), second - first), ([second, 10.0], 1_000_100.0));
    game.with(|playback, outside| playback.game.seek(80, outside));
    assert_eq!(results(&game), [first, 5.0]);
}

#[test]
fn its_command_and_its_panel_work_in_the_editor() {
    let mut studio = Studio::with_plugins(registry(), files());
    studio.run("Probe.List", &[]);
    assert_eq!(studio.file("Scenes.txt"), "Main");
    assert_eq!(studio.shows(PanelKind::Plugin(PanelName::of("Probe")), "Texts"), "Version 1");
}
