//! What a button or a trigger does.

use beatwright_plugin::time::GameTime;
use beatwright_plugin::{Choice, Component, Context, EntityId, Flag, Scope, Severity, Value, same_name};

use crate::reading::{panel_of, says};

/// What a button or a trigger does.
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
    /// Goes to its Scene.
    LoadScene,
    /// Starts this scene again.
    Restart,
    /// Ends the game.
    Quit,
    /// Shows its Target.
    Show,
    /// Hides its Target.
    Hide,
    /// Takes its Target out of the game.
    Remove,
}

/// An effect, with the settings that go with it.
#[derive(Component)]
pub struct Order {
    /// What it does.
    #[setting(group = "Then")]
    pub action: Effect,
    /// The scene that it loads.
    #[setting(kind = Scene)]
    scene: String,
    /// The panel that it opens or closes.
    #[setting]
    panel: EntityId,
    /// The entity that does the Target Action, or that is shown, hidden or removed. Empty is its own.
    #[setting]
    target: EntityId,
    /// What the target does. A button is faded while the target's output for it, such as Can Apply, is off or lacks its Value.
    #[setting(kind = Action)]
    target_action: String,
    /// The message that it sends.
    #[setting(kind = SentMessage)]
    pub message: String,
    /// Goes with the action or the message, such as Hard for the lanes' Play.
    #[setting]
    pub value: String,
}

/// A Value setting: nothing, the number that it spells, or its text.
pub fn typed_value(text: &str) -> Value {
    match Value::from(text) {
        _ if text.is_empty() => Value::Empty,
        text => text.to_fraction().map_or(text, Value::from),
    }
}

impl Order {
    /// The entity and the action, if the effect is to call one.
    fn call(&self, scope: &Scope<'_>) -> Option<(EntityId, &str)> {
        match self.action {
            Effect::OpenPanel => Some((self.panel, "Open")),
            Effect::ClosePanel => Some((self.panel.or(panel_of(scope, scope.entity())), "Close")),
            Effect::DoAction => Some((self.target.or(scope.entity()), &self.target_action)),
            _ => None,
        }
    }

    /// A target refuses an action with an output such as `Can Apply`, which is off or lists the values that it takes.
    pub fn is_available(&self, scope: &Scope<'_>) -> bool {
        let value = self.value.trim();
        self.call(scope).is_none_or(|(entity, action)| match scope.output(entity, &format!("Can {action}")) {
            Value::Bool(can) => can,
            Value::Text(taken) if !taken.is_empty() && !value.is_empty() => {
                taken.split(',').any(|taken| same_name(taken.trim(), value))
            }
            _ => true,
        })
    }

    pub fn carry_out(&self, value: Value, time: GameTime, game: &Context<'_>) {
        let target = self.target.or(game.entity());
        match (self.action, self.call(game)) {
            (Effect::DoAction, Some((target, action))) => game.call(target, action, &value),
            (_, Some((panel, action))) => game.call(panel, action, &time.seconds().into()),
            (Effect::LoadScene, _) if !self.scene.is_empty() => game.load_scene(&self.scene),
            (Effect::Restart, _) => game.restart_scene(),
            (Effect::Quit, _) => game.quit(),
            (Effect::Show | Effect::Hide, _) => game.set_flag(target, Flag::HIDDEN, self.action == Effect::Hide, time),
            (Effect::Remove, _) => game.despawn(target),
            (Effect::SendMessage, _) => game.send(&self.message, value, time),
            _ => {}
        }
    }

    /// Reports what the effect lacks.
    pub fn check(&self, game: &Context<'_>) {
        match (self.action, self.call(game)) {
            (_, Some((_, ""))) => game.report(Severity::WARNING, "target_action", "pick what the target is to do"),
            (Effect::OpenPanel | Effect::ClosePanel, Some((panel, _))) if says(game, panel, "Is Open").is_none() => {
                game.report(Severity::ERROR, "panel", "pick an entity that has a Panel");
            }
            (Effect::LoadScene, _) if self.scene.is_empty() => {
                game.report(Severity::WARNING, "scene", "pick the scene to load");
            }
            (Effect::Show, _) if self.target == EntityId::NONE => {
                game.report(Severity::WARNING, "target", "pick the entity to show");
            }
            (Effect::SendMessage, _) if self.message.is_empty() => self.check_forgotten_action(game),
            _ => {}
        }
    }

    /// Send Message is the default, so it is easily left in place while another action's settings are filled in.
    fn check_forgotten_action(&self, game: &Context<'_>) {
        let hints = [
            (!self.scene.is_empty(), "Scene", "Load Scene"),
            (!self.target_action.is_empty(), "Target Action", "Do Action"),
            (self.panel != EntityId::NONE, "Panel", "Open Panel"),
        ];
        match hints.into_iter().find(|(is_set, ..)| *is_set) {
            Some((_, setting, action)) => {
                game.report(Severity::WARNING, "action", &format!("its {setting} is not used; pick {action} here"));
            }
            None => game.report(Severity::NOTE, "message", "Without a message it does nothing"),
        }
    }
}
