//! From presses to the board that they solve.

use std::borrow::Cow;

use super::dice::Dice;
use crate::grid::{Digits, Grid};
use crate::lights::board::Board;
use crate::lights::{plain, replay, rows};

/// A random count for each button, in the shape of an answer's presses.
pub(super) fn random_presses(model: &Board, dice: &mut Dice) -> Digits {
    if model.is_plain() {
        return Digits::Bits(rows::bit_grid(model.size(), std::iter::repeat_with(|| dice.word())));
    }
    presses(model, || dice.below(model.states().into()) as u8)
}

/// A count for each button in turn, in the shape of an answer's presses.
pub(super) fn presses(model: &Board, mut count: impl FnMut() -> u8) -> Digits {
    let counts =
        Grid::from_fn(
            model.button_size(),
            |cell| if model.has_button(cell) { count() } else { Digits::HOLE },
        );
    rows::packed(Digits::Bytes(counts))
}

/// The board like `model` that `presses` take to the target.
pub(super) fn solved_by(model: &Board, presses: &Digits) -> Board {
    if let (Digits::Bits(presses), true) = (presses, model.is_plain()) {
        return model
            .with_lights(Digits::Bits(model.plus_target(Cow::Owned(plain::effect(presses))).into_owned()));
    }
    let gains = replay::gains(model, &replay::without_holes(rows::unpacked(presses)));
    let targets = model.targets(0..model.size().area());
    let (mut lights, states) = (rows::unpacked(&model.lights), model.states());
    for ((light, &target), &gain) in lights.values_mut().iter_mut().zip(&*targets).zip(gains.values()) {
        if *light != Digits::HOLE {
            *light = if gain > target { target + states - gain } else { target - gain };
        }
    }
    model.with_lights(Digits::Bytes(lights))
}
