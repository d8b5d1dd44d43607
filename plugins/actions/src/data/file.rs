//! A whole file, and the pictures that its actions show.

use glam::{Vec2, vec2};

use super::form::record;
use super::{Action, Cells, Hint, Name, Named, Names};

pub const EXTENSION: &str = "actions";
pub const FORMAT: i64 = 1;

record! {
    /// One file, without those that it uses.
    File {
        /// Other files whose sprites and actions this one has too. Its own replace those of the same name.
        uses: Vec<Name>,
        /// The action that an actor begins with and falls back on. Empty is the first.
        #[hint(Hint::naming(Names::Action).or_else("(the first)"))]
        rest: Name,
        sheet: Named<Sheet>,
        sprites: Vec<Named<Sprite>>,
        actions: Vec<Named<Action>>,
    }
}

record! {
    /// An image that is sliced into cells, and the figure that it shows.
    Sheet {
        /// A PNG, JPEG, WebP or SVG.
        #[hint(Hint::naming(Names::Image))]
        image: Name,
        /// How many cells it has side by side.
        #[hint(Hint::within(1.0, 64.0, 1.0).usually(1.0, 16.0))]
        columns: i32 = 1,
        /// How many it has one below another.
        #[hint(Hint::within(1.0, 64.0, 1.0).usually(1.0, 16.0))]
        rows: i32 = 1,
        /// The border around all the cells.
        #[hint(Hint::within(0.0, 1024.0, 1.0).usually(0.0, 16.0).unit("px"))]
        margin: i32,
        /// The gap between two cells.
        #[hint(Hint::within(0.0, 1024.0, 1.0).usually(0.0, 16.0).unit("px"))]
        spacing: i32,
        /// How wide and high a cell is in the world.
        #[hint(Hint::SIZE)]
        size: Vec2 = vec2(2.0, 2.0),
        /// Where the feet are in a cell: 0, 0 is its bottom left corner and 1, 1 its top right.
        #[hint(Hint::SHARE)]
        feet: Vec2 = vec2(0.5, 0.0),
        /// The width and height of the box that terrain stops. It stands on the feet, with the entity in its middle.
        #[hint(Hint::SIZE)]
        body: Vec2 = vec2(0.7, 1.5),
        /// The figure is drawn looking left.
        faces_left: bool,
        /// Shows each pixel as a sharp square.
        pixel_art: bool,
    }
}

record! {
    /// A run of pictures.
    Sprite {
        /// The cells that it shows in turn, as in 1-4, 6. Empty is all of them.
        cells: Cells,
        /// An image of its own, in place of the sheet's.
        #[hint(Hint::naming(Names::Image))]
        image: Name,
        /// How many cells that has side by side.
        #[hint(Hint::within(1.0, 64.0, 1.0).usually(1.0, 16.0))]
        #[only(|sprite| !sprite.image.is_empty())]
        columns: i32 = 1,
        /// How many it has one below another.
        #[hint(Hint::within(1.0, 64.0, 1.0).usually(1.0, 16.0))]
        #[only(|sprite| !sprite.image.is_empty())]
        rows: i32 = 1,
    }
}
