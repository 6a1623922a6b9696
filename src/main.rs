fn main() -> std::process::ExitCode {
    parlour::run()
}
