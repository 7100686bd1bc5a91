//! Copies a source and the files that it needs into a temporary folder, to be built as one program.

use crate::files::{
    RealPath, Scratch, copy_file, files_below, is_native_program, name_of, read_text, without_dots,
};
use crate::language::{FileMap, ImportCertainty, Languages, Modules, Source};
use anyhow::Result;
use regex::regex;
use std::path::{Component, Path};

/// Copies a one-file `source` into a temporary folder, with the modules that it imports from its
/// own folder and with the `data` files, which are keyed by their paths in the copy. Returns the
/// copy as a source, so that a change to any of these files invalidates cached results. If there is
/// nothing to add, `source` is returned as it is. `scratch` keeps the folder alive.
pub fn with_companions(
    source: Source,
    data: FileMap,
    languages: &Languages,
    scratch: &mut Vec<Scratch>,
) -> Result<Source> {
    let main = source.path.clone();
    let Some(language) =
        languages.of_file(&main).filter(|_| main.is_file() && !is_native_program(&main))
    else {
        return Ok(source);
    };
    let mut layout = FileMap::from([(name_of(&main).into(), main.clone())]);
    if language.uses("{main}") {
        // If it is a link, its modules may lie beside its target.
        let mut homes = [std::path::absolute(&main)?, main.real_path()?].to_vec();
        homes.iter_mut().for_each(|home| _ = home.pop());
        homes.dedup();
        let modules = Modules::new(homes, ImportCertainty::Sure, |_| true);
        layout = modules.reached_from(name_of(&main).as_ref(), &main, language)?;
    }
    layout.extend(data);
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

/// Returns the data files in `home` that a helper may open, as its package's tool would start it in
/// that folder. They are the files that one of `arguments` or a string in `source` names, directly
/// or by their folder. Nothing outside `home` counts, even through a link, and nothing in the
/// folders `hidden`.
pub fn named_data<'a>(
    source: &Path,
    arguments: impl IntoIterator<Item = &'a String>,
    (home, hidden): (&Path, &[&str]),
    languages: &Languages,
) -> Result<FileMap> {
    let (text, real_home) = (read_text(source).unwrap_or_default(), home.real_path()?);
    let strings = regex!(r#"["']([\w./-]+)["']"#).captures_iter(&text);
    let names = strings.map(|found| found[1].to_owned()).chain(arguments.into_iter().cloned());
    let mut data = FileMap::new();
    for name in
        names.map(|name| without_dots(name.as_ref())).collect::<std::collections::BTreeSet<_>>()
    {
        let is_below = name.components().all(|part| matches!(part, Component::Normal(_)));
        if !is_below || name == Path::new("") || hidden.iter().any(|it| name.starts_with(it)) {
            continue;
        }
        let mut files = vec![name.clone()];
        if home.join(&name).is_dir() {
            files = files_below(&home.join(&name))?.iter().map(|file| name.join(file)).collect();
        }
        for file in files {
            let path = home.join(&file);
            let is_code = languages.of_file(&path).is_some() || languages.is_header(&path);
            let is_inside = path.real_path().is_ok_and(|real| real.starts_with(&real_home));
            if is_inside && path.is_file() && !is_code && !is_native_program(&path) {
                data.insert(file, path);
            }
        }
    }
    Ok(data)
}

/// Copies files into a temporary folder called `name`, and returns that folder as a source.
/// `layout` maps each path in the copy to the original file. `scratch` keeps the folder alive.
pub fn gather(name: &str, layout: FileMap, scratch: &mut Vec<Scratch>) -> Result<Source> {
    let home = Scratch::folder()?;
    let path = home.path().join(name);
    for (name, original) in &layout {
        copy_file(original, &path.join(name))?;
    }
    scratch.push(home);
    Ok(Source { gathered_from: layout, ..Source::helper_at(&path) })
}
