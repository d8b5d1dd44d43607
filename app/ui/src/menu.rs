//! Menus and their items.

use egui::containers::menu::SubMenu;
use egui::{Color32, Popup, Response, Role, ScrollArea, Sense, Ui, Widget, vec2};

use crate::paint::{self, Line};
use crate::{Button, Icon, colors, icons, sizes, theme};

const NARROWEST: f32 = 112.0;
const SHORTCUT_GAP: f32 = 32.0;

/// A menu in the [`menu_bar`](crate::menu_bar). While one is open, pointing at its neighbour opens that instead.
pub fn menu(ui: &mut Ui, label: &str, items: impl FnOnce(&mut Ui)) {
    let response = ui.add(Button::new(label));
    let popup = Popup::default_response_id(&response);
    let last_opened = ui.make_persistent_id("last opened menu");
    let neighbour = ui.data(|data| data.get_temp(last_opened)).filter(|&other| other != popup);
    let takes_over = response.hovered() && neighbour.is_some_and(|other| Popup::is_id_open(ui, other));
    if takes_over && !response.clicked() {
        Popup::open_id(ui, popup);
    }
    if Popup::menu(&response).gap(sizes::GAP).show(|ui| within_window(ui, items)).is_some() {
        ui.data_mut(|data| data.insert_temp(last_opened, popup));
        ui.painter().rect_filled(response.rect, sizes::RADIUS, colors::HOVER);
    }
}

/// An item that opens another menu beside it.
pub fn submenu(ui: &mut Ui, label: &str, items: impl FnOnce(&mut Ui)) {
    let response = ui.add(MenuItem::new(label));
    paint::caret(ui, response.rect.right_center() - vec2(sizes::PADDING, 0.0), false);
    SubMenu::new().show(ui, &response, |ui| within_window(ui, items));
}

/// The items of a menu that may be taller than the window, and then scrolls.
pub fn within_window(ui: &mut Ui, items: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - 2.0 * sizes::BAR;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, items);
}

/// A line between groups of items.
pub fn menu_divider(ui: &mut Ui) {
    ui.add(egui::Separator::default().spacing(9.0));
}

/// A line of any menu, egui's context menus included. Show it with [`Ui::add`] or [`Ui::add_enabled`].
#[must_use]
pub struct MenuItem<'a> {
    label: &'a str,
    icon: Option<Icon>,
    shortcut: &'a str,
    checked: Option<bool>,
}

impl<'a> MenuItem<'a> {
    /// An item with only a label.
    pub fn new(label: &'a str) -> Self {
        Self { label, icon: None, shortcut: "", checked: None }
    }

    /// With an icon before its label.
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// With its keys at the right.
    pub fn shortcut(self, shortcut: &'a str) -> Self {
        Self { shortcut, ..self }
    }

    /// Makes it a choice, with a tick in place of an icon while `checked`.
    pub fn checked(self, checked: bool) -> Self {
        Self { checked: Some(checked), icon: checked.then_some(icons::CHECK), ..self }
    }
}

impl Widget for MenuItem<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let texts = paint::text_width(ui, self.label, theme::BODY) + paint::text_width(ui, self.shortcut, theme::SMALL);
        let width = (paint::ICON_SLOT + texts + SHORTCUT_GAP + 2.0 * sizes::INSET).max(NARROWEST);
        let (rect, response) = ui.allocate_at_least(vec2(width, sizes::ROW + 2.0), Sense::click());
        match self.checked {
            Some(checked) => paint::name_with_state(&response, Role::MenuItemCheckBox, self.label, checked),
            None => paint::name(&response, Role::MenuItem, self.label),
        }
        paint::surface(ui, &response, rect, sizes::RADIUS, Color32::TRANSPARENT);
        let mut line = Line::new(ui, rect, sizes::INSET);
        match self.icon {
            Some(icon) => line.icon(icon, if self.checked.is_some() { colors::ACCENT_TEXT } else { colors::TEXT_WEAK }),
            None => line.free.min.x += paint::ICON_SLOT,
        }
        line.text_at_right(self.shortcut, theme::SMALL, colors::TEXT_FAINT);
        line.text(self.label, theme::BODY, if response.hovered() { colors::TEXT_STRONG } else { colors::TEXT });
        response
    }
}
