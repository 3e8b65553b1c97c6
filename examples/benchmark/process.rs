//! Runs programs as separate processes, and measures how long they take.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use super::Outcome;

const ROUNDS: usize = 3;
/// A job that takes at least this many seconds is run only once, because noise hardly affects its time.
const LONG_SECONDS: f64 = 5.0;

/// A program and its arguments.
pub struct Job {
    program: PathBuf,
    args: String,
}

impl Job {
    pub fn baseline(args: &str) -> Outcome<Self> {
        Ok(Self { program: std::env::current_exe()?, args: format!("baseline {args}") })
    }

    pub fn slidegraph(args: &str) -> Outcome<Self> {
        let program = std::env::current_exe()?
            .with_file_name("../slidegraph")
            .with_extension(std::env::consts::EXE_EXTENSION);
        if !program.exists() {
            return Err("run `cargo build --release` first".into());
        }
        Ok(Self { program, args: args.to_owned() })
    }

    fn run(&self, input: &str, keeps_output: bool) -> Outcome<String> {
        let mut command = Command::new(&self.program);
        command.args(self.args.split_whitespace()).stdin(Stdio::piped()).stderr(Stdio::piped());
        let mut child =
            command.stdout(if keeps_output { Stdio::piped() } else { Stdio::null() }).spawn()?;
        child.stdin.take().ok_or("no pipe")?.write_all(input.as_bytes())?;
        let output = child.wait_with_output()?;
        if !output.status.success() {
            return Err(
                format!("{}: {}", self.args, String::from_utf8_lossy(&output.stderr)).into()
            );
        }
        Ok(String::from_utf8(output.stdout)?)
    }
}

/// Runs each job on all the `inputs`. Returns the seconds that each job took, and its output for each
/// input. The outputs are empty unless `keeps_output` is true.
///
/// The jobs take turns for several rounds, so that a slow period of the machine affects them all.
/// Other programs can only add time, so the shortest time of each job is returned.
pub fn least_times<const N: usize>(
    jobs: &[Job; N],
    inputs: &[String],
    keeps_output: bool,
) -> Outcome<[(f64, Vec<String>); N]> {
    let mut results = [const { (f64::INFINITY, Vec::new()) }; N];
    for round in 0..ROUNDS {
        for (job, (least, outputs)) in jobs.iter().zip(&mut results) {
            if round == 0 || *least < LONG_SECONDS {
                let started = Instant::now();
                *outputs = inputs
                    .iter()
                    .map(|input| job.run(input, keeps_output))
                    .collect::<Outcome<_>>()?;
                *least = least.min(started.elapsed().as_secs_f64());
            }
        }
    }
    Ok(results)
}
