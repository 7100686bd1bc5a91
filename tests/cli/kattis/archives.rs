use super::package;
use crate::support::*;

/// Leaves only `sum.kpp`, which has the package in a folder, and `flat.zip`, which does not.
fn packed(folder: Folder) -> Folder {
    let script = "mkdir sum; mv * sum 2>/dev/null || true; python3 -m zipfile -c sum.kpp sum
        (cd sum; python3 -m zipfile -c ../flat.zip *); rm -r sum";
    folder.shell(script).exits(0);
    folder
}

#[test]
fn an_archive_is_judged_like_its_folder() {
    let folder = package("validation: custom")
        .with("output_validators/v/run", "#!/bin/sh\nexec \"$(dirname \"$0\")/inner\" \"$@\"")
        .with("output_validators/v/inner", "#!/bin/sh\ncmp -s - $2 && exit 42; exit 43")
        .with("data/testdata.yaml", "colour: blue")
        .with("submissions/accepted/b.sh", "echo 4");
    folder.shell("chmod +x output_validators/v/inner").exits(0);
    let folder = packed(folder).with("mine.sh", "echo 3");
    folder.judge("-C flat.zip").exits(1).gets("AC AC AC | AC WA AC");
    folder.judge("-C sum.kpp mine.sh").gets("WA AC WA");

    folder.run("-C sum.kpp --json out.json").exits(1).says("sum.kpp/data/testdata.yaml");
    let text = folder.read("out.json");
    assert!(!text.contains("cpjudge-"), "{text}");
    let report: serde_json::Value = serde_json::from_str(&text).unwrap();
    let again = report["solutions"][1]["again"].as_str().unwrap();
    folder.shell(&format!("{again} --json -")).gets("AC WA AC");

    let shards =
        "for k in 1 2; do cpjudge -C sum.kpp -t 5 --shard $k/2 --json $k.json >&2 || true; done";
    folder.shell(&format!("{shards}; cpjudge report ?.json --json -")).gets("AC AC AC | AC WA AC");
}

#[test]
fn an_archive_is_refused_where_it_cannot_serve() {
    let folder = packed(package("")).with("broken.kpp", "PK");
    for command in ["add x", "accept a.c", "init x", "--recursive", "--base HEAD", "--watch"] {
        folder.run(&format!("{command} -C sum.kpp")).exits(2).says("unpack sum.kpp first");
    }
    folder.run("-C sum.kpp --case none").exits(2).says("in sum.kpp/data");
    folder.run("-C broken.kpp").exits(2).says("broken.kpp");
    let escaping =
        "import zipfile; zipfile.ZipFile('out.kpp', 'w').writestr('../problem.yaml', '')";
    folder.shell(&format!("python3 -c \"{escaping}\"; cpjudge -C out.kpp")).says("could escape");
    packed(Folder::sum()).run("-C flat.zip").exits(2).says("holds no package");
}
