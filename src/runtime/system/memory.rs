//! Finds out how much memory the operating system will let this process use.

use std::fs;
use std::path::Path;

/// Says which limit on memory is the tightest, so that a message can tell the user what to raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MemoryBound {
    /// The limit that was set with [`Limits::memory`](crate::Limits::memory).
    Asked,
    /// The machine's free memory. This applies only when no limit was set.
    Machine,
    /// The limit of the process's Linux control group, which a container, a systemd unit or a Slurm
    /// job sets.
    ControlGroup,
    /// The limit on the process's address space (`ulimit -v`) or on its data (`ulimit -d`).
    AddressSpace,
}

impl MemoryBound {
    /// Returns the tightest limit for work that starts now. `asked` is the user's limit in bytes.
    pub fn now(asked: Option<u64>) -> Self {
        allowance(asked).1
    }
}

/// Returns the number of bytes that a run may use, and the limit that decides this number.
///
/// The user may ask for more than the machine has free, because the machine can swap. The limits of
/// the control group and of `ulimit` always apply, because exceeding them ends the process.
pub(in crate::runtime) fn allowance(asked: Option<u64>) -> (u64, MemoryBound) {
    let mut tightest = match asked {
        Some(bytes) => (bytes, MemoryBound::Asked),
        None => (usable_part(machine_free()), MemoryBound::Machine),
    };
    let enforced = [
        (control_group_free(Path::new("/")), MemoryBound::ControlGroup),
        (address_space_free(), MemoryBound::AddressSpace),
    ];
    for (free, bound) in enforced {
        if let Some(bytes) = free.map(usable_part)
            && bytes < tightest.0
        {
            tightest = (bytes, bound);
        }
    }
    tightest
}

/// Returns three quarters of the `free` bytes. The last quarter is left for other programs, and for
/// the small allocations that the budget does not count.
fn usable_part(free: u64) -> u64 {
    free / 4 * 3
}

/// The free memory, in bytes, that is assumed where the system does not report it, as in a browser.
const ASSUMED_FREE: u64 = 1 << 30;

#[cfg(target_family = "wasm")]
fn machine_free() -> u64 {
    ASSUMED_FREE
}

#[cfg(not(target_family = "wasm"))]
fn machine_free() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // On macOS, "available" memory leaves out caches that the system would free on demand. Total minus
    // used memory includes those caches, so the larger of the two figures is taken.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    let free = system.available_memory().max(unused);
    if free > 0 { free } else { ASSUMED_FREE }
}

/// Reads a Linux status file, finds the first line that starts with `key`, and returns the number
/// that follows the key.
fn field(file: &Path, key: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

/// Returns the bytes that the process's control groups still allow, or `None` if they set no limit.
///
/// Each ancestor of the process's own group may also have a limit, so the smallest remainder counts.
/// Only anonymous memory counts as used, because Linux frees its file cache on demand. Versions 1
/// and 2 of control groups are both read. `root` is `/` except in tests.
fn control_group_free(root: &Path) -> Option<u64> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    // Each line has the form `ID:CONTROLLERS:/GROUP`. In version 2 the list of controllers is empty.
    let groups = memberships.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let files = match controllers {
            "" => ("sys/fs/cgroup", "memory.max", "anon "),
            "memory" => ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        Some(Path::new(group).ancestors().map(move |group| (group, files)))
    });
    let free = groups.flatten().filter_map(|(group, (mount, limit, used))| {
        let folder = root.join(mount).join(group);
        let used = field(&folder.join("memory.stat"), used).unwrap_or(0);
        Some(field(&folder.join(limit), "")?.saturating_sub(used))
    });
    free.min()
}

/// Returns the bytes that `ulimit -v` and `ulimit -d` still allow. Returns `None` if neither is set,
/// and on systems other than Linux.
pub(super) fn address_space_free() -> Option<u64> {
    let process = Path::new("/proc/self");
    let limits = [("Max address space", "VmSize:"), ("Max data size", "VmData:")];
    let free = limits.into_iter().filter_map(|(limit, used)| {
        let limit = field(&process.join("limits"), limit)?;
        Some(limit.saturating_sub(field(&process.join("status"), used)? << 10))
    });
    free.min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn system(files: &[(&str, &str)]) -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        root
    }

    #[test]
    fn the_tightest_group_above_the_process_counts() {
        let systemd = system(&[
            ("proc/self/cgroup", "0::/user.slice/job.scope\n"),
            ("sys/fs/cgroup/user.slice/job.scope/memory.max", "max\n"),
            ("sys/fs/cgroup/user.slice/memory.max", "1000\n"),
            ("sys/fs/cgroup/user.slice/memory.stat", "anon_thp 7\nanon 300\nfile 600\n"),
            ("sys/fs/cgroup/memory.max", "5000\n"),
        ]);
        let slurm = system(&[
            ("proc/self/cgroup", "4:cpu,cpuacct:/other\n3:memory:/slurm/job_7\n"),
            ("sys/fs/cgroup/memory/slurm/job_7/memory.limit_in_bytes", "900\n"),
            ("sys/fs/cgroup/memory/slurm/job_7/memory.stat", "total_rss 100\n"),
        ]);
        let free = [systemd, slurm, system(&[])].map(|root| control_group_free(root.path()));
        assert_eq!(free, [Some(700), Some(800), None]);
    }
}
