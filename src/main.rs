//! The `cellarium` binary.

fn main() -> std::process::ExitCode {
    cellarium::main()
}
