//! `score INPUT OUTPUT` prints the length of the tour, or 0 if it is no tour.

use std::{env, fs, io};

fn length(points: &[(f64, f64)], output: &str) -> Result<f64, String> {
    let mut tour = Vec::new();
    for word in output.split_whitespace() {
        let point = word.parse().ok().filter(|point| *point < points.len());
        tour.push(point.ok_or(format!("{word} is not the number of a point"))?);
    }
    let mut visited: Vec<usize> = tour.clone();
    visited.sort_unstable();
    if !visited.into_iter().eq(0..points.len()) {
        return Err("each point must be visited once".into());
    }
    let step = |(&from, &to): (&usize, &usize)| {
        f64::hypot(points[from].0 - points[to].0, points[from].1 - points[to].1)
    };
    Ok(tour.iter().zip(tour.iter().cycle().skip(1)).map(step).sum())
}

fn main() -> io::Result<()> {
    let files: Vec<_> = env::args().skip(1).collect();
    let input = fs::read_to_string(&files[0])?;
    let numbers: Vec<f64> = input.split_whitespace().skip(1).flat_map(str::parse).collect();
    let points: Vec<_> = numbers.chunks(2).map(|point| (point[0], point[1])).collect();
    match length(&points, &String::from_utf8_lossy(&fs::read(&files[1])?)) {
        Ok(length) => println!("Score = {}", length.round()),
        Err(fault) => println!("{fault}\nScore = 0"),
    }
    Ok(())
}
