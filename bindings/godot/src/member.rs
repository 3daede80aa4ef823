//! What joins a fighter node to its fighter.

use std::cell::{Cell, RefCell};

use godot::prelude::*;
use riposte::{Control, FighterDef, FighterId, Name};

use crate::action::RiposteAction;
use crate::animator::Animator;
use crate::body::{Body, Placement, Shown};
use crate::values::Problem;

/// A fighter node's properties.
pub struct Setup {
    pub def: FighterDef,
    /// The world that it names, if it names one.
    pub world: Option<NodePath>,
    pub save_key: String,
}

/// An action that a script has been told of, with its name and the frame on which it began.
pub type Announced = ((Name, u64), Gd<RiposteAction>);

/// It is shared, and never borrowed across a call to the engine, since any such call may run a script that calls us.
pub struct Member {
    pub node: Gd<Node>,
    pub setup: Box<dyn Fn() -> Setup>,
    /// `None` outside the scene tree, and under a parent that is no `Node3D`.
    pub body: RefCell<Option<Body>>,
    /// Its world's node and its id there, while it is in a fight.
    pub seat: Cell<Option<(InstanceId, FighterId)>>,
    pub is_puppet: Cell<bool>,
    /// What a save calls it, once that has been asked.
    pub key: RefCell<Option<String>>,
    /// It has just been put somewhere, perhaps on the very spot of another.
    pub has_arrived: Cell<bool>,
    /// A puppet's body has been on a floor, and so the game is one that slides it.
    pub has_stood: Cell<bool>,
    pub shown: Cell<Shown>,
    /// How far the game has moved its body since the last frame.
    pub nudge: Cell<Vector3>,
    /// Whether other bodies pass through its own.
    pub is_ghost: Cell<bool>,
    /// The pushes that a puppet's game has yet to take.
    pub push: Cell<Vector3>,
    pub time_scale: Cell<f64>,
    pub is_watched: Cell<bool>,
    pub animator: Cell<Option<Animator>>,
    pub agent: Cell<Option<InstanceId>>,
    pub actions: RefCell<Vec<Announced>>,
    /// Why it could not join, so that this is said once.
    pub refusal: RefCell<Option<String>>,
}

impl Member {
    pub fn new(node: Gd<Node>, setup: Box<dyn Fn() -> Setup>) -> Member {
        Member {
            node,
            setup,
            body: RefCell::default(),
            seat: Cell::default(),
            is_puppet: Cell::default(),
            key: RefCell::default(),
            has_arrived: Cell::default(),
            has_stood: Cell::default(),
            shown: Cell::new(Shown::of(Transform3D::IDENTITY)),
            nudge: Cell::default(),
            is_ghost: Cell::default(),
            push: Cell::default(),
            time_scale: Cell::new(1.0),
            is_watched: Cell::default(),
            animator: Cell::default(),
            agent: Cell::default(),
            actions: RefCell::default(),
            refusal: RefCell::default(),
        }
    }

    pub fn is_present(&self) -> bool {
        self.body.borrow().is_some()
    }

    pub fn body(&self) -> Option<Body> {
        self.body.borrow().clone()
    }

    /// How it is to be spawned, from where its body now stands.
    pub fn prepare(&self, needs_physics: bool) -> Result<FighterDef, Problem> {
        let def = (self.setup)().def;
        let body = self.body().ok_or("it has left the scene")?;
        if needs_physics && !body.is_character_body && def.control != Control::Puppet {
            return Err("its parent must be a CharacterBody3D, unless the world's `movement` is Riposte".into());
        }
        self.shown.set(Shown::of(body.node.get_global_transform()));
        self.is_puppet.set(def.control == Control::Puppet);
        self.has_arrived.set(true);
        let (at, facing) = self.shown.get().placement;
        Ok(FighterDef { at, facing, time_scale: self.time_scale.get(), ..def })
    }

    pub fn key(&self, world: &Gd<Node>) -> String {
        let own = || Some((self.setup)().save_key).filter(|it| !it.is_empty());
        self.key
            .borrow_mut()
            .get_or_insert_with(|| own().unwrap_or_else(|| world.get_path_to(&self.node).to_string()))
            .clone()
    }

    /// Puts its body there. One that stands still is left alone, so that the engine can skip it.
    pub fn show(&self, placement: Placement) {
        if self.shown.get().placement != placement {
            self.shown.set(self.shown.get().at(placement));
            self.put(self.shown.get().transform);
        }
    }

    /// Puts its body there with no path in between, whatever the game has done to it.
    pub fn jump(&self, placement: Placement) {
        self.shown.set(self.shown.get().at(placement));
        self.nudge.take();
        self.put(self.shown.get().transform);
        self.body().into_iter().for_each(|mut body| body.node.reset_physics_interpolation());
    }

    fn put(&self, transform: Transform3D) {
        self.body().into_iter().for_each(|mut body| body.node.set_global_transform(transform));
    }

    pub fn halt_actions(&self) {
        self.actions.take().iter_mut().for_each(|(_, action)| RiposteAction::halt(action));
    }
}
