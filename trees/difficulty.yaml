# The duellist at three difficulties. Each was made from the plain duellist by one call, as for `easy`:
#
#   riposte tune trees/difficulty.yaml easy --want masher=70%,parrier=90% --write \
#     --vary characters.easy_duellist.health=120..400 --vary characters.easy_duellist.vars.skill=0.3..1
#
# The tests hold those win rates, so an edit to the duellist or the knight that moves them is noticed.

include: [duellist.yaml]

characters:
  easy_duellist: {extends: duellist, health: 245, vars: {skill: 0.582}}
  normal_duellist: {extends: duellist, health: 319, vars: {skill: 0.603}}
  hard_duellist: {extends: duellist, health: 338, vars: {skill: 0.679}}

encounters:
  easy:
    frames: 120s
    arena: {radius: 7}
    fighters:
      player: {character: masher, facing: duellist}
      duellist: {character: easy_duellist, at: [0, 0, 4], facing: player}
  normal:
    frames: 120s
    arena: {radius: 7}
    fighters:
      player: {character: masher, facing: duellist}
      duellist: {character: normal_duellist, at: [0, 0, 4], facing: player}
  hard:
    frames: 120s
    arena: {radius: 7}
    fighters:
      player: {character: masher, facing: duellist}
      duellist: {character: hard_duellist, at: [0, 0, 4], facing: player}

tests:
  a masher wins 70% on easy:
    encounter: easy
    expect: [{event: finished, winner: player}]
    seeds: 400
    passes: [0.64, 0.76]

  a parrier wins 90% on easy:
    encounter:
      frames: 120s
      arena: {radius: 7}
      fighters:
        player: {character: parrier, facing: duellist}
        duellist: {character: easy_duellist, at: [0, 0, 4], facing: player}
    expect: [{event: finished, winner: player}]
    seeds: 400
    passes: [0.84, 0.96]

  a masher wins 45% on normal:
    encounter: normal
    expect: [{event: finished, winner: player}]
    seeds: 400
    passes: [0.39, 0.51]

  a parrier wins 80% on normal:
    encounter:
      frames: 120s
      arena: {radius: 7}
      fighters:
        player: {character: parrier, facing: duellist}
        duellist: {character: normal_duellist, at: [0, 0, 4], facing: player}
    expect: [{event: finished, winner: player}]
    seeds: 400
    passes: [0.74, 0.86]

  a masher wins 25% on hard:
    encounter: hard
    expect: [{event: finished, winner: player}]
    seeds: 400
    passes: [0.19, 0.31]

  a parrier wins 70% on hard:
    encounter:
      frames: 120s
      arena: {radius: 7}
      fighters:
        player: {character: parrier, facing: duellist}
        duellist: {character: hard_duellist, at: [0, 0, 4], facing: player}
    expect: [{event: finished, winner: player}]
    seeds: 400
    passes: [0.64, 0.76]
