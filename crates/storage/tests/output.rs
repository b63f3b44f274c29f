//! Tests of replacing and appending to a user's file.

use std::fs;
use std::path::PathBuf;

use crownhead_storage::output::{self, Appender, FileKind};
use tempfile::TempDir;

const NOTE: FileKind = FileKind { name: "note", signature: Some("note:") };
const UNSIGNED: FileKind = FileKind { name: "model", signature: None };

fn file_with(text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    fs::write(&file, text).unwrap();
    (folder, file)
}

#[test]
fn only_an_empty_file_or_one_of_the_same_kind_is_replaced() {
    for (earlier, kind, is_replaced) in [
        ("", UNSIGNED, true),
        ("note: a longer one", NOTE, true),
        ("a model", NOTE, false),
        ("note: old", UNSIGNED, false),
    ] {
        let (folder, file) = file_with(earlier);
        assert_eq!(output::check(&file, kind).is_ok(), is_replaced);
        let written = output::replace(&file, kind, b"note: new");
        assert_eq!(written.map_err(|error| error.is_input()).err(), (!is_replaced).then_some(true));
        let expected = if is_replaced { "note: new" } else { earlier };
        assert_eq!(fs::read_to_string(&file).unwrap(), expected);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn what_a_killed_writer_left_is_no_part_of_the_next_file() {
    let (folder, file) = file_with("note: old");
    fs::write(folder.path().join("file.unfinished"), "note: half of a much longer").unwrap();
    output::replace(&file, NOTE, b"note: new").unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "note: new");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn of_writers_at_once_one_makes_the_file_and_the_others_are_refused() {
    let (_folder, file) = &file_with("");
    let winners: Vec<u8> = std::thread::scope(|scope| {
        let write =
            |it| scope.spawn(move || output::replace(file, UNSIGNED, &[it; 99_999]).map(|()| it));
        [1, 2, 3, 4].map(write).into_iter().flat_map(|writer| writer.join().unwrap()).collect()
    });
    assert_eq!(winners.len(), 1);
    assert!(fs::read(file).unwrap() == [winners[0]; 99_999]);
}

#[test]
fn an_appender_keeps_what_is_there_and_other_writers_out() {
    let (folder, file) = file_with("one ");
    let mut appender = Appender::open(&file).unwrap();
    appender.append(b"two three").unwrap();
    appender.replace_from(8, b"3").unwrap();
    let refusal = Appender::open(&file).unwrap_err();
    assert!(refusal.is_input() && refusal.to_string().contains("another program is writing it"));
    drop(appender);
    Appender::open(&file).unwrap().append(b" 4").unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "one two 3 4");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_private_file_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, file) = file_with("note: old");
    let link = folder.path().join("link");
    symlink(&file, &link).unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    output::replace(&link, NOTE, b"note: new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), "note: new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    fs::set_permissions(&file, PermissionsExt::from_mode(0o400)).unwrap();
    assert!(output::replace(&file, NOTE, b"").unwrap_err().to_string().ends_with("read-only"));
}
