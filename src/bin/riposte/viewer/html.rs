//! Puts the page together from its parts.

use maud::{DOCTYPE, PreEscaped, html};
use serde::Serialize;

/// Each after those that it imports. They are joined into one module, so their top-level names must differ.
const SCRIPTS: [&str; 15] = [
    include_str!("page/dom.js"),
    include_str!("page/recording.js"),
    include_str!("page/palette.js"),
    include_str!("page/camera.js"),
    include_str!("page/tags.js"),
    include_str!("page/scenery.js"),
    include_str!("page/arena.js"),
    include_str!("page/advantage.js"),
    include_str!("page/meters.js"),
    include_str!("page/tree.js"),
    include_str!("page/events.js"),
    include_str!("page/screen.js"),
    include_str!("page/controls.js"),
    include_str!("page/live.js"),
    include_str!("page/main.js"),
];

const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'";

/// With no recording, the page joins the live fight of the server that it came from.
pub fn page(recording: Option<&impl Serialize>) -> String {
    let lines = SCRIPTS.iter().flat_map(|script| script.lines()).filter(|line| !line.starts_with("import "));
    // `<` stands only inside JSON's strings, where this escape means the same and cannot end the element.
    let json = serde_json::to_string(&recording).expect("a recording has no maps").replace('<', "\\u003c");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { "Riposte" }
                style { (PreEscaped(include_str!("page/style.css"))) }
            }
            body {
                (PreEscaped(include_str!("page/body.html")))
                script #recording type="application/json" { (PreEscaped(json)) }
                script type="module" { (PreEscaped(lines.collect::<Vec<_>>().join("\n"))) }
            }
        }
    };
    page.into_string()
}
