//! A side's time, which a request gives as minutes in three characters.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// The shortest time that can be written: a hundredth of a minute.
pub(super) const HUNDREDTH: Duration = Duration::from_millis(600);

/// A time in three characters. The protocol has whole minutes, such as `075`, but the engines Scan
/// and Moby Dam also read a fraction, such as `2.5` or `.17`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Minutes {
    hundredths: u32,
}

impl Minutes {
    /// Rounds a time down to one that can be written in three characters.
    pub fn round_down(time: Duration) -> Minutes {
        let hundredths = (time.as_millis() / HUNDREDTH.as_millis()).min(99_900) as u32;
        let step = match hundredths {
            0..100 => 1,
            100..1000 => 10,
            _ => 100,
        };
        Minutes { hundredths: hundredths / step * step }
    }

    /// The time that these minutes stand for.
    pub fn duration(self) -> Duration {
        HUNDREDTH * self.hundredths
    }
}

impl FromStr for Minutes {
    type Err = String;

    fn from_str(field: &str) -> Result<Minutes, String> {
        let milliseconds = (decimal(field)? * 60_000.0).round() as u64;
        Ok(Minutes::round_down(Duration::from_millis(milliseconds)))
    }
}

impl fmt::Display for Minutes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.hundredths / 100, self.hundredths % 100) {
            (whole, 0) => write!(out, "{whole:03}"),
            (whole, part) if part % 10 == 0 => write!(out, "{whole}.{}", part / 10),
            (_, part) => write!(out, ".{part:02}"),
        }
    }
}

/// A field of digits, which may have a decimal point.
pub(super) fn decimal(field: &str) -> Result<f64, String> {
    let is_plain = |text: &&str| text.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit());
    let number = Some(field.trim()).filter(is_plain).and_then(|text| text.parse().ok());
    number.ok_or_else(|| format!("has `{field}` for a number"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_are_read_and_written() {
        for (field, milliseconds) in
            [("075", 4_500_000), ("0.5", 30_000), (".17", 10_200), ("2.5", 150_000), ("000", 0)]
        {
            let time = Duration::from_millis(milliseconds);
            assert_eq!(field.parse().map(Minutes::duration), Ok(time));
            assert_eq!(Minutes::round_down(time).to_string(), field);
        }
        for field in ["inf", "nan", "1e9", "-.5", "1..", " . ", "   "] {
            assert!(field.parse::<Minutes>().is_err(), "{field}");
        }
    }
}
