//! Each engine at each vector level, in memory, on puzzles made for the purpose.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold::{Criteria, Engine, Generator, Grade, Puzzle, Rater, Solver, VectorLevel};
use std::num::NonZeroUsize;

fn generator(grade: Grade) -> Generator {
    Generator::new(&Criteria::new().difficulty([grade]), 1).expect("every grade can be made")
}

fn bank(grade: Grade, count: u64) -> Vec<Puzzle> {
    generator(grade).generate(0..count).into_iter().map(|made| made.puzzle.into()).collect()
}

fn solve(criterion: &mut Criterion) {
    for grade in [Grade::Easy, Grade::Expert] {
        let puzzles = bank(grade, 4096);
        let mut group = criterion.benchmark_group(format!("solve/{grade}"));
        let mut bench = |name: String, mut solver: Solver, puzzles: &[Puzzle]| {
            group.throughput(Throughput::Elements(puzzles.len() as u64));
            group.bench_function(name, |bencher| bencher.iter(|| solver.solve_many(puzzles)));
        };
        for engine in [Engine::Batch, Engine::Single] {
            for level in VectorLevel::available() {
                bench(format!("{engine}/{}", level.name()), Solver::new(engine).vector_level(level), &puzzles);
            }
        }
        for engine in [Engine::Forward, Engine::Naive] {
            bench(engine.to_string(), Solver::new(engine), &puzzles[..16]);
        }
    }
}

fn rate_and_generate(criterion: &mut Criterion) {
    const COUNT: u64 = 256;
    for grade in Grade::ALL {
        let (puzzles, mut rater) = (bank(grade, COUNT), Rater::new());
        let generator = generator(grade).threads(NonZeroUsize::MIN);
        let mut group = criterion.benchmark_group(grade.name());
        group.sample_size(10).throughput(Throughput::Elements(COUNT));
        group.bench_function("rate", |bencher| {
            bencher.iter(|| puzzles.iter().map(|puzzle| rater.rate(puzzle)).collect::<Vec<_>>());
        });
        group.bench_function("generate", |bencher| bencher.iter(|| generator.generate(0..COUNT)));
    }
}

criterion_group!(benches, solve, rate_and_generate);
criterion_main!(benches);
