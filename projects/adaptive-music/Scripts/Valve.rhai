// A wheel that the player opens once. The entity's position is its hub.

setting("Player", "Player", #{ kind: "entity" });
setting("Opens", "", #{ kind: "entity", doc: "A Spout that it starts." });
setting("Sends", "", #{ kind: "sent message" });
setting("Sound", "Sounds/Valve.tune", #{ kind: "sound" });
output("Is Closed", true);

state("turned", 0.0);

fn is_in_reach() {
    this.is_closed && (this.player.world_position.x - me().world_position.x).abs() < 1.3
}

fn pressed(press) {
    if press.action in ["Interact", "Jump"] && this.is_in_reach() {
        this.is_closed = false;
        if this.opens != () { this.opens.act("Start"); }
        send(this.sends);
        play_sound(this.sound);
    }
}

fn step() {
    this.turned = mix(this.turned, if this.is_closed { 0.0 } else { 1.0 }, 0.08);
}

fn draw() {
    let paint = mix(color("#ff6b6b"), color("#6ff0b4"), this.turned);
    let pulse = (1.0 - this.turned) * (1.0 - shown_beats() % 1.0);
    draw_circle(point(0, 0), 1.8 + 0.5 * pulse, faded(paint, 0.2), #{ edge: faded(paint, 0), additive: true });
    draw_rectangle(point(0, -0.5), point(0.16, 1.0), "#55607f");
    draw_circle(point(0, 0), 0.8, paint, #{ outline: 0.1 });
    for spoke in 0..3 {
        draw_rectangle(point(0, 0), point(0.7, 0.07), paint, #{ rotation: spoke * 60.0 - this.turned * 270.0 });
    }
    draw_circle(point(0, 0), 0.2, "#e8ecf7");
    if this.is_in_reach() {
        draw_text(`${prompt("Interact")} to turn`, point(0, 1.1), 0.28, "#ffffff", #{ bold: true });
    }
}
