// The room: lights, a crowd that takes sides, and a floor that changes on each beat.

const COLUMNS = 12;
const ROWS = 4;
const FANS = 26;

setting("Judge", "", #{ kind: "entity", doc: "Whose Crowd output the fans follow." });
setting("Rival Color", "#ff5ad1", #{ kind: "color" });
setting("Player Color", "#4fd8ff", #{ kind: "color" });
setting("Tile Colors", ["#ff5ad1", "#4fd8ff", "#8b6dff", "#ffc24f"], #{ kind: "color" });

state("lit", []);

fn on_beat() {
    this.lit = [];
    for tile in 0..COLUMNS * ROWS {
        this.lit.push(if random() < 0.35 { pick(this.tile_colors) });
    }
}

fn draw() {
    let beat = shown_beats();
    let pulse = 1.0 - (beat - floor(beat));
    draw_rectangle(point(0, 5.5), point(60, 14), "#2c1552", #{ top: "#05040f" });
    for (paint, side) in [this.rival_color, this.player_color] {
        let x = (side * 2 - 1) * 4.0;
        let glow = #{ edge: faded(paint, 0), additive: true };
        draw_circle(point(x, -0.6), point(8, 9), faded(paint, 0.2 + 0.1 * pulse), glow);
        for beam in [0.0, 1.7] {
            let lamp = point(x * (1.5 + beam * 0.35), 5.5);
            let spot = point(x + sin(beat * PI() / 4 + beam + side) * 3, -2);
            draw_line(lamp, spot, 0.7, faded(paint, 0.09), #{ softness: 0.6, additive: true });
        }
    }
    this.draw_crowd(beat);
    this.draw_floor(pulse);
}

fn draw_crowd(beat) {
    let share = if this.judge == () { 0.5 } else { this.judge.output("Crowd") };
    for fan in 0..FANS {
        let place = (fan + 0.5) / FANS;
        let side = if place > 1.0 - share { this.player_color } else { this.rival_color };
        let hop = abs(sin((beat + fan % 3 * 0.08) * PI())) * 0.12;
        let head = point(place * 18 - 9, -0.75 + fan * 7 % 5 * 0.07 + hop);
        let paint = mix(color("#0d0a20"), side, 0.1 + fan % 2 * 0.06);
        let stick = head + point(0.3 + 0.12 * sin(beat * PI()), 0.3);
        draw_line(stick, stick + point(0.1 * sin(beat * PI()), 0.3), 0.06, side);
        draw_line(head - point(0, 0.55), head - point(0, 1.2), 0.62, paint);
        draw_circle(head, 0.42, paint);
    }
}

// Rows grow towards the front, which passes for perspective.
fn draw_floor(pulse) {
    draw_rectangle(point(0, -8.6), point(60, 14), "#0a0818");
    let top = -1.65;
    for row in 0..ROWS {
        let size = point(1.36 + row * 0.17, 0.45 + row * 0.18);
        for column in 0..COLUMNS {
            let lit = this.lit.get(row * COLUMNS + column);
            let paint = if lit == () { "#1a1636" } else { mix(color("#1a1636"), lit, 0.22 + 0.33 * pulse) };
            let center = point((column - COLUMNS / 2 + 0.5) * size.x, top - size.y / 2);
            draw_rectangle(center, size - point(0.07, 0.07), paint, #{ radius: 0.06 });
        }
        top -= size.y;
    }
}
