fn main() -> std::process::ExitCode {
    cluster_forms::cli::main()
}
