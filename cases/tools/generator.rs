//! Prints a small random N-Queens input for `cpjudge stress`. Usage: `generator SEED`.

use std::{env, process};

// Small enough that a run costs little more than starting the process.
const MAX_TESTS: u64 = 5;
const MAX_N: u64 = 7;

/// SplitMix64, which gives unrelated streams even for consecutive seeds.
struct Random(u64);

impl Random {
    fn one_to(&mut self, max: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        1 + (bits ^ (bits >> 31)) % max
    }
}

fn main() {
    let seed = env::args_os().nth(1);
    let Some(seed) = seed.and_then(|seed| seed.to_str()?.parse().ok()) else {
        eprintln!("usage: generator SEED, where SEED is an unsigned 64-bit number");
        process::exit(2);
    };
    let mut random = Random(seed);
    let tests = random.one_to(MAX_TESTS);
    let sizes: Vec<_> = (0..tests).map(|_| random.one_to(MAX_N).to_string()).collect();
    println!("{tests}\n{}", sizes.join(" "));
}
