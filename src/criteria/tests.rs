use super::demands::closed;
use super::*;
use crate::board::{Puzzle, Symmetry};
use crate::generate::Generator;
use crate::logic::{Grade, Rater, Rating, Technique};

#[test]
fn any_kind_of_range_is_closed() {
    assert_eq!(
        [closed(.., 81), closed(17..20, 81), closed(30.., 81), closed(..=99, 81)],
        [0..=81, 17..=19, 30..=81, 0..=81]
    );
    assert_eq!(closed(17..=17, 81), 17..=17);
    assert!(closed(..0, 81).is_empty() && closed(82.., 81).is_empty());
}

#[test]
fn bands_hold_just_the_ratings_that_suit_grade_and_range() {
    let scale = || (0..=200).map(Rating::from_tenths);
    for chosen in 1..32 {
        let grades: Vec<_> = Grade::ALL.into_iter().filter(|&grade| chosen >> grade as u8 & 1 == 1).collect();
        for (low, high) in [(0, 200), (15, 15), (14, 80), (30, 20), (79, 120)] {
            let range = Rating::from_tenths(low)..=Rating::from_tenths(high);
            let bands = Criteria::new().difficulty(grades.clone()).rating(range.clone()).bands().collect::<Vec<_>>();
            let suits = |rating: &Rating| range.contains(rating) && grades.contains(&Grade::of(*rating));
            assert!(scale().filter(suits).eq(scale().filter(|rating| bands.iter().any(|band| band.contains(rating)))));
            assert!(bands.windows(2).all(|pair| pair[0].end().tenths() + 1 < pair[1].start().tenths()));
        }
    }
}

/// Two puzzles of each grade.
fn graded_puzzles() -> Vec<Puzzle> {
    let bank = Generator::new(&Criteria::new().difficulty(Grade::ALL), 1).unwrap().generate(0..10);
    bank.into_iter().map(|made| made.puzzle.into()).collect()
}

/// For each puzzle under a ceiling: whether it passes, or `None` if that is left open. `sift` and `shortfalls` agree.
fn answers(criteria: &Criteria, ceiling: Rating, puzzles: &[Puzzle]) -> Vec<Option<bool>> {
    let mut examiner = Examiner::new(criteria).ceiling(ceiling);
    let (verdicts, mut passing) = (examiner.solve(puzzles), bitvec::bitvec![1; puzzles.len()]);
    let undecided = examiner.sift(puzzles, &verdicts, &mut passing);
    let answer = |(place, shortfalls): (usize, Vec<Shortfall>)| {
        assert_eq!(passing[place], shortfalls.is_empty());
        let is_open = !passing[place] && shortfalls.iter().all(|shortfall| shortfall.name == Shortfall::UNDECIDED);
        assert_eq!(undecided[place], is_open, "{shortfalls:?}");
        (!is_open).then_some(passing[place])
    };
    examiner.shortfalls(puzzles, &verdicts).into_iter().enumerate().map(answer).collect()
}

#[test]
fn a_ceiling_leaves_a_question_open_and_never_changes_an_answer() {
    let (puzzles, any, rating) = (graded_puzzles(), Criteria::new, Rating::from_tenths);
    let ratings: Vec<_> = puzzles.iter().map(|puzzle| Rater::new().rate(puzzle).unwrap().er).collect();
    let cases = [
        any().difficulty([Grade::Medium, Grade::Expert]),
        any().difficulty([Grade::Easy, Grade::Extreme]),
        any().rating(rating(26)..).minimal(true),
        any().technique(Technique::Pointing),
        any().technique(Technique::NakedSingle).rating(..=rating(72)),
    ];
    for criteria in &cases {
        for ceiling in [0, 12, 24, 25, 49, 72, 79, 200].map(rating) {
            for ((answer, puzzle), &er) in answers(criteria, ceiling, &puzzles).into_iter().zip(&puzzles).zip(&ratings)
            {
                match answer {
                    Some(passes) => assert_eq!(passes, criteria.accepts(puzzle), "{criteria:?} {ceiling} {puzzle}"),
                    None => assert!(er > ceiling, "{criteria:?} {ceiling} {puzzle}"),
                }
            }
        }
    }
}

#[test]
fn a_ceiling_decides_all_that_it_can() {
    let (puzzles, top_of_hard) = (graded_puzzles(), Rating::from_tenths(49));
    let of = |grades: &[Grade]| answers(&Criteria::new().difficulty(grades.to_vec()), top_of_hard, &puzzles[..5]);
    let (yes, no) = (Some(true), Some(false));
    assert_eq!(of(&[Grade::Hard]), [no, no, yes, no, no]);
    assert_eq!(of(&[Grade::Expert]), [no, no, no, None, None]);
    assert_eq!(of(&[Grade::Expert, Grade::Extreme]), [no, no, no, yes, yes]);

    let criteria = Criteria::new().difficulty([Grade::Expert]);
    let mut examiner = Examiner::new(&criteria).ceiling(top_of_hard);
    let verdicts = examiner.solve(&puzzles);
    let shortfall = &examiner.shortfalls(&puzzles, &verdicts)[3][0];
    assert_eq!(shortfall.detail.neutral(), "rated above 4.9 and no further, which leaves its difficulty open");
}

#[test]
fn only_demands_on_the_layout_accept_a_board_with_many_solutions() {
    let empty = crate::board::Grid::EMPTY.into();
    assert!(Criteria::new().clues(..5).symmetry(Symmetry::Flip).accepts(&empty));
    assert!(!Criteria::new().clues(1..).accepts(&empty));
    assert!(!Criteria::new().minimal(true).accepts(&empty));
    assert!(!Criteria::new().rating(..).accepts(&empty));
}
