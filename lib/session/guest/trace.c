/* trace LOG PROGRAM [ARGUMENT...]: runs a program, and logs what it and its children open, start and connect to,
 * and whether they read its standard input.
 * Each line of the log is "CALL ERRNO TARGET". This does the job of strace, which the official images lack and a
 * sandbox with no network cannot fetch; they all have a C compiler. It needs Linux 5.3, and no capability. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <linux/ptrace.h>

#define UNAVAILABLE 125
#define COUNT(array) (sizeof array / sizeof *array)

/* `target` is the argument that holds the path or address. A call whose path is its second takes a folder first. */
static const struct { unsigned number; const char *name; int target; } CALLS[] = {
  {SYS_connect, "connect", 1}, {SYS_execve, "exec", 0}, {SYS_openat, "open", 1}, {SYS_newfstatat, "stat", 1},
  {SYS_statx, "stat", 1}, {SYS_faccessat, "stat", 1},
#ifdef SYS_faccessat2
  {SYS_faccessat2, "stat", 1},
#endif
#ifdef SYS_open
  {SYS_open, "open", 0}, {SYS_stat, "stat", 0}, {SYS_lstat, "stat", 0}, {SYS_access, "stat", 0},
#endif
};

/* The calls that have begun and not ended, by thread. An exec's path is gone by its end, so it is read at the start. */
static struct pending { pid_t thread; const char *name; char target[1024]; } pending[256];

static struct pending *slot_of(pid_t thread) {
  for (size_t at = 0; at < COUNT(pending); at++) if (pending[at].thread == thread) return &pending[at];
  return NULL;
}

static void copy_from(pid_t thread, unsigned long address, void *to, size_t size, int is_text) {
  for (size_t at = 0; at + sizeof(long) <= size; at += sizeof(long)) {
    long word = ptrace(PTRACE_PEEKDATA, thread, address + at, 0);
    memcpy((char *)to + at, &word, sizeof word);
    if (is_text && memchr(&word, 0, sizeof word)) return;
  }
}

static void read_address(pid_t thread, unsigned long address, char *text) {
  union { struct sockaddr_storage any; struct sockaddr_un local; struct sockaddr_in v4; struct sockaddr_in6 v6; } peer;
  char host[INET6_ADDRSTRLEN];
  copy_from(thread, address, &peer, sizeof peer, 0);
  int family = peer.any.ss_family;
  if (family == AF_UNIX) sprintf(text, "%.100s", peer.local.sun_path);
  if (family != AF_INET && family != AF_INET6) return;
  inet_ntop(family, family == AF_INET ? (void *)&peer.v4.sin_addr : (void *)&peer.v6.sin6_addr, host, sizeof host);
  sprintf(text, "%s:%d", host, ntohs(peer.v4.sin_port));
}

static void read_path(pid_t thread, unsigned long address, int folder, char *text) {
  char path[512] = "", link[64], start[500] = "";
  copy_from(thread, address, path, sizeof path - sizeof(long), 1);
  if (!*path) return;
  if (*path != '/') {
    if (folder == AT_FDCWD) sprintf(link, "/proc/%d/cwd", thread);
    else sprintf(link, "/proc/%d/fd/%d", thread, folder);
    if (readlink(link, start, sizeof start - 2) > 0) strcat(start, "/");
  }
  sprintf(text, "%s%s", start, path);
}

/* A later stage of a pipeline reads descriptor 0 too, but that is another file. */
static int shares_input(pid_t thread) {
  char link[64];
  struct stat ours, theirs;
  sprintf(link, "/proc/%d/fd/0", thread);
  return !fstat(0, &ours) && !stat(link, &theirs) && ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
}

static void begin_call(pid_t thread, const struct ptrace_syscall_info *info) {
  struct pending *call = slot_of(0);
  if (!call) return;
  if (info->seccomp.nr == SYS_read) {
    if (shares_input(thread)) *call = (struct pending){thread, "read", "stdin"};
    return;
  }
  int target = CALLS[info->seccomp.ret_data].target;
  const __u64 *args = info->seccomp.args;
  *call = (struct pending){thread, CALLS[info->seccomp.ret_data].name, ""};
  if (info->seccomp.nr == SYS_connect) read_address(thread, args[target], call->target);
  else read_path(thread, args[target], target ? (int)args[0] : AT_FDCWD, call->target);
}

/* Only the calls of interest stop the program, so it runs at nearly its own speed. */
static int become_traced(void) {
  struct sock_filter rules[2 * COUNT(CALLS) + 6];
  unsigned short count = 0;
  rules[count++] = (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr));
  for (unsigned at = 0; at < COUNT(CALLS); at++) {
    rules[count++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, CALLS[at].number, 0, 1);
    rules[count++] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRACE | at);
  }
  rules[count++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_read, 0, 3);
  rules[count++] = (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[0]));
  rules[count++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, STDIN_FILENO, 0, 1);
  rules[count++] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRACE);
  rules[count++] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  struct sock_fprog filter = {count, rules};
  return !ptrace(PTRACE_TRACEME, 0, 0, 0) && !raise(SIGSTOP) && !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) &&
         !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

int main(int count, char **words) {
  FILE *log = count > 2 ? fopen(words[1], "we") : NULL;
  if (!log) return UNAVAILABLE;
  int status;
  pid_t root = fork();
  if (root == 0) {
    if (become_traced()) execvp(words[2], words + 2);
    _exit(UNAVAILABLE);
  }
  waitpid(root, &status, 0);
  ptrace(PTRACE_SETOPTIONS, root, 0, PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEFORK |
         PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC | PTRACE_O_EXITKILL);
  ptrace(PTRACE_CONT, root, 0, 0);
  for (pid_t thread; (thread = waitpid(-1, &status, __WALL)) > 0;) {
    struct pending *call = slot_of(thread);
    if (!WIFSTOPPED(status)) {
      if (thread == root) return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
      if (call) call->thread = 0;
      continue;
    }
    struct ptrace_syscall_info info = {0};
    ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof info, &info);
    if (info.op == PTRACE_SYSCALL_INFO_SECCOMP && !call) begin_call(thread, &info);
    if (info.op == PTRACE_SYSCALL_INFO_EXIT && call) {
      if (*call->target) fprintf(log, "%s %lld %s\n", call->name, info.exit.is_error ? -info.exit.rval : 0, call->target);
      call->thread = 0;
    }
    /* The tracer's own stops are not passed on as signals. */
    int signal = WSTOPSIG(status), is_own = status >> 16 || signal == SIGSTOP || signal == (SIGTRAP | 0x80);
    ptrace(slot_of(thread) ? PTRACE_SYSCALL : PTRACE_CONT, thread, 0, is_own ? 0 : signal);
  }
  return UNAVAILABLE;
}
