//! Measures the whole process tree of a job against its limits.

use super::job::{Breaches, Usage};
use super::{HeadAndTail, Job, Run, Status, os};
use crate::model::Bytes;
use std::collections::HashMap;
use std::fs::File;
use std::time::{Duration, Instant};

/// A program may run on this far past its CPU limit, which tells a near miss from a clear one.
const CPU_OVERRUN: f64 = 1.2;

pub struct Meter<'a> {
    job: &'a Job,
    /// The supervisor of the program that this one talks to.
    partner: Option<i32>,
    stdout: &'a File,
    started: Instant,
    usage: Usage,
    /// The kernel forgets the time of children that nobody waits for; this does not.
    cpu_by_process: HashMap<i32, Duration>,
    last_shared_memory: Bytes,
    partner_busy: Duration,
    met_wall_cap: bool,
    starved: bool,
}

impl<'a> Meter<'a> {
    pub fn new(job: &'a Job, partner: Option<i32>, stdout: &'a File) -> Self {
        Self {
            job,
            partner,
            stdout,
            started: Instant::now(),
            usage: Usage::default(),
            cpu_by_process: HashMap::new(),
            last_shared_memory: Bytes(0),
            partner_busy: Duration::ZERO,
            met_wall_cap: false,
            starved: false,
        }
    }

    pub fn must_stop(&mut self) -> bool {
        let processes = descendants(std::process::id().cast_signed());
        self.sample(&processes);
        let (limits, wall) = (self.job.limits, self.started.elapsed());
        if wall > limits.wall + self.partner_busy {
            let partners = self.partner.map(descendants).unwrap_or_default();
            self.partner_busy = self.partner_busy.max(partners.iter().map(busy_time).sum());
            self.met_wall_cap = wall > limits.wall + self.partner_busy;
            let waits = processes.iter().chain(&partners).map(|process| os::queue_wait(*process));
            self.starved = self.met_wall_cap && waits.sum::<Duration>() > wall / 10;
        }
        self.met_wall_cap
            || self.usage.cpu > limits.cpu.mul_f64(CPU_OVERRUN)
            || self.usage.memory > limits.memory
            || self.output() > limits.output
    }

    fn sample(&mut self, processes: &[i32]) {
        let (mut cpu, mut resident) = (Duration::ZERO, Vec::new());
        for (process, sample) in processes.iter().filter_map(|p| Some((*p, os::sample(*p)?))) {
            self.cpu_by_process.insert(process, sample.own_cpu);
            cpu += sample.own_cpu + sample.children_cpu;
            resident.push(sample.resident);
        }
        self.usage.cpu = self.usage.cpu.max(cpu).max(self.cpu_by_process.values().sum());
        let largest = Bytes(resident.iter().copied().max().unwrap_or(0));
        self.usage.memory = self.usage.memory.max(largest);
        // Forked processes share pages, so their sizes cannot just be added. In the instant of a
        // spawn even the shares count double, so a total has to last for two samples.
        let shared = Bytes(if Bytes(resident.iter().sum()) > self.usage.memory {
            processes.iter().map(|process| os::memory_share(*process)).sum()
        } else {
            0
        });
        self.usage.memory = self.usage.memory.max(shared.min(self.last_shared_memory));
        self.last_shared_memory = shared;
    }

    fn output(&self) -> Bytes {
        Bytes(self.stdout.metadata().ok().filter(|file| file.is_file()).map_or(0, |f| f.len()))
    }

    pub fn stop_clock(&mut self) {
        self.usage.wall = self.started.elapsed();
    }

    pub fn finish(self, status: Status, reaped: Usage, stderr: HeadAndTail) -> Run {
        let usage = Usage {
            cpu: self.usage.cpu.max(reaped.cpu),
            memory: self.usage.memory.max(reaped.memory),
            wall: self.usage.wall,
        };
        let breaches = Breaches {
            cpu: usage.cpu > self.job.limits.cpu,
            wall: self.met_wall_cap,
            memory: usage.memory > self.job.limits.memory,
            output: self.output() > self.job.limits.output,
        };
        let (stderr_length, stderr) = (stderr.stream_length(), stderr.into_bytes());
        Run { status, usage, breaches, starved: self.starved, stderr, stderr_length }
    }
}

/// Parents come before their children, so a child reaped in between is missed, never doubled.
fn descendants(root: i32) -> Vec<i32> {
    let mut found = os::children(root);
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        found.extend(os::children(parent));
        next += 1;
    }
    found
}

/// How long it has been computing, or waiting for a core to compute on.
fn busy_time(process: &i32) -> Duration {
    let cpu = os::sample(*process).map(|sample| sample.own_cpu + sample.children_cpu);
    cpu.unwrap_or_default() + os::queue_wait(*process)
}
