//! The node rules on YAML, and the faults that other behaviour-tree libraries have shipped.

use riposte::load::kind::{Text, Whole};
use riposte::load::{LoadError, Loader, Trees, Vocabulary};
use riposte::tree::{Agent, Call, SenseId, Status, WrongTree};
use riposte::{Name, Time};

/// `work: {name, frames}` runs for that many frames, and then succeeds.
#[derive(Clone, Debug)]
struct Work(Name, u32);

#[derive(Default)]
struct Diary {
    frame: i64,
    n: f64,
    lines: Vec<String>,
}

impl Diary {
    fn write(&mut self, what: String) {
        self.lines.push(format!("{}:{what}", self.frame));
    }
}

impl Agent<Work> for Diary {
    fn tick(&mut self, Work(name, frames): &Work, call: Call) -> Status {
        if call.first {
            self.write(name.to_string());
        }
        *call.memory += 1;
        if *call.memory > u64::from(*frames) { Status::Success } else { Status::Running }
    }

    fn halt(&mut self, Work(name, _): &Work, _: Call) {
        self.write(format!("halt-{name}"));
    }

    fn emit(&mut self, signal: Name) {
        self.write(signal.to_string());
    }

    fn sense(&mut self, sense: SenseId) -> f64 {
        [self.frame as f64, self.n][sense as usize]
    }

    fn set(&mut self, _: SenseId, value: f64) {
        self.n = value;
    }

    fn now(&self) -> Time {
        Time::frames(self.frame)
    }

    fn random(&mut self) -> f64 {
        0.5
    }
}

fn load(trees: &str) -> Result<Trees<Work>, LoadError> {
    let vocabulary = Vocabulary::new()
        .leaf("work", "", |args| Work(args.required("name", Text, ""), args.or("frames", Whole(0, 99), "99", "")))
        .gate("gate", "", Work("gate".into(), 0))
        .number("frame", 0, "")
        .number("n", 1, "")
        .writable();
    Loader::from_texts(&[("t.yaml", &format!("trees: {{{trees}}}"))]).trees("t.yaml", &vocabulary)
}

fn live(trees: &str, frames: i64) -> Diary {
    let trees = load(trees).unwrap();
    let (tree, mut diary) = (trees.get("root").unwrap(), Diary::default());
    let mut state = tree.start();
    for frame in 0..frames {
        diary.frame = frame;
        tree.tick(&mut state, &mut diary).unwrap();
    }
    diary
}

fn story(root: &str, frames: i64) -> String {
    live(&format!("root: {root}"), frames).lines.join(" ")
}

#[test]
fn a_halt_reaches_the_leaf_through_every_kind_of_parent() {
    let parents = [
        "seq: [X]",
        "or: [X]",
        "and: [X]",
        "select: [X]",
        "race: [X]",
        "or: [commit: X]",
        "not: X",
        "force_success: X",
        "force_failure: X",
        "once: X",
        "gate: X",
        "random: [do: X]",
        "best: [{score: 1, do: X}]",
        "repeat: {do: X}",
        "retry: {do: X}",
        "timeout: {after: 9, do: X}",
        "cooldown: {for: 9, do: X}",
    ];
    for parent in parents {
        assert_eq!(
            story(&format!("{{or: [if: frame == 2, {}]}}", parent.replace('X', "{work: a}")), 3),
            "0:a 2:halt-a",
            "{parent}"
        );
    }
}

#[test]
fn a_list_under_a_cooldown_starts_afresh() {
    let root = "{or: [if: frame == 1, cooldown: {for: 2, do: {select: [not: {emit: first}, work: second]}}]}";
    assert_eq!(story(root, 4), "0:first 0:second 1:halt-second 3:first 3:second");
}

#[test]
fn a_cooldown_expires_by_the_clock_while_its_branch_is_not_ticked() {
    assert_eq!(story("{or: [if: frame > 0 and frame < 5, cooldown: {for: 5, do: {emit: a}}]}", 11), "0:a 5:a 10:a");
}

#[test]
fn or_rechecks_on_every_tick_and_keeps_the_running_childs_progress() {
    let root = "{or: [seq: [if: frame == 4, work: urgent], seq: [work: {name: a, frames: 2}, work: b]]}";
    assert_eq!(story(root, 6), "0:a 2:b 4:urgent 4:halt-b");
    assert_eq!(story(&root.replace("work: b", "commit: {work: b}"), 6), "0:a 2:b");
}

#[test]
fn instant_children_chain_in_one_tick() {
    assert_eq!(
        story("{SEQ: [emit: a, Or: [failure, emit: b], wait: 0, And: [emit: c], wait: 2, emit: d]}", 4),
        "0:a 0:b 0:c 2:d 3:a 3:b 3:c"
    );
}

#[test]
fn an_endless_retry_does_one_pass_in_a_tick() {
    assert_eq!(story("{retry: {do: {retry: {do: {not: {emit: try}}}}}}", 3), "0:try 1:try 2:try");
    assert_eq!(story("{seq: [repeat: {times: 2, do: {work: {name: a, frames: 2}}}, emit: done]}", 5), "0:a 2:a 4:done");
}

#[test]
fn a_timeout_halts_its_child_unticked_and_once_never_comes_back() {
    assert_eq!(
        story("{select: [timeout: {after: 2, do: {work: {name: a, frames: 2}}}, work: late]}", 4),
        "0:a 2:halt-a 2:late"
    );
    assert_eq!(story("{once: {emit: a}}", 4), "0:a");
}

#[test]
fn a_tree_that_calls_itself_is_a_load_error_that_names_the_cycle() {
    let error = load("root: a, a: {seq: [b]}, b: {not: a}").unwrap_err();
    assert_eq!(
        error.diagnostics.iter().map(|it| &*it.message).collect::<Vec<_>>(),
        ["a tree calls itself: a -> b -> a"]
    );
}

#[test]
fn arguments_and_state_belong_to_each_call_at_any_depth() {
    let trees = "
        say: {params: {word: null, then: success}, root: {once: {seq: [emit: $word, $then]}}},
        twice: {params: {word: null}, root: {say: {word: $word, then: {say: again_$word}}}},
        root: {seq: [twice: a, twice: b]}";
    assert_eq!(live(trees, 2).lines.join(" "), "0:a 0:again_a 0:b 0:again_b");
}

#[test]
fn an_argument_stays_whole_inside_an_expression() {
    assert_eq!(live("double: {params: {x: null}, root: {set: {n: 2 * $x}}}, root: {double: 1 + 2}", 1).n, 6.0);
}

#[test]
fn expressions_follow_the_usual_precedence_and_never_give_nan() {
    // With `n`, which is 0, nothing can be worked out at load.
    for (expression, value) in [
        ("7 - (n + 2) * (n + 3) / (n + 4)", 5.5),
        ("2 * (n - 3) + abs(n - 1) - -(n + 1)", -4.0),
        ("1 / n + 5 % (n + 3) + max(n, -1)", 2.0),
        ("1 + 2 * 3 - 4 / 2", 5.0),
        ("10 - 3 - 2", 5.0),
        ("-2 * -(1 + 2)", 6.0),
        ("-7 % 3", 2.0),
        ("1 / 0 + 1 % 0", 0.0),
        ("min(2, 3) + max(2, 3) * abs(-2)", 8.0),
        ("1e-3 * 2e+3 + .5", 2.5),
        ("1e9 * 1e9 * 1e9 - 1e9 * 1e9", 0.0),
    ] {
        assert_eq!(live(&format!("root: {{set: {{n: \"{expression}\"}}}}"), 1).n, value, "{expression}");
    }
    for (condition, holds) in [
        ("true or true and false", true),
        ("not 1 > 2 and 2 >= 2", true),
        ("not true or 1 != 1", false),
        ("(1 < 2) == (3 <= 2)", false),
    ] {
        assert_eq!(story(&format!("{{seq: [if: \"{condition}\", emit: yes]}}"), 1) == "0:yes", holds, "{condition}");
    }
}

#[test]
fn a_state_of_another_tree_is_refused() {
    let trees = load("a: {and: [work: a, work: b]}, b: {wait: 1}").unwrap();
    let (a, b) = (trees.get("a").unwrap(), trees.get("b").unwrap());
    let mut state = a.start();
    a.tick(&mut state, &mut Diary::default()).unwrap();
    assert_eq!(b.tick(&mut state, &mut Diary::default()), Err(WrongTree));
    assert_eq!(b.restore(&a.save(&state).unwrap()), Err(WrongTree));
}

#[test]
fn a_state_that_is_copied_over_one_of_another_tree_becomes_that_state() {
    use riposte::bonsai_bt::{Action, Race};
    let [small, large] =
        [Action(2), Race(vec![Action(2), Action(2)])].map(|it| riposte::tree::Tree::<u32>::from_bonsai(it).unwrap());
    let mut state = small.start();
    state.clone_from(&large.start());
    assert_eq!(state, large.start());
    assert_eq!(state.size(), small.start().size() + 2 * 16);
}
