//! The styles themselves.

use super::style::Manner;
use super::voicing::Colour;
use crate::Instrument::*;

const FOUR_ON_THE_FLOOR: &str = "x...";
const BACKBEAT: &str = ".... x...";
const EIGHTHS: &str = "1-1-";

/// A driving bass under wide pads, with a huge snare.
pub(super) const SYNTHWAVE: Manner = Manner {
    tempo: 108.0,
    swings: false,
    pace: 2,
    colours: (Colour::Triad, Colour::Seventh),
    has_power_chords: false,
    builds_up: true,
    band: [Lead, Bell, Pluck, Brass, Pad, Bass],
    kit: [Kick, BigSnare, Hat, Shaker],
    bass: [
        &["1-1- 1-1- 1-1- 1-1-", "1-11 1-11 1-11 1-11", "1-1- 1-1- 1-1- 1-a-"],
        &["1-8- 1-8- 1-8- 1-8-", "1181 1181 1181 1181", "1-88 1-88 1-88 1-8a"],
    ],
    building_bass: EIGHTHS,
    bass_lift: 0,
    chords: [
        &["x--- --o- .... ....", "x--. ..x- --.. ...."],
        &["x--x --x- .... x-o.", "x--- --x- ---- x---", "x-.x -.x- ..x- x--."],
    ],
    arps: &["1234 3212", "1324 1324 1324 3532", "1341 3413 4134 5431"],
    grooves: [
        &[
            ["x... .... x... ....", BACKBEAT, "", "x.o.", "", ""],
            ["x... .... x.x. ....", BACKBEAT, "", "o.x.", "", ".... ...o"],
        ],
        &[
            [FOUR_ON_THE_FLOOR, BACKBEAT, ".... .... .... x...", "xoxo", ".... .... .... ..x.", "..x."],
            [FOUR_ON_THE_FLOOR, BACKBEAT, ".... o...", "xo.o", "..o.", "o.xo"],
        ],
    ],
    drums_db: 0.0,
    bass_db: 0.0,
    chords_db: -1.0,
    pad_db: 1.5,
    chords_pan: -0.25,
    brightness: 0.0,
    echo: 1.2,
    space: 1.2,
    duck: 0.6,
};

/// A kick on every beat that everything else pumps under, open hats between, and piano stabs.
pub(super) const HOUSE: Manner = Manner {
    tempo: 124.0,
    colours: (Colour::Seventh, Colour::Ninth),
    band: [Saw, Bell, Pluck, Keys, Pad, Bass],
    kit: [Kick, Snare, Hat, Shaker],
    bass: [
        &["..1- ..1- ..1- ..1-", "..1- ..1- ..1- .1a-"],
        &["1-.1 -.1- ..8- .15-", "..11 ..8- ..11 ..8a", "1-.1 ..8. .1.1 -.a-"],
    ],
    building_bass: "..1-",
    chords: [
        &["x-.. ..x- .... o-..", "..x- ...x -... ..o."],
        &["x-.x -.x- ..x- .x-.", "x-.x -.x- .x-. x-o.", "x-.. x-.x -.x- ..x-"],
    ],
    arps: &["1.31 .41. 3.14 .31.", ".142 .142 .142 .153", "1431 4314 3143 1532"],
    grooves: [
        &[
            [FOUR_ON_THE_FLOOR, "", BACKBEAT, "..x.", "", "oo.o"],
            [FOUR_ON_THE_FLOOR, "", BACKBEAT, "o.xo ..x.", "", ".o.. ...o"],
        ],
        &[
            [FOUR_ON_THE_FLOOR, ".... o...", BACKBEAT, "xo.o", "..x.", "ooxo"],
            [FOUR_ON_THE_FLOOR, ".... o... .... o..o", BACKBEAT, "ox.x", "..x.", "xoxo"],
        ],
    ],
    drums_db: 0.5,
    chords_db: 1.5,
    pad_db: -0.5,
    echo: 1.0,
    space: 0.9,
    duck: 0.85,
    ..SYNTHWAVE
};

/// Broken drums full of ghost notes over a churning bass. At its own tempo it is drum and bass.
pub(super) const BREAKBEAT: Manner = Manner {
    tempo: 168.0,
    pace: 3,
    band: [Saw, Square, Pluck, Brass, Pad, Growl],
    kit: [Kick, Snare, Hat, Ride],
    bass: [
        &["1--- ---- ..1- --a-", "1--- --1- --1- ----"],
        &["1--1 --8- ..1- 1-a-", "1-1- --8- .11- --5-", "1--- 8-.1 --1- 8-7-"],
    ],
    chords: [&["x-.. .... ..o- ....", "x--. ..o- .... ...."], &["x-.x -.x- ..x- ....", "x--. ..x- ..x- ..o."]],
    arps: &["1413 1413 1413 1542", "4321 4321 5321 4321", "1241 2412 4124 5421"],
    grooves: [
        &[
            ["x... .... ..x. ....", ".... X..o .... X...", "", "x.x.", "", ""],
            ["x... .... ..x. .... x.x. .... ..x. ....", ".... X... .o.. X...", "", "x.xo x.x.", "", ""],
        ],
        &[
            [
                "x.x. .... ..xx .... x.x. .... ..x. ....",
                ".... X..o .o.. X..o",
                ".... o...",
                "xoxo",
                ".... ..x. .... ....",
                "x.o.",
            ],
            [
                "x... ..x. ..x. .... x..x ..x. ..x. ....",
                ".... X... .o.. X.oo",
                ".... o...",
                "xoxo xxxo",
                ".... .... ..x. ....",
                "x...",
            ],
        ],
    ],
    drums_db: 1.0,
    bass_db: 0.5,
    pad_db: 0.0,
    echo: 0.8,
    space: 0.8,
    duck: 0.5,
    ..SYNTHWAVE
};

/// Pulses, a triangle and noise, nearly dry, with arpeggios doing the work of chords.
pub(super) const CHIPTUNE: Manner = Manner {
    tempo: 140.0,
    pace: 3,
    colours: (Colour::Triad, Colour::Triad),
    builds_up: false,
    band: [Square, Pulse, Pulse, Pulse, Triangle, Triangle],
    kit: [ChipKick, ChipSnare, Hat, Hat],
    bass: [&["1-.. 5-.. 1-.. 5-a-", "1-.1 5-.. 1-.1 5-.."], &["1.8. 1.8. 1.8. 1.a.", "1.11 8.1. 5.55 8.5."]],
    building_bass: "1.1.",
    bass_lift: 9,
    chords: [&["..x. ..x.", ".... x-.. ..x. x..."], &["..x. ..xo", "x..x ..x. ..x. x..."]],
    arps: &["1234", "1234 5432", "4321"],
    grooves: [
        &[["x... .... x.x. ....", BACKBEAT, "", "..x.", "", ""], ["x... ..x. x... ....", BACKBEAT, "", "o.x.", "", ""]],
        &[
            ["x..x ..x. x... ..x.", ".... x... .... x..o", "", "x.xo", "", ""],
            [FOUR_ON_THE_FLOOR, ".... x... .o.. x...", "", ".oxo", ".... .... .... ..o.", ""],
        ],
    ],
    drums_db: 0.0,
    bass_db: -0.5,
    chords_db: -2.5,
    pad_db: -4.0,
    chords_pan: -0.5,
    echo: 0.7,
    space: 0.2,
    duck: 0.0,
    ..SYNTHWAVE
};

/// Horns over a syncopated bass, clipped chords and a tight, dry kit.
pub(super) const FUNK: Manner = Manner {
    tempo: 110.0,
    pace: 3,
    colours: (Colour::Seventh, Colour::Ninth),
    builds_up: false,
    band: [Brass, Brass, Pluck, Keys, Organ, Bass],
    kit: [Kick, Snare, Hat, Shaker],
    bass: [
        &["1-.1 ..8. .15. 7-a-", "1--. ..18 ..1. .5.a"],
        &["1-.8 .1.. 5-78 .5a-", "1-8. .18. 1-.5 78.a", "1-.1 8.1. .135 -.a-"],
    ],
    building_bass: "1-.1 8.1.",
    chords: [&["x-.. ..x. ...x -...", "..x. .o.x .... x..o"], &["x-.o x..x .ox. x-.o", "x-.x ..xo .x.. x.o."]],
    arps: &["..3. .1.3 ..4. .3.1", ".33. 4..3 .1.3 ..4."],
    grooves: [
        &[
            ["x..x .... ..x. ....", ".... x..o .o.. x...", "", "x.xo", "", ""],
            ["x... ..x. ..x. ...x", ".... x... .o.o x...", "", "xox.", "", ""],
        ],
        &[
            [
                "x..x ..x. x.x. ....",
                ".o.. X..o .o.. X..o",
                BACKBEAT,
                "xoxo xoxo xoxo xo..",
                ".... .... .... ..x.",
                "..x.",
            ],
            [
                "x.x. ...x ..x. .x..",
                ".... X..o .o.o X...",
                BACKBEAT,
                "xoxo xo.. xoxo xoxo",
                ".... ..x. .... ....",
                "o.x.",
            ],
        ],
    ],
    drums_db: 0.5,
    bass_db: 0.0,
    chords_db: 1.0,
    pad_db: -3.0,
    chords_pan: -0.35,
    brightness: 0.05,
    echo: 0.3,
    space: 0.55,
    duck: 0.15,
    ..SYNTHWAVE
};

/// Power chords, muted in the verse and open in the chorus, over an eighth-note bass.
pub(super) const ROCK: Manner = Manner {
    tempo: 150.0,
    pace: 3,
    colours: (Colour::Triad, Colour::Triad),
    has_power_chords: true,
    builds_up: false,
    band: [Lead, Guitar, Keys, Guitar, Organ, Bass],
    kit: [Kick, Snare, Hat, Ride],
    bass: [&[EIGHTHS, "1--- 1-1- 1-1- 1-a-"], &["1-1- 1-1- 1-1- 5-a-", "1-1- 8-1- 1-8- 1-a-"]],
    chords: [&["x-o. o.x- o.o. x-o.", "x-o. o.o. o.o. o.o."], &["X--- x-x- --x- x-x-", "X--- --x- ---- x-x-"]],
    arps: &["1-2- 3-4- 3-2- 3-2-", "4-1- 3-4- 1-3- 4-3-"],
    grooves: [
        &[
            ["x... .... x.x. ....", ".... X...", "", "x.o.", "", ""],
            ["x... ..x. x... ....", ".... X...", "", "x.x.", "", ""],
        ],
        &[
            ["x.x. .... x.x. ..x.", ".... X...", "", "", "x...", "o.x."],
            ["x... ..x. ..x. ....", ".... X... .... X..o", "", "", "o.o.", "X..."],
        ],
    ],
    drums_db: 1.0,
    bass_db: -1.0,
    chords_db: 3.5,
    pad_db: -3.0,
    chords_pan: 0.0,
    echo: 0.5,
    space: 0.7,
    duck: 0.1,
    ..SYNTHWAVE
};

/// Swung, dusty drums under an electric piano, with the treble rolled off.
pub(super) const LO_FI: Manner = Manner {
    tempo: 84.0,
    swings: true,
    colours: (Colour::Ninth, Colour::Ninth),
    builds_up: false,
    band: [Flute, Bell, Marimba, Keys, Choir, Sub],
    kit: [DeepKick, Rim, Hat, Shaker],
    bass: [&["1--- --.1 ..1- --..", "1--- ---. 5-1- --a-"], &["1--. ..1- ..5- -.a-", "1--1 --.5 ..1- 8-a-"]],
    building_bass: "1--- ..1- 1--- ..5-",
    chords: [&["x--- ---- --o- ----", "x--- --o- ---- ----"], &["x--- --x- ---o --o-", "x--o ---- x--- --o-"]],
    arps: &["..1- 2-4- ..3- ..2-", "1-.3 ..4- ..2. .3..", "..4- .3.. 1-.. 2-3-"],
    grooves: [
        &[
            ["x... ...o ..x. ....", BACKBEAT, "", "x.o. x.oo", "", ""],
            ["x... .... x.x. ....", BACKBEAT, "", "x.oo x.o.", "", ""],
        ],
        &[
            ["x..o ...x ..x. ....", ".... X... .o.. X...", ".... o...", "x.xo", ".... .... .... ..o.", "o.xo"],
            ["x... ..x. .ox. ....", ".... X..o .... X...", ".... o...", "xox. x.xo", ".... ..o. .... ....", "..xo"],
        ],
    ],
    drums_db: 0.5,
    bass_db: 0.0,
    chords_db: 2.5,
    pad_db: -1.5,
    chords_pan: -0.2,
    brightness: -0.04,
    echo: 0.9,
    space: 1.0,
    duck: 0.4,
    ..SYNTHWAVE
};

/// Bells and voices in a large room, over a pulse like a heartbeat.
pub(super) const AMBIENT: Manner = Manner {
    tempo: 76.0,
    pace: 1,
    colours: (Colour::Seventh, Colour::Ninth),
    builds_up: false,
    band: [Keys, Bell, Marimba, Pad, Choir, Sub],
    kit: [DeepKick, Rim, Shaker, Ride],
    bass: [&["1--- ---- ---- ----"], &["1--- ---- ---- 5---", "1--- ---- --1- ----"]],
    building_bass: "1--- ----",
    chords: [&["o--- ---- ---- ----"], &["x--- ---- ---- ----"]],
    arps: &["1-2- 3-4- 5-4- 3-2-", "1--3 --5- --4- 2---", "1-3- 5-2- 4-6- 5-3-"],
    grooves: [
        &[["x..o .... .... ....", "", "", "..o.", "", ""], ["x... .... ..o. ....", "", "", "o.o. ..o.", "", ""]],
        &[
            ["x..o .... .... ..o.", ".... .... x... ....", "", "o.xo", "", "o... ...."],
            ["x... ..o. .... ....", ".... .... x... ...o", "", "x.o.", "", ".... o..."],
        ],
    ],
    drums_db: -3.5,
    bass_db: -1.5,
    chords_db: 0.0,
    pad_db: 3.5,
    chords_pan: -0.2,
    brightness: -0.05,
    echo: 1.5,
    space: 1.7,
    duck: 0.1,
    ..SYNTHWAVE
};
