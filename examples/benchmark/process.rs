//! Timing whole processes.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use super::Outcome;

const ROUNDS: usize = 3;
/// A job that takes this many seconds is too long for noise to matter, and is run once.
const LONG: f64 = 5.0;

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

    fn run(&self, input: &str, is_read: bool) -> Outcome<String> {
        let mut command = Command::new(&self.program);
        command.args(self.args.split_whitespace()).stdin(Stdio::piped()).stderr(Stdio::piped());
        let mut child =
            command.stdout(if is_read { Stdio::piped() } else { Stdio::null() }).spawn()?;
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

/// For each job, its seconds over all `inputs`, and its outputs if they are to be read.
///
/// The jobs take turns, so that a slow spell of the machine falls on all of them. Other work can
/// only add time, so the least is the truest.
pub fn least_times<const N: usize>(
    jobs: &[Job; N],
    inputs: &[String],
    is_read: bool,
) -> Outcome<[(f64, Vec<String>); N]> {
    let mut results = [const { (f64::INFINITY, Vec::new()) }; N];
    for round in 0..ROUNDS {
        for (job, (least, outputs)) in jobs.iter().zip(&mut results) {
            if round == 0 || *least < LONG {
                let started = Instant::now();
                *outputs =
                    inputs.iter().map(|input| job.run(input, is_read)).collect::<Outcome<_>>()?;
                *least = least.min(started.elapsed().as_secs_f64());
            }
        }
    }
    Ok(results)
}
