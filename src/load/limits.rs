//! The sizes past which content is refused. `docs/files.md` states them; each is far above real use.

/// The text of one file, as UTF-8.
pub const FILE_BYTES: usize = 512 * 1024;
/// The files of one load, and their text together.
pub const FILES: usize = 2000;
pub const TOTAL_BYTES: usize = 8 * 1024 * 1024;
/// Lists and maps inside one another.
pub const NESTING: usize = 120;
/// The values of one load and their text, with every alias expanded.
pub const VALUES: usize = 1_500_000;
pub const VALUE_BYTES: usize = 32 * 1024 * 1024;
/// The nodes of one tree, with every call expanded.
pub const TREE_NODES: usize = 50_000;
/// The work of expanding templates and `extends` in one load. A value costs 1, and these cost more.
pub const EXPANSION: usize = 6_000_000;
pub const NODE_COST: usize = 10;
pub const KEY_COST: usize = 5;
/// The characters of an expression or a name.
pub const EXPRESSION: usize = 2000;
pub const NAME: usize = 200;
pub const HURTBOXES: usize = 32;
/// An hour: the longest encounter, and the longest time of any kind.
pub const FRAMES: i64 = 216_000;
/// Metres, and metres a second.
pub const LENGTH: f64 = 1000.0;
/// Metres from the origin.
pub const POSITION: f64 = 10_000.0;
/// Health, damage, counts and vars.
pub const AMOUNT: f64 = 1e9;
pub const SEEDS: f64 = 100_000.0;
/// Past this many, mistakes are counted and not shown.
pub const DIAGNOSTICS: usize = 200;

/// The hits of one move, the meters of one character, and the items of one list of rules.
pub const HITS: usize = 32;
pub const METERS: usize = 16;
pub const RULES: usize = 64;
/// The different vars that the content reads as `target.NAME`.
pub const TARGET_VARS: usize = 32;
/// The pools of tokens that one tree asks of.
pub const POOLS: usize = 8;
