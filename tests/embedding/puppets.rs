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
