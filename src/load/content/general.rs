//! How the general nodes are written.

use std::rc::Rc;

use bonsai_bt::Behavior as B;
use indexmap::IndexMap;

use crate::Time;
use crate::load::content::nodes::{Builder, Child, Grammar};
use crate::load::content::time::tree_time;
use crate::load::limits::AMOUNT;
use crate::load::read::args::Args;
use crate::load::read::combine::{Custom, Record};
use crate::load::read::expr::{self};
use crate::load::read::kind::{Condition, Expression, Kind, List, Text};
use crate::load::read::problem::Problem;
use crate::load::read::reader::Reader;
use crate::load::read::senses::{Sense, Type};
use crate::load::read::shape::Shape;
use crate::load::read::suggest;
use crate::load::yaml::value::Value;
use crate::tree::{Behavior, Expr, Length, Node, SenseId};

pub fn grammar<L: 'static>() -> Grammar<L> {
    const DO: &str = "The child.";
    const TIMES: &str = "How many passes in all. Without it, for ever.";
    Grammar { nodes: IndexMap::new(), senses: Rc::default(), hints: Rc::default() }
        .node("seq", "Steps through its children across frames. Fails with the first failure.", |a, t| B::Sequence(a.value(t.children())))
        .node("or", "On every tick, tries its children from the first. The first that does not fail is the answer, and halts any other.", |a, t| Node::Or(a.value(t.children())).into())
        .node("and", "On every tick, pokes all its children. Fails with the first failure; succeeds when none is running.", |a, t| Node::And(a.value(t.children())).into())
        .node("select", "An `or` that always resumes at its running child.", |a, t| B::Select(a.value(t.children())))
        .node("race", "Ticks all its children. The first to finish decides, and the rest are halted.", |a, t| B::Race(a.value(t.children())))
        .node("reactive_seq", "On every tick, steps through its children from the first. An earlier child that runs or fails halts a later one.", |a, t| Node::ReactiveSeq(a.value(t.children())).into()).yielding()
        .node("if_else", "Tests once, on entry, and answers as the branch that it takes.", |a, t| {
            let (test, then) = (a.required("if", t.test(), "A condition, or a node."), a.required("then", t.child(), "If it holds."));
            let otherwise = a.optional("else", t.child(), "If it does not. Without it, the node fails.");
            B::If(test.boxed(), then.boxed(), otherwise.unwrap_or_else(|| t.failure(a)).boxed())
        }).yielding()
        .node("finally", "Runs `then` once when `do` ends in any way, a halt included, and answers as `do` did.", |a, t| {
            Node::Finally(a.required("do", t.child(), DO).boxed(), a.required("then", t.child(), "A node that takes no time.").boxed()).into()
        }).yielding()
        .node("commit", "While its child runs, the nearest enclosing `or` does not try earlier children.", |a, t| Node::Commit(a.value(t.child()).boxed()).into())
        .node("random", "Picks an option by weight on entry, and another if it fails.", |a, t| {
            Node::Random(options(a, t, "an option of `random`", |a| a.or("weight", Expression(0.0, AMOUNT), "1", "Its share of the picks. At 0 it is never picked."))).into()
        })
        .node("best", "Picks the option with the highest score on entry, and the next best if it fails.", |a, t| {
            Node::Best(options(a, t, "an option of `best`", |a| a.required("score", Expression(-AMOUNT, AMOUNT), "The earlier option wins a tie."))).into()
        })
        .node("not", "Swaps its child's success and failure.", |a, t| B::Invert(a.value(t.child()).boxed()))
        .node("force_success", "Succeeds however its child ends.", |a, t| B::AlwaysSucceed(a.value(t.child()).boxed()))
        .node("force_failure", "Fails however its child ends.", |a, t| Node::ForceFailure(a.value(t.child()).boxed()).into())
        .node("once", "Fails for ever after its child has succeeded.", |a, t| Node::Once(a.value(t.child()).boxed()).into())
        .node("repeat", "Repeats its child while it succeeds, beginning at most one pass in a tick.", |a, t| {
            Node::Repeat(a.optional("times", Expression(0.0, AMOUNT), TIMES), a.required("do", t.child(), DO).boxed()).into()
        })
        .node("retry", "Retries its child while it fails, beginning at most one pass in a tick.", |a, t| {
            Node::Retry(a.optional("times", Expression(0.0, AMOUNT), TIMES), a.required("do", t.child(), DO).boxed()).into()
        })
        .node("timeout", "Fails, halting its child, once the time is up.", |a, t| {
            Node::Timeout(a.required("after", tree_time(), "Counted from its entry."), a.required("do", t.child(), DO).boxed()).into()
        })
        .node("cooldown", "Fails for a time after its child has succeeded, or has run and then ended in any way.", |a, t| {
            Node::Cooldown(a.required("for", tree_time(), "It passes even while the branch is not ticked."), a.required("do", t.child(), DO).boxed()).into()
        })
        .node("wait", "Entered at frame f, `wait: N` succeeds at frame f + N.", |a, _| Node::Wait(a.value(wait())).into())
        .node("success", "Succeeds.", |_, _| Node::Success.into())
        .node("failure", "Fails.", |_, _| Node::Failure.into())
        .node("chance", "Succeeds with this probability, from 0 to 1, rolled each time that it is reached.", |a, _| Node::Chance(a.value(Expression(0.0, 1.0))).into())
        .node("emit", "Reports a `signal` event of this name, and succeeds.", |a, _| Node::Emit(a.value(Text)).into())
        .node("if", "Succeeds if the condition holds.", |a, _| Node::If(a.value(Condition)).into())
        .node("set", "Writes each var in turn, and succeeds.", |a, _| {
            Node::Set(a.value(Custom(|| Shape::Map(Box::new(Shape::Expression { is_flag: false })), writes))).into()
        })
}

fn options<L>(
    args: &mut Args,
    tree: &Builder<L>,
    title: &'static str,
    rank: fn(&mut Args) -> Expr,
) -> Vec<(Expr, Behavior<L>)> {
    let option = Record(title, |a: &mut Args| (rank(a), a.required("do", tree.child(), "The node to run.")));
    let options: Vec<(Expr, Child<L>)> = args.value(List(option));
    if options.is_empty() {
        args.refuse("there is nothing to pick from", "list at least one option");
    }
    options.into_iter().map(|(rank, child)| (rank, child.0)).collect()
}

fn wait() -> impl Kind<Out = Length> {
    Custom(
        || Shape::Either(vec![tree_time().shape(), Shape::Choice(vec!["forever"])]),
        |reader: &mut Reader, value: &Value| match value.name() {
            "forever" => Some(Time::FOREVER.into()),
            _ => tree_time().read(reader, value),
        },
    )
}

fn writes(reader: &mut Reader, value: &Value) -> Option<Vec<(SenseId, Expr)>> {
    if value.entries().is_empty() {
        return reader.expected_with("vars and their new values", value, Some("write `set: {name: value}`".into()));
    }
    let mut write = |(key, value): &(Value, Value)| {
        reader.digest_text(key.name());
        reader.mention_sense(key, true);
        match reader.senses.find(key.name(), key.span, reader.may_suggest()) {
            Ok(Sense { id, is, least: Some(least), .. }) => {
                let expr = if is == Type::Number {
                    Expression(least, f64::MAX).read(reader, value)
                } else {
                    expr::read(reader, value, is)
                }?;
                reader.senses_used[1].insert(id);
                Some((id, expr))
            }
            Ok(Sense { why_fixed: Some(why), .. }) => {
                reader.report(Problem::error(key.span, format!("{} cannot be set here", key.describe())).help(why))
            }
            Ok(_) => {
                let senses = &reader.senses;
                // Vars, which have no doc, may be many.
                let writable: Vec<_> = (senses.known.keys().map(String::as_str))
                    .filter(|name| senses.find(name, key.span, false).is_ok_and(|it| it.least.is_some()))
                    .filter(|name| !senses.known[*name].doc.is_empty())
                    .collect();
                let help = (!writable.is_empty())
                    .then(|| format!("`set` writes vars, meters, {}", suggest::list(&writable, "and")));
                reader.report(
                    Problem::error(key.span, format!("{} can be read, but not set", key.describe())).maybe_help(help),
                )
            }
            Err(problem) => reader.report(*problem),
        }
    };
    value.entries().iter().map(&mut write).collect::<Vec<_>>().into_iter().collect()
}
