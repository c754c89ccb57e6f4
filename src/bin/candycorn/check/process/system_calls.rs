//! The system calls that a confined program may make. Any other fails as if it did not exist.
//!
//! Landlock guards the contents of files, and this guards the rest. It leaves out sockets, changes
//! to a file's mode, owner or times, memory that outlives a process or hides from its count, keys,
//! leaving the process group, and every call that acts on another process.

use std::collections::BTreeMap;

use anyhow::Result;
use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files.
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_recvfrom, SYS_ppoll, SYS_pselect6,
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_fstat, SYS_newfstatat,
    SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_ftruncate, SYS_fsync, SYS_fdatasync,
    SYS_unlinkat, SYS_renameat2,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync,
    // Threads and processes.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_rseq,
    SYS_set_tid_address, SYS_set_robust_list, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_membarrier, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    // The time, and facts about itself.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_nanosleep, SYS_clock_nanosleep,
    SYS_setitimer, SYS_times, SYS_getrusage, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid,
    SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups,
    SYS_getcpu, SYS_getrandom, SYS_uname, SYS_sysinfo,
];

/// The older forms of those calls.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_wait, SYS_stat, SYS_lstat, SYS_access,
    SYS_readlink, SYS_getdents, SYS_creat, SYS_unlink, SYS_rmdir, SYS_rename, SYS_fork, SYS_vfork,
    SYS_arch_prctl, SYS_time, SYS_alarm, SYS_pause, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit,
    SYS_renameat,
];
/// On ARM64 that is only `renameat`, which the `libc` crate does not name there.
#[cfg(target_arch = "aarch64")]
const OLDER: &[c_long] = &[38];

/// The index of an argument, and a comparison that it must pass.
type Test = (u8, SeccompCmpOp, c_int);

/// The calls that are allowed only with some arguments. A call is allowed if it passes all the tests
/// of any one of its entries.
fn allowed_if() -> Vec<(c_long, Vec<Test>)> {
    let masked = |index, mask: c_int, value| vec![(index, MaskedEq(mask as u64), value)];
    // Before Linux 6.2, Landlock lets a file be emptied by opening it to read with O_TRUNC.
    let opening = |call, flags| {
        [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)]
            .map(|(mask, value)| (call, masked(flags, mask, value)))
    };
    // A folder that its owner cannot open could be neither measured nor removed.
    let making_folder = |call, mode| (call, masked(mode, 0o700, 0o700));
    let own_id = std::process::id() as c_int;
    let mut calls = vec![
        (SYS_clone, masked(0, CLONE_NEWUSER, 0)),
        (SYS_kill, vec![(0, Eq, own_id)]),
        (SYS_tgkill, vec![(0, Eq, own_id)]),
        (SYS_prlimit64, vec![(0, Eq, 0)]),
        (SYS_prctl, vec![(0, Eq, PR_SET_NAME)]),
        // These commands send signals to other processes, or hold them up. 15 is F_SETOWN_EX.
        (SYS_fcntl, [F_SETOWN, 15, F_SETLEASE].map(|command| (1, Ne, command)).into()),
        // A pair of datagram sockets could send to any address, and these cannot.
        (SYS_socketpair, masked(1, 0xf, SOCK_STREAM)),
        (SYS_socketpair, masked(1, 0xf, SOCK_SEQPACKET)),
        making_folder(SYS_mkdirat, 2),
    ];
    let requests = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
    calls.extend(requests.map(|request| (SYS_ioctl, vec![(1, Eq, request as c_int)])));
    calls.extend(opening(SYS_openat, 2));
    #[cfg(target_arch = "x86_64")]
    calls.extend(opening(SYS_open, 1).into_iter().chain([making_folder(SYS_mkdir, 1)]));
    calls
}

/// Applies to this process and to all that it starts.
pub fn restrict() -> Result<()> {
    let mut rules: BTreeMap<_, _> = ALLOWED.iter().chain(OLDER).map(|&it| (it, vec![])).collect();
    for (call, tests) in allowed_if() {
        let conditions = tests.into_iter().map(|(index, comparison, value)| {
            SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value as u64)
        });
        let rule = SeccompRule::new(conditions.collect::<Result<_, _>>()?)?;
        rules.entry(call).or_default().push(rule);
    }
    let (refuse, processor) = (SeccompAction::Errno(ENOSYS as u32), std::env::consts::ARCH);
    let filter = SeccompFilter::new(rules, refuse, SeccompAction::Allow, processor.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
