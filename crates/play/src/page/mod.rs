//! `crownhead-play page`: the web board as one file, with the engine and the models inside.

#[cfg(feature = "page")]
mod contents;
#[cfg(feature = "page")]
mod document;

use std::path::PathBuf;
use std::time::Duration;

use crownhead_search::Method;

use crate::time;

#[derive(clap::Args)]
pub struct PageArgs {
    /// For each game of the page: its name, a model file, a run folder, or a config file. The page
    /// opens with the first [default: english]
    #[arg(value_name = "MODEL|GAME")]
    names: Vec<PathBuf>,
    /// The file to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
    /// How a model searches: mcts, alphabeta or policy [default: the stronger way for its game]
    #[arg(long)]
    search: Option<Method>,
    /// How long the top level thinks about a move, up to 20s [default: 1s]
    #[arg(long, value_parser = time::up_to("20s"))]
    time: Option<Duration>,
    /// Make the toss, the drawn openings and the weak levels' choices the same every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl PageArgs {
    #[cfg(feature = "page")]
    pub fn run(self) -> anyhow::Result<()> {
        use std::io::{self, Write};

        use anyhow::ensure;
        use crownhead_storage::output::{self, FileKind};

        const PAGE: FileKind =
            FileKind { name: "page of Crownhead's", signature: Some("<title>Crownhead</title>") };

        let path = self.out.display();
        let is_html =
            |end: &std::ffi::OsStr| ["html", "htm"].iter().any(|it| end.eq_ignore_ascii_case(it));
        let is_named_html = self.out.extension().is_some_and(is_html);
        ensure!(is_named_html, "a browser opens {path} only if its name ends in .html");
        let text = document::build(&contents::build(&self)?);
        output::replace(&self.out, PAGE, text.as_bytes())?;
        let megabytes = text.len() as f64 / 1e6;
        Ok(writeln!(
            io::stdout(),
            "Wrote {path}, of {megabytes:.1} MB. Open it in a browser, or send it to anyone. \
             An iPhone or iPad needs it on a web host."
        )?)
    }

    #[cfg(not(feature = "page"))]
    pub fn run(self) -> anyhow::Result<()> {
        anyhow::bail!(
            "this crownhead-play was built without the page's engine. In the checkout, run:\n  \
             rustup target add wasm32-unknown-unknown\n  \
             cargo install --path crates/play --features page"
        )
    }
}
