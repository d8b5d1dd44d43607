// Drag this file into the scene to run it. Saving it while the game plays keeps its state.

setting("Action", "Interact", #{ kind: "input action", doc: "What the player presses on the beat." });
setting("Window", 0.1, #{ min: 0, max: 1, unit: "s", doc: "How far from the beat a press still counts." });
output("Hits", 0);

// The clock is read at the moment of the press, as the player heard it.
fn pressed(press) {
    if press.action == this.action && abs(seconds_from_nearest()) <= this.window {
        this.hits += 1;
        print(`hit ${this.hits}`);
    }
}

fn draw() {
    let pulse = 1.0 - (shown_beats() - floor(shown_beats()));
    draw_circle(point(0, 0), 1.5 + 0.3 * pulse, "#8b6dff");
    draw_text(this.hits, point(0, 0), 0.6, "#ffffff", #{ bold: true });
}
