//! Counts N-Queens arrangements with symmetry, a branch-free search, AVX2 and threads.
//!
//! **Symmetry.** Take the two rows and two columns around the board's centre, which form a `#`.
//! Every rotation and reflection maps this frame onto itself, and every arrangement has one queen
//! on each of its four lines. Call those queens a *seed*. Seeds that are images of each other have
//! equally many completions, so only the least is searched and its count is multiplied by the
//! number of distinct images. The frame is central because central queens attack the most squares:
//! at N = 16 that leaves about half the search that a frame on the border does.
//!
//! **No branches.** A recursive search cannot predict whether a row has another free square, and
//! loses most of its time to that. Here each row has a stack of partial boards instead. One *step*
//! takes a batch off a stack and gives every board a queen on its lowest untried square. The
//! parent goes back if it has squares left; the child goes on the next row's stack if each of the
//! next few rows still has a free square. Both are always written, and the tests only decide how
//! far the stack tops move. The search descends as soon as the next stack holds a batch, so the
//! stacks stay in cache.
//!
//! **AVX2.** A step handles eight boards at once, and packs the survivors to the front of the
//! vector with a permutation looked up by their bit mask. Other CPUs run the same step one board
//! at a time, as does the argument `--portable`.
//!
//! **Threads.** Seeds are independent, so each core takes the next few from a shared counter.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{array, env, io, iter, process, thread};

const MAX_TESTS: usize = 1000;
const MAX_N: usize = 20;

/// Boards in a vector.
const LANES: usize = 8;
/// Boards in a step: enough to hide the cost of starting one, few enough to stay in cache.
const BATCH: usize = 1024;
/// A stack under one batch gains at most one more, and a vector write may overhang its top.
const CAPACITY: usize = 2 * BATCH + LANES;
/// Rows that must each have a free square for a child to be kept.
const LOOKAHEAD: usize = 3;

/// Row and column.
type Square = (usize, usize);

/// The queens on the frame, sorted. One that stands where two lines cross is listed twice.
type Frame = [Square; 4];

struct Seed {
    queens: Frame,
    /// How many distinct seeds this one stands for.
    images: u64,
}

fn attacks(a: Square, b: Square) -> bool {
    let (rows, columns) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
    a != b && (rows == 0 || columns == 0 || rows == columns)
}

/// The image under one of the eight symmetries, whose bits mean flip, mirror and transpose.
fn image(n: usize, queens: Frame, symmetry: u8) -> Frame {
    let mut image = queens.map(|(row, column)| {
        let row = if symmetry & 1 == 0 { row } else { n - 1 - row };
        let column = if symmetry & 2 == 0 { column } else { n - 1 - column };
        if symmetry & 4 == 0 {
            (row, column)
        } else {
            (column, row)
        }
    });
    image.sort_unstable();
    image
}

/// The seed for these queens, unless two attack each other or another image is less.
fn least_seed(n: usize, mut queens: Frame) -> Option<Seed> {
    if (1..4).any(|i| queens[..i].iter().any(|&other| attacks(queens[i], other))) {
        return None;
    }
    queens.sort_unstable();
    let mut self_images = 1;
    for symmetry in 1..8 {
        let image = image(n, queens, symmetry);
        if image < queens {
            return None;
        }
        self_images += u64::from(image == queens);
    }
    let images = 8 / self_images;
    Some(Seed { queens, images })
}

/// The seeds of one job. Its number, below n³, places three of the four queens.
fn seeds(n: usize, job: usize) -> impl Iterator<Item = Seed> {
    let near = (n / 2).saturating_sub(1);
    let far = n - 1 - near;
    let (top, bottom, left) = (job / (n * n), job / n % n, job % n);
    (0..n)
        .map(move |right| [(near, top), (far, bottom), (left, near), (right, far)])
        .filter_map(move |queens| least_seed(n, queens))
}

/// A row that the seed leaves empty.
#[derive(Clone, Copy)]
struct Row {
    index: usize,
    /// The squares that no queen of the seed attacks.
    open: u32,
}

fn empty_rows(n: usize, queens: &Frame) -> Vec<Row> {
    let row = |index: usize| {
        let attacked = queens.iter().fold(0, |attacked, &(row, column)| {
            let (queen, distance) = (1u32 << column, row.abs_diff(index));
            attacked | queen | queen >> distance | queen << distance
        });
        let open = ((1 << n) - 1) & !attacked;
        Row { index, open }
    };
    (0..n).filter(|&index| queens.iter().all(|queen| queen.0 != index)).map(row).collect()
}

/// An empty row as seen from the row being filled.
#[derive(Clone, Copy)]
struct RowAhead {
    distance: u32,
    open: u32,
}

type Lookahead = [RowAhead; LOOKAHEAD];

/// The rows after `rows[depth]`. Near the bottom, the last row is repeated to make up the number.
fn lookahead(rows: &[Row], depth: usize) -> Lookahead {
    array::from_fn(|i| {
        let row = rows[(depth + 1 + i).min(rows.len() - 1)];
        RowAhead { distance: (row.index - rows[depth].index) as u32, open: row.open }
    })
}

/// Partial boards that wait for a queen in the same row, as masks of that row's squares.
#[repr(C, align(32))]
struct Stack {
    columns: [u32; CAPACITY],
    rising: [u32; CAPACITY],
    falling: [u32; CAPACITY],
    /// Never zero below `len`.
    untried: [u32; CAPACITY],
    len: usize,
}

impl Stack {
    fn new() -> Self {
        Stack {
            columns: [0; CAPACITY],
            rising: [0; CAPACITY],
            falling: [0; CAPACITY],
            untried: [0; CAPACITY],
            len: 0,
        }
    }

    fn get(&self, at: usize) -> [u32; 4] {
        [self.columns[at], self.rising[at], self.falling[at], self.untried[at]]
    }

    fn set(&mut self, at: usize, board: [u32; 4]) {
        [self.columns[at], self.rising[at], self.falling[at], self.untried[at]] = board;
    }
}

/// Tries one square on each of the top `BATCH` parents. There must be under `BATCH` children.
type Step = fn(parents: &mut Stack, children: &mut Stack, ahead: &Lookahead);

fn portable_step(parents: &mut Stack, children: &mut Stack, ahead: &Lookahead) {
    let start = parents.len.saturating_sub(BATCH);
    let (mut parent_top, mut child_top) = (start, children.len);
    for at in start..parents.len {
        let [columns, rising, falling, untried] = parents.get(at);
        let rest = untried & (untried - 1);
        parents.set(parent_top, [columns, rising, falling, rest]);
        parent_top += usize::from(rest != 0);

        let queen = untried ^ rest;
        let (columns, rising, falling) = (columns | queen, rising | queen, falling | queen);
        let child_at = |row: RowAhead| {
            let (rising, falling) = (rising >> row.distance, falling << row.distance);
            [columns, rising, falling, row.open & !(columns | rising | falling)]
        };
        let alive = ahead.iter().fold(true, |alive, &row| alive & (child_at(row)[3] != 0));
        children.set(child_top, child_at(ahead[0]));
        child_top += usize::from(alive);
    }
    (parents.len, children.len) = (parent_top, child_top);
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{Lookahead, RowAhead, Stack, Step, BATCH, CAPACITY, LANES};
    use std::arch::x86_64::*;

    /// The AVX2 step, if this CPU can run it.
    pub fn detect() -> Option<Step> {
        let supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
        // SAFETY: the closure is handed out only when the CPU has both features.
        supported.then_some(|parents, children, ahead| unsafe { step(parents, children, ahead) })
    }

    #[repr(align(32))]
    struct Permutations([[u32; LANES]; 1 << LANES]);

    /// For each mask of dead lanes, the other lanes in order.
    static SURVIVORS: Permutations = {
        let mut table = [[0; LANES]; 1 << LANES];
        let mut dead = 0;
        while dead < table.len() {
            let (mut lane, mut kept) = (0, 0);
            while lane < LANES {
                if dead >> lane & 1 == 0 {
                    table[dead][kept] = lane as u32;
                    kept += 1;
                }
                lane += 1;
            }
            dead += 1;
        }
        Permutations(table)
    };

    /// Reads eight boards. Requires `at + LANES <= CAPACITY`.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    unsafe fn load(stack: &Stack, at: usize) -> [__m256i; 4] {
        let field = |field: &[u32; CAPACITY]| _mm256_loadu_si256(field.as_ptr().add(at).cast());
        [field(&stack.columns), field(&stack.rising), field(&stack.falling), field(&stack.untried)]
    }

    /// Writes the boards whose lane of `vital` is not zero, and returns how many they are.
    /// Requires `at + LANES <= CAPACITY`.
    #[inline]
    #[target_feature(enable = "avx2,popcnt")]
    unsafe fn pack(stack: &mut Stack, at: usize, boards: [__m256i; 4], vital: __m256i) -> usize {
        let dead = _mm256_cmpeq_epi32(vital, _mm256_setzero_si256());
        let dead = _mm256_movemask_ps(_mm256_castsi256_ps(dead)) as usize;
        let order = _mm256_load_si256(SURVIVORS.0[dead].as_ptr().cast());
        let fields =
            [&mut stack.columns, &mut stack.rising, &mut stack.falling, &mut stack.untried];
        for (field, values) in fields.into_iter().zip(boards) {
            let packed = _mm256_permutevar8x32_epi32(values, order);
            _mm256_storeu_si256(field.as_mut_ptr().add(at).cast(), packed);
        }
        LANES - dead.count_ones() as usize
    }

    /// `portable_step`, eight boards at a time.
    #[target_feature(enable = "avx2,popcnt")]
    unsafe fn step(parents: &mut Stack, children: &mut Stack, ahead: &Lookahead) {
        // Each top moves by at most BATCH, so this keeps every access within CAPACITY.
        assert!(parents.len < 2 * BATCH && children.len < BATCH);
        let (start, end) = (parents.len.saturating_sub(BATCH), parents.len);
        // Lanes past the top must leave neither a parent nor a child.
        parents.untried[end..end + LANES].fill(0);
        parents.columns[end..end + LANES].fill(u32::MAX);

        let (mut parent_top, mut child_top) = (start, children.len);
        for at in (start..end).step_by(LANES) {
            let [columns, rising, falling, untried] = load(parents, at);
            let rest = _mm256_and_si256(untried, _mm256_sub_epi32(untried, _mm256_set1_epi32(1)));
            parent_top += pack(parents, parent_top, [columns, rising, falling, rest], rest);

            let queen = _mm256_xor_si256(untried, rest);
            let columns = _mm256_or_si256(columns, queen);
            let rising = _mm256_or_si256(rising, queen);
            let falling = _mm256_or_si256(falling, queen);
            let child_at = |row: RowAhead| {
                let distance = _mm256_set1_epi32(row.distance as i32);
                let rising = _mm256_srlv_epi32(rising, distance);
                let falling = _mm256_sllv_epi32(falling, distance);
                let attacked = _mm256_or_si256(columns, _mm256_or_si256(rising, falling));
                let free = _mm256_andnot_si256(attacked, _mm256_set1_epi32(row.open as i32));
                [columns, rising, falling, free]
            };
            let child = child_at(ahead[0]);
            // The least of the masks is zero exactly when some row is full.
            let mut least_free = child[3];
            for &row in &ahead[1..] {
                least_free = _mm256_min_epu32(least_free, child_at(row)[3]);
            }
            child_top += pack(children, child_top, child, least_free);
        }
        (parents.len, children.len) = (parent_top, child_top);
    }
}

fn fastest_step() -> Step {
    #[cfg(target_arch = "x86_64")]
    if let Some(step) = avx2::detect() {
        return step;
    }
    portable_step
}

/// Steps the first stack until it holds under `threshold` boards, and the later ones until they
/// hold under a batch. Returns the number of arrangements found on the way.
fn drain(step: Step, stacks: &mut [Stack], aheads: &[Lookahead], threshold: usize) -> u64 {
    let (parents, later) = stacks.split_first_mut().expect("a stack for each row");
    if later.is_empty() {
        // One column is left for the last row, and the lookahead has found its square free.
        return std::mem::take(&mut parents.len) as u64;
    }
    let mut found = 0;
    while parents.len >= threshold {
        step(parents, &mut later[0], &aheads[0]);
        if later[0].len >= BATCH {
            found += drain(step, later, &aheads[1..], BATCH);
        }
    }
    found
}

/// Counts the ways to fill `rows`. The stacks are empty before and after.
fn completions(step: Step, stacks: &mut [Stack], rows: &[Row]) -> u64 {
    let Some(first) = rows.first() else { return 1 };
    if first.open == 0 {
        return 0;
    }
    stacks[0].set(0, [0, 0, 0, first.open]);
    stacks[0].len = 1;
    let aheads: Vec<_> = (0..rows.len()).map(|depth| lookahead(rows, depth)).collect();
    (0..rows.len())
        .map(|depth| drain(step, &mut stacks[depth..rows.len()], &aheads[depth..], 1))
        .sum()
}

fn count(n: usize, step: Step) -> u64 {
    let next_job = AtomicUsize::new(0);
    let work = || {
        let mut stacks: Vec<_> = (0..n).map(|_| Stack::new()).collect();
        iter::repeat_with(|| next_job.fetch_add(1, Ordering::Relaxed))
            .take_while(|&job| job < n.pow(3))
            .flat_map(|job| seeds(n, job))
            .map(|seed| seed.images * completions(step, &mut stacks, &empty_rows(n, &seed.queens)))
            .sum::<u64>()
    };
    let threads = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        // This thread only waits: a worker that starts on its core would queue behind it.
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().expect("a search thread panicked")).sum()
    })
}

/// Reads T and then T board sizes.
fn read_sizes() -> Result<Vec<usize>, String> {
    let input = io::read_to_string(io::stdin()).map_err(|e| format!("cannot read input: {e}"))?;
    let mut words = input.split_whitespace();
    let mut next = |name: &str, min: usize, max: usize| {
        let word = words.next().ok_or(format!("{name} is missing"))?;
        let number = word.parse().ok().filter(|n| (min..=max).contains(n));
        number.ok_or(format!("{name} must be {min} to {max}, got {word:?}"))
    };
    let tests = next("T", 0, MAX_TESTS)?;
    (1..=tests).map(|test| next(&format!("N of test {test}"), 1, MAX_N)).collect()
}

fn choose_step() -> Result<Step, String> {
    match env::args_os().nth(1) {
        None => Ok(fastest_step()),
        Some(argument) if argument == "--portable" => Ok(portable_step),
        Some(argument) => Err(format!("expected --portable or no argument, got {argument:?}")),
    }
}

fn run() -> Result<(), String> {
    let step = choose_step()?;
    for n in read_sizes()? {
        println!("{}", count(n, step));
    }
    Ok(())
}

fn main() {
    if let Err(message) = run() {
        eprintln!("error: {message}");
        process::exit(1);
    }
}
