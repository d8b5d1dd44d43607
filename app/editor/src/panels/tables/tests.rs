//! The grid under real key and pointer events. Cells are found by their accessible names.

use std::rc::Rc;
use std::sync::Arc;

use beatwright_platform::input::Inputs;
use beatwright_project::{Files, InlineJobs, MemoryFiles, Project, SaveData};
use beatwright_runtime::Registry;
use beatwright_session::Call;
use beatwright_session::panels::PanelKind;
use eframe::egui::{Event, Key, Modifiers, PointerButton, accesskit::Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::editor::Editor;
use crate::tests::key;

const TABLE: &str = "Tables/Enemies.table";
const COLUMNS: &str = r#"columns = [
  { name = "Health", type = "number" },
  { name = "Speed", type = "number" },
  { name = "Flies", type = "bool" },
  { name = "Levels", type = "choices", options = ["Cave", "Sky", "Sea"] },
]"#;

struct Window {
    harness: Harness<'static, Editor>,
    files: Arc<MemoryFiles>,
}

impl Window {
    /// The rows are E1, E2 and so on, each with its number as its health.
    fn with_rows(count: usize) -> Self {
        let rows: String = (1..=count).map(|n| format!("  {{ _name = \"E{n}\", Health = {n} }},\n")).collect();
        let table = format!("{COLUMNS}\nrows = [\n{rows}]\n");
        let files = Arc::new(MemoryFiles::with(&[("beatwright.toml", "format = 1\n"), (TABLE, &table)]));
        let mut harness =
            Harness::builder().with_size([1600.0, 900.0]).with_step_dt(1.0 / 60.0).build_eframe(|creation| {
                Editor::new(&creation.egui_ctx, None, Inputs::none(), Rc::new(Registry::default()))
            });
        let session = &mut harness.state_mut().session;
        session.open(Project::open(files.clone(), Arc::new(InlineJobs)).unwrap(), SaveData::default()).unwrap();
        session.run(Call::to("View.Tables")).unwrap();
        harness.run_steps(6);
        Self { harness, files }
    }

    fn press(&mut self, modifiers: Modifiers, keys: &[Key]) {
        for key in keys {
            self.harness.key_press_modifiers(modifiers, *key);
            self.harness.run_steps(4);
        }
    }

    /// All in one frame, with Enter for each line break and Tab for each tab.
    fn type_text(&mut self, text: &str) {
        let events = text.chars().flat_map(|letter| match letter {
            '\n' => key(Key::Enter).into(),
            '\t' => key(Key::Tab).into(),
            _ => vec![Event::Text(letter.into())],
        });
        self.harness.input_mut().events.extend(events);
        self.harness.run_steps(4 + 3 * text.len());
    }

    fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.harness.run_steps(25);
    }

    fn drag(&mut self, from: &str, to: &str) {
        let [from, to] = [from, to].map(|label| self.harness.get_by_label(label).rect().center());
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for event in [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)] {
            self.harness.event(event);
            self.harness.run_steps(3);
        }
    }

    fn shows(&self, name: &str) -> String {
        let properties = self.harness.state().session.inspect(PanelKind::Tables);
        properties.iter().find(|(other, _)| *other == name).unwrap().1.to_string()
    }

    /// Each row's line, without its braces.
    fn rows(&self) -> Vec<String> {
        let text = String::from_utf8(self.files.read(TABLE).unwrap()).unwrap();
        text.lines()
            .filter_map(|line| Some(line.strip_prefix("  { _name = ")?.strip_suffix(" },")?.replace('"', "")))
            .collect()
    }
}

#[test]
fn rows_typed_with_tab_and_enter_return_to_their_first_column_and_add_rows() {
    let mut window = Window::with_rows(1);
    window.type_text("5\t6\n7\t8\n9\n");
    assert_eq!(window.rows(), ["E1, Health = 5, Speed = 6", "E2, Health = 7, Speed = 8", "E3, Health = 9"]);
}

#[test]
fn arrows_leave_a_cell_that_was_typed_over_but_not_one_that_is_edited() {
    let mut window = Window::with_rows(2);
    window.type_text("40");
    window.press(Modifiers::NONE, &[Key::ArrowDown, Key::F2, Key::ArrowLeft]);
    window.type_text("1\n");
    window.type_text("99");
    window.press(Modifiers::NONE, &[Key::Escape]);
    assert_eq!(window.rows(), ["E1, Health = 40", "E2, Health = 12"]);
}

#[test]
fn page_keys_go_by_the_rows_that_fit_and_the_cell_stays_in_view() {
    let mut window = Window::with_rows(500);
    let page = window.harness.state().panels.tables.page;
    assert!((5..20).contains(&page), "{page}");
    window.press(Modifiers::NONE, &[Key::PageDown, Key::PageDown]);
    assert_eq!(window.shows("Row"), (2 * page + 1).to_string());
    window.press(Modifiers::COMMAND, &[Key::ArrowDown]);
    window.harness.get_by_label("Row 500 Health");
    window.press(Modifiers::SHIFT, &[Key::ArrowUp, Key::ArrowUp]);
    assert_eq!(window.shows("SelectedRows"), "E498, E499, E500");
    window.press(Modifiers::COMMAND, &[Key::D]);
    assert_eq!(window.rows()[499], "E500, Health = 498");
}

#[test]
fn a_drag_selects_a_block_and_a_selected_heading_is_dragged_along() {
    let mut window = Window::with_rows(4);
    window.drag("Row 2 Health", "Row 3 Speed");
    assert_eq!([window.shows("SelectedRows"), window.shows("SelectedColumns")], ["E2, E3", "Health, Speed"]);
    window.type_text("0");
    window.press(Modifiers::COMMAND, &[Key::Enter]);
    window.click("Row 3");
    window.drag("Row 3", "Row 1");
    assert_eq!(window.rows()[..3], ["E3, Health = 0, Speed = 0", "E1, Health = 1", "E2, Health = 0, Speed = 0"]);
    window.click("Health");
    window.drag("Health", "Flies");
    assert_eq!(window.shows("Columns"), "Name, Speed, Flies, Health, Levels");
}

#[test]
fn a_click_puts_a_cell_into_the_formula_that_is_being_typed() {
    let mut window = Window::with_rows(3);
    window.click("Row 2 Speed");
    window.type_text("=");
    window.click("Row 2 Health");
    window.type_text("*");
    window.click("Row 3 Health");
    window.type_text("\n");
    assert_eq!(window.rows()[1], "E2, Health = 2, Speed = =Health*E3.Health");
    window.click("Row 2 Speed");
    window.click("Formula bar");
    window.type_text("+1\n");
    assert_eq!(window.harness.get_by_label("Row 2 Speed").value().unwrap(), "7");
}

#[test]
fn tick_boxes_and_lists_are_worked_by_keys() {
    let mut window = Window::with_rows(1);
    window.click("Row 1 Flies");
    window.type_text(" \t");
    window.press(Modifiers::ALT, &[Key::ArrowDown]);
    window.press(Modifiers::NONE, &[Key::ArrowDown, Key::ArrowDown, Key::Enter, Key::ArrowUp, Key::Enter, Key::Escape]);
    assert_eq!(window.rows(), ["E1, Health = 1, Flies = true, Levels = Sky, Sea"]);
    window.press(Modifiers::NONE, &[Key::Delete]);
    assert_eq!(window.rows(), ["E1, Health = 1, Flies = true"]);
}

#[test]
fn the_find_bar_takes_the_keys_and_gives_them_back() {
    let mut window = Window::with_rows(30);
    window.press(Modifiers::COMMAND, &[Key::F]);
    window.type_text("e2\n\n");
    assert_eq!(window.shows("Cell"), "E20");
    window.press(Modifiers::NONE, &[Key::Escape, Key::Escape, Key::ArrowDown]);
    assert_eq!(window.shows("Cell"), "E21");
}

#[test]
fn the_column_dialog_stays_open_on_cells_that_do_not_fit() {
    let mut window = Window::with_rows(3);
    window.harness.state_mut().session.run(Call::to("Tables.ChangeColumn")).unwrap();
    window.harness.run_steps(6);
    window.harness.get_by_role_and_label(Role::ComboBox, "Type").click();
    window.harness.run_steps(6);
    window.click("Tick box");
    window.click("Change");
    assert_eq!(window.rows()[0], "E1, Health = 1");
    window.harness.get_by_role(Role::Switch).click();
    window.harness.run_steps(6);
    window.click("Change");
    assert_eq!(window.rows(), ["E1, Health = true", "E2, Health = 2", "E3, Health = 3"]);
}

#[test]
fn an_ambiguous_import_offers_the_option_that_settles_it() {
    let (mut window, folder) = (Window::with_rows(1), tempfile::tempdir().unwrap());
    let path = folder.path().join("Prices.csv");
    std::fs::write(&path, "Name\tCost\nSword\t1,500\n").unwrap();
    window.harness.state_mut().session.run(Call::to("Tables.Import").with("path", path.display().to_string())).unwrap();
    window.harness.run_steps(8);
    window.harness.get_by_role_and_label(Role::ComboBox, "Decimal mark").click();
    window.harness.run_steps(6);
    window.click("comma");
    window.click("Import");
    assert_eq!(window.harness.get_by_label("Row 1 Cost").value().unwrap(), "1.5");
}
