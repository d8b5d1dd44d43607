//! The Assets panel.

mod pictures;
mod preview;

use beatwright_project::FileKind;
use beatwright_session::panels::PanelKind;
use beatwright_session::panels::assets::{Asset, folder_of, name_of};
use beatwright_session::{Call, Workspace};
use beatwright_ui::{Button, Icon, Row, Tile, empty_state, icons, search_field, sizes, toolbar};
use eframe::egui::{Align, Frame, Key, Layout, Margin, Modifiers, Panel, Rect, ScrollArea, Sense, Ui, vec2};

pub use pictures::{Pictures, silhouette};

use super::Keys;
use super::dragging::{self, Dragged};
use crate::sink::Sink;

const NEW_FOLDER: Icon = Icon('\u{e258}');
const TREE_WIDTH: f32 = 150.0;
const PREVIEW_WIDTH: f32 = 240.0;

#[derive(Default)]
pub struct AssetsPanel {
    pub(super) keys: Keys,
    pub pictures: Pictures,
    /// The selection that has been scrolled into view.
    revealed: String,
}

fn icon_of(kind: Option<FileKind>) -> Icon {
    match kind {
        None => icons::FOLDER,
        Some(FileKind::Scene) => icons::SCENE,
        Some(FileKind::Prefab) => icons::PREFAB,
        Some(FileKind::Table) => icons::TABLE,
        Some(FileKind::Tempo) => icons::METRONOME,
        Some(FileKind::Tune) => icons::MUSIC,
        Some(FileKind::Recording) => icons::SOUND,
        Some(FileKind::Image) => icons::IMAGE,
        Some(FileKind::Font) => icons::FONT,
        Some(FileKind::Manifest | FileKind::Other) => icons::FILE,
    }
}

fn about(command: &str, path: &str) -> Call {
    Call::to(command).with("path", path)
}

fn showing(folder: &str) -> Call {
    Call::to("Assets.Folder").with("folder", folder)
}

/// Has a folder take what is dropped on it.
fn take_drops(ui: &Ui, rect: Rect, sink: &Sink<'_>, folder: &str) {
    let moved = dragging::target(ui, rect, |dragged| match dragged {
        Dragged::Asset(path) if folder_of(path) != folder && path != folder => Some(about("Assets.Move", path)),
        _ => None,
    });
    moved.into_iter().for_each(|call| sink.send(call.with("folder", folder)));
}

fn tools(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let folder = workspace.asset_folder();
    let up = ui.add_enabled(!folder.is_empty(), Button::icon_only(icons::UP, "Up one folder"));
    take_drops(ui, up.rect, sink, folder_of(folder));
    if up.clicked() {
        sink.send(showing(folder_of(folder)));
    }
    sink.button(ui, "Assets.Import", Button::new("Import…").icon(icons::IMPORT));
    sink.icon_button(ui, "Assets.NewFolder", NEW_FOLDER, "New folder");
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let room = vec2(ui.available_width().min(PREVIEW_WIDTH - sizes::PADDING), sizes::ROW);
        if let Some(text) =
            ui.allocate_ui(room, |ui| search_field(ui, "Search files", workspace.asset_search(), false)).inner
        {
            sink.send(Call::to("Assets.Search").with("text", text));
        }
    });
}

fn folders(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let shown = workspace.asset_folder();
    let mut folders = Vec::from_iter(workspace.asset_folders());
    // Only the way to the folder on show is unfolded.
    folders.retain(|folder| {
        format!("{shown}/").starts_with(&format!("{}/", folder_of(folder))) || folder_of(folder).is_empty()
    });
    folders.sort_by_cached_key(|folder| Vec::from_iter(folder.split('/').map(str::to_lowercase)));
    folders.insert(0, "");
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, sizes::ROW, folders.len(), |ui, visible| {
        for &folder in &folders[visible] {
            let (name, is_shown) = (if folder.is_empty() { "All files" } else { name_of(folder) }, folder == shown);
            let row = Row::new(name).icon(if is_shown { icons::OPEN } else { icons::FOLDER }).selected(is_shown);
            let row = if folder.is_empty() { row } else { row.in_tree(folder.matches('/').count(), None) };
            let response = ui.push_id(folder, |ui| row.show(ui).response).inner;
            take_drops(ui, response.rect, sink, folder);
            if response.clicked() {
                sink.send(showing(folder));
            }
        }
    });
}

impl AssetsPanel {
    pub fn show(&mut self, ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
        toolbar(ui, "assets", |ui| tools(ui, sink, workspace));
        let is_wide = ui.available_width() > TREE_WIDTH + PREVIEW_WIDTH + 2.0 * Tile::SIZE.x;
        let padded = |margin| Frame::new().inner_margin(margin);
        if is_wide {
            let tree =
                Panel::left("folders").resizable(false).exact_size(TREE_WIDTH).frame(padded(Margin::symmetric(0, 4)));
            tree.show(ui, |ui| folders(ui, sink, workspace));
        }
        let side = match is_wide {
            true => Panel::right("preview").exact_size(PREVIEW_WIDTH),
            false => Panel::bottom("preview below").exact_size((ui.available_height() / 2.0).min(PREVIEW_WIDTH)),
        };
        side.resizable(false)
            .frame(padded(Margin::same(12)))
            .show(ui, |ui| preview::show(ui, sink, workspace, &mut self.pictures));
        let (assets, area) = (workspace.assets(), ui.available_rect_before_wrap());
        let across = ((area.width() - sizes::INSET) / Tile::SIZE.x).max(1.0) as usize;
        let selected = workspace.selected_asset().and_then(|path| assets.iter().position(|asset| asset.path == path));
        if self.keys.hold(ui, area, PanelKind::Assets) {
            crate::menus::read_panel_shortcuts(ui, sink, "Assets.");
            let steps = [
                (Key::ArrowLeft, -1),
                (Key::ArrowRight, 1),
                (Key::ArrowUp, -(across as isize)),
                (Key::ArrowDown, across as isize),
            ];
            for (_, by) in
                steps.into_iter().filter(|(key, _)| ui.input_mut(|input| input.consume_key(Modifiers::NONE, *key)))
            {
                let next =
                    selected.map_or(Some(0), |index| index.checked_add_signed(by)).and_then(|index| assets.get(index));
                next.into_iter().for_each(|asset| sink.send(about("Assets.Select", &asset.path)));
            }
        }
        let background =
            ui.interact(area, ui.make_persistent_id("background"), Sense::CLICK).accessible_name("Beside the files");
        self.keys.wanted |= background.clicked();
        background.context_menu(|ui| crate::menus::items_of(ui, sink, "Assets"));
        match (assets.is_empty(), workspace.asset_search().is_empty()) {
            (true, true) => {
                _ = empty_state(
                    ui,
                    icons::IMPORT,
                    "An empty folder",
                    "Drop pictures, sounds and fonts on the window.",
                    None,
                )
            }
            (true, false) => {
                _ = empty_state(
                    ui,
                    icons::SEARCH,
                    "Nothing found",
                    "The search is of the files' names and folders.",
                    None,
                )
            }
            (false, _) => {
                _ = padded(Margin::same(4)).show(ui, |ui| self.grid(ui, sink, workspace, &assets, across, selected))
            }
        }
    }

    fn grid(
        &mut self,
        ui: &mut Ui,
        sink: &Sink<'_>,
        workspace: &Workspace,
        assets: &[Asset],
        across: usize,
        selected: Option<usize>,
    ) {
        let area = ScrollArea::vertical().id_salt(workspace.asset_folder()).auto_shrink(false);
        area.show_rows(ui, Tile::SIZE.y, assets.len().div_ceil(across), |ui, visible| {
            if let Some(index) = selected.filter(|&index| assets[index].path != self.revealed) {
                let top = ui.cursor().top() + ((index / across) as f32 - visible.start as f32) * Tile::SIZE.y;
                ui.scroll_to_rect(ui.cursor().with_min_y(top).with_max_y(top + Tile::SIZE.y), None);
                self.revealed.clone_from(&assets[index].path);
            }
            for row in visible {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    for (index, asset) in assets.iter().enumerate().skip(row * across).take(across) {
                        ui.push_id(&asset.path, |ui| self.tile(ui, sink, workspace, asset, selected == Some(index)));
                    }
                });
            }
        });
    }

    fn tile(
        &mut self,
        ui: &mut Ui,
        sink: &Sink<'_>,
        workspace: &Workspace,
        Asset { path, kind }: &Asset,
        selected: bool,
    ) {
        let picture = self.pictures.of(ui.ctx(), workspace, path);
        let icon = kind.and(workspace.asset_kind_of(path)).map_or(icon_of(*kind), |kind| Icon(kind.icon.0));
        let response = ui.add(Tile { label: name_of(path), icon, picture, selected });
        if response.double_clicked() {
            sink.send(about("Assets.Open", path));
        } else if response.clicked() || response.secondary_clicked() {
            sink.send(about("Assets.Select", path));
            self.keys.wanted = true;
        }
        response.dnd_set_drag_payload(Dragged::Asset(path.clone()));
        if kind.is_none() {
            take_drops(ui, response.rect, sink, path);
        }
        response.context_menu(|ui| crate::menus::items_of(ui, sink, "Assets"));
    }
}
