//! Lists the model files in `bundle/`, so that the folder alone says which games have one.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=bundle");
    let mut entries = Vec::new();
    for file in fs::read_dir("bundle")? {
        let name = file?.file_name().to_string_lossy().into_owned();
        // Copying a folder on macOS can add a hidden `._` file beside each file.
        if let Some(game) = name.strip_suffix(".safetensors").filter(|_| !name.starts_with('.')) {
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/bundle/\", {name:?})");
            entries
                .push(format!("Bundled {{ game_name: {game:?}, bytes: include_bytes!({path}) }}"));
        }
    }
    entries.sort();
    let folder = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("cargo sets OUT_DIR"))?;
    fs::write(Path::new(&folder).join("bundle.rs"), format!("&[{}]", entries.join(",\n")))
}
