//! A live fight, rewound and edited.

use riposte::load::Loader;
use riposte::scenario::Cue;
use riposte::sim::{Fight, Sparring};
use riposte::{Button, Command, Project, Time};

fn goblin(overrides: &[&str]) -> Project {
    overrides.iter().copied().fold(Loader::from_disk(), Loader::set).project("trees/elite_goblin.yaml").unwrap()
}

fn begin(project: &Project) -> Sparring {
    Sparring::new(project, project.encounter(None).unwrap(), 1, 0).unwrap()
}

fn count(sparring: &mut Sparring, event: &str) -> usize {
    sparring.changes(true).records.iter().filter(|record| record.event == event).count()
}

#[test]
fn whatever_is_pressed_and_rewound_the_script_plays_the_same_fight() {
    let project = goblin(&[]);
    for seed in 0..20 {
        let (mut rng, mut sparring) = (fastrand::Rng::with_seed(seed), begin(&project));
        for _ in 0..150 {
            let now = sparring.fight().world().now();
            let button = [Button::Attack, Button::Block, Button::Parry][rng.usize(..3)];
            let walk = Command::Walk([0.0, f32::from(rng.i8(-1..2))]);
            let commands = [Command::Hold(button), Command::Release(button), Command::Play("launcher".into()), walk];
            sparring
                .give(Cue { at: now + Time::millis(rng.i64(-100..100)), command: commands[rng.usize(..4)] })
                .unwrap();
            sparring.play_until(now + Time::millis(rng.i64(0..200)));
            if rng.u8(..30) == 0 {
                sparring.rewind(rng.u64(..sparring.fight().world().frame())).unwrap();
            }
        }
        let played = sparring.played().unwrap();
        let mut again = Fight::new(&project.content, &played.encounter, 0).unwrap();
        again.play();
        assert_eq!(
            (again.world().checksum(), played.diverges),
            (sparring.fight().world().checksum(), None),
            "seed {seed}"
        );
    }
}

#[test]
fn a_rewind_to_before_an_edit_fights_on_with_the_edit() {
    let mut sparring = begin(&goblin(&[]));
    sparring.give(Cue { at: Time::FRAME, command: Command::Hold(Button::Attack) }).unwrap();
    sparring.play_until(Time::frames(70));
    assert_eq!([count(&mut sparring, "blocked"), count(&mut sparring, "countered")], [3, 1]);

    let edited = goblin(&["trees.elite_goblin.hits=2"]);
    sparring.reload(&edited, edited.encounter(None).unwrap(), 1).unwrap();
    assert_eq!(sparring.played().unwrap().diverges, Some(38));
    sparring.rewind(20).unwrap();
    sparring.play_until(Time::frames(70));
    assert_eq!([count(&mut sparring, "blocked"), count(&mut sparring, "countered")], [2, 1]);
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
    let (mut sparring, edited) = (begin(&load("bow")), load("wave"));
    sparring.give(Cue { at: Time::frames(40), command: Command::Play("bow".into()) }).unwrap();
    sparring.play_until(Time::frames(30));
    sparring.reload(&edited, edited.encounter(None).unwrap(), 1).unwrap();
    sparring.play_until(Time::frames(90));
    assert_eq!(count(&mut sparring, "move_began"), 0);
    // Played again, the other fighter has its edited script.
    let played = sparring.played().unwrap();
    assert_eq!((played.diverges, played.encounter.fighters[1].script.len()), (Some(50), 0));
}
