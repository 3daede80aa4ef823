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
