//! Packs the engine, the scripts and the styles into one page, and prints that page.
//!
//! Usage: `pack ENGINE.wasm`. The page's files are read when this program runs, so a change to one
//! of them needs no compilation.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

/// The paths of the style sheets, relative to `bindings/web`.
const STYLES: &[&str] = &["../../src/export/page/theme.css", "page/style.css"];
/// The paths of the scripts, relative to `bindings/web`. The scripts are joined in this order into
/// one script, so each file can use the names that the other files define.
const SCRIPTS: &[&str] = &[
    "../../src/export/page/elements.js",
    "../../src/export/page/gestures.js",
    "page/words.js",
    "page/problems.js",
    "page/state.js",
    "page/engine.js",
    "page/reading.js",
    "page/saving.js",
    "page/drawing.js",
    "page/editor.js",
    "page/puzzle.js",
    "page/graph.js",
    "page/trace.js",
    "page/game.js",
    "page/main.js",
];

fn main() -> Result<(), Box<dyn Error>> {
    let wasm = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: pack ENGINE.wasm")?);
    let (glue, engine) = bind(&wasm)?;

    // A slot in the template is a name between two `@@`, so every second piece is a slot's name.
    let mut out = io::stdout().lock();
    for (index, piece) in join(&["page/index.html"])?.split("@@").enumerate() {
        let text = match piece {
            _ if index % 2 == 0 => piece.to_owned(),
            "style" => join(STYLES)?,
            "engine" => fs::read_to_string(&engine)?,
            "shared" => fs::read_to_string(&glue)? + &join(&["page/calls.js"])?,
            "worker" => join(&["page/worker.js"])?,
            "script" => join(SCRIPTS)?,
            _ => return Err(format!("the page has no slot named {piece}").into()),
        };
        out.write_all(text.as_bytes())?;
    }
    Ok(out.flush()?)
}

/// Reads the files at `paths`, which are relative to `bindings/web`, into one text.
fn join(paths: &[&str]) -> io::Result<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    paths.iter().map(|path| fs::read_to_string(folder.join(path))).collect()
}

/// Runs wasm-bindgen on the file `wasm`, and returns the paths of two files beside it: the
/// JavaScript that calls the engine, and the engine itself, compressed and in Base64.
///
/// wasm-bindgen takes several seconds, so it is skipped if the two files are newer than `wasm`.
/// wasm-bindgen is called as a library, so that its version always matches `Cargo.lock`.
fn bind(wasm: &Path) -> Result<(PathBuf, PathBuf), Box<dyn Error>> {
    let glue = wasm.with_extension("js");
    let engine = wasm.with_extension("base64");
    let modified = |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified());
    let compiled_at = modified(wasm)?;
    if modified(&glue).is_ok_and(|bound_at| bound_at > compiled_at) {
        return Ok((glue, engine));
    }

    let mut bound = Bindgen::new()
        .input_path(wasm)
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let mut compressed = GzEncoder::new(Vec::new(), Compression::best());
    compressed.write_all(&bound.wasm_mut().emit_wasm())?;
    fs::write(&engine, BASE64_STANDARD.encode(compressed.finish()?))?;
    // The JavaScript file is written last, because the check above looks only at its timestamp.
    fs::write(&glue, bound.js())?;
    Ok((glue, engine))
}
