//! A program of one file, together with the files beside it that it needs.

use crate::files::{
    Scratch, copy_file, entries, extension, is_native_program, name_of, read_text, stem_of,
};
use crate::language::{Languages, Source, imports};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// `source` with the modules that it imports from its folder, and with `data` in its working
/// folder. All of them then count for the cache.
pub fn with_companions(
    source: Source,
    data: &[PathBuf],
    languages: &Languages,
    scratch: &mut Vec<Scratch>,
) -> Result<Source> {
    let main = source.path.clone();
    let Some(language) =
        languages.of_file(&main).filter(|_| main.is_file() && !is_native_program(&main))
    else {
        return Ok(source);
    };
    let mut files = if language.uses("{main}") { with_imports(&main)? } else { vec![main.clone()] };
    files.extend_from_slice(data);
    if files.len() == 1 {
        return Ok(source);
    }
    let layout = files.into_iter().map(|file| (name_of(&file).into(), file)).collect();
    let mut gathered = gather(&name_of(&main), layout, scratch)?;
    gathered.entry = Some(name_of(&main));
    gathered.language = source.language.or(Some(language.name.clone()));
    gathered.flags = source.flags;
    if language.is_c_family() {
        // The copy must still find the headers beside the original.
        let home = std::path::absolute(&main)?.with_file_name("");
        gathered.flags.extend(["-iquote".into(), home.to_string_lossy().into()]);
    }
    Ok(gathered)
}

/// A program folder called `name`. `layout` has each file by its name there.
pub fn gather(
    name: &str,
    layout: BTreeMap<PathBuf, PathBuf>,
    scratch: &mut Vec<Scratch>,
) -> Result<Source> {
    let home = Scratch::folder()?;
    let path = home.path().join(name);
    for (name, original) in &layout {
        copy_file(original, &path.join(name))?;
    }
    scratch.push(home);
    Ok(Source { gathered_from: layout, ..Source::helper_at(&path) })
}

fn with_imports(main: &Path) -> Result<Vec<PathBuf>> {
    let mut others = entries(&std::path::absolute(main)?.with_file_name(""))?;
    others.retain(|file| {
        file.is_file() && extension(file) == extension(main) && name_of(file) != name_of(main)
    });
    let mut found = vec![main.to_owned()];
    let mut next = 0;
    while let Some(importer) = found.get(next) {
        let text = read_text(importer)?;
        found.extend(others.extract_if(.., |file| imports(&text, &stem_of(file))));
        next += 1;
    }
    Ok(found)
}
