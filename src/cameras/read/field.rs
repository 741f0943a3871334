//! Numbers and yes-or-no answers as people and spreadsheets spell them.

use crate::cameras::sheet::{Column, Sheet};

/// Why a field is not a number.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Fault {
    NotANumber,
    /// `1,250` in a list whose decimal mark is the point, or the other way round.
    MayBeThousands,
}

/// Takes off the column's own unit, if it is written after a number.
pub(super) fn without_unit(text: &str, column: Column) -> &str {
    let units: &[&str] = match column {
        Column::X | Column::Y | Column::RangeInMetres => &["m"],
        Column::Row | Column::Col | Column::Range => &["px"],
        Column::Fov | Column::Heading => &["°", "º", "deg"],
        _ => &[],
    };
    units.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(text).trim_end()
}

pub(super) fn number(text: &str, decimal_mark: char) -> Result<f64, Fault> {
    let narrow = |letter: char| match letter {
        '−' => '-',
        '！'..='～' => char::from((u32::from(letter) - 0xFEE0) as u8),
        _ => letter,
    };
    let text: String = text.trim_start_matches('\'').chars().map(narrow).collect();
    if may_be_thousands(&text) && !text.contains(decimal_mark) {
        return Err(Fault::MayBeThousands);
    }
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite()).ok_or(Fault::NotANumber)
}

fn may_be_thousands(text: &str) -> bool {
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    text.trim_start_matches(['-', '+']).split_once(['.', ',']).is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len())
            && !whole.starts_with('0')
            && rest.len() == 3
            && digits(whole)
            && digits(rest)
    })
}

/// The mark of the first number that can be read in only one way, or else the delimiter's usual one.
pub(super) fn decimal_mark(sheet: &Sheet) -> char {
    let fields = sheet.rows.iter().flat_map(|row| row.iter().zip(&sheet.columns));
    fields
        .filter_map(|(text, column)| {
            Some(without_unit(text, column.filter(|&column| column != Column::Name)?))
        })
        .filter(|text| !may_be_thousands(text))
        .find_map(|text| text.chars().find(|mark| matches!(mark, '.' | ',')))
        .unwrap_or(if sheet.delimiter == b';' { ',' } else { '.' })
}

/// Spreadsheets save TRUE and FALSE in the language that they run in.
pub(super) fn yes_or_no(text: &str) -> Option<bool> {
    const YES: &str = "1 1.0 yes y true t x on locked ✓ ✔ ja wahr waar oui vrai si sí sì sim verdadero \
                       verdadeiro vero prawda да истина 예 네 참 是 はい";
    const NO: &str = "0 0.0 no n false f - off unlocked nein nee falsch onwaar non faux não falso \
                      fałsz нет ложь 아니오 아니요 거짓 否 いいえ";
    let text = text.to_lowercase();
    let is_among = |words: &str| words.split(' ').any(|word| word == text);
    (is_among(YES) || is_among(NO)).then(|| is_among(YES))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_with_either_mark_unless_in_doubt() {
        for (text, mark, expected) in [
            ("22,5", '.', Ok(22.5)),
            ("２２.５", ',', Ok(22.5)),
            ("−0,125", '.', Ok(-0.125)),
            ("1,250", ',', Ok(1.25)),
            ("1.250", '.', Ok(1.25)),
            ("1,250", '.', Err(Fault::MayBeThousands)),
            ("1.000", ',', Err(Fault::MayBeThousands)),
            ("1,250.5", '.', Err(Fault::NotANumber)),
            ("NaN", '.', Err(Fault::NotANumber)),
        ] {
            assert_eq!(number(text, mark), expected, "{text}");
        }
    }
}
