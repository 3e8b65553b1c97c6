//! How much memory the system will give this process.

use std::fs;
use std::path::Path;

/// What sets the memory limit of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MemoryBound {
    /// The limit that was asked for.
    Asked,
    /// What the machine has free.
    Machine,
    /// The limit of the process's control group: a container's, a systemd unit's or a Slurm job's.
    ControlGroup,
    /// The limit of the process's address space or data, as `ulimit -v` and `ulimit -d` set.
    AddressSpace,
}

impl MemoryBound {
    /// What bounds a search that is started now, with the limit that was `asked` for, if any.
    pub fn now(asked: Option<u64>) -> Self {
        allowance(asked).1
    }
}

/// The least of the limits. The machine's is only a default, since it may swap; passing any of
/// the others would end the process.
pub(in crate::runtime) fn allowance(asked: Option<u64>) -> (u64, MemoryBound) {
    // A quarter is left for what the budget does not count, and for other programs.
    let share = |free: u64| free / 4 * 3;
    let wanted = match asked {
        Some(bytes) => (bytes, MemoryBound::Asked),
        None => (share(machine_free()), MemoryBound::Machine),
    };
    let enforced = [
        (control_group_free(Path::new("/")), MemoryBound::ControlGroup),
        (address_space_free(), MemoryBound::AddressSpace),
    ];
    let enforced = enforced.into_iter().filter_map(|(free, bound)| Some((share(free?), bound)));
    enforced.fold(wanted, |least, other| if other.0 < least.0 { other } else { least })
}

/// For systems that do not say, such as a browser.
const ASSUMED_FREE: u64 = 1 << 30;

#[cfg(target_family = "wasm")]
fn machine_free() -> u64 {
    ASSUMED_FREE
}

#[cfg(not(target_family = "wasm"))]
fn machine_free() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // What macOS calls available leaves out the caches that it would give up.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    Some(system.available_memory().max(unused)).filter(|&free| free > 0).unwrap_or(ASSUMED_FREE)
}

/// The number after `key` at the start of a line of one of Linux's status files.
fn field(file: &Path, key: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

/// The least room in the process's own control group and those above it, of version 1 or 2. File
/// cache gives way when needed, so only anonymous memory counts as used.
fn control_group_free(root: &Path) -> Option<u64> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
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
