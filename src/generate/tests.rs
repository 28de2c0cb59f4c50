use super::carve::{Carving, carve, groups};
use super::clues::Clues;
use super::helpers::Helpers;
use super::singles::Singles;
use super::solution::random_solution;
use super::*;
use crate::board::Cell;
use crate::board::{Puzzle, Symmetry};
use crate::logic::{Grade, Level, Minutes, Rater, Rating, SolvePath, Technique, TechniqueSet};
use crate::random::Random;
use crate::solve::lanes::{LaneWork, Vectors};
use crate::solve::{Engine, Solver, Verdict};
use std::collections::HashSet;

fn bank(criteria: &Criteria, count: u64) -> Vec<Generated> {
    let bank = Generator::new(criteria, 1).unwrap().generate(0..count);
    assert_eq!(bank.len() as u64, count);
    bank
}

/// By the textbook engine, which the generator does not use.
fn verdict(grid: Grid) -> Verdict {
    Solver::new(Engine::Forward).solve(&grid.into())
}

fn can_go(mut grid: Grid, cells: impl Iterator<Item = Cell>) -> bool {
    cells.for_each(|cell| grid.set(cell, None));
    matches!(verdict(grid), Verdict::Unique(_))
}

fn rate(made: &Generated) -> crate::logic::Assessment {
    assert_eq!(verdict(made.puzzle), Verdict::Unique(made.solution));
    Rater::new().rate(&Puzzle::from(made.puzzle)).unwrap()
}

fn rating(tenths: u8) -> Rating {
    Rating::from_tenths(tenths)
}

#[test]
fn grades_take_turns_with_their_usual_clues_and_grids_of_their_own() {
    let bank = bank(&Criteria::new().difficulty(Grade::ALL), 30);
    for (made, grade) in bank.iter().zip(Grade::ALL.into_iter().cycle()) {
        assert_eq!(rate(made).grade(), grade);
        let usual = [36..=45, 28..=35].get(grade as usize).cloned().unwrap_or(17..=32);
        assert!(usual.contains(&made.puzzle.clues()), "{made:?}");
    }
    assert_eq!(bank.iter().map(|made| made.solution.canonical()).collect::<HashSet<_>>().len(), 30);
}

#[test]
fn a_place_does_not_depend_on_its_company() {
    let hard = bank(&Criteria::new().difficulty([Grade::Hard]), 60);
    let mixed = Generator::new(&Criteria::new().difficulty([Grade::Easy, Grade::Hard]), 1).unwrap();
    let mixed = mixed.threads(NonZeroUsize::new(3).unwrap()).generate(80..120);
    assert!(mixed.iter().skip(1).step_by(2).eq(&hard[40..]));
    assert_ne!(Generator::new(&Criteria::new().difficulty([Grade::Hard]), 2).unwrap().generate(0..1)[0], hard[0]);
}

#[test]
fn no_symmetric_group_of_clues_can_go() {
    for symmetry in Symmetry::ALL {
        for made in bank(&Criteria::new().symmetry(symmetry), 3) {
            assert_eq!(verdict(made.puzzle), Verdict::Unique(made.solution));
            assert_eq!(symmetry.broken_at(&made.puzzle), None);
            assert!(made.puzzle.filled().all(|(cell, _)| !can_go(made.puzzle, symmetry.orbit(cell))));
        }
    }
}

#[test]
fn carving_takes_the_clues_that_the_definition_does() {
    for (symmetry, fewest) in Symmetry::ALL.into_iter().flat_map(|symmetry| [(symmetry, 0), (symmetry, 34)]) {
        let mut random = Random::new(fewest as u64, &[symmetry as u64]);
        let solution = random_solution(&mut random);
        let full = Generated { puzzle: solution, solution };
        let half_carved = carve(&mut Solver::default(), vec![Carving::new(full, 50, symmetry, &mut random)])[0];
        for start in [full, half_carved] {
            let (mut expected, mut order) = (start.puzzle, groups(&start.puzzle, symmetry));
            random.clone().shuffle(&mut order);
            for group in order.into_iter().rev().map(|first| symmetry.orbit(first)) {
                if expected.clues() >= fewest + group.clone().count() && can_go(expected, group.clone()) {
                    group.for_each(|cell| expected.set(cell, None));
                }
            }
            // Enough copies for the batch engine.
            let carvings = (0..40).map(|_| Carving::new(start, fewest, symmetry, &mut random.clone())).collect();
            assert_eq!(carve(&mut Solver::default(), carvings), [Generated { puzzle: expected, solution }; 40]);
        }
    }
}

#[test]
fn each_lane_is_carved_as_if_alone_at_every_vector_level() {
    let (mut single, mut starts, mut expected) = (Solver::new(Engine::Single), Vec::new(), Vec::new());
    // More than the widest block holds.
    for number in 0..600 {
        let mut random = Random::new(2, &[number]);
        let (solution, symmetry) = (random_solution(&mut random), Symmetry::ALL[number as usize % 12 / 2]);
        let (symmetry, mut puzzle) = (if number % 2 == 0 { Symmetry::None } else { symmetry }, solution);
        let mut order = groups(&solution, symmetry);
        random.clone().shuffle(&mut order);
        for first in order.into_iter().rev() {
            let mut fewer = puzzle;
            symmetry.orbit(first).for_each(|cell| fewer.set(cell, None));
            if single.count(&fewer.into(), 2).found() == 1 {
                puzzle = fewer;
            }
        }
        starts.push((Generated { puzzle: solution, solution }, symmetry, random));
        expected.push(Generated { puzzle, solution });
    }
    for level in VectorLevel::available() {
        let carvings =
            starts.iter().map(|(start, symmetry, random)| Carving::new(*start, 0, *symmetry, &mut random.clone()));
        assert!(carve(&mut Solver::default().vector_level(level), carvings.collect()) == expected, "{level:?}");
    }
}

#[test]
fn the_last_clue_of_a_rectangle_is_needed_without_a_search() {
    struct Rectangle;
    impl LaneWork for Rectangle {
        type Output = [bool; 4];

        fn run<V: Vectors>(self, vectors: V, _: &Solver) -> [bool; 4] {
            // r4c6 and r5c9 hold 1, and r4c9 and r5c6 hold 3.
            let solution: Grid =
                "534678912672195348198342567859761423426853791713924856961537284287419635345286179".parse().unwrap();
            let mut clues = Clues::new(vectors, [Generated { puzzle: solution, solution }].iter());
            [(3, 5), (4, 8), (3, 8), (4, 5)].map(|(row, column)| {
                clues.remove(0, Cell::at(row, column));
                let needed = clues.judge();
                assert_eq!(clues.on_trial().count(), 0);
                needed.count() == 1
            })
        }
    }
    assert_eq!(Solver::default().in_lanes(Rectangle), [false, false, false, true]);
}

#[test]
fn filling_in_singles_changes_no_rating_above_theirs() {
    let bank = bank(&Criteria::new(), 300);
    let er = |puzzle: Grid, made: &Generated| {
        let rated = Rater::new().assess(&puzzle.into(), &made.solution, rating(62));
        (rated.er, rated.capped)
    };
    for singles in [Singles::HiddenInBoxes, Singles::All] {
        let (boards, floor) = (singles.fill(&bank), (singles.rating(), false));
        for (made, &board) in bank.iter().zip(&boards) {
            assert_eq!(er(board, made).max(floor), er(made.puzzle, made).max(floor), "{made:?}");
        }
        assert!(bank.iter().zip(&boards).filter(|(made, board)| board.clues() > made.puzzle.clues()).count() > 250);
    }
}

#[test]
fn minimal_means_every_single_clue_even_with_a_symmetry_or_an_easy_grade() {
    let minimal = Criteria::new().minimal(true);
    for criteria in [minimal.clone().symmetry(Symmetry::Rotate180), minimal.difficulty([Grade::Easy])] {
        for made in bank(&criteria, 2) {
            assert!(made.puzzle.filled().all(|(cell, _)| !can_go(made.puzzle, [cell].into_iter())));
        }
    }
}

#[test]
fn clue_counts_are_met_exactly() {
    let cases = [(21, Symmetry::None), (30, Symmetry::Rotate180), (33, Symmetry::Rotate90), (81, Symmetry::Flip)];
    for (clues, symmetry) in cases {
        for made in bank(&Criteria::new().clues(clues..=clues).symmetry(symmetry), 2) {
            assert_eq!((made.puzzle.clues(), symmetry.broken_at(&made.puzzle)), (clues, None));
            assert_eq!(verdict(made.puzzle), Verdict::Unique(made.solution));
        }
    }
}

#[test]
fn rare_ratings_and_techniques_are_reached() {
    assert!(rate(&bank(&Criteria::new().rating(rating(90)..), 1)[0]).er >= rating(90));
    assert_eq!(rate(&bank(&Criteria::new().rating(rating(32)..=rating(32)), 1)[0]).er, rating(32));
    let loops = Generator::new(&Criteria::new().rating(rating(49)..=rating(49)), 9).unwrap().generate(0..1);
    assert_eq!(rate(&loops[0]).er, rating(49));
    let swordfish = bank(&Criteria::new().technique(Technique::Swordfish), 1);
    assert!(rate(&swordfish[0]).techniques.contains(Technique::Swordfish));
}

#[test]
fn the_easiest_demands_are_met_too() {
    for technique in Technique::all().take(4) {
        assert!(rate(&bank(&Criteria::new().technique(technique), 1)[0]).techniques.contains(technique));
    }
    assert_eq!(rate(&bank(&Criteria::new().rating(..=rating(10)).clues(70..), 1)[0]).er, rating(10));
    assert_eq!(bank(&Criteria::new().rating(..=rating(0)).clues(81..), 1)[0].puzzle.clues(), 81);
}

fn on_the_player_s_path(made: &Generated) -> Vec<Technique> {
    Rater::new().path(SolvePath::Player).steps(&made.puzzle.into()).unwrap().map(|step| step.technique).collect()
}

#[test]
fn a_lesson_needs_its_technique_and_nothing_harder() {
    for technique in [Technique::NakedPair, Technique::XyWing, Technique::Skyscraper, Technique::XyChain] {
        for made in bank(&Criteria::new().technique(technique), 2) {
            assert_eq!(on_the_player_s_path(&made).into_iter().max(), Some(technique));
            assert!(TechniqueSet::ONLY_PLAYER.contains(technique) || rate(&made).technique == Some(technique));
            assert!(
                !Criteria::new().without(technique).accepts(&made.puzzle.into()) || technique == Technique::XyChain
            );
        }
    }
}

#[test]
fn a_technique_that_is_done_without_is_on_neither_path() {
    let barred: TechniqueSet = "locked-candidates".parse().unwrap();
    let criteria = Criteria::new().difficulty([Grade::Hard]).without(barred);
    for made in bank(&criteria, 2) {
        assert!(!rate(&made).techniques.intersects(barred) && criteria.accepts(&made.puzzle.into()));
        assert!(on_the_player_s_path(&made).into_iter().all(|technique| !barred.contains(technique)));
    }
}

#[test]
fn levels_take_turns_and_times_are_met() {
    let playtime = |made: &Generated| Rater::new().playtime(&made.puzzle.into()).unwrap();
    let levels: Vec<_> = (1..=10).filter_map(Level::new).collect();
    let all = bank(&Criteria::new().level(levels.clone()), 10);
    assert!(all.iter().map(|made| playtime(made).level).eq(levels.clone()));
    assert_eq!(bank(&Criteria::new().level([levels[3]]), 1)[0], all[3]);
    for minutes in
        [0..=10, 60..=65].map(|tenths| Minutes::from_tenths(*tenths.start())..=Minutes::from_tenths(*tenths.end()))
    {
        assert!(minutes.contains(&playtime(&bank(&Criteria::new().minutes(minutes.clone()), 1)[0]).minutes));
    }
}

#[test]
#[ignore = "takes a minute"]
fn each_level_takes_longer_than_the_last_and_no_fewer_hard_steps() {
    let medians = (1..=10).filter_map(Level::new).map(|level| {
        let playtime = |made: &Generated| Rater::new().playtime(&made.puzzle.into()).unwrap();
        let (mut minutes, mut steps): (Vec<_>, Vec<_>) = bank(&Criteria::new().level([level]), 101)
            .iter()
            .map(playtime)
            .map(|it| (it.minutes, it.hard_steps))
            .unzip();
        (f64::from(*minutes.select_nth_unstable(50).1), *steps.select_nth_unstable(50).1)
    });
    let medians: Vec<_> = medians.collect();
    let rises = |pair: &[(f64, usize)]| (1.15..=2.0).contains(&(pair[1].0 / pair[0].0)) && pair[1].1 >= pair[0].1;
    assert!(medians.windows(2).all(rises), "{medians:?}");
}

#[test]
fn a_hopeless_search_ends_at_its_time_limit() {
    let criteria = Criteria::new().clues(17..=17).symmetry(Symmetry::Rotate90);
    assert_eq!(Generator::new(&criteria, 1).unwrap().time_limit(Duration::from_millis(200)).generate(0..5), []);
}

#[test]
fn impossible_criteria_are_refused_with_the_reason() {
    let any = Criteria::new;
    let cases = [
        (any().clues(..17), "fewer than 17 clues"),
        (any().clues(90..), "range of clues is empty"),
        (any().clues(41..).minimal(true), "more than 40 clues"),
        (any().clues(26..=27).symmetry(Symmetry::Rotate90), "makes 25 or 28"),
        (
            any().difficulty([Grade::Hard, Grade::Easy]).technique(Technique::XWing),
            "at least 3.2, and easy ends at 1.4",
        ),
        (any().difficulty([Grade::Hard]).rating(rating(70)..), "hard runs from 2.5 to 4.9"),
        (any().rating(..rating(30)).technique(Technique::XWing), "asked for is at most 2.9"),
        (any().rating(rating(63)..=rating(64)), "no step has such a rating"),
        (any().technique(Technique::DirectClaiming), "no path uses direct-claiming"),
        (any().clues(78..).difficulty([Grade::Medium]), "only last values"),
        (any().clues(81..).technique(Technique::LastValue), "a full grid rates 0.0"),
        (any().rating(..=rating(10)).clues(..50), "at least 54 clues"),
        (any().rating(rating(120)..), "above 11.9"),
        (any().level(Level::new(2)).technique(Technique::XWing), "at least level 5"),
        (any().level(Level::new(2)).minutes(Minutes::from_tenths(50)..), "at most 3.9 minutes"),
        (any().technique(Technique::XWing).without(Technique::XWing), "both uses x-wing and"),
        (any().technique(Technique::BruteForce), "above 11.9"),
    ];
    for (criteria, reason) in cases {
        let refusal = Generator::new(&criteria, 1).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

/// Pearson's statistic has a mean of its degrees of freedom, and a variance of twice that.
#[test]
fn no_digit_or_place_is_favoured() {
    let bank = bank(&Criteria::new().difficulty([Grade::Easy]), 3000);
    let mut counts = [[0.0f64; 9]; 81];
    bank.iter()
        .flat_map(|made| made.puzzle.filled())
        .for_each(|(cell, digit)| counts[cell.index()][digit.index()] += 1.0);
    let mean = counts.as_flattened().iter().sum::<f64>() / 729.0;
    let statistic: f64 = counts.as_flattened().iter().map(|count| (count - mean).powi(2) / mean).sum();
    assert!(statistic < 728.0 + 4.0 * (2.0 * 728.0f64).sqrt(), "{statistic}");
}

/// Recorded from a run. A seed promises these bytes on every processor, so a change here needs a new version.
#[test]
fn golden_seeds_hold_at_every_vector_level() {
    let cases = [
        (Criteria::new(), "7..4.2.....135.4...6.....2....6...9.9......144.2..8........7....7..1.5.9...8..74."),
        (
            Criteria::new().difficulty([Grade::Easy]),
            "8....7.5.....283.11...9.......56.7...287.41.5..3.816.43..4.65.22.....41.5.4..3.69",
        ),
        (
            Criteria::new().difficulty([Grade::Hard]).symmetry(Symmetry::Rotate180),
            "...6..9...5..27.18......76.....8.3..3821.4597..1.7.....39......16.84..3...5..3...",
        ),
        (
            Criteria::new().difficulty([Grade::Expert]),
            "....58.64.1..........3.7...1..9.2....6.............927.....4..2.92..65.8...8....3",
        ),
        (
            Criteria::new().clues(..=20),
            "8.....95...6...4.....3.27..54.................3..61...4..2....1...9...6..7.5.....",
        ),
    ];
    for level in VectorLevel::available() {
        for (criteria, golden) in &cases {
            // One chunk, large enough for the batch engine; the slow search reaches that engine alone.
            let (places, pinned) = if criteria.clues.is_some() { (0..1, 0) } else { (0..100, 39) };
            let (pace, helpers) = (Pace { level, ..Pace::default() }, Helpers::new(1, 1, &StopFlag::default()));
            let (mut rater, mut bank) = (Rater::new(), Vec::new());
            let mut worker = WorkerState::new(&pace, &mut rater, &helpers);
            let _ = Generator::new(criteria, 2026).unwrap().fill(places, 0, &mut worker, &mut |_, made, _| {
                bank.extend(made);
                ControlFlow::Continue(())
            });
            assert_eq!(bank[pinned].puzzle.to_string(), *golden, "{level:?}");
        }
    }
}
