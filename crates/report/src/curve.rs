//! A figure over time, in a bounded number of points.

/// A curve has at most this many points, and half as many at least once it has been thinned.
const MOST_POINTS: usize = 150;

/// Each point is the mean of `width` rounds. When the points run out, neighbours merge.
#[derive(Clone, Debug)]
pub struct Curve {
    buckets: Vec<Bucket>,
    width: u64,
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
        Curve { buckets: Vec::new(), width: 1 }
    }

    pub fn add(&mut self, seconds: f64, value: f64) {
        let round = Bucket { rounds: 1, total_seconds: seconds, total_value: value };
        if let Some(last) = self.buckets.last_mut().filter(|last| last.rounds < self.width) {
            *last = Bucket::merged(&[*last, round]);
            return;
        }
        if self.buckets.len() == MOST_POINTS {
            self.buckets = self.buckets.chunks(2).map(Bucket::merged).collect();
            self.width *= 2;
        }
        self.buckets.push(round);
    }

    /// Seconds and values. A last bucket that is not full joins the one before, or the curve
    /// would end on its noisiest point.
    pub fn points(&self) -> Vec<(f64, f64)> {
        match &self.buckets[..] {
            [full @ .., before, last] if last.rounds < self.width => {
                full.iter().chain([&Bucket::merged(&[*before, *last])]).map(Bucket::mean).collect()
            }
            all => all.iter().map(Bucket::mean).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_the_line_and_bounds_the_points() {
        let mut curve = Curve::new();
        for round in 1..=5000_u32 {
            curve.add(f64::from(round), 3.0 * f64::from(round));
            let points = curve.points();
            let fewest = (round as usize).min(MOST_POINTS / 2);
            assert!((fewest..=MOST_POINTS).contains(&points.len()));
            assert!(points.iter().all(|&(seconds, value)| (value - 3.0 * seconds).abs() < 1e-9));
            assert!(points[points.len() - 1].0 >= 0.98 * f64::from(round));
        }
    }
}
