//! How each panel's model is drawn.

mod assets;
pub mod changes;
mod chart;
mod controls;
mod dragging;
mod extension;
mod fields;
mod game;
mod hierarchy;
mod inspector;
mod output;
mod player;
mod plugins;
mod project;
mod scene;
mod sound_maker;
mod tables;
mod timing;

use beatwright_plugin::Severity;
use beatwright_session::Workspace;
use beatwright_session::panels::PanelKind;
use beatwright_ui::{Icon, icons};
use eframe::egui::{Context, EventFilter, Id, Rect, Sense, Ui};

use crate::dock::Dock;
use crate::sink::Sink;

/// What the panels keep between frames that is no part of their models, such as text being typed.
#[derive(Default)]
pub struct Panels {
    pub game: game::GamePanel,
    chart: chart::ChartView,
    pub hierarchy: hierarchy::HierarchyPanel,
    scene: scene::ScenePanel,
    assets: assets::AssetsPanel,
    tables: tables::TablesPanel,
    changes: changes::ChangesPanel,
    sound_maker: sound_maker::SoundMakerPanel,
    pub extensions: extension::ExtensionPanels,
    /// Whether the list of sound devices was on show in the last frame.
    pub shows_devices: bool,
    /// The panel that was last clicked in or given the keys.
    pub last_used: Option<PanelKind>,
}

pub fn icon_of(panel: PanelKind, workspace: &Workspace) -> Icon {
    match panel {
        PanelKind::Hierarchy => icons::HIERARCHY,
        PanelKind::Inspector => icons::INSPECTOR,
        PanelKind::Scene => icons::SCENE,
        PanelKind::Assets => icons::FOLDER,
        PanelKind::Project => icons::SETTINGS,
        PanelKind::Game => icons::GAME,
        PanelKind::Chart => icons::LANES,
        PanelKind::Tables => icons::TABLE,
        PanelKind::Changes => icons::MERGE,
        PanelKind::SoundMaker => icons::MUSIC,
        PanelKind::Output => icons::OUTPUT,
        PanelKind::Timing => icons::METRONOME,
        PanelKind::Controls => icons::KEYBOARD,
        PanelKind::Player => icons::SOUND,
        PanelKind::Plugins => plugins::PLUG,
        PanelKind::Plugin(name) => workspace.plugin_panel(name).map_or(plugins::PLUG, |panel| Icon(panel.icon.0)),
    }
}

impl Panels {
    /// Works out what the panels on show need of the workspace, which they can only read while they are drawn.
    pub fn prepare(&mut self, context: &Context, dock: &Dock, workspace: &mut Workspace) {
        crate::forgetting::forget_old_fields(context);
        self.extensions.prepare(dock, workspace);
        if dock.shows(PanelKind::Scene) {
            workspace.measure_text_with(|| self.scene.ruler());
            workspace.lay_out_scene();
        }
        if dock.shows(PanelKind::Game) {
            workspace.set_view(self.game.screen.view().size());
            workspace.draw();
        }
        if dock.shows(PanelKind::Chart) {
            workspace.show_chart_song();
        }
        self.assets.pictures.follow(&mut workspace.project);
        dragging::show_label(context);
    }

    pub fn show(&mut self, ui: &mut Ui, panel: PanelKind, sink: &Sink<'_>, workspace: &Workspace) {
        if ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(ui.max_rect()) {
            self.last_used = Some(panel);
        }
        ui.push_id(panel, |ui| match panel {
            PanelKind::Hierarchy => self.hierarchy.show(ui, sink, workspace),
            PanelKind::Inspector => inspector::show(ui, sink, workspace),
            PanelKind::Scene => self.scene.show(ui, sink, workspace, &mut self.extensions),
            PanelKind::Assets => self.assets.show(ui, sink, workspace),
            PanelKind::Project => project::show(ui, sink, workspace),
            PanelKind::Game => self.game.show(ui, sink, workspace),
            PanelKind::Chart => self.chart.show(ui, sink, workspace, self.last_used == Some(panel)),
            PanelKind::Tables => self.tables.show(ui, sink, workspace),
            PanelKind::Changes => self.changes.show(ui, sink, workspace),
            PanelKind::SoundMaker => self.sound_maker.show(ui, sink, workspace),
            PanelKind::Output => output::show(ui, sink, workspace),
            PanelKind::Timing => timing::show(ui, sink, workspace),
            PanelKind::Controls => controls::show(ui, sink, workspace),
            PanelKind::Player => player::show(ui, sink, workspace),
            PanelKind::Plugins => plugins::show(ui, sink, workspace),
            PanelKind::Plugin(name) => {
                let (view, has_keys) = (workspace.plugin_view(name), self.last_used == Some(panel));
                let mut presenter =
                    extension::Presenter { name, has_keys, sink, workspace, shared: &mut self.extensions };
                presenter.show(ui, &view, &view.widgets);
                extension::Presenter::animate(ui, &view);
            }
        });
        self.shows_devices |= panel == PanelKind::Player;
    }

    pub fn give_keys_to(&mut self, panel: PanelKind) {
        self.last_used = Some(panel);
        self.scene.keys.wanted = panel == PanelKind::Scene;
        self.assets.keys.wanted = panel == PanelKind::Assets;
        self.hierarchy.keys.wanted = panel == PanelKind::Hierarchy;
        self.game.keys.wanted = panel == PanelKind::Game;
        self.chart.keys.wanted = panel == PanelKind::Chart;
        self.tables.keys.wanted = panel == PanelKind::Tables;
    }
}

/// Lets a whole panel hold the keyboard's focus, so that the arrows and Tab are its own.
#[derive(Default)]
struct Keys {
    /// Takes the focus when it is next shown.
    wanted: bool,
}

impl Keys {
    fn id_of(panel: PanelKind) -> Id {
        Id::unique(("keys", panel))
    }

    fn are_held_by(ui: &Ui, panel: PanelKind) -> bool {
        ui.memory(|memory| memory.has_focus(Self::id_of(panel)))
    }

    /// Says whether the panel has the keys. Call it before adding what lies over `rect`.
    fn hold(&mut self, ui: &Ui, rect: Rect, panel: PanelKind) -> bool {
        let response = ui.interact(rect, Self::id_of(panel), Sense::focusable_noninteractive());
        let response = response.accessible_name(format!("{} keys", panel.name()));
        if std::mem::take(&mut self.wanted) {
            response.request_focus();
        }
        let escape = matches!(panel, PanelKind::Game | PanelKind::Chart | PanelKind::Scene | PanelKind::Hierarchy);
        let own = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape };
        ui.memory_mut(|memory| {
            memory.set_focus_lock_filter(response.id, own);
            memory.has_focus(response.id)
        })
    }
}

fn look_of(severity: Severity) -> beatwright_ui::Severity {
    match severity {
        Severity::NOTE => beatwright_ui::Severity::Info,
        Severity::WARNING => beatwright_ui::Severity::Warning,
        _ => beatwright_ui::Severity::Error,
    }
}

/// Minutes, seconds and tenths.
fn clock_text(seconds: f64) -> String {
    let tenths = (seconds.max(0.0) * 10.0) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
