//! A fight, its content and its members, shared by a world node and its fighter nodes.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::{Rc, Weak};
use std::time::Duration;

use godot::prelude::*;
use riposte::{Error, FighterId, FighterView, Input, Volume, World};

use crate::content;
use crate::member::Member;
use crate::values::{NameCache, Problem};

pub const NO_CONTENT: &str = "the world has no `content` that loads";

thread_local! {
    /// The stages whose nodes have entered the scene tree.
    static STAGES: RefCell<Vec<Weak<Stage>>> = RefCell::default();
    /// The members that are in no fight yet, in the order in which they entered the scene tree.
    static WAITING: RefCell<Vec<Weak<Member>>> = RefCell::default();
}

/// A world node's properties.
#[derive(Clone, Default, PartialEq)]
pub struct Settings {
    pub file: GString,
    pub seed: i64,
    pub arena: GString,
    pub uses_physics: bool,
    pub wall_mask: u32,
    pub simulates_actions: bool,
    pub record_seconds: f64,
}

/// Like a [`Member`], it is never borrowed across a call to the engine.
pub struct Stage {
    pub node: Gd<Node>,
    read_settings: Box<dyn Fn() -> Settings>,
    /// As they were last applied.
    pub settings: RefCell<Settings>,
    world: RefCell<Option<World>>,
    /// The files of the last load, each with the bytes that it had.
    sources: RefCell<Vec<(String, Option<Vec<u8>>)>>,
    /// By slot.
    members: RefCell<Vec<Option<Rc<Member>>>>,
    /// The members' bodies.
    bodies: RefCell<HashSet<InstanceId>>,
    pub inputs: RefCell<Vec<Input>>,
    /// The hit volumes of the last frame, and those that hit-stop holds.
    pub volumes: RefCell<Vec<Volume>>,
    pub names: NameCache,
    /// A member has left the scene tree, or has another body.
    pub has_changed: Cell<bool>,
    /// A signal may have run a script since the bodies were last read.
    pub has_run_scripts: Cell<bool>,
    /// Frames are being played.
    pub is_advancing: Cell<bool>,
    /// A frame has been decided and not yet applied.
    pub is_mid_frame: Cell<bool>,
    /// Counts the restores. What was read before one is stale.
    pub jumps: Cell<u64>,
}

/// Has the member join a fight, before the next frame or at its first call.
pub fn enlist(member: &Rc<Member>) {
    WAITING.with_borrow_mut(|all| all.push(Rc::downgrade(member)));
}

fn stages() -> Vec<Rc<Stage>> {
    STAGES.with_borrow(|all| all.iter().filter_map(Weak::upgrade).filter(|it| it.node.is_instance_valid()).collect())
}

/// The stage that the member is on.
pub fn seat_of(member: &Member) -> Option<(Rc<Stage>, FighterId)> {
    let (node, who) = member.seat.get()?;
    let is_it = |it: &Rc<Stage>| it.node.instance_id_unchecked() == node;
    STAGES.with_borrow(|all| all.iter().filter_map(Weak::upgrade).find(is_it)).map(|stage| (stage, who))
}

/// The stage that the member names or, if it names none, the one that shares the longest path with it.
pub fn choose(member: &Member) -> Option<Rc<Stage>> {
    let stages = stages().into_iter().filter(|it| it.node.is_inside_tree() && !it.node.is_queued_for_deletion());
    if let Some(path) = (member.setup)().world {
        let node = member.node.get_node_or_null(&path)?;
        return stages.into_iter().find(|it| it.node == node);
    }
    let ancestors = || std::iter::successors(Some(member.node.clone()), |it| it.get_parent());
    stages.min_by_key(|stage| ancestors().position(|it| it == stage.node || it.is_ancestor_of(&stage.node)))
}

impl Stage {
    pub fn new(node: Gd<Node>, read_settings: Box<dyn Fn() -> Settings>) -> Rc<Stage> {
        let stage = Rc::new(Stage {
            node,
            read_settings,
            settings: RefCell::default(),
            world: RefCell::default(),
            sources: RefCell::default(),
            members: RefCell::default(),
            bodies: RefCell::default(),
            inputs: RefCell::default(),
            volumes: RefCell::default(),
            names: NameCache::default(),
            has_changed: Cell::default(),
            has_run_scripts: Cell::default(),
            is_advancing: Cell::default(),
            is_mid_frame: Cell::default(),
            jumps: Cell::default(),
        });
        STAGES.with_borrow_mut(|all| {
            all.retain(|it| it.strong_count() > 0);
            all.push(Rc::downgrade(&stage));
        });
        stage
    }

    pub fn is_open(&self) -> bool {
        self.world.borrow().is_some()
    }

    pub fn with<T>(&self, call: impl FnOnce(&mut World) -> Result<T, Error>) -> Result<T, Problem> {
        Ok(call(self.world.borrow_mut().as_mut().ok_or(NO_CONTENT)?)?)
    }

    pub fn read<T>(&self, who: FighterId, read: impl FnOnce(FighterView) -> T) -> Option<T> {
        self.world.borrow().as_ref()?.fighter(who).map(read)
    }

    pub fn member(&self, who: FighterId) -> Option<Rc<Member>> {
        let member = self.members.borrow().get(who.slot())?.clone()?;
        (member.seat.get()?.1 == who && member.is_present()).then_some(member)
    }

    /// The members that are in the scene tree. The list may change while this runs.
    pub fn members(&self) -> impl Iterator<Item = (FighterId, Rc<Member>)> {
        let slots = (0..).map_while(|slot| self.members.borrow().get(slot).cloned()).flatten();
        slots.filter(|it| it.is_present()).filter_map(|it| Some((it.seat.get()?.1, it)))
    }

    pub fn is_fighter(&self, body: &Gd<Node3D>) -> bool {
        self.bodies.borrow().contains(&body.instance_id())
    }

    /// Emits a signal of that node, and returns whether anything heard it. The arguments are made only then.
    pub fn emit(&self, node: &Gd<Node>, signal: &'static str, arguments: impl FnOnce() -> Vec<Variant>) -> bool {
        let signal = self.names.get(signal);
        let is_heard = node.is_instance_valid() && node.has_connections(&signal);
        if is_heard {
            self.has_run_scripts.set(true);
            node.clone().emit_signal(&signal, &arguments());
        }
        is_heard
    }

    /// Puts the problem in Godot's log, and tells the game. `about` is the node that it concerns.
    pub fn report(&self, about: &Gd<Node>, problem: impl std::fmt::Display) {
        let message = log_problem(about, problem);
        self.emit(&self.node, "problem", || vec![message.to_variant()]);
    }

    /// Brings the fight in line with the nodes: their properties, and who has come and gone.
    pub fn settle(&self) {
        if self.is_mid_frame.get() || !self.node.is_instance_valid() {
            return;
        }
        let settings = (self.read_settings)();
        if settings != *self.settings.borrow() {
            let old = self.settings.replace(settings.clone());
            self.apply_options(&old);
            if (&old.file, &old.arena) != (&settings.file, &settings.arena) && !settings.file.is_empty() {
                self.load();
            }
        }
        if self.has_changed.take() {
            self.dismiss_absent();
        }
        if self.is_open() {
            self.admit_waiting();
        }
    }

    /// Loads the files, and runs them if they have no error. Returns whether it does.
    pub fn load(&self) -> bool {
        let settings = self.settings.borrow().clone();
        let loaded = content::load(&settings.file.to_string());
        let sources = content::files(&loaded).into_iter().map(|path| (content::read(&path).ok(), path));
        self.sources.replace(sources.map(|(bytes, path)| (path, bytes)).collect());
        let was_open = self.is_open();
        let run = |project: riposte::Project| -> Result<(), Problem> {
            project.warnings.iter().for_each(|it| godot::global::push_warning(vslice![it.to_string()]));
            let name = Some(settings.arena.to_string()).filter(|it| !it.is_empty());
            let arena = name.map(|it| project.encounter(Some(&it))).transpose()?.map(|it| it.arena.clone());
            let (arena, old) = (arena.unwrap_or_default(), self.world.borrow().clone());
            let mut world = old.unwrap_or_else(|| World::new(&project.content, settings.seed as u64));
            world.set_arena(&arena)?;
            world.reload(&project.content)?;
            self.world.replace(Some(world));
            Ok(())
        };
        let result = loaded.map_err(Problem::from).and_then(run);
        match &result {
            Err(problem) => self.report(&self.node, problem),
            Ok(()) if was_open => _ = self.emit(&self.node, "reloaded", Vec::new),
            Ok(()) => self.apply_options(&Settings::default()),
        }
        // One whose character was missing may find it now.
        WAITING.with_borrow(|all| all.iter().filter_map(Weak::upgrade).for_each(|it| _ = it.refusal.take()));
        result.is_ok()
    }

    /// Loads the files again if any has changed.
    pub fn follow_files(&self) {
        if self.sources.borrow().iter().any(|(path, bytes)| content::read(path).ok() != *bytes) {
            self.load();
        }
    }

    fn apply_options(&self, old: &Settings) {
        let new = self.settings.borrow().clone();
        let applied = self.with(|world| {
            if new.simulates_actions && !old.simulates_actions {
                world.simulate_actions();
            }
            match new.record_seconds == old.record_seconds {
                true => Ok(()),
                false => world.record(Duration::try_from_secs_f64(new.record_seconds).unwrap_or(Duration::MAX)),
            }
        });
        applied.err().filter(|_| self.is_open()).into_iter().for_each(|problem| self.report(&self.node, problem));
    }

    fn dismiss_absent(&self) {
        let all = self.members.borrow().clone();
        for member in all.into_iter().flatten().filter(|it| !it.is_present()) {
            member.seat.get().into_iter().for_each(|(_, who)| _ = self.with(|world| world.despawn(who)));
            self.vacate(&member);
            member.halt_actions();
        }
        let bodies = self.members().filter_map(|(_, it)| Some(it.body()?.node.instance_id())).collect();
        self.bodies.replace(bodies);
    }

    /// Those that wait for this stage. Any that no longer wait for any are forgotten.
    pub fn waiting(&self) -> Vec<Rc<Member>> {
        let (mut seen, mut waiting) = (HashSet::new(), Vec::new());
        WAITING.with_borrow_mut(|all| {
            all.retain(|it| {
                let member = it.upgrade().filter(|it| it.is_present() && seat_of(it).is_none());
                let member = member.filter(|it| seen.insert(Rc::as_ptr(it)));
                member.map(|it| waiting.push(it)).is_some()
            })
        });
        waiting.retain(|it| it.refusal.borrow().is_none() && choose(it).is_some_and(|stage| stage.node == self.node));
        waiting
    }

    fn admit_waiting(&self) {
        let uses_physics = self.settings.borrow().uses_physics;
        for member in self.waiting() {
            // A script that heard of an earlier refusal may have changed things.
            if !member.is_present() || seat_of(&member).is_some() {
                continue;
            }
            match member.prepare(uses_physics).and_then(|def| self.with(|world| world.spawn(&def))) {
                Ok(who) => self.seat(&member, who),
                Err(problem) => {
                    member.refusal.replace(Some(problem.to_string()));
                    self.report(&member.node, problem);
                }
            }
        }
    }

    pub fn seat(&self, member: &Rc<Member>, who: FighterId) {
        member.seat.set(Some((self.node.instance_id(), who)));
        let mut members = self.members.borrow_mut();
        let slots = members.len().max(who.slot() + 1);
        members.resize(slots, None);
        members[who.slot()] = Some(member.clone());
        drop(members);
        _ = self.with(|world| world.watch(who, member.is_watched.get()));
        let Some(body) = member.body() else { return };
        self.bodies.borrow_mut().insert(body.node.instance_id());
        if body.is_character_body {
            let ghosts = self.members().filter(|(id, it)| *id != who && it.is_ghost.get());
            ghosts.filter_map(|(_, it)| it.body()).for_each(|mut ghost| ghost.set_passes_through(&body, true));
        }
    }

    /// Frees the member's place and no more.
    pub fn vacate(&self, member: &Member) {
        let Some((_, who)) = member.seat.take() else { return };
        self.members.borrow_mut()[who.slot()] = None;
        self.inputs.borrow_mut().retain(|it| it.who != who);
    }
}

/// Members that outlive their world wait for the next.
impl Drop for Stage {
    fn drop(&mut self) {
        for member in self.members.take().into_iter().flatten() {
            member.seat.take();
            enlist(&member);
        }
    }
}

/// Returns the message.
pub fn log_problem(about: &Gd<Node>, problem: impl std::fmt::Display) -> String {
    let path = about
        .is_instance_valid()
        .then(|| if about.is_inside_tree() { about.get_path().to_string() } else { about.get_name().to_string() });
    let message = format!("{}: {problem}", path.unwrap_or_default());
    godot::global::push_error(vslice![message.as_str()]);
    message
}
