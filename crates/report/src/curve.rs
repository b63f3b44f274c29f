//! A figure over time, in a bounded number of points.

const MAX_POINTS: f64 = 100.0;

/// Each point is the mean of the rounds in a slot of time. Going by time and not by rounds calms
/// the start of a run, where rounds are short. When the slots run out, neighbours merge.
#[derive(Clone, Debug)]
pub struct Curve {
    buckets: Vec<Bucket>,
    slot_seconds: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    rounds: u64,
    total_seconds: f64,
    total_value: f64,
}

impl Bucket {
    fn merged(buckets: &[Bucket]) -> Bucket {
        buckets.iter().fold(Bucket::default(), |sum, bucket| Bucket {
            rounds: sum.rounds + bucket.rounds,
            total_seconds: sum.total_seconds + bucket.total_seconds,
            total_value: sum.total_value + bucket.total_value,
        })
    }

    fn mean(&self) -> (f64, f64) {
        (self.total_seconds / self.rounds as f64, self.total_value / self.rounds as f64)
    }
}

impl Curve {
    pub fn new() -> Curve {
        Curve { buckets: Vec::new(), slot_seconds: 0.5 }
    }

    /// The mean of several curves, each of which is stretched in time by its factor.
    pub fn mean<'a>(curves: impl Iterator<Item = (&'a Curve, f64)>) -> Curve {
        let stretched = |(curve, factor): (&Curve, f64)| {
            curve.points().into_iter().map(move |(seconds, value)| (factor * seconds, value))
        };
        let mut points: Vec<_> = curves.flat_map(stretched).collect();
        points.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        let mut mean = Curve::new();
        points.into_iter().for_each(|(seconds, value)| mean.add(seconds, value));
        mean
    }

    /// Adds a round, which must be no earlier than the last.
    pub fn add(&mut self, seconds: f64, value: f64) {
        while seconds >= MAX_POINTS * self.slot_seconds {
            self.slot_seconds *= 2.0;
            let slots = self.buckets.chunk_by(|one, next| self.slot(one) == self.slot(next));
            self.buckets = slots.map(Bucket::merged).collect();
        }
        let mut round = Bucket { rounds: 1, total_seconds: seconds, total_value: value };
        if let Some(&last) = self.buckets.last().filter(|last| self.slot(last) == self.slot(&round))
        {
            round = Bucket::merged(&[last, round]);
            self.buckets.pop();
        }
        self.buckets.push(round);
    }

    /// Seconds and values. A last slot that has hardly begun joins the one before, or the curve
    /// would end on its noisiest point.
    pub fn points(&self) -> Vec<(f64, f64)> {
        match &self.buckets[..] {
            [full @ .., before, last] if 2 * last.rounds < before.rounds => {
                full.iter().chain([&Bucket::merged(&[*before, *last])]).map(Bucket::mean).collect()
            }
            all => all.iter().map(Bucket::mean).collect(),
        }
    }

    fn slot(&self, bucket: &Bucket) -> u32 {
        (bucket.mean().0 / self.slot_seconds) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_the_line_and_bounds_the_points() {
        let mut curve = Curve::new();
        for second in 1..=5000_u32 {
            curve.add(f64::from(second), 3.0 * f64::from(second));
            let points = curve.points();
            assert!((second.min(50)..=100).contains(&(points.len() as u32)));
            assert!(points.iter().all(|&(seconds, value)| (value - 3.0 * seconds).abs() < 1e-9));
            assert!(points[points.len() - 1].0 >= 0.98 * f64::from(second));
        }
    }

    #[test]
    fn short_rounds_share_a_point() {
        let mut curve = Curve::new();
        for (seconds, value) in [(0.125, 1.0), (0.375, 3.0), (2.0, 7.0)] {
            curve.add(seconds, value);
        }
        assert_eq!(curve.points(), [(0.25, 2.0), (2.0, 7.0)]);
    }
}
