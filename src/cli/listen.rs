use super::Global;
use crate::authoring::Listener;
use crate::exec;
use crate::model::{Outcome, counted};
use anyhow::Result;
use std::collections::HashMap;
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpjudge listen        then press the extension's + button in the browser
  cpjudge listen --once --port 10045")]
pub struct Arguments {
    /// One of the ports that the extension sends to
    #[arg(long, default_value_t = 10043)]
    port: u16,
    /// End after one problem or one whole contest
    #[arg(long)]
    once: bool,
}

pub fn execute(arguments: &Arguments, global: &Global) -> Result<Outcome> {
    let (console, listener) = (global.stdout(), Listener::start(arguments.port)?);
    console.say(format!(
        "listening on 127.0.0.1:{} for Competitive Companion; Ctrl-C ends it",
        listener.port
    ));
    let mut arrived: HashMap<String, usize> = HashMap::new();
    while !exec::interrupted() {
        match listener.events.recv_timeout(PAUSE) {
            Ok(Ok(problem)) => {
                let count =
                    *arrived.entry(problem.batch.id).and_modify(|count| *count += 1).or_insert(1);
                let place = if problem.batch.size > 1 {
                    format!(" ({count}/{})", problem.batch.size)
                } else {
                    String::new()
                };
                let what = if problem.is_new {
                    counted(problem.samples, "sample")
                } else {
                    "already here, left as it is".into()
                };
                console.say(format!("{}: {what}{place}", problem.folder));
                problem.advice.inspect(|advice| console.say(format!("  {advice}")));
                if arguments.once && count >= problem.batch.size {
                    // The last reply is still on its way.
                    std::thread::sleep(PAUSE);
                    break;
                }
            }
            Ok(Err(refusal)) => global.stderr().warn(&refusal),
            Err(_) => {}
        }
    }
    Ok(Outcome::Passed)
}
