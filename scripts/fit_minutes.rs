//! Fits the seconds that each kind of work takes to players' times, and says how well that does on unseen puzzles.
//!
//! `cargo run --release --no-default-features --example fit-minutes -- TIMES.csv`
//!
//! The file has a header, and the columns `puzzle`, `finishers` and `mean_seconds`. The result belongs in `SECONDS`, in
//! `src/logic/playtime.rs`.

use ninefold::Rater;
use std::error::Error;

const FOLDS: usize = 10;
/// A few players leave a game open for an hour. A time that is further out than this, as a logarithm, counts for less.
const OUTLIER: f64 = 0.25;

#[derive(Clone, Copy)]
struct Game {
    work: [f64; 3],
    minutes: f64,
    finishers: f64,
    seconds: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let games = read(&std::fs::read_to_string(std::env::args().nth(1).ok_or("name a file of players' times")?)?)?;
    let fits: Vec<_> = (0..FOLDS)
        .map(|fold| fit(&(0..games.len()).filter(|nth| nth % FOLDS != fold).map(|nth| games[nth]).collect::<Vec<_>>()))
        .collect();
    let unseen: Vec<_> = games.iter().enumerate().map(|(nth, game)| predict(fits[nth % FOLDS], game)).collect();
    let times: Vec<_> = games.iter().map(|game| game.seconds).collect();
    let mut errors: Vec<_> = unseen.iter().zip(&times).map(|(guess, time)| (guess / time).ln().abs()).collect();
    errors.sort_by(f64::total_cmp);

    let [cells, search, patterns] = fit(&games);
    println!("const SECONDS: Work = Work {{ cells: {cells:.2}, search: {search:.1}, patterns: {patterns:.2} }};");
    println!("{} puzzles, cross-validated in {FOLDS} folds:", games.len());
    println!("  Spearman's correlation {:.3}", spearman(&unseen, &times));
    println!("  half are within {:.0}% of the players' time", 100.0 * errors[errors.len() / 2].exp_m1());
    let built_in: Vec<_> = games.iter().map(|game| game.minutes).collect();
    println!("As built: Spearman's correlation {:.3}", spearman(&built_in, &times));
    Ok(())
}

fn read(table: &str) -> Result<Vec<Game>, Box<dyn Error>> {
    let mut rows = table.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let (header, mut rater, mut games) = (rows.next().unwrap_or_default(), Rater::new(), Vec::new());
    for row in rows {
        let field = |name: &str| {
            let place = header.iter().position(|column| *column == name);
            place.and_then(|place| row.get(place)).ok_or(format!("line {} has no {name}", games.len() + 2))
        };
        let playtime = rater.playtime(&field("puzzle")?.parse()?)?;
        let (finishers, seconds) = (field("finishers")?.parse()?, field("mean_seconds")?.parse()?);
        let work = [playtime.work.cells, playtime.work.search, playtime.work.patterns];
        games.push(Game { work, minutes: playtime.minutes.into(), finishers, seconds });
    }
    if games.len() < FOLDS { Err(format!("it takes at least {FOLDS} puzzles").into()) } else { Ok(games) }
}

fn predict(seconds: [f64; 3], game: &Game) -> f64 {
    seconds.iter().zip(game.work).map(|(seconds, work)| seconds * work).sum()
}

/// Makes Huber's loss of the logarithm of the time least, by Newton's steps on one kind of work after another.
fn fit(games: &[Game]) -> [f64; 3] {
    let mut seconds = [1.0; 3];
    for kind in (0..3).cycle().take(3000) {
        let (mut slope, mut curvature) = (0.0, f64::MIN_POSITIVE);
        for game in games {
            let guess = predict(seconds, game);
            let (error, share) = ((game.seconds / guess).ln(), seconds[kind] * game.work[kind] / guess);
            let weight = game.finishers.sqrt() * (OUTLIER / error.abs()).min(1.0);
            slope += weight * share * error;
            curvature += weight * share * share;
        }
        seconds[kind] *= (slope / curvature).clamp(-0.5, 0.5).exp();
    }
    seconds
}

fn spearman(one: &[f64], other: &[f64]) -> f64 {
    // A rank, counted from the middle one. Ties share theirs.
    let ranks = |values: &[f64]| -> Vec<f64> {
        let rank = |value: &f64| values.iter().map(|other| f64::from(value.total_cmp(other) as i8)).sum();
        values.iter().map(rank).collect()
    };
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(one, other)| one * other).sum::<f64>();
    let (one, other) = (ranks(one), ranks(other));
    dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt()
}
