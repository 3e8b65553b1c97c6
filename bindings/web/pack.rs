//! Packs the engine, the scripts and the styles into one page: `pack ENGINE.wasm`.
//!
//! It binds the engine itself, so that the binder is always of the version in `Cargo.lock`.

use std::error::Error;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

const STYLE: &str =
    concat!(include_str!("../../src/export/page/theme.css"), include_str!("page/style.css"));
/// These share one scope in the page, in this order.
const SCRIPT: &str = concat!(
    include_str!("../../src/export/page/elements.js"),
    include_str!("../../src/export/page/gestures.js"),
    include_str!("page/words.js"),
    include_str!("page/question.js"),
    include_str!("page/engine.js"),
    include_str!("page/editor.js"),
    include_str!("page/puzzle.js"),
    include_str!("page/game.js"),
    include_str!("page/main.js"),
);

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: pack ENGINE.wasm")?;
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(path)
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true);
    let mut bound = bindgen.generate_output()?;
    let mut engine = GzEncoder::new(Vec::new(), Compression::best());
    engine.write_all(&bound.wasm_mut().emit_wasm())?;
    let engine = BASE64_STANDARD.encode(engine.finish()?);
    let worker = format!("{}{}", bound.js(), include_str!("page/worker.js"));

    let mut out = io::stdout().lock();
    for (index, piece) in include_str!("page/index.html").split("@@").enumerate() {
        let text = match piece {
            _ if index % 2 == 0 => piece,
            "style" => STYLE,
            "engine" => &engine,
            "worker" => &worker,
            "script" => SCRIPT,
            _ => return Err(format!("the page has no slot named {piece}").into()),
        };
        out.write_all(text.as_bytes())?;
    }
    Ok(out.flush()?)
}
