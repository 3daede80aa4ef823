//! A striker called `a` at the origin, and a guard called `b` facing it from 1.2 m. A jab begun on frame 0 lands on 10.

use riposte::load::Loader;
use riposte::scenario::Record;
use riposte::sim::Fight;
use riposte::{FighterView, Project};

const CONTENT: &str = "
moves:
  jab: {windup: 10, active: 2, recovery: 10, reach: 1.3, damage: 10, hitstun: 20, blockstun: 5, substate: 1}
  jab_2: {extends: jab}
  answer: {windup: 4, active: 2, recovery: 10, reach: 1.5, damage: 20, substate: 2}
  dart: {kind: projectile, windup: 5, active: 1, recovery: 5, speed: 30, reach: 10, damage: 7}
  stretch: {windup: 3, recovery: 30}
actions:
  vanish: {takes: 20}
characters:
  striker: {item_id: 22, attack: jab, vars: {n: 0}}
  guard: {attack: jab, hurtboxes: {shield: {arc: 120}}, parry: {}, counter: {move: answer}, vars: {n: 0}}
  dummy: {}
encounters:
  duel:
    frames: 120
    fighters:
      a: {character: striker, at: [0, 0, 0]}
      b: {character: guard, at: [0, 0, 1.2], facing: 180}
";

#[derive(Clone)]
pub struct Duel {
    text: String,
    overrides: Vec<String>,
}

/// Each side is a script such as `0 press: attack; 5 hold: block`, or `tree: ` and a node, or empty.
pub fn duel(a: &str, b: &str) -> Duel {
    Duel { text: CONTENT.into(), overrides: Vec::new() }.drive("a", a).drive("b", b)
}

impl Duel {
    /// `a.` and `b.` stand for the two fighters' paths.
    pub fn set(mut self, assignment: &str) -> Duel {
        let is_fighter = assignment.as_bytes()[1] == b'.';
        self.overrides.push(format!("{}{assignment}", if is_fighter { "encounters.duel.fighters." } else { "" }));
        self
    }

    pub fn in_arena(self, keys: &str) -> Duel {
        self.set(&format!("encounters.duel.arena={{{keys}}}"))
    }

    /// Adds a fighter, whose name must be one letter.
    pub fn with(mut self, name: &str, keys: &str, driver: &str) -> Duel {
        self.text += &format!("      {name}: {{{keys}}}\n");
        self.drive(name, driver)
    }

    fn drive(self, name: &str, driver: &str) -> Duel {
        let line =
            |line: &str| line.trim().split_once(' ').map(|(at, command)| format!("{{at: {at}, {command}}}")).unwrap();
        match driver.strip_prefix("tree: ") {
            _ if driver.is_empty() => self,
            Some(tree) => self.set(&format!("{name}.tree={tree}")),
            None => {
                self.set(&format!("{name}.script=[{}]", driver.split(';').map(line).collect::<Vec<_>>().join(", ")))
            }
        }
    }

    pub fn load(&self) -> Result<Project, riposte::load::LoadError> {
        let texts = [("duel.yaml", self.text.as_str())];
        self.overrides.iter().fold(Loader::from_texts(&texts), |loader, it| loader.set(it)).project("duel.yaml")
    }

    pub fn error(&self) -> String {
        self.load().unwrap_err().diagnostics[0].message.clone()
    }

    pub fn start(&self, seed: u64) -> Fight {
        let project = self.load().unwrap();
        Fight::new(&project.content, &project.encounters[0], seed).unwrap()
    }

    /// The fight as it stands when `frames` have been played.
    pub fn after(&self, frames: u64) -> Fight {
        let mut fight = self.start(0);
        (0..frames).for_each(|_| assert!(fight.step()));
        fight
    }

    /// The events of these kinds, each as `frame who event`, and then the fields named after a `/`:
    /// `tell("hit blocked / move")` gives `10 b hit jab`.
    pub fn tell(&self, what: &str) -> String {
        tell(&self.start(0).play(), what)
    }
}

pub fn tell(records: &[Record], what: &str) -> String {
    let (events, fields) = what.split_once('/').unwrap_or((what, ""));
    let line = |record: &Record| {
        let words = ["frame", "who", "event"]
            .into_iter()
            .chain(fields.split_whitespace())
            .map(|key| record.get(key).to_string());
        words.filter(|word| word != "null").collect::<Vec<_>>().join(" ")
    };
    records
        .iter()
        .filter(|it| events.split_whitespace().any(|event| event == it.event))
        .map(line)
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn fighter<'a>(fight: &'a Fight, name: &str) -> FighterView<'a> {
    let (_, id) = fight.fighters().iter().find(|(own, _)| *own == name).unwrap();
    fight.world().fighter(*id).unwrap()
}

/// Its position in whole centimetres.
pub fn place(fight: &Fight, name: &str) -> [i32; 3] {
    fighter(fight, name).position().map(|metres| (metres * 100.0).round() as i32)
}
