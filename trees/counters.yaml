# Each built-in tree of std.yaml on its own, with the fight that shows it.
#
#   riposte run trees/counters.yaml riposte

moves:
  jab: {windup: 10, active: 2, recovery: 10, reach: 1.3, damage: 10, hitstun: 24, blockstun: 12, next: jab, chain_at: 20}
  toss: {extends: jab, launch: 3.4, next: toss}
  answer: {windup: 6, active: 2, recovery: 20, reach: 1.8, damage: 20, hitstun: 40}

characters:
  boxer: {attack: jab}
  tosser: {attack: toss}
  guard:
    hurtboxes: {shield: {arc: 120}, burst: {}}
    parry: {}
    counter: {move: answer, distance: 1}
    combo: {limit: 4}
    vars: {blocked: 0}
  steady_guard: {extends: guard, repel: {push: 0, stagger: 0}}

encounters:
  # Several together, for `riposte play`.
  sparring:
    frames: 300
    fighters:
      attacker: {character: boxer, script: [{at: 0, hold: attack}]}
      defender:
        character: guard
        at: [0, 0, 1.2]
        facing: attacker
        tree: {or: [counter_on_combo: {hurtbox: shield, hits: 2}, seq: [approach: 1.4, play: answer, wait: [30, 60]]]}

  block:
    frames: 60
    fighters:
      attacker: &attacker {character: boxer, script: [{at: 0, hold: attack}]}
      defender: &defender {character: guard, at: [0, 0, 1.2], facing: attacker, tree: {block_incoming: shield}}

  parry:
    frames: 40
    fighters:
      attacker: *attacker
      defender: {<<: *defender, tree: parry_incoming}

  riposte:
    frames: 40
    fighters:
      attacker: *attacker
      defender:
        <<: *defender
        tree: {or: [riposte: {hurtbox: shield, before: {emit: sparks}}, block_incoming: shield]}

  combo_limit:
    frames: 100
    fighters:
      attacker: *attacker
      defender: {<<: *defender, tree: {counter_on_combo: {hurtbox: shield, hits: 4}}}

  by_chance:
    frames: 20
    fighters:
      attacker: *attacker
      defender: {<<: *defender, tree: {counter_by_chance: {hurtbox: shield, chance: 0.25}}}

  air_burst:
    frames: 100
    fighters:
      attacker: {<<: *attacker, character: tosser}
      defender: {<<: *defender, tree: {air_burst: burst}}

  chase:
    frames: 150
    fighters:
      attacker: {character: boxer, script: [{at: 0, walk: [0, -1]}]}
      defender: {<<: *defender, tree: {chase: {to: 1, or_else: {emit: too_slow}}}}

tests:
  a block takes the damage off each hit:
    encounter: block
    expect: [{event: guard_raised, frame: 1}, {event: blocked, frame: 10, hurtbox: shield, damage: 0, combo: 0}]
    count: [{event: blocked, times: 3}]
    never: [{event: hit}]

  a parry staggers the attacker and arms the counter:
    encounter: parry
    expect:
      - {event: parry_began, frame: 5}
      - {event: parried, who: defender, frame: 10}
      - {event: move_ended, who: attacker, interrupted: true, within: 0}
      - {event: countered, who: defender, frame: 11}
      - {event: hit, who: attacker, move: answer}

  a riposte runs `before`, repels and counters in one frame:
    encounter: riposte
    expect:
      - {event: blocked, frame: 10}
      - {event: signal, name: sparks, frame: 11}
      - {event: repelled, who: attacker, by: defender, within: 0}
      - {event: countered, within: 0}
      - {event: hit, who: attacker, move: answer}

  with keep_guard, the hurtbox stays up through the answer:
    encounter:
      frames: 40
      fighters:
        attacker: *attacker
        defender:
          <<: *defender
          character: steady_guard
          tree: {or: [riposte: {hurtbox: shield, keep_guard: true, then: {wait: 60}}, block_incoming: shield]}
    expect: [{event: repelled}, {event: blocked, who: defender, without: [{event: guard_raised}]}]

  without it, the answer is open to a hit:
    encounter:
      frames: 40
      fighters:
        attacker: *attacker
        defender:
          <<: *defender
          character: steady_guard
          tree: {or: [riposte: {hurtbox: shield, then: {wait: 60}}, block_incoming: shield]}
    expect: [{event: repelled}, {event: hit, who: defender}]

  the combo-limit counter waits for its hit:
    encounter: combo_limit
    expect:
      - {event: blocked, combo: 4, without: [{event: repelled}]}
      - {event: countered, within: 1}

  the counter by chance answers about one block in four:
    encounter: by_chance
    expect: [{event: blocked}, {event: countered}]
    seeds: 400
    passes: [0.2, 0.3]

  the air-burst shows no guard, and ends the juggle at the limit:
    encounter: air_burst
    expect:
      - {event: hit, combo: 3, without: [{event: landed}]}
      - {event: blocked, hurtbox: burst}
      - {event: repelled, who: attacker, within: 1}
      - {event: landed, who: defender}
    never: [{event: guard_raised}]

  an aside keeps count without halting the branch below:
    encounter:
      frames: 60
      fighters:
        attacker: *attacker
        defender:
          <<: *defender
          tree:
            or:
              - aside: {do: {seq: [just_blocked, set: {blocked: blocked + 1}]}}
              - seq: [block: {with: shield, for: 55}, if: blocked == 3, emit: three]
    expect: [{event: signal, name: three, frame: 55}]

  a chase that gets nowhere tries something else:
    encounter: chase
    expect: [{event: signal, name: too_slow, frame: 120}]
