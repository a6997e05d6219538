//go:build unix

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// server is a PostgreSQL cluster of one test's own, which that test may stop.
type server struct {
	t             *testing.T
	bin, dir, url string
	port          int
}

func startServer(t *testing.T) server {
	s := server{t: t, bin: os.Getenv("BATON_TEST_POSTGRES_BIN")}
	if s.bin == "" {
		t.Skip("set BATON_TEST_POSTGRES_BIN to the folder of initdb and pg_ctl to run this")
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	s.port = listener.Addr().(*net.TCPAddr).Port
	_ = listener.Close()
	folder := must(os.MkdirTemp("/tmp", "baton-server-"))
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	if err := os.Chmod(folder, 0o777); err != nil { // the server may run as another user
		t.Fatal(err)
	}
	s.dir, s.url = filepath.Join(folder, "data"), fmt.Sprintf("postgres://baton@127.0.0.1:%d/postgres", s.port)
	s.run("initdb", "-D", s.dir, "-U", "baton", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	s.start()
	t.Cleanup(func() { _ = s.command("pg_ctl", "-D", s.dir, "stop", "-m", "immediate").Run() })
	return s
}

func (s server) start() {
	s.control("start", "-l", filepath.Join(s.dir, "log"),
		"-o", fmt.Sprintf("-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off", s.port))
}

func (s server) control(args ...string) {
	s.run("pg_ctl", append([]string{"-D", s.dir, "-w"}, args...)...)
}

func (s server) run(program string, args ...string) {
	if output, err := s.command(program, args...).CombinedOutput(); err != nil {
		s.t.Fatalf("%s: %v\n%s", program, err, output)
	}
}

func (s server) command(program string, args ...string) *exec.Cmd {
	line := append([]string{filepath.Join(s.bin, program)}, args...)
	if os.Getuid() == 0 { // PostgreSQL refuses to run as root
		line = append([]string{"runuser", "-u", "postgres", "--"}, line...)
	}
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Dir = "/"
	return cmd
}
