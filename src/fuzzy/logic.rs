//! The arithmetic of degrees.

/// A few operations on degrees leave an error below this.
const NOISE: f64 = 4.0 * f64::EPSILON;
/// With larger denominators, a number could be within [`NOISE`] of a fraction by chance.
const MAX_DENOMINATOR: f64 = 1e5;

/// How degrees combine.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Logic {
    /// `a ⊗ b` is `max(a + b - 1, 0)`.
    Lukasiewicz,
    /// `a ⊗ b` is `min(a, b)`.
    Godel,
    /// `a ⊗ b` is `a * b`.
    Product,
}

impl Logic {
    /// Whether `a ⊗ b ≤ limit`, with no rounding on the way.
    #[inline(always)]
    pub(super) fn is_within(self, a: f64, b: f64, limit: f64) -> bool {
        let (low, high) = if a < b { (a, b) } else { (b, a) };
        match self {
            // Both operations are exact whenever the result is positive.
            Self::Lukasiewicz => (high - 1.0) + low <= limit,
            Self::Godel => low <= limit,
            Self::Product if a * b == limit => {
                low == 0.0 || (limit > 0.0 && a.mul_add(b, -limit) <= 0.0)
            }
            Self::Product => a * b < limit,
        }
    }

    /// `a → b`: the greatest float `c` with `a ⊗ c ≤ b`.
    ///
    /// The nearest float would not do: only this one makes a closure of a closure change nothing.
    #[inline(always)]
    pub fn residuum(self, a: f64, b: f64) -> f64 {
        let nearest = match self {
            _ if a <= b => return 1.0,
            Self::Godel => return b,
            Self::Lukasiewicz => (1.0 - a) + b,
            Self::Product => b / a,
        };
        let fits = |&c: &f64| self.is_within(a, c, b);
        [nearest.next_up(), nearest].into_iter().find(fits).unwrap_or(nearest.next_down())
    }
}

/// The simple fraction that `value` stands for, if any. Most are multiples of `1 / steps`.
#[inline(always)]
pub(super) fn tidy(value: f64, steps: f64) -> f64 {
    let on_scale = nearest_multiple(value, steps);
    if is_noisy(value, on_scale) || value == 0.0 { on_scale } else { simple_fraction(value) }
}

#[inline(always)]
pub(super) fn nearest_multiple(value: f64, steps: f64) -> f64 {
    (value * steps + 0.5) as i64 as f64 / steps
}

/// No positive degree is taken for 0, however small.
#[inline(always)]
fn is_noisy(value: f64, fraction: f64) -> bool {
    fraction > 0.0 && (value - fraction).abs() <= NOISE
}

/// Tries the convergents of the continued fraction, as any fraction that is so near is one.
fn simple_fraction(value: f64) -> f64 {
    let (mut rest, mut before, mut last) = (value, (0.0, 1.0), (1.0, 0.0));
    loop {
        let term = rest.floor();
        (before, last) = (last, (term * last.0 + before.0, term * last.1 + before.1));
        if last.1 > MAX_DENOMINATOR {
            return value;
        } else if is_noisy(value, last.0 / last.1) {
            return last.0 / last.1;
        }
        rest = 1.0 / (rest - term);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_residuum_is_the_last_float_that_fits() {
        let mut random = Random::new(1);
        let mut degree = || match random.bits() % 8 {
            0 => (random.bits() % 11) as f64 / 10.0,
            power => random.fraction().powi(power as i32 * power as i32),
        };
        for logic in [Logic::Lukasiewicz, Logic::Godel, Logic::Product] {
            for (a, b) in std::iter::repeat_with(|| (degree(), degree())).take(100_000) {
                let c = logic.residuum(a, b);
                assert!(logic.is_within(a, c, b), "{logic:?}: {a} -> {b}");
                assert!(c == 1.0 || !logic.is_within(a, c.next_up(), b), "{logic:?}: {a} -> {b}");
            }
        }
    }

    #[test]
    fn tidying_finds_fractions_and_leaves_other_numbers() {
        assert_eq!(tidy(1.0 - 0.8 + 0.1, 10.0), 0.3);
        assert_eq!(tidy(0.1 / 0.3, 10.0), 1.0 / 3.0);
        assert_eq!(tidy(Logic::Product.residuum(37.0 / 91.0, 0.37), 100.0), 0.91);
        for value in [0.0, 5e-324, 1e-20, 0.3 + 1e-13, std::f64::consts::FRAC_1_PI, 1.0] {
            assert_eq!(tidy(value, 10.0), value);
        }
    }
}
