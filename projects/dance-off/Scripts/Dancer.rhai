// A dancer, who bobs to the beat and strikes a pose when told to. The entity's position is between the feet.

// Where the hips, the hands and the feet go. `lean` is how far the head is ahead of the hips.
const REST = #{ hips: point(0, 1.45), lean: 0.0, hands: [point(-0.62, 1.5), point(0.62, 1.5)], feet: [-0.35, 0.35] };
const POSES = #{
    left: #{ hips: point(0.15, 1.35), lean: -0.4, hands: [point(-1.55, 2.6), point(0.45, 1.5)], feet: [-0.75, 0.5] },
    right: #{ hips: point(-0.15, 1.35), lean: 0.4, hands: [point(-0.45, 1.5), point(1.55, 2.6)], feet: [-0.5, 0.75] },
    up: #{ hips: point(0, 1.6), lean: 0.0, hands: [point(-0.6, 3.7), point(0.6, 3.7)], feet: [-0.2, 0.2] },
    down: #{ hips: point(0, 0.8), lean: 0.0, hands: [point(-0.95, 0.8), point(0.95, 0.8)], feet: [-0.85, 0.85] },
    stumble: #{ hips: point(0.3, 1.2), lean: -0.55, hands: [point(-1.1, 1.3), point(0.7, 2.9)], feet: [-0.1, 0.9] },
    sulk: #{ hips: point(0, 1.25), lean: 0.3, hands: [point(-0.2, 1.0), point(0.55, 0.95)], feet: [-0.25, 0.25] },
};

setting("Outfit", "#4fd8ff", #{ kind: "color" });
setting("Skin", "#f0b88a", #{ kind: "color" });
setting("Hair", "#2a1a3d", #{ kind: "color" });
setting("Hold", 0.3, #{ min: 0.05, max: 2, unit: "s", doc: "How long a pose is held." });

action("Move", "Strikes the pose towards a point, such as -1, 0 for the left.");
action("Stumble", "Nearly falls over.");
action("Cheer", "Celebrates from now on.");
action("Sulk", "Gives up dancing.");

state("pose", "up");
state("since", -9.0);
state("is_final", false);

fn move(toward) {
    this.strike(if toward.x < 0 { "left" } else if toward.x > 0 { "right" } else if toward.y > 0 { "up" } else { "down" });
}

fn stumble() { this.strike("stumble"); }

fn cheer() {
    this.strike("up");
    this.is_final = true;
}

fn sulk() {
    this.strike("sulk");
    this.is_final = true;
}

fn strike(pose) {
    this.pose = pose;
    this.since = time();
}

fn draw() {
    let pose = POSES[this.pose];
    let amount = if this.is_final { 1.0 } else { clamp((this.since + this.hold - time()) / 0.15 + 1.0, 0, 1) };
    let bounce = abs(sin(shown_beats() * PI()));
    let sway = sin(shown_beats() * PI()) * 0.1 * (1.0 - amount);

    let hips = mix(REST.hips, pose.hips, amount) + point(sway, 0.12 * bounce - 0.1);
    let lean = pose.lean * amount;
    let neck = hips + point(lean, 0.95);
    let head = neck + point(lean * 0.4, 0.55);
    let trousers = mix(this.outfit, "#14122b", 0.45);

    draw_circle(point(0, -0.08), point(2.6, 0.5), "#00000080", #{ softness: 0.3 });
    for side in 0..2 {
        let outward = side * 2 - 1;
        let foot = point(mix(REST.feet[side], pose.feet[side], amount), 0.1);
        draw_limb(hips + point(outward * 0.17, -0.1), foot, 0.7, outward, 0.3, trousers, trousers);
        draw_line(foot, foot + point(outward * 0.22, 0), 0.24, "#ffffff");
    }
    draw_line(hips + point(0, 0.2), neck - point(0, 0.2), 0.72, this.outfit);
    draw_circle(head + point(0, 0.14), 1.0, this.hair);
    draw_circle(head - point(0, 0.04), 0.68, this.skin);
    draw_rectangle(head + point(lean * 0.15, 0), point(0.58, 0.16), "#14122b", #{ radius: 0.07 });
    for side in 0..2 {
        let outward = side * 2 - 1;
        let hand = mix(REST.hands[side], pose.hands[side], amount) + point(sway, 0.15 * bounce);
        draw_limb(neck + point(outward * 0.32, -0.08), hand, 0.58, outward, 0.23, this.outfit, this.skin);
        draw_circle(hand, 0.28, this.skin);
    }
}

// Two bones of one length, with the joint bent outwards.
fn draw_limb(from, to, bone, outward, width, upper, lower) {
    let reach = to - from;
    let bend = sqrt(max(0.0, bone * bone - reach.length * reach.length / 4.0));
    let across = point(-reach.y, reach.x) / max(reach.length, 0.01);
    let joint = from + reach / 2 + across * bend * if across.x * outward < 0 { -1 } else { 1 };
    draw_line(joint, to, width * 0.9, lower);
    draw_line(from, joint, width, upper);
}
