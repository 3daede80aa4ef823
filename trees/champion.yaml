# The knight, with an answer to each trick of the sentinel and the sword master. Its own attacks cost stamina.
include: [knight.yaml, bots.yaml]

moves:
  # Goes forward through the enemy, and so gets behind it.
  tumble: {windup: 24, recovery: 8, lunge: 2.8, lunge_during: [0, 24], invulnerable: [2, 18], pass_through: [0, 24],
           cost: {stamina: 25}, tags: [dodge]}
  # Clears a sweep.
  jump: {windup: 8, lunge: [0, 0.9, 0], hover: [0, 30], recovery: 22, lunge_during: [0, 8], cost: {stamina: 10}}
  # Steps onto a thrust, which costs the attacker three times the posture of a parry. Anything else hits.
  stamp:
    windup: 18
    recovery: 14
    cost: {stamina: 10}
    rules:
      struck:
        seq:
          - hit_tagged: thrust
          - if: move_frame < 18 and hit.angle < 60
          - hit_becomes: parried
          - set: {hit.posture_damage: hit.posture_damage * 3, hit.stagger: 45}
  # Two quick cuts.
  cross_cut: {recovery: 22, reach: 1.5, damage: 9, hitstun: 18, blockstun: 14, hitstop: 3, posture_damage: 8, tracking: 360,
              cost: {stamina: 20}, hits: [{during: [12, 14]}, {during: [24, 26], damage: 14, push: 0.5}]}
  # For an enemy that a parry has laid open, or whose guard is broken.
  finisher: {windup: 10, active: 3, recovery: 40, reach: 1.8, lunge: 0.8, tracking: 720, damage: 120, hitstun: 40, hitstop: 10,
             unblockable: true, unparryable: true, invulnerable: [0, 45], tags: [finisher],
             requires: (target.exposed > 0 or target.guard_broken) and distance < 2.6}

  # Enemies extend these, so that its answers know them.
  perilous_thrust: {unblockable: true, tags: [thrust], cues: [red_flash]}
  perilous_sweep: {unblockable: true, unparryable: true, tags: [sweep], cues: [red_flash]}

  # What enemies put it into. The first 14 frames of a hold can be broken.
  held: {windup: 50, cancel: [0, 14], cancel_into: [wrench_free]}
  wrench_free: {windup: 16, lunge: -1.2, invulnerable: [0, 16], requires: forced}
  lie: {windup: 36, invulnerable: [0, 36], followed_by: get_up, tags: [down]}
  get_up: {windup: 18, invulnerable: [0, 18], tags: [down]}

characters:
  champion:
    extends: knight
    moves: [tumble, jump, stamp, finisher, cross_cut, wrench_free, drink]
    meters:
      stamina: {max: 100, regain: 35, regain_after: 0.6s}
      # Enemies have this too. A parry sets theirs, and it runs out in a second.
      exposed: {max: 1, start: 0, regain: -1}
    rules:
      striking: counter_hit
      landed: {knockdown: lie}

  # A bot that knows every answer, and sees as late as a person does.
  veteran: {extends: champion, reaction: 250ms, tree: veteran}

trees:
  veteran:
    or:
      - seq: [if: forced, play: wrench_free]
      - play: finisher
      - seq: [attack_incoming: {tag: thrust, within: [4, 20]}, play: stamp]
      - seq: [attack_incoming: {tag: sweep, within: [6, 22]}, play: jump]
      - seq: [attack_incoming: {tag: unparryable, not_tag: sweep, within: [3, 14]}, play: tumble]
      - seq: [attack_incoming: {not_tag: unblockable, within: [2, 12]}, parry]
      - seq: [attack_incoming: {not_tag: unblockable, within: 3}, block: {with: shield, for: 10}]
      - seq: [if: target.recovering or target.in_hitstun, approach: 1.4, play: slash_1]
      - seq: [approach: 1.6, face]

tests:
  a finisher needs an opening:
    encounter:
      frames: 30
      fighters:
        player: {character: champion, script: [{at: 0, play: finisher}]}
        dummy: {character: straw_dummy, at: [0, 0, 1.5]}
    never: [{event: move_began}]

  four tumbles use up its stamina:
    encounter:
      frames: 190
      fighters:
        player:
          character: champion
          script: [{at: 0, play: tumble}, {at: 32, play: tumble}, {at: 64, play: tumble}, {at: 96, play: tumble}, {at: 128, play: tumble}]
    count: [{event: move_began, times: 4}]
