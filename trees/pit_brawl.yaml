# A brawl in a walled pit. The gang rings the player and takes turns: one `melee` token and one `ranged`.
# Every blow is slow enough to see, since it may come from behind. A kick or a shield can throw you against a wall, and
# your `boot` does the same to them.

include: [knight.yaml, bots.yaml]

trees:
  # Waits for a turn at `attack`, and holds a place on the ring in between.
  gang_member:
    params: {attack: null, rest: [25, 60]}
    root:
      or:
        - label: take a turn
          # Nobody begins on a player who is down. The token is kept through a rest, however the attack ended, so that
          # the player gets a turn too.
          seq:
            - if: free and not target.forced and not target.launched
            - with_token:
                seq: [force_success: $attack, race: [retry: {do: {surround: 3}}, wait: $rest]]
        - label: hold the ring
          surround: 3

  thug:
    gang_member:
      attack:
        seq:
          - approach: 1.4
          - random: [{weight: 2, do: {chain: club_1}}, {do: {play: kick}}]

  # Light blows from the front get nowhere. Break its guard with a cleave, launch it, or get behind it.
  shield_bearer:
    or:
      - block_incoming: tower
      - gang_member: {attack: {seq: [approach: 1.7, play: shield_charge]}}

  # Its grab goes through a guard and a parry. Roll away, or hit it first.
  grappler:
    gang_member: {attack: {seq: [approach: 1.3, play: grab]}}

  archer:
    or:
      - label: keep away
        cooldown: {for: 3s, do: {seq: [target_within: 2.5, force_success: {timeout: {after: 1s, do: {retreat: 5}}}]}}
      - label: shoot
        cooldown:
          for: 4s
          do: {seq: [if: clear_shot and not target.forced, with_token: {pool: ranged, do: {seq: [face, play: arrow]}}]}
      - label: close in
        seq: [if: distance > 8, approach: 6]
      - label: find a line of fire
        seq:
          - if: has_target and not clear_shot
          - race:
              - retry: {do: {if: clear_shot}}
              - random: [do: {race: [strafe: left, wait: 2s]}, do: {race: [strafe: right, wait: 2s]}]
      - face

moves:
  club_1: {windup: 30, active: 3, recovery: 30, reach: 1.4, lunge: 0.5, tracking: 240, damage: 9, hitstun: 18, blockstun: 12,
           hitstop: 4, posture_damage: 12, armour: [18, 33], next: club_2, chain_at: 40}
  club_2: {extends: club_1, windup: 24, armour: [12, 27], chain_at: null}
  kick: {extends: club_2, windup: 34, armour: [20, 37], damage: 6, push: 2, hitstun: 26}
  shield_charge: {windup: 36, active: 8, recovery: 40, reach: 0.9, width: 0.7, lunge: 2.2, tracking: 200, damage: 12, hitstun: 20,
                  blockstun: 18, hitstop: 6, push: 1.5, launch: 3.5, posture_damage: 30, armour: [12, 44]}
  grab: {windup: 40, active: 4, recovery: 45, reach: 1.1, lunge: 0.7, tracking: 200, unblockable: true, unparryable: true,
         armour: [24, 44], rules: {dealt: {throw: {own: slam, victim: seized}}}}
  slam: {windup: 28, active: 2, recovery: 30, reach: 1.6, sweep: {arc: 120}, damage: 20, hitstun: 20, hitstop: 7, launch: 4, push: 1,
         unblockable: true, unparryable: true, armour: [0, 30]}
  seized: {windup: 40}
  arrow: {kind: projectile, windup: 45, active: 1, recovery: 30, speed: 14, reach: 20, tracking: 120, damage: 7, hitstun: 12, blockstun: 8}

  # The player's own shove. It goes through a guard.
  boot: {windup: 16, active: 3, recovery: 22, reach: 1.3, tracking: 360, damage: 4, hitstun: 30, hitstop: 5, push: 2.5, unblockable: true}

  floored: {windup: 50, invulnerable: [0, 50]}
  splat: {windup: 45}

characters:
  pit_dweller:
    rules:
      landed: {knockdown: floored}
      hit_wall: {wall_splat: {move: splat, damage: 10}}

  thug: {extends: pit_dweller, team: gang, health: 75, speed: 2.8, reaction: 12, tree: thug,
         rules: {struck: juggle_decay}}
  shield_bearer: {extends: thug, health: 80, speed: 2.6, radius: 0.42, reaction: 4, tree: shield_bearer,
                  hurtboxes: {tower: {arc: 140}}, posture: {max: 45, regain: 10, regain_after: 2s, break_stun: 80}}
  grappler: {extends: thug, health: 110, speed: 2.6, radius: 0.48, height: 2, tree: grappler}
  archer: {extends: thug, health: 40, speed: 2.6, tree: archer}

  pit_fighter:
    extends: knight
    health: 200
    moves: [cleave, launcher, roll, drink, boot]
    tokens: {melee: 1, ranged: 1}
    rules:
      landed: {knockdown: floored}
      hit_wall: {wall_splat: {move: splat, damage: 10}}

  # Stands in for a person: it turns on whoever attacks, defends as late as a person does, and strikes in between.
  scrapper:
    extends: pit_fighter
    reaction: 250ms
    tree:
      or:
        - seq: [attack_incoming: {tag: unblockable, within: [6, 16], chance: 0.8}, play: roll]
        - seq: [just_blocked, block: {with: shield, for: [4, 16]}, can_counter, counter]
        - block_incoming: {hurtbox: shield, when: {attack_incoming: {not_tag: unblockable, chance: 0.8}}}
        - seq:
            - approach: 1.3
            - wait: [0, 12]
            - if_else: {if: target.blocking, then: {play: boot}, else: {chain: slash_1}}

encounters:
  pit_brawl:
    frames: 180s
    arena: &pit
      size: [14, 12]
      pillars: [{at: [3.5, 0, 2], radius: 0.7}, {at: [-3.5, 0, -2], radius: 0.7}]
    fighters:
      player: {character: scrapper, at: [0, 0, -2]}
      thug_1: {character: thug, at: [-2, 0, 3], facing: player}
      thug_2: {character: thug, at: [1.5, 0, 3.5], facing: player}
      shield: {character: shield_bearer, at: [0, 0, 2.5], facing: player}
      grappler: {character: grappler, at: [-4, 0, 4], facing: player}
      archer: {character: archer, at: [5.5, 0, 5], facing: player}

tests:
  everyone has a turn, and one comes at a time:
    encounter:
      frames: 20s
      arena: *pit
      fighters:
        player: {character: straw_dummy}
        thug_1: {character: thug, at: [-2, 0, 3]}
        thug_2: {character: thug, at: [1.5, 0, 3.5]}
        shield: {character: shield_bearer, at: [0, 0, 2.5]}
    expect:
      - {event: move_began, who: shield}
      - {event: move_ended, who: shield, without: [{event: move_began}]}
    count:
      - {event: hit, by: thug_1, times: [2, 8]}
      - {event: hit, by: thug_2, times: [2, 8]}
      - {event: hit, by: shield, times: [2, 4]}
    seeds: 10

  a boot throws a thug against the wall:
    encounter:
      frames: 60
      arena: *pit
      fighters:
        player: {character: pit_fighter, at: [0, 0, 3], script: [{at: 0, play: boot}]}
        thug: {character: thug, at: [0, 0, 4.2], script: []}
    expect:
      - {event: hit_wall, who: thug, by: player}
      - {event: damaged, who: thug, amount: 10, within: 0}
      - {event: move_began, move: splat, within: 0}

  a grab goes through a guard, and ends in a knockdown that nobody follows up:
    encounter:
      frames: 4s
      arena: *pit
      fighters:
        player: {character: pit_fighter, script: [{at: 0, hold: block}]}
        grappler: {character: grappler, at: [0, 0, 1.3], facing: player}
        thug: {character: thug, at: [0, 0, -3], facing: player}
    expect:
      - {event: hit, move: slam}
      - {event: move_began, who: player, move: floored}
      - {event: move_ended, who: player, move: floored, without: [{event: hit}]}

  the archer steps out from behind a pillar before it shoots:
    encounter:
      frames: 4s
      arena: *pit
      fighters:
        player: {character: pit_fighter, at: [3.5, 0, -1]}
        archer: {character: archer, at: [3.5, 0, 5], facing: player}
    expect: [{event: move_began, move: arrow, frame: [15, 120]}, {event: hit, move: arrow}]
    seeds: 10

  a player who defends has an even chance:
    encounter: pit_brawl
    expect: [{event: finished, winner: player}]
    seeds: 60
    passes: [0.35, 0.8]
