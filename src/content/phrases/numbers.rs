//! Numbers.

use crate::Words;

pub fn percent(share: f32) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// To a tenth, and never as -0.0.
pub fn signed(points: f32) -> String {
    format!("{:+.1}", (points * 10.0).round() / 10.0 + 0.0)
}

impl Words {
    /// Exact up to five digits, and beyond that in this language's large units.
    pub fn number(&self, number: i64) -> String {
        let step: f64 = self.get("number.step").parse().unwrap_or(1000.0);
        let (mut size, mut unit) = (number.unsigned_abs() as f64, "");
        if size < 1e5 {
            return number.to_string();
        }
        let units = self.get("number.units");
        for larger in units.split(' ') {
            if size.round() >= step {
                (size, unit) = (size / step, larger);
            }
        }
        let (sign, decimals) = (if number < 0 { "-" } else { "" }, usize::from(size < 99.95));
        format!("{sign}{size:.decimals$}{unit}")
    }
}
