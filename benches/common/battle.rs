//! The fights of the world's benchmarks, here and in the bindings.

use riposte::FighterDef;

pub const ENEMIES: [&str; 4] = ["elite_goblin", "duellist", "warlord", "wolf"];
pub const WARM_UP: usize = 120;
pub const FRAMES: usize = 240;
const BOTS: [&str; 5] = ["masher", "turtle", "parrier", "juggler", "poker"];

/// Half bots and half `enemies`: in duels 12 m apart, or in one crowd with 1.5 m between neighbours.
pub fn line_up(fighters: usize, crowded: bool, enemies: &[&str]) -> Vec<FighterDef> {
    let columns = (fighters / 2).isqrt();
    let pair = |pair: usize| {
        let (column, row) = ((pair % columns) as f32, (pair / columns) as f32);
        let (x, z, gap) = if crowded { (column * 1.5, row * 3.0, 1.5) } else { (column * 12.0, row * 12.0, 2.5) };
        [(BOTS[pair % 5], "players", z, 0.0), (enemies[pair % enemies.len()], "enemies", z + gap, 180.0)].map(
            |(character, team, z, facing)| FighterDef {
                at: [x, 0.0, z],
                facing,
                team: Some(team.into()),
                ..FighterDef::new(character)
            },
        )
    };
    (0..fighters / 2).flat_map(pair).collect()
}

/// The mean and the worst frame, in seconds. Each frame counts with the best of `plays` plays of the same fight, so the
/// worst is the fight's own and not a hiccup of the machine.
pub fn frames<T>(plays: usize, start: impl Fn() -> T, mut frame: impl FnMut(&mut T, u32)) -> (f64, f64) {
    let mut times = [f64::MAX; FRAMES];
    for _ in 0..plays {
        let mut state = start();
        for (index, time) in times.iter_mut().enumerate() {
            let begun = std::time::Instant::now();
            frame(&mut state, index as u32);
            *time = time.min(begun.elapsed().as_secs_f64());
        }
    }
    (times.iter().sum::<f64>() / FRAMES as f64, times.into_iter().fold(0.0, f64::max))
}
