//! A declared action, as the object that a script finishes.

use godot::prelude::*;

/// Ends the action in the fight, with its success.
pub type Finish = Box<dyn FnOnce(bool)>;

/// One call of an action that the YAML declares under `actions`.
///
/// The fighter's tree waits until you call `finish`.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct RiposteAction {
    /// The action's name.
    #[var(no_set)]
    name: StringName,
    /// The `data` of the call, or null.
    #[var(no_set)]
    data: Variant,
    /// `None` once it is over.
    finish: Option<Finish>,
    base: Base<RefCounted>,
}

impl RiposteAction {
    pub fn new(name: StringName, data: Variant, finish: Finish) -> Gd<Self> {
        Gd::from_init_fn(|base| RiposteAction { name, data, finish: Some(finish), base })
    }

    /// Tells the script, unless it has finished the action.
    pub fn halt(this: &mut Gd<Self>) {
        let was_running = this.bind_mut().finish.take().is_some();
        if was_running {
            this.signals().halted().emit();
        }
    }
}

#[godot_api]
impl RiposteAction {
    /// The action was cut short: its tree abandoned it, its fighter left, or a save was loaded. Undo what it began.
    #[signal]
    fn halted();

    /// Whether it has been neither finished nor halted. Ask after an `await`.
    #[func]
    pub fn is_running(&self) -> bool {
        self.finish.is_some()
    }

    /// Ends it, so that its node succeeds or fails. It does nothing once the action is over.
    #[func]
    fn finish(&mut self, #[opt(default = true)] succeeded: bool) {
        self.finish.take().into_iter().for_each(|finish| finish(succeeded));
    }
}
