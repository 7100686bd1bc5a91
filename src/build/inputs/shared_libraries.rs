//! Finds the shared libraries that a program loads as it starts, without running it.

use super::named_files::{MOST_OWN_LIBRARIES, is_library};
use crate::build::Cache;
use crate::build::cache::file_state::{is_system, stamp};
use crate::files::{Decoding, RealPath, Stream, TextFile, entries, hash_of, name_of};
use bstr::ByteSlice;
use std::collections::BTreeSet;
use std::env::consts::ARCH;
use std::env::split_paths;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// The C functions that load or start other code. If a program refers to one of them, the code that
/// it runs counts as not fully known.
const RUN_OTHER_CODE: &str = "dlopen dlmopen system popen execl execle execlp execv execve execvp \
    execvpe fexecve posix_spawn posix_spawnp";
/// The size in bytes of the largest table that is read from an ELF file. A file with a larger one
/// counts as damaged.
const LARGEST_TABLE: u64 = 64 << 20;

/// Whether a file is in the ELF format, as the programs of Linux are.
pub fn is_elf(file: &Path) -> bool {
    TextFile::new(file, Decoding::Raw).head(4).is_ok_and(|start| start == b"\x7fELF")
}

/// Returns a digest of the libraries that an ELF program loads, or `None` if they are not all
/// known. `search_path` is the program's `LD_LIBRARY_PATH`.
pub fn loaded_by(program: &Path, search_path: Option<&OsStr>, cache: &Cache) -> Option<String> {
    let mut own_folders = folders_in(search_path);
    let system_folders = ["/usr/local/lib", "/usr/lib", "/lib"]
        .map(|top| [format!("{top}/{ARCH}-linux-gnu"), format!("{top}64"), top.into()]);
    // `$ORIGIN` is the real folder of a program, but the folder in which a library was found.
    let program = program.real_path().ok()?;
    let (mut unread, mut seen, mut facts) = (vec![program.clone()], BTreeSet::new(), Vec::new());
    while let Some(file) = unread.pop() {
        let links = Links::of(&file)?;
        if links.runs_other_code && (file == program || !is_system(&file)) && !is_runtime(&file) {
            return None;
        }
        own_folders.extend(links.folders);
        for name in links.needed {
            // Which of the user's folders wins depends on the kind of path, so all of them count.
            let own = own_folders.iter().map(|folder| folder.join(&name));
            let mut found: Vec<_> = own.filter(|file| file.is_file()).collect();
            if found.is_empty() {
                let mut places =
                    system_folders.iter().flatten().map(|top| Path::new(top).join(&name));
                found.push(places.find(|file| file.is_file())?);
            }
            for library in found.into_iter().filter(|library| seen.insert(library.clone())) {
                facts.push(describe(&library, is_system(&library), cache)?);
                // A system library needs only others of the system, unless a folder hides those.
                if !is_system(&library) || !own_folders.is_empty() {
                    unread.push(library);
                }
            }
        }
    }
    Some(hash_of(&facts).to_string())
}

/// Returns a digest of the libraries on a search path, any of which an interpreter may load. The
/// system's folders are left out. Returns `None` if a folder or a library cannot be read.
pub fn all_on(search_path: Option<&OsStr>, cache: &Cache) -> Option<String> {
    let mut facts = Vec::new();
    for folder in folders_in(search_path).iter().filter(|folder| !is_system(folder)) {
        let mut libraries = entries(folder).ok()?;
        libraries.retain(|file| is_library(file) && file.is_file());
        for library in &libraries {
            facts.push(describe(library, libraries.len() > MOST_OWN_LIBRARIES, cache)?);
        }
    }
    Some(hash_of(&facts).to_string())
}

/// Returns the absolute folders in a colon-separated list. Relative ones are left out: they would
/// start from the program's working folder, which holds only the program's own files.
fn folders_in(list: Option<&OsStr>) -> Vec<PathBuf> {
    list.into_iter().flat_map(split_paths).filter(|folder| folder.is_absolute()).collect()
}

/// Whether a library is the C library, the dynamic linker or a sanitizer's runtime. A compiler that
/// is installed outside the system brings these, and they load no code of the user's.
fn is_runtime(library: &Path) -> bool {
    let name = name_of(library);
    ["libc.so", "libasan.so", "libubsan.so", "ld-linux"].iter().any(|own| name.starts_with(own))
}

/// Returns a library's name, and a text that identifies its contents: its size and date if it is
/// installed, and otherwise its digest.
fn describe(library: &Path, is_installed: bool, cache: &Cache) -> Option<(String, String)> {
    let content = match is_installed {
        true => format!("{:?}", stamp(library)?),
        false => cache.digest_of(library).ok()?,
    };
    Some((name_of(library), content))
}

/// The shared libraries that an ELF file needs, the folders in which it has them looked for, and
/// whether it may load or start other code.
#[derive(Default)]
struct Links {
    /// The names of the libraries that the file needs.
    needed: Vec<String>,
    /// The folders of the file's `RPATH` and `RUNPATH`.
    folders: Vec<PathBuf>,
    /// Whether the file refers to a function such as `dlopen` or `execve`.
    runs_other_code: bool,
}

impl Links {
    /// Reads from a file which shared libraries it needs, and where they are looked for. Returns
    /// `None` unless it is a valid 64-bit, little-endian ELF file.
    fn of(path: &Path) -> Option<Self> {
        const PT_LOAD: u64 = 1;
        const PT_DYNAMIC: u64 = 2;
        const DT_NEEDED: u64 = 1;
        const DT_STRTAB: u64 = 5;
        const DT_STRSZ: u64 = 10;
        const DT_RPATH: u64 = 15;
        const DT_RUNPATH: u64 = 29;
        const SEGMENT_SIZE: usize = 56;

        let file = File::open(path).ok()?;
        let read = |offset: u64, length: u64| {
            let mut bytes = vec![0; Some(length).filter(|n| *n <= LARGEST_TABLE)? as usize];
            (&file).seek(SeekFrom::Start(offset)).ok()?;
            (&file).read_exact(&mut bytes).ok().map(|()| bytes)
        };
        let header = read(0, 64).filter(|header| header.starts_with(b"\x7fELF\x02\x01"))?;
        let table = read(number(&header[32..40]), number(&header[56..58]) * SEGMENT_SIZE as u64)?;
        // Each is an offset in the file, an address in memory and a length.
        let segments = |kind: u64| {
            let own = table.chunks(SEGMENT_SIZE).filter(move |entry| number(&entry[..4]) == kind);
            own.map(|entry| [8, 16, 32].map(|at| number(&entry[at..at + 8])))
        };
        let Some([offset, _, length]) = segments(PT_DYNAMIC).next() else {
            return Some(Self::default());
        };
        let dynamic = read(offset, length)?;
        let values = |tag: u64| {
            let entries = dynamic.chunks_exact(16).filter(move |entry| number(&entry[..8]) == tag);
            entries.map(|entry| number(&entry[8..]))
        };
        let address = values(DT_STRTAB).next()?;
        let [offset, start, _] = segments(PT_LOAD).rfind(|[_, at, _]| *at <= address)?;
        let strings = read(offset.checked_add(address - start)?, values(DT_STRSZ).next()?)?;
        let string = |at: u64| strings.get(at as usize..)?.split_str("\0").next()?.to_str().ok();

        let origin = path.parent()?.to_str()?;
        let mut folders = Vec::new();
        for list in values(DT_RPATH).chain(values(DT_RUNPATH)).map(string) {
            let list = list?.replace("${ORIGIN}", origin).replace("$ORIGIN", origin);
            // Only the linker knows `$LIB` and `$PLATFORM`.
            folders.extend(folders_in(Some(Some(&list).filter(|it| !it.contains('$'))?.as_ref())));
        }
        let needed = values(DT_NEEDED).map(|at| string(at).map(String::from));
        let calls = |name: &str| strings.contains_str(format!("\0{name}\0"));
        Some(Self {
            needed: needed.collect::<Option<_>>()?,
            folders,
            runs_other_code: RUN_OTHER_CODE.split(' ').any(calls),
        })
    }
}

fn number(little_endian: &[u8]) -> u64 {
    little_endian.iter().rfold(0, |sum, byte| sum << 8 | u64::from(*byte))
}
