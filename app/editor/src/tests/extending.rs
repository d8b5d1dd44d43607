//! A plugin's panels, tool and template in the window.

use beatwright_session::PanelName;
use beatwright_session::panels::PanelKind;

use super::*;

#[path = "../../../../tests/suite/extensions/workshop/mod.rs"]
mod workshop;

const MOVE: &str = "Moves/Move.move";
const TILES: &str = "Tables/Tiles.table";

impl Window {
    fn use_workshop(&mut self, is_loaded: bool) {
        let mut registry = Registry::default();
        if is_loaded {
            registry.add(None, LoadedPlugin::linked(workshop::workshop().export()));
        }
        self.harness.state_mut().session.use_plugins(Rc::new(registry), Vec::new());
        self.settle();
    }

    fn in_the_workshop() -> Self {
        let mut window = Self::with_files(&[(SCENE, "format = 1\n"), (TILES, workshop::painter::TILES)]);
        window.use_workshop(true);
        window
    }
}

#[test]
fn an_asset_is_made_from_the_menu_and_edited_in_its_panel() {
    let mut window = Window::in_the_workshop();
    window.menu("Assets", &["New", "Move…"]);
    window.click("Create");
    window.click_a(Role::Switch, "Cancels");
    window.click("Add a hitbox");
    let (before, hitbox) = (window.file(MOVE), window.middle_of(Role::Button, "Hitbox 1"));
    assert!(before.contains("\"cancels\": true") && before.contains("\"x\": 0.25"), "{before}");
    window.drag(hitbox, hitbox + vec2(-30.0, 20.0));
    assert!(window.middle_of(Role::Button, "Hitbox 1").distance(hitbox + vec2(-30.0, 20.0)) < 1.0);
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.file(MOVE), before);
    window.press(Modifiers::NONE, Key::Delete);
    assert!(window.file(MOVE).contains("\"hitboxes\": []"));

    let (layout, editor) =
        (window.harness.state().dock.layout().clone(), PanelKind::Plugin(PanelName::of("Move Editor")));
    window.use_workshop(false);
    assert!(window.harness.query_by_label("Move Editor").is_none() && !window.harness.state().dock.shows(editor));
    window.use_workshop(true);
    window.click_a(Role::Tab, "Move Editor");
    window.harness.get_by_role_and_label(Role::Canvas, "Sprite");
    assert_eq!(window.harness.state().dock.layout().tiles.find_pane(&editor), layout.tiles.find_pane(&editor));
}

#[test]
fn a_tool_paints_a_stroke_that_escape_calls_off() {
    let mut window = Window::in_the_workshop();
    window.click("Paint tiles");
    window.drag(window.on_canvas(-2.5, 0.5), window.on_canvas(0.5, 0.5));
    let painted = window.file(TILES);
    assert!((-3..=0).all(|x| painted.contains(&format!("X = {x}, Y = 0"))), "{painted}");
    window.hold(window.on_canvas(-2.5, 2.5), window.on_canvas(0.5, 2.5));
    assert_ne!(window.file(TILES), painted);
    window.press(Modifiers::NONE, Key::Escape);
    window.button(window.on_canvas(0.5, 2.5), false);
    assert_eq!((window.file(TILES), window.workspace().undo_label()), (painted, Some("Paint tiles")));
    window.press(Modifiers::NONE, Key::Escape);
    assert!(window.workspace().scene_tool().is_none());
}

#[test]
fn a_template_is_on_the_start_screen_and_brings_its_bytes() {
    let mut window = Window::at_the_start_screen();
    window.use_workshop(true);
    window.harness.get_by_label_contains("Dojo");
    let (folder, registry) = (tempfile::tempdir().unwrap(), window.harness.state().session.registry());
    crate::create_project(folder.path(), &crate::template_named(registry, "dojo").unwrap()).unwrap();
    assert_eq!(std::fs::read(folder.path().join("Data/Mat.bin")).unwrap(), [0, 0xff, 0xfe, b'\r', b'\n']);
}
