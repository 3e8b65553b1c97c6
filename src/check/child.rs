//! A process and all that it starts, as each system controls and measures them.

use std::process::ExitStatus;
use std::time::Duration;

pub(super) use system::{Child, raise_stack_limit};

/// How a process ended, and what it took.
pub(super) struct Ended {
    pub(super) status: ExitStatus,
    pub(super) cpu_time: Option<Duration>,
    pub(super) peak_memory: Option<u64>,
}

/// Returns the peak memory of this process so far, in bytes. Only Linux reports the figure.
pub(super) fn own_peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let figure = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: u64 = figure.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes << 10)
}

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
    use wait4::Wait4;

    use super::Ended;
    use crate::check::language::JUDGE_MEMORY;

    /// The leader of a process group of its own.
    pub(in crate::check) struct Child(std::process::Child);

    impl Child {
        pub(in crate::check) fn spawn(mut command: Command) -> io::Result<Self> {
            command.process_group(0).spawn().map(Self)
        }

        /// The process is not collected here, so its id cannot pass to another group before `end`.
        pub(in crate::check) fn has_exited(&mut self) -> io::Result<bool> {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            Ok(process::waitid(WaitId::Pid(Pid::from_child(&self.0)), options)?.is_some())
        }

        /// Ends the whole group.
        pub(in crate::check) fn end(mut self) -> io::Result<Ended> {
            // These fail if all have ended already, which is the aim.
            let _ = process::kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            let _ = self.0.kill();
            let ended = self.0.wait4()?;
            let cpu_time = Some(ended.rusage.utime + ended.rusage.stime);
            Ok(Ended { status: ended.status, cpu_time, peak_memory: Some(ended.rusage.maxrss) })
        }
    }

    /// The judge limits only the memory as a whole, so a stack can take all of it.
    pub(in crate::check) fn raise_stack_limit() {
        let Rlimit { current, maximum } = process::getrlimit(Resource::Stack);
        let wanted = maximum.unwrap_or(JUDGE_MEMORY).min(JUDGE_MEMORY);
        if current.is_some_and(|current| current < wanted) {
            // Where this is refused, the program still runs, with the usual stack.
            let _ = process::setrlimit(Resource::Stack, Rlimit { current: Some(wanted), maximum });
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::process::Command;

    use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

    use super::Ended;

    /// The first process of a job of its own.
    pub(in crate::check) struct Child(Box<dyn ChildWrapper>);

    impl Child {
        pub(in crate::check) fn spawn(command: Command) -> io::Result<Self> {
            CommandWrap::from(command).wrap(JobObject).spawn().map(Self)
        }

        pub(in crate::check) fn has_exited(&mut self) -> io::Result<bool> {
            Ok(self.0.inner_mut().try_wait()?.is_some())
        }

        /// Ends the whole job.
        pub(in crate::check) fn end(mut self) -> io::Result<Ended> {
            // This fails if all have ended already, which is the aim.
            let _ = self.0.start_kill();
            Ok(Ended { status: self.0.inner_mut().wait()?, cpu_time: None, peak_memory: None })
        }
    }

    /// Here a program's stack is set when it is linked.
    pub(in crate::check) fn raise_stack_limit() {}
}
