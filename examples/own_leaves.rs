//! The runner alone, with a game's own leaves and senses. Nothing of melee is used.

use riposte::load::kind::{Choice, Number};
use riposte::load::{Loader, Vocabulary};
use riposte::tree::{Agent, Call, NodeId, SenseId, Status};
use riposte::{Name, Time};

const YAML: &str = "
trees:
  villager:
    or:
      - seq: [if: hunger > 6, walk: {to: inn, speed: 3}, emit: eats, set: {hunger: 0}]
      - seq: [walk: field, wait: 2, walk: mill]
";

const PLACES: [(&str, f64); 3] = [("inn", 0.0), ("field", 3.0), ("mill", 9.0)];
const HUNGER: SenseId = 0;

/// What loading makes of a leaf: checked, and with no names left to look up.
struct Walk {
    to: usize,
    speed: f64,
}

#[derive(Default)]
struct Villager {
    frame: i64,
    position: f64,
    hunger: f64,
    /// The node that is using the legs.
    walker: Option<NodeId>,
}

impl Agent<Walk> for Villager {
    fn tick(&mut self, walk: &Walk, call: Call) -> Status {
        let (name, goal) = PLACES[walk.to];
        if call.first {
            println!("{:2} sets off for the {name}", self.frame);
        }
        self.position += (goal - self.position).clamp(-walk.speed, walk.speed);
        self.walker = (self.position != goal).then_some(call.node);
        if self.walker.is_some() { Status::Running } else { Status::Success }
    }

    fn halt(&mut self, walk: &Walk, call: Call) {
        println!("{:2} gives up on the {}", self.frame, PLACES[walk.to].0);
        // The branch that took over has already run, and may have the legs by now.
        self.walker.take_if(|walker| *walker == call.node);
    }

    fn sense(&mut self, _: SenseId) -> f64 {
        self.hunger
    }

    fn set(&mut self, _: SenseId, value: f64) {
        self.hunger = value;
    }

    fn emit(&mut self, signal: Name) {
        println!("{:2} {signal}", self.frame);
    }

    fn now(&self) -> Time {
        Time::frames(self.frame)
    }

    fn random(&mut self) -> f64 {
        fastrand::f64()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let vocabulary = Vocabulary::new()
        .leaf("walk", "Walks to a place.", |args| Walk {
            to: args.required("to", Choice(&PLACES.map(|(name, _)| name)), "Where."),
            speed: args.or("speed", Number(0.1, 10.0), "1", "Metres a frame."),
        })
        .number("hunger", HUNGER, "Grows by 1 a frame.")
        .writable();
    let load = |text: &str| Loader::from_texts(&[("village.yaml", text)]).trees("village.yaml", &vocabulary);

    // One tree serves every villager; each has only a small state of its own.
    let trees = load(YAML)?;
    let tree = trees.get("villager").ok_or("there is no such tree")?;
    let (mut villager, mut state) = (Villager::default(), tree.start());
    for frame in 0..11 {
        villager.frame = frame;
        villager.hunger += 1.0;
        tree.tick(&mut state, &mut villager)?;
    }

    // Arguments are checked at load, not when the branch first runs.
    let mistakes = load(&YAML.replace("mill", "mil").replace("speed: 3", "speed: fast"));
    println!("\n{}", mistakes.err().ok_or("that should not have loaded")?);
    Ok(())
}
