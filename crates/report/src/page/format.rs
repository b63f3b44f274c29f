//! Formats numbers and durations for display.

/// A whole number with thousands separators: `1,234,567`.
pub fn count(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", self::count(count / 1000), count % 1000),
    }
}

/// A number to at most three significant digits: `0.004`, `1.25`, `930k`, `12.5M`.
pub fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.2e}").parse().unwrap_or(value);
    match rounded.abs() {
        0.0 => "0".to_owned(),
        1e-4..1e3 => format!("{rounded}"),
        1e3..1e6 => format!("{}k", rounded / 1e3),
        1e6..1e9 => format!("{}M", rounded / 1e6),
        1e9..1e12 => format!("{}G", rounded / 1e9),
        _ => format!("{rounded:e}"),
    }
}

/// A fraction of 1 as a percentage, to one decimal place.
pub fn percent(share: f64) -> String {
    format!("{}%", number((share * 1000.0).round() / 10.0))
}

/// A whole number of Elo with its sign: `+12`, `0`, `−∞`.
pub fn signed(elo: f64) -> String {
    match elo.round() {
        0.0 => "0".to_owned(),
        whole => format!("{whole:+}").replace('-', "−").replace("inf", "∞"),
    }
}

/// A duration in its two largest units: `4.5 s`, `12 min 30 s`, `8 h`.
pub fn duration(seconds: f64) -> String {
    let units = |large: u64, name: &str, small: u64, small_name: &str| match small {
        0 => format!("{} {name}", count(large)),
        _ => format!("{} {name} {small} {small_name}", count(large)),
    };
    match seconds.round() as u64 {
        ..10 => format!("{} s", (seconds * 10.0).round() / 10.0),
        whole @ ..60 => format!("{whole} s"),
        whole @ ..3600 => units(whole / 60, "min", whole % 60, "s"),
        whole => units(whole / 3600, "h", whole / 60 % 60, "min"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short() {
        let written = [0.0, 0.004, 1.2549, 999.7, 931_200.0, 12.5e6, -3.0, 2e-7].map(number);
        assert_eq!(written, ["0", "0.004", "1.25", "1k", "931k", "12.5M", "-3", "2e-7"]);
        assert_eq!([0.0, 0.6562, 1.0].map(percent), ["0%", "65.6%", "100%"]);
        assert_eq!([7, 1_002_030].map(count), ["7", "1,002,030"]);
        let written = [4.46, 59.7, 750.0, 28_810.0].map(duration);
        assert_eq!(written, ["4.5 s", "1 min", "12 min 30 s", "8 h"]);
    }
}
