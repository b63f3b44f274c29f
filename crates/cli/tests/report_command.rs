//! `crownhead report`, as a user runs it.

mod common;

use std::fs;
use std::path::Path;

use common::{TestDir, run_command, says};

const METRICS: &str = r#"{"round":1,"seconds":1.5,"games":64,"strength":{"player":"search=mcts","opponent":"alphabeta","wins":20,"draws":10,"losses":10,"score":0.625,"score_low":0.5,"score_high":0.75}}
"#;

/// A folder with the runs `first` and `zweite Übung`.
fn runs() -> TestDir {
    let dir = TestDir::new();
    dir.write("first/metrics.jsonl", METRICS);
    dir.write("zweite Übung/metrics.jsonl", METRICS);
    dir
}

/// Runs `report`, checks that it names the `expected` files, and returns their contents.
fn written(dir: &TestDir, arguments: &str, expected: &[&str]) -> Vec<String> {
    let (paths, errors) = dir.run(&format!("report {arguments}"), 0);
    assert_eq!(errors, "");
    assert!(paths.lines().map(Path::new).eq(expected.iter().map(Path::new)), "{paths}");
    paths.lines().map(|path| dir.read(path)).collect()
}

#[test]
fn one_run_gets_its_page_in_its_folder() {
    let dir = runs();
    assert!(written(&dir, "first", &["first/report.html"])[0].contains("62.5%"));
    let mut from_inside = dir.command("report .");
    from_inside.current_dir(dir.path("first"));
    let (path, errors) = run_command(from_inside, 0);
    assert_eq!((Path::new(path.trim_end()), errors.as_str()), (Path::new("./report.html"), ""));
    assert!(dir.read("first/report.html").contains("<h1>first</h1>"));
}

#[test]
fn several_runs_share_a_page_in_the_current_folder() {
    let page = &written(&runs(), "first zweite~Übung", &["report.html"])[0];
    assert!(page.contains("<h1>first and zweite Übung</h1>"));
}

#[test]
fn the_chart_comes_alone_or_with_the_page() {
    let dir = runs();
    assert!(written(&dir, "first --svg a.svg", &["a.svg"])[0].starts_with("<svg "));
    let both = written(&dir, "first --svg=b.svg --out=b.html", &["b.html", "b.svg"]);
    assert!(both[0].starts_with("<!DOCTYPE html>") && both[1].starts_with("<svg "));
    assert!(!dir.path("first/report.html").exists());
}

#[test]
fn wrong_input_is_named_and_nothing_is_written() {
    let dir = runs();
    dir.write("zweite Übung/metrics.jsonl", format!("{METRICS}oops\n"));
    for (arguments, message) in [
        ("first third", "third is not a run folder"),
        ("first/metrics.jsonl", "metrics.jsonl is not a run folder"),
        ("first zweite~Übung", "metrics.jsonl, line 2: "),
        ("first --out first", "first: it is a folder"),
        ("first --out nowhere/page.html", "its folder does not exist"),
    ] {
        let (paths, errors) = dir.run(&format!("report {arguments}"), 2);
        assert!(paths.is_empty() && errors.contains(message), "{paths}{errors}");
    }
    assert_eq!(fs::read_dir(dir.path(".")).unwrap().count(), 2);
}

#[test]
fn only_an_earlier_report_or_chart_is_replaced() {
    let dir = runs();
    let both = || written(&dir, "first --out=a.html --svg=a.svg", &["a.html", "a.svg"]);
    let first = both();
    assert_eq!(both(), first);

    let model = Path::new(env!("CARGO_MANIFEST_DIR")).join("../models/bundle/pool.safetensors");
    fs::copy(model, dir.path("mine.safetensors")).unwrap();
    dir.write("club.pdn", "1. 11-15 *");
    dir.write("home.html", "<!DOCTYPE html><title>Mine</title>");
    let others = ["mine.safetensors", "club.pdn", "first/metrics.jsonl", "home.html"];
    for (flag, other_kind) in [("--out", "a.svg"), ("--svg", "a.html")] {
        for name in others.into_iter().chain([other_kind]) {
            let before = fs::read(dir.path(name)).unwrap();
            says(&dir.run(&format!("report first {flag} {name}"), 2).1, &["is not an earlier"]);
            assert!(fs::read(dir.path(name)).unwrap() == before, "{name}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_earlier_report() {
    let dir = runs();
    let before = written(&dir, "first", &["first/report.html"]).remove(0);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$0" "$@""#, common::BINARY]);
    run_command(dir.prepare(shell, "report first"), 1);
    assert_eq!(dir.read("first/report.html"), before);
    assert_eq!(fs::read_dir(dir.path("first")).unwrap().count(), 2);
}
