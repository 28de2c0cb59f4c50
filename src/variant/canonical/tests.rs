use super::{minlex, refine};
use crate::random::Random;
use crate::variant::{Board, Constraint, Kind, Rules, Size, Solver, Transformation, Variant};
use std::collections::HashSet;
use std::ops::ControlFlow;

fn board(side: usize, variant: Variant, values: &[u8], regions: Option<&[u8]>) -> Board {
    Board::new(Rules::new(Size::new(side).unwrap(), variant).unwrap(), values, regions).unwrap()
}

fn classic(values: &[u8]) -> Board {
    board(values.len().isqrt(), Variant::Classic, values, None)
}

/// The full grids that start with these values.
fn grids(side: usize, start: &[u8]) -> Vec<Vec<u8>> {
    let (mut values, mut grids) = (start.to_vec(), Vec::new());
    values.resize(side * side, 0);
    Solver::default().for_each_solution(&classic(&values), u64::MAX, |grid| {
        grids.push(grid.to_vec());
        ControlFlow::Continue(())
    });
    grids
}

/// Each row is the one above, shifted. It has very many symmetries.
fn shifted_grid(size: Size) -> Vec<u8> {
    let (side, (height, width)) = (size.side(), size.box_shape());
    let value = |row: usize, column: usize| (row % height * width + row / height + column) % side + 1;
    (0..size.cells()).map(|cell| value(cell / side, cell % side) as u8).collect()
}

fn thinned(values: &[u8], percent: usize, random: &mut Random) -> Vec<u8> {
    values.iter().map(|&value| if random.below(100) < percent { value } else { 0 }).collect()
}

/// The definition, taken literally: of all the orders of lines, those that keep the boxes whole.
fn brute_force(size: Size, values: &[u8]) -> Vec<u8> {
    let (side, (height, width)) = (size.side(), size.box_shape());
    let [rows, columns] = [height, width].map(|group| {
        let mut orders = vec![Vec::new()];
        for place in 0..side {
            let longer = |order: Vec<usize>| (0..side).map(move |line| [&order[..], &[line]].concat());
            let is_sound = |order: &Vec<usize>| {
                !order[..place].contains(&order[place]) && order[place] / group == order[place / group * group] / group
            };
            orders = orders.into_iter().flat_map(longer).filter(is_sound).collect();
        }
        orders
    });
    let mut best = vec![u8::MAX];
    for (down, across) in [(side, 1), (1, side)].into_iter().take(if height == width { 2 } else { 1 }) {
        for (rows, columns) in rows.iter().flat_map(|rows| columns.iter().map(move |columns| (rows, columns))) {
            let arranged =
                (0..values.len()).map(|cell| values[rows[cell / side] * down + columns[cell % side] * across]);
            best = best.min(classic(&arranged.collect::<Vec<_>>()).renamed().values().to_vec());
        }
    }
    best
}

#[test]
fn the_published_numbers_of_essentially_different_grids_come_out() {
    // Renaming, and reordering the lower rows, brings any grid to one of these.
    let small = grids(4, &[]);
    let is_sorted = |grid: &Vec<u8>| grid[12] < grid[18] && grid[24] < grid[30] && grid[12] < grid[24];
    let is_start = |grid: &Vec<u8>| grid[6..9] == [4, 5, 6];
    let larger: Vec<_> =
        grids(6, &[1, 2, 3, 4, 5, 6, 4, 5, 6]).into_iter().filter(is_sorted).filter(is_start).collect();
    for (grids, classes) in [(small, 2), (larger, 49)] {
        let size = classic(&grids[0]).rules().size;
        for form in [minlex::form, refine::form] {
            assert_eq!(grids.iter().map(|grid| form(size, grid)).collect::<HashSet<_>>().len(), classes, "{size}");
        }
    }
}

#[test]
fn the_forms_of_small_boards_are_those_of_exhaustive_search() {
    let mut random = Random::new(1, &[]);
    for (side, start, boards) in [(4, &[][..], 300), (6, &[1, 2, 3, 4, 5, 6, 4, 5, 6, 2][..], 10)] {
        let (size, grids) = (Size::new(side).unwrap(), grids(side, start));
        for nth in 0..boards {
            let values = thinned(&grids[random.below(grids.len())], nth % 10 * 11, &mut random);
            let least = brute_force(size, &values);
            assert_eq!(minlex::form(size, &values), least);
            // So the other form is one of the same disguises, and the same for all.
            let refined = refine::form(size, &values);
            assert_eq!((minlex::form(size, &refined), refine::form(size, &least)), (least, refined));
        }
    }
}

#[test]
fn disguises_share_a_form_however_symmetric_they_are() {
    let mut random = Random::new(2, &[]);
    for size in [8, 12, 16].map(|side| Size::new(side).unwrap()) {
        let (side, grid) = (size.side(), shifted_grid(size));
        let where_only = |is_kept: &dyn Fn(usize, usize) -> bool| -> Vec<u8> {
            (0..size.cells()).map(|cell| if is_kept(cell / side, cell % side) { grid[cell] } else { 0 }).collect()
        };
        let mut boards = Vec::from([0, 2, 10, 40, 98, 100].map(|percent| thinned(&grid, percent, &mut random)));
        boards.push(where_only(&|row, _| row == 0));
        boards.push(where_only(&|row, column| row < size.box_shape().0 && column < size.box_shape().1));
        boards.push(where_only(&|row, column| grid[row * side + column] <= 2));
        boards.push(
            (0..size.cells()).map(|cell| if cell % (side + 1) == 0 { (cell / side + 1) as u8 } else { 0 }).collect(),
        );
        let forms: HashSet<_> = boards.iter().map(|values| classic(values).key()).collect();
        assert!(forms.len() >= boards.len() - 1);
        for board in boards.iter().map(|values| classic(values)) {
            let disguised = Transformation::random(&board, &mut random).apply(&board);
            assert_eq!(disguised.key(), board.key(), "{board}");
        }
    }
}

#[test]
fn one_clue_has_as_many_forms_as_a_square_has_kinds_of_cell() {
    // An eighth of the square, with its edges, or a quarter where the boxes cannot be stood on end.
    for (side, variant, kinds) in
        [(9, Variant::Diagonal, 15), (9, Variant::Windoku, 15), (6, Variant::Diagonal, 9), (6, Variant::Classic, 1)]
    {
        let with_clue = |cell: usize| {
            let mut values = vec![0; side * side];
            values[cell] = (cell % side + 1) as u8;
            board(side, variant, &values, None).canonical()
        };
        assert_eq!((0..side * side).map(with_clue).collect::<HashSet<_>>().len(), kinds, "{side} {variant}");
    }
}

#[test]
fn constraints_turn_with_their_board() {
    let grid = classic(&shifted_grid(Size::NINE));
    let sum = |cells: &[usize]| cells.iter().map(|&cell| i32::from(grid.values()[cell])).sum();
    let constraints = vec![
        Constraint::new(Kind::Cage, sum(&[0, 1, 9]), [9, 0, 1]),
        Constraint::new(Kind::Thermo, 0, [3, 4, 5]),
        Constraint::new(Kind::Whisper, 1, [20, 21, 22]),
        Constraint::new(Kind::LittleKiller, sum(&[2, 10, 18]), [2]),
        Constraint::new(Kind::LittleKiller, sum(&[0, 10, 20, 30, 40, 50, 60, 70, 80]), [0]),
    ];
    let (board, mut random) = (grid.clone().with_constraints(constraints).unwrap(), Random::new(3, &[]));
    assert_eq!(board.conflict(), None);
    let copies: HashSet<_> = (0..100).map(|_| Transformation::random(&board, &mut random).apply(&board)).collect();
    assert_eq!(copies.len(), 8, "the digits of sums are not renamed");
    assert!(copies.iter().all(|copy| copy.conflict().is_none() && copy.key() == board.key()));

    let with_diagonal = |cell: usize, sign: i32| {
        let values: Vec<_> = (0..81).map(|other| u8::from(other == cell)).collect();
        classic(&values).with_constraints(vec![Constraint::new(Kind::Diagonal, sign, [])]).unwrap().key()
    };
    assert_eq!(with_diagonal(0, -1), with_diagonal(8, 1));
    assert_ne!(with_diagonal(0, -1), with_diagonal(0, 1));
}
