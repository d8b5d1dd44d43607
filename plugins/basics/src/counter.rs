//! Counter.

use beatwright_plugin::{Behavior, Canvas, Choice, Color, Component, Context, EntityId, Value};

use crate::lettering::{Align, Lettering, Trim};

/// How much of the way to its value the shown number goes in each step.
const ROLL: f64 = 0.3;

/// What a counter can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum CounterAction {
    /// Adds the number that it is given, or else its Amount.
    Add,
    /// Becomes the number that it is given.
    Set,
    /// Goes back to its Start.
    Reset,
}

/// Keeps a number, by counting a message or by following an output, and shows it rolling up.
#[derive(Component)]
#[component(stage = React, actions = CounterAction)]
pub struct Counter {
    /// The message that it counts.
    #[setting(kind = HeardMessage, group = "Counting")]
    message: String,
    /// Counts the message only from this entity. Empty is any.
    #[setting]
    from: EntityId,
    /// Adds the number that a message carries, such as a hit's points.
    #[setting(default = true)]
    use_message_number: bool,
    /// What it adds otherwise.
    #[setting(default = 1.0)]
    amount: f64,
    /// What it starts at.
    #[setting]
    start: f64,
    /// The entity whose output it follows, in place of counting. Empty is its own.
    #[setting]
    track: EntityId,
    /// The output that it follows.
    #[setting(kind = Output)]
    output: String,

    /// What it shows, as for a Text. Empty shows nothing.
    #[setting(default = "{0:0}", group = "Look")]
    text: String,
    /// A TTF or OTF in the project. Empty is the built-in font, which also supplies the letters that another lacks.
    #[setting(kind = Font)]
    font: String,
    /// Heavier digits.
    #[setting(default = true)]
    bold: bool,
    /// How tall the digits are.
    #[setting(default = 0.7, min = 0, max = 1000)]
    size: f32,
    /// The digits' colour.
    #[setting]
    color: Color,
    /// Which part of it stands on the entity's position.
    #[setting]
    align: Align,
    /// Higher is drawn in front.
    #[setting]
    order: i32,

    #[part]
    trim: Trim,

    /// The number.
    #[output]
    value: f64,
    /// The number as shown, once the game has started.
    #[state]
    shown: Option<f64>,
}

impl Behavior for Counter {
    fn prepare(&mut self, game: &Context<'_>) {
        game.load_font("font", &self.font);
        if self.shown.is_none() {
            self.value = self.start;
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        for message in game.messages(&self.message, self.from) {
            self.value += message.data.number().filter(|_| self.use_message_number).unwrap_or(self.amount);
        }
        if let Some(followed) = game.output(self.track.or(game.entity()), &self.output).number() {
            self.value = followed;
        }
        let behind = (self.value - self.shown.unwrap_or(self.value)) * (1.0 - ROLL);
        self.shown = Some(if behind.abs() < 0.005 { self.value } else { self.value - behind });
    }

    fn act(&mut self, action: CounterAction, argument: &Value, _: &Context<'_>) {
        let given = argument.to_fraction().ok().map(|number| number.to_f64());
        self.shown.get_or_insert(self.value);
        self.value = match action {
            CounterAction::Add => self.value + given.unwrap_or(self.amount),
            CounterAction::Set => given.unwrap_or(self.value),
            CounterAction::Reset => self.start,
        };
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let Self { size, bold, color, align, .. } = *self;
        let lettering = Lettering { size, bold, color, align, trim: Some(&self.trim), ..Lettering::default() };
        canvas.order = self.order;
        canvas.set_font(&self.font);
        lettering.draw(canvas, &self.text, &self.shown.unwrap_or(self.value).into());
    }
}
