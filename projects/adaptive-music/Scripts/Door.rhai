// A door that rises when a message comes. The entity's position is its foot.

setting("Opens On", "", #{ kind: "heard message", doc: "Without one, it is the end of the level." });
output("Is Shut", true);

state("is_opening", false);
state("lift", 0.0);

fn on_message(message) {
    if message.name == this.opens_on && !this.is_opening {
        this.is_opening = true;
        send("Door Opened");
    }
}

fn step(seconds) {
    if this.is_opening { this.lift = min(this.lift + 1.6 * seconds, 2.3); }
    this.is_shut = this.lift < 1.6;
}

fn draw() {
    let lamp = color(if this.is_opening { "#6ff0b4" } else { "#ff6b6b" });
    draw_rectangle(point(0, 1.2 + this.lift), point(0.5, 2.4), "#46506e", #{ top: "#66739b", radius: 0.05 });
    draw_rectangle(point(0, 7.3), point(0.9, 10), "#1a2036", #{ top: "#0b0e1c", radius: 0.1 });
    if this.opens_on != "" {
        draw_circle(point(0, 2.7), 1.3, faded(lamp, 0.4), #{ edge: faded(lamp, 0), additive: true });
        draw_circle(point(0, 2.7), 0.24, lamp);
    }
}
