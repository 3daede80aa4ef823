# A heavy knight. Light blows do not stop it, and its tower shield turns them. There are three ways in: parry it and use
# the finisher, get behind it, or let it run out of breath.
include: [champion.yaml]

trees:
  sentinel:
    or:
      - label: out of breath
        commit: {seq: [if: stamina < 10, play: gasp]}
      - label: shake off a player behind it
        cooldown: {for: 3s, do: {commit: {seq: [if: angle > 100 and distance < 2, wait: [20, 45], play: stomp]}}}
      - label: shield up
        seq: [if: stamina >= 30 and angle < 70 and combo < 2, attack_incoming: {chance: 0.6}, block: {with: tower, for: 24}]
      - label: attack
        seq:
          - chase: {to: 2.1, or_else: {play: charge}}
          - race: [strafe: left, wait: [10, 40], retry: {do: just_hurt}]
          # A move that it cannot pay for fails, and another is picked.
          - random:
              - {weight: 3, do: {play: {move: crush, delay: [0, 20]}}}
              - {weight: 3, do: {play: reap}}
              - {weight: "if(target.blocking, 5, 1)", do: {play: ram}}
          - wait: 40 - stamina / 4

moves:
  crush: {windup: 34, active: 3, recovery: 40, reach: 2.2, width: 0.5, lunge: 0.6, tracking: 200, damage: 38, hitstun: 30,
          blockstun: 26, hitstop: 8, launch: 4, posture_damage: 45, cost: {stamina: 30}}
  # There and back. The second swing catches an early punish.
  reap:
    recovery: 36
    reach: 2.3
    lunge: 1
    lunge_during: [20, 60]
    tracking: 200
    damage: 20
    hitstun: 26
    blockstun: 18
    hitstop: 5
    posture_damage: 24
    cost: {stamina: 35}
    hits: [{during: [28, 33], sweep: {arc: 170}}, {during: [58, 63], sweep: {arc: -170}, push: 0.8}]
  ram: {windup: 26, active: 5, recovery: 34, reach: 1.1, width: 0.9, lunge: 1.8, tracking: 240, damage: 14, hitstun: 30,
        hitstop: 6, push: 1.4, unblockable: true, unparryable: true, cues: [red_flash], cost: {stamina: 20}}
  charge: {extends: ram, lunge: 7, lunge_during: [14, 44], active: 18, cost: {stamina: 15}}
  stomp: {windup: 24, active: 3, recovery: 26, sweep: {ball: 2}, damage: 12, hitstun: 20, blockstun: 12, push: 1.5,
          unparryable: true, armour: [0, 27], cost: {stamina: 10}}
  gasp: {windup: 100, tags: [winded], rules: {tick: {set: {stamina: stamina + 1}}}}
  reel: {windup: 70}

characters:
  sentinel:
    health: 420
    radius: 0.5
    height: 2.3
    speed: 2.2
    turn_speed: 150
    team: sentinels
    hurtboxes: {tower: {arc: 140, resistance: 0.9}}
    meters:
      stamina: {max: 100, regain: "if(blocking, 8, 30)", regain_after: 1.2s}
      poise: {max: 45, regain: 20, regain_after: 2s}
      exposed: {max: 1, start: 0, regain: -1}
    rules:
      struck:
        - backstab
        - label: the shield tires it
          seq: [hit_is: blocked, set: {stamina: stamina - hit.damage / 2}]
        - label: one finisher for each parry
          seq: [hit_tagged: finisher, set: {exposed: 0, poise: 0}]
        - poise
        - juggle_decay
      tick:
        label: it braces for each attack
        seq: [if: attacking and move_frame < 2, set: {poise: 45}]
      dealt:
        label: a parry lays it open
        seq: [hit_is: parried, set: {exposed: 1}, force_move: reel]
      landed: {knockdown: lie}
    tree: sentinel

encounters:
  sentinel_duel:
    frames: 180s
    arena: {radius: 7}
    fighters:
      player: {character: veteran, facing: sentinel}
      sentinel: {character: sentinel, at: [0, 0, 5], facing: player}

tests:
  its poise carries it through light blows, until it is worn down:
    encounter:
      frames: 150
      fighters:
        player: {character: champion, script: [{at: 0, hold: attack}]}
        sentinel: {character: sentinel, at: [0, 0, 1.4], facing: player, tree: {play: gasp}}
    expect:
      - {event: hit, move: slash_3}
      - {event: signal, name: poise_broken, without: [{event: move_ended, who: sentinel, interrupted: true}]}
      - {event: move_ended, who: sentinel, interrupted: true, within: 0}

  a tumble gets behind it, where a blow does three times the damage:
    encounter:
      frames: 80
      fighters:
        player: {character: champion, script: [{at: 0, play: tumble}, {at: 30, face: target}, {at: 48, press: attack}]}
        sentinel: {character: sentinel, at: [0, 0, 1.5], facing: player, tree: {play: gasp}}
    expect: [{event: signal, name: backstab}, {event: hit, who: sentinel, damage: 30}]

  a parry allows one finisher:
    encounter:
      frames: 160
      fighters:
        player: {character: champion, script: [{at: 30, press: parry}, {at: 46, play: finisher}, {at: 112, play: finisher}]}
        sentinel: {character: sentinel, at: [0, 0, 2], facing: player, tree: {seq: [play: crush, wait: forever]}}
    expect: [{event: parried, who: player}, {event: hit, move: finisher}]
    count: [{event: move_began, move: finisher, times: 1}]

  a block allows none:
    encounter:
      frames: 100
      fighters:
        player: {character: champion, script: [{at: 0, hold: block}, {at: 70, release: block}, {at: 70, play: finisher}]}
        sentinel: {character: sentinel, at: [0, 0, 2], facing: player, tree: {seq: [play: crush, wait: forever]}}
    expect: [{event: blocked, who: player}]
    never: [{event: move_began, move: finisher}]

  it has to stop when its stamina is gone:
    encounter:
      frames: 200
      fighters:
        player: {character: champion}
        sentinel: {character: sentinel, at: [0, 0, 2], facing: player, start: {vars: {stamina: 5}}}
    expect: [{event: move_began, move: gasp, frame: 0}, {event: move_began, who: sentinel, frame: [100, 199]}]

  a player who knows its tricks usually wins:
    encounter: sentinel_duel
    expect: [{event: finished, winner: player}]
    seeds: 60
    passes: [0.55, 0.95]
