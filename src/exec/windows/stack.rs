//! Gives a compiled program a large stack. Windows takes the size from the program's file, where
//! linkers put 1 or 2 MiB. Changing it there works for every compiler and every compile command.

use crate::model::Bytes;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// The stack of a 64-bit program. Only the part that is used counts as memory, so the memory limit is
/// met first.
const STACK: Bytes = Bytes::mib(2047);
/// The stack of a 32-bit program. It is smaller because each thread reserves this much, and the
/// program has only 2 GiB of address space.
const STACK_OF_32_BITS: Bytes = Bytes::mib(256);

/// The offset in the file of the offset of the PE signature.
const SIGNATURE_POINTER: u64 = 0x3C;
/// The offset from the signature of the number that tells 32 bits from 64.
const MAGIC: u64 = 24;
/// The offset from the signature of `SizeOfStackReserve`.
const STACK_RESERVE: u64 = MAGIC + 72;

/// Raises the stack size in a program's file. A file that is missing or is no program is left alone.
pub fn reserve_stack(executable: &Path) -> io::Result<()> {
    let raised = File::options().read(true).write(true).open(executable).and_then(raise);
    match raised {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::UnexpectedEof) => {
            Ok(())
        }
        result => result,
    }
}

fn raise(mut file: File) -> io::Result<()> {
    if read_at(&mut file, 0)? != *b"MZ" {
        return Ok(());
    }
    let start = u64::from(u32::from_le_bytes(read_at(&mut file, SIGNATURE_POINTER)?));
    if read_at(&mut file, start)? != *b"PE\0\0" {
        return Ok(());
    }
    let (size, width) = match u16::from_le_bytes(read_at(&mut file, start + MAGIC)?) {
        0x10B => (STACK_OF_32_BITS, 4),
        0x20B => (STACK, 8),
        _ => return Ok(()),
    };
    let mut linked: [u8; 8] = read_at(&mut file, start + STACK_RESERVE)?;
    linked[width..].fill(0);
    file.seek(SeekFrom::Start(start + STACK_RESERVE))?;
    file.write_all(&size.0.max(u64::from_le_bytes(linked)).to_le_bytes()[..width])
}

fn read_at<const N: usize>(file: &mut File, offset: u64) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}
