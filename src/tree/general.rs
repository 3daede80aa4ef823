//! The general nodes that are steps: those with state, a clock or dice, and those that run several children at once.

use super::Status::{Failure, Running, Success};
use super::program::{General, Op, Region};
use super::run::Runner;
use super::state::{DONE, IDLE, Slot};
use super::{Agent, Call, Expr, NodeId, Observer, Status};
use crate::Time;
use crate::tree::Length;

/// The pass count of a `repeat` or `retry` without `times`.
const ENDLESS: u64 = u64::MAX;
/// Each pick reads every option. Once this many have failed in one tick, the rest are sorted instead.
const SINGLE_PICKS: usize = 64;

impl<L, A: Agent<L>, O: Observer<A>> Runner<'_, L, A, O> {
    /// Ticks a general step, and returns its status and its new memory.
    #[inline(never)]
    pub fn general(&mut self, step: &General<L>, node: NodeId, first: bool, mut memory: u64) -> (Status, u64) {
        let children = &*step.children;
        let status = match &step.op {
            Op::Constant(succeeds) => verdict(*succeeds),
            Op::If(condition) => self.test(condition),
            Op::Chance(probability) => verdict(probability.eval(self.agent) > self.agent.random()),
            Op::Emit(signal) => {
                self.agent.emit(*signal);
                Success
            }
            Op::Set(writes) => {
                for (var, value) in writes {
                    let value = value.eval(self.agent);
                    self.agent.set(*var, value);
                }
                Success
            }
            Op::Wait(length) | Op::Timeout(length) => {
                if first {
                    memory = self.deadline(length);
                }
                match (self.has_come(memory), children.first()) {
                    (true, None) => Success,
                    (false, None) => Running,
                    (true, Some(_)) => self.end(children, Failure),
                    (false, Some(child)) => self.child(child),
                }
            }
            Op::All { repoke } => self.all(children, *repoke),
            Op::Race => match children.iter().map(|child| self.child(child)).find(|&status| status != Running) {
                Some(status) => self.end(children, status),
                None => Running,
            },
            Op::Finally => {
                let status = self.child(&children[0]);
                if status != Running {
                    self.clean_up(children);
                }
                status
            }
            Op::WhileAll => self.while_all(children),
            Op::InOrder => self.in_order(children),
            Op::Random(weights) => self.choose(children, weights, first, true),
            Op::Best(scores) => self.choose(children, scores, first, false),
            Op::Repeat(times) | Op::Retry(times) => {
                if first {
                    memory = times.as_ref().map_or(ENDLESS, |times| times.eval(self.agent) as u64);
                }
                self.passes(&children[0], &mut memory, verdict(matches!(step.op, Op::Repeat(_))))
            }
            Op::Once | Op::Cooldown(_) if first && self.is_closed(step) => Failure,
            Op::Once => {
                let status = self.child(&children[0]);
                if status == Success {
                    self.slots[step.lasting].memory = Time::FOREVER.0 as u64;
                }
                status
            }
            Op::Cooldown(length) => {
                // An expression is read on entry, and a fixed range is drawn at the end.
                if first && matches!(length, Length::Frames(_)) {
                    memory = length.draw(self.agent).0 as u64;
                }
                let status = self.child(&children[0]);
                if status == Success || (status == Failure && !first) {
                    self.cool_down(step, length, memory);
                }
                status
            }
            Op::Gate(gate) => {
                let admitted = self.agent.admit(gate, Call { node, first, memory: &mut memory });
                let status = if admitted { self.child(&children[0]) } else { self.end(children, Failure) };
                if status != Running && (admitted || !first) {
                    self.agent.release(gate, Call { node, first: false, memory: &mut memory });
                }
                status
            }
        };
        (status, memory)
    }

    #[inline(always)]
    pub fn test(&mut self, condition: &Expr) -> Status {
        verdict(condition.eval_apart(self.agent) != 0.0)
    }

    /// Halts a running general step.
    #[inline(never)]
    pub fn abandon(&mut self, step: &General<L>, node: NodeId, mut memory: u64) {
        self.end(&step.children, Failure);
        match &step.op {
            Op::Cooldown(length) => self.cool_down(step, length, memory),
            Op::Finally => self.clean_up(&step.children),
            Op::Gate(gate) => self.agent.release(gate, Call { node, first: false, memory: &mut memory }),
            _ => {}
        }
    }

    fn child(&mut self, child: &Region) -> Status {
        let mut slot = self.slots[child.slot];
        let status = self.run(child.entry, &mut slot);
        self.slots[child.slot] = slot;
        status
    }

    /// Ends a step with `status`: halts the children that still run, and forgets them all.
    fn end(&mut self, children: &[Region], status: Status) -> Status {
        for child in children {
            let slot = std::mem::replace(&mut self.slots[child.slot], Slot::IDLE);
            self.halt(slot);
        }
        status
    }

    /// Gives the `then` of a `finally` its one tick.
    fn clean_up(&mut self, children: &[Region]) {
        self.child(&children[1]);
        self.end(children, Success);
    }

    fn deadline(&mut self, length: &Length) -> u64 {
        (self.agent.now() + length.draw(self.agent)).0 as u64
    }

    /// Closes a `cooldown`. `memory` has its length, if that is an expression.
    fn cool_down(&mut self, step: &General<L>, length: &Length, memory: u64) {
        self.slots[step.lasting].memory = match length {
            Length::Fixed(_) => self.deadline(length),
            Length::Frames(_) => (self.agent.now() + Time(memory as i64)).0 as u64,
        };
    }

    fn has_come(&self, deadline: u64) -> bool {
        self.agent.now() >= Time(deadline as i64)
    }

    fn is_closed(&self, step: &General<L>) -> bool {
        let until = self.slots[step.lasting].memory;
        until != 0 && !self.has_come(until)
    }

    fn all(&mut self, children: &[Region], repoke: bool) -> Status {
        let mut running = false;
        for child in children {
            let before = self.slots[child.slot];
            if before.cursor == DONE {
                continue;
            }
            match self.child(child) {
                Running => running = true,
                Failure => return self.end(children, Failure),
                Success if before.is_running() || !repoke => self.slots[child.slot] = Slot::DONE,
                Success => {}
            }
        }
        if running { Running } else { self.end(children, Success) }
    }

    /// The condition is ticked before each pass of the body, and at most one pass begins in a tick.
    fn while_all(&mut self, children: &[Region]) -> Status {
        let (condition, body, mut begun) = (&children[0], &children[1], false);
        loop {
            if !self.slots[body.slot].is_running() {
                if std::mem::replace(&mut begun, true) {
                    return Running;
                } else if let status @ (Success | Failure) = self.child(condition) {
                    return status;
                }
            }
            match self.child(body) {
                Success => {}
                Running => return Running,
                Failure => return self.end(children, Failure),
            }
        }
    }

    /// All run together, and each must succeed on a later tick than the one before it.
    fn in_order(&mut self, children: &[Region]) -> Status {
        let (mut is_next, mut running) = (true, false);
        for child in children {
            if self.slots[child.slot].cursor == DONE {
                continue;
            }
            match self.child(child) {
                Running => running = true,
                Success if is_next => self.slots[child.slot] = Slot::DONE,
                Success | Failure => return self.end(children, Failure),
            }
            is_next = false;
        }
        if running { Running } else { self.end(children, Success) }
    }

    /// Runs passes of `child` while they end in `again`, beginning at most one in this tick.
    fn passes(&mut self, child: &Region, left: &mut u64, again: Status) -> Status {
        let mut begun = false;
        while *left > 0 {
            if !self.slots[child.slot].is_running() && std::mem::replace(&mut begun, true) {
                return Running;
            }
            let status = self.child(child);
            if status != again {
                return status;
            }
            *left -= u64::from(*left != ENDLESS);
        }
        again
    }

    fn choose(&mut self, options: &[Region], values: &[Expr], first: bool, by_weight: bool) -> Status {
        if first {
            for (option, value) in options.iter().zip(values) {
                self.slots[option.slot] = Slot { cursor: IDLE, memory: value.eval(self.agent).to_bits() };
            }
        }
        let mut running = options.iter().copied().find(|option| self.slots[option.slot].is_running());
        let (mut picks, mut ranked) = (0, Vec::new());
        let mut pick = |runner: &mut Self| {
            picks += 1;
            match picks {
                ..=SINGLE_PICKS if by_weight => runner.pick_by_weight(options),
                ..=SINGLE_PICKS => runner.pick_by_score(options),
                _ => ranked.pop().or_else(|| {
                    ranked = runner.rank(options, by_weight);
                    ranked.pop()
                }),
            }
        };
        while let Some(option) = running.take().or_else(|| pick(self)) {
            match self.child(&option) {
                Running => return Running,
                Success => return self.end(options, Success),
                Failure => self.slots[option.slot] = Slot::DONE,
            }
        }
        self.end(options, Failure)
    }

    /// The untried options, the next to be picked last. A weight becomes the score of a race that it wins as often.
    #[cold]
    fn rank(&mut self, options: &[Region], by_weight: bool) -> Vec<Region> {
        let allowed = untried(self.slots, options).filter(|&(_, value)| !by_weight || value > 0.0);
        let mut score = |value: f64| if by_weight { libm::log(1.0 - self.agent.random()) / value } else { value + 0.0 };
        let mut scored: Vec<_> = allowed.map(|(option, value)| (option, score(value))).collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        scored.into_iter().rev().map(|(option, _)| option).collect()
    }

    /// An option of weight 0 or less is never picked.
    fn pick_by_weight(&mut self, options: &[Region]) -> Option<Region> {
        let weighted = || untried(self.slots, options).filter(|&(_, weight)| weight > 0.0);
        let (last, _) = weighted().last()?;
        let mut roll = self.agent.random() * weighted().map(|(_, weight)| weight).sum::<f64>();
        let picked = weighted().find(|(_, weight)| {
            roll -= weight;
            roll < 0.0
        });
        Some(picked.map_or(last, |(option, _)| option))
    }

    /// The earlier option wins a tie.
    fn pick_by_score(&mut self, options: &[Region]) -> Option<Region> {
        let best = untried(self.slots, options).reduce(|best, next| if next.1 > best.1 { next } else { best });
        best.map(|(option, _)| option)
    }
}

fn untried(slots: &[Slot], options: &[Region]) -> impl Iterator<Item = (Region, f64)> {
    let idle = options.iter().filter(|option| slots[option.slot].cursor == IDLE);
    idle.map(|option| (*option, f64::from_bits(slots[option.slot].memory)))
}

pub(crate) fn verdict(succeeds: bool) -> Status {
    if succeeds { Success } else { Failure }
}
