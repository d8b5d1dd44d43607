//! Play, pause and stop.

use egui::{Rect, Ui, vec2};

use crate::{Button, colors, icons, sizes};

/// What the thing under control is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playback {
    /// Not begun.
    Stopped,
    /// Running.
    Playing,
    /// Begun, and held still.
    Paused,
}

/// The three buttons, in the middle of a [`toolbar`](crate::toolbar). Returns the state that the user asked for.
/// `shortcuts` names the keys for play, pause and stop.
pub fn transport(ui: &mut Ui, state: Playback, shortcuts: [&str; 3]) -> Option<Playback> {
    let width = 3.0 * sizes::ROW + 2.0 * sizes::GAP;
    ui.add_space((ui.max_rect().center().x - width / 2.0 - ui.cursor().left()).max(0.0));
    let [play, pause, stop] = shortcuts;
    let (begun, paused) = (state != Playback::Stopped, state == Playback::Paused);
    let play = Button::icon_only(icons::PLAY, "Play").shortcut(play);
    let buttons = [
        (if state == Playback::Playing { play.toggled(true) } else { play.primary() }, true, Playback::Playing),
        (
            Button::icon_only(icons::PAUSE, "Pause").shortcut(pause).toggled(paused),
            begun,
            if paused { Playback::Playing } else { Playback::Paused },
        ),
        (Button::icon_only(icons::STOP, "Stop").shortcut(stop), begun, Playback::Stopped),
    ];
    let tray = Rect::from_min_size(ui.next_widget_position() - vec2(0.0, sizes::ROW / 2.0), vec2(width, sizes::ROW));
    ui.painter().rect_filled(tray, sizes::RADIUS, colors::HOVER);
    let mut asked = None;
    for (button, enabled, next) in buttons {
        if ui.add_enabled(enabled, button).clicked() && next != state {
            asked = Some(next);
        }
    }
    asked
}
