# An enemy that blocks a combo and counters its third hit.
# Times are frames (60 a second) unless they have a unit. Lengths are metres.

moves:
  cut: {windup: 16, active: 3, recovery: 14, reach: 1.3, damage: 10, hitstun: 24, blockstun: 16, hitstop: 4}
  shove: {windup: 8, active: 3, recovery: 18, reach: 1.9, damage: 15, hitstun: 30, push: 1}

characters:
  HERO:
    attack: cut                             # what the attack button starts
  NAME:
    health: 150
    hurtboxes:
      shield: {resistance: 1, arc: 120}     # takes all the damage off what comes from the front
    counter: {move: shove, distance: 1.5}
    tree: NAME_guard

trees:
  NAME_guard:
    or:                                     # on every frame, the first branch that does not fail
      - counter_on_combo: {hurtbox: shield, hits: 3}
      - face

encounters:
  sparring:
    frames: 180
    fighters:
      player:
        character: HERO
        at: [0, 0, 0]
        facing: enemy
        script: [{at: 0, hold: attack}, {at: 100, release: attack}]
      enemy: {character: NAME, at: [0, 0, 1.4], facing: player}

tests:
  the third blocked hit is countered:
    encounter: sparring
    expect:
      - {event: blocked, who: enemy, combo: 3}
      - {event: countered, who: enemy, within: 10}
      - {event: hit, who: player, move: shove}
    never: [{event: hit, who: enemy}]
