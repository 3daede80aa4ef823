//! `advance` at any frame rate.

use std::time::Duration;

use riposte::{Button, Command, Control, Event, FighterDef, Input, World};

use crate::goblin;

/// Twenty seconds against the goblin, with presses at odd microseconds, in frames of the lengths that `elapsed` gives.
fn events_at(mut elapsed: impl FnMut() -> Duration) -> Vec<Event> {
    let mut world = World::new(&goblin().content, 3);
    let knight = world.spawn(&FighterDef { control: Control::Player, ..FighterDef::new("knight") }).unwrap();
    world.spawn(&FighterDef { at: [0.0, 0.0, 2.0], ..FighterDef::new("elite_goblin") }).unwrap();
    let mut thumbs = fastrand::Rng::with_seed(8);
    let commands = [
        Command::Press(Button::Parry),
        Command::Press(Button::Parry),
        Command::Press(Button::Attack),
        Command::FaceTarget,
    ];
    // Some fall on the very edge of a frame.
    let mut press = |index: u32| {
        (
            Duration::from_millis(250) * index + Duration::from_micros(thumbs.u64(..3) * 7919),
            commands[thumbs.usize(..4)],
        )
    };
    let presses: Vec<_> = (0..80).map(&mut press).collect();
    let (mut clock, mut events) = (Duration::ZERO, Vec::new());
    while world.frame() < 1200 {
        let elapsed = elapsed();
        let due = presses.iter().filter(|(at, _)| (clock..clock + elapsed).contains(at));
        let inputs: Vec<_> = due.map(|&(at, command)| Input { who: knight, command, after: at - clock }).collect();
        assert_eq!(world.advance(elapsed, &inputs).unwrap().dropped, Duration::ZERO);
        events.extend(world.events().iter().filter(|event| event.frame < 1200));
        clock += elapsed;
    }
    events
}

#[test]
fn the_same_inputs_give_the_same_events_at_any_frame_rate_and_under_stutter() {
    let at_60 = events_at(|| Duration::from_secs(1) / 60);
    assert!(at_60.iter().any(|event| event.kind.name() == "parried") && at_60.len() > 80);
    for rate in [24, 30, 144, 1000] {
        assert_eq!(events_at(|| Duration::from_secs(1) / rate), at_60, "{rate} frames a second");
    }
    let mut stutter = fastrand::Rng::with_seed(9);
    assert_eq!(
        events_at(|| Duration::from_micros(if stutter.u8(..5) == 0 {
            stutter.u64(..450_000)
        } else {
            stutter.u64(..9000)
        })),
        at_60
    );
}

#[test]
fn a_long_stall_is_bounded_and_reported_and_loses_no_press() {
    let mut world = World::new(&goblin().content, 0);
    let knight = world.spawn(&FighterDef::new("knight")).unwrap();
    let press = Input { after: Duration::from_secs(7), ..Input::new(knight, Command::Press(Button::Attack)) };
    let stall = world.advance(Duration::from_secs(10), &[press]).unwrap();
    assert_eq!((stall.frames, stall.dropped, world.events()), (30, Duration::from_millis(9500), &[][..]));
    assert_eq!(world.advance(Duration::from_millis(17), &[]).unwrap().frames, 1);
    assert_eq!(world.events()[0].kind.name(), "move_began");
    assert_eq!(world.advance(Duration::MAX, &[Input { after: Duration::MAX, ..press }]).unwrap().frames, 30);
}

#[test]
fn a_blended_pose_lies_between_the_last_two_frames() {
    let mut world = World::new(&goblin().content, 0);
    let knight = world.spawn(&FighterDef::new("knight")).unwrap();
    world
        .advance(
            Duration::from_millis(25),
            &[Input::new(knight, Command::Walk([1.0, 0.0])), Input::new(knight, Command::Face(90.0))],
        )
        .unwrap();
    let (position, facing) = world.fighter(knight).unwrap().blended();
    assert!((position[0] - 0.025).abs() < 1e-6 && (facing - 6.0).abs() < 1e-3, "{position:?} {facing}");
}

#[test]
fn inputs_act_by_their_time_and_then_in_the_order_given_and_a_snapshot_keeps_the_time_left_over() {
    let mut world = World::new(&goblin().content, 0);
    let knight = world.spawn(&FighterDef::new("knight")).unwrap();
    let mut snapshot = world.snapshot().unwrap();
    let at = |millis, name: &str| Input {
        who: knight,
        command: Command::Play(name.into()),
        after: Duration::from_millis(millis),
    };
    let mut inputs: Vec<_> = (0..40).flat_map(|_| [at(900, "drink"), at(20, "cleave")]).collect();
    inputs.push(at(20, "roll"));
    world.advance(Duration::from_millis(10), &inputs).unwrap();
    world.snapshot_into(&mut snapshot).unwrap();
    world.advance(Duration::from_millis(7), &[]).unwrap();
    world.restore(&snapshot).unwrap();
    assert_eq!(world.advance(Duration::from_millis(24), &[]).unwrap().frames, 2);
    assert_eq!(world.fighter(knight).unwrap().current_move().unwrap().name, "roll");
}
