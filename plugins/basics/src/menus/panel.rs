//! Panel.

use beatwright_plugin::time::{GameTime, Micros};
use beatwright_plugin::{
    Behavior, Canvas, Choice, Color, Component, Context, Cue, Direction, EntityId, Field, Flag, HeldDirection,
    InputEvent, InputKind, Scope, Transform, Value, Vec2, vec2,
};

use super::{INPUT_ACTIONS, navigation};
use crate::reading::{panel_of, says, switches};

/// Wide enough to cover a window of any shape.
const BACKDROP: Vec2 = vec2(400.0, 400.0);
const OPENING_SECONDS: f32 = 0.14;

/// What a panel can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum PanelAction {
    /// Shows it, on top of any other. Given the game's time in seconds, it pauses the music as of then.
    Open,
    /// Hides it.
    Close,
    /// Opens it if it is closed, and closes it if it is open.
    Toggle,
    /// Selects the control that it is given.
    Select,
}

/// A menu or a dialog, open while its entity is shown. Only the one opened last listens to the player.
#[derive(Component)]
#[component(stage = Menu, actions = PanelAction, always)]
pub struct Panel {
    /// The messages that open it. Interrupted comes when the window loses the focus or the sound device changes.
    #[setting(kind = HeardMessage, group = "Opening")]
    open_message: Vec<String>,
    /// The messages that close it.
    #[setting(kind = HeardMessage)]
    close_message: Vec<String>,
    /// The input action that opens and closes it, such as Pause.
    #[setting(kind = InputAction)]
    toggle_action: String,
    /// The Back input action closes it.
    #[setting(default = true)]
    back_closes: bool,
    /// While it is open, the music waits and so does everything that is on no open panel.
    #[setting]
    pauses_game: bool,
    /// Opened during play, it ignores fingers and the keys that also play the game until they have rested this long.
    #[setting(default = 500.0, min = 0, max = 5000, unit = "ms")]
    settle_time: f64,

    /// Its width and height.
    #[setting(default = vec2(6.0, 5.0), group = "Look")]
    size: Vec2,
    /// Its background.
    #[setting(default = Color::hex(0x161927))]
    color: Color,
    /// How round its corners are.
    #[setting(default = 0.35, min = 0)]
    corner_radius: f32,
    /// Laid over everything behind it.
    #[setting(default = Color([6, 7, 14, 215]))]
    dim_color: Color,
    /// A line around it.
    #[setting(default = Color::WHITE.faded(0.1))]
    edge_color: Color,
    /// It is not drawn while another panel is open on top of it. Off, give that panel a higher Layer.
    #[setting(default = true)]
    hides_when_covered: bool,
    /// Higher is drawn in front. To bring it forward with all that is on it, raise its entity's Layer.
    #[setting(default = -100)]
    order: i32,

    /// Played as it opens.
    #[setting(kind = Sound, group = "Sounds")]
    open_sound: String,
    /// Played as Back or its Toggle Action closes it.
    #[setting(kind = Sound)]
    back_sound: String,
    /// For its controls that have none of their own: played as the selection or a value moves.
    #[setting(kind = Sound)]
    move_sound: String,
    /// For its buttons that have none of their own: played as one is pressed.
    #[setting(kind = Sound)]
    press_sound: String,

    /// Whether it is open.
    #[output]
    is_open: bool,
    /// Whether its Settle Time is over.
    #[output]
    is_settled: bool,
    /// Whether Back would close it. Meanwhile a key that is also Back opens no other panel.
    #[output]
    takes_back: bool,
    /// The control that keys and controllers work.
    #[output]
    selected: EntityId,
    /// Higher for a panel that was opened later, and 0 while it is closed.
    #[output]
    depth: i64,
    /// Its Move Sound, for its controls to play.
    #[output]
    sound_for_moves: String,
    /// Its Press Sound, for its controls to play.
    #[output]
    sound_for_presses: String,

    /// The control that the player moved to. Until they do, the first one is selected.
    #[state]
    chosen: EntityId,
    #[state]
    is_pausing: bool,
    #[state]
    settles_at: GameTime,
    #[state]
    held: Option<HeldDirection>,
    /// When it began to swell into view. A panel that is open as the scene starts does not.
    #[state]
    opened_at: Option<GameTime>,
}

/// The presses that one key or button made at once, or one finger.
fn keystrokes(inputs: &[InputEvent]) -> impl Iterator<Item = &[InputEvent]> {
    inputs.chunk_by(|first, next| (first.source, first.time, first.kind) == (next.source, next.time, next.kind))
}

fn presses(keystroke: &[InputEvent], action: &str) -> bool {
    keystroke.iter().any(|event| event.presses(action))
}

fn any_panel(output: &str, game: &Context<'_>) -> bool {
    game.entities_with(EntityId::NONE, output).into_iter().any(|panel| says(game, panel, output) == Some(true))
}

/// The open panel that was opened last, and its Depth.
fn top_panel(scope: &Scope<'_>) -> Option<(i64, EntityId)> {
    let panels = scope.entities_with(EntityId::NONE, "Takes Back").into_iter();
    panels.filter_map(|panel| Some((scope.output(panel, "Depth").integer().filter(|depth| *depth > 0)?, panel))).max()
}

impl Panel {
    fn set_open(&mut self, open: bool, time: GameTime, game: &Context<'_>) {
        game.set_flag(game.entity(), Flag::HIDDEN, !open, time);
        self.follow(open, time, game);
    }

    /// Takes or gives up its place among the open panels.
    fn follow(&mut self, open: bool, time: GameTime, game: &Context<'_>) {
        if std::mem::replace(&mut self.is_open, open) != open {
            game.set_flag(game.entity(), Flag::PANEL, open, time);
            // Nobody is still playing in a game that is already paused, or has only just begun.
            let has_just_begun = time <= game.times().scene_start;
            self.is_settled = game.standing().paused || has_just_begun;
            self.depth = if open { top_panel(game).map_or(0, |(depth, _)| depth) + 1 } else { 0 };
            self.opened_at = (open && !has_just_begun).then(|| game.now());
            if self.opened_at.is_some() {
                game.play_sound(&self.open_sound, Cue::now(1.0));
            }
            self.settles_at = time + Micros::from_millis_f64(self.settle_time);
            (self.chosen, self.selected, self.held) = (EntityId::NONE, EntityId::NONE, None);
        }
        if std::mem::replace(&mut self.is_pausing, open && self.pauses_game) != self.is_pausing {
            game.set_flag(game.entity(), Flag::PAUSES_GAME, self.is_pausing, time);
        }
    }

    fn opens_on(&self, keystroke: &[InputEvent], game: &Context<'_>) -> bool {
        let is_taken = || presses(keystroke, "Back") && any_panel("Takes Back", game);
        presses(keystroke, &self.toggle_action) && !game.standing().paused && !is_taken()
    }

    /// Whether a press may be meant for the game that the panel broke into, which then starts the wait again.
    fn is_leftover(&mut self, keystroke: &[InputEvent]) -> bool {
        let is_for_menus = |action: &str| {
            action == self.toggle_action || INPUT_ACTIONS.iter().any(|(for_menus, _)| *for_menus == action)
        };
        let plays = keystroke.iter().any(|event| {
            event.kind == InputKind::POINTER_DOWN || event.kind == InputKind::DOWN && !is_for_menus(&event.action)
        });
        let is_leftover = plays && !self.is_settled && keystroke[0].time <= self.settles_at;
        if is_leftover {
            self.settles_at = keystroke[0].time + Micros::from_millis_f64(self.settle_time);
        }
        is_leftover
    }

    fn listen(&mut self, game: &Context<'_>) {
        let mut controls = game.entities_with(game.entity(), "Selectable");
        controls.retain(|&control| {
            says(game, control, "Selectable") == Some(true) && panel_of(game, control) == game.entity()
        });
        if !controls.contains(&self.chosen) {
            self.chosen = EntityId::NONE;
        }
        self.selected = self.chosen.or(controls.first().copied().unwrap_or_default());
        for keystroke in keystrokes(game.all_inputs()) {
            let event = &keystroke[0];
            if event.is_release() {
                self.held = self.held.filter(|held| held.source != event.source);
            } else if self.is_leftover(keystroke) {
                continue;
            } else if presses(keystroke, &self.toggle_action) || self.back_closes && presses(keystroke, "Back") {
                game.play_sound(&self.back_sound, Cue::now(1.0));
                return self.set_open(false, event.time, game);
            } else if let Some(direction) = keystroke.iter().find_map(Direction::pressed_by) {
                self.held = Some(HeldDirection::new(direction, event));
                self.go(direction, 1, &controls, game);
            } else if (presses(keystroke, "Jump") || presses(keystroke, "Interact"))
                && self.selected != EntityId::NONE
                && says(game, self.selected, "Can Press").unwrap_or(says(game, self.selected, "Slides") != Some(true))
            {
                game.call(self.selected, "Press", &Value::Empty);
            }
        }
        let until = game.times().input_until;
        if let Some((direction, repeats)) =
            self.held.as_mut().and_then(|held| Some((held.direction, held.repeat(until)?)))
        {
            // A slider gathers speed the longer that a direction is held.
            self.go(direction, (repeats / 4).clamp(1, 20), &controls, game);
        }
        self.is_settled |= until > self.settles_at;
    }

    fn go(&mut self, direction: Direction, steps: i64, controls: &[EntityId], game: &Context<'_>) {
        let slides = says(game, self.selected, "Slides") == Some(true);
        match direction {
            Direction::Left if slides => game.call(self.selected, "Decrease", &steps.into()),
            Direction::Right if slides => game.call(self.selected, "Increase", &steps.into()),
            _ => {
                let place = |control| Vec2::from_value(&game.output(control, "Place")).unwrap_or_default();
                let places: Vec<_> = controls.iter().copied().map(place).collect();
                if let Some(next) = navigation::next(direction, place(self.selected), &places) {
                    (self.chosen, self.selected) = (controls[next], controls[next]);
                }
            }
        }
    }
}

impl Behavior for Panel {
    fn prepare(&mut self, game: &Context<'_>) {
        game.load_sound("open_sound", &self.open_sound);
        game.load_sound("back_sound", &self.back_sound);
        game.load_sound("move_sound", &self.move_sound);
        game.load_sound("press_sound", &self.press_sound);
        (self.sound_for_moves, self.sound_for_presses) = (self.move_sound.clone(), self.press_sound.clone());
    }

    fn step(&mut self, game: &Context<'_>) {
        let standing = game.standing();
        self.follow(standing.shown, game.now(), game);
        // It stays on for the step in which Back closes it, so panels that step later leave that press alone too.
        self.takes_back = self.is_open && self.back_closes;
        if self.is_open && standing.listening {
            self.listen(game);
        } else {
            self.held = None;
        }
        if !standing.shown
            && !standing.listening
            && let Some(keystroke) = keystrokes(game.all_inputs()).find(|keystroke| self.opens_on(keystroke, game))
        {
            self.set_open(true, keystroke[0].time, game);
        }
        for (message, open) in switches(&self.open_message, &self.close_message, EntityId::NONE, game) {
            // The game's own message breaks into play, and a game that is already paused has none to break into.
            if !(open && message.from == EntityId::NONE && standing.paused) {
                self.set_open(open, message.time, game);
            }
        }
    }

    fn act(&mut self, action: PanelAction, argument: &Value, game: &Context<'_>) {
        let time = argument.number().map_or(game.now(), GameTime::from_seconds).min(game.times().input_until);
        let was_open = self.is_open;
        match action {
            PanelAction::Open => self.set_open(true, time, game),
            PanelAction::Close => self.set_open(false, time, game),
            PanelAction::Toggle => self.set_open(!game.standing().shown, time, game),
            PanelAction::Select => {
                self.chosen = EntityId::from_value(argument).unwrap_or_default();
                self.selected = self.chosen.or(self.selected);
            }
        }
        // One menu leading to the next breaks into no play.
        self.is_settled |= self.is_open && !was_open && any_panel("Is Open", game);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let covers = |top| !canvas.lineage(top).any(|above| above == canvas.entity());
        if self.hides_when_covered && self.is_open && top_panel(canvas).is_some_and(|(_, top)| covers(top)) {
            return canvas.fade(0.0);
        }
        if let Some(since) = self.opened_at {
            let left = (1.0 - (canvas.now() - since).seconds() as f32 / OPENING_SECONDS).clamp(0.0, 1.0);
            let scale = 1.0 - 0.06 * left * left;
            canvas.adjust(Transform::new(Vec2::default(), 0.0, vec2(scale, scale)));
        }
        canvas.order = self.order;
        let (center, opacity) = (Vec2::default(), f32::from(self.color.0[3]) / 255.0);
        canvas.rectangle(center, BACKDROP, 0.0, self.dim_color);
        canvas
            .rectangle(vec2(0.0, -0.12), self.size, self.corner_radius, Color::hex(0).faded(0.5 * opacity))
            .softness = 0.8;
        canvas.rectangle(center, self.size, self.corner_radius, self.color);
        canvas.rectangle(center, self.size, self.corner_radius, self.edge_color.faded(opacity)).outline = 0.02;
    }
}
