//! Sound events, clusters, the Music panel and the template that has them all, through the real host and mixer.

mod events;
mod panel;
mod wellspring;

use beatwright_tests::simulation::RATE;

const TEMPLATE: &str = "adaptive-music";
const SCENE: &str = "Scenes/Play.scene";

fn between(recording: &Option<Vec<[f32; 2]>>, from: f64, until: f64) -> &[[f32; 2]] {
    let frames = recording.as_deref().expect("it was recorded");
    &frames[(from * f64::from(RATE)) as usize..((until * f64::from(RATE)) as usize).min(frames.len())]
}

/// The root mean square of each channel.
fn loudness(frames: &[[f32; 2]]) -> [f32; 2] {
    [0, 1].map(|channel| (frames.iter().map(|frame| frame[channel].powi(2)).sum::<f32>() / frames.len() as f32).sqrt())
}

/// Half of how often the left channel crosses zero in a second: a tone's pitch, and how bright noise is.
fn hertz(frames: &[[f32; 2]]) -> f32 {
    let crossings = frames.windows(2).filter(|pair| (pair[0][0] < 0.0) != (pair[1][0] < 0.0)).count();
    crossings as f32 / 2.0 / frames.len() as f32 * RATE as f32
}
