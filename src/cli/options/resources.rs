//! What a search may use.

use std::time::Duration;

use clap::Args;
use clap::builder::{EnumValueParser, TypedValueParser};
use slidegraph::{Backend, parse_memory};

use super::values::parse_time;

#[derive(Args, Clone, Copy, Default)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Resources")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// As the library takes it.
    pub fn count(self) -> usize {
        self.threads.map_or(0, usize::from)
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct Resources {
    /// Stop rather than use more, such as 512M or 4G [default: 3/4 of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = "Resources")]
    pub memory: Option<u64>,
    /// Stop after this long, such as 10, 0.5 or 2m
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Resources")]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    pub threads: Threads,
    /// Which code makes the moves
    #[arg(long, value_parser = kernel_parser(), value_name = "NAME", default_value = "auto")]
    #[arg(help_heading = "Resources", hide_short_help = true)]
    pub kernel: Backend,
}

impl Resources {
    /// What `--memory` leaves once so many bytes are `held`.
    pub fn memory_besides(self, held: u64) -> Option<u64> {
        /// What the process needs besides its work: code, stacks and buffers.
        const PROCESS_BYTES: u64 = 7 << 20;
        // Under a limit too small for the process itself, small searches should still work.
        self.memory.map(|limit| limit.saturating_sub(PROCESS_BYTES + held).max(limit / 16))
    }
}

fn kernel_parser() -> impl TypedValueParser<Value = Backend> {
    let available = |kernel: Backend| {
        kernel.is_available().then_some(kernel).ok_or("this CPU cannot run it; use auto")
    };
    EnumValueParser::new().try_map(available)
}
