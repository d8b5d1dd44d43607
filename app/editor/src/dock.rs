//! Where the panels are. Tabs can be dragged to rearrange them.

use beatwright_session::Workspace;
use beatwright_session::panels::PanelKind;
use beatwright_ui::{colors, sizes, tab};
use eframe::egui::{Color32, Id, Response, Stroke, Style, Ui, Visuals, WidgetText};
use egui_tiles::{
    Behavior, Linear, LinearDir, ResizeState, SimplificationOptions, TabState, Tile, TileId, Tiles, Tree, UiResponse,
};

use crate::panels::{Panels, icon_of};
use crate::sink::Sink;

pub struct Dock(Tree<PanelKind>);

fn first_layout() -> Tree<PanelKind> {
    use PanelKind::{Chart, Controls, Game, Hierarchy, Inspector, Output, Player, Tables, Timing};
    let mut tiles = Tiles::default();
    let [left, game, bottom, output, right] =
        [&[Hierarchy][..], &[Game], &[Chart, Tables, Timing], &[Output], &[Inspector, Controls, Player]].map(
            |panels| {
                let panes = panels.iter().map(|&panel| tiles.insert_pane(panel)).collect();
                tiles.insert_tab_tile(panes)
            },
        );
    let mut split = |direction, parts, share| tiles.insert_container(Linear::new_binary(direction, parts, share));
    let top = split(LinearDir::Horizontal, [left, game], 0.235);
    let middle = split(LinearDir::Vertical, [top, bottom], 0.575);
    let side = split(LinearDir::Vertical, [right, output], 0.74);
    let root = split(LinearDir::Horizontal, [middle, side], 0.735);
    Tree::new(Id::unique("dock"), root, tiles)
}

impl Dock {
    /// A saved layout, if it has every panel.
    pub fn restored(saved: Option<Tree<PanelKind>>) -> Self {
        let is_whole = |tree: &Tree<_>| PanelKind::ALL.iter().all(|panel| tree.tiles.find_pane(panel).is_some());
        Self(saved.filter(is_whole).unwrap_or_else(first_layout))
    }

    pub fn layout(&self) -> &Tree<PanelKind> {
        &self.0
    }

    pub fn bring_to_front(&mut self, panel: PanelKind) {
        self.0.make_active(|_, tile| *tile == Tile::Pane(panel));
    }

    pub fn show(&mut self, ui: &mut Ui, panels: &mut Panels, sink: &Sink<'_>, workspace: &Workspace) {
        self.0.ui(&mut Look { panels, sink, workspace }, ui);
    }
}

struct Look<'a> {
    panels: &'a mut Panels,
    sink: &'a Sink<'a>,
    workspace: &'a Workspace,
}

impl Behavior<PanelKind> for Look<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, panel: &mut PanelKind) -> UiResponse {
        self.panels.show(ui, *panel, self.sink, self.workspace);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, panel: &PanelKind) -> WidgetText {
        panel.name().into()
    }

    fn tab_ui(
        &mut self,
        tiles: &mut Tiles<PanelKind>,
        ui: &mut Ui,
        id: Id,
        tile: TileId,
        state: &TabState,
    ) -> Response {
        let icon = tiles.get_pane(&tile).map_or(beatwright_ui::icons::FOLDER, |&panel| icon_of(panel));
        tab(ui, id, icon, self.tab_title_for_tile(tiles, tile).text(), state.active)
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
