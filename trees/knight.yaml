# The player. It has no tree: scripts, bots and people drive it, by the same rules as any enemy.
# Times are frames (60 a second) unless they have a unit. Lengths are metres.

moves:
  # The light string. From `chain_at`, a held or buffered attack goes on to `next`.
  slash_1: {windup: 10, active: 3, recovery: 16, reach: 1.2, damage: 10, hitstun: 24, blockstun: 20, hitstop: 4,
            posture_damage: 8, tracking: 360, next: slash_2, chain_at: 18, substate: 1}
  slash_2: {extends: slash_1, next: slash_3, substate: 2}
  # The string ends here. Its stun is short, so the victim recovers before the next string arrives.
  slash_3: {extends: slash_1, damage: 18, hitstun: 20, substate: 3}

  # Slow and wide. It counts as three hits toward a combo limit, and its last frames can be cancelled.
  cleave: {windup: 26, active: 4, recovery: 28, reach: 1.7, sweep: {arc: 150}, damage: 30, hitstun: 30, blockstun: 24,
           hitstop: 7, push: 0.4, posture_damage: 30, combo_weight: 3, armour: [14, 30], cancel: [48, 58]}

  # The launcher goes through any guard, and chains into the air string.
  launcher: {windup: 18, active: 3, recovery: 26, reach: 1.3, damage: 8, hitstun: 20, hitstop: 4, launch: 6,
             tracking: 360, unblockable: true, next: air_1, chain_at: 24}
  # The first air hit carries the knight up. The other two hang there and chain into each other for ever,
  # so every enemy needs an answer to a juggle.
  air_1: {extends: air_2, lunge: [0, 0.8, 0], lunge_during: [0, 8], next: air_2}
  # Their stun is shorter than the gap between them, so a victim that touches the ground is free.
  air_2: {windup: 8, active: 3, recovery: 14, reach: 1.3, damage: 5, hitstun: 12, blockstun: 10, hitstop: 3, launch: 3,
          hover: [0, 20], next: air_3, chain_at: 18}
  air_3: {extends: air_2, next: air_2}

  roll: {windup: 22, recovery: 10, lunge: -2, lunge_during: [0, 22], invulnerable: [2, 18], tags: [dodge]}
  drink: {windup: 50, active: 1, recovery: 25, heal: 30, tags: [heal]}
  shield_bash: {windup: 7, active: 2, recovery: 18, reach: 1.4, lunge: 0.6, damage: 15, hitstun: 26, blockstun: 10,
                hitstop: 5, posture_damage: 20, substate: 2}

characters:
  knight:
    health: 150
    item_id: 22
    attack: slash_1                              # what the attack button starts
    moves: [cleave, launcher, roll, drink]       # what has a button of its own
    hurtboxes:
      shield: {resistance: 1, arc: 120}          # what the block button raises
    parry: {window: 0.15s}
    counter: {move: shield_bash, distance: 1.3}  # the attack button tries this first
    posture: {max: 100, regain: 20, regain_after: 1s, break_stun: 50}

  # With no tree and no moves, a character is something to hit.
  straw_dummy: {health: 1000}

encounters:
  # To try its moves on something that hits back, with `riposte play`.
  knight_mirror:
    frames: 600
    fighters:
      player: {character: knight, team: blue, facing: rival}
      rival: {character: knight, team: red, at: [0, 0, 3], facing: player, tree: {seq: [approach: 1.2, chain: slash_1, wait: [40, 80]]}}

tests:
  a held attack plays the whole string:
    encounter:
      frames: 90
      fighters:
        player: {character: knight, script: [{at: 0, hold: attack}, {at: 50, release: attack}]}
        dummy: {character: straw_dummy, at: [0, 0, 1.2]}
    expect:
      - {event: hit, move: slash_1, frame: 10}
      - {event: hit, move: slash_2, frame: 32}
      - {event: hit, move: slash_3, frame: 54, combo: 3}
    count: [{event: move_began, times: 3}]

  the air string keeps its victim off the ground:
    encounter:
      frames: 300
      fighters:
        player: {character: knight, script: [{at: 0, play: launcher}, {at: 5, hold: attack}]}
        dummy: {character: straw_dummy, at: [0, 0, 1.2]}
    expect:
      - {event: launched, who: dummy, by: player}
      - {event: hit, move: air_2, combo: 13, without: [{event: landed}]}

  a roll passes through a blow:
    encounter:
      frames: 60
      fighters:
        player: {character: knight, team: blue, script: [{at: 7, play: roll}]}
        rival: {character: knight, team: red, at: [0, 0, 1], facing: player, script: [{at: 0, press: attack}]}
    expect: [{event: move_occurred, who: rival}]
    never: [{event: hit}]

  after a block or a parry, the attack button counters:
    encounter:
      frames: 200
      fighters:
        player:
          character: knight
          team: blue
          script:
            - {at: 0, hold: block}
            - {at: 16, release: block}
            - {at: 16, press: attack}
            - {at: 105, press: parry}
            - {at: 116, press: attack}
        rival:
          {character: knight, team: red, at: [0, 0, 1.3], facing: player,
           script: [{at: 0, press: attack}, {at: 100, press: attack}]}
    expect:
      - {event: blocked, who: player, item_state: 8}
      - {event: countered, who: player, move: shield_bash, substate: 22001002, within: 6}
      - {event: parried, who: player, item_state: 9}
      - {event: countered, who: player, within: 6}
