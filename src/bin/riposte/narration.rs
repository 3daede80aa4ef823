//! Puts each event into words and colours, for the terminal and the page.

use anstyle::Style;
use riposte::internal::EventType;
use riposte::scenario::{Field, Record};

use crate::exit::{CYAN, DIM, GREEN, RED, YELLOW};

pub struct Narration {
    /// What `who` did or suffered.
    pub text: String,
    pub style: Style,
    /// For an event that decides a fight: its colour on the page, and the word that the arena shows.
    pub mark: Option<[&'static str; 2]>,
}

fn plain(style: Style, text: impl Into<String>) -> Option<Narration> {
    Some(Narration { text: text.into(), style, mark: None })
}

fn marked(style: Style, mark: [&'static str; 2], text: String) -> Option<Narration> {
    Some(Narration { text, style, mark: Some(mark) })
}

/// `None` for what a reader can take for granted.
pub fn narrate(record: &Record) -> Option<Narration> {
    let Some(event) = EventType::named(record.event) else { return narrate_note(record) };
    let get = |key| record.get(key);
    let by = if get("by") == Field::Nothing { String::new() } else { format!(" by {}", get("by")) };
    let blow =
        if get("by") == Field::Nothing { get("move").to_string() } else { format!("{}'s {}", get("by"), get("move")) };
    let unless_zero = |key, text: String| (get(key) != Field::Number(0.0)).then_some(text);
    let cost = || {
        let parts = [
            unless_zero("damage", format!("{} damage", get("damage"))),
            unless_zero("combo", format!("combo {}", get("combo"))),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) }
    };
    let normal = Style::new();
    match event {
        EventType::MoveBegan => match get("cues") {
            Field::Names(cues) if !cues.is_empty() => plain(normal, format!("began {} {}", get("move"), get("cues"))),
            _ => plain(normal, format!("began {}", get("move"))),
        },
        EventType::MoveEnded if get("interrupted") == Field::Flag(true) => {
            plain(DIM, format!("had {} interrupted", get("move")))
        }
        EventType::MoveEnded | EventType::MoveOccurred => None,
        EventType::Hit => marked(RED, ["#ff7585", "hit"], format!("was hit by {blow}{}", cost())),
        EventType::Blocked => {
            marked(CYAN, ["#8fd3ff", "blocked"], format!("blocked {blow} with {}{}", get("hurtbox"), cost()))
        }
        EventType::Parried => marked(CYAN.bold(), ["#62e6f5", "parried"], format!("parried {blow}")),
        EventType::Countered => {
            let text = format!("countered {} with {} (substate {})", get("target"), get("move"), get("substate"));
            marked(GREEN.bold(), ["#d77bff", "counter"], text)
        }
        EventType::CounterRefused => {
            marked(YELLOW, ["#e8c547", "counter refused"], format!("could not counter: {}", get("reason")))
        }
        EventType::GuardRaised => plain(DIM, "raised its guard"),
        EventType::GuardLowered => plain(DIM, "lowered its guard"),
        EventType::ParryBegan => plain(normal, "began a parry"),
        EventType::Repelled => marked(YELLOW, ["#e8c547", "repelled"], format!("was repelled{by}")),
        EventType::Launched => marked(YELLOW, ["#ef9440", "launched"], format!("was launched{by}")),
        EventType::HitWall => marked(YELLOW, ["#ef9440", "wall"], format!("was pushed into a wall{by}")),
        EventType::Landed => plain(normal, "landed"),
        EventType::GuardBroken => {
            marked(YELLOW.bold(), ["#f08ac9", "guard broken"], format!("had its guard broken{by}"))
        }
        EventType::Damaged => {
            marked(RED, ["#ff7585", "hurt"], format!("lost {} health{}", get("amount"), by.replace(" by ", " to ")))
        }
        EventType::Healed => plain(GREEN, format!("healed {}", get("amount"))),
        EventType::Died => {
            marked(RED, ["#ff7585", "died"], if by.is_empty() { "died".into() } else { format!("died, killed{by}") })
        }
        EventType::Signal => plain(normal, format!("signalled {}", get("name"))),
        EventType::ActionBegan => plain(normal, format!("began the action {}", get("name"))),
        EventType::ActionHalted => plain(DIM, format!("had the action {} halted", get("name"))),
    }
}

/// The records that are no events of the world.
fn narrate_note(record: &Record) -> Option<Narration> {
    let get = |key| record.get(key);
    let text = match (record.event, get("winner")) {
        ("finished", Field::Name(team)) => format!("The winner is {team}."),
        ("finished", _) => "It ends with no winner.".into(),
        ("missed", _) => {
            let how = match (get("invulnerable"), get("metres")) {
                (Field::Flag(true), _) => ", which was invulnerable".into(),
                _ if get("pillar") == Field::Flag(true) => ", which was behind a pillar".into(),
                (_, Field::Number(metres @ 0.01..)) => format!(" by {metres:.2} m"),
                _ => " by under 0.01 m".into(),
            };
            format!("had {} miss {}{how}", get("move"), get("target"))
        }
        ("changed", _) => {
            let rule = if get("rule") == Field::Nothing { String::new() } else { format!(" {}", get("rule")) };
            let change = format!("{} of {} from {} to {}", get("value"), get("move"), get("from"), get("to"));
            format!("had its `{}` rule{rule} change {change}  ({})", get("trigger"), get("line"))
        }
        // A later release has recorded it.
        _ => record.to_string(),
    };
    plain(Style::new(), text)
}
