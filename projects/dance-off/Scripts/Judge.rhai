// The rules. In each round the rival dances one bar, and the player dances it back in the next.

const INTRO = 8.0;
const BAR = 4.0;
const TRACK_WIDTH = 8.0;
const MOVES = #{
    Left: #{ toward: point(-1, 0), color: "#ff5ad1" },
    Down: #{ toward: point(0, -1), color: "#4fd8ff" },
    Up: #{ toward: point(0, 1), color: "#7dffa0" },
    Right: #{ toward: point(1, 0), color: "#ffc24f" },
};

setting("Song", "", #{ kind: "sound", doc: "The music. The dance-off ends with the routine." });
setting("Routine", "", #{ kind: "table", doc: "Each move, with its Round from 1 and its Count in that bar from 1." });
setting("Rival", "", #{ kind: "entity" });
setting("Player", "", #{ kind: "entity" });
setting("Perfect Window", 0.05, #{ min: 0, max: 0.2, unit: "s", group: "Judging" });
setting("Good Window", 0.12, #{ min: 0, max: 0.25, unit: "s" });
setting("Call Sound", "", #{ kind: "sound", group: "Sounds", doc: "Played with each of the rival's moves." });
setting("Step Sound", "", #{ kind: "sound" });
setting("Stumble Sound", "", #{ kind: "sound" });

output("Score", 0);
output("Combo", 0, #{ doc: "Moves since the last stumble." });
output("Perfects", 0);
output("Misses", 0);
output("Crowd", 0.5, #{ doc: "How much of the crowd is on the player's side. Over a half at the end wins." });
output("Turn", "Get ready");
output("Result", "");
output("Best", 0);

state("moves", []);
// How many of the moves have had their sound scheduled, been danced by the rival, and been judged.
state("sounded", 0);
state("called", 0);
state("judged", 0);
state("verdict", #{ text: "", color: "#ffffff", time: -9.0 });

fn start() {
    for row in table(this.routine) {
        let beat = INTRO + (row.Round - 1) * 2 * BAR + row.Count - 1;
        this.moves.push(#{ name: row.Move, round: row.Round, call_beat: beat, beat: beat + BAR, grade: "" });
    }
    this.moves.sort(|first, second| sign(first.beat - second.beat));
    this.best = saved("Best", 0);
    play_music(this.song, 1, 0.3);
}

fn step() {
    if this.result != "" || this.moves.is_empty() { return; }
    this.lead();
    this.settle_misses();
    let rounds = this.moves[-1].round;
    let bar = bar_of(beats());
    this.turn = if bar < 0 { "Get ready" } else if bar % 2 == 0 { "Watch" } else { "Your turn" };
    if bar >= rounds * 2 && this.judged == this.moves.len() {
        this.finish();
    }
}

// The clock is read at the moment of the press, as the player heard it.
fn pressed(press) {
    if press.action !in MOVES || this.result != "" { return; }
    this.player.act("Move", MOVES[press.action].toward);
    this.settle_misses();
    if this.judged == this.moves.len() { return; }

    let wanted = this.moves[this.judged];
    let late = seconds_from(wanted.beat);
    if abs(late) > this.good_window {
        // Warming up is free, but flailing on the player's own turn is not.
        if bar_of(beats()) % 2 == 1 { this.stumble("Off beat"); }
    } else if press.action != wanted.name {
        this.miss("Wrong move");
    } else {
        record_timing(late);
        this.hit(abs(late) <= this.perfect_window);
    }
}

fn autoplay() {
    for next in this.moves.extract(this.judged, 2) {
        plan_press(next.name, next.beat);
    }
}

// The bar of the routine that a beat is in, from 0. The rival has the even ones.
fn bar_of(beat) {
    floor((beat - INTRO) / BAR).to_int()
}

fn lead() {
    // A sound has to be asked for early to be heard exactly on its beat.
    while this.sounded < this.moves.len() && seconds_from(this.moves[this.sounded].call_beat) > -0.5 {
        play_sound(this.call_sound, 1, this.moves[this.sounded].call_beat);
        this.sounded += 1;
    }
    while this.called < this.moves.len() && shown_beats() >= this.moves[this.called].call_beat {
        this.rival.act("Move", MOVES[this.moves[this.called].name].toward);
        this.sway(-0.024);
        this.called += 1;
    }
}

fn settle_misses() {
    while this.judged < this.moves.len() && has_passed(this.moves[this.judged].beat, this.good_window) {
        this.miss("Miss");
    }
}

fn hit(is_perfect) {
    let grade = if is_perfect { "Perfect" } else { "Good" };
    this.moves[this.judged].grade = grade;
    this.judged += 1;
    this.combo += 1;
    this.score += if is_perfect { 300 } else { 100 };
    if is_perfect { this.perfects += 1; }
    this.sway(if is_perfect { 0.035 } else { 0.029 });
    this.verdict = #{ text: grade, color: if is_perfect { "#ffe27a" } else { "#7dffa0" }, time: time() };
    play_sound(this.step_sound);
    send(grade);
}

fn miss(why) {
    this.moves[this.judged].grade = "Miss";
    this.judged += 1;
    this.misses += 1;
    this.stumble(why);
    send("Miss");
}

fn stumble(why) {
    this.combo = 0;
    this.sway(-0.008);
    this.verdict = #{ text: why, color: "#ff7a8a", time: time() };
    this.player.act("Stumble");
    play_sound(this.stumble_sound);
}

fn sway(amount) {
    this.crowd = clamp(this.crowd + amount, 0, 1);
}

fn finish() {
    let has_won = this.crowd > 0.5;
    this.result = if has_won { "The floor is yours" } else { "Outdanced" };
    this.turn = "";
    this.player.act(if has_won { "Cheer" } else { "Sulk" });
    this.rival.act(if has_won { "Sulk" } else { "Cheer" });
    if this.score > this.best {
        this.best = this.score;
        save("Best", this.best);
    }
    set_music_volume(0.5);
    send(if has_won { "Won" } else { "Lost" }, this.score);
}

fn draw() {
    if this.result != "" { return; }
    let beat = shown_beats();
    // The track turns over a little early, so that a bar's first move is there to be hit.
    let bar = bar_of(beat + 0.25);
    let first_beat = INTRO + bar * BAR;
    let is_players = bar % 2 == 1;

    draw_rectangle(point(0, 0), point(TRACK_WIDTH + 0.8, 1.2), "#0b0a1ad9", #{ radius: 0.3 });
    let rim = if is_players { "#4fd8ff" } else { "#ffffff26" };
    draw_rectangle(point(0, 0), point(TRACK_WIDTH + 0.8, 1.2), rim, #{ radius: 0.3, outline: 0.04 });
    if bar < 0 {
        let advice = if beat < INTRO - BAR { "Watch each bar, then dance it back with the arrow keys" } else {
            `${(INTRO - floor(beat)).to_int()}`
        };
        draw_text(advice, point(0, 0), if advice.len() > 1 { 0.3 } else { 0.7 }, "#ffffff", #{ bold: true });
        return;
    }
    for count in 0..4 {
        draw_circle(on_track(count), 0.1, "#ffffff40");
    }
    let cursor = on_track(beat - first_beat);
    draw_rectangle(cursor, point(0.06, 1.0), if is_players { "#4fd8ff" } else { "#ff5ad1" }, #{ radius: 0.03 });
    for shown in this.moves {
        if shown.round == bar / 2 + 1 && beat >= shown.call_beat {
            let since = beat - if is_players { shown.beat } else { shown.call_beat };
            draw_move(shown, on_track(shown.call_beat - INTRO - bar / 2 * 2 * BAR), since);
        }
    }
    this.draw_verdict();
}

fn on_track(count) {
    point((count + 0.25) / BAR * TRACK_WIDTH - TRACK_WIDTH / 2, 0)
}

fn draw_move(shown, at, beats_since) {
    let look = MOVES[shown.name];
    let size = 0.78 + if beats_since < 0.0 { 0.0 } else { 0.2 * max(0.0, 1.0 - beats_since * 3.0) };
    let is_hit = shown.grade == "Perfect" || shown.grade == "Good";
    let paint = if shown.grade == "Miss" { "#5a5d73" } else { look.color };
    draw_circle(at, size, if is_hit { paint } else { "#14122b" });
    draw_circle(at, size, paint, #{ outline: 0.05 });

    let ink = if is_hit { "#14122b" } else { paint };
    let along = look.toward * size * 0.24;
    let across = point(along.y, -along.x) * 0.85;
    for end in [at - along, at + across + along * 0.1, at - across + along * 0.1] {
        draw_line(at + along, end, 0.08, ink);
    }
}

fn draw_verdict() {
    let age = time() - this.verdict.time;
    if age < 0.5 {
        let paint = faded(this.verdict.color, 2.5 - age * 5.0);
        draw_text(this.verdict.text, point(0, -1.4 + age * 0.4), 0.62, paint, #{ bold: true });
    }
    if this.combo >= 3 {
        draw_text(`${this.combo} in a row`, point(0, -2.05), 0.3, "#d9d6ff");
    }
}
