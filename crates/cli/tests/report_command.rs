//! `crownhead report`, as a user runs it.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const METRICS: &str = r#"{"round":1,"seconds":1.5,"games":64,"strength":{"player":"search=mcts","opponent":"alphabeta","wins":20,"draws":10,"losses":10,"score":0.625,"score_low":0.5,"score_high":0.75}}
"#;

/// A folder with the runs `first` and `zweite Übung`.
fn runs() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["first", "zweite Übung"] {
        fs::create_dir(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(name).join("metrics.jsonl"), METRICS).unwrap();
    }
    folder
}

/// The status, the standard output and the standard error.
fn report(within: impl AsRef<Path>, arguments: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crownhead"));
    let output = command.current_dir(within).arg("report").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// Runs the command, checks that it names the `expected` files, and returns their contents.
fn written(within: impl AsRef<Path>, arguments: &[&str], expected: &[&str]) -> Vec<String> {
    let (status, paths, errors) = report(&within, arguments);
    assert_eq!((status, errors.as_str()), (0, ""));
    assert!(paths.lines().map(Path::new).eq(expected.iter().map(Path::new)), "{paths}");
    paths.lines().map(|path| fs::read_to_string(within.as_ref().join(path)).unwrap()).collect()
}

#[test]
fn one_run_gets_its_page_in_its_folder() {
    let folder = runs();
    assert!(written(&folder, &["first"], &["first/report.html"])[0].contains("62.5%"));
    let from_inside = written(folder.path().join("first"), &["."], &["./report.html"]);
    assert!(from_inside[0].contains("<h1>first</h1>"));
}

#[test]
fn several_runs_share_a_page_in_the_current_folder() {
    let page = &written(runs(), &["first", "zweite Übung"], &["report.html"])[0];
    assert!(page.contains("<h1>first and zweite Übung</h1>"));
}

#[test]
fn the_chart_comes_alone_or_with_the_page() {
    let folder = runs();
    assert!(written(&folder, &["first", "--svg", "a.svg"], &["a.svg"])[0].starts_with("<svg "));
    let both = written(&folder, &["first", "--svg=b.svg", "--out=b.html"], &["b.html", "b.svg"]);
    assert!(both[0].starts_with("<!DOCTYPE html>") && both[1].starts_with("<svg "));
    assert!(!folder.path().join("first/report.html").exists());
}

#[test]
fn wrong_input_is_named_and_nothing_is_written() {
    let folder = runs();
    fs::write(folder.path().join("zweite Übung/metrics.jsonl"), format!("{METRICS}oops\n"))
        .unwrap();
    for (arguments, message) in [
        (&["first", "third"][..], "third is not a run folder"),
        (&["first/metrics.jsonl"], "metrics.jsonl is not a run folder"),
        (&["first", "zweite Übung"], "metrics.jsonl, line 2: "),
        (&["first", "--out", "first"], "first: it is a folder"),
        (&["first", "--out", "nowhere/page.html"], "its folder does not exist"),
    ] {
        let (status, paths, errors) = report(&folder, arguments);
        assert_eq!((status, paths.as_str()), (2, ""));
        assert!(errors.contains(message), "{errors}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn only_an_earlier_report_or_chart_is_replaced() {
    let folder = runs();
    let both = ["first", "--out=a.html", "--svg=a.svg"];
    let first = written(&folder, &both, &["a.html", "a.svg"]);
    assert_eq!(written(&folder, &both, &["a.html", "a.svg"]), first);

    let model = Path::new(env!("CARGO_MANIFEST_DIR")).join("../models/bundle/pool.safetensors");
    fs::copy(model, folder.path().join("mine.safetensors")).unwrap();
    fs::write(folder.path().join("club.pdn"), "1. 11-15 *").unwrap();
    fs::write(folder.path().join("home.html"), "<!DOCTYPE html><title>Mine</title>").unwrap();
    let others = ["mine.safetensors", "club.pdn", "first/metrics.jsonl", "home.html"];
    for (flag, other_kind) in [("--out", "a.svg"), ("--svg", "a.html")] {
        for name in others.into_iter().chain([other_kind]) {
            let before = fs::read(folder.path().join(name)).unwrap();
            let (status, _, errors) = report(&folder, &["first", flag, name]);
            assert!(status == 2 && errors.contains("is not an earlier"), "{errors}");
            assert!(fs::read(folder.path().join(name)).unwrap() == before, "{name}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_earlier_report() {
    let folder = runs();
    let before = written(&folder, &["first"], &["first/report.html"]).remove(0);
    let limited = "trap '' XFSZ; ulimit -f 1; exec \"$0\" report first";
    let mut shell = Command::new("sh");
    shell.current_dir(&folder).args(["-c", limited, env!("CARGO_BIN_EXE_crownhead")]);
    assert_eq!(shell.output().unwrap().status.code(), Some(1));
    assert_eq!(fs::read_to_string(folder.path().join("first/report.html")).unwrap(), before);
    assert_eq!(fs::read_dir(folder.path().join("first")).unwrap().count(), 2);
}
