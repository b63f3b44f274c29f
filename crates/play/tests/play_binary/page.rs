//! `page`, with its feature and without. What the file then does is tested in `tests/browser`.

use crate::folder::TestFolder;

#[cfg(not(feature = "page"))]
#[test]
fn without_its_feature_it_says_how_to_get_that() {
    let (status, _, errors) = TestFolder::new().run("page --out mine.html", "");
    assert!(status == 2 && errors.contains("--features page"), "{errors}");
}

#[cfg(feature = "page")]
#[test]
fn the_file_names_no_folder_and_the_english_one_is_small() {
    let folder = TestFolder::with_model("russian");
    std::fs::create_dir(folder.path().join("private")).unwrap();
    std::fs::rename(folder.path().join("run"), folder.path().join("private/run")).unwrap();
    assert!(
        folder.play("page private/run goban --out mine.html", "").starts_with("Wrote mine.html")
    );
    assert!(!folder.read("mine.html").contains("private/run"));
    folder.play("page --out english.html", "");
    assert!(folder.read("english.html").len() < 6_000_000);
}

#[cfg(feature = "page")]
#[test]
fn what_cannot_be_a_page_is_refused() {
    let folder = TestFolder::with_model("english");
    for (arguments, cause) in [
        ("run english --out a.html", "two of these play english"),
        ("run --out run/model.safetensors", "ends in .html"),
        ("chess --out a.html", "no game"),
        ("--out nowhere/a.html", "cannot write nowhere/a.html"),
    ] {
        let (status, _, errors) = folder.run(&format!("page {arguments}"), "");
        assert!(status == 2 && errors.contains(cause), "{errors}");
    }
}
