//! A metric over training time, downsampled to a bounded number of points.

const MAX_POINTS: f64 = 100.0;

/// Each point is the mean of the rounds in one bucket of time. Bucketing by time and not by round
/// smooths the start of a run, where rounds are short. When the buckets run out, their width
/// doubles and neighbours merge.
#[derive(Clone, Debug)]
pub struct Curve {
    buckets: Vec<Bucket>,
    bucket_seconds: f64,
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
        Curve { buckets: Vec::new(), bucket_seconds: 0.5 }
    }

    /// The mean of several curves, after multiplying each curve's times by its factor.
    pub fn mean<'a>(curves: impl Iterator<Item = (&'a Curve, f64)>) -> Curve {
        let scaled = |(curve, factor): (&Curve, f64)| {
            curve.points().into_iter().map(move |(seconds, value)| (factor * seconds, value))
        };
        let mut points: Vec<_> = curves.flat_map(scaled).collect();
        points.sort_by(|(one, _), (other, _)| one.total_cmp(other));
        let mut mean = Curve::new();
        for (seconds, value) in points {
            mean.add(seconds, value);
        }
        mean
    }

    /// Adds a round, which must be no earlier than the previous one.
    pub fn add(&mut self, seconds: f64, value: f64) {
        while seconds >= MAX_POINTS * self.bucket_seconds {
            self.bucket_seconds *= 2.0;
            let groups = self.buckets.chunk_by(|one, next| self.index(one) == self.index(next));
            self.buckets = groups.map(Bucket::merged).collect();
        }
        let mut round = Bucket { rounds: 1, total_seconds: seconds, total_value: value };
        if let Some(&last) =
            self.buckets.last().filter(|last| self.index(last) == self.index(&round))
        {
            round = Bucket::merged(&[last, round]);
            self.buckets.pop();
        }
        self.buckets.push(round);
    }

    /// The points as `(seconds, value)`. A last bucket with few rounds is merged into the one
    /// before it, so that the curve does not end on its noisiest point.
    pub fn points(&self) -> Vec<(f64, f64)> {
        match &self.buckets[..] {
            [full @ .., before, last] if 2 * last.rounds < before.rounds => {
                full.iter().chain([&Bucket::merged(&[*before, *last])]).map(Bucket::mean).collect()
            }
            all => all.iter().map(Bucket::mean).collect(),
        }
    }

    fn index(&self, bucket: &Bucket) -> u32 {
        (bucket.mean().0 / self.bucket_seconds) as u32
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
