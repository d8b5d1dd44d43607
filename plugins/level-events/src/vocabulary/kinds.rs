//! The kinds of event.

use beatwright_plugin::Choice;

use super::folded;

/// What an event does.
#[derive(Choice, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventKind {
    /// Recolours its targets.
    Color,
    /// Changes their opacity, from 0 to 1.
    Fade,
    /// Moves them from where they would be.
    Move,
    /// Turns them anticlockwise, by degrees.
    Rotate,
    /// Makes them so many times as large.
    Scale,
    /// Brings them to a halt.
    Freeze,
    /// Lets them go on.
    Unfreeze,
    /// Brings them in. One whose first such event is a Spawn is absent until then.
    Spawn,
    /// Takes them away.
    Despawn,
    /// Has notes travel so many times as fast.
    ScrollSpeed,
    /// Changes the colour that shows where nothing is drawn.
    Background,
    /// Moves the view.
    CameraMove,
    /// Turns the view anticlockwise, by degrees.
    CameraRotate,
    /// Makes everything look so many times as large.
    CameraZoom,
    /// Sends a message, with a number or without.
    Message,
    /// Changes a component's setting that holds a number, a point or a colour.
    Set,
}

impl EventKind {
    /// The kind that a cell names.
    pub fn named(name: &str) -> Result<Self, String> {
        let wanted = folded(name).replace("colour", "color");
        Self::ALL.iter().copied().find(|kind| folded(kind.name()) == wanted).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|kind| kind.name()).collect();
            format!("there is no event \"{}\"; choose from {}", name.trim(), names.join(", "))
        })
    }

    /// A value that it takes. Empty if it takes none.
    pub fn example(self) -> &'static str {
        match self {
            Self::Color => "#ff8800",
            Self::Fade => "0.5",
            Self::Move | Self::CameraMove => "1.5, 0",
            Self::Rotate => "90",
            Self::Scale | Self::ScrollSpeed => "2",
            Self::Freeze | Self::Unfreeze | Self::Spawn | Self::Despawn => "",
            Self::Background => "#102030",
            Self::CameraRotate => "10",
            Self::CameraZoom => "1.5",
            Self::Message => "Drop",
            Self::Set => "Shape.Glow = 0.5",
        }
    }

    /// Whether it is aimed at objects, and not at the whole game.
    pub fn takes_target(self) -> bool {
        !matches!(self, Self::Background | Self::CameraMove | Self::CameraRotate | Self::CameraZoom | Self::Message)
    }
}
