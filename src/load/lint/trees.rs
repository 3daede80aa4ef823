//! Warns of trees that load but cannot do what they seem to.

use crate::brain::{Condition, Leaf, SENSES, Task};
use crate::combat::{Character, Tables};
use crate::load::content::nodes::Built;
use crate::load::lint::analysis::{Analysis, TreeAnalysis};
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::yaml::value::Span;
use crate::tree::{Form, NodeId, Op, SenseId, Tree, View};
use crate::{Name, Time};

struct Lint<'a> {
    tree: &'a Tree<Leaf>,
    built: &'a Built<Leaf>,
    character: &'a Character,
    tables: &'a Tables,
    reader: &'a Reader,
    analysed: TreeAnalysis,
}

pub fn check(built: &Built<Leaf>, character: &Character, tables: &Tables, reader: &Reader) -> Vec<Problem> {
    let (tree, count) = (&built.tree, built.tree.node_count());
    let lint = Lint { tree, built, character, tables, reader, analysed: TreeAnalysis::of(tree) };
    let checks = [
        Lint::unreachable,
        Lint::rerolled,
        Lint::repeated,
        Lint::not_once,
        Lint::brief_block,
        Lint::short_counter,
        Lint::idle_value,
    ];
    let mut problems: Vec<_> =
        (0..count).flat_map(|node| checks.iter().filter_map(|check| check(&lint, node)).collect::<Vec<_>>()).collect();
    problems.extend(lint.uncounted_blocks());
    problems
}

impl Lint<'_> {
    fn analysis(&self, node: NodeId) -> Analysis {
        self.analysed.nodes[node as usize]
    }

    fn span(&self, node: NodeId) -> Span {
        self.built.spans[node as usize].1
    }

    fn text(&self, node: NodeId) -> &str {
        self.built.outline[node as usize].title()
    }

    fn leaves(&self, node: NodeId) -> impl Iterator<Item = (NodeId, &Leaf)> {
        self.tree
            .subtree(node)
            .filter_map(|node| if let View::Leaf(leaf) = self.tree.view(node) { Some((node, leaf)) } else { None })
    }

    /// Each `(child, parent's view)` from the node up to the root.
    fn ascent(&self, node: NodeId) -> impl Iterator<Item = (NodeId, View<'_, Leaf>)> {
        std::iter::once(node)
            .chain(self.tree.ancestors(node))
            .zip(self.tree.ancestors(node).map(|parent| self.tree.view(parent)))
    }

    fn unreachable(&self, node: NodeId) -> Option<Problem> {
        let (is_dead_end, never, help): (fn(Analysis) -> bool, _, _) = match self.tree.view(node) {
            View::Jump(Form::Or | Form::Select) => {
                (|it| !it.can_fail, "fails", "put a condition in front of it, or move it to the end")
            }
            View::Jump(Form::Seq | Form::ReactiveSeq) => {
                (|it| !it.can_succeed, "succeeds", "to end it after a while, write `race: [it, wait: 30]`")
            }
            _ => return None,
        };
        let mut rest = self.tree.children(node).skip_while(|&child| !is_dead_end(self.analysis(child)));
        let (wall, first) = (rest.next()?, rest.next()?);
        // A template's arguments may switch one of its own branches off on purpose.
        let is_templated =
            self.reader.calls_around(self.built.spans[node as usize].0).next().is_some_and(|call| call.has_params);
        let problem = Problem::warning(self.span(first), format!("`{}` can never be reached", self.text(first)));
        (!is_templated).then(|| problem.note(self.span(wall), format!("this never {never}")).help(help))
    }

    fn rerolled(&self, node: NodeId) -> Option<Problem> {
        let View::Op(Op::Chance(probability)) = self.tree.view(node) else { return None };
        if probability.constant().is_some_and(|it| it <= 0.0 || it >= 1.0) {
            return None;
        }
        // Follow a failed roll upward, until something spaces the rolls out or is sure to come straight back.
        let mut is_failing = true;
        for (child, parent) in self.ascent(node) {
            let (before, after) = self.analysed.siblings[child as usize];
            let next_is_committed = || matches!(self.tree.view(self.tree.subtree(child).end), View::Jump(Form::Commit));
            match parent {
                View::Jump(Form::Seq) | View::Op(Op::All { .. }) if before.is_occasional => return None,
                View::Jump(Form::Seq) if before.tests && before.writes => return None,
                View::Jump(Form::Seq) if !is_failing && after.is_occasional => return None,
                View::Op(Op::All { .. }) if after.can_run || before.can_run => break,
                View::Jump(Form::Or) if is_failing && after.can_run && !next_is_committed() => break,
                View::Jump(Form::Or | Form::Select) if is_failing && after.is_occasional => return None,
                View::Jump(Form::Or | Form::Select) => is_failing &= !after.can_succeed,
                View::Jump(Form::ForceSuccess) => is_failing = false,
                View::Jump(Form::ForceFailure) => is_failing = true,
                View::Jump(Form::Not) => is_failing = !is_failing,
                View::Op(Op::Once | Op::Cooldown(_)) if !is_failing => return None,
                View::Op(Op::Random(_) | Op::Best(_)) if before.or(after).is_occasional => return None,
                _ => {}
            }
        }
        let problem = Problem::warning(
            self.span(node),
            "this `chance` is rolled again on every tick, so it soon comes up whatever its odds",
        );
        Some(problem.help("roll once for each attack with `attack_incoming: {chance: p}`, put it after `just_blocked` or a `wait`, or use `random`"))
    }

    fn repeated(&self, node: NodeId) -> Option<Problem> {
        let is_constant =
            |writes: &[(_, crate::tree::Expr)]| writes.iter().all(|(_, value)| value.constant().is_some());
        let (name, effect) = match self.tree.view(node) {
            View::Op(Op::Emit(_)) => ("emit", "signals"),
            View::Op(Op::Set(writes)) => ("set", if is_constant(writes) { "writes" } else { "changes the value" }),
            _ => return None,
        };
        for (child, parent) in self.ascent(node) {
            let (before, after) = self.analysed.siblings[child as usize];
            match parent {
                _ if self.analysis(child).is_occasional || self.analysis(child).can_run => return None,
                View::Op(Op::All { .. }) if before.can_run || after.can_run => {
                    let problem = Problem::warning(
                        self.span(node),
                        format!("`and` pokes this `{name}` on every tick, so it {effect} again and again"),
                    );
                    return Some(problem.help("to do it once, put it before the `and` in a `seq`"));
                }
                _ => {}
            }
        }
        None
    }

    /// A signal or a change that comes before something in its `once` that can fail.
    fn not_once(&self, node: NodeId) -> Option<Problem> {
        let name = match self.tree.view(node) {
            View::Op(Op::Emit(_)) => "emit",
            View::Op(Op::Set(writes)) if writes.iter().any(|(_, value)| value.constant().is_none()) => "set",
            _ => return None,
        };
        let mut may_fail_later = false;
        for (child, parent) in self.ascent(node) {
            let (before, after) = self.analysed.siblings[child as usize];
            match parent {
                View::Jump(Form::Seq) if before.tests && before.writes => return None,
                View::Jump(Form::Seq) => may_fail_later |= after.can_fail && after.can_run,
                View::Jump(Form::ForceSuccess) => may_fail_later = false,
                View::Op(Op::Once) => {
                    let message = format!(
                        "`once` starts again if what follows fails or is interrupted, so this `{name}` can happen twice"
                    );
                    let problem = Problem::warning(self.span(node), message);
                    return may_fail_later
                        .then(|| problem.help("put what follows in `force_success`, or after the `once`"));
                }
                _ => {}
            }
        }
        None
    }

    fn brief_block(&self, node: NodeId) -> Option<Problem> {
        let View::Leaf(Leaf::Task(Task::Block { hold: None, .. })) = self.tree.view(node) else { return None };
        let (_, View::Jump(Form::Seq)) = self.ascent(node).next()? else { return None };
        let parent = self.tree.ancestors(node).next()?;
        let View::Op(Op::Wait(length)) =
            self.tree.view(Some(node + 1).filter(|next| self.tree.subtree(parent).contains(next))?)
        else {
            return None;
        };
        let problem =
            Problem::warning(self.span(node), "this `block` lasts one frame, so the guard is down during the `wait`");
        (length.may_exceed(Time::FRAME)).then(|| problem.help("write `block: {with: ..., for: ...}` in place of both"))
    }

    fn idle_value(&self, node: NodeId) -> Option<Problem> {
        let is_posture = |&(id, _): &(SenseId, _)| SENSES.get(id as usize).is_some_and(|sense| sense.name == "posture");
        let (message, help) = match self.tree.view(node) {
            View::Op(Op::Repeat(Some(count)) | Op::Retry(Some(count)))
            | View::Leaf(Leaf::Task(Task::Chain { hits: Some(count), .. })) => {
                let count = count.constant().filter(|count| count.fract() != 0.0)?;
                (format!("a count of {count} is taken as {}", count.trunc()), "write a whole number")
            }
            View::Op(Op::Set(writes)) if self.character.posture.is_none() && writes.iter().any(is_posture) => (
                format!("`{}` has no `posture`, so this sets nothing", self.character.name),
                "give it `posture: {max: 100}`",
            ),
            _ => return None,
        };
        Some(Problem::warning(self.span(node), message).help(help))
    }

    fn short_counter(&self, node: NodeId) -> Option<Problem> {
        let View::Leaf(Leaf::Task(Task::Repel)) = self.tree.view(node) else { return None };
        let (_, View::Jump(Form::Seq)) = self.ascent(node).next()? else { return None };
        let mut later = self.leaves(self.tree.ancestors(node).next()?).skip_while(|&(other, _)| other <= node);
        let moves_body = |leaf: &Leaf| {
            matches!(
                leaf,
                Leaf::Task(Task::Counter(_))
                    | Leaf::Task(Task::Approach(_))
                    | Leaf::Task(Task::Play { .. })
                    | Leaf::Task(Task::Chain { .. } | Task::UseMove(_))
                    | Leaf::Task(Task::Action { .. })
            )
        };
        let (counter, Leaf::Task(Task::Counter(instead))) = later.find(|(_, leaf)| moves_body(leaf))? else {
            return None;
        };
        let the_move = &self.tables[instead.or(self.character.counter.map(|def| def.the_move))?];
        // Even an attacker whose body touched ours ends this far from our axis.
        let (reach, needed) = (the_move.range(), self.character.body.radius + self.character.repel.push);
        let message = format!(
            "`{}` reaches {reach:.2} m, but the repel leaves the attacker at least {needed:.2} m away",
            the_move.name
        );
        let problem = Problem::warning(self.span(counter), message)
            .help("give the move more `reach` or a `lunge`, or lower the character's `repel.push`");
        (the_move.is_attack && reach < needed).then_some(problem)
    }

    /// A limit that guards a riposte or a counter, in a tree whose blocks add nothing to the count.
    fn uncounted_blocks(&self) -> Vec<Problem> {
        let blocks = self.leaves(0).filter_map(|(node, leaf)| match *leaf {
            Leaf::Task(Task::Block { with, count_hits, .. }) => {
                Some((node, count_hits || self.character.hurtboxes.get(with as usize)?.resistance < 1.0))
            }
            _ => None,
        });
        let blocks: Vec<_> = blocks.collect();
        let Some(&(block, _)) = blocks.first().filter(|_| blocks.iter().all(|&(_, counts)| !counts)) else {
            return Vec::new();
        };
        let blocks_with = |hurtbox: Name| {
            blocks.iter().any(
                |&(node, _)| matches!(self.tree.view(node), View::Leaf(Leaf::Task(Task::Block { with, .. })) if self.character.find_hurtbox(hurtbox) == Some(*with)),
            )
        };
        let answers_a_block = |limit: NodeId| {
            let mut branch = self.tree.ancestors(limit).next().into_iter().flat_map(|parent| self.leaves(parent));
            branch.find_map(|(_, leaf)| match leaf {
                Leaf::Condition(Condition::JustBlocked(with)) => Some(with.is_none_or(blocks_with)),
                Leaf::Task(Task::Counter(_)) | Leaf::Condition(Condition::CanCounter) | Leaf::Task(Task::Repel) => {
                    Some(true)
                }
                _ => None,
            })
        };
        let limits = self
            .leaves(0)
            .filter(|(_, leaf)| matches!(leaf, Leaf::Condition(Condition::ComboLimit { spare: 0.0, .. })));
        let warn = |(limit, _)| {
            let problem = Problem::warning(self.span(limit), "blocked hits never bring the combo count to this limit");
            problem
                .note(self.span(block), "this block does not count hits")
                .help("give the block `count_hits: true`, or use `counter_on_combo`")
        };
        limits
            .take(crate::load::limits::DIAGNOSTICS)
            .filter(|&(limit, _)| answers_a_block(limit) == Some(true))
            .map(warn)
            .collect()
    }
}
