use super::clue::{Demand, Source};
use super::{Sheet, grade};
use crate::board::ones;
use crate::logic::{Grade, Technique, TechniqueSet};
use crate::random::Random;
use crate::variant::Board;
use crate::variant::constraint::{Constraint, Kind};
use crate::variant::explain::explain;
use crate::variant::layout::Layout;
use crate::variant::path::LADDER;
use crate::variant::rules::{CellName, Rules, Size, Variant};
use crate::variant::samples::{cages, empty, filled, mixture, sum, with_givens};

/// Holds every step to a solution, which need not be the only one, and the grade to the steps.
fn check(puzzle: &Board, full: &Board) -> TechniqueSet {
    let digit = |CellName { row, column }| {
        full.symbols().symbol(full.values()[usize::from(row) * full.side() + usize::from(column)])
    };
    let (steps, graded) = (explain(puzzle), grade(puzzle));
    for step in steps.iter().filter(|step| step.technique.is_some()) {
        assert!(step.placement.is_none_or(|(cell, placed)| digit(cell) == placed), "{step} in {puzzle:?}");
        assert!(step.removals.iter().all(|&(cell, removed)| digit(cell) != removed), "{step} in {puzzle:?}");
        assert_ne!(step.placement.is_none(), step.removals.is_empty(), "{step}");
    }
    let placed = steps.iter().filter(|step| step.placement.is_some()).count();
    let used: TechniqueSet = steps.iter().filter_map(|step| step.technique).collect();
    let hardest = LADDER.iter().filter(|rung| used.contains(rung.0)).map(|rung| rung.1).max().unwrap_or(Grade::Easy);
    let is_solved = puzzle.clues() + placed == full.clues();
    assert_eq!((graded.grade, graded.techniques), (if is_solved { hardest } else { Grade::Expert }, used));
    used
}

#[test]
fn killers_use_every_technique_of_constraints_soundly() {
    let (mut random, mut used) = (Random::new(1, &[]), Vec::new());
    for (side, longest) in [(4, 3), (6, 3), (6, 5), (9, 3), (9, 4), (9, 5)].repeat(3) {
        let full = filled(&empty(side), &mut random);
        let full = full.clone().with_constraints(cages(&full, longest, &mut random)).unwrap();
        used.extend(check(&with_givens(&full, 0, &mut random), &full).iter());
    }
    for technique in Technique::all().filter(|technique| technique.needs_constraints()) {
        assert!(used.contains(&technique), "{technique}");
    }
}

#[test]
fn steps_are_sound_under_any_mixture_of_constraints() {
    let mut random = Random::new(2, &[]);
    for side in [4, 4, 6, 6, 8, 9].repeat(10) {
        let full = filled(&empty(side), &mut random);
        let full = full.clone().with_constraints(mixture(&full, &mut random)).unwrap();
        check(&with_givens(&full, random.below(side * side / 2), &mut random), &full);
    }
}

#[test]
fn a_clue_keeps_the_digits_that_plain_enumeration_does() {
    let mut random = Random::new(3, &[]);
    for side in [6, 9].repeat(6) {
        let full = filled(&empty(side), &mut random);
        let board = empty(side).with_constraints(mixture(&full, &mut random)).unwrap();
        let layout = Layout::of(&board);
        let sheet = Sheet::new(&layout, &board);
        for clue in sheet.clues.iter().filter(|clue| clue.cells.len() <= 4) {
            let marks = std::array::from_fn(|_| random.below(1 << side) as u16 | 1 << random.below(side));
            let (cells, mut kept, mut found): (Vec<_>, _, _) = (clue.cells.iter().collect(), marks, [0; 81]);
            clue.narrow(&mut kept, &sheet.peers);
            let mut fillings = vec![[0u8; 81]];
            for &cell in &cells {
                let with = |mut values: [u8; 81], digit: usize| {
                    let is_seen = cells
                        .iter()
                        .any(|&other| sheet.peers[cell].contains(other) && values[other] == digit as u8 + 1);
                    values[cell] = digit as u8 + 1;
                    (!is_seen).then_some(values)
                };
                fillings = fillings
                    .iter()
                    .flat_map(|&values| ones(marks[cell]).filter_map(move |digit| with(values, digit)))
                    .collect();
            }
            let Source::Constraint(nth) = clue.source else { unreachable!() };
            let mut parts = Vec::new();
            board.for_each_part(|of, part| parts.extend(Some(part).filter(|_| of == nth)));
            for values in fillings.iter().filter(|values| parts.iter().all(|part| part.broken_by(*values).is_none())) {
                cells.iter().for_each(|&cell| found[cell] |= 1 << (values[cell] - 1));
            }
            // Cells of a longer line or a sum may see each other in ways that a clue passes over.
            let is_exact =
                cells.len() == 2 && !matches!(clue.demand, Demand::Sum { .. }) || matches!(clue.demand, Demand::Set(_));
            for &cell in &cells {
                assert_eq!(if is_exact { kept[cell] } else { kept[cell] & found[cell] }, found[cell], "{parts:?}");
            }
        }
    }
}

#[test]
fn units_are_graded_alike_whether_a_variant_or_a_constraint_states_them() {
    let (mut random, size) = (Random::new(4, &[]), Size::NINE);
    let diagonal = Board::new(Rules::new(size, Variant::Diagonal).unwrap(), &[0; 81], None).unwrap();
    let stated =
        empty(9).with_constraints([-1, 1].map(|sign| Constraint::new(Kind::Diagonal, sign, [])).into()).unwrap();
    for _ in 0..10 {
        let puzzle = with_givens(&filled(&diagonal, &mut random), 35, &mut random);
        assert_eq!(grade(&stated.with_values(puzzle.values())), grade(&puzzle));
    }
}

#[test]
fn a_board_that_singles_fill_against_a_constraint_is_not_solved() {
    let full = filled(&empty(6), &mut Random::new(6, &[]));
    let mut values = full.values().to_vec();
    values[0] = 0;
    let total = sum(&full, &[0, 7, 14, 21, 28, 35]);
    for (total, expected) in [(total, Grade::Easy), (total + 1, Grade::Expert)] {
        let puzzle = full.with_values(&values).with_constraints(vec![Constraint::new(Kind::LittleKiller, total, [0])]);
        assert_eq!(grade(&puzzle.unwrap()).grade, expected);
    }
}

#[test]
fn more_givens_never_make_a_puzzle_harder() {
    let mut random = Random::new(7, &[]);
    for _ in 0..10 {
        let full = filled(&empty(6), &mut random);
        let full = full.clone().with_constraints(cages(&full, 5, &mut random)).unwrap();
        let (mut values, mut order): (_, Vec<_>) = ([0; 36], (0..36).collect());
        random.shuffle(&mut order);
        let grades = order[..12].iter().map(|&cell| {
            values[cell] = full.values()[cell];
            grade(&full.with_values(&values)).grade
        });
        assert!(grades.is_sorted_by(|earlier, later| earlier >= later));
    }
}

#[test]
fn givens_that_cannot_be_completed_end_the_steps() {
    let mut random = Random::new(5, &[]);
    for side in [4, 6, 9].repeat(4) {
        let [full, other] = [(); 2].map(|()| filled(&empty(side), &mut random));
        let constraints = [cages(&full, 4, &mut random), mixture(&full, &mut random)].concat();
        let puzzle = with_givens(&other.with_constraints(constraints).unwrap(), side, &mut random);
        assert!(explain(&puzzle).len() <= side.pow(3));
    }
}

/// The words of the first step of a technique, on a 9x9 board with these givens.
fn told(technique: Technique, givens: &[(usize, u8)], constraints: &[(Kind, i32, &[usize])]) -> String {
    let mut values = [0; 81];
    givens.iter().for_each(|&(cell, value)| values[cell] = value);
    let constraints = constraints.iter().map(|&(kind, number, cells)| Constraint::new(kind, number, cells.to_vec()));
    let board = empty(9).with_values(&values).with_constraints(constraints.collect()).unwrap();
    explain(&board).iter().find(|step| step.technique == Some(technique)).unwrap().to_string()
}

#[test]
fn steps_are_told_in_a_players_words() {
    use {Kind::*, Technique::*};
    assert_eq!(
        told(AllowedDigits, &[], &[(Cage, 15, &[0, 1])]),
        "The cage of 15 at r1c1 can only be 6+9 or 7+8, so remove 1, 2, 3, 4 and 5 from r1c1 and r1c2"
    );
    assert_eq!(
        told(AllowedDigits, &[], &[(Thermo, 0, &[0, 1])]),
        "The thermometer at r1c1 needs r1c1 < r1c2, so remove 1 from r1c2; 9 from r1c1"
    );
    assert_eq!(
        told(AllowedDigits, &[(0, 9), (1, 2)], &[(Arrow, 0, &[0, 1, 2])]),
        "The arrow at r1c1 needs r1c2 + r1c3 = r1c1, given 9 in r1c1 and 2 in r1c2: r1c3 is 7"
    );
    assert_eq!(
        told(InniesOuties, &[], &[(Cage, 20, &[0, 1, 2, 3]), (Cage, 18, &[4, 5, 6, 7])]),
        "Row 1 adds up to 45 and the cages within it to 20+18 = 38, which leaves r1c9 = 7"
    );
    assert_eq!(
        told(
            HiddenSingleBox,
            &[(1, 2), (2, 3), (9, 4), (10, 5), (11, 6), (18, 7), (19, 8), (31, 1)],
            &[(AntiKnight, 0, &[])]
        ),
        "Box 1 has one place left for 1: r1c1, given the anti-knight rule"
    );
}
