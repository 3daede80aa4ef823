//! Checks the pools of tokens that a tree asks of. Any name is a pool, so a misspelt one would silently be another.

use std::collections::BTreeSet;

use crate::brain::Leaf;
use crate::combat::{Character, Pool};
use crate::load::content::nodes::Built;
use crate::load::content::tokens::MELEE;
use crate::load::limits;
use crate::load::read::problem::Problem;
use crate::load::read::suggest::closest;
use crate::tree::{Op, View};

/// What is known of all the content's pools.
#[derive(Default)]
pub struct Pools {
    /// Those besides `melee` that some character lists.
    listed: BTreeSet<String>,
    /// Each pair of which some tree holds the first while it asks for the second.
    nested: BTreeSet<(Pool, Pool)>,
}

fn pool_of(view: View<Leaf>) -> Option<Pool> {
    if let View::Op(&Op::Gate(Leaf::WithToken(pool))) = view { Some(pool) } else { None }
}

fn name_of(pool: Pool) -> String {
    pool.map_or(MELEE.into(), |it| it.to_string())
}

impl Pools {
    pub fn new(characters: &[Character]) -> Pools {
        let listed =
            characters.iter().flat_map(|it| &it.tokens).filter_map(|(pool, _)| Some(pool.as_ref()?.to_string()));
        Pools { listed: listed.collect(), ..Pools::default() }
    }

    pub fn check(&mut self, Built { tree, spans, .. }: &Built<Leaf>) -> Vec<Problem> {
        let (mut asked, mut problems) = (BTreeSet::new(), Vec::new());
        for (node, pool) in (0..tree.node_count()).filter_map(|node| Some((node, pool_of(tree.view(node))?))) {
            let (span, name) = (spans[node as usize].0, name_of(pool));
            for outer in tree.ancestors(node).filter_map(|it| pool_of(tree.view(it))).filter(|&it| it != pool) {
                if self.nested.insert((outer, pool)) && self.nested.contains(&(pool, outer)) {
                    let cause = format!(
                        "this asks for `{name}` while it holds `{}`, and another gate does the opposite",
                        name_of(outer)
                    );
                    problems.push(
                        Problem::warning(span, cause)
                            .help("each could wait for the other for ever; nest them in one order"),
                    );
                }
            }
            if !asked.insert(pool) || pool.is_none() || self.listed.contains(&name) && asked.len() <= limits::POOLS {
                continue;
            } else if asked.len() > limits::POOLS {
                return vec![Problem::error(span, format!("a tree may ask of {} pools", limits::POOLS))];
            }
            if let Some(meant) =
                closest(&name, self.listed.iter().take(limits::DIAGNOSTICS).map(String::as_str).chain([MELEE]))
            {
                let problem = Problem::warning(
                    span,
                    format!("no character lists the pool `{name}`, so it has one token of its own"),
                );
                problems.push(
                    problem
                        .help(format!("there is a pool `{meant}`; spell the two alike, or list `{name}` in `tokens`")),
                );
            }
        }
        problems
    }
}
