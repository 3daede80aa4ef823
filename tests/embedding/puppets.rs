//! A player that the game's own controller drives.

use std::time::Duration;

use riposte::{Button, Command, Contact, Control, Error, FighterDef, FighterId, Input, Project, Report, Weapon, World};

use crate::{goblin, until};

struct Game {
    world: World,
    puppet: FighterId,
    enemy: FighterId,
}

impl Game {
    fn new(project: &Project, enemy: &str) -> Game {
        let mut world = World::new(&project.content, 0);
        let puppet = world.spawn(&FighterDef { control: Control::Puppet, ..FighterDef::new("knight") }).unwrap();
        let enemy = world.spawn(&FighterDef { at: [0.0, 0.0, 1.3], facing: 180.0, ..FighterDef::new(enemy) }).unwrap();
        Game { world, puppet, enemy }
    }

    /// Plays a frame with those reports, and lists its events.
    fn report(&mut self, reports: &[Report]) -> String {
        self.world
            .step(&reports.iter().map(|&it| Input::new(self.puppet, Command::Report(it))).collect::<Vec<_>>())
            .unwrap();
        self.world.events().iter().map(|it| it.kind.name()).collect::<Vec<_>>().join(" ")
    }

    /// Announces a slash for one frame, and lands it on another.
    fn slash(&mut self, announced: u32, landed: u64) -> String {
        let frame = self.world.frame();
        self.report(&[attack(announced)]);
        until(&mut self.world, frame + landed, "");
        self.report(&[Report::Contact(self.enemy)])
    }

    /// The enemy, a knight, slashes. Returns how that went.
    fn be_slashed(&mut self) -> String {
        self.world.step(&[Input::new(self.enemy, Command::Press(Button::Attack))]).unwrap();
        let end = self.world.frame() + 60;
        until(&mut self.world, end, "hit blocked parried").split(' ').skip(1).collect()
    }
}

fn frames(frames: u32) -> Duration {
    Duration::from_secs(1) * frames / 60
}

fn attack(lands_in: u32) -> Report {
    Report::Attack { name: "slash_1".into(), lands_in: frames(lands_in) }
}

#[test]
fn the_goblin_blocks_it_and_counters_its_third_hit_however_fast_its_clip_runs() {
    for (announced, landed) in [(10, 10), (7, 7), (25, 25), (10, 6), (10, 20)] {
        let mut game = Game::new(&goblin(), "elite_goblin");
        for _ in 0..3 {
            assert!(game.slash(announced, landed).contains("blocked"), "{announced}, {landed}");
            game.report(&[Report::AttackEnded]);
        }
        let end = game.world.frame() + 8;
        assert!(until(&mut game.world, end, "countered").contains("countered"), "{announced}, {landed}");
    }
}

fn with_enemy(tree: &str) -> Game {
    let text = format!("include: [trees/knight.yaml]\ncharacters: {{foe: {{extends: knight, tree: {tree}}}}}");
    let read = |path: &str| if path == "a.yaml" { Ok(text.clone().into()) } else { std::fs::read(path) };
    Game::new(&riposte::load::Loader::from_fn(read).project("a.yaml").unwrap(), "foe")
}

#[test]
fn a_parry_is_timed_by_the_revised_landing_and_interrupts_the_attack() {
    let mut game = with_enemy("{parry_incoming: {then: success}}");
    game.report(&[attack(12)]);
    game.report(&[Report::LandsIn(frames(40))]);
    assert_eq!(until(&mut game.world, 41, "parry_began"), "36 parry_began");
    assert_eq!(game.report(&[Report::Contact(game.enemy)]), "move_occurred parried move_ended");
}

#[test]
fn an_attack_lasts_until_the_game_ends_it_and_strikes_each_victim_once() {
    let mut game = with_enemy("{wait: forever}");
    assert_eq!(game.report(&[Report::Contact(game.enemy)]), "");
    assert_eq!(game.slash(10, 200), "hit");
    assert_eq!(game.report(&[Report::Contact(game.enemy)]), "");
    until(&mut game.world, 220, "");
    assert_eq!(
        game.report(&[attack(0), Report::Contact(game.enemy), Report::AttackEnded]),
        "move_ended move_began move_occurred hit"
    );
    assert_eq!(game.report(&[]), "move_ended");

    until(&mut game.world, 300, "");
    game.world.decide(&[Input::new(game.puppet, Command::Report(attack(30)))]).unwrap();
    let early = Contact { weapon: Weapon::Melee(game.puppet), victim: game.enemy, at: None };
    assert_eq!(game.world.resolve(None, Some(&[early])).unwrap(), []);
    assert_eq!(game.world.fighter(game.enemy).unwrap().health(), 120.0);
}

#[test]
fn it_guards_parries_and_cannot_be_touched_for_as_long_as_the_game_says() {
    let mut game = Game::new(&goblin(), "knight");
    for (on, off, verdict) in [
        (Report::Guard(Some("shield".into())), Report::Guard(None), "blocked"),
        (Report::Parrying(true), Report::Parrying(false), "parried"),
        (Report::Invulnerable(true), Report::Invulnerable(false), ""),
    ] {
        game.report(&[on]);
        assert_eq!([game.be_slashed(), game.be_slashed()], [verdict; 2]);
        game.report(&[off]);
        assert_eq!(game.be_slashed(), "hit");
    }
}

#[test]
fn only_the_game_moves_it_and_others_give_way() {
    let mut game = Game::new(&goblin(), "knight");
    game.world.strike(game.puppet, "launcher", [0.0, 0.0, 1.0], None).unwrap();
    assert_eq!(until(&mut game.world, 60, "launched landed"), "0 launched, 22 landed");
    assert_eq!(game.world.fighter(game.puppet).unwrap().position(), [0.0; 3]);
    game.report(&[Report::Pose { position: [0.0, 0.0, 1.0], facing: 90.0, grounded: true }]);
    until(&mut game.world, 80, "");
    let [puppet, enemy] = [game.puppet, game.enemy].map(|it| game.world.fighter(it).unwrap());
    assert_eq!((puppet.position(), puppet.facing()), ([0.0, 0.0, 1.0], 90.0));
    assert!(enemy.position()[2] > 1.69, "{enemy:?}");
}

#[test]
fn a_bad_report_is_named_by_its_index_and_changes_nothing() {
    let Game { mut world, puppet, enemy } = Game::new(&goblin(), "knight");
    let (before, report) = (world.checksum(), |it| Input::new(puppet, Command::Report(it)));
    for (bad, cause) in [
        (Input::new(puppet, Command::Press(Button::Attack)), "a puppet takes only reports"),
        (Input::new(enemy, Command::Report(Report::AttackEnded)), "only a puppet takes them"),
        (report(Report::Attack { name: "dance".into(), lands_in: Duration::ZERO }), "`dance`"),
        (report(Report::LandsIn(Duration::MAX)), "seconds"),
        (report(Report::Guard(Some("hat".into()))), "`hat`"),
        (report(Report::Pose { position: [f32::NAN; 3], facing: 0.0, grounded: true }), "position"),
    ] {
        let error = world.step(&[report(attack(9)), bad]).unwrap_err();
        assert!(matches!(error, Error::Item { index: 1, .. }) && error.to_string().contains(cause), "{error}");
    }
    world.step(&[]).unwrap();
    assert!(world.events().is_empty() && world.checksum() != before);
}

const DRILL: &str = "
moves:
  cut: {windup: 10, active: 3, recovery: 16, reach: 1.5, damage: 10, hitstun: 24, hitstop: 4}
  big: {windup: 20, active: 3, reach: 1.5, damage: 40}
  two: {reach: 1.5, damage: 4, hits: [{during: [10, 12]}, {during: [40, 42], damage: 9}]}
  three: {reach: 1.5, damage: 1, hits: [{during: [10, 12]}, {during: [20, 22], damage: 2}, {during: [30, 32], damage: 4}]}
  bolt: {kind: projectile, windup: 18, active: 1, speed: 14, reach: 12, damage: 9}
characters:
  knight: {hurtboxes: {shield: {resistance: 1, arc: 120}}, parry: {window: 0.15s}}
  dummy: {health: 100}";

fn drill() -> Game {
    Game::new(&Project::from_text(DRILL).unwrap(), "dummy")
}

fn begin(name: &str, lands_in: u32) -> Report {
    Report::Attack { name: name.into(), lands_in: frames(lands_in) }
}

/// The frames on which the dummy was hurt, with the damage. `reports` is given the frame, and a contact.
fn wounds(reports: impl Fn(u64, Report) -> Vec<Report>) -> Vec<(u64, f32)> {
    let mut game = drill();
    let health = |game: &Game| game.world.fighter(game.enemy).unwrap().health();
    let wound = |frame| {
        let before = health(&game);
        game.report(&reports(frame, Report::Contact(game.enemy)));
        Some((frame, before - health(&game))).filter(|it| it.1 > 0.0)
    };
    (0..70).filter_map(wound).collect()
}

#[test]
fn each_hit_of_a_move_lands_once_whether_its_contact_is_early_late_or_repeated() {
    let swing = |name: &str, touches: &[u64], then: &[Report]| {
        wounds(|frame, contact| match frame {
            0 => vec![begin(name, 10)],
            _ if touches.contains(&frame) => [&[contact], then].concat(),
            _ => vec![],
        })
    };
    assert_eq!(swing("three", &[10, 20, 30], &[Report::LandsIn(frames(10))]), [(10, 1.0), (20, 2.0), (30, 4.0)]);
    assert_eq!(swing("three", &[17, 27, 37], &[]), [(17, 1.0), (27, 2.0), (37, 4.0)]);
    assert_eq!(swing("three", &[7, 14, 21], &[]), [(7, 1.0), (14, 2.0), (21, 4.0)]);
    assert_eq!(swing("two", &Vec::from_iter((10..30).chain([40])), &[]), [(10, 4.0), (40, 9.0)]);
    assert_eq!(swing("two", &[38], &[]), [(38, 9.0)]);
}

#[test]
fn the_reports_of_one_frame_keep_their_order_and_lose_no_hit() {
    let at_once =
        |reports: fn(Report) -> Vec<Report>| wounds(|frame, it| if frame == 0 { reports(it) } else { vec![] });
    let both = at_once(|contact| vec![begin("cut", 0), contact, Report::AttackEnded, begin("big", 0), contact]);
    assert_eq!(both, [(0, 10.0), (1, 40.0)]);
    assert_eq!(at_once(|contact| vec![contact, begin("big", 0), contact]), [(0, 40.0)]);
    let shot = at_once(|_| vec![begin("bolt", 0), Report::AttackEnded]);
    assert!(matches!(shot[..], [(_, 9.0)]), "{shot:?}");
}

#[test]
fn its_guard_and_its_parry_hold_in_hit_stop() {
    for (state, verdict) in [(Report::Parrying(true), "parried"), (Report::Guard(Some("shield".into())), "blocked")] {
        let mut game = drill();
        game.report(&[begin("cut", 0), Report::Contact(game.enemy)]);
        game.report(&[Report::AttackEnded, state]);
        for frame in 0..8 {
            game.world.strike(game.puppet, "cut", [0.0, 0.0, 1.0], None).unwrap();
            assert!(game.report(&[]).contains(verdict), "{verdict} on {frame}");
        }
    }
    let both = drill().report(&[Report::Parrying(true), Report::Guard(Some("shield".into()))]);
    assert_eq!(both, "parry_began");
}

#[test]
fn the_time_of_a_late_attack_never_runs_backwards() {
    let Game { mut world, puppet, .. } = drill();
    world.step(&[Input::new(puppet, Command::Report(begin("cut", 10)))]).unwrap();
    let time = |_| {
        world.advance(Duration::from_millis(7), &[]).unwrap();
        world.fighter(puppet).unwrap().blended_move_time().unwrap()
    };
    assert!((0..90).map(time).is_sorted());
}

#[test]
fn a_save_with_another_cast_ends_its_fighters_and_starts_the_recording_afresh() {
    let project = Project::from_text(DRILL).unwrap();
    let mut other = World::new(&project.content, 0);
    other.spawn(&FighterDef::new("knight")).unwrap();
    until(&mut other, 20, "");
    let Game { mut world, puppet, enemy } = Game::new(&project, "dummy");
    world.record(Duration::from_secs(9)).unwrap();
    until(&mut world, 40, "");
    let mut fresh = World::new(&project.content, 0);
    fresh.record(Duration::from_secs(9)).unwrap();
    for world in [&mut world, &mut fresh] {
        world.restore(&other.snapshot().unwrap()).unwrap();
        until(world, 30, "");
    }
    assert_eq!(world.ended_by_restore(), [puppet, enemy]);
    assert!(world.recording().unwrap().to_bytes() == fresh.recording().unwrap().to_bytes());
}

#[test]
fn two_contacts_with_one_victim_cannot_change_places() {
    let Game { mut world, enemy, .. } = drill();
    ["cut", "big"].into_iter().for_each(|name| world.strike(enemy, name, [0.0; 3], None).unwrap());
    world.decide(&[]).unwrap();
    world.judge(None, None).unwrap();
    world.contacts_mut().swap(0, 1);
    assert!(world.apply().unwrap_err().to_string().contains("changed places"));
}
