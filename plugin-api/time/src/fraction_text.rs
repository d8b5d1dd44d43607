//! Numbers as people type and read them: `1.5`, `1,5`, `16/3` and `5 1/3`.

use std::fmt;
use std::str::FromStr;

use crate::Fraction;

/// Why some text is no usable number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    /// It has another shape altogether.
    #[error("\"{0}\" is not a number; write one like 4, 1.5, 16/3 or 5 1/3")]
    NotANumber(String),
    /// The comma could be a decimal mark or a thousands separator.
    #[error("\"{0}\" could mean {decimal} or {whole}; write the one you mean", decimal = .0.replace(',', "."), whole = .0.replace(',', ""))]
    AmbiguousComma(String),
    /// The denominator is 0.
    #[error("\"{0}\" divides by zero")]
    DivisionByZero(String),
    /// It does not fit in 64 bits above and below the line.
    #[error("\"{0}\" has too many digits to keep exactly")]
    TooManyDigits(String),
}

/// Makes the error once the whole text is at hand.
type Fault = fn(String) -> NumberError;

impl FromStr for Fraction {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        let text = text.trim();
        let (negative, digits) = match text.strip_prefix(['-', '\u{2212}']) {
            Some(digits) => (true, digits),
            None => (false, text.strip_prefix('+').unwrap_or(text)),
        };
        let size = match digits.split_once('/') {
            Some((above, below)) => mixed_number(above.trim(), below.trim()),
            None => decimal(digits),
        };
        size.map(|size| if negative { -size } else { size }).map_err(|fault| fault(text.to_owned()))
    }
}

fn whole(digits: &str) -> Result<i64, Fault> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NumberError::NotANumber);
    }
    digits.parse().map_err(|_| NumberError::TooManyDigits as Fault)
}

fn mixed_number(above: &str, below: &str) -> Result<Fraction, Fault> {
    let (units, numerator) = above.split_once(char::is_whitespace).unwrap_or(("0", above));
    let part = Fraction::new(whole(numerator.trim())?, whole(below)?).ok_or(NumberError::DivisionByZero as Fault)?;
    Fraction::from(whole(units)?).checked_add(part).ok_or(NumberError::TooManyDigits)
}

fn decimal(text: &str) -> Result<Fraction, Fault> {
    let (digits, exponent) = match text.split_once(['e', 'E']) {
        Some((digits, exponent)) => (digits, exponent.parse::<i16>().map_err(|_| NumberError::NotANumber as Fault)?),
        None => (text, 0),
    };
    let (units, decimals) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    let significant = decimals.trim_end_matches('0');
    let numerator = match (units, significant) {
        ("", "") => whole(decimals)?,
        (_, "") => whole(units)?,
        _ => whole(&format!("{units}{significant}"))?,
    };
    if digits.contains(',') && decimals.len() == 3 && (1..=3).contains(&units.len()) && !units.starts_with('0') {
        return Err(NumberError::AmbiguousComma);
    }
    let power = i64::from(exponent) - significant.len() as i64;
    let scaled =
        u32::try_from(power.unsigned_abs()).ok().and_then(|power| 10_i64.checked_pow(power)).and_then(|scale| {
            if power < 0 { Fraction::new(numerator, scale) } else { numerator.checked_mul(scale).map(Fraction::from) }
        });
    scaled.ok_or(NumberError::TooManyDigits)
}

impl Fraction {
    /// The decimal that equals it exactly, if there is one that reads back: `1.5`, but none for a third.
    pub fn to_decimal(self) -> Option<String> {
        let (places, scale) =
            (0..=18).map(|places| (places, 10_i64.pow(places))).find(|(_, scale)| scale % self.denominator() == 0)?;
        let digits = self.numerator().abs().checked_mul(scale / self.denominator())?;
        let sign = if self.numerator() < 0 { "-" } else { "" };
        Some(match places as usize {
            0 => format!("{sign}{digits}"),
            places => format!("{sign}{}.{:0places$}", digits / scale, digits % scale),
        })
    }
}

/// A decimal where that is exact, and otherwise a mixed number such as `5 1/3`.
impl fmt::Display for Fraction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(decimal) = self.to_decimal() {
            return formatter.write_str(&decimal);
        }
        let sign = if self.numerator() < 0 { "-" } else { "" };
        let (size, denominator) = (self.numerator().abs(), self.denominator());
        match size / denominator {
            0 => write!(formatter, "{sign}{size}/{denominator}"),
            units => write!(formatter, "{sign}{units} {}/{denominator}", size % denominator),
        }
    }
}

impl From<Fraction> for String {
    fn from(fraction: Fraction) -> Self {
        fraction.to_string()
    }
}

impl TryFrom<String> for Fraction {
    type Error = NumberError;
    fn try_from(text: String) -> Result<Self, NumberError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn parsed(text: &str) -> (i64, i64) {
        let fraction: Fraction = text.parse().unwrap();
        (fraction.numerator(), fraction.denominator())
    }

    #[test]
    fn every_way_of_typing_a_number_is_exact() {
        assert_eq!(parsed("5 1/3"), (16, 3));
        assert_eq!(parsed(" 16 / 3 "), (16, 3));
        assert_eq!(parsed("-1 1/2"), (-3, 2));
        assert_eq!(parsed("0.1"), (1, 10));
        assert_eq!(parsed(".50"), (1, 2));
        assert_eq!(parsed("+2."), (2, 1));
        assert_eq!(parsed("2.5e2"), (250, 1));
        assert_eq!(parsed("25E-3"), (1, 40));
        assert_eq!(parsed("125,89"), (12589, 100));
        assert_eq!(parsed("0,125"), (1, 8));
    }

    #[test]
    fn unusable_numbers_say_why() {
        let error = |text: &str| text.parse::<Fraction>().unwrap_err().to_string();
        assert_eq!(error("1,250"), "\"1,250\" could mean 1.250 or 1250; write the one you mean");
        assert!(error("1/0").contains("divides by zero"));
        assert!(error("1e40").contains("too many digits"));
        for text in ["", ".", "-", "four", "1.2.3", "1,2,3", "1 2", "1/2/3", "--1", "NaN", "inf", "1/-2"] {
            assert!(error(text).contains("is not a number"), "{text}");
        }
    }

    #[test]
    fn decimals_are_written_only_where_exact() {
        let shown = |numerator, denominator| Fraction::new(numerator, denominator).unwrap().to_string();
        assert_eq!([shown(3, 2), shown(-1, 16), shown(8, 2)], ["1.5", "-0.0625", "4"]);
        assert_eq!([shown(16, 3), shown(-1, 3), shown(-4, 3)], ["5 1/3", "-1/3", "-1 1/3"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn what_is_shown_reads_back(numerator in -i64::MAX..i64::MAX, shift in 0..63, denominator in 1..5000_i64) {
            let fraction = Fraction::new(numerator >> shift, denominator).unwrap();
            prop_assert_eq!(fraction.to_string().parse(), Ok(fraction));
        }
    }
}
