"""Folder trees that stand for /proc and /sys, as Linux shows them to a process in a cgroup."""

MB = 1 << 20
V1_NONE = 9223372036854771712

V2 = "35 24 0:30 {} /sys/fs/cgroup rw,nosuid shared:9 - cgroup2 cgroup2 rw,nsdelegate"
V1 = "40 36 0:36 {} /sys/fs/cgroup/memory rw,relatime - cgroup cgroup rw,memory"


def build_tree(root, groups, mounts, files):
    """`files` maps paths, from /sys/fs/cgroup unless they are absolute, to their contents."""
    mounts = ["24 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw", *mounts]
    files = {"/proc/self/cgroup": groups, "/proc/self/mountinfo": "\n".join(mounts), **files}
    for name, content in files.items():
        path = root / (name[1:] if name.startswith("/") else f"sys/fs/cgroup/{name}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{content}\n")
    return root


def slurm(root, version, limit):
    """The job has the limit, and the process is three groups below it."""
    if version == 2:
        job, mount, line = "system.slice/slurmstepd.scope/job_7", V2, "0::"
        folder, name, none = job, "memory.max", "max"
    else:
        job, mount, line = "slurm/uid_1000/job_7", V1, "5:cpu,cpuacct:/\n4:memory:"
        folder, name, none = f"memory/{job}", "memory.limit_in_bytes", V1_NONE
    files = {f"{folder}/{name}": limit, f"{folder}/step_0/user/task_0/{name}": none}
    return build_tree(root, f"{line}/{job}/step_0/user/task_0", [mount.format("/")], files)
