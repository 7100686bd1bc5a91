//! A program of one file, together with the files beside it that it needs.

use crate::files::{
    Scratch, copy_file, entries, extension, files_below, is_native_program, name_of, read_text,
    stem_of,
};
use crate::language::{Languages, Source, imported_names};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Each file of a program by its name there, with where it comes from.
pub type Layout = BTreeMap<PathBuf, PathBuf>;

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
    let mut layout = Layout::from([(name_of(&main).into(), main.clone())]);
    if language.uses("{main}") {
        add_imports(&main, &mut layout)?;
    }
    layout.extend(data.iter().map(|file| (name_of(file).into(), file.clone())));
    if layout.len() == 1 {
        return Ok(source);
    }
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

/// A program folder called `name`.
pub fn gather(name: &str, layout: Layout, scratch: &mut Vec<Scratch>) -> Result<Source> {
    let home = Scratch::folder()?;
    let path = home.path().join(name);
    for (name, original) in &layout {
        copy_file(original, &path.join(name))?;
    }
    scratch.push(home);
    Ok(Source { gathered_from: layout, ..Source::helper_at(&path) })
}

/// Modules and folders of modules: those beside it, and if it is a link, those beside its target.
fn add_imports(main: &Path, layout: &mut Layout) -> Result<()> {
    let mut others = entries(&std::path::absolute(main)?.with_file_name(""))?;
    if main.is_symlink() {
        others.extend(entries(&main.canonicalize()?.with_file_name(""))?);
    }
    let is_module = |file: &Path| file.is_file() && extension(file) == extension(main);
    others.retain(|other| other.is_dir() || is_module(other));
    let mut unread = vec![main.to_owned()];
    while let Some(importer) = unread.pop() {
        let text = read_text(&importer)?;
        let imported = imported_names(&text);
        for other in others.extract_if(.., |other| imported.contains(&*stem_of(other))) {
            let name = PathBuf::from(name_of(&other));
            let files: Vec<_> = match other.is_dir() {
                true => files_below(&other)?
                    .iter()
                    .map(|file| (name.join(file), other.join(file)))
                    .collect(),
                false => vec![(name, other)],
            };
            for (name, file) in files.into_iter().filter(|(_, file)| is_module(file)) {
                unread.push(layout.entry(name).or_insert(file).clone());
            }
        }
    }
    Ok(())
}
