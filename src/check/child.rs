//! Starts, kills and measures a child process together with every process that the child starts.
//! Unix and Windows each have their own version of [`Child`].

use std::process::ExitStatus;
use std::time::Duration;

pub(super) use system::{Child, raise_stack_limit};

/// The exit status of a process, and the resources that the process used.
pub(super) struct ProcessExit {
    pub(super) status: ExitStatus,
    /// The user and system CPU time together. Windows does not report this figure here.
    pub(super) cpu_time: Option<Duration>,
    /// The peak resident memory in bytes. Windows does not report this figure here.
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

    use super::ProcessExit;
    use crate::check::language::JUDGE_MEMORY;

    /// A child process that leads a new process group. The processes that the child starts join
    /// that group, so one signal kills them all.
    pub(in crate::check) struct Child(std::process::Child);

    impl Child {
        pub(in crate::check) fn spawn(mut command: Command) -> io::Result<Self> {
            command.process_group(0).spawn().map(Self)
        }

        /// Returns whether the child has exited, without reaping it. An unreaped child keeps its
        /// process id, so [`Self::end`] cannot kill an unrelated group that has reused the id.
        pub(in crate::check) fn has_exited(&mut self) -> io::Result<bool> {
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            Ok(process::waitid(WaitId::Pid(Pid::from_child(&self.0)), options)?.is_some())
        }

        /// Kills every process in the child's group, and waits for the child.
        pub(in crate::check) fn end(mut self) -> io::Result<ProcessExit> {
            // Killing fails if the processes have already exited, so the errors are ignored.
            let _ = process::kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            let _ = self.0.kill();
            let ended = self.0.wait4()?;
            let cpu_time = Some(ended.rusage.utime + ended.rusage.stime);
            Ok(ProcessExit {
                status: ended.status,
                cpu_time,
                peak_memory: Some(ended.rusage.maxrss),
            })
        }
    }

    /// Raises the stack limit of this process to the judge's memory limit. Child processes inherit
    /// the new limit. The judge has no separate stack limit, so deep recursion is legal there.
    pub(in crate::check) fn raise_stack_limit() {
        let Rlimit { current, maximum } = process::getrlimit(Resource::Stack);
        let wanted = maximum.unwrap_or(JUDGE_MEMORY).min(JUDGE_MEMORY);
        if current.is_some_and(|current| current < wanted) {
            // If the system refuses the new limit, the program runs with the usual stack size.
            let _ = process::setrlimit(Resource::Stack, Rlimit { current: Some(wanted), maximum });
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::process::Command;

    use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

    use super::ProcessExit;

    /// A child process in a new Windows job object. The processes that the child starts join that
    /// job, so one call kills them all.
    pub(in crate::check) struct Child(Box<dyn ChildWrapper>);

    impl Child {
        pub(in crate::check) fn spawn(command: Command) -> io::Result<Self> {
            CommandWrap::from(command).wrap(JobObject).spawn().map(Self)
        }

        pub(in crate::check) fn has_exited(&mut self) -> io::Result<bool> {
            Ok(self.0.inner_mut().try_wait()?.is_some())
        }

        /// Kills every process in the child's job, and waits for the child.
        pub(in crate::check) fn end(mut self) -> io::Result<ProcessExit> {
            // Killing fails if the processes have already exited, so the error is ignored.
            let _ = self.0.start_kill();
            Ok(ProcessExit {
                status: self.0.inner_mut().wait()?,
                cpu_time: None,
                peak_memory: None,
            })
        }
    }

    /// Does nothing, because on Windows the linker sets the stack size of a program.
    pub(in crate::check) fn raise_stack_limit() {}
}
