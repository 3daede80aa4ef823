# A boss that never blocks. It can be combo'd, but only so far: each move adds its `combo_weight` to the count, and at
# the limit the warlord retaliates, in one way on the ground and in another in the air.

include: [knight.yaml, bots.yaml]

trees:
  warlord:
    or:
      - retaliations

      - label: attack
        seq:
          - chase: {to: 2.2, or_else: {play: charge}}
          - face
          # `best` takes the highest score, and the next if that fails: here, while it cools down.
          - best:
              - {score: 3 - distance, do: {cooldown: {for: 3s, do: {play: whirl}}}}
              - {score: 1, do: {play: hammer}}
          - wait: [15, 40]

  # A named tree is called like a leaf. The tests below run this one alone, on a warlord that never attacks first.
  retaliations:
    select:
      - retaliate: {when: airborne, with: {seq: [play: meteor, land]}}
      - retaliate: {when: {not: airborne}, with: {play: stomp}}

  # A template of our own. A parameter can be a value or a whole node.
  retaliate:
    params: {when: null, with: null}
    root:
      seq: [met_combo_limit, $when, break_free, set: {combo: 0}, $with]

moves:
  # Armoured from early in the windup: the player can trade with it, but not interrupt it.
  hammer: {windup: 32, active: 4, recovery: 36, reach: 2.4, width: 0.6, lunge: 0.6, tracking: 120, damage: 30,
           hitstun: 30, blockstun: 24, hitstop: 8, push: 1, posture_damage: 45, armour: [8, 36]}
  whirl: {windup: 24, active: 12, recovery: 32, reach: 2.3, sweep: {arc: 360}, damage: 20, hitstun: 24, blockstun: 18,
          hitstop: 4, push: 1.2, posture_damage: 30, armour: [8, 36]}
  # It is slower on foot than the player, so it makes up ground with this.
  charge: {extends: hammer, windup: 40, active: 6, lunge: 9, lunge_during: [16, 46], damage: 22, armour: [8, 46]}
  # The retaliations cannot be touched until they have struck, so they end any combo.
  stomp: {windup: 18, active: 3, recovery: 26, sweep: {ball: 2.2}, damage: 15, hitstun: 24, blockstun: 16, push: 2,
          launch: 3, posture_damage: 30, invulnerable: [0, 21], cues: [dust_ring]}
  meteor: {windup: 16, active: 6, recovery: 30, sweep: {ball: 2.4}, lunge: [0, -3, 0], hover: [0, 16], damage: 25,
           hitstun: 30, push: 2, unblockable: true, invulnerable: [0, 22]}

characters:
  warlord:
    health: 420
    radius: 0.6
    height: 2.6
    speed: 2.2
    turn_speed: 240
    team: horde
    stun_resistance: 0.1
    combo: {limit: 6, reset_after: 1s}
    rules:
      striking:
        label: a blow that breaks a guard may go through it
        seq: [hit_is: blocked, if: target.posture + hit.posture_damage >= target.max_posture, chance: 0.5, hit_becomes: hit]
    tree: warlord

encounters:
  warlord_duel:
    frames: 120s
    arena: {size: [16, 14]}
    fighters:
      player: {character: poker, facing: warlord}
      warlord: {character: warlord, at: [0, 0, 5], facing: player}

  ground_limit:
    frames: 180
    fighters:
      player: {character: knight, facing: warlord, script: [{at: 0, hold: attack}]}
      warlord: {character: warlord, at: [0, 0, 1.4], facing: player, tree: retaliations}

tests:
  six light hits on the ground bring the stomp:
    encounter: ground_limit
    expect:
      - {event: hit, who: warlord, combo: 6, without: [{event: move_began, move: stomp}]}
      - {event: move_began, move: stomp, within: 5}
      - {event: hit, who: player, move: stomp}
    count: [{event: hit, who: warlord, times: 6}]

  two heavy hits weigh as much:
    encounter:
      frames: 140
      fighters:
        player: {character: knight, script: [{at: 0, play: cleave}, {at: 56, play: cleave}]}
        warlord: {character: warlord, at: [0, 0, 1.2], facing: player, tree: retaliations}
    expect:
      - {event: hit, who: warlord, move: cleave, combo: 3}
      - {event: hit, who: warlord, move: cleave, combo: 6}
      - {event: move_began, move: stomp, within: 8}

  in the air it answers with the meteor:
    encounter:
      frames: 200
      fighters:
        player: {character: knight, script: [{at: 0, play: launcher}, {at: 5, hold: attack}]}
        warlord: {character: warlord, at: [0, 0, 1.4], facing: player, tree: retaliations}
    expect:
      - {event: hit, who: warlord, combo: 6}
      - {event: move_began, move: meteor, within: 4}
      - {event: hit, who: player, move: meteor}
      - {event: landed, who: warlord}
    never: [{event: move_began, move: stomp}]

  its armoured swing trades with a slash and lands:
    encounter:
      frames: 70
      fighters:
        player: {character: knight, script: [{at: 5, press: attack}]}
        warlord: {character: warlord, at: [0, 0, 1.4], facing: player}
    expect: [{event: hit, who: warlord}, {event: hit, who: player, without: [{event: move_ended, who: warlord}]}]

  it charges a player who runs:
    encounter:
      frames: 4s
      fighters:
        player: {character: knight, script: [{at: 0, walk: [0, -1]}]}
        warlord: {character: warlord, at: [0, 0, 5], facing: player}
    expect: [{event: hit, who: player, move: charge}]
