//! Checks the pools of tokens that a tree asks of. Any name is a pool, so a misspelt one would silently be another.

use std::collections::BTreeSet;

use crate::brain::Leaf;
use crate::load::content::nodes::Built;
use crate::load::content::tokens::MELEE;
use crate::load::limits;
use crate::load::read::problem::Problem;
use crate::load::read::suggest::closest;
use crate::tree::{Op, View};

/// `listed` has the pools that characters list.
pub fn check(built: &Built<Leaf>, listed: &BTreeSet<String>) -> Vec<Problem> {
    let (mut asked, mut problems) = (BTreeSet::new(), Vec::new());
    for (view, &(span, _)) in built.tree.views().zip(&built.spans) {
        let View::Op(&Op::Gate(Leaf::WithToken(pool))) = view else { continue };
        let name = pool.map_or(MELEE.into(), |it| it.to_string());
        if !asked.insert(name.clone()) {
            continue;
        } else if asked.len() > limits::POOLS {
            return vec![Problem::error(span, format!("a tree may ask of {} pools", limits::POOLS))];
        }
        let others = listed.iter().take(limits::DIAGNOSTICS).map(String::as_str).chain(pool.map(|_| MELEE));
        if let Some(meant) = closest(&name, others).filter(|_| !listed.contains(&name)) {
            let problem =
                Problem::warning(span, format!("no character lists the pool `{name}`, so it has one token of its own"));
            problems.push(
                problem.help(format!("there is a pool `{meant}`; spell the two alike, or list `{name}` in `tokens`")),
            );
        }
    }
    problems
}
