//! What the designer wants of the fights against each bot, and how far some fights are from it.

use std::str::FromStr;

use riposte::sim::Rate;

use crate::range::Range;

/// A win rate within this of the wish meets it.
pub const TOLERANCE: f64 = 0.03;
/// The model sees a length as its logarithm times this, which makes 10% about as much as 12 points of a win rate.
const LENGTH_SCALE: f64 = 5.0;
/// The model's largest log-odds.
const CERTAIN: f64 = 8.0;

/// One `--want`.
#[derive(Clone)]
pub struct Want {
    pub bot: String,
    pub share: f64,
}

impl FromStr for Want {
    type Err = String;

    fn from_str(text: &str) -> Result<Want, String> {
        let (bot, share) = text.split_once('=').ok_or("write a bot and the share that it wins, as in masher=70%")?;
        let (digits, whole) = share.trim().strip_suffix('%').map_or((share, 1.0), |it| (it, 100.0));
        let number = digits.trim().parse::<f64>().ok().map(|it| it / whole).filter(|it| (0.0..=1.0).contains(it));
        let share = number.ok_or(format!("`{share}` is no share; write it as in 70% or 0.7"))?;
        Ok(Want { bot: bot.trim().into(), share })
    }
}

/// The fights of one bot at one point.
#[derive(Clone, Default)]
pub struct Fights {
    pub wins: u64,
    pub frames: Vec<u64>,
    /// For each: the share of its health that the bot's team had left, less its enemies'.
    pub margins: Vec<f64>,
}

/// A figure of some fights as the model sees it.
#[derive(Clone, Copy)]
pub struct Observation {
    pub value: f64,
    pub variance: f64,
}

fn log_odds(share: f64) -> f64 {
    (share / (1.0 - share)).ln()
}

impl Fights {
    pub fn count(&self) -> u64 {
        self.frames.len() as u64
    }

    pub fn add(&mut self, more: Fights) {
        self.wins += more.wins;
        self.frames.extend(more.frames);
        self.margins.extend(more.margins);
    }

    pub fn rate(&self) -> Rate {
        Rate::of(self.wins, self.count())
    }

    pub fn median(&self) -> f64 {
        let mut frames = self.frames.clone();
        frames.sort_unstable();
        frames.get(frames.len().saturating_sub(1) / 2).map_or(0.0, |&it| it as f64)
    }

    fn odds(&self) -> Observation {
        let count = self.count() as f64;
        let share = (self.wins as f64 + 0.5) / (count + 1.0);
        if self.wins > 0 && self.wins < self.count() {
            return Observation { value: log_odds(share), variance: 1.0 / (count * share * (1.0 - share)) };
        }
        // When every fight goes one way, their margins still say how far the turning point is.
        let mean = self.margins.iter().sum::<f64>() / count;
        let spread = (self.margins.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / count).sqrt();
        let by_margin = 1.7 * mean.abs() / (spread + 0.05);
        Observation { value: by_margin.max(log_odds(share).abs()).min(CERTAIN).copysign(share - 0.5), variance: 1.5 }
    }
}

/// One thing that is wanted of one bot's fights.
#[derive(Clone, Copy)]
pub enum Wish {
    Share(f64),
    /// The least and the most frames of the median fight.
    Length([f64; 2]),
}

impl Wish {
    /// Each wish with the index of its bot.
    pub fn all(wants: &[Want], length: Option<Range>) -> Vec<(usize, Wish)> {
        let of_bot = |(bot, it): (usize, &Want)| {
            [Wish::Share(it.share)]
                .into_iter()
                .chain(length.map(|it| Wish::Length(it.sizes())))
                .map(move |it| (bot, it))
        };
        wants.iter().enumerate().flat_map(of_bot).collect()
    }

    pub fn observe(self, fights: &Fights) -> Observation {
        match self {
            Wish::Share(_) => fights.odds(),
            Wish::Length(_) => Observation {
                value: LENGTH_SCALE * fights.median().max(1.0).ln(),
                variance: 3.0 / fights.count() as f64,
            },
        }
    }

    /// The observations to aim between.
    pub fn band(self) -> [f64; 2] {
        match self {
            Wish::Share(share) => [share - 0.004, share + 0.004].map(|it| log_odds(it.clamp(1e-9, 1.0 - 1e-9))),
            Wish::Length(ends) => {
                let [least, most] = ends.map(|it| LENGTH_SCALE * it.max(1.0).ln());
                let inset = ((most - least) / 3.0).min(0.25);
                [least + inset, most - inset]
            }
        }
    }

    /// How far the fights are from it: in shares for a win rate, and in about the same for a length.
    pub fn miss(self, fights: &Fights) -> f64 {
        match self {
            Wish::Share(share) => (fights.rate().rate - share).abs(),
            Wish::Length([least, most]) => {
                (fights.median().max(1.0) / fights.median().clamp(least.max(1.0), most)).ln().abs()
            }
        }
    }

    pub fn is_met(self, fights: &Fights) -> bool {
        self.miss(fights) <= if let Wish::Share(_) = self { TOLERANCE + 1e-9 } else { 0.0 }
    }

    /// Whether the fights are within `aim` of it, or would be if they were off by so many standard `errors`.
    pub fn may_hold(self, fights: &Fights, aim: f64, errors: f64) -> bool {
        let count = fights.count() as f64;
        match self {
            Wish::Share(share) => {
                self.miss(fights) <= aim + errors * ((share * (1.0 - share)).max(0.01) / count).sqrt()
            }
            Wish::Length([least, most]) => {
                let outside = [|it, ends: [f64; 2]| it < ends[0], |it, ends: [f64; 2]| it > ends[1]];
                let share = |is_out: fn(f64, [f64; 2]) -> bool| {
                    fights.frames.iter().filter(|&&it| is_out(it as f64, [least, most])).count() as f64 / count
                };
                outside.into_iter().all(|it| share(it) <= 0.47 + errors * 0.5 / count.sqrt())
            }
        }
    }
}
