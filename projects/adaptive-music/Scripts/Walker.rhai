// The player, who walks as far as the first door that is shut. The entity's position is the middle of the coat.

const ROOM_WIDTH = 16.0;

setting("Speed", 4.0, #{ min: 0.5, max: 20, unit: "units/s" });
setting("Leftmost", -7.0);
setting("Eye", "Eye", #{ kind: "entity", doc: "What the camera follows. It is kept in the middle of the player's room." });

state("pace", 0.0);
state("facing", 1.0);

fn step(seconds) {
    let way = (if is_down("Right") { 1.0 } else { 0.0 }) - (if is_down("Left") { 1.0 } else { 0.0 });
    this.pace = mix(this.pace, way, 0.25);
    if way != 0.0 { this.facing = way; }

    let at = me().position;
    let x = clamp(at.x + this.pace * this.speed * seconds, this.leftmost, nearest("Is Shut").world_position.x - 0.7);
    me().move_to(x, at.y);
    this.eye.move_to(round(x / ROOM_WIDTH) * ROOM_WIDTH, 0);
}

// The leftmost entity that has an output on.
fn nearest(output) {
    let found = ();
    for entity in find_with(output) {
        if entity.output(output) && (found == () || entity.world_position.x < found.world_position.x) { found = entity; }
    }
    found
}

fn draw() {
    let stride = sin(me().position.x * 4.0) * this.pace.abs();
    let bob = point(0, 0.04 * stride.abs() + 0.015 * sin(shown_beats() * PI()));
    let lantern = point(0.45 * this.facing, -0.1) + bob;
    draw_circle(lantern, 4.5, "#ffb65930", #{ edge: "#ffb65900", additive: true });
    for side in [-1.0, 1.0] {
        draw_line(point(0.12 * side, -0.4), point(0.12 * side + 0.2 * stride * side, -0.7), 0.16, "#8a7fb8");
    }
    draw_rectangle(point(0, -0.12) + bob, point(0.66, 0.8), "#d98a1f", #{ radius: 0.24, top: "#ffc94a" });
    draw_circle(point(0, 0.42) + bob, 0.62, "#ffc94a");
    draw_circle(point(0.09 * this.facing, 0.39) + bob, 0.4, "#2b2440");
    for across in [0.03, 0.18] {
        draw_circle(point(across * this.facing, 0.41) + bob, 0.07, "#ffffff");
    }
    draw_rectangle(lantern, point(0.18, 0.26), "#fff2c2", #{ radius: 0.06 });
}

// Walks to each valve in turn and opens it, and then to the Heart.
fn autoplay() {
    let valve = nearest("Is Closed");
    let way = (if valve == () { find("Heart") } else { valve }).world_position.x - me().position.x;
    let beat = ceiling(beats() * 4.0) / 4.0;
    if way.abs() > 0.8 {
        for from in [beat - 0.25, beat] { plan_press(if way > 0.0 { "Right" } else { "Left" }, from, 0.25); }
    } else if valve != () && beat % 4.0 == 0.0 {
        plan_press("Interact", beat);
    }
}
