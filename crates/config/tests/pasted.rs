//! Tests of configs that were copied from a web page or a word processor.

use crownhead_config::{Config, Settings};

fn read(config: &str, changes: &[&str]) -> Result<Settings, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, config).unwrap();
    let changes: Vec<_> = changes.iter().map(|&change| change.to_owned()).collect();
    let loaded = Config::load(file.path(), &changes).map_err(|error| error.to_string());
    Ok(loaded?.0.settings().clone())
}

const CLEAN: &str = "game = \"english\"\n[run]\ntime = '90 min' # it's long\n\
                     [search]\n  first-play-reduction = -0.25\nroot = \"puct\"\n";

#[test]
fn a_pasted_config_reads_like_a_typed_one() {
    let expected = read(CLEAN, &[]).unwrap();
    assert_eq!(expected.search.first_play_reduction, -0.25);
    for pasted in [
        CLEAN.replace("= ", "=\u{a0}"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace(' ', "\u{202f}"),
        CLEAN.replace(' ', "\u{2003}"),
        CLEAN.replace('\n', "\u{200b}\n\u{feff}"),
        CLEAN.replace("english", "english\u{200b}").replace("search", "sea\u{ad}rch"),
        CLEAN.replace("= \"", "= “").replace("\"\n", "”\n").replace("'90 min'", "‘90 min’"),
        CLEAN.replace("-0", "\u{2212}0").replace('-', "\u{2011}"),
    ] {
        assert_eq!(read(&pasted, &[]).as_ref(), Ok(&expected), "{pasted:?}");
    }
}

#[test]
fn a_pasted_argument_reads_like_a_typed_one() {
    let pasted = [
        "run.time=\u{a0}90\u{a0}min",
        "search.first\u{2011}play-reduction=–0.25",
        "search.root=“puct”",
    ];
    assert_eq!(read("game = 'english'", &pasted), read(CLEAN, &[]));
}

#[test]
fn a_path_keeps_its_own_characters() {
    let path = "Tom’s\u{a0}runs – old";
    let in_file = read(&format!("game =\u{a0}'english'\nrun.start_from =\u{a0}\"{path}\""), &[]);
    let given = read("game = 'english'", &[&format!("run.start_from={path}")]);
    for settings in [in_file, given] {
        assert_eq!(settings.unwrap().run.start_from.as_deref(), Some(path));
    }
}
