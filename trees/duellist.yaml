# A duellist in two phases. It deflects where the goblin blocks, and it is beaten by breaking its posture.
# At half health it loses patience: it counters sooner, and backs off to throw knives.

include: [knight.yaml, bots.yaml]

trees:
  duellist:
    or:
      - label: change phase
        once:
          seq:
            - if: health <= max_health / 2
            - break_free                        # fails, and so waits, while its guard is broken
            - set: {phase: 2, patience: 2}
            - emit: phase_two                   # the game changes the music
            - force_success: {play: flourish}   # `once` closes only on a success, and a flourish can be parried

      # Nothing can be parried from the air, so it needs another way out of a juggle.
      - label: flip away
        seq: [airborne, met_combo_limit: 4, break_free, set: {combo: 0}, play: backflip]

      # Its parry has `stagger: 0`, so the player's string goes on. `parries` counts the deflects of this exchange.
      - parry_incoming:
          within: 5
          chance: skill
          then: {force_success: {seq: [if: parries >= patience, counter]}}

      - label: punish healing
        seq:
          - target_doing: heal
          - face
          - select:
              - seq: [target_within: 4, play: thrust]
              - play: knife

      - label: retreat and throw
        cooldown:
          for: 5s
          do:
            seq:
              - if: phase == 2
              - force_success: {timeout: {after: 1s, do: {retreat: 4}}}
              - repeat: {times: 2, do: {play: knife}}

      - label: attack
        seq:
          - close_to: 2.4
          - race: [strafe: right, wait: [15, 35]]
          - random:
              - {weight: 3, do: {seq: [close_to: 1.5, chain: cut_1]}}
              # The player sees the usual windup, and parries too soon.
              - {weight: 2, do: {seq: [close_to: 1.5, play: {move: overhead, delay: [12, 30]}]}}
              # A weight can be an expression: the thrust is its answer to a raised shield.
              - {weight: "1 + 4 * min(target.posture / 30, 1)", do: {play: thrust}}
              # A feint is left during its windup, once `cancel` allows.
              - {weight: 1, do: {seq: [close_to: 1.5, race: [play: false_overhead, wait: 12], play: cut_2]}}

  # A player who keeps away gets a knife in the back, or a running attack.
  close_to:
    params: {metres: null}
    root:
      chase: {to: $metres, or_else: {random: [do: {play: knife}, {weight: 2, do: {play: fleche}}]}}

moves:
  cut_1: {windup: 18, active: 3, recovery: 20, reach: 1.6, sweep: {arc: 100}, tracking: 240, damage: 12, hitstun: 22,
          blockstun: 14, hitstop: 3, posture_damage: 18, next: cut_2, chain_at: 25}
  cut_2: {extends: cut_1, windup: 16, recovery: 26, sweep: {arc: -100}, push: 0.4}
  overhead: {windup: 24, active: 3, recovery: 30, reach: 1.7, lunge: 0.4, tracking: 240, damage: 24, hitstun: 28,
             blockstun: 20, hitstop: 6, push: 0.5, posture_damage: 35}
  false_overhead: {extends: overhead, feint: true, cancel: [10, 20]}
  thrust: {windup: 28, active: 5, recovery: 34, reach: 1.8, lunge: 2.4, tracking: 180, damage: 26, hitstun: 28,
           hitstop: 6, push: 0.8, posture_damage: 45, unblockable: true, cues: [red_flash]}
  fleche: {extends: thrust, lunge: 7, lunge_during: [12, 33], damage: 18, unblockable: false, blockstun: 16, cues: []}
  knife: {kind: projectile, windup: 18, active: 1, recovery: 16, speed: 14, reach: 12, tracking: 360, damage: 9,
          hitstun: 14, blockstun: 8, posture_damage: 8}
  riposte_cut: {windup: 6, active: 2, recovery: 16, reach: 1.7, damage: 18, hitstun: 26, hitstop: 5, push: 1, substate: 4}
  backflip: {windup: 26, lunge: -2, invulnerable: [0, 26]}
  flourish: {windup: 20, active: 3, recovery: 22, sweep: {ball: 1.8}, push: 1.5, hitstun: 16, blockstun: 10,
             invulnerable: [0, 30]}

characters:
  duellist:
    health: 220
    speed: 3.4
    team: duellists
    parry: {window: 0.15s, stagger: 0, recovery: 14}
    counter: {move: riposte_cut, distance: 1.2}
    posture: {max: 90, regain: 12, regain_after: 2s, break_stun: 70}
    vars: {phase: 1, patience: 3, skill: 0.8}
    tree: duellist

encounters:
  duellist_duel:
    frames: 120s
    arena: {radius: 7}
    fighters:
      player: {character: parrier, facing: duellist}
      duellist: {character: duellist, at: [0, 0, 4], facing: player}

  three_deflects:
    frames: 120
    fighters:
      player: {character: knight, facing: duellist, script: [{at: 0, hold: attack}, {at: 60, release: attack}]}
      duellist: {character: duellist, at: [0, 0, 1.4], facing: player, start: {vars: {skill: 1}}}

tests:
  the third deflect is followed by a counter:
    encounter: three_deflects
    expect:
      - {event: parried, who: duellist, move: slash_1}
      - {event: parried, who: duellist, move: slash_2}
      - {event: parried, who: duellist, move: slash_3, without: [{event: countered}]}
      - {event: countered, who: duellist, within: 5}
      - {event: hit, who: player, move: riposte_cut}
    never: [{event: hit, who: duellist}]

  it deflects about four blows in five:
    encounter:
      frames: 20
      fighters:
        player: {character: knight, script: [{at: 0, press: attack}]}
        duellist: {character: duellist, at: [0, 0, 1.4], facing: player}
    expect: [{event: parried, who: duellist}]
    seeds: 200
    passes: [0.7, 0.9]

  a drink nearby is punished with the thrust, before it heals:
    encounter:
      frames: 90
      fighters:
        player: {character: knight, start: {health: 60}, script: [{at: 0, play: drink}]}
        duellist: {character: duellist, at: [0, 0, 3.5], facing: player}
    expect: [{event: move_began, move: thrust, cues: [red_flash], frame: 1}, {event: hit, who: player, move: thrust}]
    never: [{event: healed}]

  a drink far away is punished with a knife:
    encounter:
      frames: 90
      fighters:
        player: {character: knight, start: {health: 60}, script: [{at: 0, play: drink}]}
        duellist: {character: duellist, at: [0, 0, 6], facing: player}
    expect: [{event: hit, who: player, move: knife}]
    never: [{event: healed}]

  the thrust goes through a shield:
    encounter:
      frames: 60
      fighters:
        player: {character: knight, script: [{at: 0, hold: block}]}
        duellist: {character: duellist, at: [0, 0, 3], facing: player, tree: {play: thrust}}
    expect: [{event: hit, who: player, move: thrust}]

  the delayed swing beats a parry timed for the usual one:
    encounter:
      frames: 70
      fighters:
        player: {character: knight, script: [{at: 20, press: parry}]}
        duellist: {character: duellist, at: [0, 0, 1.5], facing: player, tree: {play: {move: overhead, delay: [12, 30]}}}
    expect: [{event: hit, who: player, frame: [36, 54]}]
    seeds: 20

  a parry on a worn posture breaks its guard:
    encounter:
      frames: 60
      fighters:
        player: {character: knight, script: [{at: 20, press: parry}]}
        duellist: {character: duellist, at: [0, 0, 1.5], facing: player, start: {posture: 60}, tree: {play: overhead}}
    expect: [{event: parried, who: player}, {event: guard_broken, who: duellist, by: player, within: 0}]

  at half health it changes phase once, backs off and throws:
    encounter:
      frames: 240
      fighters:
        player: {character: knight, script: [{at: 0, press: attack}]}
        duellist: {character: duellist, at: [0, 0, 1.4], facing: player, start: {health: 115, vars: {skill: 0}}}
    expect:
      - {event: hit, who: duellist}
      - {event: signal, name: phase_two}
      - {event: hit, who: player, move: knife}
    count: [{event: signal, name: phase_two, times: 1}, {event: move_began, move: knife, times: 2}]

  it changes phase once even if its flourish is parried:
    encounter:
      frames: 120
      fighters:
        player: {character: knight, script: [{at: 15, press: parry}]}
        duellist: {character: duellist, at: [0, 0, 1.4], facing: player, start: {health: 100}}
    expect: [{event: parried, who: player, move: flourish}]
    count: [{event: signal, name: phase_two, times: 1}]

  it reaches a player who is as fast as it is:
    encounter:
      frames: 4s
      fighters:
        player: {character: knight, time_scale: 1.14, script: [{at: 0, walk: [0, -1]}]}
        duellist: {character: duellist, at: [0, 0, 4], facing: player}
    expect: [{event: hit, who: player}]
    seeds: 10
