//! parry3d's bounding volume trees over boxes on the ground.
//!
//! A large team has a tree to itself, so that a search for enemies skips it whole. The rest share the first.

use std::collections::BTreeMap;

use glam::Vec2;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

use crate::combat::fighter::identity::TeamKey;
use crate::combat::space::geometry::{Aabb2, flat, upright};

#[derive(Clone, Default)]
struct Tree {
    team: TeamKey,
    bvh: Bvh,
    workspace: BvhWorkspace,
    /// Leaves that have moved since it was last built.
    moves: u32,
    /// `moves` when its boxes were last shrunk to fit.
    fitted: u32,
}

#[derive(Clone, Default)]
pub(crate) struct TeamBvhs {
    trees: Vec<Tree>,
}

fn to_3d(aabb: Aabb2) -> Aabb {
    let [least, greatest] = aabb.corners();
    Aabb::new(upright(least, 0.0), upright(greatest, 1.0))
}

impl Tree {
    /// Whether it holds that team alone.
    fn is_of(&self, team: TeamKey) -> bool {
        self.team == team && team != TeamKey::NOBODY
    }

    fn rebuild(&mut self) {
        self.bvh.refit(&mut self.workspace);
        self.bvh.rebuild(&mut self.workspace, BvhBuildStrategy::Binned);
        self.bvh.refit(&mut self.workspace);
        (self.moves, self.fitted) = (0, 0);
    }
}

impl TeamBvhs {
    /// From each leaf's slot, team and box.
    pub fn new(leaves: impl Iterator<Item = (u32, TeamKey, Aabb2)> + Clone) -> TeamBvhs {
        let mut sizes = BTreeMap::new();
        leaves.clone().for_each(|(_, team, _)| *sizes.entry(team).or_insert(0usize) += 1);
        // With this size, neither the trees nor anyone's allies in the shared tree outnumber the square root.
        let large = sizes.values().sum::<usize>().isqrt().max(16);
        let teams = sizes.into_iter().filter(|&(_, size)| size >= large).map(|(team, _)| team);
        let mut bvhs = TeamBvhs {
            trees: std::iter::once(TeamKey::NOBODY).chain(teams).map(|team| Tree { team, ..Tree::default() }).collect(),
        };
        let mut members = vec![Vec::new(); bvhs.trees.len()];
        leaves.for_each(|(slot, team, aabb)| members[bvhs.index_of(team)].push((slot, to_3d(aabb))));
        for (tree, members) in bvhs.trees.iter_mut().zip(members) {
            let bvh = &mut tree.bvh;
            // Emptying it once sizes its list of free nodes, so that deaths allocate nothing later.
            members.iter().for_each(|&(slot, to_3d)| bvh.insert(to_3d, slot));
            members.iter().for_each(|&(slot, _)| bvh.remove(slot));
            members.iter().for_each(|&(slot, to_3d)| bvh.insert(to_3d, slot));
            tree.rebuild();
        }
        bvhs
    }

    pub fn is_built(&self) -> bool {
        !self.trees.is_empty()
    }

    fn index_of(&self, team: TeamKey) -> usize {
        self.trees.iter().position(|tree| tree.team == team).unwrap_or(0)
    }

    fn tree_mut(&mut self, team: TeamKey) -> &mut Tree {
        let index = self.index_of(team);
        let tree = &mut self.trees[index];
        tree.moves += 1;
        tree
    }

    /// Adds or moves a leaf.
    pub fn put(&mut self, slot: u32, team: TeamKey, aabb: Aabb2) {
        self.tree_mut(team).bvh.insert(to_3d(aabb), slot);
    }

    pub fn remove(&mut self, slot: u32, team: TeamKey) {
        self.tree_mut(team).bvh.remove(slot);
    }

    /// Leaves that wander make a tree slow. One is rebuilt at a time, to keep the worst frame short.
    pub fn maintain(&mut self) {
        if let Some(tree) = self.trees.iter_mut().find(|tree| tree.moves > 2 * tree.bvh.leaf_count()) {
            tree.rebuild();
        } else if let Some(tree) = self.trees.iter_mut().find(|it| it.moves - it.fitted > it.bvh.leaf_count() / 4) {
            tree.bvh.refit(&mut tree.workspace);
            tree.fitted = tree.moves;
        }
    }

    /// Visits each leaf that meets `aabb`, in no order. Of the team `except`, it need visit only those that meet `near`.
    pub fn visit(&self, aabb: Aabb2, except: TeamKey, near: Option<Aabb2>, mut visit: impl FnMut(u32)) {
        for tree in &self.trees {
            if let Some(aabb) = if tree.is_of(except) { near } else { Some(aabb) } {
                tree.bvh.intersect_aabb(&to_3d(aabb)).for_each(&mut visit);
            }
        }
    }

    /// Visits at least the leaves whose squared distance from `centre` is within what `bound` answers at the time.
    pub fn visit_nearest(&self, centre: Vec2, except: TeamKey, bound: impl Fn() -> f32, visit: impl Fn(u32)) {
        for Tree { bvh, .. } in self.trees.iter().filter(|tree| !tree.is_of(except)) {
            let distance = |node: &parry3d::partitioning::BvhNode, _| {
                centre.clamp(flat(node.mins()), flat(node.maxs())).distance_squared(centre)
            };
            bvh.find_best(bound().next_up(), distance, |slot, _| {
                visit(slot);
                Some(bound().next_up())
            });
        }
    }
}
