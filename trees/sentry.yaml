# A sentry that walks its beat, chases whoever comes into sight, and gives up when it is too far from its post.

include: [knight.yaml, bots.yaml]

trees:
  sentry:
    params: {beat: null, leash: 12}
    root:
      or:
        - label: give up
          seq:
            - if: alert and (not has_target or distance_home > $leash and distance > 4)
            - set: {alert: false, leaving: true}
            - target: none
            - emit: gives_up

        # On its way home it heeds only an enemy at its heels.
        - label: fight
          reactive_seq:
            - if: has_target and (not leaving or distance < 2.5)
            - or:
                - seq: [if: not alert, set: {alert: true, leaving: false}, emit: alarm, face, wait: 20]
                - air_burst: brace
                - with_token: {seq: [chase: {to: 2, or_else: {play: spear_rush}}, jab_or_sweep, wait: [10, 40]]}
                - surround: 3

        - label: go home
          seq: [if: leaving, move_to: {to: home, within: 0.5}, set: {leaving: false}]

        # An arrow from out of sight makes an enemy too.
        - seq: [just_hurt, target: attacker]

        - label: patrol
          seq: [$beat]

  jab_or_sweep:
    random:
      - {weight: 2, do: {play: {move: spear_jab, delay: [0, 4]}}}
      - {weight: "if(target.blocking, 2, 0.5)", do: {play: spear_sweep}}

moves:
  spear_jab: {windup: 26, active: 4, recovery: 26, reach: 2.1, lunge: 0.5, tracking: 240, damage: 24, hitstun: 18, blockstun: 12,
              hitstop: 4, push: 0.6, posture_damage: 18, armour: [8, 30]}
  # It goes under a shield.
  spear_sweep: {extends: spear_jab, windup: 34, armour: [8, 38], unblockable: true, cues: [red_flash]}
  spear_rush: {extends: spear_jab, windup: 32, lunge: 4.5, lunge_during: [16, 36], armour: [16, 36]}

characters:
  # It stands at its post.
  sentry:
    health: 200
    team: watch
    sight: 7
    reaction: 12
    speed: 3.2
    hurtboxes: {brace: {}}
    combo: {limit: 4}
    vars: {alert: false, leaving: false}
    tree: {sentry: {beat: {wait: forever}}}

  patrolling_sentry:
    extends: sentry
    tree:
      sentry:
        beat: {seq: [move_to: [6, 0, 8], wait: 1s, move_to: [-6, 0, 8], wait: 1s]}

encounters:
  sentry_duel:
    frames: 120s
    arena: {size: [20, 24], pillars: [{at: [2, 0, 8.2], radius: 1}]}
    fighters:
      player: {character: masher, at: [0, 0, -6]}
      sentry: {character: patrolling_sentry, at: [-6, 0, 8], facing: 90}

  # The player steps into sight, waits for the alarm, and runs.
  give_up_the_chase:
    frames: 22s
    arena: {size: [20, 60], pillars: [{at: [2, 0, 8.2], radius: 1}]}
    fighters:
      player:
        character: knight
        at: [0, 0, -4]
        script: [{at: 5s, walk: [0, 1]}, {at: 7s, walk: [0, -1]}, {at: 17s, walk: [0, 0]}]
      sentry: {character: patrolling_sentry, at: [-6, 0, 8], facing: 90}

tests:
  it raises the alarm, gives chase and gives up:
    encounter: give_up_the_chase
    expect:
      - {event: signal, name: alarm, frame: [5s, 8s]}
      - {event: signal, name: gives_up}
    count: [{event: signal, times: 2}]

  it does nothing about an enemy out of sight:
    encounter:
      frames: 10s
      fighters:
        player: {character: knight}
        sentry: {character: sentry, at: [0, 0, 7.1]}
    never: [{event: signal}, {event: move_began}]
