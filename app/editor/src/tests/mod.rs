//! The window, driven as a user would drive it. Controls are found by their accessible names.

mod building;
#[cfg(target_os = "linux")]
mod exporting;
mod extending;
mod fitting;
mod menus;
mod plugins;
mod stored;

use std::rc::Rc;
use std::sync::Arc;

use beatwright_platform::input::Inputs;
use beatwright_plugin::abi::LoadedPlugin;
use beatwright_project::{Files, InlineJobs, MemoryFiles, Project, SaveData};
use beatwright_runtime::Registry;
use beatwright_session::Call;
use eframe::egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, TouchPhase, accesskit::Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::editor::Editor;

const SCENE: &str = "Scenes/Main.scene";
const TABLE: &str = "Tables/Notes.table";

struct Window {
    harness: Harness<'static, Editor>,
    files: Arc<MemoryFiles>,
}

pub fn key(key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    })
}

impl Window {
    fn at_the_start_screen() -> Self {
        let mut registry = Registry::default();
        registry.add(None, LoadedPlugin::linked(beatwright_basics::plugin()));
        registry.add(None, LoadedPlugin::linked(beatwright_rhythm::plugin()));
        let harness = Harness::builder()
            .with_size([1280.0, 720.0])
            .with_step_dt(1.0 / 60.0)
            .build_eframe(|creation| Editor::new(&creation.egui_ctx, None, Inputs::none(), Rc::new(registry)));
        Self { harness, files: Arc::default() }
    }

    fn with_files(files: &[(&str, &str)]) -> Self {
        let files = Arc::new(MemoryFiles::with(&[files, &[("beatwright.toml", "format = 1\n")]].concat()));
        let project = Project::open(files.clone(), Arc::new(InlineJobs)).unwrap();
        let mut window = Self { files, ..Self::at_the_start_screen() };
        window.harness.state_mut().session.open(project, SaveData::default()).unwrap();
        window.settle();
        window
    }

    /// With three entities, two of one name, and a table of 100 rows.
    fn with_a_project() -> Self {
        let rows: String = (1..=100).map(|number| format!("{{ _name = \"N{number}\", Beat = 0 }},\n")).collect();
        let table = format!("format = 1\ncolumns = [{{ name = \"Beat\", type = \"number\" }}]\nrows = [\n{rows}]\n");
        let scene = "format = 1\n[entities.a]\nname = \"Twin\"\n[entities.b]\nname = \"Twin\"\n\
                     [entities.c]\nname = \"Child\"\nparent = \"a\"\n";
        let mut window = Self::with_files(&[(SCENE, scene), (TABLE, &table)]);
        window.run(Call::to("View.Tables"));
        window
    }

    /// A count of frames, since the window goes on asking for them while it looks for a sound device.
    fn settle(&mut self) {
        self.harness.run_steps(30);
    }

    fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.settle();
    }

    /// All in one frame, with Enter for each line break.
    fn type_text(&mut self, text: &str) {
        let events =
            |letter: char| if letter == '\n' { key(Key::Enter).into() } else { vec![Event::Text(letter.into())] };
        self.harness.input_mut().events.extend(text.chars().flat_map(events));
        self.settle();
    }

    fn run(&mut self, call: Call) {
        self.harness.state_mut().session.run(call).unwrap();
        self.settle();
    }

    fn file(&self, path: &str) -> String {
        String::from_utf8(self.files.read(path).unwrap()).unwrap()
    }

    fn beats(&self, count: usize) -> Vec<String> {
        let beat = |line: &str| Some(line.split_once("Beat = ")?.1.trim_end_matches([' ', '}', ',']).to_owned());
        self.file(TABLE).lines().filter_map(beat).take(count).collect()
    }
}

#[test]
fn a_folder_that_is_gone_is_reported_and_leaves_the_recent_projects() {
    let mut window = Window::at_the_start_screen();
    let parent = tempfile::tempdir().unwrap();
    window.harness.state_mut().start.remember(&parent.path().join("Moved"));
    window.settle();
    window.click("Moved");
    window.harness.get_by_label_contains("Moved does not exist");
    assert!(window.harness.state().start.recent.is_empty());
}

#[test]
fn a_column_typed_within_one_frame_fills_a_cell_a_line() {
    let mut window = Window::with_a_project();
    window.click("Row 1 Beat");
    window.type_text("4\n5,5\n16\n");
    assert_eq!(window.beats(4), ["4", "5.5", "16", "0"]);
    window.harness.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    window.settle();
    assert_eq!(window.beats(4), ["4", "5.5", "0", "0"]);
}

#[test]
fn a_refused_cell_says_why_and_moves_no_row() {
    let mut window = Window::with_a_project();
    let place = window.harness.get_by_label("Row 1 Beat").rect();
    window.click("Row 1 Beat");
    window.type_text("soon\n");
    window.harness.get_by_label_contains("Not changed: column \"Beat\": \"soon\" is not a number");
    assert_eq!((window.beats(1), window.harness.get_by_label("Row 1 Beat").rect()), (vec!["0".into()], place));
}

#[test]
fn a_cell_that_is_scrolled_away_while_typing_keeps_its_text() {
    let mut window = Window::with_a_project();
    window.click("Row 1 Beat");
    window.type_text("7");
    let (unit, phase, modifiers) = (MouseWheelUnit::Point, TouchPhase::Move, Modifiers::NONE);
    window.harness.event(Event::MouseWheel {
        unit,
        delta: vec2(0.0, -900.0),
        phase,
        modifiers,
        source: MouseWheelSource::Wheel,
    });
    window.settle();
    assert_eq!(window.beats(2), ["7", "0"]);
}

#[test]
fn an_entity_moves_between_parents_of_one_name() {
    let mut window = Window::with_a_project();
    window.run(Call::to("Hierarchy.Select").with("entity", "Child"));
    window.harness.get_by_role_and_label(Role::ComboBox, "Parent").click();
    window.settle();
    window.harness.get_all_by_label("Twin").rfind(|node| node.rect().left() > 640.0).unwrap().click();
    window.settle();
    assert!(window.file(SCENE).ends_with("parent = \"b\"\n"), "{}", window.file(SCENE));
}

#[test]
fn a_setting_is_typed_and_reset() {
    let mut window = Window::with_a_project();
    let before = window.file(SCENE);
    window.click("Rotation");
    window.type_text("12,5\n");
    assert!(window.file(SCENE).contains("rotation = 12.5\n"));
    window.click("Reset Rotation");
    assert_eq!(window.file(SCENE), before);
}

#[test]
fn a_key_that_is_being_bound_is_no_shortcut() {
    let mut window = Window::with_a_project();
    let is_playing = |window: &Window| window.harness.state().session.workspace().unwrap().playback().is_some();
    window.click("Play");
    assert!(is_playing(&window));
    window.click("Controls");
    window.click("Bind to Jump");
    window.harness.key_press(Key::F5);
    window.settle();
    assert!(is_playing(&window));
    window.click("Stop");
    assert!(!is_playing(&window));
}

#[test]
fn what_is_typed_in_the_frame_that_opens_the_palette_goes_into_it() {
    let mut window = Window::with_a_project();
    let modifiers = Modifiers::COMMAND;
    let opening =
        [true, false].map(|pressed| Event::Key { key: Key::K, physical_key: None, pressed, repeat: false, modifiers });
    window.harness.input_mut().events.extend(opening);
    window.type_text("child\n");
    assert_eq!(window.workspace().selected().map(|entity| &*entity.name), Some("Child"));
}
