# A sword master with two lives. It deflects most blows, so the way to take a life is to break its posture and use the
# finisher. A red flash warns of three attacks that no shield stops: stamp on the thrust, jump the sweep, tumble from the grab.
include: [champion.yaml]

trees:
  sword_master:
    or:
      - label: flip away
        seq: [airborne, met_combo_limit: 3, break_free, set: {combo: 0}, play: vault]
      - parry_incoming:
          within: 4
          chance: 0.75
          then: {force_success: {seq: [if: parries >= lives + 1, counter]}}
      - label: attack
        seq:
          - chase: {to: 2.6, or_else: {play: dash_cut}}
          - race: [strafe: right, wait: [8 * lives, 20 * lives]]
          - random:
              - {weight: 4, do: {seq: [chase: {to: 1.7, or_else: {play: dash_cut}}, play: three_cuts]}}
              - {weight: 2, do: {play: {move: piercing_thrust, delay: [0, 10]}}}
              - {weight: 2, do: {play: low_sweep}}
              - {weight: "if(target.blocking, 6, 1)", do: {play: seize}}

moves:
  # Quick, quick, slow. A parry does not stop it, but wears its posture down.
  three_cuts:
    recovery: 30
    reach: 1.8
    lunge: 1.2
    lunge_during: [16, 74]
    tracking: 300
    damage: 11
    hitstun: 14
    blockstun: 10
    hitstop: 3
    stagger: 0
    posture_damage: 14
    hits:
      - {during: [22, 25], sweep: {arc: 110}}
      - {during: [42, 45], sweep: {arc: -110}}
      - {during: [72, 75], width: 0.5, damage: 20, hitstun: 24, push: 0.7, stagger: 24, posture_damage: 22}
  dash_cut: {windup: 28, active: 8, recovery: 26, reach: 1.7, width: 0.6, lunge: 7, lunge_during: [12, 36], tracking: 300,
             damage: 16, hitstun: 22, blockstun: 14, hitstop: 4, posture_damage: 16}
  piercing_thrust: {extends: perilous_thrust, windup: 32, active: 6, recovery: 32, reach: 1.9, lunge: 3, tracking: 300,
                    damage: 30, hitstun: 28, hitstop: 6, push: 0.8, posture_damage: 14}
  # It goes twice round, which outlasts a tumble.
  low_sweep: {extends: perilous_sweep, windup: 32, active: 18, recovery: 34, reach: 2.4, sweep: {arc: 720, up: -0.75},
              lunge: 1.2, lunge_during: [14, 34], tracking: 300, damage: 22, hitstun: 20, hitstop: 4, launch: 4}
  seize:
    windup: 30
    active: 5
    recovery: 40
    reach: 1.1
    width: 0.7
    lunge: 2.4
    tracking: 300
    hitstop: 4
    unblockable: true
    unparryable: true
    cues: [red_flash]
    rules: {dealt: {throw: {own: hurl, victim: held}}}
  hurl: {windup: 34, active: 2, recovery: 30, reach: 1.2, width: 0.7, damage: 34, hitstop: 6, launch: 5, push: 1.5,
         unblockable: true, unparryable: true, armour: [0, 36]}
  answer: {windup: 12, active: 2, recovery: 18, reach: 1.8, damage: 14, hitstun: 22, blockstun: 12, hitstop: 4, push: 0.8,
           posture_damage: 14}
  vault: {windup: 26, lunge: -2.5, invulnerable: [0, 26]}
  rise_again: {windup: 90, invulnerable: [0, 90], followed_by: vault}

characters:
  sword_master:
    health: 260
    speed: 3.3
    team: masters
    vars: {lives: 2}
    parry: {window: 0.15s, stagger: 0, recovery: 12}
    counter: {move: answer, distance: 1.2}
    # The more it is wounded, the slower its posture comes back.
    posture: {max: 130, regain: 14 * health / max_health, regain_after: 2s, break_stun: 80}
    rules:
      struck:
        - label: deathblow
          seq: [hit_tagged: finisher, if: guard_broken, set: {hit.damage: health}]
        - damage_scaling: {per_hit: "if(guard_broken, 0, 0.1)"}
        - second_life:
            then: {seq: [set: {posture: 0, hit.posture_damage: 0, speed: speed * 1.2}, force_move: rise_again]}
    tree: sword_master

encounters:
  sword_master_duel:
    frames: 180s
    arena: {size: [14, 14]}
    fighters:
      player: {character: veteran, facing: master}
      master: {character: sword_master, at: [0, 0, 5], facing: player}

tests:
  a stamp answers the thrust, and a deathblow on the broken guard takes a life:
    encounter:
      frames: 100
      fighters:
        player: {character: champion, script: [{at: 25, play: stamp}, {at: 62, play: finisher}]}
        master: {character: sword_master, at: [0, 0, 2.6], facing: player, start: {posture: 100}, tree: {play: piercing_thrust}}
    expect:
      - {event: parried, who: player, move: piercing_thrust}
      - {event: guard_broken, who: master, within: 0}
      - {event: signal, name: life_lost}
      - {event: move_began, move: rise_again, within: 0}
    never: [{event: died}]

  the second deathblow ends it:
    encounter:
      frames: 100
      fighters:
        player: {character: champion, script: [{at: 25, play: stamp}, {at: 62, play: finisher}]}
        master:
          {character: sword_master, at: [0, 0, 2.6], facing: player, start: {posture: 100, vars: {lives: 1}},
           tree: {play: piercing_thrust}}
    expect: [{event: died, who: master, by: player}]

  a jump answers the sweep:
    encounter:
      frames: 70
      fighters:
        player: {character: champion, script: [{at: 22, play: jump}]}
        master: {character: sword_master, at: [0, 0, 2.6], facing: player, tree: {play: low_sweep}}
    expect: [{event: move_occurred, move: low_sweep}]
    never: [{event: hit}]

  a stamp does not, and the player is knocked down:
    encounter:
      frames: 140
      fighters:
        player: {character: champion, script: [{at: 25, play: stamp}]}
        master: {character: sword_master, at: [0, 0, 2.6], facing: player, tree: {play: low_sweep}}
    expect: [{event: hit, move: low_sweep}, {event: move_began, move: lie}, {event: move_began, move: get_up}]

  a tumble answers the grab:
    encounter:
      frames: 70
      fighters:
        player: {character: champion, script: [{at: 22, play: tumble}]}
        master: {character: sword_master, at: [0, 0, 2.6], facing: player, tree: {play: seize}}
    expect: [{event: move_occurred, move: seize}]
    never: [{event: hit}]

  a shield does not:
    encounter:
      frames: 90
      fighters:
        player: {character: champion, script: [{at: 0, hold: block}]}
        master: {character: sword_master, at: [0, 0, 2.6], facing: player, tree: {play: seize}}
    expect: [{event: move_began, who: player, move: held}, {event: hit, move: hurl, damage: 34}]

  a quick player breaks the hold:
    encounter:
      frames: 90
      fighters:
        player: {character: champion, script: [{at: 44, play: wrench_free}]}
        master: {character: sword_master, at: [0, 0, 2.6], facing: player, tree: {play: seize}}
    expect: [{event: move_began, who: player, move: held}, {event: move_began, move: wrench_free}]
    never: [{event: hit, move: hurl}]

  a player who knows the answers usually wins:
    encounter: sword_master_duel
    expect: [{event: finished, winner: player}]
    seeds: 60
    passes: [0.55, 0.95]
