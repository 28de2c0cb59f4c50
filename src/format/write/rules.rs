//! The columns in which a table says its own rules, so that it reads back with no option.

use crate::format::constraints;
use crate::record::{Board, Column, Kind, Role, Value};
use crate::variant::{Notation, Symbols};

/// In the order in which a table has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleColumn {
    Regions,
    Constraints,
    Size,
    Variant,
    Symbols,
}

impl RuleColumn {
    pub const ALL: [Self; 5] = [Self::Regions, Self::Constraints, Self::Size, Self::Variant, Self::Symbols];

    /// Those that a table needs for boards of this notation, and for what its inputs have `stated`.
    pub fn needed_for(notation: Notation, stated: &[Self]) -> Vec<Self> {
        let is_needed = |column: &Self| match column {
            Self::Size | Self::Variant => !notation.is_classic() || !stated.is_empty(),
            _ => column.is_needed_by(notation) || stated.contains(column),
        };
        Self::ALL.into_iter().filter(is_needed).collect()
    }

    /// The one that an input's field is, if it is one.
    pub fn of_field(name: &str, role: Role) -> Option<Self> {
        Self::ALL.into_iter().find(|column| role == Role::Rules && column.name().eq_ignore_ascii_case(name.trim()))
    }

    /// Whether a line or a grid has a place for it too.
    pub fn stands_beside_board(self) -> bool {
        matches!(self, Self::Regions | Self::Constraints)
    }

    /// Whether a table with this board has it.
    pub fn is_needed_for(self, board: Board) -> bool {
        let is_for_constraints = matches!(self, Self::Constraints | Self::Size | Self::Variant);
        self.is_needed_by(board.notation()) || (is_for_constraints && board.constrained().is_some())
    }

    fn is_needed_by(self, notation: Notation) -> bool {
        match self {
            Self::Regions => notation.has_regions(),
            Self::Constraints => false,
            Self::Size | Self::Variant => !notation.is_classic(),
            Self::Symbols => notation.symbols != Symbols::standard(notation.rules.size),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Regions => "regions",
            Self::Constraints => constraints::COLUMN,
            Self::Size => "size",
            Self::Variant => "variant",
            Self::Symbols => "symbols",
        }
    }

    pub fn kind(self) -> Kind {
        if self == Self::Size { Kind::Integer } else { Kind::Text }
    }

    pub fn column(self) -> Column {
        Column::new(self.name(), self.kind(), Role::Rules)
    }

    /// A malformed record has no board.
    pub fn value(self, board: Option<Board<'_>>) -> Value<'_> {
        let Some(board) = board else { return Value::Null };
        let notation = board.notation();
        match self {
            Self::Regions => board.regions().into(),
            Self::Constraints => board.constrained().map(constraints::text_of).into(),
            Self::Size => notation.side().into(),
            Self::Variant => notation.rules.variant.name().into(),
            Self::Symbols => self.is_needed_by(notation).then(|| notation.symbols.to_string()).into(),
        }
    }
}
