//! A measure of a song over time, and the sums that show how it repeats.

/// Points a second. Point `n` is centred on `n` steps from the start.
pub(super) const RATE: f64 = 200.0;

#[derive(Clone, Default)]
pub(super) struct Curve(pub Vec<f32>);

impl Curve {
    /// The mean of curves of one length.
    pub fn mean_of(curves: &[Self]) -> Self {
        let mut mean = vec![0.0; curves[0].0.len()];
        for curve in curves {
            mean.iter_mut().zip(&curve.0).for_each(|(mean, point)| *mean += point / curves.len() as f32);
        }
        Self(mean)
    }

    /// The value at a time in seconds, which is zero outside the song.
    pub fn at(&self, seconds: f64) -> f32 {
        let (whole, part) = ((seconds * RATE).floor(), (seconds * RATE).rem_euclid(1.0) as f32);
        let point = |index: f64| if index < 0.0 { 0.0 } else { self.0.get(index as usize).copied().unwrap_or(0.0) };
        point(whole) * (1.0 - part) + point(whole + 1.0) * part
    }

    /// The points from one time to another.
    pub fn between(&self, from: f64, until: f64) -> &[f32] {
        let index = |seconds: f64| ((seconds * RATE).round() as usize).min(self.0.len());
        &self.0[index(from)..index(until).max(index(from))]
    }

    /// The highest point within `reach` seconds of a time.
    pub fn peak_near(&self, seconds: f64, reach: f64) -> f32 {
        self.between(seconds - reach, seconds + reach + 1.0 / RATE).iter().copied().fold(0.0, f32::max)
    }

    /// The mean from one time to another.
    pub fn mean(&self, from: f64, until: f64) -> f32 {
        mean(self.between(from, until).iter().copied())
    }

    /// Each point as the mean of those within `reach` seconds of it.
    pub fn blurred(&self, reach: f64) -> Self {
        let (reach, mut sums) = ((reach * RATE) as usize, vec![0.0; self.0.len() + 1]);
        self.0.iter().enumerate().for_each(|(index, &point)| sums[index + 1] = sums[index] + f64::from(point));
        let around = |index: usize| {
            let (first, end) = (index.saturating_sub(reach), (index + reach + 1).min(self.0.len()));
            ((sums[end] - sums[first]) / (end - first) as f64) as f32
        };
        Self((0..self.0.len()).map(around).collect())
    }

    /// How far each point stands out from those within `reach` seconds of it.
    pub fn relief(&self, reach: f64) -> Self {
        Self(self.0.iter().zip(self.blurred(reach).0).map(|(point, around)| point - around).collect())
    }

    /// How like itself it is so many seconds later, from −1 to 1. It must have a mean of zero.
    pub fn likeness(&self, seconds: f64) -> f32 {
        let later = self.between(seconds, f64::MAX);
        dot(&self.0, later) / dot(&self.0, &self.0).max(f32::MIN_POSITIVE)
    }

    /// The mean of every period of it, from one time to another.
    pub fn folded(&self, period: f64, from: f64, until: f64) -> Cycle {
        let (mut sums, mut weights) = ([0.0; PLACES], [0.0; PLACES]);
        let step = PLACES as f64 / (period * RATE);
        let mut place = ((from * RATE).round().max(0.0) * step) % PLACES as f64;
        for point in self.between(from, until) {
            let (before, part) = (place as u32 as usize, (place - f64::from(place as u32)) as f32);
            for (index, weight) in [(before % PLACES, 1.0 - part), ((before + 1) % PLACES, part)] {
                sums[index] += point * weight;
                weights[index] += weight;
            }
            place += step;
            place -= if place >= PLACES as f64 { PLACES as f64 } else { 0.0 };
        }
        // A period of a whole number of points leaves some places empty, which their neighbours then stand in for.
        let blur = |values: &[f32; PLACES], index: usize| -> f32 {
            let weights = [1.0, 4.0, 6.0, 4.0, 1.0].iter().enumerate();
            weights.map(|(tap, weight)| weight * values[(index + PLACES + tap - 2) % PLACES]).sum()
        };
        Cycle(std::array::from_fn(|index| blur(&sums, index) / blur(&weights, index).max(f32::MIN_POSITIVE)))
    }

    /// The mean of every period of it.
    pub fn cycle(&self, period: f64) -> Cycle {
        self.folded(period, 0.0, f64::MAX)
    }
}

/// Equal parts of a period that a [`Cycle`] tells apart.
pub(super) const PLACES: usize = 128;

/// One period of a curve, in which what keeps to that period stands out and the rest has evened out.
pub(super) struct Cycle(pub [f32; PLACES]);

impl Cycle {
    pub fn mean(&self) -> f32 {
        mean(self.0)
    }

    pub fn highest(&self) -> f32 {
        self.0.into_iter().fold(f32::MIN_POSITIVE, f32::max)
    }

    /// Its variance, which is greatest for the period that fits best.
    pub fn contrast(&self) -> f32 {
        let level = self.mean();
        mean(self.0.map(|value| (value - level).powi(2)))
    }

    /// The place of each peak, with how far towards a neighbouring place its top lies. The highest is first.
    pub fn peaks(&self) -> Vec<(usize, f64)> {
        let around = |place: usize| [PLACES - 1, 0, 1].map(|step| self.0[(place + step) % PLACES]);
        let is_peak = |place: &usize| matches!(around(*place), [before, at, after] if at > before && at >= after);
        let mut peaks: Vec<_> = (0..PLACES).filter(is_peak).map(|place| (place, vertex(around(place)))).collect();
        peaks.sort_by(|one, other| self.0[other.0].total_cmp(&self.0[one.0]));
        peaks
    }
}

/// Where the parabola through three values has its top, in steps from the middle one.
pub(super) fn vertex([before, at, after]: [f32; 3]) -> f64 {
    let bend = before - 2.0 * at + after;
    if bend < 0.0 { f64::from(0.5 * (before - after) / bend).clamp(-1.0, 1.0) } else { 0.0 }
}

/// Zero for no values.
pub(super) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0_u32), |(sum, count), value| (sum + f64::from(value), count + 1));
    (sum / f64::from(count.max(1))) as f32
}

/// In separate lanes, since the compiler may not reorder one running sum.
pub(super) fn dot(one: &[f32], other: &[f32]) -> f32 {
    const LANES: usize = 16;
    let length = one.len().min(other.len());
    let ((one, one_rest), (other, other_rest)) =
        (one[..length].as_chunks::<LANES>(), other[..length].as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (one, other) in one.iter().zip(other) {
        sums = std::array::from_fn(|lane| sums[lane] + one[lane] * other[lane]);
    }
    sums.iter().sum::<f32>() + one_rest.iter().zip(other_rest).map(|(one, other)| one * other).sum::<f32>()
}
