fn main() -> std::process::ExitCode {
    cluster_forms::native::main()
}
