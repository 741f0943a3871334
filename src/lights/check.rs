//! Judging an answer in JSON by replaying it.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};

use super::board::Board;
use super::{replay, rows};
use crate::grid::text::decode;
use crate::grid::{Digits, Grid};
use crate::{Error, Place, Size, Verdict};

/// Replays the presses in a JSON answer, or tests its witness. An error means that the answer could
/// not be read; a readable answer that is false gets a [`Verdict`] that says why.
///
/// ```
/// use gridmin::lights::{Board, check};
///
/// let board = Board::read(b"OO#")?;
/// assert!(check(&board, br#"{"status":"optimal","value":1,"bound":1,"presses":["100"]}"#)?.is_valid());
/// assert!(!check(&board, br#"{"status":"optimal","value":1,"bound":1,"presses":["010"]}"#)?.is_valid());
/// # Ok::<(), gridmin::Error>(())
/// ```
pub fn check(board: &Board, answer_json: &[u8]) -> Result<Verdict, Error> {
    let text = decode(answer_json)?;
    let claim: Claim = serde_json::from_slice(&text).map_err(|error| unreadable(&text, &error))?;
    Ok(claim.judge(board).map_or_else(Verdict::wrong, Verdict::valid))
}

fn unreadable(text: &[u8], error: &serde_json::Error) -> Error {
    let line = text.split(|&byte| byte == b'\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Error::new(format!("this is not an answer in JSON: {cause:.200}"))
        .at(Place::in_line(error.line().max(1), line, error.column().saturating_sub(1)))
        .with_help("give one object, as `gridmin lights solve --json` prints it")
}

/// Why a claim stands, or why it does not.
type Finding<T = String> = Result<T, String>;

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Finding<()> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a value, and presses or a witness")]
struct Claim {
    puzzle: Option<String>,
    status: Option<ClaimedStatus>,
    value: i64,
    bound: Option<i64>,
    rows: Option<usize>,
    cols: Option<usize>,
    states: Option<usize>,
    presses: Option<Rows>,
    witness: Option<Rows>,
}

#[derive(Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
enum ClaimedStatus {
    Optimal,
    Stopped,
    Unsolvable,
}

impl Claim {
    fn judge(self, board: &Board) -> Finding {
        self.check_subject(board)?;
        if self.status.map_or(self.value == -1, |status| status == ClaimedStatus::Unsolvable) {
            let both_say_so = self.value == -1 && self.bound.is_none_or(|bound| bound == -1);
            require(both_say_so, || "an unsolvable board's value and bound are both -1".into())?;
            return check_witness(
                board,
                self.witness.ok_or("the answer says unsolvable, but has no witness")?,
            );
        }
        let bracket = self.check_bound();
        let count = count_presses(board, self.presses.ok_or("the answer has no presses")?)?;
        require(count == self.value, || {
            format!("the value is {}, but the presses add up to {count}", self.value)
        })?;
        bracket?;
        Ok(format!("the presses solve the board, and they add up to {count}"))
    }

    fn check_subject(&self, board: &Board) -> Finding<()> {
        if let Some(puzzle) = self.puzzle.as_ref().filter(|puzzle| *puzzle != "lights") {
            return Err(format!(
                "the answer is for the puzzle {:?}, not for lights",
                format!("{puzzle:.40}")
            ));
        }
        let (size, states) = (board.size(), usize::from(board.states()));
        let claimed = Size::new(self.rows.unwrap_or(size.rows), self.cols.unwrap_or(size.cols));
        require(claimed == size, || format!("the answer is for a {claimed} board, but this one is {size}"))?;
        let claimed = self.states.unwrap_or(states);
        require(claimed == states, || {
            format!("the answer is for {claimed} states, but the board has {states}")
        })
    }

    fn check_bound(&self) -> Finding<()> {
        let (value, Some(bound)) = (self.value, self.bound) else { return Ok(()) };
        require((0..=value).contains(&bound), || {
            format!("the bound {bound} is not from 0 to the value {value}")
        })?;
        match self.status {
            Some(ClaimedStatus::Optimal) if bound < value => {
                Err(format!("the status is optimal, but the bound {bound} is below the value {value}"))
            }
            Some(ClaimedStatus::Stopped) if bound == value => {
                Err("the status is stopped, but the bound equals the value".into())
            }
            _ => Ok(()),
        }
    }
}

/// The number of presses, if they take the board to its target.
fn count_presses(board: &Board, presses: Rows) -> Finding<i64> {
    let holes = board.button_names().is_none().then_some(&board.lights);
    let counts = presses.into_grid("presses", board.button_size(), holes, board.states())?;
    let count = counts.values().iter().map(|&count| i64::from(count)).sum();
    let gains = replay::gains(board, &counts);
    drop(counts);

    let states = board.states();
    let after =
        |light: u8, gain: u8| if light + gain >= states { light + gain - states } else { light + gain };
    let (lights, targets) = (rows::unpacked(&board.lights), board.targets());
    let mut cells = lights.values().iter().zip(gains.values()).zip(targets.values());
    match cells.position(|((&light, &gain), &target)| light != Digits::HOLE && after(light, gain) != target) {
        None => Ok(count),
        Some(index) => {
            let cell = board.size().cell(index);
            let (left, target) = (after(lights[cell], gains[cell]), targets[cell]);
            Err(match (states, left) {
                (2, 0) => format!("the presses leave the light at {cell} off"),
                (2, _) => format!("the presses leave the light at {cell} on"),
                _ => format!("the presses leave the light at {cell} in state {left}, not {target}"),
            })
        }
    }
}

fn check_witness(board: &Board, witness: Rows) -> Finding {
    let weights = witness.into_grid("witness", board.size(), Some(&board.lights), board.states())?;
    let sums = Digits::Bytes(replay::weight_sums(board, &weights));
    if let Some((cell, _)) = rows::nonzero(&sums).find(|&(cell, _)| board.has_button(cell)) {
        let button = board.button_names().map_or(cell.to_string(), |names| format!("{:?}", names[cell.col]));
        return Err(format!("pressing {button} changes the witness's weighted sum"));
    }
    drop(sums);

    let weighted_sum = |states: Grid<u8>| {
        let terms = states.values().iter().zip(weights.values());
        terms.map(|(&state, &weight)| u64::from(state) * u64::from(weight)).sum::<u64>()
            % u64::from(board.states())
    };
    require(weighted_sum(rows::unpacked(&board.lights)) != weighted_sum(board.targets()), || {
        "the witness proves nothing: board and target have the same weighted sum".into()
    })?;
    Ok("the witness proves that the board is unsolvable".into())
}

/// A JSON list of strings, joined as it is read, so that a million short rows cost no more than one long one.
#[derive(Default)]
struct Rows {
    text: Vec<u8>,
    count: usize,
    first_width: usize,
    /// The first row of another width than the first, and that width.
    ragged: Option<(usize, usize)>,
}

impl Rows {
    /// The digits, with 0 for a hole, if they have the right shape and the holes of `holes`.
    fn into_grid(self, key: &str, size: Size, holes: Option<&Digits>, states: u8) -> Finding<Grid<u8>> {
        require(self.text.is_ascii(), || format!("`{key}` holds a character that is not a base-36 digit"))?;
        require(self.count == size.rows, || format!("`{key}` has {} rows, not {}", self.count, size.rows))?;
        if let Some((row, width)) =
            Some((0, self.first_width)).filter(|first| first.1 != size.cols).or(self.ragged)
        {
            return Err(format!("row {} of `{key}` has {width} digits, not {}", row + 1, size.cols));
        }
        let digit_of: [u8; 256] = std::array::from_fn(|byte| match char::from(byte as u8) {
            '_' => Digits::HOLE,
            symbol => symbol.to_digit(36).map_or(states, |digit| digit as u8),
        });
        let mut digits = self.text;
        digits.iter_mut().for_each(|byte| *byte = digit_of[usize::from(*byte)]);
        if let Some(index) = digits.iter().position(|digit| (states..Digits::HOLE).contains(digit)) {
            return Err(format!("`{key}` at {} is not a digit below {states}", size.cell(index)));
        }

        let digits = Digits::Bytes(Grid::new(size, digits));
        let misplaced = match holes {
            Some(holes) => rows::holes_differ(&digits, holes),
            None => size.cells().find(|&cell| digits.get(cell).is_none()),
        };
        match misplaced {
            Some(cell) if digits.get(cell).is_some() => {
                Err(format!("`{key}` has a digit on the hole at {cell}"))
            }
            Some(cell) => Err(format!("`{key}` has _ at {cell}, which is not a hole")),
            None => Ok(replay::without_holes(digits.into_bytes())),
        }
    }
}

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Rows {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of strings, one for each row")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while list.next_element_seed(NextRow(&mut self))?.is_some() {}
        Ok(self)
    }
}

struct NextRow<'a>(&'a mut Rows);

impl<'de> DeserializeSeed<'de> for NextRow<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for NextRow<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string of digits")
    }

    fn visit_str<E: de::Error>(self, row: &str) -> Result<(), E> {
        let rows = self.0;
        if rows.count == 0 {
            rows.first_width = row.len();
        } else if row.len() != rows.first_width {
            rows.ragged.get_or_insert((rows.count, row.len()));
        }
        rows.count += 1;
        rows.text.extend_from_slice(row.as_bytes());
        Ok(())
    }
}
