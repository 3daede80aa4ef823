//! A fight as text for a designer, or as JSON lines.

use std::collections::HashMap;
use std::io::{self, Write};

use anstyle::Style;
use riposte::Name;
use riposte::scenario::{Field, Gauge, Record};
use riposte::sim::{Insight, Playback, Standing};
use serde_json::json;

use crate::exit::{BOLD, CYAN, DIM, YELLOW, json_line};
use crate::narration::{Narration, narrate};

pub trait Printer {
    /// Called for every record, whether or not its frame `is_shown`.
    fn record(&mut self, record: &Record, is_shown: bool, out: &mut dyn Write) -> io::Result<()>;
    fn insight(&mut self, frame: u64, who: &str, insight: &Insight, out: &mut dyn Write) -> io::Result<()>;
    fn trace(&mut self, frame: u64, gauge: &Gauge, value: Field, out: &mut dyn Write) -> io::Result<()>;
    fn end(&mut self, playback: &Playback, out: &mut dyn Write) -> io::Result<()>;
}

pub struct Json;

impl Printer for Json {
    fn record(&mut self, record: &Record, is_shown: bool, out: &mut dyn Write) -> io::Result<()> {
        if is_shown { json_line(out, record) } else { Ok(()) }
    }

    fn insight(&mut self, frame: u64, who: &str, insight: &Insight, out: &mut dyn Write) -> io::Result<()> {
        json_line(
            out,
            &match insight {
                Insight::Changed(change) => json!({"frame": frame, "event": "why", "who": who, "changed": change}),
                Insight::MoveRefused(reason) => {
                    json!({"frame": frame, "event": "why", "who": who, "move_refused": reason})
                }
                Insight::Missed(miss) => json!({"frame": frame, "event": "why", "who": who, "missed": miss}),
                Insight::Decided(it) => {
                    json!({"frame": frame, "event": "why", "who": who, "branch": it.branch, "line": it.line, "stopped": it.stopped})
                }
                Insight::Refused(reason, values) => {
                    json!({"frame": frame, "event": "why", "who": who, "reason": reason, "values": values})
                }
            },
        )
    }

    fn trace(&mut self, frame: u64, gauge: &Gauge, value: Field, out: &mut dyn Write) -> io::Result<()> {
        json_line(
            out,
            &json!({"frame": frame, "event": "trace", "who": gauge.who, "expression": gauge.text, "value": value}),
        )
    }

    fn end(&mut self, _: &Playback, _: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

const TALLIED: [&str; 4] = ["hit", "blocked", "parried", "countered"];

pub struct Text {
    /// Of the column of names.
    width: usize,
    tallies: HashMap<Name, [u32; 4]>,
    last_frame: Option<u64>,
}

impl Text {
    pub fn begin(playback: &Playback, out: &mut dyn Write) -> io::Result<Text> {
        let (encounter, seed) = (playback.encounter(), playback.seed());
        writeln!(out, "{BOLD}{encounter}{BOLD:#}, seed {seed}\n\n{DIM}frame    time{DIM:#}")?;
        let width = playback.fighters().iter().map(|name| name.chars().count()).max().unwrap_or(0);
        Ok(Text { width, tallies: HashMap::new(), last_frame: None })
    }

    fn line(&mut self, frame: u64, who: &str, style: Style, text: &str, out: &mut dyn Write) -> io::Result<()> {
        let is_new = self.last_frame.replace(frame) != Some(frame);
        let when = if is_new { format!("{frame:5} {:6.2}s", frame as f64 / 60.0) } else { String::new() };
        writeln!(out, "{when:13}  {who:0$}  {style}{text}{style:#}", self.width)
    }
}

impl Printer for Text {
    fn record(&mut self, record: &Record, is_shown: bool, out: &mut dyn Write) -> io::Result<()> {
        let Field::Name(who) = record.get("who") else { return Ok(()) };
        if let Some(column) = TALLIED.iter().position(|event| *event == record.event) {
            self.tallies.entry(who).or_default()[column] += 1;
        }
        narrate(record).filter(|_| is_shown).map_or(Ok(()), |it| self.line(record.frame, &who, it.style, &it.text, out))
    }

    fn insight(&mut self, frame: u64, who: &str, insight: &Insight, out: &mut dyn Write) -> io::Result<()> {
        let decision = match insight {
            Insight::Refused(reason, values) => {
                let colon = if values.is_empty() { "" } else { ": " };
                return self.line(
                    frame,
                    who,
                    YELLOW,
                    &format!("? the attack button did not counter: {reason}{colon}{values}"),
                    out,
                );
            }
            Insight::MoveRefused(reason) => {
                return self.line(frame, who, YELLOW, &format!("? the move cannot begin: {reason}"), out);
            }
            Insight::Missed(miss) | Insight::Changed(miss) => {
                let Some(Narration { style, text, .. }) = narrate(miss) else { return Ok(()) };
                return self.line(frame, &miss.get("who").to_string(), style, &format!("? {text}"), out);
            }
            Insight::Decided(decision) => decision,
        };
        self.line(frame, who, BOLD, &format!("? {}", decision.to_string().lines().next().unwrap_or_default()), out)?;
        decision.stopped.iter().try_for_each(|stop| self.line(frame, "", Style::new(), &format!("    {stop}"), out))
    }

    fn trace(&mut self, frame: u64, gauge: &Gauge, value: Field, out: &mut dyn Write) -> io::Result<()> {
        self.line(frame, &gauge.who, CYAN, &format!("{} = {value}", gauge.text), out)
    }

    fn end(&mut self, playback: &Playback, out: &mut dyn Write) -> io::Result<()> {
        let (standings, width) = (playback.standings(), self.width);
        let Some(finished) = playback.records().last() else { return Ok(()) };
        let verdict = match finished.get("winner") {
            Field::Name(team) => format!("{team} won"),
            _ if standings.iter().any(|it| it.is_alive) => "no winner".into(),
            _ => "nobody is left".into(),
        };
        let (frame, checksum) = (finished.frame, finished.get("checksum"));
        writeln!(out, "\n{BOLD}Finished on frame {frame}: {verdict}.{BOLD:#} {DIM}Checksum {checksum}.{DIM:#}\n")?;
        writeln!(out, "{DIM}{:width$}  {:>13}  hits taken  blocks  parries  counters{DIM:#}", "", "health")?;
        for Standing { name, health, max_health, .. } in &standings {
            let [hits, blocks, parries, counters] = self.tallies.get(name).copied().unwrap_or_default();
            let health = format!("{} / {}", (health * 100.0).round() / 100.0, max_health);
            writeln!(out, "{name:width$}  {health:>13}  {hits:10}  {blocks:6}  {parries:7}  {counters:8}")?;
        }
        Ok(())
    }
}
