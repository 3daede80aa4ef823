//! Pools of tokens.

use crate::duel::{Duel, duel};

/// `b` is the target of `a`, `c` and `d`, in order of distance. Each has one of the trees.
fn three(trees: [&str; 3], tokens: &str) -> Duel {
    let [a, c, d] = trees.map(|tree| format!("tree: {tree}"));
    duel(&a, "")
        .with("c", "character: striker, team: red, at: [3, 0, 0]", &c)
        .with("d", "character: striker, team: red, at: [-4, 0, 0]", &d)
        .set("a.team=red")
        .set("encounters.duel.frames=20")
        .set(&format!("characters.guard.tokens={tokens}"))
}

const MELEE: &str = "{with_token: {play: stretch}}";
const RANGED: &str = "{with_token: {pool: ranged, do: {play: stretch}}}";

#[test]
fn each_pool_has_its_own_tokens_and_one_that_is_not_listed_has_one() {
    let begun = |trees, tokens| three(trees, tokens).tell("move_began").replace(" move_began", "");
    assert_eq!(begun([MELEE, MELEE, RANGED], "1"), "1 a, 1 d");
    assert_eq!(begun([RANGED; 3], "3"), "1 a");
    assert_eq!(begun([RANGED; 3], "{ranged: 2}"), "1 a, 1 c");
    assert_eq!(begun([MELEE, RANGED, RANGED], "{melee: 0, ranged: 0}"), "");
    assert_eq!(
        begun(
            [MELEE, "{with_token: {pool: melee, do: {play: stretch}}}", "{with_token: {do: {play: stretch}}}"],
            "{melee: 2}"
        ),
        "1 a, 1 c"
    );
}

#[test]
fn one_tree_can_wait_in_two_queues_and_hold_two_tokens() {
    let either = format!("{{or: [{MELEE}, {}]}}", RANGED.replace("stretch", "dart"));
    assert!(three([&either; 3], "{melee: 0}").tell("move_began / move").starts_with("1 a move_began dart"));
    let both = format!("{{with_token: {{retry: {{do: {RANGED}}}}}}}");
    assert_eq!(three([&both, MELEE, "{wait: forever}"], "1").tell("move_began"), "2 a move_began");
    let nested = format!("{{with_token: {RANGED}}}");
    assert!(
        three([&nested, &nested, &nested], "1")
            .set("encounters.duel.frames=120")
            .tell("move_began")
            .contains("d move_began")
    );
}

#[test]
fn a_misspelt_pool_gets_a_warning() {
    let warnings = |tokens| three([RANGED, MELEE, MELEE], tokens).load().unwrap().warnings.len();
    assert_eq!(["{rangd: 2}", "{meele: 2}", "{ranged: 2, melee: 2}", "2"].map(warnings), [1, 1, 0, 0]);
}

#[test]
fn pools_that_are_nested_in_opposite_orders_get_a_warning() {
    let (one, other) = (format!("{{with_token: {RANGED}}}"), format!("{{with_token: {{pool: ranged, do: {MELEE}}}}}"));
    assert_eq!([&one, &other].map(|it| three([&one, it, MELEE], "1").load().unwrap().warnings.len()), [0, 1]);
}

#[test]
fn a_plain_number_merges_with_inherited_pools() {
    let fight = three([MELEE, MELEE, RANGED], "2")
        .set("characters.dummy={extends: guard, tokens: {ranged: 0}}")
        .set("b.character=dummy");
    assert_eq!(fight.tell("move_began"), "1 a move_began, 1 c move_began");
}
