//! The agent of the tree benchmark, whose leaves cost almost nothing. `docs/performance.md` defines it.

use riposte::bonsai_bt::{Action, Behavior, Race, Select, Sequence, Status};

pub const MASKS: [u32; 7] = [0x3f, 3 << 6, 7 << 8, 15 << 11, 1 << 15, 3 << 16, 3 << 18];

/// The conditions of a branch, and its actions as `(id, frames)`.
type Branch = (&'static [u8], &'static [(u8, u8)]);

pub const BRANCHES: [Branch; 6] = [
    (&[0], &[(1, 4), (2, 20), (3, 10), (4, 12)]),
    (&[1, 2], &[(5, 1), (6, 14), (7, 30), (8, 20)]),
    (&[3], &[(9, 18)]),
    (&[4, 5], &[(10, 35), (11, 25)]),
    (&[6], &[(12, 40)]),
    (&[], &[(13, 15)]),
];

#[derive(Clone, Copy, Default)]
pub struct Actor {
    current: u8,
    left: u8,
    pub sum: u64,
}

#[inline(always)]
pub fn signal(agent: u32, frame: u32) -> u32 {
    let mut h = agent.wrapping_mul(0x9E37_79B1) ^ (frame.wrapping_add(agent) >> 3).wrapping_mul(0x85EB_CA6B);
    h = (h ^ h >> 15).wrapping_mul(0x2C1B_3C6D);
    h = (h ^ h >> 12).wrapping_mul(0x297A_2D39);
    h ^ h >> 15
}

#[inline(always)]
pub fn holds(signal: u32, mask: u32) -> Status {
    if signal & mask == 0 { Status::Success } else { Status::Failure }
}

/// The first of the branches before `end` whose conditions hold.
#[inline(always)]
pub fn first_open(signal: u32, end: u8) -> Option<u8> {
    let open = |k: usize| signal & MASKS[k] == 0;
    match () {
        () if end > 0 && open(0) => Some(0),
        () if end > 1 && open(1) && open(2) => Some(1),
        () if end > 2 && open(3) => Some(2),
        () if end > 3 && open(4) && open(5) => Some(3),
        () if end > 4 && open(6) => Some(4),
        () => None,
    }
}

impl Actor {
    #[inline(always)]
    pub fn act(&mut self, id: u8, frames: u8) -> Status {
        if self.current != id {
            (self.current, self.left) = (id, frames);
        }
        self.sum = self.sum.wrapping_mul(31).wrapping_add(id.into());
        if self.left == 0 {
            self.current = 0;
            return Status::Success;
        }
        self.left -= 1;
        Status::Running
    }
}

#[derive(Clone, Copy, Debug)]
pub enum BonsaiLeaf {
    Condition(u32),
    Act(u8, u8),
    /// Runs until a branch above this one could start.
    Guard(u8),
    /// A condition on the bytes of the signal, for the expression-heavy shape.
    Formula(u8),
}

/// bonsai cannot keep a sequence's progress under a reactive selector. Its best form races the actions against a
/// native guard; when that fires, the host resets the tree and ticks it again.
pub fn bonsai_tree(reactive: bool) -> Behavior<BonsaiLeaf> {
    let branch = |(index, (conditions, actions)): (usize, &Branch)| {
        let conditions = conditions.iter().map(|&k| Action(BonsaiLeaf::Condition(MASKS[usize::from(k)])));
        let mut actions: Vec<_> = actions.iter().map(|&(id, frames)| Action(BonsaiLeaf::Act(id, frames))).collect();
        if reactive && index > 0 {
            actions = vec![Race(vec![Action(BonsaiLeaf::Guard(index as u8)), Sequence(actions)])];
        }
        Sequence(conditions.chain(actions).collect())
    };
    Select(BRANCHES.iter().enumerate().map(branch).collect())
}

/// One bonsai tree for each agent.
pub struct BonsaiCrowd(pub Vec<riposte::bonsai_bt::BT<BonsaiLeaf, Actor>>);

impl BonsaiCrowd {
    pub fn new(tree: &Behavior<BonsaiLeaf>, agents: u32) -> BonsaiCrowd {
        BonsaiCrowd((0..agents).map(|_| riposte::bonsai_bt::BT::new(tree.clone(), Actor::default())).collect())
    }

    pub fn tick(&mut self, frame: u32) {
        let update = riposte::bonsai_bt::Event::from(riposte::bonsai_bt::UpdateArgs { dt: 1.0 / 60.0 });
        for (tree, agent) in self.0.iter_mut().zip(0..) {
            let signal = signal(agent, frame);
            loop {
                let mut preempted = false;
                tree.tick(&update, &mut |args, actor: &mut Actor| {
                    let status = match *args.action {
                        BonsaiLeaf::Condition(mask) => holds(signal, mask),
                        BonsaiLeaf::Act(id, frames) => actor.act(id, frames),
                        BonsaiLeaf::Formula(limit) => {
                            let [a, b, c, d] = signal.to_le_bytes().map(i32::from);
                            holds(
                                u32::from(!(a + 2 * b < i32::from(limit) + 99 && (c - d).abs() > 20 || a.max(c) < 30)),
                                1,
                            )
                        }
                        BonsaiLeaf::Guard(branch) => {
                            preempted = first_open(signal, branch).is_some();
                            if preempted { Status::Success } else { Status::Running }
                        }
                    };
                    (status, 0.0)
                });
                if tree.is_finished() {
                    tree.reset_bt();
                }
                if !preempted {
                    break;
                }
            }
        }
    }
}
