//! Progress on standard error: a live line on a terminal, and plain lines elsewhere.

use super::Console;
use crate::model::{Progress, visible};
use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const PLAIN_INTERVAL: Duration = Duration::from_secs(10);

pub struct ProgressDisplay {
    console: Console,
    /// The current stage, and when a plain line last told of it.
    stage: Mutex<Option<(ProgressBar, Instant)>>,
}

impl ProgressDisplay {
    pub fn new(console: Console) -> Self {
        Self { console, stage: Mutex::default() }
    }

    fn stage(&self) -> MutexGuard<'_, Option<(ProgressBar, Instant)>> {
        self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn show(&self, progress: Progress) {
        match progress {
            Progress::Stage(label, steps) => self.begin(label, steps),
            Progress::Step => {
                let mut stage = self.stage();
                let Some((bar, told)) = &mut *stage else { return };
                bar.inc(1);
                if !self.console.is_terminal && told.elapsed() > PLAIN_INTERVAL {
                    *told = Instant::now();
                    self.console.say(match bar.length() {
                        Some(steps) => format!(
                            "  {}/{steps}, about {} left",
                            bar.position(),
                            HumanDuration(bar.eta())
                        ),
                        None => format!("  {} runs, {:.0} runs/s", bar.position(), bar.per_sec()),
                    });
                }
            }
            Progress::Failure(what) => {
                // The first failure is the one worth reading while the rest still run.
                if let Some((bar, _)) =
                    self.stage().as_ref().filter(|(bar, _)| bar.message().is_empty())
                {
                    bar.set_message(visible(what));
                }
            }
        }
    }

    fn begin(&self, label: &str, steps: Option<usize>) {
        self.clear();
        let target = if self.console.is_terminal {
            ProgressDrawTarget::stderr()
        } else {
            ProgressDrawTarget::hidden()
        };
        let template = match steps {
            Some(_) => "{prefix} {bar:16} {pos}/{len}, {eta} left  {wide_msg}",
            None => "{prefix} {spinner} {human_pos} runs, {per_sec:0}, {elapsed}",
        };
        let style = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(steps.map(|steps| steps as u64), target);
        let bar = bar.with_style(style).with_prefix(label.to_owned());
        bar.tick();
        if !self.console.is_terminal {
            self.console.say(label);
        }
        *self.stage() = Some((bar, Instant::now()));
    }

    pub fn clear(&self) {
        if let Some((bar, _)) = self.stage().take() {
            bar.finish_and_clear();
        }
    }
}
