//! Making a game with the mouse and the keys alone.

use beatwright_audio::OfflineOutput;
use beatwright_platform::disk::Folder;
use beatwright_runtime::{Deed, PlayerInput};
use beatwright_session::Session;
use beatwright_time::{DeviceTime, Micros, Monotonic};
use eframe::egui::{PointerButton, Pos2};

use super::*;

const STAR: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><circle cx="4" cy="4" r="4"/></svg>"#;

impl Window {
    pub(super) fn workspace(&self) -> &beatwright_session::Workspace {
        self.harness.state().session.workspace().unwrap()
    }

    pub(super) fn menu(&mut self, heading: &str, items: &[&str]) {
        self.harness.get_all_by_role_and_label(Role::Button, heading).next().unwrap().click();
        self.settle();
        for item in items {
            self.harness.get_by_role_and_label(Role::MenuItem, item).click();
            self.settle();
        }
    }

    pub(super) fn click_a(&mut self, role: Role, label: &str) {
        let node = self.harness.get_by_role_and_label(role, label);
        node.scroll_to_me();
        self.settle();
        self.harness.get_by_role_and_label(role, label).click();
        self.settle();
    }

    pub(super) fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub(super) fn middle_of(&self, role: Role, label: &str) -> Pos2 {
        self.harness.get_by_role_and_label(role, label).rect().center()
    }

    /// Where the Scene view shows a point of the world.
    pub(super) fn on_canvas(&self, x: f32, y: f32) -> Pos2 {
        let place = self.workspace().scene_view().viewport.screen_from_world().transform_point2([x, y].into());
        self.harness.get_by_label("Scene canvas").rect().min + vec2(place.x, place.y)
    }

    pub(super) fn button(&mut self, pos: Pos2, pressed: bool) {
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.harness.run_steps(3);
    }

    pub(super) fn hold(&mut self, from: Pos2, to: Pos2) {
        self.harness.event(Event::PointerMoved(from));
        self.button(from, true);
        for share in [0.3, 0.6, 1.0] {
            self.harness.event(Event::PointerMoved(from.lerp(to, share)));
            self.harness.run_steps(2);
        }
    }

    pub(super) fn drag(&mut self, from: Pos2, to: Pos2) {
        self.hold(from, to);
        self.button(to, false);
        self.settle();
    }
}

#[test]
fn a_game_with_a_title_screen_is_built_from_an_empty_project_and_played() {
    let mut window = Window::with_files(&[(SCENE, "format = 1\n"), ("Star.svg", STAR)]);
    window.menu("Entity", &["Genres", "Rhythm", "Create Note Lanes"]);
    window.menu("Scene", &["New scene…"]);
    window.type_text("Title\n");

    window.click_a(Role::Tab, "Assets");
    window.click("All files");
    window.click_a(Role::Button, "Snap to the grid");
    window.drag(window.middle_of(Role::ListItem, "Star.svg"), window.on_canvas(-2.1, 2.05));
    if window.harness.query_by_label("Add as Sprite").is_some() {
        window.click("Add as Sprite");
    }
    let placed = window.file("Scenes/Title.scene");
    assert!(placed.contains("position = [-2, 2]\n") && placed.contains("image = \"Star.svg\""), "{placed}");
    window.hold(window.on_canvas(-2.0, 2.0), window.on_canvas(5.0, 0.0));
    window.press(Modifiers::NONE, Key::Escape);
    window.button(window.on_canvas(5.0, 0.0), false);
    assert_eq!(window.file("Scenes/Title.scene"), placed);
    window.drag(window.on_canvas(-2.0, 2.0), window.on_canvas(0.0, 2.0));
    window.press(Modifiers::NONE, Key::ArrowUp);
    assert!(
        window.file("Scenes/Title.scene").contains("position = [0, 2.5]\n"),
        "{}",
        window.file("Scenes/Title.scene")
    );

    window.press(Modifiers::COMMAND, Key::K);
    window.type_text("create button\n");
    window.click_a(Role::ComboBox, "Action");
    window.click("Load Scene");
    window.click_a(Role::Button, "Choose Scene");
    window.type_text("main\n");
    window.click_a(Role::Button, "Choose Shortcut");
    window.type_text("interact\n");
    window.drag(window.middle_of(Role::TreeItem, "Button"), window.middle_of(Role::TreeItem, "Star"));
    window.press(Modifiers::NONE, Key::F2);
    window.type_text("Start\n");
    let title = window.workspace().scene().unwrap();
    assert_eq!((title.entities[1].name.as_str(), title.entities[1].parent), ("Start", Some(0)));

    window.menu("File", &["Project settings"]);
    window.click_a(Role::ComboBox, "First scene");
    window.click_a(Role::ListItem, "Title.scene");
    assert_eq!(window.workspace().problems().iter().find(|problem| !problem.file.is_empty()), None);

    // The window's game runs by the real clock, so the files that it made are played on a simulated one.
    let project = Project::open(window.files.clone(), Arc::new(InlineJobs)).unwrap();
    let (mut session, mut output) =
        (Session::new(Rc::clone(window.harness.state().session.registry())), OfflineOutput::new(48_000));
    session.open(project, SaveData::default()).unwrap();
    ["Game.Autoplay", "Game.PlayFromStart"].into_iter().for_each(|command| session.run(Call::to(command)).unwrap());
    for frame in 0..420 {
        let now = Micros::from_frames(frame, 60);
        let enter = (frame == 30 || frame == 35).then(|| Deed::Button {
            control: "Enter".parse().unwrap(),
            device: 0,
            down: frame == 30,
        });
        output.advance_to(DeviceTime(now), None);
        let deeds = enter.into_iter().map(|deed| (Monotonic(now), deed)).collect();
        session.advance(Vec::new(), &mut output, &PlayerInput { deeds, complete_until: Monotonic(now) });
    }
    let game = session.workspace().unwrap().shown();
    assert_eq!(game.scene().name(), "Main");
    assert!(game.output("Note Lanes", "Score").unwrap().number() > Some(0.0));
}

#[test]
fn dropped_files_replace_nothing_and_are_one_undo_step() {
    let (outside, inside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let [theirs, ours] = [&outside, &inside].map(|folder| Folder::new(folder.path().into()));
    for path in ["Star.svg", "Pack/Deep/星.svg", "Pack/readme.txt", "movie.avi"] {
        theirs.write(path, STAR.as_bytes()).unwrap();
    }
    ours.write("beatwright.toml", b"format = 1\n").unwrap();
    ours.write("Images/star.svg", b"<svg xmlns='http://www.w3.org/2000/svg'/>").unwrap();
    let (mut window, before) = (Window::at_the_start_screen(), ours.list());
    let (context, editor) = (window.harness.ctx.clone(), window.harness.state_mut());
    editor
        .session
        .open(Project::open(Arc::new(ours.clone()), Arc::new(InlineJobs)).unwrap(), SaveData::default())
        .unwrap();
    editor.folder = Some((inside.path().into(), None));
    editor.take_dropped(&context, ["Pack", "movie.avi", "Star.svg"].map(|name| outside.path().join(name)).into());
    while !window.harness.state().arrivals.is_empty() {
        window.settle();
    }
    assert_eq!(ours.list(), ["Images/Star 2.svg", "Images/star.svg", "Pack/Deep/星.svg", "beatwright.toml"]);
    assert_eq!(window.workspace().selected_asset(), Some("Images/Star 2.svg"));
    assert!(window.harness.state().session.refusal().unwrap().cause.contains("movie.avi is not imported"));
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(ours.list(), before);
}
