mod built_in;

fn main() -> std::process::ExitCode {
    tictaclog::run(built_in::BUILT_IN)
}
