//! `scripts/packages`, with stand-ins for the package managers of other systems.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

/// What a system's installer is asked for if the system has all but some packages.
fn installed(manager: &str, absent: &str, arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let query = format!("for last; do :; done; case $last in {absent}) exit 1;; esac; exit 0");
    let programs = [
        ("sudo", "exec \"$@\"".to_owned()),
        ("rpm", query.clone()),
        (manager, format!("if [ $1 = --deptest ]; then {query}; fi; echo \"$@\" >> log")),
    ];
    for (name, text) in programs {
        let path = folder.path().join(name);
        fs::write(&path, format!("#!/bin/sh\n{text}\n")).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut script = Command::new("/bin/bash");
    script.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/packages")).args(arguments);
    let output = script.env("PATH", folder.path()).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    fs::read_to_string(folder.path().join("log")).unwrap_or_default()
}

#[test]
fn each_system_is_asked_for_what_it_lacks_and_no_more() {
    for (manager, wanted) in [
        ("dnf", "install --assumeyes gcc xorg-x11-server-Xvfb\n"),
        ("pacman", "--sync --needed --noconfirm gcc xorg-server-xvfb\n"),
        ("zypper", "--non-interactive install gcc xorg-x11-server-Xvfb\n"),
    ] {
        assert_eq!(installed(manager, "gcc|*vfb", &["--tests"]), wanted);
        assert_eq!(installed(manager, "*vfb", &[]), "");
    }
}
