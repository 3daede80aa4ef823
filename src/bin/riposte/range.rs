//! A range of values as a call gives it: `10..40`, `0.1s..0.3s`, or factors such as `x0.5..x2`.

use std::str::FromStr;

use riposte::internal::Quantity;

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub ends: [Quantity; 2],
    /// Whether its ends are factors of the value in the file.
    pub is_factor: bool,
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Range, String> {
        let (least, most) = text.split_once("..").ok_or("write the least and the most, as in 10..40")?;
        let is_factor = least.trim().starts_with('x');
        let end = |text: &str| match Quantity::parse(if is_factor { text.trim().trim_start_matches('x') } else { text })
        {
            Some(it) if (!is_factor || it.unit.is_empty()) && !text.starts_with('.') => Ok(it),
            _ => Err(format!(
                "`{text}` is not a number, a time or a factor; write a range as in 10..40, 0.1s..0.3s or x0.5..x2"
            )),
        };
        let ends = [end(least)?, end(most)?];
        if ends[0].unit.is_empty() != ends[1].unit.is_empty() && ends[0].number != 0.0 {
            Err(format!("only one end of `{text}` has a unit; give both one"))
        } else if ends[0].size() >= ends[1].size() {
            Err(format!("the range `{text}` is empty: its first end must be less than its second"))
        } else {
            Ok(Range { ends, is_factor })
        }
    }
}

impl Range {
    pub fn sizes(&self) -> [f64; 2] {
        self.ends.map(Quantity::size)
    }

    /// The value of that size, written as the range is.
    pub fn text(&self, size: f64) -> String {
        format!("{}{}", if self.is_factor { "x" } else { "" }, self.ends[1].resized(size))
    }
}

/// The greatest of 1, 2, 5, 10 and so on, in any decade, that is no more than `most`.
pub fn round_step(most: f64) -> f64 {
    let decade = 10f64.powi((most.log10() + 1e-9).floor() as i32);
    [5.0, 2.0].into_iter().map(|it| it * decade).find(|&it| it <= most * (1.0 + 1e-9)).unwrap_or(decade)
}
