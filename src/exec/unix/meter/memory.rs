//! Finds the peak memory of a process tree.

use crate::exec::unix::os::{self, ProcessSample};
use crate::model::Bytes;
use std::fs::File;
use std::os::unix::fs::MetadataExt;

/// The smallest size of an input file, in bytes, for which the meter checks whether the program has
/// mapped it with `mmap`. The mapped pages then do not count as the program's memory.
const LARGE_INPUT: u64 = 1 << 20;
/// How many bytes the combined memory of several processes may rise above the known peak without
/// being measured exactly, which is slow. This margin never hides a broken memory limit.
const SLIGHT: u64 = 8 << 20;

/// The peak memory of a process tree, found from repeated samples. The pages of a large input file
/// that the program maps with `mmap` do not count.
#[derive(Default)]
pub struct MemoryMeter {
    limit: u64,
    peak: u64,
    /// The combined memory of all the processes at the previous sample, or 0 if it was not needed.
    last_total: u64,
    input_inode: u64,
    input_size: u64,
    input_is_in_shared_memory: bool,
    /// The most of its input that a process has mapped. The kernel counts such pages as resident,
    /// but they are page cache, just as they are for a program that reads them.
    input_mapped: u64,
}

impl MemoryMeter {
    pub fn new(stdin: &File, limit: Bytes) -> Self {
        let meter = Self { limit: limit.0, ..Self::default() };
        match stdin.metadata() {
            Ok(input) if input.is_file() => Self {
                input_inode: input.ino(),
                input_size: input.len(),
                input_is_in_shared_memory: input.len() >= LARGE_INPUT
                    && os::is_in_shared_memory(stdin),
                ..meter
            },
            _ => meter,
        }
    }

    pub fn input_size(&self) -> Bytes {
        Bytes(self.input_size)
    }

    /// Updates the peak from a new sample of each living process, given with its id.
    pub fn add(&mut self, samples: &[(i32, ProcessSample)]) {
        if self.input_size >= LARGE_INPUT {
            for (process, _) in samples {
                let mapped = os::mapped_bytes(*process, self.input_inode, self.input_size);
                self.input_mapped = self.input_mapped.max(mapped);
            }
        }
        let without_files = self.input_mapped > 0;
        let exempt = if self.input_is_in_shared_memory { self.input_mapped } else { 0 };
        let resident = |(process, sample): &(i32, ProcessSample)| match without_files {
            true => os::resident_without_files(*process, exempt),
            false => sample.resident,
        };
        let sizes: Vec<_> = samples.iter().map(resident).collect();
        self.peak = sizes.iter().copied().fold(self.peak, u64::max);
        // Forked processes share pages, so their shares are added, not their sizes.
        let mut total = 0;
        if self.could_matter(sizes.iter().sum()) {
            total = samples.iter().map(|(id, _)| os::memory_share(*id, without_files)).sum();
            total = u64::saturating_sub(total, exempt);
        }
        // While a process is being spawned even its share counts twice, so a total is believed
        // only if two samples in a row reach it.
        self.peak = self.peak.max(total.min(self.last_total));
        self.last_total = total;
    }

    /// Whether it is worth measuring the combined memory of the processes exactly, which is slow.
    /// `sum_of_sizes`, the sum of their resident sizes, is an upper bound on that memory. The
    /// answer is true if the sum is more than [`SLIGHT`] above the peak so far, or is above both
    /// the peak and the memory limit.
    fn could_matter(&self, sum_of_sizes: u64) -> bool {
        sum_of_sizes > (self.peak + SLIGHT).min(self.limit).max(self.peak)
    }

    /// Raises the measured peak to `peak`, the peak memory that the kernel recorded, less the size
    /// of any mapped input. This catches memory that was used only between two samples.
    pub fn add_kernel_peak(&mut self, peak: Bytes) {
        self.peak = self.peak.max(peak.0.saturating_sub(self.input_mapped));
    }

    pub fn peak(&self) -> Bytes {
        Bytes(self.peak)
    }
}
