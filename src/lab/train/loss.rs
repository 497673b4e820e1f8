//! How wrong the network's three outputs were.

use bots::net::Value;

/// The points heads matter less than the win head, and their targets have a long tail.
const POINTS_WEIGHT: f32 = 0.5;
const POINTS_ERROR_LIMIT: f32 = 4.0;

/// Logistic loss on the win; Poisson loss on each multiplier, weighted by how likely its outcome is.
/// The multipliers are of `stake`, the points at stake after the decision.
pub fn output_errors([win, in_win, in_loss]: [f32; 3], stake: f32, target: Value) -> [f32; 3] {
    let error = |chance: f32, multiplier: f32, points: f32| {
        // Where bombs are many the errors are large, and would drown those of the other tables.
        let scale = (multiplier / 2.0).max(1.0);
        let error = (chance * multiplier - points / stake) / scale;
        // An error that no step can mend would drive the weights on without end.
        if Value::is_stuck(multiplier, error) {
            return 0.0;
        }
        POINTS_WEIGHT * error.clamp(-POINTS_ERROR_LIMIT, POINTS_ERROR_LIMIT)
    };
    [
        win - target.win,
        error(target.win, in_win, target.gained),
        error(1.0 - target.win, in_loss, target.lost),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_multiplier_at_its_limit_is_only_pushed_back() {
        let error = |output: f32, target: Value| {
            output_errors(Value::heads([0.0, output, output]), 1.0, target)[1]
        };
        let (pittance, windfall) = (Value::certain(true, 0.0), Value::certain(true, 1000.0));
        assert_eq!((error(-9.0, pittance), error(9.0, windfall)), (0.0, 0.0));
        assert!(error(-9.0, windfall) < 0.0 && error(9.0, pittance) > 0.0);
    }
}
