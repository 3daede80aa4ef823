//! `riposte frames`, `graph` and `schema`: content described without running it.

use std::path::PathBuf;

use riposte::sim::{FrameData, frame_data};
use riposte::tree::NodeSource;

use crate::exit::{DIM, Outcome, YELLOW, json_line, printing, remark};
use crate::files;
use crate::output::{Kind, Outputs};

#[derive(clap::Args)]
pub struct Frames {
    /// The YAML file
    file: PathBuf,
    /// Print one JSON object for each hit of each move
    #[arg(long)]
    json: bool,
}

impl Frames {
    pub fn run(&self) -> Outcome {
        let moves = frame_data(&files::load(&self.file, &[])?.content);
        printing(|out| {
            if self.json {
                return Ok(moves.iter().try_for_each(|it| json_line(out, it))?);
            }
            let title = |it: &FrameData| it.hit.map_or(it.name.to_string(), |hit| format!("{}, hit {hit}", it.name));
            let width = moves.iter().map(|it| title(it).chars().count()).fold(4, usize::max);
            writeln!(out, "{DIM}{:width$}  startup  active  recovery  on_hit  on_block  damage{DIM:#}", "move")?;
            for it in &moves {
                let [on_hit, on_block] =
                    [it.on_hit, it.on_block].map(|frames| frames.map_or("-".into(), |it| format!("{it:+}")));
                write!(
                    out,
                    "{:width$}  {:7}  {:6}  {:8}  {on_hit:>6}  {on_block:>8}  {:6}",
                    title(it),
                    it.startup,
                    it.active,
                    it.recovery,
                    it.damage
                )?;
                match it.too_fast {
                    true => writeln!(
                        out,
                        "  {YELLOW}too fast to react to ({:.0} ms){YELLOW:#}",
                        it.startup as f64 * 1000.0 / 60.0
                    )?,
                    false => writeln!(out)?,
                }
            }
            Ok(())
        })
    }
}

#[derive(clap::Args)]
pub struct Graph {
    /// The YAML file
    file: PathBuf,
    /// The tree; the file's first if left out
    tree: Option<String>,
    /// Draw only this many levels below the root
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
}

/// Mermaid refuses a chart with more edges or characters than these, unless it is configured otherwise.
const MERMAID_LIMITS: (usize, usize) = (500, 50_000);

/// Mermaid reads `#35;` as a character, so nothing in a name can end its label or act as markup.
fn escaped(text: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || " _.,+-=/".contains(c);
    let text = text.replace(": ", "\0");
    let piece = |c: char| {
        if c == '\0' {
            ": ".into()
        } else if is_safe(c) {
            c.to_string()
        } else {
            format!("#{};", u32::from(c))
        }
    };
    // Any line with `direction LR` in it would be taken for that statement.
    text.chars().map(piece).collect::<String>().replace("direction ", "direction#32;")
}

fn caption(node: &NodeSource) -> String {
    let names = node.label.iter().map(String::as_str).chain(node.calls.iter().map(|(name, _)| name.as_str()));
    names.map(|name| format!("<b>{}</b><br>", escaped(name))).chain([escaped(&node.text)]).collect()
}

/// The chart down to `depth`, and how many edges it has. A node whose children are left out says so.
fn chart(name: &str, nodes: &[NodeSource], depth: usize) -> (String, usize) {
    let (mut text, mut edges) = (format!("flowchart LR\n  tree[[\"{}\"]]\n", escaped(name)), 0);
    let mut depths = Vec::new();
    for (id, node) in nodes.iter().enumerate() {
        depths.push(node.parent.map_or(0, |parent| depths[parent as usize] + 1));
        if depths[id] > depth {
            continue;
        }
        let has_children = nodes.get(id + 1).is_some_and(|next| next.parent == Some(id as u32));
        let (open, close) = if has_children { ("[", "]") } else { ("([", "])") };
        let parent = node.parent.map_or("tree".into(), |parent| format!("n{parent}"));
        let class = if node.built_in { ":::built_in" } else { "" };
        let more = if has_children && depths[id] == depth { " ..." } else { "" };
        text += &format!("  {parent} --> n{id}{open}\"{}{more}\"{close}{class}\n", caption(node));
        edges += 1;
    }
    (text + "  classDef built_in fill:#f3f3f3,stroke:#aaa,color:#555\n", edges)
}

impl Graph {
    pub fn run(&self) -> Outcome {
        let project = files::load(&self.file, &[])?;
        let (name, nodes) = project.outline(self.tree.as_deref())?;
        let fits = |(text, edges): &(String, usize)| *edges <= MERMAID_LIMITS.0 && text.len() <= MERMAID_LIMITS.1;
        let whole = chart(&name, nodes, self.depth.unwrap_or(usize::MAX));
        if !fits(&whole) {
            let deepest = (0..).take_while(|&depth| fits(&chart(&name, nodes, depth))).last().unwrap_or(0);
            remark(format_args!(
                "{YELLOW}warning{YELLOW:#}: this chart of {} edges is more than Mermaid draws by default; `--depth {deepest}` fits",
                whole.1
            ));
        }
        printing(|out| Ok(out.write_all(whole.0.as_bytes())?))
    }
}

#[derive(clap::Args)]
pub struct Schema {
    /// Write the reference of every node and key, as Markdown
    #[arg(long)]
    markdown: bool,
    /// Write to this file, as UTF-8 under any shell; it is printed if left out
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Schema {
    pub fn run(&self) -> Outcome {
        let text =
            if self.markdown { riposte::internal::reference() } else { format!("{:#}\n", riposte::load::schema()) };
        let kind = if self.markdown { Kind::Reference } else { Kind::Schema };
        match Outputs::sparing(Vec::new()).claim(&self.out, kind)? {
            Some(file) => file.write(text.as_bytes()),
            None => printing(|out| Ok(out.write_all(text.as_bytes())?)),
        }
    }
}
