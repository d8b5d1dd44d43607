//! Note Lanes: the declaration. Their `Play` loads, judges and scores, and the modules beside this one draw.

mod drawing;
mod drawing_notes;
mod drawing_verdicts;
mod genre;
pub mod keys;
mod layout;
mod skin;

use beatwright_notes::{Judgment, Play, PlayAction, Verdict, WindowSettings};
use beatwright_plugin::{Behavior, Canvas, Color, Component, Context, Cue, Planner, Value};

use genre::Clicks;
use layout::Direction;

/// Plays a chart: notes scroll to a line, and each press is judged by the beat as the player hears it.
#[derive(Component)]
#[component(actions = PlayAction)]
pub struct NoteLanes {
    #[part]
    play: Play,

    /// How many lanes there are, unless the chart has a Lanes column.
    #[setting(default = 4, min = 1, max = 10, group = "Layout")]
    lanes: u32,
    /// Which way the notes travel.
    #[setting]
    direction: Direction,
    /// How fast the notes travel, before the player's own note speed. Faster spreads them out.
    #[setting(default = 6.0, min = 0.1, max = 1000, unit = "units/s")]
    speed: f32,
    /// From where the notes come in to the far end.
    #[setting(default = 8.4, min = 0.1, max = 10000)]
    length: f32,
    /// How wide each lane is.
    #[setting(default = 1.1, min = 0.01, max = 1000)]
    lane_width: f32,
    /// How far the line is from the end that the notes travel to.
    #[setting(default = 1.1, min = 0, max = 10000)]
    hit_line: f32,

    /// The input action that presses each lane. A lane without one is played by click or touch alone.
    #[setting(default = ["Lane1", "Lane2", "Lane3", "Lane4"].map(String::from).into(), kind = InputAction, group = "Input")]
    actions: Vec<String>,
    /// A click or a finger on a lane presses it.
    #[setting(default = true)]
    clicks: bool,
    /// They take the player's input, until something else takes the focus.
    #[setting(default = true)]
    controllable: bool,

    #[part]
    windows: WindowSettings,

    /// Each lane's colour. They repeat if there are more lanes.
    #[setting(default = [0xff5c8a, 0xffc24b, 0x4be3a4, 0x55b7ff].map(Color::hex).into(), group = "Look and sound")]
    colors: Vec<Color>,
    /// The colour behind the notes.
    #[setting(default = Color([18, 20, 32, 235]))]
    lane_color: Color,
    /// How big each judgment pops up. 0 shows none.
    #[setting(default = 0.62, min = 0, max = 100)]
    pop_size: f32,
    /// The combo shows under each judgment.
    #[setting(default = true)]
    show_combo: bool,
    /// Each lane's key shows by its pad, or the controller's button once the player uses one.
    #[setting(default = true)]
    show_keys: bool,
    /// A line travels with each beat.
    #[setting(default = true)]
    beat_lines: bool,
    /// A font in the project, for the judgments, the combo and the keys. Empty is the built-in one.
    #[setting(kind = Font)]
    font: String,
    /// How clearly they show while something else has the focus.
    #[setting(default = 0.45, min = 0, max = 1)]
    unfocused_opacity: f32,
    /// Higher is drawn in front.
    #[setting]
    order: i32,
    /// Played on each hit.
    #[setting(kind = Sound)]
    hit_sound: String,
    /// Played on each Miss.
    #[setting(kind = Sound)]
    miss_sound: String,

    /// The image of a note, a row a lane. In each of these lists the rows repeat, so one serves every lane.
    #[setting(kind = Image, group = "Images")]
    note_images: Vec<String>,
    /// The image that is stretched along a hold, drawn as for notes that fall.
    #[setting(kind = Image)]
    hold_images: Vec<String>,
    /// The image at the end of a hold, drawn as for notes that fall.
    #[setting(kind = Image)]
    hold_end_images: Vec<String>,
    /// The image of a lane's pad on the hit line.
    #[setting(kind = Image)]
    pad_images: Vec<String>,
    /// The image of a pad while its lane is held. Without one, the pad's own image brightens and sinks.
    #[setting(kind = Image)]
    pressed_pad_images: Vec<String>,
    /// The image that swells and fades on a pad at each hit.
    #[setting(kind = Image)]
    flash_images: Vec<String>,
    /// How wide those images are, in lanes. They keep their proportions.
    #[setting(default = 0.9, min = 0.01, max = 10)]
    image_size: f32,
    /// Those images take their lane's colour, so that one white image serves every lane.
    #[setting]
    tint_images: bool,
    /// Stretched behind all the lanes, in place of Lane Color.
    #[setting(kind = Image)]
    background_image: String,
    /// Pops up in place of the word Perfect, half as high again as Pop Size.
    #[setting(kind = Image)]
    perfect_image: String,
    /// Pops up in place of the word Great.
    #[setting(kind = Image)]
    great_image: String,
    /// Pops up in place of the word Good.
    #[setting(kind = Image)]
    good_image: String,
    /// Pops up in place of the word Miss.
    #[setting(kind = Image)]
    miss_image: String,

    /// Divisions of a beat. A note that is on none of them gets a warning. Empty allows any beat.
    #[setting(default = vec![192], min = 1, max = 1000000, group = "Checks")]
    grids: Vec<u32>,
    /// Warns of notes under 0.36 s apart in a lane, and of more than two lanes at once, or more than one on Easy.
    #[setting]
    check_fairness: bool,

    /// The difficulties that have notes, or empty if any has. A button that would Play another is faded.
    #[output]
    can_play: String,

    /// How many lanes the chart says that it has.
    #[cache]
    chart_lanes: Option<usize>,
    #[cache]
    skin: skin::Skin,
}

impl Behavior for NoteLanes {
    fn prepare(&mut self, game: &Context<'_>) {
        self.chart_lanes = genre::lanes_stated_by(&self.play.chart_for("", game), game);
        self.play.prepare(self.genre(), game);
        self.can_play = genre::playable_difficulties(self.play.all_notes());
        self.load_skin(game);
        game.load_sound("hit_sound", &self.hit_sound);
        game.load_sound("miss_sound", &self.miss_sound);
        self.report_unbound_lanes(game);
        self.windows.report(game);
    }

    fn step(&mut self, game: &Context<'_>) {
        let mut clicks = Clicks(self.clicks.then(|| self.layout()));
        let verdicts = self.play.step_with(&mut clicks, game);
        let is_miss = |verdict: &Verdict| verdict.judgment == Judgment::Miss;
        // A chord sounds once: the same sound twice on one sample would only be louder.
        for chord in verdicts.chunk_by(|one, next| is_miss(one) == is_miss(next)) {
            let sound = if is_miss(&chord[0]) { &self.miss_sound } else { &self.hit_sound };
            if !sound.is_empty() {
                game.play_sound(sound, Cue::now(1.0));
            }
        }
    }

    fn act(&mut self, action: PlayAction, argument: &Value, game: &Context<'_>) {
        self.play.act(action, argument, game);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.draw_lanes(canvas);
    }

    fn plan(&self, planner: &Planner<'_>) {
        let layout = self.layout();
        // Halfway along, since the hit line may lie on the very edge.
        self.play.plan_with(planner, |lane| layout.point(lane, (layout.near + layout.far) / 2.0));
    }
}
