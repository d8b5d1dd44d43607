//! Button.

use beatwright_plugin::time::GameTime;
use beatwright_plugin::{
    Behavior, Canvas, Choice, Color, Component, Context, EntityId, Scope, Severity, Value, Vec2, vec2,
};

use super::control::{ACCENT, Pointers, SURFACE, draw_frame, is_shown};
use super::{panel_of, says};
use crate::text::{Align, Lettering};

/// What pressing a button does.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Effect {
    /// Sends its Message, with its Value.
    #[default]
    SendMessage,
    /// Opens its Panel.
    OpenPanel,
    /// Closes its Panel, or else the one that it is on.
    ClosePanel,
    /// Has its Target do the Target Action, with its Value.
    DoAction,
}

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
    /// What pressing it does.
    #[setting(group = "When pressed")]
    action: Effect,
    /// The panel that it opens or closes.
    #[setting]
    panel: EntityId,
    /// The entity that does the Target Action. Empty is its own.
    #[setting]
    target: EntityId,
    /// What the target does. The button is faded while the target's output for it, such as Can Apply, is off.
    #[setting(kind = Action)]
    target_action: String,
    /// The message that it sends.
    #[setting(kind = SentMessage)]
    message: String,
    /// Goes with the action or the message, such as Hard for the lanes' Play.
    #[setting]
    value: String,
    /// It closes the panel that it is on as well.
    #[setting]
    closes_panel: bool,

    /// Its width and height.
    #[setting(default = vec2(4.0, 0.7), group = "Look")]
    size: Vec2,
    /// How tall the letters are.
    #[setting(default = 0.3, min = 0, max = 1000)]
    text_size: f32,
    /// Its background.
    #[setting(default = SURFACE)]
    color: Color,
    /// Its background while it is selected.
    #[setting(default = ACCENT)]
    selected_color: Color,
    /// The letters' colour.
    #[setting]
    text_color: Color,
    /// Higher is drawn in front.
    #[setting]
    order: i32,

    /// Whether it is shown and not faded.
    #[output]
    selectable: bool,
    /// Where it is in the world, which is how its panel tells what lies above, below and beside it.
    #[output]
    place: Vec2,
    #[state]
    pointers: Pointers,
}

impl Button {
    /// The entity that it acts on and the action, unless it sends a message.
    fn order_given(&self, scope: &Scope<'_>) -> Option<(EntityId, &str)> {
        match self.action {
            Effect::SendMessage => None,
            Effect::OpenPanel => Some((self.panel, "Open")),
            Effect::ClosePanel => Some((self.panel.or(panel_of(scope, scope.entity())), "Close")),
            Effect::DoAction => Some((self.target.or(scope.entity()), &self.target_action)),
        }
    }

    fn is_available(&self, scope: &Scope<'_>) -> bool {
        self.order_given(scope)
            .is_none_or(|(entity, action)| says(scope, entity, &format!("Can {action}")) != Some(false))
    }

    fn press(&self, time: GameTime, game: &Context<'_>) {
        let value = match Value::from(self.value.as_str()) {
            _ if self.value.is_empty() => Value::Empty,
            text => text.to_fraction().map_or(text, Value::from),
        };
        match self.order_given(game) {
            None => game.send(&self.message, value, time),
            Some((target, action)) if self.action == Effect::DoAction => game.call(target, action, &value),
            Some((panel, action)) => game.call(panel, action, &time.seconds().into()),
        }
        // Last, so that the music does not start up between one pausing panel and the next.
        let own = panel_of(game, game.entity());
        if self.closes_panel && own != EntityId::NONE {
            game.call(own, "Close", &Value::Empty);
        }
    }
}

impl Behavior for Button {
    fn prepare(&mut self, game: &Context<'_>) {
        match self.order_given(game) {
            Some((_, "")) => game.report(Severity::WARNING, "target_action", "pick what the target is to do"),
            Some((panel, _)) if self.action != Effect::DoAction && says(game, panel, "Is Open").is_none() => {
                game.report(Severity::ERROR, "panel", "pick an entity that has a Panel");
            }
            _ => {}
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        self.selectable = is_shown(game) && self.is_available(game);
        self.place = game.standing().transform.origin;
        for click in self.pointers.follow(self.size, self.selectable, game).iter().filter(|stroke| stroke.is_click) {
            self.press(click.time, game);
        }
    }

    fn act(&mut self, ButtonAction::Press: ButtonAction, _: &Value, game: &Context<'_>) {
        if self.is_available(game) {
            self.press(game.now(), game);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        if !is_shown(canvas) {
            return;
        }
        let is_available = self.is_available(canvas);
        let edge = (is_available && self.pointers.is_lit(canvas)).then_some(self.selected_color);
        let fill =
            edge.map_or(self.color, |lit| lit.mixed(self.color, if self.pointers.is_held() { 0.5 } else { 0.15 }));
        let opacity = if is_available { 1.0 } else { 0.35 };
        canvas.order = self.order;
        draw_frame(canvas, self.size, fill.faded(opacity), edge);
        let color = self.text_color.faded(opacity);
        let lettering = Lettering { size: self.text_size, bold: true, color, align: Align::Center, order: self.order };
        lettering.draw(canvas, &self.label, &Value::Empty);
    }
}
