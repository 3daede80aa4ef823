//! Random content that loads: moves with every key, rules of every trigger, trees of every node and leaf,
//! scripts of every command, and arenas.

use fastrand::Rng;

const MOVES: usize = 6;
/// The first so many are melee.
const MELEE: usize = 5;

fn pick<'a>(rng: &mut Rng, words: &[&'a str]) -> &'a str {
    words[rng.usize(..words.len())]
}

fn tenths(rng: &mut Rng, from: i32, to: i32) -> f32 {
    rng.i32(from..=to) as f32 / 10.0
}

/// About a third of them, each followed by a comma.
fn some(rng: &mut Rng, keys: &[String]) -> String {
    keys.iter().filter(|_| rng.u8(..3) == 0).map(|key| format!("{key}, ")).collect()
}

/// An instant node for a rule with that trigger.
fn rule(rng: &mut Rng, trigger: &str, dice: bool) -> String {
    let mut tests = vec![
        "success",
        "if: target.n > 0 or launched",
        "if: angle < 90 or target.angle > 90",
        "if: grit > 5",
        "if: target.forced or not guard_broken",
    ];
    tests.extend(dice.then_some("chance: 0.5"));
    let mut effects = vec!["emit: ping"];
    if ["striking", "struck", "dealt"].contains(&trigger) {
        tests.extend(["hit_is: hit", "hit_is: blocked", "hit_tagged: melee", "if: hit.angle > 60 or hit.lethal"]);
    }
    if ["striking", "struck"].contains(&trigger) {
        effects.extend([
            "hit_becomes: missed",
            "hit_becomes: parried",
            "hit_becomes: blocked",
            "hit_becomes: hit",
            "backstab",
            "counter_hit",
            "damage_scaling",
            "juggle_decay",
        ]);
        effects.extend([
            "set: {hit.interrupts: not hit.interrupts, hit.hitstop: n}",
            "set: {hit.launch: 2 - n, hit.push: 1 - n, hit.stagger: 9}",
        ]);
    }
    if trigger != "striking" {
        effects.extend([
            "set: {grit: grit - 7, n: (n + 1) % 4}",
            "set: {health: health - 1, posture: posture + 9}",
            "break_free",
        ]);
        effects.push(r#"set: {max_health: "clamp(health + 5, 50, 100)", speed: n + 1, gravity: "if(n > 1, 10, 30)"}"#);
        effects
            .extend(["cooldown: {for: 40 + n, do: {force_move: mN}}", "once: {force_move: {move: mN, who: target}}"]);
    }
    match trigger {
        "struck" => effects.extend(["poise: grit", "immune_after_hit", "second_life: n", "force_move: mN"]),
        "dealt" => effects.extend([
            "set: {target.grit: target.grit - 9}",
            "set: {target.n: n}",
            "throw: {own: mN, victim: mN}",
        ]),
        "landed" => effects.push("knockdown: mN"),
        "hit_wall" => effects.extend(["wall_splat: {move: mN, damage: 2}", "force_move: {move: mN, who: target}"]),
        _ => {}
    }
    format!("{{seq: [{}, {}]}}", pick(rng, &tests), pick(rng, &effects))
        .replace("mN", &format!("m{}", rng.usize(..MOVES)))
}

fn rules(rng: &mut Rng, dice: bool) -> String {
    let lists = ["striking", "struck", "dealt", "landed", "hit_wall", "guard_broken", "tick"]
        .map(|trigger| format!("{trigger}: [{}, {}]", rule(rng, trigger, dice), rule(rng, trigger, dice)));
    format!("rules: {{{}}}", some(rng, &lists))
}

fn a_move(rng: &mut Rng, index: usize, dice: bool) -> String {
    let (windup, active, recovery) = (rng.u32(..14), rng.u32(1..6), rng.u32(..14));
    let total = windup + active + recovery;
    let range = |rng: &mut Rng| format!("[{}, {total}]", rng.u32(..total));
    let mut keys = vec![
        format!("hitstop: {}", rng.u32(..8)),
        format!("push: {}", tenths(rng, -5, 15)),
        format!("launch: {}", rng.i32(-3..7)),
        format!("followed_by: m{}", rng.usize(..MOVES)),
        format!("cost: {{grit: {}}}", rng.u32(..12)),
        format!("requires: {}", pick(rng, &["distance < 3", "n < 3 or target.guard_broken", "target.grit > 2"])),
        format!(
            "hits: [{{during: [{windup}, {}], damage: 3}}, {{during: [{}, {}], rehit: {}}}]",
            windup + 1,
            windup + active - 1,
            windup + active,
            index >= MELEE || rng.bool()
        ),
        rules(rng, dice),
        format!("posture_damage: {}", rng.u32(..40)),
        format!("stagger: {}", rng.u32(..20)),
        format!("combo_weight: {}", tenths(rng, 0, 30)),
        format!("heal: {}", rng.u32(..5)),
        format!("next: m{}, chain_at: {}", rng.usize(..MOVES), rng.u32(windup + 1..=total)),
        format!(
            "lunge: [{}, {}, {}], lunge_during: {}",
            tenths(rng, -5, 5),
            tenths(rng, -3, 5),
            tenths(rng, -10, 30),
            range(rng)
        ),
        format!("tracking: {}", rng.u32(..900)),
        format!("width: {}", tenths(rng, 0, 12)),
        format!("{}: {}", pick(rng, &["invulnerable", "armour", "hover", "pass_through"]), range(rng)),
        format!("cancel: {}, feint: true{}", range(rng), pick(rng, &["", ", cancel_into: [m0, projectile]"])),
        format!("{}: true", pick(rng, &["unblockable", "unparryable"])),
    ];
    if index < MELEE {
        keys.push(format!(
            "sweep: {}",
            pick(rng, &["{arc: 200}", "{arc: -90}", "{ball: 0.8}", "{from: [1, 0, 1], to: [-1, 1, 1]}"])
        ));
    }
    let kind = if index < MELEE {
        String::new()
    } else {
        format!("kind: projectile, speed: {}, max_pitch: {}, ", rng.u32(2..60), rng.u32(..40))
    };
    let stuns = format!("hitstun: {}ms, blockstun: {}", rng.u32(..500), rng.u32(..20));
    let (reach, damage, keys) = (tenths(rng, 8, 30), rng.u32(..20), some(rng, &keys));
    format!(
        "  m{index}: {{{kind}{keys}windup: {windup}, active: {active}, recovery: {recovery}, reach: {reach}, damage: {damage}, {stuns}}}\n"
    )
}

/// With `dice`, it may depend on the fighter's random stream.
fn node(rng: &mut Rng, depth: u32, dice: bool) -> String {
    if depth == 0 || rng.u8(..6) == 0 {
        let mut leaves = vec![
            "just_blocked",
            "just_parried",
            "just_hurt",
            "attack_incoming",
            "{attack_incoming: {within: 5}}",
            "met_combo_limit",
            "{will_hit_combo_limit: 2}",
            "airborne",
            "in_hitstun",
            "can_counter",
            "{target_within: 2}",
            "{target_doing: melee}",
            "{my_attack: hit}",
            "{isolate_hurtbox: plate}",
            "{hurtbox_isolated: plate}",
            "{block: shield}",
            "{block: {with: shield, for: 9, count_hits: true}}",
            "parry",
            "repel_attacker",
            "break_free",
            "counter",
            "{counter: m1}",
            "{play: mN}",
            "{play: mN}",
            "{play: mN}",
            "{play: {move: mN, delay: 6}}",
            "{chain: {start: mN, hits: 3}}",
            "face",
            "{approach: 1}",
            "{approach: n}",
            "{retreat: 2}",
            "{strafe: left}",
            "{move_to: home}",
            "{move_to: {to: [1, 0, -9], within: n}}",
            "{surround: 2}",
            "{surround: n}",
            "{if: clear_shot and distance_home < 2}",
            "{if: frame % 50 == 49 or grit > 20}",
            "land",
            "{target: attacker}",
            "{target: nearest}",
            "vanish",
            "{wait: 7}",
            "{emit: ping}",
            "{set: {n: (n + 1) % 4}}",
            "{if: health / n > target.health * distance}",
            "{set: {combo: n, posture: 9}}",
            "{counter_on_combo: {hurtbox: shield, hits: 2}}",
            "{air_burst: plate}",
            "parry_incoming",
            "{target: none}",
            "{wait: n * 3}",
            "{block: {with: shield, for: n + 5}}",
            "{if: target.move_frame > move_frame or target.launched}",
            "{force_move: mN}",
        ];
        leaves.extend(
            ["{chance: 0.5}", "{wait: [1, 20]}", "{wait: [n, n + 5]}", "{counter_by_chance: shield}"]
                .into_iter()
                .filter(|_| dice),
        );
        return pick(rng, &leaves).replace("mN", &format!("m{}", rng.usize(..MOVES)));
    }
    let one = |rng: &mut Rng| node(rng, depth - 1, dice);
    let list = |rng: &mut Rng| (0..rng.u8(2..5)).map(|_| one(rng)).collect::<Vec<_>>().join(", ");
    match rng.u8(..15) {
        14 => format!("{{with_token: {{pool: ranged, do: {}}}}}", one(rng)),
        12 => format!("{{finally: {{do: {}, then: {}}}}}", one(rng), rule(rng, "tick", dice)),
        13 => format!("{{if_else: {{if: n > 1, then: {}, else: {}}}}}", one(rng), one(rng)),
        0..7 => format!(
            "{{{}: [{}]}}",
            pick(rng, &["seq", "seq", "or", "or", "and", "select", "race", "reactive_seq"]),
            list(rng)
        ),
        7 | 8 => format!(
            "{{{}: {}}}",
            pick(rng, &["commit", "not", "force_success", "once", "with_token", "with_token"]),
            one(rng)
        ),
        9 if dice => format!("{{random: [{{do: {}}}, {{weight: n, do: {}}}]}}", one(rng), one(rng)),
        9 => format!("{{best: [{{score: 1, do: {}}}, {{score: n, do: {}}}]}}", one(rng), one(rng)),
        _ => format!(
            "{{{}, do: {}}}}}",
            pick(rng, &["repeat: {times: 2", "retry: {times: n", "timeout: {after: 20", "cooldown: {for: 30"]),
            one(rng)
        ),
    }
}

fn character(rng: &mut Rng, index: usize, dice: bool) -> String {
    let keys = [
        format!("radius: {}", tenths(rng, 2, 5)),
        format!("height: {}", tenths(rng, 5, 30)),
        format!("reaction: {}", rng.u32(..12)),
        format!("stun_resistance: {}", tenths(rng, 0, 10)),
        format!("tokens: {}", pick(rng, &["0", "2", "{ranged: 2}", "{melee: 2, ranged: 0}"])),
        format!("sight: {}", tenths(rng, 10, 40)),
        format!("posture: {{max: {}, regain: {}}}", rng.u32(10..80), pick(rng, &["10", "health / 10"])),
        rules(rng, dice),
        format!("armour: {}", pick(rng, &["always", "never", "never"])),
    ];
    let abilities = format!(
        "attack: m{}, counter: {{move: m{}, distance: 2, armed_by: {}}}",
        rng.usize(..MOVES),
        rng.usize(..MELEE),
        pick(rng, &["null", "null", "block", "parry"])
    );
    let rest = "hurtboxes: {shield: {arc: 150, resistance: 0.9}, plate: {radius: 0.6}}, parry: {}, combo: {limit: 3}, vars: {n: 1}, meters: {grit: {max: 30, regain: 20 - n * 7, regain_after: 9}}";
    format!("  c{index}: {{{}{abilities}, {rest}}}\n", some(rng, &keys))
}

fn script(rng: &mut Rng, frames: u64) -> String {
    let line = |rng: &mut Rng| {
        let command = match rng.u8(..9) {
            8 => format!("{}: block, with: plate", pick(rng, &["press", "hold"])),
            0 => format!("walk: [{}, {}]", tenths(rng, -10, 10), tenths(rng, -10, 10)),
            1 => format!("play: m{}", rng.usize(..MOVES)),
            2 => "face: target".into(),
            _ => format!(
                "{}: {}",
                pick(rng, &["press", "press", "hold", "release"]),
                pick(rng, &["attack", "attack", "block", "parry", "counter"])
            ),
        };
        format!("{{at: {}ms, {command}}}", rng.u64(..frames * 50 / 3))
    };
    (0..frames / 8).map(|_| line(rng)).collect::<Vec<_>>().join(", ")
}

/// Everything but the fighters, whose lines go at its end; and those lines.
pub fn content(seed: u64, fighters: usize, frames: u64, dice: bool) -> (String, Vec<String>) {
    let rng = &mut Rng::with_seed(seed);
    let mut text = String::from("actions: {vanish: {takes: 5}}\nmoves:\n");
    text.extend((0..MOVES).map(|index| a_move(rng, index, dice)));
    text += "characters:\n";
    text.extend((0..3).map(|index| character(rng, index, dice)));
    text += &format!("encounters:\n  fight:\n    frames: {frames}\n");
    // Close round where the fighters start.
    let across = (fighters / 8 * 2 + 2) as f32 * 2.6;
    let walls = [String::new(), format!("size: [{across}, 9.6], "), format!("radius: {}, ", (across / 2.0).hypot(4.8))];
    let pillars = "pillars: [{at: [-1, 0, 1], radius: 0.45}, {at: [0.8, 0, -0.9], radius: 0.35}]";
    text.extend(rng.bool().then(|| format!("    arena: {{{}{pillars}}}\n", walls[rng.usize(..3)])));
    text += "    fighters:\n";
    let fighter = |index: usize| {
        let driver = if rng.bool() {
            format!("script: [{}]", script(rng, frames))
        } else {
            format!("tree: {}", node(rng, 3, dice))
        };
        // Apart by more than two bodies, and never at equal distances.
        let at = [index % 2 + index / 8 * 2, index / 2 % 4].map(|step| step as f32 * 1.3 + rng.f32() * 0.25);
        let (character, team, scale) = (rng.u8(..3), rng.u8(..3), pick(rng, &["1", "1", "1", "0.4", "2.5"]));
        let place = format!("at: [{}, 0, {}], facing: {}", at[0], at[1], if index % 4 < 2 { 0 } else { 180 });
        format!(
            "      f{index:02}: {{character: c{character}, team: t{team}, time_scale: {scale}, {place}, {driver}}}\n"
        )
    };
    let fighters = (0..fighters).map(fighter).collect();
    (text, fighters)
}

pub fn project(seed: u64, fighters: usize, frames: u64) -> riposte::Project {
    let (text, fighters) = content(seed, fighters, frames, true);
    riposte::Project::from_text(&(text + &fighters.concat())).unwrap()
}
