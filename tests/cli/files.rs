//! No command loses what a file held.

use std::os::unix::fs::PermissionsExt;

use crate::scratch::{Scratch, sample};

/// Each ends in the option that names a file to write.
const WRITERS: [&str; 4] = [
    "convert sample.in --to grid -o",
    "generate --size 5x5 --seed 1 --to grid -o",
    "show sample.in --maze 1 --to svg -o",
    "rank sample.in --top 1 --to csv --save",
];

#[test]
fn an_input_is_never_overwritten_under_any_name() {
    let scratch = Scratch::new();
    scratch.shell("ln -s sample.in soft.in && ln sample.in hard.in").ok();
    for line in [
        "convert sample.in -o ./sample.in",
        "convert sample.in -o soft.in",
        "convert -o hard.in < sample.in",
        "convert . -o sample.in",
        "rank . --save sample.in",
        "show sample.in --to svg -o sample.in",
    ] {
        scratch.shell(&format!("candycorn {line}")).refused("also an input");
    }
    assert_eq!(scratch.read("sample.in"), sample());
}

#[test]
fn a_scenarios_map_is_an_input_too() {
    let (scratch, map) = (Scratch::new(), "type octile\nheight 1\nwidth 2\nmap\n..\n");
    scratch.write("map.txt", map);
    scratch.write("a.scen", "version 1\n0 map.txt 2 1 0 0 1 0 1\n");
    for line in ["convert a.scen -o", "show a.scen --to svg -o", "rank a.scen --save"] {
        scratch.run(&format!("{line} map.txt")).refused("also an input");
    }
    assert_eq!(scratch.read("map.txt"), map);
}

#[test]
fn a_descriptor_is_written_as_the_shell_opened_it() {
    let scratch = Scratch::new();
    for line in &WRITERS[..3] {
        let text = scratch.run(&format!("{line} -")).ok();
        for (path, descriptor) in
            [("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/3", 3), ("link", 1)]
        {
            let append = format!("candycorn {line} {path} {descriptor}>> log");
            scratch.shell(&format!("ln -sf /dev/stdout link; echo kept > log; {append}")).ok();
            assert_eq!(scratch.read("log"), format!("kept\n{text}"), "{append}");
        }
        scratch.shell(&format!("(echo a; candycorn {line} /dev/stdout; echo b) > log")).ok();
        assert_eq!(scratch.read("log"), format!("a\n{text}b\n"));
    }
}

#[test]
fn a_dangling_link_gets_its_target_written() {
    for line in WRITERS {
        let scratch = Scratch::new();
        let link = "umask 022; mkdir in; ln -s ../real.txt in/far.txt; ln -s in/far.txt link.txt";
        scratch.shell(&format!("{link}; candycorn {line} link.txt")).ok();
        assert!(scratch.path("link.txt").is_symlink() && scratch.path("in/far.txt").is_symlink());
        let mode = scratch.path("real.txt").metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o644);
        scratch
            .shell(&format!("ln -s loop.txt loop.txt; candycorn {line} loop.txt"))
            .refused("circle");
    }
}

#[test]
fn a_read_only_file_and_a_folder_are_refused() {
    let scratch = Scratch::new();
    scratch.shell("echo kept > old.txt; chmod 444 old.txt; mkdir folder.txt").ok();
    for line in WRITERS {
        scratch.run(&format!("{line} old.txt")).refused("read-only");
        for folder in ["new.txt/", "new.txt/.", "folder.txt"] {
            scratch.run(&format!("{line} {folder}")).refused("names a folder");
        }
    }
    assert!(scratch.read("old.txt") == "kept\n" && !scratch.path("new.txt").exists());
}

#[test]
fn a_partial_result_is_saved_only_on_request() {
    for line in ["convert -o old.in", "rank --save old.in", "show --to pdf -o old.in"] {
        let scratch = Scratch::new();
        scratch.write("old.in", "kept");
        scratch.write("bad", "2\n4 1\nS.?E\n2 1\nSE\n");
        scratch.run(&format!("{line} sample.in bad")).refused("old.in was not written");
        assert_eq!(scratch.read("old.in"), "kept");
        scratch.run(&format!("{line} sample.in bad --keep-going")).refused("'?'");
        let saved = scratch.read("old.in");
        assert!(saved.starts_with("3\n") || saved.matches("/MediaBox").count() == 3, "{line}");
    }
}

#[test]
fn a_closed_pipe_hides_no_error() {
    let scratch = Scratch::new();
    scratch.run("generate --size 5x5 --count 60000 --seed 1 -o big.in").ok();
    for command in ["solve", "convert --to grid", "show", "rank", "validate"] {
        let line = format!("(candycorn {command} missing.in big.in; echo status $? >&2) | head -1");
        assert!(scratch.shell(&line).err.ends_with("status 2\n"), "{command}");
    }
}

#[test]
fn two_outputs_never_share_a_file() {
    let scratch = Scratch::new();
    scratch.shell("candycorn generate --cells 4x4 --seed 1 -o s.txt; mkdir o; ln -s o l").ok();
    scratch.shell("ln -s o/z.png dangling.png; ln -s 1.txt o/2.txt").ok();
    for other in ["o/z.png", "o/../o/z.png", "l/z.png", "dangling.png"] {
        scratch.run(&format!("improve s.txt --save o/z.png -o {other}")).refused("two outputs");
    }
    assert!(!scratch.path("o/z.png").exists());
    scratch.shell("candycorn rank s.txt --save r.txt > r.txt").refused("two outputs");
    scratch.run("convert sample.in -o o/{}.txt").refused("two outputs");
    assert_eq!(scratch.run("o/1.txt").ok(), "37 5 5\n");
}

#[test]
fn a_replaced_file_keeps_its_permissions() {
    let scratch = Scratch::new();
    scratch.shell("echo old > a.txt; chmod 640 a.txt; candycorn convert sample.in -o a.txt").ok();
    assert_eq!(scratch.path("a.txt").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(scratch.run("a.txt").ok(), "37 5 5\n17 17 9\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_leaves_only_whole_files() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::os::unix::process::ExitStatusExt;

    for round in 1..=20 {
        let scratch = Scratch::new();
        let line = "generate --size 5x5 --seed 1 --count 100000 -o {}.in";
        let mut child = scratch.command(line).spawn().unwrap();
        while !scratch.path(format!("{round}.in")).exists() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        // A shell that runs the tests in the background has them ignore Ctrl-C's own signal.
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
        for file in std::fs::read_dir(scratch.path(".")).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            assert!(
                name == "sample.in" || name.ends_with(".in") && scratch.read(&name).len() == 36,
                "{name}"
            );
        }
    }
}

#[test]
fn a_missing_temporary_folder_is_named() {
    let many =
        "candycorn generate --size 1001x1001 --algorithm scatter --count 9 --seed 1 -o many.in";
    let line = format!("{many}; TMPDIR=nowhere candycorn convert many.in --to judge");
    Scratch::new().shell(&line).refused("temporary folder nowhere");
}

#[test]
fn a_folder_is_read_once_however_many_links_lead_to_it() {
    let scratch = Scratch::new();
    let nest =
        "for n in $(seq 24); do mkdir $n; ln -s ../$((n+1)) $n/a; ln -s ../$((n+1)) $n/b; done";
    scratch.shell(&format!("{nest}; mkdir 25; mv sample.in 25; ln -s ../1 25/back")).ok();
    assert_eq!(scratch.run("1").ok(), "37 5 5\n17 17 9\n");
}
