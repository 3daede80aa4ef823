# Four wolves that take turns. Each needs one of its target's `tokens` to attack, and circles while it waits.
# The knight has the default of one, so one wolf comes at a time; the longest waiting goes next, and then the nearest.

include: [knight.yaml, bots.yaml]

trees:
  wolf:
    or:
      # Whoever hurts a wolf becomes its target.
      - aside: {do: {seq: [just_hurt, target: attacker]}}

      # Even a small enemy needs a way out of a juggle.
      - air_burst: twist

      # `with_token` fails until the token is granted, so the branches below fill the wait.
      - label: attack
        with_token:
          seq:
            - chase: {to: 2, after: 1.5s, or_else: {play: pounce}}
            - play: bite

      - label: keep away
        seq: [target_within: 2.6, retreat: 3]
      - label: close in
        seq: [not: {target_within: 4.5}, approach: 3.5]
      - label: circle
        random:
          - do: {race: [strafe: left, wait: [40, 90]]}
          - do: {race: [strafe: right, wait: [40, 90]]}

moves:
  bite: {windup: 22, active: 5, recovery: 28, reach: 0.9, width: 0.5, lunge: 1.5, tracking: 200, damage: 14, hitstun: 16,
         armour: [12, 27], blockstun: 12, hitstop: 3, push: 0.2, posture_damage: 15}
  # For a player who runs.
  pounce: {extends: bite, windup: 28, lunge: 6.5, lunge_during: [12, 33], armour: [12, 33]}

characters:
  wolf:
    health: 70
    hurtboxes: {twist: {}}
    combo: {limit: 4}
    radius: 0.4
    height: 1.1
    speed: 4
    reaction: 6
    team: pack                # allies cannot strike each other
    tree: wolf
  # Difficulty as data: this knight lets two come at once.
  bold_knight: {extends: knight, tokens: 2}

encounters:
  surrounded:
    frames: 480
    fighters:
      player: {character: knight}
      # `&wolf` names these keys, and `<<: *wolf` uses them again.
      north: &wolf {character: wolf, at: [0, 0, 3], facing: player}
      east: {<<: *wolf, at: [3, 0, 0]}
      south: {<<: *wolf, at: [0, 0, -3]}
      west: {<<: *wolf, at: [-3, 0, 0]}

  pack_fight:
    frames: 120s
    arena: {radius: 9}
    fighters:
      player: {character: masher}
      north: *wolf
      east: {<<: *wolf, at: [3, 0, 0]}
      south: {<<: *wolf, at: [0, 0, -3]}
      west: {<<: *wolf, at: [-3, 0, 0]}

tests:
  each wolf has its turn, and no bite begins before the last has ended:
    encounter: surrounded
    expect:
      - {event: move_began, who: east}
      - &alone {event: move_ended, without: [{event: move_began}]}
      - &another {event: move_began, without: [{event: move_began, who: east}]}
      - *alone
      - *another
      - *alone
      - *another
      - *alone
      - {event: move_began, who: east, without: [{event: move_began}]}
    count:
      - {event: move_began, who: north, times: [1, 2]}
      - {event: move_began, who: south, times: [1, 2]}
      - {event: move_began, who: west, times: [1, 2]}
    never: [{event: hit, by: east, who: north}]
    seeds: 10

  with two tokens, two bite at once:
    encounter:
      frames: 70
      fighters:
        player: {character: bold_knight}
        north: *wolf
        east: {<<: *wolf, at: [3, 0, 0]}
        south: {<<: *wolf, at: [0, 0, -3]}
    count: [{event: move_began, times: 2}]
    never: [{event: move_began, who: south}]

  the token of a dead wolf passes on:
    encounter:
      frames: 150
      fighters:
        player: {character: knight, script: [{at: 0, press: attack}]}
        north: {<<: *wolf, at: [0, 0, 1.2], start: {health: 5}}
        south: {<<: *wolf, at: [0, 0, -3]}
    expect: [{event: died, who: north}, {event: move_began, who: south, within: 40}]

  a wolf pounces on a player who is as fast as it is:
    encounter:
      frames: 4s
      fighters:
        player: {character: knight, time_scale: 1.34, script: [{at: 0, walk: [0, -1]}]}
        north: *wolf
    expect: [{event: hit, who: player, move: pounce}]
