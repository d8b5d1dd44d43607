// Swings its entity over when a message comes.

setting("Swings On", "", #{ kind: "heard message" });
setting("Swings To", -24.0, #{ min: -90, max: 90, unit: "°" });

state("is_swung", false);

fn on_message(message) {
    if message.name == this.swings_on { this.is_swung = true; }
}

fn step() {
    if this.is_swung { me().turn_to(mix(me().rotation, this.swings_to, 0.04)); }
}
