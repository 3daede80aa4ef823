//! The world node.

use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, FileAccess, Os, file_access::ModeFlags};
use godot::prelude::*;

use crate::contact::RiposteContact;
use crate::content::RiposteContent;
use crate::fighter::RiposteFighter;
use crate::frame;
use crate::saves::{RiposteSnapshot, refuse_mid_frame};
use crate::stage::{Settings, Stage, log_problem};
use crate::values::{Problem, from_riposte, run_script};

/// Milliseconds between two looks at the files.
const LOOK_EVERY: u64 = 250;

/// Runs a fight between the `RiposteFighter` nodes of its scene.
///
/// The fight has 60 frames a second, whatever the project's physics ticks are, and it stops while the tree is paused.
/// A call that fails changes nothing, and says why in the log and through `problem`.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct RiposteWorld {
    /// The YAML. If it is changed during a fight, the fighters go on with the new content.
    #[export]
    content: Option<Gd<RiposteContent>>,
    /// The seed for all that is left to chance. It is read when the fight begins.
    #[export]
    seed: i64,
    /// What moves the bodies. `Physics` slides each `CharacterBody3D` through your level. `Riposte` moves any `Node3D` over
    /// flat ground at height 0, exactly as `riposte run` does, which is what rollback needs.
    #[export(enum = (Physics = 0, Riposte = 1))]
    movement: i32,
    /// The physics layers that stop blows and projectiles, when `movement` is `Physics`.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    wall_mask: u32,
    /// The name of an encounter whose walls and pillars the fighters know of, and steer round.
    #[export]
    arena: GString,
    /// Whether it plays by itself, at the start of each physics tick. Otherwise call `advance`.
    #[export]
    #[init(val = true)]
    auto_advance: bool,

    /// Whether saving a YAML file reloads it into the running game. An exported game never does that.
    #[export_group(name = "Debugging")]
    #[export]
    #[init(val = true)]
    hot_reload: bool,
    /// Whether it draws bodies, hit volumes and projectiles.
    #[export]
    draw_volumes: bool,
    /// How many of the last seconds it keeps for `save_recording`.
    #[export(range = (0.0, 3600.0, suffix = "s"))]
    record_seconds: f64,
    /// Whether each declared action succeeds after its `takes`, as in `riposte run`. It cannot be turned off during a fight.
    #[export]
    simulate_actions: bool,

    stage: Option<Rc<Stage>>,
    connections: Vec<(&'static str, Callable)>,
    has_asked_for_content: bool,
    has_overlay: bool,
    last_look: u64,
    base: Base<Node>,
}

fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

#[godot_api]
impl INode for RiposteWorld {
    // A script that extends the class would replace `_physics_process` and the like, but not this.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.enter(),
            NodeNotification::EXIT_TREE => {
                let mut tree = self.base().get_tree();
                self.connections.drain(..).for_each(|(signal, callable)| tree.disconnect(signal, &callable));
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let missing = || ["Drag a YAML file onto `content`.".into()].into();
        self.content.as_ref().map_or_else(missing, |it| it.bind().get_mistakes())
    }
}

impl RiposteWorld {
    fn enter(&mut self) {
        let (this, id) = (self.to_gd(), self.base().instance_id());
        self.stage.get_or_insert_with(|| Stage::new(this.clone().upcast(), Box::new(move || this.bind().settings())));
        if is_editor() {
            return self.base_mut().add_to_group("_riposte");
        }
        // The tree calls these, and not the node itself, so that a script may even free the node while they run.
        for (signal, act) in [("physics_frame", Self::tick as fn(Gd<Self>)), ("process_frame", Self::debug)] {
            let callable = Callable::from_fn(signal, move |_| {
                Gd::<Self>::try_from_instance_id(id)
                    .into_iter()
                    .filter(|it| it.is_inside_tree() && it.can_process())
                    .for_each(act)
            });
            self.base().get_tree().connect(signal, &callable);
            self.connections.push((signal, callable));
        }
    }

    fn tick(mut this: Gd<Self>) {
        let seconds = this.get_physics_process_delta_time();
        let lacks_content =
            this.bind().content.is_none() && this.bind().stage.as_ref().is_some_and(|it| !it.waiting().is_empty());
        if lacks_content && !std::mem::replace(&mut this.bind_mut().has_asked_for_content, true) {
            godot::global::push_warning(vslice![format!(
                "{}: its fighters are waiting for its `content`",
                this.get_path()
            )]);
        }
        if this.bind().auto_advance {
            // Content that does not load has been reported once already.
            Self::call(this, |stage| if stage.is_open() { frame::advance(stage, seconds) } else { Ok(()) });
        }
    }

    /// Adds the overlay once it is wanted, and follows the files.
    fn debug(mut this: Gd<Self>) {
        let now = godot::classes::Time::singleton().get_ticks_msec();
        let Some(stage) = this.bind().stage.clone() else { return };
        let is_due = now >= this.bind().last_look + LOOK_EVERY;
        let wants_overlay = this.bind().draw_volumes || is_due && stage.members().any(|(_, it)| it.is_watched.get());
        if wants_overlay && !std::mem::replace(&mut this.bind_mut().has_overlay, true) {
            let overlay: Gd<Node> = run_script(include_str!("overlay.gd")).to();
            this.add_child_ex(&overlay).internal(godot::classes::node::InternalMode::BACK).done();
        }
        if is_due {
            this.bind_mut().last_look = now;
            if this.bind().hot_reload && Os::singleton().has_feature("editor") {
                stage.follow_files();
            }
        }
    }

    fn settings(&self) -> Settings {
        Settings {
            file: self.content.as_ref().map(|it| it.bind().file.clone()).unwrap_or_default(),
            seed: self.seed,
            arena: self.arena.clone(),
            uses_physics: self.movement == Self::MOVEMENT_PHYSICS,
            wall_mask: self.wall_mask,
            simulates_actions: self.simulate_actions,
            record_seconds: self.record_seconds,
        }
    }

    /// Makes a call with the node unbound, since it may run scripts that use the node. It reports a failure.
    fn call<T>(this: Gd<Self>, call: impl FnOnce(&Stage) -> Result<T, Problem>) -> Option<T> {
        let Some(stage) = this.bind().stage.clone().filter(|_| !is_editor()) else {
            log_problem(&this.upcast(), "the world must be in the scene tree of a running game");
            return None;
        };
        stage.settle();
        call(&stage).map_err(|problem| stage.report(&stage.node, problem)).ok()
    }
}

#[godot_api]
impl RiposteWorld {
    /// The game's physics move the bodies.
    #[constant]
    const MOVEMENT_PHYSICS: i32 = 0;
    /// Riposte moves the bodies.
    #[constant]
    const MOVEMENT_RIPOSTE: i32 = 1;

    /// A frame of the fight is about to be played. Input that is given now belongs to it.
    #[signal]
    fn frame_starting(frame: i64);
    /// A contact is about to be applied. You may change it.
    #[signal]
    fn contact_judged(contact: Gd<RiposteContact>);
    /// New content is running.
    #[signal]
    fn reloaded();
    /// A save has a fighter that the scene lacks. Add one now, with this `save_key` and `character`.
    #[signal]
    fn fighter_needed(key: GString, character: GString);
    /// The content has a mistake, or a call was refused. The message is in the log too.
    #[signal]
    fn problem(message: GString);

    /// Plays the frames that have become whole now that `seconds` more have passed, up to 30 of them.
    #[func(gd_self)]
    fn advance(this: Gd<Self>, seconds: f64) {
        Self::call(this, |stage| frame::advance(stage, seconds));
    }

    /// The frame that is played next, from 0.
    #[func(gd_self)]
    fn get_frame(this: Gd<Self>) -> i64 {
        Self::call(this, |stage| stage.with(|world| Ok(world.frame() as i64))).unwrap_or_default()
    }

    /// A hash of the state of the fight, written as `riposte run` prints it.
    #[func(gd_self)]
    fn get_checksum(this: Gd<Self>) -> String {
        Self::call(this, |stage| stage.with(|world| Ok(format!("{:016x}", world.checksum())))).unwrap_or_default()
    }

    /// The fighters that are in the fight, living or dead.
    #[func(gd_self)]
    fn get_fighters(this: Gd<Self>) -> Array<Gd<RiposteFighter>> {
        Self::call(this, |stage| Ok(stage.members().map(|(_, it)| it.node.clone().cast()).collect()))
            .unwrap_or_default()
    }

    /// Each projectile in flight, with `move`, `position`, `velocity` and `radius`.
    #[func(gd_self)]
    fn get_projectiles(this: Gd<Self>) -> Array<VarDictionary> {
        let row = |it: riposte::ProjectileView| {
            let (position, velocity) = (from_riposte(it.position), from_riposte(it.velocity));
            vdict! { "move" => it.name.as_str(), "position" => position, "velocity" => velocity, "radius" => it.radius }
        };
        Self::call(this, |stage| stage.with(|world| Ok(world.projectiles().map(row).collect()))).unwrap_or_default()
    }

    /// Each capsule that can touch or be touched, with `from`, `to`, `radius` and a `kind`: `body`, `hit` or `projectile`.
    #[func(gd_self)]
    fn get_volumes(this: Gd<Self>) -> Array<VarDictionary> {
        let row = |kind: &str, [from, to]: [[f32; 3]; 2], radius: f32| {
            vdict! { "kind" => kind, "from" => from_riposte(from), "to" => from_riposte(to), "radius" => radius }
        };
        let rows = |stage: &Stage, world: &riposte::World| {
            let bodies = world.fighters().filter(|it| it.is_alive()).map(|it| {
                let [x, y, z] = it.position();
                row("body", [[x, y + it.radius(), z], [x, y + it.height() - it.radius(), z]], it.radius())
            });
            let (hits, shots) = (stage.volumes.borrow(), world.projectiles());
            let hits = hits.iter().map(|it| row("hit", it.ends, it.radius));
            bodies.chain(hits).chain(shots.map(|it| row("projectile", [it.position; 2], it.radius))).collect()
        };
        Self::call(this, |stage| Ok(stage.with(|world| Ok(rows(stage, world))).unwrap_or_default())).unwrap_or_default()
    }

    /// The whole fight as bytes for a saved game, which later releases and edited content open too. They are empty on failure.
    #[func(gd_self)]
    fn save(this: Gd<Self>) -> PackedByteArray {
        Self::call(this, |stage| RiposteSnapshot::take(stage)?.to_bytes()).unwrap_or_default().into()
    }

    /// Goes on from what `save` returned, by the rules of `restore`. Returns whether it could.
    #[func(gd_self)]
    fn load_save(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        Self::call(this, |stage| RiposteSnapshot::from_bytes(bytes.as_slice(), stage)?.restore(stage)).is_some()
    }

    /// The whole fight in memory, for rollback. It is null on failure.
    #[func(gd_self)]
    fn snapshot(this: Gd<Self>) -> Option<Gd<RiposteSnapshot>> {
        Self::call(this, RiposteSnapshot::take).map(Gd::from_object)
    }

    /// Puts the fight back as it was, and returns whether it could.
    ///
    /// Nodes are matched to fighters by their `save_key`. The body of a fighter that was not there is freed, and
    /// `fighter_needed` asks for each that is missing.
    #[func(gd_self)]
    fn restore(this: Gd<Self>, snapshot: Option<Gd<RiposteSnapshot>>) -> bool {
        Self::call(this, |stage| snapshot.ok_or("the snapshot is null")?.bind().restore(stage)).is_some()
    }

    /// Loads the YAML again, and returns whether it is running. Content with an error changes nothing.
    #[func(gd_self)]
    fn reload(this: Gd<Self>) -> bool {
        Self::call(this, |stage| refuse_mid_frame(stage).map(|()| stage.load())).unwrap_or_default()
    }

    /// Writes the last `record_seconds` to a file, for `riposte run --replay FILE --html fight.html`. Returns whether it could.
    #[func(gd_self)]
    fn save_recording(this: Gd<Self>, path: GString) -> bool {
        let save = |stage: &Stage| {
            if stage.settings.borrow().record_seconds == 0.0 {
                return Err("nothing is recorded while `record_seconds` is 0".into());
            }
            let bytes = PackedByteArray::from(stage.with(|world| world.recording())?.to_bytes());
            let is_written =
                FileAccess::open(&path, ModeFlags::WRITE).is_some_and(|mut file| file.store_buffer(&bytes));
            if is_written {
                Ok(())
            } else {
                Err(format!("cannot write `{path}`: {:?}", FileAccess::get_open_error()).into())
            }
        };
        Self::call(this, save).is_some()
    }
}
