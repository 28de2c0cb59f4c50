//! A test for each technique, named after it. Brute force has its own among the promises.

use super::{SolvePath, assert_same_without_shortcuts, check_step, checked_path, only_solution};
use crate::board::{Candidates, Cell, Digit, Grid, Puzzle};
use crate::logic::chains::{Chains, Family};
use crate::logic::families::intersections;
use crate::logic::finding::Finding;
use crate::logic::position::Position;
use crate::logic::sheet::Sheet;
use crate::logic::{Rater, Rating, Step, Technique};

/// Each row has a puzzle whose path uses the technique, and the ratings that Sudoku Explainer 1.2.1 gives it.
macro_rules! on_a_path {
    ($($technique:ident $ratings:literal $puzzle:literal)*) => {$(
        #[test]
        fn $technique() {
            assert_on_path(stringify!($technique).parse().unwrap(), $ratings, &$puzzle.parse().unwrap());
        }
    )*};
}

fn assert_on_path(technique: Technique, ratings: &str, puzzle: &Puzzle) {
    let (steps, assessment) = checked_path(&mut Rater::new(), puzzle);
    assert_eq!(assessment.to_string(), ratings);
    assert!(assessment.techniques.contains(technique));
    assert_same_without_shortcuts(SolvePath::Rated, puzzle, &steps);
}

on_a_path! {
    last_value "1.2/1.2/1.2"
        ".1.82..74.674...1..4.5..2...72.....3...6..7..6....31.5.2.......7...6..4.....4.352"
    hidden_single_box "1.2/1.2/1.2"
        ".1.82..74.674...1..4.5..2...72.....3...6..7..6....31.5.2.......7...6..4.....4.352"
    hidden_single_line "1.5/1.2/1.2"
        ".39..8..6.581......2.63....8...6934....21..9.......62.......9....4..1.8.593.4..6."
    direct_pointing "1.7/1.2/1.2"
        "......15.1...65.43.9.....262.4..6.9..8.......936.8...4..8.....23...5....6.28.4..."
    direct_hidden_pair "2.0/1.2/1.2"
        "7.6.83.............8.7...36..32.8.67.......19...497..243.8.9.2...1..4.....712...."
    naked_single "2.3/1.2/1.2"
        "2.7..6.95......3.13.952.64...47.....5628.......8.6..5......4..3..63.7.......9...."
    direct_hidden_triplet "2.5/1.2/1.2"
        "23.1....461...4..7..87......41......76.4.5.8.8.5.6.........3.68....2.....8..4.512"
    pointing "2.6/1.2/1.2"
        "1.96.87....7...3.....2.719...4.8...35..9.......2..1....7..9586.8.1..69...6......."
    claiming "2.8/1.2/1.2"
        "6.92.......2.9..4.5..6179...13.8.67..2.1...........4..856..17.9..7.6..8.2........"
    naked_pair "3.0/1.2/1.2"
        "....3...5....2.8.7....7.23.7.2.4..1..952.....16.79.5..8..6......3......1....1.69."
    x_wing "3.2/1.2/1.2"
        "...2..5......85.3..3....2818...16.5.3....7.....4.5217......1..91...9...8.92......"
    hidden_pair "3.4/1.2/1.2"
        "..8...96...62.....7..8.52..3.59.......97.1.......53...68.1..3.42.....81....4..7.."
    naked_triplet "3.6/1.5/1.5"
        "..14.2.....25.6...8...31...........3.....8.9.......1721..7..9..48..1.75.9.7..4..."
    swordfish "3.8/1.2/1.2"
        ".........62.4.85.....2..87....19.....9...4.6.8.45.39.2...7...5.2...8...75.....63."
    hidden_triplet "4.0/1.2/1.2"
        "..7.138......5....41...7....4.......28.7..6..1..3....5....4.7.6652..1..4.....8..."
    xy_wing "4.2/1.2/1.2"
        ".4..7.591..52....87............2.....9..8642.8..74.6...53...8.21.....94..84......"
    xyz_wing "4.4/1.2/1.2"
        ".4...8..7...6..52.82...9.....38.24......91......4.615.27.....8.394..7...6........"
    unique_rectangle_type_1 "4.5/1.2/1.2"
        ".4..........467..85...8......2....4.17.54..838...1657.7.6....24.........98......6"
    unique_rectangle_type_2 "4.5/1.2/1.2"
        "....64....329.84...761....9..74..1985.86....4.9.....5..2..7.....49..6......3....."
    unique_rectangle_type_3 "4.5/1.2/1.2"
        ".2....8.....16.2.3.473..15.......6....18.....9....5.14..8.4..7..14........95.1.2."
    unique_rectangle_type_4 "4.5/1.2/1.2"
        ".....56...4....3..3...87..4.1.27.85.2.........97........28..9..9....324.4...5..81"
    unique_loop_type_1 "4.6/1.2/1.2"
        "...2..5......8...98..3...2.1.....9.7.7..9.46......3.5..5...2.....3.6.71.96..178.."
    unique_loop_type_2 "4.6/1.2/1.2"
        "1...564..6.9..2..8.7.8.....2...1.....419.8...8....4.....2.....5.1.3.7.4.....89.2."
    unique_loop_type_3 "4.6/1.2/1.2"
        ".3....4..568......2..83..1....4..69..9........2.6..5.34......37..1.8..4..7...3..."
    unique_loop_type_4 "4.6/1.2/1.2"
        "..56....9...2...4.78..1.5......7......615......39.6..1.9.....15.12..976.........."
    naked_quad "5.0/1.2/1.2"
        ".....89...2.....7....1374.6.15..........6...78.24.3...9..7......54....83..8...1.."
    jellyfish "5.2/1.2/1.2"
        ".64...2......5.1..57.2...3.84.........1....947....18.5..71.3.8..3..........94.3.."
    hidden_quad "6.7/1.2/1.2"
        ".26...8..3.....6....5.....72...84..1.9..57..6...9.1....7......4.54....121....5..."
    bug_type_1 "5.6/1.2/1.2"
        "4.....1.5.17.5.........487....5..79.8....2..4.764..2....1......7.261.3..6.3.9...."
    bug_type_2 "5.7/1.2/1.2"
        "...8.634...4.9....81.7.......2...5.96...4...1.9..3........6.4...863.....57..8..1."
    bug_type_3 "5.8/1.2/1.2"
        "..3..7.......8.....4.5.....1...4.5....2.98..6.......2187...3..9.9....6.4.36.54..."
    bug_type_4 "5.7/1.2/1.2"
        "..81......57..82.621.4....5..48....2......4..8..5.27..........7.3....1..6.5..1..9"
    aligned_pair_exclusion "6.2/1.2/1.2"
        "....3842.......8.7.73....19..2.53......1...4.7...8.9..3....42..6.7....8.9.....7.."
    x_cycle "6.5/1.2/1.2"
        "98....6.......7.4...7.5.......4...3.....9...1.....27..1.9.4..25..36..9...2.9...1."
    y_cycle "6.6/1.2/1.2"
        "4..165..7.8.....4..1..4...2.....9...89...4.3...38..6.............5...7..6.....92."
    forcing_x_chain "6.6/1.2/1.2"
        ".132.7..86..3.1..5.9...6.2...8..9......6..8.7..9.43...9.....436.3....5.9......2.."
    mixed_cycle "7.0/1.2/1.2"
        ".371.95......8.9.2....4..174.........1.....59.9.....419...38.....4.21...67......."
    forcing_chain "7.1/1.2/1.2"
        "........6.15....4.....65.2..7.413........7.1..8.5.......4..9.6....6349...2.87...3"
    aligned_triplet_exclusion "7.5/1.2/1.2"
        ".79.....5..51...3.....26...3.4......6.....38.9.............32...2..14.......7.5.4"
    nishio "7.6/1.2/1.2"
        "1....3....2.4..1..9.768.................6...75..1..2...6.....48.....87..2.4.3..9."
    cell_chains "8.3/1.2/1.2"
        "....6...9...5.38.6........55.9...6.7.....4.......57.2...2.4...8.312.6....9.38...."
    region_chains "8.2/1.2/1.2"
        "1.9........5....6....4.......1.2.....8..612.5.6.5.89.....842...8....943..5.7....2"
    dynamic_contradiction_chains "8.8/1.2/1.2"
        "..25...6.....9..35.....7.....1...3..9..7...8..87..2...4..1.5.2.....3...4.1.6..87."
    dynamic_double_chains "8.8/1.2/1.2"
        "73.....4.9..3..2.....8.....56....3.2....9..1...1...7..2..93...5..862.9.......4..."
    dynamic_cell_chains "8.8/1.2/1.2"
        "4...6....5....8.2...92..5..23.1..........5.97..76........3...8......9.46....1.2.."
    dynamic_region_chains "8.8/1.2/1.2"
        "...72.6.8....8.....4..3..1...3..8..2.12....9..7.6.......5....69...9....196...7..."
}

/// Paths that need the deepest techniques are too rare to draw, so each row asks a level for all its steps.
macro_rules! at_a_level {
    ($($technique:ident $level:literal)*) => {$(
        #[test]
        fn $technique() {
            assert_found_at_level(stringify!($technique).parse().unwrap(), $level);
        }
    )*};
}

fn assert_found_at_level(technique: Technique, level: u8) {
    let puzzle = "98.1..6.........4.7.45........4...3.3...9...1.....27..1.......5..36..9...7..8..2.".parse().unwrap();
    let (mut rater, mut chains, solution) = (Rater::new(), Chains::default(), only_solution(&puzzle).unwrap());
    let mut steps = rater.steps(&puzzle).unwrap();
    loop {
        let (grid, marks) = (steps.grid(), steps.candidates());
        if steps.next().expect("no such step on the whole path").rating < Rating::from_tenths(87) {
            continue;
        }
        let mut position = Position::default();
        position.follow(&Sheet::from_grid(&grid).limited_to(&marks));
        let findings =
            chains.find_all(&position, Family::Dynamic(level)).into_iter().map(|proof| Finding::from(proof).widen());
        let mut findings = findings.filter(|finding| finding.technique == technique).peekable();
        if findings.peek().is_some() {
            return findings
                .for_each(|finding| check_step(&Step::new(&finding, &position, &mut chains), &marks, &solution));
        }
    }
}

at_a_level! {
    dynamic_contradiction_chains_plus 1
    dynamic_double_chains_plus 1
    dynamic_cell_chains_plus 1
    dynamic_region_chains_plus 1
    nested_contradiction_chains 2
    nested_double_chains 2
    nested_cell_chains 2
    nested_region_chains 2
}

/// Row 1 claims its 1 for box 1, which leaves row 2 one place. But then box 3 points along row 3, and that comes first.
#[test]
fn direct_claiming() {
    let mut marks = Candidates::from(Grid::EMPTY);
    for cell in [3, 4, 5, 6, 7, 8, 13, 14, 15, 16, 17].map(Cell::from_index) {
        marks[cell] = marks[cell] - Digit::from_index(0).into();
    }
    let mut position = Position::default();
    let changes = position.follow(&Sheet::new(&marks.into()));
    let step =
        Step::new(&intersections::find_direct(&position, changes).unwrap().widen(), &position, &mut Chains::default());
    assert_eq!((step.technique, step.notation().as_str()), (Technique::DirectPointing, "r2c4=1"));
}
