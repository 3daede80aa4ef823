//! A fighter's claim on an attack token.

use crate::Time;
use crate::combat::{Fighter, FighterId};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Claim {
    #[default]
    None,
    Waiting {
        target: FighterId,
        since: u64,
        asked: u64,
    },
    Granted {
        target: FighterId,
        at: u64,
    },
    /// By so many running gates, and by the move with that serial, which one of them began.
    Held {
        target: FighterId,
        gates: u32,
        serial: Option<u32>,
        /// How long it has been in no move and no action since it took the token.
        idle: Time,
    },
}

impl Claim {
    /// Leaves every gate, for a tree that starts again. The token lasts through the move that is under way.
    pub fn leave_gates(&mut self, me: &Fighter) {
        if let Claim::Held { gates: gates @ 1.., serial, .. } = self {
            (*gates, *serial) = (0, Some(me.active_move().map_or(me.moves_begun, |active| active.root)));
        }
    }

    /// The target whose token it holds or has been granted.
    pub fn holds(self, me: &Fighter) -> Option<FighterId> {
        let lingers = |serial| me.active_move().is_some_and(|active| Some(active.root) == serial);
        match self {
            Claim::Granted { target, .. } => Some(target),
            Claim::Held { target, gates, serial, .. } if gates > 0 || lingers(serial) => Some(target),
            _ => None,
        }
    }
}
