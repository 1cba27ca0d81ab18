//! A set of cells as the bits of one word, a row of bits for each rank.

use std::ops::{Add, BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Shl, Shr, Sub};

use crate::cards::{Card, CardSet, Cells};

/// How many rows either word has.
pub const ROWS: u32 = 16;

/// A card's cell is bit `ROW * rank + suit`. `u64` holds up to four suits, and `u128` up to eight.
pub trait Word:
    'static
    + Copy
    + Ord
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const ROW: u32;
    const EMPTY: Self;
    /// The lowest bit of each row.
    const FIRSTS: Self;
    /// The cell of each card that has one.
    const CELLS: &[Self; 256];

    fn count(self) -> u32;
    /// The index of the lowest cell.
    fn index(self) -> u32;
    fn highest(self) -> Self;
    fn lowest(self) -> Self;
    /// `value`, which must fit a row, in each row whose lowest bit is set. No other bit may be.
    fn times(self, value: u32) -> Self;
    /// How many cells each row has, written in that row.
    fn row_counts(self) -> Self;
    /// The cells of the first four suits and of the other four, each given with four bits to a rank.
    fn of_suits(first: u64, others: u64) -> Self;
    /// The same cells as standard cards, if they all are.
    fn as_standard(self) -> Option<Cells>;

    /// The natural cards whose count has the bit `plane`.
    #[inline(always)]
    fn of_plane(cards: &CardSet, plane: usize) -> Self {
        let [first, others] = cards.naturals_by_rank(plane);
        Self::of_suits(first, others)
    }

    #[inline(always)]
    fn of_card(card: Card) -> Self {
        Self::CELLS[card.index()]
    }

    /// The card of the lowest cell.
    #[inline(always)]
    fn card(self) -> Card {
        Self::card_at(self.index())
    }

    #[inline(always)]
    fn card_at(index: u32) -> Card {
        match Self::ROW == 4 && index < 52 {
            true => Card::at(index as usize),
            false => Card::tile((index / Self::ROW + 1) as u8, (index % Self::ROW) as u8).unwrap_or(Card::JOKER),
        }
    }

    /// Every cell of the lowest `count` rows.
    #[inline(always)]
    fn first_rows(count: u32) -> Self {
        if count >= ROWS { !Self::EMPTY } else { !(!Self::EMPTY << (Self::ROW * count)) }
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        (self & other).any()
    }

    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & !self.lowest()
    }

    #[inline(always)]
    fn several(self) -> bool {
        self.without_lowest().any()
    }

    /// Those that are `wanted`, or all of them if none is.
    #[inline(always)]
    fn prefer(self, wanted: Self) -> Self {
        std::hint::select_unpredictable(self.meets(wanted), self & wanted, self)
    }

    /// Each cell by itself, lowest first.
    #[inline(always)]
    fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let cell = self.lowest();
            self &= !cell;
            cell.any().then_some(cell)
        })
    }

    /// One rank higher.
    #[inline(always)]
    fn up(self) -> Self {
        self << Self::ROW
    }

    #[inline(always)]
    fn down(self) -> Self {
        self >> Self::ROW
    }

    /// These, and the cells of their suits that are at most `ranks` away.
    #[inline(always)]
    fn spread(self, ranks: u32) -> Self {
        (0..ranks).fold(self, |cells, _| cells | cells.up() | cells.down())
    }

    /// Every cell of each row whose lowest bit is set.
    #[inline(always)]
    fn flagged_rows(self) -> Self {
        (self & Self::FIRSTS).times((1 << Self::ROW) - 1)
    }

    /// Every cell of each row that these touch.
    #[inline(always)]
    fn whole_rows(self) -> Self {
        (0..Self::ROW.ilog2()).fold(self, |cells, step| cells | cells >> (1 << step)).flagged_rows()
    }

    /// Every cell of each suit that these touch.
    #[inline(always)]
    fn whole_suits(self) -> Self {
        let lowest_row = (0..ROWS.ilog2()).fold(self, |cells, step| cells | cells >> (Self::ROW << step));
        (0..ROWS.ilog2()).fold(lowest_row, |cells, step| cells | cells << (Self::ROW << step))
    }

    /// Every cell of each row in which the number written is at least `least`.
    #[inline(always)]
    fn rows_with(self, least: u32) -> Self {
        ((self + Self::FIRSTS.times((1 << (Self::ROW - 1)) - least)) >> (Self::ROW - 1)).flagged_rows()
    }
}

macro_rules! integer_methods {
    ($word:ty) => {
        const ROW: u32 = <$word>::BITS / ROWS;
        const EMPTY: $word = 0;
        const FIRSTS: $word = <$word>::MAX / ((1 << Self::ROW) - 1);
        const CELLS: &[$word; 256] = &{
            let (mut cells, mut index) = ([0; 256], 0);
            while index < cells.len() {
                if let Some((rank, suit)) = Card::at(index).rank_and_suit()
                    && rank as u32 <= ROWS
                    && (suit as u32) < Self::ROW
                {
                    cells[index] = 1 << (Self::ROW * (rank as u32 - 1) + suit as u32);
                }
                index += 1;
            }
            cells
        };

        #[inline(always)]
        fn count(self) -> u32 {
            self.count_ones()
        }

        #[inline(always)]
        fn index(self) -> u32 {
            self.trailing_zeros()
        }

        #[inline(always)]
        fn highest(self) -> $word {
            self.checked_ilog2().map_or(0, |index| 1 << index)
        }

        #[inline(always)]
        fn lowest(self) -> $word {
            self & self.wrapping_neg()
        }

        #[inline(always)]
        fn times(self, value: u32) -> $word {
            self * <$word>::from(value)
        }

        #[inline(always)]
        fn row_counts(self) -> $word {
            let pairs = self - (self >> 1 & (<$word>::MAX / 3));
            let fours = (pairs & (<$word>::MAX / 5)) + (pairs >> 2 & (<$word>::MAX / 5));
            if Self::ROW == 4 { fours } else { (fours + (fours >> 4)) & (<$word>::MAX / 17) }
        }
    };
}

impl Word for u64 {
    integer_methods!(u64);

    #[inline(always)]
    fn of_suits(first: u64, _: u64) -> u64 {
        first
    }

    #[inline(always)]
    fn as_standard(self) -> Option<Cells> {
        Some(Cells::from_bits(self)).filter(|cells| cells.is_subset(Cells::NATURALS))
    }
}

impl Word for u128 {
    integer_methods!(u128);

    #[inline(always)]
    fn of_suits(first: u64, others: u64) -> u128 {
        // Gives each of eight ranks a byte of its own.
        let widen = |ranks: u64| {
            let ranks = ranks & 0xFFFF_FFFF;
            let ranks = (ranks | ranks << 16) & 0x0000_FFFF_0000_FFFF;
            let ranks = (ranks | ranks << 8) & 0x00FF_00FF_00FF_00FF;
            (ranks | ranks << 4) & 0x0F0F_0F0F_0F0F_0F0F
        };
        let half = |shift: u32| u128::from(widen(first >> shift) | widen(others >> shift) << 4);
        if first | others == 0 { 0 } else { half(0) | half(32) << 64 }
    }

    #[inline(always)]
    fn as_standard(self) -> Option<Cells> {
        // Packs the low halves of eight bytes.
        let narrow = |ranks: u64| {
            let ranks = (ranks | ranks >> 4) & 0x00FF_00FF_00FF_00FF;
            let ranks = (ranks | ranks >> 8) & 0x0000_FFFF_0000_FFFF;
            (ranks | ranks >> 16) & 0xFFFF_FFFF
        };
        let has_few_suits = !self.meets(Self::FIRSTS.times(0xF0));
        has_few_suits.then(|| narrow(self as u64) | narrow((self >> 64) as u64) << 32)?.as_standard()
    }
}
