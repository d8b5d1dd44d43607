//! Random play against a second statement of the rules, which walks through time a millisecond at a time.

use beatwright_project::PlayerSetting;
use beatwright_time::Micros;

use super::stage::*;

const KEYS: [&str; 2] = ["D", "F"];
const LAST_MILLISECOND: i64 = 4500;

/// When a note or a press starts, and when it ends, in milliseconds.
type Span = (i64, i64);

/// One lane's judgments: when each is made, and its points.
fn expected(notes: &[Span], presses: &[Span]) -> Vec<(i64, i64)> {
    let (mut waiting, mut held, mut judgments) = (notes.to_vec(), Vec::new(), Vec::new());
    for now in 0..LAST_MILLISECOND {
        let mut results = Vec::new();
        let miss = |(start, end): Span| vec![0; if end > start { 2 } else { 1 }];
        if presses.iter().any(|press| press.0 == now) {
            if waiting.len() > 1 && now - waiting[0].0 > 90 && (now - waiting[1].0).abs() <= 45 {
                results.extend(miss(waiting.remove(0)));
            }
            if waiting.first().is_some_and(|note| note.0 - now <= 180) {
                let note = waiting.remove(0);
                match [45, 90, 135].iter().filter(|&&window| (now - note.0).abs() <= window).count() as i64 {
                    0 => results.extend(miss(note)),
                    windows => {
                        results.push(windows * 100);
                        held.extend((note.1 > note.0).then_some(note.1));
                    }
                }
            }
        }
        let is_let_go = presses.iter().any(|press| press.1 == now);
        let ended = held.extract_if(.., |end| *end <= now || is_let_go);
        results.extend(ended.map(|end| if end - now <= 135 { 300 } else { 0 }));
        results.extend(waiting.extract_if(.., |note| note.0 + 135 == now).flat_map(miss));
        judgments.extend(results.into_iter().map(|points| (now, points)));
    }
    judgments
}

/// On a 15 ms grid, so that many fall exactly on a window's bound.
fn spans(random: &mut fastrand::Rng, shortest: i64) -> Vec<Span> {
    let (mut spans, mut time) = (Vec::new(), 300);
    while time < 3000 {
        let length = 15 * if random.u8(..3) == 0 { random.i64(1..30) } else { shortest };
        spans.push((time, time + length));
        time += length + 15 * random.i64(1..16);
    }
    spans
}

#[test]
fn random_play_in_random_frames_is_judged_as_the_rules_say() {
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let [notes, presses] = [0, 1].map(|shortest| KEYS.map(|_| spans(&mut random, shortest)));
        let row = |lane, (start, end): &Span| {
            format!("Beat = \"{start}/500\", Hold = \"{}/500\", Lane = {lane}", end - start)
        };
        let rows: Vec<_> =
            (1..).zip(&notes).flat_map(|(lane, notes)| notes.iter().map(move |note| row(lane, note))).collect();
        let mut game = lanes(&rows.iter().map(String::as_str).collect::<Vec<_>>(), "");
        let offset = random.i64(-250..=1000);
        game.recording = None;
        game.saves.set_setting(PlayerSetting::AudioOffset, offset as f64);
        for (key, presses) in KEYS.iter().zip(&presses) {
            for (down, up) in presses {
                game.press(key, (down + offset) as f64 / 1000.0, (up + offset) as f64 / 1000.0);
            }
        }
        let mut now = Micros::ZERO;
        while now < Micros::from_millis(LAST_MILLISECOND + offset) {
            game.frame_at(now);
            now += Micros(if random.bool() { random.i64(1..20_000) } else { random.i64(1..250_000) });
        }
        let mut actual: Vec<_> = judgments(&game)
            .into_iter()
            .map(|(time, points)| ((Micros::from_seconds(time) - Micros::from_millis(offset)).0, points))
            .collect();
        assert!(actual.is_sorted_by_key(|(time, _)| *time), "seed {seed}");
        let each_lane = notes.iter().zip(&presses).flat_map(|(notes, presses)| expected(notes, presses));
        let mut modelled: Vec<_> = each_lane.map(|(time, points)| (time * 1000, points)).collect();
        actual.sort();
        modelled.sort();
        assert_eq!(actual, modelled, "seed {seed}");
    }
}
