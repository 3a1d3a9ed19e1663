//! The least that any program must do with the benchmark's inputs: `skim FILE`, or `read FOLDER`.

use std::path::Path;
use std::{env, fs, io};

fn bytes_below(folder: &Path) -> io::Result<usize> {
    let size_of = |entry: io::Result<fs::DirEntry>| match entry? {
        entry if entry.file_type()?.is_dir() => bytes_below(&entry.path()),
        entry => Ok(fs::read(entry.path())?.len()),
    };
    fs::read_dir(folder)?.map(size_of).sum()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match &env::args().collect::<Vec<_>>()[1..] {
        [task, file] if task == "skim" => {
            _ = serde_json::from_str::<serde::de::IgnoredAny>(&fs::read_to_string(file)?)?
        }
        [task, folder] if task == "read" => println!("{}", bytes_below(Path::new(folder))?),
        _ => return Err("expected skim FILE, or read FOLDER".into()),
    }
    Ok(())
}
