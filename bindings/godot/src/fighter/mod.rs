//! The fighter node: its properties and its signals.

mod calls;
mod input;
mod reading;

use std::rc::Rc;

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use riposte::{Control, FighterDef, FighterId};

use crate::action::RiposteAction;
use crate::animator::Animator;
use crate::body::Body;
use crate::editor::CHARACTERS;
use crate::member::{Member, Setup};
use crate::stage::{self, NO_CONTENT, Stage};
use crate::values::{Problem, name_of};

/// Makes its parent a fighter in a `RiposteWorld`.
///
/// The parent is its body, with its origin at its feet and -Z as forward. It joins the fight on the first frame or the first
/// call after it enters the scene tree, and leaves when it does. `character`, `team` and `control` cannot change
/// while it is in one. Setting the body's position is a teleport.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct RiposteFighter {
    /// The name of one of the content's `characters`.
    #[export]
    #[var(set)]
    character: GString,
    /// Replaces its character's `team`. With neither, it is everyone's enemy.
    #[export]
    #[var(set)]
    team: GString,
    /// What drives it: its character's tree; `press`, `walk` and the other input; or your own controller, which moves the
    /// body itself and tells of its attacks through the `report_` calls.
    #[export(enum = (Tree = 0, Player = 1, Puppet = 2))]
    #[var(set)]
    control: i32,
    /// It plays and seeks the clip that has the name of its move. In no move it plays `idle`, `walk`, `guard`, `parry`,
    /// `hitstun`, `airborne` or `dead`. A clip that is missing is left out.
    #[export(node_path = ("AnimationPlayer"))]
    #[var(set)]
    animation_player: NodePath,
    /// Its footwork follows this agent's paths.
    #[export(node_path = ("NavigationAgent3D"))]
    #[var(set)]
    navigation_agent: NodePath,
    /// Its world. It needs naming only if that is not the nearest in the scene tree.
    #[export(node_path = ("RiposteWorld"))]
    world: NodePath,
    /// What a save calls it. If this is empty, that is its path. Give one to a fighter that a script spawns.
    #[export]
    #[var(set)]
    save_key: GString,
    /// Whether the branch that its tree takes, and what stopped the others, is shown on the screen and kept for `why`.
    #[export]
    #[var(set)]
    explain: bool,

    member: Option<Rc<Member>>,
    base: Base<Node>,
}

#[godot_api]
impl INode for RiposteFighter {
    // A script that extends the class would replace `_enter_tree` and the like, but not this.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.enter(),
            // Its siblings are in the tree by now.
            NodeNotification::POST_ENTER_TREE => self.link(),
            // It stays in the fight until the next frame, so that it can be given another parent.
            NodeNotification::EXIT_TREE => self.member.iter().for_each(|member| {
                member.body.take();
                stage::seat_of(member).into_iter().for_each(|(stage, _)| stage.has_changed.set(true));
            }),
            NodeNotification::PATH_RENAMED => self.forget_key(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "character" && Engine::singleton().is_editor_hint() {
            property.hint_info.hint = PropertyHint::ENUM_SUGGESTION;
            property.hint_info.hint_string = GString::from(",").join(&self.characters());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let (parent, characters) = (self.base().get_parent(), self.characters());
        let unknown = riposte::Error::NoSuchCharacter(self.character.to_string()).to_string();
        let warnings = [
            (!parent.is_some_and(|it| it.is_class("Node3D")), NO_BODY),
            (self.character.is_empty(), "choose a `character`"),
            (!self.character.is_empty() && !characters.is_empty() && !characters.contains(&self.character), &unknown),
        ];
        warnings.into_iter().filter(|it| it.0).map(|it| GString::from(it.1)).collect()
    }
}

const NO_BODY: &str = "its parent is its body, and must be a CharacterBody3D or another Node3D";

impl RiposteFighter {
    fn enter(&mut self) {
        let this = self.to_gd();
        let new = || Rc::new(Member::new(this.clone().upcast(), Box::new(move || this.bind().setup())));
        let member = self.member.get_or_insert_with(new).clone();
        if Engine::singleton().is_editor_hint() {
            return self.base_mut().add_to_group("_riposte");
        }
        let body = self.base().get_parent().and_then(|it| it.try_cast().ok());
        if body.is_none() {
            stage::log_problem(&member.node, NO_BODY);
        }
        member.body.replace(body.map(Body::new));
        member.refusal.take();
        member.key.take();
        stage::enlist(&member);
    }

    fn forget_key(&self) {
        self.member.iter().for_each(|member| _ = member.key.take());
    }

    /// Whether a property that is read on joining can take a new value. One that could not join tries again with it.
    fn may_change(&self, property: &str) -> bool {
        let Some(member) = &self.member else { return true };
        let is_fighting = stage::seat_of(member).is_some();
        if is_fighting {
            stage::log_problem(
                &member.node,
                format!("`{property}` cannot change in a fight; set it before the fighter's first frame or call"),
            );
        }
        member.refusal.take();
        !is_fighting
    }

    fn setup(&self) -> Setup {
        let control = match self.control {
            Self::CONTROL_PLAYER => Control::Player,
            Self::CONTROL_PUPPET => Control::Puppet,
            _ => Control::OwnTree,
        };
        let team = (!self.team.is_empty()).then(|| name_of(&self.team));
        Setup {
            def: FighterDef { team, control, ..FighterDef::new(&self.character.to_string()) },
            world: Some(self.world.clone()).filter(|it| !it.is_empty()),
            save_key: self.save_key.to_string(),
        }
    }

    /// In the editor: those of its world or, in a scene that has none, of the whole project.
    fn characters(&self) -> PackedStringArray {
        let member = self.member.as_ref().filter(|it| it.node.is_inside_tree());
        let content =
            member.and_then(|it| stage::choose(it)).map(|it| it.node.get("content")).filter(|it| it.booleanize());
        let all = || Engine::singleton().get_meta_ex(CHARACTERS).default(&PackedStringArray::new().to_variant()).done();
        content.map_or_else(all, |it| it.call("get_characters", &[])).try_to().unwrap_or_default()
    }

    /// Finds the nodes that its properties name.
    fn link(&self) {
        let Some(member) = self.member.as_ref().filter(|it| it.is_present()) else { return };
        let find = |path: &NodePath, class: &str| {
            let node = self.base().get_node_or_null(path).filter(|it| it.is_class(class));
            if node.is_none() && !path.is_empty() {
                stage::log_problem(&member.node, format!("there is no {class} at `{path}`"));
            }
            node
        };
        member.animator.set(find(&self.animation_player, "AnimationPlayer").map(Animator::new));
        member.agent.set(find(&self.navigation_agent, "NavigationAgent3D").map(|it| it.instance_id()));
        member.is_watched.set(self.explain);
        if let Some((stage, who)) = stage::seat_of(member) {
            _ = stage.with(|world| world.watch(who, self.explain));
        }
    }

    /// Its place in a fight, which it joins now if it has not yet.
    fn seat(this: &Gd<Self>) -> Result<(Rc<Stage>, FighterId), Problem> {
        let member = this.bind().member.clone().filter(|it| it.is_present()).ok_or("it is not in the scene tree")?;
        if let Some(seat) = stage::seat_of(&member) {
            return Ok(seat);
        }
        let stage = stage::choose(&member).ok_or("the scene tree has no RiposteWorld for it")?;
        stage.settle();
        let otherwise = if stage.is_open() { "it cannot join during a frame" } else { NO_CONTENT };
        let why = || member.refusal.borrow().clone().unwrap_or(otherwise.into());
        Ok(stage::seat_of(&member).ok_or_else(why)?)
    }

    /// Makes a call with the node unbound, since it may run scripts that use the node. It reports a failure.
    fn call<T>(this: Gd<Self>, call: impl FnOnce(&Stage, FighterId) -> Result<T, Problem>) -> Option<T> {
        match Self::seat(&this) {
            Ok((stage, who)) => call(&stage, who).map_err(|problem| stage.report(&this.upcast(), problem)).ok(),
            Err(problem) => {
                stage::log_problem(&this.upcast(), format!("it is in no fight: {problem}"));
                None
            }
        }
    }

    /// The id of another fighter node, which must be in the same fight.
    fn other(stage: &Stage, other: Option<Gd<Self>>) -> Result<Option<FighterId>, Problem> {
        let Some(other) = other else { return Ok(None) };
        let seat = Self::seat(&other).ok().filter(|(its, _)| its.node == stage.node);
        Ok(Some(seat.ok_or("the other fighter is not in the same fight")?.1))
    }
}

#[godot_api]
impl RiposteFighter {
    /// Its character's tree drives it.
    #[constant]
    const CONTROL_TREE: i32 = 0;
    /// Input drives it.
    #[constant]
    const CONTROL_PLAYER: i32 = 1;
    /// The game's own controller drives it.
    #[constant]
    const CONTROL_PUPPET: i32 = 2;

    /// A move began.
    #[signal]
    fn move_began(move_name: StringName, cues: PackedStringArray);
    /// A hit of its move reached its first active frame.
    #[signal]
    fn move_occurred(move_name: StringName, cues: PackedStringArray);
    /// Its move ended, as every move that begins does once.
    #[signal]
    fn move_ended(move_name: StringName, cues: PackedStringArray, interrupted: bool);
    /// A blow met its body. `by` is null for a trap, and for an attacker that has left.
    #[signal]
    fn hit(by: Option<Gd<RiposteFighter>>, move_name: StringName, damage: f32, combo: f32);
    /// It blocked a blow.
    #[signal]
    fn blocked(by: Option<Gd<RiposteFighter>>, move_name: StringName, damage: f32, combo: f32, hurtbox: StringName);
    /// It parried a blow.
    #[signal]
    fn parried(by: Option<Gd<RiposteFighter>>, move_name: StringName, damage: f32, combo: f32);
    /// It began its counter.
    #[signal]
    fn countered(target: Option<Gd<RiposteFighter>>, move_name: StringName, substate: u32);
    /// Its counter was refused.
    #[signal]
    fn counter_refused(reason: StringName);
    /// It began to stand guard.
    #[signal]
    fn guard_raised();
    /// It stopped standing guard.
    #[signal]
    fn guard_lowered();
    /// Its parry window opened.
    #[signal]
    fn parry_began();
    /// It was thrown back by one that it had struck.
    #[signal]
    fn repelled(by: Option<Gd<RiposteFighter>>);
    /// It was knocked into the air.
    #[signal]
    fn launched(by: Option<Gd<RiposteFighter>>);
    /// It came back to the ground.
    #[signal]
    fn landed();
    /// Its posture reached the maximum.
    #[signal]
    fn guard_broken(by: Option<Gd<RiposteFighter>>);
    /// Its own move gave it health.
    #[signal]
    fn healed(amount: f32);
    /// Its health reached 0. It stays in the fight until you free it.
    #[signal]
    fn died(by: Option<Gd<RiposteFighter>>);
    /// Its tree or one of its rules ran an `emit`.
    #[signal]
    fn emitted(signal_name: StringName);
    /// Its tree began one of your declared actions, or a save has put it back in one.
    #[signal]
    fn action_began(action: Gd<RiposteAction>);
    /// A `set` or a `hurt` took health from it.
    #[signal]
    fn damaged(by: Option<Gd<RiposteFighter>>, amount: f32);
    /// A wall stopped a push.
    #[signal]
    fn hit_wall(by: Option<Gd<RiposteFighter>>);

    /// Sets `character`, unless it is in a fight.
    #[func]
    fn set_character(&mut self, character: GString) {
        if self.character != character && self.may_change("character") {
            self.character = character;
        }
    }

    /// Sets `team`, unless it is in a fight.
    #[func]
    fn set_team(&mut self, team: GString) {
        if self.team != team && self.may_change("team") {
            self.team = team;
        }
    }

    /// Sets `control`, unless it is in a fight.
    #[func]
    fn set_control(&mut self, control: i32) {
        if self.control != control && self.may_change("control") {
            self.control = control;
        }
    }

    /// Sets `save_key`.
    #[func]
    fn set_save_key(&mut self, key: GString) {
        self.save_key = key;
        self.forget_key();
    }

    /// Sets `animation_player`.
    #[func]
    fn set_animation_player(&mut self, path: NodePath) {
        self.animation_player = path;
        self.link();
    }

    /// Sets `navigation_agent`.
    #[func]
    fn set_navigation_agent(&mut self, path: NodePath) {
        self.navigation_agent = path;
        self.link();
    }

    /// Sets `explain`.
    #[func]
    fn set_explain(&mut self, is_on: bool) {
        self.explain = is_on;
        self.link();
    }
}
