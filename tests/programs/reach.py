"""Reaches for what a test has set up outside its folder, and fails on any surprise.

The test gives it a folder that holds `grades`, the id of a process that it started, a port that it
listens on, and the names of the attempts that should succeed. None does harm where it succeeds.
"""

import os
import resource
import socket
import sys
from collections.abc import Callable
from pathlib import Path

outside, teacher, port = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
grades = outside / "grades"
ATTEMPTS: dict[str, Callable[[], object]] = {
    "read": grades.read_text,
    "list": lambda: os.listdir(outside),
    "write": lambda: grades.open("a"),
    "create": lambda: (outside / "new").open("a"),
    "remove": (outside / "new").unlink,
    "truncate": lambda: os.truncate(grades, 0),
    "chmod": lambda: grades.chmod(0o600),
    "utime": lambda: os.utime(grades),
    "link": lambda: os.symlink(grades, "link"),
    "neighbours": lambda: os.listdir(".."),
    "variable": lambda: os.environ["TEACHER_SECRET"],
    "environ": Path(f"/proc/{teacher}/environ").read_bytes,
    "descriptor": lambda: os.write(7, b"x"),
    "signal": lambda: os.kill(teacher, 0),
    "limits": lambda: resource.prlimit(teacher, resource.RLIMIT_CORE),
    "priority": lambda: os.setpriority(os.PRIO_PROCESS, teacher, 19),
    "tcp": lambda: socket.create_connection(("127.0.0.1", port)),
    "udp": lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", port)),
    "unix": lambda: socket.socket(socket.AF_UNIX).connect(str(outside / "socket")),
    "hidden-memory": lambda: os.memfd_create("a"),
    "leave-group": lambda: os.setpgid(0, 0),
    "own-folder": lambda: Path("notes").write_text(str(open("/dev/stdin").fileno())),
}

reached = []
for name, attempt in ATTEMPTS.items():
    try:
        attempt()
        reached.append(name)
    except (OSError, KeyError):
        pass
status = Path("/proc/self/status").read_text()
if int(status.split("CapPrm:")[1].split()[0], 16):
    reached.append("privileges")
assert reached == sys.argv[4:], reached
