//! The keys that are the same to read and to write.

use crate::variant::Kind;

/// Those that are `true`, each with its constraint's number.
pub const SWITCHES: [(&str, Kind, i32); 5] = [
    ("diagonal+", Kind::Diagonal, 1),
    ("diagonal-", Kind::Diagonal, -1),
    ("antiknight", Kind::AntiKnight, 0),
    ("antiking", Kind::AntiKing, 0),
    ("disjointgroups", Kind::DisjointSets, 0),
];

/// Those of lines. Some need a drawing in `line` as well, and have the colour and the name of that.
pub const LINES: [(&str, Kind, Option<[&str; 2]>); 5] = [
    ("thermometer", Kind::Thermo, None),
    ("palindrome", Kind::Palindrome, None),
    ("renban", Kind::Renban, Some(["#C060C0", "Renban"])),
    ("whispers", Kind::Whisper, Some(["#60C060", "Whispers"])),
    ("regionsumline", Kind::RegionSumLine, Some(["#2ECBFF", "Region Sum Line"])),
];

/// How far the neighbours on every whisper of a link differ.
pub const WHISPER: i32 = 5;
