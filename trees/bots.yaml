# The knight under five of the built-in styles of play, for encounters and tests that want a bot by name.
#
# Two things make them human, and both can be set:
#   reaction   how late a bot sees what the enemy does:   --set characters.bot.reaction=300ms
#   error      how uneven its timing is, as a range:      --set 'trees.parrier.params.error=[2, 20]'

include: [knight.yaml]

characters:
  bot: {extends: knight, reaction: 250ms}
  masher: {extends: bot, tree: masher}
  turtle: {extends: bot, tree: turtle}
  parrier: {extends: bot, tree: parrier}
  juggler: {extends: bot, tree: juggler}
  poker: {extends: bot, tree: poker}

encounters:
  bot_duel:
    arena: {radius: 7}
    fighters:
      player: {character: masher, team: blue, facing: rival}
      rival: {character: juggler, team: red, at: [0, 0, 4], facing: player}

tests:
  the masher cuts a dummy down:
    encounter:
      fighters:
        player: {character: masher}
        dummy: {character: straw_dummy, at: [3, 0, 3], start: {health: 100}}
    expect: [{event: finished, winner: player}]

  the turtle counters what it blocks:
    encounter:
      frames: 120
      fighters:
        player: {character: turtle}
        rival: {character: knight, at: [0, 0, 1.4], facing: player, script: [{at: 30, press: attack}]}
    expect: [{event: blocked, who: player}, {event: countered, who: player, within: [8, 22]}]

  the parrier catches most slow blows, but not all:
    encounter:
      frames: 60
      fighters:
        player: {character: parrier}
        rival: {character: knight, at: [0, 0, 1.4], facing: player, script: [{at: 0, play: cleave}]}
    expect: [{event: parried, who: player}]
    seeds: 200
    passes: [0.6, 0.85]

  the parrier cannot react to a fast one:
    encounter:
      frames: 30
      fighters:
        player: {character: parrier}
        rival: {character: knight, at: [0, 0, 1.4], facing: player, script: [{at: 0, press: attack}]}
    expect: [{event: hit, who: player}]
    seeds: 20

  the juggler keeps a dummy in the air:
    encounter:
      frames: 400
      fighters:
        player: {character: juggler}
        dummy: {character: straw_dummy, at: [0, 0, 2]}
    expect: [{event: launched}, {event: hit, combo: 12, without: [{event: landed}]}]

  the poker strikes once at a time:
    encounter:
      frames: 600
      fighters:
        player: {character: poker}
        dummy: {character: straw_dummy, at: [0, 0, 2]}
    count: [{event: hit, move: slash_1, times: [4, 7]}]
    never: [{event: move_began, move: slash_2}]
