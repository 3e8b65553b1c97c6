//! The flags that limit a command's threads, memory and time.

use std::time::Duration;

use clap::Args;
use clap::builder::{EnumValueParser, TypedValueParser};
use slidegraph::{Backend, parse_memory};

use super::values::parse_time;

#[derive(Args, Clone, Copy, Default)]
pub struct Threads {
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Resources")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Returns the number of threads for `Limits::threads`, where 0 means one for each core.
    pub fn count(self) -> usize {
        self.threads.map_or(0, usize::from)
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct Resources {
    /// Use at most this much memory, such as 512M or 4G [default: 3/4 of the free memory]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = "Resources")]
    pub memory: Option<u64>,
    /// Stop after this time, such as 10 (seconds), 0.5 or 2m
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Resources")]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    pub threads: Threads,
    /// Choose the CPU instructions that slide the boards; the results are always the same
    #[arg(long, value_parser = kernel_parser(), value_name = "NAME", default_value = "auto")]
    #[arg(help_heading = "Resources", hide_short_help = true)]
    pub kernel: Backend,
}

impl Resources {
    /// Returns the bytes of `--memory` that are left for the work, or `None` if the flag was not given.
    /// `held` is the number of bytes that the command already holds, such as its input.
    pub fn memory_besides(self, held: u64) -> Option<u64> {
        /// The bytes that are reserved for the process's own code, stacks and buffers. In a release
        /// build they take about 7.5 MiB during a search, and about 9 MiB while a PNG is drawn.
        const PROCESS_BYTES: u64 = 10 << 20;
        // The work always gets at least a sixteenth of the limit. A small search then still succeeds
        // when the limit is lower than the process itself needs.
        self.memory.map(|limit| limit.saturating_sub(PROCESS_BYTES + held).max(limit / 16))
    }
}

fn kernel_parser() -> impl TypedValueParser<Value = Backend> {
    let available = |kernel: Backend| {
        if kernel.is_available() { Ok(kernel) } else { Err("this CPU cannot run it; use auto") }
    };
    EnumValueParser::new().try_map(available)
}
