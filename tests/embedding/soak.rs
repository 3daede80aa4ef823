//! Random fights over random content, each played twice: straight through, and with mispredictions and rollbacks.
//! Both have reloads and every call of a game. `RIPOSTE_SOAK` is the number of fights.

use fastrand::Rng;
use riposte::{
    Button, CastAnswer, Command, Contact, Content, FighterDef, Input, Pose, Project, Report, Snapshot, Verdict, Weapon,
    World,
};

use crate::random_content::content;

const FIGHTS_FOR_A_CONTENT: u64 = 50;
/// A fight is so many stretches of up to 40 frames. A reload or a rollback may come with each.
const STRETCHES: usize = 8;

/// Content, an edit of its moves and characters, and an edit of its trees too; and its fighters.
fn contents(seed: u64) -> ([Content; 3], Vec<FighterDef>) {
    let size = if seed.is_multiple_of(25) { 24 } else { 2 + seed as usize % 4 };
    let ((text, fighters), (other, _)) = (content(seed, size, 8, true), content(!seed, size, 8, true));
    let (fighters, load) = (fighters.concat(), |text: String| Project::from_text(&text).unwrap());
    let retuned = fighters.replace("m1", "m2").replace("{seq", "{and").replace("wait: 7", "wait: 3");
    let projects = [load(text + &fighters), load(other.clone() + &fighters), load(other + &retuned)];
    let cast = projects[0].encounters[0].fighters.iter().map(|it| it.def.clone()).collect();
    (projects.map(|project| project.content), cast)
}

/// One call of a game, which the world may refuse.
fn meddle(world: &mut World, cast: &[FighterDef], rng: &mut Rng) {
    let ids: Vec<_> = world.fighters().map(|it| it.id()).collect();
    let (Some(&who), Some(&other)) = (rng.choice(&ids), rng.choice(&ids)) else { return };
    let place = [rng.f32() * 4.0, f32::from(rng.u8(..4) / 3), rng.f32() * 4.0];
    _ = match rng.u8(..17) {
        11 => world.spawn(&FighterDef { control: riposte::Control::Puppet, ..cast[0].clone() }).map(drop),
        12 => world.hurt(who, rng.f32() * 30.0, rng.bool().then_some(other)),
        13 => world.set_auto_target(who, rng.bool()),
        14 => {
            let goal = world.fighter(other).unwrap().position();
            world.set_path(who, rng.bool().then(|| riposte::Path { goal, corner: place, length: rng.f32() * 9.0 }))
        }
        15 => {
            let shot = world.projectiles().next();
            shot.map_or(Ok(()), |it| world.end_projectile(it.id))
        }
        16 => world.watch(who, rng.bool()).and_then(|()| world.why(who).map(drop)),
        10 => world.set_arena(&riposte::Arena {
            walls: rng.choice([riposte::Walls::Radius(6.0), riposte::Walls::Size([9.0, 40.0])]).filter(|_| rng.bool()),
            pillars: vec![riposte::Pillar { at: place, radius: 0.3 }; rng.usize(..3)],
        }),
        0 => world.spawn(&cast[rng.usize(..cast.len())]).map(drop),
        1 => world.despawn(who),
        2 => world.teleport(who, place, rng.f32() * 360.0),
        3 => world.set_time_scale(who, [0.0, 0.3, 1.0, 16.0][rng.usize(..4)]),
        4 => world.set_health(who, f32::from(rng.u8(..3)) * 20.0),
        5 => world.set_target(who, Some(other)),
        6 => world.set_var(who, "n", f64::from(rng.i8(-2..5))),
        7 => world.strike(who, ["m0", "m5"][rng.usize(..2)], place, rng.bool().then_some(other)),
        8 => world.answer_cast(who, [CastAnswer::Attacker, CastAnswer::Obstacle][rng.usize(..2)]),
        _ => world.finish_action(who, "vanish", rng.bool()),
    };
}

fn input(world: &World, rng: &mut Rng) -> Option<Input> {
    let who = world.fighters().nth(rng.usize(..world.fighters().count().max(1)))?.id();
    let button = [Button::Attack, Button::Attack, Button::Block, Button::Parry, Button::Counter][rng.usize(..5)];
    let (other, lands_in) = (world.fighters().next()?.id(), std::time::Duration::from_millis(rng.u64(..400)));
    let reports = [
        Report::Pose {
            position: [rng.f32() * 3.0, f32::from(rng.u8(..5) / 4), rng.f32() * 3.0],
            facing: 9.0,
            grounded: rng.bool(),
        },
        Report::Attack { name: ["m0", "m3", "m5"][rng.usize(..3)].into(), lands_in },
        Report::LandsIn(lands_in),
        Report::Contact(other),
        Report::AttackEnded,
        Report::Guard(rng.bool().then(|| "plate".into())),
        Report::Parrying(rng.bool()),
        Report::Invulnerable(rng.bool()),
    ];
    let command = match rng.u8(..8) {
        _ if world.fighter(who)?.control() == riposte::Control::Puppet => Command::Report(rng.choice(reports)?),
        0 => Command::Walk([rng.f32() - 0.5, rng.f32() - 0.5]),
        1 => Command::FaceTarget,
        2 => Command::Play(["m0", "m3", "m5"][rng.usize(..3)].into()),
        3 => Command::Hold(button),
        4 => Command::Release(button),
        _ => Command::Press(button),
    };
    Some(Input { who, command, after: std::time::Duration::from_millis(rng.u64(..40)) })
}

/// Plays some frames, as a function of the world and `seed` alone, and answers their events.
fn stretch(world: &mut World, cast: &[FighterDef], seed: u64) -> Vec<riposte::Event> {
    let (rng, mut events) = (&mut Rng::with_seed(seed), Vec::new());
    let [owns_movement, owns_hits] = [(); 2].map(|()| rng.u8(..6) == 0);
    for _ in 0..rng.u8(1..40) {
        if rng.u8(..30) == 0 {
            meddle(world, cast, rng);
        }
        let input = input(world, rng).filter(|input| world.check_input(input).is_ok());
        if owns_movement || owns_hits || rng.u8(..8) == 0 {
            world.decide(input.as_slice()).unwrap();
            if rng.u8(..10) == 0 {
                meddle(world, cast, rng);
            }
            let (mut poses, mut contacts) = (Vec::new(), Vec::new());
            for it in world.fighters() {
                let wished = glam::Vec3::from(it.position()) + glam::Vec3::from(it.wish());
                let position = wished.with_y(wished.y.max(0.0)).into();
                poses.push(Pose { who: it.id(), position, facing: None, grounded: wished.y <= 0.0 });
                let victim = poses[rng.usize(..poses.len())].who;
                contacts.push(Contact { weapon: Weapon::Melee(it.id()), victim, at: None });
                contacts.extend(world.projectiles().take(1).map(|shot| Contact {
                    weapon: Weapon::Projectile(shot.id),
                    victim,
                    at: None,
                }));
            }
            world.judge(owns_movement.then_some(&poses), owns_hits.then_some(&contacts)).unwrap();
            for contact in world.contacts_mut().iter_mut().filter(|_| seed.is_multiple_of(3)) {
                contact.verdict =
                    rng.choice([Verdict::Hit, Verdict::Blocked, Verdict::Parried, Verdict::Missed]).unwrap();
                (contact.damage, contact.launch, contact.interrupts) = (rng.f64() * 20.0, rng.f64() - 0.5, rng.bool());
            }
            if rng.u8(..10) == 0 {
                meddle(world, cast, rng);
            }
            world.apply().unwrap();
        } else {
            world.step(input.as_slice()).unwrap();
        }
        events.extend(world.events());
    }
    events
}

/// Answers the frames, contacts, rollbacks and reloads that it had.
fn fight(contents: &[Content; 3], cast: &[FighterDef], seed: u64) -> [u64; 4] {
    let (rng, mut straight) = (&mut Rng::with_seed(seed), World::new(&contents[0], seed));
    cast.iter().for_each(|def| _ = straight.spawn(def).unwrap());
    let puppet = FighterDef { control: riposte::Control::Puppet, at: [0.7, 0.0, 0.7], ..cast[0].clone() };
    seed.is_multiple_of(3).then(|| straight.spawn(&puppet).unwrap());
    let (mut rolled, [mut contacts, mut rollbacks, mut reloads]) = (straight.clone(), [0; 3]);
    let is_recorded = seed.is_multiple_of(8);
    rolled.record(std::time::Duration::from_secs(is_recorded.into())).unwrap();
    for _ in 0..STRETCHES {
        if rng.u8(..5) == 0 {
            let content = &contents[rng.usize(..3)];
            [&mut straight, &mut rolled].into_iter().for_each(|world| world.reload(content).unwrap());
            reloads += 1;
        }
        if rng.bool() {
            let mut snapshot = rolled.snapshot().unwrap();
            if rng.u8(..4) == 0 {
                snapshot = Snapshot::from_bytes(&snapshot.to_bytes(), rolled.content()).unwrap();
            }
            stretch(&mut rolled, cast, rng.u64(..));
            rolled.restore(&snapshot).unwrap();
            rollbacks += 1;
        }
        let script = rng.u64(..);
        let events = stretch(&mut straight, cast, script);
        assert_eq!(stretch(&mut rolled, cast, script), events);
        contacts += events.iter().filter(|event| event.kind.blow().is_some()).count() as u64;
    }
    assert_eq!(straight.checksum(), rolled.checksum());
    if let Ok(recording) = rolled.recording() {
        let mut playback = recording.playback().unwrap();
        while playback.step() {}
        let last = playback.records().last().map(|it| it.get("checksum"));
        assert_eq!(last, Some(riposte::scenario::Field::Checksum(straight.checksum())));
    }
    [straight.frame(), contacts, rollbacks, reloads]
}

#[test]
fn no_fight_panics_or_diverges() {
    let fights: u64 = std::env::var("RIPOSTE_SOAK").map_or(1500, |count| count.parse().unwrap());
    let threads = std::thread::available_parallelism().unwrap().get();
    let share = |thread: u64| {
        let mut totals = [0; 4];
        for seed in (thread..fights / FIGHTS_FOR_A_CONTENT).step_by(threads) {
            let (contents, cast) = contents(seed);
            for number in seed * FIGHTS_FOR_A_CONTENT..(seed + 1) * FIGHTS_FOR_A_CONTENT {
                let counts = std::panic::catch_unwind(|| fight(&contents, &cast, number));
                let counts = counts.unwrap_or_else(|_| panic!("in fight {number}"));
                totals = std::array::from_fn(|index| totals[index] + counts[index]);
            }
        }
        totals
    };
    let shares: Vec<_> = std::thread::scope(|scope| {
        let running: Vec<_> = (0..threads as u64).map(|thread| scope.spawn(move || share(thread))).collect();
        running.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let [frames, contacts, rollbacks, reloads]: [u64; 4] =
        std::array::from_fn(|index| shares.iter().map(|it| it[index]).sum());
    println!("{fights} fights: {frames} frames, {contacts} contacts, {rollbacks} rollbacks, {reloads} reloads");
    assert!(contacts > fights && rollbacks > fights && reloads > fights);
}
