# The built-in trees. Every file can call them with no `include`, and a file that defines one of the same name
# replaces it. They use only the nodes that you have, so copy one to make your own.

trees:
  # Turns to the target and stands guard for as long as `when` holds.
  block_incoming:
    params: {hurtbox: null, when: attack_incoming, count_hits: false}
    root:
      and:
        - $when
        - force_success: face
        - block: {with: $hurtbox, count_hits: $count_hits}

  # Parries an attack that is `within` so long of landing, and follows a catch with `then`.
  parry_incoming:
    params: {within: 6, chance: 1, then: counter}
    root:
      seq:
        - attack_incoming: {within: $within, chance: $chance}
        - parry
        - $then

  # Answers a block: runs `before`, throws the attacker back, shakes off any stun and runs `then`.
  # With `keep_guard`, the hurtbox stays up during `then`.
  riposte:
    params: {hurtbox: null, before: success, keep_guard: false, then: counter}
    root:
      seq:
        - just_blocked: $hurtbox
        - $before
        - repel_attacker
        - break_free
        - and:
            - force_success: {seq: [if: $keep_guard, isolate_hurtbox: $hurtbox]}
            - $then

  # Blocks while `when` holds, and ripostes the blocked hit that brings the combo count to `hits`.
  counter_on_combo:
    params: {hurtbox: null, hits: 3, when: attack_incoming, before: success, keep_guard: false, then: counter}
    root:
      or:
        - seq:
            - met_combo_limit: $hits
            - riposte: {hurtbox: $hurtbox, before: $before, keep_guard: $keep_guard, then: $then}
        - block_incoming: {hurtbox: $hurtbox, when: $when, count_hits: true}

  # Blocks while `when` holds, and ripostes each blocked hit with probability `chance`.
  counter_by_chance:
    params: {hurtbox: null, chance: 0.5, when: attack_incoming, before: success, keep_guard: false, then: counter}
    root:
      or:
        - seq:
            - just_blocked: $hurtbox
            - chance: $chance
            - riposte: {hurtbox: $hurtbox, before: $before, keep_guard: $keep_guard, then: $then}
        - block_incoming: {hurtbox: $hurtbox, when: $when}

  # Ends a juggle. One hit short of the character's `combo.limit` it raises an unseen guard, and ripostes the hit
  # that meets it. Give it a hurtbox that nothing else uses.
  air_burst:
    params: {hurtbox: null, before: success, keep_guard: false, then: land}
    root:
      or:
        - riposte: {hurtbox: $hurtbox, before: $before, keep_guard: $keep_guard, then: $then}
        - and: [airborne, will_hit_combo_limit, isolate_hurtbox: $hurtbox]

  # Approaches the target. If it has not arrived `after` so long, as it never will when the target is as fast, it runs
  # `or_else`, such as a charge or a throw, and fails.
  chase:
    params: {to: null, or_else: null, after: 2s}
    root:
      select:
        - timeout: {after: $after, do: {approach: $to}}
        - force_failure: {seq: [if: free and has_target, $or_else]}

  # Runs an instant node and then fails, so that bookkeeping at the top of an `or` halts nothing below it.
  aside:
    params: {do: null}
    root:
      force_failure: $do

  # A `struck` or `striking` rule. A hit from more than `angle` degrees round does `times` the damage, and signals `backstab`.
  backstab:
    params: {times: 3, angle: 135}
    root:
      seq:
        - hit_is: hit
        - if: hit.angle > $angle
        - set: {hit.damage: hit.damage * $times}
        - emit: backstab

  # A `striking` rule. A hit on one who is attacking does `times` the damage, stuns for `extra_stun` frames more, and
  # signals `counter_hit`.
  counter_hit:
    params: {times: 1.25, extra_stun: 6}
    root:
      seq:
        - hit_is: hit
        - if: target.attacking
        - set: {hit.damage: hit.damage * $times, hit.hitstun: hit.hitstun + $extra_stun}
        - emit: counter_hit

  # A `struck` rule. Each hit that the combo count already has takes the share `per_hit` off the damage, down to `least`.
  damage_scaling:
    params: {per_hit: 0.1, least: 0.3}
    root:
      set:
        hit.damage: hit.damage * max(1 - $per_hit * combo, $least)

  # A `struck` rule. In the air, each hit that the combo count already has takes the share `per_hit` off the next launch,
  # so that every juggle ends.
  juggle_decay:
    params: {per_hit: 0.15}
    root:
      seq:
        - if: airborne and hit.launch > 0
        - set:
            hit.launch: hit.launch * max(1 - $per_hit * combo, 0)

  # A `struck` rule. A hit takes its damage from `meter` too, and does not interrupt while any is left. The hit that empties
  # it does interrupt, fills it again, and signals `poise_broken`.
  poise:
    params: {meter: poise}
    root:
      seq:
        - hit_is: hit
        - if: hit.interrupts
        - set: {$meter: $meter - hit.damage}
        - if_else:
            if: $meter > 0
            then: {set: {hit.interrupts: false}}
            else: {seq: [set: {$meter: $meter.max}, emit: poise_broken]}

  # A `struck` rule, to go first. After a hit, all hits miss `for` so long.
  immune_after_hit:
    params: {for: 30}
    root:
      seq:
        - hit_is: hit
        - not: {cooldown: {for: $for, do: success}}
        - hit_becomes: missed

  # A `landed` rule. A fighter that comes down from a launch is put into `move`, in which it lies on the ground.
  knockdown:
    params: {move: null}
    root:
      seq: [if: launched, force_move: $move]

  # A `hit_wall` rule. A fighter that a hit throws against a wall loses `damage`, and is put into `move`.
  wall_splat:
    params: {move: null, damage: 0}
    root:
      seq:
        - if: in_hitstun
        - set: {health: health - $damage}
        - force_move: $move

  # A `dealt` rule of a grab. If it hits, the attacker goes into the move `own` and its victim into `victim`.
  throw:
    params: {own: null, victim: null}
    root:
      seq: [hit_is: hit, force_move: $own, force_move: {move: $victim, who: target}]

  # A `struck` rule, to go last. While the var `lives` is over 1, a hit that would kill takes a life in place of its damage,
  # restores all health, signals `life_lost` and runs `then`.
  second_life:
    params: {lives: lives, then: success}
    root:
      seq:
        - if: hit.lethal and $lives > 1
        - set: {hit.damage: 0, $lives: $lives - 1, health: max_health}
        - emit: life_lost
        - $then

  # The rest are styles of play, for `--against`. Each drives any character, through the moves that it has.
  # `reaction` is in frames, and gives way to a character's own. `error` is how uneven its timing is.

  # Walks up and attacks, whatever happens. Now and then it drops a string or hesitates, as a person does.
  masher:
    params: {error: [0, 8], reaction: 15}
    root:
      with_reaction:
        frames: $reaction
        do:
          seq:
            - approach: reach
            - face
            - random: [{weight: 4, do: {wait: $error}}, do: {wait: [20, 70]}]
            - random: [{weight: 3, do: {use_move: {in_reach: false, hits: 99}}}, do: {use_move: {in_reach: false, hits: 2}}]

  # Stays behind its guard, and attacks only with the counter, a little while after each block.
  # With no guard or no counter, or when the counter has not reached, it attacks if that is safe.
  turtle:
    params: {error: [4, 16], reaction: 15}
    root:
      with_reaction:
        frames: $reaction
        do:
          or:
            - seq: [just_blocked, race: [repeat: {do: {press: block}}, wait: $error], press: counter]
            - seq:
                - select: [not: {has_button: block}, not: {has_button: counter}, if: target.opening > 40]
                - use_move: {by: damage, within: target.opening}
            - force_failure: {seq: [if: "distance > min(reach, 1.3) + 0.6", approach: "min(reach, 1.3) + 0.4"]}
            - and: [force_success: face, press: block]

  # Waits for an attack, and presses parry `error` before it lands. Past a window of 9 frames, that is too early.
  # With no parry, it dodges.
  parrier:
    params: {error: [2, 12], reaction: 15}
    root:
      with_reaction:
        frames: $reaction
        do:
          or:
            - seq:
                - attack_incoming: {within: $error}
                - if_else: {if: {has_button: parry}, then: {press: parry}, else: {use_move: dodge}}
                - wait: [2, 8]
                - if_else: {if: {has_button: counter}, then: {press: counter}, else: {approach: reach}}
                - use_move: {in_reach: false, hits: 99}
            - seq: [not: {has_button: parry}, use_move: {by: damage, within: target.opening}]
            - seq: [approach: reach + 0.2, face]

  # Launches, and juggles for as long as the hits connect. With no launcher, it uses its heaviest blow.
  juggler:
    params: {error: [0, 12], reaction: 15}
    root:
      with_reaction:
        frames: $reaction
        do:
          seq:
            - land
            - approach: reach
            - face
            - wait: $error
            - race:
                - select: [use_move: {kind: launcher, in_reach: false, hits: 999}, seq: [not: {has_move: launcher}, use_move: {by: damage}]]
                - retry: {do: {select: [my_attack: missed, my_attack: blocked]}}
            - retry: {do: {if: free}}

  # Steps in, strikes once and backs away. It dodges what it sees coming.
  poker:
    params: {error: [5, 30], reaction: 15}
    root:
      with_reaction:
        frames: $reaction
        do:
          or:
            - seq: [attack_incoming: {within: [4, 14]}, use_move: dodge]
            - seq:
                - approach: reach + 0.15
                - face
                - use_move: {in_reach: false}
                - timeout: {after: 40, do: {retreat: reach + 1.7}}
                - wait: $error

  # Strikes from as far as it can, and runs.
  kiter:
    params: {error: [10, 50], reaction: 15}
    root:
      with_reaction:
        frames: $reaction
        do:
          seq:
            - force_success: {or: [use_move: {by: reach}, approach: 0]}
            - retry: {do: {if: free}}
            - force_success: {timeout: {after: 1s, do: {retreat: reach + 3}}}
            - race: [strafe: left, wait: $error]

  # Defends as well as a person could, and attacks when that is safe. An enemy that it cannot beat is not fair.
  expert:
    params: {error: [2, 10], reaction: 15}
    root:
      with_reaction:
        frames: $reaction
        do:
          or:
            - {label: break a hold, seq: [if: forced, use_move: dodge]}
            - label: counter
              seq: [just_blocked, has_button: counter, retry: {times: 30, do: {select: [press: counter, force_failure: {press: block}]}}]
            - label: parry
              seq: [attack_incoming: {not_tag: unparryable, within: $error}, if: angle < 70, press: parry, force_success: {press: counter}]
            - label: dodge
              seq:
                - attack_incoming: {within: $error}
                - select:
                    - if: angle >= 70
                    - seq:
                        - select: [attack_incoming: {tag: unblockable}, not: {has_button: block}]
                        - select: [attack_incoming: {tag: unparryable}, not: {has_button: parry}]
                - use_move: dodge
            - label: guard
              and: [attack_incoming, force_success: face, force_success: {press: block}]
            - label: punish
              use_move: {by: damage, within: target.opening}
            - label: close in on an opening
              seq: [if: target.opening > 0 and distance > reach, approach: reach]
            - label: heal
              seq: [if: health < max_health / 2 and distance > 6, use_move: heal]
            - label: probe its guard
              seq:
                - approach: reach
                - race: [repeat: {do: {and: [force_success: face, force_success: {press: block}]}}, wait: [30, 90]]
                - if: not target.attacking
                - use_move: {by: safety}

  # Runs `do` with a reaction time of so many `frames`, unless the character has a `reaction` of its own.
  with_reaction:
    params: {frames: null, do: null}
    root:
      or:
        - force_failure: {seq: [if: reaction == 0 and $frames > 0, set: {reaction: $frames}]}
        - $do
