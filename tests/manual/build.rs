//! Takes the Rust out of `docs/library.md`. Its blocks build on one another, so they cannot be doc
//! tests, which each stand alone.

use std::path::PathBuf;
use std::{env, fs};

const PAGE: &str = "../../docs/library.md";
/// Each of the page's budgets, with a replacement that takes only a moment.
const SMALLER: [(&str, &str); 2] = [
    (r#""run.time=1m".into()"#, r#""run.games=20".into(), "progress.final_games=0".into()"#),
    ("Openings::generate(&game, 200,", "Openings::generate(&game, 2,"),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={PAGE}");
    let mut page = fs::read_to_string(PAGE)?;
    for (printed, smaller) in SMALLER {
        assert!(page.contains(printed), "{PAGE} no longer has `{printed}`: shrink its new budget");
        page = page.replace(printed, smaller);
    }
    let blocks = page.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next());
    let (program, steps): (Vec<_>, Vec<_>) = blocks.partition(|code| code.contains("fn main"));
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("program.rs"), program.concat())?;
    fs::write(folder.join("steps.rs"), format!("{{\n{}\nsummary\n}}", steps.concat()))?;
    Ok(())
}
