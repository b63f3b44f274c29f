//! The served page's files, joined into one document.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

use crate::assets;

/// This module replaces the `transport.js` that talks to a server.
const TRANSPORT: &str = include_str!("../../web/single/transport.js");

/// The content security policy: the page may run what it carries, and may make no network request.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; \
    worker-src blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

pub fn build(contents: &Value) -> String {
    let mut imports = Map::new();
    let mut styles = String::new();
    let mut page = "";
    let mut icon = String::new();
    for (name, text) in assets::files() {
        match name.rsplit('.').next() {
            Some("html") => page = text,
            Some("css") => styles += text,
            Some("svg") => icon = data_url("image/svg+xml", text),
            _ => {
                let text = if name == "transport.js" { TRANSPORT } else { text };
                // A `data:` URL has no folder that `./` could refer to, so imports go through the
                // import map.
                let text = text
                    .replace("from \"./", "from \"crownhead/")
                    .replace("from \"../", "from \"crownhead/");
                let url = data_url("text/javascript", &text);
                imports.insert(format!("crownhead/{name}"), url.into());
            }
        }
    }
    let head = format!(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <style>{styles}</style>\n\
         <script type=\"importmap\">{}</script>\n\
         <script type=\"application/json\" id=\"contents\">{}</script>\n\
         <script type=\"module\">import \"crownhead/main.js\";</script>\n",
        in_script(&json!({ "imports": imports })),
        in_script(contents),
    );
    let page = page.replace("\"icon.svg\"", &format!("\"{icon}\""));
    let (before, rest) = page.split_once("<!-- Served -->").expect("index.html has the mark");
    let (_, after) = rest.split_once("</head>").expect("index.html has a head");
    format!("{before}{head}</head>{after}")
}

fn data_url(kind: &str, text: &str) -> String {
    format!("data:{kind};charset=utf-8;base64,{}", BASE64_STANDARD.encode(text))
}

/// Writes JSON for a `<script>` element. With `<` escaped, no string can end the element or open a
/// comment in it.
fn in_script(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}
