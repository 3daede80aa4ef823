//! A live fight, rewound and edited.

use riposte::internal::LiveSession;
use riposte::load::Loader;
use riposte::scenario::Cue;
use riposte::sim::Fight;
use riposte::{Button, Command, Project, Time};

fn goblin(overrides: &[&str]) -> Project {
    overrides.iter().copied().fold(Loader::from_disk(), Loader::set).project("trees/elite_goblin.yaml").unwrap()
}

fn begin(project: &Project) -> LiveSession {
    LiveSession::new(project, project.encounter(None).unwrap(), 1, 0).unwrap()
}

fn count(live: &mut LiveSession, event: &str) -> usize {
    live.changes(true).records.iter().filter(|record| record.event == event).count()
}

#[test]
fn whatever_is_pressed_and_rewound_the_script_plays_the_same_fight() {
    let project = goblin(&[]);
    for seed in 0..20 {
        let (mut rng, mut live) = (fastrand::Rng::with_seed(seed), begin(&project));
        for _ in 0..150 {
            let now = live.fight().world().now();
            let button = [Button::Attack, Button::Block, Button::Parry][rng.usize(..3)];
            let walk = Command::Walk([0.0, f32::from(rng.i8(-1..2))]);
            let commands = [Command::Hold(button), Command::Release(button), Command::Play("launcher".into()), walk];
            live.give(Cue { at: now + Time::millis(rng.i64(-100..100)), command: commands[rng.usize(..4)] }).unwrap();
            live.play_until(now + Time::millis(rng.i64(0..200)));
            if rng.u8(..30) == 0 {
                live.rewind(rng.u64(..live.fight().world().frame())).unwrap();
            }
        }
        let played = live.played().unwrap();
        let mut again = Fight::new(&project.content, &played.encounter, 0).unwrap();
        again.play();
        assert_eq!((again.world().checksum(), played.diverges), (live.fight().world().checksum(), None), "seed {seed}");
    }
}

#[test]
fn a_rewind_to_before_an_edit_fights_on_with_the_edit() {
    let mut live = begin(&goblin(&[]));
    live.give(Cue { at: Time::FRAME, command: Command::Hold(Button::Attack) }).unwrap();
    live.play_until(Time::frames(70));
    assert_eq!([count(&mut live, "blocked"), count(&mut live, "countered")], [3, 1]);

    let edited = goblin(&["trees.elite_goblin.hits=2"]);
    live.reload(&edited, edited.encounter(None).unwrap(), 1).unwrap();
    assert_eq!(live.played().unwrap().diverges, Some(38));
    live.rewind(20).unwrap();
    live.play_until(Time::frames(70));
    assert_eq!([count(&mut live, "blocked"), count(&mut live, "countered")], [2, 1]);
}

#[test]
fn scripts_and_presses_outlive_the_move_that_an_edit_removes() {
    let load = |name: &str| {
        let fighter = |x| format!("{{character: c, at: [{x}, 0, 0], script: [{{at: 50, play: {name}}}]}}");
        let encounter = format!("{{fighters: {{a: {}, b: {}}}}}", fighter(0), fighter(3));
        Project::from_text(&format!(
            "moves: {{{name}: {{windup: 5}}}}\ncharacters: {{c: {{}}}}\nencounters: {{e: {encounter}}}"
        ))
        .unwrap()
    };
    let (mut live, edited) = (begin(&load("bow")), load("wave"));
    live.give(Cue { at: Time::frames(40), command: Command::Play("bow".into()) }).unwrap();
    live.play_until(Time::frames(30));
    live.reload(&edited, edited.encounter(None).unwrap(), 1).unwrap();
    live.play_until(Time::frames(90));
    assert_eq!(count(&mut live, "move_began"), 0);
    // Played again, the other fighter has its edited script.
    let played = live.played().unwrap();
    assert_eq!((played.diverges, played.encounter.fighters[1].script.len()), (Some(50), 0));
}
