//! Sets a world's arena, and checks places against it.

use std::sync::Arc;

use super::error::{check_range, check_size};
use super::{Call, Error, World};
use crate::combat::{Arena, Walls, flat};

pub(crate) fn check_arena(arena: &Arena) -> Result<(), Error> {
    let check = |what, metres: f32| check_range(what, metres, Arena::SIZES[0], Arena::SIZES[1]);
    match arena.walls {
        Some(Walls::Size(size)) => size.into_iter().try_for_each(|it| check("an arena's size", it))?,
        Some(Walls::Radius(radius)) => check("an arena's radius", radius)?,
        None => {}
    }
    check_range("the number of pillars", arena.pillars.len() as f64, 0.0, Arena::MOST_PILLARS as f64)?;
    arena
        .pillars
        .iter()
        .try_for_each(|it| check_size("a pillar's place", &it.at).and(check("a pillar's radius", it.radius)))
}

/// Only the axis of a body has to have room. The rest of it is eased out, as it is of other bodies.
pub(super) fn check_place(arena: &Arena, feet: [f32; 3]) -> Result<(), Error> {
    check_size("a position", &feet)?;
    if arena.has_room(flat(feet.into()), 0.0) { Ok(()) } else { Err(Error::NoRoom(feet)) }
}

impl World {
    /// Its walls and pillars.
    pub fn arena(&self) -> &Arena {
        &self.state.combat.arena
    }

    /// Replaces the walls and pillars. It is refused if someone living stands outside the walls or in a pillar.
    ///
    /// Snapshots hold the arena. Under the game's own movement it stops no body, but footwork still steers round its pillars.
    pub fn set_arena(&mut self, arena: &Arena) -> Result<(), Error> {
        check_arena(arena)?;
        let combat = &mut self.state.combat;
        combat.fighters.iter().filter(|it| it.is_alive()).try_for_each(|it| check_place(arena, it.position.into()))?;
        for fighter in &mut combat.fighters {
            fighter.unsettled |=
                !arena.has_room(flat(fighter.position), self.content.0.tables[fighter.character].body.radius);
        }
        let arena = Arc::new(arena.clone());
        combat.arena = arena.clone();
        self.note(|| Call::SetArena(arena));
        Ok(())
    }
}
