//! Prints requests with their native reports, a pair on each line. An end-to-end test holds the wasm to them.

#[allow(dead_code)]
mod examples;

fn main() {
    for request in examples::requests().into_iter().chain(examples::random_requests(1000)) {
        println!("[{request},{}]", cluster_forms::check(&request).unwrap().into_json());
    }
}
