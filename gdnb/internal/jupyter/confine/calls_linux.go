package confine

import (
	"math"
	"slices"
	"strings"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/sys/unix"
)

// allowedCalls are what Go's tools, a Go program and a shell need. Among those that are left out:
//   - connect, so a program can listen on a socket file and can reach none;
//   - kill, ptrace and their relatives;
//   - setsid and setpgid, so ending the process group ends everything;
//   - chmod, chown, utime, truncate and ioctl, which Landlock does not always check.
const allowedCalls = `
	read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2 fcntl flock
	open openat stat lstat fstat newfstatat fstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
	getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 mknodat
	ftruncate fallocate fsync fdatasync fadvise64 sendfile splice copy_file_range

	brk mmap munmap mremap mprotect madvise mincore msync

	clone fork vfork execve exit exit_group wait4 waitid arch_prctl prctl set_tid_address set_robust_list rseq
	futex sched_yield sched_getaffinity getrlimit setrlimit prlimit64 getrusage times sysinfo uname getrandom
	getpid getppid gettid getpgrp getpgid getuid geteuid getgid getegid getgroups

	rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack restart_syscall tgkill pause
	clock_gettime clock_getres gettimeofday time nanosleep clock_nanosleep alarm setitimer
	timer_create timer_settime timer_delete
	poll ppoll select pselect6 eventfd2 epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2

	socket bind listen accept accept4 getsockname getpeername getsockopt setsockopt shutdown`

type arguments = seccomp.ArgumentConditions

func is(argument uint32, operation seccomp.Operation, value uint64) seccomp.Condition {
	return seccomp.Condition{Argument: argument, Operation: operation, Value: value}
}

// refusedArguments lists, for some of the allowed calls, each case in which it is refused all the same.
var refusedArguments = map[string][]arguments{
	"socket": {
		{is(0, seccomp.NotEqual, unix.AF_UNIX)},
		{is(1, seccomp.BitsSet, ^uint64(unix.SOCK_STREAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK))},
	},
	"tgkill":    {{is(2, seccomp.NotEqual, uint64(unix.SIGURG))}}, // Go's scheduler needs it, and it ends no process
	"prlimit64": {{is(0, seccomp.NotEqual, 0)}},                   // another process's limits
	"clone":     {{is(0, seccomp.BitsSet, unix.CLONE_NEWUSER)}},
	"flock":     {{is(1, seccomp.BitsSet, unix.LOCK_EX)}}, // a lock on a shared file would hold up other builds
	"fcntl": {
		{is(1, seccomp.Equal, unix.F_SETOWN)}, // these two are another way to send a signal
		{is(1, seccomp.Equal, unix.F_SETOWN_EX)},
		{is(1, seccomp.Equal, unix.F_SETLEASE)},
		{is(1, seccomp.GreaterThan, math.MaxUint32)}, // the kernel would ignore the upper half
	},
	"open":   truncatesWithoutWriting(1),
	"openat": truncatesWithoutWriting(2),
}

// Before version 3, Landlock lets a program empty a file that it opens for anything but writing.
func truncatesWithoutWriting(flags uint32) []arguments {
	truncates := is(flags, seccomp.BitsSet, unix.O_TRUNC)
	return []arguments{
		{truncates, is(flags, seccomp.BitsNotSet, unix.O_ACCMODE)},
		{truncates, is(flags, seccomp.BitsSet, unix.O_WRONLY), is(flags, seccomp.BitsSet, unix.O_RDWR)},
	}
}

func restrictCalls() error {
	machine, err := arch.GetInfo("")
	if err != nil {
		return err
	}
	isMissing := func(call string) bool { // ARM has none of the older calls
		_, has := machine.SyscallNames[call]
		return !has
	}
	// Each has a filter of its own: after a test of arguments, the library's filter no longer has the call's number.
	for call, cases := range refusedArguments {
		if isMissing(call) {
			continue
		}
		group := seccomp.SyscallGroup{Action: seccomp.ActionErrno}
		for _, conditions := range cases {
			refusal := seccomp.NameWithConditions{Name: call, Conditions: conditions}
			group.NamesWithCondtions = append(group.NamesWithCondtions, refusal)
		}
		if err := load(seccomp.ActionAllow, group); err != nil {
			return err
		}
	}
	allowed := slices.DeleteFunc(strings.Fields(allowedCalls), isMissing)
	return load(seccomp.ActionErrno,
		seccomp.SyscallGroup{Action: seccomp.ActionAllow, Names: allowed},
		// The C library uses clone instead only if it is told that there is no clone3.
		seccomp.SyscallGroup{Action: seccomp.ActionErrno | seccomp.Action(unix.ENOSYS), Names: []string{"clone3"}},
	)
}

func load(otherwise seccomp.Action, groups ...seccomp.SyscallGroup) error {
	return seccomp.LoadFilter(seccomp.Filter{Policy: seccomp.Policy{DefaultAction: otherwise, Syscalls: groups}})
}
