//! The designer's images for the lanes.

use beatwright_notes::Judgment;
use beatwright_plugin::{Canvas, Color, Context, DrawItem, Severity, Vec2, vec2};

use super::NoteLanes;

/// An image that has loaded.
#[derive(Clone)]
pub struct Picture {
    path: String,
    /// Its height over its width.
    pub aspect: f32,
}

impl Picture {
    fn load(setting: &str, path: &str, game: &Context<'_>) -> Option<Self> {
        let pixels = Some(path).filter(|path| !path.is_empty()).and_then(|path| game.load_image(setting, path))?;
        Some(Self { path: path.into(), aspect: pixels.y / pixels.x })
    }

    /// Draws it at some width, in its own proportions.
    pub fn draw<'a>(&self, canvas: &'a mut Canvas<'_>, center: Vec2, width: f32, tint: Color) -> &'a mut DrawItem {
        canvas.image(center, vec2(width, width * self.aspect), tint, &self.path)
    }
}

/// An image a lane. They repeat if there are more lanes, and a lane whose row is empty keeps the built-in look.
#[derive(Default)]
pub struct PerLane(Vec<Option<Picture>>);

impl PerLane {
    pub fn of(&self, lane: usize) -> Option<&Picture> {
        self.0.get(lane.checked_rem(self.0.len())?)?.as_ref()
    }
}

#[derive(Default)]
pub struct Skin {
    pub notes: PerLane,
    pub holds: PerLane,
    pub hold_ends: PerLane,
    pub pads: PerLane,
    pub pressed_pads: PerLane,
    pub flashes: PerLane,
    pub field: Option<Picture>,
    judgments: Vec<(Judgment, Picture)>,
}

impl Skin {
    pub fn judgment(&self, judgment: Judgment) -> Option<&Picture> {
        self.judgments.iter().find(|(shown_for, _)| *shown_for == judgment).map(|(_, picture)| picture)
    }
}

impl NoteLanes {
    pub(super) fn load_skin(&mut self, game: &Context<'_>) {
        game.load_font("font", &self.font);
        let per_lane = |setting: &str, paths: &[String]| {
            if paths.len() > self.lane_count().max(self.lanes as usize) {
                let text = format!("it has {} images for {} lanes", paths.len(), self.lanes);
                game.report(Severity::WARNING, setting, &text);
            }
            PerLane(paths.iter().map(|path| Picture::load(setting, path, game)).collect())
        };
        let judgments = [
            (Judgment::Perfect, "perfect_image", &self.perfect_image),
            (Judgment::Great, "great_image", &self.great_image),
            (Judgment::Good, "good_image", &self.good_image),
            (Judgment::Miss, "miss_image", &self.miss_image),
        ];
        self.skin = Skin {
            notes: per_lane("note_images", &self.note_images),
            holds: per_lane("hold_images", &self.hold_images),
            hold_ends: per_lane("hold_end_images", &self.hold_end_images),
            pads: per_lane("pad_images", &self.pad_images),
            pressed_pads: per_lane("pressed_pad_images", &self.pressed_pad_images),
            flashes: per_lane("flash_images", &self.flash_images),
            field: Picture::load("background_image", &self.background_image, game),
            judgments: judgments
                .into_iter()
                .filter_map(|(judgment, setting, path)| Some((judgment, Picture::load(setting, path, game)?)))
                .collect(),
        };
    }

    /// What an image in a lane is multiplied by.
    pub(super) fn tint_of_lane(&self, lane: usize) -> Color {
        if self.tint_images { self.color_of_lane(lane) } else { Color::WHITE }
    }

    /// How wide an image in a lane is drawn.
    pub(super) fn image_width(&self) -> f32 {
        self.fitted_lane_width() * self.image_size
    }
}
