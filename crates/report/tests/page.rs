//! Tests of loading run folders and of the pages made from them.

use std::fs;

use crownhead_report::{LoadError, Metrics, RunLog, comparison, page, strength_svg};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Round `number` of a run that gets better for ever, with a match in every tenth round.
fn round(number: u32) -> Value {
    let progress = f64::from(number) / f64::from(number + 50);
    let mut round = json!({
        "round": number, "seconds": f64::from(number) / 2.0, "games": number * 64,
        "policy_loss": 2.0 - progress, "value_loss": 1.0 - progress / 2.0, "draw_rate": progress,
        "fresh_value_loss": 1.0, "value_accuracy": progress, "policy_entropy": 1.0,
    });
    if number.is_multiple_of(10) {
        round["strength"] = json!({
            "player": "search=mcts", "opponent": "alphabeta,depth=6", "wins": 20, "draws": 10,
            "losses": 10, "score": 0.625, "score_low": 0.5, "score_high": 0.75,
        });
        let favourite = if number < 20 { "9-13 21-17" } else { "11-15 23-19" };
        round["openings"] = json!([{ "moves": favourite, "probability": 0.321 }]);
    }
    round
}

fn rounds(count: u32) -> String {
    (1..=count).map(|number| format!("{}\n", round(number))).collect()
}

fn load_as(name: &str, metrics: impl AsRef<[u8]>, config: &str) -> Result<RunLog, LoadError> {
    let parent = TempDir::new().unwrap();
    let folder = parent.path().join(name);
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("metrics.jsonl"), metrics).unwrap();
    fs::write(folder.join("config.toml"), config).unwrap();
    RunLog::load(folder)
}

fn load(metrics: impl AsRef<[u8]>) -> RunLog {
    load_as("run", metrics, "").unwrap()
}

fn page_of(metrics: impl AsRef<[u8]>) -> String {
    page(&[load(metrics)])
}

#[test]
fn the_page_shows_the_run_and_needs_nothing_else() {
    let page = page(&[load_as("night", rounds(40), "game = 'pool' # lucky").unwrap()]);
    for shown in
        ["· pool</p><h1>night</h1>", "2,560", "62.5%", "23-19", "since 10 s", "32.1%", "# lucky"]
    {
        assert!(page.contains(shown), "{shown}");
    }
    for absent in ["21-17", "yet.<", "<script", "href", "src=", "url(", "@import", "NaN"] {
        assert!(!page.contains(absent), "{absent}");
    }
}

#[test]
fn an_error_bar_spans_the_interval_at_the_time_of_its_match() {
    let bar = r#"<line x1="25.00%" x2="25.00%" y1="50.00%" y2="25.00%"></line><circle class="dot" cx="25.00%" cy="37.50%""#;
    let runs = [load(rounds(40))];
    assert!(page(&runs).contains(bar) && strength_svg(&runs).contains(bar));
}

#[test]
fn a_long_run_makes_a_small_page() {
    assert!(page_of(rounds(50_000)).len() < 100_000);
}

#[test]
fn a_line_cut_off_at_any_byte_is_left_out() {
    let whole = rounds(10);
    let expected = page_of(rounds(9));
    for length in rounds(9).len()..whole.len() - 1 {
        assert!(page_of(&whole[..length]) == expected, "{}", &whole[rounds(9).len()..length]);
    }
}

#[test]
fn a_file_saved_by_an_editor_reads_like_a_clean_one() {
    let clean = rounds(20);
    let saved = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', " \n\n"),
        clean.trim_end().to_owned(),
        clean.replace("\"round\"", "\"from_a_later_release\":[1],\"round\""),
    ];
    assert!(saved.iter().all(|saved| page_of(saved) == page_of(&clean)));
}

#[test]
fn a_damaged_line_is_named() {
    for (line, cause) in [
        (r#"{"round":3,"seconds":"#.to_owned(), "EOF"),
        (r#"{"round":3,"seconds":"soon"}"#.to_owned(), "invalid type"),
        (r#"{"round":3,"seconds":-1}"#.to_owned(), "negative"),
        (r#"{"epoch":3}"#.to_owned(), "no `round`"),
        ("[3,1.5]".to_owned(), "JSON object"),
        (round(1).to_string(), "round 1 comes after round 2"),
        (" ".repeat(100_000), "more than 65536 bytes"),
    ] {
        let error = load_as("run", format!("{}{line}\n", rounds(2)), "").unwrap_err().to_string();
        assert!(error.contains("metrics.jsonl, line 3: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn missing_and_wild_figures_draw_no_nonsense() {
    let undefined = Metrics { round: 1, draw_rate: f64::NAN, ..Metrics::default() };
    let wild = r#"{"round":1,"seconds":1e308,"policy_loss":-1e308,"game_length":1e-320}
                  {"round":2,"seconds":1e308,"policy_loss":1.7e308,"value_loss":1.7e308}"#;
    for metrics in ["", &serde_json::to_string(&undefined).unwrap(), wild] {
        let page = page_of(metrics);
        assert!(page.contains("No match has been played yet"));
        assert!(!page.contains("NaN") && !page.contains("inf"), "{metrics}");
    }
}

#[test]
fn users_words_stay_text() {
    let markup = "<script>\u{1}</script>";
    let mut round = round(10);
    round["strength"]["opponent"] = markup.into();
    round["openings"][0]["moves"] = markup.into();
    let config = "'<script>' = '</pre><script>'";
    let runs = [
        load_as("Tom's &amp; Jerry's", round.to_string(), config).unwrap(),
        load_as("plain", rounds(10), "seed = 1").unwrap(),
    ];
    for text in [page(&runs), page(&runs[..1]), strength_svg(&runs), strength_svg(&runs[..1])] {
        assert!(!text.contains("<script") && !text.contains('\u{1}'));
        assert!(text.contains("&lt;script&gt;") && text.contains("Tom's &amp;amp; Jerry"));
    }
}

#[test]
fn overlaid_runs_are_told_apart() {
    let config = |rate| format!("seed = 1\n[learner]\nrate = {rate}");
    let runs =
        [(20, 0.5), (40, 0.25)].map(|(n, rate)| load_as("run", rounds(n), &config(rate)).unwrap());
    let page = page(&runs);
    assert!(page.contains("curve run0 solid") && page.contains("curve run1 solid"));
    assert!(page.contains("<code>learner.rate</code></th><td>0.5</td><td>0.25</td>"));
    assert!(!page.contains("<code>seed</code>"));
    assert!(!page.contains("<span>run</span>"), "runs of one name go by their paths");
}

#[test]
fn configs_are_compared_however_they_were_saved_unless_one_is_not_toml() {
    let beside_a_clean_one = |config| {
        page(&["seed = 1\nlag = 2", config].map(|config| load_as("run", "", config).unwrap()))
    };
    for same in ["\u{feff}seed = 1\r\nlag = 2\r\n", "lag=2 # rounds\rseed=1"] {
        let page = beside_a_clean_one(same);
        assert!(!page.contains("Where they differ") && !page.contains("cannot be compared"));
    }
    assert!(beside_a_clean_one("seed: 1").contains("cannot be compared"));
}

#[test]
fn matches_against_another_opponent_are_another_curve() {
    let mut harder = round(30);
    harder["strength"]["opponent"] = "alphabeta,depth=8".into();
    let chart = strength_svg(&[load(format!("{}{harder}", rounds(29)))]);
    assert!(chart.contains("depth=6") && chart.contains("depth=8"));
    assert_eq!(chart.matches(r#"<g class="measurement run0 solid""#).count(), 2);
    assert_eq!(chart.matches(r#"<g class="measurement run0 dashed""#).count(), 1);
}

#[test]
fn no_line_joins_matches_that_are_far_apart() {
    let lines = |numbers: &[u32]| {
        let metrics: String =
            numbers.iter().map(|&number| format!("{}\n", round(number))).collect();
        strength_svg(&[load(metrics)]).matches("<polyline").count()
    };
    assert_eq!(lines(&[10, 100]), 0);
    assert_eq!(lines(&[10, 20, 90, 100]), 2);
    assert_eq!(lines(&[10, 40, 70, 100]), 1);
}

#[test]
fn a_baseline_whose_file_has_changed_is_another_curve() {
    let against = |number, weights: &str| {
        let mut round = round(number);
        round["strength"]["opponent_weights"] = weights.into();
        format!("{round}\n")
    };
    let metrics = [against(10, "aaaa"), against(20, "aaaa"), against(30, "bbbb")].concat();
    let chart = strength_svg(&[load(metrics)]);
    assert!(chart.contains("(weights aaaa)") && chart.contains("(weights bbbb)"));
    assert_eq!(chart.matches(r#"<g class="measurement run0 dashed""#).count(), 1);
}

#[test]
fn curves_of_different_games_say_which() {
    let runs =
        ["pool", "czech"].map(|it| load_as(it, rounds(10), &format!("game = '{it}'")).unwrap());
    let chart = strength_svg(&runs);
    assert!(chart.contains("depth=6 at pool") && chart.contains("depth=6 at czech"));
}

#[test]
fn the_mean_of_seeds_keeps_opponents_apart_and_claims_no_interval() {
    let harder = rounds(10).replace("depth=6", "depth=8").replace("0.625", "0.125");
    let runs = [rounds(10), harder].map(load);
    let page = comparison(&runs, &[], "");
    assert!(page.contains("<title>5 s: 62.5% in 40 games</title>"), "{page}");
    assert!(page.contains("<title>5 s: 12.5% in 40 games</title>") && page.contains("depth=8"));
}
