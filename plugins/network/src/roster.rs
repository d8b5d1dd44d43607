//! What the lobby and the scoreboard share: the party, and a list of its players to look at.

use beatwright_plugin::network::{Party, Player, PlayerProgress, Tally};
use beatwright_plugin::{Canvas, Color, Component, Context, Vec2, vec2};

/// One line of the list.
pub struct Row<'a> {
    pub player: &'a Player,
    /// Before the name.
    pub mark: String,
    /// At the right end.
    pub value: String,
    /// Small, under the name.
    pub detail: String,
    /// Whether the mark and the value stand out.
    pub is_lit: bool,
}

/// A list of players, downwards from its entity's position.
#[derive(Component)]
pub struct Roster {
    /// The width and height of each player's row. 0 draws no list, which leaves the outputs.
    #[setting(default = vec2(5.0, 0.62), group = "Look")]
    row_size: Vec2,
    /// With more players, it shows the first ones, this machine's own, and how many more there are.
    #[setting(default = 6, min = 2, max = 64)]
    most_rows: u32,
    /// A font in the project, for the numbers. Empty is the built-in one, which the names are always in.
    #[setting(kind = Font)]
    font: String,
    /// The rows' background.
    #[setting(default = Color::hex(0x262a40).faded(0.9))]
    color: Color,
    /// The edge of this machine's player's row.
    #[setting(default = Color::hex(0x8b6dff))]
    own_color: Color,
    /// For the leader, and for those who are ready.
    #[setting(default = Color::hex(0xffd166))]
    lit_color: Color,
    /// The letters' colour.
    #[setting]
    text_color: Color,
    /// Higher is drawn in front.
    #[setting]
    order: i32,

    /// What the player should know, such as why joining failed or that the host has left. Empty while all is well.
    #[output]
    notice: String,

    #[cache]
    pub party: Party,
    #[cache]
    revision: Option<u64>,
}

/// What the editor shows in place of real players.
fn sample() -> Party {
    let player = |number: u32| Player {
        number,
        name: format!("Player {number}"),
        progress: PlayerProgress::Playing,
        tally: Tally { score: i64::from(4 - number) * 12_300, ..Tally::default() },
        ..Player::default()
    };
    Party { players: (1..=3).map(player).collect(), ..Party::default() }
}

/// With a comma before each three digits.
pub fn grouped(number: i64) -> String {
    let digits = number.max(0).to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

impl Roster {
    pub fn prepare(&mut self, game: &Context<'_>) {
        game.load_font("font", &self.font);
        self.party = if game.times().previewing { sample() } else { game.party() };
    }

    pub fn step(&mut self, game: &Context<'_>) {
        let revision = game.network().revision;
        if self.revision.replace(revision) != Some(revision) {
            self.party = game.party();
        }
        self.notice.clone_from(&self.party.notice);
    }

    pub fn draw(&self, mut rows: Vec<Row<'_>>, canvas: &mut Canvas<'_>) {
        if self.row_size.x <= 0.0 || self.row_size.y <= 0.0 {
            return;
        }
        let (own, most) = (canvas.network().player, (self.most_rows as usize).max(2));
        let left_out = rows.len().saturating_sub(most);
        if let Some(place) = rows.iter().position(|row| row.player.number == own).filter(|&place| place >= most) {
            rows.swap(most - 1, place);
        }
        canvas.order = self.order;
        let y_of = |place: usize| -self.row_size.y * (0.5 + 1.12 * place as f32);
        for (place, row) in rows.iter().take(most).enumerate() {
            self.draw_row(row, y_of(place), row.player.number == own, canvas);
        }
        if left_out > 0 {
            let (center, text) = (vec2(0.0, y_of(most) + self.row_size.y * 0.2), format!("and {left_out} more"));
            canvas.bold_text(center, self.row_size.y * 0.34, self.text_color.faded(0.7), &text);
        }
    }

    fn draw_row(&self, row: &Row<'_>, y: f32, is_own: bool, canvas: &mut Canvas<'_>) {
        let Vec2 { x: width, y: height } = self.row_size;
        let (center, radius, opacity) = (vec2(0.0, y), height * 0.25, if row.player.is_away { 0.45 } else { 1.0 });
        canvas.rectangle(center, self.row_size, radius, self.color.faded(opacity));
        if is_own {
            canvas.rectangle(center, self.row_size, radius, self.own_color).outline = height * 0.04;
        }
        let (ink, left) = (self.text_color.faded(opacity), -width / 2.0);
        let accent = if row.is_lit { self.lit_color.faded(opacity) } else { ink };
        let (name_x, value_width) = (left + height * if row.mark.is_empty() { 0.3 } else { 0.85 }, width * 0.34);
        let name_width = width / 2.0 - name_x - value_width - height * 0.3;
        let mut write = |font: &str, at: Vec2, size: Vec2, align: f32, color: Color, text: &str| {
            canvas.set_font(font);
            let item = canvas.text(at, size.y, color, text);
            // One line, which shrinks to fit.
            (item.size.x, item.most_lines, item.align, item.bold) = (size.x, 1, align, font.is_empty());
        };
        write(&self.font, vec2(left + height * 0.45, y), vec2(height * 0.65, height * 0.45), 0.5, accent, &row.mark);
        let value_at = vec2(width / 2.0 - height * 0.22, y);
        write(&self.font, value_at, vec2(value_width, height * 0.42), 1.0, accent, &row.value);
        let name_y = if row.detail.is_empty() { y } else { y + height * 0.15 };
        write("", vec2(name_x, name_y), vec2(name_width, height * 0.38), 0.0, ink, &row.player.name);
        write("", vec2(name_x, y - height * 0.25), vec2(name_width, height * 0.25), 0.0, ink.faded(0.65), &row.detail);
    }
}
