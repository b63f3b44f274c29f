//! With the feature `page`, builds the engine of the single-file page from `../wasm`.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

const TARGET: &str = "wasm32-unknown-unknown";
/// The folder of a `cargo` and a `rustc` that have the target, if the usual ones lack it.
const TOOLCHAIN: &str = "CROWNHEAD_WASM_TOOLCHAIN";
const ENGINE_CRATES: [&str; 12] = [
    "api",
    "arena",
    "net",
    "pdn",
    "protocols",
    "rules",
    "search",
    "session",
    "settings",
    "solver",
    "storage",
    "wasm",
];

fn main() -> ExitCode {
    // Without this line, cargo would not notice a file that is added to `web/`.
    println!("cargo::rerun-if-changed=web");
    if env::var_os("CARGO_FEATURE_PAGE").is_none() {
        return ExitCode::SUCCESS;
    }
    println!("cargo::rerun-if-env-changed={TOOLCHAIN}");
    let Err(cause) = build_engine() else { return ExitCode::SUCCESS };
    println!("cargo::error={cause}");
    ExitCode::FAILURE
}

fn build_engine() -> Result<(), Box<dyn std::error::Error>> {
    let tool = |name: &str| match env::var_os(TOOLCHAIN) {
        Some(folder) => Path::new(&folder).join(name),
        None => env::var_os(name.to_uppercase()).unwrap_or(name.into()).into(),
    };
    let cannot_run = |name: &str, cause| format!("cannot run {}: {cause}", tool(name).display());
    let libraries = Command::new(tool("rustc"))
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .map_err(|cause| cannot_run("rustc", cause))?;
    if !Path::new(str::from_utf8(&libraries.stdout)?.trim()).is_dir() {
        let advice = format!("rustup target add {TARGET}");
        return Err(format!("the feature `page` needs a further target: {advice}").into());
    }
    let output = PathBuf::from(env::var("OUT_DIR")?);
    // The engine is built beside the profiles' folders, so that all profiles share one build.
    let folder = output.ancestors().nth(4).unwrap_or(&output).join("page-engine");
    let status = Command::new(tool("cargo"))
        .args(["build", "--release", "--manifest-path", "../wasm/Cargo.toml", "--target", TARGET])
        .arg("--target-dir")
        .arg(&folder)
        .env("RUSTC", tool("rustc"))
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128\x1f-Cstrip=symbols")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()
        .map_err(|cause| cannot_run("cargo", cause))?;
    if !status.success() {
        return Err("the page's engine did not build".into());
    }
    let module = folder.join(TARGET).join("release/crownhead_wasm.wasm");
    for name in ENGINE_CRATES {
        println!("cargo::rerun-if-changed=../{name}/src");
    }
    println!("cargo::rerun-if-changed=../../Cargo.lock");
    fs::copy(module, output.join("engine.wasm"))?;
    Ok(())
}
