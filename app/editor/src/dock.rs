//! Where the panels are. Tabs can be dragged to rearrange them, and a double click on one maximizes it.

use beatwright_plugin::editor::Place;
use beatwright_session::panels::PanelKind;
use beatwright_session::{Call, Workspace};
use beatwright_ui::{Button, colors, sizes, tab, widest_tab};
use eframe::egui::{Color32, Id, Response, Stroke, Style, Ui, Visuals, WidgetText};
use egui_tiles::{
    Behavior, Container, Linear, LinearDir, ResizeState, SimplificationOptions, TabState, Tabs, Tile, TileId, Tiles,
    Tree, UiResponse,
};

use crate::panels::{Panels, icon_of};
use crate::sink::Sink;

pub struct Dock {
    layout: Tree<PanelKind>,
    /// The one group of tabs that is shown in the layout's place, while it is maximized.
    maximized: Option<Tree<PanelKind>>,
}

fn first_layout() -> Tree<PanelKind> {
    use PanelKind::{
        Assets, Changes, Chart, Controls, Game, Hierarchy, Inspector, Output, Player, Plugins, Project, Scene,
        SoundMaker, Tables, Timing,
    };
    let mut tiles = Tiles::default();
    let [left, game, bottom, output, right] = [
        &[Hierarchy][..],
        &[Scene, Game, SoundMaker, Changes, Project, Plugins],
        &[Assets, Chart, Tables, Timing],
        &[Output],
        &[Inspector, Controls, Player],
    ]
    .map(|panels| {
        let panes = panels.iter().map(|&panel| tiles.insert_pane(panel)).collect();
        tiles.insert_tab_tile(panes)
    });
    let mut split = |direction, parts, share| tiles.insert_container(Linear::new_binary(direction, parts, share));
    let top = split(LinearDir::Horizontal, [left, game], 0.235);
    let middle = split(LinearDir::Vertical, [top, bottom], 0.575);
    let side = split(LinearDir::Vertical, [right, output], 0.74);
    let root = split(LinearDir::Horizontal, [middle, side], 0.735);
    let mut layout = Tree::new(Id::unique("dock"), root, tiles);
    layout.make_active(|_, tile| *tile == Tile::Pane(Chart));
    layout
}

impl Dock {
    /// A saved layout. Panels that are newer than it get tabs beside the Scene view.
    pub fn restored(saved: Option<Tree<PanelKind>>) -> Self {
        let is_whole = |tree: &Tree<_>| PanelKind::ALL.iter().all(|panel| tree.tiles.find_pane(panel).is_some());
        let completed = saved.map(|mut layout| {
            PanelKind::ALL.into_iter().for_each(|panel| add_tab(&mut layout.tiles, panel, PanelKind::Scene));
            layout
        });
        Self { layout: completed.filter(is_whole).unwrap_or_else(first_layout), maximized: None }
    }

    pub fn layout(&self) -> &Tree<PanelKind> {
        &self.layout
    }

    /// Whether a panel is on show, rather than behind another tab.
    pub fn shows(&self, panel: PanelKind) -> bool {
        let tree = self.maximized.as_ref().unwrap_or(&self.layout);
        tree.active_tiles().iter().any(|tile| tree.tiles.get_pane(tile) == Some(&panel))
    }

    pub fn bring_to_front(&mut self, panel: PanelKind) {
        self.layout.make_active(|_, tile| *tile == Tile::Pane(panel));
        if self.maximized.is_some() {
            self.maximized = Some(self.group_of(panel));
        }
    }

    /// Its tiles keep their ids, so its panels keep their scroll positions.
    fn group_of(&self, panel: PanelKind) -> Tree<PanelKind> {
        let mut group = self.layout.clone();
        group.root = group.tiles.find_pane(&panel).and_then(|pane| group.tiles.parent_of(pane));
        group
    }

    /// Has a panel fill the window, or puts the layout back.
    pub fn toggle_maximized(&mut self, panel: PanelKind) {
        self.maximized = self.maximized.is_none().then(|| self.group_of(panel));
        self.bring_to_front(panel);
    }

    /// Gives each new panel of a plugin a tab. That of a missing plugin is hidden, and keeps its place.
    fn follow_plugins(&mut self, workspace: &Workspace) {
        let tiles = &mut self.layout.tiles;
        for panel in workspace.plugin_panels() {
            let neighbour = match panel.place {
                Place::Center => PanelKind::Scene,
                Place::Bottom => PanelKind::Chart,
                Place::Side => PanelKind::Inspector,
                Place::SceneTool => continue,
            };
            add_tab(tiles, PanelKind::Plugin(panel.name), neighbour);
        }
        for tree in [Some(&mut self.layout), self.maximized.as_mut()].into_iter().flatten() {
            tree.root.into_iter().for_each(|root| _ = show_what_is_loaded(&mut tree.tiles, root, workspace));
        }
        self.maximized.take_if(|group| group.root.is_none_or(|root| !group.is_visible(root)));
    }

    pub fn show(&mut self, ui: &mut Ui, panels: &mut Panels, sink: &Sink<'_>, workspace: &Workspace) {
        self.follow_plugins(workspace);
        let mut look =
            Look { panels, sink, workspace, is_maximized: self.maximized.is_some(), widest_tab: f32::INFINITY };
        self.maximized.as_mut().unwrap_or(&mut self.layout).ui(&mut look, ui);
        panels.extensions.finish(ui.ctx(), sink);
    }
}

/// Gives a panel a tab beside another's, unless it has one.
fn add_tab(tiles: &mut Tiles<PanelKind>, panel: PanelKind, neighbour: PanelKind) {
    if tiles.find_pane(&panel).is_none()
        && let Some(group) = tiles.find_pane(&neighbour).and_then(|pane| tiles.parent_of(pane))
    {
        let pane = tiles.insert_pane(panel);
        if let Some(Tile::Container(group)) = tiles.get_mut(group) {
            group.add_child(pane);
        }
    }
}

/// Says whether a tile has anything to show, and hides it if not.
fn show_what_is_loaded(tiles: &mut Tiles<PanelKind>, tile: TileId, workspace: &Workspace) -> bool {
    let is_shown = match (tiles.get_pane(&tile), tiles.get_container(tile).map(Container::children_vec)) {
        (Some(&PanelKind::Plugin(name)), _) => {
            workspace.plugin_panel(name).is_some_and(|panel| panel.place != Place::SceneTool)
        }
        (_, Some(children)) => {
            children.into_iter().filter(|&child| show_what_is_loaded(tiles, child, workspace)).count() > 0
        }
        _ => true,
    };
    tiles.set_visible(tile, is_shown);
    is_shown
}

struct Look<'a> {
    panels: &'a mut Panels,
    sink: &'a Sink<'a>,
    workspace: &'a Workspace,
    is_maximized: bool,
    /// In the strip that is being drawn. Plugins can add more tabs than it has room for.
    widest_tab: f32,
}

impl Behavior<PanelKind> for Look<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, panel: &mut PanelKind) -> UiResponse {
        self.panels.show(ui, *panel, self.sink, self.workspace);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, panel: &PanelKind) -> WidgetText {
        panel.title().into()
    }

    fn tab_ui(
        &mut self,
        tiles: &mut Tiles<PanelKind>,
        ui: &mut Ui,
        id: Id,
        tile: TileId,
        state: &TabState,
    ) -> Response {
        let icon = tiles.get_pane(&tile).map_or(beatwright_ui::icons::FOLDER, |&panel| icon_of(panel, self.workspace));
        let response = tab(ui, id, icon, self.tab_title_for_tile(tiles, tile).text(), state.active, self.widest_tab);
        if let Some(&panel) = tiles.get_pane(&tile).filter(|_| response.clicked()) {
            self.panels.give_keys_to(panel);
            if response.double_clicked() {
                self.sink.send(Call::to("View.Maximize"));
            }
        }
        response
    }

    fn top_bar_right_ui(&mut self, tiles: &Tiles<PanelKind>, ui: &mut Ui, _: TileId, tabs: &Tabs, _: &mut f32) {
        if self.is_maximized {
            ui.add_space(sizes::INSET);
            self.sink.button(ui, "View.Maximize", Button::new("Show all panels"));
        }
        let title = |tile: &TileId| tiles.get_pane(tile).map(|panel| panel.title());
        let others = tabs.children.iter().filter(|&&tile| tiles.is_visible(tile) && !tabs.is_active(tile));
        let active = tabs.active.as_ref().and_then(title).unwrap_or_default();
        self.widest_tab = widest_tab(ui, &active, &Vec::from_iter(others.filter_map(title)));
    }

    fn is_tile_draggable(&self, _: &Tiles<PanelKind>, _: TileId) -> bool {
        !self.is_maximized
    }

    fn tab_bar_height(&self, _: &Style) -> f32 {
        sizes::BAR
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        colors::WINDOW
    }

    fn tab_bar_hline_stroke(&self, _: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn gap_width(&self, _: &Style) -> f32 {
        2.0
    }

    fn min_size(&self) -> f32 {
        120.0
    }

    fn resize_stroke(&self, style: &Style, state: ResizeState) -> Stroke {
        Stroke::new(self.gap_width(style), if state == ResizeState::Idle { colors::WINDOW } else { colors::ACCENT })
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }
}
