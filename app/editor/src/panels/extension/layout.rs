//! Laying a plugin's widgets out.

use beatwright_plugin::editor::wire::{Widget, WidgetKind};
use beatwright_ui::{
    Button, Icon, Row, Severity, banner, colors, empty_state, icons, section, sizes, theme, toolbar, toolbar_divider,
};
use eframe::egui::{Frame, Margin, Rect, Response, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::Presenter;
use super::marks::color_of;

/// What reaches its panel's bottom is never lower than this, and scrolls instead.
const LOWEST_FILL: f32 = 96.0;
const NARROWEST_COLUMN: f32 = 80.0;

/// How the widgets around one lie.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flow {
    /// Under each other, so deep in a tree if they are in one.
    Down(Option<usize>),
    Row,
    Toolbar,
}

pub(super) fn height_to_fill(ui: &Ui) -> f32 {
    (ui.available_height() - sizes::PADDING).max(LOWEST_FILL)
}

/// With the margins that rows and sections bring themselves, unless it is in a line.
pub(super) fn padded<R>(ui: &mut Ui, flow: Flow, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let margin = Margin::symmetric(sizes::PADDING as i8, sizes::GAP as i8);
    if matches!(flow, Flow::Down(_)) {
        Frame::new().inner_margin(margin).show(ui, contents).inner
    } else {
        contents(ui)
    }
}

fn icon_of(widget: &Widget) -> Option<Icon> {
    widget.icon.map(|icon| Icon(icon.0))
}

impl Presenter<'_> {
    /// A panel or a column: its toolbars, over the rest, which scrolls.
    pub(super) fn pane(&mut self, ui: &mut Ui, widgets: &[Widget]) {
        let is_toolbar = |widget: &&Widget| widget.kind == WidgetKind::Toolbar;
        for (index, bar) in widgets.iter().filter(is_toolbar).enumerate() {
            toolbar(ui, &index.to_string(), |ui| self.all(ui, &bar.children, Flow::Toolbar));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(sizes::GAP);
            let flow = flow_among(widgets, None);
            widgets.iter().filter(|widget| !is_toolbar(widget)).for_each(|widget| self.widget(ui, widget, flow));
        });
    }

    fn all(&mut self, ui: &mut Ui, widgets: &[Widget], flow: Flow) {
        let flow = if let Flow::Down(depth) = flow { flow_among(widgets, depth) } else { flow };
        widgets.iter().for_each(|widget| self.widget(ui, widget, flow));
    }

    fn widget(&mut self, ui: &mut Ui, widget: &Widget, flow: Flow) {
        // A row cannot wrap before a scope of its own, so a button disables itself.
        match widget.disabled && widget.kind != WidgetKind::Button {
            true => ui.add_enabled_ui(false, |ui| self.enabled_widget(ui, widget, flow)).inner,
            false => self.enabled_widget(ui, widget, flow),
        }
    }

    fn enabled_widget(&mut self, ui: &mut Ui, widget: &Widget, flow: Flow) {
        let text = RichText::new(&widget.label);
        let mut write = |text: RichText| drop(padded(ui, flow, |ui| ui.label(text)));
        match widget.kind {
            WidgetKind::Label => write(text),
            WidgetKind::Heading => write(text.font(theme::bold(13.0)).color(colors::TEXT_STRONG)),
            WidgetKind::Note => write(text.font(theme::SMALL).color(colors::TEXT_FAINT)),
            WidgetKind::Warning if !matches!(flow, Flow::Down(_)) => write(text.color(colors::WARNING)),
            WidgetKind::Warning => banner(ui, Severity::Warning, &widget.label, |_| {}),
            WidgetKind::Placeholder => {
                let icon = self.workspace.plugin_panel(self.name).map_or(icons::COMPONENT, |panel| Icon(panel.icon.0));
                empty_state(ui, icon, &widget.label, &widget.detail, None);
            }
            WidgetKind::Divider if !matches!(flow, Flow::Down(_)) => toolbar_divider(ui),
            WidgetKind::Divider => {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), sizes::INSET + 1.0));
                ui.painter().rect_filled(rect.shrink2(vec2(0.0, sizes::GAP)), 0.0, colors::DIVIDER);
            }
            WidgetKind::Button => padded(ui, flow, |ui| self.button(ui, widget, flow)),
            WidgetKind::Item => match flow {
                Flow::Down(depth) => self.item(ui, widget, depth),
                _ => self.button(ui, widget, flow),
            },
            WidgetKind::Field | WidgetKind::Slider | WidgetKind::Meter => self.property(ui, widget, flow),
            WidgetKind::TextArea => padded(ui, flow, |ui| self.text_area(ui, widget)),
            WidgetKind::Canvas => padded(ui, flow, |ui| self.canvas(ui, widget)),
            WidgetKind::Section => {
                let (icon, body) = (icon_of(widget).unwrap_or(icons::INSPECTOR), &widget.children);
                ui.push_id(&widget.id, |ui| {
                    section(ui, icon, &widget.label, |_| {}, |ui| self.all(ui, body, Flow::Down(None)))
                });
            }
            WidgetKind::Row | WidgetKind::Toolbar => padded(ui, flow, |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(sizes::INSET, sizes::GAP);
                    self.all(ui, &widget.children, Flow::Row);
                });
            }),
            WidgetKind::Columns => self.columns(ui, &widget.children),
            WidgetKind::Column | WidgetKind::Group | WidgetKind::Handle => self.all(ui, &widget.children, flow),
        }
    }

    fn press_on(&mut self, response: Response, widget: &Widget, is_keyed: bool) {
        if is_keyed || response.clicked() {
            self.shared.pointings.push(self.call("Press").with("button", widget.id.as_str()));
        }
        if !widget.help.is_empty() {
            response.on_hover_text(&widget.help).on_disabled_hover_text(&widget.help);
        }
    }

    fn button(&mut self, ui: &mut Ui, widget: &Widget, flow: Flow) {
        let button = match (icon_of(widget), flow) {
            (Some(icon), _) if widget.compact || flow == Flow::Toolbar => Button::icon_only(icon, &widget.label),
            (None, Flow::Toolbar) => Button::new(&widget.label),
            (icon, _) => icon.into_iter().fold(Button::new(&widget.label).outlined(), Button::icon),
        };
        let button = widget.selected.into_iter().fold(button.shortcut(&widget.keys), Button::toggled);
        let takes_keys = self.has_keys && ui.is_enabled() && !widget.disabled && !ui.ctx().text_edit_focused();
        let is_keyed = takes_keys && crate::menus::take_keys(ui, &widget.keys);
        self.press_on(ui.add_enabled(!widget.disabled, button), widget, is_keyed);
    }

    fn item(&mut self, ui: &mut Ui, widget: &Widget, depth: Option<usize>) {
        let id = ui.make_persistent_id((&widget.id, "is folded"));
        let is_folded = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let row = Row::new(&widget.label).detail(&widget.detail).selected(widget.selected == Some(true));
        let row = icon_of(widget).into_iter().fold(row, Row::icon);
        let row = widget.badge.iter().fold(row, |row, (text, color)| row.badge(text, color_of(*color)));
        let open = (!widget.children.is_empty()).then_some(!is_folded);
        let row = depth.into_iter().fold(row, |row, depth| row.in_tree(depth, open));
        let output = ui.push_id(&widget.id, |ui| row.show(ui)).inner;
        if output.toggled {
            ui.data_mut(|data| data.insert_temp(id, !is_folded));
        }
        self.press_on(output.response, widget, false);
        if !is_folded {
            self.all(ui, &widget.children, Flow::Down(Some(depth.unwrap_or(0) + 1)));
        }
    }

    fn columns(&mut self, ui: &mut Ui, columns: &[Widget]) {
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), ui.available_height().max(LOWEST_FILL)));
        let fixed: f32 = columns.iter().map(|column| column.size.max(0.0)).sum();
        let sharing = columns.iter().filter(|column| column.size <= 0.0).count() as f32;
        let share = ((whole.width() - fixed) / sharing.max(1.0)).max(NARROWEST_COLUMN);
        // In a narrow panel they all give way alike.
        let (scale, mut left) = ((whole.width() / (fixed + share * sharing)).min(1.0), whole.left());
        for (index, column) in columns.iter().enumerate() {
            let width = (if column.size > 0.0 { column.size } else { share } * scale).floor();
            let rect = Rect::from_x_y_ranges(left..=left + width, whole.y_range());
            if index > 0 {
                ui.painter().rect_filled(rect.with_max_x(left + 1.0), 0.0, colors::DIVIDER);
            }
            let mut inner = ui.new_child(UiBuilder::new().id_salt(("column", index)).max_rect(rect));
            inner.shrink_clip_rect(rect);
            let contents =
                if column.kind == WidgetKind::Column { &column.children } else { std::slice::from_ref(column) };
            self.pane(&mut inner, contents);
            left += width;
        }
    }
}

/// Items are a tree, and leave room for arrows, only if one of them has others under it.
fn flow_among(widgets: &[Widget], depth: Option<usize>) -> Flow {
    let has_branch = widgets.iter().any(|widget| widget.kind == WidgetKind::Item && !widget.children.is_empty());
    Flow::Down(depth.or(has_branch.then_some(0)))
}
