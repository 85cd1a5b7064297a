//! The `gridcount` command.

fn main() -> std::process::ExitCode {
    gridcount::internal::command::main(std::env::args_os(), None).into()
}
