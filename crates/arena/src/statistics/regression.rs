//! Linear regression by least squares, which finds what each setting adds to a run's rating.

use statrs::distribution::{ContinuousCDF, FisherSnedecor};

use super::Estimate;
use super::matrix::{dot, invert, multiply};

/// A linear model, fitted by ordinary least squares.
#[derive(Clone, Debug)]
pub struct Regression {
    coefficients: Vec<f64>,
    /// `(XᵀX)⁻¹`, which is the coefficients' covariance in units of the noise's variance.
    inverse: Vec<Vec<f64>>,
    residuals: Vec<f64>,
}

impl Regression {
    /// Fits each of `values` as a weighted sum of the terms in its row. `None` unless there are more
    /// rows than terms, and the rows tell all the terms apart.
    pub fn fit(rows: &[Vec<f64>], values: &[f64]) -> Option<Regression> {
        let terms = rows.first().map(Vec::len).filter(|&terms| terms < rows.len())?;
        let columns: Vec<Vec<f64>> =
            (0..terms).map(|term| rows.iter().map(|row| row[term]).collect()).collect();
        let inverse = invert(columns.iter().map(|column| multiply(&columns, column)).collect())?;
        let coefficients = multiply(&inverse, &multiply(&columns, values));
        let fitted = multiply(rows, &coefficients);
        let residuals = values.iter().zip(fitted).map(|(value, fitted)| value - fitted).collect();
        Some(Regression { coefficients, inverse, residuals })
    }

    /// By how much each value is above the fit.
    pub fn residuals(&self) -> &[f64] {
        &self.residuals
    }

    /// The standard deviation of the values around the fit.
    pub fn noise(&self) -> f64 {
        (dot(&self.residuals, &self.residuals) / self.degrees_of_freedom()).sqrt()
    }

    /// What the value gains when the terms from `first` on change by these amounts.
    ///
    /// The interval is Scheffé's: ± `√(k F(k, ν))` standard errors for `k` terms. It holds for all
    /// changes of those terms at once, and so also for the one that was picked for looking best.
    pub fn effect(&self, first: usize, changes: &[f64]) -> Estimate {
        let mut contrast = vec![0.0; self.coefficients.len()];
        contrast[first..][..changes.len()].copy_from_slice(changes);
        let terms = changes.len() as f64;
        let quantile = FisherSnedecor::new(terms, self.degrees_of_freedom())
            .map_or(0.0, |distribution| distribution.inverse_cdf(0.95));
        let variance = dot(&contrast, &multiply(&self.inverse, &contrast));
        let margin = self.noise() * (terms * quantile * variance).sqrt();
        let value = dot(&contrast, &self.coefficients);
        Estimate { value, low: value - margin, high: value + margin }
    }

    fn degrees_of_freedom(&self) -> f64 {
        (self.residuals.len() - self.coefficients.len()) as f64
    }
}

#[cfg(test)]
mod tests {
    use crownhead_rules::Random;
    use rand::RngExt;

    use super::*;

    #[test]
    fn a_line_has_the_interval_that_is_worked_out_by_hand() {
        // The slope is 0.6 with a standard error of √0.08, and Student's t for 3 degrees is 3.182.
        let rows = [1.0, 2.0, 3.0, 4.0, 5.0].map(|x| vec![1.0, x]);
        let slope = Regression::fit(&rows, &[2.0, 4.0, 5.0, 4.0, 5.0]).unwrap().effect(1, &[1.0]);
        assert!((slope.value - 0.6).abs() < 1e-9 && (slope.margin() - 0.9).abs() < 1e-3);
    }

    #[test]
    fn terms_that_cannot_be_told_apart_have_no_fit() {
        assert!(Regression::fit(&[1.0, 2.0, 3.0].map(|x| vec![x, 2.0 * x]), &[0.0; 3]).is_none());
        assert!(Regression::fit(&[1.0, 2.0].map(|x| vec![1.0, x]), &[0.0; 2]).is_none());
    }

    #[test]
    fn the_best_value_of_a_setting_that_does_nothing_seldom_seems_to_gain() {
        let mut random = Random::new(1);
        let places = [-1.0, -0.5, 0.0, 0.5, 1.0];
        let rows: Vec<_> = places.iter().cycle().take(20).map(|&x| vec![1.0, x, x * x]).collect();
        let mut seems_to_gain = || {
            let mut noise = || (0..12).map(|_| random.random::<f64>()).sum::<f64>();
            let values: Vec<_> = rows.iter().map(|_| noise()).collect();
            let fit = Regression::fit(&rows, &values).unwrap();
            places.iter().any(|&x| fit.effect(1, &[x, x * x]).low > 0.0)
        };
        let false_alarms = (0..1000).filter(|_| seems_to_gain()).count();
        assert!((10..=50).contains(&false_alarms), "{false_alarms} of 1,000");
    }
}
