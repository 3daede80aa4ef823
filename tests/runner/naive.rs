//! The node rules as plain recursion, with no thought for speed. The compiled runner must agree with it.

use riposte::Time;
use riposte::bonsai_bt::Behavior as B;
use riposte::tree::Status::{Failure, Running, Success};
use riposte::tree::{Agent, Behavior, Call, Node, NodeId, Status};

use crate::puppet::Puppet;

pub type Answers = Vec<(NodeId, Status)>;

pub struct Naive<'a> {
    behavior: &'a Behavior<u32>,
    id: NodeId,
    children: Vec<Naive<'a>>,
    running: bool,
    progress: Progress,
    closed_until: Time,
}

/// Forgotten whenever the node ends.
#[derive(Default)]
struct Progress {
    current: usize,
    done: Vec<usize>,
    options: Vec<(usize, f64)>,
    passes: u64,
    limit: Option<u64>,
    deadline: Time,
    memory: u64,
}

fn children(behavior: &Behavior<u32>) -> Vec<&Behavior<u32>> {
    match behavior {
        B::Sequence(all)
        | B::Select(all)
        | B::Race(all)
        | B::Action(Node::Or(all) | Node::And(all) | Node::ReactiveSeq(all)) => all.iter().collect(),
        B::Action(Node::Random(options) | Node::Best(options)) => options.iter().map(|(_, child)| child).collect(),
        B::Action(Node::Finally(child, then)) => vec![child, then],
        B::Invert(child) | B::AlwaysSucceed(child) => vec![child],
        B::Action(Node::Commit(child) | Node::ForceFailure(child) | Node::Once(child) | Node::Gate(_, child)) => {
            vec![child]
        }
        B::Action(
            Node::Repeat(_, child) | Node::Retry(_, child) | Node::Timeout(_, child) | Node::Cooldown(_, child),
        ) => {
            vec![child]
        }
        _ => vec![],
    }
}

impl<'a> Naive<'a> {
    pub fn new(behavior: &'a Behavior<u32>, next_id: &mut NodeId) -> Naive<'a> {
        let id = *next_id;
        *next_id += 1;
        let children = children(behavior).into_iter().map(|child| Naive::new(child, next_id)).collect();
        Naive { behavior, id, children, running: false, progress: Progress::default(), closed_until: Time::ZERO }
    }

    pub fn tick(&mut self, agent: &mut Puppet, answers: &mut Answers) -> Status {
        let status = self.answer(agent, answers);
        self.running = status == Running;
        if !self.running {
            self.forget(agent);
        }
        answers.push((self.id, status));
        status
    }

    pub fn halt(&mut self, agent: &mut Puppet) {
        if !std::mem::take(&mut self.running) {
            return;
        }
        let mut memory = self.progress.memory;
        self.forget(agent);
        let call = Call { node: self.id, first: false, memory: &mut memory };
        match self.behavior {
            B::Action(Node::Leaf(leaf)) => agent.halt(leaf, call),
            B::Action(Node::Gate(gate, _)) => agent.release(gate, call),
            B::Action(Node::Finally(..)) => _ = self.children[1].tick(agent, &mut Vec::new()),
            B::Action(Node::Cooldown(length, _)) => self.closed_until = agent.now + length.draw(agent),
            _ => {}
        }
    }

    /// Whether that node is the `then` of a `finally`. Its call is compared, but not its place among the answers.
    pub fn is_a_clean_up(&self, node: NodeId) -> bool {
        matches!(self.behavior, B::Action(Node::Finally(..))) && self.children[1].id == node
            || self.children.iter().rfind(|child| child.id <= node).is_some_and(|child| child.is_a_clean_up(node))
    }

    fn forget(&mut self, agent: &mut Puppet) {
        self.children.iter_mut().for_each(|child| child.halt(agent));
        self.progress = Progress::default();
    }

    fn is_committed(&self) -> bool {
        self.running
            && match self.behavior {
                B::Action(Node::Commit(_)) => true,
                B::Action(Node::Or(_)) => false,
                _ => self.children.iter().any(Naive::is_committed),
            }
    }

    fn answer(&mut self, agent: &mut Puppet, answers: &mut Answers) -> Status {
        let (first, children, progress) = (!self.running, &mut self.children, &mut self.progress);
        let node = match self.behavior {
            B::Action(node) => node,
            B::WaitForever => return Running,
            B::Invert(_) => return self.mapped(Failure, Success, agent, answers),
            B::AlwaysSucceed(_) => return self.mapped(Success, Success, agent, answers),
            B::Race(_) => {
                let mut statuses = children.iter_mut().map(|child| child.tick(agent, answers));
                return statuses.find(|&status| status != Running).unwrap_or(Running);
            }
            list => {
                let onward = if matches!(list, B::Sequence(_)) { Success } else { Failure };
                while let Some(child) = children.get_mut(progress.current) {
                    match child.tick(agent, answers) {
                        status if status == onward => progress.current += 1,
                        status => return status,
                    }
                }
                return onward;
            }
        };
        let truth = |holds| if holds { Success } else { Failure };
        match node {
            Node::Leaf(leaf) => agent.tick(leaf, Call { node: self.id, first, memory: &mut self.progress.memory }),
            Node::Success => Success,
            Node::Failure => Failure,
            Node::If(condition) => truth(condition.eval(agent) != 0.0),
            Node::Chance(probability) => truth(agent.random() < probability.eval(agent)),
            Node::Emit(signal) => {
                agent.emit(*signal);
                Success
            }
            Node::Set(writes) => {
                for (var, value) in writes {
                    agent.vars[*var as usize] = value.eval(agent);
                }
                Success
            }
            Node::Commit(_) => self.mapped(Success, Failure, agent, answers),
            Node::ForceFailure(_) => self.mapped(Failure, Failure, agent, answers),
            Node::Or(_) => self.or(agent, answers),
            Node::ReactiveSeq(_) => {
                for index in 0..self.children.len() {
                    let status = self.children[index].tick(agent, answers);
                    if status != Success {
                        self.children[index + 1..].iter_mut().for_each(|later| later.halt(agent));
                        return status;
                    }
                }
                Success
            }
            Node::Finally(..) => {
                let status = self.children[0].tick(agent, answers);
                if status != Running {
                    self.children[1].tick(agent, &mut Vec::new());
                }
                status
            }
            Node::And(_) => self.and(agent, answers),
            _ => self.timed(node, agent, answers),
        }
    }

    fn mapped(&mut self, success: Status, failure: Status, agent: &mut Puppet, answers: &mut Answers) -> Status {
        match self.children[0].tick(agent, answers) {
            Success => success,
            Failure => failure,
            Running => Running,
        }
    }

    fn or(&mut self, agent: &mut Puppet, answers: &mut Answers) -> Status {
        for index in self.children.iter().position(Naive::is_committed).unwrap_or(0)..self.children.len() {
            let status = self.children[index].tick(agent, answers);
            if status != Failure {
                self.children[index + 1..].iter_mut().for_each(|later| later.halt(agent));
                return status;
            }
        }
        Failure
    }

    fn and(&mut self, agent: &mut Puppet, answers: &mut Answers) -> Status {
        for (index, child) in self.children.iter_mut().enumerate() {
            let had_run = child.running;
            if !self.progress.done.contains(&index) {
                match child.tick(agent, answers) {
                    Failure => return Failure,
                    Success if had_run => self.progress.done.push(index),
                    _ => {}
                }
            }
        }
        if self.children.iter().any(|child| child.running) { Running } else { Success }
    }

    fn timed(&mut self, node: &Node<u32>, agent: &mut Puppet, answers: &mut Answers) -> Status {
        let (first, progress) = (!self.running, &mut self.progress);
        if let (true, Node::Wait(length) | Node::Timeout(length, _)) = (first, node) {
            progress.deadline = agent.now + length.draw(agent);
        }
        match node {
            Node::Wait(_) if agent.now >= progress.deadline => Success,
            Node::Wait(_) => Running,
            Node::Timeout(..) if agent.now >= progress.deadline => Failure,
            Node::Timeout(..) => self.children[0].tick(agent, answers),
            Node::Once(_) | Node::Cooldown(..) if agent.now < self.closed_until => Failure,
            Node::Once(_) | Node::Cooldown(..) => {
                let status = self.children[0].tick(agent, answers);
                match (node, status, first) {
                    (Node::Once(_), Success, _) => self.closed_until = Time::FOREVER,
                    (Node::Cooldown(length, _), Success, _) | (Node::Cooldown(length, _), Failure, false) => {
                        self.closed_until = agent.now + length.draw(agent);
                    }
                    _ => {}
                }
                status
            }
            Node::Gate(gate, _) => {
                let admitted = agent.admit(gate, Call { node: self.id, first, memory: &mut progress.memory });
                let status = if admitted { self.children[0].tick(agent, answers) } else { Failure };
                if status != Running && (admitted || !first) {
                    self.children[0].halt(agent);
                    agent.release(gate, Call { node: self.id, first: false, memory: &mut progress.memory });
                }
                status
            }
            Node::Repeat(times, _) | Node::Retry(times, _) => {
                let again = if matches!(node, Node::Repeat(..)) { Success } else { Failure };
                if first {
                    progress.limit = times.as_ref().map(|times| times.eval(agent) as u64);
                }
                for _ in 0..if self.children[0].running { 2 } else { 1 } {
                    if progress.limit == Some(progress.passes) {
                        break;
                    }
                    match self.children[0].tick(agent, answers) {
                        status if status == again => progress.passes += 1,
                        status => return status,
                    }
                }
                if progress.limit == Some(progress.passes) { again } else { Running }
            }
            _ => self.choose(node, agent, answers),
        }
    }

    fn choose(&mut self, node: &Node<u32>, agent: &mut Puppet, answers: &mut Answers) -> Status {
        let (Node::Random(options) | Node::Best(options)) = node else { unreachable!() };
        let (weighted, progress) = (matches!(node, Node::Random(_)), &mut self.progress);
        if !self.running {
            progress.options = options.iter().map(|(value, _)| value.eval(agent)).enumerate().collect();
            if weighted {
                progress.options.retain(|&(_, weight)| weight > 0.0);
            } else {
                progress.options.sort_by(|a, b| b.1.total_cmp(&a.1));
            }
        }
        loop {
            if !self.children.iter().any(|child| child.running) {
                if progress.options.is_empty() {
                    return Failure;
                }
                let up_to = |count: usize| progress.options[..count].iter().map(|option| option.1).sum::<f64>();
                let roll = if weighted { agent.random() * up_to(progress.options.len()) } else { f64::MIN };
                let pick = (0..).find(|&index| roll < up_to(index + 1)).unwrap();
                progress.current = progress.options.remove(pick).0;
            }
            match self.children[progress.current].tick(agent, answers) {
                Failure => {}
                status => return status,
            }
        }
    }
}
