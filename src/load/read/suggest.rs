//! "Did you mean ...?"

/// What other tools and other spellings call things, and what they are called here.
const SYNONYMS: &[(&str, &str)] = &[
    ("sequence", "seq"),
    ("selector", "or"),
    ("fallback", "or"),
    ("parallel", "and"),
    ("invert", "not"),
    ("inverter", "not"),
    ("loop", "repeat"),
    ("sleep", "wait"),
    ("delay", "wait"),
    ("idle", "wait"),
    ("condition", "if"),
    ("attack", "play"),
    ("guard", "block"),
    ("flee", "retreat"),
    ("startup", "windup"),
    ("range", "reach"),
    ("knockback", "push"),
    ("hitlag", "hitstop"),
    ("hp", "health"),
    ("max_health", "health"),
    ("iframes", "invulnerable"),
    ("position", "at"),
    ("frame", "at"),
    ("time", "at"),
    ("duration", "frames"),
    ("duration", "for"),
    ("child", "do"),
    ("hurtbox", "with"),
    ("enemies", "characters"),
    ("import", "include"),
    ("inherits", "extends"),
    ("parameters", "params"),
    ("count", "times"),
    ("block", "blocked"),
    ("parry", "parried"),
    ("counter", "countered"),
    ("death", "died"),
];

/// The candidate that `typed` most likely stands for.
pub fn closest<'a>(typed: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |name: &str| name.to_lowercase().replace(['_', '-', ' '], "");
    let typed_plain = Some(typed).filter(|typed| typed.len() <= 64).map(plain)?;
    let allowed = (typed_plain.chars().count() / 3).clamp(1, 3);
    let rank = |candidate: &'a str| {
        if SYNONYMS.contains(&(&typed.to_lowercase(), candidate)) {
            return Some((0, candidate));
        }
        let other = plain(candidate);
        let is_near = other.len().abs_diff(typed_plain.len()) <= 4 * allowed;
        let distance = if is_near { strsim::osa_distance(&typed_plain, &other) } else { usize::MAX };
        let shortest = other.len().min(typed_plain.len());
        let is_part = shortest >= 4 && (other.contains(&typed_plain) || typed_plain.contains(&other));
        (distance <= allowed && distance < shortest.max(1) || is_part).then_some((distance, candidate))
    };
    candidates.filter_map(rank).min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}

/// The closest candidate as a question or, if none is close and there are few, all of them.
pub fn suggest<'a>(typed: &str, candidates: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    const FEW: usize = 12;
    if typed.contains(['\u{a0}', '\u{200b}', '\u{3000}']) {
        return Some("it has a non-breaking or invisible space in it; type it again with ordinary spaces".into());
    } else if let Some((name, _)) = typed.split_once(':').filter(|(name, _)| candidates.clone().any(|it| it == *name)) {
        return Some(format!("put a space after the colon of `{name}:`"));
    } else if let Some((name, _)) =
        typed.split_once([' ', '=']).filter(|(name, _)| candidates.clone().any(|it| it == *name))
    {
        return Some(format!("put a colon after `{name}`"));
    } else if let Some(closest) = closest(typed, candidates.clone()) {
        return Some(format!("did you mean `{closest}`?"));
    }
    let all: Vec<_> = candidates.take(FEW + 1).collect();
    (1..=FEW)
        .contains(&all.len())
        .then(|| format!("{} {}", if all.len() == 1 { "there is only" } else { "there are" }, list(&all, "and")))
}

/// "`a`, `b` and `c`"
pub fn list(names: &[&str], conjunction: &str) -> String {
    let quoted: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}

/// What to write for a time with a unit, where only a number can stand.
pub fn in_frames(text: &str) -> Option<String> {
    let (digits, a_second) =
        text.strip_suffix("ms").map(|it| (it, 1000.0)).or(text.strip_suffix('s').map(|it| (it, 1.0)))?;
    let frames = (digits.trim().parse::<f64>().ok()? * 60_000.0 / a_second).round() / 1000.0;
    Some(format!("a plain number goes here; as a time in frames, that is `{frames}`"))
}
