//! An agent whose leaves answer by a seeded script, and which writes down everything that it is asked.

use riposte::tree::{Agent, Call, NodeId, SenseId, Status};
use riposte::{Name, Time};

#[derive(Clone, Debug, PartialEq)]
pub enum Asked {
    Tick { leaf: u32, node: NodeId, first: bool, memory: u64, answer: Status },
    Halt { leaf: u32, node: NodeId, memory: u64 },
    Admit { gate: u32, first: bool, memory: u64, answer: bool },
    Release { gate: u32, memory: u64 },
    Emit(Name),
}

#[derive(Clone)]
pub struct Puppet {
    pub now: Time,
    pub log: Vec<Asked>,
    pub vars: [f64; 2],
    dice: fastrand::Rng,
}

impl Puppet {
    pub fn new(seed: u64) -> Puppet {
        Puppet { now: Time::ZERO, log: Vec::new(), vars: [1.0, 2.0], dice: fastrand::Rng::with_seed(seed) }
    }
}

impl Agent<u32> for Puppet {
    fn tick(&mut self, &leaf: &u32, call: Call) -> Status {
        use Status::{Failure, Running, Success};
        let answers = match leaf % 4 {
            0 => [Success, Failure, Failure, Failure],
            1 => [Success, Success, Success, Failure],
            2 => [Success, Running, Running, Running],
            _ => [Success, Failure, Running, Running],
        };
        let answer = answers[self.dice.usize(..4)];
        self.log.push(Asked::Tick { leaf, node: call.node, first: call.first, memory: *call.memory, answer });
        *call.memory += u64::from(leaf) + 1;
        answer
    }

    fn halt(&mut self, &leaf: &u32, call: Call) {
        self.log.push(Asked::Halt { leaf, node: call.node, memory: *call.memory });
    }

    fn admit(&mut self, &gate: &u32, call: Call) -> bool {
        let answer = self.dice.u8(..5) > 0;
        self.log.push(Asked::Admit { gate, first: call.first, memory: *call.memory, answer });
        *call.memory += 1;
        answer
    }

    fn release(&mut self, &gate: &u32, call: Call) {
        self.log.push(Asked::Release { gate, memory: *call.memory });
    }

    fn now(&self) -> Time {
        self.now
    }

    fn random(&mut self) -> f64 {
        self.dice.f64()
    }

    fn sense(&mut self, sense: SenseId) -> f64 {
        self.vars[sense as usize]
    }

    fn set(&mut self, sense: SenseId, value: f64) {
        self.vars[sense as usize] = value;
    }

    fn emit(&mut self, signal: Name) {
        self.log.push(Asked::Emit(signal));
    }
}
