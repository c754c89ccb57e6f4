//! What `check` keeps a program from doing. Each program here is small and bounded, and reaches
//! only for what its test has set up.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::programs::{C, MARK_CLASS, PYTHON, rows};
use crate::scratch::{BINARY, Outcome, Scratch};

/// Waits until something is so, and fails if it never is.
#[track_caller]
fn eventually(is_so: impl Fn() -> bool) {
    let pause = |_: &u32| std::thread::sleep(Duration::from_millis(10));
    assert!((0..6000).inspect(pause).any(|_| is_so()));
}

fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// Checks what `tests/programs/reach.py` gets at, with `check` run as `user` if that is given.
fn reaches(options: &str, user: Option<u32>, expected: &str) {
    let scratch = Scratch::new();
    for name in ["grades", "new"] {
        scratch.write(name, "A");
    }
    scratch.write("a.py", [include_str!("../programs/reach.py"), PYTHON].concat());
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    // The listeners accept nothing, but each run's connection fits in their queues.
    let _others = (
        UdpSocket::bind(tcp.local_addr().unwrap()).unwrap(),
        UnixListener::bind(scratch.path("socket")).unwrap(),
    );
    std::fs::copy(BINARY, scratch.path("candycorn")).unwrap();
    let mut shell = scratch.program("sh");
    if let Some(user) = user {
        scratch.shell(&format!("chown -R {user} .")).ok();
        shell.uid(user).gid(user).env("PATH", "/usr/local/bin:/usr/bin:/bin");
    }
    let port = tcp.local_addr().unwrap().port();
    let line = format!(
        "sleep 600 >/dev/null 2>&1 & ./candycorn check {options} --time-limit 5 --rounds 0 a.py \"$PWD\" $! {port} {expected} 7>>grades; kill $!"
    );
    let outcome = Outcome::of(shell.args(["-c", &line]).env("TEACHER_SECRET", "1"));
    assert!(outcome.out.starts_with("AC"), "{}{}", outcome.out, outcome.err);
}

#[test]
fn a_program_reaches_nothing_but_its_own_folder() {
    reaches("", None, "own-folder");
    if is_root() && Path::new("/usr/bin/python3").exists() {
        reaches("", Some(65534), "own-folder");
    }
    // This shows that the attempts are real. Even unconfined, the environment is cleared.
    let all = "read list write create remove truncate chmod utime link neighbours environ descriptor \
        signal limits priority tcp udp unix hidden-memory leave-group own-folder";
    reaches("--unconfined", None, &format!("{all} {}", if is_root() { "privileges" } else { "" }));
}

#[test]
#[ignore = "needs gcc"]
fn by_tools_a_compiler_cannot_read_a_classmate_even_among_its_own_files() {
    let scratch = Scratch::new();
    // This compiler's installation is readable, and the class lies inside it.
    scratch.write("bin/gcc", "#!/bin/sh\nexec /usr/bin/gcc \"$@\"");
    let include = |path: &Path| format!("#include {path:?}");
    scratch.write("lib/class/zed.c", C);
    scratch.write("lib/given.h", C);
    scratch.write("lib/class/near.c", include("zed.c".as_ref()));
    scratch.write("lib/class/far.c", include(&scratch.path("lib/class/zed.c")));
    scratch.write("lib/class/fair.c", include(&scratch.path("lib/given.h")));
    let links = "mkdir class/inner; ln -s ../zed.c class/inner/a.c; ln -s zed.c class/link.c";
    let outcome = scratch.shell(&format!(
        "chmod +x bin/gcc; PATH=$PWD/bin:$PATH; cd lib; {links}; candycorn {MARK_CLASS}"
    ));
    let verdicts: Vec<String> = rows(&outcome)
        .iter()
        .map(|(name, row)| format!("{name} {}", row["verdict"].as_str().unwrap()))
        .collect();
    assert_eq!(
        verdicts,
        ["fair.c AC", "far.c CE", "inner CE", "link.c CE", "near.c CE", "zed.c AC"]
    );
}

#[test]
fn memory_files_and_processes_have_limits_that_spare_the_rest_of_the_class() {
    let scratch = Scratch::new();
    let programs = [
        (
            "memory",
            "awk 'BEGIN { x = 1; for (i = 0; i < 27; i++) x = x x; system(\"sleep 2\") }'",
            "MLE",
        ),
        ("one-file", "head -c 20000000 /dev/zero > a", "OLE"),
        ("small-files", "i=0; while [ $i -lt 1100 ]; do : > $i; i=$((i + 1)); done", "OLE"),
        (
            "deleted-files",
            "for i in 1 2 3 4 5 6 7; do head -c 10000000 /dev/zero > a; rm a; done; sleep 2",
            "OLE",
        ),
        ("processes", "for i in $(seq 70); do sleep 2 & done; wait", "RE"),
    ];
    // Each misbehaves only once, so that no time goes on shrinking its failure.
    let once = "#!/bin/sh\n[ -s seen ] && exec echo 37 5 5 17 17 9\necho > seen";
    for (name, body, _) in programs {
        scratch.write(&format!("class/{name}/run"), format!("{once}\n{body}"));
        scratch.write(&format!("class/{name}/seen"), "");
    }
    scratch.write(
        "class/right.py",
        format!("open('log', 'x').write('Each run starts afresh.')\n{PYTHON}"),
    );
    let rows = rows(&scratch.run(&format!("{MARK_CLASS} --memory-limit 90")));
    for (name, _, verdict) in programs.into_iter().chain([("right.py", "", "AC")]) {
        assert!(rows[name]["verdict"] == verdict, "{}", rows[name]);
    }
}

/// The processes whose working folder is under `folder`.
fn processes_in(folder: &Path) -> usize {
    let all = std::fs::read_dir("/proc").unwrap().flatten();
    all.filter(|it| it.path().join("cwd").read_link().is_ok_and(|it| it.starts_with(folder)))
        .count()
}

#[test]
fn however_check_is_stopped_no_program_or_file_is_left() {
    use rustix::process::{Pid, Signal, kill_process_group};
    for signal in [Signal::INT, Signal::KILL] {
        let scratch = Scratch::new();
        scratch.write("class/a", "#!/bin/sh\nsetsid sleep 100 & sleep 100 & exec sleep 100");
        std::fs::create_dir(scratch.path("tmp")).unwrap();
        let mut command = scratch.program("env");
        command.args([
            "--default-signal",
            BINARY,
            "check",
            "--time-limit",
            "100",
            "--class",
            "class",
        ]);
        let mut child: Child = command
            .env("TMPDIR", scratch.path("tmp"))
            .process_group(0)
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        eventually(|| processes_in(&scratch.path("tmp")) >= 2);
        kill_process_group(Pid::from_child(&child), signal).unwrap();
        child.wait().unwrap();
        let is_tidy = || {
            processes_in(&scratch.path("tmp")) == 0
                && scratch.path("tmp").read_dir().unwrap().count() == 0
        };
        assert!(signal == Signal::KILL || is_tidy());
        eventually(is_tidy);
    }
}

#[test]
fn without_landlock_a_class_is_refused_unless_unconfined() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let scratch = Scratch::new();
    scratch.write("class/a.py", PYTHON);
    // The filter stays with this thread and what it starts, which see a kernel without Landlock.
    let on_an_old_kernel = || {
        let (calls, missing) = (
            [(libc::SYS_landlock_create_ruleset, vec![])],
            SeccompAction::Errno(libc::ENOSYS as u32),
        );
        let filter = SeccompFilter::new(
            calls.into(),
            SeccompAction::Allow,
            missing,
            std::env::consts::ARCH.try_into().unwrap(),
        );
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
        assert_eq!(scratch.run(MARK_CLASS).refused("does not offer Landlock; --unconfined"), "");
        scratch.run(&format!("{MARK_CLASS} --unconfined")).ok();
        let alone = scratch.run("check --rounds 0 --time-limit 5 class/a.py");
        assert!(alone.status == 0 && alone.err.contains("with your rights"), "{alone:?}");
    };
    std::thread::scope(|scope| scope.spawn(on_an_old_kernel).join().unwrap());
}

#[test]
#[ignore = "needs gcc"]
fn by_tools_a_full_temporary_folder_gives_no_verdict() {
    let scratch = Scratch::new();
    scratch.write("class/a.c", C);
    let with_room = |size: &str, line: &str| {
        scratch.shell(&format!("mkdir -p tmp; unshare -rm sh -c 'mount -t tmpfs -o size={size} none tmp && TMPDIR=$PWD/tmp {line}'"))
    };
    if with_room("4k", "true").status != 0 {
        return eprintln!("skipped: no small file system can be mounted here");
    }
    for size in ["4k", "16k"] {
        assert_eq!(
            with_room(size, "candycorn check class/a.c")
                .refused("cannot write in the temporary folder"),
            ""
        );
    }
    let outcome = with_room("16k", &format!("candycorn {MARK_CLASS}"));
    assert!(outcome.json()[0]["verdict"].is_null(), "{outcome:?}");
    outcome.refused("No space left");
}
