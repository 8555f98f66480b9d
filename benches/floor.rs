//! The least that a step of a chain can cost: one random number, and loading the row that it picks.
//!
//!     ./floor ROWS WORDS
//!
//! It prints nanoseconds per step, for a table of so many rows of so many 64-bit words.

use std::hint::black_box;
use std::time::Instant;

const STEPS: u32 = 50_000_000;

fn main() {
    let numbers = Vec::from_iter(std::env::args().skip(1).flat_map(|text| text.parse::<usize>()));
    let [rows, words] = numbers[..] else { panic!("expected ROWS and WORDS") };
    let table = black_box(vec![u64::MAX; rows * words]);
    let (mut counter, mut common, started) = (0_u64, u64::MAX, Instant::now());
    for _ in 0..STEPS {
        counter = counter.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let product = u128::from(counter) * u128::from(counter ^ 0xE703_7ED1_A0B4_28DB);
        let bits = (product >> 64) as u64 ^ product as u64;
        let start = ((u128::from(bits) * rows as u128) >> 64) as usize * words;
        // The first and the last word bring all of a short row into the cache.
        common &= table[start] & table[start + words - 1];
    }
    black_box(common);
    println!("{}", started.elapsed().as_secs_f64() * 1e9 / f64::from(STEPS));
}
