package confine

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// confined calls start on a thread that has given up its rights. A process inherits those of the thread that starts it.
func confined(files Files, start func() error) error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread()
		err := restrictThread(files)
		if err == nil {
			err = start()
		}
		done <- err
		// The thread is never used again. A process that it started earlier would take its end for the parent's.
		select {}
	}()
	return <-done
}

func restrictThread(files Files) error {
	// The first version cannot let a file move between folders.
	if version, err := ll.LandlockGetABIVersion(); err != nil || version < 2 {
		return errors.New("confinement needs Linux 5.19 or later, with Landlock turned on")
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("cannot give up privileges: %w", err)
	}
	if err := restrictFiles(files); err != nil {
		return fmt.Errorf("cannot use Landlock: %w", err)
	}
	var none [2]unix.CapUserData // which matters to root
	if err := unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]); err != nil {
		return fmt.Errorf("cannot give up capabilities: %w", err)
	}
	if err := restrictCalls(); err != nil {
		return fmt.Errorf("cannot use seccomp: %w", err)
	}
	return tryRestrictions()
}

// rules are the newest that the kernel has. The seccomp filter makes up for all that came after version 2.
var rules = landlock.V11.BestEffort()

func restrictFiles(files Files) error {
	// Without symbolic links, a confined program cannot lead whoever reads its files to another file.
	const write = ll.AccessFSExecute | ll.AccessFSReadFile | ll.AccessFSReadDir |
		ll.AccessFSWriteFile | ll.AccessFSTruncate | ll.AccessFSRemoveFile | ll.AccessFSRemoveDir | ll.AccessFSRefer |
		ll.AccessFSMakeReg | ll.AccessFSMakeDir | ll.AccessFSMakeSock | ll.AccessFSMakeFifo
	allowed := []landlock.Rule{
		landlock.PathAccess(write&rules.HandledAccessFS, files.Write...),
		landlock.RWFiles(os.DevNull),
	}
	for _, path := range append(files.Read, system...) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			allowed = append(allowed, landlock.RODirs(path))
		} else if err == nil {
			allowed = append(allowed, landlock.ROFiles(path))
		}
	}
	ruleset, flags, err := rules.NewRulesetFD(allowed...)
	if err != nil {
		return err
	}
	defer unix.Close(ruleset)
	return ll.LandlockRestrictSelf(ruleset, flags)
}

// tryRestrictions does one thing that each of the two mechanisms must refuse.
func tryRestrictions() error {
	if root, err := unix.Open("/", unix.O_RDONLY|unix.O_CLOEXEC, 0); err == nil {
		_ = unix.Close(root)
		return errors.New("files can still be read, though Landlock is on")
	}
	if socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0); err == nil {
		_ = unix.Close(socket)
		return errors.New("the network can still be used, though seccomp is on")
	}
	return nil
}

// limitFileSize protects whoever reads a confined program's files, since a sparse one could be of any size.
func limitFileSize(pid int) error {
	const most = 1 << 30
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_FSIZE, &limit); err != nil {
		return err
	}
	limit.Cur = min(limit.Cur, most)
	limit.Max = limit.Cur
	return unix.Prlimit(pid, unix.RLIMIT_FSIZE, &limit, nil)
}
