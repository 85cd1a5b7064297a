//! The memory that the process's cgroups leave it.
//!
//! A limit binds all the groups below it together, so each level's own use is taken from its own
//! limit. `sysinfo` cannot tell that apart from the page cache, and does not read `memory.high`.

use std::fs;
use std::path::{Path, PathBuf};

/// What one version of cgroups calls things.
struct CgroupFiles {
    limits: &'static [&'static str],
    usage: &'static str,
    /// In `memory.stat`: what counts as used, though the kernel would give it up.
    caches: &'static [&'static str],
}

const VERSION_1: CgroupFiles = CgroupFiles {
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    caches: &["total_active_file", "total_inactive_file"],
};
/// Past `memory.high` a process is not killed, but all but stopped.
const VERSION_2: CgroupFiles = CgroupFiles {
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    caches: &["active_file", "inactive_file", "slab_reclaimable"],
};

/// `None` if there is no limit. `root` is that of the file system.
pub fn free_memory(root: &Path) -> Option<u64> {
    let [groups, mounts] =
        ["cgroup", "mountinfo"].map(|name| text(&root.join("proc/self").join(name)));
    let free_under = |mount: &str| {
        let (names, top, own) = own_group(mount, &groups)?;
        let top = root.join(top.strip_prefix("/").ok()?);
        own.ancestors().filter_map(|level| free_in(&top.join(level), names)).min()
    };
    mounts.lines().filter_map(free_under).min()
}

/// If a line of `mountinfo` shows the process's group: where it is mounted, and the path from there.
fn own_group(mount: &str, groups: &str) -> Option<(&'static CgroupFiles, PathBuf, PathBuf)> {
    let has = |list: &str, item: &str| list.split(',').any(|own| own == item);
    let (place, kind) = mount.split_once(" - ")?;
    let (names, controller) = match kind.split(' ').collect::<Vec<_>>()[..] {
        ["cgroup2", ..] => (&VERSION_2, ""),
        ["cgroup", .., options] if has(options, "memory") => (&VERSION_1, "memory"),
        _ => return None,
    };
    let group = groups.lines().find_map(|line| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        has(controllers, controller).then_some(Path::new(path))
    })?;
    let unescaped = |path: &str| PathBuf::from(path.replace(r"\040", " ").replace(r"\134", r"\"));
    let mut paths = place.split(' ').skip(3).map(unescaped);
    let (shown, top) = paths.next().zip(paths.next())?;
    Some((names, top, group.strip_prefix(shown).ok()?.into()))
}

fn free_in(group: &Path, names: &CgroupFiles) -> Option<u64> {
    let number = |name: &str| text(&group.join(name)).trim().parse::<u64>().ok();
    let limit = names.limits.iter().filter_map(|name| number(name)).min()?;
    let statistics = text(&group.join("memory.stat"));
    let cached: u64 = (statistics.lines().filter_map(|line| line.split_once(' ')))
        .filter(|(key, _)| names.caches.contains(key))
        .filter_map(|(_, bytes)| bytes.parse::<u64>().ok())
        .sum();
    Some(limit.saturating_sub(number(names.usage).unwrap_or(0).saturating_sub(cached)))
}

fn text(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn free_with(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let own = [("proc/self/cgroup", groups), ("proc/self/mountinfo", mounts)];
        for (name, text) in own.iter().chain(files) {
            fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
            fs::write(root.path().join(name), format!("{text}\n")).unwrap();
        }
        free_memory(root.path())
    }

    #[test]
    fn siblings_and_the_high_mark_count_and_the_page_cache_does_not() {
        let mount = "30 24 0:26 / /cg rw shared:4 - cgroup2 cgroup2 rw,nsdelegate";
        let free = |high| {
            let files = [
                ("cg/job/memory.max", "1000"),
                ("cg/job/memory.current", "900"),
                ("cg/job/memory.stat", "anon 600\nfile 300\nactive_file 50\ninactive_file 150"),
                ("cg/job/step/memory.max", "max"),
                ("cg/job/step/memory.high", high),
                ("cg/job/step/memory.current", "10"),
            ];
            free_with("0::/job/step", mount, &files)
        };
        assert_eq!(["max", "800", "110", "5"].map(free), [300, 300, 100, 0].map(Some));
        assert_eq!(free_with("0::/job", mount, &[("cg/job/memory.max", "max")]), None);
    }

    #[test]
    fn version_1_is_read_where_a_container_mounts_only_its_own_part() {
        let mounts = "1 0 0:1 / /cpu rw - cgroup cgroup rw,cpu\n\
                      2 0 0:2 /a\\040box /memory rw - cgroup cgroup rw,memory\n\
                      3 0 0:3 / /unified rw - cgroup2 cgroup2 rw";
        let files = [
            ("memory/memory.limit_in_bytes", "1000"),
            ("memory/memory.usage_in_bytes", "700"),
            ("memory/memory.stat", "inactive_file 1\ntotal_inactive_file 100"),
            ("memory/task/memory.limit_in_bytes", "9223372036854771712"),
        ];
        assert_eq!(free_with("4:memory:/a box/task\n1:cpu:/\n0::/", mounts, &files), Some(400));
    }
}
