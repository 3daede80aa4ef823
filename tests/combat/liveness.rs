//! Enemies keep attacking a player who does not cooperate.

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use riposte::load::Loader;
use riposte::{Arena, Button, Command, Content, EventKind, FighterDef, FighterId, Input, Pillar, Project, World};

use crate::random_arena;
use crate::rounds::rounds;

/// The player's full speed. It walks at a share of that.
const SPEED: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    /// Straight back from where it began.
    BackAway,
    Sidestep,
    Zigzag,
    /// Round the nearest enemy.
    Circle,
    /// Stands still behind its shield.
    Turtle,
    /// Away from the nearest enemy.
    Flee,
}

const STYLES: [Style; 6] = [Style::BackAway, Style::Sidestep, Style::Zigzag, Style::Circle, Style::Turtle, Style::Flee];

struct Chase {
    world: World,
    player: FighterId,
    enemies: Vec<FighterId>,
    style: Style,
    /// Metres a second.
    speed: f32,
    /// Frames between a zigzag's turns.
    period: u64,
}

impl Chase {
    /// The enemies stand up to 6 m from the player: all round it or, for half the seeds, in a crowd on one side.
    fn new(content: &Content, enemies: &[&str], style: Style, speed: f32, seed: u64) -> Chase {
        let (rng, mut world) = (&mut Rng::with_seed(seed), World::new(content, seed));
        let player = world.spawn(&FighterDef::new("runner")).unwrap();
        let spread = if rng.bool() { std::f32::consts::TAU } else { 0.8 };
        let spawn = |name: &&str| {
            let at = Vec2::from_angle(1.57 + (rng.f32() - 0.5) * spread) * (2.0 + rng.f32() * 4.0);
            world
                .spawn(&FighterDef { at: [at.x, 0.0, at.y], facing: rng.f32() * 360.0, ..FighterDef::new(name) })
                .unwrap()
        };
        let enemies = enemies.iter().map(spawn).collect();
        Chase { world, player, enemies, style, speed, period: rng.u64(1..60) }
    }

    /// The same fighters, anywhere in a random arena. The player's walks soon take it to a wall or a corner.
    fn in_an_arena(mut self, seed: u64) -> Chase {
        let rng = &mut Rng::with_seed(seed);
        let arena = random_arena::arena(rng, 6, 1.6);
        for &who in self.enemies.iter().chain([&self.player]) {
            let at = random_arena::place(rng, &arena, 0.8);
            self.world.teleport(who, [at.x, 0.0, at.y], 0.0).unwrap();
        }
        self.world.set_arena(&arena).unwrap();
        self
    }

    fn place(&self, who: FighterId) -> Vec2 {
        Vec3::from(self.world.fighter(who).unwrap().position()).xz()
    }

    fn step(&mut self) {
        let offsets = self.enemies.iter().map(|&enemy| self.place(self.player) - self.place(enemy));
        let away = offsets.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap().normalize_or(Vec2::X);
        let swerve = if (self.world.frame() / self.period).is_multiple_of(2) { 0.9 } else { -0.9 };
        let way = match self.style {
            Style::BackAway => Vec2::NEG_Y,
            Style::Sidestep => Vec2::X,
            Style::Zigzag => Vec2::from_angle(swerve).rotate(away),
            Style::Circle => away.perp(),
            Style::Turtle => Vec2::ZERO,
            Style::Flee => away,
        };
        let guard = if self.style == Style::Turtle { Command::Hold } else { Command::Release };
        let commands = [Command::Walk((way * self.speed / SPEED).into()), Command::FaceTarget, guard(Button::Block)];
        self.world.step(&commands.map(|command| Input::new(self.player, command))).unwrap();
    }

    /// For each enemy, the frames on which it began a move, and those on which it touched the player.
    fn play(&mut self, frames: u64) -> Vec<[Vec<u64>; 2]> {
        let mut log = vec![[Vec::new(), Vec::new()]; self.enemies.len()];
        for _ in 0..frames {
            self.step();
            for event in self.world.events() {
                match (event.kind, event.kind.blow().and_then(|blow| blow.by)) {
                    (EventKind::MoveBegan { .. }, _) => log[event.who.slot() - 1][0].push(event.frame),
                    (_, Some(by)) => log[by.slot() - 1][1].push(event.frame),
                    _ => {}
                }
            }
        }
        log
    }
}

fn longest_gap(frames: &[u64], end: u64) -> u64 {
    [&[0], frames, &[end]].concat().windows(2).map(|pair| pair[1] - pair[0]).max().unwrap()
}

const SHIPPED: [(&str, f32); 4] = [("elite_goblin", 3.0), ("duellist", 3.4), ("warlord", 2.2), ("wolf", 4.0)];

fn shipped(reaction: &str) -> Content {
    let root = format!(
        "include: [trees/elite_goblin.yaml, trees/duellist.yaml, trees/warlord.yaml, trees/wolf_pack.yaml]
characters: {{runner: {{extends: knight, health: 1e6, speed: {SPEED}}}}}"
    );
    let loader = Loader::from_fn(|path| if path == "all.yaml" { Ok(root.clone().into()) } else { std::fs::read(path) });
    let overrides = SHIPPED.map(|(name, _)| format!("characters.{name}.reaction={reaction}"));
    overrides.iter().fold(loader, |loader, it| loader.set(it)).project("all.yaml").unwrap().content
}

#[test]
fn each_shipped_enemy_begins_an_attack_at_least_every_ten_seconds() {
    for reaction in ["0", "250ms"] {
        let content = shipped(reaction);
        for ((enemy, own_speed), style, seed) in cases(&SHIPPED, rounds(8)) {
            let speed = own_speed * if seed == 0 { 0.8 } else { 0.8 * Rng::with_seed(seed).f32() };
            let gap = longest_gap(&Chase::new(&content, &[enemy], style, speed, seed).play(1800)[0][0], 1800);
            assert!(gap <= 600, "{enemy} waits {gap} frames: {style:?} at {speed}, reaction {reaction}, seed {seed}");
        }
    }
}

#[test]
fn each_shipped_enemy_lands_a_blow_on_a_player_who_runs_as_fast_as_it_does() {
    let content = shipped("0");
    for ((enemy, speed), style, seed) in
        cases(&SHIPPED, 4).filter(|(_, style, _)| [Style::BackAway, Style::Sidestep, Style::Flee].contains(style))
    {
        let gap = longest_gap(&Chase::new(&content, &[enemy], style, speed, seed).play(1800)[0][1], 1800);
        assert!(gap <= 900, "{enemy} lands nothing for {gap} frames: {style:?}, seed {seed}");
    }
}

fn cases<T: Copy>(all: &[T], seeds: u64) -> impl Iterator<Item = (T, Style, u64)> {
    all.iter()
        .flat_map(move |&it| STYLES.into_iter().flat_map(move |style| (0..seeds).map(move |seed| (it, style, seed))))
}

/// Enemies that walk at 3 m/s. The `patient` take turns, and follow the player while they wait.
fn thugs(reaction: u32) -> Content {
    let text = format!(
        "
moves: {{cut: {{windup: 10, active: 3, recovery: 10, reach: 1.5, damage: 1, hitstun: 20, blockstun: 10}}}}
characters:
  runner: {{health: 1e6, speed: {SPEED}, hurtboxes: {{shield: {{arc: 120}}}}}}
  eager: {{team: red, reaction: {reaction}, tree: {{seq: [approach: 1.2, play: cut]}}}}
  patient: {{extends: eager, tree: {{or: [with_token: {{seq: [approach: 1.2, play: cut]}}, approach: 2.2]}}}}
  circling: {{extends: eager, tree: {{or: [with_token: {{seq: [approach: 1.2, play: cut]}}, surround: 2.5]}}}}
  idle: {{extends: eager, tree: {{or: [with_token: {{seq: [approach: 1.2, play: cut]}}, face]}}}}"
    );
    Project::from_text(&text).unwrap().content
}

#[test]
fn in_any_group_of_up_to_eight_everyone_strikes_within_thirty_seconds() {
    let mut failures = Vec::new();
    for (reaction, content) in [0, 15].map(|reaction| (reaction, thugs(reaction))) {
        for (enemy, style, seed) in cases(&["eager", "patient", "circling"], rounds(21)) {
            let (size, speed) = (2 + seed as usize % 7, 2.4 * (Rng::with_seed(seed).f32() * 1.2).min(1.0));
            let log = Chase::new(&content, &vec![enemy; size], style, speed, seed).play(1800);
            // A blow can be outrun, so only a player who stands still has to be touched.
            if log.iter().any(|it| it[usize::from(style == Style::Turtle)].is_empty()) {
                failures.push(format!("{size} {enemy}: {style:?} at {speed}, reaction {reaction}, seed {seed}"));
            }
        }
    }
    assert_eq!(failures, [""; 0]);
}

#[test]
fn in_an_arena_each_shipped_enemy_still_attacks_every_ten_seconds_and_lands_its_blows() {
    let (content, mut failures) = (shipped("6"), Vec::new());
    for ((enemy, own_speed), style, seed) in cases(&SHIPPED, rounds(12)) {
        let speed = own_speed * 0.8 * Rng::with_seed(seed).f32();
        let log = Chase::new(&content, &[enemy], style, speed, seed).in_an_arena(seed).play(1800);
        // It may first have the whole arena to cross.
        let attacks: Vec<_> = log[0][0].iter().filter_map(|frame| frame.checked_sub(300)).collect();
        if longest_gap(&attacks, 1500) > 600 || style == Style::Turtle && log[0][1].is_empty() {
            failures.push(format!("{enemy}: {style:?} at {speed}, seed {seed}"));
        }
    }
    assert_eq!(failures, [""; 0]);
}

#[test]
fn in_an_arena_everyone_in_a_group_crosses_it_and_strikes_within_thirty_five_seconds() {
    let mut failures = Vec::new();
    for (reaction, content) in [0, 15].map(|reaction| (reaction, thugs(reaction))) {
        for (enemy, style, seed) in cases(&["eager", "patient", "circling"], rounds(14)) {
            let (size, speed) = (2 + seed as usize % 7, 2.4 * Rng::with_seed(seed).f32());
            let mut chase = Chase::new(&content, &vec![enemy; size], style, speed, seed).in_an_arena(seed);
            let log = chase.play(2100);
            let idle = log.iter().filter(|it| it[usize::from(style == Style::Turtle)].is_empty()).count();
            // A player can hide in a nook behind a pillar, which not all of a large group get their turn to reach.
            let beside_a_wall = |it: &Pillar| {
                let walls = Arena { pillars: Vec::new(), ..chase.world.arena().clone() };
                random_arena::clearance(&walls, Vec3::from(it.at).xz(), it.radius) < 1.6
            };
            if idle > if chase.world.arena().pillars.iter().any(beside_a_wall) { size / 2 } else { 0 } {
                failures.push(format!("{size} {enemy}: {style:?} at {speed}, reaction {reaction}, seed {seed}"));
            }
        }
    }
    assert_eq!(failures, [""; 0]);
}

#[test]
fn eight_round_a_still_player_all_get_a_place_even_if_nobody_leaves_one() {
    let content = thugs(0);
    for (enemy, seed) in (0..rounds(60)).flat_map(|seed| [("eager", seed), ("idle", seed)]) {
        let log = Chase::new(&content, &[enemy; 8], Style::Turtle, 0.0, seed).play(1800);
        assert!(log.iter().all(|[_, contacts]| !contacts.is_empty()), "{enemy}, seed {seed}");
    }
}

#[test]
fn in_a_shipped_pack_of_eight_everyone_attacks_within_thirty_seconds() {
    let content = shipped("6");
    for ((enemy, own_speed), style, seed) in cases(&SHIPPED, 3) {
        let log = Chase::new(&content, &[enemy; 8], style, own_speed * 0.4 * seed as f32, seed).play(1800);
        assert!(log.iter().all(|[attacks, _]| !attacks.is_empty()), "{enemy}: {style:?}, seed {seed}");
    }
}

/// A twitch is a walk that swerves by over 45 degrees, and back again within three frames.
#[test]
fn steering_does_not_jitter() {
    let (content, mut twitches, mut steps) = (thugs(0), 0, 0);
    for (enemy, style, seed) in cases(&["eager", "patient", "idle", "circling"], 4) {
        let mut chase = Chase::new(&content, &[enemy; 8], style, 0.5 * seed as f32, seed);
        let mut trails = vec![Vec::new(); 8];
        for _ in 0..900 {
            chase.step();
            trails.iter_mut().zip(&chase.enemies).for_each(|(trail, &enemy)| trail.push(chase.place(enemy)));
        }
        for trail in trails {
            let strides: Vec<_> = trail.windows(2).map(|pair| pair[1] - pair[0]).collect();
            for walk in strides.windows(5).filter(|walk| walk.iter().all(|stride| stride.length() > 0.02)) {
                let swerves: Vec<_> = walk.windows(2).map(|pair| pair[0].angle_to(pair[1])).collect();
                let is_undone = swerves[1..].iter().any(|later| later.abs() > 0.78 && later * swerves[0] < 0.0);
                (twitches, steps) = (twitches + usize::from(swerves[0].abs() > 0.78 && is_undone), steps + 1);
            }
        }
    }
    assert!(steps > 30_000 && twitches * 1000 < steps, "{twitches} twitches in {steps} steps");
}
