//! Times on the command line.

use std::time::Duration;

/// A parser for times from one millisecond to `longest`, which is written as a user would write it.
pub fn up_to(longest: &'static str) -> impl Fn(&str) -> Result<Duration, String> + Clone {
    move |text| {
        let [time, most] = [text, longest].map(|text| humantime::parse_duration(text).ok());
        let allowed = time.filter(|&time| time >= Duration::from_millis(1) && Some(time) <= most);
        allowed.ok_or_else(|| {
            format!("a time is from 1ms to {longest} and needs its unit, as in 500ms")
        })
    }
}
