//! Looks for a combo that never ends: a way to land a first hit, a few links, and then a loop of links.

use super::driver::{Driver, Key, Mark};
use super::pattern::{
    Step, {self},
};
use crate::Name;
use crate::sim::probe::driver::Found;

/// A combo that lasts this many hits counts as endless.
const ENDLESS: u32 = 100;
/// The links after the first hit that are searched in full. The loop is their last one, two or more.
const DEPTH: usize = 4;
/// The frames after a hit for which a link holds back.
const DELAYS: [u32; 8] = [0, 8, 14, 20, 26, 34, 44, 56];
/// Each round starts where a combo of the last was escaped, since an enemy may have only so many escapes.
const ROUNDS: usize = 3;
/// The openings kept for each move that can land first.
const OPENINGS: usize = 2;

/// A key, and how long after the previous hit it is pressed at the soonest.
#[derive(Clone, Copy)]
struct Link(Key, u32);

impl Link {
    /// Returns whether it added a hit to the combo.
    fn play(self, driver: &mut Driver) -> bool {
        let (Link(key, delay), Some((_, before))) = (self, driver.line.combo) else { return false };
        let (due, is_broken) = (driver.frame() + u64::from(delay), |driver: &Driver| {
            driver.line.combo.is_none_or(|(_, hits)| hits < before)
        });
        let has_landed = |driver: &Driver| driver.line.combo.is_some_and(|(_, hits)| hits > before);
        driver.pass_until(|driver| {
            is_broken(driver)
                || (driver.close_in(key) || driver.is_in_string()) && driver.frame() >= due && driver.can_use(key)
        });
        !is_broken(driver)
            && driver.use_key(key)
            && driver.pass_until(|driver| is_broken(driver) || has_landed(driver))
            && has_landed(driver)
    }
}

struct Search<'a> {
    driver: &'a mut Driver,
    /// Each with the move that it landed.
    links: Vec<(Link, Name)>,
    budget: u64,
    tried: u64,
    longest: u32,
    /// The longest combo of this round that its victim lived to escape, and the moment after.
    resume: Option<(u32, Mark)>,
}

/// Also returns what was searched. It stops when `driver` has spent `budget`.
pub fn search(driver: &mut Driver, budget: u64) -> (Option<Found>, String) {
    driver.spares_victim = true;
    driver.restart(0);
    let mut search =
        Search { resume: Some((0, driver.mark())), driver, links: Vec::new(), budget, tried: 0, longest: 0 };
    let (mut found, mut ways) = (None, 0);
    for _ in 0..ROUNDS {
        let Some((_, start)) = search.resume.take().filter(|_| found.is_none()) else { break };
        let limit = budget.min(search.driver.spent + budget / 8);
        let openings = openings(search.driver, &start, limit);
        let mut attempts = (1..=DEPTH).flat_map(|depth| openings.iter().map(move |opening| (depth, opening)));
        found = attempts.find_map(|(depth, (first, mark))| {
            search.driver.rewind(mark);
            search.extend(*first, depth)
        });
        ways += openings.len();
    }
    let extent = if search.driver.spent < budget { "" } else { " until the budget ran out" };
    let (openings, tried, longest) = (ways, search.tried, search.longest.max(u32::from(ways > 0)));
    (
        found,
        format!(
            "Combos: {openings} ways to land a first hit, and {tried} loops of up to {DEPTH} links after them{extent}; the most hits in one were {longest}."
        ),
    )
}

/// The moments at which a first hit has just landed, after up to two other steps.
fn openings(driver: &mut Driver, start: &Mark, budget: u64) -> Vec<(Name, Mark)> {
    let steps: Vec<_> = pattern::steps(driver).into_iter().map(Some).collect();
    let optional = || std::iter::once(None).chain(steps.iter().copied());
    let mut found: Vec<(Name, Mark)> = Vec::new();
    for lead_in in optional().flat_map(|first| optional().map(move |second| [first, second])) {
        for key in driver.attacks.clone() {
            let name = driver.the_move(key).name;
            if driver.spent < budget && found.iter().filter(|(first, _)| *first == name).count() < OPENINGS {
                driver.rewind(start);
                let is_on =
                    lead_in.into_iter().flatten().all(|step| step.play(driver)) && driver.line.lethal_at.is_none();
                driver.line.combo = None;
                if is_on
                    && Step::Strike(key, 1).begin(driver)
                    && driver.pass_until(|driver| driver.line.combo.is_some() || driver.me().is_free())
                    && driver.line.combo.is_some()
                {
                    found.push((name, driver.mark()));
                }
            }
        }
    }
    found
}

impl Search<'_> {
    fn extend(&mut self, first: Name, depth: usize) -> Option<Found> {
        let mark = self.driver.mark();
        if self.links.len() == depth {
            return (0..depth).rev().find_map(|from| {
                self.driver.rewind(&mark);
                self.repeat(first, from)
            });
        }
        for key in self.driver.attacks.clone() {
            let mut landed_at = None;
            for delay in DELAYS {
                self.driver.rewind(&mark);
                // Delays shorter than the body's own recovery all come to the same.
                if self.driver.spent < self.budget
                    && Link(key, delay).play(self.driver)
                    && landed_at.replace(self.driver.frame()) != landed_at
                {
                    self.links.push((Link(key, delay), self.driver.line.last_hit.unwrap_or_default()));
                    if let Some(found) = self.extend(first, depth) {
                        return Some(found);
                    }
                    self.links.pop();
                }
            }
        }
        None
    }

    /// Loops the links from `from` on.
    fn repeat(&mut self, first: Name, from: usize) -> Option<Found> {
        self.tried += 1;
        let (driver, mut looped) = (&mut *self.driver, Vec::new());
        for (link, _) in self.links[from..].iter().cycle() {
            let (_, hits) = driver.line.combo?;
            self.longest = self.longest.max(hits);
            if hits >= ENDLESS {
                break;
            }
            if !link.play(driver) {
                let goes_on = driver.line.lethal_at.is_none() && driver.pass_until(|driver| driver.me().is_free());
                if goes_on && self.resume.as_ref().is_none_or(|(longest, _)| hits > *longest) {
                    self.resume = Some((hits, driver.mark()));
                }
                return None;
            }
            looped.extend(driver.line.last_hit.filter(|name| hits > ENDLESS / 2 && !looped.contains(name)));
        }
        let (victim, _) = driver.line.combo?;
        let lead: Vec<_> = std::iter::once(first)
            .chain(self.links.iter().map(|&(_, name)| name))
            .take_while(|name| !looped.contains(name))
            .collect();
        let list = |names: &[Name]| names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(", ");
        let lead = if lead.is_empty() { String::new() } else { format!("after {}, ", list(&lead)) };
        let kind = if driver.fight.world().fighter(victim)?.is_airborne() { "juggle" } else { "combo" };
        let (victim, looped) = (driver.fight.name(victim), list(&looped));
        let until = if driver.line.lethal_at.is_some() { ", if its health lasts" } else { "" };
        let explanation = format!(
            "An endless {kind}: {lead}looping {looped} keeps {victim} from acting for {ENDLESS} hits and counting{until}."
        );
        // The script need not outlast a victim that nobody keeps alive.
        let frames = driver.line.lethal_at.map_or(driver.frame(), |frame| driver.frame().min(frame + 120));
        let script = driver.cues.iter().copied().filter(|cue| cue.at.frame() < frames as i64).collect();
        Some(Found { explanation, script, frames })
    }
}
