//! Button.

use beatwright_plugin::time::GameTime;
use beatwright_plugin::{Behavior, Canvas, Choice, Color, Component, Context, EntityId, Transform, Value, Vec2, vec2};

use super::control::{Control, Reach, is_shown, play_or_panels};
use super::look::Look;
use crate::effect::{Order, typed_value};
use crate::lettering::Lettering;
use crate::reading::{panel_of, says};

const FLASH_SECONDS: f32 = 0.18;
const DARK_INK: Color = Color::hex(0x10121c);

/// What a button can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum ButtonAction {
    /// Does what a click on it does, unless it is faded.
    Press,
}

/// Does something when it is clicked, tapped, or picked on a panel with keys or a controller.
#[derive(Component)]
// It runs while hidden so that its panel learns to skip it.
#[component(stage = Menu, actions = ButtonAction, always)]
pub struct Button {
    /// What it says. {key:Pause} is the key for an action.
    #[setting(default = "Button")]
    label: String,
    /// An input action that presses it whatever is selected, such as Back.
    #[setting(kind = InputAction)]
    shortcut: String,
    /// Keys and controllers skip it, which leaves the mouse, fingers and its Shortcut.
    #[setting]
    pointer_only: bool,

    #[part]
    then: Order,
    /// It closes the panel that it is on as well.
    #[setting]
    closes_panel: bool,

    #[part]
    look: Look,
    /// An image stretched over it, in place of its background.
    #[setting(kind = Image)]
    image: String,
    /// The image while it is selected. Empty keeps Image.
    #[setting(kind = Image)]
    selected_image: String,

    /// Played as it is selected. Empty is its panel's.
    #[setting(kind = Sound, group = "Sounds")]
    move_sound: String,
    /// Played as it is pressed. Empty is its panel's.
    #[setting(kind = Sound)]
    press_sound: String,

    /// Whether its panel can select it.
    #[output]
    selectable: bool,
    /// Where it is in the world, which is how its panel tells what lies above, below and beside it.
    #[output]
    place: Vec2,
    #[state]
    control: Control,
    #[state]
    pressed_at: Option<GameTime>,
}

fn is_light(Color([red, green, blue, alpha]): Color) -> bool {
    alpha > 160 && 0.2126 * f32::from(red) + 0.7152 * f32::from(green) + 0.0722 * f32::from(blue) > 170.0
}

impl Button {
    fn press(&mut self, time: GameTime, game: &Context<'_>) {
        self.pressed_at = Some(game.now());
        play_or_panels(&self.press_sound, "Sound For Presses", game);
        self.then.carry_out(typed_value(&self.then.value), time, game);
        // Last, so that the music does not start up between one pausing panel and the next.
        let own = panel_of(game, game.entity());
        if self.closes_panel && own != EntityId::NONE {
            game.call(own, "Close", &Value::Empty);
        }
    }

    fn shortcut_pressed(&self, game: &Context<'_>) -> Option<GameTime> {
        let press = game.inputs().find(|event| event.presses(&self.shortcut))?;
        (says(game, panel_of(game, game.entity()), "Is Settled") != Some(false)).then_some(press.time)
    }
}

impl Behavior for Button {
    fn prepare(&mut self, game: &Context<'_>) {
        self.then.check(game);
        game.load_font("font", &self.look.font);
        game.load_sound("move_sound", &self.move_sound);
        game.load_sound("press_sound", &self.press_sound);
        for (setting, image) in [("image", &self.image), ("selected_image", &self.selected_image)] {
            if !image.is_empty() {
                game.load_image(setting, image);
            }
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        let usable = is_shown(game) && self.then.is_available(game);
        self.selectable = usable && !self.pointer_only;
        self.place = game.standing().transform.origin;
        let strokes = self.control.follow(self.look.size, Reach::of(usable, self.selectable), &self.move_sound, game);
        let clicks = strokes.iter().filter(|stroke| stroke.is_click).map(|stroke| stroke.time);
        for time in clicks.chain(self.shortcut_pressed(game).filter(|_| usable)) {
            self.press(time, game);
        }
    }

    fn act(&mut self, ButtonAction::Press: ButtonAction, _: &Value, game: &Context<'_>) {
        // Its Shortcut may be the very key with which its panel presses it.
        let is_repeat = !self.shortcut.is_empty() && self.pressed_at == Some(game.now());
        if self.then.is_available(game) && !is_repeat {
            self.press(game.now(), game);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        if !is_shown(canvas) {
            return;
        }
        let age = self.pressed_at.map_or(FLASH_SECONDS, |since| (canvas.now() - since).seconds() as f32);
        let sunk = if self.control.is_held() { 1.0 } else { (1.0 - age / FLASH_SECONDS).clamp(0.0, 1.0) };
        let (glow, center) = (self.control.glow, Vec2::default());
        // By a distance rather than a share, so that a wide button does not leap out of its panel.
        let scale = 1.0 + (0.1 * glow - 0.14 * sunk) / self.look.size.x.max(1.0);
        canvas.adjust(Transform::new(center, 0.0, vec2(scale, scale)));
        let opacity = if self.then.is_available(canvas) { 1.0 } else { 0.35 };
        self.look.take_up(canvas);
        let mut ink = self.look.text_color;
        let image = if glow > 0.5 && !self.selected_image.is_empty() { &self.selected_image } else { &self.image };
        if image.is_empty() {
            let background = self.look.color.mixed(self.look.selected_color, glow * (0.9 - 0.3 * sunk)).faded(opacity);
            self.look.draw_frame(background, self.control.glow, canvas);
            if is_light(self.look.selected_color) && is_light(ink) {
                ink = ink.mixed(DARK_INK, glow);
            }
        } else {
            let shade = if self.selected_image.is_empty() { 0.2 * (1.0 - glow) } else { 0.0 };
            canvas.image(center, self.look.size, Color::WHITE.mixed(DARK_INK, shade).faded(opacity), image);
        }
        let (size, color) = (self.look.text_size, ink.faded(opacity));
        Lettering { size, bold: true, color, ..Lettering::default() }.draw(canvas, &self.label, &Value::Empty);
    }
}
