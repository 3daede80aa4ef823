# An elite goblin. It blocks a combo and answers its third hit, and it bursts out of a juggle on the ninth.
#
#   riposte run trees/elite_goblin.yaml
#   riposte run trees/elite_goblin.yaml juggle
#   riposte run trees/elite_goblin.yaml --why goblin --frames 30..60

include: [knight.yaml, bots.yaml]

trees:
  # On every frame an `or` tries its branches from the top, so the order here is the goblin's priorities.
  elite_goblin:
    or:
      # `aside` does its bookkeeping and then fails, so it takes nothing from the branches below.
      - aside: {do: {seq: [airborne, set: {wary: true}]}}

      # One hit short of `combo.limit`, this raises the `burst` hurtbox with nothing to show for it.
      - air_burst: {hurtbox: burst, then: {seq: [play: air_roll, land, wait: 20]}}

      # A shield is no use against a launcher. Once it has been thrown, the goblin strikes first.
      - label: stuff the launcher
        seq: [if: wary, attack_incoming: {tag: unblockable, chance: 0.7}, play: butt_strike]

      # `counter` is the ability that players have: it needs a block, and the attacker close in front.
      - counter_on_combo:
          hurtbox: shield
          hits: 3
          then: {seq: [counter, play: poke_dash, wait: 30]}

      - label: attack
        seq:
          - chase: {to: 2.2, or_else: {play: running_stab}}
          - race: [strafe: left, wait: [20, 45]]      # sizes the player up
          - random:
              - {weight: 3, do: {seq: [chase: {to: 1.6, or_else: {play: running_stab}}, chain: jab_1]}}
              - {weight: 1, do: {play: leaping_stab}}

moves:
  # Without its armour, any faster blow would interrupt the jab for free.
  jab_1: {windup: 20, active: 3, recovery: 22, reach: 1.6, lunge: 0.3, tracking: 180, damage: 12, hitstun: 22,
          blockstun: 14, hitstop: 3, posture_damage: 25, armour: [8, 23], next: jab_2, chain_at: 28, substate: 1}
  jab_2: {extends: jab_1, windup: 16, recovery: 30, push: 0.5}
  leaping_stab: {windup: 28, active: 6, recovery: 34, reach: 1.6, lunge: 2, tracking: 240, damage: 22, hitstun: 28,
                 blockstun: 18, hitstop: 5, push: 0.6, posture_damage: 30}
  # For a player who runs. It is slow to start and to end, so one who turns round can punish it.
  running_stab: {extends: leaping_stab, windup: 30, lunge: 6.5, lunge_during: [12, 36], damage: 16}
  butt_strike: {windup: 8, active: 2, recovery: 20, reach: 1.4, tracking: 720, damage: 10, hitstun: 24, push: 0.8}
  # The counter, and what follows it.
  backswing: {windup: 6, active: 2, recovery: 6, reach: 1.8, damage: 5, hitstun: 30, substate: 2}
  poke_dash: {windup: 8, active: 6, recovery: 20, reach: 1.6, damage: 25, hitstun: 30, lunge: 2.5}
  # With no active frames, a move only takes time.
  air_roll: {windup: 24, lunge: -1.5, invulnerable: [0, 24], hover: [0, 12]}

characters:
  elite_goblin:
    health: 300
    team: goblins
    item_id: 7
    hurtboxes:
      shield: {resistance: 1, arc: 120}
      burst: {resistance: 1, arc: 360}
    counter: {move: backswing, distance: 2.5}
    combo: {limit: 9}
    vars: {wary: false}
    tree: elite_goblin

encounters:
  third_hit:
    frames: 150
    fighters:
      player: {character: knight, at: [0, 0, 0], facing: goblin, script: [{at: 0, hold: attack}, {at: 105, release: attack}]}
      goblin: {character: elite_goblin, at: [0, 0, 1.4], facing: player}

  juggle:
    frames: 270
    fighters:
      player:
        character: knight
        facing: goblin
        script: [{at: 0, play: launcher}, {at: 5, hold: attack}, {at: 200, release: attack}]
      goblin: {character: elite_goblin, at: [0, 0, 1.2], facing: player}

  # For `riposte sim trees/elite_goblin.yaml goblin_duel --against masher,turtle,parrier,juggler,poker`.
  goblin_duel:
    arena: {radius: 7}
    fighters:
      player: {character: masher, facing: goblin}
      goblin: {character: elite_goblin, at: [0, 0, 4], facing: player}

tests:
  the third blocked hit is countered:
    encounter: third_hit
    expect:
      - {event: blocked, who: goblin, combo: 1}
      - {event: blocked, who: goblin, combo: 2}
      - {event: blocked, who: goblin, combo: 3, frame: 54, without: [{event: repelled}]}
      - {event: repelled, who: player, frame: 59}
      - {event: countered, who: goblin, move: backswing, substate: 22003002, frame: 59}
      - {event: hit, who: player, move: poke_dash, frame: 81}
    never: [{event: hit, who: goblin}]

  the ninth hit of a juggle is burst:
    encounter: juggle
    expect:
      - {event: launched, who: goblin}
      - {event: hit, who: goblin, combo: 8, without: [{event: landed}]}
      - {event: blocked, who: goblin, hurtbox: burst, without: [{event: guard_raised}]}
      - {event: repelled, who: player, within: 5}
      - {event: move_began, who: goblin, move: air_roll, within: 0}
      - {event: landed, who: goblin}
    count: [{event: hit, who: goblin, times: 8}]

  left alone, it walks up and attacks:
    encounter:
      frames: 300
      fighters:
        player: {character: knight}
        goblin: {character: elite_goblin, at: [3, 0, 5]}
    expect: [{event: hit, who: player}]
    seeds: 20

  once wary, it usually strikes before the launcher does:
    encounter:
      frames: 40
      fighters:
        player: {character: knight, script: [{at: 0, play: launcher}]}
        goblin: {character: elite_goblin, at: [0, 0, 1.2], facing: player, start: {vars: {wary: true}}}
    expect: [{event: hit, who: player, move: butt_strike}]
    seeds: 200
    passes: [0.6, 0.8]

  it runs down a player who is as fast as it is:
    encounter:
      frames: 4s
      fighters:
        player: {character: knight, script: [{at: 0, walk: [0, -1]}]}
        goblin: {character: elite_goblin, at: [0, 0, 4], facing: player}
    expect: [{event: hit, who: player, move: running_stab}]
