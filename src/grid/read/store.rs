//! Collecting cells as they are read: a bit each while that is enough, else a byte each.

use crate::grid::{BitGrid, Digits, Grid, Size};

/// The one-byte symbols that have been read once already, and need no more checking.
pub(super) struct Familiar {
    digits: [Option<u8>; 256],
    /// The latest symbols for 0 and for 1.
    binary: [Option<u8>; 2],
}

impl Familiar {
    pub fn new() -> Self {
        Self { digits: [None; 256], binary: [None; 2] }
    }

    pub fn learn(&mut self, symbol: u8, digit: u8) {
        self.digits[usize::from(symbol)] = Some(digit);
        if let Some(latest) = self.binary.get_mut(usize::from(digit)) {
            *latest = Some(symbol);
        }
    }

    #[inline]
    pub fn digit(&self, symbol: u8) -> Option<u8> {
        self.digits[usize::from(symbol)]
    }
}

pub(super) enum Store {
    Bits(BitStream),
    Bytes(Vec<u8>),
}

impl Store {
    pub fn new(binary: bool) -> Self {
        if binary { Self::Bits(BitStream::default()) } else { Self::Bytes(Vec::new()) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Bits(bits) => bits.len(),
            Self::Bytes(bytes) => bytes.len(),
        }
    }

    pub fn reserve(&mut self, cells: usize) {
        match self {
            Self::Bits(bits) => bits.words.reserve_exact(cells.div_ceil(64) + 1),
            Self::Bytes(bytes) => bytes.reserve_exact(cells),
        }
    }

    #[inline]
    pub fn push(&mut self, digit: u8) {
        match self {
            Self::Bits(bits) if digit < 2 => bits.push(digit.into(), 1),
            Self::Bits(_) => self.widen_for(digit),
            Self::Bytes(bytes) => bytes.push(digit),
        }
    }

    #[cold]
    fn widen_for(&mut self, digit: u8) {
        let so_far = Size::new(1, self.len());
        let mut bytes = std::mem::replace(self, Self::new(true)).finish(so_far).into_bytes().into_values();
        bytes.push(digit);
        *self = Self::Bytes(bytes);
    }

    /// Takes `separator` and a familiar symbol, again and again, from the front of `text`.
    /// Returns the number of bytes taken.
    #[inline]
    pub fn take_run(&mut self, text: &[u8], separator: &[u8], familiar: &Familiar) -> usize {
        let mut taken = match (&mut *self, separator) {
            (Self::Bits(bits), []) => bits.take_words::<1>(text, 0, familiar),
            (Self::Bits(bits), &[separator]) => bits.take_words::<2>(text, separator, familiar),
            _ => 0,
        };
        for unit in text[taken..].chunks_exact(separator.len() + 1) {
            match familiar.digit(unit[separator.len()]) {
                Some(digit) if separator.iter().zip(unit).all(|(a, b)| a == b) => self.push(digit),
                _ => break,
            }
            taken += unit.len();
        }
        taken
    }

    pub fn finish(self, size: Size) -> Digits {
        match self {
            Self::Bits(mut bits) => {
                bits.words.extend((bits.filled > 0).then_some(bits.open_word));
                Digits::Bits(BitGrid::new(size, bits.words))
            }
            Self::Bytes(bytes) => Digits::Bytes(Grid::new(size, bytes)),
        }
    }
}

#[derive(Default)]
pub(super) struct BitStream {
    words: Vec<u64>,
    open_word: u64,
    filled: u32,
}

impl BitStream {
    fn len(&self) -> usize {
        self.words.len() * 64 + self.filled as usize
    }

    /// Appends the low `count` bits of `bits`, whose other bits are zero.
    #[inline]
    fn push(&mut self, bits: u64, count: u32) {
        self.open_word |= bits << self.filled;
        if self.filled + count >= 64 {
            self.words.push(self.open_word);
            self.open_word = bits.unbounded_shr(64 - self.filled);
        }
        self.filled = (self.filled + count) % 64;
    }

    /// Takes blocks of 64 bytes in which every `STRIDE`th byte is a symbol, eight bytes at a step.
    ///
    /// XOR with a row of zeros leaves 0 in a byte, or `difference` where the cell is a one. One bit
    /// of `difference` tells which; multiplying back proves that the byte was nothing else; and a
    /// second multiplication gathers the bits at the top of the word.
    fn take_words<const STRIDE: usize>(&mut self, text: &[u8], separator: u8, familiar: &Familiar) -> usize {
        let [zero, one] = familiar.binary;
        let (true, Some(base)) = (text.len() >= 64, zero.or(one)) else { return 0 };
        let difference = base ^ one.unwrap_or(base);
        let telling_bit = difference.trailing_zeros() % 8;
        let cells_per_step = 8 / STRIDE as u32;
        let (lanes, gather) = match STRIDE {
            1 => (0x0101_0101_0101_0101_u64, 0x0102_0408_1020_4080_u64),
            _ => (0x0100_0100_0100_0100, 0x0010_0020_0040_0080),
        };
        let row_of_base =
            (lanes * u64::from(base)) | ((STRIDE as u64 - 1) * (lanes >> 8) * u64::from(separator));
        let inversion = if zero.is_some() { 0 } else { u64::MAX >> (64 - 8 * cells_per_step) };

        let mut taken = 0;
        for block in text.as_chunks::<64>().0 {
            let (mut bits, mut stray) = (0, 0);
            for (step, bytes) in (0..).zip(block.as_chunks::<8>().0) {
                let changed = u64::from_le_bytes(*bytes) ^ row_of_base;
                let ones = (changed >> telling_bit) & lanes;
                stray |= changed ^ (ones * u64::from(difference));
                bits |= (ones.wrapping_mul(gather) >> (64 - cells_per_step)) << (step * cells_per_step);
            }
            if stray != 0 {
                break;
            }
            self.push(bits ^ inversion, 8 * cells_per_step);
            taken += 64;
        }
        taken
    }
}
