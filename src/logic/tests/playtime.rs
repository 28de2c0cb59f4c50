//! The simulated player.

use super::promises::{random_pencilmarks, random_puzzle};
use crate::board::{Cell, Grid, Puzzle};
use crate::canonical::Transformation;
use crate::logic::{Level, Minutes, Rater, SolvePath, Technique};
use crate::random::Random;

#[test]
fn equivalent_puzzles_take_as_long() {
    let (mut rater, mut random) = (Rater::new(), Random::new(1, &[]));
    for puzzle in (0..40).map(|seed| random_puzzle(seed).0).chain([random_pencilmarks(1, 300)]) {
        let disguised = Transformation::random(&mut random).puzzle(&puzzle);
        assert_eq!(rater.playtime(&puzzle), Rater::new().playtime(&disguised), "{puzzle}");
    }
}

/// With one cell left, it is a hidden single in its box, its row and its column, and a naked one: 1 + ¾ + ¾ + ⅕.
/// A tenth is always on offer.
#[test]
fn the_last_cell_is_found_in_all_four_ways() {
    let (mut rater, mut grid) = (Rater::new(), random_puzzle(0).1);
    let full = rater.playtime(&grid.into()).unwrap();
    assert_eq!((full.minutes, full.level.get(), full.hard_steps), (Minutes::MIN, 1, 0));
    grid.set(Cell::at(4, 4), None);
    let work = rater.playtime(&grid.into()).unwrap().work;
    assert_eq!((work.cells, work.patterns), (1.0, 0.0));
    assert!((work.search - 1.0 / 9.0 / 2.8).abs() < 1e-6, "{work:?}");
}

#[test]
fn the_hard_steps_are_those_of_the_player_s_path_and_each_lifts_the_level() {
    let mut rater = Rater::new().path(SolvePath::Player).ceiling(Technique::XyChain.base());
    for form in (0..40).map(|seed| random_puzzle(seed).0.canonical().unwrap()) {
        let playtime = rater.playtime(&form).unwrap();
        let mut steps = rater.steps(&form).unwrap();
        let techniques: Vec<_> = steps.by_ref().map(|step| step.technique).collect();
        let lowest =
            techniques.iter().map(|technique| technique.lowest_level()).fold(Level::of(playtime.minutes), Level::max);
        let hard_steps = techniques.iter().filter(|&&technique| technique > Technique::NakedSingle).count();
        if steps.assessment().capped {
            assert!(playtime.level >= Technique::AlsXz.lowest_level() && playtime.hard_steps > hard_steps, "{form}");
        } else {
            assert_eq!((playtime.level, playtime.hard_steps), (lowest, hard_steps), "{form}");
        }
    }
}

#[test]
fn a_board_without_one_solution_is_refused_as_rating_does() {
    let boards: [Puzzle; 2] = [Grid::EMPTY.into(), format!("{:.<81}", "1.1").parse().unwrap()];
    for board in boards {
        assert_eq!(Rater::new().playtime(&board).unwrap_err(), Rater::new().rate(&board).unwrap_err());
    }
}

#[test]
fn levels_are_bands_that_each_start_a_third_later() {
    let starts: Vec<_> = (2..=10).map(|number| f64::from(*Level::new(number).unwrap().minutes().start())).collect();
    assert!(starts.windows(2).all(|pair| (pair[1] / pair[0] - 4.0 / 3.0).abs() < 0.02), "{starts:?}");
    for minutes in (0..400).map(Minutes::from_tenths).chain([Minutes::MAX]) {
        assert!(Level::of(minutes).minutes().contains(&minutes));
        assert_eq!(minutes.to_string().parse(), Ok(minutes));
    }
    assert!(["", "-1", "7.25", "NaN", "inf", "1e9"].iter().all(|text| text.parse::<Minutes>().is_err()));
}
