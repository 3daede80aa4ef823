//! Both ways round: a bonsai-bt patrol that runs a Riposte tree as one of its actions, and then the same hand-written
//! bonsai `Behavior` on Riposte's runner.

use riposte::Time;
use riposte::bonsai_bt::{Action, BT, Behavior, Event, Select, Sequence, UpdateArgs};
use riposte::load::kind::Text;
use riposte::load::{Loader, Vocabulary};
use riposte::tree::{Agent, Call, State, Status, Tree};

const YAML: &str = "
trees:
  challenge:
    seq: [say: Halt, wait: 2, repeat: {times: 2, do: {say: Who goes there}}]
";

#[derive(Clone, Debug)]
enum Duty {
    WalkTo(i64),
    HearsNoise,
    Challenge,
}

/// The blackboard. It holds the Riposte tree's state, and is that tree's agent.
struct Sentry<'a> {
    frame: i64,
    position: i64,
    challenge: &'a Tree<String>,
    progress: Option<State>,
}

impl Agent<String> for Sentry<'_> {
    fn tick(&mut self, words: &String, _: Call) -> Status {
        println!("{:2} \"{words}\"", self.frame);
        Status::Success
    }

    fn now(&self) -> Time {
        Time::frames(self.frame)
    }

    fn random(&mut self) -> f64 {
        fastrand::f64()
    }
}

impl Sentry<'_> {
    fn carry_out(&mut self, duty: &Duty) -> Status {
        match *duty {
            Duty::WalkTo(post) if self.position == post => {
                println!("{:2} reaches post {post}", self.frame);
                Status::Success
            }
            Duty::WalkTo(post) => {
                self.position += (post - self.position).signum();
                Status::Running
            }
            Duty::HearsNoise if self.position == 3 => Status::Success,
            Duty::HearsNoise => Status::Failure,
            Duty::Challenge => {
                let (tree, mut state) =
                    (self.challenge, self.progress.take().unwrap_or_else(|| self.challenge.start()));
                let status = tree.tick(&mut state, self).unwrap_or(Status::Failure);
                self.progress = Some(state);
                status
            }
        }
    }
}

/// The same sentry, as the agent of the patrol itself.
impl Agent<Duty> for Sentry<'_> {
    fn tick(&mut self, duty: &Duty, _: Call) -> Status {
        self.carry_out(duty)
    }

    fn now(&self) -> Time {
        Time::frames(self.frame)
    }

    fn random(&mut self) -> f64 {
        fastrand::f64()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let vocabulary = Vocabulary::new().leaf("say", "Speaks.", |args| args.value(Text).to_string());
    let trees = Loader::from_texts(&[("sentry.yaml", YAML)]).trees("sentry.yaml", &vocabulary)?;
    let challenge = trees.get("challenge").ok_or("there is no such tree")?;
    let sentry = || Sentry { frame: 0, position: 0, challenge, progress: None };
    let alarm = Sequence(vec![Action(Duty::HearsNoise), Action(Duty::Challenge)]);
    let patrol: Behavior<Duty> =
        Sequence(vec![Action(Duty::WalkTo(3)), Select(vec![alarm, Action(Duty::WalkTo(5))]), Action(Duty::WalkTo(0))]);

    println!("on bonsai's executor:");
    let mut bonsai = BT::new(patrol.clone(), sentry());
    let update = Event::from(UpdateArgs { dt: 1.0 / 60.0 });
    while bonsai.tick(&update, &mut |args, sentry: &mut Sentry| (sentry.carry_out(args.action), 0.0)).is_some() {
        bonsai.blackboard_mut().frame += 1;
    }

    println!("on Riposte's runner:");
    let tree = Tree::from_bonsai(patrol)?;
    let (mut sentry, mut state) = (sentry(), tree.start());
    while tree.tick(&mut state, &mut sentry)? == Status::Running {
        sentry.frame += 1;
    }
    Ok(())
}
