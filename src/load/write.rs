//! Writes an encounter, and what happened in it, as YAML.

use std::fmt::Write;

use super::content::encounters::BUTTONS;
use crate::Name;
use crate::combat::{Arena, Button, Command, Walls};
use crate::load::yaml::flow::scalar;
use crate::scenario::{Cue, Encounter, Entrant, Field, Record};
use crate::world::{Content, Control};

/// A whole file that holds these encounters and includes the file at `include`, which `content` was loaded from.
pub fn encounters_to_yaml(encounters: &[Encounter], content: &Content, include: &str) -> String {
    let mut text = format!("include: [{}]\n\nencounters:\n", scalar(include));
    for encounter in encounters {
        text += &format!("  {}:\n    frames: {}\n", scalar(&encounter.name), encounter.frames);
        text += &arena(&encounter.arena);
        text += "    fighters:\n";
        text.extend(encounter.fighters.iter().map(|fighter| entrant(fighter, content)));
    }
    text
}

/// A `tests:` section whose one test expects the contacts, counters and deaths among the encounter's `records`, with
/// their damage, and no others.
pub fn test_to_yaml(encounter: Name, records: &[Record]) -> String {
    const DECISIVE: [&str; 6] = ["hit", "blocked", "parried", "countered", "guard_broken", "died"];
    let pattern = |record: &Record| {
        let field = |key| match record.get(key) {
            Field::Name(name) => format!("{key}: {}, ", scalar(&name)),
            Field::Number(number) => format!("{key}: {}, ", scalar(&number)),
            _ => String::new(),
        };
        format!("      - {{{}frame: {}}}\n", ["event", "who", "by", "move", "damage"].map(field).concat(), record.frame)
    };
    let expected = records.iter().filter(|record| DECISIVE.contains(&record.event) || record.event == "finished");
    let count = |event| {
        format!("      - {{event: {event}, times: {}}}\n", records.iter().filter(|it| it.event == event).count())
    };
    let (title, name) = (scalar(&format!("{encounter} still goes as it was played")), scalar(&encounter));
    let (expect, count) = (expected.map(pattern).collect::<String>(), DECISIVE.map(count).concat());
    format!("tests:\n  {title}:\n    encounter: {name}\n    expect:\n{expect}    count:\n{count}")
}

fn numbers(numbers: &[f32]) -> String {
    format!("[{}]", numbers.iter().map(scalar).collect::<Vec<_>>().join(", "))
}

fn arena(arena: &Arena) -> String {
    let mut text = String::from(if arena.is_open() { "" } else { "    arena:\n" });
    text.extend(arena.walls.map(|walls| match walls {
        Walls::Size(size) => format!("      size: {}\n", numbers(&size)),
        Walls::Radius(radius) => format!("      radius: {}\n", scalar(&radius)),
    }));
    text.extend(arena.pillars.first().map(|_| "      pillars:\n"));
    text.extend(
        arena
            .pillars
            .iter()
            .map(|it| format!("        - {{at: {}, radius: {}}}\n", numbers(&it.at), scalar(&it.radius))),
    );
    text
}

fn entrant(Entrant { name, def, script }: &Entrant, content: &Content) -> String {
    let definitions = &*content.0;
    let character = definitions.tables.find_character(&def.character);
    let mut text = format!("      {}:\n", scalar(name));
    let mut key = |key: &str, value: String| _ = writeln!(text, "        {key}: {value}");
    key("character", scalar(&def.character));
    key("at", numbers(&def.at));
    // With its sign, so that it is not taken for a fighter that is called by a number.
    key("facing", format!("{}{}", if def.facing.is_sign_positive() { "+" } else { "" }, scalar(&def.facing)));
    def.team.into_iter().for_each(|team| key("team", scalar(&team)));
    if def.time_scale != 1.0 {
        key("time_scale", scalar(&def.time_scale));
    }
    let is_flag = |name: Name| {
        character.is_some_and(|id| definitions.tables[id].vars.iter().any(|var| var.name == name && var.is_flag))
    };
    let var = |&(name, value): &(Name, f64)| {
        format!("{}: {}", scalar(&name), if is_flag(name) { scalar(&(value != 0.0)) } else { scalar(&value) })
    };
    let start = [
        def.health.map(|health| format!("health: {}", scalar(&health))),
        (def.posture > 0.0).then(|| format!("posture: {}", scalar(&def.posture))),
        (def.combo > 0.0).then(|| format!("combo: {}", scalar(&def.combo))),
        (!def.vars.is_empty())
            .then(|| format!("vars: {{{}}}", def.vars.iter().map(var).collect::<Vec<_>>().join(", "))),
    ];
    if start.iter().any(Option::is_some) {
        key("start", format!("{{{}}}", start.into_iter().flatten().collect::<Vec<_>>().join(", ")));
    }
    match def.control {
        Control::OwnTree => {}
        Control::Puppet => key("script", "[]".into()),
        Control::Tree(tree) => {
            let program = character.and_then(|id| definitions.find_program(id, |program| program.name == tree));
            key("tree", program.map_or(scalar(&tree), |index| definitions.programs[index].written.clone()));
        }
        Control::Player if script.is_empty() => key("script", "[]".into()),
        Control::Player => text.extend(std::iter::once("        script:\n".into()).chain(script.iter().map(cue))),
    }
    text
}

fn cue(Cue { at, command }: &Cue) -> String {
    let button = |button: &Button| BUTTONS[*button as usize].0;
    let command = match command {
        Command::Press(it) => format!("press: {}", button(it)),
        Command::Hold(it) => format!("hold: {}", button(it)),
        Command::Release(it) => format!("release: {}", button(it)),
        Command::Play(name) => format!("play: {}", scalar(name)),
        Command::Walk(direction) => format!("walk: {}", numbers(direction)),
        Command::Face(degrees) => format!("face: {}", scalar(degrees)),
        Command::Block { with, held } => {
            format!("{}: block, with: {}", if *held { "hold" } else { "press" }, scalar(with))
        }
        Command::FaceTarget => "face: target".into(),
        // No script has one.
        Command::Report(_) => return String::new(),
    };
    format!("          - {{at: {at}, {command}}}\n")
}
