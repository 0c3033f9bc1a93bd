//! What the worker gives up before it reads any rule file. The first wall is the linker's safe list.

/// In a debug build, this variable leaves that wall to stand alone, so that it can be tested.
pub const FIRST_WALL_ONLY: &str = "TICTACLOG_FIRST_WALL_ONLY";

#[cfg(target_os = "linux")]
pub use linux::{broke_confinement, forbid_system_calls, hide_files};

pub fn limit_memory() {
    const CAP: u32 = 1 << 30;
    // These fail where the limits are lower already.
    #[cfg(target_os = "linux")]
    let _ = rlimit::Resource::AS.set(CAP.into(), CAP.into());
    #[cfg(unix)]
    let _ = rlimit::Resource::CORE.set(0, 0);
    #[cfg(not(target_os = "linux"))]
    super::allocator::leave_room_for(CAP);
}

#[cfg(not(target_os = "linux"))]
pub fn hide_files() {}

#[cfg(not(target_os = "linux"))]
pub fn forbid_system_calls() {}

#[cfg(not(target_os = "linux"))]
pub fn broke_confinement(_: std::process::ExitStatus) -> bool {
    false
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::process::ExitStatusExt;
    use std::process::ExitStatus;

    use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr};
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    /// Enough to compute, and to use the pipes that are open already. All else fails.
    const ALLOWED: &[libc::c_long] = &[
        libc::SYS_read,
        libc::SYS_write,
        libc::SYS_writev,
        libc::SYS_brk,
        #[cfg(target_pointer_width = "64")]
        libc::SYS_mmap,
        #[cfg(target_pointer_width = "32")]
        libc::SYS_mmap2,
        libc::SYS_mremap,
        libc::SYS_munmap,
        libc::SYS_madvise,
        libc::SYS_mprotect,
        libc::SYS_futex,
        libc::SYS_sched_yield,
        libc::SYS_clock_gettime,
        libc::SYS_clock_nanosleep,
        libc::SYS_restart_syscall,
        libc::SYS_getrandom,
        libc::SYS_getcwd,
        libc::SYS_sigaltstack,
        libc::SYS_rt_sigaction,
        libc::SYS_rt_sigprocmask,
        libc::SYS_rt_sigreturn,
        libc::SYS_exit,
        libc::SYS_exit_group,
    ];

    /// Forbidden like the rest, but these end the worker, so that the app can say plainly what the
    /// rule tried. Scryer turns a refused call into a silent failure as often as into an error.
    /// Asking whether a file exists only fails, because Scryer's loader does so itself.
    const ALARMING: &[libc::c_long] = &[
        libc::SYS_openat,
        libc::SYS_unlinkat,
        libc::SYS_mkdirat,
        libc::SYS_chdir,
        libc::SYS_socket,
        libc::SYS_socketpair,
        libc::SYS_pipe2,
        libc::SYS_clone,
        libc::SYS_clone3,
        libc::SYS_execve,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_open,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_unlink,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_mkdir,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_rmdir,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_rename,
    ];

    fn is_wanted() -> bool {
        !cfg!(debug_assertions) || std::env::var_os(super::FIRST_WALL_ONLY).is_none()
    }

    /// One more wall behind seccomp, on kernels that have Landlock.
    pub fn hide_files() {
        if !is_wanted() {
            return;
        }
        let rules = Ruleset::default()
            .handle_access(AccessFs::from_all(ABI::V4))
            .and_then(|rules| rules.handle_access(AccessNet::from_all(ABI::V4)));
        _ = rules.and_then(Ruleset::create).and_then(landlock::RulesetCreated::restrict_self);
    }

    /// Does nothing where the kernel or the processor has no seccomp.
    pub fn forbid_system_calls() {
        if is_wanted() && filter(ALARMING, SeccompAction::KillProcess, SeccompAction::Allow).is_ok() {
            _ = filter(ALLOWED, SeccompAction::Allow, SeccompAction::Errno(libc::EPERM as u32));
        }
    }

    fn filter(calls: &[libc::c_long], listed: SeccompAction, others: SeccompAction) -> anyhow::Result<()> {
        #[allow(clippy::useless_conversion, reason = "c_long is narrower on 32-bit targets")]
        let rules = calls.iter().map(|&call| (call.into(), vec![])).collect();
        let program: BpfProgram =
            SeccompFilter::new(rules, others, listed, std::env::consts::ARCH.try_into()?)?.try_into()?;
        Ok(seccompiler::apply_filter_all_threads(&program)?)
    }

    pub fn broke_confinement(status: ExitStatus) -> bool {
        status.signal() == Some(libc::SIGSYS)
    }
}
