//! The page's files, which the binary carries.

macro_rules! embed {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../web/", $name)))),*] };
}

pub const FILES: &[(&str, &str)] = embed! {
    "index.html" "icon.svg"
    "board.css" "controls.css" "dialogs.css" "layout.css" "panel.css" "phone.css"
    "analysis.js" "api.js" "board.js" "clock.js" "collection.js" "computer.js" "controls.js"
    "dom.js" "editor.js" "entry.js" "files.js" "hand.js" "kept.js" "main.js" "merge.js"
    "migration.js" "new-game.js" "notes.js" "question.js" "refusal.js" "retry.js" "review.js"
    "scoresheet.js" "shelf.js" "status.js" "storage.js" "table.js" "transport.js" "tree.js"
    "trouble.js" "turn.js" "view.js"
};
