//! What a reader must be told before it can make a board of some symbols.

use super::board::Board;
use super::rules::{Rules, Size, Variant};
use super::symbols::Symbols;

/// The rules of a run's boards, and the symbols that they are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub rules: Rules,
    pub symbols: Symbols,
}

impl Default for Notation {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl Notation {
    pub const CLASSIC: Self = Self { rules: Rules::CLASSIC, symbols: Symbols::standard(Size::NINE) };

    /// `None` for classic 9×9 in its usual digits, which has its own readers and engines. Fails with the reason.
    pub fn new(size: Size, variant: Variant, symbols: Option<&str>) -> Result<Option<Self>, String> {
        let (rules, standard) = (Rules::new(size, variant)?, Symbols::standard(size));
        let symbols = symbols.map_or(Ok(standard), |text| Symbols::parse(text, size))?;
        Ok((rules != Rules::CLASSIC || symbols != standard).then_some(Self { rules, symbols }))
    }

    /// Whether its boards are a [`Grid`](crate::Grid)'s.
    pub fn is_classic(self) -> bool {
        self == Self::CLASSIC
    }

    /// From the classic one, if at all.
    pub fn differs_only_in_size(self) -> bool {
        self.rules.variant == Variant::Classic && self.symbols == Symbols::standard(self.rules.size)
    }

    pub fn side(self) -> usize {
        self.rules.size.side()
    }

    pub fn cells(self) -> usize {
        self.rules.size.cells()
    }

    pub fn has_regions(self) -> bool {
        self.rules.variant == Variant::Jigsaw
    }

    /// The classic rules of its size, in its symbols.
    pub fn without_regions(self) -> Self {
        Self { rules: Rules { variant: Variant::Classic, ..self.rules }, ..self }
    }

    /// See [`Board::new`].
    pub fn board(self, values: &[u8], regions: Option<&[u8]>) -> Result<Board, String> {
        Ok(Board::new(self.rules, values, regions)?.with_symbols(self.symbols))
    }
}
